package answer

// What a level does not use: moves that are never made, and fields that need never change.

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// unusedMoves crosses off a puzzle's declared moves as they prove legal.
type unusedMoves struct {
	instance *puzzle.Instance
	left     map[string]bool
	used     []bool // by number, where edges carry their move
}

func newUnusedMoves(p *puzzle.Instance) *unusedMoves {
	u := &unusedMoves{instance: p, left: map[string]bool{}}
	for _, name := range p.MoveNames() {
		removed := p.Removed.Match(name) || p.Script != nil && p.Script.Chooses() && p.Removed.MatchAllChoices(name)
		if u.used = append(u.used, false); !removed {
			u.left[name] = true
		}
	}
	return u
}

func (u *unusedMoves) note(keys []uint64, e *kernel.Edges) {
	p := u.instance
	for i := 0; len(u.left) > 0 && i < len(e.Move); i++ {
		if move := e.Move[i]; !u.used[move] {
			u.used[move] = true
			delete(u.left, p.MoveNames()[move])
		}
	}
	for i := len(e.Move); len(u.left) > 0 && i < len(e.From); i++ {
		if from, to := keys[int(e.From[i])*p.Width:][:p.Width], e.To[i*p.Width:][:p.Width]; !slices.Equal(from, to) {
			for _, move := range p.Moves(from, to) {
				delete(u.left, move.Name)
			}
		}
	}
}

func (u *unusedMoves) names() []string {
	return slices.DeleteFunc(append([]string{}, u.instance.MoveNames()...), func(name string) bool { return !u.left[name] })
}

// The look past the goals sees as many states as play has, within these bounds.
const fewestPastGoals, mostPastGoals = 1 << 12, 1 << 18

// unreached returns those of the unused moves that would be legal if play went on past its goals.
func (u *unusedMoves) unreached(ctx context.Context, audit *solve.AuditOutcome, opt solve.Options) []string {
	unused, p := u.names(), &u.instance.Problem
	if len(unused) == 0 || len(audit.Goals) == 0 {
		return nil
	}
	if u.instance.Script != nil {
		p = u.instance.Script.Tolerant() // out of play, a rule may fail
	}
	opt.CostLimit, opt.MaxStates = false, uint64(min(max(audit.Index.Len(), fewestPastGoals), mostPastGoals))
	p = p.From(nil).ForwardOnly().Towards(func(context.Context) kernel.Filter { return func(none, _ []uint64) []uint64 { return none } })
	for _, goal := range audit.Goals[:min(len(audit.Goals), int(opt.MaxStates/2))] {
		p.Starts = append(p.Starts, audit.Index.Key(goal)...)
	}
	_, _ = solve.Audit(ctx, solve.Fixed(p), opt, solve.AuditRequest{Played: u.note}) // what it has seen holds, however it ends
	return slices.DeleteFunc(unused, func(name string) bool { return u.left[name] })
}

// steadyFields are those that no step so far has changed.
type steadyFields []puzzle.Field

func fieldsOf(p *puzzle.Instance) steadyFields {
	if p.Script == nil {
		return nil
	}
	return p.Script.Fields()
}

func (s *steadyFields) step(from, to []uint64) (anyLeft bool) {
	*s = slices.DeleteFunc(*s, func(f puzzle.Field) bool { return f.Differs(from, to) })
	return len(*s) > 0
}

func (s *steadyFields) along(path []uint64, width int) {
	for at := width; at < len(path); at += width {
		s.step(path[at-width:at], path[at:at+width])
	}
}

func (s *steadyFields) note(keys []uint64, e *kernel.Edges, width int) {
	for i := 0; len(*s) > 0 && i < len(e.From); i++ {
		s.step(keys[int(e.From[i])*width:][:width], e.To[i*width:][:width])
	}
}

func (s steadyFields) names() []string {
	names := []string{}
	for _, f := range s {
		names = append(names, f.Name)
	}
	return names
}

// needlessFields returns those that play can change, though no optimal solution does.
func needlessFields(ctx context.Context, p *puzzle.Instance, audit *solve.AuditOutcome, par *Solution, constant []string) ([]string, error) {
	if par.Status != Solved {
		return []string{}, nil
	}
	fields := slices.DeleteFunc(fieldsOf(p), func(f puzzle.Field) bool { return slices.Contains(constant, f.Name) })
	if fields.along(par.found.Path, p.Width); len(fields) == 0 {
		return []string{}, nil
	}
	err := played(p, func() { audit.Hints(ctx).OptimalSteps(fields.step) })
	return fields.names(), err
}
