package slide

import (
	"context"

	"github.com/fewest/fewest/internal/derive/pdb"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A search starts on Manhattan distance, and earns each larger database by the
// states that it has expanded: about the time that the database takes to make.
var tiers = []struct {
	entries            int    // the most in one group's database
	toBuild, toBeFound uint64 // the effort that earns building it, and reading it from the cache
}{
	{1 << 17, 50_000, 0},
	{1 << 24, 3_000_000, 100_000},
}

// With more targets than this, comparing a board with each costs more than it saves.
const mostTargets = 64

// An estimator adds up pattern databases, for the nearest target.
// Workers share it, and only Refine changes it.
type estimator struct {
	*placed // made at the first use
	size    shape
	layout  layout // of the keys that it is given
	cache   pdbCache
	targets []board
	lookups []*lookup // for each target
	tier    int       // the next to earn
	sought  bool      // whether the disk has been tried for it
}

// A workerEstimator is one worker's use of an estimator.
type workerEstimator struct {
	*estimator
	keys    []uint64
	moves   []int64
	scratch pdb.Scratch
}

// Estimator implements kernel.Heuristic.
func (e *estimator) Estimator(context.Context) kernel.Estimator {
	if e.placed == nil {
		e.placed = newPlaced(e.size)
		for _, target := range e.targets {
			e.lookups = append(e.lookups, e.manhattan(target))
		}
	}
	return (&workerEstimator{estimator: e}).estimate
}

// Refine implements kernel.Refiner.
func (e *estimator) Refine(ctx context.Context, effort kernel.Effort) {
	if e.size.isLine() || e.size.cells() <= smallCells {
		return
	}
	for ; e.tier < len(tiers); e.tier, e.sought = e.tier+1, false {
		tier, tiles := tiers[e.tier], 1
		if e.sought && effort.Expanded < tier.toBuild {
			return
		}
		for (plan{shape: e.shape}).entries(tiles+1) <= tier.entries && tiles < e.cells()-3 {
			tiles++
		}
		switch {
		case effort.Expanded >= tier.toBuild:
			// If it does not fit in memory, the search goes on as it was.
			e.use(tiles, func(p plan) []byte { return e.cache.obtain(ctx, p, effort, true) })
		case !effort.Eager:
			return
		case len(e.cache) > e.tier && e.use(tiles, e.cache.held):
		case effort.Expanded < tier.toBeFound:
			return
		default:
			if e.sought = true; !e.use(tiles, func(p plan) []byte { return e.cache.obtain(ctx, p, effort, false) }) {
				return
			}
		}
	}
}

// use switches to databases for groups of so many tiles, if find has them all.
func (e *estimator) use(tiles int, find func(plan) []byte) bool {
	var all []*lookup
	for _, target := range e.targets {
		blank, views := e.views(target.blank())
		p := plan{e.shape, blank, tiles}
		table := find(p)
		if table == nil {
			return false
		}
		all = append(all, e.lookup(p, table, views[:min(len(views), 2)], target))
	}
	e.lookups = all
	return true
}

// A view says where each cell is seen.
type view [mostCells]uint8

// views returns the first cell that a symmetry of the board can take a blank
// to, and those symmetries. One set of databases serves them all.
func (s shape) views(blank int) (first int, views []view) {
	first = s.cells()
	for symmetry := range 8 {
		flipRows, flipColumns, transpose := symmetry&1 != 0, symmetry&2 != 0, symmetry&4 != 0
		if transpose && s.rows != s.columns {
			break
		}
		var v view
		for cell := range s.cells() {
			row, column := cell/s.columns, cell%s.columns
			if flipRows {
				row = s.rows - 1 - row
			}
			if flipColumns {
				column = s.columns - 1 - column
			}
			if transpose {
				row, column = column, row
			}
			v[cell] = uint8(row*s.columns + column)
		}
		if seen := int(v[blank]); seen < first {
			first, views = seen, []view{v}
		} else if seen == first {
			views = append(views, v)
		}
	}
	return first, views
}

func (e *workerEstimator) estimate(dst []int64, keys []uint64) []int64 {
	if ranks, ok := e.layout.(*ranked); ok {
		e.keys = e.keys[:0]
		for i := range keys {
			e.keys = e.appendKey(e.keys, ranks.board(keys[i:]))
		}
		keys = e.keys
	}
	first := len(dst)
	dst = e.lookups[0].Estimate(dst, keys, &e.scratch)
	for _, other := range e.lookups[1:] {
		e.moves = other.Estimate(e.moves[:0], keys, &e.scratch)
		for i, moves := range e.moves {
			dst[first+i] = min(dst[first+i], moves)
		}
	}
	return dst
}
