// Package puzzle is the one seam between text and states.
//
// A puzzle is first plain data, a Spec. Its Kind loads that into a Puzzle, which
// poses each Query as an Instance: a problem in keys, and what it takes to word them.
package puzzle

import (
	"errors"
	"strings"

	"github.com/fewest/fewest/internal/base/option"
)

// A Kind is a family of puzzles, such as the locks.
type Kind struct {
	Name    string
	Summary string
	Flags   []Flag
	File    bool // it may be followed by a file's name
	Load    func(*Spec) (Puzzle, error)
}

// A Flag is one of a kind's settings. A word of Usage in backquotes names its
// value; a flag with no such word is a switch.
type Flag struct {
	Name, Usage string
}

// IsSwitch reports whether the flag takes no value.
func (f Flag) IsSwitch() bool { return !strings.Contains(f.Usage, "`") }

// A Puzzle is loaded once and answers any number of queries, one at a time.
type Puzzle interface {
	Syntax() Syntax
	Pose(Query) (*Instance, error)
}

// A Query is the states as they were typed.
type Query struct {
	From      *Item // nil for the puzzle's own start
	To, Avoid []Item
	NoGoal    bool   // a sweep needs none
	Forwards  bool   // the search is not to follow moves backwards
	Saved     bool   // it is to be kept on disk, so its keys must be those of a sweep
	Drafts    bool   // where there are many starts, it wants a Drafter in their place
	Place     *Place // where the query is, if it is one of many
	Blank     bool   // its line is empty, and asks nothing
}

// A Matcher is a Puzzle whose states may be asked for by a glob, which its Pose takes for a start too.
type Matcher interface {
	// Matches returns the states that a glob stands for, or nil if it is a state itself or matches none.
	Matches(typed string) []string
}

// Expand replaces each glob among items with the states that it matches.
func Expand(loaded Puzzle, items []Item) (all []Item) {
	matcher, ok := loaded.(Matcher)
	if !ok {
		return items
	}
	for _, item := range items {
		states := matcher.Matches(item.Text)
		if states == nil {
			all = append(all, item)
		}
		for _, state := range states {
			all = append(all, Item{state, item.Place})
		}
	}
	return all
}

// ErrListing is within the error for a limit that was met before any search.
var ErrListing = errors.New("while listing the starts")

// The errors for a query that leaves out what the puzzle has no default for.
var (
	ErrNoStart  = option.Errorf("no start: give one with {from}")
	ErrNoTarget = option.Errorf("no target: give one with {to}")
)
