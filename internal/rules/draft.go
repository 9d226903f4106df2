package rules

import (
	"context"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/search/halt"
)

// hasManyStarts reports whether there is more than one way to make a start.
func (r *rules) hasManyStarts() (many bool) {
	r.NewInterpreter(context.Background()).Draft(func(of int) int {
		many = many || of > 1
		return 0
	})
	return many
}

// drafter runs the start functions for one goroutine.
func (q *question) drafter(ctx context.Context) puzzle.Drafter {
	in, m := q.NewInterpreter(ctx), q.newMover(ctx)
	return func(pick func(of int) int) []uint64 {
		try := in.Draft(pick)
		switch {
		case ctx.Err() != nil:
			halt.With(context.Cause(ctx))
		case try.Err != nil:
			halt.With(q.Errorf(try.Err.Line, "%s\n  in start", try.Err.Message))
		case try.To == nil || m.barred(try.To)[0] != eval.No:
			return nil
		}
		return try.To
	}
}
