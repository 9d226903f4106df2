package answer

import (
	"context"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/solve"
)

// A Blockade is the answer to block: the fewest states to avoid so that no solution is left.
type Blockade struct {
	Status  Status   `json:"status"`
	Size    *int     `json:"size,omitempty"` // -1 if impossible
	States  []string `json:"states,omitzero"`
	Routes  []Path   `json:"routes,omitzero"` // one through each of States, in their order
	AtLeast *int64   `json:"at_least,omitempty"`
	Reason  string   `json:"reason,omitempty"`
	Ends
	Stats Stats `json:"stats"`
}

// Block finds the smallest blockade that is nearest the start. An error means bad input; a limit is a Blockade.
func Block(ctx context.Context, p *puzzle.Instance, s Settings) (*Blockade, error) {
	if s.CostFlag != "" {
		return nil, option.Errorf("every solution must be blocked, however long, so %v does not apply", option.Name(s.CostFlag))
	}
	var found solve.Blockade
	var err error
	hopeless := whyHopeless(p)
	if hopeless == "" {
		if found, err = solve.Block(ctx, p, s.ForSolve()); err != nil {
			return nil, s.explain(p, err)
		}
	}
	b := &Blockade{Status: Complete, Size: new(len(found.Routes)), Reason: hopeless, Ends: s.endsOf(p), Stats: statsOf(p, found.Stats)}
	if found.Verdict == solve.Impossible {
		b.Status, b.Size, b.Reason = Impossible, new(-1), "a goal is at or next to a start, so no state lies between them"
		return b, nil
	}
	if err = found.Limit; err == nil {
		b.States, b.Routes, err = s.routesOf(ctx, p, found)
	}
	if reason := s.WhyStopped(err); reason != "" {
		b.Status, b.Size, b.AtLeast, b.Reason, err = GaveUp, nil, &found.Stats.Bound, reason, nil
	}
	return b, err
}

// routesOf words a blockade, in the order of its states' text.
func (s Settings) routesOf(ctx context.Context, p *puzzle.Instance, found solve.Blockade) ([]string, []Path, error) {
	states, order := statesOf(p, found.Keys), make([]int, len(found.Routes))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return strings.Compare(states[a], states[b]) })
	slices.Sort(states)
	if s.CostOnly {
		return states, nil, nil
	}
	keys := make([][]uint64, len(order))
	for i, route := range order {
		keys[i] = found.Routes[route]
	}
	routes, err := s.pathsOf(ctx, p, 0, slices.Values(keys))
	if err != nil {
		return nil, nil, err
	}
	return states, routes, nil
}
