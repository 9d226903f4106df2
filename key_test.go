package fewest_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

// boxed is a graph whose states are slices. Their keys have many lengths, and may end in zeros.
func boxed(g *testgraph.Graph) fewest.Space[[]int] {
	return fewest.Space[[]int]{
		Next: func(dst [][]int, s []int) [][]int {
			for _, e := range g.Out[s[0]] {
				dst = append(dst, []int{e.To})
			}
			return dst
		},
		Key: func(dst []byte, s []int) []byte {
			return append(strconv.AppendInt(dst, int64(s[0]), 10), make([]byte, s[0]%11)...)
		},
	}
}

func unboxed(key []byte) []int {
	n, _ := strconv.Atoi(strings.TrimRight(string(key), "\x00"))
	return []int{n}
}

func TestKeysInEveryQuestion(t *testing.T) {
	for seed := range uint64(90) {
		random := rand.New(rand.NewPCG(seed, 2))
		g := testgraph.Small(random, 0)
		if seed < 3 {
			g = testgraph.New(random, testgraph.Shape{Nodes: 9000, Edges: 13000, Reversible: true})
		}
		g.Avoid = nil
		space, start, opt := boxed(g), []int{g.Start}, new(fewest.Options)
		if space.Concurrent = seed%3 == 2; seed%3 > 0 {
			space.FromKey = unboxed
		}
		table, err := space.Distances(t.Context(), [][]int{start}, nil)
		var layers []uint64
		for s, cost := range table.All() {
			parent, has := table.Parent(s)
			if before, _ := table.Cost(append(parent, g.Start)[:1]); has != (cost > 0) || has && before != cost-1 {
				t.Fatalf("seed %d: %v costs %d, and has the parent %v", seed, s, cost, parent)
			}
			if int(cost) == len(layers) {
				layers = append(layers, 0)
			}
			if layers[len(layers)-1]++; seed < 3 {
				g.Targets = s // the farthest, so that states are forgotten on the way
			}
		}
		if seed%30 == 4 {
			opt.Dir = t.TempDir()
		}
		census, sweeping := space.Sweep(t.Context(), [][]int{start}, nil, opt)
		if want := g.Layers(); err != nil || sweeping != nil || !slices.Equal(layers, want) || !slices.Equal(census.Layers, want) {
			t.Fatalf("seed %d: a table of %v, %v and a sweep of %v, %v; want %v", seed, layers, err, census.Layers, sweeping, want)
		}
		goal := fewest.Where(func(s []int) bool { return slices.Contains(g.Targets, s[0]) })
		if len(g.Targets) == 1 {
			goal = fewest.To(g.Targets)
		}
		if seed%4 == 3 {
			opt.Strategy = fewest.BFS // by numbers, however small it is
		}
		result, err := space.Solve(t.Context(), start, goal, opt)
		cost, legal := g.Replay(slices.Concat(result.Path...))
		if want := int64(g.Fewest()); want < 0 && !errors.Is(err, fewest.ErrImpossible) || want >= 0 && (!legal || cost != want) {
			t.Fatalf("seed %d: path %v, %v; want %d moves", seed, result.Path, err, want)
		}
		if seed < 3 {
			continue
		}
		all, _ := space.SolveAll(t.Context(), start, goal, opt)
		audit, err := space.Audit(t.Context(), start, goal, nil)
		if want := int64(len(g.Optimal())); err != nil || all.Count().Int64() != want || audit.Count.Int64() != want {
			t.Fatalf("seed %d: counted %v, and in an audit %v, %v; want %d", seed, all.Count(), audit.Count, err, want)
		}
		if paths, _ := space.Shortest(t.Context(), start, goal, 1, nil); len(paths) > 0 != legal || legal && paths[0].Cost != cost {
			t.Fatalf("seed %d: the shortest is %v, want a cost of %d", seed, paths, cost)
		}
		got, _ := space.Block(t.Context(), start, goal, nil)
		if want, _ := spaceOf(g, itself, itself).Block(t.Context(), g.Start, fewest.To(g.Targets...), nil); len(got.States) != len(want.States) {
			t.Fatalf("seed %d: blocked by %v, want %v", seed, got.States, want.States)
		}
		if err := space.Verify(t.Context(), start, goal, nil); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestAKeyOnDiskMayGrowOnlySoMuch(t *testing.T) {
	space := fewest.Space[[]byte]{
		Next:    func(dst [][]byte, s []byte) [][]byte { return append(dst, make([]byte, len(s)+1)) },
		Key:     func(dst, s []byte) []byte { return append(dst, s...) },
		FromKey: func(key []byte) []byte { return key },
	}
	opt := &fewest.Options{Dir: t.TempDir()}
	if _, err := space.Solve(t.Context(), nil, fewest.To(make([]byte, 30)), opt); err == nil || !strings.Contains(err.Error(), "pad every key") {
		t.Errorf("got %v", err)
	}
	if result, err := space.Solve(t.Context(), nil, fewest.To(make([]byte, 16)), opt); err != nil || result.Cost != 16 {
		t.Errorf("got %v, %v", result.Path, err)
	}
}

func TestKeptStatesCountAgainstMemory(t *testing.T) {
	type state struct{ shared, own []int }
	space := fewest.Space[state]{
		Next: func(dst []state, s state) []state {
			return append(dst, state{s.shared, slices.Repeat([]int{s.own[0] + 1}, 100)})
		},
		Key: func(dst []byte, s state) []byte { return fmt.Append(dst, s.own[0]) },
	}
	starts, opt := []state{{make([]int, 1<<16), []int{0}}}, &fewest.Options{MaxMemory: 4 << 20, MaxStates: 8000}
	table, err := space.Distances(t.Context(), starts, opt)
	if limit, ok := errors.AsType[*fewest.LimitError](err); !ok || limit.Limit != "MaxMemory" || table.Stats.Seen < 3000 {
		t.Errorf("a table gave %v after %d states", err, table.Stats.Seen)
	}
	if result, err := space.Solve(t.Context(), starts[0], fewest.To(state{own: []int{7000}}), opt); err != nil || result.Path[3000].own[0] != 3000 {
		t.Errorf("a search that forgets gave %v", err)
	}
}

func TestStatesThatNeedAKeySaySo(t *testing.T) {
	type cell struct{ n int }
	_, ofSlices := fewest.Space[[]byte]{Next: flip}.Solve(t.Context(), nil, fewest.To([]byte{1}), nil)
	_, ofAny := fewest.Space[any]{Next: func(dst []any, _ any) []any { return append(dst, []int{1}) }}.Solve(t.Context(), 0, fewest.To[any](1), nil)
	_, ofPointers := fewest.Space[*cell]{Next: func(dst []*cell, c *cell) []*cell { return append(dst, &cell{c.n + 1}) }}.
		Solve(t.Context(), &cell{}, fewest.To(&cell{3}), &fewest.Options{MaxStates: 100})
	for _, err := range []error{ofSlices, ofAny, ofPointers} {
		if err == nil || !strings.Contains(err.Error(), "give the Space a Key") {
			t.Errorf("got %v", err)
		}
	}
}

func TestATargetThatIsANewPointerSaysSo(t *testing.T) {
	type node struct {
		name string
		out  []*node
	}
	type walker struct{ at any }
	c := &node{name: "c"}
	a := &node{"a", []*node{{"b", []*node{c}}}}
	nodes := fewest.Space[*node]{Next: func(dst []*node, n *node) []*node { return append(dst, n.out...) }}
	walks := fewest.Space[walker]{Next: func(dst []walker, w walker) []walker {
		for _, n := range w.at.(*node).out {
			dst = append(dst, walker{n})
		}
		return dst
	}}
	fresh := fewest.To(&node{name: "b"})
	_, solving := nodes.Solve(t.Context(), a, fresh, nil)
	_, counting := nodes.SolveAll(t.Context(), a, fresh, nil)
	_, auditing := nodes.Audit(t.Context(), a, fresh, nil)
	_, blocking := nodes.Block(t.Context(), a, fresh, nil)
	_, ranking := nodes.Shortest(t.Context(), a, fresh, 2, nil)
	_, nested := walks.Solve(t.Context(), walker{a}, fewest.To(walker{&node{name: "c"}}), nil)
	for i, err := range []error{solving, counting, auditing, blocking, ranking, nested, nodes.Verify(t.Context(), a, fresh, nil)} {
		if err == nil || errors.Is(err, fewest.ErrImpossible) || !strings.Contains(err.Error(), "give the Space a Key") {
			t.Errorf("question %d: got %v", i, err)
		}
	}
	if result, err := nodes.Solve(t.Context(), a, fewest.To(c), nil); err != nil || result.Path[2] != c {
		t.Errorf("to a node of the graph: %v, %v", result.Path, err)
	}
	for name, ends := range map[string][2]*node{
		"another name":     {a, {name: "d"}},
		"moves of its own": {a, {"b", []*node{a}}},
		"no names":         {{out: []*node{{}}}, {}},
	} {
		if _, err := nodes.Solve(t.Context(), ends[0], fewest.To(ends[1]), nil); !errors.Is(err, fewest.ErrImpossible) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAPathHasTheStatesThatItsMovesMade(t *testing.T) {
	type walker struct{ at, steps int }
	space := fewest.Space[walker]{
		Next: func(dst []walker, w walker) []walker {
			return append(dst, walker{w.at + 1, w.steps + 1}, walker{w.at + 3, w.steps + 1})
		},
		Key: func(dst []byte, w walker) []byte { return append(dst, byte(w.at)) },
	}
	goal := fewest.To(walker{at: 7})
	for _, goal := range []fewest.Goal[walker]{goal, goal.Guided(func(walker) int64 { return 0 })} {
		for _, strategy := range []fewest.Strategy{fewest.Auto, fewest.AStar} {
			if result, err := space.Solve(t.Context(), walker{}, goal, &fewest.Options{Strategy: strategy}); err != nil || result.Path[3] != (walker{7, 3}) {
				t.Errorf("%q: got %v, %v", strategy, result.Path, err)
			}
		}
	}
}

func TestAGameNeedsNewGame(t *testing.T) {
	if _, err := (fewest.Game[int, int]{Space: lockbox}).Actions([]int{0, 1}); err == nil || !strings.Contains(err.Error(), "NewGame") {
		t.Errorf("got %v", err)
	}
}
