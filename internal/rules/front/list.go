package front

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

const (
	// A list this long is surely a mistake, which the interpreter will name.
	longestList = 1 << 20
	// A loop is unrolled, and a list kept in registers, up to this many items.
	mostUnrolled = 64
	// An item is picked out of registers from among this many, or in columns from mostPickedFlat.
	mostPicked, mostPickedFlat = 6, 36
)

func (c *compiler) newList(at *site, as flavour, items []value) list {
	if !at.inMemory && as != asText && len(items) <= c.longestVirtual() {
		return list{flavour: as, virtual: c.newVirtual([]*site{at}, items)}
	}
	if at.lists == nil {
		at.lists = newClass()
	}
	n := int64(len(items))
	c.learnLength(at.lists, prog.Range{Lo: n, Hi: n}, false)
	shapes := make([]*shape, len(items))
	for i, item := range items {
		shapes[i] = c.stored(c.shapeOf(c.settle(item), nil))
	}
	c.admit(at.lists, c.join(shapes...))
	k, room := at.lists.root(), n
	if c.made(k); k.resized {
		room = max(n+1, firstRoom, (n+mostWrites)*prog.Bit(c.unpacking))
	}
	l := list{flavour: as, class: k, address: c.allocate(c.Const(max(8, room*k.stride()) + headBytes*prog.Bit(!k.isFixed())))}
	first := l.address
	if !k.isFixed() {
		first = c.With(prog.Add, l.address, headBytes)
		if c.initialise(lengthOf(l), c.Const(n)); !c.isSteady(k) {
			c.Store(l.address, headItems, first)
			c.Store(l.address, headRoom, c.Const(room))
		}
	}
	for i, item := range items {
		for at, word := range c.words(nil, c.settle(item), k.item, nil) {
			c.initialise(c.wordAt(k, first, int64(i)*k.stride()+8*int64(at)), word)
		}
	}
	return l
}

// firstRoom is how many items a list that grows has room for at first.
const firstRoom = 16

// items returns the items of a sequence whose length is known and short.
func (c *compiler) items(v value) (items []value, ok bool) {
	switch v := v.(type) {
	case tuple:
		return v, true
	case list:
		if v.virtual != nil {
			return c.plainItems(v.virtual)
		}
	case constant:
		if one, ok := c.known(v); ok {
			if _, iterable := one.(starlark.Sequence); !iterable || starlark.Len(one) > c.longestVirtual() {
				return nil, false
			}
			for item := range starlark.Elements(one.(starlark.Iterable)) {
				items = append(items, c.lift(item))
			}
			return items, true
		}
		if v.among.kind != "tuple" && v.among.kind != "list" {
			return nil, false
		}
	default:
		return nil, false
	}
	n, ok := c.Value(c.length(v))
	if !ok || n > int64(c.longestVirtual()) {
		return nil, false
	}
	for i := range n {
		items = append(items, c.item(v, c.Const(i)))
	}
	return items, true
}

func (c *compiler) length(v value) prog.Reg {
	switch v := v.(type) {
	case tuple:
		return c.Const(int64(len(v)))
	case dict:
		return c.length(v.keys)
	case span:
		from, to, step := c.use(v.start), c.use(v.stop), v.step
		if step < 0 {
			from, to, step = to, from, -step
		}
		return c.divide(prog.Div, c.With(prog.Add, c.With(prog.Max, c.Do(prog.Sub, to, from), 0), step-1), c.Const(step))
	case bitSet:
		n := c.Const(0)
		for _, word := range c.wordsOf(v) {
			n = c.Do(prog.Add, n, c.Do(prog.Ones, word, 0))
		}
		return n
	case constant:
		n, _ := c.tabulate("len", func(x []starlark.Value) (starlark.Value, error) {
			if n := starlark.Len(x[0]); n >= 0 {
				return starlark.MakeInt(n), nil
			}
			return nil, errNo
		}, v)
		return n.(integer).reg
	case list:
		if _, ok := c.packedItems(v); ok && !c.flat {
			return v.virtual.length
		} else if v.virtual != nil {
			n := c.Const(0)
			for _, item := range c.itemsOn(v.virtual, nil) {
				present := c.Const(1)
				if m, ok := item.(maybe); ok {
					present = m.present
				}
				n = c.Do(prog.Add, n, present)
			}
			return n
		}
		if k := v.class.root(); k.isFixed() {
			return c.Const(k.length.Hi)
		}
		return c.load(lengthOf(v), v.class.root().length)
	}
	c.fail()
	return 0
}

func (c *compiler) addressOfItem(l list, i prog.Reg) prog.Reg {
	k, first := l.class.root(), l.address
	if !k.isFixed() && c.isSteady(k) {
		first = c.With(prog.Add, first, headBytes)
	} else if !k.isFixed() {
		first = c.Load(l.address, headItems, addresses)
	}
	return c.Do(prog.Add, first, c.With(prog.Mul, i, k.stride()))
}

// roundedOut gives an index the whole range of a long sequence, if it has most of it. So a grid is made into one table, not one for each use.
func (c *compiler) roundedOut(i prog.Reg, sequences constant) value {
	const long = 32
	longest := int64(0)
	for _, v := range sequences.among.values {
		longest = max(longest, int64(starlark.Len(v)))
	}
	n := c.integer(i)
	if longest < long || n.Lo < 0 || n.Hi >= longest || 4*n.Size() < 3*longest {
		return n
	}
	return countUpTo(n.reg, longest)
}

// item returns the item at an index that is known to be within a sequence.
func (c *compiler) item(v value, i prog.Reg) value {
	var items []value
	switch v := v.(type) {
	case span:
		return c.integer(c.Do(prog.Add, c.use(v.start), c.With(prog.Mul, i, v.step)))
	case constant:
		letters := script.Letters()
		item, ok := c.tabulateUpTo(mostIndexed, "index", func(x []starlark.Value) (starlark.Value, error) {
			// The index may be past the end of the shorter ones, but not where it is used.
			if n := starlark.Len(x[0]); n > 0 {
				at, _ := starlark.AsInt32(x[1])
				at = min(max(at, -n), n-1)
				if text, ok := x[0].(starlark.String); ok && at >= 0 {
					return letters[text[at]], nil
				}
				return c.folder.Index(x[0], starlark.MakeInt(at))
			}
			return nil, errNo
		}, tuple{v, c.roundedOut(i, v)})
		if !ok {
			panic(gap("indexing so large a constant"))
		}
		return item
	case tuple:
		items = v
	case list:
		if v.virtual == nil {
			return c.loadItem(v, i)
		}
		var plain bool
		if items, plain = c.plainItems(v.virtual); !plain || !c.mayPick(i, items) {
			panic(v.virtual.materialise())
		}
	}
	if at, ok := c.Value(i); ok {
		if at < 0 || at >= int64(len(items)) {
			c.fail()
		}
		return items[at]
	}
	item, ok := c.pick(i, items)
	if !ok {
		panic(item.(poison).cause)
	}
	return item
}

func (c *compiler) mayPick(i prog.Reg, items []value) bool {
	_, fixed := c.known(tuple(items))
	n := c.Range(i).Size()
	return fixed || n <= mostPicked || c.flat && n <= mostPickedFlat
}

func (c *compiler) loadItem(l list, i prog.Reg) value {
	k := l.class.root()
	if k.item.kind == nothing {
		c.fail() // all such lists are empty
	}
	address := c.addressOfItem(l, i)
	var words []prog.Reg
	for at, r := range k.item.ranges(nil) {
		word, fixed := c.fixedItem(l, i, 8*int64(at))
		if !fixed {
			from := c.wordAt(k, address, 8*int64(at))
			from.isItem = true
			word = c.load(from, r)
		}
		if c.keepsRanges(k) {
			return c.integer(word)
		}
		c.Narrow(word, r)
		words = append(words, word)
	}
	return c.build(k.item, &words)
}

// keepsRanges reports whether a class has integers whose writes are in registers, so that it need not admit them.
func (c *compiler) keepsRanges(k *class) bool {
	return c.isSteady(k) && k.root().item.kind == ofInteger
}

// put sets an item of a list in memory.
func (c *compiler) put(l list, i prog.Reg, to value) {
	to = c.settle(to)
	address := c.addressOfItem(l, i)
	if n, isInteger := to.(integer); isInteger && c.keepsRanges(l.class) && c.defers(c.wordAt(l.class, address, 0), n.reg) {
		return
	}
	c.admit(l.class, c.shapeOf(to, nil))
	for at, word := range c.words(nil, to, l.class.root().item, nil) {
		c.overwrite(c.wordAt(l.class, address, 8*int64(at)), word)
	}
}

func (c *compiler) setItem(l list, i prog.Reg, to value) {
	if l.virtual == nil {
		c.changing(l.class, l.address)
		c.put(l, i, to)
		return
	}
	items, plain := c.plainItems(l.virtual)
	if n := c.Range(i).Size(); !plain || n > mostPickedFlat || n > mostPicked && !c.flat {
		panic(l.virtual.materialise())
	}
	for at := range items {
		if hit := c.With(prog.Equal, i, int64(at)); c.Range(hit).Has(1) {
			items[at] = c.choice(hit, to, items[at])
		}
	}
	c.setItems(l.virtual, items)
}

func (c *compiler) push(l list, item value) {
	if l.virtual != nil {
		c.setItems(l.virtual, append(slices.Clone(c.itemsOn(l.virtual, nil)), item))
		return
	}
	c.resizing(l)
	n := c.length(l)
	if !c.isSteady(l.class) {
		roomy, known := c.Label(prog.Plain), c.Known()
		c.JumpIf(c.Do(prog.Less, n, c.Load(l.address, headRoom, l.class.root().length)), roomy)
		c.grow(l, n)
		c.forget(known)
		c.Mark(roomy)
	}
	c.put(l, n, item) // by way of the trail, since an item that was popped may be needed again
	c.overwrite(lengthOf(l), c.With(prog.Add, n, 1))
}

// resizing is changing, for a list's length.
func (c *compiler) resizing(l list) {
	if c.changing(l.class, l.address); c.loops > 0 {
		c.unsettle(l.class)
	}
	length := prog.Range{Hi: longestList}
	if c.isSteady(l.class) {
		length = l.class.root().length
	}
	c.learnLength(l.class, length, true)
}

// grow moves a full list's items to where there is four times the room.
func (c *compiler) grow(l list, n prog.Reg) {
	k := l.class.root()
	bytes := c.With(prog.Mul, n, k.stride())
	c.JumpIf(c.Do(prog.Less, c.Const(longestList/4), n), c.bail)
	old, fresh, offset := c.Load(l.address, headItems, addresses), c.allocate(c.With(prog.Mul, bytes, 4)), c.Var(addresses)
	c.Set(offset, c.Const(0))
	c.spin(func(done prog.Label) {
		at := c.Copy(offset)
		c.JumpIf(c.Do(prog.AtMost, bytes, at), done)
		c.Store(c.Do(prog.Add, fresh, at), 0, c.Load(c.Do(prog.Add, old, at), 0, prog.Any))
		c.Set(offset, c.With(prog.Add, at, 8))
	})
	c.overwrite(c.wordAt(k, l.address, headItems), fresh)
	c.overwrite(c.wordAt(k, l.address, headRoom), c.With(prog.Mul, n, 4))
}

// truncate shortens a list to a length.
func (c *compiler) truncate(l list, n prog.Reg) {
	if l.virtual == nil {
		if c.resizing(l); n != c.With(prog.Add, c.length(l), -1) {
			c.unsettle(l.class)
		} else if c.isSteady(l.class) {
			c.blank(l, n)
		}
		c.overwrite(lengthOf(l), n)
		return
	}
	items, plain := c.plainItems(l.virtual)
	kept, fixed := c.Value(n)
	if !plain && kept != 0 || !fixed {
		panic(l.virtual.materialise())
	}
	c.setItems(l.virtual, items[:min(max(kept, 0), int64(len(items)))])
}

// copyOf returns a new list of what convert makes of each item of an iterable.
func (c *compiler) copyOf(at *site, as flavour, v value, convert func(i int, item value) value) list {
	if items, ok := c.items(v); ok {
		converted := make([]value, len(items))
		for i, item := range items {
			converted[i] = convert(i, item)
		}
		return c.newList(at, as, converted)
	}
	copied := c.newList(at, as, nil)
	c.each(v, true, func(item value) { c.push(copied, convert(0, item)) })
	return copied
}

func unchanged(_ int, item value) value { return item }
