package engine

import (
	"cmp"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// Where IDA* takes over from A*, it may expand this many states for each that A* held.
const patience = 256

// idaStar applies to any problem, and suits those with a good estimate and few
// cycles. It searches depth first within a rising f-bound, so its memory grows
// only with the depth. Long rounds are shared among workers.
//
// It finds the first optimal path in move order, however good the estimate
// is and however many workers there are.
func idaStar(s *search) ([]uint64, int64) {
	s.Engine = "ida"
	ida := &deepening{guide: s.newGuide(true, exactWords), exact: s.newExactTable()}
	ida.top = &dfs{worker: s.lead(), goal: s.goals(), estimate: ida.estimate, known: ida.exact}
	if s.Goal == nil && len(s.Targets) == 1 {
		ida.top.goal = loneKey(s.Targets[0])
	}
	s.cleanUps = append(s.cleanUps, ida.top.free)
	for fBound := (kernel.PathCost{}); fBound != unreached; fBound = ida.top.nextFBound {
		s.reach(fBound)
		if found := ida.round(fBound); found != nil {
			return ida.checked(found.path), s.optimum(found.cost)
		}
	}
	halt.With(control.ErrImpossible)
	return nil, 0
}

// A deepening is what IDA* keeps from round to round.
type deepening struct {
	*guide
	exact       *exactTable
	top         *dfs // from the starts
	dfsWorkers  []*dfsWorker
	lastRound   uint64 // how many states it expanded
	roundBefore uint64
}

// keepUp also gives up a search that nobody asked for, since with no goal in reach it would never end.
func (ida *deepening) keepUp() {
	if ida.After != nil && !ida.Solvable() && ida.Expanded.Load()/patience > ida.After.Seen {
		halt.With(memory.ErrFull)
	}
	ida.guide.keepUp()
}

// round searches within an f-bound, and returns the first goal there or nil.
func (ida *deepening) round(fBound kernel.PathCost) (found *arrival) {
	before, parallel := ida.Expanded.Load(), ida.goesParallel()
	ida.exact.round, ida.exact.missed = ida.exact.round+1, 0
	if ida.top.begin(fBound); parallel {
		found = ida.finishInParallel()
	} else {
		for !ida.top.exhausted() {
			ida.keepUp()
			if found = cmp.Or(ida.top.step(), found); found == nil && ida.isWorthSharing(ida.Expanded.Load()-before) {
				return ida.round(fBound)
			}
		}
	}
	ida.roundBefore, ida.lastRound = ida.lastRound, ida.Expanded.Load()-before
	return found
}

// loneKey is the test for one key of one word, which is quicker to compare than to hash.
type loneKey uint64

func (k loneKey) pass(_ *worker, keys []uint64) []uint64 {
	if at := slices.Index(keys, uint64(k)); at >= 0 {
		return keys[at : at+1]
	}
	return nil
}
