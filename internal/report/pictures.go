package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/text"
)

// The columns between two pictures.
const gutter = 4

// A panel is one step: a heading and then its picture. Each line has its colours, and its width without them.
type panel struct {
	lines  []string
	widths []int
}

func (p *panel) add(painted, plain string) {
	p.lines, p.widths = append(p.lines, painted), append(p.widths, uniseg.StringWidth(plain))
}

// pictures prints as many steps side by side as fit, each under its number and move.
func (p *Printer) pictures(path answer.Path) {
	panels, width := p.panels(path), 0
	for _, panel := range panels {
		width = max(width, slices.Max(panel.widths))
	}
	perRow := max(1, (p.style.Columns+gutter)/(width+gutter))
	for first := 0; first < len(panels); first += perRow {
		if first > 0 {
			p.Line("")
		}
		p.sideBySide(panels[first:min(first+perRow, len(panels))], width+gutter)
	}
}

func (p *Printer) panels(path answer.Path) []panel {
	panels := make([]panel, len(path.Pictures))
	var before []string
	for step, picture := range path.Pictures {
		lines := strings.Split(text.HarmlessLines(picture), "\n")
		if step == 0 {
			panels[step].add(p.paint(faint, "start"), "start")
			before = lines
		} else {
			number, move := strconv.Itoa(step)+".", " "+text.Harmless(path.Moves[step-1])
			panels[step].add(p.paint(faint, number)+move, number+move)
		}
		for i, line := range lines {
			line, was := strings.TrimRight(line, " "), ""
			if i < len(before) {
				was = before[i]
			}
			panels[step].add(p.highlightInPlace(was, line), line)
		}
		before = lines
	}
	return panels
}

func (p *Printer) sideBySide(panels []panel, pitch int) {
	height := 0
	for _, panel := range panels {
		height = max(height, len(panel.lines))
	}
	for i := range height {
		var line strings.Builder
		for _, panel := range panels {
			used := 0
			if i < len(panel.lines) {
				line.WriteString(panel.lines[i])
				used = panel.widths[i]
			}
			line.WriteString(strings.Repeat(" ", pitch-used))
		}
		p.Line("%s", line.String())
	}
}

// highlightInPlace returns after, in colour wherever before had something else in the same column.
func (p *Printer) highlightInPlace(before, after string) string {
	if !p.style.Colour || before == after {
		return after
	}
	was := map[int]string{}
	for column, letters := 0, uniseg.NewGraphemes(before); letters.Next(); column += letters.Width() {
		was[column] = letters.Str()
	}
	var shown strings.Builder
	for column, letters := 0, uniseg.NewGraphemes(after); letters.Next(); column += letters.Width() {
		if letter := letters.Str(); letter == was[column] || letter == " " {
			shown.WriteString(letter)
		} else {
			shown.WriteString(p.paint(changed, letter))
		}
	}
	return shown.String()
}

// picture prints one by itself, indented.
func (p *Printer) picture(picture string) {
	for line := range strings.Lines(picture) {
		p.Line("  %s", text.Harmless(strings.TrimSuffix(line, "\n")))
	}
}
