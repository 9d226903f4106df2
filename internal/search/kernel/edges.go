package kernel

import "slices"

// Edges holds a batch of moves, one in each position of its slices.
type Edges struct {
	To   []uint64
	From []int32 // positions in the batch that was expanded
	Cost []int64 // empty unless the space is weighted

	// Move has each one's place among the puzzle's declared moves, if WantMoves is set and the kernel knows.
	Move      []int32
	WantMoves bool

	order, ends []int32
}

// ListEdges appends the moves from keys, a key at a time unless k is an EdgeLister.
func ListEdges(dst *Edges, k Kernel, keys []uint64, width int) {
	if lister, ok := k.(EdgeLister); ok {
		lister.Edges(dst, keys)
		return
	}
	for i := range len(keys) / width {
		before := len(dst.To)
		dst.To = k.Next(dst.To, keys[i*width:(i+1)*width])
		for ; before < len(dst.To); before += width {
			dst.From = append(dst.From, int32(i))
		}
	}
}

// NextByEdges is Next for a kernel that is first of all an EdgeLister.
func NextByEdges(k EdgeLister, dst, keys []uint64) []uint64 {
	e := Edges{To: dst}
	k.Edges(&e, keys)
	return e.To
}

// Reset empties e and keeps its storage.
func (e *Edges) Reset() { e.To, e.From, e.Cost, e.Move = e.To[:0], e.From[:0], e.Cost[:0], e.Move[:0] }

// CostOf returns the cost of the move at a position.
func (e *Edges) CostOf(i int) int64 {
	if len(e.Cost) == 0 {
		return 1
	}
	return e.Cost[i]
}

// Keep drops the moves that fail a test. The test sees each position before it is overwritten.
func (e *Edges) Keep(width int, test func(i int) bool) {
	n, weighted, named := 0, len(e.Cost) > 0, len(e.Move) > 0
	for i := range e.From {
		if !test(i) {
			continue
		}
		if n < i {
			copy(e.To[n*width:], e.To[i*width:(i+1)*width])
			e.From[n] = e.From[i]
			if weighted {
				e.Cost[n] = e.Cost[i]
			}
			if named {
				e.Move[n] = e.Move[i]
			}
		}
		n++
	}
	e.To, e.From, e.Cost, e.Move = e.To[:n*width], e.From[:n], e.Cost[:min(n, len(e.Cost))], e.Move[:min(n, len(e.Move))]
}

// BySource sorts the moves of a batch of n keys by their source, keeping move
// order. It returns positions in e, and where each source's run of them ends.
func (e *Edges) BySource(n int) (order, ends []int32) {
	e.order = slices.Grow(e.order[:0], len(e.From))[:len(e.From)]
	e.ends = slices.Grow(e.ends[:0], n)[:n]
	if clear(e.ends); slices.IsSorted(e.From) {
		for i, source := range e.From {
			e.order[i], e.ends[source] = int32(i), int32(i+1)
		}
		for i := 1; i < n; i++ {
			e.ends[i] = max(e.ends[i], e.ends[i-1])
		}
		return e.order, e.ends
	}
	for _, source := range e.From {
		e.ends[source]++
	}
	at := int32(0)
	for i, moves := range e.ends {
		e.ends[i], at = at, at+moves
	}
	for i, source := range e.From {
		e.order[e.ends[source]] = int32(i)
		e.ends[source]++
	}
	return e.order, e.ends
}

// SortBySource puts the moves of a batch of n keys in the one order that is the same for every kernel.
func (e *Edges) SortBySource(n, width int, spare *Edges) {
	if slices.IsSorted(e.From) {
		return
	}
	order, _ := e.BySource(n)
	spare.To, spare.From = slices.Grow(spare.To[:0], len(e.To))[:len(e.To)], slices.Grow(spare.From[:0], len(order))[:len(order)]
	spare.Cost, spare.Move = spare.Cost[:0], spare.Move[:0]
	for at, i := range order {
		for word := range width {
			spare.To[at*width+word] = e.To[int(i)*width+word]
		}
		if spare.From[at] = e.From[i]; len(e.Cost) > 0 {
			spare.Cost = append(spare.Cost, e.Cost[i])
		}
		if len(e.Move) > 0 {
			spare.Move = append(spare.Move, e.Move[i])
		}
	}
	spare.WantMoves = e.WantMoves
	*e, *spare = *spare, *e
}
