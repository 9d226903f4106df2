package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

const usualLevels = 10

func (a *app) generate() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "generate PUZZLE",
		Short: "Find new levels that meet some expectations",
		Example: examples(
			"generate rooms.star --expect length=12 --expect unique=true",
			"generate crates.star --expect 'length>=15' --limit 3",
			"generate lock --to 5555 --expect length=18",
		),
	}
	q := a.takePuzzle(cmd)
	q.settings.Limit, cmd.Flag("limit").Usage = usualLevels, "find `N` levels (default 10)"
	expected := takeExpectations(cmd, "keep the levels whose audit has this `KEY=VALUE`, such as length=12; also != < <= > >=")
	var order answer.Order
	cmd.Flags().Func("seed", "draw by this `NUMBER`; the same one gives the same levels (default 0)", wholeNumber(0, func(n int64) { order.Seed = uint64(n) }))
	cmd.Flags().Func("tries", "give up after `N` candidates (default "+phrase.Grouped(answer.UsualTries)+", where they are drawn at random)",
		wholeNumber(1, func(n int64) { order.Tries = uint64(n) }))
	cmd.Flags().BoolVar(&order.Blind, "no-climb", false, "only draw at random, and never vary the best candidates")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if q.settings.Limit == 0 {
			return errors.New("--limit is how many levels to find, so it must be 1 or more")
		}
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (*puzzle.Instance, error) {
			loaded, asked, err := catalog.Load(spec)
			if asked.Drafts = true; err != nil {
				return nil, err
			}
			return loaded.Pose(asked)
		})
		if err != nil {
			return err
		}
		order.Expected, order.Progress = *expected, func(found int, tried uint64) {
			a.progress.showBar(found, q.settings.Limit, "levels, in "+phrase.Count(tried, "candidate"))
		}
		crop, err := answer.Generate(q.ctx, instance, q.settings, order)
		if err != nil {
			return err
		}
		if a.finish(q.ctx, crop.Status); crop.Status == answer.Complete && len(crop.Levels) == 0 {
			a.exit = exitNo
		}
		return show(a, crop, a.out.Crop)
	}
	return cmd
}
