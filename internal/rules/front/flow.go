package front

// The compiler follows one path at a time, and keeps each variable's value in a cell.
// A jump takes along the cells that have changed, and where paths meet their values are merged.

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A cell is a variable, a field of the state, or the items of a virtual list.
type cell struct {
	value   value
	born    int
	retired bool // its function has returned
}

type change struct {
	cell *cell
	was  value
}

func (c *compiler) newCell() *cell {
	c.cells++
	return &cell{born: c.cells}
}

func (c *compiler) set(to *cell, v value) { c.log, to.value = append(c.log, change{to, to.value}), v }

func (c *compiler) rewind(length int) {
	for _, ch := range slices.Backward(c.log[length:]) {
		ch.cell.value = ch.was
	}
	c.log = c.log[:length]
}

// A label is where some paths meet.
type label struct {
	id    prog.Label
	since int // the length of the log where its block began
	known int // how much of what the builder has learnt holds on all its edges
	edges []*edge
}

type edge struct {
	code      *[]prog.Instr
	condition prog.Reg
	era       prog.Era
	changed   []*cell
	values    map[*cell]value
	result    value
	cells     int // how many there were by then
}

// valueOf returns a cell's value on an edge, or here if that is nil.
func (e *edge) valueOf(of *cell) value {
	if e != nil {
		if v, ok := e.values[of]; ok {
			return v
		}
	}
	return of.value
}

// jumpIf leaves for a label where a condition holds, with a result for the label's block.
func (c *compiler) jumpIf(condition prog.Reg, to *label, result value) {
	if !c.Range(condition).Has(1) {
		return
	}
	c.addEdge(condition, to, result)
	c.goOnUnless(condition)
}

func (c *compiler) goOnUnless(condition prog.Reg) {
	if !c.Range(condition).Has(0) {
		panic(unreachable{})
	}
	c.Deny(condition)
}

func (c *compiler) jump(to *label, result value) { c.jumpIf(c.Const(1), to, result) }

func (c *compiler) addEdge(condition prog.Reg, to *label, result value) {
	if len(to.edges) == 0 {
		to.known = c.Known()
	}
	e := &edge{code: c.JumpIf(condition, to.id), condition: condition, era: c.Era(), cells: c.cells, values: map[*cell]value{}}
	before := c.Known()
	c.Assume(condition)
	c.spend((len(c.log) - to.since) / changesToANode)
	for _, ch := range c.log[to.since:] {
		if _, met := e.values[ch.cell]; !met && !ch.cell.retired {
			e.changed, e.values[ch.cell] = append(e.changed, ch.cell), c.settle(ch.cell.value)
		}
	}
	e.result, to.edges = c.settle(result), append(to.edges, e)
	c.Forget(before)
}

// escapeIf ends the call where a condition holds. Nothing goes along.
func (c *compiler) escapeIf(condition prog.Reg, to prog.Label) {
	c.JumpIf(condition, to)
	c.goOnUnless(condition)
}

// failIf leaves the call to the interpreter where a condition holds. That is always right, only slow.
func (c *compiler) failIf(condition prog.Reg) {
	c.fallible = c.fallible || c.Range(condition).Has(1)
	c.escapeIf(condition, c.bail)
}

func (c *compiler) fail() { c.failIf(c.Const(1)) }

// try follows a path, and reports whether it comes out at the end.
func (c *compiler) try(path func()) (reached bool) {
	outer, open := c.scope, len(c.open)
	defer func() {
		switch left := recover().(type) {
		case nil:
			return
		case gap:
			c.noteGap(string(left))
			c.fallible = true
			c.Jump(c.bail)
		case unreachable:
		default:
			panic(left)
		}
		c.scope, c.open = outer, c.open[:open]
	}()
	path()
	return true
}

func (c *compiler) forget(known int) {
	c.Forget(known)
	for _, l := range c.open {
		l.known = min(l.known, known)
	}
}

// block compiles code that may jump to its end, and returns the result of whichever path gets there.
func (c *compiler) block(body func(end *label) value) (result value) {
	end := &label{id: c.Label(prog.Plain), since: len(c.log)}
	c.open = append(c.open, end)
	reached := c.try(func() { result = body(end) })
	switch c.open = c.open[:len(c.open)-1]; {
	case len(end.edges) == 0 && !reached:
		panic(unreachable{})
	case len(end.edges) == 0:
		return result
	case reached:
		c.addEdge(c.Const(1), end, result)
	}
	c.forget(end.known)
	c.rewind(end.since)
	c.Mark(end.id)
	if era := end.edges[0].era; !slices.ContainsFunc(end.edges, func(e *edge) bool { return e.era != era }) {
		defer c.Continue(era)
	}
	if only := end.edges[0]; len(end.edges) == 1 {
		for _, changed := range only.changed {
			c.set(changed, only.values[changed])
		}
		c.Assume(only.condition)
		return only.result
	}
	changed := changedOn(end.edges)
	merged := make([]value, len(changed))
	for i, one := range changed {
		merged[i] = c.merge(end.edges, func(e *edge) value {
			if e.cells < one.born {
				return nil
			}
			return e.valueOf(one)
		})
	}
	result = c.merge(end.edges, func(e *edge) value { return e.result })
	for i, one := range changed {
		c.set(one, merged[i])
	}
	if bad, ok := result.(poison); ok {
		panic(bad.cause)
	}
	return result
}

func changedOn(edges []*edge) (cells []*cell) {
	met := map[*cell]bool{}
	for _, e := range edges {
		for _, one := range e.changed {
			if !met[one] && !one.retired {
				met[one], cells = true, append(cells, one)
			}
		}
	}
	return cells
}

// when compiles code that runs only where a condition holds.
func (c *compiler) when(condition prog.Reg, body func()) {
	c.block(func(end *label) value {
		c.jumpIf(c.Not(condition), end, nil)
		body()
		return nil
	})
}

// either compiles two paths, and returns the result of the one that a condition picks.
func (c *compiler) either(condition prog.Reg, yes, no func() value) value {
	return c.block(func(end *label) value {
		c.when(condition, func() { c.jump(end, yes()) })
		return no()
	})
}

// merge returns the value that is, on each edge, the one given for it.
func (c *compiler) merge(edges []*edge, on func(*edge) value) value {
	s := c.joinOrPoison(func() *shape {
		shapes := make([]*shape, len(edges))
		for i, e := range edges {
			shapes[i] = c.shapeOf(on(e), e)
		}
		return c.joinOrNone(shapes...)
	})
	vars, rows := c.varsFor(s), make([][]prog.Reg, len(edges))
	for i := 0; i < len(edges) && len(vars) > 0; i++ {
		c.On(edges[i].code, func() { rows[i] = c.words(nil, on(edges[i]), s, edges[i]) })
	}
	for at, v := range vars {
		// A flag that no path has changed needs no new register.
		word := rows[0][at]
		if !c.flat && word != unused && c.Range(v) == prog.Boolean && c.Range(word) == prog.Boolean &&
			!slices.ContainsFunc(rows, func(row []prog.Reg) bool { return row[at] != word }) {
			vars[at] = word
		}
	}
	for i := 0; i < len(edges) && len(vars) > 0; i++ {
		c.On(edges[i].code, func() { c.assignAll(vars, rows[i]) })
	}
	return c.build(s, &vars)
}

func (c *compiler) varsFor(s *shape) (vars []prog.Reg) {
	for _, r := range s.ranges(nil) {
		vars = append(vars, c.Var(r))
	}
	return vars
}

// assignAll sets some registers all at once.
func (c *compiler) assignAll(vars, words []prog.Reg) {
	for i, word := range words {
		if at := slices.Index(vars, word); at >= 0 && word != vars[i] && words[at] != word {
			words[i] = c.Copy(word)
		}
	}
	for i, word := range words {
		if word != unused && word != vars[i] {
			c.Set(vars[i], word)
		}
	}
}
