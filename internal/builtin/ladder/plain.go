package ladder

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
)

// checkPlain refuses a file that has more in it than words. Counts, tags, meanings
// and titles would all be taken for rungs, and make ladders that are not there.
func checkPlain(items []puzzle.Item) error {
	lines := linesOf(items)
	if err := checkNoAffixes(lines); err != nil {
		return err
	}
	crowded := slices.DeleteFunc(slices.Clone(lines), func(line []puzzle.Item) bool { return len(line) == 1 })
	if len(lines) < 2 || len(crowded) == 0 {
		return nil
	}
	refuse := func(line []puzzle.Item, what string) error {
		return line[0].Blame(fmt.Errorf("%s is followed by %s, which looks like %s; give only the words, one on each line",
			text.Quote(line[0].Text), text.Quote(line[1].Text), what))
	}
	for _, line := range crowded {
		if slices.ContainsFunc(line, isNumber) && slices.ContainsFunc(line, isLetters) {
			return refuse(line, "a table with a column of numbers")
		}
	}
	// Words of one length are a ladder's own list, however it is laid out.
	length := utf8.RuneCountInString(items[0].Text)
	if !slices.ContainsFunc(items, func(it puzzle.Item) bool { return utf8.RuneCountInString(it.Text) != length }) {
		return nil
	}
	if 2*len(crowded) < len(lines) {
		return refuse(crowded[0], "a title, a comment or a phrase")
	}
	// A list has each word once, but tags and meanings repeat theirs.
	later := map[string]bool{}
	for _, line := range crowded {
		for _, item := range line[1:] {
			if later[item.Text] {
				return refuse(line, "a column of tags or meanings")
			}
			later[item.Text] = true
		}
	}
	return nil
}

// checkNoAffixes refuses Hunspell's "word/FLAGS".
func checkNoAffixes(lines [][]puzzle.Item) error {
	for _, line := range lines {
		// Its first line is a count. Without that, a slash may be part of a word such as and/or.
		if word := line[0]; strings.Contains(word.Text, "/") && (isNumber(lines[0][0]) || lazy.Regexp(flagged).MatchString(word.Text)) {
			return word.Blame(fmt.Errorf("%s is from a Hunspell dictionary, whose affixes make words that it does not list; "+
				"expand it first, as Hunspell's unmunch does", text.Quote(word.Text)))
		}
	}
	return nil
}

const flagged = `\p{Ll}/[A-Z0-9]`

// linesOf groups the items that came from files.
func linesOf(items []puzzle.Item) (lines [][]puzzle.Item) {
	for len(items) > 0 {
		n := 1
		for n < len(items) && *items[n].Place == *items[0].Place {
			n++
		}
		if items[0].Line > 0 {
			lines = append(lines, items[:n])
		}
		items = items[n:]
	}
	return lines
}

func isNumber(it puzzle.Item) bool {
	return strings.ContainsFunc(it.Text, unicode.IsDigit) && strings.Trim(it.Text, "0123456789.%e+-") == ""
}

func isLetters(it puzzle.Item) bool { return strings.TrimFunc(it.Text, unicode.IsLetter) == "" }
