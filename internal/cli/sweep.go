package cli

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/safefile"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/report"
)

func (a *app) sweep() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sweep PUZZLE",
		Short: "Count the states at each distance from the start",
		Example: examples(
			"sweep lock --wheels 7",
			"sweep counter --components",
			"sweep counter --table distances.csv",
		),
	}
	q := a.takePuzzle(cmd)
	q.takeDir(cmd)
	components := cmd.Flags().Bool("components", false, "also count the strongly connected components")
	table := cmd.Flags().String("table", "", "write every state's distance to a CSV `FILE`, or with - to standard output")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch dir := q.settings.Dir; {
		case *table == safefile.Stdout && a.asJSON:
			return errors.New("--table - and --json both write to standard output; give --table a file's name")
		case *table == safefile.Stdout:
			a.printTo(os.Stderr) // so that a pipe gets only CSV
		case dir != "" && *table != "" && isIn(dir, *table):
			return errors.New("--table cannot be written in the folder of --dir, which holds only the search")
		}
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (*puzzle.Instance, error) {
			if err := answer.CheckSweep(spec); err != nil {
				return nil, err
			}
			spec.Whole = a.cluster != nil
			instance, err := catalog.Pose(spec, true)
			if err == nil {
				q.settings.Executor, err = a.executor(q.ctx, spec, q.settings.Dir)
			}
			return instance, err
		})
		if err != nil {
			return err
		}
		census, err := sweepInto(q.ctx, *table, instance, q.settings, answer.Extras{Components: *components})
		if err != nil {
			return err
		}
		a.finish(q.ctx, census.Status)
		return show(a, census, a.out.Census)
	}
	return cmd
}

// sweepInto sweeps, and writes the table if one is named. After a limit the
// table has the finished layers; after Ctrl-C the old file stays.
func sweepInto(ctx context.Context, name string, p *puzzle.Instance, s answer.Settings, extras answer.Extras) (*answer.Census, error) {
	if name == "" {
		return answer.Sweep(ctx, p, s, extras)
	}
	file, err := safefile.Create(name)
	if err != nil {
		return nil, err
	}
	defer file.Discard()
	table := report.NewTable(file.Writer)
	extras.Row = func(state string, distance int) error { return file.Explain(table.Row(state, distance)) }
	census, err := answer.Sweep(ctx, p, s, extras)
	if err != nil || census.States == 0 || census.Status == answer.GaveUp && interrupted(ctx) {
		return census, err
	}
	if err := file.Truncate(table.Through(census.Depth)); err != nil {
		return nil, err
	}
	return census, file.Commit()
}

// isIn reports whether a file would be in a folder.
func isIn(dir, file string) bool {
	dir, _ = filepath.Abs(dir)
	file, _ = filepath.Abs(file)
	return filepath.Dir(file) == dir
}
