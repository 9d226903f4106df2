package state

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

const (
	// SlotBits is how many of a BitSet's bits each slot holds.
	SlotBits = 16
	// A set out of this many values is always a BitSet, which is the quicker to use.
	alwaysBits = 256
)

// NoMost stands for the most of a set that was given none.
const NoMost = math.MaxInt

// NewListOf returns the domain of the lists of up to most items.
func NewListOf(of *Domain, most int) (*Domain, error) { return newCollection(ListOf, of, most) }

// NewText returns the domain of the strings of up to most letters. A letter may be given twice.
func NewText(letters string, most int) (*Domain, error) {
	if letters == "" || !utf8.ValidString(letters) {
		return nil, errors.New(`it needs some letters, as in text_of("abc", 5)`)
	}
	var values []starlark.Value
	seen := map[rune]bool{}
	for _, letter := range letters {
		if !seen[letter] {
			values, seen[letter] = append(values, starlark.String(letter)), true
		}
	}
	of, err := NewOneOf(values)
	if err != nil {
		return nil, err
	}
	return newCollection(Text, of, most)
}

// NewSet returns the domain of the sets of up to most items, packed in whichever way is the smaller.
func NewSet(of *Domain, most int) (*Domain, error) {
	if !of.hashable() {
		return nil, fmt.Errorf("a set cannot hold %v, whose values can change; it can hold numbers, bools, one_of, text_of and tuples of those", of)
	}
	count := of.count()
	switch {
	case most < 0 || count > MostBits && most != NoMost:
		return newCollection(Set, of, int(min(float64(most), count)))
	case count > MostBits:
		return nil, fmt.Errorf("say how many items a set out of %v can have, as in most = 3", of)
	}
	n := int(count)
	if most = min(most, n); n > alwaysBits && count > math.Log2(float64(most+1))+float64(most)*of.bits(false) {
		return newCollection(Set, of, most)
	}
	return &Domain{Kind: BitSet, Of: of, Most: most, Count: n, Slots: (n + SlotBits - 1) / SlotBits, HasChoices: of.HasChoices, depth: of.depth + 1}, nil
}

func newCollection(kind Kind, of *Domain, most int) (*Domain, error) {
	switch {
	case most < 0:
		return nil, fmt.Errorf("most is %d, and cannot be negative", most)
	case most > mostSlots || most*of.Slots > 2*mostSlots:
		return nil, errTooManyParts
	case of.depth >= mostNesting:
		return nil, errTooNested
	}
	return &Domain{Kind: kind, Of: of, Most: most, Slots: 1 + most*of.Slots, HasChoices: of.HasChoices, depth: of.depth + 1}, nil
}

func (d *Domain) hashable() bool {
	if d.Kind == Tuple {
		return !slices.ContainsFunc(d.Items, func(item *Domain) bool { return !item.hashable() })
	}
	return d.IsScalar() || d.Kind == Int || d.Kind == Text
}

// count returns how many values a hashable domain has, or infinity if they have no ranks.
func (d *Domain) count() float64 {
	if d.IsScalar() {
		return float64(d.Size)
	}
	if d.Kind != Tuple {
		return math.Inf(1)
	}
	count := 1.0
	for _, item := range d.Items {
		count *= item.count()
	}
	return count
}

// ValueOfRank returns the value that a bit stands for. The domain is a BitSet's Of.
func (d *Domain) ValueOfRank(r int) starlark.Value {
	slots := d.appendSizes(nil)
	for i, size := range slices.Backward(slots) {
		r, slots[i] = r/int(size), int64(r)%size
	}
	return d.member(slots)
}

// appendSizes appends the size of each of the domain's slots.
func (d *Domain) appendSizes(sizes []int64) []int64 {
	switch d.Kind {
	case Range, Bool, OneOf:
		return append(sizes, d.Size)
	case Int:
		return append(sizes, 1<<32, 1<<32)
	case BitSet:
		for left := d.Count; left > 0; left -= SlotBits {
			sizes = append(sizes, 1<<min(left, SlotBits))
		}
	case ListOf, Text, Set:
		sizes = append(sizes, int64(d.Most+1))
		for range d.Most {
			sizes = d.Of.appendSizes(sizes)
		}
	}
	for _, item := range d.Items {
		sizes = item.appendSizes(sizes)
	}
	return sizes
}

// itemSlots returns the slots of an item, among those of a ListOf, a Text or a Set.
func (d *Domain) itemSlots(slots []int64, i int) []int64 { return slots[1+i*d.Of.Slots:][:d.Of.Slots] }
