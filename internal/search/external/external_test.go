package external

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

var hashed, wide = testgraph.Forms[0], testgraph.Forms[3]

func unsynced(operation string, do func() error) error {
	if operation == "sync" {
		return nil
	}
	return do()
}

// inFolder has every step of more than narrow keys cut into parts, and sorts in so many bytes.
func inFolder(dir string, narrow int, bytes int64) Options {
	return Options{Options: control.Options{Memory: memory.Limited(bytes), Workers: 3}, Dir: dir, narrow: narrow, around: unsynced}
}

func connected(seed uint64, shape testgraph.Shape) *testgraph.Graph {
	g := testgraph.New(rand.New(rand.NewPCG(seed, 1)), shape)
	for len(g.Layers()) < 5 {
		g.Start = (g.Start + 1) % shape.Nodes
	}
	depths := g.Depths(g.Start)
	g.Targets = []int{slices.Index(depths, slices.Max(depths)-1)}
	return g
}

type check func(t *testing.T, g *testgraph.Graph, form testgraph.Form, options func() Options)

// eachGraph has small graphs, and large ones whose steps have parts, spill, and overflow a pass.
func eachGraph(t *testing.T, maxCost int64, check check) {
	t.Run("small", func(t *testing.T) {
		t.Parallel()
		for seed := range uint64(120 - 90*oneIf(testing.Short())) {
			dir := t.TempDir()
			g := testgraph.Small(rand.New(rand.NewPCG(seed, 0)), maxCost)
			if check(t, g, testgraph.Forms[seed%4], func() Options { return inFolder(dir, int(seed%3)*4, 0) }); t.Failed() {
				t.Fatalf("at seed %d", seed)
			}
		}
	})
	for i, c := range []struct {
		shape  testgraph.Shape
		form   testgraph.Form
		narrow int
		bytes  int64
	}{
		{testgraph.Shape{Nodes: 25000, Edges: 80000}, hashed, 2000, 0},
		{testgraph.Shape{Nodes: 25000, Edges: 50000, Reversible: true}, hashed, 0, 40 << 10},
		{testgraph.Shape{Nodes: 6000, Edges: 30000}, wide, 1000, 12 << 10},
		{testgraph.Shape{Nodes: 12000, Edges: 20000, Reversible: true}, wide, 500, 0},
		{testgraph.Shape{Nodes: 2500, Edges: 15000, Reach: 4}, hashed, 0, 0},
	} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			if t.Parallel(); testing.Short() && c.shape.Reversible == (maxCost > 0) {
				t.Skip("a short run tries each shape with costs or without")
			}
			c.shape.MaxCost = maxCost
			dir := t.TempDir()
			check(t, connected(uint64(i), c.shape), c.form, func() Options { return inFolder(dir, c.narrow, c.bytes) })
		})
	}
}

func checkSweep(t *testing.T, g *testgraph.Graph, form testgraph.Form, opt Options) {
	t.Helper()
	depths, visited := g.Depths(g.Start), slices.Repeat([]int{-1}, len(g.Out))
	var farthest []int
	census, err := Sweep(t.Context(), form.Problem(g), opt, func(depth int, keys []uint64) {
		for _, node := range form.Nodes(keys) {
			visited[node] = depth
		}
	}, func(keys []uint64) { farthest = append(farthest, form.Nodes(keys)...) })
	if err != nil || !slices.Equal(census.Layers, g.Layers()) || !slices.Equal(visited, depths) {
		t.Fatalf("got layers %v, %v; want %v", census.Layers, err, g.Layers())
	}
	if n := len(census.Layers); n > 0 && (len(farthest) != int(census.Layers[n-1]) || !slices.IsSorted(farthest)) {
		t.Errorf("the farthest are %v", farthest)
	}
}

func TestSweepMatchesPlainSearch(t *testing.T) {
	eachGraph(t, 0, func(t *testing.T, g *testgraph.Graph, form testgraph.Form, options func() Options) {
		layers := g.Layers()
		stopAt := func(depth int) {
			opt := options()
			opt.MaxCost, opt.CostLimit = int64(depth), true
			census, err := Sweep(t.Context(), form.Problem(g), opt, nil, nil)
			if more := depth+1 < len(layers); more != errors.Is(err, control.ErrMaxCost) || !slices.Equal(census.Layers, layers[:min(depth+1, len(layers))]) {
				t.Errorf("to depth %d: got %v, %v; want some of %v", depth, census.Layers, err, layers)
			}
		}
		stopAt(len(layers) / 2)
		stopAt(max(len(layers)-1, 0))
		checkSweep(t, g, form, options())
		stopAt(len(layers) / 3)
	})
}

func checkSolve(t *testing.T, g *testgraph.Graph, form testgraph.Form, options func() Options) {
	want := g.LeastCost()
	if want > 0 {
		opt := options()
		opt.MaxCost, opt.CostLimit = want-1, true
		found, err := Solve(t.Context(), form.Problem(g), opt)
		if !errors.Is(err, control.ErrMaxCost) || found.Stats.Bound != want {
			t.Errorf("within %d: got %v at bound %d", want-1, err, found.Stats.Bound)
		}
	}
	scanned := form.Tested(g)
	scanned.Fallible = true
	for _, p := range []*kernel.Problem{form.Problem(g), scanned} {
		found, err := Solve(t.Context(), p, options())
		cost, legal := g.Replay(form.Nodes(found.Path))
		if want < 0 && !errors.Is(err, control.ErrImpossible) || want >= 0 && (!legal || cost != want || found.Cost != want) {
			t.Errorf("got %v of cost %d, %v; want cost %d", form.Nodes(found.Path), found.Cost, err, want)
		}
		if len(g.Out) > 40 || want < 0 {
			continue
		}
		optimal := g.Optimal()
		if !slices.ContainsFunc(optimal, func(path []int) bool { return slices.Equal(path, form.Nodes(found.Path)) }) {
			t.Errorf("%v has too many free moves", form.Nodes(found.Path))
		}
		if all, err := SolveAll(t.Context(), p, options()); err != nil || all.Count.Int64() != int64(len(optimal)) {
			t.Errorf("counted %v, %v; want %d", all.Count, err, len(optimal))
		}
	}
}

func TestSolveMatchesPlainSearch(t *testing.T) {
	for _, maxCost := range []int64{0, 3} {
		t.Run(fmt.Sprint("costs to ", maxCost), func(t *testing.T) { eachGraph(t, maxCost, checkSolve) })
	}
}

func TestThousandsOfLayersMakeFewFiles(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long, and shares no work between cores")
	}
	for _, shape := range []testgraph.Shape{
		{Nodes: 9000, Edges: 40000, MaxCost: 1e6},
		{Nodes: 50000, Edges: 500000, Reach: 2, Reversible: true},
	} {
		g, dir := connected(7, shape), t.TempDir()
		g.Avoid = nil
		checkSolve(t, g, hashed, func() Options { return inFolder(dir, 0, 0) })
		if files, _ := os.ReadDir(dir); len(files) > 30 {
			t.Errorf("%+v left %d files", shape, len(files))
		}
	}
}

func TestCostsPast63Bits(t *testing.T) {
	huge := func(to int) []testgraph.Edge { return []testgraph.Edge{{To: to, Cost: math.MaxInt64}} }
	g := &testgraph.Graph{Out: [][]testgraph.Edge{huge(1), huge(2), huge(3), huge(0), nil}, Weighted: true}
	dir := t.TempDir()
	for target, want := range map[int]error{1: nil, 3: control.ErrOverflow, 4: control.ErrImpossible} {
		g.Targets = []int{target}
		if _, err := Solve(t.Context(), hashed.Tested(g), inFolder(dir, 0, 0)); !errors.Is(err, want) {
			t.Errorf("to %d: got %v, want %v", target, err, want)
		}
	}
}

func TestFalsePromiseOfReversibleEnds(t *testing.T) {
	g := &testgraph.Graph{Out: [][]testgraph.Edge{{{To: 1}}, {{To: 2}}, {{To: 0}}}, Reversible: true}
	if _, err := Sweep(t.Context(), testgraph.Forms[1].Problem(g), inFolder(t.TempDir(), 0, 0), nil, nil); !errors.Is(err, errNotReversible) {
		t.Errorf("got %v", err)
	}
}
