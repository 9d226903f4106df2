package flatten

import (
	"math"
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/state"
)

// Wiring is a Layout's Unpack and Pack in the IR.
type Wiring struct {
	*ir.Builder
	Layout *state.Layout
	Words  []*ir.Node // of the key that a program is run on
	Slots  []*ir.Node // of that key

	limbs, digits []*ir.Node
}

// Wire returns a new builder with the slots of its input.
func Wire(l *state.Layout) *Wiring {
	b := ir.NewBuilder()
	w := &Wiring{Builder: b, Layout: l}
	w.Words, w.digits = slices.Repeat([]*ir.Node{b.False}, l.Width), slices.Repeat([]*ir.Node{b.False}, l.Slots)
	for _, limb := range l.Limbs {
		if last := limb.Weight*limb.Span - 1; limb.Top && last > math.MaxInt64 {
			w.Words[limb.Word] = b.Input(limb.Word, math.MinInt64, math.MaxInt64)
		} else if limb.Top {
			w.Words[limb.Word] = b.Input(limb.Word, 0, int64(last))
		}
	}
	for _, limb := range l.Limbs {
		whole := w.part(w.Words[limb.Word], limb.Weight, limb.Span)
		w.limbs = append(w.limbs, whole)
		for _, d := range limb.Digits {
			// A sparse layout has room for digits that no key holds; the bound keeps them out of the ranges.
			w.digits[d.Slot] = b.With(ir.Min, w.part(whole, d.Weight, d.Radix), l.Sizes[d.Slot]-1)
		}
	}
	w.Slots = slices.Clone(w.digits)
	for _, o := range l.Orders {
		items := w.Slots[o.Slot:][:o.Length]
		for i, item := range slices.Backward(items) {
			for j := i + 1; j < len(items); j++ {
				items[j] = b.Do(ir.Add, items[j], b.Do(ir.Less, b.With(ir.Sub, item, 1), items[j]))
			}
		}
	}
	return w
}

// part returns n / weight % span.
func (w *Wiring) part(n *ir.Node, weight, span uint64) *ir.Node {
	if weight&(weight-1) == 0 {
		n = w.With(ir.Shr, n, int64(bits.TrailingZeros64(weight)))
	} else {
		n = w.With(ir.Div, n, int64(weight))
	}
	if span&(span-1) == 0 {
		return w.With(ir.And, n, int64(span-1))
	}
	return w.With(ir.Mod, n, int64(span))
}

// Pack returns the words of the key with the given slots. They mean nothing where a slot is outside its domain.
func (w *Wiring) Pack(slots []*ir.Node) []*ir.Node {
	digits := slices.Clone(slots)
	for _, o := range w.Layout.Orders {
		w.lehmer(digits[o.Slot:][:o.Length], slots[o.Slot:][:o.Length], o.Slot)
	}
	words := slices.Clone(w.Words)
	for i, limb := range w.Layout.Limbs {
		if limb.Top && limb.Weight == 1 {
			words[limb.Word] = w.packLimb(limb, w.limbs[i], w.False, digits)
		} else {
			words[limb.Word] = w.MulAdd(w.packLimb(limb, w.False, w.limbs[i], digits), int64(limb.Weight), words[limb.Word])
		}
	}
	return words
}

// Repack returns the words of the input's key in another layout.
func (w *Wiring) Repack(to *state.Layout) []*ir.Node {
	zeros := func(n int) []*ir.Node { return slices.Repeat([]*ir.Node{w.False}, n) }
	first := Wiring{w.Builder, to, zeros(to.Width), zeros(to.Slots), zeros(len(to.Limbs)), zeros(to.Slots)}
	return first.Pack(w.Slots)
}

// lehmer sets each digit to the number of later items that are smaller. In a
// tail that has not moved, those are the old digits.
func (w *Wiring) lehmer(digits, items []*ir.Node, slot int) {
	moved := len(items)
	for moved > 0 && items[moved-1] == w.Slots[slot+moved-1] {
		moved--
		digits[moved] = w.digits[slot+moved]
	}
	for i, item := range items[:moved] {
		// The smaller items are either before or after, and the shorter side is counted.
		op, count, others := ir.Add, w.False, items[i+1:]
		if i < len(others) {
			op, count, others = ir.Sub, item, items[:i]
		}
		for _, other := range others {
			count = w.Do(op, count, w.Do(ir.Less, other, item))
		}
		digits[i] = count
	}
}

// packLimb returns the new limb, or how much it changes: one of kept and taken is the old
// limb, and the other 0. It adds up the changes where they are few, and otherwise starts afresh.
func (w *Wiring) packLimb(limb state.Limb, kept, taken *ir.Node, digits []*ir.Node) *ir.Node {
	var changed []state.Digit
	costly := 0
	for _, d := range limb.Digits {
		if digits[d.Slot] == w.digits[d.Slot] {
			continue
		}
		if changed = append(changed, d); w.Do(ir.Sub, digits[d.Slot], w.digits[d.Slot]).Op != ir.Const {
			costly++
		}
	}
	if len(changed) == 0 {
		return kept
	}
	if 2*costly < len(limb.Digits) {
		for _, d := range changed {
			kept = w.MulAdd(w.Do(ir.Sub, digits[d.Slot], w.digits[d.Slot]), int64(d.Weight), kept)
		}
		return kept
	}
	whole := w.False
	for _, d := range limb.Digits {
		whole = w.MulAdd(digits[d.Slot], int64(d.Weight), whole)
	}
	return w.Do(ir.Sub, whole, taken)
}

// Matches is Pattern.Matches in the IR.
func (w *Wiring) Matches(p state.Pattern) *ir.Node {
	all := w.True
	for slot, want := range p {
		if want != state.Any {
			all = w.Do(ir.And, all, w.With(ir.Equal, w.Slots[slot], want))
		}
	}
	return all
}
