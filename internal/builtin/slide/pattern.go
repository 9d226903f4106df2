package slide

// A pattern database holds, for each way to place a group of tiles, the fewest
// moves of those tiles that bring them home. Other tiles' moves are free, so the
// figures of disjoint groups add up to an estimate (Korf and Felner, 2002).

import (
	"cmp"
	"context"
	"slices"

	"github.com/fewest/fewest/internal/derive/pdb"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/task"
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
	return halt.Catch(func() { pdb.Fill(ctx, effort, p.model(), p.groups(), table) })
}

// model returns the puzzle with a variable for the cell of each tile.
func (p plan) model() *task.Task {
	t := &task.Task{Variables: make([]task.Variable, p.cells()), Groups: [][]int{nil}}
	var homes []uint8
	for cell := range p.cells() {
		homes, t.Groups[0], t.Values = append(homes, uint8(cell)), append(t.Groups[0], cell), append(t.Values, task.Below(p.cells()))
	}
	t.Goals = []task.Condition{task.Exactly(homes)}
	for blank := range p.cells() {
		for _, cell := range p.beside(blank) {
			swap := slices.Clone(homes)
			swap[blank], swap[cell] = swap[cell], swap[blank]
			o := task.Operator{Cost: 1}
			for tile, cells := range t.Values {
				o.Pre, o.Effects = append(o.Pre, cells.Minus(task.Only(blank))), append(o.Effects, task.Effect{Var: tile, From: tile, Map: swap})
			}
			t.Operators = append(t.Operators, o.Under(o.Pre.With(p.blank, task.Only(blank))))
		}
	}
	return t
}
