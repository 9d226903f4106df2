package answer

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/solve"
)

// PoseStarts poses a query with no goal from several starts, or with none from the puzzle's own.
// It gives notice of those at which play cannot begin, unless that is all of them.
func PoseStarts(loaded puzzle.Puzzle, q puzzle.Query, starts []puzzle.Item, notify func(error)) (*puzzle.Instance, error) {
	if q.NoGoal, q.Forwards, q.To = true, true, nil; len(starts) == 0 {
		return loaded.Pose(q)
	}
	var all, p *puzzle.Instance
	var skipped []error
	for _, start := range starts {
		var err error
		q.From = &start
		switch p, err = loaded.Pose(q); {
		case err != nil:
			return nil, err
		case whyNoStart(p) != "":
			skipped = append(skipped, start.Blame(errors.New(whyNoStart(p))))
		case all == nil:
			all = p.From(slices.Clone(p.Starts))
		case p.SpaceID != all.SpaceID || p.OwnStart && all.OwnStart:
			return nil, start.Blame(option.Errorf("%s and %s cannot be searched from together; ask about each in turn",
				text.Quote(start.Text), text.Quote(all.Format(all.Starts[:all.Width]))))
		case p.OwnStart: // only its own space has it
			all = p.From(slices.Concat(all.Starts, p.Starts))
		default:
			all.Starts = append(all.Starts, p.Starts...)
		}
	}
	if all == nil {
		return p, nil
	}
	for _, notice := range skipped {
		notify(notice)
	}
	return all, nil
}

// A Row is given a state, its least cost, and the state before it, which a start lacks. It must not keep them.
// Calls come one at a time, but on any goroutine.
type Row func(state []byte, cost decimal.Number, parent []byte) error

// Distances gives row all that the starts can reach, cheapest first, or if within is not nil all that costs
// no more. If the rows are not complete it returns why, and the cost below which they are. An error means bad input.
func Distances(ctx context.Context, p *puzzle.Instance, s Settings, within *decimal.Number, row Row) (_ Status, reason string, below json.Number, _ error) {
	if err := s.check(p); err != nil {
		return "", "", "", err
	}
	if reason := whyNoStart(p); reason != "" {
		return Impossible, reason, "", nil
	}
	most := int64(math.MaxInt64)
	if within != nil {
		most, _ = within.Units(p.Places)
	}
	s = s.withPlaces(p.Places)
	_, appends := p.Notation.(puzzle.Appender)
	rows := &rower{Instance: p, row: row, aside: appends && control.Cores(s.Workers) > 1}
	end, err := solve.EachDistance(ctx, p, s.ForSolve(), most, rows.visit)
	switch rows.busy.Wait(); {
	case rows.err != nil:
		return "", "", "", rows.err
	case err != nil:
		return "", "", "", s.explain(p, err)
	case end.Limit != nil:
		below = costOf(p, end.Stats.Bound)
		return GaveUp, s.WhyStopped(end.Limit) + "; every state that costs less than " + string(below) + " is listed", below, nil
	}
	return Complete, "", "", nil
}

// A rower hands batches to a Row.
type rower struct {
	*puzzle.Instance
	row           Row
	aside         bool // it works beside the search
	busy          sync.WaitGroup
	err           error
	state, parent []byte
}

func (w *rower) visit(r *solve.Reached) {
	if w.busy.Wait(); w.err != nil {
		halt.With(w.err)
	} else if w.aside {
		w.busy.Go(func() { w.write(r) })
	} else {
		w.write(r)
	}
}

func (w *rower) write(r *solve.Reached) {
	spell := func(dst []byte, key []uint64) []byte { return append(dst, w.Format(key)...) }
	if quick, ok := w.Notation.(puzzle.Appender); ok {
		spell = quick.AppendState
	}
	for i := 0; i < len(r.Costs) && w.err == nil; i++ {
		key, before := r.Keys[i*w.Width:][:w.Width], r.Parents[i*w.Width:][:w.Width]
		if w.state, w.parent = spell(w.state[:0], key), w.parent[:0]; !slices.Equal(key, before) {
			w.parent = spell(w.parent, before)
		}
		w.err = w.row(w.state, decimal.Number{Digits: r.Costs[i], Places: w.Places}, w.parent)
	}
}
