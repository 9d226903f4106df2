package front

import (
	"slices"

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

// renumbered is alongside for a set whose items are numbered in another way. It moves runs of bits,
// since a loop over the members would have a path for each subset. Code that is to run does better with the loop.
func (c *compiler) renumbered(s bitSet, to *shape) (words []prog.Reg, beyond prog.Reg, ok bool) {
	from := s.class.root().item
	if !c.isSymbolic() || from.kind == nothing || from.setWords() > mostSetWords {
		return nil, 0, false
	}
	type run struct{ source, target, by int64 } // a target past the last word is for what is beyond
	var runs []run
	masks := map[run]int64{}
	for bit, item := range from.values() {
		rank, sure := c.rankOfConstant(to, item)
		if !sure {
			return nil, 0, false
		} else if rank < 0 {
			rank = 64*to.setWords() + int64(bit%64)
		}
		r := run{int64(bit / 64), rank / 64, rank%64 - int64(bit%64)}
		if masks[r] == 0 {
			runs = append(runs, r)
		}
		masks[r] |= 1 << (rank % 64)
	}
	given, words := c.wordsOf(s), slices.Repeat([]prog.Reg{c.Const(0)}, int(to.setWords())+1)
	for _, r := range runs {
		moved := c.With(prog.Shl, c.With(prog.Shr, given[r.source], max(-r.by, 0)), max(r.by, 0))
		words[r.target] = c.Do(prog.Or, words[r.target], c.With(prog.And, moved, masks[r]))
	}
	return words[:to.setWords()], c.With(prog.Unequal, words[to.setWords()], 0), true
}
