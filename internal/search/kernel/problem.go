package kernel

import (
	"context"
	"math"

	"github.com/fewest/fewest/internal/search/memory"
)

// A Maker makes one worker's kernel, test or estimator. Slow ones halt once the search's context ends.
type Maker[T any] func(context.Context) T

// Shared is the maker of a kernel that keeps no scratch space.
func Shared(k Kernel) Maker[Kernel] { return func(context.Context) Kernel { return k } }

// A Space is a set of states and the moves between them.
type Space struct {
	Width    int    // words in a key
	Size     uint64 // if not 0, every key is one word below Size: a rank
	Numbered bool   // keys are 0, 1, 2, ... in the order that they were met
	Fanout   int    // if not 0, a state may have up to this many moves; keeps batches small

	Weighted   bool // moves have costs; otherwise each costs 1
	FreeMoves  bool // some may cost nothing
	Reversible bool // one move of the same cost undoes each move
	Connected  bool // every state reaches every other
	Treelike   bool // few paths lead to each state, which suits depth-first search

	Concurrent bool // kernels may run at the same time
	Fallible   bool // they may fail on some states, so which ones are expanded must not depend on timing
	Pure       bool // they have no effects, so may be tried on states that the search turns out not to need

	Forward  Maker[Kernel]
	Backward Maker[Kernel] // lists predecessors; nil if unknown or Reversible
}

// Predecessors returns the maker of kernels that list them, or nil.
func (s *Space) Predecessors() Maker[Kernel] {
	if s.Reversible {
		return s.Forward
	}
	return s.Backward
}

// A Problem is a space with its starts, a goal and states never to enter.
type Problem struct {
	Space
	Starts  []uint64
	Targets []uint64      // the goals, where they can be listed
	Goal    Maker[Filter] // otherwise, the test for them
	Avoid   []uint64

	Heuristic Heuristic // may be nil
	Symmetry  Symmetry  // may be nil; engines never look at it
	// Commute, if not nil, says of two declared moves whether one after the other can always be made the other way round.
	Commute [][]bool
	// Counted says that the last word of a key is the number of moves made, and no part of the state.
	Counted bool
	// Unproved are the promises of the problem's author that may be false.
	Unproved Assumptions
}

// Solvable reports whether a goal is known to be within reach.
func (p *Problem) Solvable() bool { return p.Connected && len(p.Avoid) == 0 }

// A Filter appends those of keys that pass its test, in their order.
type Filter func(dst, keys []uint64) []uint64

// A Heuristic leads a search towards the goal.
type Heuristic interface {
	Estimator(context.Context) Estimator
}

// An Estimator appends, for each of keys, a cost that no path to a goal is below. It is for one worker.
type Estimator func(dst []int64, keys []uint64) []int64

// DeadEnd is the estimate of a state from which no goal can be reached.
const DeadEnd = math.MaxInt64

// Promised returns e with no dead ends, so that "impossible" never rests on an estimate that is not proved.
func (e Estimator) Promised() Estimator {
	return func(dst []int64, keys []uint64) []int64 {
		all := e(dst, keys)
		for i := len(dst); i < len(all); i++ {
			all[i] = min(all[i], DeadEnd-1)
		}
		return all
	}
}

// HeuristicFunc is a Heuristic that is only a function.
type HeuristicFunc func(context.Context) Estimator

// Estimator calls f.
func (f HeuristicFunc) Estimator(ctx context.Context) Estimator { return f(ctx) }

// A Refiner is a heuristic that earns better tables as a search proves hard.
type Refiner interface {
	// Refine may improve the estimators in place. None is running at the time.
	Refine(context.Context, Effort)
}

// Effort is what a search has spent, and what it can spare for better estimates.
type Effort struct {
	Expanded uint64
	Memory   *memory.Budget
	Workers  int
	// Eager says that the answer cannot depend on when estimates improve,
	// so whatever is at hand may be used at once.
	Eager bool
}
