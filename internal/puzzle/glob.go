package puzzle

import (
	"fmt"
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
)

// A Glob is a pattern for the names of moves, with *, ? and [a-z] as in a shell.
type Glob struct {
	Text    string
	literal bool // it is a move's very name, such as a counter's *2
}

// Globs are the patterns of the moves to do without.
type Globs []Glob

// Without returns the spec's patterns, in one order, for a puzzle that declares these moves.
func (s *Spec) Without(declared []string) (globs Globs) {
	for _, pattern := range slices.Compact(slices.Sorted(slices.Values(s.Settings["without"]))) {
		globs = append(globs, Glob{pattern, slices.Contains(declared, pattern)})
	}
	return globs
}

// Match reports whether a name fits. A slash is like any other character.
func (g Glob) Match(name string) bool {
	if g.literal || name == g.Text {
		return name == g.Text
	}
	pattern := strings.ReplaceAll(strings.ReplaceAll(g.Text, "/", "\x00"), "[!", "[^")
	fits, _ := path.Match(pattern, strings.ReplaceAll(name, "/", "\x00"))
	return fits
}

// MayMatchChoices reports whether a move's name with more words after it could fit.
func (g Glob) MayMatchChoices(move string) bool {
	fixed := g.Text
	if wild := strings.IndexAny(fixed, `*?[\`); wild >= 0 {
		fixed = fixed[:wild]
	}
	return !g.literal && (strings.HasPrefix(fixed, move+" ") || fixed != g.Text && strings.HasPrefix(move+" ", fixed))
}

// Unmatched is the error for a pattern that fits none of a puzzle's moves.
func (g Glob) Unmatched(moves iter.Seq[string]) error {
	return option.Errorf("{without} %s matches no move%s", text.Quote(g.Text), spelling.Hint(g.Text, moves))
}

// Match reports whether any of the patterns fits a name.
func (gs Globs) Match(name string) bool {
	return slices.ContainsFunc(gs, func(g Glob) bool { return g.Match(name) })
}

// MatchAllChoices reports whether one of them fits a move's name with any words after it.
func (gs Globs) MatchAllChoices(move string) bool {
	return slices.ContainsFunc(gs, func(g Glob) bool { return strings.HasSuffix(g.Text, "*") && g.Match(move+" ") })
}

// define adds the patterns to what identifies a saved search, and returns the end of its title.
func (gs Globs) define(rules io.Writer) (title string) {
	for _, g := range gs {
		fmt.Fprintf(rules, "\nwithout %q", g.Text)
		title += ", without " + text.Quote(g.Text)
	}
	return title
}
