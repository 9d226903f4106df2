package engine

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

// farGraph has rounds long enough to share, and goals in many subtrees. It comes with
// weak, inconsistent estimates and its first optimal path in move order.
func farGraph(seed uint64) (g *testgraph.Graph, estimates []int64, first []int) {
	random := rand.New(rand.NewPCG(seed, 14))
	g = testgraph.New(random, testgraph.Shape{Nodes: 16000, Edges: 48000 >> (seed % 2), Reversible: seed%2 == 1})
	for g.Avoid = nil; len(g.Layers()) < 10; {
		g.Start = random.IntN(len(g.Out))
	}
	depths := g.Depths(g.Start)
	far := len(g.Layers()) - 3
	g.Targets = nil
	for _, node := range random.Perm(len(depths)) {
		if depths[node] == far && len(g.Targets) < []int{1, 30}[seed/2] {
			g.Targets = append(g.Targets, node)
		}
	}
	remaining := g.PathCosts(g.In, g.Targets...)
	for _, p := range remaining {
		estimates = append(estimates, min(p/testgraph.Scale, random.Int64N(3)))
	}
	return g, estimates, firstOptimal(g, remaining)
}

// watcher counts the estimators that it makes, and fails if one runs during Refine.
type watcher struct {
	t     *testing.T
	plain kernel.Heuristic
	made  int
	eager bool
	busy  atomic.Int32
}

func watched(t *testing.T, p *kernel.Problem) (made *int) {
	w := &watcher{t: t, plain: p.Heuristic}
	p.Heuristic = w
	return &w.made
}

func (w *watcher) Estimator(ctx context.Context) kernel.Estimator {
	w.made++
	estimate := w.plain.Estimator(ctx)
	return func(dst []int64, keys []uint64) []int64 {
		w.busy.Add(1)
		defer w.busy.Add(-1)
		return estimate(dst, keys)
	}
}

func (w *watcher) Refine(_ context.Context, effort kernel.Effort) {
	if w.eager = effort.Eager; w.busy.Load() != 0 {
		w.t.Error("Refine ran beside an estimator")
	}
}

// How far a limited search gets would otherwise depend on the cache, and so would the winner of a race.
func TestIDAIsEagerOnlyWithNoLimitOnStates(t *testing.T) {
	for _, limit := range []uint64{0, 100} {
		g, form := testgraph.New(rand.New(rand.NewPCG(1, 1)), testgraph.Shape{Nodes: 20, Edges: 60}), testgraph.Forms[0]
		p := form.Guided(form.Tested(g), make([]int64, len(g.Out)))
		watched(t, p)
		if _, err := Solve(t.Context(), p, control.Options{Strategy: control.IDAStar, MaxStates: limit}); p.Heuristic.(*watcher).eager != (limit == 0) {
			t.Errorf("within %d states: it is wrongly eager or not (%v)", limit, err)
		}
	}
}

func TestParallelIDAFindsThePathThatOneWorkerDoes(t *testing.T) {
	for seed := range uint64(4) {
		if testing.Short() && seed != 3 {
			continue
		}
		g, estimates, want := farGraph(seed)
		form := testgraph.Forms[seed]
		for _, c := range []struct {
			solvable            bool
			workers, dfsWorkers int
		}{{false, 2, 0}, {true, 1, 1}, {true, 2, 2}, {true, 7, 7}} {
			p := form.Guided([]func(*testgraph.Graph) *kernel.Problem{form.Problem, form.Tested}[c.workers%2](g), estimates)
			p.Connected = c.solvable
			made := watched(t, p)
			got, err := Solve(t.Context(), p, control.Options{Strategy: control.IDAStar, Workers: c.workers})
			if path := form.Nodes(got.Path); err != nil || !slices.Equal(path, want) || *made != 1+c.dfsWorkers {
				t.Errorf("seed %d, %+v: %v, %v, with %d estimators; want %v", seed, c, path, err, *made, want)
			}
		}
	}
}

func TestParallelIDALeavesTheLimitOnStatesExact(t *testing.T) {
	g, estimates, _ := farGraph(1)
	p := testgraph.Forms[0].Guided(testgraph.Forms[0].Problem(g), estimates)
	p.Connected = true
	alone, _ := Solve(t.Context(), p, control.Options{Strategy: control.IDAStar, Workers: 1})
	for limit, want := range map[uint64]error{alone.Stats.Seen: nil, alone.Stats.Seen - 1: control.ErrMaxStates} {
		if _, err := Solve(t.Context(), p, control.Options{Strategy: control.IDAStar, Workers: 4, MaxStates: limit}); !errors.Is(err, want) {
			t.Errorf("within %d states: %v, want %v", limit, err, want)
		}
	}
}

func TestParallelIDAHasNoMoreWorkersThanTheBudgetAllows(t *testing.T) {
	g, estimates, want := farGraph(1)
	form := testgraph.Forms[0]
	for dfsWorkers := range 3 {
		p := form.Guided(form.Problem(g), estimates)
		p.Connected = true
		made, budget := watched(t, p), memory.Limited(int64(dfsWorkers+1)*workerBytes)
		got, err := Solve(t.Context(), p, control.Options{Strategy: control.IDAStar, Workers: 64, Memory: budget})
		if !slices.Equal(form.Nodes(got.Path), want) || *made != 1+dfsWorkers {
			t.Errorf("room for %d: %v, %v, with %d estimators", dfsWorkers, form.Nodes(got.Path), err, *made)
		}
	}
}

func TestLongRoundsStillProveImpossible(t *testing.T) {
	g, _, _ := farGraph(1)
	g.Targets = nil
	got, err := Solve(t.Context(), testgraph.Forms[0].Tested(g), control.Options{Strategy: control.IDAStar, Workers: 4})
	if !errors.Is(err, control.ErrImpossible) || got.Stats.Seen < 2*parallelRound {
		t.Errorf("%v after %d states", err, got.Stats.Seen)
	}
}

// The tree is too large for the exact table, and its rounds take many time slices.
func TestParallelIDATakesOverFromASwampedExactTable(t *testing.T) {
	const goal = 1<<20 | 0x5a5a5
	p := &kernel.Problem{Starts: []uint64{1}, Targets: []uint64{goal + 1<<17, goal}}
	p.Space = kernel.Space{Width: 1, Concurrent: true, Forward: kernel.Shared(kernel.NextFunc(func(dst, keys []uint64) []uint64 {
		for _, key := range keys {
			dst = append(dst, 2*key, 2*key+1)
		}
		return dst
	}))}
	p.Heuristic = kernel.HeuristicFunc(func(context.Context) kernel.Estimator {
		return func(dst []int64, keys []uint64) []int64 { return append(dst, make([]int64, len(keys))...) }
	})
	made := watched(t, p)
	got, err := Solve(t.Context(), p, control.Options{Strategy: control.IDAStar, Workers: 3})
	if err != nil || got.Cost != 20 || got.Path[20] != goal || *made != 4 {
		t.Errorf("%x, %v, with %d estimators", got.Path, err, *made)
	}
}

// firstOptimal returns the first optimal path in move order.
func firstOptimal(g *testgraph.Graph, remaining []int64) []int {
	path := []int{g.Start}
	for at := g.Start; remaining[at] > 0; path = append(path, at) {
		at = g.Out[at][slices.IndexFunc(g.Out[at], func(e testgraph.Edge) bool {
			return remaining[e.To] >= 0 && remaining[e.To]+max(e.Cost*testgraph.Scale, 1) == remaining[at]
		})].To
	}
	return path
}

// Optimal paths differ in length here, so the first in move order is seldom the first to be met.
func TestWeightedIDAFindsTheFirstPathInMoveOrder(t *testing.T) {
	for seed := range uint64(200) {
		if testing.Short() && seed > 9 {
			continue
		}
		random, form, large := rand.New(rand.NewPCG(seed, 16)), testgraph.Forms[seed%4], seed%67 == 0
		nodes := []int{200, 12000}[oneIf(large)]
		g := testgraph.New(random, testgraph.Shape{Nodes: nodes, Edges: 4 * nodes, MaxCost: 2})
		for _, edges := range slices.Concat(g.Out, g.In) {
			for i := range edges {
				edges[i].Cost += int64(oneIf(large || seed%2 == 0)) // so that no move is free
			}
		}
		g.Avoid, g.Targets = nil, nil
		costs := g.PathCosts(g.Out, g.Start)
		far := slices.Sorted(slices.Values(costs))[nodes*19/20]
		if far < 0 {
			continue
		}
		for node, p := range costs {
			if p == far && len(g.Targets) < 30 {
				g.Targets = append(g.Targets, node)
			}
		}
		want := firstOptimal(g, g.PathCosts(g.In, g.Targets...))
		for _, workers := range []int{1, 3} {
			p := form.Guided(form.Problem(g), make([]int64, nodes))
			p.Connected = true
			made := watched(t, p)
			got, err := Solve(t.Context(), p, control.Options{Strategy: control.IDAStar, Workers: workers})
			if path := form.Nodes(got.Path); err != nil || !slices.Equal(path, want) || large && *made != 1+workers {
				t.Fatalf("seed %d, %d workers: %v, %v, with %d estimators; want %v", seed, workers, path, err, *made, want)
			}
		}
	}
}
