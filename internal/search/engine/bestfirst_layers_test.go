package engine

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

func TestLayersTakeOverAtAnyPoint(t *testing.T) {
	for seed := range unlessShort(1500, 200) {
		random := rand.New(rand.NewPCG(seed, 16))
		g, form := testgraph.Small(random, []int64{0, 2, 9, 3 * pileCount}[seed%4]), testgraph.Forms[1+seed/4%2]
		s := newSearch(t.Context(), form.Tested(g), control.Options{})
		var got Result
		_, err := s.Do(func() {
			b, goals := s.newBestFirst(kernel.FromStart, nil), s.goals()
			for range random.IntN(4) {
				if b.next() == unreached || len(goals.pass(s.lead(), b.nodes.Key(b.open.top().state))) > 0 {
					break
				}
				b.takeUpTo(s.lead(), 1, unreached)
				b.expand()
			}
			got.Path, got.Cost = s.newCostLayers(b).seek(goals)
		})
		path := checkSolved(t, g, form, g.LeastCost(), got, err)
		if err == nil && !slices.ContainsFunc(g.Optimal(), func(optimal []int) bool { return slices.Equal(path, optimal) }) {
			t.Fatalf("seed %d: %v is none of %v", seed, path, g.Optimal())
		}
	}
}

func TestLayersAreEarnedAndKeepTheirLimits(t *testing.T) {
	c, form := newWideCase(1), testgraph.Forms[1]
	p := form.Tested(c.Graph)
	whole, err := Solve(t.Context(), p, control.Options{Workers: 1})
	if checkSolved(t, c.Graph, form, c.remaining[c.Start]/testgraph.Scale, whole, err); whole.Stats.Seen != whole.Stats.Expanded {
		t.Errorf("%+v: layers see only what they expand", whole.Stats)
	}
	for _, limit := range []struct {
		control.Options
		want error
	}{
		{control.Options{MaxStates: whole.Stats.Seen}, nil},
		{control.Options{MaxStates: whole.Stats.Seen - 1}, control.ErrMaxStates},
		{control.Options{CostLimit: true, MaxCost: whole.Cost}, nil},
		{control.Options{CostLimit: true, MaxCost: whole.Cost - 1}, control.ErrMaxCost},
		{control.Options{Memory: memory.Limited(whole.Stats.Memory * 2 / 3)}, memory.ErrFull},
	} {
		limit.Workers = 3
		got, err := Solve(t.Context(), p, limit.Options)
		if !errors.Is(err, limit.want) || got.Stats.Bound > whole.Cost || err == nil && !slices.Equal(got.Path, whole.Path) {
			t.Errorf("%+v: %v and %v at the bound %d", limit, got.Path, err, got.Stats.Bound)
		}
	}
}
