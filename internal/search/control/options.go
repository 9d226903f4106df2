// Package control holds what every search shares, in memory or on disk: its limits,
// its counts, and the ways in which it can end.
package control

import (
	"errors"
	"runtime"
	"time"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// The ways in which a search ends without a path. The context's cause,
// memory.ErrFull and the errors of package kernel are the others.
var (
	ErrImpossible = errors.New("impossible: no sequence of moves reaches a goal")
	ErrMaxCost    = errors.New("reached the limit on cost")
	ErrMaxStates  = errors.New("reached the limit on states")
	ErrDiskFull   = errors.New("the disk is full")
	ErrOverflow   = errors.New("the least cost does not fit in 63 bits")
	// ErrOvertaken is how AtMilestone ends a search. Like a limit, it gives way to an answer in the same layer.
	ErrOvertaken = errors.New("another form of the problem does better")
	// ErrUnsteady means that a kernel or goal test gave two answers for one state.
	ErrUnsteady = errors.New("the moves or the goal gave different answers for the same state")
)

// Options bound and watch a search. The zero value sets no limit and uses all cores.
type Options struct {
	Strategy  Strategy
	MaxCost   int64 // counts only if CostLimit is set
	CostLimit bool
	MaxStates uint64
	CostOnly  bool // the path may be left out, where it is no part of the proof
	Memory    *memory.Budget
	Workers   int
	Progress  func(Stats) // called on the caller's goroutine
	// AtMilestone, if not nil, is called there too, once Milestone states have been seen. It returns the next such number, or halts.
	Milestone   uint64
	AtMilestone func(Stats) uint64
	// TrustAfter is how many states a BFS must reach before it lets backward moves spare it forward ones, or forgets a layer.
	TrustAfter uint64
	// Observe is handed each batch that is expanded, but for those of a scout. It holds the search to one core, and changes nothing else.
	Observe func(side kernel.Side, keys []uint64)
	// After, if not nil, is how far a search of the same problem came before it filled the memory. The counts go on from there.
	After *Stats
}

// Stats say how far a search has come.
type Stats struct {
	Bound    int64 // no solution, and no state still unvisited, costs less
	Seen     uint64
	Expanded uint64
	Memory   int64
	Elapsed  time.Duration
	Engine   string
	Assumes  kernel.Assumptions // the unproved promises that the result rests on
	Settled  uint64             // Seen when Bound last rose, which unlike Seen does not depend on timing
}

// A Strategy names a way to solve.
type Strategy string

// The strategies. The empty one is Auto.
const (
	Auto          Strategy = "auto"
	BFS           Strategy = "bfs"
	Bidirectional Strategy = "bidirectional"
	AStar         Strategy = "astar"
	IDAStar       Strategy = "ida"
)

// Strategies lists them all.
var Strategies = []Strategy{Auto, BFS, Bidirectional, AStar, IDAStar}

// IsAuto reports whether the choice is left to the problem.
func (s Strategy) IsAuto() bool { return s == Auto || s == "" }

// A StrategyError says why a strategy cannot solve a problem.
type StrategyError struct {
	Strategy Strategy
	Why      string
}

func (e *StrategyError) Error() string {
	return "strategy " + string(e.Strategy) + " cannot apply: " + e.Why
}

// More workers than this only cost memory.
const mostWorkers = 1024

// Cores returns how many workers a request for so many comes to; 0 asks for all cores.
func Cores(workers int) int {
	if workers <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return min(workers, mostWorkers)
}
