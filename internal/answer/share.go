package answer

import (
	"context"
	"crypto/sha256"
	"errors"
	"iter"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

const mostTables = 16

// An end is a start, or a list of targets, in one space. It goes by what was typed, since a start's key may be its query's own.
type end struct {
	side  kernel.Side
	space puzzle.SpaceID
	size  uint64
	typed [sha256.Size]byte
}

// A group is the queries that have an end in common.
type group struct {
	members []int // of a batch
	count   int   // how many more a table can be expected to answer
	table   *solve.Table
	side    kernel.Side
	spoilt  bool // its table met a limit
}

// A sharer answers queries from tables where it can. The tables and a query's own search have one budget.
type sharer struct {
	Settings
	asked  int
	tables []*group // the last used last
	budget *memory.Budget
}

// sharedEnds yields the ends of a query that a table could stand for.
func (s *sharer) sharedEnds(p *puzzle.Instance) iter.Seq2[kernel.Side, end] {
	return func(yield func(kernel.Side, end) bool) {
		if s.Count || s.Shortest > 0 || !s.Strategy.IsAuto() || p.Goal != nil || p.Symmetry != nil || whyHopeless(p) != "" {
			return
		}
		at := func(side kernel.Side, typed ...string) bool {
			return yield(side, end{side, p.SpaceID, p.Size, sha256.Sum256([]byte(strings.Join(typed, "\x00")))})
		}
		if at(kernel.FromStart, p.Asked.From.String()) && !p.OwnStart {
			at(kernel.FromGoal, puzzle.Texts(p.Asked.To)...)
		}
	}
}

// open returns one of a query's groups that has a table, or else the larger if it has earned one, or nil.
func (s *sharer) open(ctx context.Context, p *puzzle.Instance, ends [2]*group) *group {
	sides := []kernel.Side{kernel.FromStart, kernel.FromGoal}
	sides = slices.DeleteFunc(sides, func(side kernel.Side) bool { return ends[side] == nil || ends[side].spoilt })
	slices.SortStableFunc(sides, func(a, b kernel.Side) int { return ends[b].count - ends[a].count })
	for _, side := range sides {
		if i := slices.Index(s.tables, ends[side]); i >= 0 {
			s.tables = append(slices.Delete(s.tables, i, i+1), ends[side])
			return ends[side]
		}
	}
	for _, side := range sides {
		if g := ends[side]; solve.SuitsTable(&p.Problem, side, g.count, s.asked) {
			if len(s.tables) == mostTables {
				s.freeOldest()
			}
			options := s.withPlaces(p.Places).ForSolve()
			if s.budget == nil {
				s.budget = options.Budget()
			}
			options.Memory = s.budget
			g.table, g.side, s.tables = solve.NewTable(ctx, &p.Problem, side, options), side, append(s.tables, g)
			return g
		}
	}
	return nil
}

func (s *sharer) freeOldest() {
	g := s.tables[0]
	g.table.Free()
	g.table, g.count, s.tables = nil, 0, slices.Delete(s.tables, 0, 1)
}

func (s *sharer) freeTables() {
	for s.budget = nil; len(s.tables) > 0; {
		s.freeOldest()
	}
}

// solve answers from a group's table if it has one. The tables give way to a query that needs their memory.
func (s *sharer) solve(ctx context.Context, p *puzzle.Instance, g *group) (*Solution, error) {
	if g != nil && g.table != nil {
		if found, ok := solve.LookUp(ctx, g.table, [...][]uint64{p.Targets, p.Starts}[g.side]); ok {
			return s.withPlaces(p.Places).solution(ctx, p, found)
		}
		g.spoilt = len(s.tables) == 1
		s.freeTables()
	}
	if len(s.tables) > 0 {
		beside := s.Settings
		beside.Loaded = s.budget
		solution, err := Solve(ctx, p, beside)
		if err != nil || solution.Status != GaveUp || !errors.Is(solution.found.Limit, memory.ErrFull) {
			return solution, err
		}
		s.freeTables()
	}
	return Solve(ctx, p, s.Settings)
}
