package report

import (
	"bufio"
	"encoding/json"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/text"
)

// A Table writes each state's distance as CSV.
type Table struct {
	out *bufio.Writer
	// The distance of the last row, and the bytes before its layer and in all.
	distance     int
	before, size int64
}

// NewTable begins a table with its header.
func NewTable(out *bufio.Writer) *Table {
	t := &Table{out: out, distance: -1}
	n, _ := t.out.WriteString("state,distance\n") // a failure shows at the next row
	t.size = int64(n)
	return t
}

// Row adds a state.
func (t *Table) Row(state string, distance int) error {
	if distance > t.distance {
		t.distance, t.before = distance, t.size
	}
	row := append(append(t.out.AvailableBuffer(), cell(state)...), ',')
	n, err := t.out.Write(append(strconv.AppendInt(row, int64(distance), 10), '\n'))
	t.size += int64(n)
	return err
}

// Through returns the size of the table up to its last finished layer, which is at a distance.
func (t *Table) Through(distance int) int64 {
	if t.distance > distance {
		return t.before
	}
	return t.size
}

// HintTable begins an audit's table, and returns what writes its rows. Explain words a failure to write.
func HintTable(out *bufio.Writer, explain func(error) error) answer.HintWriter {
	_, _ = out.WriteString("state,remaining,move\n") // a failure shows at the next row
	return func(state string, remaining json.Number, move string) error {
		_, err := out.WriteString(cell(state) + "," + string(remaining) + "," + cell(move) + "\n")
		return explain(err)
	}
}

// Distances prints the header of a table of costs, and returns what prints its rows.
func (p *Printer) Distances() answer.Row {
	p.Line("state,cost,parent")
	var row []byte
	return func(state []byte, cost decimal.Number, parent []byte) error {
		row = cost.Append(append(appendCell(row[:0], state), ','))
		if row = append(appendCell(append(row, ','), parent), '\n'); len(row) > p.out.Available() {
			_ = p.out.Flush() // so that output which is cut short ends with a whole line
		}
		_, err := p.out.Write(row)
		return err
	}
}

// appendCell is cell, but quick for a name of letters and digits.
func appendCell(dst, name []byte) []byte {
	for i, c := range name {
		if c-'0' > 9 && c|0x20-'a' >= 26 && (i == 0 || c < '-' || c > '~' || c == ';') {
			return append(dst, cell(string(name))...)
		}
	}
	return append(dst, name...)
}

// cell spells a name so that no spreadsheet or terminal obeys it. A name that has to change
// gets a leading apostrophe, which no other is left with, so no two are spelt alike.
func cell(name string) string {
	if isFormula(name) || strings.HasPrefix(name, "'") || text.Harmless(name) != name {
		escaped := strconv.Quote(name)
		name = "'" + strings.ReplaceAll(escaped[1:len(escaped)-1], `\"`, `"`)
	}
	// Many spreadsheets split at semicolons, which encoding/csv cannot be made to quote.
	if first, _ := utf8.DecodeRuneInString(name); unicode.IsSpace(first) || strings.ContainsAny(name, `,;"`) {
		return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
	}
	return name
}

func isFormula(name string) bool {
	name = strings.TrimSpace(name)
	if digits, negative := strings.CutPrefix(name, "-"); negative {
		return strings.Trim(digits, "0123456789") != ""
	}
	first, _ := utf8.DecodeRuneInString(name)
	return strings.ContainsRune("=+@＝＋－＠", first)
}
