package graphfile

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/fewest/fewest/internal/base/text"
)

// A Safe is the safe's puzzle on one line, in either of two forms:
//
//	a,b b,c | a | c
//	edges a,b b,c, start a, target c
type Safe struct {
	Edges, Start, Target string
}

// ErrNotSafe reports a line in neither form.
var ErrNotSafe = errors.New("expected 'a,b b,c | a | c' or 'edges a,b b,c, start a, target c'")

// ParseSafe reads one line, ignoring a trailing " // comment".
func ParseSafe(line string) (Safe, error) {
	line, _, _ = strings.Cut(strings.ReplaceAll(line, "\t", " "), " //")
	line = strings.TrimSpace(line)
	parts := strings.Split(line, "|")
	if rest, ok := strings.CutPrefix(line, "edges"); ok && len(parts) != 3 {
		rest, target := cutClause(rest, "target")
		rest, start := cutClause(rest, "start")
		parts = []string{rest, start, target}
	}
	if len(parts) != 3 {
		return Safe{}, ErrNotSafe
	}
	safe := Safe{strings.TrimSpace(parts[0]), strings.TrimSpace(parts[1]), strings.TrimSpace(parts[2])}
	if safe.Start == "" || safe.Target == "" {
		return Safe{}, ErrNotSafe
	}
	for _, name := range []string{safe.Start, safe.Target} {
		if strings.ContainsFunc(name, func(r rune) bool { return r == ',' || unicode.IsSpace(r) }) {
			return Safe{}, fmt.Errorf("%s is not one node: no edge can name one with a space or a comma", text.Quote(name))
		}
	}
	return safe, nil
}

// cutClause splits "..., word value" at its last such word.
func cutClause(s, word string) (before, value string) {
	at := max(strings.LastIndex(s, " "+word+" "), strings.LastIndex(s, ","+word+" "))
	if at < 0 {
		return s, ""
	}
	return strings.TrimRight(s[:at], ", "), s[at+len(word)+2:]
}

// ParseEdges reads edges written as "a,b b,c".
func ParseEdges(typed string) (edges [][2]string, err error) {
	for _, edge := range strings.Fields(typed) {
		from, to, _ := strings.Cut(strings.TrimSuffix(edge, ","), ",")
		if from == "" || to == "" || strings.Contains(to, ",") {
			return nil, fmt.Errorf("%s is not an edge: write FROM,TO with no space inside", text.Quote(edge))
		}
		edges = append(edges, [2]string{from, to})
	}
	return edges, nil
}

// readPairs reads a file that is the safe's puzzle, or several edges to a line, and reports whether it was.
func (r *reader) readPairs() bool {
	rows := r.sample(spaces)
	if len(rows) == 0 {
		return false
	}
	isPairs := func(w row) bool {
		_, err := ParseEdges(strings.Join(w.fields, " "))
		return err == nil
	}
	isSafe := func(line string) bool {
		_, err := ParseSafe(line)
		pairs, _, _ := strings.Cut(line, "|")
		return strings.HasPrefix(line, "edges") && strings.Contains(line, "start") ||
			!errors.Is(err, ErrNotSafe) && (len(rows) == 1 && pairs == "" || strings.Contains(pairs, ","))
	}
	first := strings.Join(rows[0].fields, " ")
	// One line of a file with this many bytes is cut short in the sample, perhaps in the middle of an edge.
	long := len(rows) == 1 && len(r.head) >= headBytes && len(rows[0].fields) > 2 && isPairs(row{fields: rows[0].fields[:len(rows[0].fields)-1]})
	switch {
	case long || isSafe(first) && all(rows, func(w row) bool { return isSafe(strings.Join(w.fields, " ")) }):
	case !all(rows, isPairs) || all(rows, func(w row) bool { return len(w.fields) == 1 }):
		return false
	case len(rows) == 1 || slices.ContainsFunc(rows, func(w row) bool { return len(w.fields) > 2 }):
		if table := r.sample(','); len(table) > 1 && all(table, func(w row) bool { return len(w.fields) == len(table[0].fields) }) {
			r.failUnclear(rows[0])
		}
	case all(r.sample(','), func(w row) bool { return isNumber(w.at(2)) && !isNumber(w.at(0)) }):
		return false // names with spaces, and a weight
	case all(rows, func(w row) bool { return len(w.fields) == 2 }):
		r.failUnclear(rows[0])
	}
	r.readPairLines(isSafe)
	return true
}

func (r *reader) failUnclear(w row) {
	r.fail(w.line, "it is unclear whether spaces or commas part the names in %s; say {format} edges for spaces, or {format} csv for commas",
		text.Quote(strings.Join(w.fields, " ")))
}

func (r *reader) readPairLines(isSafe func(string) bool) {
	for i, line := range strings.Split(string(r.whole()), "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' || line[0] == '%' {
			continue
		}
		if r.question != nil {
			r.fail(i+1, "a second puzzle begins here; give one at a time, or use: fewest judge safe")
		}
		if isSafe(line) {
			safe, err := ParseSafe(line)
			if err != nil {
				r.fail(i+1, "%w", err)
			}
			line, r.question = safe.Edges, &safe
		}
		edges, err := ParseEdges(line)
		if err != nil {
			r.fail(i+1, "%w", err)
		}
		r.addPairs(edges)
	}
}
