package rules

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/state"
	"github.com/fewest/fewest/internal/rules/vector"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// Promises are tried on this many states, or as many as have this many words of successors.
const (
	triedStates = 3000
	triedWords  = 1 << 20
	triedBatch  = 128
)

// A sample is the first states from the start, numbered, with their moves.
type sample struct {
	*mover
	index *visited.Index
	links [][]step // of each state that was expanded

	next, spare kernel.Edges
	numbers     []int32
}

// A proof is the promises that held of a sample, where it had all the states there are.
type proof struct {
	promises kernel.Assumptions
	avoid    []state.Pattern
	index    *visited.Index
	states   int // the first in the index
}

type step struct {
	to   int32
	cost int64
}

// tryPromises returns an error if reversible or canonical is seen to be false.
// A function that fails is left for the search to report.
func (q *question) tryPromises() error {
	if len(q.starts) == 0 || q.tried[q.symmetric] != nil || q.Reversible == 0 && !q.symmetric {
		return q.tryStart()
	}
	s := &sample{mover: q.lenient().newMover(context.Background()), index: visited.NewIndex(memory.Limited(0), &kernel.Space{Width: q.Layout.Width})}
	proved := new(proof)
	q.tried[q.symmetric] = proved
	s.index.Add(nil, q.starts[:min(len(q.starts), (triedStates+triedBatch)*s.width)]) // more than can be expanded
	for words := 0; len(s.links) < min(s.index.Len(), triedStates) && words < triedWords; {
		first, n := len(s.links), min(s.index.Len()-len(s.links), s.batch())
		s.links, words = s.link(s.links, s.index.Keys(first, first+n)), words+len(s.next.To)
	}
	return cmp.Or(q.tryStart(), halt.Catch(func() {
		whole := len(s.links) == s.index.Len()
		if whole {
			*proved = proof{avoid: q.avoid, index: s.index, states: len(s.links)}
		}
		if q.Reversible > 0 && s.tryReversible() && whole {
			proved.promises |= kernel.Reversible
		}
		if q.symmetric && s.tryCanonical() && whole {
			proved.promises |= kernel.Symmetric
		}
	}))
}

func (s *sample) batch() int { return min(triedBatch, 1+triedWords/(1+s.fanout()*s.width)) }

// link appends the moves from each of a batch of keys, and numbers the states that they lead to.
func (s *sample) link(links [][]step, keys []uint64) [][]step {
	n, next := len(keys)/s.width, &s.next
	next.Reset()
	s.Edges(next, keys)
	next.SortBySource(n, s.width, &s.spare) // so that the sample is the same on every back end
	s.numbers = s.index.Add(s.numbers[:0], next.To)
	steps, i := make([]step, 0, len(s.numbers)), 0
	for from := range int32(n) {
		for ; i < len(s.numbers) && next.From[i] == from; i++ {
			steps = append(steps, step{s.numbers[i], next.CostOf(i)})
		}
		links, steps = append(links, steps), steps[len(steps):]
	}
	return links
}

// unproved returns the promises in force, less those that held over all that the starts can reach.
func (q *question) unproved() kernel.Assumptions {
	promises := kernel.Reversible | kernel.Admissible
	if q.symmetric {
		promises |= kernel.Symmetric
	}
	for _, p := range q.tried {
		if p.promises != 0 && slices.EqualFunc(p.avoid, q.avoid, slices.Equal) {
			if !slices.ContainsFunc(p.index.Find(nil, q.starts), func(start int32) bool { return start < 0 || int(start) >= p.states }) {
				promises &^= p.promises
			}
		}
	}
	return promises
}

// tryStart reports a forbid or a canonical that fails on a start itself.
func (q *question) tryStart() error {
	strict, lone := q.newMover(context.Background()), len(q.starts) == q.Layout.Width
	return q.onStarts(q.starts, func(batch []uint64) {
		if lone { // admit has tested any others
			strict.barred(batch)
		}
		if q.symmetric {
			strict.represent(slices.Clone(batch))
		}
	})
}

func (s *sample) fails(key []uint64) bool {
	strict := *s.question
	strict.tolerant = false
	m := strict.newMover(context.Background())
	return halt.Catch(func() {
		m.goalsAmong(nil, key)
		if next := m.successors(key); s.Canonical != nil {
			m.represent(next)
		}
	}) != nil
}

// cheapest returns the least cost of a move from one sampled state to another, or -1.
func (s *sample) cheapest(from, to int32) int64 {
	least := int64(-1)
	for _, st := range s.links[from] {
		if st.to == to && (least < 0 || st.cost < least) {
			least = st.cost
		}
	}
	return least
}

// tryReversible reports whether the promise holds of every move in the sample.
func (s *sample) tryReversible() bool {
	if s.barred(s.index.Key(0))[0] != eval.No {
		return false // there is no play at all
	}
	for from, steps := range s.links {
		for _, st := range steps {
			if int(st.to) >= len(s.links) {
				continue
			}
			if back := s.cheapest(st.to, int32(from)); back >= 0 && back <= st.cost {
				continue
			}
			if s.fails(s.index.Key(st.to)) {
				return false
			}
			a, b := s.index.Key(int32(from)), s.index.Key(st.to)
			moves := (&notation{viewer: s.mover}).Moves(a, b)
			name := moves[slices.IndexFunc(moves, func(move puzzle.Move) bool { return move.Cost == st.cost })].Name
			halt.With(s.notUndone(name, st.cost, a, b))
		}
	}
	return true
}

func (q *question) notUndone(move string, cost int64, from, to []uint64) error {
	return q.Errorf(q.Reversible, "reversible() promises that one move of the same cost undoes each move, but none undoes %s (cost %v)\n  from %s\n  to %s",
		text.Quote(move), decimal.Number{Digits: cost, Places: q.Places}, q.Layout.Format(from), q.Layout.Format(to))
}

// tryCanonical reports whether each state behaves as its representative does.
func (s *sample) tryCanonical() bool {
	states := slices.Clone(s.index.Keys(0, len(s.links)))
	classes := slices.Clone(states)
	s.represent(classes)
	again := slices.Clone(classes)
	s.represent(again)
	// A goal that is one whole state need not be symmetric: the path is checked against it.
	s.fitsGoal = vector.NewMatcher(s.Layout, slices.DeleteFunc(slices.Clone(s.goals), func(p state.Pattern) bool {
		_, listed := s.Layout.Keys(p, mostListedGoals)
		return listed && len(s.Goals) == 0
	})).Bind()
	isGoal := func(keys []uint64) []eval.Verdict {
		s.goalsAmong(nil, keys)
		return slices.Clone(s.verdicts)
	}
	goals, classGoals := isGoal(states), isGoal(classes)
	barred, classBarred := slices.Clone(s.barred(states)), slices.Clone(s.barred(classes))
	movesAlike := s.movesAlike(s.index.Add(nil, classes))
	for i := range s.links {
		var differs string
		switch {
		case !slices.Equal(s.key(classes, i), s.key(again, i)):
			differs = "representative"
		case goals[i] != classGoals[i]:
			differs = "goal"
		case barred[i] != classBarred[i]:
			differs = "forbid"
		case !movesAlike(i):
			differs = "moves"
		default:
			continue
		}
		if s.fails(s.key(states, i)) || s.fails(s.key(classes, i)) {
			return false
		}
		halt.With(s.unlikeItsRepresentative(s.key(states, i), differs))
	}
	return true
}

// movesAlike takes the number of each expanded state's representative. It returns a test
// of whether the two can move into the same other classes, at the same least costs.
func (s *sample) movesAlike(classes []int32) func(state int) bool {
	beyond := slices.Compact(slices.Sorted(slices.Values(classes)))
	beyond = slices.DeleteFunc(beyond, func(class int32) bool { return int(class) < len(s.links) })
	var links [][]step // of those beyond the sample
	for some := range slices.Chunk(beyond, s.batch()) {
		var keys []uint64
		for _, class := range some {
			keys = append(keys, s.index.Key(class)...)
		}
		links = s.link(links, keys)
	}
	all := slices.Clone(s.index.Keys(0, s.index.Len()))
	s.represent(all)
	classOf := s.index.Add(make([]int32, 0, s.index.Len()), all)
	least := slices.Repeat([]uint64{math.MaxUint64}, s.index.Len())
	covers := func(ours, theirs []step, own int32) bool {
		for _, st := range ours {
			least[classOf[st.to]] = min(least[classOf[st.to]], uint64(st.cost))
		}
		missed := slices.ContainsFunc(theirs, func(st step) bool { return classOf[st.to] != own && least[classOf[st.to]] > uint64(st.cost) })
		for _, st := range ours {
			least[classOf[st.to]] = math.MaxUint64
		}
		return !missed
	}
	return func(state int) bool {
		ours, class := s.links[state], classes[state]
		var theirs []step
		if at, isBeyond := slices.BinarySearch(beyond, class); isBeyond {
			theirs = links[at]
		} else {
			theirs = s.links[class]
		}
		return covers(ours, theirs, class) && covers(theirs, ours, class)
	}
}

func (m *mover) unlikeItsRepresentative(key []uint64, differs string) error {
	class := slices.Clone(key)
	m.represent(class)
	return m.Errorf(m.Canonical.Line, "canonical promises one representative for all symmetric states, but these two differ in their %s\n  %s\n  %s, its representative",
		differs, m.Layout.Format(key), m.Layout.Format(class))
}
