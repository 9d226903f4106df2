package draw

import (
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/text"
)

// The sizes of text, in columns and lines.
const (
	widestLabel    = 32
	tallestPicture = 10
	tallestName    = 3
	widestTooltip  = 1000
)

// A label is harmless lines of text.
type label []string

func (l label) columns() (widest int) {
	for _, line := range l {
		widest = max(widest, uniseg.StringWidth(line))
	}
	return widest
}

// labelOf returns a state's picture if it is small, and otherwise its name.
func labelOf(state, picture string) label {
	if l := pictureLabel(picture); l != nil {
		return l
	}
	l := wrap(text.Harmless(state), widestLabel)
	if len(l) > tallestName {
		l = append(l[:tallestName-1], clip(strings.Join(l[tallestName-1:], " "), widestLabel))
	}
	return l
}

// pictureLabel returns nil for a picture that is blank or too large.
func pictureLabel(picture string) label { return pictureWithin(picture, widestLabel, tallestPicture) }

func pictureWithin(picture string, columns, lines int) label {
	l := label(strings.Split(text.HarmlessLines(picture), "\n"))
	if strings.TrimSpace(picture) == "" || len(l) > lines || l.columns() > columns {
		return nil
	}
	return l
}

// cut parts s after as many whole letters as fit in so many columns.
func cut(s string, columns int) (head, rest string) {
	for letters := uniseg.NewGraphemes(s); letters.Next(); {
		if columns -= letters.Width(); columns < 0 {
			at, _ := letters.Positions()
			return s[:at], s[at:]
		}
	}
	return s, ""
}

// clip makes s harmless and no wider than so many columns.
func clip(s string, columns int) string {
	s = text.Harmless(s)
	if _, rest := cut(s, columns); rest == "" {
		return s
	}
	head, _ := cut(s, columns-1)
	return head + "…"
}

// wrap breaks s into lines, at spaces where it can.
func wrap(s string, columns int) (lines label) {
	for {
		head, rest := cut(s, columns)
		if rest == "" {
			return append(lines, head)
		}
		if space := strings.LastIndexByte(head, ' '); space > 0 && rest[0] != ' ' {
			head, rest = s[:space], s[space:]
		}
		lines, s = append(lines, head), strings.TrimPrefix(rest, " ")
	}
}

func stepName(step int, move string) string {
	return strconv.Itoa(step) + ". " + clip(move, widestLabel)
}

// moveName returns an edge's move, with its step and its cost where it has them.
func moveName(e answer.Edge) string {
	name := clip(e.Name, widestLabel)
	if e.Step > 0 {
		name = stepName(e.Step, e.Name)
	}
	if e.Cost != "" {
		name += " (" + string(e.Cost) + ")"
	}
	return name
}
