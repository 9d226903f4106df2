package solve

import (
	"context"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A Blockade is the fewest states to avoid so that no solution is left.
// It is Impossible if a goal is at or next to a start.
type Blockade struct {
	Ending
	engine.Blockade
}

// Block finds the smallest blockade of real states that is nearest the starts.
func Block(ctx context.Context, model Model, opt Options) (out Blockade, err error) {
	opt.Without |= kernel.Symmetric
	out.Ending, err = (&query{ctx: ctx, model: model, opt: opt, scope: inPlay}).try(func(a *attempt) (stats control.Stats, err error) {
		out.Blockade, stats, err = engine.Block(ctx, a.searched, a.opt)
		return stats, err
	})
	return out, err
}

// A Ranking is the cheapest paths that visit no state twice and pass through no goal.
// After a limit it has those that were proved.
type Ranking struct {
	Ending
	Paths []engine.Result
	Why   string // as in an Outcome
}

// Shortest finds up to k such paths of real states.
func Shortest(ctx context.Context, model Model, opt Options, k int) (out Ranking, err error) {
	opt.Without |= kernel.Symmetric
	opt.CostOnly = true
	// The other engines are quicker to prove that there is none.
	if first, err := One(ctx, model, opt); err != nil || first.Verdict != Answered {
		return Ranking{Ending: first.Ending, Why: first.Why}, err
	}
	out.Ending, err = (&query{ctx: ctx, model: model, opt: opt, scope: inPlay}).try(func(a *attempt) (stats control.Stats, err error) {
		out.Paths, stats, err = engine.Shortest(ctx, a.searched, a.opt, k)
		return stats, err
	})
	return out, err
}
