package graphfile

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
)

type plainEdge struct {
	to, label string
	weight    int64
}

// largeTable returns a CSV file of more blocks than one round of three workers takes, and each node's edges.
func largeTable(random *rand.Rand) (string, map[string][]plainEdge) {
	name := func() string {
		n := random.IntN(1000)
		return fmt.Sprintf([]string{"%d", "%d", "0%d", "9999999999%d", "né #%d", "two\n#lines, \"%d\""}[random.IntN(6)], n)
	}
	field := strings.NewReplacer(`"`, `""`, "\n", "\r\n")
	quote := func(name string) string {
		if strings.Contains(name, "\n") {
			return "\t\"" + field.Replace(name) + `"`
		}
		return name
	}
	var file strings.Builder
	file.WriteString("from,to,cost,road\r\n")
	out := map[string][]plainEdge{}
	for padded := false; file.Len() < 14*blockBytes; {
		if gap := blockBytes - file.Len(); gap < 200 && !padded {
			// This comment's CRLF lies across the end of the first block.
			file.WriteString("#" + strings.Repeat(`"`, gap-2) + "\r\n")
			padded = true
		}
		from, e := name(), plainEdge{name(), "road " + strconv.Itoa(random.IntN(50)), random.Int64N(100_000)}
		fmt.Fprintf(&file, "%s,%s,%d.%02d,%s\r\n", quote(from), quote(e.to), e.weight/100, e.weight%100, e.label)
		out[from] = append(out[from], e)
	}
	return file.String(), out
}

func plainEdges(g *Graph, a *Adjacency) map[string][]plainEdge {
	edges := map[string][]plainEdge{}
	for node := range g.Len() {
		for at := int(a.First[node]); at < int(a.First[node+1]); at++ {
			e := plainEdge{to: g.Name(int(a.To[at])), weight: a.Weight(at)}
			if a == g.Out {
				e.label = g.Label(at)
			}
			edges[g.Name(node)] = append(edges[g.Name(node)], e)
		}
	}
	return edges
}

// The race detector runs the short tests, and has nothing to find with one worker.
func workerCounts() []int {
	if testing.Short() {
		return []int{3}
	}
	return []int{1, 3}
}

func TestLargeFile(t *testing.T) {
	file, out := largeTable(rand.New(rand.NewPCG(1, 2)))
	for _, workers := range workerCounts() {
		opt := Options{Weighted: true, Label: "road", Workers: workers}
		g, _, err := Read(strings.NewReader(file), "file", opt)
		if err != nil {
			t.Fatal(err)
		}
		in := map[string][]plainEdge{}
		for from := range g.Spellings() {
			for _, e := range out[from] {
				in[e.to] = append(in[e.to], plainEdge{to: from, weight: e.weight})
			}
		}
		if !reflect.DeepEqual(plainEdges(g, g.Out), out) || !reflect.DeepEqual(plainEdges(g, g.In()), in) {
			t.Errorf("with %d workers, the edges are not those written", workers)
		}

		deep := strings.LastIndex(file[:13*blockBytes], ",road 7\r\n") + len(",road 7\r\n")
		line := strings.Count(file[:deep], "\n") + 1
		checkRefusals(t, []refusal{
			{"first of two faults", file[:deep] + "a,b,x\r\n" + file[deep:] + "c\r\n", opt, line, "not a number"},
			{"heavy weight", file[:deep] + "a,b,9e17\r\n", opt, line, "63 bits"},
		})
	}
}

// With no weights and no labels, edges are sorted another way.
func TestLargeEdgeList(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var file strings.Builder
	out := map[string][]plainEdge{}
	for range 2 * chunkEdges {
		from, to := strconv.Itoa(random.IntN(1+random.IntN(9000))), strconv.Itoa(3*random.IntN(9000))
		file.WriteString(from + " " + to + "\n")
		out[from] = append(out[from], plainEdge{to: to, weight: 1})
		out[to] = append(out[to], plainEdge{to: from, weight: 1})
	}
	for _, workers := range workerCounts() {
		g, _, err := Read(strings.NewReader(file.String()), "file", Options{Direction: Undirected, Workers: workers})
		if err != nil || !reflect.DeepEqual(plainEdges(g, g.Out), out) {
			t.Errorf("with %d workers, the edges are not those written: %v", workers, err)
		}
	}
	packed := zstandard(file.String())
	checkRefusals(t, []refusal{{"cut off", packed[:len(packed)*3/4], Options{}, 0, "cut off"}})
}
