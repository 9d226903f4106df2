package answer

import (
	"context"
	"math"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A Miss is the way to the state that is most like a goal, in a level that cannot be won.
type Miss struct {
	Path
	Differences int `json:"differences"`
}

// nearestMiss returns nil where the goal has no parts to count. Of equals it takes the one that play reaches first.
func (s Settings) nearestMiss(ctx context.Context, p *puzzle.Instance, audit *solve.AuditOutcome) (*Miss, error) {
	var gauge puzzle.Gauge
	if p.Gauge != nil {
		gauge = p.Gauge(ctx, audit.Index.Len())
	}
	if gauge == nil || audit.Index.Len() == 0 {
		return nil, nil
	}
	nearest, least := int32(0), math.MaxInt
	for state := int32(0); int(state) < audit.Index.Len() && least > 1 && ctx.Err() == nil; state++ {
		if n := gauge(audit.Index.Key(state)); n < least {
			nearest, least = state, n
		}
	}
	there := p.Without(p.Unproved).Towards(nil)
	there.Targets, there.Symmetry, there.Treelike = slices.Clone(audit.Index.Key(nearest)), nil, false
	if p.Script != nil {
		there = there.Without(kernel.Reversible) // the rules may fail on states out of play
	}
	audit.Index.Free()
	found, err := solve.One(ctx, solve.Fixed(there), s.ForSolve())
	if err != nil {
		return nil, s.explain(p, err)
	} else if found.Verdict != solve.Answered {
		return nil, found.Limit
	}
	path, err := s.pathOf(ctx, p, found.Path)
	return &Miss{path, least}, err
}
