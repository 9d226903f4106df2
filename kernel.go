package fewest

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"time"
	"unsafe"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/visited"
)

// A batch that takes this long is worth sharing, where the engine itself cannot.
const slowBatch = 200 * time.Microsecond

// A lister is the caller's functions for one direction. Next wins if both are given.
type lister[S any] struct {
	next  func(dst []S, s S) []S
	moves func(dst []Move[S], s S) []Move[S]
	unit  bool // every move costs 1
}

func (l lister[S]) given() bool { return l.next != nil || l.moves != nil }

// list returns the moves from s with the costs that a search gives them, where speed is no matter.
func (l lister[S]) list(s S) (moves []Move[S]) {
	e := expander[S]{lister: l}
	e.add(s)
	for i, to := range e.found {
		if moves = append(moves, Move[S]{To: to, Cost: 1}); !l.unit {
			moves[i].Cost = e.scratch[i].Cost
		}
	}
	return moves
}

// leadsTo reports whether one of moves reaches a state for no more than a cost.
func leadsTo[S any](moves []Move[S], to S, cost int64, same func(a, b S) bool) bool {
	return slices.ContainsFunc(moves, func(move Move[S]) bool { return move.Cost <= cost && same(move.To, to) })
}

// An expander calls a lister, with scratch space for one goroutine.
type expander[S any] struct {
	lister[S]
	scratch []Move[S]
	found   []S
	ends    []int    // of each state's successors in found
	_       [64]byte // keeps goroutines out of one cache line
}

func (e *expander[S]) reset() { e.found, e.ends = e.found[:0], e.ends[:0] }

// add appends the successors of states to e.found. The caller's function is
// handed an empty slice, so that one which ignores or filters dst loses nothing.
func (e *expander[S]) add(states ...S) {
	found, ends, at := e.found, e.ends, 0
	defer blame(states, &at)
	for ; at < len(states); at++ {
		if room := found[len(found):]; e.next == nil {
			e.scratch = e.moves(e.scratch[:0], states[at])
			for i := range e.scratch {
				found = append(found, e.scratch[i].To)
			}
		} else if added := e.next(room, states[at]); unsafe.SliceData(added) == unsafe.SliceData(room) && len(added) <= cap(room) {
			found = found[:len(found)+len(added)]
		} else {
			found = append(found, added...)
		}
		ends = append(ends, len(found))
	}
	e.found, e.ends = found, ends
}

// closures is the kernel of a Space.
type closures[S any] struct {
	*keyed[S]
	expanders []expander[S] // more than one only where the engine runs a single worker
	states    []S
	slow      bool
	doubts    int // how many more states to expand twice
}

func (s *keyed[S]) newKernel(along lister[S]) kernel.Kernel {
	n := 1
	if s.Concurrent && !s.problem.Concurrent {
		n = control.Cores(s.q.opt.Workers)
	}
	k := &closures[S]{keyed: s, expanders: make([]expander[S], n)}
	for i := range k.expanders {
		k.expanders[i].lister = along
	}
	if s.problem.Numbered && s.Key == nil && codec.ByAddress[S]() {
		k.doubts = codec.DoubtedStates
	}
	if _, packs := s.codec.(codec.Packed[S]); packs && s.Size > 0 && s.Canon == nil && s.Reversible {
		return &rankedClosures[S]{closures: k, parents: expander[S]{lister: along}, same: s.equality()}
	}
	return k
}

func (k *closures[S]) Next(dst, keys []uint64) []uint64 {
	k.load(keys)
	if len(k.expanders) == 1 {
		k.expand(&k.expanders[0], k.states)
		return k.encodeFound(dst, &k.expanders[0], keys)
	}
	began, parts := time.Now(), 1
	if k.slow {
		parts = min(len(k.expanders), len(k.states))
	}
	halt.Share(parts, parts, func(_, part int) bool {
		k.expand(&k.expanders[part], k.states[part*len(k.states)/parts:(part+1)*len(k.states)/parts])
		return true
	})
	k.slow = time.Since(began)*time.Duration(parts) >= slowBatch
	for i := range parts {
		dst = k.encodeFound(dst, &k.expanders[i], keys[i*len(k.states)/parts:])
	}
	return dst
}

func (k *closures[S]) load(keys []uint64) {
	k.states = k.decode(k.states[:0], keys)
	for i := 0; k.doubts > 0 && i < len(k.states); i, k.doubts = i+1, k.doubts-1 {
		k.checkAddresses(k.states[i])
	}
}

// checkAddresses halts if the moves from s make new pointers, which no search would meet twice.
func (k *closures[S]) checkAddresses(s S) {
	first, second := k.expanders[0].list(s), k.expanders[0].list(s)
	for _, move := range first {
		if !reflect.ValueOf(&move.To).Elem().Comparable() {
			return // the codec will say so
		}
	}
	if len(first) > 0 && len(first) == len(second) && k.q.ctx.Err() == nil &&
		slices.ContainsFunc(first, func(move Move[S]) bool { return !leadsTo(second, move.To, math.MaxInt64, k.equality()) }) {
		halt.With(fmt.Errorf("fewest: the moves from %v make new pointers each time, and == compares those by address; give the Space a Key", s))
	}
}

func (k *closures[S]) expand(e *expander[S], states []S) {
	e.reset()
	e.ends = slices.Grow(e.ends, len(states))
	for few := range slices.Chunk(states, k.q.checkEvery()) {
		k.q.checkContext()
		e.add(few...)
	}
	k.canonical(e.found)
}

// encodeFound appends the keys of the successors that e has found for sources.
func (k *closures[S]) encodeFound(dst []uint64, e *expander[S], sources []uint64) []uint64 {
	if k.numbers == nil {
		return k.encode(dst, e.found)
	}
	defer k.blameCodec(e.found)
	return k.numbers.EncodeMoves(dst, e.found, sources, e.ends)
}

// Parent implements kernel.Tracer.
func (k *closures[S]) Parent(key uint64) (uint64, bool) {
	if k.numbers == nil {
		return 0, false
	}
	return k.numbers.Parent(key)
}

func (k *closures[S]) Edges(dst *kernel.Edges, keys []uint64) {
	k.load(keys)
	e, met := &k.expanders[0], uint32(0)
	e.reset()
	for i, s := range k.states {
		if i&(k.q.checkEvery()-1) == 0 {
			k.q.checkContext()
		}
		before := len(e.found)
		e.add(k.states[i : i+1]...)
		for range len(e.found) - before {
			dst.From = append(dst.From, int32(i))
		}
		if !k.problem.Weighted {
			continue
		}
		for _, move := range e.scratch {
			switch dst.Cost = append(dst.Cost, move.Cost); {
			case move.Cost > 0:
				met |= metCost
			case move.Cost < 0:
				halt.With(fmt.Errorf("fewest: the move between %v and %v has %s", s, move.To, faultOf(move.Cost)))
			case move.Name != "":
				met |= metName
			}
		}
	}
	k.q.note(met)
	k.canonical(e.found)
	dst.To = k.encodeFound(dst.To, e, keys)
}

// rankedClosures can also find a layer from below.
type rankedClosures[S any] struct {
	*closures[S]
	parents expander[S]
	same    func(a, b S) bool
}

// StepBottomUp gives the caller's functions states that no move has reached, so a
// panic here only means that the layer must be found from above.
func (k *rankedClosures[S]) StepBottomUp(dst, ranks, frontier []uint64) (found []uint64, able bool) {
	defer func() { able = recover() == nil }()
	for _, rank := range ranks {
		if s := k.Unpack(rank); k.hasParent(s, frontier) && k.Pack(s) == rank {
			dst = append(dst, rank)
		}
	}
	return dst, true
}

// hasParent confirms each parent with a forward move, since s may be a dead
// end or no state at all, and the promises say nothing of those.
func (k *rankedClosures[S]) hasParent(s S, frontier visited.Bitmap) bool {
	k.parents.reset()
	k.parents.add(s)
	for _, parent := range k.parents.found {
		if rank := k.Pack(parent); rank < k.Size && frontier.Has(rank) {
			e := &k.expanders[0]
			e.reset()
			if e.add(k.Unpack(rank)); slices.ContainsFunc(e.found, func(child S) bool { return k.same(child, s) }) {
				return true
			}
		}
	}
	return false
}
