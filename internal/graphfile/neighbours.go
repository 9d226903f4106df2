package graphfile

// Rows of neighbours: "a: b c", "a: b, c", or under --format neighbours, "a b c".

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/text"
)

// cutColon parts a node from its neighbours. A glued colon, as in a:b, is otherwise part of a name.
func cutColon(line []byte, glued bool) (node, rest []byte, ok bool) {
	at := 0
	if bytes.HasPrefix(line, []byte(`"`)) {
		at = max(0, closingQuote(line, 0))
	}
	for ; at < len(line); at++ {
		if line[at] == ':' && (at+1 == len(line) || line[at+1] == ' ' || line[at+1] == '\t') {
			return bytes.TrimSpace(line[:at]), line[at+1:], at > 0
		}
	}
	node, rest, ok = bytes.Cut(line, []byte(":"))
	return bytes.TrimSpace(node), rest, ok && glued && len(node) > 0
}

// hasColons reports whether the rows begin "NODE:", and are not a table of names such as "Alien: Covenant".
func (r *reader) hasColons() bool {
	lines := r.sample(wholeLines)
	return len(lines) > 0 && most(lines, func(w row) bool {
		node, rest, ok := cutColon([]byte(w.at(0)), false)
		return ok && (isEnclosed(node) || !bytes.ContainsAny(node, ",;\t|{>\"")) && indexBare(rest, ": ") < 0
	})
}

func (r *reader) readNeighbours() {
	if r.Columns != nil || r.Label != "" || r.Weighted {
		r.fail(0, "its rows list neighbours, so {columns}, {label} and {weighted} do not apply")
	}
	separator, rows, skipLines := r.separated()
	colons := most(r.sample(wholeLines), func(w row) bool {
		_, rest, ok := cutColon([]byte(w.at(0)), true)
		return ok && !bytes.ContainsRune(rest, ':')
	}) || r.hasColons()
	if colons {
		separator, rows = wholeLines, r.sample(wholeLines)
	} else {
		r.refuseListsInCells(rows, 0, 1)
	}
	skipLines = max(skipLines, r.aboveNeighbours(rows, colons))
	list := colonList{checked: r.Format == ""}
	for _, w := range rows {
		node, _, _ := cutColon([]byte(w.at(0)), true)
		list.spaced = list.spaced || w.line > skipLines && colons && hasWords(node)
	}
	r.readNamedRows(separator, skipLines, func(b *block, fields [][]byte, _ int) (err error) {
		if colons {
			if fields, err = list.split(fields[0]); err != nil {
				return err
			}
		}
		if len(fields[0]) == 0 {
			return fmt.Errorf("the row %s begins with no node", text.Quote(string(bytes.Join(fields, []byte{separator}))))
		}
		b.addNode(fields[0])
		for _, neighbour := range fields[1:] {
			if len(neighbour) > 0 {
				b.addEnd(fields[0])
				b.addEnd(neighbour)
			}
		}
		return nil
	})
}

// aboveNeighbours returns the last line of a header, a title or a count above the rows, or 0.
func (r *reader) aboveNeighbours(rows []row, colons bool) int {
	if len(rows) < 2 || r.Header != nil && !*r.Header {
		return 0
	}
	first := rows[0]
	_, _, hasColon := cutColon([]byte(first.at(0)), true)
	if r.Header == nil && colons && !hasColon && (first.setOff || first.numbers() != nil) {
		r.notice("passing over line %d as a title or a count", first.line)
		return first.end
	}
	if r.Header != nil {
		return first.end
	}
	if sizes := first.numbers(); len(sizes) == 2 && sizes[0] >= max(2, len(rows)-1) && slices.Contains([]string{"0", "1"}, rows[1].at(0)) {
		r.doubtEdge(first, "a count of nodes and edges")
	}
	return 0
}

const quotedText = `"[^"]*"`

// A colonList is how a file writes what follows its colons.
type colonList struct {
	spaced  bool // names have spaces, so only commas part them
	checked bool // nothing said that they are only names
}

// split returns a line's node, and then its neighbours.
func (c colonList) split(line []byte) ([][]byte, error) {
	node, rest, ok := cutColon(line, true)
	if !ok {
		return nil, fmt.Errorf("the row %s has no colon after its node, as the others have", text.Quote(string(line)))
	}
	rest = withoutRemark(rest)
	if rest = bytes.TrimSpace(rest); bytes.HasPrefix(rest, []byte("[")) && bytes.HasSuffix(rest, []byte("]")) {
		rest = rest[1 : len(rest)-1]
	}
	separator := byte(spaces)
	if c.spaced || indexBare(rest, ",") >= 0 {
		separator = ','
	}
	names := split(rest, separator)
	unquotedNames := names
	if bytes.ContainsRune(rest, '"') {
		if unquotedNames = split(lazy.Regexp(quotedText).ReplaceAll(rest, nil), separator); names == nil {
			return nil, errQuote
		}
	}
	// After a plain word, b:3 or a number would be a weight.
	noPairs, noNumbers := c.checked && !bytes.ContainsAny(node, ":="), c.checked && !isNumber(node)
	for _, name := range unquotedNames {
		if bytes.ContainsAny(name, "(){}[];") || bytes.HasPrefix(name, []byte("'")) || isArrow(string(name)) || !c.spaced && bytes.ContainsAny(name, " \t") ||
			noPairs && bytes.ContainsAny(name, ":=") || noNumbers && isNumber(name) {
			return nil, fmt.Errorf("%s may be more than the name of one neighbour of %s; put quotes around it if it is one, or write each edge as a row",
				text.Quote(string(name)), text.Quote(string(node)))
		}
	}
	return slices.Insert(names, 0, unquoted(node)), nil
}
