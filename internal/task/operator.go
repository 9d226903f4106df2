package task

import (
	"encoding/binary"
	"slices"
)

// An Operator is one case of a move.
type Operator struct {
	Pre     Condition
	Effects []Effect // in the order of their variables; the others keep their values
	Cost    int64
	Move    int // its place among those that the puzzle declares
}

// An Effect sets Var to what Map makes of the old value of From. If From is Nowhere, it is any value of Among.
type Effect struct {
	Var, From int
	Map       []uint8
	Among     Set
}

// Nowhere is the source of an effect that no variable decides.
const Nowhere = -1

// Image returns the values that the effect can give where a condition holds.
func (e *Effect) Image(pre Condition) (image Set) {
	if e.From == Nowhere {
		return e.Among
	}
	for value := range pre[e.From].All() {
		image.Add(int(e.Map[value]))
	}
	return image
}

// Apply returns the value that an effect gives in a state. It must not be one among several.
func (e *Effect) Apply(state []uint8) uint8 {
	if e.From == Nowhere {
		return uint8(e.Among.Least())
	}
	return e.Map[state[e.From]]
}

// Changed returns the values of its variable that the effect might change.
func (e *Effect) Changed(pre Condition) (changed Set) {
	if e.From != e.Var {
		if image := e.Image(pre); image.Len() == 1 {
			return pre[e.Var].Minus(image)
		}
		return pre[e.Var]
	}
	for value := range pre[e.Var].All() {
		if int(e.Map[value]) != value {
			changed.Add(value)
		}
	}
	return changed
}

// Apply returns the state after o, whose effects must be sure.
func (o *Operator) Apply(state []uint8) []uint8 {
	after := slices.Clone(state)
	for i := range o.Effects {
		after[o.Effects[i].Var] = o.Effects[i].Apply(state)
	}
	return after
}

// After appends the values that each variable can have once o is applied where a condition holds.
func (o *Operator) After(dst, pre Condition) Condition {
	dst = append(dst, pre...)
	for i := range o.Effects {
		dst[len(dst)-len(pre)+o.Effects[i].Var] = o.Effects[i].Image(pre)
	}
	return dst
}

// Under returns o for a narrower precondition, with its effects in their simplest form.
func (o *Operator) Under(pre Condition) Operator {
	narrow := Operator{Pre: pre, Cost: o.Cost, Move: o.Move}
	for _, e := range o.Effects {
		if e.Changed(pre).IsEmpty() {
			continue
		}
		if image := e.Image(pre); image.Len() == 1 {
			e = Effect{Var: e.Var, From: Nowhere, Among: image}
		}
		narrow.Effects = append(narrow.Effects, e)
	}
	return narrow
}

// Onto returns what o does to some variables, which are numbered by their places in that list.
func (o *Operator) Onto(variables []int) Operator {
	part := Operator{Pre: o.Pre.Of(variables), Cost: o.Cost}
	for _, e := range o.Effects {
		at := slices.Index(variables, e.Var)
		if at < 0 {
			continue
		}
		from := slices.Index(variables, e.From)
		if from < 0 {
			e.Among, from = e.Image(o.Pre), Nowhere
		}
		part.Effects = append(part.Effects, Effect{at, from, e.Map, e.Among})
	}
	slices.SortFunc(part.Effects, func(a, b Effect) int { return a.Var - b.Var })
	return part
}

// forgetting returns a variable whose old value cannot be read from just one place after o, and
// some of its values to set apart. It reports false if there is none, and then o has an Inverse.
func (o *Operator) forgetting() (v int, apart Set, found bool) {
	readers := slices.Repeat([]int{1}, len(o.Pre))
	for i := range o.Effects {
		e := &o.Effects[i]
		if readers[e.Var]--; e.From == Nowhere {
			continue
		}
		readers[e.From]++
		if values := o.Pre[e.From]; e.Image(o.Pre).Len() < values.Len() {
			if changed := e.Changed(o.Pre); e.From == e.Var && changed != values {
				return e.From, changed, true
			}
			return e.From, Only(values.Least()), true
		}
	}
	for v, n := range readers {
		if n != 1 && o.Pre[v].Len() > 1 {
			return v, Only(o.Pre[v].Least()), true
		}
	}
	return 0, Set{}, false
}

// Split hands use the cases of o that each have an Inverse, less those that change nothing.
// Narrow may cut down each precondition, and reports whether anything is left of it.
func (o *Operator) Split(work *Work, narrow func(Condition) bool, use func(Operator)) {
	work.Spend(len(o.Pre)*4 + len(o.Effects)*32)
	pre := slices.Clone(o.Pre)
	if !narrow(pre) {
		return
	}
	one := o.Under(pre)
	if len(one.Effects) == 0 {
		return
	}
	v, apart, found := one.forgetting()
	if !found {
		use(one)
		return
	}
	for _, values := range []Set{apart, pre[v].Minus(apart)} {
		one.Pre = pre.With(v, values)
		one.Split(work, narrow, use)
	}
}

// Inverse returns the operator that leads from each state after o to the one before. It is for a case from Split.
func (o *Operator) Inverse() Operator {
	back := Operator{Pre: o.After(nil, o.Pre), Cost: o.Cost}
	for _, e := range o.Effects {
		undo := Effect{Var: e.Var, From: Nowhere, Among: o.Pre[e.Var]}
		if at := slices.IndexFunc(o.Effects, func(reader Effect) bool { return reader.From == e.Var }); at >= 0 {
			reader := o.Effects[at]
			undo = Effect{Var: e.Var, From: reader.Var, Map: make([]uint8, MostValues)}
			for value := range o.Pre[e.Var].All() {
				undo.Map[reader.Map[value]] = uint8(value)
			}
		}
		back.Effects = append(back.Effects, undo)
	}
	return back
}

// AppendName appends the same for operators that do the same in the same states, whatever they cost.
func (o *Operator) AppendName(dst []byte) []byte { return o.appendEffects(o.Pre.AppendName(dst)) }

// deed is the same for operators that do the same thing at the same cost, wherever they apply.
func (o *Operator) deed() string { return string(o.appendEffects(binary.AppendVarint(nil, o.Cost))) }

func (o *Operator) appendEffects(dst []byte) []byte {
	dst = binary.AppendVarint(dst, int64(len(o.Effects)))
	for _, e := range o.Effects {
		dst = binary.AppendVarint(binary.AppendVarint(dst, int64(e.Var)), int64(e.From))
		if e.From == Nowhere {
			dst = Condition{e.Among}.AppendName(dst)
			continue
		}
		dst = o.Pre[e.From : e.From+1].AppendName(dst)
		for value := range o.Pre[e.From].All() {
			dst = append(dst, e.Map[value])
		}
	}
	return dst
}
