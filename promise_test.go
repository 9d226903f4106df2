package fewest_test

import (
	"context"
	"encoding/binary"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/testing/testgraph"
)

func TestMaxMovesAndSeveralStartsAgainstBellmanFord(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 3))
		g, most := testgraph.Small(random, 5), 1+random.IntN(4)
		game := fewest.NewGame(
			func(dst []testgraph.Edge, n int) []testgraph.Edge { return append(dst, g.Out[n]...) },
			func(_ int, e testgraph.Edge) int { return e.To },
			func(_ int, e testgraph.Edge) int64 { return e.Cost })
		other, want := random.IntN(len(g.Out)), int64(math.MaxInt64)
		costs := map[int]int64{g.Start: 0, other: 0}
		for range most + 1 {
			next := map[int]int64{}
			for n, cost := range costs {
				if slices.Contains(g.Targets, n) {
					want = min(want, cost)
				}
				for _, e := range g.Out[n] {
					if known, ok := next[e.To]; !ok || cost+e.Cost < known {
						next[e.To] = cost + e.Cost
					}
				}
			}
			costs = next
		}
		goal := fewest.To(g.Targets...).AlsoFrom(other)
		result, err := game.Solve(t.Context(), g.Start, goal, &fewest.Options{MaxMoves: most})
		actions, _ := game.Actions(result.Path)
		sum := int64(0)
		for _, e := range actions {
			sum += e.Cost
		}
		_, unlimited := game.Solve(t.Context(), g.Start, goal, nil)
		limit, limited := errors.AsType[*fewest.LimitError](err)
		if want < math.MaxInt64 && (err != nil || result.Cost != want || sum != want || len(actions) > most) ||
			want == math.MaxInt64 && (!limited || limit.Limit != "MaxMoves" || limit.Bound != result.Stats.Bound) && (err == nil || !errors.Is(unlimited, err)) {
			t.Fatalf("seed %d: %v by %v, %v; want a cost of %d", seed, result.Path, actions, err, want)
		}
	}
}

func TestAStartGivenTwiceCountsOnce(t *testing.T) {
	goal := fewest.To(point{1, 1}).AlsoFrom(point{}, point{-1, 1})
	for _, opt := range []*fewest.Options{nil, {Dir: t.TempDir()}} {
		if all, err := streets.SolveAll(t.Context(), point{}, goal, opt); err != nil || all.Count().Int64() != 3 {
			t.Errorf("counted %v, %v", all.Count(), err)
		}
	}
}

func TestNamedMovesWithNoCostAreNoTrap(t *testing.T) {
	space := fewest.Space[int]{Moves: func(dst []fewest.Move[int], n int) []fewest.Move[int] {
		return append(dst, fewest.Move[int]{To: min(n+1, 9), Name: "on"})
	}}
	_, solving := space.Solve(t.Context(), 0, fewest.To(9), &fewest.Options{MaxCost: 3})
	_, tabling := space.Distances(t.Context(), []int{0}, &fewest.Options{MaxCost: 3})
	for _, err := range []error{solving, tabling} {
		if err == nil || !strings.Contains(err.Error(), "use MaxMoves") {
			t.Errorf("got %v", err)
		}
	}
	if _, err := space.Solve(t.Context(), 0, fewest.To(9).Guided(func(n int) int64 { return int64(9 - n) }), nil); err == nil || !strings.Contains(err.Error(), "give each a Cost") {
		t.Errorf("an estimate of moves gave %v", err)
	}
	if result, err := space.Solve(t.Context(), 0, fewest.To(9), &fewest.Options{Strategy: fewest.BFS}); err != nil || result.Cost != 9 || result.Moves[0].Name != "on" {
		t.Errorf("BFS gave %v, %v", result, err)
	}
	census, err := space.Sweep(t.Context(), []int{0}, nil, &fewest.Options{MaxMoves: 3})
	if limit, ok := errors.AsType[*fewest.LimitError](err); !ok || limit.Limit != "MaxMoves" || len(census.Layers) != 4 {
		t.Errorf("a sweep gave %v, %v", census.Layers, err)
	}
}

func TestAPrevThatLeavesSomeOutIsDropped(t *testing.T) {
	space := lockbox
	space.Prev = func(dst []int, n int) []int { return append(dst, (n+9999)%10000) }
	dry := lockbox
	dry.Prev = func(dst []int, _ int) []int { return dst }
	for _, target := range []int{100, 9999} { // one is near enough to settle forwards
		want, _ := lockbox.SolveAll(t.Context(), 0, fewest.To(target), nil)
		for _, space := range []fewest.Space[int]{space, dry} {
			one, err := space.Solve(t.Context(), 0, fewest.To(target), nil)
			if all, _ := space.SolveAll(t.Context(), 0, fewest.To(target), nil); err != nil || one.Cost != want.Cost || all.Count().Cmp(want.Count()) != 0 {
				t.Errorf("to %d: %v in %v ways, %v; want %v", target, one.Path, all.Count(), err, want.Path)
			}
		}
	}
}

// lossy returns a graph's space, with a Prev that leaves some moves out.
func lossy(g *testgraph.Graph, isLost func(from, to int) bool) fewest.Space[int] {
	space := spaceOf(g, itself, itself)
	space.Prev, space.Reversible = func(dst []int, n int) []int {
		for _, e := range g.In[n] {
			if !isLost(e.To, n) {
				dst = append(dst, e.To)
			}
		}
		return dst
	}, false
	return space
}

func itself(n int) int { return n }

// withoutMove returns a graph's space with backward moves, which lack one, and the same with none.
func withoutMove(g *testgraph.Graph, from, to int) (lacking, forwards fewest.Space[int]) {
	back := &testgraph.Graph{Out: slices.Clone(g.In)}
	back.Out[to] = slices.DeleteFunc(slices.Clone(g.In[to]), func(e testgraph.Edge) bool { return e.To == from })
	if g.Weighted {
		return fewest.Space[int]{Moves: movesOf(g), PrevMoves: movesOf(back)}, fewest.Space[int]{Moves: movesOf(g)}
	}
	next := spaceOf(g, itself, itself).Next
	return fewest.Space[int]{Next: next, Prev: spaceOf(back, itself, itself).Next}, fewest.Space[int]{Next: next}
}

func TestOneMoveMissingFromPrevChangesNoAnswer(t *testing.T) {
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 4))
		g := testgraph.New(random, testgraph.Shape{Nodes: 5000, Edges: 14000, MaxCost: int64(seed % 3)})
		g.Avoid = nil
		_, forwards := withoutMove(g, 0, 0)
		for range 6 {
			start, goal := random.IntN(len(g.Out)), fewest.To(random.IntN(len(g.Out)))
			want, _ := forwards.SolveAll(t.Context(), start, goal, nil)
			if len(want.Path) < 3 {
				continue
			}
			at := len(want.Path) - 1 - random.IntN(2)
			space, _ := withoutMove(g, want.Path[at-1], want.Path[at])
			if seed%2 == 0 {
				space.Key = func(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }
			}
			opt := &fewest.Options{MaxCost: want.Cost * int64(random.IntN(2))}
			one, err := space.Solve(t.Context(), start, goal, opt)
			if err != nil || one.Cost != want.Cost || freeMoves(one) != freeMoves(want.Result) || one.Stats.Unconfirmed {
				t.Errorf("seed %d: got %+v, %v; want %v", seed, one, err, want.Path)
			}
			if all, err := space.SolveAll(t.Context(), start, goal, opt); err != nil || all.Cost != want.Cost || all.Count().Cmp(want.Count()) != 0 {
				t.Errorf("seed %d: %v in %v ways, %v; want %v in %v", seed, all.Path, all.Count(), err, want.Path, want.Count())
			}
		}
	}
}

func freeMoves(r fewest.Result[int]) int {
	return len(slices.DeleteFunc(slices.Clone(r.Moves), func(m fewest.Move[int]) bool { return m.Cost > 0 }))
}

func TestPastTheLimitsPrevIsSampled(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	g := testgraph.New(random, testgraph.Shape{Nodes: 8000, Edges: 24000})
	g.Avoid = nil
	table, _ := spaceOf(g, itself, itself).Distances(t.Context(), []int{0}, nil)
	space := lossy(g, func(from, to int) bool { return (from+to)%10 == 0 })
	for range 25 {
		if path := table.Path(random.IntN(len(g.Out))); path != nil {
			result, err := space.Solve(t.Context(), 0, fewest.To(path[len(path)-1]), &fewest.Options{Strategy: fewest.Bidirectional})
			if err != nil || len(result.Path) != len(path) {
				t.Errorf("got %v, %v; want %v", result.Path, err, path)
			}
		}
	}
}

var tree = fewest.Space[int]{
	Next: func(dst []int, n int) []int { return append(dst, 2*n, 2*n+1) },
	Prev: func(dst []int, n int) []int { return append(dst, n/2) },
}

func TestATruePrevIsKept(t *testing.T) {
	for _, opt := range []*fewest.Options{{MaxStates: 5000}, {MaxMemory: 1 << 18}, {Strategy: fewest.Bidirectional}} {
		if result, err := tree.Solve(t.Context(), 1, fewest.To(1<<40+5), opt); err != nil || result.Cost != 40 || !result.Stats.Unconfirmed {
			t.Errorf("with %+v: got %+v, %v", opt, result, err)
		}
	}
	if result, err := tree.Solve(t.Context(), 2, fewest.To(3<<20), &fewest.Options{MaxStates: 5000}); !errors.Is(err, fewest.ErrImpossible) || !result.Stats.Unconfirmed {
		t.Errorf("got %+v, %v", result.Stats, err)
	}
	if result, err := tree.Solve(t.Context(), 1, fewest.To(1<<14), nil); err != nil || result.Stats.Unconfirmed || result.Stats.Expanded > 100 {
		t.Errorf("got %+v, %v", result.Stats, err)
	}
}

func TestConfirmingLeavesTimeForTheAnswer(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow, reports := tree, 0
		slow.Next = func(dst []int, n int) []int {
			time.Sleep(time.Millisecond)
			return tree.Next(dst, n)
		}
		if result, err := slow.Solve(t.Context(), 1, fewest.To(1<<30), nil); err != nil || result.Stats.Elapsed > 4*time.Second {
			t.Errorf("with no deadline: got %+v, %v", result.Stats, err)
		}
		ctx, cancel := context.WithTimeout(t.Context(), 4*time.Second)
		defer cancel()
		result, err := slow.Solve(ctx, 1, fewest.To(1<<30), &fewest.Options{Progress: func(s fewest.Stats) {
			if s.Elapsed > time.Second && s.Bound == 30 {
				reports++
			}
		}})
		if err != nil || result.Cost != 30 || !result.Stats.Unconfirmed || result.Stats.Elapsed > 2*time.Second || reports == 0 {
			t.Errorf("got %+v, %v, after %d reports", result.Stats, err, reports)
		}
	})
}

func TestConfirmingKeepsWithinTheLimits(t *testing.T) {
	farthest := 0
	line := fewest.Space[int]{Reversible: true, Moves: func(dst []fewest.Move[int], n int) []fewest.Move[int] {
		if farthest = max(farthest, n); n < 0 {
			return append(dst, fewest.Move[int]{To: n ^ 1, Cost: 1e6})
		}
		return append(dst, fewest.Move[int]{To: n + 1, Cost: 1}, fewest.Move[int]{To: max(n-1, 0), Cost: 1})
	}}
	if _, err := line.Solve(t.Context(), 0, fewest.To(-1), &fewest.Options{MaxCost: 2000}); err == nil || farthest > 2001 {
		t.Errorf("went as far as %d, %v", farthest, err)
	}
	walledIn := fewest.To(-1).Guided(func(int) int64 { return 0 })
	if result, err := line.Solve(t.Context(), 0, walledIn, &fewest.Options{MaxMemory: 1 << 18}); !errors.Is(err, fewest.ErrImpossible) || farthest > 1<<14 {
		t.Errorf("went as far as %d: %+v, %v", farthest, result.Stats, err)
	}
}

func TestNoQuestionHidesThatItRestsOnThePromise(t *testing.T) {
	const vault = -1 // which only a one-way move leads to
	space := fewest.Space[int]{Reversible: true, Next: func(dst []int, n int) []int {
		switch n {
		case vault:
			return dst
		case 5000:
			dst = append(dst, vault)
		}
		return append(dst, 2*n, 2*n+1, n/2)
	}}
	opt := &fewest.Options{MaxStates: 2000}
	if _, err := space.Shortest(t.Context(), 1, fewest.To(vault), 1, opt); !errors.As(err, new(*fewest.LimitError)) {
		t.Errorf("Shortest gave %v", err)
	}
	if audit, err := space.Audit(t.Context(), 1, fewest.To(1<<16), opt); err == nil || audit.Stats.Bound != 16 || !audit.Stats.Unconfirmed {
		t.Errorf("Audit gave %+v, %v", audit.Stats, err)
	}
}

func TestARankedSweepMissesNoMove(t *testing.T) {
	g := testgraph.New(rand.New(rand.NewPCG(2, 4)), testgraph.Shape{Nodes: 30000, Edges: 150000, Reversible: true})
	g.Avoid = nil
	plain := fewest.Space[int]{Next: spaceOf(g, itself, itself).Next}
	table, _ := plain.Distances(t.Context(), []int{0}, nil)
	var wide, last int // a state of the widest layer, and the farthest
	census, _ := plain.Sweep(t.Context(), []int{0}, nil, nil)
	for n, cost := range table.All() {
		if last = n; census.Layers[cost] == slices.Max(census.Layers) {
			wide = n
		}
	}
	g.Out[wide] = append(g.Out[wide], testgraph.Edge{To: last, Cost: 1})
	want, _ := plain.Sweep(t.Context(), []int{0}, nil, nil)
	if slices.Equal(want.Layers, census.Layers) {
		t.Fatalf("the one-way move changes nothing: %v", want.Layers)
	}
	reversible, withPrev := plain, lossy(g, func(int, int) bool { return false })
	reversible.Reversible = true
	for _, space := range []fewest.Space[int]{reversible, withPrev} {
		space.Pack, space.Unpack, space.Size = func(n int) uint64 { return uint64(n ^ 1) }, func(rank uint64) int { return int(rank ^ 1) }, uint64(len(g.Out))
		if got, err := space.Sweep(t.Context(), []int{0}, nil, nil); err != nil || !slices.Equal(got.Layers, want.Layers) || got.Stats.Unconfirmed {
			t.Errorf("got %+v, %v; want %v", got, err, want.Layers)
		}
	}
}

func TestAFalseReversibleIsDropped(t *testing.T) {
	space := lockbox
	space.Reversible = true
	for _, target := range []int{100, 9999} {
		want, _ := lockbox.Solve(t.Context(), 0, fewest.To(target), nil)
		if got, err := space.Solve(t.Context(), 0, fewest.To(target), nil); err != nil || got.Cost != want.Cost {
			t.Errorf("got %v, %v; want %v", got.Path, err, want.Path)
		}
	}
	const size = 1_500_007 // enough for a sweep to forget
	space.Next = func(dst []int, n int) []int { return append(dst, (n+1)%size, 2*n%size) }
	if census, err := space.Sweep(t.Context(), []int{0}, nil, &fewest.Options{MaxStates: 2 * size}); err != nil || census.Stats.Seen != size {
		t.Errorf("swept %d states, %v", census.Stats.Seen, err)
	}
}

func TestEachFunctionsPanicComesBack(t *testing.T) {
	check := func(n int) int { return n + 0/(n-5) }
	keyed, packed, classed := lockbox, lockbox, lockbox
	keyed.Key = func(dst []byte, n int) []byte { return append(dst, byte(check(n))) }
	packed.Pack, packed.Unpack = func(n int) uint64 { return uint64(check(n) + 1) }, func(r uint64) int { return int(r - 1) }
	classed.Canon = check
	unpacked, fromKey := lockbox, lockbox
	unpacked.Pack, unpacked.Unpack = func(n int) uint64 { return uint64(n + 1) }, func(r uint64) int { return check(int(r - 1)) }
	fromKey.Key, fromKey.FromKey = func(dst []byte, n int) []byte { return append(dst, byte(n)) }, func(key []byte) int { return check(int(key[0])) }
	for name, c := range map[string]struct {
		space fewest.Space[int]
		goal  fewest.Goal[int]
	}{
		"Key": {keyed, fewest.To(99)}, "Pack": {packed, fewest.To(99)}, "Canon": {classed, fewest.To(99)},
		"Unpack": {unpacked, fewest.To(99)}, "FromKey": {fromKey, fewest.To(99)},
		"Where":  {lockbox, fewest.Where(func(n int) bool { return check(n) == 99 })},
		"Guided": {lockbox, fewest.To(99).Guided(func(n int) int64 { return int64(check(n) - n) })},
	} {
		for _, strategy := range []fewest.Strategy{fewest.Auto, fewest.AStar} {
			_, err := c.space.Solve(t.Context(), 0, c.goal, &fewest.Options{Strategy: strategy})
			if slices.Contains([]string{"Pack", "Unpack", "FromKey"}, name) && strategy == fewest.Auto {
				continue // a small search has no use for it
			}
			if p, ok := errors.AsType[*fewest.PanicError[int]](err); !ok || p.State != 5 || name != "Key" && len(p.Path) != 5 {
				t.Errorf("%s, %q: got %v", name, strategy, err)
			}
		}
	}
}

func TestVerifyNamesEachFalsePromise(t *testing.T) {
	type space = fewest.Space[[]byte]
	calls := 0
	for want, spoil := range map[string]func(*space){
		"Key: ": func(s *space) { s.Key = func(dst, stack []byte) []byte { return append(dst, stack[3]) } },
		"sort what has no order": func(s *space) {
			s.Key = func(dst, stack []byte) []byte { calls++; return append(append(dst, stack...), byte(calls)) }
		},
		"FromKey: ": func(s *space) { s.FromKey = func(key []byte) []byte { return key[1:] } },
		"Canon: ":   func(s *space) { s.Canon = func(stack []byte) []byte { return slices.Sorted(slices.Values(stack)) } },
		"Moves: ": func(s *space) {
			s.Moves = func(dst []fewest.Move[[]byte], _ []byte) []fewest.Move[[]byte] { return dst }
		},
		"Prev: ": func(s *space) { s.Prev = func(dst [][]byte, stack []byte) [][]byte { return flip(dst, stack)[1:] } },
		"Unpack: ": func(s *space) {
			s.Pack, s.Unpack = func([]byte) uint64 { return 0 }, func(uint64) []byte { return nil }
		},
		"Size: ": func(s *space) {
			s.Pack, s.Unpack, s.Size = func([]byte) uint64 { return 1 }, func(uint64) []byte { return nil }, 1
		},
		"the moves:": func(s *space) {
			s.Next = func(dst [][]byte, stack []byte) [][]byte { calls++; return flip(dst, stack)[calls%5/4:] }
		},
		"changed a state": func(s *space) {
			s.Next = func(dst [][]byte, stack []byte) [][]byte { slices.Reverse(stack); return append(dst, stack) }
		},
		"Reversible: ": func(s *space) {
			s.Reversible, s.Next = true, func(dst [][]byte, stack []byte) [][]byte { return append(dst, slices.Concat(stack[1:], stack[:1])) }
		},
	} {
		pancakes := space{Next: flip, Key: func(dst, stack []byte) []byte { return append(dst, stack...) }}
		spoil(&pancakes)
		if err := pancakes.Verify(t.Context(), []byte{2, 4, 1, 3}, fewest.Where(slices.IsSorted[[]byte]), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
