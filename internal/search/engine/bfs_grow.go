package engine

import (
	"slices"
	"sync/atomic"
	"time"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	// Workers relay their successors to the lead until a layer has this many states.
	shardedStates = 1 << 13
	// A reversible BFS drops old layers once it holds this many states,
	// and dropShare times what it needs.
	dropStates = 1 << 16
	dropShare  = 2
)

// A bfs grows from one side a layer at a time. It is the heart of the
// sweep and of both breadth-first searches.
//
// Invariant: the newest layer holds exactly the states at distance depth, and
// seen holds every nearer state that one move from that layer could reach.
// Avoided states count as seen from the outset, so they cost nothing to skip.
type bfs struct {
	*search
	side     kernel.Side
	depth    int64
	layers   []*Layer // all of them if keep is set, with the thin ones in bundles; otherwise the last two
	idle     *Layer   // a thin layer to use again
	keep     bool
	reached  uint64
	visited  *visited.Set
	writers  []*visited.Writer
	spare    []visited.Bitmap
	work     uint64               // in the frontier: its moves if they are stored, or else its states
	worked   uint64               // in the layers before it
	explicit kernel.ExplicitGraph // nil if they are not
	inferred bool                 // some layer was found without making its moves one by one
	topDown  bool                 // the kernel has declined to find layers bottom-up

	pacer
	relay relay

	hit uint64 // in a Numbered space, the first new state that passed the test

	walksBack bool  // a path will be wanted, and only forward moves can find it
	sketched  int64 // states
	scout     scout
}

func (s *search) newBFS(side kernel.Side, keep bool) *bfs {
	b := &bfs{search: s, side: side, keep: keep, visited: s.setOf(s.Avoid)}
	b.writers = append(b.writers, b.visited.Writer())
	first := s.newLayer()
	first.add(s.lead().insert(b.writers[0], s.ends(side), false))
	b.layers, b.reached = append(b.layers, first), first.size
	s.Seen.Add(first.size)
	b.explicit, _ = s.lead().kernel(side).(kernel.ExplicitGraph)
	b.weigh()
	s.cleanUps = append(s.cleanUps, b.free)
	return b
}

func (b *bfs) free() {
	for _, l := range b.layers {
		b.drop(l)
	}
	if b.idle != nil {
		b.idle.free()
	}
	for _, bits := range b.spare {
		memory.Return(b.budget, bits)
	}
	b.visited.Free()
	b.layers, b.idle, b.spare, b.writers = nil, nil, nil, nil
}

func (b *bfs) frontier() *Layer { return b.layers[len(b.layers)-1] }

// expandedWhole counts the frontier, for a step that did not take its states one by one.
func (b *bfs) expandedWhole() {
	if b.Expanded.Add(b.frontier().size); b.Observe != nil {
		b.frontier().Each(func(keys []uint64) { b.Observe(b.side, keys) })
	}
}

// An outcome is how an attempt to add a layer ended.
type outcome int

const (
	grew    outcome = iota
	ranDry          // no new state is left
	stopped         // a new state passed the test; the layer was not added
)

// advance finds the next layer, unless one of its states passes stop, which may
// be nil. After any outcome but grew, only the BFS's layers are still valid.
// Where a kernel or test may fail, the whole layer is tried, so that timing does not decide whether it does.
func (b *bfs) advance(stop test) outcome {
	began, peak := time.Time{}, b.budget.Peak()
	l, workers := b.frontier(), b.workersFor(b.frontier())
	thin := l.isThin() && b.work < thinMoves && int(l.size) <= b.lead().batch && b.depth%upkeepEvery != 0
	if !thin {
		began = time.Now()
		b.visited.Tune(b.work, workers > 1 && b.work >= shardedStates)
		if stop == nil {
			b.dropOldLayers(workers)
		}
	}
	next := b.rankedLayer(workers, stop != nil)
	switch {
	case next == nil && thin:
		next = b.thinLayer(stop)
	case next == nil:
		next = b.listedLayer(workers, stop, b.Fallible)
	case stop != nil && b.holdsAny(next, stop):
		b.recycle(next)
		return stopped
	}
	if next == nil {
		return stopped
	}
	if b.CheckContext(); next.size == 0 {
		return ranDry
	}
	if !thin && b.budget.Peak()-peak < grownTable+8*int64(next.size)*int64(b.Width) {
		b.timed(l.size, workers, time.Since(began))
	}
	b.push(next)
	return grew
}

// listedLayer expands the frontier into a list. It returns nil if stop passes a
// new state. If it is thorough it first tests the rest, without storing them.
// Either way the rest count as expanded, since timing decides how soon that state comes.
func (b *bfs) listedLayer(workers int, stop test, thorough bool) *Layer {
	for len(b.writers) < workers {
		b.writers = append(b.writers, b.visited.Writer())
	}
	lists := make([]*Layer, workers)
	for i := range lists {
		lists[i] = b.newLayer()
	}
	lists[0].likely = b.frontier().size
	var found atomic.Bool
	admit := func(w *worker, fresh []uint64) bool {
		if !b.admit(w, fresh, stop, lists[w.id]) {
			found.Store(true)
		}
		return thorough || !found.Load()
	}
	shared := workers > 1 && b.work >= shardedStates && b.visited.IsShareable()
	store := func(w *worker, next []uint64) bool { return admit(w, w.insert(b.writers[w.id], next, shared)) }
	if workers > 1 && !shared {
		store = b.relay.to(store)
	}
	l, sketching, rest := b.frontier(), b.worthSketching(), stop
	if thorough {
		rest = b.unavoided(stop)
	}
	l.scan(workers, func(w *worker, batch []uint64) bool {
		if w.id == 0 && stop != nil && !found.Load() {
			b.PassMilestones()
		}
		switch w.expanding(b.side, batch); {
		case found.Load():
			if thorough {
				rest.pass(w, w.successors(b.side, batch))
			}
		case sketching:
			store(w, w.sketch(b.side, batch, lists[w.id]))
		default:
			store(w, w.successors(b.side, batch))
		}
		return true
	})
	if (thorough || !found.Load()) && store(b.lead(), nil) && b.visited.IsSharded() {
		b.share(workers, workers, func(w *worker, writer int) bool { return admit(w, b.writers[writer].Flush(w.fresh[:0])) })
	}
	if found.Load() {
		return nil
	}
	next := lists[0]
	l.sketches, next.sketches = next.sketches, nil
	for _, list := range lists[1:] {
		next.size, next.chunks = next.size+list.size, append(next.chunks, list.chunks...)
		l.sketches = append(l.sketches, list.sketches...)
		b.budget.Release(layerOverhead)
	}
	return next
}

// admit adds new states to a list, and reports false if stop passes one.
func (b *bfs) admit(w *worker, fresh []uint64, stop test, list *Layer) bool {
	if len(fresh) == 0 {
		return true
	}
	b.See(uint64(len(fresh) / b.Width))
	if stop != nil {
		if hits := stop.pass(w, fresh); len(hits) > 0 {
			if b.Numbered { // and so with one worker
				b.hit = hits[0]
			}
			return false
		}
	}
	list.add(fresh)
	return true
}

// holdsAny reports whether a bitmap layer has a wanted state.
func (b *bfs) holdsAny(l *Layer, wanted test) bool {
	if set, ok := wanted.(memberOf); ok && set.Bitmap() != nil {
		return set.Bitmap().Meets(l.bits)
	}
	var found atomic.Bool
	l.scan(b.workersFor(l), func(w *worker, batch []uint64) bool {
		if len(wanted.pass(w, batch)) > 0 {
			found.Store(true)
		}
		return b.Fallible || !found.Load()
	})
	return found.Load()
}

func (b *bfs) push(next *Layer) {
	switch {
	case b.keep && b.frontier().isThin() && b.depth >= unbundled:
		b.bundle(b.frontier().chunks[0])
		b.drop(b.frontier())
		b.layers = b.layers[:len(b.layers)-1]
	case b.keep:
		b.shrink(b.frontier())
	case len(b.layers) == 2:
		b.drop(b.layers[0])
		b.layers = slices.Delete(b.layers, 0, 1)
	}
	if old := b.frontier(); !b.keep && b.visited.Bitmap() != nil {
		b.recycle(old) // only dropOldLayers reads it, and a bitmap drops nothing
	}
	b.layers = append(b.layers, next)
	b.depth++
	b.reached += next.size
	b.weigh()
}

func (b *bfs) weigh() {
	if b.worked, b.work = b.worked+b.work, b.frontier().size; b.explicit != nil {
		b.work = 0
		b.frontier().Each(func(keys []uint64) { b.work += b.explicit.MovesFrom(keys) })
	}
}

func (b *bfs) drop(l *Layer) {
	if b.recycle(l); b.idle == nil && l.isThin() && l.sizes == nil {
		b.idle = l
	} else {
		l.free()
	}
}

// dropOldLayers is layered duplicate detection. It bounds the memory of a reversible
// sweep: there a move from the frontier leads no further back than the layer before it.
func (b *bfs) dropOldLayers(workers int) {
	if b.keep || !b.Reversible || b.reached < b.TrustAfter || len(b.layers) < 2 {
		return
	}
	needed := b.layers[0].size + b.layers[1].size + uint64(len(b.Avoid)/b.Width)
	if held := b.visited.Hashed(); held < dropStates || held < dropShare*needed {
		return
	}
	b.assume(kernel.Reversible)
	b.visited.Empty()
	b.visited.Insert(b.Avoid)
	if !b.visited.IsShareable() {
		workers = 1
	}
	writers := make([]*visited.Writer, workers)
	for i := range writers {
		writers[i] = b.visited.Writer()
	}
	for _, l := range b.layers {
		l.scan(workers, func(w *worker, batch []uint64) bool {
			w.insert(writers[w.id], batch, workers > 1)
			return true
		})
	}
	for _, writer := range writers {
		writer.Flush(b.lead().fresh[:0])
	}
}
