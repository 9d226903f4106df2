package engine

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

// eachGraph has many small graphs, and large ones that pass the thresholds for
// crews, shards, forgetting and bitmaps that are not there from the start.
func eachGraph(t *testing.T, check func(t *testing.T, g *testgraph.Graph, workerCounts []int)) {
	t.Run("small", func(t *testing.T) {
		for seed := range unlessShort(400, 10) {
			if check(t, testgraph.Small(rand.New(rand.NewPCG(seed, 0)), 0), []int{1}); t.Failed() {
				t.Fatalf("at seed %d", seed)
			}
		}
	})
	for i, shape := range []testgraph.Shape{
		{Nodes: 3000, Edges: 9000},
		{Nodes: 5000, Edges: 20000, Reach: 6},
		{Nodes: 70000, Edges: 300000},
		{Nodes: 70000, Edges: 140000, Reversible: true},
		{Nodes: 150000, Edges: 300000, Reach: 3000, Reversible: true},
	} {
		t.Run(fmt.Sprintf("%+v", shape), func(t *testing.T) {
			if t.Parallel(); shape.Reach > 0 { // its layers are narrow
				skipIfShort(t)
			}
			g := testgraph.New(rand.New(rand.NewPCG(uint64(i), 1)), shape)
			for len(g.Layers()) < 5 {
				g.Start = (g.Start + 1) % shape.Nodes
			}
			depths := g.Depths(g.Start)
			g.Targets = []int{slices.Index(depths, slices.Max(depths)-1)}
			workerCounts := []int{1, 2, mostBitmaps + 1}
			if testing.Short() {
				workerCounts = workerCounts[1+i%2:][:1]
			}
			check(t, g, workerCounts)
		})
	}
}

func TestSweepMatchesPlainSearch(t *testing.T) {
	eachGraph(t, func(t *testing.T, g *testgraph.Graph, workerCounts []int) {
		depths, layers := g.Depths(g.Start), g.Layers()
		for _, form := range testgraph.Forms {
			for _, workers := range workerCounts {
				visited := slices.Repeat([]int{-1}, len(depths))
				census, err := Sweep(t.Context(), form.Problem(g), control.Options{Workers: workers}, func(depth int, l *Layer) {
					var nodes []int
					l.InOrder(func(keys []uint64) { nodes = append(nodes, form.Nodes(keys)...) })
					for i, node := range nodes {
						if visited[node] >= 0 || i > 0 && node < nodes[i-1] {
							t.Fatalf("%s: node %d is repeated or out of order", form.Name, node)
						}
						visited[node] = depth
					}
				})
				if err != nil || !slices.Equal(census.Layers, layers) || !slices.Equal(visited, depths) {
					t.Errorf("%s, %d workers: layers %v, %v; want %v", form.Name, workers, census.Layers, err, layers)
				}
			}
		}
	})
}

// checkSolved holds a result against the plain answer, and returns its nodes.
func checkSolved(t *testing.T, g *testgraph.Graph, form testgraph.Form, want int64, got Result, err error) []int {
	t.Helper()
	path := form.Nodes(got.Path)
	if want < 0 {
		if !errors.Is(err, control.ErrImpossible) {
			t.Errorf("%s by %s: got %v, %v; want impossible", form.Name, got.Stats.Engine, path, err)
		}
		return nil
	}
	if cost, legal := g.Replay(path); err != nil || !legal || cost != want || got.Cost != want {
		t.Errorf("%s by %s: got %v at %d, %v; want cost %d", form.Name, got.Stats.Engine, path, got.Cost, err, want)
	}
	return path
}

func TestSolveIsOptimalAndTheSameInEveryForm(t *testing.T) {
	eachGraph(t, func(t *testing.T, g *testgraph.Graph, workerCounts []int) {
		want := int64(g.Fewest())
		paths := map[control.Strategy][]int{}
		for _, form := range testgraph.Forms {
			expanded := map[control.Strategy]uint64{}
			for _, workers := range workerCounts {
				solve := func(p *kernel.Problem, strategy control.Strategy) {
					got, err := Solve(t.Context(), p, control.Options{Strategy: strategy, Workers: workers})
					path := checkSolved(t, g, form, want, got, err)
					if first, ok := paths[strategy]; ok && !slices.Equal(path, first) {
						t.Errorf("%s, %d workers, %s: path %v, and elsewhere %v", form.Name, workers, strategy, path, first)
					}
					if first, ok := expanded[strategy]; ok && got.Stats.Expanded != first {
						t.Errorf("%s, %d workers, %s: expanded %d, and elsewhere %d", form.Name, workers, strategy, got.Stats.Expanded, first)
					}
					paths[strategy], expanded[strategy] = path, got.Stats.Expanded
				}
				solve(form.Problem(g), control.Bidirectional)
				if workers%2 == 1 {
					solve(form.Problem(g), control.BFS)
				}
				if got, _ := Solve(t.Context(), form.Tested(g), control.Options{CostOnly: true, Workers: workers}); got.Cost != max(want, 0) {
					t.Errorf("%s, %d workers: the cost alone is %d, want %d", form.Name, workers, got.Cost, want)
				}
				if workers <= 2 {
					solve(form.Tested(g), control.BFS)
				}
			}
		}
	})
}

func TestLimitsNeverClaimTooMuch(t *testing.T) {
	for seed := range uint64(6000) {
		random := rand.New(rand.NewPCG(seed, 2))
		g, form := testgraph.Small(random, 3*random.Int64N(2)), testgraph.Forms[seed%4]
		want, p := g.LeastCost(), form.Problem(g)
		if random.IntN(2) == 0 {
			form.Guided(p, g.Estimates(random))
		}
		opt := control.Options{Strategy: control.Strategies[random.IntN(len(control.Strategies))]}
		if CheckStrategy(p, opt.Strategy) != nil {
			continue
		}
		var limit error
		switch random.IntN(3) {
		case 0:
			opt.MaxCost, opt.CostLimit, limit = random.Int64N(6), true, control.ErrMaxCost
		case 1:
			opt.MaxStates, limit = 1+random.Uint64N(12), control.ErrMaxStates
		default:
			opt.Memory, limit = memory.Limited(1+random.Int64N(6000)), memory.ErrFull
		}
		got, err := Solve(t.Context(), p, opt)
		switch {
		case !errors.Is(err, limit):
			checkSolved(t, g, form, want, got, err)
			if opt.CostLimit && want > opt.MaxCost {
				t.Errorf("solved at %d, past the limit %d", want, opt.MaxCost)
			}
		case want >= 0 && got.Stats.Bound > want:
			t.Errorf("bound %d passes the optimum %d", got.Stats.Bound, want)
		case opt.CostLimit && got.Stats.Bound <= opt.MaxCost:
			t.Errorf("gave up at %d, within the limit %d", got.Stats.Bound, opt.MaxCost)
		}
		if t.Failed() {
			t.Fatalf("at seed %d, with %+v", seed, opt)
		}
	}
}

func TestSweepAtALimitKeepsWholeLayers(t *testing.T) {
	skipIfShort(t)
	g := testgraph.New(rand.New(rand.NewPCG(1, 3)), testgraph.Shape{Nodes: 80000, Edges: 200000, Reversible: true})
	layers, states := g.Layers(), uint64(0)
	for _, n := range layers {
		states += n
	}
	for _, form := range testgraph.Forms {
		for _, c := range []struct {
			opt  control.Options
			want error
		}{
			{control.Options{MaxCost: int64(len(layers)) - 1, CostLimit: true}, nil},
			{control.Options{MaxCost: int64(len(layers)) - 2, CostLimit: true}, control.ErrMaxCost},
			{control.Options{MaxStates: states}, nil},
			{control.Options{MaxStates: states - 1}, control.ErrMaxStates},
			{control.Options{Memory: memory.Limited(20000)}, memory.ErrFull},
		} {
			census, err := Sweep(t.Context(), form.Problem(g), c.opt, nil)
			whole := len(census.Layers) == len(layers)
			if !errors.Is(err, c.want) || whole != (err == nil) || !slices.Equal(census.Layers, layers[:len(census.Layers)]) {
				t.Errorf("%s with %+v: %v, %v; want %v", form.Name, c.opt, census.Layers, err, c.want)
			}
		}
	}
}

func TestReversibleSweepDropsOldLayers(t *testing.T) {
	skipIfShort(t)
	g := testgraph.New(rand.New(rand.NewPCG(4, 4)), testgraph.Shape{Nodes: 200000, Edges: 600000, Reach: 200, Reversible: true})
	p := testgraph.Forms[0].Problem(g)
	p.Avoid = nil
	forgetful, _ := Sweep(t.Context(), p, control.Options{}, nil)
	p.Reversible = false
	full, _ := Sweep(t.Context(), p, control.Options{}, nil)
	if !slices.Equal(forgetful.Layers, full.Layers) || forgetful.Stats.Memory*2 > full.Stats.Memory {
		t.Errorf("held %d bytes, against %d when nothing is forgotten", forgetful.Stats.Memory, full.Stats.Memory)
	}
}

// The sides first touch at x, on a path of four moves, before the layer that holds the one of three is done.
func TestTwoSidesStopOnlyAtAnOptimalMeeting(t *testing.T) {
	const s, a, b, x, c, d, goal = 0, 1, 2, 3, 4, 5, 6
	g := &testgraph.Graph{Out: make([][]testgraph.Edge, 7), In: make([][]testgraph.Edge, 7), Start: s, Targets: []int{goal}}
	for _, e := range [][2]int{{s, a}, {s, b}, {a, x}, {x, c}, {c, goal}, {b, d}, {d, goal}} {
		g.Out[e[0]] = append(g.Out[e[0]], testgraph.Edge{To: e[1], Cost: 1})
		g.In[e[1]] = append(g.In[e[1]], testgraph.Edge{To: e[0], Cost: 1})
	}
	form := testgraph.Forms[0]
	got, err := Solve(t.Context(), form.Problem(g), control.Options{Strategy: control.Bidirectional})
	checkSolved(t, g, form, 3, got, err)
}

func TestObserverSeesEachStateOnce(t *testing.T) {
	g, form := testgraph.New(rand.New(rand.NewPCG(5, 5)), testgraph.Shape{Nodes: 500, Edges: 2000}), testgraph.Forms[1]
	var seen []int
	census, err := Sweep(t.Context(), form.Problem(g), control.Options{Observe: func(_ kernel.Side, keys []uint64) {
		seen = append(seen, form.Nodes(keys)...)
	}}, nil)
	slices.Sort(seen)
	if n := uint64(len(seen)); err != nil || n < 400 || n != census.Stats.Seen || len(slices.Compact(seen)) != int(n) {
		t.Errorf("observed %d states of %d, %v", n, census.Stats.Seen, err)
	}
}

func TestComponentsMatchMutualReach(t *testing.T) {
	for seed := range uint64(500) {
		g := testgraph.Small(rand.New(rand.NewPCG(seed, 6)), 0)
		want := uint64(0)
		for node, depth := range g.Depths(g.Start) {
			smallest := depth >= 0
			for other, there := range g.Depths(node)[:node] {
				smallest = smallest && (there < 0 || g.Depths(other)[node] < 0)
			}
			if smallest {
				want++
			}
		}
		if got, _, err := Components(t.Context(), testgraph.Forms[seed%4].Problem(g), control.Options{}); err != nil || got != want {
			t.Fatalf("seed %d: %d components, %v; want %d", seed, got, err, want)
		}
	}
}

func TestCutIsTheBorderOfItsSide(t *testing.T) {
	walls := 0
	for seed := range uint64(1500) {
		g, form := testgraph.Small(rand.New(rand.NewPCG(seed, 7)), 0), testgraph.Forms[seed%4]
		g.Targets = g.Targets[:1]
		if g.Fewest() >= 0 {
			continue
		}
		cut, err := FindCut(t.Context(), form.Problem(g), control.Options{})
		if cut.Side == kernel.FromGoal {
			g.Out, g.Start = g.In, g.Targets[0]
		}
		var want []int
		for node, depth := range g.Depths(g.Start) {
			for _, e := range g.Out[node] {
				if depth >= 0 && slices.Contains(g.Avoid, e.To) {
					want = append(want, e.To)
				}
			}
		}
		slices.Sort(want)
		if got := slices.Sorted(slices.Values(form.Nodes(cut.Keys))); err != nil || !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("seed %d: wall %v, %v; want %v", seed, got, err, want)
		}
		walls += min(len(want), 1)
	}
	if walls < 10 {
		t.Errorf("only %d graphs had a wall", walls)
	}
}
