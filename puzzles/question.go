package puzzles

// From the library's options to package answer's settings, and from its outcomes to the library's errors.

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"sync"
	"time"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/machine"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

var fieldOf = map[string]string{
	"max-cost": "MaxCost", "max-depth": "MaxMoves", "max-states": "MaxStates", "memory": "MaxMemory",
	"workers": "Workers", "strategy": "Strategy", "dir": "Dir",
}

// spell is what a message calls an option.
var spell option.Speller = func(name string) string {
	if field, ok := fieldOf[name]; ok {
		return "Options." + field
	} else if name == "timeout" {
		return "the context's deadline"
	}
	return "the setting " + strconv.Quote(name)
}

// A wordedError has its own text, and a cause to match.
type wordedError struct {
	text  string
	cause error
}

func (e *wordedError) Error() string { return e.text }
func (e *wordedError) Unwrap() error { return e.cause }

func worded(err error) error {
	if err == nil || spell.Error(err) == err.Error() {
		return err
	}
	return &wordedError{spell.Error(err), err}
}

// A question is one call.
type question struct {
	answer.Settings
	ctx       context.Context // ends with the caller's, but as an interruption, which every answer reports with its bound
	loaded    puzzle.Puzzle
	query     puzzle.Query
	mostMoves int64
	places    int   // of the costs
	limit     error // the last that was met
}

// ask has do answer a question, and words its error.
func (p *Puzzle) ask(ctx context.Context, opt *fewest.Options, takesDir bool, do func(*question) error) error {
	opt = cmp.Or(opt, &fewest.Options{})
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case opt.MaxCost < 0 || opt.MaxMoves < 0 || opt.MaxMemory < 0 || opt.Workers < 0:
		return errors.New("MaxCost, MaxMoves, MaxMemory and Workers cannot be negative")
	case opt.Dir != "" && !takesDir:
		return errors.New("only Solve takes Options.Dir")
	}
	interruptible, interrupt := context.WithCancel(context.WithoutCancel(ctx))
	defer interrupt()
	defer context.AfterFunc(ctx, interrupt)()
	q := &question{ctx: interruptible, query: p.query}
	q.take(opt)
	err := p.source.lend(ctx, func(loaded puzzle.Puzzle) error {
		q.loaded = loaded
		return do(q)
	})
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return worded(err)
}

func (q *question) take(opt *fewest.Options) {
	q.Spell, q.Limit, q.Stopped = spell, listed, func(limit error) { q.limit = limit }
	q.Strategy, q.MaxStates, q.Workers, q.Dir = control.Strategy(opt.Strategy), opt.MaxStates, opt.Workers, opt.Dir
	q.MemoryLimit = sync.OnceValue(func() int64 {
		if opt.MaxMemory > 0 {
			return opt.MaxMemory
		}
		return max(machine.SpareMemory(), 1)
	})
	if q.query.Saved = opt.Dir != ""; opt.MaxCost > 0 {
		q.MostCost, q.CostFlag = decimal.Number{Digits: opt.MaxCost}, "max-cost"
	}
	q.mostMoves = int64(opt.MaxMoves)
	if opt.Progress != nil {
		q.Progress = func(s control.Stats) {
			for range q.places {
				s.Bound /= 10
			}
			opt.Progress(fewest.Stats{
				Bound: s.Bound, Seen: s.Seen, Expanded: s.Expanded, Memory: s.Memory,
				Elapsed: s.Elapsed, Engine: s.Engine, Unconfirmed: s.Assumes&kernel.Reversible != 0,
			})
		}
	}
}

// pose poses the query from a state, or if that is "" from the puzzle's start.
func (q *question) pose(state string) (*puzzle.Instance, error) {
	if state != "" {
		q.query.From = &puzzle.Item{Text: state}
	}
	return q.suit(q.loaded.Pose(q.query))
}

// suit settles what depends on the instance. Where moves have costs, answer refuses a limit on their number.
func (q *question) suit(p *puzzle.Instance, err error) (*puzzle.Instance, error) {
	if err != nil {
		return nil, err
	}
	if q.places = p.Places; q.mostMoves > 0 && (p.Weighted || q.CostFlag == "" || q.mostMoves <= q.MostCost.Digits) {
		q.MostCost, q.CostFlag = decimal.Number{Digits: q.mostMoves}, "max-depth"
	}
	return p, nil
}

// errorOf returns the error for a status.
func (q *question) errorOf(status answer.Status, reason string, bound int64) error {
	limit := &fewest.LimitError{Limit: "MaxStates", Bound: bound}
	switch {
	case status == answer.Impossible:
		return &wordedError{"impossible: " + reason, fewest.ErrImpossible}
	case status != answer.GaveUp:
		return nil
	case errors.Is(q.limit, context.Canceled):
		return q.limit
	case errors.Is(q.limit, control.ErrMaxCost):
		limit.Limit = fieldOf[q.CostFlag]
	case errors.Is(q.limit, memory.ErrFull):
		limit.Limit = "MaxMemory"
	case errors.Is(q.limit, control.ErrDiskFull):
		limit.Limit = "Dir"
	}
	return limit
}

func statsOf(s answer.Stats, bound json.Number, assumes answer.Assumes) fewest.Stats {
	return fewest.Stats{
		Bound: floor(bound), Seen: s.Seen, Expanded: s.Expanded, Memory: s.Memory,
		Elapsed: time.Duration(s.Seconds * float64(time.Second)), Engine: s.Engine, Unconfirmed: slices.Contains(assumes, "reversible"),
	}
}

// number returns a cost, or 0 if there is none.
func number(cost json.Number) float64 {
	x, _ := cost.Float64()
	return x
}

func floor(cost json.Number) int64 {
	exact, _ := decimal.Parse(string(cost))
	whole, _ := exact.Units(0)
	return whole
}
