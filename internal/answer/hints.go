package answer

import (
	"context"
	"encoding/json"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/solve"
)

// A HintWriter is given a state of play, the cost from there to a goal or -1, and a best move if there is one.
type HintWriter func(state string, remaining json.Number, move string) error

// giveHints goes through the states of play, nearest first. Of several best moves it gives the one declared first.
func giveHints(ctx context.Context, p *puzzle.Instance, audit *solve.AuditOutcome, write HintWriter) error {
	return played(p, func() {
		hints := audit.Hints(ctx)
		for state := range int32(audit.Index.Len()) {
			key, remaining, move := audit.Index.Key(state), json.Number("-1"), ""
			if audit.Winnable(state) {
				remaining = costOf(p, hints.Left(state).Bound())
			}
			if best := hints.Best(state); len(best) > 0 {
				move = puzzle.Step(p, key, audit.Index.Key(best[0])).Name
			}
			halt.If(write(p.Format(key), remaining, move))
		}
	})
}
