package front

// A call that the file makes as it loads is compiled and run at once. All that it is given counts as frozen,
// so it either changes nothing or bails. What it returns is then read out of memory.

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
)

const (
	// Such a call is given up after this much work, and this much fuel.
	mostLoadWork, mostLoadFuel = 100_000, 5 * mostFuel
	// A call that bails may be making a large table, and is tried again with the arena doubled this many times.
	loadDoublings = 3
	// An argument is compiled as any one of up to this many.
	mostSiblings = 1 << 10
)

// An Applier compiles the calls that one file makes as it loads.
type Applier struct {
	NewMachine func(*prog.Image) prog.Machine

	compiler  *Compiler
	functions map[*starlark.Function]*applied
}

// An applied is a function as it was last compiled.
type applied struct {
	*compiler
	call     script.HotCall
	siblings []*pool // for each argument, all that it may be
	box      list    // holds the result
	machine  prog.Machine
}

// Apply returns a call's result or nil, and the fuel that it burnt.
func (a *Applier) Apply(call script.HotCall) (result starlark.Value, fuel int64) {
	if a.compiler == nil || a.compiler.Mixed != call.Mixed || !a.compiler.isUnchanged() {
		soFar := *call.Script
		soFar.Layout, soFar.Moves = new(state.Layout), nil
		a.compiler, a.functions = New(&soFar), map[*starlark.Function]*applied{}
		a.compiler.watched = map[any][]starlark.Value{}
	}
	a.compiler.Globals = call.Fn.Globals()
	fn := a.functions[call.Fn]
	if fn == nil || fn.machine == nil || !fn.accept(call) {
		if fn = a.compile(call, fn); fn == nil || !fn.accept(call) {
			a.compiler = nil
			return nil, 0
		}
		a.functions[call.Fn] = fn
	}
	if fn.machine.Run(); fn.machine.Memory()[prog.End/8] == 0 && fn.arenaDoublings == 0 {
		fn.arenaDoublings, fn.machine = loadDoublings, nil
		return a.Apply(call)
	}
	r := reader{memory: fn.machine.Memory(), data: fn.regions.data, made: map[int64]starlark.Value{}, left: mostRead}
	if address := r.memory[prog.End/8]; address != 0 {
		if items := r.items(fn.box.class, address); r.left > 0 {
			result = items[0]
		}
	}
	return result, r.memory[prog.Count/8]
}

// compile begins with what was learnt the last time, if there was one.
func (a *Applier) compile(call script.HotCall, last *applied) *applied {
	learnt := &facts{units: map[any]*unit{}, pairs: true, needsMemory: true}
	if last != nil {
		learnt = last.facts
	}
	learnt.work = mostWork - mostLoadWork
	fn := &applied{call: call}
	if _, why := a.compiler.resume(learnt, eval.Estimate, false, fn.write); why.What != "" {
		return nil
	}
	fn.machine = a.NewMachine(fn.finish())
	return fn
}

// accept puts a call's arguments in memory, if the code holds for it.
func (fn *applied) accept(call script.HotCall) bool {
	for i, arg := range call.Args {
		place := slices.IndexFunc(fn.siblings[i].values, func(v starlark.Value) bool { return fn.isStill(v, arg) })
		if fn.machine.Memory()[fn.regions.state/8+int64(i)] = int64(place); place < 0 {
			return false
		}
	}
	return slices.Equal(call.Callers, fn.call.Callers) && !slices.ContainsFunc(fn.bindings, func(holds func() bool) bool { return !holds() })
}

// write leaves at End the address of the box, and at Count the fuel.
func (fn *applied) write(c *compiler) {
	fn.compiler, fn.siblings = c, nil
	c.layOut(0)
	c.Set(c.top, c.Const(c.regions.arena))
	c.Set(c.fuel, c.Const(mostLoadFuel))
	c.Store(0, prog.End, c.Const(0))
	c.begin([]*script.Call{{Fn: fn.call.Fn}})
	for _, caller := range fn.call.Callers { // to call any of them is an error
		at := caller.Position()
		c.frame = &frame{closure: &closure{Function: c.definitions[[2]int32{at.Line, at.Col}]}, site: c.frame.site, caller: c.frame}
	}
	var args arguments
	for i, arg := range fn.call.Args {
		among := c.siblingsOf(arg, fn.call.Earlier, i)
		index := c.Load(0, c.regions.state+8*int64(i), prog.Range{Hi: int64(len(among.values) - 1)})
		fn.siblings, args.positional = append(fn.siblings, among), append(args.positional, c.settle(c.fromPool(among, index)))
	}
	here := c.frame.site.child("result")
	here.inMemory = true
	c.try(func() {
		fn.box = c.newList(here, asList, []value{c.solid(c.call(c.lift(fn.call.Fn), args))})
		keepOrders(fn.box.class.root().item, map[*class]bool{})
		c.Store(0, prog.End, fn.box.address)
		c.Store(0, prog.Count, c.Copy(c.spent))
	})
	c.Mark(c.bail)
}

// siblingsOf guesses what an argument will be in later calls: the items of a global that has both it and any one before it.
func (c *compiler) siblingsOf(arg starlark.Value, last starlark.Tuple, i int) *pool {
	earlier := arg
	if last != nil {
		earlier = last[i]
	}
	if c.watch(arg); last != nil && c.isStill(arg, earlier) || isMutable(arg) {
		return c.pools.single(arg)
	}
	c.watch(earlier)
	for _, name := range c.Globals.Keys() {
		v := c.Globals[name]
		if !isMutable(v) && v.Type() != "tuple" || starlark.Len(v) > mostSiblings {
			continue
		}
		all := slices.DeleteFunc(contentsOf(v), func(item starlark.Value) bool { return item.Type() != arg.Type() })
		has := func(one starlark.Value) bool {
			return slices.ContainsFunc(all, func(item starlark.Value) bool { return c.isStill(one, item) })
		}
		if has(arg) && has(earlier) {
			c.watch(starlark.Tuple(all))
			among, _ := c.pools.of(all)
			return among
		}
	}
	return c.pools.single(arg)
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
