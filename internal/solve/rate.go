package solve

import (
	"cmp"
	"context"
	"math/big"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/play"
)

// A Rating is the cost of an optimal path and the number of them. It has no path.
type Rating struct {
	Ending
	Moves int
	Cost  int64
	Count *big.Int
}

// A Tally is the tables for one tiny search after another.
type Tally = engine.Tally

// Tallied rates a problem if it is tiny and the options set no course for its search, and otherwise reports false.
func Tallied(ctx context.Context, t *Tally, p *kernel.Problem, opt Options) (Rating, bool) {
	return tallied(ctx, t, p, play.New(ctx, p), opt)
}

func tallied(ctx context.Context, t *Tally, p *kernel.Problem, simulator *play.Simulator, opt Options) (Rating, bool) {
	if !opt.Strategy.IsAuto() {
		return Rating{}, false
	}
	found, ok := t.Solve(p, simulator, p.Starts)
	rating := Rating{Moves: found.Moves, Cost: int64(found.Moves), Count: new(big.Int).SetUint64(found.Count)}
	if rating.Stats = (control.Stats{Engine: "tally", Seen: found.Seen, Expanded: found.Expanded}); found.Moves < 0 {
		rating.Verdict = Impossible
	}
	passes := opt.MaxStates > 0 && found.Seen > opt.MaxStates || opt.CostLimit && (found.Moves < 0 || rating.Cost > opt.MaxCost)
	return rating, ok && !passes && ctx.Err() == nil
}

// A Rater rates one start after another, for one goroutine, with the same kernel and tables. It trusts no promise.
type Rater struct {
	Model
	ctx       context.Context
	opt       Options
	problem   *kernel.Problem
	simulator *play.Simulator
	tally     Tally
}

// NewRater returns a rater of a model, whose problem is p.
func NewRater(ctx context.Context, model Model, p *kernel.Problem, opt Options) *Rater {
	opt.Without, opt.Progress = opt.Without|p.Unproved|kernel.Symmetric, nil
	own := p.Without(opt.Without)
	if own.Forward, own.Concurrent = kernel.Shared(p.Forward(ctx)), false; p.Goal != nil {
		goals := p.Goal(ctx)
		own.Goal = func(context.Context) kernel.Filter { return goals }
	}
	return &Rater{Model: model, ctx: ctx, opt: opt, problem: own, simulator: play.New(ctx, own)}
}

// Pose implements Model, for the start in hand.
func (r *Rater) Pose(dropped kernel.Assumptions, budget *memory.Budget) (*kernel.Problem, error) {
	if dropped&kernel.Infallible == 0 {
		return r.problem, nil
	}
	p, err := r.Model.Pose(dropped, budget)
	if err != nil {
		return nil, err
	}
	return p.From(r.problem.Starts), nil
}

// Rate solves from a start.
func (r *Rater) Rate(start []uint64) (Rating, error) {
	r.problem.Starts = start
	if rating, ok := tallied(r.ctx, &r.tally, r.problem, r.simulator, r.opt); ok {
		return rating, nil
	}
	found, err := All(r.ctx, r, r.opt)
	if err != nil {
		return Rating{}, err
	}
	return Rating{found.Ending, len(found.Path)/len(start) - 1, found.Cost, cmp.Or(found.All.Count, new(big.Int))}, nil
}
