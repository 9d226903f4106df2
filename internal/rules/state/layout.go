package state

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"go.starlark.net/starlark"
)

const (
	// A space of up to this many states is ranked with no gaps, for bitmaps.
	mostRanked = 1 << 40
	// A limb holds at most this many values, so that sums of limbs fit 32-bit lanes.
	limbSpan = 1 << 29
	// Ranking a permutation takes time that grows with the square of its length.
	longestRanked = 25
)

// A Layout says how states pack into keys.
//
// Each slot is a digit, and a key is the digits read as a number of mixed
// radix, over as many words as it takes. A dense layout gives a digit the size
// of its domain as its radix, and a permutation its Lehmer code. Otherwise
// radixes are powers of two, which are quicker to unpack.
type Layout struct {
	Fields []Field
	Slots  int
	Width  int
	Size   uint64 // if not 0, keys are ranks below it

	Sizes  []int64 // of each slot
	Orders []Order
	Limbs  []Limb
	dense  bool
}

// A Field is a named part of the state, whose slots begin at Slot.
type Field struct {
	Name string
	*Domain
	Slot int
}

// An Order is the slots of a permutation.
type Order struct{ Slot, Length int }

// A Limb is a run of digits within a word.
type Limb struct {
	Word         int
	Weight, Span uint64
	Digits       []Digit // the lowest first
	Top          bool    // nothing lies above it in its word
}

// A Digit is a slot's place in a limb.
type Digit struct {
	Slot          int
	Radix, Weight uint64
}

// Encode sets the field's slots, among those of a whole state, from a value.
func (f Field) Encode(slots []int64, v starlark.Value) *OutsideError {
	err := f.Domain.Encode(slots[f.Slot:], v)
	if err != nil {
		err.Field = f.Name
	}
	return err
}

// NewLayout packs fields into the fewest words.
func NewLayout(fields []Field) (*Layout, error) {
	l, need := Layout{Fields: fields}, 0.0
	for i := range fields {
		fields[i].Slot, need = len(l.Sizes), need+fields[i].bits(true)
		l.addSlots(fields[i].Domain)
	}
	if need > MostBits+1e-6 {
		return nil, fmt.Errorf("the state needs %.0f bits, and can have at most %d", math.Ceil(need), MostBits)
	}
	l.Slots = len(l.Sizes)
	dense, sparse := l.arranged(true), l.arranged(false)
	if dense.Size > 0 && dense.Size <= mostRanked || dense.Width < sparse.Width {
		return dense, nil
	}
	return sparse, nil
}

// Sparse returns the layout of the same slots in which each has bits of its own. That may be l itself.
func (l *Layout) Sparse() *Layout {
	if !l.dense {
		return l
	}
	return Layout{Fields: l.Fields, Slots: l.Slots, Sizes: l.Sizes}.arranged(false)
}

func (l *Layout) addSlots(d *Domain) {
	switch {
	case d.Items == nil:
		l.Sizes = d.appendSizes(l.Sizes)
	case d.Kind == Permutation && d.Slots <= longestRanked:
		l.Orders = append(l.Orders, Order{len(l.Sizes), d.Slots})
	}
	for _, item := range d.Items {
		l.addSlots(item)
	}
}

// arranged places the digits, the last slot lowest, so that keys sort as their states do.
func (l Layout) arranged(dense bool) *Layout {
	if l.dense = dense; !dense {
		l.Orders = nil
	}
	filled := uint64(1) // the values in the current word; 0 once it has all 2^64
	for slot, radix := range slices.Backward(l.radixes()) {
		if radix == 1 {
			continue
		}
		over, grown := bits.Mul64(filled, radix)
		full := filled == 0 || dense && (over > 0 || grown > 1<<63) || over > 1 || over == 1 && grown > 0
		if full {
			l.Width, filled, grown = l.Width+1, 1, radix
		}
		if len(l.Limbs) == 0 || full || l.Limbs[len(l.Limbs)-1].Span > limbSpan/radix {
			l.Limbs = append(l.Limbs, Limb{Word: l.Width, Weight: filled, Span: 1})
		}
		current := &l.Limbs[len(l.Limbs)-1]
		current.Digits = append(current.Digits, Digit{slot, radix, current.Span})
		current.Span, filled = current.Span*radix, grown
	}
	for i := range l.Limbs {
		l.Limbs[i].Top = i == len(l.Limbs)-1 || l.Limbs[i+1].Word != l.Limbs[i].Word
		l.Limbs[i].Word = l.Width - l.Limbs[i].Word
	}
	if l.Width++; l.Width == 1 && dense {
		l.Size = filled
	}
	return &l
}

func (l *Layout) radixes() []uint64 {
	radixes := make([]uint64, len(l.Sizes))
	for slot, size := range l.Sizes {
		if radixes[slot] = uint64(size); !l.dense {
			radixes[slot] = 1 << bits.Len64(uint64(size)-1)
		}
	}
	for _, o := range l.Orders {
		for i := range o.Length {
			radixes[o.Slot+i] = uint64(o.Length - i)
		}
	}
	return radixes
}

// Pack returns the key of a state's slots.
func (l *Layout) Pack(slots []int64) []uint64 {
	digits, key := slices.Clone(slots), make([]uint64, l.Width)
	for _, o := range l.Orders {
		for i := o.Slot; i < o.Slot+o.Length; i++ {
			digits[i] = 0
			for _, later := range slots[i : o.Slot+o.Length] {
				if later < slots[i] {
					digits[i]++
				}
			}
		}
	}
	for _, limb := range l.Limbs {
		for _, d := range limb.Digits {
			key[limb.Word] += uint64(digits[d.Slot]) * d.Weight * limb.Weight
		}
	}
	return key
}

// Unpack undoes Pack.
func (l *Layout) Unpack(key []uint64) []int64 {
	slots := make([]int64, l.Slots)
	for _, limb := range l.Limbs {
		for _, d := range limb.Digits {
			slots[d.Slot] = int64(key[limb.Word] / limb.Weight / d.Weight % d.Radix)
		}
	}
	for _, o := range l.Orders {
		for i := o.Slot + o.Length - 1; i >= o.Slot; i-- {
			for j := i + 1; j < o.Slot+o.Length; j++ {
				if slots[j] >= slots[i] {
					slots[j]++
				}
			}
		}
	}
	return slots
}

// Format returns the state with a key, as it is typed.
func (l *Layout) Format(key []uint64) string { return l.NewValue(key).String() }
