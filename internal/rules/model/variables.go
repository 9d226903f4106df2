package model

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/fewest/fewest/internal/rules/state"
	"github.com/fewest/fewest/internal/task"
)

// variablesOf returns one for each slot, placed as in the sparse layout.
func variablesOf(l *state.Layout) (variables []task.Variable, err error) {
	if l.Slots == 0 || l.Slots > mostVariables {
		return nil, fmt.Errorf("the state has %d parts, and a model takes from 1 to %d", l.Slots, mostVariables)
	}
	for _, f := range l.Fields {
		variables = appendVariables(variables, f.Name, f.Name, f.Domain)
		if slices.Max(append(l.Sizes[f.Slot:][:f.Slots:f.Slots], 0)) > task.MostValues {
			return nil, fmt.Errorf("%s has a part with more than %d values, the most that a model takes", f.Name, task.MostValues)
		}
		// Its slots are no permutation while it is not there.
		if holdsUnsure(f.Domain) {
			return nil, fmt.Errorf("%s has a varying number of permutations", f.Name)
		}
	}
	for _, limb := range l.Sparse().Limbs {
		for _, d := range limb.Digits {
			v := &variables[d.Slot]
			v.Word, v.Shift, v.Bits = limb.Word, bits.TrailingZeros64(limb.Weight*d.Weight), bits.TrailingZeros64(d.Radix)
		}
	}
	return variables, nil
}

func holdsUnsure(d *state.Domain) bool {
	return d.Of != nil && d.Of.Has(state.Permutation) || slices.ContainsFunc(d.Items, holdsUnsure)
}

func appendVariables(dst []task.Variable, field, name string, d *state.Domain) []task.Variable {
	if d.IsScalar() {
		return append(dst, task.Variable{Field: field, Name: name, Spell: func(value int) string { return d.Value([]int64{int64(value)}).String() }})
	}
	for i, item := range d.Items {
		index := strconv.Itoa(i)
		if d.Kind == state.Dict {
			index = d.Keys[i].String()
		}
		dst = appendVariables(dst, field, name+"["+index+"]", item)
	}
	for i := 0; d.Items == nil && i < d.Slots; i++ {
		dst = append(dst, task.Variable{Field: field, Name: fmt.Sprintf("part %d of %s", i+1, name), Spell: strconv.Itoa})
	}
	return dst
}

// groupsOf returns the variables of each permutation, of each other field that is one in some states, and of each remaining list.
func groupsOf(l *state.Layout, keys []uint64) (declared, likely, lists [][]int) {
	var states [][]int64
	for key := range slices.Chunk(keys, l.Width) {
		states = append(states, l.Unpack(key))
	}
	var visit func(first int, d *state.Domain)
	visit = func(first int, d *state.Domain) {
		group := make([]int, d.Slots)
		for i := range group {
			group[i] = first + i
		}
		sorted := func(slots []int64) []int64 { return slices.Sorted(slices.Values(slots[first:][:d.Slots])) }
		items := slices.Compact(sorted(states[0]))
		switch {
		case d.Kind == state.Permutation:
			declared = append(declared, group)
		case d.Slots < 2 || d.Items == nil:
		case d.Slots > 2 && !d.Has(state.Permutation) && !slices.ContainsFunc(states, func(slots []int64) bool { return !slices.Equal(sorted(slots), items) }):
			likely = append(likely, group)
		case !slices.ContainsFunc(d.Items, func(item *state.Domain) bool { return !item.IsScalar() || item.Size != d.Items[0].Size }):
			lists = append(lists, group)
		default:
			for _, item := range d.Items {
				visit(first, item)
				first += item.Slots
			}
		}
	}
	for _, f := range l.Fields {
		visit(f.Slot, f.Domain)
	}
	return declared, likely, lists
}
