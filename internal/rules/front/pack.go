package front

import (
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/state"
)

// unpack is Layout.Unpack, from a key in memory.
func (c *compiler) unpack(address prog.Reg) {
	l := c.Layout
	c.keyAddress, c.key0, c.digits = address, make([]prog.Reg, l.Width), make([]prog.Reg, l.Slots)
	for word := range c.key0 {
		c.key0[word] = c.Load(address, 8*int64(word), prog.Any)
	}
	for _, limb := range l.Limbs {
		if last := limb.Weight*limb.Span - 1; limb.Top && int64(last) >= 0 {
			c.Narrow(c.key0[limb.Word], prog.Range{Hi: int64(last)})
		}
	}
	for _, limb := range l.Limbs {
		whole := c.part(c.key0[limb.Word], limb.Weight, limb.Span)
		for _, d := range limb.Digits {
			c.digits[d.Slot] = c.part(whole, d.Weight, d.Radix)
			c.Narrow(c.digits[d.Slot], prog.Range{Hi: l.Sizes[d.Slot] - 1})
		}
	}
	c.slots = slices.Clone(c.digits)
	for _, o := range l.Orders {
		items := c.slots[o.Slot:][:o.Length]
		for i, item := range slices.Backward(items) {
			for j := i + 1; j < len(items); j++ {
				items[j] = c.Do(prog.Add, items[j], c.Do(prog.AtMost, item, items[j]))
			}
		}
		for _, item := range items {
			c.Narrow(item, prog.Range{Hi: int64(o.Length - 1)})
		}
	}
}

// part returns n / weight % span.
func (c *compiler) part(n prog.Reg, weight, span uint64) prog.Reg {
	switch over := c.over(n, weight); {
	case span&(span-1) == 0:
		return c.With(prog.And, over, int64(span-1))
	case c.Range(n).Within(0, 1<<30) && c.Range(over).Hi >= int64(span):
		// The next part needs the same quotient.
		rest := c.Do(prog.Sub, over, c.With(prog.Mul, c.over(n, weight*span), int64(span)))
		c.Narrow(rest, prog.Range{Hi: int64(span - 1)})
		return rest
	default:
		return c.divide(prog.Mod, over, c.Const(int64(span)))
	}
}

func (c *compiler) over(n prog.Reg, weight uint64) prog.Reg {
	switch {
	case weight&(weight-1) == 0:
		return c.With(prog.Shr, n, int64(bits.TrailingZeros64(weight)))
	case c.Range(n).Hi > 1<<30:
		return c.With(prog.Quo, n, int64(weight))
	}
	return c.divide(prog.Div, n, c.Const(int64(weight)))
}

// slotsNow returns the slots of the state as the rule has left it, and which of them are kept to be patched.
func (c *compiler) slotsNow() (slots []prog.Reg, kept []bool) {
	kept = make([]bool, c.Layout.Slots)
	for i, f := range c.Layout.Fields {
		v := c.solid(c.bound(c.fields[i].value))
		c.node = f.Domain
		slots = c.encodeChanged(slots, kept, c.here(), f.Domain, v)
	}
	return slots, kept
}

// pack is Layout.Pack. It adds to the old key what has changed, where that is little.
func (c *compiler) pack() []prog.Reg {
	slots, kept := c.slotsNow()
	l, digits := c.Layout, slices.Clone(slots)
	for _, o := range l.Orders {
		if items := slots[o.Slot:][:o.Length]; slices.Equal(items, c.slots[o.Slot:][:o.Length]) {
			copy(digits[o.Slot:], c.digits[o.Slot:][:o.Length])
			continue
		}
		for i := o.Slot; i < o.Slot+o.Length; i++ {
			digits[i] = c.Const(0)
			for _, later := range slots[i+1 : o.Slot+o.Length] {
				digits[i] = c.Do(prog.Add, digits[i], c.Do(prog.Less, later, slots[i]))
			}
		}
	}
	changed, all := make([]int, l.Width), make([]int, l.Width)
	for slot, p := range c.places {
		all[p.word]++
		changed[p.word] += int(prog.Bit(digits[slot] != c.digits[slot]))
	}
	key, terms := slices.Clone(c.key0), make([][]prog.Term, l.Width)
	for slot, p := range slices.Backward(c.places) {
		digit := digits[slot]
		if 3*changed[p.word] <= 2*all[p.word] {
			digit = c.Do(prog.Sub, digit, c.digits[slot])
		} else {
			key[p.word] = c.Const(0)
		}
		terms[p.word] = append(terms[p.word], prog.Term{Reg: digit, Weight: int64(p.weight)})
	}
	for word := range key {
		key[word] = c.Do(prog.Add, key[word], c.Sum(terms[word]))
	}
	return c.patch(key, kept)
}

// A place is where a slot's digit is in the key. One that can only be 0 has no weight.
type place struct {
	word          int
	weight, radix uint64
}

func (p place) isBits() bool {
	return bits.OnesCount64(p.weight) == 1 && bits.OnesCount64(p.radix) == 1
}

func placesOf(l *state.Layout) []place {
	places := make([]place, l.Slots)
	for _, limb := range l.Limbs {
		for _, d := range limb.Digits {
			places[d.Slot] = place{limb.Word, limb.Weight * d.Weight, d.Radix}
		}
	}
	return places
}
