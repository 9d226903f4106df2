package front

// When a rule ends, the fields' values become slots again. One outside its domain is left to the interpreter.

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/state"
)

// encode appends the slots of a value, which must be in a domain.
func (c *compiler) encode(dst []prog.Reg, at *site, d *state.Domain, v value) []prog.Reg {
	if k, isConstant := v.(constant); isConstant && (d.Slots <= mostUnrolled || !d.IsList()) {
		return c.encodeConstant(dst, d, k)
	}
	switch kind := c.typeOf(v); d.Kind {
	case state.Range:
		n := c.whole(v)
		c.failIf(c.Not(c.Inside(n, min(d.First, d.Last()), max(d.First, d.Last()))))
		offset := c.With(prog.Sub, n, d.First)
		c.failIf(c.With(prog.Unequal, c.divide(prog.Mod, offset, c.Const(d.Step)), 0))
		slot := c.divide(prog.Div, offset, c.Const(d.Step))
		c.Narrow(slot, prog.Range{Hi: d.Size - 1})
		return append(dst, slot)
	case state.Bool:
		if b, ok := v.(boolean); ok {
			return append(dst, b.reg)
		}
	case state.Int:
		n := c.whole(v)
		return append(dst, c.With(prog.Add, c.With(prog.Shr, n, 32), 1<<31), c.With(prog.And, n, 1<<32-1))
	case state.OneOf:
		return append(dst, c.encodeChoice(d, v))
	case state.Dict:
		if kind == "dict" {
			c.failIf(c.With(prog.Unequal, c.length(v), int64(len(d.Keys))))
			for i, key := range d.Keys {
				dst = c.encode(dst, at.child(i), d.Items[i], c.index(v, c.lift(key)))
			}
			return dst
		}
	case state.BitSet, state.Set:
		if kind == "set" {
			return c.encodeSet(dst, at, d, v)
		}
	case state.Text:
		if kind == "string" {
			return c.encodeRow(dst, d, c.letters(v), func(item value) []prog.Reg { return c.encode(nil, at, d.Of, item) })
		}
	case state.ListOf:
		if isRow(kind) || kind == "range" {
			return c.encodeRow(dst, d, v, func(item value) []prog.Reg { return c.encode(nil, at.child(0), d.Of, item) })
		}
	default:
		if isRow(kind) || kind == "range" {
			first := len(dst)
			for i, item := range c.exactly(len(d.Items), v) {
				dst = c.encode(dst, at.child(i), d.Items[i], item)
			}
			if d.Kind == state.Permutation && !c.isSymbolic() {
				c.checkDistinct(dst[first:])
			}
			return dst
		}
	}
	c.fail()
	return nil
}

func (c *compiler) encodeConstant(dst []prog.Reg, d *state.Domain, k constant) []prog.Reg {
	if slots, ok := c.decoded[k]; ok && c.domains[d] == k.among {
		return append(dst, slots...)
	}
	if d.Kind == state.OneOf && k.among == c.poolOf(d) {
		return append(dst, k.index)
	}
	slots := make([]int64, d.Slots)
	for i := range slots {
		slot, _ := c.tabulate(fmt.Sprintf("slot %d of %p", i, d), func(x []starlark.Value) (starlark.Value, error) {
			if d.Encode(slots, x[0]) != nil {
				return nil, errNo
			}
			return starlark.MakeInt64(slots[i]), nil
		}, k)
		dst = append(dst, slot.(integer).reg)
	}
	return dst
}

func (c *compiler) encodeChoice(d *state.Domain, v value) prog.Reg {
	if l, isList := v.(list); isList && l.flavour != asText && l.flavour != asTuple && l.flavour != asPair {
		c.fail()
	}
	v = c.key(v)
	place, ok := c.tabulate(fmt.Sprintf("place in %p", d), func(x []starlark.Value) (starlark.Value, error) {
		if place, ok := d.Place(x[0]); ok {
			return starlark.MakeInt64(place), nil
		}
		return nil, errNo
	}, v)
	if !ok {
		place = c.prelude("found", c.prelude("find", c.lift(starlark.Tuple(d.Values)), v, c.number(0), c.number(len(d.Values))))
	}
	return c.whole(place)
}

// encodeRow appends a length, and the slots of up to Most items.
func (c *compiler) encodeRow(dst []prog.Reg, d *state.Domain, row value, encode func(item value) []prog.Reg) []prog.Reg {
	n := c.length(row)
	c.failIf(c.Do(prog.Less, c.Const(int64(d.Most)), n))
	dst = append(dst, n)
	packed, isPacked := c.packedItems(row)
	for i := range int64(d.Most) {
		item := func() value { return c.item(row, c.Const(i)) }
		if isPacked && i < int64(len(packed)) {
			item = func() value { return c.bound(packed[i]) }
		}
		present := c.Do(prog.Less, c.Const(i), n)
		if isPacked && i < int64(len(packed)) {
			if m, ok := packed[i].(maybe); ok {
				if present = m.present; !c.flat && isWithin(m.value, d.Of) {
					dst = append(dst, c.Select(present, encode(m.value)[0], 0))
					continue
				}
			}
		} else if l, ok := row.(list); ok && l.virtual == nil && !c.isSteady(l.class) && d.Kind != state.Set && i < mostUnrolled && c.holdsSlots(l.class.root(), d.Of) {
			// It may be read past the list's end, which is never the end of memory.
			dst = append(dst, c.Select(present, c.Load(c.addressOfItem(l, 0), 8*i, prog.Range{Hi: d.Of.Size - 1}), 0))
			continue
		}
		slots := c.either(present, func() value {
			return c.tupleOf(encode(item()))
		}, func() value { return c.tupleOf(make([]prog.Reg, d.Of.Slots)) })
		dst = append(dst, c.regsOf(slots)...)
	}
	return dst
}

// isWithin reports whether a value is sure to be in a domain of one slot.
func isWithin(v value, d *state.Domain) bool {
	switch v := v.(type) {
	case integer:
		return d.Kind == state.Range && d.Step == 1 && v.Within(d.First, d.Last())
	case constant:
		return d.Kind == state.OneOf && v.among.kind == "string" && !slices.ContainsFunc(v.among.values, func(one starlark.Value) bool {
			_, ok := d.Place(one)
			return !ok
		})
	}
	return false
}

// holdsSlots reports whether the words of a class's items are a domain's slots as they stand.
func (c *compiler) holdsSlots(k *class, d *state.Domain) bool {
	switch d.Kind {
	case state.Range:
		return k.item.kind == ofInteger && d.First == 0 && d.Step == 1 && k.item.Within(0, d.Size-1)
	case state.OneOf:
		return k.item.kind == ofConstant && k.item.among == c.poolOf(d)
	default:
		return k.item.kind == ofBoolean && d.Kind == state.Bool
	}
}

func (c *compiler) tupleOf(regs []prog.Reg) (all tuple) {
	for _, reg := range regs {
		all = append(all, c.integer(reg))
	}
	return all
}

func (c *compiler) regsOf(row value) (regs []prog.Reg) {
	items, _ := c.items(row)
	for _, item := range items {
		regs = append(regs, c.whole(item))
	}
	return regs
}

func (c *compiler) encodeSet(dst []prog.Reg, at *site, d *state.Domain, v value) []prog.Reg {
	if d.Kind == state.Set {
		members := c.newList(at, asList, nil)
		c.each(v, false, func(item value) { c.push(members, c.tupleOf(c.encode(nil, at.child(0), d.Of, item))) })
		c.node = at
		return c.encodeRow(dst, d, c.prelude("builtin_sorted", members), c.regsOf)
	}
	bits, ok := v.(bitSet)
	if !ok || bits.class.root().item.name() != c.rankedShape(d.Of).name() {
		bits = c.pinnedSet(at, d).(bitSet)
		c.node = at
		c.prelude("set_update", bits, v)
	}
	if d.Most < d.Count {
		c.failIf(c.Do(prog.Less, c.Const(int64(d.Most)), c.length(bits)))
	}
	words := c.wordsOf(bits)
	for i := range d.Slots {
		slot := c.With(prog.And, c.With(prog.Shr, words[i/slotsToAWord], int64(i%slotsToAWord*state.SlotBits)), 1<<state.SlotBits-1)
		dst = append(dst, slot)
	}
	return dst
}

// areShuffled reports whether some registers are the slots that a permutation came with, in any order.
func (c *compiler) areShuffled(regs []prog.Reg) bool {
	return slices.ContainsFunc(c.Layout.Fields, func(f state.Field) bool { return f.Kind == state.Permutation && c.areSlots(regs, f.Slot, f.Slots) })
}

// areSlots reports whether some registers are a run of the slots that the state came with, in any order.
func (c *compiler) areSlots(regs []prog.Reg, first, n int) bool {
	return first+n <= len(c.slots) && slices.Equal(slices.Sorted(slices.Values(regs)), slices.Sorted(slices.Values(c.slots[first:][:n])))
}

// checkDistinct checks that slots which are all below their number are a permutation.
func (c *compiler) checkDistinct(slots []prog.Reg) {
	if c.areShuffled(slots) {
		return
	}
	// Words of 30 bits keep columns in their narrow lanes.
	const wordBits = 30
	for low := 0; low < len(slots); low += wordBits {
		seen := c.Const(0)
		for _, slot := range slots {
			here := c.With(prog.Sub, slot, int64(low))
			seen = c.Do(prog.Or, seen, c.Do(prog.Shl, c.Inside(here, 0, wordBits-1), c.With(prog.Min, c.With(prog.Max, here, 0), wordBits-1)))
		}
		c.failIf(c.With(prog.Unequal, seen, 1<<min(wordBits, len(slots)-low)-1))
	}
}
