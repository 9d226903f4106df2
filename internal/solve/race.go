package solve

// A search of a user's rules begins as they stand. At each milestone it has earned some analysis, which
// may give other forms of the problem. Each has a short trial, and takes over if it proves a higher bound.
// Effort is counted in states, not timed, so the same form wins on every run.

import (
	"cmp"
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"time"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// An Analysable model has rules that can be reasoned about.
type Analysable interface {
	// Analyst returns one for a problem that Pose has returned with nothing dropped, or nil.
	Analyst(*kernel.Problem) Analyst
}

// An Analyst proves things of one problem. Each call may take about so many steps of a few nanoseconds, and keeps what it finds.
type Analyst interface {
	// Reverse returns the problem with backward moves that are proved and its goals listed, or else as it was.
	// With that comes any step that no move undoes, though it may be out of reach.
	Reverse(ctx context.Context, steps int64) (*kernel.Problem, *kernel.OneWayError)
	// Rivals lists forms of the problem with the same optimal paths: the best with no heuristic of ours, and then any with one.
	// It halts with control.ErrImpossible if it proves that.
	Rivals(ctx context.Context, steps int64) iter.Seq[*kernel.Problem]
	// Conclude is called after the search. It says why no goal can be reached, if it knows.
	Conclude(context.Context) (why string)
}

const (
	// FirstMilestone is how many states a search must have seen before it is analysed.
	FirstMilestone = 1 << 21
	milestoneStep  = 4
	// A search earns a step of analysis for each state, half a step for each word of it, and one for so many moves that it tries.
	// One in order of cost is slower, and earns several times that. With the trials, it comes to under a quarter of the time on two cores.
	movesPerStep, costlyGain = 16, 3
	// The first trials have one state for every so many of the milestone's. Later ones have half as large a share each time.
	// Beside a breadth-first search of the rules as they stand, a heuristic's states are far dearer.
	// So it has fewer, and need only pass the bound of the milestone before.
	trialShare, dearTrialShare = 16, 128
	// A promise of reversible moves is analysed at once, for this long. A strategy that needs them waits longer.
	promiseSteps, strategySteps = 3 << 20, 1 << 30
)

// A race is the searches of one attempt.
type race struct {
	*query
	Analyst
	limits control.Options
	began  time.Time

	// The form that is being searched, the one that it was before any heuristic was derived, and the first.
	leader, unguided, given *kernel.Problem
	milestone               uint64
	lastBound               int64         // that the leader had proved at the last milestone
	rounds                  int           // how many rounds of trials there have been
	spent                   control.Stats // by the searches that are over
}

// A searcher searches an attempt's problem.
type searcher = func(*attempt) (control.Stats, error)

func (q *query) racing(search searcher) searcher {
	return func(a *attempt) (control.Stats, error) { return q.race(a, search) }
}

// race runs a search, and again whenever a rival overtakes it. The attempt is left with the form that won.
func (q *query) race(a *attempt, search searcher) (stats control.Stats, err error) {
	r := &race{query: q, Analyst: q.analyst(a), limits: a.opt, began: time.Now(), milestone: q.opt.Milestone}
	if r.Analyst == nil {
		return search(a)
	}
	if r.milestone == 0 {
		r.milestone = FirstMilestone
	}
	if size := a.concrete.Size; size > 0 && size <= milestoneStep*r.milestone && q.opt.Milestone == 0 {
		r.milestone = math.MaxUint64 // the whole space takes little longer
	}
	if r.leader, err = r.firstForm(a.concrete); err != nil {
		return r.spent, final{err}
	}
	r.unguided, r.given = r.leader, r.leader
	for err = control.ErrOvertaken; errors.Is(err, control.ErrOvertaken); {
		a.take(q.ctx, r.leader.Without(q.opt.Without))
		a.opt = r.options()
		if stats, err = search(a); errors.Is(err, control.ErrOvertaken) {
			stats.Seen = r.milestone / milestoneStep // how far past it the search got is a matter of timing
		}
		if r.spent = r.total(stats); errors.Is(err, memory.ErrFull) && r.leader == r.unguided {
			err = r.fallBack(err)
		}
	}
	q.why = r.Conclude(q.ctx)
	return r.spent, err
}

// analyst returns nil for a search that must be of the rules as they stand.
func (q *query) analyst(a *attempt) Analyst {
	model, ok := q.model.(Analysable)
	if !ok || q.opt.Dir != "" || a.opt.Strategy == control.BFS || a.concrete.Symmetry != nil || q.opt.Without&kernel.Infallible != 0 {
		return nil
	}
	return model.Analyst(a.concrete)
}

// firstForm returns p, with its backward moves derived if the search would need or assume them.
// A promise of them is false if a step that no move undoes is in reach.
func (r *race) firstForm(p *kernel.Problem) (*kernel.Problem, error) {
	steps, promised := int64(strategySteps), p.Reversible && p.Unproved&kernel.Reversible != 0 && p.Goal == nil
	if promised {
		steps = promiseSteps
	} else if r.limits.Strategy != control.Bidirectional || engine.CheckStrategy(p, control.Bidirectional) == nil {
		return p, nil
	}
	p, step := r.Reverse(r.ctx, steps)
	if !promised || step == nil {
		return p, nil
	}
	toStep := p.Blind()
	toStep.Targets = step.From
	_, err := engine.Solve(r.ctx, toStep, control.Options{MaxStates: FirstMilestone / milestoneStep, Memory: r.limits.Memory, Workers: r.limits.Workers})
	for avoided := range slices.Chunk(p.Avoid, p.Width) {
		if slices.Equal(avoided, step.To) {
			return p, nil
		}
	}
	if err == nil {
		return nil, step
	}
	return p, nil
}

// options returns those for the leader's search, which goes on from where the others left off.
func (r *race) options() control.Options {
	opt := r.limits
	if opt.Milestone, opt.AtMilestone = r.milestone, r.challenge; opt.MaxStates > 0 {
		opt.MaxStates -= min(r.spent.Seen, opt.MaxStates-1)
	}
	if opt.Progress != nil {
		opt.Progress = func(stats control.Stats) { r.limits.Progress(r.total(stats)) }
	}
	return opt
}

func (r *race) total(last control.Stats) control.Stats {
	last.Bound, last.Elapsed = max(last.Bound, r.spent.Bound), time.Since(r.began)
	last.Seen, last.Expanded = last.Seen+r.spent.Seen, last.Expanded+r.spent.Expanded
	last.Assumes |= r.spent.Assumes
	return last
}

// challenge gives each rival a trial, and halts the leader if one does better. Otherwise it returns the next milestone.
func (r *race) challenge(leader control.Stats) uint64 {
	reached := leader.Seen
	r.milestone = reached * milestoneStep
	if r.leader != r.unguided {
		// A heuristic may lead on for ever where there is no goal. A plain search then runs out of states.
		if _, err := r.trial(r.unguided, reached/(2*trialShare)); errors.Is(err, control.ErrImpossible) {
			halt.With(err)
		}
		return r.milestone
	}
	best, bound, earlier, rounds := r.leader, leader.Bound, r.lastBound, r.rounds
	r.lastBound = bound
	for rival := range r.Rivals(r.ctx, r.earned(max(reached, FirstMilestone), leader.Expanded)) {
		if rival == r.leader || !r.suits(rival) {
			continue
		}
		states, toBeat := reached/trialShare>>rounds, bound
		if best == r.given && !isCostly(best) && isGuided(rival) {
			states, toBeat = min(states, reached/dearTrialShare), cmp.Or(earlier, bound)
		}
		if rival.Treelike { // IDA* counts only the states that it expands
			states /= leader.Seen/(leader.Expanded+1) + 1
		}
		proved, err := r.trial(rival, states)
		r.rounds = rounds + 1
		if isOver := err == nil || errors.Is(err, control.ErrImpossible) || errors.Is(err, control.ErrMaxCost); isOver || proved > toBeat+handicap(best, rival, toBeat) {
			if best, bound = rival, proved; isOver {
				break
			}
		}
	}
	if best != r.leader {
		halt.With(r.lead(best))
	}
	return r.milestone
}

// earned returns the steps of analysis that the leader has earned by so many states.
func (r *race) earned(seen, expanded uint64) int64 {
	steps := int64(seen + seen*uint64(min(r.leader.Width, 4))/2 + expanded*uint64(min(r.leader.Fanout, 64))/movesPerStep)
	if isCostly(r.leader) {
		steps *= costlyGain
	}
	return steps
}

// isCostly reports whether a problem is searched in order of cost.
func isCostly(p *kernel.Problem) bool { return p.Weighted || p.Heuristic != nil }

// handicap is how far a rival must be ahead. A search from both ends gains two moves for each one that a heuristic does.
func handicap(best, rival *kernel.Problem, bound int64) int64 {
	if isGuided(rival) && engine.CheckStrategy(best, control.Bidirectional) == nil {
		return bound / 6
	}
	return 0
}

// suits reports whether a rival has what the strategy can use.
func (r *race) suits(rival *kernel.Problem) bool {
	return r.limits.Strategy.IsAuto() || isGuided(rival) != (r.limits.Strategy == control.Bidirectional)
}

// isGuided tells a derived heuristic from an author's own.
func isGuided(p *kernel.Problem) bool {
	_, refines := p.Heuristic.(kernel.Refiner)
	return refines
}

func (r *race) lead(rival *kernel.Problem) error {
	r.limits.Observe = nil // a rival may have other keys
	if r.leader = rival; !isGuided(rival) {
		r.unguided = rival
	}
	return control.ErrOvertaken
}

// trial searches so many states of a form, and returns the bound that it proves.
func (r *race) trial(p *kernel.Problem, states uint64) (int64, error) {
	a := &attempt{opt: r.limits}
	a.take(r.ctx, p.Without(r.opt.Without))
	a.opt.MaxStates, a.opt.Progress, a.opt.Observe, a.opt.CostOnly = max(states, 1), nil, nil, true
	found, err := engine.Solve(r.ctx, a.searched, a.opt)
	r.spent.Expanded += found.Stats.Expanded
	return found.Stats.Bound, err
}

// fallBack hands a search that has filled the memory to a rival with a heuristic, if one has been found.
func (r *race) fallBack(full error) (err error) {
	err = full
	proof := halt.Catch(func() {
		for rival := range r.Rivals(r.ctx, 0) {
			if isGuided(rival) && r.suits(rival) {
				err = r.lead(rival)
			}
		}
	})
	if proof != nil {
		return proof
	}
	return err
}
