package front

// Most calls write to the state's lists and sets at only a few places in their code, and in no loop. Such a class is
// steady: its memory is never changed. A write stays in registers, and each later read checks whether it is of
// the same word. So there is nothing to undo, and what was read once need not be read again.

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A call may have this many writes in registers.
const mostWrites = 12

// A word is one in a list or a set.
type word struct {
	class    *class
	address  prog.Reg
	isLength bool
	// A blank is past its list's end, where no item is read until it has been written again.
	isBlank, isItem bool
}

func (w word) mayBe(other word) bool {
	return w.class.root() == other.class.root() && w.isLength == other.isLength
}

func (c *compiler) wordAt(k *class, address prog.Reg, offset int64) word {
	return word{class: k, address: c.With(prog.Add, address, offset)}
}

func lengthOf(l list) word { return word{class: l.class, address: l.address, isLength: true} }

// A write's cell holds the new word, on the paths that make it.
type write struct {
	word
	was prog.Reg
	*cell
}

// written returns whether a write has been made, and what it wrote if so.
func (c *compiler) written(w write) (present prog.Reg, to integer) {
	switch v := w.value.(type) {
	case maybe:
		return c.Settled(v.present), v.value.(integer)
	case integer:
		return c.Const(1), v
	}
	return 0, integer{}
}

// writesTo returns the writes that may have been made to some words of a class.
func (c *compiler) writesTo(some word) []write {
	return slices.DeleteFunc(slices.Clone(c.writes), func(w write) bool {
		present, _ := c.written(w)
		return present == 0 || !w.mayBe(some) || w.isBlank && some.isItem
	})
}

func (c *compiler) isSteady(k *class) bool {
	k = k.root()
	return c.inState[k] && !k.unsteady && !k.frozen
}

// unsettle has the next pass change a class in memory.
func (c *compiler) unsettle(k *class) {
	if c.isSteady(k) {
		k.root().unsteady, c.dirty = true, true
	}
}

// initialise sets a word of something new. One of the state is stored only once it is known to be loaded.
func (c *compiler) initialise(w word, to prog.Reg) {
	address, fixed := c.Value(w.address)
	if !fixed || !c.unpacking {
		c.unsettle(w.class)
	}
	if !c.isSteady(w.class) {
		c.Store(w.address, 0, to)
		return
	}
	if _, met := c.unpacked[address]; !met {
		c.unstored = append(c.unstored, w)
	}
	c.unpacked[address] = to
}

// storeState stores the steady classes that are loaded.
func (c *compiler) storeState() {
	for _, w := range c.unstored {
		if address, _ := c.Value(w.address); c.loaded[w.class.root()] {
			c.Store(0, address, c.unpacked[address])
		}
	}
}

// load returns a word. The range is that of the words in memory.
func (c *compiler) load(from word, r prog.Range) prog.Reg {
	if c.unpacking {
		c.unsettle(from.class)
	}
	if !c.isSteady(from.class) {
		return c.Load(from.address, 0, r)
	}
	return c.after(c.writesTo(from), from, func() prog.Reg { return c.original(from, r) })
}

// after returns a word as some writes leave it.
func (c *compiler) after(writes []write, from word, before func() prog.Reg) prog.Reg {
	if len(writes) == 0 {
		return before()
	}
	last := writes[len(writes)-1]
	present, to := c.written(last)
	hit := c.Do(prog.And, present, c.Do(prog.Equal, from.address, last.address))
	if c.Range(hit).Lo == 1 {
		return c.use(to)
	}
	other := c.after(writes[:len(writes)-1], from, before)
	either := c.Select(hit, to.reg, other)
	c.Narrow(either, to.Union(c.Range(other)))
	return either
}

// original returns a word of a steady class as it was unpacked.
func (c *compiler) original(from word, r prog.Range) prog.Reg {
	if address, fixed := c.Value(from.address); fixed {
		return c.unpacked[address] // past a list's end, anything will do
	}
	if digit, ok := c.fromKey(from); ok {
		c.Narrow(digit, r)
		return digit
	}
	c.loaded[from.class.root()] = true
	return c.LoadSteady(from.address, r)
}

// defers keeps a write in registers, if it can.
func (c *compiler) defers(to word, value prog.Reg) bool {
	if c.unpacking || c.loops > 0 || len(c.writes) == mostWrites {
		c.unsettle(to.class)
	}
	if !c.isSteady(to.class) {
		return false
	}
	if earlier := c.writesTo(to); len(earlier) > 0 {
		last := earlier[len(earlier)-1]
		if present, _ := c.written(last); last.address == to.address && (to.isBlank || !last.isBlank) && c.Range(present).Lo == 1 {
			c.set(last.cell, c.integer(value))
			return true
		}
	}
	w := write{to, c.load(to, prog.Any), c.newCell()}
	c.set(w.cell, c.integer(value))
	c.writes = append(c.writes, w)
	return true
}

// fixedItem returns a word of an item, if it is a constant in each item that it could be. The rows of a list are.
func (c *compiler) fixedItem(l list, i prog.Reg, offset int64) (prog.Reg, bool) {
	address, fixed := c.Value(l.address)
	k := l.class.root()
	if !fixed || !c.isSteady(k) || !k.isFixed() || k.item.kind != ofList || len(c.writesTo(word{class: k})) > 0 {
		return 0, false
	}
	words := make([]int64, k.length.Hi)
	for at := range words {
		if words[at], fixed = c.Value(c.unpacked[address+int64(at)*k.stride()+offset]); !fixed {
			return 0, false
		}
	}
	return c.Lookup(c.pools.Of(words), i), true
}
