package engine

import (
	"math/big"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

type plainAudit struct {
	states, stuck       int
	unwinnable, hardest []int
	hardestCost         int64
}

// bruteForce cuts the moves out of goals, and then asks about each state in turn.
func bruteForce(g *testgraph.Graph) (a plainAudit, play *testgraph.Graph) {
	play = new(*g)
	play.Out = slices.Clone(g.Out)
	for _, goal := range g.Targets {
		play.Out[goal] = nil
	}
	a.hardestCost = -1
	remaining := g.PathCosts(g.In, g.Targets...)
	for node, depth := range play.Depths(g.Start) {
		if depth < 0 {
			continue
		}
		a.states++
		if remaining[node] < 0 {
			a.unwinnable = append(a.unwinnable, node)
			a.stuck += oneIf(!slices.ContainsFunc(g.Out[node], func(e testgraph.Edge) bool { return e.To != node && !slices.Contains(g.Avoid, e.To) }))
			continue
		}
		if cost := remaining[node] / testgraph.Scale; cost > a.hardestCost {
			a.hardestCost, a.hardest = cost, []int{node}
		} else if cost == a.hardestCost {
			a.hardest = append(a.hardest, node)
		}
	}
	return a, play
}

func TestAuditMatchesBruteForce(t *testing.T) {
	for seed := range unlessShort(2000, 3) {
		random := rand.New(rand.NewPCG(seed, 20))
		g, form := testgraph.Small(random, 3*random.Int64N(2)), testgraph.Forms[seed%4]
		if seed < 8 {
			g = testgraph.New(random, testgraph.Shape{Nodes: 3000 + 60000*oneIf(seed == 3), Edges: 5000 + 200000*oneIf(seed == 3), Reversible: seed < 2, MaxCost: int64(seed % 3)})
		}
		want, play := bruteForce(g)
		promised, doubted := form.Problem(g), form.Problem(g)
		promised.Reversible, promised.Backward = true, nil // which is often false
		promised.Unproved, doubted.Unproved = kernel.Reversible, kernel.Reversible
		for _, p := range []*kernel.Problem{form.Problem(g), form.Tested(g), promised, doubted} {
			got, _, err := NewAudit(t.Context(), p, control.Options{}, AuditUses{})
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if w := got.OneWay; w != nil {
				from, to := form.Nodes(w.From)[0], form.Nodes(w.To)[0]
				if there, back := g.Cheapest(from, to), g.Cheapest(to, from); there < 0 || back >= 0 && back <= there {
					t.Fatalf("seed %d: %v is called one-way", seed, w)
				}
			}
			var hardest []int
			for _, state := range got.Hardest {
				hardest = append(hardest, form.Nodes(got.Index.Key(state))...)
			}
			slices.Sort(hardest)
			if got.Index.Len() != want.states || int(got.Unwinnable) != len(want.unwinnable) || int(got.Stuck) != want.stuck ||
				got.HardestCost != want.hardestCost || !slices.Equal(hardest, want.hardest) {
				t.Fatalf("seed %d: got %+v with hardest %v, want %+v", seed, got, hardest, want)
			}
			if paths := len(g.Optimal()); !g.Weighted && got.Count.Int64() != int64(paths) {
				t.Fatalf("seed %d: counted %v paths, want %d", seed, got.Count, paths)
			}
			play.Targets = want.unwinnable
			cheapest := int64(-1)
			for node, pathCost := range play.PathCosts(play.Out, g.Start) {
				if slices.Contains(want.unwinnable, node) && (cheapest < 0 || pathCost/testgraph.Scale < cheapest) {
					cheapest = pathCost / testgraph.Scale
				}
			}
			if cost, legal := play.Replay(form.Nodes(got.Trap)); legal != (cheapest >= 0) || legal && cost != cheapest {
				t.Fatalf("seed %d: the trap %v costs %d, want %d", seed, form.Nodes(got.Trap), cost, cheapest)
			}
		}
	}
}

func TestAuditIsTheSameForEveryKernelAndWorkerCount(t *testing.T) {
	for i, form := range testgraph.Forms[:2] {
		g := testgraph.New(rand.New(rand.NewPCG(1, 2)), testgraph.Shape{Nodes: 40_000, Edges: 160_000, MaxCost: int64(3 * i)})
		byMove, bySource := form.Tested(g), form.Tested(g)
		bySource.Forward = kernel.Shared(sourceFirst{byMove.Forward(t.Context())})
		got, _, err := NewAudit(t.Context(), byMove, control.Options{Workers: 3}, AuditUses{})
		want, _, wantErr := NewAudit(t.Context(), bySource, control.Options{Workers: 1}, AuditUses{})
		if err != nil || wantErr != nil || !slices.Equal(got.Index.Keys(0, got.Index.Len()), want.Index.Keys(0, want.Index.Len())) {
			t.Fatalf("%s: the states are numbered otherwise (%v, %v)", form.Name, err, wantErr)
		}
		if got.Index, got.problem, got.tables = want.Index, want.problem, want.tables; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the audits differ", form.Name)
		}
	}
}

// sourceFirst lists moves in the interpreter's order.
type sourceFirst struct{ kernel.Kernel }

func (k sourceFirst) Edges(dst *kernel.Edges, keys []uint64) {
	kernel.ListEdges(dst, k.Kernel, keys, 1)
	dst.SortBySource(len(keys), 1, new(kernel.Edges))
}

func TestAuditCountsPastAnyWord(t *testing.T) {
	const diamonds = 300
	var edges [][3]int64
	for at := int64(0); at < 3*diamonds; at += 3 {
		edges = append(edges, [3]int64{at, at + 1, 1}, [3]int64{at, at + 2, 1}, [3]int64{at + 1, at + 3, 1}, [3]int64{at + 2, at + 3, 1})
	}
	g := graphOf(3*diamonds+1, edges...)
	g.Weighted = false
	got, _, err := NewAudit(t.Context(), testgraph.Forms[1].Tested(g), control.Options{}, AuditUses{})
	if want := new(big.Int).Lsh(big.NewInt(1), diamonds); err != nil || got.Count.Cmp(want) != 0 {
		t.Errorf("counted %v, %v", got.Count, err)
	}
}
