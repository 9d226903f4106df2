package front

// The rest of a move is compiled inside a loop over the items, so a choice costs
// only the trail. That needs the choice to be on the move's one main path. Where one is
// in a branch or a loop, the move is run again for each way of choosing instead.

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

// A choice is a loop that is open until the move ends.
type choice struct {
	start, next prog.Label
	trail, top  prog.Reg
	position    int
}

// replay is the registers of a move that is run again: how many choices this try has made, and how many are on record.
type replay struct{ made, kept prog.Reg }

// A record of a choice is its place and its number of items.
const decisionBytes = 16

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
	if c.replay != nil {
		return c.item(items, c.decide(n))
	}
	if c.loops > 0 || slices.ContainsFunc(c.open, func(l *label) bool { return len(l.edges) > 0 }) {
		unit := c.unit
		panic(restart(func() { unit.replays = true }))
	}
	counter := c.Var(prog.Range{Hi: max(c.Range(n).Hi, 1)})
	c.Set(counter, c.Const(0))
	c.burn(c.With(prog.Mul, c.With(prog.Add, n, 1), tryFuel))
	c.openChoice()
	i := c.Copy(counter)
	c.escapeIf(c.Do(prog.AtMost, n, i), c.reject)
	c.Set(counter, c.With(prog.Add, i, 1))
	c.reject = c.choices[len(c.choices)-1].next
	return c.item(items, i)
}

func (c *compiler) openChoice() {
	trail, top := c.Copy(c.trail), c.Copy(c.top)
	position := c.Len()
	c.choices = append(c.choices, choice{c.Loop(), c.Label(prog.Reject), trail, top, position})
}

// A try burns this much, so that the interpreter is asked before a move can have too many.
const tryFuel = mostFuel/script.MostTries + 1

// decide returns the item to take in a move that is run again.
func (c *compiler) decide(n prog.Reg) prog.Reg {
	c.escapeIf(c.With(prog.Equal, n, 0), c.reject)
	made, known := c.Copy(c.replay.made), c.Label(prog.Plain)
	c.JumpIf(c.Do(prog.AtMost, c.Const(script.MostChoices*decisionBytes), made), c.bail)
	record, next := c.With(prog.Add, made, c.regions.decisions), c.With(prog.Add, made, decisionBytes)
	c.JumpIf(c.Do(prog.Less, made, c.Copy(c.replay.kept)), known)
	c.Store(record, 0, c.Const(0))
	c.Store(record, 8, n)
	c.Set(c.replay.kept, next)
	c.Mark(known)
	c.Set(c.replay.made, next)
	return c.Load(record, 0, prog.Range{Hi: max(c.Range(n).Hi-1, 0)})
}

func (c *compiler) beginReplay() {
	c.replay = &replay{c.Var(addresses), c.Var(addresses)}
	c.Set(c.replay.kept, c.Const(0))
	c.openChoice()
	c.burn(c.Const(tryFuel))
	c.Set(c.replay.made, c.Const(0))
	c.reject = c.choices[0].next
}

// closeChoices ends the loops that a move has opened. Past the last of them is done.
func (c *compiler) closeChoices(done prog.Label, known int) {
	for _, ch := range slices.Backward(c.choices) {
		c.forget(known)
		c.Mark(ch.next)
		if c.backtrack(ch.trail, ch.top); c.replay != nil {
			c.advance(done)
		}
		c.Jump(ch.start)
		c.EndLoop()
	}
}

// advance moves the records on to the next way of choosing, the last choice fastest.
func (c *compiler) advance(none prog.Label) {
	c.spin(func(found prog.Label) {
		kept := c.Copy(c.replay.kept)
		c.JumpIf(c.With(prog.Equal, kept, 0), none)
		last := c.With(prog.Add, kept, c.regions.decisions-decisionBytes)
		at := c.With(prog.Add, c.Load(last, 0, addresses), 1)
		c.Store(last, 0, at)
		c.JumpIf(c.Do(prog.Less, at, c.Load(last, 8, addresses)), found)
		c.Set(c.replay.kept, c.With(prog.Sub, kept, decisionBytes))
	})
}
