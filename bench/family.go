package main

import (
	"fmt"
	"strconv"
	"strings"
)

func family(b *bench) {
	b.race("`sweep slide --size 2x5`", b.sweep("slide", "--size", "2x5"), b.baseline("slide"))

	large := b.sweep("slide", "--size", "3x4")
	expect("3x4", large.output, "239500800 53")
	b.row("`sweep slide --size 3x4`", "", large)

	const ladders = "1,000 random ladders, loading included"
	if words, ok := b.data(ladders, "sgb-words.txt"); ok {
		b.race(ladders, b.measure("query", "ladder", "fewest", words), b.measure("query", "ladder", "usual", words))
	}

	for _, c := range []struct {
		work, target, sides string
		length              int
	}{
		{"Twelve wheels, the target's near side walled off", "333333333333", "2", 38},
		{"Twelve wheels, the target walled in", "555555555555", "46", -1},
	} {
		var deadEnds []string
		for i := range c.target {
			for _, digit := range c.sides {
				deadEnds = append(deadEnds, c.target[:i]+string(digit)+c.target[i+1:])
			}
		}
		s := b.measure("fewest", "solve", "lock", "--json", "--to", c.target, "--avoid", strings.Join(deadEnds, ","))
		lengths, expanded := totals(s.output)
		expect(c.work, lengths, c.length)
		b.row(c.work, fmt.Sprint(expanded, " expanded"), s)
	}
}

// korf takes a quarter of an hour, nearly all of it the baseline's, which runs once.
func korf(b *bench) {
	const work = "Korf's 100 15-puzzles, from an empty cache"
	file, ok := b.data(work, "korf100.tsv")
	if !ok {
		return
	}
	var boards []string
	optimal := 0
	for _, fields := range records(file) {
		boards, optimal = append(boards, fields[1]), optimal+must(strconv.Atoi(fields[2]))
	}
	queries := b.file("boards", strings.Join(boards, "\n"))
	ours := summarise(b.runs, func() sample {
		b.emptyCache()
		return b.once("fewest", "solve", "slide", "--json", "--queries", queries, "--to", "0 1 2 3/4 5 6 7/8 9 10 11/12 13 14 15")
	})
	lengths, expanded := totals(ours.output)
	expect(work, lengths, optimal)
	ours.output = fmt.Sprint(lengths)
	b.race(work, ours, b.once("query", "tiles", "usual", queries))
	b.row("States expanded a puzzle", expanded/len(boards))
}

// totals adds up the answers of solve --json, one a line.
func totals(output string) (lengths, expanded int) {
	for line := range strings.Lines(output) {
		var answer struct {
			Length int
			Stats  struct{ Expanded int }
		}
		decode(line, &answer)
		lengths, expanded = lengths+answer.Length, expanded+answer.Stats.Expanded
	}
	return lengths, expanded
}
