package graphfile

// Edge lists (SNAP, KONECT), CSV and TSV: an edge a row.

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// readTable reads a file of rows, in whichever form they prove to have.
func (r *reader) readTable() {
	if r.Format == "" {
		r.refuseLookalikes()
	}
	chosen := r.Columns != nil || r.Label != ""
	r.undirected, r.doubts.table = r.twoWay(false), r.file
	switch matrix := r.findMatrix(); {
	case matrix != nil:
		r.readMatrix(matrix)
	case r.Format == "neighbours" || r.Format == "" && r.Columns == nil && r.hasColons():
		r.readNeighbours()
	case r.Format != "csv" && !chosen && r.hasArrows():
		r.readChains()
	case r.Format == "" && !chosen && r.Header == nil && r.readPairs():
		return
	default:
		r.readEdgeRows()
	}
	if r.edges == 0 && r.nodes() == 0 {
		r.fail(0, "the file has no edges")
	}
}

func (r *reader) readEdgeRows() {
	declared, vouched := r.readComments()
	l, counts := r.guessLayout(vouched)
	r.hasWeights = l.weight >= 0
	parse := r.rowParser(&l)
	lines := r.readNamedRows(l.separator, l.skipLines, parse)
	if r.edges < declared {
		r.checkCount(declared, lines)
	}
	if len(counts) > 0 {
		r.settleCounts(&l, counts, parse)
	}
}

// readComments heeds what SNAP and KONECT say above the edges, and returns how many they declare, and whether it is either.
func (r *reader) readComments() (declared int, known bool) {
	comments := bytes.TrimLeft(r.head[:min(leadIn(r.head), headBytes)], " \t\n")
	if len(comments) == 0 {
		return 0, false
	}
	count := lazy.Regexp(`(?m)^# Nodes: \d+,? Edges: (\d+)`).FindSubmatch(comments)
	if konect := lazy.Regexp(`\A% *(sym|asym|bip)\b[^\n]*(?:\n% *(\d+) +\d+ +\d+)?`).FindSubmatch(comments); konect != nil {
		if string(konect[1]) == "bip" && r.Direction == AsFileSays {
			r.fail(1, "it is bipartite, so one number names two nodes; {undirected} reads them as one all the same")
		}
		r.undirected, count = r.twoWay(string(konect[1]) == "sym"), konect[1:]
	} else if r.Direction == AsFileSays && lazy.Regexp(`Undirected graph|(?mi)^[#%] *undirected (?:graph|network)`).Match(comments) {
		r.undirected = true
		r.notice("its comment calls it undirected, so edges go both ways; {directed} makes them one-way")
	}
	if len(count) > 1 && len(count[1]) > 0 {
		declared = r.declaredCount(string(count[1]), "edges", mostEdges, 0)
	}
	return declared, count != nil
}

// declaredCount reads a header's count, and refuses one that could never be held.
func (r *reader) declaredCount(typed, what string, most, line int) int {
	n, err := strconv.ParseUint(typed, 10, 64)
	if errors.Is(err, strconv.ErrSyntax) {
		r.fail(line, "the header's number of %s, %s, is not a whole number", what, text.Quote(typed))
	}
	if n > uint64(most) {
		r.fail(line, "the header declares %s %s, and a graph can have at most %s", phrase.Grouped(typed), what, phrase.Grouped(most))
	}
	return int(n)
}

func separatorName(separator byte) string {
	return map[byte]string{spaces: "spaces", '\t': "tabs", ',': "commas", ';': "semicolons", '|': "bars"}[separator]
}
