package main

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"strconv"
	"strings"
)

const gridSide = 1000

func questions(b *bench) {
	for _, lock := range [][]string{{"lock", "--to", "5555555"}, {"lock", "--to", "5555555", "--avoid", "5555554"}, {gallery + "lock.star", "--set", "wheels=7"}} {
		block, audit := b.measure("fewest", append([]string{"block", "-q"}, lock...)...), b.measure("fewest", append([]string{"audit"}, lock...)...)
		work := "`block " + strings.TrimPrefix(strings.Join(lock, " "), gallery) + "`, against `audit`"
		expect(work, block.output, strconv.Itoa(14-strings.Count(work, "--avoid")))
		b.row(work, timesTheTime(block.seconds/audit.seconds), block, audit)
	}
	if exec.Command(python, "-c", "import networkx").Run() != nil {
		b.row("`solve --shortest` and `distances`", "missing python3-networkx")
		return
	}
	const roads = "`solve --shortest 100` on the roads of Rome, loading included, against networkx once loaded"
	if rome, ok := b.data(roads, "graphs/rome99.gr"); ok {
		ours := b.measure("fewest", "solve", "graph", rome, "--weighted", "--from", "1494", "--to", "76", "--shortest", "100", "-q")
		b.race(roads, ours, b.once(python, "peers/questions.py", "shortest", rome, "1494", "76", "100"))
	}
	grid := b.grid()
	args := []string{"distances", "graph", grid, "--weighted", "--undirected", "--from", "0"}
	ours, total := b.measure("fewest", args...), 0
	for _, row := range strings.Split(ours.output, "\n")[1:] {
		total += must(strconv.Atoi(strings.Split(row, ",")[1]))
	}
	ours.output, ours.seconds = strconv.Itoa(total), ours.seconds-b.measure("fewest", append(args, "--within", "0")...).seconds
	b.race("`distances` on a weighted grid of a million nodes, printing included and loading apart, against networkx", ours,
		b.once(python, "peers/questions.py", "distances", grid, "0"))
}

// grid writes a square of nodes, joined to their neighbours by weights from 1 to 100.
func (b *bench) grid() string {
	var edges strings.Builder
	random := rand.New(rand.NewPCG(18, 0))
	for node := range gridSide * gridSide {
		if (node+1)%gridSide > 0 {
			fmt.Fprintln(&edges, node, node+1, 1+random.IntN(100))
		}
		if node+gridSide < gridSide*gridSide {
			fmt.Fprintln(&edges, node, node+gridSide, 1+random.IntN(100))
		}
	}
	return b.file("grid", edges.String())
}
