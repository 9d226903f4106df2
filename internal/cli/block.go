package cli

import (
	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

func (a *app) block() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "block PUZZLE",
		Short: "Find the fewest states to avoid so that no solution is left",
		Example: examples(
			"block lock --to 555 --avoid 655,455",
			"block graph services.csv --from web --to database",
		),
	}
	q := a.takePuzzle(cmd)
	quiet := a.takeQuiet(cmd, "print only how many: -1 if impossible, ? at a limit")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		q.settings.CostOnly = *quiet
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (*puzzle.Instance, error) { return catalog.Pose(spec, false) })
		if err != nil {
			return err
		}
		found, err := answer.Block(q.ctx, instance, q.settings)
		if err != nil {
			return err
		}
		a.finish(q.ctx, found.Status)
		return show(a, found, func(*answer.Blockade) {
			switch {
			case !*quiet:
				a.out.Blockade(found, q.settings.Limit)
			case found.Size == nil:
				a.out.Line("?")
			default:
				if a.out.Line("%d", *found.Size); len(instance.Missing) > 0 { // a bare 0 would hide a misspelt name
					a.progress.notice(found.Reason)
				}
			}
		})
	}
	return cmd
}
