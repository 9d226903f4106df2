package answer

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sort"

	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// The statuses of a check, besides GaveUp.
const (
	Optimal    Status = "optimal"
	Longer     Status = "longer"
	Unfinished Status = "unfinished"
	Illegal    Status = "illegal"
)

// A Verdict is the answer to check.
type Verdict struct {
	Status  Status      `json:"status"`
	Length  int         `json:"length"`
	Cost    json.Number `json:"cost,omitempty"`
	Best    json.Number `json:"best,omitempty"` // -1 if there is no solution; absent if a limit hid it
	AtLeast json.Number `json:"at_least,omitempty"`
	Extra   json.Number `json:"extra,omitempty"`
	// Step, from 1, is the first illegal one, or the first to leave every optimal path.
	Step    int     `json:"step,omitempty"`
	Reason  string  `json:"reason,omitempty"`
	Assumes Assumes `json:"assumes,omitempty"`
	Stats   Stats   `json:"stats"`

	Weighted bool `json:"-"`
	Played   Path `json:"-"` // the legal steps, as far as Step; empty if there are very many
}

// Check judges an attempt. An error means bad input; a limit is a Verdict.
func Check(ctx context.Context, p *puzzle.Instance, attempt puzzle.Attempt, s Settings) (*Verdict, error) {
	s.Without = kernel.Symmetric
	var (
		r *replay
		v *Verdict
	)
	err := played(p, func() { r, v = replayBest(ctx, p, attempt) })
	if reason := s.WhyStopped(err); reason != "" {
		length := max(len(attempt.Steps), len(attempt.Moves), len(attempt.States)-1)
		return &Verdict{Status: GaveUp, Length: length, AtLeast: "0", Reason: "the replay stopped: " + reason, Stats: statsOf(p, control.Stats{})}, nil
	} else if err != nil {
		return nil, err
	}
	best, err := Solve(ctx, p, s)
	if err != nil {
		return nil, err
	}
	v.Best, v.AtLeast, v.Assumes, v.Stats = best.Cost, best.AtLeast, best.Assumes, best.Stats
	switch {
	case best.Status == Impossible && v.Status != "":
		v.Best = "-1"
	case best.Status == Impossible:
		err = r.falsePromise(ctx)
	case v.Status != "":
	case best.Status == GaveUp:
		v.Status, v.Reason = GaveUp, "the solution is legal, but it is not known whether it is optimal: "+best.Reason
	default:
		err = halt.Catch(func() { r.compare(ctx, v, best, s) })
	}
	if err == nil && v.Status != Optimal {
		err = r.show(ctx, v, s)
	}
	return v, err
}

// A verdict shows the steps that led to it, unless there are more than this.
const mostStepsShown = 10_000

func (r *replay) show(ctx context.Context, v *Verdict, s Settings) error {
	steps := len(r.names)
	if v.Status == Longer && v.Step > 0 {
		steps = v.Step
	}
	if steps > mostStepsShown || r.keys == nil {
		return nil
	}
	path, err := Settings{InWords: true}.pathOf(ctx, r.Instance, r.keys[:(steps+1)*r.Width])
	if path.Moves = r.names[:steps]; err == nil {
		v.Played = path
	} else if s.WhyStopped(err) != "" {
		return nil // the verdict stands without them
	}
	return err
}

// falsePromise returns the error for a solution that beats what the search found.
func (r *replay) falsePromise(ctx context.Context) error {
	if err := solve.Refute(ctx, &r.Problem, r.keys); err != nil {
		return r.Explain(err)
	}
	return errors.New("the solution beats what the search found, so a promise of the puzzle's is false")
}

// compare judges a legal solution against an optimal one.
func (r *replay) compare(ctx context.Context, v *Verdict, optimal *Solution, s Settings) {
	best, mine := r.costAlong(optimal.found.Path), r.costs[v.Length]
	switch {
	case mine == best:
		v.Status = Optimal
		return
	case mine.Less(best):
		halt.With(r.falsePromise(ctx))
	}
	v.Status, v.Extra = Longer, costOf(r.Instance, mine.Bound()-best.Bound())
	// Once a step has left every optimal path, no later one is back on one.
	unsure := false
	isOff := func(steps int) bool {
		spent, options := r.costs[steps], s.ForSolve()
		if spent.Cost > best.Cost {
			return true
		}
		options.MaxCost, options.CostLimit = best.Bound()-spent.Bound(), true
		found, err := solve.One(ctx, r.From(r.keys[steps*r.Width:][:r.Width]), options)
		unsure = unsure || err != nil || found.Limit != nil && !errors.Is(found.Limit, control.ErrMaxCost)
		return err != nil || found.Verdict != solve.Answered || spent.Plus(r.costAlong(found.Path)) != best
	}
	if len(r.Starts) > r.Width && isOff(0) {
		v.Step, v.Reason = 1, "no optimal path begins at "+r.Format(r.keys[:r.Width])
	} else {
		v.Step = 1 + sort.Search(v.Length-1, func(i int) bool { return isOff(i + 1) })
		v.Reason = fmt.Sprintf("step %d, %s, leaves every optimal path", v.Step, text.Quote(r.names[v.Step-1]))
	}
	if unsure {
		v.Step, v.Reason = 0, ""
	}
}

func (r *replay) costAlong(keys []uint64) (total kernel.PathCost) {
	for at := r.Width; at < len(keys); at += r.Width {
		total = total.Then(puzzle.Step(r.Notation, keys[at-r.Width:at], keys[at:at+r.Width]).Cost)
	}
	return total
}
