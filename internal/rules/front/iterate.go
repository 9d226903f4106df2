package front

import (
	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

// An iteration is a list or a set that a loop is going through, and that must not change.
type iteration struct {
	list
	outer *iteration
}

// each compiles a body for the items of an iterable. The order is not kept unless it is asked for.
func (c *compiler) each(v value, inOrder bool, body func(item value)) {
	outer := c.scope
	switch it := v.(type) {
	case dict:
		c.each(it.keys, true, body)
	case bitSet:
		c.iterating = &iteration{list{address: it.address, class: it.class}, c.iterating}
		c.eachInSet(it, inOrder, body)
	case span:
		c.eachInSpan(it, body)
	case constant:
		c.eachInConstant(it, body)
	case tuple:
		c.unroll(it, body)
	case list:
		c.iterating = &iteration{it, c.iterating}
		if it.flavour == asText {
			c.fail()
		} else if it.virtual == nil {
			c.eachByIndex(it, body)
		} else if items := c.itemsOn(it.virtual, nil); c.mayUnroll(len(items), mostUnrolled) {
			c.unroll(items, body)
		} else {
			panic(it.virtual.materialise())
		}
	default:
		c.fail()
	}
	c.iterating, c.copies = outer.iterating, outer.copies
}

// mayUnroll reports whether a loop is short, and the loops around it are not already unrolled too far.
func (c *compiler) mayUnroll(n, most int) bool {
	if c.flat {
		return n*c.copies <= 64*mostUnrolled
	}
	return n <= 1 || n <= most && n*c.copies <= 4*mostUnrolled
}

func (c *compiler) unroll(items []value, body func(item value)) {
	c.copies *= max(1, len(items))
	for _, item := range items {
		if m, ok := item.(maybe); ok {
			c.when(m.present, func() { body(m.value) })
		} else {
			body(item)
		}
	}
}

// Beyond this many turns, a loop that could be unrolled is no faster for it. One of the prelude's
// is, for four times as many, since the list that it makes can then be virtual.
const worthUnrolling = 8

func (c *compiler) eachByIndex(v value, body func(item value)) {
	n := c.length(v)
	if turns, ok := c.Value(n); ok && c.mayUnroll(int(turns), worthUnrolling<<(2*prog.Bit(c.frame.inPrelude))) {
		c.copies *= max(1, int(turns))
		for i := range turns {
			body(c.item(v, c.Const(i)))
		}
		return
	}
	c.eachInSpan(span{c.number(0), c.integer(n), 1}, func(i value) { body(c.item(v, c.use(i.(integer)))) })
}

func (c *compiler) eachInSpan(s span, body func(item value)) {
	start, stop := c.use(s.start), c.use(s.stop)
	all := prog.Range{Lo: c.Range(start).Lo, Hi: c.Range(stop).Hi}
	if turns := c.Range(c.length(s)).Hi; !c.flat && turns <= mostPeeled && int(turns)*c.copies <= mostUnrolled && all.Within(-1<<61, 1<<61) {
		c.peel(s, turns, body)
		return
	}
	if !c.flat || s.step != 1 || all.Hi >= all.Lo && all.Size() > mostPickedFlat {
		c.count(start, stop, s.step, func(i prog.Reg) { body(c.integer(i)) })
		return
	}
	var items []value
	for i := all.Lo; i < all.Hi; i++ {
		items = append(items, maybe{c.Do(prog.And, c.With(prog.AtMost, start, i), c.Do(prog.Less, c.Const(i), stop)), c.integer(c.Const(i))})
	}
	c.unroll(items, body)
}

// A loop whose turns depend on the state is unrolled if it has at most this many.
const mostPeeled = 6

func (c *compiler) peel(s span, turns int64, body func(item value)) {
	c.copies *= max(1, int(turns))
	c.breakable(func(end *label) {
		for turn := range turns {
			i := c.With(prog.Add, c.use(s.start), turn*s.step)
			if s.step > 0 {
				c.jumpIf(c.Do(prog.AtMost, c.use(s.stop), i), end, nil)
			} else {
				c.jumpIf(c.Do(prog.AtMost, i, c.use(s.stop)), end, nil)
			}
			body(c.integer(i))
		}
	})
}

func (c *compiler) eachInConstant(k constant, body func(item value)) {
	one, fixed := c.known(k)
	if r, ok := one.(starlark.Indexable); fixed && ok && r.Type() == "range" && !c.mayUnroll(r.Len(), 2*worthUnrolling) {
		first, second := c.lift(r.Index(0)).(integer), c.lift(r.Index(1)).(integer)
		c.eachInSpan(span{first, c.integer(c.Const(first.Lo + int64(r.Len())*(second.Lo-first.Lo))), second.Lo - first.Lo}, body)
		return
	}
	if fixed && c.mayUnroll(starlark.Len(one), 2*worthUnrolling) {
		if items, ok := c.items(k); ok {
			c.unroll(items, body)
			return
		}
	}
	c.eachByIndex(c.sequenceOf(k), body)
}

// sequenceOf turns constant iterables into ones that can be indexed.
func (c *compiler) sequenceOf(k constant) value {
	if k.among.kind == "list" || k.among.kind == "tuple" {
		return k
	}
	all, _ := c.tabulate("tuple", func(x []starlark.Value) (starlark.Value, error) {
		if _, iterable := x[0].(starlark.Iterable); !iterable || starlark.Len(x[0]) > longestList {
			return nil, errNo
		}
		return starlark.Tuple(elementsOf(x[0])), nil
	}, k)
	return all
}
