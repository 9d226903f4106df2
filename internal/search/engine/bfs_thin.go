package engine

// A deep search may have millions of layers of a state or two. Such a thin layer
// costs only what its states do: it is expanded in one call, into storage that is
// used again, and then kept in a bundle with its neighbours.

import (
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	bundleKeys = 256
	// The first layers are kept apart: a short path is found sooner by backward moves than by expanding a bundle.
	unbundled = 16
	// A layer with more stored moves than this may earn the visited set a bitmap.
	thinMoves = 128
	// Only one thin layer in so many reads the clock and tunes the visited set.
	upkeepEvery = 64
)

func (l *Layer) isThin() bool { return len(l.chunks) == 1 && l.size <= firstChunk }

// thinLayer is listedLayer for a frontier that is one small batch.
func (b *bfs) thinLayer(stop test) *Layer {
	w, batch := b.lead(), b.frontier().chunks[0]
	w.expanding(b.side, batch)
	w.fresh = b.writers[0].Flush(w.insert(b.writers[0], w.successors(b.side, batch), false))
	next := b.emptyLayer()
	if !b.admit(w, w.fresh, stop, next) {
		return nil
	}
	return next
}

func (b *bfs) emptyLayer() *Layer {
	l := b.idle
	if l == nil {
		return b.newLayer()
	}
	b.idle, l.size, l.chunks[0] = nil, 0, l.chunks[0][:0]
	return l
}

// bundle keeps a thin layer, just before the frontier.
func (b *bfs) bundle(keys []uint64) {
	if last := len(b.layers) - 1; last == 0 || !b.layers[last-1].hasRoom(len(keys)) {
		bundle := b.newLayer()
		bundle.chunks = [][]uint64{memory.Borrow(b.budget, min(bundleKeys*b.Width, b.fullChunk()))[:0]}
		b.layers = slices.Insert(b.layers, last, bundle)
	}
	bundle, size := b.layers[len(b.layers)-2], len(keys)/b.Width
	bundle.size, bundle.sizes = bundle.size+uint64(size), append(bundle.sizes, uint8(size))
	bundle.chunks[0] = append(bundle.chunks[0], keys...)
}

func (l *Layer) hasRoom(words int) bool {
	return l.sizes != nil && len(l.chunks[0])+words <= cap(l.chunks[0])
}

// walkBack fills in path through a bundle's layers, from the state at a depth, and returns the depth reached.
func (b *bfs) walkBack(bundle *Layer, path []uint64, depth int) int {
	moves, end := b.linksFrom(b.side, bundle.chunks[0]), int(bundle.size)
	for _, size := range slices.Backward(bundle.sizes) {
		var parent []uint64
		for range size {
			end--
			if key := b.key(bundle.chunks[0], end); isBelow(key, parent) && moves.has(end, b.key(path, depth)) {
				parent = key
			}
		}
		if parent == nil {
			halt.With(control.ErrUnsteady)
		}
		depth--
		copy(b.key(path, depth), parent)
	}
	return depth
}
