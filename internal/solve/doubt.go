package solve

// A backward move that is missing can hide the best path, and the path that is found shows nothing of it.
// Only a forward search rules that out. So a doubted problem gets one where that is cheap, and otherwise a sample.

import (
	"cmp"
	"errors"
	"math"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	// SmallStates is how many a forward search may take before backward moves are worth their doubt.
	SmallStates = 1000
	// It may take more in a flat space, and still more to confirm that there is no path.
	flatStates, confirmingStates = 1 << 16, 1 << 20
	forwardsBytes                = 256 << 20
	// A sample has one move for so many of the search's states, within bounds.
	statesPerSample, leastSample, mostSample = 16, 256, 1 << 16
)

// doubting returns search with the checks that Options.Doubted asks for. Search leaves its path in out.
func (q *query) doubting(out *Outcome, search searcher) searcher {
	if !q.opt.Doubted || q.opt.Dir != "" {
		return search
	}
	return func(a *attempt) (control.Stats, error) {
		if q.opt.ForwardsFirst > 0 && a.opt.Strategy.IsAuto() && engine.IsTwoSided(a.searched) {
			stats, err := q.forwards(q.opt.ForwardsFirst, search)
			if !isLimit(err) || errors.Is(err, control.ErrMaxCost) {
				return stats, err
			}
			q.opt.ForwardsFirst, q.opt.Progress = 0, beyond(stats, q.opt.Progress)
			fresh, err := q.pose(0) // a model has the keys of its last form
			if err != nil {
				return stats, err
			}
			*a = *fresh
		}
		stats, err := search(a)
		if stats.Assumes&kernel.Reversible != 0 && q.ctx.Err() == nil && q.refutes(a, out.Path, stats, err) {
			err = new(kernel.OneWayError)
		}
		return stats, err
	}
}

// refutes reports whether the backward moves of a search that ended so are seen to be false.
func (q *query) refutes(a *attempt, path []uint64, stats control.Stats, err error) bool {
	switch {
	case errors.Is(err, control.ErrUnsteady): // the counting, which goes forwards, has found a better path
		return true
	case errors.Is(err, control.ErrImpossible):
		stats, err = q.forwards(confirmingStates, func(a *attempt) (control.Stats, error) {
			a.opt.Strategy, a.opt.Progress, a.opt.CostOnly = control.Auto, nil, true
			found, err := engine.Solve(q.ctx, a.searched, a.opt)
			return found.Stats, err
		})
		if open := err == nil || errors.Is(err, control.ErrMaxCost); open || errors.Is(err, control.ErrImpossible) {
			return open
		}
	case err != nil && !isLimit(err):
		return false
	}
	return engine.LacksBackwardMove(q.ctx, a.concrete, path, stats.Bound, min(leastSample+int(stats.Settled/statesPerSample), mostSample))
}

// forwards searches the problem with no backward moves, up to so many states.
func (q query) forwards(states uint64, search searcher) (control.Stats, error) {
	bytes := min(q.opt.Budget().Limit(), forwardsBytes)
	q.opt.MaxStates, q.opt.Budget = min(states, cmp.Or(q.opt.MaxStates, states)), func() *memory.Budget { return memory.Limited(bytes) }
	a, err := q.pose(kernel.Reversible)
	if err != nil {
		return control.Stats{}, err
	}
	return search(a)
}

// doubtSweep drops false backward moves before a sweep, which with them might never end.
func (q *query) doubtSweep() {
	if !q.opt.Doubted || q.opt.Dir != "" {
		return
	}
	radius := int64(math.MaxInt64)
	if q.opt.CostLimit {
		radius = q.opt.MaxCost
	}
	if a, err := q.pose(0); err == nil && (a.searched.Reversible || a.searched.Size > 0) &&
		engine.LacksBackwardMove(q.ctx, a.concrete.Unweighted(), nil, radius, 4*leastSample) {
		q.drop(kernel.Reversible)
	}
}
