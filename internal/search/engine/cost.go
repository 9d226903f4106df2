package engine

import (
	"math"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// unreached is above the cost of every path.
var unreached = kernel.PathCost{Cost: math.MaxUint64}

// after returns the cost of a path extended by the move at a position of e.
func after(g kernel.PathCost, e *kernel.Edges, i int) kernel.PathCost { return g.Then(e.CostOf(i)) }

// withEstimate returns f = g + h.
func withEstimate(g kernel.PathCost, h int64) kernel.PathCost {
	return g.Plus(kernel.PathCost{Cost: uint64(max(h, 0))})
}

// exact returns the cost of an optimal path.
func exact(g kernel.PathCost) int64 {
	if g.Cost >= kernel.TooMuch {
		halt.With(control.ErrOverflow)
	}
	return int64(g.Cost)
}

// optimum is exact for the search's answer, whose free moves it keeps.
func (s *search) optimum(g kernel.PathCost) int64 {
	s.freeMoves = g.Free
	return exact(g)
}

// reach records that no solution is below f, and halts if that passes the limit.
func (s *search) reach(f kernel.PathCost) {
	if bound := f.Bound(); bound > s.Bound {
		s.Prove(bound)
	}
	if s.PastMaxCost(s.Bound) {
		halt.With(control.ErrMaxCost)
	}
}
