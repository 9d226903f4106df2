package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/play"
	"github.com/fewest/fewest/internal/solve"
)

// A message gives reasons for this many moves, and this many reasons or choices for each.
const mostRefused, mostReasons = 20, 3

// why says why a try is no step, or "" if it is one.
func (n *notation) why(ctx context.Context, try script.Try) string {
	q := n.viewer
	switch {
	case try.Err != nil:
		return try.Err.Error()
	case try.To == nil:
		return try.Why
	}
	in := n.interpreter(ctx)
	for _, forbid := range q.Forbids {
		if holds, _ := in.Test(forbid, try.To); holds {
			return fmt.Sprintf("it leads to %s, which the forbid at %s:%d rules out", n.Format(try.To), q.Name, forbid.Line)
		}
	}
	if slots := q.Layout.Unpack(try.To); slices.ContainsFunc(q.avoid, func(p state.Pattern) bool { return p.Matches(slots) }) {
		return "it leads to " + n.Format(try.To) + ", which is avoided"
	}
	return ""
}

// continues reports whether a folded name is another, or that and more choices.
func continues(name, beginning string) bool { return strings.HasPrefix(name+" ", beginning+" ") }

// WhyNot implements puzzle.Script.
func (n *notation) WhyNot(ctx context.Context, from []uint64, name string) string {
	var legal, reasons []string
	typed, known := puzzle.FoldMove(name), false
	for i := range n.viewer.Moves {
		move := &n.viewer.Moves[i]
		if declared := puzzle.FoldMove(move.Name); declared != typed && (!n.viewer.Chooses || !continues(typed, declared)) {
			continue
		}
		known = true
		for try := range n.interpreter(ctx).Explain(move, from) {
			// A try that is refused has made only some of its choices.
			tried := puzzle.FoldMove(try.Name)
			meant := tried == typed || try.To == nil && continues(typed, tried)
			switch why := n.why(ctx, try); {
			case why == "" && len(legal) <= mostReasons:
				legal = append(legal, text.Quote(try.Name))
			case why == "":
			case meant:
				return why
			case continues(tried, typed):
				reasons = withReason(reasons, why)
			}
		}
	}
	switch {
	case len(legal) > mostReasons:
		return "there it can be " + strings.Join(legal[:mostReasons], ", ") + " or others"
	case len(legal) > 0:
		return "there it can be only " + phrase.Series(legal, "or")
	case len(reasons) == 0 && known:
		return "the move has no such choice there"
	}
	return strings.Join(reasons, ", or ")
}

func withReason(reasons []string, why string) []string {
	if len(reasons) == mostReasons || slices.Contains(reasons, why) {
		return reasons
	}
	return append(reasons, why)
}

// WhyNotTo implements puzzle.Script.
func (n *notation) WhyNotTo(ctx context.Context, from []uint64, to string) string {
	for i := range n.viewer.Moves {
		for try := range n.interpreter(ctx).Explain(&n.viewer.Moves[i], from) {
			if try.To != nil && n.Format(try.To) == to {
				return text.Quote(try.Name) + " is not legal: " + n.why(ctx, try)
			}
		}
	}
	return ""
}

// Suggest says why each move is illegal, where no start has a legal one.
func (d diagnosis) Suggest(ctx context.Context, _ solve.Options) error {
	q := d.notation.viewer
	if len(q.Moves) == 0 || q.drafts || q.anyStartMoves(ctx) {
		return nil
	}
	first, words := q.key(q.starts, 0), []string{"the start has no legal move"}
	if len(q.starts) > len(first) {
		words[0] = "no start has a legal move, and at " + d.notation.Format(first)
	}
	for i := range min(len(q.Moves), mostRefused) {
		var reasons []string
		for try := range d.notation.interpreter(ctx).Explain(&q.Moves[i], first) {
			reasons = withReason(reasons, d.notation.why(ctx, try))
		}
		words = append(words, "for "+text.Quote(q.Moves[i].Name)+", "+strings.Join(reasons, ", or "))
	}
	if others := len(q.Moves) - mostRefused; others > 0 {
		words = append(words, "and so on for "+phrase.Count(others, "other move"))
	}
	if ctx.Err() != nil {
		return nil
	}
	return errors.New(words[0] + ": " + strings.Join(words[1:], "; "))
}

// anyStartMoves reports whether some start has a legal move, or may have if a limit hides that.
func (q *question) anyStartMoves(ctx context.Context) (moves bool) {
	simulator := play.New(ctx, &kernel.Problem{Space: kernel.Space{Width: q.Layout.Width}, Avoid: q.listed})
	err := halt.Catch(func() {
		m := q.newMover(ctx)
		for i := 0; !moves && i < len(q.starts)/m.width; i++ {
			for next := range slices.Chunk(m.Next(nil, m.key(q.starts, i)), m.width) {
				moves = moves || !simulator.IsAvoided(next)
			}
		}
	})
	return moves || err != nil
}
