package engine

// The wide layers of a ranked space are bitmaps. Each costs a pass over all the
// ranks, so a narrow layer stays a list. There are three ways to find one:
// bit-parallel, bottom-up or top-down.

import (
	"sync/atomic"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	// A layer is wide once it holds one rank in so many.
	bitParallelShare = 2048 // where moves work on whole words
	sweepShare       = 512  // in a sweep
	searchShare      = 16   // in a search, which could otherwise stop partway through a layer
	movesShare       = 16   // or, in a sweep, once it has one stored move for so many ranks
	// A frontier outweighs what is unseen when it has one in so many of the moves left (Beamer, 2012).
	bottomUpShare = 14
	// A bit-parallel step over this many ranks costs no more than setting up a list.
	freeRanks = 1 << 14
	// Up to this many workers mark bitmaps of their own; more share one.
	mostBitmaps = 4
	// A kept layer with less than one rank in so many is smaller as a list.
	listShare = 64
)

// rankedLayer returns the next layer as a bitmap, or nil if a list would do better.
func (b *bfs) rankedLayer(workers int, searching bool) *Layer {
	if b.visited.Bitmap() == nil {
		return nil
	}
	frontier, moves := b.frontier(), b.lead().kernel(b.side)
	_, bitParallel := moves.(kernel.BitParallel)
	_, bottomUp := moves.(kernel.BottomUp)
	share := uint64(sweepShare)
	switch {
	case bitParallel:
		share = bitParallelShare
	case searching:
		share = searchShare
	}
	heavy := b.explicit != nil && !searching && b.work >= b.Size/movesShare
	if !heavy && frontier.size < b.Size/share && (!bitParallel || b.Size > freeRanks) || !b.hasBitmaps(1+oneIf(frontier.bits == nil)) {
		return nil
	}
	if b.Engine == "bfs" {
		b.Engine = "ranked"
	}
	next := b.newLayer()
	next.bits = b.takeBitmap()
	switch {
	case bitParallel:
		next.size, b.inferred = b.bitParallelStep(workers, next.bits), true
	case bottomUp && b.reached >= b.TrustAfter && b.worthBottomUp() && b.bottomUpStep(workers, next.bits):
		next.size, b.inferred = b.settle(workers, next.bits, nil), true
	default:
		next.size = b.settle(workers, next.bits, b.topDownStep(workers, next.bits))
	}
	b.See(next.size)
	return next
}

// bitParallelStep moves on whole words, a block of the next layer at a time.
func (b *bfs) bitParallelStep(workers int, next visited.Bitmap) uint64 {
	seen, frontier := b.visited.Bitmap(), b.frontierBits()
	var size atomic.Uint64
	b.share(workers, blocks(next), func(w *worker, part int) bool {
		lo, hi := block(next, part)
		if seen[lo:hi].Full() {
			clear(next[lo:hi])
			return true
		}
		w.kernel(b.side).(kernel.BitParallel).StepBitParallel(next[lo:hi], lo, frontier)
		if hi == len(next) {
			next[hi-1] &= ^uint64(0) >> (-b.Size % 64)
		}
		size.Add(seen[lo:hi].Absorb(next[lo:hi]))
		return true
	})
	b.expandedWhole()
	return size.Load()
}

// worthBottomUp reports whether the frontier outweighs the unseen states,
// most of which then find a parent within a few tries.
func (b *bfs) worthBottomUp() bool {
	if b.explicit != nil {
		return b.work*bottomUpShare > b.explicit.AllMoves()-min(b.worked+b.work, b.explicit.AllMoves()) && b.work >= b.Size/movesShare
	}
	unseen := b.Size - b.reached
	return !b.topDown && 2*unseen < 3*b.frontier().size
}

// bottomUpStep asks each unseen rank for a parent in the frontier.
func (b *bfs) bottomUpStep(workers int, next visited.Bitmap) bool {
	seen, frontier := b.visited.Bitmap(), b.frontierBits()
	b.topDown = !b.share(workers, blocks(next), func(w *worker, part int) bool {
		lo, hi := block(next, part)
		clear(next[lo:hi])
		w.keys = seen.Gaps(w.keys[:0], lo, hi)
		for len(w.keys) > 0 && w.keys[len(w.keys)-1] >= b.Size {
			w.keys = w.keys[:len(w.keys)-1]
		}
		return w.inBatches(w.keys, func(w *worker, ranks []uint64) (able bool) {
			w.next, able = w.kernel(b.side).(kernel.BottomUp).StepBottomUp(w.next[:0], ranks, frontier)
			next.Mark(w.next)
			return able
		})
	})
	if !b.topDown {
		b.assume(kernel.Reversible)
		b.expandedWhole()
	}
	return !b.topDown
}

// topDownStep marks every successor of the frontier, seen or not, which needs no
// branch. It returns the other workers' bitmaps, still to be merged into next.
func (b *bfs) topDownStep(workers int, next visited.Bitmap) []visited.Bitmap {
	bitmaps := []visited.Bitmap{next}
	if workers <= mostBitmaps && b.hasBitmaps(workers-1) {
		for len(bitmaps) < workers {
			bitmaps = append(bitmaps, b.takeBitmap())
		}
	}
	b.share(workers, len(bitmaps), func(_ *worker, i int) bool {
		clear(bitmaps[i])
		return true
	})
	seen := b.visited.Bitmap()
	b.frontier().scan(workers, func(w *worker, batch []uint64) bool {
		w.expanding(b.side, batch)
		ranks := w.successors(b.side, batch)
		if len(bitmaps) == workers {
			bitmaps[w.id].Mark(ranks)
		} else {
			next.MarkShared(seen.Strangers(ranks[:0], ranks))
		}
		return true
	})
	return bitmaps[1:]
}

// settle merges others into next, takes out what was seen, and counts the rest.
func (b *bfs) settle(workers int, next visited.Bitmap, others []visited.Bitmap) uint64 {
	seen := b.visited.Bitmap()
	var size atomic.Uint64
	b.share(workers, blocks(next), func(_ *worker, part int) bool {
		lo, hi := block(next, part)
		for _, other := range others {
			next[lo:hi].Union(other[lo:hi])
		}
		size.Add(seen[lo:hi].Absorb(next[lo:hi]))
		return true
	})
	b.spare = append(b.spare, others...)
	return size.Load()
}

// frontierBits turns the frontier into a bitmap, if it is a list.
func (b *bfs) frontierBits() visited.Bitmap {
	l := b.frontier()
	if l.bits == nil {
		bits := b.takeBitmap()
		clear(bits)
		for _, chunk := range l.chunks {
			bits.Mark(chunk)
			b.freeChunk(chunk)
		}
		l.bits, l.chunks = bits, nil
	}
	return l.bits
}

// shrink turns a layer that must be kept into a list, where that is smaller.
func (b *bfs) shrink(l *Layer) {
	if l.bits == nil || l.size >= b.Size/listShare || len(l.bits) <= blockWords {
		return
	}
	list := Layer{search: b.search}
	l.Each(list.add)
	b.recycle(l)
	l.chunks = list.chunks
}

func (b *bfs) recycle(l *Layer) {
	if l.bits != nil {
		b.spare, l.bits = append(b.spare, l.bits), nil
	}
}

func (b *bfs) hasBitmaps(n int) bool {
	return n <= len(b.spare) || b.budget.Fits(int64(n-len(b.spare))*visited.BitmapBytes(b.Size))
}

// takeBitmap returns a bitmap that may hold anything.
func (b *bfs) takeBitmap() visited.Bitmap {
	if n := len(b.spare); n > 0 {
		bits := b.spare[n-1]
		b.spare = b.spare[:n-1]
		return bits
	}
	return visited.NewBitmap(b.budget, b.Size)
}
