// Package report writes answers as text, JSON and CSV. Users' text stays text in each.
package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// A Printer writes answers for people. Its first error is kept for Flush.
type Printer struct {
	out   *bufio.Writer
	style Style
}

// A Style says what the terminal can show.
type Style struct {
	Colour  bool
	Columns int
	Spell   option.Speller
}

// NewPrinter returns a printer that writes to w.
func NewPrinter(w io.Writer, style Style) *Printer {
	return &Printer{bufio.NewWriterSize(w, 1<<16), style}
}

// Flush writes out what was printed.
func (p *Printer) Flush() error { return p.out.Flush() }

// Holds reports whether anything waits for Flush.
func (p *Printer) Holds() bool { return p.out.Buffered() > 0 }

// Line prints one line. The caller has made any user's text in it harmless.
func (p *Printer) Line(format string, args ...any) {
	line := strings.TrimRight(fmt.Sprintf(format, args...), " ") + "\n"
	if len(line) > p.out.Available() {
		_ = p.out.Flush() // so that output which is cut short ends with a whole line
	}
	_, _ = p.out.WriteString(line)
}

// JSON prints one value on one line.
func (p *Printer) JSON(value any) error {
	err := p.encode(value)
	p.Line("")
	return err
}

// Lists prints one JSON array of arrays, however many there are.
func (p *Printer) Lists(lists iter.Seq[[]string]) error {
	before := "["
	for list := range lists {
		if _, err := p.out.WriteString(before); err != nil {
			return err
		}
		if err := p.encode(list); err != nil {
			return err
		}
		before = ","
	}
	p.Line("%s]", strings.TrimSuffix(before, ","))
	return nil
}

func (p *Printer) encode(value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	// The encoder lets through some characters that terminals obey.
	for _, r := range strings.TrimSuffix(encoded.String(), "\n") {
		if r > '~' && text.IsControl(r) {
			_, _ = fmt.Fprintf(p.out, `\u%04x`, r)
		} else {
			_, _ = p.out.WriteRune(r)
		}
	}
	return nil
}

// A colour is the parameters of a terminal's escape sequence.
type colour string

const (
	bold    colour = "1"
	faint   colour = "2"
	changed colour = "1;33"
	bar     colour = "36"
)

func (p *Printer) paint(c colour, s string) string {
	if !p.style.Colour || s == "" {
		return s
	}
	return "\x1b[" + string(c) + "m" + s + "\x1b[0m"
}

// padding returns the spaces that bring s to a width on the screen.
func padding(s string, width int) string {
	return strings.Repeat(" ", max(0, width-widthOf(s)))
}

// widthOf returns how many columns s takes. Most text is plain, and needs no search for graphemes.
func widthOf(s string) int {
	if strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' }) {
		return uniseg.StringWidth(s)
	}
	return len(s)
}

// states prints a labelled list of states, of total in all, wrapped to the screen.
func (p *Printer) states(label string, states []string, total uint64) {
	if len(states) == 0 {
		return
	}
	line := label + ":"
	for i, state := range states {
		state = text.Harmless(state)
		if i < len(states)-1 {
			state += ","
		} else if rest := total - uint64(len(states)); rest > 0 {
			state += " and " + phrase.Grouped(rest) + " more"
		}
		if i > 0 && widthOf(line)+1+widthOf(state) > p.style.Columns {
			p.Line("%s", line)
			line = " "
		}
		line += " " + state
	}
	p.Line("%s", line)
}
