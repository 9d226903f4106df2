package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

func (a *app) distances() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "distances PUZZLE",
		Short: "Print the least cost from the starts to every state, as CSV",
		Example: examples(
			"distances graph roads.csv --weighted --from north,south --within 15",
			"distances lock --wheels 3 --avoid 001",
		),
	}
	q := a.takePuzzle(cmd)
	cmd.Flag("from").Usage = "start at any state in this `LIST`: a,b or a JSON array or @FILE"
	cmd.Flag("json").Hidden = true
	var within *decimal.Number
	cmd.Flags().Func("within", "list only the states that cost `N` or less", cost(func(n decimal.Number) { within = &n }))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if a.asJSON {
			return errors.New("distances prints CSV, and has no --json")
		}
		from := q.described["from"]
		delete(q.described, "from") // elsewhere it is one state
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (*puzzle.Instance, error) {
			loaded, asked, err := catalog.Load(spec)
			if err != nil {
				return nil, err
			}
			if len(asked.To) > 0 {
				notice("distances has no goal, so --to is not used")
			}
			spec.Settings["from"] = from
			starts, err := spec.List("from", loaded.Syntax())
			if err == nil && from != nil && len(starts) == 0 {
				err = errors.New("--from names no state")
			}
			if err != nil {
				return nil, err
			}
			return answer.PoseStarts(loaded, asked, starts, tell)
		})
		if err != nil {
			return err
		}
		status, reason, _, err := answer.Distances(q.ctx, instance, q.settings, within, a.out.Distances())
		if a.finish(q.ctx, status); reason != "" {
			a.progress.notice(strings.ReplaceAll(string(status), "_", " ") + ": " + reason)
		}
		return err
	}
	return cmd
}
