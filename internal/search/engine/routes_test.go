package engine

import (
	"errors"
	"math/bits"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

// without returns g with more nodes avoided.
func without(g testgraph.Graph, nodes []int) *testgraph.Graph {
	g.Avoid = slices.Concat(g.Avoid, nodes)
	return &g
}

// posed returns g in one of the forms: one has an estimate, and one a goal that is a test.
func posed(g *testgraph.Graph, form int, guesses []int64) *kernel.Problem {
	f := testgraph.Forms[form]
	return [...]*kernel.Problem{f.Problem(g), f.Guided(f.Problem(g), guesses), f.Tested(g)}[form%3]
}

// plainBlockade tries every set of inner nodes. Of the smallest that leave no solution, the nearest leaves the least in reach.
func plainBlockade(g *testgraph.Graph) (best []int, possible bool) {
	var least uint64
	for set := range uint(1) << len(g.Out) {
		if possible && bits.OnesCount(set) > len(best) {
			continue
		}
		var nodes []int
		for node := range g.Out {
			if set>>node&1 != 0 && node != g.Start && !slices.Contains(g.Targets, node) {
				nodes = append(nodes, node)
			}
		}
		if rest := without(*g, nodes); rest.Fewest() < 0 {
			var inReach uint64
			for _, size := range rest.Layers() {
				inReach += size
			}
			if !possible || len(nodes) < len(best) || inReach < least {
				best, least, possible = nodes, inReach, true
			}
		}
	}
	return best, possible
}

func TestBlock(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 1))
	for round := range 400 {
		shape := testgraph.Shape{Nodes: 4 + random.IntN(7), Reversible: round%3 == 0, Reach: round % 2 * 3}
		if round%4 == 3 { // too large to try every set, but the routes are a proof
			shape.Nodes, shape.Reach = 20+random.IntN(400), random.IntN(2)*12
		}
		shape.Edges = shape.Nodes * (2 + random.IntN(2) + shape.Reach/4)
		g := testgraph.New(random, shape)
		guesses := make([]int64, shape.Nodes)
		for i := range guesses {
			guesses[i] = random.Int64N(9)
		}
		var first []int
		for i, form := range testgraph.Forms {
			p := posed(g, i, guesses)
			found, _, err := Block(t.Context(), p, control.Options{})
			if fewest := g.Fewest(); errors.Is(err, control.ErrImpossible) != (fewest == 0 || fewest == 1) {
				t.Fatalf("round %d: %v, with a solution of %d moves", round, err, fewest)
			} else if err != nil {
				continue
			}
			nodes, used := form.Nodes(found.Keys), map[int]bool{}
			for j, keys := range found.Routes {
				route := form.Nodes(keys)
				if _, legal := g.Replay(route); !legal || !slices.Contains(route[1:len(route)-1], nodes[j]) {
					t.Fatalf("round %d: %v is no route through %d", round, route, nodes[j])
				}
				for _, node := range route[1 : len(route)-1] {
					if used[node] || slices.Contains(g.Targets, node) {
						t.Fatalf("round %d: %d is a goal, or on two routes", round, node)
					}
					used[node] = true
				}
			}
			if slices.Sort(nodes); i == 0 {
				if first = nodes; shape.Nodes < 20 {
					first, _ = plainBlockade(g)
				}
			}
			if !slices.Equal(nodes, first) || len(nodes) != len(found.Routes) || without(*g, nodes).Fewest() >= 0 {
				t.Fatalf("round %d, %s: got %v, want %v", round, form.Name, nodes, first)
			}
		}
	}
}

// plainCosts appends the cost of every simple way to finish a path.
func plainCosts(costs []int64, g *testgraph.Graph, path []int) []int64 {
	last := path[len(path)-1]
	if cost, legal := g.Replay(path); legal {
		return append(costs, cost)
	}
	for next := range g.Out {
		if g.Cheapest(last, next) >= 0 && !slices.Contains(path, next) && !slices.Contains(g.Avoid, last) {
			costs = plainCosts(costs, g, append(path, next))
		}
	}
	return costs
}

func TestShortest(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 2))
	for round := range 400 {
		nodes, k := 2+random.IntN(10), 1+random.IntN(40)
		g := testgraph.New(random, testgraph.Shape{Nodes: nodes, Edges: 3 * nodes, Reversible: round%2 == 0, MaxCost: int64(round % 3 * 4)})
		want, opt := plainCosts(nil, g, []int{g.Start}), control.Options{MaxCost: random.Int64N(12), CostLimit: round%5 == 0}
		slices.Sort(want)
		want = want[:min(k, len(want))]
		all := len(want)
		want = slices.DeleteFunc(want, func(cost int64) bool { return opt.CostLimit && cost > opt.MaxCost })
		guesses := make([]int64, nodes) // never too high, and seldom consistent
		for node := range guesses {
			from := *g
			from.Start = node
			if round%4 == 0 {
				guesses[node] = random.Int64N(1 + slices.Min(append(plainCosts(nil, &from, []int{node}), 50)))
			}
		}
		for i, form := range testgraph.Forms {
			p := posed(g, i, guesses)
			paths, _, err := Shortest(t.Context(), p, opt, k)
			if stopped := errors.Is(err, control.ErrMaxCost); !stopped && (len(want) < all || (err != nil) != (all == 0)) {
				t.Fatalf("round %d: %v, with %d paths", round, err, all)
			}
			var got []int64
			for j, found := range paths {
				path := form.Nodes(found.Path)
				cost, legal := g.Replay(path)
				if !legal || cost != found.Cost || len(slices.Compact(slices.Sorted(slices.Values(path)))) < len(path) ||
					slices.ContainsFunc(paths[:j], func(other Result) bool { return reflect.DeepEqual(other, found) }) {
					t.Fatalf("round %d: %v at %d is illegal, has a loop, or is listed twice", round, path, found.Cost)
				}
				got = append(got, cost)
			}
			if !slices.Equal(got, want) {
				t.Fatalf("round %d, %s: got %v, want %v", round, form.Name, got, want)
			}
		}
	}
}

type storedMoves struct {
	kernel.Kernel
	kernel.EdgeLister
}

func (storedMoves) AllMoves() uint64 { return 0 }

func TestDistances(t *testing.T) {
	random := rand.New(rand.NewPCG(18, 3))
	for round := range 200 {
		g := testgraph.Small(random, int64(round%3*5))
		if round == 1 {
			g = testgraph.New(random, testgraph.Shape{Nodes: 3 * reachedStates, Edges: 12 * reachedStates, MaxCost: 9})
		}
		want, within := g.PathCosts(g.Out, g.Targets...), 2+random.Int64N(30)
		for _, form := range testgraph.Forms {
			p := form.Problem(g).From(form.Keys(g.Targets...))
			if moves := p.Forward(t.Context()); form.Name == "ranked" {
				p.Forward = kernel.Shared(storedMoves{moves, moves.(kernel.EdgeLister)})
			}
			got, last := map[int]int64{}, int64(0)
			_, err := Distances(t.Context(), p, control.Options{}, within, func(r *Reached) {
				parents := form.Nodes(r.Parents)
				for i, node := range form.Nodes(r.Keys) {
					before, isMet := got[parents[i]]
					if _, twice := got[node]; twice || r.Costs[i] < last || parents[i] != node && (!isMet || before+g.Cheapest(parents[i], node) != r.Costs[i]) {
						t.Fatalf("round %d, %s: %d is out of order, or has the wrong parent", round, form.Name, node)
					}
					got[node], last = r.Costs[i], r.Costs[i]
				}
			})
			for node, cost := range want {
				if have, ok := got[node]; err != nil || ok != (cost >= 0 && cost/testgraph.Scale <= within) || ok && have != cost/testgraph.Scale {
					t.Fatalf("round %d, %s: %d costs %d, want %d; %v", round, form.Name, node, have, cost, err)
				}
			}
		}
	}
}
