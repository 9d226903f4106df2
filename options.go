package fewest

import (
	"errors"
	"time"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// Options limit and watch a search. Nil is fine, and 0 is no limit.
// For a limit on time, give the context a deadline.
type Options struct {
	_ struct{}

	// MaxCost stops the search once no solution can cost this much or less.
	// In a sweep it is the last layer to visit.
	MaxCost int64

	// MaxMoves allows only solutions of this many moves or fewer, and is a radius for
	// Sweep, Distances and Audit. With Moves alone a search finds the cheapest such paths,
	// and Bound speaks only of them. It may then store a state once for each number of moves.
	MaxMoves int

	// MaxStates stops the search once it has seen more states than this.
	MaxStates uint64

	// MaxMemory bounds the bytes in the search's own tables. If Auto has chosen A* for a
	// Guided goal and that fills them, IDA* takes over, for a time in proportion to MaxMemory.
	MaxMemory int64

	// Workers is the most goroutines that a Concurrent space may use; 0 is one a core.
	Workers int

	// Strategy overrides the choice of engine. One that cannot apply is an error that says why.
	Strategy Strategy

	// Dir, if not empty, is a folder in which Solve, SolveAll and Sweep keep their
	// layers, so that they can outgrow memory. A later call with the same space and
	// starts goes on from what is there, whatever its goal, limits and workers.
	// With Moves alone, it must have the same MaxMoves.
	// States must be made of integers and booleans, or have Pack and Unpack, or Key and
	// FromKey with no key more than 16 bytes longer than the longest start's.
	// Such a search goes only forwards, and uses no estimate. If Reversible is set wrongly, it may never end.
	Dir string

	// DirLabel names the rules, and a Dir that was begun under another label is
	// refused. Change it whenever the space's functions or its type of state change:
	// only a change that shows in the first layers is noticed without it.
	DirLabel string

	// Progress is called on the caller's goroutine as Bound rises, and
	// about ten times a second in between. After a thousand rises it skips some.
	Progress func(Stats)
}

// A Strategy is a way to solve.
type Strategy string

// The strategies. All find an optimal path, though not always the same one.
const (
	Auto          Strategy = ""
	BFS           Strategy = "bfs"           // counts moves: it needs Next, or Moves with no Cost, which then cost 1
	Bidirectional Strategy = "bidirectional" // needs backward moves and a goal made with To; spends little on confirming a path
	AStar         Strategy = "astar"         // Dijkstra's search, unless the goal is Guided
	IDAStar       Strategy = "ida"           // little memory, for deep problems with a good estimate
)

// Stats say how far a search has come.
type Stats struct {
	_ struct{}

	Bound    int64  // no solution costs less; in a sweep, no unvisited state is nearer
	Seen     uint64 // different states met
	Expanded uint64 // states whose moves were listed, and the rest of the layer in which a breadth-first search ends
	Memory   int64  // the most bytes held in tables
	Elapsed  time.Duration
	Engine   string // for people to read; the names may change

	// Unconfirmed says that the answer, or Bound, is only as true as Prev or Reversible: no forward
	// search has confirmed it, for want of room or time. Seen and Expanded leave such a search out.
	Unconfirmed bool
}

func (opt *Options) forSolve() (solve.Options, error) {
	if opt.MaxCost == notANumber {
		return solve.Options{}, errors.New("fewest: MaxCost is NaN, or in a Unit that is not positive")
	}
	if opt.MaxCost < 0 || opt.MaxMoves < 0 || opt.MaxMemory < 0 || opt.Workers < 0 {
		return solve.Options{}, errors.New("fewest: MaxCost, MaxMoves, MaxMemory and Workers cannot be negative")
	}
	options := solve.Options{Dir: opt.Dir, Budget: func() *memory.Budget { return memory.Limited(opt.MaxMemory) }}
	options.Options = control.Options{
		MaxCost: opt.MaxCost, CostLimit: opt.MaxCost > 0, MaxStates: opt.MaxStates, Workers: opt.Workers, Strategy: control.Strategy(opt.Strategy),
	}
	if progress := opt.Progress; progress != nil {
		options.Progress = func(s control.Stats) { progress(statsOf(s)) }
	}
	return options, nil
}

// after returns s with the Bound of a limit. Where MaxMoves has hidden some costs, that is below the search's own.
func (s Stats) after(err error) Stats {
	if limit, ok := err.(*LimitError); ok { //nolint:errorlint // a context's cause may wrap that of another search
		s.Bound = min(s.Bound, limit.Bound)
	}
	return s
}

func statsOf(s control.Stats) Stats {
	return Stats{
		Bound: s.Bound, Seen: s.Seen, Expanded: s.Expanded,
		Memory: s.Memory, Elapsed: s.Elapsed, Engine: s.Engine, Unconfirmed: s.Assumes&kernel.Reversible != 0,
	}
}
