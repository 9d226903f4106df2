package fewest

import (
	"cmp"
	"context"
	"iter"
	"math/big"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/solve"
)

// Solutions are all the optimal paths. Result holds the first.
// Two paths are the same if they pass through the same states.
type Solutions[S any] struct {
	Result[S]

	all   *solve.Solutions
	codec codec.Codec[S]
}

// SolveAll is Solve for every optimal path. It finds them without listing them,
// so there may be far more than could ever be listed. It ignores Canon.
func (sp Space[S]) SolveAll(ctx context.Context, start S, goal Goal[S], opt *Options) (Solutions[S], error) {
	q, options, err := sp.strict().forStrategy(opt).ask(ctx, goal.startsWith(start), goal, opt)
	if err = cmp.Or(goal.check(), err); err != nil {
		return Solutions[S]{}, err
	}
	found, err := solve.All(ctx, q, options)
	result, err := q.result(found, err)
	if err != nil {
		return Solutions[S]{Result: result}, err
	}
	return Solutions[S]{result, found.All, q.states.codec}, nil
}

// Count returns how many optimal paths there are.
func (s Solutions[S]) Count() *big.Int {
	if s.all == nil {
		return new(big.Int)
	}
	return new(big.Int).Set(s.all.Count)
}

// All lists the paths one at a time, in a fixed order. Each is the caller's to keep.
func (s Solutions[S]) All() iter.Seq[[]S] {
	return func(yield func([]S) bool) {
		if s.all == nil {
			return
		}
		for path := range s.all.All() {
			if !yield(s.codec.Decode(nil, path)) {
				return
			}
		}
	}
}
