package front

import (
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

// MostItems is how many a symbolic choice can be among.
const MostItems = 256

// A Shuffle is a run of slots that always have the same values among them, which are listed in rising order.
type Shuffle struct {
	First  int
	Values []int64
}

// NewSymbolic returns a compiler whose code is to be reasoned about, not run. It tells onWork of its work as it goes.
//
// Each choice of a move reads a slot of its own, after the state's. A move's last result
// is its cost. It is left to the caller to prove that a permutation stays one, and that the shuffles are so.
func NewSymbolic(s *script.Script, shuffles []Shuffle, onWork func(nodes int)) *Compiler {
	c := New(s)
	c.shuffles, c.onWork = shuffles, onWork
	return c
}

func (c *Compiler) isSymbolic() bool { return c.onWork != nil }

// sortedValues returns the values of some registers in rising order, if those are the same in every state.
func (c *compiler) sortedValues(regs []prog.Reg) (values []int64) {
	for _, s := range c.shuffles {
		if c.areSlots(regs, s.First, len(s.Values)) {
			return s.Values
		}
	}
	if c.areShuffled(regs) {
		for i := range regs {
			values = append(values, int64(i))
		}
	}
	return values
}

// Traced compiles one function of a role, from slots to slots, with whatever loops and memory it needs.
// Each path ends at its first Emit, whose Imm is the kind of label that it has come to.
// A choice reads slot -1, which is any number below A.
func (c *Compiler) Traced(role eval.Role, number int) (*prog.Image, error) {
	last, why := c.passes(role, false, func(c *compiler) {
		c.layOut(0)
		c.Set(c.top, c.Const(c.regions.arena))
		c.Set(c.fuel, c.Const(mostFuel))
		c.bail = c.Label(prog.Bail)
		unpacked := c.bail
		c.readSlots()
		stores, done := c.Later(), c.Label(prog.Plain)
		end := c.begin(eval.CallsOf(c.Script, role)[number:][:1])
		c.try(func() { c.emitResults(number) })
		end()
		for i, label := range []prog.Label{c.reject, c.bail, unpacked} {
			c.Jump(done)
			c.Mark(label)
			c.Write(prog.Instr{Op: prog.Emit, Imm: int64(min(prog.Reject+prog.Kind(i), prog.Bail))})
		}
		c.Mark(done)
		c.On(stores, c.storeState)
	})
	if why.What == "" { // a gap in an earlier pass may have closed
		why = last.gaps[eval.CallsOf(c.Script, role)[number]]
	}
	if why.What != "" {
		return nil, why.asError()
	}
	return last.finish(), nil
}

// chooseAny returns the place of any one of n items.
func (c *compiler) chooseAny(n prog.Reg) prog.Reg {
	if !c.flat {
		c.escapeIf(c.With(prog.Equal, n, 0), c.reject)
		i := c.Var(prog.Range{Hi: max(c.Range(n).Hi-1, 0)})
		c.Write(prog.Instr{Op: prog.Slot, Dst: i, A: n, Imm: -1})
		return c.Copy(i)
	}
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
