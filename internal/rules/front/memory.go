package front

// Lists and sets that cannot stay in registers live at fixed addresses or in an arena, which is emptied after each call.
// Those that could meet in one variable share a class, which says what all of them may hold.

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/state"
)

// A site is a place in the source, as reached by one chain of calls. It keeps what the passes have learnt of it.
type site struct {
	children       map[any]*site
	inMemory       bool // the lists that it makes cannot be virtual
	thawed         bool // what it makes is changed, so it cannot be folded
	carriesUnbound bool // a turn of its loop reads a variable that only an earlier turn has set
	lists, sets    *class
}

func (s *site) child(key any) *site {
	if s.children == nil {
		s.children = map[any]*site{}
	}
	if s.children[key] == nil {
		s.children[key] = new(site)
	}
	return s.children[key]
}

func (c *compiler) here() *site { return c.frame.site.child(c.node) }

type class struct {
	parent   *class
	item     *shape
	growths  int
	length   prog.Range // of a list
	resized  bool
	unsteady bool // some are in the state, and are changed in memory
	frozen   bool // some are constants, which must not be changed

	// An item's range that keeps growing is taken all the way for one pass, and then back to what was seen in that.
	seen           *shape
	probes, probed int

	domain  *state.Domain // of a set in the state, which can hold nothing else
	ordered bool          // a set's order can be seen, or its items cannot be numbered

	// These hold for one call of one pass.
	call      int
	epoch     int  // how many choices were open when the oldest was made
	born      int  // and how many stretches had begun
	disturbed bool // a set's order may not be that of its bits
}

func newClass() *class { return &class{item: &shape{}, length: prog.Range{Lo: longestList, Hi: 0}} }

func (k *class) root() *class {
	for k.parent != nil {
		k = k.parent
	}
	return k
}

// inCall returns a class's root, with what held in an earlier call forgotten.
func (c *compiler) inCall(k *class) *class {
	if k = k.root(); k.call != c.calls {
		k.call, k.epoch, k.born, k.disturbed = c.calls, -1, 0, false
	}
	return k
}

// made records that one of a class is made here.
func (c *compiler) made(k *class) {
	if k = k.root(); k.call != c.calls && !c.inState[k] {
		c.inCall(k)
		k.epoch, k.born = len(c.choices), c.begun
	}
	for _, s := range c.within {
		s.made = append(s.made, k)
	}
	if c.unpacking {
		c.inState[k] = true
	} else {
		c.unsettle(k)
	}
}

func (c *compiler) unify(a, b *class) {
	if a, b = a.root(), b.root(); a == b {
		return
	}
	if b.domain != nil && a.domain == nil {
		a, b = b, a
	}
	if b.domain != nil && !a.item.equal(b.item) {
		panic(gap("a variable that may be either of two fields' sets"))
	}
	b.parent, a.unsteady, c.dirty = a, a.unsteady || b.unsteady, true
	a.length, a.resized, a.frozen, a.ordered = a.length.Union(b.length), a.resized || b.resized, a.frozen || b.frozen, a.ordered || b.ordered
	c.admit(a, b.item)
}

// admit makes room in a class for the items of a shape.
func (c *compiler) admit(k *class, s *shape) {
	if k = k.root(); k.domain != nil && !k.ordered {
		return
	}
	if s = c.stored(s); k.item.isStale() {
		k.item, k.seen, k.growths, c.dirty = &shape{}, nil, 0, true
		c.probing = slices.DeleteFunc(c.probing, func(other *class) bool { return other == k })
	}
	if k.seen != nil {
		k.seen = c.join(k.seen, s)
	}
	joined := c.join(k.item, s)
	if joined.equal(k.item) {
		return
	}
	if k.growths++; k.growths > mostRounds*len(c.Moves)+mostRounds {
		panic(gap("a list whose items' type keeps changing"))
	}
	if k.item, c.dirty = joined.widened(k.item, c.pass > 1, 0), true; k.item.equal(joined) {
		return
	}
	if k.probed = c.pass + 1; k.seen == nil && k.probes < mostProbes {
		k.seen, k.probes, c.probing = joined, k.probes+1, append(c.probing, k)
	}
}

// isStale reports whether a shape has a set as bits that has since had to become a list.
func (s *shape) isStale() bool {
	return s.kind == ofBitSet && s.class.root().ordered || slices.ContainsFunc(s.parts, (*shape).isStale)
}

const mostProbes = 2

// endProbes takes back the ranges that a whole pass has tried, once all of them have been.
func (c *compiler) endProbes() {
	if c.dirty = c.dirty || len(c.probing) > 0; slices.ContainsFunc(c.probing, func(k *class) bool { return k.probed > c.pass }) {
		return
	}
	for _, k := range c.probing {
		k.item, k.seen = k.seen, nil
	}
	c.probing = nil
}

// stored returns a shape as memory holds it.
func (c *compiler) stored(s *shape) *shape {
	switch plain := *s; {
	case s.kind == ofVirtual:
		panic(materialise([]*shape{s}))
	case s.kind == ofOther:
		panic(gap("a list of functions or ranges"))
	case s.kind == ofConstant && s.among.kind == "tuple" && !s.among.isRagged():
		return c.stored(c.asTuple(s)) // so that a pool does not grow with each pair of numbers
	default:
		plain.same, plain.parts = nil, slices.Clone(s.parts)
		for i, part := range s.parts {
			plain.parts[i] = c.stored(part)
		}
		return &plain
	}
}

func (p *pool) isRagged() bool {
	return slices.ContainsFunc(p.values, func(v starlark.Value) bool {
		return starlark.Len(v) != starlark.Len(p.values[0]) || starlark.Len(v) > mostUnrolled
	})
}

func (c *compiler) learnLength(k *class, length prog.Range, resized bool) {
	if k = k.root(); k.length.Union(length) != k.length || resized && !k.resized {
		k.length, k.resized, c.dirty = k.length.Union(length), k.resized || resized, true
	}
}

// A list whose class has one length is just its items. Any other is a header of these words.
const (
	headLength = 8 * iota
	headItems
	headRoom
	headBytes
)

func (k *class) isFixed() bool { return !k.resized && k.length.Lo >= k.length.Hi }
func (k *class) stride() int64 { return 8 * int64(len(k.item.ranges(nil))) }

// allocate returns the address of so many fresh bytes. Outside loops that is fixed, since what an earlier try put there is gone.
func (c *compiler) allocate(bytes prog.Reg) prog.Reg {
	if c.flat {
		panic(abandon("it has a list or a set that must be kept in memory"))
	}
	if !c.needsMemory {
		panic(restart(func() { c.needsMemory = true }))
	}
	if n, ok := c.Value(bytes); ok && c.loops == 0 && c.stateEnd+n <= c.regions.arena {
		c.stateEnd += n
		return c.Const(c.stateEnd - n)
	}
	address := c.Copy(c.top)
	end, last := c.Do(prog.Add, address, bytes), c.Const(c.arenaBytes()-1)
	if c.arenas > 0 {
		last = c.Do(prog.Or, c.With(prog.Sub, address, c.regions.arena), last)
	}
	c.JumpIf(c.Do(prog.Less, c.With(prog.Add, last, c.regions.arena), end), c.bail)
	c.Set(c.top, end)
	c.allocated = true
	return address
}

// A trail entry is an address, what it held, and what it was set to.
const trailBytes = 24

// overwrite sets a word of something that was there before. If it is older than the last choice, that is noted on the trail.
func (c *compiler) overwrite(w word, to prog.Reg) {
	if c.defers(w, to) {
		return
	}
	c.spoil(w.class.root())
	if k, f := w.class.root(), c.savedFrames(); !c.unpacking && (c.inState[k] || c.inCall(k).epoch < len(c.choices)) {
		c.remember(w.address, to)
	} else if !c.unpacking && f != nil {
		c.when(c.Do(prog.Less, w.address, c.Copy(f.newest)), func() { c.remember(w.address, to) })
	}
	c.Store(w.address, 0, to)
}

func (c *compiler) remember(address, to prog.Reg) {
	entry := c.Copy(c.trail)
	c.JumpIf(c.Do(prog.AtMost, c.Const(c.regions.records-trailBytes), entry), c.bail)
	c.Store(entry, 0, address)
	c.Store(entry, 8, c.Load(address, 0, prog.Any))
	c.Store(entry, 16, to)
	c.Set(c.trail, c.With(prog.Add, entry, trailBytes))
	c.trailed = true
}

// spin compiles a loop of the compiler's own, which changes no cell and is sure to end.
func (c *compiler) spin(body func(done prog.Label)) {
	done, known := c.Label(prog.Plain), c.Known()
	start := c.Loop()
	body(done)
	c.Jump(start)
	c.EndLoop()
	c.forget(known)
	c.Mark(done)
}

// backtrack undoes what was written and allocated since the trail and the arena were at some marks.
func (c *compiler) backtrack(trail, top prog.Reg) {
	if c.undo(trail); c.allocated {
		c.Set(c.top, top)
	}
}

func (c *compiler) undo(trail prog.Reg) {
	if c.trailed {
		c.spin(func(done prog.Label) {
			end := c.Copy(c.trail)
			c.JumpIf(c.Do(prog.Equal, end, trail), done)
			entry := c.With(prog.Sub, end, trailBytes)
			c.Store(c.Load(entry, 0, addresses), 0, c.Load(entry, 8, prog.Any))
			c.Set(c.trail, entry)
		})
	}
}

// admitConstants lets constant lists, strings or sets be of a class.
func (c *compiler) admitConstants(k *class, as kind, among *pool) {
	var items []starlark.Value
	for _, v := range among.values {
		some := elementsOf(v)
		if items = append(items, some...); as == ofList {
			c.learnLength(k, prog.Range{Lo: int64(len(some)), Hi: int64(len(some))}, false)
		}
	}
	if k = k.root(); as == ofBitSet && k.domain != nil {
		panic(gap("a variable that may be a field's set or a constant"))
	}
	if c.admit(k, c.shapeOfAll(items)); !k.frozen {
		k.frozen, c.dirty = true, true
	}
}

func elementsOf(v starlark.Value) (items []starlark.Value) {
	if s, ok := v.(starlark.String); ok {
		for i := range s.Len() {
			items = append(items, s.Index(i))
		}
		return items
	}
	return slices.Collect(starlark.Elements(v.(starlark.Iterable)))
}

// addressOfConstant lays constants out in memory as a class has its lists or sets.
func (c *compiler) addressOfConstant(v constant, s *shape) prog.Reg {
	k := s.class.root()
	key := fmt.Sprintf("%p %d", k, v.among.id)
	if c.laidOut[key] == nil {
		places := make([]int64, len(v.among.values))
		for i, one := range v.among.values {
			var words []int64
			items := elementsOf(one)
			if s.kind == ofBitSet {
				words, _ = c.bitsOfConstant(k.item, one)
				items = nil
			}
			for _, item := range items {
				for _, word := range c.words(nil, c.lift(item), k.item, nil) {
					n, _ := c.Value(word)
					words = append(words, n)
				}
			}
			if places[i] = c.addData(words); s.kind == ofList && !k.isFixed() {
				places[i] = c.addData([]int64{int64(len(items)), places[i], 0})
			}
		}
		c.laidOut[key] = c.pools.Of(places)
	}
	return c.Lookup(c.laidOut[key], v.index)
}

func (c *compiler) addData(words []int64) (address int64) {
	c.data = append(c.data, words...)
	c.spend(len(words) / casesToANode)
	return c.regions.data + 8*int64(len(c.data)-len(words))
}

// changing checks that a list or a set in memory may be changed.
func (c *compiler) changing(k *class, address prog.Reg) {
	if k = k.root(); k.frozen {
		c.failIf(c.Do(prog.AtMost, c.Const(c.regions.data), address))
	}
	for it := c.iterating; it != nil; it = it.outer {
		if it.class != nil && it.class.root() == k {
			c.failIf(c.Do(prog.Equal, it.address, address))
		}
	}
}
