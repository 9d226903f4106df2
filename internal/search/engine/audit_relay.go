package engine

import (
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A batch that two cores share is this many times the usual, to be worth waking one for.
const sharedBatches = 32

// A listing is a batch of an audit's states, with their moves.
type listing struct {
	kernel.Edges
	keys    []uint64
	sources []int32
	spare   kernel.Edges
}

// relay takes the states lo up to hi a batch at a time: it picks them, lists their
// moves, and uses those. With more cores, one batch is put to all its uses while the next is listed.
func (a *auditor) relay(lo, hi int, pick func(b *listing, lo, hi int), list func(*listing), uses ...func(*listing)) {
	workers, size := 1, a.capBatch(widestBatch)
	if hi-lo >= parallelStates && a.cores > 1 && size == widestBatch && a.Width == 1 {
		workers, size = a.cores, size*sharedBatches
	}
	for turn, waiting := 0, false; lo < hi || waiting; turn ^= 1 {
		a.lead().poll()
		next, last, n := &a.listed[turn], &a.listed[turn^1], min(size, hi-lo)
		pick(next, lo, lo+n)
		halt.Share(workers, 1+len(uses), func(_, part int) bool {
			if part == 1 && n > 0 {
				list(next)
			} else if part != 1 && waiting {
				uses[max(0, part-1)](last)
			}
			return true
		})
		lo, waiting = lo+n, n > 0
	}
}

// eachBatchInPlay gives use the moves from those of the states lo up to hi that are no goal.
// Unless they are sorted, their order depends on the kernel, and no result may show it.
func (a *auditor) eachBatchInPlay(lo, hi int, sorted bool, played func([]uint64, *kernel.Edges), use func(*listing)) {
	pick := func(b *listing, lo, hi int) {
		b.sources, b.keys = b.sources[:0], b.keys[:0]
		goal, _ := slices.BinarySearch(a.Goals, int32(lo))
		for state := int32(lo); state < int32(hi); state++ {
			if goal < len(a.Goals) && a.Goals[goal] == state {
				goal++
			} else {
				b.sources, b.keys = append(b.sources, state), appendKey(b.keys, a.Index.Key(state))
			}
		}
	}
	a.relay(lo, hi, pick, func(b *listing) {
		a.lead().expanding(kernel.FromStart, b.keys)
		a.lead().edges.WantMoves = played != nil
		e := a.lead().allowedMoves(kernel.FromStart, b.keys)
		if sorted {
			e.SortBySource(len(b.sources), a.Width, &b.spare)
		}
		e.WantMoves = false
		if b.Edges, *e = *e, b.Edges; played != nil {
			played(b.keys, &b.Edges)
		}
	}, use)
}

// eachBatchBack gives each of uses the moves into states, with the states' numbers as keys.
func (a *auditor) eachBatchBack(states []uint64, uses ...func(*listing)) {
	pick := func(b *listing, lo, hi int) { b.keys = append(b.keys[:0], states[lo:hi]...) }
	a.relay(0, len(states), pick, func(b *listing) {
		b.Reset()
		a.Edges(&b.Edges, b.keys)
	}, uses...)
}
