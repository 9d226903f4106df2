package fewest

import (
	"cmp"
	"context"
	"errors"

	"github.com/fewest/fewest/internal/solve"
)

// A Blockade is the fewest states that every solution passes through, with the proof.
type Blockade[S any] struct {
	_ struct{}

	States []S   // none is the start or a goal
	Routes [][]S // solutions that share no inner state; Routes[i] passes through States[i]
	Stats  Stats // Bound is how many such solutions were found, so no fewer states would do
}

// Block finds the fewest states to avoid so that no solution is left, and of such
// sets the one nearest the start. It is empty if there is no solution already.
// The error is [ErrImpossible] if a goal is at or next to the start.
//
// It stores no moves. It ignores costs, MaxCost, MaxMoves, Strategy and Canon,
// and its findings hold even if Reversible, Prev or the estimate is false.
func (sp Space[S]) Block(ctx context.Context, start S, goal Goal[S], opt *Options) (Blockade[S], error) {
	limits := *cmp.Or(opt, &Options{})
	limits.MaxMoves = 0
	q, options, err := sp.strict().askInMemory(ctx, start, goal, &limits)
	if err != nil {
		return Blockade[S]{}, err
	}
	found, err := solve.Block(ctx, q, options)
	blockade := Blockade[S]{Stats: statsOf(found.Stats)}
	if err := q.errorOf(found.Ending, err); err != nil {
		return blockade, err
	}
	if len(found.Keys) == 0 {
		return blockade, q.checkTargets(found.Stats.Seen)
	}
	blockade.States = q.states.codec.Decode(nil, found.Keys)
	for _, route := range found.Routes {
		blockade.Routes = append(blockade.Routes, q.states.codec.Decode(nil, route))
	}
	return blockade, nil
}

// Shortest returns the k cheapest paths that visit no state twice and pass through
// no goal, cheapest first, or fewer if there are no more. Two paths are the same if
// they pass through the same states. It ignores Strategy, Prev, Reversible and Canon.
//
// The errors are those of Solve. A [*LimitError] comes with the paths that
// were proved by then, and no other costs less than its Bound.
func (sp Space[S]) Shortest(ctx context.Context, start S, goal Goal[S], k int, opt *Options) ([]Result[S], error) {
	sp.Prev, sp.PrevMoves, sp.Reversible = nil, nil, false
	q, options, err := sp.strict().askInMemory(ctx, start, goal, opt)
	if options.Strategy = ""; k < 1 {
		err = errors.New("fewest: Shortest needs a k of 1 or more")
	}
	if err != nil {
		return nil, err
	}
	found, failure := solve.Shortest(ctx, q, options, k)
	var results []Result[S]
	for i := 0; failure == nil && i < len(found.Paths); i++ {
		result, err := q.result(solve.Outcome{Ending: solve.Ending{Stats: found.Stats}, Path: found.Paths[i].Path, Cost: found.Paths[i].Cost}, nil)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	if err = q.errorOf(found.Ending, failure); err == nil && len(results) < k {
		err = q.beyondMaxMoves()
	}
	return results, err
}

// askInMemory is ask for the questions that have a goal and take no Dir.
func (sp Space[S]) askInMemory(ctx context.Context, start S, goal Goal[S], opt *Options) (*query[S], solve.Options, error) {
	q, options, err := sp.ask(ctx, goal.startsWith(start), goal, opt)
	return q, options, cmp.Or(goal.check(), q.inMemory(), err)
}
