package engine

// A BFS keeps no parent pointers. A path is recovered from its layers, by
// taking at each step the smallest key that leads on.

import (
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// Asking whether a stored move exists costs about as much as listing this many.
const linkCost = 4

// pathTo returns the keys from the BFS's own end to a state in its frontier.
func (b *bfs) pathTo(key []uint64) []uint64 {
	depth := int(b.depth)
	path := make([]uint64, (depth+1)*b.Width, (depth+2)*b.Width)
	if copy(b.key(path, depth), key); b.trace(path) {
		return path
	}
	for _, l := range slices.Backward(b.layers[:len(b.layers)-1]) {
		if l.sizes != nil {
			depth = b.walkBack(l, path, depth)
		} else {
			depth--
			copy(b.key(path, depth), b.parent(l, b.key(path, depth+1)))
		}
	}
	return path
}

// parent returns the smallest state in l with a move to child.
func (b *bfs) parent(l *Layer, child []uint64) []uint64 {
	if b.explicit != nil && l.size <= b.lead().kernel(b.side.Other()).(kernel.ExplicitGraph).MovesFrom(child)/linkCost {
		var parent []uint64
		l.Each(func(keys []uint64) {
			for i, key := range keys {
				if isBelow(keys[i:i+1], parent) && b.explicit.Links(key, child[0]) {
					parent = []uint64{key}
				}
			}
		})
		return parent
	}
	if b.Predecessors() != nil {
		// The backward moves are only a shortcut here, so a wrong one is not trusted.
		parent := b.least(l.members(b.lead().successors(b.side.Other(), child)))
		if parent != nil && b.linksFrom(b.side, parent).has(0, child) {
			return parent
		}
	}
	wanted := b.fewOf(child)
	defer wanted.Free()
	parent, _ := b.firstMove(l.mayLeadTo(child), memberOf{wanted})
	if parent == nil {
		halt.With(control.ErrUnsteady)
	}
	return parent
}

// trace fills in a path from its last state, if the kernel knows which state first had a move to each.
// A layer is expanded in the order of its numbers, so that is the smallest.
func (b *bfs) trace(path []uint64) bool {
	tracer, known := b.lead().kernel(b.side).(kernel.Tracer)
	for i := len(path) - 1; known && b.Numbered && i > 0; i-- {
		path[i-1], known = tracer.Parent(path[i])
	}
	return known && b.Numbered
}

// firstMove returns the smallest state in l with a move to a wanted state that
// is not avoided, and the smallest such state that it leads to.
func (b *bfs) firstMove(l *Layer, wanted test) (from, to []uint64) {
	workers, allowed := b.workersFor(l), b.unavoided(wanted).pass
	best := make([][]uint64, workers)
	_, tracks := b.lead().kernel(b.side).(kernel.EdgeLister)
	search := func(w *worker, batch []uint64) bool {
		// Most batches of a wide layer lead nowhere, and moves are cheaper without their sources.
		if len(batch) == 0 || (!tracks || l.size >= parallelStates) && len(allowed(w, w.successors(b.side, batch))) == 0 {
			return false
		}
		e := w.moves(b.side, batch)
		hits := allowed(w, e.To)
		for i, rest := 0, hits; len(rest) > 0; i++ {
			if to := b.key(e.To, i); slices.Equal(to, rest[:b.Width]) {
				if move := slices.Concat(b.key(batch, int(e.From[i])), to); isBelow(move, best[w.id]) {
					best[w.id] = move
				}
				rest = rest[b.Width:]
			}
		}
		return len(hits) > 0
	}
	if b.explicit != nil && workers == 1 && l.bits == nil {
		// Any state may be a hub, so they are tried in order, and the first that will do is the smallest.
		keys, w := slices.Concat(l.chunks...), b.lead()
		slices.Sort(keys)
		for i := 0; i < len(keys) && best[0] == nil; i++ {
			if hits := allowed(w, w.successors(b.side, keys[i:i+1])); len(hits) > 0 {
				best[0] = []uint64{keys[i], slices.Min(hits)}
			}
		}
	} else {
		// One worker meets a bitmap's keys in order, and can stop at the first too.
		l.scan(workers, func(w *worker, batch []uint64) bool {
			return !search(w, b.below(batch, best[w.id])) || workers > 1 || l.bits == nil
		})
	}
	b.CheckContext()
	best = slices.DeleteFunc(best, func(move []uint64) bool { return move == nil })
	if len(best) == 0 {
		return nil, nil
	}
	move := slices.MinFunc(best, slices.Compare)
	return move[:b.Width], move[b.Width:]
}

// unavoided returns a test that passes no avoided state.
func (s *search) unavoided(wanted test) test {
	if len(s.Avoid) == 0 {
		return wanted
	}
	return except{wanted, s.avoid()}
}

type except struct {
	test
	avoided *visited.Set
}

func (t except) pass(w *worker, keys []uint64) []uint64 {
	if w.Fallible { // the test could fail on an avoided state, which a growing layer never shows it
		w.fresh = t.sift(w.fresh[:0], keys, w.Width)
		return t.test.pass(w, w.fresh)
	}
	hits := t.test.pass(w, keys)
	return t.sift(hits[:0], hits, w.Width)
}

func (t except) sift(dst, keys []uint64, width int) []uint64 {
	for key := range slices.Chunk(keys, width) {
		if !t.avoided.Has(key) {
			dst = appendKey(dst, key)
		}
	}
	return dst
}

// below returns those of keys that come before limit; all of them if it is nil.
func (s *search) below(keys, limit []uint64) (kept []uint64) {
	if limit == nil {
		return keys
	}
	for key := range slices.Chunk(keys, s.Width) {
		if isBelow(key, limit) {
			kept = append(kept, key...)
		}
	}
	return kept
}

func isBelow(key, limit []uint64) bool {
	return limit == nil || slices.Compare(key, limit[:len(key)]) < 0
}

// fewOf returns a set of a handful of keys. It is outside the budget, so that
// a search at its limit can still report the path that it has found.
func (s *search) fewOf(keys []uint64) *visited.Set {
	return visited.NewSet(memory.Limited(0), &kernel.Space{Width: s.Width}, keys)
}

// links says where the moves from a list of states lead. It makes them a batch at a time.
type links struct {
	*search
	side        kernel.Side
	explicit    kernel.ExplicitGraph
	keys        []uint64
	first       int // of the batch
	order, ends []int32
}

// linksFrom returns links that are valid until the lead worker's next moves.
func (s *search) linksFrom(side kernel.Side, keys []uint64) *links {
	explicit, _ := s.lead().kernel(side).(kernel.ExplicitGraph)
	return &links{search: s, side: side, explicit: explicit, keys: keys}
}

// has reports whether a move leads to a state from the one at a position.
func (l *links) has(i int, to []uint64) bool {
	if l.explicit != nil {
		return l.explicit.Links(l.keys[i], to[0])
	}
	if i < l.first || i >= l.first+len(l.ends) {
		n := l.capBatch(bundleKeys)
		l.first = i - i%n
		batch := l.keys[l.first*l.Width : min((l.first+n)*l.Width, len(l.keys))]
		l.order, l.ends = l.lead().moves(l.side, batch).BySource(len(batch) / l.Width)
	}
	moves := l.order[:l.ends[i-l.first]]
	if i > l.first {
		moves = moves[l.ends[i-l.first-1]:]
	}
	found := l.lead().edges.To
	return slices.ContainsFunc(moves, func(move int32) bool { return slices.Equal(l.key(found, int(move)), to) })
}

// replay returns path after checking that a forward move makes each step.
func (s *search) replay(path []uint64) []uint64 {
	moves := s.linksFrom(kernel.FromStart, path[:len(path)-s.Width])
	for i := 1; i < len(path)/s.Width; i++ {
		if !moves.has(i-1, s.key(path, i)) {
			halt.With(oneWay(s.key(path, i), s.key(path, i-1)))
		}
	}
	return path
}
