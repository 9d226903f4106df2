package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
)

const (
	python      = "/usr/bin/python3" // Debian's, which sees its python3-igraph and python3-networkx
	peerScript  = "peers/graphs.py"
	graphScale  = 20
	graphDegree = 16
)

// graphs runs each peer once, since they take minutes.
func graphs(b *bench) {
	numbered, pairs := b.rmat("numbered", "", 1<<graphScale)
	named, _ := b.rmat("named", "node-", 1<<graphScale)
	tenth, tenthPairs := b.rmat("tenth", "", 1<<graphScale/10)
	from, to := pairs[0], pairs[1]
	against := func(work, peer string, ours sample, args ...string) {
		if exec.Command(python, "-c", "import "+peer).Run() != nil {
			b.row(work, "missing python3-"+peer, ours)
			return
		}
		b.race(work, ours, b.once(python, append([]string{peerScript}, args...)...))
	}
	solve := func(file, from, to string) sample {
		return b.measure("fewest", "solve", "graph", file, "--from", from, "--to", to, "-q")
	}
	whole := solve(numbered, from, to)
	against("Load and answer one query, against igraph", "igraph", whole, "load", numbered, from, to)
	against("The same with text names", "igraph", solve(named, "node-"+from, "node-"+to), "names", named, "node-"+from, "node-"+to)
	against("One full BFS once loaded, against igraph", "igraph", b.measure("query", "sweep", "fewest", numbered, from), "sweep", numbered, from)
	var lines strings.Builder
	for i := 0; i < len(pairs); i += 2 {
		fmt.Fprintln(&lines, pairs[i], pairs[i+1])
	}
	queries := b.file("pairs", lines.String())
	against("1,000 random queries once loaded, against networkx", "networkx",
		b.measure("query", "routes", "fewest", numbered, queries), "queries", numbered, queries)
	small := solve(tenth, tenthPairs[0], tenthPairs[1])
	b.row("Load and answer with ten times the edges", timesTheTime(whole.seconds/small.seconds)+", "+
		ratio(float64(whole.bytes)/float64(small.bytes))+" the memory", "the first row", small)
}

// rmat writes an R-MAT graph with Graph500's parameters and shuffled names, and
// returns it with 1,000 pairs of nodes, each drawn evenly from those that have an edge.
func (b *bench) rmat(name, prefix string, nodes int) (path string, pairs []string) {
	path = filepath.Join(b.dir, name)
	file := must(os.Create(path))
	out, random := bufio.NewWriter(file), rand.New(rand.NewPCG(500, 0))
	names, used := random.Perm(nodes), make([]bool, nodes)
	for edges := 0; edges < graphDegree*nodes; {
		from, to := 0, 0
		for size := 1; size < nodes; size *= 2 {
			switch draw := random.Float64(); {
			case draw < 0.57:
			case draw < 0.76:
				to += size
			case draw < 0.95:
				from += size
			default:
				from, to = from+size, to+size
			}
		}
		if from < nodes && to < nodes {
			edges, used[from], used[to] = edges+1, true, true
			_, _ = out.WriteString(prefix + strconv.Itoa(names[from]) + " " + prefix + strconv.Itoa(names[to]) + "\n")
		}
	}
	check(errors.Join(out.Flush(), file.Close()))
	for len(pairs) < 2000 {
		if node := random.IntN(nodes); used[node] {
			pairs = append(pairs, strconv.Itoa(names[node]))
		}
	}
	return path, pairs
}
