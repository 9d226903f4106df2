// Package answer asks questions of a puzzle and words the outcomes,
// in the shapes that --json prints.
package answer

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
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

// A Timeout is the cause with which to end a context at --timeout.
type Timeout time.Duration

func (t Timeout) Error() string { return t.Unwrap().Error() }
func (t Timeout) Unwrap() error { return option.Errorf("reached {timeout} %v", time.Duration(t)) }

// ErrTooLargeToLoad is the reason for giving up on a puzzle that leaves no memory for a search.
var ErrTooLargeToLoad = option.Errorf("the puzzle itself does not fit in the memory limit; raise {memory} to go further")

// WhyStopped says which limit err stands for and what to try, or "" if it is no limit.
func (s Settings) WhyStopped(err error) string {
	reason := s.wordLimit(err)
	if reason != "" && s.Stopped != nil {
		s.Stopped(err)
	}
	return reason
}

func (s Settings) wordLimit(err error) string {
	switch timeout, isTimeout := errors.AsType[Timeout](err); {
	case isTimeout:
		return s.Spell.Sprintf("%v; allow more time to go further", timeout)
	case errors.Is(err, control.ErrMaxCost):
		return s.Spell.Sprintf("reached %v %v; raise it to go further", option.Name(s.CostFlag), s.MostCost)
	case errors.Is(err, control.ErrMaxStates):
		return s.Spell.Sprintf("passed {max-states} %d; raise it to go further", s.MaxStates)
	case errors.Is(err, control.ErrDiskFull):
		return "the disk is full; make room, and the same command goes on from here"
	case errors.Is(err, memory.ErrFull) && s.TakesDir && s.Dir == "":
		return s.Spell.Sprintf("reached the memory limit of %s; raise {memory}, or add {dir} DIR to search on disk", phrase.Bytes(s.MemoryLimit()))
	case errors.Is(err, memory.ErrFull):
		return s.Spell.Sprintf("reached the memory limit of %s; raise {memory} to go further", phrase.Bytes(s.MemoryLimit()))
	case errors.Is(err, visited.ErrTooMany):
		return "this question can hold at most " + phrase.Count(visited.MostNumbered, "state") + "; try a smaller puzzle"
	case errors.Is(err, puzzle.ErrListing):
		return s.Spell.Error(err)
	case errors.Is(err, context.Canceled):
		return "interrupted"
	}
	return ""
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
