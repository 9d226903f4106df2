package main

import (
	"fmt"
	"slices"
	"strings"
)

const coreColumns = "Work | Times as fast | Two workers | One worker"

// cores gives one worker against two, for the searches that are not breadth first.
func cores(b *bench) {
	const (
		tiles, hanoi = "cores/tiles.star", "reach/hanoi.star"
		easy, hard   = "board=[4,2,7,3,15,14,6,12,5,8,13,11,1,0,9,10]", "board=[14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3]"
	)
	for _, c := range []struct {
		work, answer string // the cost, and any count
		args         []string
	}{
		{"A* on Hanoi with 14 discs", "113", []string{hanoi, "--set", "discs=14"}},
		{"IDA* on a 15-puzzle whose tiles cost their numbers", "405", []string{tiles, "--set", easy, "--set", "heavy=True", "--strategy", "ida"}},
		{"The same on a harder board", "461", []string{"reach/heavy.star", "--set", "width=4", "--set", hard, "--strategy", "ida"}},
		{"Counting Hanoi's optimal solutions, with 12 discs", "81 1617066802", []string{hanoi, "--set", "discs=12", "--count"}},
		{"Counting those of a lock, where every state is on one", "30 5685289347826454446080", []string{"lock", "--to", "555555", "--count"}},
	} {
		with := func(workers string) sample {
			s := summarise(b.runs, func() sample {
				b.emptyCache()
				return b.once("fewest", slices.Concat([]string{"solve", "--json", "--workers", workers}, c.args)...)
			})
			var found struct {
				Cost  int64
				Count string
			}
			decode(s.output, &found)
			s.output = strings.TrimSpace(fmt.Sprint(found.Cost, " ", found.Count))
			return s
		}
		one := with("1")
		expect(c.work, one.output, c.answer)
		b.race(c.work, with("2"), one)
	}
}
