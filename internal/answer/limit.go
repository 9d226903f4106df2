package answer

import (
	"context"
	"errors"
	"time"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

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
