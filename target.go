package fewest

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/search/codec"
)

const (
	// A search that has found no target looks this far for one that it was a copy of.
	leastLooked, mostLooked = 1 << 16, 1 << 20
	// If two of the first so many states are copies of each other, then their data does not tell them apart.
	firstStates = 64
)

// checkTargets is for a search that reached none after so many states. A target with a new pointer is equal to
// no state, and nothing marks it as new. So it is taken for one if it is a copy of just one state that can be reached.
func (q *query[S]) checkTargets(seen uint64) error {
	targets := slices.DeleteFunc(slices.Clone(q.goal.states), func(s S) bool { return q.Key != nil || !codec.HasPointer(&s) })
	if targets = targets[:min(len(targets), firstStates)]; len(targets) == 0 {
		return nil
	}
	opt := Options{MaxStates: min(leastLooked+seen, mostLooked, cmp.Or(q.opt.MaxStates, mostLooked)), MaxMemory: q.opt.MaxMemory, MaxMoves: q.opt.MaxMoves}
	if q.opt.MaxCost > 0 {
		opt.MaxStates = min(opt.MaxStates, seen+1)
	}
	var first []S
	originals := make([][]S, len(targets))
	_, _ = Space[S]{Next: tolerant(q.Next), Moves: tolerant(q.Moves)}.Sweep(q.ctx, q.starts, func(_ int, batch []S) error {
		first = append(first, batch[:min(len(batch), firstStates-len(first))]...)
		for i := range batch {
			for j := range targets {
				if len(originals[j]) < 2 && codec.Copies(&targets[j], &batch[i]) {
					originals[j] = append(originals[j], batch[i])
				}
			}
		}
		return nil
	}, &opt)
	for j, original := range originals {
		if len(original) == 1 && !hasCopies(first) && !q.hasOwnMoves(targets[j], original[0]) {
			return fmt.Errorf("fewest: a target is a copy of the state %v, and == compares their pointers by address; give the Space a Key, or use Where", original[0])
		}
	}
	return nil
}

func hasCopies[S any](states []S) bool {
	for i := range states {
		for j := range i {
			if codec.Copies(&states[i], &states[j]) {
				return true
			}
		}
	}
	return false
}

// hasOwnMoves reports whether a target has a move that no copy of a state would have.
func (q *query[S]) hasOwnMoves(target, state S) (has bool) {
	forward, _ := q.listers()
	survives(func() {
		shared := forward.list(state)
		has = slices.ContainsFunc(forward.list(target), func(move Move[S]) bool {
			return !leadsTo(shared, move.To, move.Cost, func(a, b S) bool { return any(a) == any(b) || codec.Copies(&a, &b) })
		})
	})
	return has
}
