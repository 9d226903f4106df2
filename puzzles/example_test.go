package puzzles_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"sync"
	"testing/fstest"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/puzzles"
)

var ctx = context.Background()

// A game would embed its levels.
var levels = fstest.MapFS{"stairs.star": {Data: []byte(`
top = param("top", 7)
state(step = range(12))
start(step = 0)

def climb(s, by):
    require(s.step + by < 12)
    s.step += by

move("hop", climb, 2)
move("leap", climb, 5)
goal(step = top)
`)}}

func stairs() *puzzles.Puzzle {
	p, err := puzzles.OpenFS(ctx, levels, "stairs.star", nil)
	if err != nil {
		log.Fatal(err)
	}
	return p
}

var roads = []puzzles.Edge{
	{From: "Ely", To: "March", Cost: 30.5, Name: "B1101"},
	{From: "March", To: "Wisbech", Cost: 17.2},
	{From: "Ely", To: "Wisbech", Cost: 48},
}

func ExampleOpen() {
	p, _ := puzzles.Open(ctx, "lock", puzzles.Settings{"to": {"0202"}, "avoid": {"0201", "0101", "0102", "1212", "2002"}})
	solution, err := p.Solve(ctx, nil)
	fmt.Println(solution.Cost, err)
	// Output: 6 <nil>
}

func ExampleOpenFS() {
	p, _ := puzzles.OpenFS(ctx, levels, "stairs.star", puzzles.Settings{"set": {"top=10"}})
	solution, err := p.Solve(ctx, nil)
	fmt.Println(solution.Moves, err)
	// Output: [leap leap] <nil>
}

func ExampleSettings() {
	_, err := puzzles.Open(ctx, "lock", puzzles.Settings{"size": {"3x3"}})
	fmt.Println(err)
	// Output: the setting "size" is for slide, not lock
}

func ExampleGraph() {
	p, _ := puzzles.Graph(ctx, roads, puzzles.Settings{"from": {"Ely"}, "to": {"Wisbech"}})
	solution, err := p.Solve(ctx, nil)
	fmt.Printf("%q %v %v\n", solution.Moves, solution.Cost, err)
	// Output: ["B1101" "March -> Wisbech"] 47.7 <nil>
}

func ExamplePuzzle_Solve() {
	solution, err := stairs().Solve(ctx, nil)
	fmt.Println(solution.States, solution.Moves, err)
	_, err = stairs().Solve(ctx, &fewest.Options{MaxMoves: 1})
	fmt.Println(err)
	// Output:
	// [step=0 step=2 step=7] [hop leap] <nil>
	// fewest: gave up at MaxMoves, having covered every cost below 2
}

func ExamplePuzzle_With() {
	p, _ := stairs().With(puzzles.Settings{"to": {"step=3"}})
	_, err := p.Solve(ctx, nil)
	fmt.Println(errors.Is(err, fewest.ErrImpossible), err)
	// Output: true impossible: no sequence of moves leads from step=0 to step=3
}

func ExamplePuzzle_Position() {
	position, _ := stairs().Position(ctx, "step=4")
	for _, move := range position.Moves {
		fmt.Println(move.Name, "to", move.To)
	}
	// Output:
	// hop to step=6
	// leap to step=9
}

func ExamplePuzzle_Hint() {
	move, err := stairs().Hint(ctx, "step=2", nil)
	fmt.Println(move.Name, err)
	// Output: leap <nil>
}

func ExamplePuzzle_Audit() {
	audit, _ := stairs().Audit(ctx, nil)
	fmt.Println("par", audit.Best.Cost, "in", audit.Count, "ways")
	fmt.Println(audit.Unwinnable, "of", audit.States, "states are lost, as after", audit.FirstTrap)
	// Output:
	// par 2 in 2 ways
	// 6 of 10 states are lost, as after [step=0 step=2 step=4]
}

func ExamplePuzzle_Check() {
	verdict, _ := stairs().Check(ctx, []string{"leap", "hop"}, nil)
	fmt.Println(verdict.Optimal)
	verdict, _ = stairs().Check(ctx, []string{"leap", "leap", "hop"}, nil)
	fmt.Println(verdict.Legal, verdict.Step)
	// Output:
	// true
	// false 3
}

func ExamplePuzzle_Distances() {
	p, _ := puzzles.Graph(ctx, roads, puzzles.Settings{"undirected": {"true"}})
	all, _ := p.Distances(ctx, []string{"Wisbech"}, nil)
	for _, d := range all[1:] {
		fmt.Println(d.State, d.Cost, "by", d.Parent)
	}
	// Output:
	// March 17.2 by Wisbech
	// Ely 47.7 by March
}

func ExamplePuzzle_Notices() {
	p, _ := puzzles.OpenFS(ctx, fstest.MapFS{"roads.csv": {Data: []byte("from,to,km\nEly,March,30.5\n")}}, "roads.csv", nil)
	for _, notice := range p.Notices() {
		fmt.Println(notice)
	}
	// Output:
	// roads.csv: line 1 is a header; edges go from "from" to "to"
	// roads.csv: every move costs 1; add the setting "weighted" to use the file's weights
}

// Any number of goroutines may ask one puzzle.
func ExamplePuzzle() {
	p, hints := stairs(), make([]string, 2)
	var players sync.WaitGroup
	for i, state := range []string{"step=2", "step=5"} {
		players.Go(func() {
			move, _ := p.Hint(ctx, state, nil)
			hints[i] = move.Name
		})
	}
	players.Wait()
	fmt.Println(hints)
	// Output: [leap hop]
}

// With no costs, edges count as one move each.
func ExampleEdge() {
	edges := []puzzles.Edge{{From: "v1", To: "v2", Name: "migrate"}, {From: "v2", To: "v3"}}
	p, _ := puzzles.Graph(ctx, edges, puzzles.Settings{"from": {"v1"}, "to": {"v3"}})
	solution, _ := p.Solve(ctx, nil)
	fmt.Printf("%q %v\n", solution.Moves, solution.Cost)
	// Output: ["migrate" "v2 -> v3"] 2
}

func ExampleSolution() {
	solution, _ := stairs().Solve(ctx, nil)
	for i, move := range solution.Moves {
		fmt.Println(move, "from", solution.States[i], "to", solution.States[i+1])
	}
	// Output:
	// hop from step=0 to step=2
	// leap from step=2 to step=7
}

// Following the hints plays a best game.
func ExampleMove() {
	p := stairs()
	for move, _ := p.Hint(ctx, "", nil); move.To != ""; move, _ = p.Hint(ctx, move.To, nil) {
		fmt.Println(move.Name, move.To, move.Cost)
	}
	// Output:
	// hop step=2 1
	// leap step=7 1
}

// Play stops at a goal.
func ExamplePosition() {
	position, _ := stairs().Position(ctx, "step=7")
	fmt.Println(position.Goal, len(position.Moves))
	// Output: true 0
}

func ExampleAudit() {
	audit, _ := stairs().Audit(ctx, nil)
	fmt.Println("hardest from", audit.Hardest, "at", audit.HardestCost)
	// Output: hardest from [step=0] at 2
}

func ExampleVerdict() {
	p, _ := puzzles.Graph(ctx, roads, puzzles.Settings{"from": {"Ely"}, "to": {"Wisbech"}})
	verdict, _ := p.Check(ctx, []string{"Ely", "Wisbech"}, nil)
	fmt.Println(verdict.Solved, verdict.Optimal, verdict.Cost, verdict.Best)
	// Output: true false 48 47.7
}

// Parents lead back to a start.
func ExampleDistance() {
	all, _ := stairs().Distances(ctx, nil, &fewest.Options{MaxMoves: 1})
	for _, d := range all {
		fmt.Printf("%s costs %v, after %q\n", d.State, d.Cost, d.Parent)
	}
	// Output:
	// step=0 costs 0, after ""
	// step=2 costs 1, after "step=0"
	// step=5 costs 1, after "step=0"
}
