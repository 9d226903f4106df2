package engine

import (
	"slices"
	"sync"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	// A batch grows from firstBatch keys until its successors fill about
	// batchWords, which stay in the nearest caches.
	firstBatch = 4
	mostBatch  = 1024
	batchWords = 4096
	// No batch may have more successors than this, where the space warns of it.
	mostSuccessors = 1 << 20
)

// A worker is one goroutine's kernels and scratch space.
type worker struct {
	*search
	id      int
	batch   int
	kernels [2]kernel.Kernel
	goal    kernel.Filter

	*buffers
	edges kernel.Edges
	_     [64]byte // keeps workers out of one cache line
}

// buffers are a worker's scratch space, which later searches use again: for a
// small one, fresh memory would cost more than the search.
type buffers struct{ keys, next, hits, fresh []uint64 }

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

// releaseWorkers ends the use of the workers.
func (s *search) releaseWorkers() {
	for _, w := range s.workers {
		if cap(w.keys)+cap(w.next)+cap(w.hits)+cap(w.fresh) <= mostSuccessors {
			spareBuffers.Put(w.buffers)
		}
	}
	s.workers = nil
}

// A test picks out states.
type test interface {
	// pass returns those of keys that pass, valid until the worker's next test.
	pass(w *worker, keys []uint64) []uint64
}

type (
	memberOf struct{ *visited.Set }
	isGoal   struct{} // by the problem's own test
	anything struct{}
)

func (t memberOf) pass(w *worker, keys []uint64) []uint64 {
	w.hits = t.Members(w.hits[:0], keys)
	return w.hits
}

func (anything) pass(_ *worker, keys []uint64) []uint64 { return keys }

func (isGoal) pass(w *worker, keys []uint64) []uint64 {
	if w.goal == nil {
		w.goal = w.Goal(w.Ctx)
	}
	w.hits = w.goal(w.hits[:0], keys)
	return w.hits
}

// poll is called between batches, to notice cancellation and report progress.
func (w *worker) poll() {
	if w.id == 0 {
		w.Poll()
	} else {
		w.CheckContext()
	}
}

func (w *worker) kernel(side kernel.Side) kernel.Kernel {
	if w.Reversible {
		side = kernel.FromStart
	}
	if w.kernels[side] == nil {
		if side == kernel.FromStart {
			w.kernels[side] = w.Forward(w.Ctx)
		} else {
			w.kernels[side] = w.Backward(w.Ctx)
		}
	}
	return w.kernels[side]
}

// successors returns the keys one move from keys, valid until the next call.
func (w *worker) successors(side kernel.Side, keys []uint64) []uint64 {
	w.next = w.kernel(side).Next(w.next[:0], keys)
	w.pace(len(keys), len(w.next))
	return w.next
}

// insert adds keys to a set, and returns those that proved new, valid until the next call.
func (w *worker) insert(into *visited.Writer, keys []uint64, shared bool) []uint64 {
	w.fresh = into.Add(w.fresh[:0], keys, shared)
	return w.fresh
}

// moves is successors with each one's source and cost.
func (w *worker) moves(side kernel.Side, keys []uint64) *kernel.Edges {
	e := &w.edges
	e.Reset()
	kernel.ListEdges(e, w.kernel(side), keys, w.Width)
	w.pace(len(keys), len(e.To))
	return e
}

// expanding records that the search, not its bookkeeping, is about to expand keys.
func (w *worker) expanding(side kernel.Side, keys []uint64) {
	w.Expanded.Add(uint64(len(keys) / w.Width))
	if w.Observe != nil {
		w.Observe(side, keys)
	}
}

// pace sizes the next batch by the last one's words in and out.
func (w *worker) pace(in, out int) {
	switch {
	case out > 2*batchWords:
		w.batch = max(w.batch/2, min(w.batch, firstBatch))
	case out < batchWords && in >= w.batch*w.Width:
		w.batch = w.capBatch(2 * w.batch)
	}
}

func (s *search) capBatch(keys int) int {
	return max(1, min(keys, mostBatch, mostSuccessors/max(s.Fanout, 1)))
}

// inBatches passes keys on a batch at a time, until use returns false.
func (w *worker) inBatches(keys []uint64, use func(w *worker, batch []uint64) bool) bool {
	for len(keys) > 0 {
		n := min(len(keys), w.batch*w.Width)
		if !use(w, keys[:n]) {
			return false
		}
		if keys = keys[n:]; len(keys) > 0 {
			w.poll()
		}
	}
	return true
}

// key returns the key at a position in a batch.
func (s *search) key(keys []uint64, i int) []uint64 { return keys[i*s.Width : (i+1)*s.Width] }

// least returns a copy of the smallest of keys, or nil if there are none.
func (s *search) least(keys []uint64) []uint64 {
	if s.Width == 1 && len(keys) > 0 {
		return []uint64{slices.Min(keys)}
	}
	var least []uint64
	for key := range slices.Chunk(keys, s.Width) {
		if least == nil || slices.Compare(key, least) < 0 {
			least = key
		}
	}
	return slices.Clone(least)
}

// appendKey is append without the cost of a call to copy one word.
func appendKey(keys, key []uint64) []uint64 {
	if len(key) == 1 {
		return append(keys, key[0])
	}
	return append(keys, key...)
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// allowed returns a copy of keys without the avoided ones.
func (s *search) allowed(keys []uint64) (kept []uint64) {
	for key := range slices.Chunk(keys, s.Width) {
		if !s.avoid().Has(key) {
			kept = append(kept, key...)
		}
	}
	return kept
}

// allowedMoves is moves without those into avoided states.
func (w *worker) allowedMoves(side kernel.Side, keys []uint64) *kernel.Edges {
	e := w.moves(side, keys)
	if len(w.Avoid) > 0 {
		avoided := w.avoid()
		e.Keep(w.Width, func(i int) bool { return !avoided.Has(w.key(e.To, i)) })
	}
	return e
}
