package engine

import (
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

func TestEveryStrategyFindsAndCountsTheOptimalPaths(t *testing.T) {
	skipIfShort(t)
	for seed := range uint64(1500) {
		random := rand.New(rand.NewPCG(seed, 10))
		g, form := testgraph.Small(random, []int64{0, 1, 2, 9}[random.IntN(4)]), testgraph.Forms[seed%4]
		want, paths, estimates := g.LeastCost(), g.Optimal(), g.Estimates(random)
		for _, p := range []*kernel.Problem{
			form.Problem(g), form.Guided(form.Problem(g), estimates), form.Guided(form.Tested(g), estimates),
		} {
			for _, strategy := range control.Strategies {
				if CheckStrategy(p, strategy) != nil {
					continue
				}
				got, err := Solve(t.Context(), p, control.Options{Strategy: strategy})
				path := checkSolved(t, g, form, want, got, err)
				if want >= 0 && !slices.ContainsFunc(paths, func(optimal []int) bool { return slices.Equal(path, optimal) }) {
					t.Errorf("%v has more free moves than %v", path, paths)
				}
				all, err := SolveAll(t.Context(), p, control.Options{Strategy: strategy})
				checkSolved(t, g, form, want, all.Result, err)
				var listed [][]int
				for keys := range all.All() {
					listed = append(listed, form.Nodes(keys))
				}
				if !slices.EqualFunc(listed, paths, slices.Equal) || want >= 0 && all.Count.Int64() != int64(len(paths)) {
					t.Errorf("counted %v and listed %v; want %v", all.Count, listed, paths)
				}
				if t.Failed() {
					t.Fatalf("at seed %d, by %s", seed, strategy)
				}
			}
		}
	}
}

// These are large enough for wide batches, a growing index and the probe's later layers.
func TestCostsOnLargerGraphs(t *testing.T) {
	for seed := range unlessShort(12, 3) {
		random := rand.New(rand.NewPCG(seed, 11))
		g := testgraph.New(random, testgraph.Shape{Nodes: 8000, Edges: 24000, Reversible: seed%2 == 0, MaxCost: int64(seed % 3 * 3)})
		form, want := testgraph.Forms[seed%4], g.LeastCost()
		counts := map[string]bool{}
		for _, strategy := range []control.Strategy{control.Bidirectional, control.AStar, control.IDAStar} {
			p := form.Guided(form.Problem(g), g.Estimates(random))
			got, err := Solve(t.Context(), p, control.Options{Strategy: strategy})
			checkSolved(t, g, form, want, got, err)
			all, _ := SolveAll(t.Context(), p, control.Options{Strategy: strategy})
			counts[all.Count.String()] = true
		}
		if len(counts) != 1 {
			t.Errorf("seed %d: the strategies count %v", seed, counts)
		}
	}
}

func TestIDAStarFindsTheSamePathWhateverItKnows(t *testing.T) {
	form := testgraph.Forms[0]
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 12))
		g := testgraph.New(random, testgraph.Shape{Nodes: 300, Edges: 900, Reversible: seed%2 == 0})
		if g.Fewest() < 0 {
			continue
		}
		blind, _ := Solve(t.Context(), form.Problem(g), control.Options{Strategy: control.IDAStar})
		p := form.Guided(form.Problem(g), g.Estimates(random))
		p.Connected, p.Avoid = true, form.Keys(g.Avoid...)
		for _, budget := range []int64{0, 24 << 10} {
			got, err := Solve(t.Context(), p, control.Options{Strategy: control.IDAStar, Memory: memory.Limited(budget)})
			if !errors.Is(err, memory.ErrFull) && !slices.Equal(got.Path, blind.Path) {
				t.Fatalf("seed %d: %v, %v; and with no estimate %v", seed, form.Nodes(got.Path), err, form.Nodes(blind.Path))
			}
		}
	}
}

func TestTableMatchesPlainSearch(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 13))
		g, form := testgraph.Small(random, 3*random.Int64N(2)), testgraph.Forms[seed%4]
		side := kernel.Side(random.IntN(2))
		table := NewTable(t.Context(), form.Problem(g), side, control.Options{})
		for _, node := range random.Perm(len(g.Out)) {
			if side == kernel.FromStart {
				g.Targets = []int{node}
			} else {
				g.Start = node
			}
			got, err := table.Solve(form.Keys(node))
			if checkSolved(t, g, form, g.LeastCost(), got, err); t.Failed() || got.Stats.Expanded > uint64(len(g.Out)) {
				t.Fatalf("at seed %d, after expanding %d", seed, got.Stats.Expanded)
			}
		}
	}
}

func graphOf(nodes int, edges ...[3]int64) *testgraph.Graph {
	g := &testgraph.Graph{Out: make([][]testgraph.Edge, nodes), In: make([][]testgraph.Edge, nodes), Weighted: true, Targets: []int{nodes - 1}}
	for _, e := range edges {
		g.Out[e[0]] = append(g.Out[e[0]], testgraph.Edge{To: int(e[1]), Cost: e[2]})
		g.In[e[1]] = append(g.In[e[1]], testgraph.Edge{To: int(e[0]), Cost: e[2]})
	}
	return g
}

func TestCostsNeverWrap(t *testing.T) {
	const most = math.MaxInt64
	for _, c := range []struct {
		g    *testgraph.Graph
		cost int64
		err  error
	}{
		{graphOf(3, [3]int64{0, 1, most - 1}, [3]int64{1, 2, 1}), most, nil},
		{graphOf(3, [3]int64{0, 1, most - 1}, [3]int64{1, 2, most}, [3]int64{0, 2, most}), most, nil},
		{graphOf(4, [3]int64{0, 1, most}, [3]int64{1, 2, most}, [3]int64{2, 3, 5}), 0, control.ErrOverflow},
		{graphOf(4, [3]int64{0, 1, most}, [3]int64{1, 2, most}, [3]int64{2, 0, most}), 0, control.ErrImpossible},
	} {
		for _, strategy := range []control.Strategy{control.Bidirectional, control.AStar, control.IDAStar} {
			got, err := SolveAll(t.Context(), testgraph.Forms[0].Problem(c.g), control.Options{Strategy: strategy})
			if got.Cost != c.cost || !errors.Is(err, c.err) {
				t.Errorf("%v by %s: %d, %v; want %d, %v", c.g.Out, strategy, got.Cost, err, c.cost, c.err)
			}
		}
	}
}

func TestCountsOfAnySize(t *testing.T) {
	const diamonds = 300
	var edges [][3]int64
	for at := int64(0); at < 3*diamonds; at += 3 {
		edges = append(edges, [3]int64{at, at + 1, 1}, [3]int64{at, at + 2, 1}, [3]int64{at + 1, at + 3, 1}, [3]int64{at + 2, at + 3, 1})
	}
	all, err := SolveAll(t.Context(), testgraph.Forms[1].Problem(graphOf(3*diamonds+1, edges...)), control.Options{})
	if want := new(big.Int).Lsh(big.NewInt(1), diamonds); err != nil || all.Count.Cmp(want) != 0 {
		t.Errorf("counted %v, %v", all.Count, err)
	}
}

func TestAnOverestimateOnThePathIsAnError(t *testing.T) {
	form := testgraph.Forms[0]
	p := form.Guided(form.Problem(graphOf(3, [3]int64{0, 1, 1}, [3]int64{1, 2, 1})), []int64{0, 5, 0})
	for _, strategy := range []control.Strategy{control.AStar, control.IDAStar} {
		_, err := Solve(t.Context(), p, control.Options{Strategy: strategy})
		if over, ok := errors.AsType[*kernel.OverestimateError](err); !ok || over.Estimate != 5 || over.Remaining != 1 {
			t.Errorf("%s: got %v", strategy, err)
		}
	}
}
