package front

// A call that the file makes as it loads is compiled for its own arguments, and run once. All that it is given counts
// as frozen, so it either changes nothing or bails. What it returns is then read out of memory.

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
)

// Such a call is given up after this much work, and this much fuel.
const mostLoadWork, mostLoadFuel = 100_000, 5 * mostFuel

// An Applier compiles the calls that one file makes as it loads. Each learns from the last.
type Applier struct {
	compiler *Compiler
	learnt   map[*starlark.Function]*facts
}

// Apply has run execute a call and return its memory. It returns the result or nil, and the fuel that was burnt.
func (a *Applier) Apply(call script.HotCall, run func(*prog.Image) []int64) (result starlark.Value, fuel int64) {
	if a.compiler == nil || a.compiler.Mixed != call.Mixed || !a.compiler.isUnchanged() {
		soFar := *call.Script
		soFar.Layout, soFar.Moves = new(state.Layout), nil
		a.compiler, a.learnt = New(&soFar), map[*starlark.Function]*facts{}
		a.compiler.watched = map[any][]starlark.Value{}
	}
	if a.compiler.Globals = call.Fn.Globals(); a.learnt[call.Fn] == nil {
		a.learnt[call.Fn] = &facts{units: map[any]*unit{}, pairs: true, needsMemory: true}
	}
	var box list
	a.learnt[call.Fn].work = mostWork - mostLoadWork
	last, why := a.compiler.resume(a.learnt[call.Fn], eval.Estimate, false, func(c *compiler) { box = c.apply(call) })
	if why.What != "" {
		a.compiler = nil // it may have tabulated what it had yet to watch
		return nil, 0
	}
	r := reader{memory: run(last.finish()), data: last.regions.data, made: map[int64]starlark.Value{}, left: mostRead}
	if address := r.memory[prog.End/8]; address != 0 {
		if items := r.items(box.class, address); r.left > 0 {
			result = items[0]
		}
	}
	return result, r.memory[prog.Count/8]
}

// apply leaves at End the address of a list that holds the result, and at Count the fuel.
func (c *compiler) apply(call script.HotCall) (box list) {
	c.layOut(0)
	c.Set(c.top, c.Const(c.regions.arena))
	c.Set(c.fuel, c.Const(mostLoadFuel))
	c.Store(0, prog.End, c.Const(0))
	c.begin([]*script.Call{{Fn: call.Fn}})
	for _, caller := range call.Callers { // to call any of them is an error
		at := caller.Position()
		c.frame = &frame{closure: &closure{Function: c.definitions[[2]int32{at.Line, at.Col}]}, site: c.frame.site, caller: c.frame}
	}
	here := c.frame.site.child("result")
	c.try(func() {
		result := c.solid(c.call(c.lift(call.Fn), arguments{positional: c.liftAll(call.Args)}))
		here.inMemory = true
		box = c.newList(here, asList, []value{result})
		keepOrders(box.class.root().item, map[*class]bool{})
		c.Store(0, prog.End, box.address)
		c.Store(0, prog.Count, c.Copy(c.spent))
	})
	c.Mark(c.bail)
	return box
}

// keepOrders has the next pass keep in order the sets within a shape.
func keepOrders(s *shape, met map[*class]bool) {
	if s.kind == ofBitSet {
		panic(restart(func() { s.class.root().ordered = true }))
	}
	if s.kind == ofList && !met[s.class.root()] {
		met[s.class.root()] = true
		keepOrders(s.class.root().item, met)
	}
	for _, part := range s.parts {
		keepOrders(part, met)
	}
}

// watch notes what is in a constant, since the file may yet change it, and what was tabulated is then out of date.
func (c *compiler) watch(v starlark.Value) {
	if method, ok := v.(*starlark.Builtin); ok {
		v = method.Receiver()
	}
	c.spend(1)
	if items, isTuple := v.(starlark.Tuple); isTuple {
		for _, item := range items {
			c.watch(item)
		}
	} else if isMutable(v) && c.watched[v] == nil {
		c.watched[v] = contentsOf(v)
		c.watch(starlark.Tuple(c.watched[v]))
	}
}

// contentsOf returns a list, a set or a dict's items and values, and never nil.
func contentsOf(v starlark.Value) []starlark.Value {
	contents := append([]starlark.Value{}, elementsOf(v)...)
	if d, ok := v.(*starlark.Dict); ok {
		for _, value := range d.Entries() {
			contents = append(contents, value)
		}
	}
	return contents
}

func (c *Compiler) isUnchanged() bool {
	for v, contents := range c.watched {
		if !slices.EqualFunc(contents, contentsOf(v.(starlark.Value)), c.pools.same) {
			return false
		}
	}
	return true
}

// A result is given up on if it has this many parts.
const mostRead = 1 << 20

// A reader makes values of words in memory.
type reader struct {
	memory []int64
	data   int64
	made   map[int64]starlark.Value // by address, so that one list is never read as two
	left   int                      // not above 0 once it has given up
}

// items returns those of a list. One that is a constant is not known by its address.
func (r *reader) items(k *class, address int64) (items []starlark.Value) {
	if k = k.root(); address >= r.data {
		r.left = 0
	}
	n, words := k.length.Hi, r.memory[address/8:]
	if !k.isFixed() {
		n, words = words[headLength/8], r.memory[words[headItems/8]/8:]
	}
	for ; n > 0 && r.left > 0; n-- {
		items = append(items, r.value(k.item, &words))
	}
	return items
}

// value takes a value's words from the front of a list, as build does.
func (r *reader) value(s *shape, words *[]int64) starlark.Value {
	next := func() (word int64) {
		word, *words = (*words)[0], (*words)[1:]
		return word
	}
	switch r.left--; s.kind {
	case ofInteger:
		return starlark.MakeInt64(next())
	case ofBoolean:
		return starlark.Bool(next() != 0)
	case ofConstant:
		return r.constant(s.among.values[next()])
	case ofDict:
		keys := next()
		return r.dict(s, keys, next())
	case ofList:
		return r.row(s, next())
	}
	items := make(starlark.Tuple, len(s.parts))
	for i, part := range s.parts {
		items[i] = r.value(part, words)
	}
	return items
}

// constant gives up on one that could be changed. Where it was folded, it stands for many.
func (r *reader) constant(v starlark.Value) starlark.Value {
	if _, isMethod := v.(*starlark.Builtin); isMethod || isMutable(v) {
		r.left = 0
	}
	items, _ := v.(starlark.Tuple)
	for i := 0; i < len(items) && r.left > 0; i++ {
		r.left--
		r.constant(items[i])
	}
	return v
}

func (r *reader) row(s *shape, address int64) starlark.Value {
	switch s.flavour {
	case asTuple:
		return starlark.Tuple(r.items(s.class, address))
	case asText:
		var text []byte
		for _, letter := range r.items(s.class, address) {
			text = append(text, letter.(starlark.String)...)
		}
		return starlark.String(text)
	default:
	}
	if r.made[address] != nil {
		return r.made[address]
	}
	list, set := starlark.NewList(nil), new(starlark.Set)
	add := list.Append
	if r.made[address] = list; s.flavour == asSet {
		r.made[address], add = set, set.Insert
	}
	for _, item := range r.items(s.class, address) {
		if add(item) != nil {
			r.left = 0
		}
	}
	return r.made[address]
}

func (r *reader) dict(s *shape, keys, values int64) starlark.Value {
	if r.made[keys] != nil {
		return r.made[keys]
	}
	d := new(starlark.Dict)
	r.made[keys] = d
	names, entries := r.items(s.parts[0].class, keys), r.items(s.parts[1].class, values)
	for i := 0; i < len(names) && r.left > 0; i++ {
		if d.SetKey(names[i], entries[i]) != nil {
			r.left = 0
		}
	}
	return d
}
