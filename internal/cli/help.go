package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

const groupNote = "group"

const exitCodes = `Exit codes:
  0 solved or complete   1 the answer is no   2 bad input   3 gave up at a limit`

// inGroup adds flags that help shows under one heading.
func inGroup(cmd *cobra.Command, group string, add func(*pflag.FlagSet)) {
	set := pflag.NewFlagSet(group, pflag.ContinueOnError)
	set.SortFlags, cmd.Flags().SortFlags = false, false
	add(set)
	set.VisitAll(func(flag *pflag.Flag) { flag.Annotations = map[string][]string{groupNote: {group}} })
	cmd.Flags().AddFlagSet(set)
}

func examples(lines ...string) string { return "  fewest " + strings.Join(lines, "\n  fewest ") }

// kindExamples are the arguments of a verb for each kind of puzzle, the simplest first.
var kindExamples = map[string][]string{
	"lock": {
		"lock --to 0202 --avoid 0201,0101,0102,1212,2002",
		"lock --symbols ABCDE --from ABE --to DDB",
	},
	"graph": {
		"graph --edges 'a,b b,c' --from a --to c",
		"graph flights.csv --from COS --to GSO --all",
		"graph roads.gr.gz --from 1 --to 76 --weighted",
	},
	"slide": {
		"slide --from '4 1 2/5 0 3'",
		"slide --from '14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15' --to '0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15'",
	},
	"ladder": {
		"ladder --from cold --to warm",
		"ladder --from hit --to cog --words hot,dot,dog,lot,log,cog --all",
	},
	"gene": {"gene --from AACC --to ATCG --bank AACG,ATCG"},
	"counter": {
		"counter --to 1234",
		"counter --ops '-1,*2,/3' --mod 0 --max 5000 --from 5 --to 997",
	},
	"FILE.star": {
		"jugs.star --set want=2",
		"jugs.star --from 'jug=[3,0]' --to 'jug=[0,3]'",
	},
}

// ExamplesOf returns some commands that solve a kind of puzzle.
func ExamplesOf(kind *puzzle.Kind) string {
	return "  fewest solve " + strings.Join(kindExamples[kind.Name], "\n  fewest solve ")
}

// explainMistakes makes help lead with examples, and each usage error one line with a suggestion.
func explainMistakes(root *cobra.Command) {
	root.SetHelpFunc(help)
	root.Args = cobra.ArbitraryArgs
	root.FParseErrWhitelist.UnknownFlags = true // the unknown verb before them is the cause
	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return cmd.Help()
		}
		var verbs []string
		for _, verb := range visible(cmd) {
			verbs = append(verbs, verb.Name())
		}
		if _, err := catalog.Find(args[0]); err == nil {
			verb := "solve"
			if !slices.Contains(verbs, verb) {
				verb = "sweep"
			}
			return fmt.Errorf("a verb comes first: try %s %s %s", cmd.Name(), verb, args[0])
		}
		return fmt.Errorf("there is no verb %s%s", text.Quote(args[0]), spelling.Hint(args[0], slices.Values(verbs)))
	}
	root.SetFlagErrorFunc(flagError)
}

func flagError(cmd *cobra.Command, err error) error {
	if bad, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return fmt.Errorf("--%s %s: %w", bad.GetFlag().Name, text.Quote(bad.GetValue()), bad.Unwrap())
	}
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok && unknown.GetSpecifiedShortnames() == "" {
		var names []string
		cmd.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, "--"+flag.Name) })
		typed := "--" + unknown.GetSpecifiedName()
		return fmt.Errorf("%s has no flag %s%s", cmd.Name(), text.Quote(typed), spelling.Hint(typed, slices.Values(names)))
	}
	return err
}

func visible(cmd *cobra.Command) []*cobra.Command {
	return slices.DeleteFunc(slices.Clone(cmd.Commands()), func(verb *cobra.Command) bool { return verb.Hidden })
}

// help prints a verb's page. Where a puzzle is named, the others are left out.
func help(cmd *cobra.Command, _ []string) {
	sections := []string{strings.TrimSpace(cmd.Short + ".\n\n" + cmd.Long)}
	add := func(heading, body string) {
		if body != "" {
			sections = append(sections, heading+":\n"+strings.TrimRight(body, "\n"))
		}
	}
	kinds, example := catalog.Kinds, cmd.Example
	if kind, err := catalog.Find(cmd.Flags().Arg(0)); err == nil {
		kinds = append(kinds[:0:0], kind)
		if cmd.Name() == "solve" {
			example = ExamplesOf(kind)
		}
	}
	add("Examples", example)
	if cmd.HasSubCommands() {
		add("Usage", "  "+cmd.CommandPath()+" VERB ...")
	} else {
		add("Usage", "  "+cmd.UseLine())
	}
	var verbs, puzzles strings.Builder
	for _, verb := range visible(cmd) {
		fmt.Fprintf(&verbs, "  %-11s %s\n", verb.Name(), verb.Short)
	}
	add("Verbs", verbs.String())
	takesPuzzle := cmd.Flags().Lookup("from") != nil
	for _, kind := range kinds {
		if takesPuzzle || !cmd.HasParent() {
			fmt.Fprintf(&puzzles, "  %-11s %s\n", kind.Name, kind.Summary)
		}
	}
	add("Puzzles", puzzles.String())
	add(statesGroup, flagsIn(cmd, statesGroup))
	for _, kind := range kinds {
		add("For "+kind.Name, flagsIn(cmd, kind.Name))
	}
	add("Flags", flagsIn(cmd, ""))
	add(limitsGroup, flagsIn(cmd, limitsGroup))
	if takesPuzzle {
		sections = append(sections, exitCodes)
	}
	_, _ = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(sections, "\n\n"))
}

func flagsIn(cmd *cobra.Command, group string) string {
	set := pflag.NewFlagSet(group, pflag.ContinueOnError)
	set.SortFlags = false
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if strings.Join(flag.Annotations[groupNote], "") == group {
			set.AddFlag(flag)
		}
	})
	return set.FlagUsagesWrapped(100)
}
