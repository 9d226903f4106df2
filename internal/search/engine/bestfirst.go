package engine

import (
	"math"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// aStar applies to any problem; without an estimate it is Dijkstra's search.
// It stores every state whose cost and estimate come to less than the optimum,
// and their successors.
func aStar(s *search) ([]uint64, int64) {
	_, path, cost := s.seekBestFirst(false)
	return path, cost
}

// seekBestFirst is aStar. With no estimate it can go on to all the optimal goals, and so be a counting pass too.
func (s *search) seekBestFirst(counting bool) (o *oneSided, path []uint64, cost int64) {
	if s.Engine = "astar"; s.Heuristic == nil {
		s.Engine = "dijkstra"
	}
	g := s.newGuide(false, math.MaxUint64)
	b := s.newBestFirst(kernel.FromStart, g.estimate)
	b.counting, b.fBound = counting, math.MaxUint64
	o = s.newOneSided(b, s.Heuristic)
	o.seek(func() {
		s.PassMilestones()
		g.keepUp()
	})
	if o.suitsLayers() {
		path, cost = s.newCostLayers(b).seek(o.isGoal)
		return nil, path, cost
	}
	if len(o.found) == 0 {
		halt.With(control.ErrImpossible)
	}
	s.reach(o.best)
	cost = s.optimum(o.pathCost(o.found[0]))
	return o, g.checked(s.reversed(o.pathBack(o.found[0]))), cost
}

// twoSidedDijkstra applies where moves with costs can be followed backwards
// from listed goals. It grows the side with the shorter queue.
//
// The stopping rule: the first meeting need not be the best. But any path not
// yet found passes through a waiting state of each side, so the best meeting is
// optimal once it is no dearer than the two queues' least path costs together.
func twoSidedDijkstra(s *search) ([]uint64, int64) {
	s.Engine = "bidirectional"
	s.assume(kernel.Reversible)
	sides := [2]*bestFirst{s.newBestFirst(kernel.FromStart, nil), s.newBestFirst(kernel.FromGoal, nil)}
	s.remaining = sides[kernel.FromGoal].estimator
	best, meeting := unreached, [2]int32{}
	for near := sides[kernel.FromStart]; ; near.expand() {
		far := sides[near.side.Other()]
		for i, there := range far.find(near.met[0].keys) {
			if here := near.improved[i]; there >= 0 {
				if p := near.nodes.pathCost(here).Plus(far.nodes.pathCost(there)); p.Less(best) {
					best, meeting[near.side], meeting[far.side] = p, here, there
				}
			}
		}
		if near.next() == unreached || far.next() == unreached || !near.next().Plus(far.next()).Less(best) {
			break
		}
		s.reach(near.next().Plus(far.next()))
		if far.open.len() < near.open.len() {
			near = far
		}
		near.take()
	}
	if best == unreached {
		halt.With(control.ErrImpossible)
	}
	path := s.reversed(sides[kernel.FromStart].pathBack(meeting[kernel.FromStart]))
	path = s.replayAt(append(path, sides[kernel.FromGoal].pathBack(meeting[kernel.FromGoal])[s.Width:]...), best)
	s.reach(best)
	return path, s.optimum(best)
}
