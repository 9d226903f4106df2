package engine

// A* marks out a region, and the cheapest simple paths within it are listed. No path that leaves the region
// costs less than the least priority still queued, so the region doubles until that proves enough of them.

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// Shortest returns up to k paths that visit no state twice and pass through no goal, cheapest first.
// After a limit it returns those that were proved, and no other costs less than Stats.Bound.
func Shortest(ctx context.Context, p *kernel.Problem, opt control.Options, k int) (paths []Result, stats control.Stats, err error) {
	r := &region{search: newSearch(ctx, p, opt), wanted: k}
	r.Engine = "yen"
	stats, err = r.Do(func() {
		var estimate kernel.Estimator
		if p.Heuristic != nil {
			r.assume(kernel.Admissible)
			estimate = p.Heuristic.Estimator(ctx)
		}
		r.astar = r.newBestFirst(kernel.FromStart, estimate)
		for r.grow(); !r.list(); {
			r.grow()
		}
		if len(r.found) == 0 {
			halt.With(control.ErrImpossible)
		}
		for i := 0; estimate != nil && p.Unproved&kernel.Admissible != 0 && i < len(r.found); i++ {
			r.checkEstimate(estimate, r.found[i].Path)
		}
	})
	r.cleanUp()
	return r.found, stats, err
}

// A region is the states that A* has taken, by its numbers.
type region struct {
	*search
	astar   *bestFirst
	inner   visited.Bitmap // those that are no goal
	arrived []int32        // and the others
	wanted  int
	found   []Result
}

// grow doubles the region, and goes on until it has a goal.
func (r *region) grow() {
	b := r.astar
	for most := 2 * r.Expanded.Load(); b.next() != unreached; b.expand() {
		if len(r.arrived) == 0 {
			r.reach(b.next())
		} else if r.Expanded.Load() > most || r.PastMaxCost(b.next().Bound()) {
			break
		}
		b.take()
		r.makeRoom()
		goals := r.goals().pass(r.lead(), b.batchKeys)
		b.narrow(func(_ int, e entry, key []uint64) bool {
			if len(goals) > 0 && slices.Equal(goals[:r.Width], key) {
				goals, r.arrived = goals[r.Width:], memory.Append(r.budget, r.arrived, e.state)
				return false
			}
			r.inner[e.state/64] |= 1 << (e.state % 64)
			return true
		})
	}
	r.makeRoom()
}

func (r *region) makeRoom() {
	words := r.astar.nodes.Len()/64 + 1
	r.inner = memory.Grow(r.budget, r.inner, words-len(r.inner))[:words]
}

// list finds the paths that the region proves, and reports whether there is no need of more.
func (r *region) list() bool {
	y, beyond := r.newYen(r.moves(), r.arrived), r.astar.next()
	y.twins = r.twins()
	defer y.free()
	var paths []Result
	for held := int64(0); len(paths) < r.wanted; {
		states, cost := y.next(beyond)
		if states == nil && beyond == unreached {
			break
		}
		if states == nil {
			r.reach(beyond)
			r.budget.Release(held)
			return false
		}
		r.reach(cost)
		bytes := int64(len(states)*r.Width)*8 + bytesPerPath
		r.budget.Take(bytes)
		held += bytes
		path := Result{Path: make([]uint64, 0, len(states)*r.Width), Cost: exact(cost)}
		for _, state := range states {
			path.Path = appendKey(path.Path, r.astar.nodes.Key(state))
		}
		if paths = append(paths, path); len(paths) >= len(r.found) {
			r.found = paths
		}
	}
	return true
}

// twins returns nil, unless keys are counted. Then it links those of each state in a ring.
func (r *region) twins() []int32 {
	if !r.Counted {
		return nil
	}
	nodes := &r.astar.nodes
	twins, order := memory.Make[int32](r.budget, nodes.Len()), memory.Make[int32](r.budget, nodes.Len())
	defer memory.Free(r.budget, order)
	for i := range order {
		order[i], twins[i] = int32(i), int32(i)
	}
	compare := func(a, b int32) int { return slices.Compare(nodes.Key(a)[:r.Width-1], nodes.Key(b)[:r.Width-1]) }
	slices.SortFunc(order, compare)
	for i := 1; i < len(order); i++ {
		if a, b := order[i-1], order[i]; compare(a, b) == 0 {
			twins[a], twins[b] = b, twins[a]
		}
	}
	return twins
}

const bytesPerPath = 256

// moves stores those from the inner states. One more state, the last, has a move to each start.
func (r *region) moves() *arcs {
	b, w := r.astar, r.lead()
	g := &arcs{first: memory.Make[int](r.budget, b.nodes.Len()+2)}
	var keys []uint64
	var sources []int32
	for state, n := int32(0), int32(b.nodes.Len()); state < n; {
		for keys, sources = keys[:0], sources[:0]; state < n && len(sources) < w.batch; state++ {
			if r.inner.Has(uint64(state)) {
				keys, sources = appendKey(keys, b.nodes.Key(state)), append(sources, state)
			}
		}
		w.poll()
		e := w.allowedMoves(kernel.FromStart, keys)
		order, _ := e.BySource(len(sources))
		numbers := b.find(e.To)
		for _, i := range order {
			if numbers[i] < 0 {
				halt.With(control.ErrUnsteady)
			}
			g.first[sources[e.From[i]]+1]++
			if g.to = memory.Append(r.budget, g.to, numbers[i]); r.Weighted {
				g.costs = memory.Append(r.budget, g.costs, e.Cost[i])
			}
		}
	}
	starts := b.find(r.allowed(r.Starts))
	g.first[len(g.first)-1], g.to, g.moves = len(starts), memory.Append(r.budget, g.to, starts...), len(g.to)
	for i := 1; i < len(g.first); i++ {
		g.first[i] += g.first[i-1]
	}
	return g
}
