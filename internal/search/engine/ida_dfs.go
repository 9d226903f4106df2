package engine

import (
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// A dfs searches depth first within an f-bound, a batch of siblings and cousins
// at a time. It meets the states of any one depth in move order.
type dfs struct {
	*worker
	goal       test
	estimate   kernel.Estimator // nil if the problem has none
	known      transpositionTable
	fBound     kernel.PathCost
	nextFBound kernel.PathCost // the least that was cut off

	upper  []level // the top levels, if they are another DFS's; it starts from the last
	levels []level // its own, below those
	depth  int

	estimates []int64
	within    []int32
	sources   kernel.Edges // of the moves at those positions
}

// A level is the successors of one batch from the level above.
type level struct {
	keys  []uint64
	nodes []dfsNode // a parent is a position in the level above
	taken int
	depth int
}

type dfsNode struct {
	way
	move int32 // that led to it, where moves are pruned
}

// A transpositionTable spares a DFS some of the states that it has met before.
type transpositionTable interface {
	// covers reports whether reaching a state at a path cost can lead to nothing new.
	covers(key []uint64, p kernel.PathCost) bool
	// sift takes out of a level the states that are covered, and remembers the others. At the same
	// path cost, one that was met less deep covers nothing: it may come later in move order.
	sift(l *level)
}

// An arrival is a path to a goal.
type arrival struct {
	path []uint64
	cost kernel.PathCost
}

// begin puts the DFS at the starts.
func (d *dfs) begin(fBound kernel.PathCost) {
	d.fBound, d.nextFBound, d.depth = fBound, unreached, 0
	root, starts := d.emptyLevel(0), d.allowed(d.Starts)
	for i, h := range d.estimateAll(starts) {
		d.offer(root, d.key(starts, i), dfsNode{way: way{parent: -1}}, h)
	}
	d.known.sift(root)
}

// exhausted backs up to a level with states still to take, and reports whether there is none.
func (d *dfs) exhausted() bool {
	for ; d.depth >= max(len(d.upper)-1, 0); d.depth-- {
		if l := d.level(d.depth); l.taken < len(l.nodes) {
			return false
		}
	}
	return true
}

// step goes down from the next batch. If that holds a goal, it returns the first, and gives up all
// that comes after it in move order. Where moves have costs, an earlier one may yet lie deeper.
func (d *dfs) step() (found *arrival) {
	below := d.emptyLevel(d.depth + 1)
	first, end, atGoal := d.takeBatch()
	if atGoal {
		found = &arrival{d.pathTo(end), d.level(d.depth).nodes[end].pathCost()}
		for depth := range d.depth + 1 {
			d.level(depth).taken = len(d.level(depth).nodes)
		}
	}
	if first < end && (d.Weighted || !atGoal) {
		d.expand(below, first, end)
	}
	d.known.sift(below)
	d.depth++
	return found
}

// takeBatch returns the positions of the next batch in the level. It ends early at a goal.
func (d *dfs) takeBatch() (first, end int, atGoal bool) {
	l := d.level(d.depth)
	first, l.taken = l.taken, min(len(l.nodes), l.taken+d.widening())
	goals := d.goal.pass(d.worker, l.keys[first*d.Width:l.taken*d.Width])
	if len(goals) == 0 {
		return first, l.taken, false
	}
	for end = first; !slices.Equal(d.key(l.keys, end), goals[:d.Width]); {
		end++
	}
	return first, end, true
}

// expand adds the moves from a batch to the level below.
func (d *dfs) expand(below *level, first, end int) {
	batch := d.level(d.depth).keys[first*d.Width : end*d.Width]
	d.poll()
	d.expanding(kernel.FromStart, batch)
	d.edges.WantMoves = d.Commute != nil && !d.Weighted && len(d.Avoid) == 0
	e := d.allowedMoves(kernel.FromStart, batch)
	e.WantMoves = false
	if d.dropReturns(first, e); d.Weighted {
		d.descendByCosts(below, first, e)
	} else {
		d.descendByOne(below, first, e)
	}
}

func (d *dfs) level(depth int) *level {
	if depth < len(d.upper) {
		return &d.upper[depth]
	}
	return &d.levels[depth-len(d.upper)]
}

func (d *dfs) emptyLevel(depth int) *level {
	if depth == len(d.upper)+len(d.levels) {
		d.budget.Take(layerOverhead)
		d.levels = append(d.levels, level{})
	}
	l := d.level(depth)
	*l = level{keys: l.keys[:0], nodes: l.nodes[:0], depth: depth}
	return l
}

func (d *dfs) pathTo(at int) (path []uint64) {
	for depth := d.depth; depth >= 0; depth-- {
		l := d.level(depth)
		path = append(path, d.key(l.keys, at)...)
		at = int(l.nodes[at].parent)
	}
	return d.reversed(path)
}

func (d *dfs) free() {
	for _, l := range d.levels {
		memory.Free(d.budget, l.keys)
		memory.Free(d.budget, l.nodes)
		d.budget.Release(layerOverhead)
	}
	d.levels = nil
}
