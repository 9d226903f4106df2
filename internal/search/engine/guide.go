package engine

import (
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

const (
	// The BFS from the goal may hold one state for every so many that the search has expanded.
	probeShare = 4
	// It goes on only while the budget has this much room for each word that it holds.
	probeBytes = 256
)

// A guide looks after the estimate of A* or IDA*.
//
// An estimate leads towards the goal, and so cannot see that the goal is walled
// in. The guide keeps a backward reachability probe, a small BFS from the goal, which runs dry if it is.
type guide struct {
	*search
	estimate  kernel.Estimator // nil if the problem has none
	eager     bool
	probe     *bfs
	probeMost uint64
	starts    test
}

// newGuide is eager for a search whose answer does not depend on the estimates. Under a limit on states it always does.
func (s *search) newGuide(eager bool, probeMost uint64) *guide {
	g := &guide{search: s, eager: eager && s.MaxStates == 0, probeMost: probeMost}
	if s.Goal == nil && len(s.allowed(s.Targets)) == 0 {
		halt.With(control.ErrImpossible)
	}
	if s.Heuristic == nil {
		return g
	}
	g.estimate = s.Heuristic.Estimator(s.Ctx)
	s.assume(kernel.Admissible)
	if !s.Solvable() && whyOneSided(s.Problem) == "" {
		g.probe, g.starts = s.newBFS(kernel.FromGoal, false), memberOf{s.setOf(s.Starts)}
		if g.probe.leastInFrontier(g.starts) != nil {
			g.probe = nil
		}
	}
	g.keepUp()
	return g
}

// keepUp gives the estimate and the probe their share of the effort.
func (g *guide) keepUp() {
	expanded := g.Expanded.Load()
	if refiner, ok := g.Heuristic.(kernel.Refiner); ok {
		refiner.Refine(g.Ctx, kernel.Effort{Expanded: expanded, Memory: g.budget, Workers: g.cores, Eager: g.eager})
	}
	for g.probe != nil && g.probe.reached <= min(expanded/probeShare, g.probeMost) && g.budget.Fits(int64(g.probe.reached)*int64(probeBytes*g.Width)) {
		// The whole layer is found before it is tested, so that the counts do not depend on timing.
		if g.probe.advance(nil) == ranDry {
			g.assume(kernel.Reversible)
			halt.With(control.ErrImpossible)
		}
		if g.probe.leastInFrontier(g.starts) != nil {
			g.probe = nil
		}
	}
}

// checked returns path after trying the estimate's promise along it.
func (g *guide) checked(path []uint64) []uint64 {
	if g.estimate != nil {
		g.checkEstimate(g.estimate, path)
	}
	return path
}
