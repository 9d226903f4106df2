package graphfile

// A line that begins with # or % is a comment, unless it has the shape of the
// other rows and the rest of the file shows that its first word is a name: #general.

import (
	"bytes"
	"slices"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// What a marked row is charged to the budget, beside its text.
const markedRowBytes = 256

// A markedRow is a line that is either a comment or a row.
type markedRow struct {
	fields   [][]byte
	line     int
	first    string   // the word with the mark
	others   []string // its other nodes, but for small numbers
	numbered bool     // it has such a number
	aside    bool     // its first word is in a column of something other than nodes
	fault    error
}

// isMarked reports whether a line begins with what could be a name, and not with "# " or "##".
func isMarked(line []byte) bool {
	return len(line) > 1 && isComment(line) && line[1] != ' ' && !isComment(line[1:])
}

// readNamedRows is readRows for forms in which a name can be any text.
func (r *reader) readNamedRows(separator byte, skipLines int, parse rowParser) (lines int) {
	var (
		marked []markedRow
		trial  block
	)
	isTGF := r.watchForTGF()
	r.onComment = func(c comment) {
		if isTGF(c) {
			r.fail(c.line, "it looks like TGF; "+exportIt)
		}
		if !isMarked(c.text) {
			return
		}
		w := markedRow{fields: split(bytes.Clone(c.text), separator), line: c.line}
		if len(w.fields) == 0 || len(w.fields[0]) == 0 || len(w.fields) == 1 && separator != wholeLines {
			return
		}
		w.try(&trial, parse)
		r.borrow(int64(markedRowBytes + 2*len(c.text)))
		marked = append(marked, w)
	}
	lines = r.readRows(separator, skipLines, parse)
	r.addMarked(marked, parse)
	return lines
}

// try parses the line as a row, to see what nodes it would have.
func (w *markedRow) try(trial *block, parse rowParser) {
	trial.reset()
	if w.first, w.fault = string(w.fields[0]), parse(trial, w.fields, w.line); w.fault != nil {
		return
	}
	w.aside, w.numbered = true, len(trial.names) < len(trial.ends)
	for _, name := range trial.names {
		if w.aside && isComment(name.text) && bytes.HasPrefix(w.fields[0], name.text) {
			w.first, w.aside = string(name.text), false
		} else if string(name.text) != w.first {
			w.others = append(w.others, string(name.text))
		}
	}
}

func (r *reader) knows(name string) bool {
	if number, ok := plainNumber([]byte(name)); ok {
		return int(number/32) < len(r.used) && r.used[number/32]>>(number%32)&1 != 0
	}
	_, ok := r.names.Find(name)
	return ok
}

func (r *reader) addMarked(marked []markedRow, parse rowParser) {
	later, uses := map[string]bool{}, map[string]int{}
	for _, w := range marked {
		uses[w.first]++
		for _, name := range w.others {
			later[name], uses[name] = true, uses[name]+1
		}
	}
	isNode := func(w markedRow) bool { return !w.aside && (r.knows(w.first) || later[w.first]) }
	marksNames, alone := slices.ContainsFunc(marked, isNode), r.edges == 0
	var rows []markedRow
	for _, w := range marked {
		switchedOff := r.knows(w.first[1:]) || isWhole(w.first[1:]) && !alone && (w.aside || r.largest() >= 0)
		joins := w.numbered || uses[w.first] > 1 || slices.ContainsFunc(w.others, func(name string) bool { return r.knows(name) || uses[name] > 1 })
		switch {
		case w.aside && !alone && joins && !switchedOff:
			r.fail(w.line, "this line could be a comment or a row; put a space after its %s, or quotes around %s", w.first[:1], text.Quote(w.first))
		case isNode(w), w.fault == nil && (w.aside && alone || !w.aside && (marksNames || joins && !switchedOff && (alone || len(r.names.texts.ends) > 0))):
			rows = append(rows, w)
		case w.fault == nil:
			r.passOver(w.line, "a comment", "put quotes around the name", w.first)
		}
	}
	if len(rows) == 0 {
		return
	}
	r.notice("names may begin with # or %%, as in line %d (%s in all); a comment has a space after its mark", rows[0].line, phrase.Count(len(rows), "row"))
	for some := range slices.Chunk(rows, chunkEdges) {
		var b block
		for i := 0; i < len(some) && b.fault == nil; i++ {
			b.faultLine, b.fault = some[i].line, parse(&b, some[i].fields, some[i].line)
		}
		r.take(&b, 0)
	}
}
