package answer

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/solve"
)

// shortest is Solve for the cheapest few solutions. After a limit it lists those that were proved.
func (s Settings) shortest(ctx context.Context, p *puzzle.Instance) (*Solution, error) {
	s.TakesDir = false
	found, err := solve.Shortest(ctx, p, s.ForSolve(), s.Shortest)
	if err != nil {
		return nil, s.explain(p, err)
	}
	listed, unshown := []Listed{}, error(nil)
	if s.CostOnly {
		listed = make([]Listed, len(found.Paths))
	} else {
		var keys [][]uint64
		for _, path := range found.Paths {
			keys = append(keys, path.Path)
		}
		var paths []Path
		paths, unshown = s.pathsOf(ctx, p, 0, slices.Values(keys))
		for _, path := range paths {
			listed = append(listed, Listed{Path: path})
		}
	}
	for i := range listed {
		listed[i].Cost = costOf(p, found.Paths[i].Cost)
	}
	first := solve.Outcome{Ending: found.Ending, Why: found.Why}
	if unshown != nil {
		first.Verdict, first.Limit, first.Stats.Bound = solve.Stopped, unshown, found.Paths[len(listed)].Cost
	} else if found.Verdict == solve.Answered {
		first.Path, first.Cost = found.Paths[0].Path, found.Paths[0].Cost
	}
	a, err := s.solution(ctx, p, first)
	if err == nil {
		a.Solutions, a.Ranked = listed, true
	}
	return a, err
}
