package front

// A sieve, which prog makes, strikes out the tries that are sure to be rejected. It is used only where it is worth its cost.

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

const (
	// A choice among fewer items than this is not sifted, nor one whose sieve is longer than this for each.
	fewestSifted, mostForAnItem = 4, 20
	// A move that is tried and rejected takes as long as this many instructions of a sieve.
	priceOfATry = 24
	// For a state that would have saved its sieve's cost twice over, this many are sifted.
	siftedInARow = 64
)

func (c *compiler) tries(from int, number prog.Reg, numbers []int64, reject prog.Label) prog.Moves {
	return prog.Moves{From: from, Number: number, Numbers: numbers, Reject: reject, Bail: c.bail, Top: c.top, Ignored: c.books()}
}

// sift adds a sieve to an edge. It returns the words that are left, and how many instructions that takes.
func (c *compiler) sift(sieve *prog.Sieve, words []prog.Reg, edge, early *[]prog.Instr) (left []prog.Reg, length int64) {
	before := len(*edge)
	c.On(edge, func() { left = sieve.Sift(words, c.regions.data+8*int64(len(c.data)), early) })
	return left, int64(len(*edge) - before)
}

// siftChoices thins the items of each choice by the requires between it and the next.
func (c *compiler) siftChoices() {
	for i, ch := range c.choices {
		if ch.left == 0 || c.dirty {
			continue
		}
		sieve, end := c.NewSieve(), max(c.returned, ch.body)
		if i+1 < len(c.choices) {
			end = c.choices[i+1].position
		}
		var numbers []int64
		for n := range ch.items.Hi {
			numbers = append(numbers, n)
		}
		var early *[]prog.Instr
		if i > 0 {
			early = c.choices[0].before
		}
		sieve.Follow(c.tries(ch.body, ch.item, numbers, ch.next), end)
		if left, length := c.sift(sieve, []prog.Reg{ch.left}, ch.before, early); length <= mostForAnItem*ch.items.Hi {
			c.On(ch.before, func() { c.Set(ch.left, left[0]) })
		}
	}
}

// siftMoves thins the moves on an edge before their loop. Only a search can show how many that saves: waste is the bytes
// of records that this state's tries have not filled.
func (c *compiler) siftMoves(sieve *prog.Sieve, before *[]prog.Instr, all []prog.Reg, waste prog.Reg) {
	if c.dirty {
		return
	}
	var code []prog.Instr
	left, length := c.sift(sieve, all, &code, nil)
	if slices.Equal(left, all) || length > priceOfATry*int64(len(c.Moves))/2 {
		return
	}
	credit := func() prog.Reg { return c.Load(0, c.regions.sifting, prog.Any) }
	c.On(before, func() {
		past := c.Label(prog.Plain)
		c.JumpIf(c.With(prog.AtMost, credit(), 0), past)
		*before = append(*before, code...)
		c.storeMoves(left)
		c.Mark(past)
	})
	// A state that is not sifted adds to the credit what a sieve would have saved, and one that is uses some up.
	cost := length * c.recordBytes()
	earned := c.With(prog.Max, c.Do(prog.Add, credit(), c.With(prog.Sub, c.With(prog.Mul, waste, priceOfATry), cost)), -cost)
	c.Store(0, c.regions.sifting, c.Select(c.With(prog.AtMost, credit(), 0), earned, c.With(prog.Sub, credit(), cost/siftedInARow+1)))
}
