package fewest

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
	"github.com/fewest/fewest/internal/solve"
)

// ErrImpossible is a proof that no goal can be reached, or from Block, that none can be cut off.
var ErrImpossible = errors.New("fewest: no goal can be reached")

// A LimitError reports a search that stopped at a limit, with no answer either way.
type LimitError struct {
	_ struct{}

	Limit string // the field of Options: "MaxCost", "MaxMoves", "MaxStates", "MaxMemory", or "Dir" for a full disk
	Bound int64  // as in Stats
}

func (e *LimitError) Error() string {
	if e.Limit == "MaxMoves" && e.Bound == 0 {
		return "fewest: gave up at MaxMoves"
	}
	return fmt.Sprintf("fewest: gave up at %s, having covered every cost below %d", e.Limit, e.Bound)
}

var (
	errNoDir   = errors.New("fewest: Dir is for Solve, SolveAll and Sweep")
	errAllFree = errors.New("fewest: these named moves have no Cost, so they are free and MaxCost does not limit them; use MaxMoves, or give each a Cost")
)

// errorOf words how a question ended. It compares with ==, because the cause of a
// cancelled context may wrap an error of another search and must come back untouched.
//
//nolint:errorlint
func (q *query[S]) errorOf(end solve.Ending, err error) error {
	limit := func(field string) error { return &LimitError{Limit: field, Bound: end.Stats.Bound} }
	if err == nil && end.Verdict != solve.Answered && q.ctx.Err() == nil {
		err = q.checkTargets(end.Stats.Seen)
	}
	switch err = cmp.Or(err, end.Limit); err {
	case nil:
		// A folder does not record whether an earlier call met the limit.
		if end.Verdict == solve.Impossible && q.opt.MaxMoves > 0 && (q.noted()&metMaxMoves != 0 || q.opt.Dir != "") {
			return &LimitError{Limit: "MaxMoves"}
		} else if end.Verdict == solve.Impossible {
			return ErrImpossible
		}
	case control.ErrMaxCost:
		return limit(q.costLimit)
	case control.ErrMaxStates, visited.ErrTooMany:
		return limit("MaxStates")
	case memory.ErrFull:
		return limit("MaxMemory")
	case control.ErrDiskFull:
		return limit("Dir")
	case codec.ErrKeyTooLong:
		return fmt.Errorf("fewest: %w for Dir, at over %d bytes more than the start's; pad every key to one length", err, keyGrowth)
	case solve.ErrMirrored:
		return errors.New("fewest: the goal's test does not treat symmetric states alike")
	case control.ErrUnsteady, control.ErrOverflow:
		return fmt.Errorf("fewest: %w", err)
	}
	return q.explain(err, end.Stats)
}

//nolint:errorlint
func (q *query[S]) explain(err error, spent control.Stats) error {
	switch cause := err.(type) {
	case panicked[S]:
		return q.traced(cause, spent)
	case *kernel.OverestimateError:
		return q.tooHigh(q.classes.codec.Decode(nil, cause.Key)[0], cause)
	case *kernel.AsymmetryError:
		return fmt.Errorf("fewest: at %v %w; Pack, Unpack or Canon breaks its promise", q.states.codec.Decode(nil, cause.Key)[0], err)
	case *control.StrategyError, *kernel.OneWayError, *external.Refusal, *external.Fault:
		return fmt.Errorf("fewest: %w", err)
	}
	return err
}

func (q *query[S]) tooHigh(at S, err *kernel.OverestimateError) error {
	if q.Next == nil && err.Remaining == 0 {
		return fmt.Errorf("fewest: at %v %w; a move with no Cost is free, so to estimate moves, give each a Cost of 1", at, err)
	}
	return fmt.Errorf("fewest: at %v %w", at, err)
}
