package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fewest/fewest/internal/answer"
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

// takePuzzle gives a verb the flags of every puzzle, and the limits.
func (a *app) takePuzzle(cmd *cobra.Command) question {
	settings := map[string][]string{}
	add := func(group string, flags []puzzle.Flag) {
		inGroup(cmd, group, func(set *pflag.FlagSet) {
			for _, f := range flags {
				flag := set.VarPF(setting{settings, f.Name}, f.Name, "", Spell.Names(f.Usage))
				if !strings.Contains(f.Usage, "`") {
					flag.NoOptDefVal, flag.Value = "true", toggle{setting{settings, f.Name}}
				}
			}
		})
	}
	add(statesGroup, catalog.StateFlags)
	for _, kind := range catalog.Kinds {
		add(kind.Name, kind.Flags)
	}
	cmd.ValidArgsFunction = completePuzzle
	return question{a.takeLimits(cmd), settings}
}

// A setting is a flag whose values are kept as text, for the puzzle to read.
type setting struct {
	settings map[string][]string
	name     string
}

func (s setting) Set(value string) error {
	s.settings[s.name] = append(s.settings[s.name], value)
	return nil
}

func (setting) String() string { return "" }

// Type keeps help from showing a value for a switch; the others name theirs in backquotes.
func (setting) Type() string { return "bool" }

// A toggle is a setting that is on or off.
type toggle struct{ setting }

func (t toggle) Set(value string) error {
	if _, err := strconv.ParseBool(value); err != nil {
		return errors.New("want true or false")
	}
	return t.setting.Set(value)
}

// prepare gives read the puzzle that the arguments describe, within the limits. It returns what the search then needs.
func (q question) prepare(args []string, read func(*puzzle.Spec) error) (context.Context, answer.Settings, error) {
	return q.load(func() error {
		spec, err := q.spec(args)
		if err != nil {
			return err
		}
		return read(spec)
	})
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
