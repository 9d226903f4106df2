package engine

// Parallel IDA* shares a long round. The upper levels of
// the tree are grown breadth first, and the last of them, the split frontier, is cut
// into subtrees. Workers take them in move order, and the earliest with a goal wins.
//
// A worker skips only states that it has met itself, and so in no later subtree.
// The first optimal path is therefore never skipped, whoever takes its subtree.

import (
	"slices"
	"sync"
	"sync/atomic"
)

const (
	// A round is shared if the last one expanded this many states.
	parallelRound = 1 << 12
	// The upper levels have one state for every so many in the last round, up to mostSplit.
	// A level that would make them splitOverrun times that is given up.
	splitShare   = 8
	mostSplit    = 1 << 15
	splitOverrun = 4
	// Subtrees differ widely in size, so there are this many for each worker.
	subtreesEach = 32
	// The workers pause for the guide once each has expanded about this many states.
	sliceStates = 1 << 15
	// A worker is added only where the budget has this much room for each word of a key.
	workerBytes = 8 << 20
	// The workers' tables have this many slots for each state in the last round,
	// up to mostSlots each, and take up to one part in tableShare of the room.
	slotsEach  = 4
	mostSlots  = 1 << 20
	tableShare = 8
)

// A dfsWorker searches one subtree after another. It can pause in the middle of one.
type dfsWorker struct {
	dfs
	lossy   lossyTable
	subtree int64
	_       [64]byte // keeps workers out of one cache line
}

// goesParallel reports whether this round is to be shared, and makes the workers the first time.
func (ida *deepening) goesParallel() bool {
	switch {
	case ida.lastRound < parallelRound:
		return false
	case ida.dfsWorkers != nil:
		return true
	case !ida.Solvable() && !ida.exact.swamped():
		return false // the exact table may yet prove that there is no solution
	}
	workers := ida.cores
	// The counts of several workers depend on timing, and a verdict must not.
	if ida.MaxStates > 0 || ida.CostLimit && !ida.Solvable() {
		workers = 1
	}
	for range min(int64(workers), ida.budget.Room()/int64(workerBytes*ida.Width)) {
		d := &dfsWorker{dfs: dfs{worker: ida.lead(), goal: ida.top.goal}, lossy: lossyTable{search: ida.search}}
		if d.known = &d.lossy; ida.Heuristic != nil {
			d.estimate = ida.Heuristic.Estimator(ida.Ctx)
		}
		ida.dfsWorkers, ida.cleanUps = append(ida.dfsWorkers, d), append(ida.cleanUps, d.free, d.lossy.free)
	}
	return ida.dfsWorkers != nil
}

// isWorthSharing reports whether a round that one worker has begun is better begun again by all, since most of it looks still to come.
func (ida *deepening) isWorthSharing(expanded uint64) bool {
	return ida.exact.swamped() && ida.cores > 1 && ida.MaxStates == 0 && !ida.CostLimit &&
		ida.lastRound*ida.lastRound/(ida.roundBefore+1) > 3*expanded && ida.goesParallel()
}

// finishInParallel finishes the round that the top DFS has begun.
func (ida *deepening) finishInParallel() *arrival {
	ida.growSplitFrontier()
	upper, workers := ida.top.levels[:ida.top.depth+1], len(ida.dfsWorkers)
	s := newSubtrees(upper[len(upper)-1], workers*subtreesEach)
	slots := min(int64(slotsEach*ida.lastRound), int64(workers*mostSlots/ida.Width), ida.budget.Room()/int64(tableShare*8*(1+ida.Width)))
	for _, d := range ida.dfsWorkers {
		d.fBound, d.nextFBound = ida.top.fBound, ida.top.nextFBound
		d.upper, d.depth, d.subtree = append(d.upper[:0], upper...), -1, -1
		d.lossy.grow(max(1, int(slots)/workers))
		d.lossy.nextRound()
	}
	for slices.ContainsFunc(ida.dfsWorkers, s.awaits) {
		ida.keepUp()
		until := ida.Expanded.Load() + uint64(workers*sliceStates)
		ida.share(workers, workers, func(w *worker, i int) bool {
			ida.dfsWorkers[i].timeSlice(w, s, until)
			return true
		})
	}
	for _, d := range ida.dfsWorkers {
		if d.nextFBound.Less(ida.top.nextFBound) {
			ida.top.nextFBound = d.nextFBound
		}
	}
	return s.found
}

// growSplitFrontier takes the top DFS down by whole levels, as far as the first with a goal.
func (ida *deepening) growSplitFrontier() {
	d, want := ida.top, int(min(ida.lastRound/splitShare, mostSplit))
	for size := 0; size < want && len(d.level(d.depth).nodes) > 0; d.depth++ {
		below := d.emptyLevel(d.depth + 1)
		for l := d.level(d.depth); l.taken < len(l.nodes); {
			first, end, atGoal := d.takeBatch()
			if atGoal || size+len(below.nodes) > splitOverrun*want {
				return
			}
			d.expand(below, first, end)
		}
		d.known.sift(below)
		size += len(below.nodes)
	}
}

// timeSlice searches until no subtree needs the worker, or so many states have been expanded in all.
func (d *dfsWorker) timeSlice(w *worker, s *subtrees, until uint64) {
	for d.worker = w; s.awaits(d); {
		if d.exhausted() {
			d.subtree, d.depth = s.taken.Add(1)-1, len(d.upper)-1
			d.upper[d.depth] = s.subtree(d.subtree)
			continue
		}
		if found := d.step(); found != nil {
			s.arrive(d.subtree, found)
		}
		if d.Expanded.Load() >= until {
			return
		}
	}
}

// subtrees deals out the split frontier.
type subtrees struct {
	frontier level
	size     int // of a subtree, in states of the frontier
	taken    atomic.Int64
	last     atomic.Int64 // no later subtree could hold the first goal
	mutex    sync.Mutex
	found    *arrival
}

func newSubtrees(frontier level, most int) *subtrees {
	s := &subtrees{frontier: frontier, size: len(frontier.nodes)/most + 1}
	s.last.Store(int64((len(frontier.nodes)+s.size-1)/s.size) - 1)
	return s
}

// subtree returns the frontier with only one subtree's states left to take.
func (s *subtrees) subtree(i int64) level {
	first := int(i) * s.size
	return level{s.frontier.keys, s.frontier.nodes[:min(first+s.size, len(s.frontier.nodes))], first, s.frontier.depth}
}

// awaits reports whether a worker may still have work that matters.
func (s *subtrees) awaits(d *dfsWorker) bool {
	last := s.last.Load()
	return d.subtree < last || d.subtree == last && !d.exhausted()
}

func (s *subtrees) arrive(subtree int64, found *arrival) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if subtree <= s.last.Load() {
		s.last.Store(subtree)
		s.found = found
	}
}
