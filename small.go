package fewest

import (
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/small"
	"github.com/fewest/fewest/internal/solve"
)

// solveSmall is Solve on the states as they are, which is done unless the problem needs keys and an engine.
func (q *query[S]) solveSmall(options *solve.Options) (_ Result[S], done bool, _ error) {
	if q.Canon != nil || q.opt.MaxMoves > 0 {
		return Result[S]{}, false, nil
	}
	path, end, done, err := solve.Small(q.ctx, small.Problem[S, Move[S]]{
		Starts: q.starts, Targets: q.goal.states, Goal: q.goal.test, Estimate: q.goal.estimate, Key: q.Key,
		Next: q.Next, Moves: q.Moves, Caller: q,
	}, options, q.opt.MaxMemory)
	// The engines know whether MaxCost was meant for moves that are all free.
	if !done || q.Next == nil && q.opt.MaxCost > 0 && end.Stats.Bound == 0 && int64(len(path)-1) > q.opt.MaxCost {
		return Result[S]{}, false, nil
	}
	result, err := q.resultOf(end, err, func() (result Result[S]) {
		if result.Path, result.Cost = path, end.Stats.Bound; q.Moves != nil || q.Key != nil && q.goal.estimate != nil {
			result.Moves = q.replay(path)
		} else {
			result.Moves = make([]Move[S], len(path)-1)
			for i, to := range path[1:] {
				result.Moves[i].To, result.Moves[i].Cost = to, 1
			}
		}
		q.checkEstimate(&result)
		return result
	})
	return result, true, err
}

// Step implements small.Caller.
func (*query[S]) Step(move *Move[S]) (S, int64) { return move.To, move.Cost }

// Blame implements small.Caller.
func (*query[S]) Blame(at S, caught any) { haltAt(at, caught) }

// checkEstimate halts if the estimate is too high along a path.
func (q *query[S]) checkEstimate(result *Result[S]) {
	if q.goal.estimate == nil {
		return
	}
	remaining := int64(0)
	for i, s := range slices.Backward(result.Path) {
		if estimate := q.goal.estimate(s); estimate > remaining {
			halt.With(q.tooHigh(s, &kernel.OverestimateError{Estimate: estimate, Remaining: remaining}))
		} else if i > 0 {
			remaining += result.Moves[i-1].Cost
		}
	}
}
