// Package solve is the one place that starts a query's search, or repeats it.
//
// A search is faster for what it may assume: that moves can be followed backwards, that
// a class of states behaves alike, that no rule fails. Every question goes through one
// loop, in query.try: run, classify the outcome, drop one assumption, run again.
package solve

import (
	"context"
	"errors"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// A Model is a query that can be stated in keys.
type Model interface {
	// Pose returns the problem on real states. It need only heed the dropping of
	// Infallible and OwnRanks; what it stores counts against the budget.
	Pose(dropped kernel.Assumptions, budget *memory.Budget) (*kernel.Problem, error)
	// Identify says what a saved search of the problem is known by.
	Identify(dropped kernel.Assumptions) external.Identity
}

// Fixed returns the model of a problem that has one form, and is never saved.
func Fixed(p *kernel.Problem) Model { return fixed{p} }

type fixed struct{ problem *kernel.Problem }

func (f fixed) Pose(kernel.Assumptions, *memory.Budget) (*kernel.Problem, error) {
	return f.problem, nil
}
func (fixed) Identify(kernel.Assumptions) external.Identity { return external.Identity{} }

// Options say where a search runs, and what it may assume.
type Options struct {
	control.Options
	// Budget, if not nil, returns the memory for one search, in place of Options.Memory.
	Budget func() *memory.Budget
	// Dir, if not empty, is the folder to search in, and Executor may do its wide steps.
	Dir      string
	Executor external.Executor

	// Without are the assumptions to do without from the outset.
	Without kernel.Assumptions
	// Forgiven are the promises to drop in silence if they prove false. Any other is then an error.
	Forgiven kernel.Assumptions
}

// A Verdict is how a question ended, if not in an error.
type Verdict int

// The verdicts.
const (
	Answered   Verdict = iota
	Impossible         // no goal can be reached
	Stopped            // by a limit, or by the context
)

// An Ending is what every outcome has.
type Ending struct {
	Verdict Verdict
	Limit   error // that stopped it
	Stats   control.Stats
}

// end sorts a search's error into a verdict or a real error.
func end(ctx context.Context, stats control.Stats, err error) (Ending, error) {
	switch {
	case err == nil:
		return Ending{Answered, nil, stats}, nil
	case ctx.Err() != nil:
		return Ending{Stopped, context.Cause(ctx), stats}, nil
	case errors.Is(err, control.ErrImpossible):
		return Ending{Impossible, nil, stats}, nil
	case isLimit(err):
		return Ending{Stopped, err, stats}, nil
	}
	return Ending{Stats: stats}, err
}

func isLimit(err error) bool {
	for _, limit := range []error{control.ErrMaxCost, control.ErrMaxStates, control.ErrDiskFull, memory.ErrFull, visited.ErrTooMany} {
		if errors.Is(err, limit) {
			return true
		}
	}
	return false
}

// A query is a model, and what has been learnt of it so far.
type query struct {
	ctx   context.Context
	model Model
	opt   Options // Without grows with each attempt
	scope scope
	stats control.Stats // of the last search
	why   string        // no goal can be reached, if an analyst has said
}

// An attempt is the problem under the assumptions that are left.
type attempt struct {
	concrete *kernel.Problem
	searched *kernel.Problem // its quotient, if it has a symmetry
	opt      control.Options
}

func (q *query) pose(without kernel.Assumptions) (*attempt, error) {
	a := &attempt{opt: q.opt.Options}
	if q.opt.Budget != nil {
		a.opt.Memory = q.opt.Budget()
	}
	without |= q.opt.Without
	p, err := q.model.Pose(without, a.opt.Memory)
	if err != nil {
		return nil, err
	}
	a.take(q.ctx, p.Without(without))
	return a, nil
}

// take makes p the attempt's problem.
func (a *attempt) take(ctx context.Context, p *kernel.Problem) {
	if a.concrete, a.searched = p, p; p.Symmetry != nil {
		a.searched = p.Symmetry.Quotient(ctx, p)
	}
}

// inFolder returns the options for an attempt on disk.
func (q *query) inFolder(a *attempt) external.Options {
	without := q.opt.Without
	if a.concrete.Symmetry == nil {
		without |= kernel.Symmetric
	}
	return external.Options{Options: a.opt, Dir: q.opt.Dir, Identity: q.model.Identify(without), Executor: q.opt.Executor}
}

// try runs a search, and again with one assumption fewer for as long as one proves false.
func (q *query) try(search func(*attempt) (control.Stats, error)) (Ending, error) {
	var unforgiven error
	for {
		a, err := q.pose(0)
		if err == nil {
			if q.stats, err = search(a); a.concrete.Symmetry != nil {
				q.stats.Assumes |= a.concrete.Unproved & kernel.Symmetric
			}
		}
		refuted, err := q.classify(a, err)
		switch {
		case refuted == 0 && err == nil:
			// A promise need not hold around a goal that cannot be reached, so only now is it known to matter.
			return end(q.ctx, q.stats, unforgiven)
		case refuted == 0:
			return end(q.ctx, q.stats, err)
		case refuted&^q.opt.Forgiven == kernel.Reversible:
			unforgiven = err
		}
		q.drop(refuted)
	}
}

// classify returns the assumption that an error refutes, if any, and the error to report.
func (q *query) classify(a *attempt, err error) (kernel.Assumptions, error) {
	var refuted kernel.Assumptions
	if last, isFinal := errors.AsType[final](err); isFinal {
		return 0, last.error
	}
	switch failure, isFailure := errors.AsType[*kernel.Failure](err); {
	case err == nil || q.ctx.Err() != nil:
	case errors.Is(err, codec.ErrNotOwnRank) || errors.Is(err, codec.ErrKeyTooLong):
		refuted = kernel.OwnRanks
	case errors.Is(err, ErrMirrored) && q.opt.Forgiven&kernel.Symmetric != 0:
		refuted = kernel.Symmetric
	case errors.As(err, new(*kernel.OneWayError)):
		refuted = kernel.Reversible
	case isFailure && !failure.InHeuristic && q.opt.Without&kernel.Infallible == 0:
		if nearest := q.nearestFailure(a, failure); nearest != nil {
			return 0, nearest
		}
		refuted = kernel.Infallible
	}
	return refuted &^ q.opt.Without, err
}

func (q *query) drop(refuted kernel.Assumptions) {
	q.opt.Observe = nil // an observer follows one search
	if refuted == kernel.Infallible {
		refuted |= kernel.Reversible // a move that is dropped is undone by none
	}
	if q.opt.Without |= refuted; refuted&kernel.Reversible != 0 {
		q.opt.Strategy = control.Auto
	}
	if q.opt.Dir != "" {
		q.opt.Dir = external.Again(q.opt.Dir) // a folder holds one form of a problem
	}
}

// caught is halt.Catch for work that follows a search.
func caught(err error, f func()) error {
	if err != nil {
		return err
	}
	return halt.Catch(f)
}
