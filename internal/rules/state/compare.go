package state

import (
	"math/bits"
	"slices"
)

// Differs returns a test of whether two keys have different values in a field. It unpacks neither.
func (l *Layout) Differs(f Field) func(a, b []uint64) bool {
	type digits struct{ word, weight, span uint64 }
	var runs []digits
	for _, limb := range l.Limbs {
		run := digits{word: uint64(limb.Word), span: 1}
		for _, d := range slices.Backward(limb.Digits) {
			if f.Slot <= d.Slot && d.Slot < f.Slot+f.Slots {
				run.weight, run.span = limb.Weight*d.Weight, run.span*d.Radix
			}
		}
		if run.span > 1 {
			runs = append(runs, run)
		}
	}
	return func(a, b []uint64) bool {
		for _, r := range runs {
			if x, y := a[r.word], b[r.word]; x != y && x/r.weight%r.span != y/r.weight%r.span {
				return true
			}
		}
		return false
	}
}

// Differences counts the parts of a state that do not fit a pattern: its values, the items of its lists, and the members of its sets.
func (l *Layout) Differences(p Pattern, slots []int64) (n int) {
	for _, f := range l.Fields {
		if f.Slots > 0 && p[f.Slot] != Any {
			n += f.differences(p[f.Slot:], slots[f.Slot:])
		}
	}
	return n
}

func (d *Domain) differences(a, b []int64) (n int) {
	switch d.Kind {
	case List, Permutation, Tuple, Dict:
		for _, item := range d.Items {
			n, a, b = n+item.differences(a, b), a[item.Slots:], b[item.Slots:]
		}
	case BitSet:
		for i := range d.Slots {
			n += bits.OnesCount64(uint64(a[i] ^ b[i]))
		}
	case ListOf, Text:
		n = int(max(a[0], b[0]) - min(a[0], b[0]))
		for i := range int(min(a[0], b[0])) {
			n += d.Of.differences(d.itemSlots(a, i), d.itemSlots(b, i))
		}
	case Set:
		n = int(a[0] + b[0])
		for i := range int(a[0] * b[0]) {
			if slices.Equal(d.itemSlots(a, i/int(b[0])), d.itemSlots(b, i%int(b[0]))) {
				n -= 2
			}
		}
	default:
		if !slices.Equal(a[:d.Slots], b[:d.Slots]) {
			n = 1
		}
	}
	return n
}
