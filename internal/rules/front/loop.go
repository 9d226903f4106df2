package front

import (
	"math"
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

const (
	endless = math.MaxInt64
	// A loop that is sure to take no more than this burns no fuel of its own, and counts as straight code.
	mostUnburnt = 512
)

// loop compiles code that runs again and again, until it jumps out. It goes over the
// body until it knows the shape of every cell that one turn hands to the next.
// It has at most so many turns.
func (c *compiler) loop(turns int64, body func(next *label)) {
	if c.flat {
		panic(abandon("it has a loop"))
	}
	var (
		carried []*cell
		shapes  = map[*cell]*shape{}
		here    = c.here()
		oldest  = c.cells
		undo    = c.checkpoint()
	)
	for round := 0; ; round++ {
		var vars, first []prog.Reg
		for _, one := range carried {
			vars, first = append(vars, c.varsFor(shapes[one])...), c.words(first, one.value, shapes[one], nil)
		}
		c.assignAll(vars, first)
		entry, known, nodes, iterated := len(c.log), c.Known(), c.nodes, len(c.iterated)
		next, rest := &label{id: c.Loop()}, vars
		atStart := make([]value, len(carried))
		for i, one := range carried {
			atStart[i] = c.build(shapes[one], &rest)
		}
		for i, one := range carried {
			c.set(one, atStart[i])
		}
		next.since, c.open = len(c.log), append(c.open, next)
		c.loops++
		if c.try(func() { body(next) }) {
			c.addEdge(c.Const(1), next, nil)
		}
		c.loops--
		c.open = c.open[:len(c.open)-1]
		c.checkOrders(c.iterated[iterated:])
		c.forget(known)
		c.rewind(next.since)
		ends, stable := map[*cell][]*shape{}, true
		for _, one := range slices.Concat(carried, changedOn(next.edges)) {
			for i := len(ends[one]); one.born <= oldest && i < len(next.edges); i++ {
				e := next.edges[i]
				if ends[one] = append(ends[one], c.joinOrPoison(func() *shape { return c.expanded(c.shapeOf(e.valueOf(one), e)) })); shapes[one] == nil {
					carried, shapes[one], stable = append(carried, one), &shape{}, false
				}
			}
		}
		turn := slices.Clone(c.log[entry:])
		c.rewind(entry)
		for i, one := range carried {
			if i >= len(atStart) {
				shapes[one] = c.joinOrPoison(func() *shape { return c.shapeAtEntry(one, here) })
			}
			joined := c.joinOrPoison(func() *shape { return c.joinTurns(shapes[one], ends[one], round, oldest) })
			shapes[one], stable = joined, stable && joined.equal(shapes[one])
		}
		if !stable {
			undo()
			continue
		}
		for i, ch := range turn {
			c.set(ch.cell, atStart[i])
		}
		fuel := int64(max(c.nodes-nodes, 1))
		brief := turns <= mostUnburnt/fuel
		if brief {
			c.nodes += int(turns * fuel)
		}
		for _, e := range next.edges {
			c.On(e.code, func() {
				var words []prog.Reg
				for _, one := range carried {
					words = c.words(words, e.valueOf(one), shapes[one], e)
				}
				if !brief {
					c.burn(c.Const(fuel))
				}
				c.assignAll(vars, words)
			})
		}
		c.EndLoop()
		panic(unreachable{})
	}
}

// shapeAtEntry treats a variable that is not yet bound as one that no turn reads from the last, until one does.
func (c *compiler) shapeAtEntry(of *cell, loop *site) *shape {
	if of.value == nil && !loop.carriesUnbound {
		panic(restart(func() { loop.carriesUnbound = true }))
	}
	return c.shapeOf(of.value, nil)
}

// checkpoint returns how to drop all that is compiled from here on.
func (c *compiler) checkpoint() (undo func()) {
	code, known, log, edges := c.Len(), c.Known(), len(c.log), make([]int, len(c.open))
	for i, l := range c.open {
		edges[i] = len(l.edges)
	}
	return func() {
		c.Truncate(code)
		c.forget(known)
		c.rewind(log)
		for i, l := range c.open {
			l.edges = l.edges[:edges[i]]
		}
	}
}

// count compiles a loop over the numbers from start up to stop, or down to it.
func (c *compiler) count(start, stop prog.Reg, step int64, body func(i prog.Reg)) {
	first, last := c.Range(start), c.Range(stop)
	if !first.Within(-1<<62, 1<<62) || !last.Within(-1<<62, 1<<62) {
		c.failIf(c.Not(c.Do(prog.And, c.Inside(start, -1<<62, 1<<62), c.Inside(stop, -1<<62, 1<<62))))
		first, last = c.Range(start), c.Range(stop)
	}
	counter := c.Var(prog.Range{Lo: first.Lo, Hi: max(first.Hi, last.Hi+step)})
	if step < 0 {
		counter = c.Var(prog.Range{Lo: min(first.Lo, last.Lo+step), Hi: first.Hi})
	}
	c.Set(counter, start)
	c.block(func(end *label) value {
		c.loop(c.Range(counter).Size(), func(*label) {
			i := c.Copy(counter)
			if step > 0 {
				c.jumpIf(c.Do(prog.AtMost, stop, i), end, nil)
			} else {
				c.jumpIf(c.Do(prog.AtMost, i, stop), end, nil)
			}
			c.Set(counter, c.With(prog.Add, i, step))
			body(i)
		})
		return nil
	})
}

// joinTurns is join for the start of a loop. Integers that keep growing are given up on.
func (c *compiler) joinTurns(start *shape, ends []*shape, round, oldest int) *shape {
	joined := c.joinOrNone(append([]*shape{start}, ends...)...)
	if joined.kind == ofItems && len(joined.parts) != len(start.parts) {
		panic(materialise([]*shape{joined}))
	}
	if round > mostRounds && !joined.equal(start) {
		panic(gap("a variable whose type keeps changing in a loop"))
	}
	return joined.widened(start, round > 0, oldest)
}

const mostRounds = 12

// widened returns s with each bound that has moved from an earlier shape's taken all the way.
func (s *shape) widened(earlier *shape, widen bool, oldest int) *shape {
	wide := *s
	if s.kind == ofInteger && earlier.kind == ofInteger && widen {
		if s.Lo < earlier.Lo {
			wide.Lo = prog.Any.Lo
		}
		if s.Hi > earlier.Hi {
			wide.Hi = prog.Any.Hi
		}
	}
	if earlier.kind == nothing && earlier.optional {
		wide.same = nil // it was made in a turn, so it is another each time
	}
	if s.kind == ofVirtual && s.same == nil {
		wide.sources = nil
		bySite := map[*site]*virtual{}
		for _, source := range s.sources {
			for _, origin := range source.olderThan(oldest, bySite) {
				if !slices.Contains(wide.sources, origin) {
					wide.sources = append(wide.sources, origin)
				}
			}
		}
	}
	wide.parts = slices.Clone(s.parts)
	for i, part := range s.parts {
		before := &shape{optional: earlier.kind == nothing && earlier.optional}
		if i < len(earlier.parts) {
			before = earlier.parts[i]
		} else if s.kind == ofItems && oldest > 0 {
			panic(materialise([]*shape{s}))
		}
		wide.parts[i] = part.widened(before, widen, oldest)
	}
	return &wide
}

func (s *shape) equal(t *shape) bool {
	switch {
	case s.kind != t.kind || s.optional != t.optional || (s.same == nil) != (t.same == nil):
		return false
	case s.kind == ofInteger:
		return s.Range == t.Range
	case s.same != nil || s.kind == poisoned:
		return true
	}
	return s.among == t.among && (s.kind != ofVirtual || len(s.sources) == len(t.sources)) && slices.EqualFunc(s.parts, t.parts, (*shape).equal)
}
