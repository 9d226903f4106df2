package front

// A shape is the type that is inferred for a merged value or for a list's items. It says which words hold such a value.

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

type shape struct {
	kind     kind
	optional bool  // a first word says whether the value is there
	same     value // if not nil, the one value that it always is, which takes no words

	prog.Range
	among   *pool
	parts   []*shape
	flavour flavour
	class   *class
	sources []*virtual // the lists that a virtual one may be
	view    *edge      // on which to read its items, if they are not yet its parts
	cause   any
}

type kind uint8

const (
	nothing kind = iota
	ofInteger
	ofBoolean
	ofConstant
	ofTuple
	ofItems
	ofVirtual
	ofList
	ofBitSet
	ofDict
	ofNullable
	ofOther
	poisoned
)

// unused stands for a word of a value that is not there.
const unused prog.Reg = -1

// Integers are merged with other constants if they have at most this many values.
const mostMixed = 1 << 10

var addresses = prog.Range{Lo: 0, Hi: 1 << 31}

func (c *compiler) shapeOf(v value, on *edge) *shape {
	all := func(kind kind, values []value) *shape {
		s := &shape{kind: kind}
		for _, part := range values {
			s.parts = append(s.parts, c.shapeOf(part, on))
		}
		return s
	}
	switch v := v.(type) {
	case nil:
		return &shape{optional: true}
	case maybe:
		s := c.shapeOf(v.value, on)
		s.optional = true
		return s
	case nullable:
		return all(ofNullable, []value{v.value})
	case integer:
		return &shape{kind: ofInteger, same: v, Range: v.Range}
	case boolean:
		return &shape{kind: ofBoolean, same: v}
	case constant:
		return &shape{kind: ofConstant, same: v, among: v.among}
	case tuple:
		return all(ofTuple, v)
	case contents:
		s := all(ofItems, v.items)
		s.sources = []*virtual{v.of}
		return s
	case dict:
		return all(ofDict, []value{v.keys, v.values, v.index})
	case bitSet:
		return &shape{kind: ofBitSet, same: v, class: v.class}
	case list:
		if v.virtual != nil {
			return &shape{kind: ofVirtual, same: v, flavour: v.flavour, sources: []*virtual{v.virtual}, view: on}
		}
		return &shape{kind: ofList, same: v, flavour: v.flavour, class: v.class}
	case poison:
		panic(v.cause)
	}
	return &shape{kind: ofOther, same: v}
}

// joinOrPoison puts off the failure to find a shape until its value is read.
func (c *compiler) joinOrPoison(join func() *shape) (s *shape) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case gap, restart:
			s = &shape{kind: poisoned, cause: cause}
		default:
			panic(cause)
		}
	}()
	return join()
}

// join returns a shape that holds all the values of some others.
func (c *compiler) join(shapes ...*shape) *shape {
	c.spend(1)
	optional := slices.ContainsFunc(shapes, func(s *shape) bool { return s.optional })
	shapes = slices.DeleteFunc(slices.Clone(shapes), func(s *shape) bool { return s.kind == nothing })
	if len(shapes) == 0 {
		return &shape{optional: optional}
	}
	joined, same := *slices.MaxFunc(shapes, func(a, b *shape) int { return int(a.kind) - int(b.kind) }), shapes[0].same
	for _, s := range shapes {
		if !identical(same, s.same) {
			same = nil
		}
		if s.kind == ofInteger {
			joined.Range = joined.Union(s.Range)
		}
	}
	switch joined.same, joined.optional = same, optional && joined.kind != ofItems; {
	case joined.kind == poisoned:
		panic(joined.cause)
	case same != nil:
	case joined.kind <= ofConstant, joined.kind == ofTuple && slices.ContainsFunc(shapes, (*shape).isNoTuple):
		c.joinScalars(&joined, shapes)
	case joined.kind == ofList || joined.kind == ofBitSet:
		c.joinHandles(&joined, shapes)
	default:
		c.joinParts(&joined, shapes)
	}
	return &joined
}

func identical(a, b value) bool {
	if n, ok := a.(integer); ok {
		m, ok := b.(integer)
		return ok && m.reg == n.reg
	}
	return a != nil && a == b
}

const mixedTypes = gap("a variable or a list that holds values of several types")

func (c *compiler) joinScalars(joined *shape, shapes []*shape) {
	if !slices.ContainsFunc(shapes, func(s *shape) bool { return s.kind != joined.kind || s.among != joined.among }) {
		return
	}
	var values []starlark.Value
	for _, s := range shapes {
		if s.kind != ofConstant && s.count() > mostMixed {
			panic(mixedTypes)
		}
		values = append(values, s.values()...)
	}
	if c.spend(len(values) / casesToANode); len(values) > 2*mostCases {
		panic(gap("a variable that can hold so many strings or other constants"))
	}
	joined.kind, joined.parts = ofConstant, nil
	joined.among, _ = c.pools.of(values)
}

func (s *shape) isNoTuple() bool {
	return s.kind < ofConstant || s.kind == ofConstant && s.among.kind != "tuple"
}

// values lists those of a shape that can be counted.
func (s *shape) values() (values []starlark.Value) {
	switch s.kind {
	case ofConstant:
		return s.among.values
	case ofBoolean:
		return []starlark.Value{starlark.False, starlark.True}
	case ofInteger:
		for i := range s.Size() {
			values = append(values, starlark.MakeInt64(s.Lo+i))
		}
		return values
	}
	values = []starlark.Value{starlark.Tuple{}}
	for _, part := range s.parts {
		var longer []starlark.Value
		for _, first := range values {
			for _, last := range part.values() {
				longer = append(longer, append(slices.Clone(first.(starlark.Tuple)), last))
			}
		}
		values = longer
	}
	return values
}

func (c *compiler) joinParts(joined *shape, shapes []*shape) {
	var columns [][]*shape
	joined.sources, joined.view = nil, nil
	for i, s := range shapes {
		if s.kind == ofVirtual {
			s = c.withParts(s)
		}
		joined.sources = append(joined.sources, s.sources...)
		if s.kind == ofConstant && joined.kind == ofTuple {
			s = c.asTuple(s)
		}
		ragged := joined.kind == ofItems
		switch {
		case s.kind == ofConstant && joined.kind == ofVirtual:
			panic(materialise(shapes))
		case s.kind != joined.kind || s.flavour != joined.flavour || joined.kind == ofOther || i > 0 && len(s.parts) != len(columns) && !ragged:
			if joined.kind == ofVirtual && s.kind == ofVirtual && s.flavour != joined.flavour {
				panic(gap("a variable that may be a list or a tuple"))
			}
			panic(mixedTypes)
		}
		for len(columns) < len(s.parts) {
			columns = append(columns, nil)
		}
		for at, part := range s.parts {
			columns[at] = append(columns[at], part)
		}
	}
	joined.parts = make([]*shape, len(columns))
	for at, column := range columns {
		if len(column) < len(shapes) {
			column = append(column, &shape{optional: true})
		}
		joined.parts[at] = c.join(column...)
	}
}

func materialise(shapes []*shape) restart {
	return func() {
		for _, s := range shapes {
			for _, source := range s.sources {
				source.materialise()()
			}
		}
	}
}

// withParts looks into a virtual list, which is only needed where it is merged with another.
func (c *compiler) withParts(s *shape) *shape {
	if s.parts != nil {
		return s
	}
	if c.depth++; c.depth > deepestCall {
		c.depth = 0
		panic(gap("a list that holds itself"))
	}
	opened := *s
	opened.parts = []*shape{c.expanded(c.shapeOf(contents{s.sources[0], c.itemsOn(s.sources[0], s.view)}, s.view))}
	c.depth--
	return &opened
}

// expanded looks into all the virtual lists of a shape now, for one that outlasts the cells' values.
func (c *compiler) expanded(s *shape) *shape {
	if s.kind == ofVirtual {
		return c.withParts(s)
	}
	for i, part := range s.parts {
		s.parts[i] = c.expanded(part)
	}
	return s
}

// asTuple turns the shape of some constant tuples into that of their items.
func (c *compiler) asTuple(s *shape) *shape {
	items := &shape{kind: ofTuple}
	for i := 0; s.among.kind == "tuple" && i < starlark.Len(s.among.values[0]); i++ {
		var column []starlark.Value
		for _, v := range s.among.values {
			if starlark.Len(v) != starlark.Len(s.among.values[0]) {
				panic(mixedTypes)
			}
			column = append(column, v.(starlark.Tuple)[i])
		}
		items.parts = append(items.parts, c.shapeOfAll(column))
	}
	if s.among.kind != "tuple" {
		panic(mixedTypes)
	}
	return items
}

func (c *compiler) shapeOfAll(values []starlark.Value) *shape {
	if len(values) == 0 {
		return &shape{}
	}
	switch t := c.pools.tabulation(values); {
	case t.among != nil:
		return &shape{kind: ofConstant, among: t.among}
	case t.truths:
		return &shape{kind: ofBoolean}
	default:
		return &shape{kind: ofInteger, Range: t.results.Range}
	}
}

func (c *compiler) joinHandles(joined *shape, shapes []*shape) {
	name := flavourNames[joined.flavour]
	if joined.kind == ofBitSet {
		name = "set"
	}
	for _, s := range shapes {
		switch {
		case s.kind == ofVirtual && flavourNames[s.flavour] == name && joined.kind == ofList:
			panic(materialise(shapes))
		case s.kind != ofConstant && (s.kind == ofBitSet || s.flavour == asSet) && name == "set" && s.kind != joined.kind:
			panic(restart(func() { joined.class.root().ordered = true }))
		case s.kind == ofConstant && s.among.kind == name && joined.flavour != asPair:
			c.admitConstants(joined.class, joined.kind, s.among)
		case s.kind != joined.kind || s.flavour != joined.flavour:
			panic(mixedTypes)
		default:
			c.unify(joined.class, s.class)
		}
	}
}
