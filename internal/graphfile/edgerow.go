package graphfile

// One row of a table whose layout is known.

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/text"
)

// rowParser returns parseRow with a short cut for the plain rows that large files are made of.
func (r *reader) rowParser(l *layout) rowParser {
	plain := l.label < 0 && l.ways.column < 0
	return func(b *block, fields [][]byte, line int) error {
		if !plain || len(fields) != l.columns {
			return r.parseRow(l, b, fields, line)
		}
		from, to := fields[l.from], fields[l.to]
		if len(from) == 0 || len(to) == 0 || from[len(from)-1] == ':' || l.weight >= 0 && (len(fields[l.weight]) == 0 || fields[l.weight][0]-'0' > 9) {
			return r.parseRow(l, b, fields, line)
		}
		b.addEnd(from)
		if b.addEnd(to); r.Weighted && l.weight >= 0 {
			return r.addWeight(b, fields[l.weight], l.notation, line)
		}
		return nil
	}
}

func (r *reader) parseRow(l *layout, b *block, fields [][]byte, line int) error {
	if len(fields) == 1 && l.spaceless && len(bytes.Fields(fields[0])) == l.columns {
		fields = bytes.Fields(fields[0])
	}
	field := func(column int) []byte {
		if uint(column) < uint(len(fields)) {
			return fields[column]
		}
		return nil
	}
	from, to, weight := field(l.from), field(l.to), field(l.weight)
	if len(from) == 0 || len(to) == 0 {
		return option.Errorf("the row %s lacks one of its two nodes"+l.orNeighbours(), l.quote(fields))
	}
	if l.attributes >= 0 && l.weight == l.attributes && len(weight) > 0 && weight[0] == '{' {
		weight = l.weightAmong(fields[l.weight:])
	}
	if l.weight >= 0 && len(weight) == 0 && r.Weighted {
		return fmt.Errorf("the row %s has no weight", l.quote(fields))
	}
	way, err := l.ways.read(field(l.ways.column))
	if err = cmp.Or(l.checkFit(fields, weight, r.Weighted), err); err != nil {
		return err
	}
	for range r.copies(way) {
		if r.heeded(way) != forwards {
			from, to = to, from
		}
		b.addEnd(from)
		if b.addEnd(to); l.label >= 0 && !isInfinite(weight) {
			b.labelTexts = append(b.labelTexts, pendingName{text: field(l.label), hash: hashOf(field(l.label))})
		}
		if l.weight >= 0 {
			if err := r.addWeight(b, weight, l.notation, line); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkFit holds a row, however late it comes, to what the first rows proved.
func (l *layout) checkFit(fields [][]byte, weight []byte, weighted bool) error {
	switch guessed := !l.vouched && !l.named; {
	case len(fields) > l.columns && !l.mayRunOn(fields):
		return option.Errorf("the row %s has %d columns, not %d; put quotes around a name that holds %s"+l.orNeighbours(),
			l.quote(fields), len(fields), l.columns, separatorName(l.separator))
	case len(fields) < l.columns && l.couldList:
		return option.Errorf("the row %s has %d columns, not %d"+l.orNeighbours(), l.quote(fields), len(fields), l.columns)
	case guessed && l.separator == spaces && bytes.HasSuffix(fields[l.from], []byte(":")):
		return option.Errorf("the row %s has a colon after its first name"+l.orNeighbours(), l.quote(fields))
	case guessed && !weighted && len(weight) > 0 && !isNumber(weight) && !isMissing(string(weight)):
		return option.Errorf("the row %s has a word where others have a number"+l.orNeighbours(), l.quote(fields))
	}
	return nil
}

// mayRunOn reports whether a long row is plainly neither a name that was cut in two nor a list of neighbours.
func (l *layout) mayRunOn(fields [][]byte) bool {
	if l.attributes >= 0 || slices.ContainsFunc(fields[2:l.columns+1], func(f []byte) bool { return len(f) > 0 && (f[0] == '{' || f[0] == '#' && l.separator == spaces) }) {
		return true
	}
	return !l.named && l.columns == 2 && len(fields) == 3 && isNumber(fields[2]) && (l.vouched || !l.numbered || !isWhole(fields[2]))
}

func (l *layout) orNeighbours() string {
	if l.named || l.vouched {
		return ""
	}
	return "; say {format} neighbours if a row is a node and its neighbours, or {columns} 1,2 if it is one edge"
}

const weightAttribute = `[{,\s]['"]?weight['"]?:\s*(?:np\.\w+\()?['"]?([^\s,'")}]+)`

// weightAmong finds the weight in networkx's {'weight': 3, 'road': 'x'}, which the separator may have cut up.
func (l *layout) weightAmong(attributes [][]byte) []byte {
	if found := lazy.Regexp(weightAttribute).FindSubmatch(bytes.Join(attributes, []byte{l.separator})); found != nil {
		return found[1]
	}
	return nil
}

func (l *layout) quote(fields [][]byte) string {
	return text.Quote(string(bytes.Join(fields, []byte{l.separator})))
}
