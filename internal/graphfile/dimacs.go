package graphfile

// The DIMACS challenge formats: "c" comments, "p KIND NODES EDGES", and then
// one-way arcs "a FROM TO ...", or two-way edges "e FROM TO".

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// These letters begin the lines of facts about nodes, and of a generator's settings.
const dimacsFacts = "ndvx"

// costFields says which field of an arc's line is its cost, for the problems that have costs.
// In a minimum-cost flow, the bounds on the flow come first.
var costFields = map[string]int{"sp": 3, "asn": 3, "min": 5}

// afterLines passes over comments, and the lines that begin with one of some letters.
func afterLines(letters string) func([]byte) []byte {
	return func(head []byte) []byte {
		for head = afterComments(head); len(head) > 0 && strings.IndexByte(letters, head[0]) >= 0; head = afterComments(head) {
			_, head, _ = bytes.Cut(head, []byte("\n"))
		}
		return head
	}
}

func (r *reader) isDIMACS(head []byte) bool {
	// A table whose names all begin with c is not worth holding whole.
	if lazy.Regexp(`\Ac[^\pL\pN_,;]`).Match(head) {
		head = r.lookPast(afterLines("c"))
	}
	return lazy.Regexp(`\Ap[ \t]+[a-z]+[ \t]+\d+[ \t]+\d+`).Match(afterLines("c")(head))
}

func (r *reader) readDIMACS() {
	problem := r.firstRow(r.lookPast(afterLines("c")))
	if problem.at(0) != "p" || len(problem.fields) != 4 {
		r.fail(problem.line, `expected "p sp NODES EDGES"`)
	}
	first := r.firstRow(r.lookPast(afterLines("cp" + dimacsFacts)))
	mark, cost := "a", costFields[problem.at(1)]
	if first.at(0) == "e" {
		mark, cost = "e", 3
	}
	if r.Weighted && cost == 0 && len(first.fields) > 3 {
		r.fail(problem.line, "it is a %s problem, and only the arcs of sp, min and asn have costs, not just capacities", text.Quote(problem.at(1)))
	}
	r.declared = r.declaredCount(problem.at(2), "nodes", mostNodes, problem.line)
	declared := r.declaredCount(problem.at(3), "edges", mostEdges, problem.line)
	r.undirected, r.hasWeights = r.twoWay(mark == "e"), cost > 0 && len(first.fields) > cost
	lines := r.readNumbered(problem, cost-1, func(fields [][]byte) ([][]byte, error) {
		switch kind := fields[0]; {
		case string(kind) == mark:
			return fields[1:], nil
		case bytes.HasPrefix(kind, []byte("c")), len(kind) == 1 && strings.Contains(dimacsFacts, string(kind)):
			return nil, nil
		}
		return nil, fmt.Errorf("a line begins with %s, not %q or \"c\"", text.Quote(string(fields[0])), mark)
	})
	// Published files of two-way edges differ on whether each counts once or twice.
	switch {
	case mark == "e" && r.edges > 0 && declared == 2*r.edges:
		r.notice("its header counts each of the %s twice, once each way", phrase.Count(r.edges, "edge"))
	case mark != "e" || r.edges != 2*declared:
		r.checkCount(declared, lines)
	}
}
