package main

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
)

const reachColumns = "Problem | Optimum | Ours | Engine | Best peer | Its seconds"

// reach solves each problem of reach/problems.tsv once, from rules with no promise in them and an empty cache.
func reach(b *bench) {
	var solved, raced, won int
	problems := records("reach/problems.tsv")
	for _, line := range problems {
		name, optimum, peer, theirs := line[0], line[2], line[3], line[4]
		command := []string{"solve", "reach/" + line[1], "--json", "--timeout", "30s", "--memory", "4G"}
		for _, setting := range line[5:] {
			command = append(command, "--set", b.withLevel(name, setting, inOneLine))
		}
		if command[len(command)-1] == "" {
			continue
		}
		b.emptyCache()
		s := b.once("fewest", command...)
		var answer struct {
			Status string
			Cost   int
			Length int
			Bound  int `json:"at_least"`
			Stats  struct{ Engine string }
		}
		decode(s.output, &answer)
		limit, _ := strconv.ParseFloat(strings.TrimPrefix(theirs, ">"), 64)
		if peer != "" {
			raced++
		}
		if answer.Status == "gave_up" {
			b.row(name, optimum, fmt.Sprint("gave up at ", answer.Bound), answer.Stats.Engine, peer, theirs)
			continue
		}
		expect(name, strconv.Itoa(cmp.Or(answer.Cost, answer.Length)), optimum)
		if solved++; s.seconds < limit {
			won++
		}
		b.row(name, optimum, s, answer.Stats.Engine, peer, theirs)
	}
	b.row("In all", "", fmt.Sprintf("%d of %d solved", solved, len(problems)), "", fmt.Sprintf("sooner on %d of %d", won, raced))
}

func inOneLine(rows string) string {
	return strings.NewReplacer(" ", "-", "\n", "/").Replace(strings.TrimSuffix(rows, "\n"))
}
