package external

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

// Each search is stopped and taken up again, in memory that a mirror may outgrow, and with layers that may be too wide for it.
func TestMirrorFindsTheLayersOfAPlainSearch(t *testing.T) {
	t.Parallel()
	for seed := range uint64(16 - 12*oneIf(testing.Short())) {
		random, form, dir := rand.New(rand.NewPCG(seed, 4)), []testgraph.Form{hashed, wide}[seed%2], t.TempDir()
		shape := []testgraph.Shape{
			{Nodes: 1500, Edges: 6000, MaxCost: 1e6}, {Nodes: 1500, Edges: 6000, MaxCost: 60}, {Nodes: 30000, Edges: 120000, MaxCost: 6},
			{Nodes: 3000, Edges: 24000, Reach: 4},
		}[seed/2%4]
		g := connected(seed, shape)
		var costs []int64
		mirrored := 0
		for most, err := uint64(0), control.ErrMaxStates; err != nil; {
			most += 1 + random.Uint64N(uint64(shape.Nodes/3))
			opt := inFolder(dir, 0, []int64{0, 24 << 10, 96 << 10}[random.IntN(3)])
			opt.MaxStates, costs = most, slices.Repeat([]int64{-1}, len(g.Out))
			s := newSearch(t.Context(), form.Problem(g), opt)
			_, err = s.do(func() {
				for l := range s.layers() {
					mirrored += oneIf(s.mirror != nil)
					for _, node := range form.Nodes(l.keys()) {
						if costs[node] >= 0 {
							t.Errorf("seed %d: node %d is in two layers", seed, node)
						}
						costs[node] = l.pathCost.Bound()*testgraph.Scale + int64(l.pathCost.Free)
					}
				}
			})
			if err != nil && !errors.Is(err, control.ErrMaxStates) {
				t.Fatalf("seed %d: %v", seed, err)
			}
		}
		if !slices.Equal(costs, g.PathCosts(g.Out, g.Start)) || mirrored == 0 {
			t.Errorf("seed %d: the costs differ from a plain search's, or none of %d layers was mirrored", seed, mirrored)
		}
	}
}
