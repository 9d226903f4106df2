package front

import (
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

// MostItems is how many a symbolic choice can be among.
const MostItems = 256

// NewSymbolic returns a compiler whose Flat code is to be reasoned about, not run. It tells onWork of its work as it goes.
//
// Each choice of a move reads a slot of its own, after the state's. A move's last result
// is its cost. It is left to the caller to prove that a permutation stays one.
func NewSymbolic(s *script.Script, onWork func(nodes int)) *Compiler {
	c := New(s)
	c.onWork = onWork
	return c
}

func (c *Compiler) isSymbolic() bool { return c.onWork != nil }

// chooseAny returns the place of any one of n items.
func (c *compiler) chooseAny(n prog.Reg) prog.Reg {
	i, ways := c.Slot(len(c.slots)+len(c.chosen), prog.Range{Hi: MostItems - 1}), int64(1)
	c.chosen = append(c.chosen, max(c.Range(n).Hi, 1))
	for _, items := range c.chosen {
		if ways *= min(items, MostItems); items > MostItems || ways > script.MostTries {
			panic(abandon("so many ways to choose"))
		}
	}
	c.escapeIf(c.Do(prog.AtMost, n, i), c.reject)
	return i
}
