package main

import (
	"cmp"
	"fmt"
	"slices"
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

func overheads(b *bench) {
	futile(b)
	small(b)
}

const overheadColumns = "Where analysis does not help | Measured | Ours | With none"

// futile stops searches that are analysed in vain just after each milestone, when the analysis weighs most.
func futile(b *bench) {
	for _, c := range []struct {
		file, settings string
		milestones     int
	}{{"lamps", "", 2}, {"checksum", "", 3}, {"checksum", "costly=True", 2}, {"mixer", "", 3}, {"stacks", "", 2}} {
		for i := range c.milestones {
			limit := 2_200_000 << (2 * i)
			command, plain := []string{"solve", "futile/" + c.file + ".star", "-q", "--max-states", strconv.Itoa(limit)}, []string{"--strategy", "bfs"}
			if c.settings != "" {
				command, plain = append(command, "--set", c.settings), []string{"--set", "plain=True"}
			}
			b.overhead(strings.TrimSpace(fmt.Sprintf("%s, %.1f million states %s", c.file, float64(limit)/1e6, c.settings)), command, plain...)
		}
	}
}

// small takes those of the real problems that breadth-first search can solve.
func small(b *bench) {
	b.overhead("the gallery's jugs", []string{"solve", "../internal/catalog/gallery/jugs.star", "-q"}, "--strategy", "bfs")
	for _, line := range records("real/workloads.tsv") {
		if p, ok := b.realProblem(line); ok && !slices.Contains(withCosts, p.name) {
			b.overhead("real/rules/"+p.name, p.solve("rules")[1:], "--strategy", "bfs")
		}
	}
}

// overhead times a command from an empty cache, and by turns with some flags that leave out the analysis.
func (b *bench) overhead(work string, command []string, plain ...string) {
	var others []sample
	ours := summarise(b.runs, func() sample {
		b.emptyCache()
		others = append(others, b.once("fewest", slices.Concat(command, plain)...))
		return b.once("fewest", command...)
	})
	theirs := summarise(b.runs, func() (s sample) {
		s, others = others[0], others[1:]
		return s
	})
	expect(work, ours.output, theirs.output)
	b.row(work, fmt.Sprintf("%.2f× the time", ours.seconds/theirs.seconds), ours, theirs)
}

func inOneLine(rows string) string {
	return strings.NewReplacer(" ", "-", "\n", "/").Replace(strings.TrimSuffix(rows, "\n"))
}
