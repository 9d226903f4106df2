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
		Use:   "judge PROBLEM [FILE | -- COMMAND...]",
		Short: "Answer cases copied from an online judge, or find the smallest that breaks your solution",
		Long: "Cases come from standard input or FILE, one a line. With --test or a COMMAND, fewest makes the cases instead.\n" +
			"A COMMAND reads a JSON array of arguments a line, and prints a JSON answer a line.\nThe problems, with a case of each:",
		Example:   `  echo 'deadends = ["8888"], target = "0009"' | fewest judge 752` + "\n" + examples("judge 126 --explain cases.txt", "judge 752 --test mine.py", "judge 127 -- node mine.js"),
		ValidArgs: judge.Names(),
	}
	for _, j := range judge.Judges {
		cmd.Long += fmt.Sprintf("\n  %-5s %s\n          %s", j.Name, j.Title, j.Example)
	}
	bounds := a.takeLimits(cmd)
	explain := cmd.Flags().Bool("explain", false, "after each answer, print what solve would")
	cmd.Flags().BoolVar(&a.asJSON, "json", false, "print solve's JSON object for each case instead")
	encoding := cmd.Flags().String(catalog.EncodingFlag.Name, "", catalog.EncodingFlag.Usage)
	t := takeTrial(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if given := cmd.Flags().Changed; given("test") || given("cases") || given("seed") || cmd.ArgsLenAtDash() >= 0 {
			return a.runTrial(t, bounds, func() (*judge.Judge, *judge.Program, error) { return t.program(args, cmd.ArgsLenAtDash(), *encoding) })
		}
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
		settings.Count, settings.List = j.ListsAll, j.ListsAll && (*explain || a.asJSON)
		for _, c := range cases {
			solution, err := answer.Solve(ctx, c.Instance, settings)
			if err != nil {
				return err
			}
			a.finishMany(ctx, solution.Status)
			if *explain || a.asJSON {
				solution.Explain(ctx, c.Instance, settings)
			}
			if a.asJSON {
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
	input, err := readText(name, encoding)
	if err != nil {
		return nil, nil, err
	}
	cases, err := j.Read(input, puzzle.FileLabel(name))
	return j, cases, err
}

func readText(name, encoding string) (string, error) {
	return (&puzzle.Spec{Settings: map[string][]string{"encoding": {encoding}}, Open: open}).Text(name)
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
