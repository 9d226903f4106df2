package main

import (
	"fmt"
	"slices"
	"strings"
)

const coreColumns = "Work | Times as fast | Two workers | One worker"

// cores gives one worker against two, for the searches that are not breadth first.
func cores(b *bench) {
	const hard, easy = "board=[13,14,0,2,8,1,6,12,7,4,11,5,10,3,9,15]", "board=[4,2,7,3,15,14,6,12,5,8,13,11,1,0,9,10]"
	for _, c := range []struct {
		work, answer string // the cost, and any count
		args         []string
	}{
		{"A* on a 15-puzzle, with Manhattan distance", "52", []string{"--set", hard, "--strategy", "astar"}},
		{"IDA* on one whose tiles cost their numbers", "405", []string{"--set", easy, "--set", "heavy=True", "--strategy", "ida"}},
		{"Counting a 15-puzzle's optimal solutions", "46 60", []string{"--set", easy, "--count"}},
	} {
		with := func(workers string) sample {
			s := b.measure("fewest", slices.Concat([]string{"solve", "cores/tiles.star", "--json", "--workers", workers}, c.args)...)
			var found struct {
				Cost  int64
				Count string
			}
			decode(s.output, &found)
			s.output = strings.TrimSpace(fmt.Sprint(found.Cost, " ", found.Count))
			return s
		}
		expect(c.work, with("1").output, c.answer)
		b.race(c.work, with("2"), with("1"))
	}
}
