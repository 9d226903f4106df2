package report

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// A longer label pushes its own row to the right, and no other.
const widestLabel = 32

// A PackTable prints a row for each level as it comes, so its columns are as wide as their headings.
type PackTable struct {
	*Printer
	headings []string
	widths   []int
}

// PackTable prints the headings for levels with these numbers and labels. Of the counts, solve has only the first, if that.
func (p *Printer) PackTable(name string, numbers, labels []string, audit, count bool) *PackTable {
	t := &PackTable{Printer: p, headings: []string{name, "", "   par", "solutions", "    states", "unwinnable", "  stuck", "hardest"}}
	if !audit && count {
		t.headings = t.headings[:4]
	} else if !audit {
		t.headings = t.headings[:3]
	}
	for _, heading := range t.headings {
		t.widths = append(t.widths, widthOf(text.Harmless(heading)))
	}
	for i := range numbers {
		t.widths[0], t.widths[1] = max(t.widths[0], len(numbers[i])), max(t.widths[1], min(widthOf(text.Harmless(labels[i])), widestLabel))
	}
	p.Line("%s", p.paint(bold, t.aligned(t.headings)))
	return t
}

func (t *PackTable) aligned(cells []string) string {
	var line strings.Builder
	for i, width := range t.widths {
		cell := ""
		if i < len(cells) {
			cell = text.Harmless(cells[i])
		}
		switch {
		case i == 0:
			line.WriteString(padding(cell, width) + cell)
		case i == 1 && width > 0:
			line.WriteString("  " + cell + padding(cell, width))
		case i > 1:
			line.WriteString("  " + padding(cell, width) + cell)
		}
	}
	return line.String()
}

// Row prints a level.
func (t *PackTable) Row(label string, r answer.LevelResult) {
	cells := []string{strconv.FormatInt(r.Each, 10), label}
	var notes []string
	var assumes answer.Assumes
	if a := r.Audit; a == nil {
		cells, assumes = append(cells, parOf(r.Solution.Status, string(r.Solution.Cost)), phrase.Grouped(r.Solution.Count)), r.Solution.Assumes
	} else if cells, assumes = append(cells, parOf(a.Status, string(a.Cost))), a.Assumes; a.AuditDetails != nil {
		cells = append(cells, phrase.Grouped(a.Count), phrase.Grouped(a.States), phrase.Grouped(a.Unwinnable), phrase.Grouped(a.Stuck), string(a.Hardest.Cost))
		if needless := slices.Concat(a.ConstantFields, a.NeedlessFields); len(needless) > 0 && a.Solution != nil {
			notes = append(notes, "does not need "+phrase.Series(needless, "or"))
		}
	}
	switch status, reason := r.Ending(); status {
	case answer.Refused:
		notes = append(notes, "error: "+strings.Join(strings.Fields(reason), " "))
	case answer.GaveUp:
		notes = append(notes, "gave up: "+reason)
	}
	if len(assumes) > 0 {
		notes = append(notes, "assumes "+phrase.Series(assumes, "and"))
	}
	t.Line("%s  %s", t.aligned(cells), text.Harmless(strings.Join(notes, "; ")))
}

func parOf(status answer.Status, cost string) string {
	if status == answer.GaveUp || status == answer.Refused {
		return cmp.Or(cost, "?")
	}
	return cmp.Or(cost, "none")
}
