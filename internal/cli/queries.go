package cli

import (
	"context"
	"errors"
	"time"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/puzzle"
)

// A giver prints the answer to one query.
type giver func(*puzzle.Instance, *answer.Solution) error

func (a *app) solveMany(ctx context.Context, loaded puzzle.Puzzle, queries []puzzle.Query, settings answer.Settings, give giver) error {
	flushed := time.Now()
	return answer.SolveEach(ctx, loaded, queries, settings, func(instance *puzzle.Instance, solution *answer.Solution) error {
		if solution == nil {
			a.out.Line("")
			return nil
		}
		a.finishMany(ctx, solution.Status)
		if err := give(instance, solution); err != nil || time.Since(flushed) < screenInterval {
			return err
		}
		flushed = time.Now()
		return a.flush()
	})
}

// solveStream answers each line as it comes, until the input or ctx ends.
func (a *app) solveStream(ctx context.Context, loaded puzzle.Puzzle, lines *puzzle.QueryReader, settings answer.Settings, give giver) error {
	stream := answer.NewStream(loaded, settings)
	answerLine := func(q puzzle.Query) error {
		a.progress.begin()
		instance, solution, err := stream.Solve(ctx, q)
		if err != nil {
			return err
		}
		a.finishMany(ctx, solution.Status)
		return give(instance, solution)
	}
	for {
		q, bad := lines.Next(ctx)
		switch {
		case ctx.Err() != nil:
			return overrun{settings.WhyStopped(context.Cause(ctx)), interrupted(ctx)}
		case errors.Is(bad, puzzle.ErrNoMoreQueries):
			return lines.Err()
		case bad == nil && q.Blank:
			a.out.Line("")
		case bad == nil:
			bad = answerLine(q)
		}
		if bad != nil && a.asJSON {
			_ = a.out.JSON(answer.Refusal{Status: answer.Refused, Reason: Spell.Error(bad)}) // text always encodes
		} else if bad != nil {
			a.progress.notice(Spell.Error(bad))
			a.out.Line("?")
		}
		if err := a.flush(); err != nil {
			return err
		}
	}
}
