// Package rules makes a puzzle of a rule file.
//
// Package script loads the file and defines what it means. A back end runs its
// functions, behind the seam in package eval. This package makes those a problem.
package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/backend"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
)

// Kind is the rule file. Its name is the file's.
var Kind = puzzle.Kind{
	Name:    "FILE.star",
	Summary: "your own puzzle, as a rule file; see fewest examples",
	Flags: []puzzle.Flag{
		{Name: "set", Usage: "give a param a value, as `NAME=VALUE` or NAME=@FILE"},
		{Name: "interpret", Usage: "compile nothing, to compare with the compiled rules"},
		{Name: "explain", Usage: "say on standard error which back end runs each function, and why"},
		{Name: "print-ir", Usage: "print the compiled rules on standard error"},
	},
	Load: load,
}

// IsFile reports whether a puzzle's name is that of a rule file.
func IsFile(name string) bool { return strings.EqualFold(filepath.Ext(name), ".star") }

type rules struct {
	*script.Script
	program      *backend.Program // nil if all is interpreted
	newEvaluator func(*eval.Interpreter) eval.Evaluator
	spec         *puzzle.Spec
	without      puzzle.Globs
	removed      []string // the moves that those took out

	interpreted atomic.Bool     // a move, a goal or a forbid has needed the interpreter
	noticed     sync.Map        // the lines and flags that the user has been told of
	tried       map[bool]*proof // by whether canonical was on
	analyses    analyses

	first, every *startList // once they are needed
	steps        int        // from the first start that was asked about, plus 1, if moves choose
}

func load(spec *puzzle.Spec) (puzzle.Puzzle, error) {
	source, err := script.Parse(spec.Name, spec)
	if err != nil {
		return nil, err
	}
	return loadSource(source, spec)
}

func loadSource(source *script.Source, spec *puzzle.Spec) (puzzle.Puzzle, error) {
	var shortcut script.Shortcut
	if !spec.Switch("interpret") {
		shortcut = backend.NewShortcut()
	}
	s, err := source.Load(spec.Settings["set"], spec, shortcut)
	if err != nil {
		return nil, err
	}
	r, err := newRules(s, spec)
	if err != nil {
		return nil, err
	}
	if spec.Switch("interpret") {
		r.interpreted.Store(true)
	} else {
		r.compile()
	}
	return r, nil
}

func newRules(s *script.Script, spec *puzzle.Spec) (*rules, error) {
	r := &rules{Script: s, spec: spec, tried: map[bool]*proof{}}
	if len(spec.Settings["without"]) == 0 {
		return r, nil
	}
	return r, r.removeMoves()
}

// Compiled implements puzzle.Script.
func (r *rules) Compiled() bool { return !r.interpreted.Load() }

func (r *rules) compile() {
	defer func() {
		// The interpreter can still do the job, so a fault in the compiler costs only speed.
		if fault := recover(); fault != nil {
			r.spec.Notice("%s: the compiler has a fault with this file (%v), so it runs on the much slower interpreter", r.Name, fault)
		}
	}()
	r.interpreted.Store(true)
	r.program = backend.Compile(r.Script)
	r.newEvaluator = r.program.NewEvaluator
	r.program.Use(backend.Choice(os.Getenv("FEWEST_BACKEND")))
	r.interpreted.Store(false)
	for _, c := range r.Calls() {
		if gap, ok := r.program.Gaps[c]; ok {
			r.fallBack(c, gap.Line, gap.What)
		}
	}
	if r.spec.Switch("explain") {
		r.spec.Notice("%s", r.program.Explain())
	}
	if r.spec.Switch("print-ir") {
		r.spec.Notice("the compiled rules, with the range of each value:\n%s", r.program.Listing())
	}
}

// noteUse is told each time that the interpreter has run a function.
func (r *rules) noteUse(c *script.Call) {
	if r.program != nil && r.program.Gaps[c].What == "" {
		r.fallBack(c, c.DefinedAt(), "something rare, such as a number past 64 bits or a very long loop or list,")
	}
}

// fallBack records that a function needs the interpreter, and says so once for each line.
func (r *rules) fallBack(c *script.Call, line int, what string) {
	if c != r.Estimate && c != r.Canonical {
		r.interpreted.Store(true)
	}
	if _, told := r.noticed.LoadOrStore(line, true); !told {
		r.spec.Notice("%s:%d: %s is not compiled, so %s runs on the much slower interpreter", r.Name, line, what, c.Role)
	}
}

func (r *rules) Syntax() puzzle.Syntax {
	return puzzle.Syntax{Spaced: true, Nested: true, IsState: func(value string) bool {
		// In a list a comma parts two states, so here it does not part two fields.
		items, _ := puzzle.Syntax{Spaced: true, Nested: true, IsState: func(string) bool { return false }}.Split(nil, value, nil)
		_, err := r.ParsePattern(value)
		return err == nil && len(items) == 1 && !strings.Contains(value, "\n")
	}}
}

func (r *rules) Pose(q puzzle.Query) (*puzzle.Instance, error) {
	asked := question{rules: r, goals: r.GoalPatterns, ownGoals: len(q.To) == 0}
	asked.symmetric = r.Canonical != nil && len(q.To)+len(q.Avoid) == 0
	var err error
	read := func(items ...puzzle.Item) (patterns []state.Pattern) {
		for _, item := range items {
			pattern, bad := r.ParsePattern(item.Text)
			if bad != nil && err == nil {
				err = item.Blame(bad)
			}
			patterns = append(patterns, pattern)
		}
		return patterns
	}
	var from state.Pattern
	if q.From != nil {
		from = read(*q.From)[0]
	}
	if asked.avoid = read(q.Avoid...); !asked.ownGoals {
		asked.goals = read(q.To...)
	}
	if err != nil {
		return nil, err
	}
	r.doubtCommas("avoid", q.Avoid, asked.avoid)
	r.doubtCommas("to", q.To, asked.goals)
	switch {
	case q.NoGoal:
		asked.goals, asked.ownGoals = nil, false
	case len(asked.goals)+len(r.Goals) == 0:
		return nil, fmt.Errorf("%s has no goal(...), so there is %w", r.Name, puzzle.ErrNoTarget)
	case r.Estimate != nil && len(asked.goals) > 0:
		asked.symmetric = false // the estimate is for those very states, not for their mirror images
	}
	starts := new(startList)
	switch asked.drafts = q.Drafts && q.From == nil && r.hasManyStarts(); {
	case q.From != nil:
		starts, err = r.startFrom(from)
	case !asked.drafts:
		starts, err = r.allStarts()
	}
	if err != nil {
		return nil, err
	}
	p, err := asked.pose(starts)
	if err == nil {
		p.Asked = q
	}
	return p, err
}

// doubtCommas gives notice of "x=1, y=2", which is two states but looks like the fields of one.
func (r *rules) doubtCommas(flag string, items []puzzle.Item, patterns []state.Pattern) {
	for i := 1; i < len(items); i++ {
		first, second := items[i-1].Text, items[i].Text
		disjoint := slices.EqualFunc(patterns[i-1], patterns[i], func(a, b int64) bool { return a == state.Any || b == state.Any })
		if !disjoint || !slices.ContainsFunc(r.spec.Settings[flag], func(value string) bool {
			return strings.Contains(value, first+","+second) || strings.Contains(value, first+", "+second)
		}) {
			continue
		}
		if _, told := r.noticed.LoadOrStore(flag, true); !told {
			r.spec.Notice("%v: the comma makes two states of %s and %s; for one with both, part them with a space", option.Name(flag), first, second)
		}
		return
	}
}
