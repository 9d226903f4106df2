package solve

import (
	"cmp"
	"context"
	"errors"
	"math/big"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/kernel"
)

// An AuditOutcome is what there is to know about play. After a limit only its Layers and Stats hold.
type AuditOutcome struct {
	Ending
	engine.Audit
	// Par replaces the one that was given, if that may have been wrong.
	Par *Outcome
}

// An AuditRequest says what else an audit is to do.
type AuditRequest struct {
	// Par, if not nil, is the problem solved. A complete audit confirms or replaces it.
	Par *Outcome
	// Played, if not nil, is handed the states in play and their moves, a batch at a time.
	Played func(keys []uint64, moves *kernel.Edges)
	// Hints keeps what the outcome's method of that name needs.
	Hints bool
	// MaxMoves, if not 0, stops an audit whose play goes deeper.
	MaxMoves int
}

// Par solves for an audit, which counts the optimal paths itself except where moves have costs.
func Par(ctx context.Context, model Model, opt Options, weighted bool) (Outcome, error) {
	if opt.Without |= kernel.Symmetric; weighted {
		return All(ctx, model, opt)
	}
	return One(ctx, model, opt)
}

// Audit looks at every real state that play can reach. Its results rest on no promise.
func Audit(ctx context.Context, model Model, opt Options, asked AuditRequest) (out AuditOutcome, err error) {
	opt.Without |= kernel.Symmetric
	q := &query{ctx: ctx, model: model, opt: opt, scope: inPlay}
	out.Ending, err = q.try(func(a *attempt) (stats control.Stats, err error) {
		if out.Audit, stats, err = engine.NewAudit(ctx, a.searched, a.opt, engine.AuditUses{Played: asked.Played, Hints: asked.Hints, MaxMoves: asked.MaxMoves}); err == nil {
			out.Par, err = q.confirm(a, &out.Audit, asked.Par)
		}
		return stats, err
	})
	if par := cmp.Or(out.Par, asked.Par); out.Count == nil && par != nil && par.All != nil {
		out.Count = cmp.Or(par.All.Count, new(big.Int))
	}
	return out, err
}

// confirm solves again with no promise, unless par assumed none or the audit bears it out.
// If par was wrong, the right path shows which promise is false.
func (q *query) confirm(a *attempt, audit *engine.Audit, par *Outcome) (*Outcome, error) {
	const promises = kernel.Reversible | kernel.Admissible
	switch {
	case audit.OneWay != nil && q.opt.Forgiven&kernel.Reversible == 0:
		return nil, final{audit.OneWay}
	case par == nil || par.Verdict == Stopped || par.Stats.Assumes == 0:
		return nil, nil
	case !a.searched.Weighted && (par.Verdict == Impossible && audit.Par() < 0 || par.Verdict == Answered && int(par.Cost) == audit.Par()):
		par.Stats.Assumes = 0
		return nil, nil
	}
	opt := a.opt
	opt.Strategy = control.Auto
	all, err := engine.SolveAll(q.ctx, a.searched.Without(a.searched.Unproved&promises), opt)
	switch {
	case errors.Is(err, control.ErrImpossible):
		return &Outcome{Ending: Ending{Impossible, nil, all.Stats}, All: all}, nil
	case err != nil:
		return nil, err
	}
	if err := engine.Refute(q.ctx, a.searched.Without(q.opt.Forgiven), all.Path); err != nil {
		return nil, final{err}
	}
	return &Outcome{Ending: Ending{Stats: all.Stats}, Path: all.Path, Cost: all.Cost, All: all}, nil
}

// A final error is one that no other attempt would change.
type final struct{ error }
