package ir

import "slices"

// A node is traced back through up to this many operations.
const mostTraced = 8

// A tabulation says that a node is table[index], however it is computed.
type tabulation struct {
	index *Node
	table []int64
}

// traced returns n as a table of an earlier node that has no more values, if n is computed from
// that alone. A lookup by n then needs none of the wrapping and clamping that made it.
func traced(n *Node) (t tabulation, ok bool) {
	source, frontier := n, []*Node{n}
	for range mostTraced {
		latest := frontier[len(frontier)-1]
		if latest.Args[1] == nil {
			break
		}
		frontier = append(frontier[:len(frontier)-1], latest.Operands()...)
		frontier = slices.DeleteFunc(frontier, func(n *Node) bool { return n.Op == Const })
		slices.SortFunc(frontier, func(a, b *Node) int { return a.ID - b.ID })
		if frontier = slices.Compact(frontier); len(frontier) == 1 && frontier[0].Within(0, 2*n.Hi) && frontier[0].Hi-frontier[0].Lo <= source.Hi-source.Lo {
			source = frontier[0]
		}
	}
	if source == n {
		return t, false
	}
	t = tabulation{source, make([]int64, source.Hi+1)}
	for i := range t.table {
		t.table[i] = valueGiven(n, source, max(int64(i), source.Lo))
	}
	return t, true
}

func valueGiven(n, source *Node, value int64) int64 {
	switch {
	case n == source:
		return value
	case n.Op == Const:
		return n.Value
	}
	var args [3]int64
	for i, arg := range n.Operands() {
		args[i] = valueGiven(arg, source, value)
	}
	return Apply(n.Op, args[0], args[1], args[2])
}
