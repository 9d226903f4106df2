package fewest

// A predecessor that Prev leaves out can hide the best path, and the path that is found shows nothing of it.
// Only a forward search can rule that out. So a small problem gets one, and a large one a sample.

import (
	"context"
	"errors"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

const smallStates, sampleStates = 1 << 10, 64

type finder func(context.Context, solve.Model, solve.Options) (solve.Outcome, error)

// find searches, and does so again without Prev if that is seen to be at fault.
func (q *query[S]) find(search finder, options solve.Options) (solve.Outcome, error) {
	found, err := search(q.ctx, q, options)
	options.Without, options.Strategy = options.Without|kernel.Reversible, control.Auto
	switch {
	case q.Reversible || found.Stats.Assumes&kernel.Reversible == 0:
		return found, err
	case errors.Is(err, control.ErrUnsteady): // the counting, which goes forwards, has found a better path
		return search(q.ctx, q, options)
	case !isSettled(found, err):
		return found, err
	}
	var sample []S
	again, small := &query[S]{Space: q.Space, ctx: q.ctx, starts: q.starts, goal: q.goal, opt: q.opt}, options
	small.MaxStates, small.Progress, small.Observe = smallStates, nil, func(_ kernel.Side, keys []uint64) {
		if len(sample) < sampleStates {
			sample = again.classes.codec.Decode(sample, keys)
		}
	}
	forwards, err := search(q.ctx, again, small)
	switch settled := isSettled(forwards, err); {
	case q.ctx.Err() != nil || settled && q.prefers(forwards, found):
		q.states, q.classes = again.states, again.classes
		return forwards, err
	case settled || q.prevHas(q.states.codec.Decode(sample, found.Path[:max(0, len(found.Path)-q.states.problem.Width)])):
		return found, nil
	}
	return search(q.ctx, q, options)
}

func isSettled(found solve.Outcome, err error) bool {
	return err == nil && (found.Limit == nil || errors.Is(found.Limit, control.ErrMaxCost))
}

// prefers reports whether a forward search has done better than an outcome. With costs, its path may have fewer free moves.
func (q *query[S]) prefers(forwards, found solve.Outcome) bool {
	return forwards.Verdict == solve.Answered && (found.Verdict != solve.Answered || found.Cost != forwards.Cost ||
		q.Next == nil && !slices.Equal(found.Path, forwards.Path) || found.All != nil && found.All.Count.Cmp(forwards.All.Count) != 0)
}

// prevHas reports whether the backward moves have each move from some states.
func (q *query[S]) prevHas(states []S) (has bool) {
	forward, backward := q.listers()
	same := q.equality()
	survives(func() {
		has = !slices.ContainsFunc(states, func(from S) bool {
			return slices.ContainsFunc(forward.list(from), func(move Move[S]) bool {
				return !same(from, move.To) && !leadsTo(backward.list(move.To), from, move.Cost, same)
			})
		})
	})
	return has
}

// leadsTo reports whether one of moves reaches a state for no more than a cost.
func leadsTo[S any](moves []Move[S], to S, cost int64, same func(a, b S) bool) bool {
	return slices.ContainsFunc(moves, func(move Move[S]) bool { return move.Cost <= cost && same(move.To, to) })
}
