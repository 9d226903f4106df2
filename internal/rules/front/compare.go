package front

// A comparison that is false only because True is not 1, or a list is not a tuple,
// is an error. So where the types differ in that way, equal values are left to the interpreter.

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/rules/prog"
)

func (c *compiler) equal(x, y value) prog.Reg {
	m, isNumber := c.numberOf(x)
	if n, both := c.numberOf(y); isNumber && both {
		return c.unlessMistaken(c.Do(prog.Equal, m, n), c.typeOf(x) != c.typeOf(y))
	}
	if a, ok := x.(constant); ok && a.among.kind == "string" {
		if b, ok := y.(constant); ok && b.among == a.among {
			return c.Do(prog.Equal, a.index, b.index)
		} else if one, fixed := c.known(y); fixed && one.Type() == "string" {
			place, ok := a.among.places[one]
			return c.Do(prog.And, c.With(prog.Equal, a.index, int64(place)), c.Const(prog.Bit(ok)))
		}
	}
	_, xApart := x.(tuple)
	if _, yApart := y.(tuple); !xApart && !yApart {
		if v, ok := c.tabulateUpTo(mostCompared, "==", c.operator(syntax.EQL), tuple{x, y}); ok {
			return v.(boolean).reg
		}
	}
	xKind, yKind := c.typeOf(x), c.typeOf(y)
	switch {
	case xKind == "" || isScalar(xKind) && isScalar(yKind) && !isNumber:
		return c.byCase(x, func(one value) value { return boolean{c.equal(one, y)} }).(boolean).reg
	case yKind == "" || isScalar(xKind) && isScalar(yKind):
		return c.byCase(y, func(one value) value { return boolean{c.equal(x, one)} }).(boolean).reg
	case isRow(xKind) && isRow(yKind):
		return c.unlessMistaken(c.equalRows(x, y), !c.alike(x, y))
	case xKind != yKind:
		return c.Const(0)
	case xKind == "string" || xKind == "set" || xKind == "dict":
		return c.truth(c.prelude("equal_"+xKind+"s", x, y))
	}
	panic(gap("comparing a " + xKind))
}

// A comparison is tabulated for up to this many cases.
const mostCompared = 1 << 14

func isRow(kind string) bool { return kind == "list" || kind == "tuple" }

func (c *compiler) alike(x, y value) bool {
	isPair := func(v value) bool { l, ok := v.(list); return ok && l.flavour == asPair }
	if c.typeOf(x) != c.typeOf(y) {
		c.tellsPairs(x, y)
	}
	return c.typeOf(x) == c.typeOf(y) || isPair(x) || isPair(y)
}

func (c *compiler) numberOf(v value) (prog.Reg, bool) {
	switch v := v.(type) {
	case integer:
		return c.use(v), true
	case boolean:
		return v.reg, true
	}
	return 0, false
}

func (c *compiler) unlessMistaken(equal prog.Reg, unlike bool) prog.Reg {
	if !unlike {
		return equal
	}
	if !c.Mixed {
		c.failIf(equal)
	}
	return c.Const(0)
}

// byCase compiles code for each of a constant's few values.
func (c *compiler) byCase(v value, body func(one value) value) value {
	k, ok := v.(constant)
	if _, fixed := c.known(v); !ok || fixed || len(k.among.values) > mostUnrolled {
		panic(gap("this use of a " + c.describe(v)))
	}
	return c.block(func(end *label) value {
		for i, one := range k.among.values {
			c.when(c.With(prog.Equal, k.index, int64(i)), func() { c.jump(end, body(c.lift(one))) })
		}
		c.fail()
		return nil
	})
}

func (c *compiler) equalRows(x, y value) prog.Reg {
	xs, xFixed := c.items(x)
	ys, yFixed := c.items(y)
	switch {
	case xFixed && yFixed && len(xs) != len(ys):
		return c.Const(0)
	case !xFixed || !yFixed:
		return c.truth(c.prelude("equal_rows", x, y))
	}
	all, unlike := c.Const(1), false
	for i := range xs {
		all = c.Do(prog.And, all, c.nested(func() prog.Reg {
			m, isNumber := c.numberOf(xs[i])
			if n, both := c.numberOf(ys[i]); isNumber && both {
				unlike = unlike || c.typeOf(xs[i]) != c.typeOf(ys[i])
				return c.Do(prog.Equal, m, n)
			}
			return c.equal(xs[i], ys[i])
		}))
	}
	return c.unlessMistaken(all, unlike)
}

// nested goes into a value, no deeper than Starlark compares.
func (c *compiler) nested(look func() prog.Reg) prog.Reg {
	if c.nesting++; c.nesting >= starlark.CompareLimit-2 {
		c.fail()
	}
	c.spend(1)
	result := look()
	c.nesting--
	return result
}

func (c *compiler) order(op syntax.Token, x, y value) prog.Reg {
	if op == syntax.GT || op == syntax.GE {
		x, y, op = y, x, map[syntax.Token]syntax.Token{syntax.GT: syntax.LT, syntax.GE: syntax.LE}[op]
	}
	xKind, yKind := c.typeOf(x), c.typeOf(y)
	m, isNumber := c.numberOf(x)
	if n, both := c.numberOf(y); isNumber && both && xKind == yKind {
		if op == syntax.LT {
			return c.Do(prog.Less, m, n)
		}
		return c.Do(prog.AtMost, m, n)
	}
	_, xApart := x.(tuple)
	if _, yApart := y.(tuple); !xApart && !yApart {
		if v, ok := c.tabulateUpTo(mostCompared, op.String(), c.operator(op), tuple{x, y}); ok {
			return v.(boolean).reg
		}
	}
	switch orEqual := c.truthOf(op == syntax.LE); {
	case xKind == "set" && yKind == "set":
		return c.truth(c.prelude("order_sets", x, y, orEqual))
	case xKind == "string" && yKind == "string":
		return c.truth(c.prelude("order_strings", x, y, orEqual))
	case isRow(xKind) && isRow(yKind) && c.alike(x, y):
		if less, ok := c.orderScalars(x, y, orEqual.reg); ok {
			return less
		}
		return c.nested(func() prog.Reg { return c.truth(c.prelude("order_rows", x, y, orEqual)) })
	case isScalar(xKind) || isScalar(yKind):
		panic(gap("comparing a " + c.describe(x) + " with a " + c.describe(y)))
	}
	c.fail()
	return 0
}

// orderScalars compares two short rows of integers or letters with no jumps.
func (c *compiler) orderScalars(x, y value, orEqual prog.Reg) (less prog.Reg, ok bool) {
	for _, v := range []value{x, y} {
		if l, isList := v.(list); isList && l.virtual == nil {
			return 0, false
		}
	}
	xs, xFixed := c.items(x)
	ys, yFixed := c.items(y)
	if !xFixed || !yFixed || len(xs) != len(ys) {
		return 0, false
	}
	for i := range xs {
		if kind := c.typeOf(xs[i]); kind != c.typeOf(ys[i]) || kind != "int" && kind != "string" {
			return 0, false
		}
	}
	less = orEqual
	for i := len(xs) - 1; i >= 0; i-- {
		less = c.Select(c.equal(xs[i], ys[i]), less, c.order(syntax.LT, xs[i], ys[i]))
	}
	return less, true
}

// contains is x in container.
func (c *compiler) contains(container, x value) prog.Reg {
	kind := c.typeOf(container)
	if kind == "set" || kind == "dict" {
		x = c.key(x)
	}
	if all, fixed := c.known(container); fixed && c.typeOf(x) == "bool" {
		container = c.lift(all) // the interpreter then says which cases are mistakes
	}
	n, isInteger := x.(integer)
	switch in := container.(type) {
	case bitSet:
		return c.has(in, x)
	case span:
		if isInteger && in.step == 1 && c.use(in.start) == 0 && in.stop.Lo >= 0 {
			return c.Do(prog.Below, c.use(n), c.use(in.stop))
		} else if isInteger && in.step == 1 {
			return c.Do(prog.And, c.Do(prog.AtMost, c.use(in.start), c.use(n)), c.Do(prog.Less, c.use(n), c.use(in.stop)))
		}
	case constant:
		if holds, ok := c.containsConstant(in, x); ok {
			return holds
		}
	}
	if items, ok := c.items(container); ok && isRow(kind) && len(items) <= 2*worthUnrolling {
		if holds, ok := c.containsSmall(items, x); ok {
			return holds
		}
		found := c.Const(0)
		for _, item := range items {
			found = c.Do(prog.Or, found, c.equal(item, x))
		}
		return found
	}
	if kind == "" {
		return c.byCase(container, func(one value) value { return boolean{c.contains(one, x)} }).(boolean).reg
	}
	return c.truth(c.prelude("contains", container, x))
}

// containsSmall looks for a number among others by way of a word with a bit for each, which later tests can share.
func (c *compiler) containsSmall(items []value, x value) (prog.Reg, bool) {
	isLarge := func(v value) bool { n, ok := v.(integer); return !ok || !n.Within(0, 62) }
	if c.flat || len(items) < 3 || isLarge(x) || slices.ContainsFunc(items, isLarge) {
		return 0, false
	}
	word := c.Const(0)
	for _, item := range items {
		word = c.Do(prog.Or, word, c.Do(prog.Shl, c.Const(1), c.whole(item)))
	}
	return c.With(prog.And, c.Do(prog.Shr, word, c.whole(x)), 1), true
}

func (c *compiler) containsConstant(in constant, x value) (prog.Reg, bool) {
	one, fixed := c.known(in)
	if n, isInteger := x.(integer); isInteger && fixed && one.Type() == "range" {
		r := one.(starlark.Indexable)
		if r.Len() == 0 {
			return c.Const(0), true
		}
		first, last := c.lift(r.Index(0)).(integer).Lo, c.lift(r.Index(r.Len()-1)).(integer).Lo
		inside := c.Inside(c.use(n), min(first, last), max(first, last))
		if step := (max(first, last) - min(first, last)) / int64(max(r.Len()-1, 1)); step > 1 {
			inside = c.Do(prog.And, inside, c.With(prog.Equal, c.With(prog.Mod, c.use(n), step), prog.Apply(prog.Mod, first, step, 0)))
		}
		return inside, true
	}
	if l, isList := x.(list); isList && l.flavour == asPair && in.among.kind != "string" && !in.among.holdsLists() {
		x = c.key(x)
	}
	if _, apart := x.(tuple); apart && fixed && isRow(one.Type()) && starlark.Len(one) <= worthUnrolling {
		return 0, false
	}
	if in.among.holdsLists() {
		c.tellsPairs(x)
	}
	if holds, ok := c.tabulate("in", c.operator(syntax.IN), x, in); ok {
		return holds.(boolean).reg, true
	}
	if !fixed || one.Type() == "string" || starlark.Len(one) <= worthUnrolling || in.among.holdsLists() {
		return 0, false
	}
	// The key could be too many things, so it is ranked among those that are there.
	if _, iterable := one.(starlark.Iterable); iterable {
		if s := c.stored(c.shapeOfAll(elementsOf(one))); s.count() <= mostBits && s.kind != ofConstant {
			k := &class{item: s}
			words, _ := c.bitsOfConstant(s, one)
			if c.flat {
				panic(abandon("it looks in a large constant"))
			}
			return c.has(bitSet{c.Const(c.addData(words)), k}, x), true
		}
	}
	return 0, false
}

// holdsLists reports whether any of a pool's collections has a list, a set or a dict in it.
func (p *pool) holdsLists() bool {
	for _, v := range p.values {
		if items, ok := v.(starlark.Iterable); ok && v.Type() != "range" {
			for item := range starlark.Elements(items) {
				if isMutable(item) {
					return true
				}
			}
		}
	}
	return false
}
