package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/safefile"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/draw"
	"github.com/fewest/fewest/internal/puzzle"
)

func (a *app) draw() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draw PUZZLE -o FILE",
		Short: "Draw the states by distance from the start, with an optimal path",
		Example: examples(
			"draw lock --wheels 2 --to 22 --avoid 01,11,21 -o lock.svg",
			"draw lock --to 5555 -o layers.svg",
			"draw crates.star --solution -o steps.svg",
			"draw graph --edges 'a,b b,c a,d' --from a --to c -o graph.dot",
		),
	}
	q := a.takePuzzle(cmd)
	name := cmd.Flags().StringP("output", "o", "", "write the drawing to this `FILE`, which ends in .svg or .dot")
	onlySolution := cmd.Flags().Bool("solution", false, "draw only an optimal solution, as a strip of pictures")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		format, ok := draw.FormatOf(*name)
		if *name == "" {
			return errors.New("name the drawing with -o FILE.svg or -o FILE.dot")
		} else if !ok {
			return fmt.Errorf("-o %s: want a name that ends in .svg or .dot", text.Quote(*name))
		}
		var hasGoal bool
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (instance *puzzle.Instance, err error) {
			if *onlySolution {
				return catalog.Pose(spec, false)
			}
			loaded, asked, err := catalog.Load(spec) // once, as standard input allows no more
			if err == nil {
				instance, hasGoal, err = catalog.PoseAnyGoal(loaded, asked)
			}
			return instance, err
		})
		if err != nil {
			return err
		}
		// A file that cannot be written is found out before the search.
		file, err := safefile.Create(*name)
		if err != nil {
			return err
		}
		defer file.Discard()
		var m *answer.Map
		if *onlySolution {
			m, err = answer.SolutionMap(q.ctx, instance, q.settings)
			format.Draw = format.DrawSolution
		} else {
			m, err = answer.MapOf(q.ctx, instance, q.settings, hasGoal, format.Scope)
		}
		if err != nil {
			return err
		}
		receipt := draw.ReceiptOf(m)
		if *onlySolution {
			receipt.States = nil // they were not counted
		}
		if a.finish(q.ctx, m.Status); a.exit != exitInterrupted {
			var drawing string
			drawing, receipt.Form = format.Draw(m)
			_, _ = io.WriteString(file, drawing) // a failure shows at Commit
			if err := file.Commit(); err != nil {
				return err
			}
			receipt.File = *name
		}
		return show(a, receipt, func(r draw.Receipt) { a.out.Line("%s", r.Line(m)) })
	}
	return cmd
}
