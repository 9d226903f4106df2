package slide

import (
	"slices"

	"github.com/fewest/fewest/internal/derive/pdb"
	"github.com/fewest/fewest/internal/task"
)

// A lookup is one target's databases, with a sum for each symmetry of the board that they are seen through.
type lookup = pdb.Lookup[uint8]

// themselves is the database of an index that already is the estimate.
var themselves = func() (numbers [1024]byte) {
	for i := range numbers {
		numbers[i] = byte(min(i, 254))
	}
	return numbers
}()

func (l *placed) newLookup() *lookup {
	variables := make([]task.Variable, l.cells())
	for tile := range uint(len(variables)) {
		variables[tile] = task.Variable{Word: int(tile / l.perWord), Shift: int(tile % l.perWord * l.field), Bits: int(l.field)}
	}
	return pdb.NewLookup[uint8](variables, l.width)
}

// terms returns those of an index with one for the cell of each of some tiles, which are known by their place in that list.
func (l *placed) terms(tiles []uint8, term func(tile, cell int) int) func(tile int) []int {
	return func(tile int) (terms []int) {
		for at, cell := slices.Index(tiles, uint8(tile)), 0; at >= 0 && cell < l.cells(); cell++ {
			terms = append(terms, term(at, cell))
		}
		return terms
	}
}

func (l *placed) manhattan(target board) *lookup {
	s, tiles := l.newLookup(), target.tiles()
	s.Add(0, themselves[:], l.terms(tiles, func(tile, cell int) int { return l.distance(cell, slices.Index(target, tiles[tile])) }))
	return s
}

func (l *placed) lookup(p plan, table []byte, views []view, target board) *lookup {
	s := l.newLookup()
	for sum, view := range views {
		rest := table
		for _, homes := range p.groups() {
			var tiles []uint8
			for _, home := range homes {
				tiles = append(tiles, target[slices.Index(view[:], uint8(home))])
			}
			n := p.entries(len(homes))
			s.Add(sum, rest[:n], l.terms(tiles, func(tile, cell int) int { return int(view[cell]) * p.entries(tile) }))
			rest = rest[n:]
		}
	}
	return s
}
