package puzzles

import (
	"bytes"
	"context"
	"encoding/json"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/puzzle"
)

// A Verdict judges someone's solution.
type Verdict struct {
	_ struct{}

	Legal   bool // every step can be made
	Solved  bool // and the last reaches a goal
	Optimal bool // and no solution is better

	Cost float64 // of the steps, if they are legal
	Best float64 // of an optimal solution; -1 if there is none, or a limit hid it

	Step   int    // from 1, the first that is illegal or leaves every optimal path; or 0
	Reason string // for people to read, unless it is optimal

	Assumes []string // as in Solution
}

// Check judges steps, which are all names of moves, or all states. Any other step is an error. So is a limit,
// but only where it leaves the verdict open: if the steps are known to be a solution, the verdict still says so.
// It makes no use of a rule file's canonical, so it may need far more states than Solve does.
func (p *Puzzle) Check(ctx context.Context, steps []string, opt *fewest.Options) (verdict Verdict, err error) {
	const name = "the steps"
	list, _ := json.MarshalIndent(append([]string{}, steps...), "", "") // strings always can be
	list = bytes.Replace(list, []byte("\n"), nil, 1)                    // so that a message's line is the step's number
	err = p.ask(ctx, opt, false, func(q *question) error {
		instance, err := q.pose("")
		if err != nil {
			return err
		}
		attempt, err := (&puzzle.Spec{Files: map[string][]byte{name: list}}).Attempt(name, q.loaded, q.query, instance)
		if err != nil {
			return err
		}
		v, err := answer.Check(q.ctx, instance, attempt, q.Settings)
		if err != nil {
			return err
		} else if v.Status == answer.GaveUp {
			verdict = Verdict{Legal: v.Cost != "", Solved: v.Cost != "", Cost: number(v.Cost), Best: -1, Reason: v.Reason}
			return q.errorOf(v.Status, v.Reason, floor(v.AtLeast))
		}
		verdict = Verdict{
			Legal: v.Status != answer.Illegal, Solved: v.Status == answer.Optimal || v.Status == answer.Longer, Optimal: v.Status == answer.Optimal,
			Cost: number(v.Cost), Best: -1, Step: v.Step, Reason: v.Reason, Assumes: v.Assumes,
		}
		if v.Best != "" {
			verdict.Best = number(v.Best)
		}
		return nil
	})
	return verdict, err
}
