package solve

// A backward move that is missing can hide the best path, and the path that is found shows nothing of it.
// Only a forward search rules that out. So one confirms each answer that used doubted backward moves.
// Where it is too large, as it is for the problems that need both ends, only a sample of the moves has been tried.

import (
	"context"
	"errors"
	"math"
	"time"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	confirmingStates, confirmingBytes = 1 << 20, 256 << 20
	// The caller's functions may be slow, or list very many moves.
	confirmingTime = 3 * time.Second
	// A path of so many moves is in a flat space, such as a maze, where one end needs only a few times the states of two.
	flatMoves, flatTimes = 100, 4
	// A caller who asks for both ends wants their speed.
	hurriedStates = 1 << 10
	// A sample has one move for so many of the search's states, within bounds.
	statesPerSample, leastSample, mostSample = 16, 256, 1 << 16
)

// A Doubted model has backward moves that nothing has proved.
type Doubted interface {
	// Witness returns the same query with keys of its own, so that a search of it leaves the model's as they are.
	Witness(context.Context) Model
}

// doubting returns search with its answer, which it leaves in out, confirmed or else refuted.
func (q *query) doubting(out *Outcome, search searcher) searcher {
	model, isDoubted := q.model.(Doubted)
	if !isDoubted {
		return search
	}
	return func(a *attempt) (control.Stats, error) {
		stats, err := search(a)
		if stats.Assumes&kernel.Reversible == 0 || q.ctx.Err() != nil {
			return stats, err
		}
		claim, began := *out, time.Now()
		var failure error
		switch claim.Ending, failure = end(q.ctx, stats, err); {
		case errors.Is(failure, control.ErrUnsteady): // the counting, which goes forwards, has found a better path
			return stats, new(kernel.OneWayError)
		case failure != nil:
			return stats, err
		}
		switch q.check(model, &claim, a) {
		case confirmed:
			claim.Stats.Assumes &^= kernel.Reversible
		case refuted:
			err = new(kernel.OneWayError)
		}
		claim.Stats.Elapsed += time.Since(began)
		return claim.Stats, err
	}
}

// A finding is what has been learnt of a claim.
type finding int

const (
	unsettled finding = iota
	confirmed
	refuted
)

var errTooLarge = errors.New("the forward search is too large")

// check tries a sample of the moves, and then a forward search. Neither may cost the caller an answer for want of time.
func (q *query) check(model Doubted, claim *Outcome, a *attempt) finding {
	allowed := max(confirmingTime, flatTimes*claim.Stats.Elapsed)
	if deadline, ok := q.ctx.Deadline(); ok {
		allowed = min(allowed, time.Until(deadline)/2)
	}
	ctx, cancel := context.WithTimeout(q.ctx, allowed)
	defer cancel()
	switch tries := min(leastSample+int(claim.Stats.Settled/statesPerSample), mostSample); {
	case engine.LacksBackwardMove(ctx, a.concrete, claim.Path, claim.Stats.Bound, tries):
		return refuted
	case claim.Verdict == Stopped && !errors.Is(claim.Limit, control.ErrMaxCost): // that limit would stop a forward search sooner
		return unsettled
	}
	return confirmForwards(ctx, model, claim, q.forwardOptions(claim, a))
}

// confirmForwards asks the question again with no backward moves.
func confirmForwards(ctx context.Context, model Doubted, claim *Outcome, opt Options) finding {
	ask := One
	if claim.Verdict == Answered && claim.All != nil {
		ask = All
	}
	found, err := ask(ctx, model.Witness(ctx), opt)
	claim.Stats.Memory = max(claim.Stats.Memory, found.Stats.Memory)
	switch isCovered := opt.CostLimit && found.Stats.Bound > opt.MaxCost; {
	case errors.Is(err, errTooLarge), found.Verdict == Stopped && !isCovered:
		return unsettled
	case err != nil: // the query's own forward search will meet it again, and can say where
		return refuted
	case !claim.agreesWith(&found):
		return refuted
	case claim.Verdict == Stopped:
		claim.Stats.Bound = min(claim.Stats.Bound, opt.MaxCost+1)
	}
	return confirmed
}

// hangsOnTies reports whether a path of the same cost could change the answer, by counting too or having fewer free moves.
func (o *Outcome) hangsOnTies() bool { return o.Verdict == Answered && (o.All != nil || o.free > 0) }

// agreesWith compares a claim with a forward search that has gone as far as it was asked to.
func (o *Outcome) agreesWith(found *Outcome) bool {
	switch found.Verdict {
	case Answered:
		return o.Verdict == Answered && found.Cost == o.Cost && found.free == o.free && (o.All == nil || found.All.Count.Cmp(o.All.Count) == 0)
	case Impossible:
		return o.Verdict != Answered
	default:
		return o.Verdict != Impossible && !o.hangsOnTies()
	}
}

// forwardOptions go as far as the claim does, if the limits leave room.
func (q *query) forwardOptions(claim *Outcome, a *attempt) Options {
	opt, states := q.opt, uint64(confirmingStates)
	if opt.Strategy == control.Bidirectional && claim.Verdict != Impossible {
		states = hurriedStates
	} else if len(claim.Path) > flatMoves*a.concrete.Width {
		states = max(states, flatTimes*claim.Stats.Settled)
	}
	if claim.hangsOnTies() {
		opt.MaxCost, opt.CostLimit = claim.Cost, true
	} else if claim.Verdict == Answered {
		opt.MaxCost, opt.CostLimit = claim.Cost-1, true
	}
	opt.Without |= kernel.Reversible
	opt.Strategy, opt.CostOnly, opt.Progress = control.Auto, true, meanwhile(claim.Stats, opt.Progress)
	if a.searched.Heuristic != nil {
		opt.Strategy = control.AStar // or IDA* would take over
	}
	opt.Budget = func() *memory.Budget {
		budget := memory.Limited(a.opt.Memory.Limit() - max(a.opt.Memory.Room()-confirmingBytes, 0))
		budget.Assume(a.opt.Memory) // the claim's tables are still held
		return budget
	}
	// At MaxStates, a BFS would still look through the rest of its layer.
	opt.Milestone, opt.AtMilestone = states+1, func(control.Stats) uint64 {
		halt.With(errTooLarge)
		return 0
	}
	return opt
}

// meanwhile returns progress for a search that adds only time to how far another has come.
func meanwhile(stats control.Stats, progress func(control.Stats)) func(control.Stats) {
	if progress == nil {
		return nil
	}
	var reported time.Duration
	return func(now control.Stats) {
		if now.Elapsed-reported >= control.ProgressEvery {
			stats.Elapsed, reported = stats.Elapsed+now.Elapsed-reported, now.Elapsed
			progress(stats)
		}
	}
}

// doubtSweep leaves backward moves unused while a sweep is small. It drops false ones beforehand, since with them it might never end.
func (q *query) doubtSweep() {
	if _, isDoubted := q.model.(Doubted); !isDoubted {
		return
	}
	radius := int64(math.MaxInt64)
	if q.opt.CostLimit {
		radius = q.opt.MaxCost
	}
	if a, err := q.pose(0); err == nil && a.searched.Reversible && engine.LacksBackwardMove(q.ctx, a.concrete.Unweighted(), nil, radius, 4*leastSample) {
		q.drop(kernel.Reversible)
	} else {
		q.opt.TrustAfter = confirmingStates + 1
	}
}
