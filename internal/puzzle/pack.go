package puzzle

// Packs are read as Sokoban's are published: boards, with comments, Key: lines and prose between them.
// Other puzzles have other boards, so the rows of a sample level say what cannot be taken for a note.

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/fewest/fewest/internal/base/lazy"
)

// A Level is one value in a pack.
type Level struct {
	Number       int64 // the value of a range, or else the place from 1
	Value, Title string
}

// ReadValues returns the levels of a file that has one a line.
func ReadValues(content string) (levels []Level) {
	for line := range strings.Lines(content) {
		if line = strings.TrimSpace(line); !isBlank(line) && line[0] != ';' {
			levels = append(levels, Level{Number: int64(len(levels) + 1), Value: line})
		}
	}
	return levels
}

func isBlank(line string) bool {
	return strings.TrimSpace(line) == "" || strings.HasPrefix(line, "```")
}

// A role is what a line of a pack is. Of those that can name a level, the later is the surer.
type role int

const (
	row role = iota
	blank
	other // a Key: line that is no title, or what it encloses
	prose
	comment
	title
)

type line struct {
	role
	text string
}

// ReadBoards returns the levels of a pack of boards that are like a sample's rows.
func ReadBoards(content string, sample []string) (levels []Level) {
	lines, gaps := classify(strings.Split(content, "\n"), sample), [][]line{nil}
	var boards [][]string
	for i, l := range lines {
		switch {
		case l.role != row:
			gaps[len(boards)] = append(gaps[len(boards)], l)
		case i == 0 || lines[i-1].role != row:
			boards, gaps = append(boards, []string{l.text}), append(gaps, nil)
		default:
			boards[len(boards)-1] = append(boards[len(boards)-1], l.text)
		}
	}
	for i, board := range boards {
		levels = append(levels, Level{Number: int64(i + 1), Value: strings.Join(board, "\n")})
	}
	for kind := title; kind >= prose && len(levels) > 0; kind-- {
		for i, name := range titles(gaps, kind) {
			levels[i].Title = cmp.Or(levels[i].Title, name)
		}
	}
	return levels
}

func classify(texts, sample []string) []line {
	lines, enclosed := make([]line, len(texts)), false
	keyed := lazy.Regexp(`^[\s;]*(\pL[\pL _-]*?) *:(\s.*|$)`)
	known := lazy.Regexp(`(?i)^[\s;]*(title|author|name|comment|comment[-_ ]end|date|solution|collection|copyright|e-?mail|url) *:(.*)`)
	rowsHaveKeys := slices.ContainsFunc(sample, keyed.MatchString)
	letters := strings.Join(sample, "")
	for i, text := range texts {
		lines[i] = line{row, text}
		var key []string
		if strings.Contains(text, ":") {
			if key = known.FindStringSubmatch(text); key == nil && !rowsHaveKeys && !strings.HasPrefix(text, ";") {
				key = keyed.FindStringSubmatch(text)
			}
		}
		switch trimmed := strings.TrimSpace(text); {
		case key != nil && strings.EqualFold(key[1], "title") && !enclosed:
			lines[i] = line{title, strings.TrimSpace(key[2])}
		case key != nil:
			lines[i].role = other
			enclosed = !isCommentEnd(text) && (enclosed || strings.EqualFold(key[1], "comment") && endsLater(texts[i+1:]))
		case enclosed:
			lines[i].role = other
		case isBlank(text):
			lines[i].role = blank
		case strings.HasPrefix(trimmed, "::") && !strings.Contains(letters, ":"): // as in a .sok file
			lines[i].role = other
		case trimmed[0] == ';':
			lines[i] = line{comment, strings.TrimSpace(strings.TrimLeft(trimmed, ";"))}
		}
	}
	markProse(lines, sample)
	return lines
}

func isCommentEnd(text string) bool {
	return lazy.Regexp(`(?i)^\s*comment[-_ ]end *:`).MatchString(text)
}

// endsLater reports whether a Comment-End: line comes before the next Comment: line.
func endsLater(texts []string) bool {
	next := slices.IndexFunc(texts, lazy.Regexp(`(?i)^\s*comment([-_ ]end)? *:`).MatchString)
	return next >= 0 && isCommentEnd(texts[next])
}

// markProse finds the words at either end of each run of rows.
func markProse(lines []line, sample []string) {
	spaced := func(text string) bool { return strings.Contains(strings.TrimSpace(text), " ") }
	worded := slices.ContainsFunc(sample, isWords)
	phrased := slices.ContainsFunc(sample, func(text string) bool { return isWords(text) && spaced(text) })
	letters, atTop := strings.Join(sample, "")+" ", true
	for first := 0; first < len(lines); first++ {
		end := first
		for end < len(lines) && lines[end].role == row {
			end++
		}
		run := lines[first:end]
		if first = end; len(run) == 0 {
			continue
		}
		isProse := func(l line) bool {
			asWide := func(other line) bool { return other != l && !spaced(other.text) && len(other.text) == len(l.text) }
			return isWords(l.text) && strings.Trim(l.text, letters) != "" && !phrased && (spaced(l.text) || !worded && !slices.ContainsFunc(run, asWide))
		}
		if len(run) == 1 && len(sample) > 1 && isRuler(run[0].text) {
			run[0].role = blank
			continue
		}
		from, to := 0, len(run)
		for from < to && isProse(run[from]) {
			from++
		}
		for from < to && isProse(run[to-1]) {
			to--
		}
		if last := strings.TrimSpace(run[len(run)-1].text); phrased && atTop && isWords(last) && strings.ContainsAny(last[len(last)-1:], ".!?") {
			from = to // where rows are words too, only a sentence tells
		}
		for i := range run {
			if i < from || i >= to {
				run[i] = line{prose, strings.Trim(strings.TrimLeft(run[i].text, "#"), " \t'\"")}
			}
		}
		atTop = atTop && from == to
	}
}

func isRuler(text string) bool {
	return lazy.Regexp(`^\s*(-{3,}|={3,})\s*$`).MatchString(text)
}

// isWords reports whether a line is a number, or has more than lone letters.
func isWords(text string) bool {
	return isLettered(text) && lazy.Regexp(`\pL\pL|^\W*\d+\W*$`).MatchString(text)
}

// isLettered reports whether a line is mostly letters and digits, and has no wall at its start.
func isLettered(text string) bool {
	text = strings.Trim(text, " \t'\"")
	if heading := strings.TrimLeft(text, "#"); heading != text && (!strings.HasPrefix(heading, " ") || strings.Contains(heading, "#")) {
		return false
	}
	lead := 0
	for _, r := range text {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			lead++
		} else if r != ' ' {
			lead--
		}
	}
	return lead > 0
}

// titles returns a name for each board, from the lines of one kind in the gaps around the boards.
// One that touches just one board is that board's. The rest go the way that the pack's last one shows.
func titles(gaps [][]line, kind role) []string {
	last := len(gaps) - 1
	names, notes := make([]string, last), make([][]note, len(gaps))
	for i, gap := range gaps {
		notes[i] = notesIn(gap, kind, i > 0, i < last)
	}
	trailing := len(notes[last]) > 0 && (kind == title || len(notes[0]) == 0 || notes[last][0].touchesBefore)
	for i := range gaps {
		for _, n := range notes[i] {
			switch before := n.touchesBefore && !n.touchesAfter || n.touchesBefore == n.touchesAfter && trailing; {
			case before && i > 0:
				names[i-1] = cmp.Or(names[i-1], n.text)
			case !before && i < last:
				names[i] = n.text
			}
		}
	}
	// Words at the top are the pack's own, unless they touch the board or other levels have such names too.
	if top := notes[0]; len(top) > 0 && !top[len(top)-1].touchesAfter && !trailing && (last > 1 || kind == prose) && cmp.Or(names[1:]...) == "" {
		names[0] = ""
	}
	return names
}

// A note is a paragraph's first line of some kind.
type note struct {
	text                        string
	touchesBefore, touchesAfter bool // no blank line parts it from that board
}

func notesIn(gap []line, kind role, boardBefore, boardAfter bool) (notes []note) {
	isName := func(l line) bool {
		return l.role == kind && (kind == title || isLettered(l.text)) && (kind != prose || boardBefore || !strings.HasSuffix(l.text, "."))
	}
	for first := 0; first < len(gap); first++ {
		end := first
		for end < len(gap) && gap[end].role != blank {
			end++
		}
		if at := slices.IndexFunc(gap[first:end], isName); at >= 0 {
			notes = append(notes, note{gap[first+at].text, boardBefore && first == 0, boardAfter && end == len(gap)})
		}
		first = end
	}
	return notes
}
