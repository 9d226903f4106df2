package engine

import (
	"cmp"
	"context"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A Table holds the least cost between one side of a problem and other states.
// It grows only as far as it is asked to, so many queries share one search.
type Table struct {
	search    *search
	side      kernel.Side
	bestFirst *bestFirst
	settled   kernel.PathCost // the path costs up to this one are final
	stopped   error           // why it can grow no further
}

// NewTable returns an empty table of costs from the starts, or to the targets.
func NewTable(ctx context.Context, p *kernel.Problem, side kernel.Side, opt control.Options) *Table {
	t := &Table{search: newSearch(ctx, p, opt), side: side}
	if t.search.Engine = "table"; side == kernel.FromGoal {
		t.search.assume(kernel.Reversible)
	}
	return t
}

// SuitsTable reports whether one table is likely to beat a search for each of some queries, out of all that are asked.
func SuitsTable(p *kernel.Problem, side kernel.Side, queries, all int) bool {
	// Two breadth-first searches meet after about the square root of what one must cover.
	const statesPerQuery, several = 1 << 12, 4
	if p.Goal != nil || queries < 2 {
		return false
	}
	if p.Predecessors() == nil {
		return side == kernel.FromStart && p.Heuristic == nil
	}
	// One tiny table is no loss, but one for every few queries would be.
	return isTiny(p) && 2*queries > all || queries >= several && p.Weighted && p.Size > 0 && p.Heuristic == nil ||
		queries >= several*several && p.Size > 0 && p.Size/statesPerQuery <= uint64(queries)
}

// Free gives back the table's memory at once. The table must not be used again.
func (t *Table) Free() { t.search.cleanUp() }

// Fill grows the table over all that its side can reach.
func (t *Table) Fill() (control.Stats, error) {
	return t.search.Do(func() {
		t.grow(nil)
		for state := range int32(t.bestFirst.nodes.Len()) {
			exact(t.bestFirst.nodes.pathCost(state))
		}
	})
}

// grow goes on until the cheapest of keys has its final path cost, and returns its number.
// It returns -1 once all that can be reached is final.
func (t *Table) grow(keys []uint64) (state int32) {
	state = t.cheapest(keys)
	if state >= 0 || t.settled == unreached {
		return state
	}
	if t.stopped == nil {
		t.stopped = halt.Catch(func() {
			if t.bestFirst == nil {
				t.bestFirst = t.search.newBestFirst(t.side, nil)
			}
			for t.settle() {
				if t.search.reach(t.settled); t.cheapest(keys) >= 0 {
					return
				}
				t.bestFirst.take()
				t.bestFirst.expand()
			}
		})
	}
	if t.stopped != nil {
		halt.With(t.stopped)
	}
	return t.cheapest(keys)
}

// settle makes the least waiting path cost final, and reports whether there is one.
// A function that cancelled the context may have left moves out, and so proves nothing.
func (t *Table) settle() bool {
	t.search.CheckContext()
	t.settled = t.bestFirst.next()
	return t.settled != unreached
}

// cheapest returns the number of the cheapest of keys whose path cost is final, or -1.
func (t *Table) cheapest(keys []uint64) int32 {
	best := int32(-1)
	if t.bestFirst == nil {
		return best
	}
	for _, state := range t.bestFirst.find(keys) {
		if state < 0 {
			continue
		}
		p := t.bestFirst.nodes.pathCost(state)
		if t.isFinal(p) && (best < 0 || p.Less(t.bestFirst.nodes.pathCost(best))) {
			best = state
		}
	}
	return best
}

// Solve returns an optimal path between the table's side and the nearest of keys.
// Its Stats cover all that the table has done.
func (t *Table) Solve(keys []uint64) (result Result, err error) {
	result.Stats, err = t.search.Do(func() {
		state := t.grow(keys)
		if state < 0 {
			halt.With(control.ErrImpossible)
		}
		p, path := t.bestFirst.nodes.pathCost(state), t.bestFirst.pathBack(state)
		if t.side == kernel.FromStart {
			path = t.search.reversed(path)
		} else {
			path = t.search.replayAt(path, p)
		}
		result.Cost, result.Path = exact(p), path
	})
	return result, err
}

// Cost returns the least cost from the starts to a state, if the table already has it.
func (t *Table) Cost(key []uint64) (int64, bool) {
	if state := t.cheapest(key); state >= 0 && t.bestFirst.nodes.pathCost(state).Cost < kernel.TooMuch {
		return t.bestFirst.nodes.pathCost(state).Bound(), true
	}
	return 0, false
}

// Path returns an optimal path from a start to a state, if the table already has one.
func (t *Table) Path(key []uint64) []uint64 {
	if state := t.cheapest(key); state >= 0 {
		return t.search.reversed(t.bestFirst.pathBack(state))
	}
	return nil
}

// Parent returns the state before one on its Path, if the table has it and it is no start.
func (t *Table) Parent(key []uint64) []uint64 {
	if state := t.cheapest(key); state >= 0 && t.bestFirst.nodes.parent(state) >= 0 {
		return t.bestFirst.nodes.Key(t.bestFirst.nodes.parent(state))
	}
	return nil
}

// Numbers lists the states that have a Cost, cheapest first.
func (t *Table) Numbers() (states []int32) {
	if t.bestFirst == nil {
		return nil
	}
	nodes := &t.bestFirst.nodes
	for state := range int32(nodes.Len()) {
		if p := nodes.pathCost(state); t.isFinal(p) && p.Cost < kernel.TooMuch {
			states = append(states, state)
		}
	}
	slices.SortFunc(states, func(a, b int32) int { return cmp.Or(nodes.pathCost(a).Compare(nodes.pathCost(b)), cmp.Compare(a, b)) })
	return states
}

// At returns the key and the path cost of one of Numbers.
func (t *Table) At(state int32) ([]uint64, kernel.PathCost) {
	return t.bestFirst.nodes.Key(state), t.bestFirst.nodes.pathCost(state)
}

func (t *Table) isFinal(p kernel.PathCost) bool {
	return p != unreached && !t.settled.Less(p) && !t.search.PastMaxCost(p.Bound())
}
