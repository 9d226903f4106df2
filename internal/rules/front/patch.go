package front

// A list of the state that is still in its place is not packed again. Where its words in memory
// are its slots, each change to one is weighed by a table, by address, and added to the old key.

import (
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/state"
)

// Changes are read back from the trail only for a class with this many slots.
const worthPatching = 12

// A resident is a list or a set that was unpacked into memory.
type resident struct {
	class   *class
	address prog.Reg
	*state.Domain
	slot int
}

// An entry is a word of a resident, which holds a slot plus least.
type entry struct {
	address     int64
	isLength    bool
	slot        int // or -1, for room past the most items that there can be
	least, size int64
}

// entriesOf returns the words of a class in order, or nil unless its changes can be patched.
func (c *compiler) entriesOf(k *class) []entry {
	k = k.root()
	entries, known := c.entries[k]
	if known {
		return entries
	}
	c.entries[k] = nil
	for _, r := range c.residents {
		if r.class.root() != k {
			continue
		}
		var ok bool
		if entries, ok = c.appendEntries(entries, r); !ok {
			return nil
		}
	}
	if n := len(entries); c.isSteady(k) || k.isFixed() && n >= worthPatching && entries[n-1].address-entries[0].address == 8*int64(n-1) {
		c.entries[k] = entries
	}
	return c.entries[k]
}

func (c *compiler) appendEntries(dst []entry, r resident) (_ []entry, ok bool) {
	k := r.class.root()
	address, ok := c.Value(r.address)
	slot, end, items := r.slot, r.slot+r.Slots, r.Items
	switch {
	case r.Kind == state.ListOf && !k.isFixed():
		dst = append(dst, entry{address, true, slot, 0, int64(r.Most) + 1})
		address, slot, items = address+headBytes, slot+1, slices.Repeat([]*state.Domain{r.Of}, r.Most+mostWrites*int(prog.Bit(k.resized)))
	case r.Kind != state.List && r.Kind != state.Tuple || !k.isFixed():
		return nil, false
	}
	var add func(s *shape, d *state.Domain)
	add = func(s *shape, d *state.Domain) {
		if d.Kind == state.Tuple && s.kind == ofTuple && len(s.parts) == len(d.Items) {
			for i, part := range s.parts {
				add(part, d.Items[i])
			}
			return
		}
		e := entry{address: address, slot: slot, size: d.Size}
		if slot >= end {
			e.slot = -1
		}
		if d.Kind == state.Range {
			e.least = d.First
		}
		dst, address, slot, ok = append(dst, e), address+8, slot+1, ok && c.isSlot(s, d)
	}
	for _, item := range items {
		add(k.item, item)
	}
	return dst, ok
}

// isSlot reports whether the word of a shape is the slot of a domain, but for a constant.
func (c *compiler) isSlot(s *shape, d *state.Domain) bool {
	switch d.Kind {
	case state.Range:
		return s.kind == ofInteger && d.Step == 1
	case state.OneOf:
		return s.kind == ofConstant && (s.among == c.poolOf(d) ||
			slices.EqualFunc(s.among.values[:min(len(s.among.values), len(d.Values))], d.Values, c.pools.same))
	default:
		return s.kind == ofBoolean && d.Kind == state.Bool
	}
}

// entriesLike returns those that a word could be.
func (c *compiler) entriesLike(w word) []entry {
	return slices.DeleteFunc(slices.Clone(c.entriesOf(w.class)), func(e entry) bool { return e.isLength != w.isLength })
}

// byAddress looks up something about the entry at an address.
func (c *compiler) byAddress(entries []entry, address prog.Reg, of func(entry) int64) prog.Reg {
	var table []int64
	for _, e := range entries {
		for n := of(e); int64(len(table)) <= (e.address-entries[0].address)/8; {
			table = append(table, n)
		}
	}
	c.spend(len(table) / mostUnrolled)
	return c.Lookup(c.pools.Of(table), c.With(prog.Shr, c.With(prog.Sub, address, entries[0].address), 3))
}

func leastOf(e entry) int64 { return e.least }

// fromKey reads a word from the key, if it is so seldom read that its class is better not unpacked.
func (c *compiler) fromKey(w word) (prog.Reg, bool) {
	const price = 3 // in words unpacked
	k, entries := w.class.root(), c.entriesLike(w)
	if c.keyReads[k] += price * len(c.members); c.isSymbolic() || c.loaded[k] || c.loops > 0 || len(c.choices) > 0 || c.keyReads[k] > len(entries) {
		return 0, false
	}
	if slices.ContainsFunc(entries, func(e entry) bool { return e.slot < 0 || !c.places[e.slot].isBits() }) {
		return 0, false
	}
	lookUp := func(of func(place) int64) prog.Reg {
		return c.byAddress(entries, w.address, func(e entry) int64 { return of(c.places[e.slot]) })
	}
	whole := c.LoadSteady(c.Do(prog.Add, c.keyAddress, lookUp(func(p place) int64 { return 8 * int64(p.word) })), prog.Any)
	low := c.Do(prog.Shr, whole, lookUp(func(p place) int64 { return int64(bits.TrailingZeros64(p.weight)) }))
	return c.Do(prog.Add, c.Do(prog.And, low, lookUp(func(p place) int64 { return int64(p.radix) - 1 })), c.byAddress(entries, w.address, leastOf)), true
}

// blank sets the item that a list is about to lose to what an empty slot is.
func (c *compiler) blank(l list, i prog.Reg) {
	entries, address := c.entriesLike(word{class: l.class}), c.addressOfItem(l, i)
	for offset := int64(0); len(entries) > 0 && offset < l.class.root().stride(); offset += 8 {
		w := c.wordAt(l.class, address, offset)
		w.isBlank = true
		c.overwrite(w, c.byAddress(entries, w.address, leastOf))
	}
}

// encodeChanged is encode, but the slots of a resident that is in its place stay as they were. Those are marked as kept.
func (c *compiler) encodeChanged(dst []prog.Reg, kept []bool, at *site, d *state.Domain, v value) []prog.Reg {
	slot := len(dst)
	if !c.isSymbolic() && c.canKeep(slot, d, v) {
		copy(kept[slot:], slices.Repeat([]bool{true}, d.Slots))
		return append(dst, c.slots[slot:][:d.Slots]...)
	}
	if _, isList := v.(list); !isList || d.Kind != state.List || !isRow(c.typeOf(v)) {
		return c.encode(dst, at, d, v)
	}
	for i, item := range c.exactly(len(d.Items), v) {
		dst = c.encodeChanged(dst, kept, at.child(i), d.Items[i], item)
	}
	return dst
}

func (c *compiler) canKeep(slot int, d *state.Domain, v value) bool {
	var address prog.Reg
	switch v := v.(type) {
	case list:
		address = v.address
	case bitSet:
		address = v.address
	}
	at := slices.IndexFunc(c.residents, func(r resident) bool { return r.slot == slot && r.Domain == d && r.address == c.Settled(address) })
	if at < 0 {
		return false
	}
	k := c.residents[at].class.root()
	untouched := c.isSteady(k) && len(c.writesTo(word{class: k}))+len(c.writesTo(word{class: k, isLength: true})) == 0
	return untouched && k.item.count() <= mostBits || c.entriesOf(k) != nil
}

// patch adds to a key the changes to the slots that were kept.
func (c *compiler) patch(key []prog.Reg, kept []bool) []prog.Reg {
	isKept := func(e entry) bool { return e.slot >= 0 && kept[e.slot] }
	for i, w := range c.writes {
		present, to := c.written(w)
		if entries := c.entriesLike(w.word); slices.ContainsFunc(entries, isKept) {
			key = c.regsOf(c.either(present, func() value {
				later := slices.DeleteFunc(slices.Clone(c.writes[i+1:]), func(other write) bool { return !other.mayBe(w.word) })
				c.checkSlot(entries, w.address, c.after(later, w.word, func() prog.Reg { return c.use(to) }))
				return c.tupleOf(c.weigh(key, entries, isKept, w.address, c.Do(prog.Sub, c.use(to), w.was)))
			}, func() value { return c.tupleOf(key) }))
		}
	}
	var done []*class
	for _, r := range c.residents {
		if k := r.class.root(); c.trailed && !c.isSteady(k) && !slices.Contains(done, k) {
			if done = append(done, k); slices.ContainsFunc(c.entriesOf(k), isKept) {
				key = c.patchFromTrail(key, k, isKept)
			}
		}
	}
	return key
}

func (c *compiler) checkSlot(entries []entry, address, now prog.Reg) {
	r := c.Range(now)
	if slices.ContainsFunc(entries, func(e entry) bool { return !r.Within(e.least, e.least+e.size-1) }) {
		slot := c.Do(prog.Sub, now, c.byAddress(entries, address, leastOf))
		c.failIf(c.Not(c.Do(prog.Below, slot, c.byAddress(entries, address, func(e entry) int64 { return e.size }))))
	}
}

// weigh returns a key after a change to the word at an address.
func (c *compiler) weigh(key []prog.Reg, entries []entry, isKept func(entry) bool, address, change prog.Reg) (sums []prog.Reg) {
	for word, sum := range key {
		sums = append(sums, c.Do(prog.Add, sum, c.Do(prog.Mul, change, c.byAddress(entries, address, func(e entry) int64 {
			if isKept(e) && c.places[e.slot].word == word {
				return int64(c.places[e.slot].weight)
			}
			return 0
		}))))
	}
	return sums
}

func (c *compiler) patchFromTrail(key []prog.Reg, k *class, isKept func(entry) bool) []prog.Reg {
	copies := func(vars []prog.Reg) (now []prog.Reg) {
		for _, v := range vars {
			now = append(now, c.Copy(v))
		}
		return now
	}
	entries, next, sums := c.entriesOf(k), c.Var(addresses), make([]prog.Reg, len(key))
	for word := range sums {
		sums[word] = c.Var(prog.Any)
	}
	c.assignAll(sums, slices.Clone(key))
	c.Set(next, c.Const(c.regions.trail))
	c.spin(func(done prog.Label) {
		noted, other := c.Copy(next), c.Label(prog.Plain)
		c.JumpIf(c.Do(prog.Equal, noted, c.Copy(c.trail)), done)
		c.Set(next, c.With(prog.Add, noted, trailBytes))
		address := c.Load(noted, 0, addresses)
		c.escapeIf(c.Not(c.Inside(address, entries[0].address, entries[len(entries)-1].address)), other)
		now := prog.Any
		if words := k.item.ranges(nil); len(words) == 1 {
			now = words[0]
		}
		c.checkSlot(entries, address, c.Load(address, 0, now))
		c.assignAll(sums, c.weigh(copies(sums), entries, isKept, address, c.Do(prog.Sub, c.Load(noted, 16, prog.Any), c.Load(noted, 8, prog.Any))))
		c.Mark(other)
	})
	return copies(sums)
}
