package front

// The code around the rules: it goes through a batch of states, and makes each call on each.

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

const (
	// Loops burn fuel by the nodes in them. A call that burns this much is left to the interpreter, which has limits of its own.
	mostFuel = 10_000_000
	// The records have room for this many steps from one state.
	mostSteps = 1 << 14

	stateBytes, arenaBytes, trailEntries = 128 << 10, 1 << 20, 1 << 13
)

// regions are where the parts of memory begin.
type regions struct{ keys, moves, sifting, state, arena, trail, records, data int64 }

// A unit is the code for one function, or for all the moves that share one.
type unit struct {
	site       site
	savesAfter []int // how many choices are open where a loop over frames begins
}

// An invocation is what holds while a unit is compiled.
type invocation struct {
	unit         *unit
	members      []*script.Call
	inMove       bool
	bail, reject prog.Label
	choices      []*choice
	chosen       []int64 // for each slot that stands for a choice, its most items
	paid         *cell   // whether pay has been called, and with how much
	iterated     []*class
	writes       []write
	stretches    []*stretch
	last         syntax.Stmt
	isLast       bool
	returned     int // the position at which the rule's own code ends

	trailed, allocated bool
}

// books are the registers that no result depends on.
func (c *compiler) books() []prog.Reg { return []prog.Reg{c.trail, c.out, c.spent, c.fuel} }

func (c *compiler) recordBytes() int64 { return 8 * int64(prog.RecordKey+c.Layout.Width) }

// layOut sets the regions of memory, with room for so many records, and begins the books.
func (c *compiler) arenaBytes() int64 { return arenaBytes << c.arenaDoublings }

func (c *compiler) layOut(records int64) {
	r := &c.regions
	r.keys = prog.FirstFree
	r.moves = r.keys + 8*prog.MostKeys*int64(c.Layout.Width)
	r.sifting = r.moves + 8*c.moveWords()
	r.state = r.sifting + 8
	r.arena = r.state + stateBytes*prog.Bit(c.needsMemory)
	r.trail = r.arena + c.arenaBytes()*(prog.Bit(c.needsMemory)+c.arenas)
	r.records = r.trail + trailEntries*trailBytes*prog.Bit(c.needsMemory)
	r.data, c.stateEnd = r.records+records*c.recordBytes(), r.state
	c.top, c.trail, c.out, c.spent, c.fuel = c.Var(addresses), c.Var(addresses), c.Var(addresses), c.Var(prog.Any), c.Var(prog.Any)
	c.Set(c.out, c.Const(r.records))
	c.Set(c.spent, c.Const(0))
	c.Set(c.trail, c.Const(r.trail))
}

func (c *compiler) batch(rolled bool) {
	r, records := &c.regions, int64(prog.MostKeys*(1+len(eval.CallsOf(c.Script, c.role))))
	if c.role == eval.Moves {
		records = max(min(mostSteps*4/int64(3+c.Layout.Width), records), mostSteps*prog.Bit(c.Chooses), int64(len(c.Moves))+1)
	}
	c.layOut(records)
	next, done := c.Var(prog.Range{Hi: prog.MostKeys}), c.Label(prog.Plain)
	c.Set(next, c.Load(0, prog.Next, prog.Range{Hi: prog.MostKeys}))
	c.loadMember()
	states := c.Loop()
	from := c.Copy(next)
	c.Store(0, prog.Next, from)
	c.Store(0, prog.End, c.Copy(c.out))
	c.JumpIf(c.Do(prog.AtMost, c.Load(0, prog.Count, addresses), from), done)
	c.JumpIf(c.Do(prog.Less, c.Const(mostFuel), c.Copy(c.spent)), done)
	c.Set(next, c.With(prog.Add, from, 1))
	c.Set(c.top, c.Const(r.arena))
	c.Set(c.fuel, c.Const(prog.Any.Hi))
	c.unpack(c.With(prog.Add, c.With(prog.Mul, from, 8*int64(c.Layout.Width)), r.keys))
	c.bail = done
	c.readState()
	stores := c.Later()
	at := target{from: from, top: c.Copy(c.top), full: done, start: c.Len()}
	if calls := eval.CallsOf(c.Script, c.role); !rolled || !c.rollMoves(at) {
		for i, one := range calls {
			c.scalarCall(at, []*script.Call{one}, c.Const(int64(i)), func() []value { return c.liftAll(one.Args) })
			c.share(unshared)
		}
	}
	c.On(stores, c.storeState)
	c.Jump(states)
	c.EndLoop()
	c.Mark(done)
}

func (c *compiler) liftAll(values starlark.Tuple) (lifted []value) {
	for _, v := range values {
		lifted = append(lifted, c.lift(v))
	}
	return lifted
}

func (c *compiler) readState() {
	c.unpacking, c.calls = true, c.calls+1
	for _, f := range c.Layout.Fields {
		c.node = f.Name
		field := c.newCell()
		field.value = c.decode(c.here(), f.Domain, c.slots[f.Slot:], false)
		c.fields = append(c.fields, field)
	}
	c.unpacking = false
	for k := range c.inState {
		c.inState[k.root()] = true
	}
}

// A target is what the calls on one state share.
type target struct {
	from, top prog.Reg
	left      prog.Reg // the moves of the word in hand that are still to be tried, if they are rolled
	sieve     *prog.Sieve
	start     int        // the position of the first call
	full      prog.Label // where to go if there is no room for a record
}

// begin starts a unit, and returns how to end it.
func (c *compiler) begin(members []*script.Call) (end func()) {
	key := any(members[0].Fn)
	if c.units[key] == nil {
		c.units[key] = new(unit)
	}
	c.calls++
	c.invocation = invocation{unit: c.units[key], members: members, inMove: c.role == eval.Moves, paid: c.newCell()}
	c.reject, c.bail, c.paid.value = c.Label(prog.Reject), c.Label(prog.Bail), tuple{c.truthOf(false), c.number(0)}
	c.frame, c.node, c.line = &frame{closure: &closure{}, site: &c.unit.site}, nil, members[0].DefinedAt()
	if fn, ok := members[0].Fn.(*starlark.Function); ok {
		body := c.closureOf(fn).Body
		c.last = body[len(body)-1]
	}
	log, known := len(c.log), c.Known()
	return func() {
		c.rewind(log)
		c.forget(known)
	}
}

func (c *compiler) invoke(args []value) value {
	c.node, c.uses[nil] = nil, [...]use{eval.Moves: forNothing, eval.Goals: forTruth, eval.Forbids: forTruth, eval.Canonical: forNothing}[c.role]
	return c.call(c.lift(c.members[0].Fn), arguments{positional: append([]value{theState{}}, args...)})
}

func (c *compiler) scalarCall(at target, members []*script.Call, number prog.Reg, args func() []value) {
	end, first, after := c.begin(members), c.Copy(c.out), c.Label(prog.Plain)
	known, rejected := c.Known(), c.reject
	c.Set(c.fuel, c.With(prog.Add, c.Copy(c.spent), mostFuel))
	c.expectFrames()
	c.try(func() {
		result := c.invoke(args())
		switch c.returned = c.Len(); c.role {
		case eval.Moves:
			key, same := c.pack(), c.Const(1)
			for word := range key {
				same = c.Do(prog.And, same, c.Do(prog.Equal, key[word], c.key0[word]))
			}
			cost := c.cost(number)
			c.escapeIf(same, c.reject)
			c.record(at, number, cost, key)
		case eval.Canonical:
			c.record(at, number, c.Const(0), c.pack())
		case eval.Estimate:
			c.record(at, number, c.estimate(c.solid(result)), nil)
		default:
			c.escapeIf(c.Not(c.truth(result)), c.reject)
			c.record(at, number, c.Const(1), nil)
		}
	})
	c.closeChoices(known)
	c.forget(known)
	c.siftChoices()
	c.Mark(rejected)
	c.Jump(after)
	c.Mark(c.bail)
	c.Set(c.out, first)
	c.record(at, number, c.Const(prog.Bailed), nil)
	c.forget(known)
	c.Mark(after)
	c.backtrack(c.Const(c.regions.trail), at.top)
	end()
}

func (c *compiler) record(at target, number, v prog.Reg, key []prog.Reg) {
	out := c.Copy(c.out)
	c.JumpIf(c.Do(prog.AtMost, c.Const(c.regions.data), out), at.full)
	for i, word := range append([]prog.Reg{prog.RecordFrom: at.from, prog.RecordCall: number, prog.RecordValue: v}, key...) {
		c.Store(out, 8*int64(i), word)
	}
	c.Set(c.out, c.With(prog.Add, out, c.recordBytes()))
}

// burn charges for work that could go on for long.
func (c *compiler) burn(fuel prog.Reg) {
	spent := c.Do(prog.Add, c.Copy(c.spent), fuel)
	c.Set(c.spent, spent)
	c.JumpIf(c.Do(prog.Less, c.fuel, spent), c.bail)
}

// cost returns that of a step by the move with a number.
func (c *compiler) cost(move prog.Reg) prog.Reg {
	if c.costs == nil {
		declared, given := make([]int64, len(c.Moves)), make([]int64, len(c.Moves))
		for i, m := range c.Moves {
			declared[i], given[i] = m.Cost, m.Cost*prog.Bit(m.HasCost)
		}
		c.costs = []*prog.Table{c.pools.Of(declared), c.pools.Of(given)}
	}
	paid := c.bound(c.paid.value).(tuple)
	sum := c.arithmetic(prog.Add, c.Lookup(c.costs[1], move), c.inUnits(c.whole(paid[1])))
	return c.Select(c.truth(paid[0]), sum, c.Lookup(c.costs[0], move))
}

func (c *compiler) inUnits(n prog.Reg) prog.Reg {
	for range c.Places {
		n = c.arithmetic(prog.Mul, n, c.Const(10))
	}
	return n
}

func (c *compiler) estimate(result value) prog.Reg {
	if _, isConstant := result.(constant); isConstant {
		units, _ := c.tabulate("estimate", func(x []starlark.Value) (starlark.Value, error) {
			units, ok := c.UnitsOf(x[0])
			if !ok {
				return nil, errNo
			}
			return starlark.MakeInt64(units), nil
		}, result)
		return c.whole(units)
	}
	return c.inUnits(c.With(prog.Max, c.whole(result), 0))
}

// columns writes the code for each call in turn, from slots to slots.
func (c *compiler) columns() {
	if c.role == eval.Moves && c.Pays && !c.isSymbolic() {
		panic(abandon("it pays"))
	}
	c.readSlots()
	for number, one := range eval.CallsOf(c.Script, c.role) {
		end := c.begin([]*script.Call{one})
		c.try(func() { c.emitResults(number) })
		c.Mark(c.reject)
		c.Mark(c.bail)
		end()
	}
}

func (c *compiler) readSlots() {
	for slot, size := range c.Layout.Sizes {
		c.slots = append(c.slots, c.Settled(c.Slot(slot, prog.Range{Hi: size - 1})))
	}
	c.readState()
}

// emitResults makes the call in hand, which has a number in its role.
func (c *compiler) emitResults(number int) {
	var results []prog.Reg
	switch result := c.invoke(c.liftAll(c.members[0].Args)); c.role {
	case eval.Moves, eval.Canonical:
		if results, _ = c.slotsNow(); c.isSymbolic() {
			results = append(results, c.cost(c.Const(int64(number))))
		}
	case eval.Estimate:
		results = append(results, c.estimate(c.solid(result)))
	default:
		results = append(results, c.truth(result))
	}
	for i, reg := range results {
		if !slices.Contains(c.slots[min(i, len(c.slots)):min(i+1, len(c.slots))], reg) {
			results[i] = c.Settled(reg)
		}
	}
	c.Write(prog.Instr{Op: prog.Emit, Args: results})
}

// finish lays out the tables that the code still uses.
func (c *compiler) finish() *prog.Image {
	f, places, r := c.Finish().Linear(), map[*prog.Table]int64{}, c.regions
	f.ExpandSaves(c.books())
	parts, end := [][]int64{c.data}, r.data+8*int64(len(c.data))
	for i, in := range f.Code {
		if in.Op != prog.Lookup {
			continue
		}
		if _, laid := places[in.Table]; !laid {
			places[in.Table], parts, end = end, append(parts, in.Table.Values), end+8*int64(len(in.Table.Values))
		}
		f.Code[i].Imm = places[in.Table]
	}
	data := slices.Concat(append(parts, make([]int64, mostUnrolled))...) // see encodeRow
	return &prog.Image{Func: f, Data: data, Size: r.data + 8*int64(len(data)), Keys: r.keys, Records: r.records}
}
