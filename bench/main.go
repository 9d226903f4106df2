// Bench measures fewest beside its baselines, and prints each table of docs/performance.md.
//
//	go run . [-runs N] [-data FOLDER] [GROUP...]
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"slices"
)

type group struct {
	name, columns string
	run           func(*bench)
}

var groups = []group{
	{"real", realColumns, realProblems},
	{"reach", reachColumns, reach},
	{"overheads", overheadColumns, overheads},
	{"rules", columns, rules},
	{"core", columns, core},
	{"slices", columns, sliceStates},
	{"ends", columns, bothEnds},
	{"cores", coreColumns, cores},
	{"family", columns, family},
	{"korf", columns, korf},
	{"peers", peerColumns, peers},
	{"graphs", columns, graphs},
	{"audit", columns, audit},
	{"questions", columns, questions},
	{"packs", columns, packs},
	{"disk", columns, disk},
	{"cluster", columns, cluster},
	{"serve", columns, serve},
}

func main() {
	log.SetFlags(0)
	runs := flag.Int("runs", 3, "how many times to run each program")
	data := flag.String("data", "data", "the folder with the published files that some rows need")
	flag.Parse()
	for _, name := range flag.Args() {
		if !slices.ContainsFunc(groups, func(g group) bool { return g.name == name }) {
			log.Fatalf("there is no group %q", name)
		}
	}
	b := &bench{runs: *runs, dataDir: *data, dir: must(os.MkdirTemp("", "fewest-bench")), measured: map[string]sample{}}
	defer os.RemoveAll(b.dir)
	b.build()
	for _, g := range groups {
		if flag.NArg() == 0 || slices.Contains(flag.Args(), g.name) {
			fmt.Printf("\n## %s\n", g.name)
			b.header(g.columns)
			g.run(b)
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
