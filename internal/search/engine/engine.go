// Package engine holds the searches. They know no puzzle and print nothing.
//
// Every result is the same at any worker count and memory budget: ties go by
// key or by move order, never by table position or timing.
package engine

import (
	"github.com/fewest/fewest/internal/search/control"
)

// A Result is an optimal path: its keys from the start to a goal.
// Stats are filled in even where there is an error.
type Result struct {
	Path  []uint64
	Cost  int64
	Free  uint64 // moves, from Solve and SolveAll
	Stats control.Stats
}
