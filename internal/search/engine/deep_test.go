package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

// A ring has two states in each layer, and moves that cost next to nothing to make.
type ring uint64

func (r ring) Next(dst, keys []uint64) []uint64 {
	for _, key := range keys {
		dst = append(dst, key%uint64(r)+1, (key+uint64(r)-2)%uint64(r)+1)
	}
	return dst
}

func (r ring) Edges(dst *kernel.Edges, keys []uint64) {
	dst.To = r.Next(dst.To, keys)
	for i := range int32(len(keys)) {
		dst.From, dst.Cost = append(dst.From, i, i), append(dst.Cost, 1, 1)
	}
}

// deepSearches go half way round a ring, and return how far that is.
var deepSearches = map[string]func(context.Context, *kernel.Problem, control.Options) int64{
	"cost":      deepSolve(control.BFS, false, true),
	"bfs":       deepSolve(control.BFS, false, false),
	"two-sided": deepSolve(control.Bidirectional, false, false),
	"dijkstra":  deepSolve(control.AStar, true, false),
	"sweep": func(ctx context.Context, p *kernel.Problem, opt control.Options) int64 {
		census, _ := Sweep(ctx, p, opt, nil)
		return int64(len(census.Layers) - 1)
	},
}

func deepSolve(strategy control.Strategy, weighted, costOnly bool) func(context.Context, *kernel.Problem, control.Options) int64 {
	return func(ctx context.Context, p *kernel.Problem, opt control.Options) int64 {
		opt.Strategy, opt.CostOnly, p.Weighted = strategy, costOnly, weighted
		found, _ := Solve(ctx, p, opt)
		return found.Cost
	}
}

func ringOf(depth uint64) *kernel.Problem {
	space := kernel.Space{Width: 1, Concurrent: true, Reversible: true, Forward: kernel.Shared(ring(2 * depth))}
	return &kernel.Problem{Space: space, Starts: []uint64{1}, Targets: []uint64{1 + depth}}
}

func TestThinLayersCostNoAllocationOrReport(t *testing.T) {
	skipIfShort(t)
	const depth = 50000
	for name, search := range deepSearches {
		var got int64
		reports := 0
		opt := control.Options{Progress: func(control.Stats) { reports++ }}
		allocations := testing.AllocsPerRun(1, func() { reports, got = 0, search(t.Context(), ringOf(depth), opt) })
		if got != depth || allocations > depth/3 || reports > depth/10 {
			t.Errorf("%s: depth %d, with %v allocations and %d reports", name, got, allocations, reports)
		}
	}
}

// deepGraph is a long way with side tracks, moves far back, wide places and avoided states.
func deepGraph(random *rand.Rand) *testgraph.Graph {
	const length = 3 * scoutDepth
	g := &testgraph.Graph{Out: make([][]testgraph.Edge, length), Targets: []int{length/2 + random.IntN(length/2)}}
	link := func(from, to int) { g.Out[from] = append(g.Out[from], testgraph.Edge{To: to, Cost: 1}) }
	rarity := 1 << random.IntN(9)
	for node := range length - 1 {
		if link(node, node+1); random.IntN(rarity) == 0 {
			link(node, random.IntN(node+1))
		}
		for range random.IntN(2) + 2*firstChunk*oneIf(random.IntN(300) == 0) {
			side := len(g.Out)
			g.Out = append(g.Out, nil)
			link(node, side)
			if link(side, min(max(node-2+random.IntN(6), 0), length-1)); rarity%3 == 1 && random.IntN(50) == 0 {
				g.Avoid = append(g.Avoid, side)
			}
		}
	}
	if random.IntN(5) == 0 {
		g.Avoid = append(g.Avoid, g.Targets[0])
	}
	return g
}

var errBroken = errors.New("broken")

// breakAt makes p's moves fail on a state. It returns a count of the states that they are tried on.
func breakAt(p *kernel.Problem, broken []uint64) *atomic.Uint64 {
	moves, tried := p.Forward(context.Background()), new(atomic.Uint64)
	p.Fallible, p.Forward = true, kernel.Shared(kernel.NextFunc(func(dst, keys []uint64) []uint64 {
		for key := range slices.Chunk(keys, p.Width) {
			if tried.Add(1); slices.Equal(key, broken) {
				halt.With(errBroken)
			}
		}
		return moves.Next(dst, keys)
	}))
	return tried
}

func TestAScoutChangesNoOutcome(t *testing.T) {
	scouted, seeds := 0, unlessShort(60, 6)
	for seed := range seeds {
		random, form := rand.New(rand.NewPCG(seed, 8)), testgraph.Forms[seed%4]
		g, opt := deepGraph(random), control.Options{CostOnly: random.IntN(2) == 0, Workers: 1}
		p, near := form.Tested(g), g.Targets[0]-20+random.IntN(100)
		tried := breakAt(p, form.Keys(near))
		switch near := near % len(g.Out); random.IntN(4) {
		case 0:
			opt.MaxCost, opt.CostLimit = int64(g.Depths(0)[near]), true
		case 1:
			opt.MaxStates = uint64(near + random.IntN(near))
		}
		want, wantErr := Solve(t.Context(), p, opt)
		plainly := tried.Swap(0)
		p.Pure, opt.Workers = true, 2
		got, err := Solve(t.Context(), p, opt)
		if a, b := got.Stats, want.Stats; !errors.Is(err, wantErr) || got.Cost != want.Cost || !slices.Equal(got.Path, want.Path) ||
			a.Bound != b.Bound || a.Seen != b.Seen || a.Expanded != b.Expanded {
			t.Fatalf("seed %d: %d, %+v, %v; want %d, %+v, %v", seed, got.Cost, a, err, want.Cost, b, wantErr)
		}
		scouted += oneIf(tried.Load() > plainly)
	}
	if scouted < int(seeds/2) {
		t.Errorf("only %d searches sent a scout", scouted)
	}
}

// The scout's cache forgets a few states of a wide layer. Those must not pass for all of it.
func TestAScoutStopsAtAWideLayer(t *testing.T) {
	const corridor = scoutDepth + 600
	for i, form := range slices.Repeat(testgraph.Forms, 3) {
		fan := 200 * (1 + i/len(testgraph.Forms))
		goal := corridor + fan + 1
		g := &testgraph.Graph{Out: make([][]testgraph.Edge, goal+1), In: make([][]testgraph.Edge, goal+1), Targets: []int{goal}}
		link := func(from, to int) {
			g.Out[from], g.In[to] = append(g.Out[from], testgraph.Edge{To: to, Cost: 1}), append(g.In[to], testgraph.Edge{To: from, Cost: 1})
		}
		for node := range corridor + fan {
			link(min(node, corridor), node+1)
		}
		link(corridor+fan/2, goal)
		p := form.Tested(g)
		p.Pure = true
		got, err := Solve(t.Context(), p, control.Options{Strategy: control.BFS, Workers: 1 + i%2})
		checkSolved(t, g, form, corridor+2, got, err)
	}
}

func TestAFailureBesideTheGoalCountsAtAnyWorkerCount(t *testing.T) {
	g := testgraph.New(rand.New(rand.NewPCG(9, 9)), testgraph.Shape{Nodes: 30000, Edges: 200000})
	g.Avoid = nil
	depths, layers := g.Depths(g.Start), g.Layers()
	widest := slices.Index(layers, slices.Max(layers))
	g.Targets = []int{slices.Index(depths, widest+1)}
	for i, form := range slices.Repeat(testgraph.Forms, 2) {
		p := form.Tested(g)
		breakAt(p, form.Keys(3000*i+slices.Index(depths[3000*i:], widest)))
		if _, err := Solve(t.Context(), p, control.Options{CostOnly: true, Workers: 1 + i/4}); !errors.Is(err, errBroken) {
			t.Errorf("%s: got %v", form.Name, err)
		}
	}
}

// inventive finds layers from below by moves that do not exist.
type inventive struct{ kernel.Kernel }

func (inventive) StepBottomUp(dst, ranks, _ []uint64) ([]uint64, bool) {
	return append(dst, ranks...), true
}

func TestCostAloneStillChecksAnInferredLayer(t *testing.T) {
	// The start leads to all but the goal, and nothing leads further.
	const size = 64
	p := &kernel.Problem{Space: kernel.Space{Width: 1, Size: size}, Starts: []uint64{0}, Targets: []uint64{size - 1}}
	p.Forward = kernel.Shared(inventive{kernel.NextFunc(func(dst, _ []uint64) []uint64 {
		for key := range uint64(size - 1) {
			dst = append(dst, key)
		}
		return dst
	})})
	if found, err := Solve(t.Context(), p, control.Options{CostOnly: true}); err == nil {
		t.Errorf("claimed a cost of %d", found.Cost)
	}
}

func BenchmarkThinLayers(b *testing.B) {
	const depth = 1 << 20
	for name, search := range deepSearches {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				search(b.Context(), ringOf(depth), control.Options{Progress: func(control.Stats) {}})
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/depth, "ns/layer")
		})
	}
}

func TestAMilestoneGivesWayToAnAnswerInItsLayer(t *testing.T) {
	g := testgraph.New(rand.New(rand.NewPCG(9, 10)), testgraph.Shape{Nodes: 30000, Edges: 200000})
	g.Avoid = nil
	depths, layers := g.Depths(g.Start), g.Layers()
	widest, milestone := slices.Index(layers, slices.Max(layers)), uint64(100)
	for _, size := range layers[:widest] {
		milestone += size
	}
	for i, form := range slices.Repeat(testgraph.Forms, 4) {
		var told control.Stats
		opt, beyond := control.Options{Workers: 1 + i/4%2, Milestone: milestone, AtMilestone: func(stats control.Stats) uint64 {
			told = stats
			halt.With(control.ErrOvertaken)
			return 0
		}}, i/8
		g.Targets = []int{slices.Index(depths, widest+beyond)}
		got, err := Solve(t.Context(), form.Tested(g), opt)
		if beyond == 0 {
			checkSolved(t, g, form, int64(widest), got, err)
		} else if !errors.Is(err, control.ErrOvertaken) || got.Stats.Bound != int64(widest+1) || told.Seen != milestone || told.Bound != int64(widest) {
			t.Errorf("%s: %v at the bound %d, after a milestone with %+v", form.Name, err, got.Stats.Bound, told)
		}
	}
}
