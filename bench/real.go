package main

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
)

const realColumns = "Workload | Python | `rules/` | Times as fast | `natural/` | Times as fast | Plain Go | Times as fast"

// A problem is a line of real/workloads.tsv. The other programs take the values of its settings, in order.
type problem struct {
	name, answer string
	settings     []string
}

var (
	inPlainGo = []string{"pushes", "heat", "ballsort"}
	withCosts = []string{"keyhops", "heat", "amphipods"}
)

func realProblems(b *bench) {
	var gains [3][]float64
	for _, line := range records("real/workloads.tsv") {
		p, ok := b.realProblem(line)
		if !ok {
			continue
		}
		theirs := b.once(python, append([]string{"-B", "real/python/" + p.name + ".py"}, p.values()...)...)
		expect(p.name+" in Python", theirs.output, p.answer)
		cells := []any{p.name, theirs}
		for i, command := range [][]string{p.solve("rules"), p.solve("natural"), p.plain()} {
			if command == nil {
				cells = append(cells, "", "")
				continue
			}
			s := b.measure(command[0], command[1:]...)
			expect(fmt.Sprint(command), s.output, p.answer)
			gains[i] = append(gains[i], theirs.seconds/s.seconds)
			cells = append(cells, s, ratio(theirs.seconds/s.seconds))
		}
		b.row(cells...)
	}
	cells := []any{"Geometric mean", ""}
	for _, column := range gains {
		cells = append(cells, fmt.Sprint("of ", len(column)), ratio(geometricMean(column)))
	}
	b.row(cells...)
}

// realProblem reads a line of the workloads, and reports whether its data is there.
func (b *bench) realProblem(line []string) (problem, bool) {
	p := problem{line[0], line[1], strings.Fields(line[2])}
	p.settings[0] = b.withLevel(p.name, p.settings[0], func(rows string) string { return "@" + b.file(p.name+".txt", rows) })
	return p, p.settings[0] != ""
}

// withLevel returns a setting, with level=microban:N spelt out; or "" if that collection is missing.
func (b *bench) withLevel(work, setting string, spell func(rows string) string) string {
	number, published := strings.CutPrefix(setting, "level=microban:")
	if !published {
		return setting
	}
	path, ok := b.data(work, "microban.xsb")
	if !ok {
		return ""
	}
	rows := level(string(must(os.ReadFile(path))), number)
	expect(path+" has level "+number, rows != "", true)
	return "level=" + spell(rows)
}

// level returns the rows under the line "; NUMBER" of a collection, less any title.
func level(collection, number string) (rows string) {
	_, rest, _ := strings.Cut(strings.ReplaceAll(collection, "\r", ""), "; "+number+"\n")
	rest, _, _ = strings.Cut(rest, ";")
	for line := range strings.Lines(rest) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") {
			rows += line
		}
	}
	return rows
}

func (p problem) values() (values []string) {
	for _, setting := range p.settings {
		_, value, _ := strings.Cut(setting, "=")
		values = append(values, strings.TrimPrefix(value, "@"))
	}
	return values
}

// solve is the command for the problem's rule file in a folder, or nil if it has none there.
func (p problem) solve(folder string) []string {
	file := "real/" + folder + "/" + p.name + ".star"
	if _, err := os.Stat(file); err != nil {
		return nil
	}
	command := []string{"fewest", "solve", file, "-q"}
	for _, setting := range p.settings {
		command = append(command, "--set", setting)
	}
	return command
}

func (p problem) plain() []string {
	if !slices.Contains(inPlainGo, p.name) {
		return nil
	}
	return append([]string{"plain", p.name}, p.values()...)
}

func geometricMean(values []float64) float64 {
	product := 1.0
	for _, value := range values {
		product *= value
	}
	return math.Pow(product, 1/float64(len(values)))
}
