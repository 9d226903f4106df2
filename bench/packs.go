package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

const (
	rooms      = "packs/rooms.star"
	candidates = 30_000
	// Each way of generating gets this long to find as long a par as it can.
	climbingTime = "2s"
)

func packs(b *bench) {
	solve := []string{"solve", "packs/icecrates.star", "--each", "level=@packs/pack.txt", "--count"}
	theirs := summarise(b.runs, func() sample { return b.once(python, "-B", "packs/pack.py", "packs/pack.txt") })
	ours := b.measure("fewest", solve...)
	var rows []string
	for _, row := range strings.Split(ours.output, "\n")[1:] {
		cells := strings.Fields(row)
		rows = append(rows, strings.Join(append(cells[:1], cells[len(cells)-2:]...), "\t"))
	}
	ours.output = strings.Join(rows, "\n")
	b.race("`solve --each --count` on a pack of 30 levels, compiling included, against `pack.py`", ours, theirs)

	theirs = b.once(python, "-B", "packs/generate.py")
	ours = b.measure("fewest", "generate", rooms, "--expect", "length>=20", "--expect", "unique=true", "--no-climb",
		"--tries", strconv.Itoa(candidates), "--limit", strconv.Itoa(candidates), "--json")
	expect("the candidates tried", cropOf(ours).Tried, candidates)
	rate := candidates / ours.seconds
	b.row("`generate`, in candidates a second, against `generate.py`", ratio(rate/must(strconv.ParseFloat(theirs.output, 64))), fmt.Sprintf("%.0f", rate), theirs.output)

	b.row("`generate`, the longest par in "+climbingTime+" (in tens), climbing against `--no-climb`", "", b.longestPar(), b.longestPar("--no-climb"))
}

type crop struct {
	Tried  int
	Levels []json.RawMessage
}

func cropOf(s sample) (c crop) {
	decode(s.output, &c)
	return c
}

// longestPar asks for ever longer pars, until the time is not enough for one.
func (b *bench) longestPar(flags ...string) (par int) {
	for ; ; par += 10 {
		args := []string{"generate", rooms, "--expect", fmt.Sprint("length>=", par+10), "--limit", "1", "--tries", "1e9", "--timeout", climbingTime, "--json"}
		if len(cropOf(b.once("fewest", append(args, flags...)...)).Levels) == 0 {
			return par
		}
	}
}
