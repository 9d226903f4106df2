package solve

// A backward move that is missing can hide the best path, and the path that is found shows nothing of it.
// Only a forward search rules that out. So one confirms each answer that used doubted backward moves.
// Where it is too large, as it is for the problems that need both ends, a sample of the moves is tried.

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
		finding := unsettled
		if claim.Verdict != Stopped || errors.Is(err, control.ErrMaxCost) { // any other limit would stop it sooner
			finding = q.confirmForwards(model, &claim, a)
		}
		if finding == confirmed {
			claim.Stats.Assumes &^= kernel.Reversible
		} else if tries := min(leastSample+int(stats.Settled/statesPerSample), mostSample); finding == refuted ||
			engine.LacksBackwardMove(q.ctx, a.concrete, claim.Path, stats.Bound, tries) {
			err = new(kernel.OneWayError)
		}
		claim.Stats.Elapsed += time.Since(began)
		return claim.Stats, err
	}
}

// A finding is what a forward search makes of a claim.
type finding int

const (
	unsettled finding = iota
	confirmed
	refuted
)

var errTooLarge = errors.New("the forward search is too large")

// confirmForwards asks the question again with no backward moves.
func (q *query) confirmForwards(model Doubted, claim *Outcome, a *attempt) finding {
	ctx, ask, opt := q.ctx, One, q.forwardOptions(claim, a)
	if deadline, ok := ctx.Deadline(); ok { // an answer is not lost for want of time to confirm it
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	if claim.Verdict == Answered && claim.All != nil {
		ask = All
	}
	found, err := ask(ctx, model.Witness(ctx), opt)
	claim.Stats.Memory = max(claim.Stats.Memory, a.opt.Memory.Limit()-a.opt.Memory.Room()+found.Stats.Memory)
	switch isCovered := opt.CostLimit && found.Stats.Bound > opt.MaxCost; {
	case errors.Is(err, errTooLarge), found.Verdict == Stopped && !isCovered:
		return unsettled
	case err != nil: // the query's own forward search will meet it again, and can say where
		return refuted
	case claim.agreesWith(&found):
		return confirmed
	}
	return refuted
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
	} else if claim.Verdict != Impossible {
		opt.MaxCost, opt.CostLimit = claim.Stats.Bound-1, true
	}
	opt.Without |= kernel.Reversible
	opt.Strategy, opt.CostOnly, opt.Progress = control.Auto, true, meanwhile(claim.Stats, opt.Progress)
	opt.Budget = func() *memory.Budget { return memory.Limited(max(min(a.opt.Memory.Room(), confirmingBytes), 1)) }
	// At MaxStates a BFS still looks through its layer, which is worth the time only in the last one.
	opt.Milestone, opt.AtMilestone = states+1, func(stats control.Stats) uint64 {
		if opt.CostLimit && stats.Bound >= opt.MaxCost {
			halt.With(control.ErrMaxStates)
		}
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
