package engine

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

// A wideCase is large enough to be split, with its goals among the last states to be met.
type wideCase struct {
	*testgraph.Graph
	form      testgraph.Form
	remaining []int64
	estimates []int64 // weak and inconsistent, but for dead ends
}

func newWideCase(seed uint64) wideCase {
	random := rand.New(rand.NewPCG(seed, 15))
	g := testgraph.New(random, testgraph.Shape{Nodes: 20000, Edges: 60000, MaxCost: []int64{0, 2, 9, 1 << 29}[seed%4]})
	for g.Avoid = g.Avoid[:len(g.Avoid)/8]; len(g.Layers()) < 10; {
		g.Start = random.IntN(len(g.Out))
	}
	costs := g.PathCosts(g.Out, g.Start)
	far := slices.Sorted(slices.Values(costs))[len(costs)*9/10]
	g.Targets = nil
	for node, p := range costs {
		if p >= far && len(g.Targets) < 40 || p == far && len(g.Targets) < 50 {
			g.Targets = append(g.Targets, node)
		}
	}
	c := wideCase{Graph: g, form: testgraph.Forms[(seed+seed/4)%4], remaining: g.PathCosts(g.In, g.Targets...)}
	for _, p := range c.remaining {
		if c.estimates = append(c.estimates, random.Int64N(max(p, 0)/testgraph.Scale/8+1)); p < 0 {
			c.estimates[len(c.estimates)-1] = kernel.DeadEnd
		}
	}
	return c
}

// count returns how many optimal paths lead on from a node.
func (c wideCase) count(node int, known map[int]*big.Int) *big.Int {
	if c.remaining[node] == 0 {
		return big.NewInt(1)
	}
	if known[node] == nil {
		sum, counted := new(big.Int), map[int]bool{}
		for _, e := range c.Out[node] {
			if left := c.remaining[e.To]; left >= 0 && left+max(e.Cost*testgraph.Scale, 1) == c.remaining[node] && !counted[e.To] {
				counted[e.To] = true
				sum.Add(sum, c.count(e.To, known))
			}
		}
		known[node] = sum
	}
	return known[node]
}

func TestSplitSearchesAreOptimalAndTheSameAtAnyWorkerCount(t *testing.T) {
	for seed := range uint64(8) {
		if testing.Short() && seed != 5 {
			continue
		}
		c := newWideCase(seed)
		var first Result
		for _, workers := range []int{1, 2 + int(seed)} {
			p, made := c.form.Tested(c.Graph), &workers
			p.FreeMoves = seed%3 == 1 // which only changes how costs are stored
			if seed >= 4 {
				made = watched(t, c.form.Guided(p, c.estimates))
			}
			budget := memory.Limited(1 << 30)
			got, err := Solve(t.Context(), p, control.Options{Strategy: control.AStar, Workers: workers, Memory: budget})
			checkSolved(t, c.Graph, c.form, c.remaining[c.Start]/testgraph.Scale, got, err)
			if seed >= 4 && *made != 1+workers {
				t.Errorf("seed %d: %d estimators for %d workers", seed, *made, workers)
			}
			if got.Stats.Elapsed, got.Stats.Memory = 0, 0; workers == 1 {
				first = got
			} else if !slices.Equal(got.Path, first.Path) || got.Stats != first.Stats {
				t.Errorf("seed %d: %v with %d workers, and %v with one", seed, got, workers, first)
			}
		}
		p := c.form.Tested(c.Graph)
		if seed >= 4 {
			c.form.Guided(p, c.estimates)
		}
		all, err := SolveAll(t.Context(), p, control.Options{Workers: 1 + int(seed%3)})
		checkSolved(t, c.Graph, c.form, first.Cost, all.Result, err)
		if want := c.count(c.Start, map[int]*big.Int{}); all.Count.Cmp(want) != 0 {
			t.Errorf("seed %d: counted %v, want %v", seed, all.Count, want)
		}
	}
}

func TestSplitSearchesKeepTheirLimits(t *testing.T) {
	c := newWideCase(2)
	p := c.form.Tested(c.Graph)
	whole, _ := Solve(t.Context(), p, control.Options{})
	for _, limit := range []struct {
		control.Options
		want error
	}{
		{control.Options{MaxStates: whole.Stats.Seen}, nil},
		{control.Options{MaxStates: whole.Stats.Seen - 1}, control.ErrMaxStates},
		{control.Options{CostLimit: true, MaxCost: whole.Cost}, nil},
		{control.Options{CostLimit: true, MaxCost: whole.Cost - 1}, control.ErrMaxCost},
		{control.Options{Memory: memory.Limited(whole.Stats.Memory)}, nil},
		{control.Options{Memory: memory.Limited(whole.Stats.Memory / 2)}, memory.ErrFull},
	} {
		limit.Workers = 3
		if got, err := Solve(t.Context(), p, limit.Options); !errors.Is(err, limit.want) || got.Stats.Bound > whole.Cost {
			t.Errorf("%+v: %v at the bound %d", limit, err, got.Stats.Bound)
		}
	}
	c.Targets = nil
	got, err := Solve(t.Context(), p, control.Options{Workers: 3})
	if reached := slices.DeleteFunc(c.Depths(c.Start), func(depth int) bool { return depth < 0 }); !errors.Is(err, control.ErrImpossible) || got.Stats.Seen != uint64(len(reached)) {
		t.Errorf("with no goal: %v after %d of %d states", err, got.Stats.Seen, len(reached))
	}
}

// sharpening has no estimates until so many states have been expanded, and then exact ones.
type sharpening struct {
	wideCase
	after uint64
	exact bool
}

func (s *sharpening) Refine(_ context.Context, effort kernel.Effort) {
	s.exact = effort.Expanded >= s.after
}

func (s *sharpening) Estimator(context.Context) kernel.Estimator {
	return func(dst []int64, keys []uint64) []int64 {
		for _, node := range s.form.Nodes(keys) {
			switch left := s.remaining[node]; {
			case !s.exact:
				dst = append(dst, 0)
			case left < 0:
				dst = append(dst, kernel.DeadEnd)
			default:
				dst = append(dst, left/testgraph.Scale)
			}
		}
		return dst
	}
}

func TestRefinedEstimatesSpareTheStatesThatWait(t *testing.T) {
	c := newWideCase(3)
	for _, after := range []uint64{1000, 9000} {
		p := c.form.Tested(c.Graph)
		p.Heuristic = &sharpening{wideCase: c, after: after}
		got, err := Solve(t.Context(), p, control.Options{Workers: 2})
		if checkSolved(t, c.Graph, c.form, c.LeastCost(), got, err); got.Stats.Expanded > after+after/8 {
			t.Errorf("refined after %d states, and expanded %d", after, got.Stats.Expanded)
		}
	}
}

func TestDeadEndsAreDropped(t *testing.T) {
	form := testgraph.Forms[0]
	for _, weighted := range []bool{false, true} {
		g := graphOf(4, [3]int64{0, 1, 1}, [3]int64{1, 2, 1}, [3]int64{2, 1, 1})
		g.Weighted = weighted
		for _, strategy := range []control.Strategy{control.AStar, control.IDAStar} {
			for expanded, estimates := range [][]int64{{kernel.DeadEnd, 0, 0, 0}, {0, kernel.DeadEnd, 0, 0}} {
				got, err := Solve(t.Context(), form.Guided(form.Tested(g), estimates), control.Options{Strategy: strategy})
				if !errors.Is(err, control.ErrImpossible) || got.Stats.Expanded != uint64(expanded) {
					t.Errorf("%s with %v: %v after expanding %d", strategy, estimates, err, got.Stats.Expanded)
				}
			}
		}
	}
}
