package solve

import (
	"context"
	"errors"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/play"
)

// ErrMirrored reports real moves that end at a mirror image of the goal.
var ErrMirrored = errors.New("the path ends at a state that is only symmetric to a goal")

// An Outcome is an optimal path in real states, or why there is none.
type Outcome struct {
	Ending
	Path []uint64
	Cost int64
	free uint64 // moves
	Why  string // it is impossible, where an Analyst can say
	// All is there if every optimal path was asked for, and after a limit says whether the cost is known.
	All *Solutions
}

// Solutions are all the optimal paths.
type Solutions = engine.Solutions

// CheckStrategy returns a *control.StrategyError if the options' strategy cannot solve p.
func CheckStrategy(p *kernel.Problem, opt Options) error {
	if opt.Dir != "" {
		return external.CheckStrategy(p, opt.Strategy)
	}
	return engine.CheckStrategy(p, opt.Strategy)
}

// One finds an optimal path.
func One(ctx context.Context, model Model, opt Options) (out Outcome, err error) {
	q := &query{ctx: ctx, model: model, opt: opt}
	out.Ending, err = q.try(q.racing(q.doubting(&out, func(a *attempt) (control.Stats, error) {
		a.opt.CostOnly = a.opt.CostOnly && a.concrete.Symmetry == nil // lifting the path tests the symmetry
		found, err := q.findOne(a)
		if out.Path, out.Cost, out.free = found.Path, found.Cost, found.Free; a.concrete.Symmetry != nil {
			err = caught(err, func() { out.Path = a.lift(ctx, found.Path) })
		}
		return found.Stats, err
	})))
	out.Why = q.why
	return out, err
}

func (q *query) findOne(a *attempt) (engine.Result, error) {
	if q.opt.Dir != "" {
		return external.Solve(q.ctx, a.searched, q.inFolder(a))
	}
	found, err := engine.Solve(q.ctx, a.searched, a.opt)
	if opt, turns := turnToIDA(a.opt, found.Stats, err); turns {
		return engine.Solve(q.ctx, a.searched, opt)
	}
	return found, err
}

func (a *attempt) lift(ctx context.Context, classes []uint64) []uint64 {
	path := a.concrete.Lift(ctx, classes, a.searched.Width)
	if !play.New(ctx, a.concrete).IsGoal(path[len(path)-a.concrete.Width:]) {
		halt.With(ErrMirrored)
	}
	return path
}

// All finds every optimal path, without listing them. They are paths of real states, so it uses no symmetry.
func All(ctx context.Context, model Model, opt Options) (out Outcome, err error) {
	opt.Without, opt.CostOnly = opt.Without|kernel.Symmetric, false
	q := &query{ctx: ctx, model: model, opt: opt}
	out.Ending, err = q.try(q.racing(q.doubting(&out, func(a *attempt) (_ control.Stats, err error) {
		if q.opt.Dir != "" {
			out.All, err = external.SolveAll(ctx, a.searched, q.inFolder(a))
		} else {
			out.All, err = engine.SolveAll(ctx, a.searched, a.opt)
			if opt, turns := turnToIDA(a.opt, out.All.Stats, err); turns && !out.All.Solved {
				out.All, err = engine.SolveAll(ctx, a.searched, opt)
			}
		}
		out.Path, out.Cost, out.free = out.All.Path, out.All.Cost, out.All.Free
		return out.All.Stats, err
	})))
	out.Why = q.why
	return out, err
}

// Refute tries p's unproved promises along a path to a goal, and returns the error of one that is false.
// Where a search has missed that path, it finds the cause.
func Refute(ctx context.Context, p *kernel.Problem, path []uint64) error {
	return engine.Refute(ctx, p, path)
}

// A Cut is the avoided states that shut in one side of an impossible problem.
type Cut = engine.Cut

// FindCut explains an impossible problem. The cut is empty if the search for it meets a limit or an error.
func FindCut(ctx context.Context, model Model, opt Options) (cut Cut) {
	opt.Without |= kernel.Symmetric
	if a, err := (&query{ctx: ctx, model: model, opt: opt}).pose(0); err == nil {
		cut, _ = engine.FindCut(ctx, a.searched, a.opt)
	}
	return cut
}
