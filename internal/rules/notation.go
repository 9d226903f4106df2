package rules

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A notation words a question's states and moves.
type notation struct {
	viewer *mover // tolerant, so that it can look at any state
	names  []string

	from  []uint64
	steps map[string][]puzzle.Move // from there
}

func (n *notation) Format(key []uint64) string { return n.viewer.Layout.Format(key) }

// SpellMove takes a move's name and any words after it for a step that chooses, or for one that is removed.
func (n *notation) SpellMove(typed string) (string, bool) {
	folded := puzzle.FoldMove(typed)
	begins := func(name string) bool { return continues(folded, puzzle.FoldMove(name)) }
	return typed, n.viewer.Chooses && slices.ContainsFunc(n.MoveNames(), begins) || slices.ContainsFunc(n.viewer.removed, begins)
}

func (n *notation) interpreter(ctx context.Context) *script.Interpreter {
	return n.viewer.NewInterpreter(ctx)
}

func (n *notation) Moves(from, to []uint64) (moves []puzzle.Move) {
	m := n.viewer
	if m.Chooses {
		return n.chosen(from)[fmt.Sprint(to)]
	}
	next := m.successors(from)
	for i, move := range m.steps.Move {
		if slices.Equal(m.key(next, i), to) {
			moves = append(moves, puzzle.Move{Name: m.Moves[move].Name, Cost: m.steps.CostOf(i)})
		}
	}
	return moves
}

// chosen returns the steps from a state by where they lead. Only the interpreter knows
// their names, so it keeps them for as long as it is asked about the same state.
func (n *notation) chosen(from []uint64) map[string][]puzzle.Move {
	if slices.Equal(from, n.from) {
		return n.steps
	}
	n.from, n.steps = slices.Clone(from), map[string][]puzzle.Move{}
	type step struct {
		to string
		puzzle.Move
	}
	in, met := n.interpreter(context.Background()), map[step]bool{}
	for i := range n.viewer.Moves {
		for try := range in.Explain(&n.viewer.Moves[i], from) {
			if try.To == nil {
				continue
			}
			if s := (step{fmt.Sprint(try.To), puzzle.Move{Name: try.Name, Cost: try.Cost}}); !met[s] {
				n.steps[s.to], met[s] = append(n.steps[s.to], s.Move), true
			}
		}
	}
	return n.steps
}

func (n *notation) MoveNames() []string {
	for _, move := range n.viewer.Moves[len(n.names):] {
		n.names = append(n.names, move.Name)
	}
	return n.names
}

func (n *notation) Define(rules io.Writer, dropped kernel.Assumptions) string {
	unlisted, symmetric := slices.SortedFunc(slices.Values(n.viewer.unlisted), slices.Compare), dropped&kernel.Symmetric == 0
	fmt.Fprintf(rules, "rules %t %t %d\n", symmetric, dropped&kernel.Infallible != 0, slices.CompactFunc(unlisted, slices.Equal))
	title := n.viewer.Identify(rules)
	if symmetric {
		title += ", using canonical, which other targets, avoided states and counting turn off"
	}
	return title
}

// illustrated is the notation of a file that has show.
type illustrated struct{ *notation }

func (n illustrated) Picture(ctx context.Context, key []uint64) (string, error) {
	picture, err := n.interpreter(ctx).Picture(key)
	if ctx.Err() != nil {
		return "", context.Cause(ctx)
	}
	if err != nil {
		return "", n.viewer.describe(&kernel.Failure{Key: key, Cause: eval.CallError{Cause: err, Call: n.viewer.Show}}, "")
	}
	return strings.TrimRight(picture, "\n"), nil
}
