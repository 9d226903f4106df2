package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules"
)

const statesGroup = "States"

// A question is what the verbs that take a puzzle share: its flags, and the limits.
type question struct {
	*limits
	described map[string][]string // by flag
}

// takePuzzle gives a verb the flags of every puzzle, the limits and --json.
func (a *app) takePuzzle(cmd *cobra.Command) question {
	settings := map[string][]string{}
	add := func(group string, flags []puzzle.Flag) {
		inGroup(cmd, group, func(set *pflag.FlagSet) {
			for _, f := range flags {
				note := func(value string) error {
					settings[f.Name] = append(settings[f.Name], value) // as text, for the puzzle to read
					return nil
				}
				if !f.IsSwitch() {
					set.Func(f.Name, Spell.Names(f.Usage), note)
				} else {
					set.BoolFunc(f.Name, Spell.Names(f.Usage), trueOrFalse(note))
				}
			}
		})
	}
	add(statesGroup, catalog.StateFlags)
	for _, kind := range catalog.Kinds {
		add(kind.Name, kind.Flags)
	}
	cmd.ValidArgsFunction = completePuzzle
	q := question{a.takeLimits(cmd), settings}
	cmd.Flags().BoolVar(&a.asJSON, "json", false, "print the answer as one JSON object")
	return q
}

// takeQuiet gives a verb -q.
func (a *app) takeQuiet(cmd *cobra.Command, usage string) *bool {
	quiet := cmd.Flags().BoolP("quiet", "q", false, usage)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if a.asJSON && *quiet {
			return errors.New("choose one of --json and -q")
		}
		return nil
	}
	return quiet
}

func trueOrFalse(use func(string) error) func(string) error {
	return func(value string) error {
		if _, err := strconv.ParseBool(value); err != nil {
			return errors.New("want true or false")
		}
		return use(value)
	}
}

// prepare has pose make an instance of the puzzle that the arguments describe, within the limits.
func (q question) prepare(args []string, pose func(*puzzle.Spec) (*puzzle.Instance, error)) (instance *puzzle.Instance, err error) {
	err = q.load(func() error {
		spec, err := q.spec(args)
		if err == nil {
			instance, err = pose(spec)
		}
		return err
	})
	return instance, err
}

func (q question) spec(args []string) (*puzzle.Spec, error) {
	if len(args) == 0 {
		return nil, errors.New("name a puzzle: " + phrase.Series(catalog.Names(), "or"))
	}
	kind, err := catalog.Find(args[0])
	if err != nil {
		return nil, err
	}
	spec := &puzzle.Spec{Name: args[0], Settings: q.described, Open: open, Notify: tell}
	spec.Workers, spec.Memory, spec.MaxStates = q.settings.Workers, q.settings.Loaded, q.settings.MaxStates
	if args = args[1:]; kind.File && len(args) > 0 {
		spec.File, args = args[0], args[1:]
	}
	if len(args) > 0 {
		return nil, fmt.Errorf("unexpected argument %s; put quotes around a value that holds spaces", text.Quote(args[0]))
	}
	return spec, catalog.Check(spec)
}

func open(name string) (io.ReadCloser, error) {
	if name == puzzle.StandardInput {
		return io.NopCloser(os.Stdin), nil
	}
	return os.Open(name)
}

func completePuzzle(_ *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	var names []cobra.Completion
	for _, kind := range catalog.Kinds {
		if strings.HasPrefix(kind.Name, typed) && !rules.IsFile(kind.Name) {
			names = append(names, cobra.CompletionWithDesc(kind.Name, kind.Summary))
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
