// Package catalog lists the kinds of puzzle.
package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/builtin/counter"
	"github.com/fewest/fewest/internal/builtin/graph"
	"github.com/fewest/fewest/internal/builtin/ladder"
	"github.com/fewest/fewest/internal/builtin/lock"
	"github.com/fewest/fewest/internal/builtin/slide"
	"github.com/fewest/fewest/internal/catalog/gallery"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules"
)

// Kinds has every kind, in the order that help shows them.
var Kinds = []*puzzle.Kind{
	&lock.Kind,
	&counter.Kind,
	&graph.Kind,
	&ladder.Kind,
	&ladder.GeneKind,
	&slide.Kind,
	&rules.Kind,
}

// StateFlags are those of every kind.
var StateFlags = []puzzle.Flag{
	{Name: "from", Usage: "start at this `STATE`"},
	{Name: "to", Usage: "reach any state in this `LIST`: a,b or a JSON array or @FILE"},
	{Name: "avoid", Usage: "never enter a state in this `LIST`"},
	{Name: "without", Usage: "remove the moves whose names match this `GLOB`, such as 'slide *'"},
	EncodingFlag,
}

// EncodingFlag is for every file that a command reads.
var EncodingFlag = puzzle.Flag{Name: "encoding", Usage: "read files in the encoding with this `NAME`, such as windows-1252 (default: UTF-8)"}

// Names returns the kinds' names.
func Names() (names []string) {
	for _, kind := range Kinds {
		names = append(names, kind.Name)
	}
	return names
}

// Find returns the kind with a name.
func Find(name string) (*puzzle.Kind, error) {
	if rules.IsFile(name) {
		return &rules.Kind, nil
	}
	if i := slices.IndexFunc(Kinds, func(kind *puzzle.Kind) bool { return kind.Name == name }); i >= 0 {
		return Kinds[i], nil
	}
	return nil, fmt.Errorf("there is no puzzle %s%s (choose %s)",
		text.Quote(name), spelling.Hint(name, slices.Values(Names())), phrase.Series(Names(), "or"))
}

// Check refuses settings that a spec's kind does not have.
func Check(spec *puzzle.Spec) error {
	kind, err := Find(spec.Name)
	if err != nil {
		return err
	}
	if len(spec.Settings["from"]) > 1 {
		return option.Errorf("{from} is given twice; there is one start")
	}
	if _, err := spec.Encoding(); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(spec.Settings)) {
		named := func(flag puzzle.Flag) bool { return flag.Name == name }
		if slices.ContainsFunc(StateFlags, named) || slices.ContainsFunc(kind.Flags, named) {
			continue
		}
		for _, other := range Kinds {
			if slices.ContainsFunc(other.Flags, named) {
				return option.Errorf("%v is for %s, not %s", option.Name(name), other.Name, spec.Name)
			}
		}
		var valid []string
		for _, flag := range slices.Concat(StateFlags, kind.Flags) {
			valid = append(valid, flag.Name)
		}
		return fmt.Errorf("%s has no setting %s; it has %s", spec.Name, text.Quote(name), phrase.Series(valid, "and"))
	}
	return nil
}

// Load returns a spec's puzzle and the query that its settings make.
func Load(spec *puzzle.Spec) (puzzle.Puzzle, puzzle.Query, error) {
	kind, err := Find(spec.Name)
	if err != nil {
		return nil, puzzle.Query{}, err
	}
	loaded, err := kind.Load(spec)
	if err != nil {
		return nil, puzzle.Query{}, withExample(spec, err)
	}
	q, err := spec.Query(loaded.Syntax())
	q.To, q.Avoid = puzzle.Expand(loaded, q.To), puzzle.Expand(loaded, q.Avoid)
	if kind != &rules.Kind && len(spec.Settings["without"]) > 0 {
		loaded = puzzle.Sifted(loaded, spec)
	}
	return loaded, q, err
}

// withExample says how to get a missing rule file that the gallery has.
func withExample(spec *puzzle.Spec, err error) error {
	if name, isFile := strings.CutSuffix(spec.Name, ".star"); isFile && errors.Is(err, fs.ErrNotExist) && slices.Contains(gallery.Names(), name) {
		return fmt.Errorf("%w; to get that example, run: fewest examples %s > %s", err, name, spec.Name)
	}
	return err
}

// Pose loads a spec and poses its query.
func Pose(spec *puzzle.Spec, noGoal bool) (*puzzle.Instance, error) {
	loaded, q, err := Load(spec)
	if err != nil {
		return nil, err
	}
	q.NoGoal = noGoal
	return loaded.Pose(q)
}

// PoseAnyGoal poses a query with its goal if it has one, and reports which.
func PoseAnyGoal(loaded puzzle.Puzzle, q puzzle.Query) (instance *puzzle.Instance, hasGoal bool, err error) {
	if instance, err = loaded.Pose(q); errors.Is(err, puzzle.ErrNoTarget) {
		q.NoGoal = true
		instance, err = loaded.Pose(q)
	}
	return instance, !q.NoGoal, err
}
