package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/judge"
	"github.com/fewest/fewest/internal/puzzle"
)

func (a *app) judge() *cobra.Command {
	cmd := &cobra.Command{
		Use:       "judge PROBLEM [FILE]",
		Short:     "Answer cases copied from an online judge, one a line, as it counts",
		Long:      "Cases come from standard input or FILE. The problems, with a case of each:",
		Example:   `  echo 'deadends = ["8888"], target = "0009"' | fewest judge 752` + "\n" + examples("judge 126 --explain cases.txt"),
		ValidArgs: judge.Names(),
	}
	for _, j := range judge.Judges {
		cmd.Long += fmt.Sprintf("\n  %-5s %s\n          %s", j.Name, j.Title, j.Example)
	}
	bounds := a.takeLimits(cmd)
	explain := cmd.Flags().Bool("explain", false, "after each answer, print what solve would")
	asJSON := cmd.Flags().Bool("json", false, "print solve's JSON object for each case instead")
	encoding := cmd.Flags().String(catalog.EncodingFlag.Name, "", catalog.EncodingFlag.Usage)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		var (
			j     *judge.Judge
			cases []judge.Case
		)
		err := bounds.load(func() (err error) {
			j, cases, err = readCases(args, *encoding)
			return err
		})
		if err != nil {
			return err
		}
		ctx, settings := bounds.ctx, bounds.settings
		settings.Count, settings.List = j.ListsAll, j.ListsAll && (*explain || *asJSON)
		for _, c := range cases {
			solution, err := answer.Solve(ctx, c.Instance, settings)
			if err != nil {
				return err
			}
			a.finishMany(ctx, solution.Status)
			if *explain || *asJSON {
				solution.Explain(ctx, c.Instance, settings)
			}
			if *asJSON {
				err = a.out.JSON(solution)
			} else if err = a.verdict(ctx, j, solution); *explain {
				a.out.Solution(solution)
			}
			if err != nil {
				return err
			}
		}
		return nil
	}
	return cmd
}

func readCases(args []string, encoding string) (*judge.Judge, []judge.Case, error) {
	if len(args) == 0 || len(args) > 2 {
		return nil, nil, errors.New("name one problem (" + phrase.Series(judge.Names(), "or") + "), and give its cases on standard input")
	}
	j, err := judge.Find(args[0])
	if err != nil {
		return nil, nil, err
	}
	name := append(args, puzzle.StandardInput)[1]
	if name == puzzle.StandardInput && term.IsTerminal(int(os.Stdin.Fd())) {
		notice("paste the cases, then end the input with Ctrl-D")
	}
	input, err := (&puzzle.Spec{Settings: map[string][]string{"encoding": {encoding}}, Open: open}).Text(name)
	if err != nil {
		return nil, nil, err
	}
	cases, err := j.Read(input, puzzle.FileLabel(name))
	return j, cases, err
}

// verdict prints what the judge expects.
func (a *app) verdict(ctx context.Context, j *judge.Judge, s *answer.Solution) error {
	switch {
	case s.Status == answer.GaveUp:
		a.out.Line("?")
	case j.ListsAll:
		err := a.out.Lists(s.Each(ctx))
		if ctx.Err() != nil {
			a.finish(ctx, answer.GaveUp)
			tell(fmt.Errorf("the list is cut short: %w", context.Cause(ctx)))
		}
		return err
	case s.Status == answer.Impossible:
		a.out.Line("%d", j.None)
	default:
		a.out.Line("%d", *s.Length+j.Plus)
	}
	return nil
}
