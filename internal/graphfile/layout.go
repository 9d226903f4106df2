package graphfile

// A table's layout is guessed from its first rows. Each guess gets a notice.

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
)

// A layout says how to read a table's rows. Columns count from 0, and -1 is none.
type layout struct {
	separator               byte
	skipLines               int
	from, to, weight, label int
	attributes              int // where networkx's {'weight': 3} begins
	ways                    ways
	columns                 int  // a row with more is suspect
	named                   bool // there is a header
	vouched                 bool // a flag, a header or a comment says that each row is one edge, and where its nodes are
	numbered                bool // the first rows' nodes are whole numbers
	couldList               bool // and so are their weights, so that a shorter row suggests lists of neighbours
	spaceless               bool // no name in the first rows has a space, so spaces may stand in for tabs
	notation                notation
}

// separated returns the separator and the first rows, with the number of lines that went to name it.
func (r *reader) separated() (separator byte, rows []row, skipLines int) {
	if first, _, _ := bytes.Cut(r.head, []byte("\n")); len(first) == 5 && bytes.EqualFold(first[:4], []byte("sep=")) {
		separator, skipLines = first[4], 1
	} else {
		separator = r.guessSeparator()
	}
	return separator, slices.DeleteFunc(r.sample(separator), func(w row) bool { return w.line <= skipLines }), skipLines
}

// guessLayout returns the layout, and the rows above the edges that may count them.
func (r *reader) guessLayout(vouched bool) (l layout, counts []row) {
	l = layout{weight: -1, label: -1, attributes: -1, vouched: vouched || r.Columns != nil || r.Format == "edges"}
	var rows []row
	if l.separator, rows, l.skipLines = r.separated(); l.separator == ';' || l.separator == '|' {
		r.notice("columns are parted by %s", separatorName(l.separator))
	}
	header, rows := r.findHeader(&l, rows)
	if !l.named {
		header = r.commentedHeader(l.separator, rows)
	}
	if header.fields == nil && !vouched {
		counts = r.findCounts(rows)
	}
	if len(counts) > 0 {
		l.skipLines = counts[len(counts)-1].end
	}
	if isNarrowCount(rows) || len(counts) > 1 {
		rows = rows[len(counts):]
	}
	r.countColumns(&l, header, rows)
	r.chooseEnds(&l, header, rows)
	l.ways = r.findWays(&l, header, rows)
	r.chooseWeight(&l, header, rows)
	l.columns = max(l.columns, l.from+1, l.to+1, l.weight+1, l.label+1)
	l.numbered = all(valuesIn(rows, l.from), isWhole) && all(valuesIn(rows, l.to), isWhole)
	if r.Columns == nil && r.Format != "edges" && len(rows) > 0 {
		r.checkNames(rows, l.from, l.to)
	}
	if !l.vouched && len(rows) > 0 {
		r.prove(&l, header, rows)
		l.couldList = !l.named && l.numbered && l.weight >= 0 && all(valuesIn(rows, l.weight), isWhole)
	}
	r.announce(&l, header)
	l.notation = r.chooseNotation(l.separator, valuesIn(rows, l.weight))
	l.spaceless = l.separator == '\t' && all(rows, row.spaceless)
	return l, counts
}

// guessSeparator takes the mark that parts the most rows, if that is at least half of them.
func (r *reader) guessSeparator() byte {
	marks, words := "\t;,|", r.sample(spaces)
	if r.Format == "edges" {
		marks = "\t"
	}
	best, most := byte(spaces), 0
	for _, mark := range []byte(marks) {
		rows := r.sample(mark)
		parted := len(slices.DeleteFunc(slices.Clone(rows), func(w row) bool { return w.filled() < 2 }))
		// Tabs that only line things up, or are mixed with spaces, are white space.
		if mark == '\t' && all(rows, row.spaceless) &&
			!all(rows, func(w row) bool { return w.at(0) != "" && w.at(1) != "" }) && all(words, func(w row) bool { return len(w.fields) == commonLength(words) }) {
			continue
		}
		if parted > most && (2*parted >= len(rows) || r.Format == "csv" || r.Format == "neighbours") {
			best, most = mark, parted
		}
	}
	decimalCommas := all(words, func(w row) bool {
		return len(w.fields) >= 3 && !strings.Contains(w.at(0)+w.at(1), ",") && (isNumber(w.at(2)) || strings.HasPrefix(w.at(2), "{"))
	})
	if best == ',' && decimalCommas && r.Format == "" {
		return spaces
	}
	return best
}

func (r *reader) countColumns(l *layout, header row, rows []row) {
	if l.columns = len(header.fields); !l.named && len(rows) > 0 {
		l.columns = commonLength(rows)
	}
	if all(rows, func(w row) bool { return strings.HasPrefix(w.at(2), "{") }) && len(rows) > 0 && !l.named {
		l.attributes, l.columns = 2, 3
	}
	if !l.named || len(rows) == 0 || !all(rows, func(w row) bool { return len(w.fields) == l.columns+1 }) {
		return
	}
	if r.Columns == nil || !all(r.Columns, isWhole) {
		r.fail(header.line, "the header names %s, but the rows have %d; if the first holds R's row names say {columns} 2,3, and if not, {columns} 1,2",
			phrase.Count(l.columns, "column"), l.columns+1)
	}
	l.columns++
}

func (r *reader) findColumn(l *layout, header row, flag, name string) int {
	column := header.column(name)
	if number, err := strconv.Atoi(name); column < 0 && err == nil && number >= 1 && number <= max(l.columns, 2) {
		return number - 1
	}
	if column < 0 {
		r.fail(header.line, "%v: there is no column %s%s", option.Name(flag), text.Quote(name), spelling.Hint(name, slices.Values(header.fields)))
	}
	return column
}

func (r *reader) chooseEnds(l *layout, header row, rows []row) {
	if r.Label != "" {
		l.label = r.findColumn(l, header, "label", r.Label)
	}
	var usual bool
	if l.from, l.to, usual = header.usualEnds(); r.Columns != nil {
		l.from, l.to = r.findColumn(l, header, "columns", r.Columns[0]), r.findColumn(l, header, "columns", r.Columns[1])
	}
	if l.vouched = l.vouched || usual; usual || r.Columns != nil || len(rows) == 0 {
		return
	}
	isMargin := func(column int) bool {
		return l.named && (header.at(column) == "" || strings.HasPrefix(header.at(column), "Unnamed: ")) || valuesIn(rows, column) == nil
	}
	for isMargin(l.from) && l.to+1 < l.columns {
		l.from, l.to = l.from+1, l.to+1
	}
	if all(rows, func(w row) bool { return isArrow(w.at(l.to)) && w.at(l.to+1) != "" }) {
		if l.to, l.vouched = l.to+1, true; slices.ContainsFunc(valuesIn(rows, l.to+1), isArrow) {
			r.fail(rows[0].line, "its rows are chains, which are read only with spaces around the arrows and with no {label}")
		}
	}
}

func (r *reader) chooseWeight(l *layout, header row, rows []row) {
	switch {
	case len(r.Columns) > 2:
		l.weight = r.findColumn(l, header, "columns", r.Columns[2])
	case l.attributes < 0:
		l.weight = guessWeight(l, header, rows, r.Weighted)
	case r.Weighted || lazy.Regexp(weightAttribute).Match(r.head):
		l.weight = l.attributes
	}
}

// announce gives notice of the columns that were guessed.
func (r *reader) announce(l *layout, header row) {
	name := func(column int) string { return cmp.Or(header.at(column), "column "+strconv.Itoa(column+1)) }
	if l.named && r.Header == nil {
		r.passOver(header.line, "a header", "{no-header} makes it an edge, and {header} keeps it a header", header.at(l.from), header.at(l.to))
	}
	switch others := l.columns - l.to - 1; {
	case r.Columns != nil:
	case l.named || header.fields != nil && (l.from != 0 || l.to != 1):
		r.notice("line %d is a header; edges go from %s to %s", header.line, text.Quote(name(l.from)), text.Quote(name(l.to)))
	case l.attributes < 0 && (others > 1 || others == 1 && l.weight < 0 && l.label < 0):
		r.notice("edges go from %s to %s; {columns} chooses others", name(l.from), name(l.to))
	}
	if r.Weighted && len(r.Columns) < 3 && l.weight >= 0 && l.columns > 3 {
		r.notice("the weights are in %s; {columns} FROM,TO,WEIGHT chooses another", text.Quote(name(l.weight)))
	}
}

// guessWeight returns the column with a usual name, or else the first other one of numbers.
func guessWeight(l *layout, header row, rows []row, wanted bool) int {
	isOther := func(column int) bool {
		return column != l.from && column != l.to && column != l.label && column != l.ways.column
	}
	for _, name := range usualWeights {
		for column, field := range header.fields {
			if words := strings.FieldsFunc(strings.ToLower(field), func(c rune) bool { return !unicode.IsLetter(c) }); isOther(column) && slices.Contains(words, name) {
				return column
			}
		}
	}
	for column := max(l.from, l.to) + 1; column < max(l.columns, l.to+2); column++ {
		if isOther(column) && !strings.HasSuffix(bare(header.at(column)), "id") && slices.ContainsFunc(valuesIn(rows, column), isNumber) {
			return column
		}
	}
	if wanted && l.columns == 3 && isOther(2) {
		return 2 // reading it will say what is wrong
	}
	return -1
}
