package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

var dialect = &syntax.FileOptions{Set: true, While: true, TopLevelControl: true, GlobalReassign: true}

// A longer file is refused before it is parsed.
const mostSource = 16 << 20

// Surroundings are what a file can reach as it loads.
type Surroundings interface {
	Text(file string) (string, error)
	IsFile(name string) bool
	Notice(format string, args ...any)
}

// A Source is a parsed rule file. It can be loaded many times, and at the same time.
type Source struct {
	name    string
	lines   []string
	tree    *syntax.File
	program *starlark.Program
}

// Load runs a rule file, with settings of the form NAME=VALUE for its params. The shortcut may be nil.
func Load(name string, settings []string, around Surroundings, shortcut Shortcut) (*Script, error) {
	source, err := Parse(name, around)
	if err != nil {
		return nil, err
	}
	return source.Load(settings, around, shortcut)
}

// Parse reads a rule file.
func Parse(name string, around Surroundings) (*Source, error) {
	text, err := around.Text(name)
	if err != nil {
		return nil, err
	}
	if len(text) > mostSource {
		return nil, fmt.Errorf("%s is longer than 16M, the most for a rule file", name)
	}
	source := &Source{name: name, lines: strings.Split(text, "\n")}
	s := source.declarations(around).Script
	if source.program, err = s.parse(text); err != nil {
		return nil, s.blame(err)
	}
	source.tree = s.Tree
	return source, nil
}

func (s *Script) parse(text string) (_ *starlark.Program, err error) {
	if err := checkWords(text); err != nil {
		return nil, err
	}
	if s.Tree, err = dialect.Parse(s.Name, text, 0); err != nil {
		return nil, s.diagnose(text, err)
	}
	if err := checkDepth(s.Tree); err != nil {
		return nil, err
	}
	removeGuards := addGuards(s.Tree)
	program, err := starlark.FileProgram(s.Tree, s.Predeclared.Has)
	if removeGuards(); err != nil {
		return nil, s.diagnose(text, err)
	}
	for _, habit := range s.latentHabits(s.Tree) {
		s.notify(habit.Error())
	}
	return program, nil
}

// Load is the function of that name.
func (source *Source) Load(settings []string, around Surroundings, shortcut Shortcut) (*Script, error) {
	d, err := source.run(settings, around, shortcut, loadAllowance, "")
	if err != nil {
		return nil, err
	}
	return d.Script, nil
}

// LoadQuickly is Load, but returns nil for a file that fails, or takes more than a few milliseconds' steps.
func (source *Source) LoadQuickly(settings []string, around Surroundings) *Script {
	d, err := source.run(settings, around, nil, allowance{steps: 100_000, spent: "it takes too long"}, "")
	if err != nil {
		return nil
	}
	return d.Script
}

// Default runs a file until it asks for a param, and returns that one's default, or nil, and the names that it has asked for.
func (source *Source) Default(settings []string, around Surroundings, shortcut Shortcut, param string) (starlark.Value, []string, error) {
	d, err := source.run(settings, around, shortcut, loadAllowance, param)
	if d.params == nil || err != nil && d.params.found == nil {
		return nil, nil, err
	}
	return d.params.found, slices.Sorted(maps.Keys(d.params.declared)), nil
}

func (source *Source) declarations(around Surroundings) *declarations {
	s := &Script{Name: source.name, Tree: source.tree, lines: source.lines, set: map[string]string{}}
	s.notify = func(message string) { around.Notice("%s", message) }
	d := &declarations{Script: s, moveLines: map[string]int{}}
	s.Predeclared = d.builtins()
	return d
}

// run returns what the file has declared, even after an error.
func (source *Source) run(settings []string, around Surroundings, shortcut Shortcut, most allowance, stopAt string) (d *declarations, err error) {
	once, long := &onceOver{Surroundings: around}, map[syntax.Position]bool{}
	for again := true; again; {
		d, once.met = source.declarations(once), 0
		if d.params, err = readSettings(settings, once); err != nil {
			return d, err
		}
		thread := d.newThread(context.Background())
		thread.shortcuts, d.params.sought = shortcuts{shortcut: shortcut, heats: map[syntax.Position]*heat{}, long: long}, stopAt
		thread.begin(most)
		d.Globals, err = source.program.Init(thread.Thread, d.Predeclared)
		again = thread.brokenOff
	}
	once.loaded = true
	if maps.DeleteFunc(d.Globals, func(name string, _ starlark.Value) bool { return strings.HasPrefix(name, guardPrefix) }); err != nil {
		return d, d.blame(err)
	}
	if err := d.finish(); err != nil {
		return d, err
	}
	if slip := cmp.Or(d.lateBinding(), d.changedArguments(), d.lint()); slip != nil {
		return d, slip
	}
	return d, nil
}

// onceOver passes on no notice twice, for a file that is begun again.
type onceOver struct {
	Surroundings
	met, given int
	loaded     bool // and so workers may call it at once
}

func (o *onceOver) Notice(format string, args ...any) {
	if !o.loaded {
		if o.met++; o.met <= o.given {
			return
		}
		o.given++
	}
	o.Surroundings.Notice(format, args...)
}

// blame words a failure to load.
func (s *Script) blame(err error) error {
	if bad, ok := errors.AsType[settingError](err); ok {
		return bad
	}
	if _, diagnosed := errors.AsType[*Error](err); diagnosed {
		return err
	}
	failure := s.explain(err, 0)
	failure.Message = strings.TrimPrefix(failure.Message, "fail: ") // the file's own words, for its user
	return failure
}
