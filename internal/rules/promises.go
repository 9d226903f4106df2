package rules

import (
	"cmp"
	"context"
	"maps"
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
	// proved are the promises that held, where these are all the states there are.
	proved kernel.Assumptions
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
	q.tried[q.symmetric] = s
	s.index.Add(nil, q.starts[:min(len(q.starts), (triedStates+triedBatch)*s.width)]) // more than can be expanded
	for words := 0; len(s.links) < min(s.index.Len(), triedStates) && words < triedWords; {
		first, n := len(s.links), min(s.index.Len()-len(s.links), triedBatch, 1+triedWords/(1+q.fanout()*s.width))
		var next kernel.Edges
		s.Edges(&next, s.index.Keys(first, first+n))
		next.SortBySource(n, s.width, new(kernel.Edges)) // so that the sample is the same on every back end
		s.links, words = append(s.links, make([][]step, n)...), words+len(next.To)
		for i, to := range s.index.Add(nil, next.To) {
			from, cost := first+int(next.From[i]), int64(1)
			if s.Weighted {
				cost = next.Cost[i]
			}
			s.links[from] = append(s.links[from], step{to, cost})
		}
	}
	return cmp.Or(q.tryStart(), halt.Catch(func() {
		whole := len(s.links) == s.index.Len()
		if q.Reversible > 0 && s.tryReversible() && whole {
			s.proved |= kernel.Reversible
		}
		if q.symmetric && s.tryCanonical() && whole {
			s.proved |= kernel.Symmetric
		}
	}))
}

// unproved returns the promises in force, less those that held over all that the starts can reach.
func (q *question) unproved() kernel.Assumptions {
	promises := kernel.Reversible | kernel.Admissible
	if q.symmetric {
		promises |= kernel.Symmetric
	}
	for _, s := range q.tried {
		if s.proved != 0 && slices.EqualFunc(s.avoid, q.avoid, slices.Equal) {
			if !slices.ContainsFunc(s.index.Find(nil, q.starts), func(start int32) bool { return start < 0 || int(start) >= len(s.links) }) {
				promises &^= s.proved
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
	moves, classMoves := s.classesAfter(states), s.classesAfter(classes)
	for i := range s.links {
		var differs string
		switch {
		case !slices.Equal(s.key(classes, i), s.key(again, i)):
			differs = "representative"
		case goals[i] != classGoals[i]:
			differs = "goal"
		case barred[i] != classBarred[i]:
			differs = "forbid"
		case !maps.Equal(moves[i], classMoves[i]):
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

// classesAfter returns, for each key, the least cost of a move into each other class.
func (s *sample) classesAfter(keys []uint64) []map[int32]int64 {
	own := slices.Clone(keys)
	s.represent(own)
	classes, next := s.index.Add(nil, own), s.successors(keys)
	s.represent(next)
	after := make([]map[int32]int64, len(classes))
	for i := range after {
		after[i] = map[int32]int64{}
	}
	for i, class := range s.index.Add(nil, next) {
		costs, cost := after[s.steps.From[i]], s.steps.CostOf(i)
		if least, met := costs[class]; class != classes[s.steps.From[i]] && (!met || cost < least) {
			costs[class] = cost
		}
	}
	return after
}

func (m *mover) unlikeItsRepresentative(key []uint64, differs string) error {
	class := slices.Clone(key)
	m.represent(class)
	return m.Errorf(m.Canonical.Line, "canonical promises one representative for all symmetric states, but these two differ in their %s\n  %s\n  %s, its representative",
		differs, m.Layout.Format(key), m.Layout.Format(class))
}
