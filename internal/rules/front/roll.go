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
	for word := range c.moveWords() {
		c.Store(0, c.regions.moves+8*word, c.Const(1<<min(int64(len(c.Moves))-64*word, 64)-1))
	}
	next := c.Var(prog.Range{Hi: c.moveWords()})
	at.left = c.Var(prog.Any)
	c.Set(next, c.Const(0))
	c.spin(func(done prog.Label) {
		word := c.Copy(next)
		c.escapeIf(c.With(prog.Equal, word, c.moveWords()), done)
		c.Set(next, c.With(prog.Add, word, 1))
		c.Set(at.left, c.Load(c.With(prog.Shl, word, 3), c.regions.moves, prog.Any))
		first := c.With(prog.Shl, word, 6)
		c.spin(func(empty prog.Label) {
			left, again := c.Copy(at.left), c.Label(prog.Plain)
			c.JumpIf(c.With(prog.Equal, left, 0), empty)
			c.Set(at.left, c.Do(prog.And, left, c.With(prog.Sub, left, 1)))
			move := c.Do(prog.Add, first, c.Do(prog.Lowest, left, 0))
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
	return true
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
		return
	}
	for _, r := range c.Rejections(prog.Moves{
		From: from, Number: move, Numbers: numbers, Reject: c.reject, Bail: c.bail, Ignored: []prog.Reg{c.top, c.trail, c.out, c.spent, c.fuel},
	}) {
		c.On(r.Edge, func() { c.dropClass(at, r.Sorting, numbers, move) })
	}
}

// dropClass takes a move's class from those that are left. It leaves those in later words, unless they are in many.
func (c *compiler) dropClass(at target, s *prog.Sorting, numbers []int64, move prog.Reg) {
	if s.Count == len(numbers) {
		return
	}
	type part struct{ class, word int64 }
	masks, first, span := map[part]int64{}, map[int64]int64{}, int64(1)
	for i, n := range numbers {
		if _, met := first[s.Class[i]]; !met {
			first[s.Class[i]] = n / 64
		}
		masks[part{s.Class[i], n / 64}] |= 1 << (n % 64)
		span = max(span, n/64-first[s.Class[i]]+1)
	}
	others := make([]int64, len(c.Moves))
	for i, n := range numbers {
		others[n] = ^masks[part{s.Class[i], n / 64}]
	}
	c.Set(at.left, c.Do(prog.And, c.Copy(at.left), c.Lookup(c.pools.Of(others), move)))
	if words := int64(len(masks) / s.Count); words < 2 || 4*words < span {
		return
	}
	rows, starts, rowOf := make([]int64, s.Count), make([]int64, len(c.Moves)), make([]int64, len(c.Moves))
	for class := range int64(s.Count) {
		row := make([]int64, span)
		first[class] = min(first[class], c.moveWords()-span)
		for i := range span {
			row[i] = ^masks[part{class, first[class] + i}]
		}
		rows[class] = c.addData(row)
	}
	for i, n := range numbers {
		starts[n], rowOf[n] = 8*first[s.Class[i]], rows[s.Class[i]]
	}
	start, row := c.Lookup(c.pools.Of(starts), move), c.Lookup(c.pools.Of(rowOf), move)
	for word := range span {
		offset := c.regions.moves + 8*word
		c.Store(start, offset, c.Do(prog.And, c.Load(start, offset, prog.Any), c.Load(row, 8*word, prog.Any)))
	}
}
