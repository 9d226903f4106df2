package front

// The state comes in as slots, and is given to the rules as values.

import (
	"slices"
	"unicode/utf8"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/state"
)

// A text domain with up to this many values is a pool of constants.
const mostTexts = 1 << 11

// decode returns the value of the state's slots from one on. A set's item has real tuples.
func (c *compiler) decode(at *site, d *state.Domain, slots []prog.Reg, hashed bool) value {
	v, r := c.valueOf(at, d, slots, hashed), resident{Domain: d, slot: len(c.slots) - len(slots)}
	switch v := v.(type) {
	case list:
		r.class, r.address = v.class, v.address
	case bitSet:
		r.class, r.address = v.class, v.address
	}
	if r.class != nil {
		c.residents = append(c.residents, r)
	}
	return v
}

func (c *compiler) valueOf(at *site, d *state.Domain, slots []prog.Reg, hashed bool) value {
	parts := func(n int, slots []prog.Reg, hashed bool) (items []value) {
		for i := range n {
			item := d.Of
			if item == nil {
				item = d.Items[i]
			}
			items, slots = append(items, c.decode(at.child(item.Kind), item, slots, hashed)), slots[item.Slots:]
		}
		return items
	}
	switch d.Kind {
	case state.Range:
		return c.integer(c.With(prog.Add, c.With(prog.Mul, slots[0], d.Step), d.First))
	case state.Bool:
		return boolean{slots[0]}
	case state.OneOf:
		return c.fromPool(c.poolOf(d), slots[0])
	case state.Int:
		return c.integer(c.Do(prog.Or, c.With(prog.Shl, c.With(prog.Sub, slots[0], 1<<31), 32), slots[1]))
	case state.Tuple:
		if hashed || !c.pairs {
			return tuple(parts(len(d.Items), slots, hashed))
		}
		return c.newList(at, asPair, parts(len(d.Items), slots, false))
	case state.Dict:
		var keys []value
		for _, key := range d.Keys {
			keys = append(keys, c.lift(key))
		}
		return dict{c.newList(at.child("keys"), asList, keys), c.newList(at.child("values"), asList, parts(len(d.Items), slots, false)), c.none}
	case state.BitSet:
		return c.decodeBits(at, d, slots)
	case state.Text:
		if texts := c.textsOf(d); texts != nil {
			return c.decodeShortText(texts, d, slots)
		}
	case state.List, state.Permutation:
		return c.newList(at, asList, parts(len(d.Items), slots, false))
	}
	if d.Kind == state.ListOf && d.Most <= 2*worthUnrolling && d.Of.IsScalar() && !at.inMemory {
		items := parts(d.Most, slots[1:], false)
		l := c.newList(at, asList, items)
		for i, item := range c.shorten(l.virtual, slots[0]) {
			c.padded(item, slots[1+i])
		}
		return l
	}
	at.inMemory = true
	l := c.newList(at, map[state.Kind]flavour{state.ListOf: asList, state.Text: asText, state.Set: asSet}[d.Kind], parts(d.Most, slots[1:], d.Kind == state.Set))
	c.learnLength(l.class, prog.Range{Hi: int64(d.Most)}, false)
	c.initialise(lengthOf(l), slots[0])
	return l
}

// tellsPairs is called where code could tell a tuple in the state from any other, were it among some values.
func (c *compiler) tellsPairs(values ...value) {
	for _, v := range values {
		if kind := c.typeOf(v); !c.pairs && (kind == "tuple" || kind == "") {
			panic(restart(func() { c.pairs, c.root, c.probing, c.units = true, site{}, nil, map[any]*unit{} }))
		}
	}
}

// prints is tellsPairs for making text of values, which shows all that they hold.
func (c *compiler) prints(values ...value) {
	for _, v := range values {
		if kind := c.typeOf(v); !isScalar(kind) && kind != "string" || kind == "" {
			c.tellsPairs(tuple{})
		}
	}
}

func (c *compiler) poolOf(d *state.Domain) *pool {
	if c.domains[d] == nil {
		values := d.Values
		for i := int64(0); d.Kind == state.Range && i < d.Size; i++ {
			values = append(values, d.Value([]int64{i}))
		}
		c.domains[d], _ = c.pools.of(values)
	}
	return c.domains[d]
}

// textsOf returns all of a short domain's strings, the shortest first and the first letter lowest, or nil.
func (c *compiler) textsOf(d *state.Domain) *pool {
	if c.domains[d] != nil {
		return c.domains[d]
	}
	texts := []starlark.Value{starlark.String("")}
	for length, first := 0, 0; length < d.Most && len(texts) <= mostTexts; length++ {
		shorter := texts[first:]
		first = len(texts)
		for _, letter := range d.Of.Values {
			for _, text := range shorter {
				texts = append(texts, text.(starlark.String)+letter.(starlark.String))
			}
		}
	}
	if len(texts) <= mostTexts {
		c.domains[d], _ = c.pools.of(texts)
	} else if slices.ContainsFunc(d.Of.Values, func(v starlark.Value) bool { return v.(starlark.String)[0] >= utf8.RuneSelf }) {
		panic(abandon("long text whose letters are not all ASCII"))
	}
	return c.domains[d]
}

func (c *compiler) decodeShortText(texts *pool, d *state.Domain, slots []prog.Reg) value {
	shorter, index, weight := []int64{0}, c.Const(0), int64(1)
	for _, letter := range slots[1:d.Slots] {
		shorter, index = append(shorter, shorter[len(shorter)-1]+weight), c.Do(prog.Add, index, c.With(prog.Mul, letter, weight))
		weight *= d.Of.Size
	}
	index = c.Do(prog.Add, index, c.Lookup(c.pools.Of(shorter), slots[0]))
	c.Narrow(index, prog.Range{Hi: int64(len(texts.values) - 1)})
	text := constant{among: texts, index: index}
	c.decoded[text] = slots[:d.Slots]
	return text
}

// rankedShape returns the shape whose values have the same ranks as a domain's.
func (c *compiler) rankedShape(d *state.Domain) *shape {
	switch {
	case d.Kind == state.Bool:
		return &shape{kind: ofBoolean}
	case d.Kind == state.Range && d.Step == 1:
		return &shape{kind: ofInteger, Range: prog.Range{Lo: d.First, Hi: d.Last()}}
	case d.Kind != state.Tuple:
		return &shape{kind: ofConstant, among: c.poolOf(d)}
	}
	s := &shape{kind: ofTuple}
	for _, item := range d.Items {
		s.parts = append(s.parts, c.rankedShape(item))
	}
	return s
}

const slotsToAWord = 64 / state.SlotBits

// pinnedSet returns an empty set that is laid out as a domain's slots are.
func (c *compiler) pinnedSet(at *site, d *state.Domain) value {
	if at.sets == nil {
		at.sets = &class{item: c.rankedShape(d.Of), domain: d}
	}
	return c.newSet(at)
}

func (c *compiler) decodeBits(at *site, d *state.Domain, slots []prog.Reg) value {
	bits, ok := c.pinnedSet(at, d).(bitSet)
	if !ok {
		bits = c.pinnedSet(at.child("bits"), d).(bitSet)
	}
	for i, some := range slices.Collect(slices.Chunk(slots[:d.Slots], slotsToAWord)) {
		word := c.Const(0)
		for k, slot := range some {
			word = c.Do(prog.Or, word, c.With(prog.Shl, slot, int64(k*state.SlotBits)))
		}
		c.initialise(c.wordAt(bits.class, bits.address, 8*int64(i)), word)
	}
	if ok {
		return bits
	}
	ordered := c.newList(at, asSet, nil)
	c.eachInSet(bits, false, func(item value) { c.push(ordered, item) })
	return ordered
}

func (c *compiler) setField(x value, name string, v value) {
	if _, isState := x.(theState); !isState {
		c.fail()
	}
	i := c.field(name)
	// After the last statement, nothing could tell a copy from the original.
	if d := c.Layout.Fields[i].Domain; !c.isLast || d.Has(state.OneOf) && d.IsScalar() {
		v = c.own(c.here(), d, v)
	}
	c.set(c.fields[i], v)
}

// own copies a value as deep as its domain goes, as assigning it to a field does.
func (c *compiler) own(at *site, d *state.Domain, v value) value {
	kind := c.typeOf(v)
	switch l, isList := v.(list); {
	case d == nil || d.Kind == state.Text || d.IsScalar() && d.Kind != state.OneOf || d.Kind == state.Int:
	case d.Kind == state.OneOf:
		if _, isTuple := v.(tuple); isTuple || isList && l.flavour == asPair {
			return c.key(v)
		}
	case kind == "":
		panic(gap("assigning a value of several types to a field"))
	case kind == "set" && (d.Kind == state.BitSet || d.Kind == state.Set):
		copied := c.setFor(at, d)
		c.prelude("set_update", copied, v)
		return copied
	case kind == "dict" && d.Kind == state.Dict:
		keys := c.copyOf(at.child("keys"), asList, c.partOfDict(v, true), unchanged)
		names, plain := c.items(keys)
		known, fixed := c.known(tuple(names))
		if !plain || !fixed {
			panic(gap("assigning to a field a dict whose keys depend on the state"))
		}
		return dict{keys, c.copyOf(at.child("values"), asList, c.partOfDict(v, false), func(i int, item value) value {
			return c.own(at.child(i), d.Entry(known.(starlark.Tuple)[i]), item)
		}), c.none}
	case (isRow(kind) || kind == "range") && (d.Kind == state.List || d.Kind == state.Permutation || d.Kind == state.Tuple || d.Kind == state.ListOf):
		as := []flavour{asList, asPair}[prog.Bit(d.Kind == state.Tuple)]
		if _, short := c.items(v); !short && d.Kind != state.ListOf && (d.Kind == state.Tuple || slices.ContainsFunc(d.Items, func(item *state.Domain) bool { return item != d.Items[0] && !item.IsScalar() })) {
			v = tuple(c.exactly(len(d.Items), c.indexable(v))) // so that each item has its own domain
		}
		copied := c.copyOf(at, as, v, func(i int, item value) value {
			if d.Item(i) == nil {
				return item
			}
			return c.own(at.child(d.Item(i).Kind), d.Item(i), item)
		})
		if d.Kind == state.Tuple && !c.pairs {
			return c.weighed(c.exactly(len(d.Items), copied))
		}
		return copied
	}
	return v
}

func (c *compiler) setFor(at *site, d *state.Domain) value {
	if d.Kind == state.BitSet {
		return c.pinnedSet(at, d)
	}
	return c.newList(at, asSet, nil)
}
