package fewest

import (
	"cmp"
	"context"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A Census counts the states at each distance from the starts.
type Census struct {
	_ struct{}

	Layers []uint64 // after an error, the layers that were finished
	Stats  Stats
}

// Sweep visits every state that the starts can reach, nearest first. It counts
// moves and ignores their costs.
//
// Visit may be nil. It is called on the caller's goroutine with each layer, in
// one or more batches and in no fixed order; copy a batch to keep it. If it
// returns an error, the sweep stops and returns that error. With Options.Dir
// it is also given the layers that earlier calls stored.
func (sp Space[S]) Sweep(ctx context.Context, starts []S, visit func(depth int, batch []S) error, opt *Options) (Census, error) {
	q, options, err := sp.ask(ctx, starts, Goal[S]{}, opt)
	if err != nil {
		return Census{}, err
	}
	q.countMoves(&options)
	options.Without, q.layered = options.Without&^kernel.Symmetric, options.Dir == ""
	var (
		visitor solve.Visitor
		batch   []S
	)
	if visit != nil {
		visitor.Layer = func(depth int, keys []uint64) {
			batch = q.classes.decode(batch[:0], keys)
			if err := cmp.Or(visit(depth, batch), context.Cause(ctx)); err != nil {
				halt.With(err)
			}
		}
	}
	census, err := solve.Sweep(ctx, q, options, visitor)
	return Census{Layers: census.Layers, Stats: statsOf(census.Stats)}, q.errorOf(census.Ending, err)
}
