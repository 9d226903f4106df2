package front

// The moves that are rolled into one loop, and the tries of a choice, often repeat some work, such as a flood fill.
// A statement or a call that would do just what it did the last time is jumped over: its registers still hold the results.
// What it allocates is in an arena of its own, which must stay as it was left.

import (
	"cmp"
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

const (
	// Code is worth jumping over if it has a loop, or this many instructions.
	worthSharing   = 32
	farthestShared = 1 << 11 // from a choice, so that looking takes little time
	mostArenas     = 4       // beside the usual one
)

// A stretch is the code of a statement or a call.
type stretch struct {
	prog.Region
	number  int      // in the order that they begin
	choices int      // how many are open
	made    []*class // what it allocates
	spoilt  bool     // it writes to older memory, or later code writes to its own
}

// sharable compiles code, and notes where it is.
func (c *compiler) sharable(compile func()) {
	if c.flat || c.isSymbolic() || !c.inMove || c.loops > 0 || slices.ContainsFunc(c.choices, (*choice).saves) || c.frame.inPrelude {
		compile()
		return
	}
	c.begun++
	s, outer := &stretch{Region: prog.Region{From: c.Len()}, number: c.begun, choices: len(c.choices)}, c.within
	c.within = append(slices.Clip(outer), s)
	compile()
	c.within, s.To = outer, c.Len()
	if s.choices == len(c.choices) && (s.To-s.From >= worthSharing || c.HasLoop(s.From)) {
		c.stretches = append(c.stretches, s)
	}
}

// spoil notes a write to the memory of a class.
func (c *compiler) spoil(k *class) {
	for _, s := range c.within {
		s.spoilt = s.spoilt || c.inState[k] || c.inCall(k).born < s.number
	}
	for _, s := range c.stretches {
		s.spoilt = s.spoilt || slices.Contains(s.made, k)
	}
}

func (c *compiler) regionsToShare() (regions []*prog.Region) {
	for _, s := range c.stretches {
		regions = append(regions, &s.Region)
	}
	return regions
}

// A skip is a stretch to jump over while a key stays the same. That is forgotten at a position in the code.
type skip struct {
	*stretch
	key       func() prog.Reg
	forgotten int
}

// amongMoves returns how a stretch can be shared, if the move before is mostly of the same class.
func (c *compiler) amongMoves(s *stretch, at target, numbers []int64, move prog.Reg) *skip {
	if s.Sorting == nil || 2*len(slices.Compact(slices.Clone(s.Class))) > len(numbers) {
		return nil
	}
	classes := make([]int64, len(c.Moves))
	for i, n := range numbers {
		classes[n] = s.Class[i]
	}
	return &skip{s, func() prog.Reg { return c.Lookup(c.pools.Of(classes), move) }, at.start}
}

func unshared(*stretch) *skip { return nil }

// amongTries returns how a stretch can be shared, if it reads nothing that has changed since some choice.
func (c *compiler) amongTries(s *stretch) *skip {
	for _, ch := range c.choices[:s.choices] {
		if s.From-ch.position <= farthestShared && c.IsInvariant(s.Region, ch.position, append(c.books(), c.top)) {
			return &skip{s, func() prog.Reg { return c.Const(0) }, ch.position}
		}
	}
	return nil
}

// share jumps over the longest stretches that it can, in the call that has just been compiled.
func (c *compiler) share(amongMoves func(*stretch) *skip) {
	type insertion struct {
		position int
		write    func()
	}
	var insertions []insertion
	end := c.Len()
	// A stretch comes after those that are before it or within it.
	for _, s := range slices.Backward(c.stretches) {
		if c.dirty || s.spoilt || s.To > end || len(s.made) > 0 && c.arenasUsed == mostArenas {
			continue
		}
		if how := cmp.Or(c.amongTries(s), amongMoves(s)); how != nil {
			forget, enter, leave := c.skip(how)
			insertions, end = append(insertions, insertion{s.To, leave}, insertion{s.From, enter}, insertion{how.forgotten, forget}), s.From
		}
	}
	slices.SortStableFunc(insertions, func(a, b insertion) int { return b.position - a.position })
	for _, in := range insertions {
		c.Insert(in.position, in.write)
	}
}

// skip returns how to write the code that forgets the key, and that which goes before and after the stretch.
func (c *compiler) skip(s *skip) (forget, enter, leave func()) {
	last, top, past := c.Var(prog.Any), c.Var(addresses), c.Label(prog.Plain)
	if c.arenasUsed += prog.Bit(len(s.made) > 0); c.arenasUsed > c.arenas {
		c.arenas, c.dirty = c.arenasUsed, true
	}
	arena := c.Const(c.regions.arena + c.arenasUsed*c.arenaBytes())
	forget = func() { c.Set(last, c.Const(-1)) }
	enter = func() {
		c.JumpIf(c.Do(prog.Equal, c.Copy(last), s.key()), past)
		if forget(); len(s.made) > 0 {
			c.Set(top, c.Copy(c.top))
			c.Set(c.top, arena)
		}
	}
	leave = func() {
		if c.Set(last, s.key()); len(s.made) > 0 {
			c.Set(c.top, top)
		}
		c.Mark(past)
	}
	return forget, enter, leave
}
