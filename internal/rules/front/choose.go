package front

// The rest of a move is compiled inside a loop over the items, so a choice costs only the trail.
// That needs the choice to be on the move's one main path. One in a branch or a loop
// saves a frame in the arena instead, and the end of each try goes back to the newest frame.

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

// A choice is a loop that is open until the move ends.
type choice struct {
	start, next, done prog.Label
	trail, top        prog.Reg
	position, body    int
	*frames           // nil if it is over the items of one choose

	// A few items are tried by the bits of a word, which a sieve may thin.
	before     *[]prog.Instr
	left, item prog.Reg
	items      prog.Range
}

func (ch *choice) saves() bool { return ch.frames != nil }

// frames is the registers of a loop over the tries that frames have saved.
type frames struct {
	newest   prog.Reg // or 0
	resuming prog.Reg // the position that this turn is on its way to, or 0
	depth    prog.Reg // how many frames this try has made
}

func (c *compiler) actInMove(name string, arg value) value {
	switch name {
	case "require":
		c.escapeIf(c.Not(c.truth(arg)), c.reject)
	case "pay":
		n := c.whole(arg)
		c.failIf(c.With(prog.Less, n, 0))
		c.set(c.paid, tuple{c.truthOf(true), c.integer(c.arithmetic(prog.Add, c.whole(c.paid.value.(tuple)[1]), n))})
	default:
		c.heedRemovedChoices()
		return c.choose(arg)
	}
	return c.none
}

// heedRemovedChoices ends a try whose choices are all removed. Where only some are, it takes the interpreter to name them.
func (c *compiler) heedRemovedChoices() {
	if !slices.ContainsFunc(c.members, func(move *script.Call) bool { return !move.NoChoices }) {
		c.escapeIf(c.Const(1), c.reject)
	}
	if slices.ContainsFunc(c.members, func(move *script.Call) bool { return move.NoChoices || move.Drops != nil }) {
		panic(gap("a choice with some of its steps removed"))
	}
}

func (c *compiler) choose(items value) value {
	if c.flat && !c.isSymbolic() {
		panic(abandon("it chooses"))
	}
	items = c.indexable(items)
	if l, ok := items.(list); ok && l.virtual != nil {
		if plain, ok := c.items(l); ok {
			if all, fixed := c.known(tuple(plain)); fixed {
				items = c.lift(all)
			}
		}
	}
	n := c.length(items)
	c.failIf(c.Do(prog.Less, c.Const(script.MostTries), n))
	if c.isSymbolic() {
		return c.item(items, c.chooseAny(n))
	}
	c.burn(c.With(prog.Mul, c.With(prog.Add, n, 1), tryFuel))
	if c.loops > 0 || slices.ContainsFunc(c.open, func(l *label) bool { return len(l.edges) > 0 }) {
		return c.item(items, c.save(n))
	}
	i := c.openItems(n)
	c.expectFrames()
	return c.item(items, i)
}

// openItems opens a loop over the numbers below n.
func (c *compiler) openItems(n prog.Reg) (i prog.Reg) {
	items := c.Range(n)
	if items.Hi < fewestSifted || items.Hi > 62 || 2*items.Lo < items.Hi {
		counter := c.Var(prog.Range{Hi: max(items.Hi, 1)})
		c.Set(counter, c.Const(0))
		done := c.openChoice(nil).done
		i = c.Copy(counter)
		c.escapeIf(c.Do(prog.AtMost, n, i), done)
		c.Set(counter, c.With(prog.Add, i, 1))
		return i
	}
	left := c.Var(prog.Any)
	c.Set(left, c.With(prog.Sub, c.Do(prog.Shl, c.Const(1), n), 1))
	ch := c.openChoice(nil)
	i = c.takeLowest(left, ch.done)
	c.Narrow(i, prog.Range{Hi: items.Hi - 1})
	ch.left, ch.items, ch.item = left, items, c.Copy(i) // whose range is never forgotten
	ch.body = c.Len()
	return ch.item
}

// takeLowest clears the lowest bit of a variable and returns its place, or leaves if there is none.
func (c *compiler) takeLowest(left prog.Reg, empty prog.Label) prog.Reg {
	bits := c.Copy(left)
	c.JumpIf(c.With(prog.Equal, bits, 0), empty)
	place := c.Do(prog.Lowest, bits, 0)
	c.Set(left, c.Do(prog.And, bits, c.With(prog.Sub, bits, 1)))
	return place
}

// A try burns this much, so that the interpreter is asked before a move can have too many.
const tryFuel = mostFuel/script.MostTries + 1

func (c *compiler) openChoice(saved *frames) *choice {
	ch := &choice{done: c.reject, next: c.Label(prog.Reject), before: c.Later(), trail: c.Copy(c.trail), top: c.Copy(c.top), position: c.Len(), frames: saved}
	ch.start = c.Loop()
	c.choices, c.reject = append(c.choices, ch), ch.next
	return ch
}

// expectFrames opens a loop over frames, if an earlier pass has found that one is needed next.
func (c *compiler) expectFrames() {
	if !slices.Contains(c.unit.savesAfter, len(c.choices)) {
		return
	}
	f := &frames{c.Var(addresses), c.Var(addresses), c.Var(addresses)}
	c.assignAll([]prog.Reg{f.newest, f.resuming, f.depth}, []prog.Reg{0, 0, 0})
	c.openChoice(f)
}

// savedFrames returns nil unless the innermost choice is a loop over frames.
func (c *compiler) savedFrames() *frames {
	if len(c.choices) == 0 {
		return nil
	}
	return c.choices[len(c.choices)-1].frames
}

// save makes a frame for a choice among n items, and returns the one that a try takes.
func (c *compiler) save(n prog.Reg) prog.Reg {
	f, unit, open := c.savedFrames(), c.unit, len(c.choices)
	if f == nil {
		panic(restart(func() { unit.savesAfter = append(unit.savesAfter, open) }))
	}
	c.escapeIf(c.With(prog.Equal, n, 0), c.reject)
	made, bytes := c.With(prog.Add, c.Copy(f.depth), 1), c.Var(addresses)
	c.JumpIf(c.Do(prog.Less, c.Const(script.MostChoices/2/int64(len(unit.savesAfter))), made), c.bail) // well before the interpreter would refuse
	c.Set(f.depth, made)
	frame := c.allocate(bytes)
	c.Store(frame, prog.FrameOlder, c.Copy(f.newest))
	c.Store(frame, prog.FrameItem, 0)
	c.Store(frame, prog.FrameTrail, c.Copy(c.trail))
	c.Set(f.newest, frame)
	c.Write(prog.Instr{Op: prog.Save, A: f.newest, B: f.resuming, C: bytes, Imm: int64(c.choices[open-1].start)})
	frame = c.Copy(f.newest)
	i, more := c.Load(frame, prog.FrameItem, prog.Range{Hi: c.Range(n).Hi - 1}), c.Label(prog.Plain)
	next, known := c.With(prog.Add, i, 1), c.Known()
	c.Store(frame, prog.FrameItem, next)
	c.JumpIf(c.Do(prog.Less, next, n), more)
	c.Set(f.newest, c.Load(frame, prog.FrameOlder, addresses)) // the last try needs no way back
	c.forget(known)
	c.Mark(more)
	return i
}

// closeChoices ends the loops that a move has opened.
func (c *compiler) closeChoices(known int) {
	for _, ch := range slices.Backward(c.choices) {
		c.forget(known)
		if c.Mark(ch.next); ch.saves() {
			frame := c.Copy(ch.newest)
			c.JumpIf(c.With(prog.Equal, frame, 0), ch.done)
			c.Set(ch.resuming, c.Load(frame, prog.FramePosition, addresses))
			c.undo(c.Load(frame, prog.FrameTrail, addresses)) // the arena's top is among the registers
		} else {
			c.backtrack(ch.trail, ch.top)
		}
		c.Jump(ch.start)
		c.EndLoop()
	}
}
