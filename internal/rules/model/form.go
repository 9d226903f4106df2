package model

import (
	"errors"
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/fewest/fewest/internal/rules/front"
	"github.com/fewest/fewest/internal/rules/state"
	"github.com/fewest/fewest/internal/task"
)

// The pairs of a task take room by the square of its variables.
const mostVariables = 256

// A form is a layout's slots as variables, placed as in the sparse layout. A slot is one variable, or else one for each bit.
type form struct {
	*state.Layout
	variables []task.Variable
	sizes     []int
	firsts    []int // of each slot's variables, and then their number
}

func formOf(l *state.Layout) (*form, error) {
	f := &form{Layout: l, firsts: []int{0}}
	for _, field := range l.Fields {
		if err := f.add(field.Name, field.Name, field.Domain); err != nil {
			return nil, err
		}
	}
	if len(f.variables) == 0 {
		return nil, errors.New("the state has no parts")
	}
	for _, limb := range l.Sparse().Limbs {
		for _, d := range limb.Digits {
			for i := range f.firsts[d.Slot+1] - f.firsts[d.Slot] {
				at := f.firsts[d.Slot] + i
				v := &f.variables[at]
				v.Word, v.Shift, v.Bits = limb.Word, bits.TrailingZeros64(limb.Weight*d.Weight)+i, bits.Len(uint(f.sizes[at]-1))
			}
		}
	}
	return f, nil
}

func (f *form) add(field, name string, d *state.Domain) error {
	if d.Of != nil && d.Of.Has(state.Permutation) { // its slots are no permutation while it is not there
		return fmt.Errorf("%s has a varying number of permutations", field)
	}
	for i, item := range d.Items {
		index := strconv.Itoa(i)
		if d.Kind == state.Dict {
			index = d.Keys[i].String()
		}
		if err := f.add(field, name+"["+index+"]", item); err != nil {
			return err
		}
	}
	for i := 0; d.Items == nil && i < d.Slots; i++ {
		size, v := f.Sizes[len(f.firsts)-1], task.Variable{Field: field, Name: fmt.Sprintf("part %d of %s", i+1, name), Spell: strconv.Itoa}
		switch {
		case d.Kind == state.BitSet || size > task.MostValues && size&(size-1) == 0 && d.Kind == state.Range:
			for bit := range bits.Len64(uint64(size - 1)) {
				if v.Name = fmt.Sprintf("bit %d of %s", bit, name); d.Kind == state.BitSet {
					v.Name = fmt.Sprintf("(%v in %s)", d.Of.ValueOfRank(i*state.SlotBits+bit), name)
				}
				f.variables, f.sizes = append(f.variables, v), append(f.sizes, 2)
			}
		case size > task.MostValues:
			return fmt.Errorf("%s has a part with more than %d values", field, task.MostValues)
		default:
			if d.IsScalar() {
				v.Name, v.Spell = name, func(value int) string { return d.Value([]int64{int64(value)}).String() }
			}
			f.variables, f.sizes = append(f.variables, v), append(f.sizes, int(size))
		}
		if f.firsts = append(f.firsts, len(f.variables)); len(f.variables) > mostVariables {
			return fmt.Errorf("the state has more than %d parts", mostVariables)
		}
	}
	return nil
}

// fitting narrows a condition to the states that fit a pattern.
func (f *form) fitting(c task.Condition, p state.Pattern) task.Condition {
	for slot, value := range p {
		for v := f.firsts[slot]; value != state.Any && v < f.firsts[slot+1]; v++ {
			c[v], value = task.Only(int(value%int64(f.sizes[v]))), value/int64(f.sizes[v])
		}
	}
	return c
}

func (f *form) stateOf(key []uint64) []uint8 {
	return f.fitting(make(task.Condition, len(f.variables)), f.Unpack(key)).Least()
}

// shuffles returns those of some groups whose variables are whole slots.
func (f *form) shuffles(groups [][]int, start []uint8) (all []front.Shuffle) {
	for _, group := range groups {
		s := front.Shuffle{First: slices.Index(f.firsts, group[0])}
		for _, v := range group {
			s.Values = append(s.Values, int64(start[v]))
		}
		if slices.Sort(s.Values); s.First >= 0 && slices.Index(f.firsts, group[0]+len(group)) == s.First+len(group) {
			all = append(all, s)
		}
	}
	return all
}

// groups returns the variables of each permutation, of each other list that is one in some states, and of each remaining list of like items.
func (f *form) groups(states [][]uint8) (declared, likely, lists [][]int) {
	keeps := func(group []int) bool {
		sorted := func(s []uint8) []uint8 { return slices.Sorted(slices.Values(s[group[0]:][:len(group)])) }
		items := slices.Compact(sorted(states[0]))
		return !slices.ContainsFunc(states, func(s []uint8) bool { return !slices.Equal(sorted(s), items) })
	}
	var visit func(slot int, d *state.Domain)
	visit = func(slot int, d *state.Domain) {
		var group []int
		for v := f.firsts[slot]; v < f.firsts[slot+d.Slots]; v++ {
			group = append(group, v)
		}
		switch {
		case d.Kind == state.Permutation:
			declared = append(declared, group)
		case (d.Kind == state.Text || d.Kind == state.ListOf) && d.Slots > 3 && keeps(group[:1]) && keeps(group[1:]):
			likely = append(likely, group[:1], group[1:]) // a length that stays the same is a permutation of one item
		case d.Slots < 2 || d.Items == nil:
		case d.Slots > 2 && !d.Has(state.Permutation) && keeps(group):
			likely = append(likely, group)
		case len(group) == d.Slots && !slices.ContainsFunc(d.Items, func(item *state.Domain) bool { return !item.IsScalar() || item.Size != d.Items[0].Size }):
			lists = append(lists, group)
		default:
			for _, item := range d.Items {
				visit(slot, item)
				slot += item.Slots
			}
		}
	}
	for _, field := range f.Fields {
		visit(field.Slot, field.Domain)
	}
	return declared, likely, lists
}
