package engine

// An audit of a space that is promised to be reversible searches back along forward
// moves, and so sees each state's true successors. Its distances are right just if
// every state has a move to the layer before its own, and none to an earlier one
// (Bellman's equations). If not, the audit stores the moves and searches again.

import (
	"errors"
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

var errUnconfirmed = errors.New("the distances found backwards are not those of the forward moves")

// A confirmer checks the layers of a BFS as they are expanded.
type confirmer struct {
	budget          *memory.Budget
	nearer, distant visited.Bitmap // the layers before this one, and before the last
	last            []uint64
	leads           []uint8 // for each state of a batch, 1 if it has a move to a nearer layer
}

func (a *auditor) newConfirmer() *confirmer {
	states := uint64(a.Index.Len()) + 1
	return &confirmer{budget: a.budget, nearer: visited.NewBitmap(a.budget, states), distant: visited.NewBitmap(a.budget, states)}
}

func (c *confirmer) check(b *listing) {
	if len(c.last) == 0 { // play stops at the goals
		return
	}
	c.leads = append(c.leads[:0], make([]uint8, len(b.keys))...)
	leads, from, nearer, distant, skips := c.leads, b.From[:len(b.To)], c.nearer, c.distant[:len(c.nearer)], uint64(0)
	for i, to := range b.To { // with no branch, since none could be predicted
		leads[from[i]] |= uint8(nearer[to/64] >> (to % 64) & 1)
		skips |= distant[to/64] >> (to % 64)
	}
	if skips&1 != 0 || slices.Contains(leads, 0) {
		halt.With(errUnconfirmed)
	}
}

// pass moves on from a layer.
func (c *confirmer) pass(layer []uint64) {
	c.distant.Mark(c.last)
	c.nearer.Mark(layer)
	c.last = memory.Append(c.budget, c.last[:0], layer...)
}

func (c *confirmer) free() {
	memory.Free(c.budget, c.last)
	memory.Free(c.budget, c.nearer)
	memory.Free(c.budget, c.distant)
}

// findOneWay looks among the stored moves for one that no move undoes at the same cost.
func (a *auditor) findOneWay() (found *kernel.OneWayError) {
	m, undoing := &a.into, memory.Make[uint32](a.budget, a.Index.Len()) // each state's cheapest move to the current one
	defer memory.Free(a.budget, undoing)
	a.eachMoveInPlay(func(b *listing, targets []int32) {
		order, ends := b.BySource(len(b.sources))
		for source, state := range b.sources {
			lo, hi := m.first[state], m.first[state+1]
			undoes := func(other int32) bool { at := undoing[other]; return lo <= at && at < hi && m.from[at] == other }
			for at := lo; at < hi; at++ {
				if other := m.from[at]; !undoes(other) || a.Weighted && m.costs[at] < m.costs[undoing[other]] {
					undoing[other] = at
				}
			}
			for _, i := range order[startOf(ends, source):ends[source]] {
				to := targets[i]
				_, isGoal := slices.BinarySearch(a.Goals, to)
				if found == nil && !isGoal && (!undoes(to) || a.Weighted && m.costs[undoing[to]] > b.Cost[i]) {
					found = &kernel.OneWayError{From: slices.Clone(a.Index.Key(state)), To: slices.Clone(a.Index.Key(to))}
				}
			}
		}
	})
	return found
}
