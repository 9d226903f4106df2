package rules

import (
	"context"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/script"
)

// The names of so many steps are looked through for one that a pattern fits.
const mostStepsProbed = 1 << 14

// removeMoves takes out of the script the moves that the spec does without, and the promises that rest on them.
func (r *rules) removeMoves() error {
	var declared []string
	for _, move := range r.Moves {
		declared = append(declared, move.Name)
	}
	r.without = r.spec.Without(declared)
	for _, glob := range r.without {
		if slices.ContainsFunc(declared, glob.Match) {
			continue
		}
		if !r.Chooses || !slices.ContainsFunc(declared, glob.MayMatchChoices) {
			return glob.Unmatched(slices.Values(declared))
		}
		if found, sure := r.hasStep(glob); !found && sure {
			return glob.Unmatched(slices.Values(declared))
		} else if !found {
			r.spec.Notice("{without} %s matches no step near the file's start", text.Quote(glob.Text))
		}
	}
	r.Reversible, r.Canonical, r.removed = 0, nil, slices.DeleteFunc(declared, func(name string) bool { return !r.without.Match(name) })
	r.Moves = slices.DeleteFunc(r.Moves, func(move script.Move) bool { return r.without.Match(move.Name) })
	for i, move := range r.Moves {
		switch {
		case r.without.MatchAllChoices(move.Name):
			r.Moves[i].NoChoices = true
		case r.Chooses && slices.ContainsFunc(r.without, func(g puzzle.Glob) bool { return g.MayMatchChoices(move.Name) }):
			r.Moves[i].Drops = r.without.Match
		}
	}
	return nil
}

// hasStep looks outwards from the starts for a try whose choices fit a pattern, since only running a move shows them.
func (r *rules) hasStep(glob puzzle.Glob) (found, sure bool) {
	in, seen, left := r.NewInterpreter(context.Background()), map[string]bool{}, mostStepsProbed
	var open [][]uint64
	meet := func(try script.Try) (more bool) {
		if id := fmt.Sprint(try.To); try.To != nil && !seen[id] {
			seen[id], open = true, append(open, try.To)
		}
		found, left = found || try.Name != "" && glob.Match(try.Name), left-1
		return !found && left > 0
	}
	for in.Starts()(meet); len(open) > 0; open = open[1:] {
		for i := 0; i < len(r.Moves) && !found && left > 0; i++ {
			in.Explain(&r.Moves[i], open[0])(meet)
		}
	}
	_, elsewhere := r.spec.Setting("from")
	return found, left > 0 && !elsewhere
}
