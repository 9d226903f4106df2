package puzzles_test

import (
	"context"
	"errors"
	"fmt"
	"log"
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
