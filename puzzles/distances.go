package puzzles

import (
	"context"
	"encoding/json"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/puzzle"
)

// A Distance is the least cost of reaching a state.
type Distance struct {
	_ struct{}

	State  string
	Cost   float64
	Parent string // the state before it on an optimal path; "" at a start
}

// Distances returns all that starts can reach, cheapest first. With no starts it has the puzzle's own.
//
// After a limit it has every state that costs less than the Bound. So for all within a radius,
// set MaxCost or MaxMoves: a [*fewest.LimitError] then only says that there is more.
// MaxMemory does not count the list itself.
func (p *Puzzle) Distances(ctx context.Context, starts []string, opt *fewest.Options) (all []Distance, err error) {
	var items []puzzle.Item
	for _, start := range starts {
		items = append(items, puzzle.Item{Text: start})
	}
	err = p.ask(ctx, opt, false, func(q *question) error {
		instance, err := q.suit(answer.PoseStarts(q.loaded, q.query, items, p.source.notify))
		if err != nil {
			return err
		}
		status, reason, below, err := answer.Distances(q.ctx, instance, q.Settings, nil, func(state []byte, cost decimal.Number, parent []byte) error {
			all = append(all, Distance{State: string(state), Cost: number(json.Number(cost.String())), Parent: string(parent)})
			return nil
		})
		if err != nil {
			return err
		}
		return q.errorOf(status, reason, floor(below))
	})
	return all, err
}
