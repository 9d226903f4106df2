package fewest

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A Result is an optimal path. After an error it has only Stats.
type Result[S any] struct {
	_ struct{}

	Path  []S       // from the start to a goal, both included
	Moves []Move[S] // Moves[i] leads from Path[i] to Path[i+1]
	Cost  int64
	Stats Stats
}

// Solve returns a path of least cost from start to goal.
//
// The error is [ErrImpossible] if there is none, a [*LimitError] at a limit,
// a [*PanicError] if a function panics, and the context's cause if it was cancelled.
func (sp Space[S]) Solve(ctx context.Context, start S, goal Goal[S], opt *Options) (Result[S], error) {
	q, options, err := sp.forStrategy(opt).ask(ctx, goal.startsWith(start), goal, opt)
	if err = cmp.Or(goal.check(), err); err != nil {
		return Result[S]{}, err
	}
	if result, done, err := q.solveSmall(&options); done {
		return result, err
	}
	if goal.estimate != nil && goal.test == nil && options.Dir == "" {
		options.Without |= kernel.Symmetric // the estimate is for the listed states, not for their mirror images
	}
	_, backward := q.listers()
	oneSided := q.opt.Strategy == Auto && goal.estimate == nil && (goal.test != nil || !backward.given())
	q.layered = q.Next != nil && options.Dir == "" && (oneSided || q.opt.Strategy == BFS)
	return q.result(solve.One(ctx, q, options))
}

// result replays a path of keys as the caller's own moves.
func (q *query[S]) result(found solve.Outcome, err error) (Result[S], error) {
	return q.resultOf(found.Ending, err, func() (result Result[S]) {
		result.Path = q.states.decode(make([]S, 0, len(found.Path)/q.states.problem.Width), found.Path)
		result.Moves, result.Cost = q.replay(result.Path), found.Cost
		return result
	})
}

// resultOf has build, which may halt, make the result of a search that found a path.
func (q *query[S]) resultOf(end solve.Ending, err error, build func() Result[S]) (Result[S], error) {
	failed := Result[S]{Stats: statsOf(end.Stats)}
	if err := q.errorOf(end, err); err != nil {
		return Result[S]{Stats: failed.Stats.after(err)}, err
	}
	var result Result[S]
	err = halt.Catch(func() { result = build() })
	result.Stats = failed.Stats
	if err == nil && q.allFree() && int64(len(result.Moves)) > q.opt.MaxCost {
		err = errAllFree
	}
	if err = cmp.Or(context.Cause(q.ctx), q.explain(err, end.Stats)); err != nil {
		return failed, err
	}
	return result, nil
}

// replay returns the moves along a path, and puts in it the states as they made them. It may halt.
func (q *query[S]) replay(path []S) []Move[S] {
	same, moves, i := q.equality(), make([]Move[S], len(path)-1), 0
	if at := slices.IndexFunc(q.starts, func(start S) bool { return same(start, path[0]) }); at >= 0 {
		path[0] = q.starts[at]
	}
	var next []S
	named := make([]Move[S], 0, 8)
	defer blame(path[:len(moves)], &i)
	for ; i < len(moves); i++ {
		q.checkContext()
		from, to, best := path[i], path[i+1], &moves[i]
		isTo := func(s S) bool { return same(s, to) }
		if q.Moves != nil {
			named = slices.DeleteFunc(codec.AppendTo(named[:0], q.Moves, from), func(move Move[S]) bool { return !isTo(move.To) })
		}
		if q.Next != nil {
			next = codec.AppendTo(next[:0], q.Next, from)
		}
		switch at := slices.IndexFunc(next, isTo); {
		case q.Next == nil && len(named) > 0: // the cheapest, and of those the first
			*best = slices.MinFunc(named, func(a, b Move[S]) int { return cmp.Compare(a.Cost, b.Cost) })
		case at < 0:
			halt.With(fmt.Errorf("fewest: no move leads from %v to %v; Key, Pack, Unpack or Canon breaks its promise", from, to))
		default:
			if best.To, best.Cost = next[at], 1; len(named) > 0 {
				best.Name = named[0].Name
			}
			if err := q.checkUnitCosts(from); err != nil {
				halt.With(err)
			}
		}
		path[i+1] = best.To
	}
	return moves
}
