package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

func (a *app) check() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PUZZLE --solution FILE",
		Short: "Say whether a solution is legal and optimal",
		Example: examples(
			"check counter --to 6384 --solution moves.txt",
			"solve lock --to 0202 --json | fewest check lock --to 0202 --solution -",
		),
	}
	q := a.takePuzzle(cmd)
	file := cmd.Flags().String("solution", "", "the `FILE` with solve's output, or a list of moves or states; - for standard input")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var attempt puzzle.Attempt
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (instance *puzzle.Instance, err error) {
			instance, attempt, err = readAttempt(spec, *file)
			return instance, err
		})
		if err != nil {
			return err
		}
		verdict, err := answer.Check(q.ctx, instance, attempt, q.settings)
		if err != nil {
			return err
		}
		a.finish(q.ctx, verdict.Status)
		return show(a, verdict, a.out.Verdict)
	}
	return cmd
}

func readAttempt(spec *puzzle.Spec, file string) (instance *puzzle.Instance, attempt puzzle.Attempt, err error) {
	switch {
	case file == "":
		return nil, attempt, errors.New("no solution to check: give one with --solution FILE, or - for standard input")
	case file == puzzle.StandardInput && spec.File == file:
		return nil, attempt, errors.New("standard input cannot hold both the puzzle and the solution")
	}
	loaded, q, err := catalog.Load(spec)
	if err == nil {
		instance, err = loaded.Pose(q)
	}
	if err == nil {
		attempt, err = spec.Attempt(file, loaded, q, instance)
	}
	return instance, attempt, err
}
