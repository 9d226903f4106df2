package front

// A value of a known shape is a row of words, in registers or in memory.

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

// ranges appends the range of each word of a shape.
func (s *shape) ranges(dst []prog.Range) []prog.Range {
	if s.optional && s.kind != nothing {
		dst = append(dst, prog.Boolean)
	}
	switch {
	case s.same != nil:
	case s.kind == ofNullable:
		dst = s.parts[0].ranges(append(dst, prog.Boolean))
	case s.kind == ofInteger:
		dst = append(dst, s.Range)
	case s.kind == ofBoolean:
		dst = append(dst, prog.Boolean)
	case s.kind == ofConstant:
		dst = append(dst, prog.Range{Hi: int64(len(s.among.values) - 1)})
	case s.kind == ofList || s.kind == ofBitSet:
		dst = append(dst, addresses)
	default:
		for _, part := range s.parts {
			dst = part.ranges(dst)
		}
	}
	return dst
}

// words appends the words of a value, as it is on an edge, in a shape that holds it.
func (c *compiler) words(dst []prog.Reg, v value, s *shape, on *edge) []prog.Reg {
	if s.kind == nothing || s.kind == poisoned {
		return dst
	}
	if v == nil {
		rest := slices.Repeat([]prog.Reg{unused}, len(s.ranges(nil)))
		if s.optional {
			rest[0] = c.Const(0)
		}
		return append(dst, rest...)
	}
	if m, ok := v.(maybe); ok {
		dst, v = append(dst, m.present), m.value
		defer c.onlyIf(m.present)()
	} else if s.optional {
		dst = append(dst, c.Const(1))
	}
	if s.same != nil {
		return dst
	} else if s.kind == ofNullable {
		return c.wordsOrNone(dst, v, s.parts[0], on)
	}
	if k, isConstant := v.(constant); c.present != 0 && (isConstant || s.kind == ofConstant) && (!isConstant || k.among != s.among) {
		v = c.orAny(v)
	}
	var parts []value
	switch v := v.(type) {
	case integer:
		if s.kind == ofInteger {
			return append(dst, v.reg)
		}
	case boolean:
		if s.kind == ofBoolean {
			return append(dst, v.reg)
		}
	case constant:
		switch {
		case s.kind == ofList || s.kind == ofBitSet:
			return append(dst, c.addressOfConstant(v, s))
		case s.kind == ofTuple:
			parts, _ = c.items(v)
		case s.among == v.among:
			return append(dst, v.index)
		}
	case bitSet:
		return append(dst, v.address)
	case list:
		if v.virtual == nil {
			return append(dst, v.address)
		}
		parts = []value{contents{v.virtual, c.itemsOn(v.virtual, on)}}
	case contents:
		parts = v.items
	case tuple:
		parts = v
	case dict:
		parts = []value{v.keys, v.values, v.index}
	}
	if s.kind == ofConstant {
		place := c.placeIn(s.among, v)
		return append(dst, c.Do(prog.Max, place, c.Const(0)))
	}
	for i, part := range s.parts {
		var item value
		if i < len(parts) {
			item = parts[i]
		}
		dst = c.words(dst, item, part, on)
	}
	return dst
}

// onlyIf notes that the value in hand is there only where a register says so, and returns how to take that back.
func (c *compiler) onlyIf(present prog.Reg) (undo func()) {
	was := c.present
	if c.present = present; was != 0 {
		c.present = c.Do(prog.And, was, present)
	}
	if c.present == 0 { // which is also the register for never
		c.present = c.Copy(0)
	}
	return func() { c.present = was }
}

// orAny returns a value that is safe to look things up by. Where it is not there, its register may hold anything.
func (c *compiler) orAny(v value) value {
	switch v := v.(type) {
	case constant:
		v.index = c.Select(c.present, v.index, 0)
		return v
	case integer:
		return integer{c.Select(c.present, v.reg, c.Const(v.Lo)), v.Range}
	case boolean:
		return boolean{c.Select(c.present, v.reg, 0)}
	case tuple:
		safe := make(tuple, len(v))
		for i := range v {
			safe[i] = c.orAny(v[i])
		}
		return safe
	}
	return v
}

// placeIn returns where a value is in a pool, or -1.
func (c *compiler) placeIn(p *pool, v value) prog.Reg {
	if k, ok := v.(constant); ok && k.among == p {
		return k.index
	}
	place, ok := c.tabulate(fmt.Sprint("place ", p.id), func(x []starlark.Value) (starlark.Value, error) {
		if place, ok := p.places[c.pools.keyOf(x[0])]; ok {
			return starlark.MakeInt(place), nil
		}
		return starlark.MakeInt(-1), nil
	}, v)
	if !ok {
		panic(gap("looking up a value that could be so many things"))
	}
	return place.(integer).reg
}

// build takes a value's words from the front of a list, and returns that value.
func (c *compiler) build(s *shape, words *[]prog.Reg) value {
	next := func() (word prog.Reg) {
		word, *words = (*words)[0], (*words)[1:]
		return word
	}
	if s.optional && s.kind != nothing {
		there, plain := next(), *s
		plain.optional = false
		return maybe{there, c.build(&plain, words)}
	}
	if n, ok := s.same.(integer); ok {
		return integer{n.reg, s.Range}
	} else if s.same != nil {
		return s.same
	} else if s.kind == ofNullable {
		return nullable{next(), c.build(s.parts[0], words)}
	}
	parts := make([]value, len(s.parts))
	for i, part := range s.parts {
		parts[i] = c.build(part, words)
	}
	switch s.kind {
	case ofInteger:
		return integer{next(), s.Range}
	case ofBoolean:
		return boolean{next()}
	case ofConstant:
		return constant{among: s.among, index: next()}
	case ofTuple:
		return tuple(parts)
	case ofItems:
		return contents{s.sources[0], parts}
	case ofVirtual:
		return list{flavour: s.flavour, virtual: c.snapshot(s.sources, parts[0].(contents).items)}
	case ofList:
		return list{flavour: s.flavour, address: next(), class: s.class}
	case ofBitSet:
		return bitSet{next(), s.class}
	case ofDict:
		return dict{parts[0].(list), parts[1].(list), parts[2]}
	case poisoned:
		return poison{s.cause}
	}
	return nil
}

// pick returns the value at an index among some, with no jumps. It reports false if they cannot be merged.
func (c *compiler) pick(index prog.Reg, values []value) (value, bool) {
	within := c.Range(index).Meet(prog.Range{Hi: int64(len(values) - 1)})
	values = values[within.Lo : max(within.Lo, within.Hi)+1]
	s := c.joinOrPoison(func() *shape {
		shapes := make([]*shape, len(values))
		for i, v := range values {
			shapes[i] = c.shapeOf(c.settle(v), nil)
		}
		return c.join(shapes...)
	})
	if s.kind == poisoned {
		return poison{s.cause}, false
	}
	rows := make([][]prog.Reg, len(values))
	for i, v := range values {
		rows[i] = c.words(nil, c.settle(v), s, nil)
	}
	words := make([]prog.Reg, len(rows[0]))
	for at := range words {
		column := make([]prog.Reg, len(rows))
		for i, row := range rows {
			column[i] = max(row[at], 0)
		}
		words[at] = c.pickWord(c.With(prog.Sub, index, within.Lo), column)
	}
	return c.build(s, &words), true
}

func (c *compiler) pickWord(index prog.Reg, words []prog.Reg) prog.Reg {
	entries, fixed := make([]int64, len(words)), len(words) > 2
	for i, word := range words {
		n, ok := c.Value(word)
		entries[i], fixed = n, fixed && ok
	}
	if fixed {
		return c.Lookup(c.pools.Of(entries), index)
	}
	picked := words[0]
	for i, word := range words[1:] {
		picked = c.Select(c.With(prog.Equal, index, int64(i+1)), word, picked)
	}
	return picked
}

// choice returns one of two values, which are both at hand.
func (c *compiler) choice(condition prog.Reg, yes, no value) value {
	v, ok := c.pick(condition, []value{no, yes})
	if !ok {
		panic(v.(poison).cause)
	}
	return v
}
