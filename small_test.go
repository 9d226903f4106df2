package fewest_test

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

func movesOf(g *testgraph.Graph) func([]fewest.Move[int], int) []fewest.Move[int] {
	return func(dst []fewest.Move[int], n int) []fewest.Move[int] {
		for _, e := range g.Out[n] {
			dst = append(dst, fewest.Move[int]{To: e.To, Cost: e.Cost})
		}
		return dst
	}
}

func TestSmallSearchesAgainstPlainOnes(t *testing.T) {
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 5))
		g := testgraph.Small(random, int64(seed%3*2))
		if seed < 12 { // on either side of what the table holds
			g = testgraph.New(random, testgraph.Shape{Nodes: 1300, Edges: 3000, MaxCost: int64(seed % 3 * 2)})
		}
		g.Avoid = nil
		space, goal, estimates := fewest.Space[int]{Moves: movesOf(g)}, fewest.To(g.Targets...), g.Estimates(random)
		if !g.Weighted {
			space = spaceOf(g, itself, itself)
		}
		if random.IntN(2) == 0 {
			space.Key = func(dst []byte, n int) []byte { return fmt.Append(dst, n) }
		}
		if random.IntN(2) == 0 {
			goal = fewest.Where(func(n int) bool { return slices.Contains(g.Targets, n) })
		}
		if random.IntN(2) == 0 {
			goal = goal.Guided(func(n int) int64 { return estimates[n] })
		}
		var bounds []int64
		opt := &fewest.Options{MaxCost: int64(random.IntN(2) * random.IntN(6)), Progress: func(s fewest.Stats) { bounds = append(bounds, s.Bound) }}
		result, err := space.Solve(t.Context(), g.Start, goal, opt)
		want, limit := g.LeastCost(), new(*fewest.LimitError)
		isRight := err == nil && result.Cost == want && slices.ContainsFunc(g.Optimal(), func(path []int) bool { return slices.Equal(path, result.Path) })
		if want < 0 || 0 < opt.MaxCost && opt.MaxCost < want {
			isRight = want < 0 && errors.Is(err, fewest.ErrImpossible) || opt.MaxCost > 0 && errors.As(err, limit)
		}
		if !isRight || !slices.IsSorted(bounds) {
			t.Fatalf("seed %d: %v at %d, %v, with the bounds %v; want a cost of %d", seed, result.Path, result.Cost, err, bounds, want)
		}
	}
}

func TestASmallSearchChecksTheEstimateAndAllocatesLittle(t *testing.T) {
	_, err := lockbox.Solve(t.Context(), 0, fewest.To(4).Guided(func(int) int64 { return 9 }), nil)
	if err == nil || !strings.Contains(err.Error(), "the estimate is 9") {
		t.Errorf("got %v", err)
	}
	// The race detector empties pools at random, so this is no tight bound.
	if n := testing.AllocsPerRun(100, func() { _, _ = lockbox.Solve(t.Context(), 0, fewest.To(100), nil) }); n > 40 {
		t.Errorf("%v allocations", n)
	}
}

func TestMaxMovesInEveryQuestion(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 6))
		g, most := testgraph.Small(random, 3), 1+random.IntN(4)
		space, opt := fewest.Space[int]{Moves: movesOf(g)}, &fewest.Options{MaxMoves: most}
		least, solutions := map[int]int64{}, []int64(nil)
		var walk func(path []int, cost int64, inPlay bool)
		walk = func(path []int, cost int64, inPlay bool) {
			n := path[len(path)-1]
			if known, ok := least[n]; !ok || cost < known {
				least[n] = cost
			}
			if inPlay && slices.Contains(g.Targets, n) {
				solutions, inPlay = append(solutions, cost), false
			}
			for to := range g.Out {
				if len(path) <= most && !slices.Contains(path, to) && slices.ContainsFunc(g.Out[n], func(e testgraph.Edge) bool { return e.To == to }) {
					walk(append(path, to), cost+g.Cheapest(n, to), inPlay)
				}
			}
		}
		walk([]int{g.Start}, 0, true)
		table, _ := space.Distances(t.Context(), []int{g.Start}, opt)
		listed := 0
		for n, cost := range table.All() {
			looked, _ := table.Cost(n)
			if listed++; cost != least[n] || looked != cost || len(table.Path(n)) > most+1 {
				t.Fatalf("seed %d: %v costs %d, want %d", seed, table.Path(n), cost, least[n])
			}
		}
		results, _ := space.Shortest(t.Context(), g.Start, fewest.To(g.Targets...), 6, opt)
		slices.Sort(solutions)
		if listed != len(least) || !slices.EqualFunc(results, solutions[:min(6, len(solutions))], func(r fewest.Result[int], cost int64) bool { return r.Cost == cost }) {
			t.Fatalf("seed %d: %d of %d states, and %v; want the costs %v", seed, listed, len(least), results, solutions)
		}
		whole, failure := space.Audit(t.Context(), g.Start, fewest.To(g.Targets...), nil)
		audit, err := space.Audit(t.Context(), g.Start, fewest.To(g.Targets...), opt)
		if limit, ok := errors.AsType[*fewest.LimitError](err); ok && limit.Limit == "MaxMoves" && (whole.States > uint64(most) || whole.Best.Path == nil) {
			continue
		}
		if cmp.Or(failure, err) != nil || audit.States != whole.States || audit.Best.Cost != whole.Best.Cost || len(audit.Best.Moves) > most {
			t.Fatalf("seed %d: the audit is %+v, %v", seed, audit, err)
		}
	}
}
