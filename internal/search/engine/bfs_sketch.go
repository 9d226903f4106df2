package engine

// Without backward moves, finding a state's parent means expanding the layer before it again.
// So each state may keep a sketch of its successors, a Bloom filter of one word, and only those
// whose sketch has the child are expanded. A sketch changes the time, and never the path.

import (
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/visited"
)

// Sketches are outside the budget, and stop once they come to one part in so many of its room.
const sketchShare = 32

// A sketched batch has a word for each of its keys.
type sketched struct{ keys, sketches []uint64 }

// worthSketching reports whether the frontier should be sketched as it is expanded.
func (b *bfs) worthSketching() bool {
	// A kernel that is not concurrent may share out its own work, but not as it lists edges.
	_, tracks := b.lead().kernel(b.side).(kernel.EdgeLister)
	if l := b.frontier(); !b.walksBack || !tracks || !b.Concurrent || l.bits != nil || l.isThin() || b.spent < earnedTime {
		return false
	}
	b.sketched += int64(b.frontier().size)
	return b.budget.Fits(sketchShare * 8 * b.sketched)
}

// sketch is successors, and adds the batch to a layer's sketches.
func (w *worker) sketch(side kernel.Side, batch []uint64, into *Layer) []uint64 {
	e, sketches := w.moves(side, batch), make([]uint64, len(batch)/w.Width)
	for i, from := range e.From {
		sketches[from] |= visited.Sketch(w.key(e.To, i))
	}
	into.sketches = append(into.sketches, sketched{batch, sketches})
	return e.To
}

// mayLeadTo returns a part of the layer that has every state with a move to child. It is outside the budget.
func (l *Layer) mayLeadTo(child []uint64) *Layer {
	if l.sketches == nil {
		return l
	}
	var keys []uint64
	s, want := l.search, visited.Sketch(child)
	for _, batch := range l.sketches {
		for i, sketch := range batch.sketches {
			if sketch&want == want {
				keys = appendKey(keys, s.key(batch.keys, i))
			}
		}
	}
	return &Layer{search: s, size: uint64(len(keys) / s.Width), chunks: slices.Collect(slices.Chunk(keys, s.fullChunk()))}
}
