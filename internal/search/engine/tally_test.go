package engine

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/play"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

func TestTallyMatchesBruteForce(t *testing.T) {
	var tally Tally // one for all, as it is used
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 21))
		g, form := testgraph.Small(random, 0), testgraph.Forms[seed%4]
		if seed%100 < 2 {
			g = testgraph.New(random, testgraph.Shape{Nodes: 9000, Edges: 18000})
		}
		g.Avoid = nil
		for _, p := range []*kernel.Problem{form.Problem(g), form.Tested(g)} {
			got, ok := tally.Solve(p, play.New(t.Context(), p), p.Starts)
			if !ok || got.Moves != g.Fewest() || int(got.Count) != len(g.Optimal()) {
				t.Fatalf("seed %d: got %+v, %v; want %d moves and %d paths", seed, got, ok, g.Fewest(), len(g.Optimal()))
			}
		}
	}
}

func TestHintsMatchBruteForce(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 22))
		g, form := testgraph.Small(random, 3*random.Int64N(2)), testgraph.Forms[seed%4]
		audit, _, err := NewAudit(t.Context(), form.Problem(g), control.Options{}, AuditUses{Hints: true})
		if err != nil {
			t.Fatal(err)
		}
		hints, steps := audit.Hints(t.Context()), map[[2]int]bool{}
		for _, path := range g.Optimal() {
			for i := range path[1:] {
				steps[[2]int(path[i:])] = true
			}
		}
		if audit.Index.Len() > 0 {
			for from, to := range hints.OptimalSteps {
				step := [2]int(form.Nodes(slices.Concat(from, to)))
				if !steps[step] {
					t.Fatalf("seed %d: %v is no optimal step, or comes twice", seed, step)
				}
				delete(steps, step)
			}
		}
		if len(steps) > 0 {
			t.Fatalf("seed %d: %v are missed", seed, steps)
		}
		for state := range int32(audit.Index.Len()) {
			g.Start = form.Nodes(audit.Index.Key(state))[0]
			if count := hints.CountFrom(state).Int64(); count != int64(len(g.Optimal())) || count > 0 && hints.Left(state).Bound() != g.LeastCost() {
				t.Fatalf("seed %d: from %d, got %d paths at %v", seed, g.Start, count, hints.Left(state))
			}
		}
	}
}
