package fewest_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"github.com/fewest/fewest"
)

var lockbox = fewest.Space[int]{
	Next: func(dst []int, n int) []int { return append(dst, (n+1)%10000, n*2%10000) },
}

// A space is a function that lists moves: here, two jugs of 3 and 5 litres.
func ExampleSpace() {
	type jugs struct{ small, large int }
	space := fewest.Space[jugs]{Next: func(dst []jugs, j jugs) []jugs {
		up, down := min(j.small, 5-j.large), min(j.large, 3-j.small)
		return append(dst,
			jugs{3, j.large}, jugs{j.small, 5}, jugs{0, j.large}, jugs{j.small, 0},
			jugs{j.small - up, j.large + up}, jugs{j.small + down, j.large - down})
	}}
	result, err := space.Solve(context.Background(), jugs{}, fewest.To(jugs{0, 4}), nil)
	fmt.Println(result.Path, err)
	// Output: [{0 0} {0 5} {3 2} {0 2} {2 0} {2 5} {3 4} {0 4}] <nil>
}

// flip is the moves of a stack of pancakes. It copies the slice that it changes.
func flip(dst [][]byte, stack []byte) [][]byte {
	for k := 2; k <= len(stack); k++ {
		flipped := slices.Clone(stack)
		slices.Reverse(flipped[:k])
		dst = append(dst, flipped)
	}
	return dst
}

// A state that holds slices, maps or pointers needs a Key.
func ExampleSpace_key() {
	pancakes := fewest.Space[[]byte]{Next: flip, Key: func(dst, stack []byte) []byte { return append(dst, stack...) }}
	result, _ := pancakes.Solve(context.Background(), []byte{2, 4, 1, 3}, fewest.Where(slices.IsSorted[[]byte]), nil)
	fmt.Println(result.Path)
	// Output: [[2 4 1 3] [4 2 1 3] [3 1 2 4] [2 1 3 4] [1 2 3 4]]
}

// With FromKey too, such states can be kept on disk.
func ExampleSpace_fromKey() {
	dir, _ := os.MkdirTemp("", "pancakes")
	defer os.RemoveAll(dir)
	pancakes := fewest.Space[[]byte]{
		Next:    flip,
		Key:     func(dst, stack []byte) []byte { return append(dst, stack...) },
		FromKey: func(key []byte) []byte { return key },
	}
	census, err := pancakes.Sweep(context.Background(), [][]byte{{1, 2, 3, 4, 5}}, nil, &fewest.Options{Dir: dir})
	fmt.Println(census.Layers, err)
	// Output: [1 4 12 35 48 20] <nil>
}

// Pointers are compared by address. That suits nodes which exist beforehand.
// A Next that allocates each state needs a Key.
func ExampleSpace_pointer() {
	type room struct {
		name  string
		doors []*room
	}
	vault := &room{name: "vault"}
	hall := &room{"hall", []*room{{"study", []*room{vault}}}}
	house := fewest.Space[*room]{Next: func(dst []*room, r *room) []*room { return append(dst, r.doors...) }}
	result, _ := house.Solve(context.Background(), hall, fewest.To(vault), nil)
	for _, r := range result.Path {
		fmt.Println(r.name)
	}
	// Output:
	// hall
	// study
	// vault
}

// Each promise buys speed: with a ranking, a state takes a few bits.
func ExampleSpace_ranked() {
	space := lockbox
	space.Concurrent = true
	space.Pack = func(n int) uint64 { return uint64(n) }
	space.Unpack = func(rank uint64) int { return int(rank) }
	space.Size = 10000
	census, _ := space.Sweep(context.Background(), []int{0}, nil, nil)
	fmt.Println(census.Stats.Seen, "states in", len(census.Layers), "layers")
	// Output: 10000 states in 24 layers
}

func ExampleSpace_Solve() {
	result, err := lockbox.Solve(context.Background(), 0, fewest.To(1234), nil)
	fmt.Println(result.Cost, result.Path, err)
	// Output: 15 [0 1 2 4 8 9 18 19 38 76 77 154 308 616 617 1234] <nil>
}

func ExampleSpace_Sweep() {
	var farthest []int
	census, _ := lockbox.Sweep(context.Background(), []int{0}, func(depth int, batch []int) error {
		if depth == 23 {
			farthest = append(farthest, batch...)
		}
		return nil
	}, nil)
	fmt.Println(census.Layers[:10], len(farthest))
	// Output: [1 1 1 2 3 5 8 13 21 34] 22
}

// A goal is a list of states or a test.
func ExampleGoal() {
	for _, goal := range []fewest.Goal[int]{
		fewest.To(100, 1000),
		fewest.Where(func(n int) bool { return n > 0 && n%77 == 0 }),
	} {
		result, _ := lockbox.Solve(context.Background(), 0, goal, nil)
		fmt.Println(result.Path)
	}
	// Output:
	// [0 1 2 3 6 12 24 25 50 100]
	// [0 1 2 4 8 9 18 19 38 76 77]
}

// To("v3") would be a Goal[string], so a state type of your own must be named.
func ExampleTo() {
	type Version string
	upgrades := map[Version][]Version{"v1": {"v1.5", "v2"}, "v1.5": {"v2"}, "v2": {"v3"}}
	space := fewest.Space[Version]{Next: func(dst []Version, v Version) []Version { return append(dst, upgrades[v]...) }}
	result, _ := space.Solve(context.Background(), "v1", fewest.To[Version]("v3"), nil)
	fmt.Println(result.Path)
	// Output: [v1 v2 v3]
}

// Moves can have names and costs: here doubling is dear.
func ExampleMove() {
	space := fewest.Space[int]{Moves: func(dst []fewest.Move[int], n int) []fewest.Move[int] {
		return append(dst,
			fewest.Move[int]{To: n + 1, Cost: 1, Name: "+1"},
			fewest.Move[int]{To: n * 2, Cost: 4, Name: "*2"})
	}}
	result, _ := space.Solve(context.Background(), 3, fewest.To(21), nil)
	for _, move := range result.Moves {
		fmt.Print(move.Name, " ")
	}
	fmt.Println("costs", result.Cost)
	// Output: +1 +1 *2 *2 +1 costs 11
}

type point struct{ x, y int }

var streets = fewest.Space[point]{Next: func(dst []point, p point) []point {
	return append(dst, point{p.x + 1, p.y}, point{p.x, p.y + 1})
}}

// An estimate leads the search straight across a space far too large to fill.
func ExampleGoal_Guided() {
	corner := fewest.To(point{5000, 5000}).Guided(func(p point) int64 {
		return int64(max(5000-p.x, p.x-5000) + max(5000-p.y, p.y-5000))
	})
	result, _ := streets.Solve(context.Background(), point{}, corner, nil)
	fmt.Println(result.Cost)
	// Output: 10000
}

func ExampleSpace_SolveAll() {
	all, _ := streets.SolveAll(context.Background(), point{}, fewest.To(point{40, 40}), nil)
	fmt.Println(all.Count())
	all, _ = streets.SolveAll(context.Background(), point{}, fewest.To(point{1, 1}), nil)
	for path := range all.All() {
		fmt.Println(path)
	}
	// Output:
	// 107507208733336176461620
	// [{0 0} {0 1} {1 1}]
	// [{0 0} {1 0} {1 1}]
}

func ExampleSpace_Distances() {
	table, _ := lockbox.Distances(context.Background(), []int{0}, nil)
	fmt.Println(table.Cost(6384))
	fmt.Println(table.Path(10))
	// Output:
	// 15 true
	// [0 1 2 4 5 10]
}

// Every move goes up, so a number that has overshot can never win.
func ExampleSpace_Audit() {
	upwards := fewest.Space[int]{Next: func(dst []int, n int) []int {
		if n > 20 {
			return dst
		}
		return append(dst, n+3, n*2)
	}}
	audit, _ := upwards.Audit(context.Background(), 1, fewest.To(20), nil)
	fmt.Println("par", audit.Best.Cost, "in", audit.Count, "ways")
	fmt.Println(audit.Unwinnable, "of", audit.States, "states are lost, as after", audit.FirstTrap)
	// Output:
	// par 4 in 2 ways
	// 9 of 20 states are lost, as after [1 4 8 16]
}

func ExampleStrategy() {
	for _, strategy := range []fewest.Strategy{fewest.BFS, fewest.IDAStar, fewest.Bidirectional} {
		result, err := lockbox.Solve(context.Background(), 0, fewest.To(77), &fewest.Options{Strategy: strategy})
		fmt.Println(result.Cost, err)
	}
	// Output:
	// 10 <nil>
	// 10 <nil>
	// 0 fewest: strategy bidirectional cannot apply: these moves cannot be followed backwards
}

func ExampleOptions() {
	opt := &fewest.Options{MaxCost: 3, Progress: func(s fewest.Stats) { fmt.Println("at least", s.Bound) }}
	_, err := lockbox.Solve(context.Background(), 0, fewest.To(1234), opt)
	fmt.Println(err)
	// Output:
	// at least 1
	// at least 2
	// at least 3
	// at least 4
	// fewest: gave up at MaxCost, having covered every cost below 4
}

// Searching from both ends expands far fewer states, but is only as true as Prev.
func ExampleStats() {
	space := lockbox
	space.Prev = func(dst []int, n int) []int {
		if n%2 == 0 {
			dst = append(dst, n/2, n/2+5000)
		}
		return append(dst, (n+9999)%10000)
	}
	one, _ := space.Solve(context.Background(), 0, fewest.To(9999), &fewest.Options{Strategy: fewest.BFS})
	two, _ := space.Solve(context.Background(), 0, fewest.To(9999), &fewest.Options{Strategy: fewest.Bidirectional})
	fmt.Println(one.Cost, two.Cost, two.Stats.Expanded < one.Stats.Expanded/10)
	fmt.Println(one.Stats.Unconfirmed, two.Stats.Unconfirmed)
	// Output:
	// 21 21 true
	// false true
}

// A forward search confirms the answer, unless the problem is too large for one.
func ExampleStats_unconfirmed() {
	tree := fewest.Space[int64]{
		Next: func(dst []int64, n int64) []int64 { return append(dst, 2*n, 2*n+1) },
		Prev: func(dst []int64, n int64) []int64 { return append(dst, n/2) },
	}
	for _, target := range []int64{1e5, 1e15} {
		result, _ := tree.Solve(context.Background(), 1, fewest.To(target), nil)
		fmt.Println(result.Cost, result.Stats.Unconfirmed)
	}
	// Output:
	// 16 false
	// 49 true
}

func ExampleErrImpossible() {
	evens := fewest.Space[int]{Next: func(dst []int, n int) []int { return append(dst, (n+2)%100) }}
	_, err := evens.Solve(context.Background(), 0, fewest.To(7), nil)
	fmt.Println(errors.Is(err, fewest.ErrImpossible))
	// Output: true
}

func ExampleLimitError() {
	_, err := lockbox.Solve(context.Background(), 0, fewest.To(9999), &fewest.Options{MaxStates: 100})
	if limit, ok := errors.AsType[*fewest.LimitError](err); ok {
		fmt.Println("stopped by", limit.Limit, "with at least", limit.Bound, "moves to make")
	}
	// Output: stopped by MaxStates with at least 11 moves to make
}

// The routes are the proof that no fewer states would do.
func ExampleSpace_Block() {
	blockade, _ := lockbox.Block(context.Background(), 1, fewest.To(6), nil)
	fmt.Println(blockade.States, blockade.Routes)
	blockade, _ = lockbox.Block(context.Background(), 3, fewest.To(12), nil)
	fmt.Println(blockade.States, blockade.Routes)
	// Output:
	// [2] [[1 2 3 6]]
	// [6 4] [[3 6 12] [3 4 5 10 11 12]]
}

// With its states taken out, a space has no solution.
func ExampleBlockade() {
	blockade, _ := lockbox.Block(context.Background(), 3, fewest.To(12), nil)
	blocked := fewest.Space[int]{Next: func(dst []int, n int) []int {
		return slices.DeleteFunc(lockbox.Next(dst, n), func(to int) bool { return slices.Contains(blockade.States, to) })
	}}
	_, err := blocked.Solve(context.Background(), 3, fewest.To(12), nil)
	fmt.Println(blockade.States, err)
	// Output: [6 4] fewest: no goal can be reached
}

func ExampleSpace_Shortest() {
	results, _ := lockbox.Shortest(context.Background(), 1, fewest.To(8), 3, nil)
	for _, result := range results {
		fmt.Println(result.Cost, result.Path)
	}
	// Output:
	// 3 [1 2 4 8]
	// 4 [1 2 3 4 8]
	// 5 [1 2 3 6 7 8]
}

// Actions come back as the caller's own type, from any path.
func ExampleGame() {
	type step struct{ dx, dy int }
	game := fewest.NewGame(
		func(dst []step, _ point) []step { return append(dst, step{1, 2}, step{2, 1}) },
		func(p point, s step) point { return point{p.x + s.dx, p.y + s.dy} },
		nil)
	all, _ := game.SolveAll(context.Background(), point{}, fewest.To(point{3, 3}), nil)
	for path := range all.All() {
		fmt.Println(game.Actions(path))
	}
	// Output:
	// [{1 2} {2 1}] <nil>
	// [{2 1} {1 2}] <nil>
}

// Stamps of 1, 7 and 10 pence, of which the largest is dear to lick.
func ExampleNewGame() {
	type stamp int
	game := fewest.NewGame(
		func(dst []stamp, _ int) []stamp { return append(dst, 1, 7, 10) },
		func(paid int, s stamp) int { return paid + int(s) },
		func(_ int, s stamp) int64 { return 1 + 3*int64(s/10) })
	result, _ := game.Solve(context.Background(), 0, fewest.To(17), nil)
	fmt.Println(result.Cost)
	// Output: 5
}

func ExampleGame_Actions() {
	game := fewest.NewGame(
		func(dst []rune, _ string) []rune { return append(dst, 'a', 'b') },
		func(word string, letter rune) string { return string(letter) + word },
		nil)
	table, _ := game.Distances(context.Background(), []string{""}, &fewest.Options{MaxMoves: 3})
	letters, _ := game.Actions(table.Path("abb"))
	fmt.Printf("%q\n", letters)
	// Output: ['b' 'b' 'a']
}

// A route by distance, to the millimetre.
func ExampleUnit() {
	const mm = fewest.Unit(0.001)
	metres := func(a, b point) float64 { return math.Hypot(float64(a.x-b.x), float64(a.y-b.y)) }
	field := fewest.Space[point]{Moves: func(dst []fewest.Move[point], p point) []fewest.Move[point] {
		for _, to := range []point{{p.x + 1, p.y}, {p.x, p.y + 1}, {p.x + 1, p.y + 1}} {
			dst = append(dst, fewest.Move[point]{To: to, Cost: mm.Cost(metres(p, to))})
		}
		return dst
	}}
	gate := point{30, 10}
	goal := fewest.To(gate).Guided(func(p point) int64 { return mm.Estimate(metres(p, gate)) })
	result, _ := field.Solve(context.Background(), point{}, goal, nil)
	fmt.Println(mm.Float(result.Cost))
	// Output: 34.15
}

func ExampleUnit_Cost() {
	const cent = fewest.Unit(0.01)
	fmt.Println(cent.Cost(1.1), cent.Cost(0.1+0.2), cent.Cost(math.Pi))
	// Output: 110 30 315
}

func ExampleUnit_Estimate() {
	fmt.Println(fewest.Unit(0.01).Estimate(math.Pi))
	// Output: 314
}

func ExampleUnit_Float() {
	fmt.Println(fewest.Unit(0.01).Float(315))
	// Output: 3.15
}

func ExampleGoal_AlsoFrom() {
	result, _ := lockbox.Solve(context.Background(), 0, fewest.To(1234).AlsoFrom(300, 616), nil)
	fmt.Println(result.Path)
	// Output: [616 617 1234]
}

// A limit gives the table a radius.
func ExampleTable_All() {
	table, _ := lockbox.Distances(context.Background(), []int{3}, &fewest.Options{MaxMoves: 1})
	for state, cost := range table.All() {
		fmt.Println(state, "costs", cost)
	}
	// Output:
	// 3 costs 0
	// 4 costs 1
	// 6 costs 1
}

func ExampleTable_Parent() {
	table, _ := lockbox.Distances(context.Background(), []int{0}, nil)
	fmt.Println(table.Parent(10))
	fmt.Println(table.Parent(0))
	// Output:
	// 5 true
	// 0 false
}

// The cheapest flights, with few enough changes.
func ExampleOptions_maxMoves() {
	fares := map[string][]fewest.Move[string]{
		"Oslo":  {{To: "Paris", Cost: 40}, {To: "Rome", Cost: 200}},
		"Paris": {{To: "Rome", Cost: 50}},
	}
	flights := fewest.Space[string]{Moves: func(dst []fewest.Move[string], from string) []fewest.Move[string] {
		return append(dst, fares[from]...)
	}}
	for _, most := range []int{2, 1} {
		result, _ := flights.Solve(context.Background(), "Oslo", fewest.To("Rome"), &fewest.Options{MaxMoves: most})
		fmt.Println(result.Path, result.Cost)
	}
	// Output:
	// [Oslo Paris Rome] 90
	// [Oslo Rome] 200
}

func ExamplePanicError() {
	careless := fewest.Space[int]{Next: func(dst []int, n int) []int { return append(dst, n-2, 60/n) }}
	_, err := careless.Solve(context.Background(), 4, fewest.To(7), nil)
	if panicked, ok := errors.AsType[*fewest.PanicError[int]](err); ok {
		fmt.Println(panicked.Value, "after", panicked.Path)
	}
	// Output: runtime error: integer divide by zero after [4 2 0]
}

func ExamplePanicError_Error() {
	careless := fewest.Space[int]{Next: func(dst []int, n int) []int { return append(dst, 6/n-1) }}
	_, err := careless.Solve(context.Background(), 4, fewest.To(7), nil)
	fmt.Println(err)
	// Output: fewest: panic at the state 0: runtime error: integer divide by zero; the way there is [4 0]
}

func ExamplePanicError_Unwrap() {
	unready := fewest.Space[int]{Next: func([]int, int) []int { panic(errors.ErrUnsupported) }}
	_, err := unready.Solve(context.Background(), 0, fewest.To(7), nil)
	fmt.Println(errors.Is(err, errors.ErrUnsupported))
	// Output: true
}

// In a test, write: if err := space.Verify(t.Context(), start, goal, nil); err != nil { t.Error(err) }
func ExampleSpace_Verify() {
	space := lockbox
	space.Prev = func(dst []int, n int) []int { return append(dst, (n+9999)%10000) } // and no halving
	goal := fewest.To(8).Guided(func(n int) int64 { return int64(max(8-n, 0)) })
	fmt.Println(space.Verify(context.Background(), 0, goal, nil))
	// Output:
	// fewest: Prev: the move from 2 to 4, of cost 1, has no backward move
	// fewest: the estimate: at 0 it is 8, but a goal can be reached for 4
}
