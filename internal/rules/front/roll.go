package front

// Many moves with few functions are a loop over the moves that are left, which a bit set holds.
// One that fails a require takes with it all the others that are sure to.

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

func (c *compiler) moveWords() int64 { return int64(len(c.Moves)+63) / 64 }

// groupMoves returns the numbers of the moves that share each function.
func (c *compiler) groupMoves() (groups [][]int64, groupOf []int64) {
	type signature struct {
		fn   starlark.Callable
		args int
	}
	numbers := map[signature]int{}
	for i, move := range c.Moves {
		key := signature{move.Fn, len(move.Args)}
		if _, met := numbers[key]; !met {
			numbers[key], groups = len(groups), append(groups, nil)
		}
		groupOf, groups[numbers[key]] = append(groupOf, int64(numbers[key])), append(groups[numbers[key]], int64(i))
	}
	return groups, groupOf
}

// rollMoves loops over the moves, with one unit for each function. It declines if there are nearly as many of those.
func (c *compiler) rollMoves(at target) bool {
	groups, groupOf := c.groupMoves()
	if c.role != eval.Moves || 2*len(groups) > len(c.Moves) {
		return false
	}
	var all []prog.Reg
	for word := range c.moveWords() {
		all = append(all, c.Const(1<<min(int64(len(c.Moves))-64*word, 64)-1))
	}
	c.storeMoves(all)
	before, out := c.Later(), c.Copy(c.out)
	next, tries := c.Var(prog.Range{Hi: c.moveWords()}), c.Var(addresses)
	at.left, at.sieve = c.Var(prog.Any), c.NewSieve()
	c.Set(next, c.Const(0))
	c.Set(tries, c.Const(0))
	c.spin(func(done prog.Label) {
		word := c.Copy(next)
		c.escapeIf(c.With(prog.Equal, word, c.moveWords()), done)
		c.Set(next, c.With(prog.Add, word, 1))
		c.Set(at.left, c.Load(c.With(prog.Shl, word, 3), c.regions.moves, prog.Any))
		first := c.With(prog.Shl, word, 6)
		c.spin(func(empty prog.Label) {
			move, again := c.Do(prog.Add, first, c.takeLowest(at.left, empty)), c.Label(prog.Plain)
			c.Set(tries, c.With(prog.Add, c.Copy(tries), 1))
			c.Narrow(move, prog.Range{Hi: int64(len(c.Moves) - 1)})
			group := c.Lookup(c.pools.Of(groupOf), move)
			for g, numbers := range groups {
				other := c.Label(prog.Plain)
				if g < len(groups)-1 {
					c.JumpIf(c.With(prog.Unequal, group, int64(g)), other)
				}
				c.rolledCall(at, numbers, move)
				c.Jump(again)
				c.Mark(other)
			}
			c.Mark(again)
		})
	})
	c.siftMoves(at.sieve, before, all, c.Do(prog.Sub, c.With(prog.Mul, c.Copy(tries), c.recordBytes()), c.Do(prog.Sub, c.Copy(c.out), out)))
	return true
}

func (c *compiler) storeMoves(words []prog.Reg) {
	for i, word := range words {
		c.Store(0, c.regions.moves+8*int64(i), word)
	}
}

func (c *compiler) rolledCall(at target, numbers []int64, move prog.Reg) {
	var members []*script.Call
	for _, n := range numbers {
		members = append(members, &c.Moves[n].Call)
	}
	from, known := c.Len(), c.Known()
	c.scalarCall(at, members, move, func() (args []value) {
		for i, first := range members[0].Args {
			column := slices.Repeat([]starlark.Value{first}, len(c.Moves))
			for _, n := range numbers {
				column[n] = c.Moves[n].Args[i]
			}
			args = append(args, c.lookUp(c.pools.tabulation(column), move))
		}
		return args
	})
	c.rolledUp += (len(numbers) - 1) * (c.Len() - from)
	if c.forget(known); c.dirty || len(c.choices) > 0 || len(numbers)*(c.Len()-from) > mostWork {
		c.share(unshared)
		return
	}
	moves := c.tries(from, move, numbers, c.reject)
	at.sieve.Follow(moves, max(c.returned, from))
	moves.Regions = c.regionsToShare()
	for _, r := range c.Depend(moves) {
		c.On(r.Edge, func() { c.drop(at, r, numbers, move) })
	}
	c.share(func(s *stretch) *skip { return c.amongMoves(s, at, numbers, move) })
}

// drop takes from the moves that are left those that a rejection speaks for. It leaves those in later words, unless they are in many.
func (c *compiler) drop(at target, r prog.Rejection, numbers []int64, move prog.Reg) {
	if r.Count == len(numbers) {
		return
	}
	classes, firsts, span := c.rowsOf(r.Sorting, numbers)
	// Each class has a row of words for each value of the selector.
	cases := int64(max(len(r.Taken), 1))
	if int64(len(firsts))*cases*span > mostMasks {
		return
	}
	masks, rows, own, starts := slices.Repeat([]int64{-1}, len(firsts)*int(cases*span)), make([]int64, len(c.Moves)), make([]int64, len(c.Moves)), make([]int64, len(c.Moves))
	for i, n := range numbers {
		first := firsts[classes[i]]
		rows[n], starts[n] = classes[i]*cases*span, 8*first
		own[n] = rows[n] + n/64 - first
		for x := range cases {
			if r.Taken == nil || r.Taken[x][i] != 0 {
				masks[own[n]+x*span] &^= 1 << (n % 64)
			}
		}
	}
	table, x := c.addData(masks), c.Const(0)
	if r.Taken != nil {
		// A register whose value is not needed on this path may hold anything.
		loose := c.Var(prog.Any)
		c.Set(loose, r.Selector)
		x = c.With(prog.Min, c.With(prog.Max, c.With(prog.Sub, loose, r.Least), 0), cases-1)
	}
	address := func(of []int64) prog.Reg {
		return c.With(prog.Shl, c.Do(prog.Add, c.Lookup(c.pools.Of(of), move), c.With(prog.Mul, x, span)), 3)
	}
	c.Set(at.left, c.Do(prog.And, c.Copy(at.left), c.Load(address(own), table, prog.Any)))
	for word := int64(0); span > 1 && word < span; word++ {
		start, offset := c.Lookup(c.pools.Of(starts), move), c.regions.moves+8*word
		c.Store(start, offset, c.Do(prog.And, c.Load(start, offset, prog.Any), c.Load(address(rows), table+8*word, prog.Any)))
	}
}

const mostMasks = 1 << 16

// rowsOf returns each move's class, and for each class the first of a span of words that holds all its moves.
// Where that would take in many words for little, the classes are split at each word instead.
func (c *compiler) rowsOf(s *prog.Sorting, numbers []int64) (classes, firsts []int64, span int64) {
	parts, partWords, partOf := map[[2]int64]int64{}, []int64{}, make([]int64, len(numbers))
	for i, n := range numbers {
		if s.Class[i] == int64(len(firsts)) {
			firsts = append(firsts, n/64)
		}
		part := [2]int64{s.Class[i], n / 64}
		if _, met := parts[part]; !met {
			parts[part], partWords = int64(len(parts)), append(partWords, n/64)
		}
		partOf[i], span = parts[part], max(span, n/64-firsts[s.Class[i]]+1)
	}
	if words := int64(len(parts) / s.Count); words < 2 || 4*words < span {
		return partOf, partWords, 1
	}
	for class := range firsts {
		firsts[class] = min(firsts[class], c.moveWords()-span)
	}
	return s.Class, firsts, span
}
