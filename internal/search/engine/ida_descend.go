package engine

// A DFS descends by adding to the level below the moves that stay within its
// f-bound, from the batch that begins at first. Most moves are cut off, so they
// are sifted out first, with no branch to mispredict.

import (
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

func (d *dfs) descendByCosts(below *level, first int, e *kernel.Edges) {
	l, estimates := d.level(d.depth), d.estimateAll(e.To)
	within, n := d.positions(len(estimates)), 0
	for i, h := range estimates {
		total := withEstimate(after(l.nodes[first+int(e.From[i])].pathCost(), e, i), h)
		within[n] = int32(i)
		n += oneIf(total.Less(d.nextFBound))
	}
	for _, i := range d.inMoveOrder(within[:n], e) {
		parent, key := int32(first)+e.From[i], d.key(e.To, int(i))
		if p := after(l.nodes[parent].pathCost(), e, int(i)); !d.doublesBack(parent, key, p) {
			d.offer(below, key, dfsNode{way: way{p.Cost, uint32(p.Free), parent}}, estimates[i])
		}
	}
}

// descendByOne is for moves that all cost 1, where a state's path cost is its depth.
func (d *dfs) descendByOne(below *level, first int, e *kernel.Edges) {
	estimates, cost, width := d.estimateAll(e.To), uint64(d.depth+1), d.Width
	within, n, next := d.positions(len(estimates)), 0, d.nextFBound.Cost
	for i, h := range estimates {
		within[n] = int32(i)
		n += oneIf(cost+uint64(max(h, 0)) < next)
	}
	sources := d.level(d.depth).keys
	for _, i := range d.inMoveOrder(within[:n], e) {
		node, key := dfsNode{way: way{cost: cost, parent: int32(first) + e.From[i]}}, e.To[int(i)*width:][:width]
		if len(e.Move) > 0 {
			node.move = e.Move[i]
		}
		hasRoom := len(below.nodes) < cap(below.nodes) && len(below.keys)+width <= cap(below.keys)
		switch source := sources[int(node.parent)*width:][:width]; {
		case source[0] == key[0] && slices.Equal(source, key): // a move that goes nowhere
		case hasRoom && cost+uint64(max(estimates[i], 0)) <= d.fBound.Cost: // spares most states a call
			below.keys, below.nodes = appendKey(below.keys, key), append(below.nodes, node)
		default:
			d.offer(below, key, node, estimates[i])
		}
	}
}

// dropReturns drops the moves that undo the one before, so that they cost no estimate. It also drops those that commute
// with it and come earlier in move order. The first optimal path has neither, so this is safe beside a transposition table.
func (d *dfs) dropReturns(first int, e *kernel.Edges) {
	if d.depth == 0 {
		return
	}
	nodes, above := d.level(d.depth).nodes[first:], d.level(d.depth-1).keys
	if named := len(e.Move) > 0; named || d.Width > 1 {
		e.Keep(d.Width, func(i int) bool {
			source := &nodes[e.From[i]]
			if named && e.Move[i] < source.move && d.Commute[source.move][e.Move[i]] {
				return false
			}
			return !slices.Equal(d.key(e.To, i), d.key(above, int(source.parent)))
		})
		return
	}
	to, from, costs, n := e.To, e.From[:len(e.To)], e.Cost, 0
	for i, key := range to {
		source := from[i]
		if to[n], from[n] = key, source; i < len(costs) {
			costs[n] = costs[i]
		}
		n += oneIf(key != above[nodes[source].parent])
	}
	e.To, e.From, e.Cost = to[:n], from[:n], costs[:min(n, len(costs))]
}

// doublesBack reports whether a move returns to the state before, or closes a
// cycle that adds no cost, which the f-bound would never cut.
func (d *dfs) doublesBack(at int32, to []uint64, p kernel.PathCost) bool {
	for up := 0; at >= 0; up++ {
		l := d.level(d.depth - up)
		if up > 1 && l.nodes[at].cost < p.Cost {
			break
		}
		if l.keys[int(at)*d.Width] == to[0] && slices.Equal(d.key(l.keys, int(at)), to) {
			return true
		}
		at = l.nodes[at].parent
	}
	return false
}

func (d *dfs) offer(l *level, key []uint64, node dfsNode, h int64) {
	switch total := withEstimate(node.pathCost(), h); {
	case h == kernel.DeadEnd:
	case !d.fBound.Less(total):
		l.keys, l.nodes = memory.Grow(d.budget, l.keys, len(key)), memory.Grow(d.budget, l.nodes, 1)
		l.keys, l.nodes = appendKey(l.keys, key), append(l.nodes, node)
	case total.Less(d.nextFBound) && !d.known.covers(key, node.pathCost()):
		d.nextFBound = total
	}
}

func (d *dfs) estimateAll(keys []uint64) []int64 {
	if d.estimate == nil {
		d.estimates = slices.Grow(d.estimates[:0], len(keys))[:len(keys)/d.Width]
	} else {
		d.estimates = d.estimate(d.estimates[:0], keys)
	}
	return d.estimates
}

// positions returns scratch space for n of them.
func (d *dfs) positions(n int) []int32 {
	d.within = slices.Grow(d.within[:0], n)
	return d.within[:n]
}

// inMoveOrder sorts positions in e by their source.
func (d *dfs) inMoveOrder(positions []int32, e *kernel.Edges) []int32 {
	if slices.IsSorted(e.From) {
		return positions
	}
	sources := &d.sources
	sources.From = sources.From[:0]
	for _, i := range positions {
		sources.From = append(sources.From, e.From[i])
	}
	order, _ := sources.BySource(int(slices.Max(e.From)) + 1)
	for at, i := range order {
		order[at] = positions[i]
	}
	return order
}
