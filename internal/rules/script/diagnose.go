package script

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/base/lazy"
)

const mostFaults = 50

// diagnose looks for every fault in a file that does not parse or resolve. It puts a stub
// in place of each statement that does not parse, so that the rest can be examined.
func (s *Script) diagnose(source string, first error) error {
	var (
		faults     []*Error
		mended     strings.Builder
		line       = 1
		stubbed    = map[string]bool{} // the names that the stubs may have lost
		statements = statementsOf(source)
	)
	for i, st := range statements {
		if len(faults) > mostFaults {
			break
		}
		text := st.text
		if found := s.faultsOf(st); found != nil {
			faults, text = append(faults, found...), stubFor(st, i+1 < len(statements) && len(statements[i+1].indent) > len(st.indent))
			for name := range strings.FieldsFuncSeq(st.code, func(r rune) bool { return !isNamePart(r) }) {
				stubbed[name] = true
			}
		}
		mended.WriteString(strings.Repeat("\n", st.line-line) + st.indent + text)
		line = st.line + strings.Count(text, "\n")
	}
	if len(faults) <= mostFaults {
		faults = append(faults, s.faultsOfWhole(mended.String()+"\n", stubbed)...)
	}
	if len(faults) == 0 {
		return first
	}
	slices.SortStableFunc(faults, byLine)
	var told []error
	seen := map[Error]bool{}
	for _, fault := range faults {
		if !seen[*fault] {
			seen[*fault], told = true, append(told, fault)
		}
	}
	if len(told) > mostFaults {
		told = append(told[:mostFaults], errors.New("and more"))
	}
	return errors.Join(told...)
}

func byLine(a, b *Error) int { return cmp.Compare(a.Line, b.Line) }

func stubFor(st statement, hasBlock bool) string {
	stub := "if 0:"
	switch lazy.Regexp(`^\w*`).FindString(st.code) {
	case "def":
		stub = "def _():"
	case "for", "while":
		stub = "while 0:"
	case "elif", "else":
		stub = "elif 0:"
	}
	if !hasBlock {
		stub += " pass"
	}
	return stub
}

// faultsOf parses one statement, and returns its habits, or else what the parser says.
func (s *Script) faultsOf(st statement) []*Error {
	if st.unclosed >= 0 && strings.Count(st.code, `"`)%2 == 0 && strings.Count(st.code, `'`)%2 == 0 {
		return []*Error{s.Errorf(st.lineAt(st.unclosed), "this %c is never closed", st.code[st.unclosed])}
	}
	alone := "if 0: pass\n" + st.text // which an elif or an else needs
	if strings.HasSuffix(st.code, ":") {
		alone += " pass"
	}
	_, err := dialect.Parse(s.Name, alone+"\n", 0)
	if err == nil {
		return nil
	}
	fault := s.explain(err, 0)
	fault.Line = min(st.line+max(fault.Line-2, 0), st.lineAt(len(st.text)))
	const longest = 100_000 // the patterns are slow, and no person writes more
	if len(st.code) < longest && !strings.HasSuffix(fault.Message, "in string") {
		if habits := s.habitsIn(st); habits != nil {
			return habits
		}
	}
	return []*Error{fault}
}

func (s *Script) habitsIn(st statement) (habits []*Error) {
	for _, h := range statementHints {
		if at, advice := h.find(st.code); advice != "" {
			return []*Error{s.Errorf(st.lineAt(at), "%s", advice)}
		}
	}
	for _, l := range st.levels() {
		try := func(h hint, code string) {
			if at, advice := h.find(code); advice != "" {
				habits = append(habits, s.Errorf(st.lineAt(l.offsets[at]), "%s", advice))
			}
		}
		code := blot(string(l.code), `\blambda\b[^:]*:`, ";")
		for _, h := range sourceHints {
			try(h, code)
		}
		try(chainHint, blot(code, `\b(and|or|if|else|for)\b`, ","))
	}
	return habits
}

// blot writes a character over each match of a pattern.
func blot(code, pattern, with string) string {
	return lazy.Regexp(pattern).ReplaceAllStringFunc(code, func(match string) string { return strings.Repeat(with, len(match)) })
}

// faultsOfWhole returns what no statement shows alone: indentation, unknown names and the like.
func (s *Script) faultsOfWhole(source string, stubbed map[string]bool) []*Error {
	tree, err := dialect.Parse(s.Name, source, 0)
	if err == nil {
		err = checkDepth(tree)
	}
	if err != nil {
		return []*Error{s.explain(err, 0)}
	}
	unresolved, _ := errors.AsType[resolve.ErrorList](resolve.File(tree, s.Predeclared.Has, starlark.Universe.Has))
	faults := s.latentHabits(tree)
	for _, bad := range unresolved {
		message, name := bad.Msg, ""
		if rest, ok := strings.CutPrefix(message, "undefined: "); ok {
			name, _, _ = strings.Cut(rest, " ")
			message = s.undefined(name, message, int(bad.Pos.Line))
		}
		if !stubbed[name] || isModule(name) {
			faults = append(faults, s.Errorf(int(bad.Pos.Line), "%s", withAdvice(message)))
		}
		if len(faults) > mostFaults {
			break
		}
	}
	return faults
}

// undefined words the error for an unknown name, which may be misspelt, or a module.
func (s *Script) undefined(name, message string, line int) string {
	bare := "undefined: " + name
	if message == bare {
		message += s.misspelt(name)
	}
	if isModule(name) || message == bare && name != "s" {
		if member := lazy.Regexp(`\b` + name + `(\.\w+)`).FindStringSubmatch(s.line(line)); member != nil {
			return bare + member[1]
		}
	}
	return message
}

func isModule(name string) bool {
	return slices.Contains(strings.Fields("bisect collections copy functools heapq itertools json math np numpy operator os random re string sys"), name)
}
