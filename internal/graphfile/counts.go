package graphfile

// Many edge lists begin "NODES EDGES". Such a line is held back until the rest shows whether it counts them.

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/phrase"
)

// With this many rows, a first row that counts them does not do so by chance.
const manyRows = 10

// numbers returns the numbers in a row that has nothing else and could be a count, or nil.
func (w row) numbers() (numbers []int) {
	for field := range strings.FieldsSeq(strings.Join(w.fields, " ")) {
		n, ok := plainNumber([]byte(field))
		if !ok || len(numbers) == 4 {
			return nil
		}
		numbers = append(numbers, int(n))
	}
	return numbers
}

// isNarrowCount reports whether the first row is only numbers, and has not the others' columns.
func isNarrowCount(rows []row) bool {
	return len(rows) > 1 && rows[0].numbers() != nil && len(rows[0].fields) != commonLength(rows[1:])
}

// findCounts returns the first row if it may count the rest, or the first two if they have a number each.
func (r *reader) findCounts(rows []row) []row {
	switch {
	case r.Header != nil && !*r.Header || len(rows) < 2 || rows[0].numbers() == nil:
		return nil
	case len(rows) > 2 && len(rows[0].numbers()) == 1 && len(rows[1].numbers()) == 1:
		return rows[:2]
	case r.Label != "" && !isNarrowCount(rows):
		return nil
	}
	return rows[:1]
}

func (b *builder) nodes() int {
	n := len(b.names.texts.ends)
	for _, word := range b.used {
		n += bits.OnesCount32(word)
	}
	return n
}

// largest returns the largest small number that names a node, or -1.
func (b *builder) largest() int {
	for i, word := range slices.Backward(b.used) {
		if word != 0 {
			return 32*i + bits.Len32(word) - 1
		}
	}
	return -1
}

// settleCounts decides, once all other rows are read, whether the first was a count or an edge.
func (r *reader) settleCounts(l *layout, counts []row, parse rowParser) {
	first, numbers := counts[0], counts[0].numbers()
	if len(counts) > 1 {
		numbers = append(numbers, counts[1].numbers()...)
	}
	n, m, edges := numbers[0], numbers[min(1, len(numbers)-1)], r.edges
	nodes, largest := r.nodes(), r.largest()
	holds := nodes <= n && largest <= n
	tight := holds && (n == nodes || n <= largest+1)
	// Some files list each edge both ways, and some count it twice.
	tallies := holds && m == edges || tight && (m == 2*edges || 2*m == edges)
	narrow := len(first.fields) != l.columns
	switch {
	case r.Header != nil, narrow && (tallies || len(numbers) == 1 && (tight || n == edges)):
	case narrow && (holds || len(first.fields) == 1), tight && edges >= manyRows && edges == m+1:
		r.fail(first.line, "this line looks like a count of nodes and edges, but %s and %s follow; {header} passes over it, and {no-header} makes it an edge",
			phrase.Count(nodes, "node"), phrase.Count(edges, "edge"))
	case tallies && (largest < 0 || edges >= manyRows && (tight || edges >= sampleRows) && !r.leadsOn(l, first)):
	case tallies && l.columns == 2:
		r.doubtEdge(first, "a count of nodes and edges")
	default:
		b := &block{faultLine: first.line}
		b.fault = parse(b, first.asBytes(), first.line)
		r.take(b, 0)
		r.chunks = slices.Concat(r.chunks[len(r.chunks)-1:], r.chunks[:len(r.chunks)-1])
		return
	}
	r.notice("line %d is taken for a count, not an edge; {no-header} keeps it", first.line)
	if tight && len(r.names.texts.ends) == 0 && largest == n {
		r.declared = n
	}
}

// leadsOn reports whether the second row goes on from the first, as in a list that runs down from its last node.
func (r *reader) leadsOn(l *layout, first row) bool {
	rows := r.firstRows(l.separator, mostTitleRows+2)
	next := slices.IndexFunc(rows, func(w row) bool { return w.line > first.line })
	if next < 0 || rows[next].numbers() == nil {
		return false
	}
	return first.numbers()[0]-rows[next].numbers()[0] <= 1
}
