package model

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/task"
)

// addMove adds the cases of a move. If they are too many, it leaves some effects open, and then some conditions.
func (b *builder) addMove(fn function) error {
	before := len(b.Operators)
	if b.each(fn, prog.Plain, false, b.settle) {
		return nil
	}
	err := b.tooMany(fn)
	for _, rough := range []bool{false, true} {
		if b.Operators = b.Operators[:before]; b.each(fn, prog.Plain, rough, func(results []*ir.Node) { b.addOperator(b.unsorted(results)) }) {
			return nil
		}
	}
	return err
}

// settle splits the box until the cost is constant, and each other result reads at most one variable of the state.
func (b *builder) settle(results []*ir.Node) {
	plain := b.unsorted(results)
	for i, n := range plain {
		if v := b.evaluate(n); !v.isConstant() && (!b.isEffect(v) || i == len(b.Variables)) {
			b.split(n, func() { b.settle(results) })
			return
		}
	}
	b.addOperator(plain)
}

func (b *builder) isEffect(v value) bool { return v.table != nil && v.variable < len(b.Variables) }

// addOperator adds the case for the box. It leaves out the states whose results are outside their domains, as the move fails on those.
func (b *builder) addOperator(results []*ir.Node) {
	n := len(b.Variables)
	b.work.Spend(16 * n)
	o := task.Operator{Pre: slices.Clone(b.box[:n]), Cost: max(b.evaluate(results[n]).lo, 0), Move: b.Moves}
	for variable, result := range results[:n] {
		if result == b.code.Slots[variable] {
			continue
		}
		v, size := b.evaluate(result), int64(b.radixes[variable])
		e := task.Effect{Var: variable, From: task.Nowhere}
		if b.isEffect(v) {
			e.From, e.Map = v.variable, make([]uint8, len(v.table))
			for x := range v.over.All() {
				if e.Map[x] = uint8(v.table[x]); v.table[x] < 0 || v.table[x] >= size {
					o.Pre[e.From] = o.Pre[e.From].Minus(task.Only(x))
				}
			}
		} else if e.Among = task.Below(int(min(max(v.hi, -1), size-1) + 1)).Minus(task.Below(int(min(v.lo, size)))); e.Among.IsEmpty() {
			return
		}
		o.Effects = append(o.Effects, e)
	}
	if !o.Pre.IsEmpty() {
		b.Operators = append(b.Operators, o.Under(o.Pre))
	}
}

// unsorted returns a move's results with any list that it sorts left as it was before, and notes that list as a bag.
func (b *builder) unsorted(results []*ir.Node) []*ir.Node {
	for _, list := range b.lists {
		items := b.peel(results[list[0]:][:len(list)])
		if items == nil {
			continue
		}
		if !slices.ContainsFunc(b.Bags, func(bag []int) bool { return bag[0] == list[0] }) {
			b.Bags = append(b.Bags, list)
		}
		// An item that has not changed goes back to its own place, and the rest fill the gaps.
		results = slices.Clone(results)
		var gaps []int
		for _, variable := range list {
			at := slices.IndexFunc(items, func(item *ir.Node) bool {
				v := b.evaluate(item)
				return v.table != nil && v.variable == variable || v.isConstant() && b.box[variable] == task.Only(int(uint8(v.lo)))
			})
			if at < 0 {
				gaps = append(gaps, variable)
				continue
			}
			results[variable] = items[at]
			items = slices.Delete(items, at, at+1)
		}
		for i, variable := range gaps {
			results[variable] = items[i]
		}
	}
	return results
}

// peel undoes a sorting network: the least and the greatest of two values are those two. It returns nil if there is none.
func (b *builder) peel(sorted []*ir.Node) (items []*ir.Node) {
	type term struct {
		*ir.Node
		plus int64
	}
	resolve := func(t term) term {
		for {
			b.work.Spend(4)
			if t.Op == ir.Add && t.Args[1].Op == ir.Const {
				t = term{t.Args[0], t.plus + t.Args[1].Value}
			} else if t.Op != ir.Select {
				return t
			} else if test := b.evaluate(t.Args[0]); test.isConstant() {
				t.Node = t.Args[2-ir.Bit[int32](test.lo != 0)]
			} else {
				return t
			}
		}
	}
	terms, peeled := make([]term, len(sorted)), false
	for i, n := range sorted {
		terms[i] = resolve(term{n, 0})
	}
	for i := 0; i < len(terms); i++ {
		low := terms[i]
		if low.Op != ir.Min {
			continue
		}
		if j := slices.IndexFunc(terms, func(high term) bool { return high.Op == ir.Max && high.Args == low.Args && high.plus == low.plus }); j >= 0 {
			terms[i], terms[j] = resolve(term{low.Args[0], low.plus}), resolve(term{low.Args[1], low.plus})
			i, peeled = -1, true
		}
	}
	for i := 0; peeled && i < len(terms); i++ {
		items = append(items, b.code.With(ir.Add, terms[i].Node, terms[i].plus))
	}
	return items
}
