package answer

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/solve"
)

// A Census is the answer to sweep. If it gave up, it covers the layers that were finished.
type Census struct {
	Status     Status   `json:"status"`
	States     uint64   `json:"states"`
	Depth      int      `json:"depth"`
	Layers     []uint64 `json:"layers"`
	Farthest   []string `json:"farthest,omitzero"`
	Components *uint64  `json:"components,omitempty"`
	Reason     string   `json:"reason,omitempty"`
	Assumes    Assumes  `json:"assumes,omitempty"`
	Stats      Stats    `json:"stats"`
}

// Extras are what a sweep can do besides counting.
type Extras struct {
	Components bool
	// Row, if not nil, is given every state, nearest first and in a fixed order.
	Row func(state string, distance int) error
}

// CheckSweep refuses the settings that a sweep would get wrong, and gives notice of those that it has no use for.
func CheckSweep(spec *puzzle.Spec) error {
	if spec.Switch("weighted") {
		return option.Errorf("a sweep counts moves, so {weighted} does not apply; solve {queries} gives the costs from one start")
	}
	for _, unused := range [][2]string{{"to", "has no goal"}, {"label", "names no moves"}} {
		if _, given := spec.Setting(unused[0]); given {
			spec.Notice("a sweep %s, so %v is not used", unused[1], option.Name(unused[0]))
		}
	}
	return nil
}

// Sweep visits all that the start can reach. An error means bad input; a limit is a Census.
func Sweep(ctx context.Context, p *puzzle.Instance, s Settings, extras Extras) (*Census, error) {
	if reason := whyNoStart(p); reason != "" {
		return &Census{Status: Impossible, Depth: -1, Layers: []uint64{}, Reason: reason, Stats: statsOf(p, control.Stats{})}, nil
	}
	if p.Weighted && s.CostFlag == "max-cost" {
		return nil, option.Errorf("a sweep counts moves and not their costs, so limit it with {max-depth}, not {max-cost}")
	}
	s = s.withPlaces(0)
	farthest := shortlist{instance: p, limit: s.Limit}
	found, err := solve.Sweep(ctx, p, s.ForSolve(), solve.Visitor{Layer: rows(ctx, p, extras.Row), InOrder: true, Farthest: farthest.add})
	census := &Census{Status: Complete, Depth: len(found.Layers) - 1, Layers: append([]uint64{}, found.Layers...), Stats: statsOf(p, found.Stats)}
	for _, size := range found.Layers {
		census.States += size
	}
	if err == nil && found.Limit == nil {
		census.Farthest = farthest.sorted()
	}
	if census.Farthest != nil && extras.Components {
		s.TakesDir = false // they are counted in memory
		count, end, failure := solve.Components(ctx, p, s.ForSolve())
		if found.Limit, found.Stats.Assumes, err = end.Limit, found.Stats.Assumes|end.Stats.Assumes, failure; end.Limit == nil {
			census.Components = &count
		}
	}
	if err == nil && s.WhyStopped(found.Limit) == "" {
		err = found.Limit // the context ended for a reason of the caller's own
	}
	if err != nil {
		return nil, s.explain(p, err)
	}
	if census.Assumes = assumesOf(found.Stats); found.Limit != nil {
		if census.Status, census.Reason = GaveUp, s.WhyStopped(found.Limit); census.Farthest != nil {
			census.Reason = s.Spell.Names("the sweep is complete, but {components} stopped: ") + census.Reason
		}
	}
	return census, nil
}

func rows(ctx context.Context, p *puzzle.Instance, row func(string, int) error) func(int, []uint64) {
	if row == nil {
		return nil
	}
	return func(depth int, keys []uint64) {
		for key := range slices.Chunk(keys, p.Width) {
			halt.If(row(p.Format(key), depth))
		}
		halt.IfDone(ctx)
	}
}
