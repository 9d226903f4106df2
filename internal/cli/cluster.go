package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/external"
)

// A Cluster lends a sweep other machines. It tells the user of things through notify.
type Cluster interface {
	// Flags adds the flags that both ends share.
	Flags(*pflag.FlagSet)
	// Executor returns an executor for the sweep of a puzzle, once it has found a worker.
	Executor(ctx context.Context, spec *puzzle.Spec, notify func(string)) (external.Executor, error)
	// Work does parts of sweeps until ctx ends.
	Work(ctx context.Context, settings answer.Settings, notify func(string)) error
}

// ClusterMain is Main for the fewest-cluster command.
func ClusterMain(c Cluster) int {
	a := newApp()
	return a.run(a.clusterRoot(c))
}

// ClusterCommand is Command for fewest-cluster.
func ClusterCommand(c Cluster) *cobra.Command { return newApp().clusterRoot(c) }

func (a *app) clusterRoot(c Cluster) *cobra.Command {
	a.cluster = c
	sweep := a.sweep()
	sweep.Use, sweep.Short = "sweep PUZZLE --dir DIR", sweep.Short+", on the workers"
	sweep.Example = "  fewest-cluster sweep slide --size 4x4 --max-depth 27 --dir /shared/tiles"
	root := newRoot("fewest-cluster", "Sweep a puzzle on many machines, through a Temporal server", sweep, a.worker(), a.version())
	root.Long = "The server is found by TEMPORAL_ADDRESS and Temporal's other usual settings."
	root.Example = "  fewest-cluster worker\n" + sweep.Example
	c.Flags(sweep.Flags())
	return root
}

func (a *app) worker() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "worker",
		Short:   "Do parts of sweeps until stopped",
		Example: "  fewest-cluster worker --workers 8 --memory 16G",
		Args:    cobra.NoArgs,
	}
	bounds := &limits{progress: &a.progress}
	cmd.Flags().Func("workers", "do at most `N` parts at once (default: one a core)", bounds.setWorkers())
	cmd.Flags().Func("memory", "share this `SIZE` among them, such as 512M or 2G (default: most of what is free)", bounds.setMemory)
	a.cluster.Flags(cmd.Flags())
	cmd.RunE = func(*cobra.Command, []string) error {
		bounds.begin()
		return a.cluster.Work(bounds.ctx, bounds.settings, notice)
	}
	return cmd
}

// executor returns the executor for a sweep, or nil outside a cluster.
func (a *app) executor(ctx context.Context, spec *puzzle.Spec, dir string) (external.Executor, error) {
	switch {
	case a.cluster == nil:
		return nil, nil
	case dir == "":
		return nil, errors.New("name a folder that all the workers share, with --dir DIR")
	}
	return a.cluster.Executor(ctx, spec, a.progress.notice)
}
