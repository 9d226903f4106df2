package puzzles

import (
	"cmp"
	"context"
	"math/big"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/answer"
)

// A list of states is cut at this many.
const listed = 100

// An Audit judges a level. Play begins at the start and stops at a goal.
type Audit struct {
	_ struct{}

	Best  Solution // its States are nil if there is none
	Count *big.Int // of optimal paths

	States      uint64   // that play can reach, goals included
	Unwinnable  uint64   // of those, how many reach no goal
	Stuck       uint64   // of the unwinnable, how many have no move to another state
	FirstTrap   []string // the states of an optimal path to an unwinnable one, or nil
	UnusedMoves []string // those that are never legal in play

	Hardest     []string // up to 100 of the winnable states that cost the most to win from
	HardestCost float64

	Stats fewest.Stats
}

// Audit looks at every state that play can reach. A level with no solution is no error.
// After an error the audit has only Stats, and Best if that was found first.
func (p *Puzzle) Audit(ctx context.Context, opt *fewest.Options) (audit Audit, err error) {
	err = p.ask(ctx, opt, false, func(q *question) error {
		q.InWords = true
		instance, err := q.pose("")
		if err != nil {
			return err
		}
		found, err := answer.Audit(q.ctx, instance, q.Settings)
		if err != nil {
			return err
		}
		audit.Stats = statsOf(found.Stats, cmp.Or(found.Cost, found.AtLeast), found.Assumes)
		if best := found.Solution; best != nil {
			audit.Best = Solution{States: best.States, Moves: best.Moves, Pictures: best.Pictures, Cost: number(found.Cost), Assumes: found.Assumes}
		}
		if d := found.AuditDetails; d != nil {
			audit.Count, _ = new(big.Int).SetString(d.Count, 10)
			audit.States, audit.Unwinnable, audit.Stuck, audit.UnusedMoves = d.States, d.Unwinnable, d.Stuck, d.UnusedMoves
			if audit.Hardest, audit.HardestCost = d.Hardest.States, number(d.Hardest.Cost); d.FirstTrap != nil {
				audit.FirstTrap = d.FirstTrap.States
			}
		}
		return q.errorOf(found.Status, found.Reason, audit.Stats.Bound)
	})
	return audit, err
}
