package slide

// A pattern database holds, for each way to place a group of tiles, the fewest
// moves of those tiles that bring them home. Other tiles' moves are free, so the
// figures of disjoint groups add up to an estimate (Korf and Felner, 2002).

import (
	"cmp"
	"context"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// A plan says which databases to make. A tile is known by its home cell.
type plan struct {
	shape
	blank int // the blank's home
	group int // the most tiles in a group
}

// groups parts the tiles. Tiles that lie together get in each other's way, so
// the odd ones are taken from the top, and the rest in strips two columns wide.
func (p plan) groups() [][]int {
	var tiles []int
	for cell := range p.cells() {
		if cell != p.blank {
			tiles = append(tiles, cell)
		}
	}
	odd, rest := tiles[:len(tiles)%p.group], tiles[len(tiles)%p.group:]
	slices.SortStableFunc(rest, func(a, b int) int { return cmp.Compare(a%p.columns/2, b%p.columns/2) })
	groups := slices.Collect(slices.Chunk(rest, p.group))
	if len(odd) > 0 {
		groups = append(groups, odd)
	}
	return groups
}

// entries returns the size of a group's database: its cells are the digits of an index.
func (p plan) entries(tiles int) int {
	n := 1
	for range tiles {
		n *= p.cells()
	}
	return n
}

func (p plan) bytes() (total int) {
	for _, group := range p.groups() {
		total += p.entries(len(group))
	}
	return total
}

// build fills table with the plan's databases, end to end.
func (p plan) build(ctx context.Context, table []byte, effort kernel.Effort) error {
	return halt.Catch(func() {
		for _, group := range p.groups() {
			n := p.entries(len(group))
			p.sweep(ctx, table[:n], group, effort)
			table = table[n:]
		}
	})
}

func (p plan) sweep(ctx context.Context, database []byte, group []int, effort kernel.Effort) {
	budget := memory.Limited(max(1, effort.Memory.Room()))
	k := p.newPatternKernel(group, budget)
	problem := kernel.Problem{Starts: []uint64{homeKey}}
	problem.Space = kernel.Space{Width: 1, Size: k.size(), Reversible: true, Concurrent: true, Forward: kernel.Shared(k)}
	options := control.Options{Workers: effort.Workers, Memory: budget}
	// Depths are noted in the order of the keys, since the database's order would miss the caches.
	depths := memory.Make[uint8](budget, int(k.size()))
	defer memory.Free(budget, depths)
	_, err := engine.Sweep(ctx, &problem, options, func(depth int, l *engine.Layer) {
		l.Each(func(keys []uint64) {
			for _, key := range keys {
				depths[key] = uint8(min(depth, 254))
			}
		})
	})
	if err != nil {
		halt.With(err)
	}
	k.fill(database, depths, control.Cores(effort.Workers))
}
