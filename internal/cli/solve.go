package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
)

func (a *app) solve() *cobra.Command {
	var shown []string
	for _, kind := range catalog.Kinds {
		shown = append(shown, "solve "+kindExamples[kind.Name][0])
	}
	cmd := &cobra.Command{
		Use:     "solve PUZZLE",
		Short:   "Find a shortest solution, or prove that there is none",
		Example: examples(shown...),
	}
	q := a.takePuzzle(cmd)
	q.takeDir(cmd)
	quiet := a.takeQuiet(cmd, "print only the length: -1 if impossible, ? at a limit")
	cmd.Flags().BoolVar(&q.settings.Count, "count", false, "also count the optimal solutions")
	cmd.Flags().BoolVar(&q.settings.List, "all", false, "count the optimal solutions, and list up to --limit of them")
	queries := cmd.Flags().String("queries", "", "answer each line of a `FILE`: FROM, then optionally a tab and TO")
	stream := cmd.Flags().Bool("stream", false, "answer each of --queries as it comes, and go on after a bad one")
	cmd.Flags().Func("shortest", "list the `K` cheapest solutions that visit no state twice", wholeNumber(1, func(k int64) { q.settings.Shortest = int(k) }))
	each := a.takeEach(cmd, q)
	takeStrategy(cmd, &q.settings.Strategy)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if each.given() {
			return each.run(args, *quiet, nil)
		}
		if q.settings.TakesDir = *queries == ""; *queries != "" && q.settings.Dir != "" {
			return errors.New("--dir holds the search from one start, so it cannot go with --queries; solve each with the same --dir instead")
		}
		lengthOnly := *quiet || *queries != "" && !a.asJSON
		switch q.settings.CostOnly = lengthOnly; {
		case *stream && *queries == "":
			return errors.New("--stream needs lines to answer; add --queries -")
		case q.settings.Shortest > 0 && *queries != "" && !a.asJSON:
			return errors.New("--queries prints one line for each, so with --shortest it needs --json")
		}
		if s := &q.settings; s.Count || s.List {
			if s.Count = !lengthOnly; lengthOnly {
				notice("only the length is printed; --json would show the count")
			}
		}
		var (
			loaded puzzle.Puzzle
			asked  []puzzle.Query
			lines  *puzzle.QueryReader
		)
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (_ *puzzle.Instance, err error) {
			var base puzzle.Query
			switch loaded, base, err = loadToSolve(spec, q.settings, *queries); {
			case err != nil:
			case *stream:
				lines, err = spec.QueryReader(*queries, base, loaded)
			case *queries != "":
				asked, err = spec.Queries(*queries, base, loaded.Syntax())
			default:
				return loaded.Pose(base)
			}
			return nil, err
		})
		if err != nil {
			return err
		}
		missing := missingNames{seen: map[puzzle.Item]bool{}, progress: &a.progress}
		defer missing.countTheRest()
		told := ""
		give := func(instance *puzzle.Instance, solution *answer.Solution) error {
			if lengthOnly {
				if caveat := solution.Assumes.String(); caveat != "" && caveat != told {
					a.progress.notice(caveat)
					told = caveat
				}
				missing.add(instance, solution)
				a.out.Quiet(solution)
				return nil
			}
			solution.Explain(q.ctx, instance, q.settings)
			return show(a, solution, a.out.Solution)
		}
		if *stream {
			return a.solveStream(q.ctx, loaded, lines, q.settings, give)
		} else if *queries != "" {
			return a.solveMany(q.ctx, loaded, asked, q.settings, give)
		}
		solution, err := answer.Solve(q.ctx, instance, q.settings)
		if err != nil {
			return err
		}
		a.finish(q.ctx, solution.Status)
		return give(instance, solution)
	}
	return cmd
}

// loadToSolve returns the puzzle, and the query in the flags.
func loadToSolve(spec *puzzle.Spec, s answer.Settings, queries string) (puzzle.Puzzle, puzzle.Query, error) {
	if queries == puzzle.StandardInput && spec.File == queries {
		return nil, puzzle.Query{}, errors.New("standard input cannot hold both the puzzle and the queries")
	}
	loaded, q, err := catalog.Load(spec)
	q.Forwards = s.Strategy == control.BFS || s.Strategy == control.AStar || s.Strategy == control.IDAStar
	q.Saved = s.Dir != ""
	return loaded, q, err
}

func takeStrategy(cmd *cobra.Command, strategy *control.Strategy) {
	var names []string
	for _, name := range control.Strategies {
		names = append(names, string(name))
	}
	cmd.Flags().Func("strategy", "search by this `NAME`: "+phrase.Series(names, "or"), func(name string) error {
		if !slices.Contains(names, name) {
			return errors.New("want " + phrase.Series(names, "or"))
		}
		*strategy = control.Strategy(name)
		return nil
	})
	_ = cmd.RegisterFlagCompletionFunc("strategy", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}
