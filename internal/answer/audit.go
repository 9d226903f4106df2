package answer

import (
	"cmp"
	"context"
	"encoding/json"
	"math/big"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// An AuditResult is the answer to audit. If it gave up, it has only what was proved.
type AuditResult struct {
	Status   Status      `json:"status"`
	Length   *int        `json:"length,omitempty"` // -1 with no solution
	Cost     json.Number `json:"cost,omitempty"`
	AtLeast  json.Number `json:"at_least,omitempty"`
	Solution *Path       `json:"solution,omitempty"`
	*AuditDetails
	StatesAtLeast uint64   `json:"states_at_least,omitempty"`
	Reason        string   `json:"reason,omitempty"`
	BlockedBy     []string `json:"blocked_by,omitempty"`
	Assumes       Assumes  `json:"assumes,omitempty"`
	Stats         Stats    `json:"stats"`

	Weighted bool   `json:"-"`
	Rivals   Rivals `json:"-"` // where Unique
}

// AuditDetails are what only a complete audit knows.
type AuditDetails struct {
	States      uint64   `json:"states"`
	Count       string   `json:"count"`
	Unique      bool     `json:"unique"`
	Unwinnable  uint64   `json:"unwinnable"`
	Stuck       uint64   `json:"stuck"`
	FirstTrap   *Path    `json:"first_trap,omitempty"`
	Hardest     Hardest  `json:"hardest"`
	UnusedMoves []string `json:"unused_moves"`

	UnreachedMoves    []string `json:"unreached_moves,omitempty"` // those of the unused that lie past a goal
	UniqueByFreeMoves bool     `json:"unique_by_free_moves,omitempty"`
	ConstantFields    []string `json:"constant_fields,omitzero"`
	NeedlessFields    []string `json:"needless_fields,omitzero"`
	NearestMiss       *Miss    `json:"nearest_miss,omitempty"`
}

// Hardest is the winnable states farthest from a goal.
type Hardest struct {
	Length  int         `json:"length"` // from the first of them; -1 if none is winnable
	Cost    json.Number `json:"cost,omitempty"`
	Count   int         `json:"count"`
	States  []string    `json:"states"`
	Picture string      `json:"picture,omitempty"` // of the first
}

// Audit judges a level. An error means bad input; a limit is an AuditResult.
func Audit(ctx context.Context, p *puzzle.Instance, s Settings) (*AuditResult, error) {
	s.Count, s.List, s.Without = p.Weighted, false, kernel.Symmetric // an audit counts paths itself, except where moves have costs
	par, err := Solve(ctx, p, s)
	if err != nil {
		return nil, err
	}
	if par.Status == GaveUp {
		return resultOfPar(p, par), nil
	}
	unused, constant := newUnusedMoves(p), fieldsOf(p)
	constant.along(par.found.Path, p.Width)
	// Hints show whether some optimal solution changes a field that this one does not. One that assumes a promise may yet be replaced.
	hints := s.Hint != nil || len(constant) > 0 && par.Status == Solved || len(par.Assumes) > 0 && len(fieldsOf(p)) > 1
	audit, par, err := s.audit(ctx, p, par, solve.AuditRequest{Hints: hints, Played: func(keys []uint64, moves *kernel.Edges) {
		unused.note(keys, moves)
		constant.note(keys, moves, p.Width)
	}})
	if err != nil {
		return nil, err
	}
	par.Explain(ctx, p, s)
	result, details := resultOfPar(p, par), (*AuditDetails)(nil)
	if result.Stats, err = statsOf(p, audit.Stats), audit.Limit; err == nil {
		details, err = s.details(ctx, p, audit, par, unused, constant)
	}
	switch reason := s.WhyStopped(err); {
	case reason != "" || err == nil && par.Status == GaveUp:
		result.Reason, result.StatesAtLeast = cmp.Or(reason, par.Reason), audit.Stats.Seen
		return result, nil
	case err != nil:
		return nil, err
	}
	result.Status, result.AuditDetails = Complete, details
	result.Count = cmp.Or(audit.Count, new(big.Int)).String()
	if result.Unique, result.Rivals = result.Count == "1", par.Rivals; result.Unique && !p.Weighted {
		result.Rivals = s.rivalsOf(ctx, p, par.found)
	}
	result.UniqueByFreeMoves = result.Unique && result.Rivals.Free
	return result, nil
}

// resultOfPar returns the result that has only par.
func resultOfPar(p *puzzle.Instance, par *Solution) *AuditResult {
	result := &AuditResult{
		Status: GaveUp, Length: par.Length, Cost: par.Cost, AtLeast: par.AtLeast, Reason: par.Reason, BlockedBy: par.BlockedBy,
		Assumes: par.Assumes, Stats: par.Stats, Weighted: p.Weighted,
	}
	if par.Status == Solved {
		result.Solution = &par.Path
	}
	return result
}

// audit looks at all of play. It returns par, which may be nil, as that has confirmed or corrected it.
func (s Settings) audit(ctx context.Context, p *puzzle.Instance, par *Solution, asked solve.AuditRequest) (*solve.AuditOutcome, *Solution, error) {
	if s = s.withPlaces(p.Places); par != nil {
		asked.Par = &par.found
	}
	if p.BadStart != "" {
		p = p.From(nil)
	}
	audit, err := solve.Audit(ctx, p, s.ForSolve(), asked)
	switch {
	case err != nil:
		return nil, nil, s.explain(p, err)
	case audit.Limit != nil && s.WhyStopped(audit.Limit) == "":
		return nil, nil, audit.Limit // the context ended for a reason of the caller's own
	case audit.Par != nil:
		par, err = s.solution(ctx, p, *audit.Par)
	case par != nil:
		par.Assumes = assumesOf(par.found.Stats)
	}
	return &audit, par, err
}

func (s Settings) details(ctx context.Context, p *puzzle.Instance, audit *solve.AuditOutcome, par *Solution, unused *unusedMoves, constant steadyFields,
) (d *AuditDetails, err error) {
	d = &AuditDetails{States: uint64(audit.Index.Len()), Unwinnable: audit.Unwinnable, Stuck: audit.Stuck, UnusedMoves: unused.names()}
	d.UnreachedMoves = unused.unreached(ctx, audit, s.ForSolve())
	if d.Hardest, err = s.hardest(ctx, p, audit); err != nil {
		return nil, err
	}
	if audit.Trap != nil {
		d.FirstTrap = new(Path)
		*d.FirstTrap, err = s.pathOf(ctx, p, audit.Trap)
	}
	if err == nil && p.Script != nil {
		d.ConstantFields = constant.names()
		d.NeedlessFields, err = needlessFields(ctx, p, audit, par, d.ConstantFields)
	}
	if err == nil && s.Hint != nil {
		err = giveHints(ctx, p, audit, s.Hint)
	}
	if err == nil && par.Status == Impossible {
		d.NearestMiss, err = s.nearestMiss(ctx, p, audit)
	}
	return d, cmp.Or(err, context.Cause(ctx))
}

func (s Settings) hardest(ctx context.Context, p *puzzle.Instance, audit *solve.AuditOutcome) (h Hardest, err error) {
	if len(audit.Hardest) == 0 {
		return Hardest{Length: -1, States: []string{}}, nil
	}
	listed, first, firstText := shortlist{instance: p, limit: s.Limit}, int32(-1), ""
	for _, state := range audit.Hardest {
		listed.add(audit.Index.Key(state))
		if typed := p.Format(audit.Index.Key(state)); first < 0 || typed < firstText {
			first, firstText = state, typed
		}
	}
	h = Hardest{Length: audit.MovesFromHardest(first), Cost: costOf(p, audit.HardestCost), Count: len(audit.Hardest), States: listed.sorted()}
	if len(h.States) > 0 {
		h.Picture, err = pictureOf(ctx, p, audit.Index.Key(first))
	}
	return h, err
}
