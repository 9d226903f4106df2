// Package puzzles gives a Go program the puzzles of the fewest command: rule files,
// graph files and the built-in ones.
//
//	p, err := puzzles.Open(ctx, "jugs.star", puzzles.Settings{"set": {"want=4"}})
//	solution, err := p.Solve(ctx, nil)
//
// A rule file is Starlark, a dialect of Python. This is a whole one:
//
//	state(n = range(100))
//	start(n = 1)
//	goal(n = param("want", 77))
//
//	def step(s):
//	    s.n = choose([s.n + 1, s.n * 2])
//	    require(s.n < 100)
//
//	move("to", step)
//
// A graph file may be as plain as two nodes on each line. In the module's docs folder, rules.md
// teaches the language, graphs.md has the other formats, and puzzles.md the built-in puzzles' settings.
//
// States and moves are text, as the command prints them. Costs are exact decimals while
// the search runs, and float64 in its answer.
//
// The options and the errors are those of package fewest: [fewest.ErrImpossible], within
// an error that says why, a [*fewest.LimitError], or the context's cause. Any other error is bad
// input. With no Options.MaxMemory a search may take three quarters of the free memory. A Bound is rounded down.
package puzzles

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

// Settings are the command's flags for a puzzle, by name, with a value for each time that the
// flag would be given. "fewest help solve" lists them. A switch takes "true" or "false".
//
//	puzzles.Settings{"from": {"0000"}, "to": {"0202"}, "avoid": {"0201", "0101"}}
//	puzzles.Settings{"set": {"level=@level1.txt"}}
//	puzzles.Settings{"weighted": {"true"}, "columns": {"from,to,km"}}
type Settings map[string][]string

// A Puzzle is a loaded puzzle with its start, goal and avoided states. Many goroutines may ask it at once.
type Puzzle struct {
	source *source
	query  puzzle.Query
}

// Open loads the puzzle with a name: lock, counter, ladder, gene or slide; a rule file, whose name
// ends in .star; or else a graph file in any of the command's formats.
//
// If ctx ends first, Open returns at once, and the loading ends in the background.
func Open(ctx context.Context, name string, settings Settings) (*Puzzle, error) {
	return open(ctx, name, settings, func(name string) (io.ReadCloser, error) { return os.Open(name) })
}

// OpenFS is Open with every file, those in the settings too, read from fsys.
func OpenFS(ctx context.Context, fsys fs.FS, name string, settings Settings) (*Puzzle, error) {
	return open(ctx, name, settings, func(name string) (io.ReadCloser, error) { return fsys.Open(path.Clean(name)) })
}

// An Edge is a move in a graph.
type Edge struct {
	_ struct{}

	From, To string
	Cost     float64 // if no edge has one, each costs 1
	Name     string  // of the move; "From -> To" if empty
}

// Graph is Open for a graph in memory. Its edges are one-way, unless the settings say "undirected".
// A message counts them from 1.
func Graph(ctx context.Context, edges []Edge, settings Settings) (*Puzzle, error) {
	const name = "the edges"
	if len(edges) == 0 {
		return nil, errors.New("a graph needs at least one edge")
	}
	all := Settings{"format": {"csv"}, "no-header": {"true"}, "columns": {"2,3"}, "label": {"1"}}
	weighted := slices.ContainsFunc(edges, func(e Edge) bool { return e.Cost > 0 })
	if weighted {
		all["columns"], all["weighted"] = []string{"2,3,4"}, []string{"true"}
	}
	var table []byte
	for i, e := range edges {
		if e.From == "" || e.To == "" || !(e.Cost >= 0) {
			return nil, fmt.Errorf("%s:%d: an edge needs a From, a To and a Cost of 0 or more", name, i+1)
		}
		for _, cell := range []string{e.Name, e.From, e.To} { // all in quotes, so that none is taken for a comment
			table = append(append(append(table, '"'), strings.ReplaceAll(cell, `"`, `""`)...), `",`...)
		}
		if weighted {
			table = strconv.AppendFloat(table, e.Cost, 'g', -1, 64)
		} else {
			table = table[:len(table)-1]
		}
		table = append(table, '\n')
	}
	maps.Copy(all, settings)
	return open(ctx, name, all, func(file string) (io.ReadCloser, error) {
		if file == name {
			rows := bytes.NewReader(table)
			table = nil // it is read once
			return io.NopCloser(rows), nil
		}
		return os.Open(file)
	})
}

func open(ctx context.Context, name string, settings Settings, files func(string) (io.ReadCloser, error)) (*Puzzle, error) {
	if name == "" {
		return nil, errors.New("the name of a puzzle or a file is needed")
	}
	spec := puzzle.Spec{Name: name, Settings: settings.clone(), Open: files}
	if _, unknown := catalog.Find(name); unknown != nil {
		spec.Name, spec.File = "graph", name
	}
	if err := check(&spec); err != nil {
		return nil, worded(err)
	}
	source, query, err := newSource(ctx, spec)
	if _, unknown := catalog.Find(name); unknown != nil && errors.Is(err, fs.ErrNotExist) && !spec.IsFile(name) {
		err = fmt.Errorf("%w, and %w", err, unknown)
	}
	if err != nil {
		return nil, worded(err)
	}
	return &Puzzle{source, query}, nil
}

func (s Settings) clone() Settings {
	cloned := Settings{}
	for name, values := range s {
		cloned[name] = slices.Clone(values)
	}
	return cloned
}

// check also does what the command's parser of flags would.
func check(spec *puzzle.Spec) error {
	if err := catalog.Check(spec); err != nil {
		return err
	}
	kind, _ := catalog.Find(spec.Name)
	for _, flag := range kind.Flags {
		if _, present := spec.Settings[flag.Name]; present && flag.IsSwitch() {
			value, _ := spec.Setting(flag.Name)
			if _, err := strconv.ParseBool(value); err != nil {
				return fmt.Errorf(`%s takes "true" or "false"`, spell(flag.Name))
			}
		}
	}
	return nil
}

// With returns the puzzle with another "from", "to" or "avoid", and loads nothing again.
// Those that settings leaves out stay as they are.
func (p *Puzzle) With(settings Settings) (*Puzzle, error) {
	spec := p.source.spec
	spec.Settings, spec.Files = settings.clone(), nil
	for name := range settings {
		if name != "from" && name != "to" && name != "avoid" {
			return nil, fmt.Errorf(`only "from", "to" and "avoid" can change; for %q, open the puzzle again`, name)
		}
	}
	if err := catalog.Check(&spec); err != nil {
		return nil, worded(err)
	}
	spec.Settings["encoding"] = p.source.spec.Settings["encoding"]
	given, err := spec.Query(p.source.syntax)
	if err != nil {
		return nil, worded(err)
	}
	other := *p
	if _, ok := settings["from"]; ok {
		other.query.From = given.From
	}
	if _, ok := settings["to"]; ok {
		other.query.To = given.To
	}
	if _, ok := settings["avoid"]; ok {
		other.query.Avoid = given.Avoid
	}
	return &other, nil
}

// Notices returns what the command would have said on standard error so far, such as
// its guesses about a file. It keeps the first hundred.
func (p *Puzzle) Notices() []string {
	p.source.telling.Lock()
	defer p.source.telling.Unlock()
	return slices.Clone(p.source.notices)
}
