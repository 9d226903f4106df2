// Package answer asks questions of a puzzle and words the outcomes,
// in the shapes that --json prints.
package answer

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// A Status is how a question ended.
type Status string

// The statuses.
const (
	Solved     Status = "solved"
	Complete   Status = "complete"
	Impossible Status = "impossible"
	GaveUp     Status = "gave_up"
	Refused    Status = "error"
)

// Settings are the limits and choices that every verb shares.
type Settings struct {
	solve.Options
	// MemoryLimit returns the bytes that a search may hold; nil is no limit.
	MemoryLimit func() int64
	// Loaded, if not nil, counts the part of that which the puzzle itself holds.
	Loaded *memory.Budget
	// Spell names the options in reasons.
	Spell option.Speller
	// Stopped, if not nil, is told of each limit as it is put into words.
	Stopped func(limit error)
	// Limit cuts every list of states.
	Limit int
	// Count asks how many optimal solutions there are, and List for up to Limit of them too.
	Count, List bool
	// Hint, if not nil, is given every state of a complete audit.
	Hint HintWriter
	// Shortest, if not 0, asks for so many of the cheapest solutions.
	Shortest int
	// InWords leaves out what only JSON shows.
	InWords bool
	// Tally, if not nil, is tried first where only the cost and the count are wanted.
	Tally *solve.Tally
	// MostCost is the limit on cost or depth, if CostFlag names the flag that set it.
	MostCost decimal.Number
	CostFlag string
	// TakesDir says that there could be a Dir.
	TakesDir bool
}

// withPlaces returns the settings for costs in units of so many decimal places.
func (s Settings) withPlaces(places int) Settings {
	s.MaxCost, _ = s.MostCost.Units(places)
	s.CostLimit = s.CostFlag != ""
	return s
}

// ForSolve returns the options for a search, which gets a budget of its own. A rule file's
// goal need not be symmetric, but a move that is seen not to be reversible is an error.
func (s Settings) ForSolve() solve.Options {
	s.Forgiven, s.Budget = kernel.Symmetric, func() *memory.Budget {
		budget := memory.Limited(0)
		if s.MemoryLimit != nil {
			budget = memory.Lazy(s.MemoryLimit)
		}
		if s.Loaded != nil {
			budget.Assume(s.Loaded)
		}
		return budget
	}
	return s.Options
}

// explain words a search's error in the puzzle's terms.
func (s Settings) explain(p *puzzle.Instance, err error) error {
	if failed, ok := errors.AsType[*solve.FailureError](err); ok && failed.Way == nil && s.Dir != "" {
		return option.Errorf("%w\n  to see the way there, solve with {to} that state and the same {dir}", p.Explain(err))
	}
	return p.Explain(err)
}

// played runs f, which makes moves outside any search, and words a rule's failure in it.
func played(p *puzzle.Instance, f func()) error {
	if err := halt.Catch(f); err != nil {
		return p.Explain(err)
	}
	return nil
}

// pictureOf draws a state, if the puzzle can.
func pictureOf(ctx context.Context, p *puzzle.Instance, key []uint64) (string, error) {
	if illustrator, ok := p.Notation.(puzzle.Illustrator); ok {
		return illustrator.Picture(ctx, key)
	}
	return "", nil
}

// Stats say what an answer took.
type Stats struct {
	Engine   string  `json:"engine"`
	Expanded uint64  `json:"expanded"`
	Seen     uint64  `json:"seen"`
	Memory   int64   `json:"memory"`
	Seconds  float64 `json:"seconds"`
	Compiled *bool   `json:"compiled,omitempty"`
}

func statsOf(p *puzzle.Instance, s control.Stats) Stats {
	stats := Stats{cmp.Or(s.Engine, "none"), s.Expanded, s.Seen, s.Memory, float64(s.Elapsed.Microseconds()) / 1e6, nil}
	if p.Script != nil {
		stats.Compiled = new(p.Script.Compiled())
	}
	return stats
}

// Assumes names the promises that an answer rests on, and that were not proved.
type Assumes []string

func assumesOf(stats control.Stats) (names Assumes) {
	for i, name := range []string{"reversible", "estimate", "canonical"} {
		if stats.Assumes&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// String is the caveat for people, or "" if there is none.
func (a Assumes) String() string {
	switch len(a) {
	case 0:
		return ""
	case 1:
		return "this assumes the file's promise " + a[0] + ", which was not proved"
	}
	return "this assumes the file's promises " + phrase.Series(a, "and") + ", which were not proved"
}

func isAvoided(p *puzzle.Instance, key []uint64) bool {
	for at := 0; at < len(p.Avoid); at += p.Width {
		if p.Avoid[at] == key[0] && slices.Equal(p.Avoid[at:at+p.Width], key) {
			return true
		}
	}
	return false
}

// A shortlist keeps the first few states in the order of their text.
type shortlist struct {
	instance *puzzle.Instance
	limit    int
	states   []string
	cut      bool // states[limit-1] is the last that can still make the list
}

func (l *shortlist) add(keys []uint64) {
	if l.limit == 0 {
		return
	}
	for key := range slices.Chunk(keys, l.instance.Width) {
		if state := l.instance.Format(key); !l.cut || state < l.states[l.limit-1] {
			l.states = append(l.states, state)
		}
		if len(l.states)/2 > l.limit {
			l.states, l.cut = l.sorted(), true
		}
	}
}

func (l *shortlist) sorted() []string {
	slices.Sort(l.states)
	return append([]string{}, l.states[:min(len(l.states), l.limit)]...)
}
