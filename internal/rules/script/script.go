// Package script loads a rule file, and runs its functions on the Starlark
// interpreter, which defines what they mean.
package script

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/rules/state"
)

// MostMoves is how many moves a file can declare.
const MostMoves = 1 << 16

// A Script is a loaded rule file. Its values are frozen, so workers can share it.
type Script struct {
	Name   string
	Layout *state.Layout
	Starts []Start
	Moves  []Move

	Goals, Forbids            []*Call
	GoalPatterns              []state.Pattern
	Estimate, Canonical, Show *Call
	Reversible                int // the line that promises it, or 0

	Chooses, Pays bool // the file names the built-in choose, or pay

	Weighted bool
	Places   int // costs are in units of this many decimal places

	// Mixed says that a one_of has both bools and numbers, so the file means True and 1 to differ.
	Mixed bool

	Tree                 *syntax.File // resolved
	Globals, Predeclared starlark.StringDict

	lines  []string
	set    map[string]string // the params that differ from their defaults
	notify func(string)
	large  bool // it keeps values that one step takes long to copy
}

// A Call is a function that takes a state, with its further arguments.
type Call struct {
	Fn   starlark.Callable
	Args starlark.Tuple
	Line int    // where it was declared
	Role string // what messages call it

	// A move may have lost some steps: all those that choose, or those whose names Drops is true of.
	NoChoices bool
	Drops     func(name string) bool
}

// A Move is a Call that changes the state.
type Move struct {
	Call
	Name string
	// Cost is what a step costs if it never pays. If it does, that is added to Cost if HasCost, and else to 0.
	Cost    int64
	HasCost bool
}

// Calls returns every function of a state that the file has declared, the moves first.
func (s *Script) Calls() (calls []*Call) {
	for i := range s.Moves {
		calls = append(calls, &s.Moves[i].Call)
	}
	calls = slices.Concat(calls, s.Goals, s.Forbids, []*Call{s.Estimate, s.Canonical, s.Show})
	return slices.DeleteFunc(calls, func(c *Call) bool { return c == nil })
}

// Identify writes the file's text and its params, and returns a title for them.
func (s *Script) Identify(w io.Writer) (title string) {
	title = filepath.Base(s.Name)
	for _, name := range slices.Sorted(maps.Keys(s.set)) {
		fmt.Fprintf(w, "%q=%s\n", name, s.set[name])
		title += fmt.Sprintf(" %s=%.20s", name, s.set[name])
	}
	fmt.Fprintf(w, "\n%s", strings.TrimRight(strings.Join(s.lines, "\n"), "\n"))
	return title
}

// An Error is a fault at a line of a rule file.
type Error struct {
	File    string
	Line    int // 0 for the file as a whole
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.File + ": " + e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Errorf returns an Error at a line.
func (s *Script) Errorf(line int, format string, args ...any) *Error {
	return &Error{s.Name, line, fmt.Sprintf(format, args...)}
}

const wrongArguments = `^function \S+ (accepts|missing|got) `

// explain gives one of Starlark's errors its line, or else the given one, and advice where there is any.
func (s *Script) explain(err error, line int) *Error {
	message := err.Error()
	if bad, ok := errors.AsType[syntax.Error](err); ok {
		line, message = int(bad.Pos.Line), bad.Msg
		if message == excessiveNesting {
			return s.Errorf(line, "brackets, blocks or operators are nested too deep; give the inner parts names of their own")
		}
	}
	if bad, ok := errors.AsType[*starlark.EvalError](err); ok {
		frames := bad.CallStack
		if len(frames) > 0 && lazy.Regexp(wrongArguments).MatchString(bad.Msg[:min(len(bad.Msg), 1000)]) {
			frames = frames[:len(frames)-1] // the fault is in the call, not in the def
		}
		for _, frame := range frames {
			if frame.Pos.Filename() == s.Name && frame.Pos.Line > 0 {
				line = int(frame.Pos.Line)
			}
		}
		message = strings.TrimPrefix(bad.Msg, "Starlark computation cancelled: ")
		if len(frames) == 0 && strings.Contains(message, " missing ") {
			message += `; a function is given the state, and then what follows it in move(...), as in move("left", step, -1)`
		}
		if name, at := s.hidden(bad); name != "" {
			return s.Errorf(at, "%s; the file's own %s hides the built-in, so give it another name", message, name)
		}
	}
	return s.Errorf(line, "%s", withAdvice(message))
}

// misspelt offers the built-in that a name is close to, if any. Starlark offers only the file's own names.
func (s *Script) misspelt(name string) string {
	const shortest = 4
	nearest, _ := spelling.Nearest(name, slices.Values(s.Predeclared.Keys()))
	if len(name) < shortest || !strings.HasPrefix(nearest, name[:2]) || max(len(name), len(nearest)) > min(len(name), len(nearest))+1 {
		return ""
	}
	return " (did you mean " + nearest + "?)"
}

// hidden returns the built-in that a failed call was meant for, and its line, if the file has reused the name.
func (s *Script) hidden(bad *starlark.EvalError) (name string, line int) {
	if !lazy.Regexp(`^invalid call of non-function|` + wrongArguments).MatchString(bad.Msg) {
		return "", 0
	}
	for _, frame := range bad.CallStack {
		line = int(frame.Pos.Line)
		call := lazy.Regexp(`^\s*(\w+)\(`).FindStringSubmatch(s.line(line))
		if call != nil && s.Globals.Has(call[1]) && s.Predeclared.Has(call[1]) {
			return call[1], line
		}
	}
	return "", 0
}

func (s *Script) line(n int) string {
	if n < 1 || n > len(s.lines) {
		return ""
	}
	return s.lines[n-1]
}
