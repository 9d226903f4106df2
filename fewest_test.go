package fewest_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

// spaceOf gives a graph's nodes a state type. Like a user's own, its moves refuse to enter avoided nodes.
func spaceOf[S comparable](g *testgraph.Graph, state func(int) S, node func(S) int) fewest.Space[S] {
	avoided := make([]bool, len(g.Out))
	for _, n := range g.Avoid {
		avoided[n] = n != g.Start
	}
	along := func(edges [][]testgraph.Edge) func([]S, S) []S {
		return func(dst []S, s S) []S {
			for _, e := range edges[node(s)] {
				if !avoided[e.To] {
					dst = append(dst, state(e.To))
				}
			}
			return dst
		}
	}
	space := fewest.Space[S]{Next: along(g.Out), Reversible: g.Reversible, Concurrent: true}
	if !g.Reversible {
		space.Prev = along(g.In)
	}
	return space
}

func checkStates[S comparable](t *testing.T, state func(int) S, node func(S) int, pack func(*fewest.Space[S], int)) {
	t.Helper()
	for seed := range uint64(150) {
		if testing.Short() && seed%16 != 1 {
			continue
		}
		random := rand.New(rand.NewPCG(seed, 0))
		g := testgraph.Small(random, 0)
		if seed < 2 {
			g = testgraph.New(random, testgraph.Shape{Nodes: 40000, Edges: 130000, Reversible: seed == 0})
		}
		g.Avoid = slices.DeleteFunc(g.Avoid, func(n int) bool { return n == g.Start })
		space := spaceOf(g, state, node)
		if pack != nil {
			pack(&space, len(g.Out))
		}
		var targets []S
		for _, n := range g.Targets {
			targets = append(targets, state(n))
		}
		var first []S
		for _, workers := range []int{1, 3} {
			opt, visits := &fewest.Options{Workers: workers}, make([]uint64, len(g.Out))
			if seed%3 == 2 {
				opt.Strategy = fewest.Bidirectional // which a small problem does not otherwise get
			}
			census, err := space.Sweep(t.Context(), []S{state(g.Start)}, func(depth int, batch []S) error {
				visits[depth] += uint64(len(batch))
				return nil
			}, opt)
			if want := g.Layers(); err != nil || !slices.Equal(census.Layers, want) || !slices.Equal(visits[:len(want)], want) {
				t.Fatalf("seed %d: layers %v, %v; want %v", seed, census.Layers, err, want)
			}
			result, err := space.Solve(t.Context(), state(g.Start), fewest.To(targets...), opt)
			var path []int
			for _, s := range result.Path {
				path = append(path, node(s))
			}
			want := int64(g.Fewest())
			if cost, legal := g.Replay(path); want < 0 && !errors.Is(err, fewest.ErrImpossible) ||
				want >= 0 && (!legal || cost != want || result.Cost != want || len(result.Moves) != len(path)-1) {
				t.Fatalf("seed %d: path %v, %v; want %d moves", seed, path, err, want)
			}
			if workers > 1 && !slices.Equal(result.Path, first) {
				t.Fatalf("seed %d: path %v, and with one worker %v", seed, result.Path, first)
			}
			first = result.Path
		}
	}
}

func TestEveryKindOfState(t *testing.T) {
	same := func(n int) int { return n }
	ranked := func(rank, unrank func(int) int, spare int) func(*fewest.Space[int], int) {
		return func(space *fewest.Space[int], nodes int) {
			space.Pack = func(n int) uint64 { return uint64(rank(n)) }
			space.Unpack = func(r uint64) int { return unrank(int(r)) }
			space.Size = uint64(nodes + spare)
		}
	}
	triple, third := func(n int) int { return 3 * n }, func(n int) int { return n / 3 }
	type padded struct {
		odd  bool
		high int64
		_    int16
		low  [2]int8
	}
	type mixed struct {
		name string
		zero float64
	}
	for name, check := range map[string]func(*testing.T){
		"negative": func(t *testing.T) {
			checkStates(t, func(n int) int32 { return int32(-n) }, func(s int32) int { return int(-s) }, nil)
		},
		"padded": func(t *testing.T) {
			checkStates(t, func(n int) padded { return padded{odd: n%2 == 1, high: int64(n / 8), low: [2]int8{0, int8(n / 2 % 4)}} },
				func(s padded) int { return int(s.high)*8 + int(s.low[1])*2 + len(strconv.FormatBool(!s.odd)) - 4 }, nil)
		},
		"string and signed zero": func(t *testing.T) {
			var calls atomic.Int64
			checkStates(t, func(n int) mixed { return mixed{strconv.Itoa(n), math.Copysign(0, float64(calls.Add(1)%2)-0.5)} },
				func(s mixed) int { n, _ := strconv.Atoi(s.name); return n }, nil)
		},
		"interface": func(t *testing.T) {
			checkStates(t, func(n int) any { return n }, func(s any) int { return s.(int) }, nil)
		},
		"own rank":                           func(t *testing.T) { checkStates(t, same, same, ranked(same, same, 0)) },
		"ranks that are no state, and panic": func(t *testing.T) { checkStates(t, triple, third, ranked(third, triple, 3)) },
		"another rank":                       func(t *testing.T) { checkStates(t, triple, third, ranked(third, triple, 0)) },
		"own rank only at first": func(t *testing.T) {
			out := func(n int) int { return n + n/20*1000000 }
			back := func(s int) int { return s - s/1000020*1000000 }
			checkStates(t, out, back, ranked(back, out, 0))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			check(t)
		})
	}
}

// grid is endless, and its layers soon earn every core.
var grid = fewest.Space[[4]int16]{Concurrent: true, Next: func(dst [][4]int16, s [4]int16) [][4]int16 {
	for i := range s {
		next := s
		next[i]++
		dst = append(dst, next)
	}
	return dst
}}

func TestAFailingFunctionIsNoDeadEnd(t *testing.T) {
	ctx, cancel := context.WithCancelCause(t.Context())
	cause := errors.New("the database is down")
	space := fewest.Space[int]{Next: func(dst []int, _ int) []int {
		cancel(cause)
		return dst
	}}
	if result, err := space.Solve(ctx, 0, fewest.To(1), nil); !errors.Is(err, cause) || result.Stats.Bound > 1 {
		t.Errorf("got bound %d, %v", result.Stats.Bound, err)
	}
}

func TestAPanicComesBackWithTheWayThere(t *testing.T) {
	space := grid
	space.Next = func(dst [][4]int16, s [4]int16) [][4]int16 {
		if s[1] == 25 {
			panic("mine")
		}
		return grid.Next(dst, s)
	}
	_, err := space.Sweep(t.Context(), [][4]int16{{}}, nil, &fewest.Options{Workers: 4})
	if p, ok := errors.AsType[*fewest.PanicError[[4]int16]](err); !ok || p.Value != "mine" || len(p.Path) != 26 || p.Path[25] != p.State ||
		!strings.Contains(string(p.Stack), "fewest_test.go") {
		t.Errorf("got %v", err)
	}
}

func TestFunctionsStayOnTheCallersGoroutine(t *testing.T) {
	goroutine := func() string {
		trace := make([]byte, 32)
		return strings.Fields(string(trace[:runtime.Stack(trace, false)]))[1]
	}
	caller, strays := goroutine(), 0
	space := fewest.Space[[4]int16]{Next: func(dst [][4]int16, s [4]int16) [][4]int16 {
		if s[0] == 3 && goroutine() != caller {
			strays++
		}
		return grid.Next(dst, s)
	}}
	census, _ := space.Sweep(t.Context(), [][4]int16{{}}, nil, &fewest.Options{MaxCost: 40, Workers: 4})
	if strays > 0 || len(census.Layers) != 41 {
		t.Errorf("%d calls strayed, in %d layers", strays, len(census.Layers))
	}
}

func TestMemoryLimit(t *testing.T) {
	words := fewest.Space[string]{Next: func(dst []string, s string) []string { return append(dst, s+"a", s+"b") }}
	opt := &fewest.Options{MaxMemory: 4 << 20}
	_, wordsErr := words.Solve(t.Context(), "", fewest.To("c"), opt)
	census, gridErr := grid.Sweep(t.Context(), [][4]int16{{}}, nil, opt)
	for _, err := range []error{wordsErr, gridErr} {
		if limit, ok := errors.AsType[*fewest.LimitError](err); !ok || limit.Limit != "MaxMemory" || limit.Bound < 10 {
			t.Errorf("got %v", err)
		}
	}
	if census.Stats.Memory > opt.MaxMemory {
		t.Errorf("held %d bytes", census.Stats.Memory)
	}
}

func TestVisitStopsTheSweep(t *testing.T) {
	enough := errors.New("enough")
	census, err := grid.Sweep(t.Context(), [][4]int16{{}}, func(depth int, _ [][4]int16) error {
		if depth == 2 {
			return enough
		}
		return nil
	}, nil)
	if !errors.Is(err, enough) || !slices.Equal(census.Layers, []uint64{1, 4}) {
		t.Errorf("got %v, %v", census.Layers, err)
	}
}

func TestNextMayIgnoreDst(t *testing.T) {
	own := map[int][]int{0: {1, 2}, 1: {3}, 2: {4}, 4: {5}}
	for _, next := range []func([]int, int) []int{
		func(_ []int, n int) []int { return own[n] },
		func(dst []int, n int) []int { return append(dst[:0], own[n]...) },
	} {
		census, err := fewest.Space[int]{Next: next}.Sweep(t.Context(), []int{0}, nil, nil)
		if err != nil || !slices.Equal(census.Layers, []uint64{1, 2, 2, 1}) || fmt.Sprint(own) != "map[0:[1 2] 1:[3] 2:[4] 4:[5]]" {
			t.Errorf("got %v, %v, and the table is now %v", census.Layers, err, own)
		}
	}
}

func TestCanonGivesRealPaths(t *testing.T) {
	type dials [3]uint8
	space := fewest.Space[dials]{
		Next: func(dst []dials, s dials) []dials {
			for i := range s {
				next := s
				next[i] = (next[i] + 1) % 4
				dst = append(dst, next)
			}
			return dst
		},
		Canon: func(s dials) dials {
			slices.Sort(s[:])
			return s
		},
	}
	if census, err := space.Sweep(t.Context(), []dials{{2, 0, 1}}, nil, nil); err != nil || census.Stats.Seen != 20 {
		t.Errorf("swept %d classes, %v", census.Stats.Seen, err)
	}
	for goal, want := range map[dials]int64{{3, 3, 3}: 6, {0, 1, 2}: 4} {
		result, err := space.Solve(t.Context(), dials{2, 0, 1}, fewest.To(goal), nil)
		if err != nil || result.Cost != want || result.Path[0] != (dials{2, 0, 1}) || result.Path[want] != goal {
			t.Fatalf("to %v: %v, %v", goal, result.Path, err)
		}
		for i, s := range result.Path[1:] {
			if !slices.Contains(space.Next(nil, result.Path[i]), s) {
				t.Errorf("to %v: step %d of %v is no move", goal, i+1, result.Path)
			}
		}
	}
}

func TestMistakesAreErrors(t *testing.T) {
	pack, unpack := func(n int) uint64 { return uint64(n) }, func(r uint64) int { return int(r) }
	for want, space := range map[string]fewest.Space[int]{
		"Next or Moves":     {},
		"both Pack":         {Next: lockbox.Next, Pack: pack},
		"needs Pack":        {Next: lockbox.Next, Size: 5},
		"not below Size":    {Next: lockbox.Next, Pack: pack, Unpack: unpack, Size: 2000},
		"Unpack(Pack(1999)": {Next: lockbox.Next, Pack: func(n int) uint64 { return uint64(n/2 + 1) }, Unpack: func(r uint64) int { return int(r-1) * 2 }},
	} {
		if _, err := space.Solve(t.Context(), 0, fewest.To(1999), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCostsThroughTheLibrary(t *testing.T) {
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		g := testgraph.Small(random, 3)
		g.Avoid = slices.DeleteFunc(g.Avoid, func(n int) bool { return n == g.Start })
		node := func(s string) int { n, _ := strconv.Atoi(s); return n }
		along := func(edges [][]testgraph.Edge) func([]fewest.Move[string], string) []fewest.Move[string] {
			return func(dst []fewest.Move[string], s string) []fewest.Move[string] {
				for _, e := range edges[node(s)] {
					if !slices.Contains(g.Avoid, e.To) {
						dst = append(dst, fewest.Move[string]{To: strconv.Itoa(e.To), Cost: e.Cost})
					}
				}
				return dst
			}
		}
		space, start := fewest.Space[string]{Moves: along(g.Out), PrevMoves: along(g.In)}, strconv.Itoa(g.Start)
		g.Targets = g.Targets[:1]
		target, estimates := strconv.Itoa(g.Targets[0]), g.Estimates(random)
		goal := fewest.To(target)
		if seed%2 == 0 {
			goal = goal.Guided(func(s string) int64 { return estimates[node(s)] })
		}
		all, err := space.SolveAll(t.Context(), start, goal, nil)
		table, _ := space.Distances(t.Context(), []string{start}, nil)
		looked, found := table.Cost(target)
		want, sum := g.LeastCost(), int64(0)
		for _, move := range all.Moves {
			sum += move.Cost
		}
		if want < 0 && (found || !errors.Is(err, fewest.ErrImpossible)) || want >= 0 && (all.Cost != want || sum != want || looked != want) {
			t.Fatalf("seed %d: %v at %d, %v, and %d in the table; want %d", seed, all.Path, all.Cost, err, looked, want)
		}
		if paths := len(g.Optimal()); all.Count().Int64() != int64(paths) || len(slices.Collect(all.All())) != paths {
			t.Fatalf("seed %d: counted %v, want %d", seed, all.Count(), paths)
		}
	}
}

func TestNamesWithoutCostsGetTheFewestMoves(t *testing.T) {
	named := func(dst []fewest.Move[int], n int) []fewest.Move[int] {
		return append(dst, fewest.Move[int]{To: (n + 1) % 10000, Name: "+1"}, fewest.Move[int]{To: n * 2 % 10000, Name: "*2"})
	}
	for cost, space := range map[int64]fewest.Space[int]{0: {Moves: named}, 15: {Moves: named, Next: lockbox.Next}} {
		result, err := space.Solve(t.Context(), 0, fewest.To(6384), nil)
		if err != nil || len(result.Moves) != 15 || result.Cost != cost || result.Moves[1].Name != "+1" {
			t.Errorf("got %v at %d, %v", result.Moves, result.Cost, err)
		}
	}
}

func TestBadCostsAreErrors(t *testing.T) {
	for want, cost := range map[string]int64{"negative": -1, "NaN": fewest.Unit(1).Cost(math.NaN()), "63 bits": math.MaxInt64} {
		space := fewest.Space[int]{Moves: func(dst []fewest.Move[int], n int) []fewest.Move[int] {
			return append(dst, fewest.Move[int]{To: n + 1, Cost: cost})
		}}
		if _, err := space.Solve(t.Context(), 0, fewest.To(2), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestATableAtALimitHoldsOnlyWhatIsProved(t *testing.T) {
	table, err := lockbox.Distances(t.Context(), []int{0}, &fewest.Options{MaxCost: 3})
	_, near := table.Cost(4)
	if _, far := table.Cost(8); !near || far || table.Path(8) != nil || !errors.As(err, new(*fewest.LimitError)) {
		t.Errorf("has 4: %v, has 8: %v, %v", near, far, err)
	}
}

func TestACancelledTableHoldsOnlyWhatIsProved(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	space := fewest.Space[int]{Moves: func(dst []fewest.Move[int], s int) []fewest.Move[int] {
		if s == 0 {
			return append(dst, fewest.Move[int]{To: 1, Cost: 1}, fewest.Move[int]{To: 2, Cost: 10})
		}
		cancel()
		return dst
	}}
	table, err := space.Distances(ctx, []int{0}, nil)
	_, near := table.Cost(1)
	if _, far := table.Cost(2); !near || far || !errors.Is(err, context.Canceled) {
		t.Errorf("has 1: %v, has 2: %v, %v", near, far, err)
	}
}

func TestCancellingCutsABatchOfMovesShort(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	starts, calls := make([]int, 50000), 0
	for i := range starts {
		starts[i] = i
	}
	space := fewest.Space[int]{Moves: func(dst []fewest.Move[int], _ int) []fewest.Move[int] {
		if calls++; calls == 30000 {
			cancel()
		}
		return dst
	}}
	if _, err := space.Distances(ctx, starts, nil); err == nil || calls > 30000+64 {
		t.Errorf("%d calls, %v", calls, err)
	}
}

func TestMemoryLimitWeighsInterfaces(t *testing.T) {
	type note struct {
		number int
		pages  [1]any
	}
	space := fewest.Space[any]{Next: func(dst []any, s any) []any {
		return append(dst, note{s.(note).number + 1, [1]any{strings.Repeat("x", 10000)}})
	}}
	_, err := space.Solve(t.Context(), note{}, fewest.To[any](nil), &fewest.Options{MaxMemory: 4 << 20, MaxStates: 1000})
	if limit, ok := errors.AsType[*fewest.LimitError](err); !ok || limit.Limit != "MaxMemory" {
		t.Errorf("got %v", err)
	}
}

func TestAMissingGoalIsAMistake(t *testing.T) {
	for _, goal := range []fewest.Goal[int]{{}, fewest.Where[int](nil)} {
		_, oneErr := lockbox.Solve(t.Context(), 0, goal, nil)
		_, allErr := lockbox.SolveAll(t.Context(), 0, goal, nil)
		for _, err := range []error{oneErr, allErr} {
			if err == nil || !strings.Contains(err.Error(), "the Goal needs") {
				t.Errorf("got %v", err)
			}
		}
	}
	if _, err := lockbox.Solve(t.Context(), 0, fewest.To[int](), nil); !errors.Is(err, fewest.ErrImpossible) {
		t.Errorf("no targets: got %v", err)
	}
}

func TestAuditOfALevelWithNoSolution(t *testing.T) {
	up := fewest.Space[string]{Moves: func(dst []fewest.Move[string], s string) []fewest.Move[string] {
		if len(s) == 2 {
			return dst
		}
		return append(dst, fewest.Move[string]{To: s + "a", Cost: 2}, fewest.Move[string]{To: s + "b", Cost: 3})
	}}
	lost, err := up.Audit(t.Context(), "", fewest.To("c"), nil)
	if err != nil || lost.Best.Path != nil || lost.Count.Sign() != 0 || lost.Unwinnable != 7 || lost.Stuck != 4 || len(lost.FirstTrap) != 1 {
		t.Errorf("got %+v, %v", lost, err)
	}
	won, err := up.Audit(t.Context(), "", fewest.To("ab", "ba"), nil)
	if err != nil || won.Count.Int64() != 2 || won.HardestCost != 5 || !slices.Equal(won.FirstTrap, []string{"", "a", "aa"}) {
		t.Errorf("got %+v, %v", won, err)
	}
}

func TestNextDoesNotOverrideACost(t *testing.T) {
	line := fewest.Space[int]{
		Next: func(dst []int, n int) []int { return append(dst, min(n+1, 9)) },
		Moves: func(dst []fewest.Move[int], n int) []fewest.Move[int] {
			return append(dst, fewest.Move[int]{To: min(n+1, 9), Cost: int64(n / 2)})
		},
	}
	if result, err := line.Solve(t.Context(), 0, fewest.To(4), nil); err != nil || result.Cost != 4 {
		t.Errorf("with costs of 0 and 1: %v, %v", result, err)
	}
	_, solving := line.Solve(t.Context(), 0, fewest.To(5), nil)
	_, counting := line.SolveAll(t.Context(), 0, fewest.To(5), nil)
	_, tabling := line.Distances(t.Context(), []int{0}, nil)
	_, auditing := line.Audit(t.Context(), 0, fewest.To(-1), nil)
	for _, err := range []error{solving, counting, tabling, auditing} {
		if err == nil || !strings.Contains(err.Error(), "Cost 2") {
			t.Errorf("the error is %v", err)
		}
	}
}

func TestAuditTrustsNoPromise(t *testing.T) {
	// A path from 0 to 20, and a chute from 2 to 18 that cannot be climbed.
	next := func(dst []int, n int) []int {
		if n == 2 {
			dst = append(dst, 18)
		}
		return append(dst, max(n-1, 0), min(n+1, 20))
	}
	prev := func(dst []int, n int) []int { return append(dst, max(n-1, 0), min(n+1, 20)) }
	for _, space := range []fewest.Space[int]{{Next: next, Reversible: true}, {Next: next, Prev: prev}} {
		audit, err := space.Audit(t.Context(), 0, fewest.To(20), nil)
		if err != nil || audit.Best.Cost != 5 || audit.HardestCost != 10 || audit.Count.Int64() != 1 {
			t.Errorf("got %+v, %v", audit, err)
		}
	}
}

func TestShortestAndBlockAtTheirEdges(t *testing.T) {
	endless := fewest.Space[int]{Next: func(dst []int, n int) []int { return append(dst, n+1, n+2) }}
	results, err := endless.Shortest(t.Context(), 0, fewest.To(4), 4, &fewest.Options{MaxCost: 2})
	if limit, ok := errors.AsType[*fewest.LimitError](err); !ok || limit.Bound != 3 || len(results) != 1 || results[0].Cost != 2 {
		t.Errorf("at MaxCost: %v, %v", results, err)
	}
	if results, err := endless.Shortest(t.Context(), 0, fewest.To(4), 0, nil); err == nil {
		t.Errorf("with a k of 0: %v", results)
	}
	if blockade, err := endless.Block(t.Context(), 0, fewest.To(40), nil); err != nil || len(blockade.States) != 2 || slices.Max(blockade.States) != 2 {
		t.Errorf("in an endless space: %v, %v", blockade, err)
	}
	if _, err := endless.Block(t.Context(), 0, fewest.To(2), nil); !errors.Is(err, fewest.ErrImpossible) {
		t.Errorf("next to the start: %v", err)
	}
}
