package answer

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A batch is the table that many queries on one puzzle may share.
type batch struct {
	queries  int
	settings Settings

	shared [2]bool          // by side: every query has the same states there
	first  *puzzle.Instance // the query that the table was opened for
	table  *solve.Table     // nil once it is freed
	side   kernel.Side
}

// SolveEach answers many queries in order, once it has found no bad input in any.
// Those that share a start or a target share one search, where that is likely to pay.
func SolveEach(ctx context.Context, loaded puzzle.Puzzle, queries []puzzle.Query, s Settings, use func(*puzzle.Instance, *Solution) error) error {
	b := &batch{queries: len(queries), settings: s}
	mayShare := len(queries) > 1 && !s.Count && s.Strategy.IsAuto()
	b.shared = [2]bool{mayShare, mayShare}
	for _, q := range queries {
		p, err := loaded.Pose(q)
		if err == nil {
			err = s.check(p)
		}
		if errors.Is(err, puzzle.ErrNoStart) || errors.Is(err, puzzle.ErrNoTarget) {
			err = q.Place.Blame(fmt.Errorf("%w, or on this line as FROM, a tab and TO", err))
		}
		if err != nil {
			return err
		}
		first := queries[0]
		b.shared[kernel.FromStart] = b.shared[kernel.FromStart] && q.From.String() == first.From.String()
		b.shared[kernel.FromGoal] = b.shared[kernel.FromGoal] &&
			slices.EqualFunc(q.To, first.To, func(a, b puzzle.Item) bool { return a.Text == b.Text })
	}
	for _, q := range queries {
		p, err := loaded.Pose(q)
		if err != nil {
			return err
		}
		solution, err := b.solve(ctx, p)
		if err == nil {
			err = use(p, solution)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) solve(ctx context.Context, p *puzzle.Instance) (*Solution, error) {
	if b.first == nil {
		b.openTable(ctx, p)
	}
	if b.tableCovers(p) {
		if found, ok := solve.LookUp(ctx, b.table, b.end(p, b.side.Other())); ok {
			return b.settings.solution(ctx, p, found)
		}
	}
	if b.table != nil && whyHopeless(p) == "" {
		// A search of its own may take all the memory that is allowed.
		b.table.Free()
		b.table = nil
	}
	return Solve(ctx, p, b.settings)
}

func (b *batch) openTable(ctx context.Context, p *puzzle.Instance) {
	for _, side := range []kernel.Side{kernel.FromStart, kernel.FromGoal} {
		if b.side = side; b.shared[side] && b.mayLookUp(p) {
			if b.table = solve.SharedTable(ctx, &p.Problem, side, b.queries, b.settings.withPlaces(p.Places).ForSolve()); b.table != nil {
				b.first = p
				return
			}
		}
	}
}

func (b *batch) tableCovers(p *puzzle.Instance) bool {
	return b.table != nil && b.mayLookUp(p) && p.SpaceID == b.first.SpaceID && p.Size == b.first.Size &&
		slices.Equal(b.end(p, b.side), b.end(b.first, b.side))
}

func (b *batch) mayLookUp(p *puzzle.Instance) bool {
	return p.Goal == nil && p.Symmetry == nil && whyHopeless(p) == "" && (b.side == kernel.FromStart || !p.OwnStart)
}

func (b *batch) end(p *puzzle.Instance, side kernel.Side) []uint64 {
	if side == kernel.FromStart {
		return p.Starts
	}
	return p.Targets
}
