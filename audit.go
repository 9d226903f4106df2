package fewest

import (
	"context"
	"errors"
	"math/big"

	"github.com/fewest/fewest/internal/solve"
)

// An Audit judges a level. Play begins at the start and stops at a goal.
type Audit[S any] struct {
	_ struct{}

	Best  Result[S] // an optimal path; its Path is nil if there is none
	Count *big.Int  // of optimal paths

	States     uint64 // that play can reach, goals included
	Unwinnable uint64 // of those, how many reach no goal
	Stuck      uint64 // of the unwinnable, how many have no move to another state
	FirstTrap  []S    // an optimal path to an unwinnable state, or nil

	Hardest     []S // the winnable states that cost the most to win from
	HardestCost int64

	Stats Stats
}

// Audit looks at every state that play can reach. It ignores Canon,
// and its findings hold even if Reversible, Prev or the estimate is false.
//
// A level with no solution is no error. After an error the audit has only
// Stats, and Best if that was found first. MaxMoves stops it if play, or the best path, goes deeper.
func (sp Space[S]) Audit(ctx context.Context, start S, goal Goal[S], opt *Options) (Audit[S], error) {
	q, options, err := sp.strict().forStrategy(opt).askInMemory(ctx, start, goal, opt)
	if err != nil {
		return Audit[S]{}, err
	}
	// The limit on moves only stops an audit, whose findings are of states and not of the moves made so far.
	maxMoves := q.opt.MaxMoves
	if q.opt.MaxMoves = 0; maxMoves > 0 {
		if within, err := sp.Solve(ctx, start, goal, opt); err != nil && !errors.Is(err, ErrImpossible) {
			return Audit[S]{Stats: within.Stats}, err
		}
		q.note(metCost) // MaxCost is no mistake beside MaxMoves
	}
	par, err := solve.Par(ctx, q, options, q.Next == nil)
	best, err := q.result(par, err)
	if err != nil && !errors.Is(err, ErrImpossible) {
		return Audit[S]{Stats: best.Stats}, err
	}
	if maxMoves > 0 {
		if q.costLimit = "MaxMoves"; len(best.Moves) > maxMoves {
			return Audit[S]{Stats: best.Stats}, &LimitError{Limit: "MaxMoves", Bound: best.Cost}
		}
	}
	found, err := solve.Audit(ctx, q, options, solve.AuditRequest{Par: &par, MaxMoves: maxMoves})
	found.Stats.Bound = best.Cost
	audit := Audit[S]{Best: best, Stats: statsOf(found.Stats)}
	if err := q.errorOf(found.Ending, err); err != nil {
		audit.Stats.Unconfirmed = best.Stats.Unconfirmed
		return audit, err
	}
	if found.Par != nil {
		if audit.Best, err = q.result(*found.Par, nil); err != nil && !errors.Is(err, ErrImpossible) {
			return Audit[S]{Stats: audit.Stats}, err
		}
	}
	audit.Best.Stats.Unconfirmed = false // every move has been made by now
	decode := q.states.codec.Decode
	audit.Count, audit.States, audit.Unwinnable, audit.Stuck = found.Count, uint64(found.Index.Len()), found.Unwinnable, found.Stuck
	audit.FirstTrap, audit.HardestCost, audit.Stats.Bound = decode(nil, found.Trap), max(found.HardestCost, 0), audit.Best.Cost
	for _, state := range found.Hardest {
		audit.Hardest = decode(audit.Hardest, found.Index.Key(state))
	}
	return audit, nil
}
