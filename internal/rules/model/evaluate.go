package model

// A node is evaluated for all the states of a box at once: those in which each variable has one of a set of values.

import (
	"math"
	"slices"

	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/task"
)

// A value is what a node is throughout a box: a constant, a function of one variable, or else open.
type value struct {
	lo, hi int64 // equal for a constant
	// A function has an entry for each value that its variable had, which were those in over.
	table    []int64
	variable int
	over     task.Set
	// An open value holds in one box only. It has a function whose cases would help to settle it.
	box   int
	cause *ir.Node
	known bool
}

func (v *value) isConstant() bool { return v.lo == v.hi }
func (v *value) isOpen() bool     { return v.lo != v.hi && v.table == nil }

func (v *value) at(x int) int64 {
	if v.table == nil {
		return v.lo
	}
	return v.table[x]
}

// An evaluator keeps what it has found for as long as its box only narrows.
type evaluator struct {
	work    *task.Work
	box     task.Condition
	number  int // of the box
	boxes   int
	radixes []int // how many values each variable can have
	uses    []int // how often each variable meets another in the code

	values []value // by node
	trail  []change
	tables []int64
}

type change struct {
	id  int
	was value
}

// within calls f with a narrower box.
func (e *evaluator) within(box task.Condition, f func()) {
	outer, number, trail, tables := e.box, e.number, len(e.trail), len(e.tables)
	e.boxes++
	e.box, e.number = box, e.boxes
	f()
	for _, c := range slices.Backward(e.trail[trail:]) {
		e.values[c.id] = c.was
	}
	e.box, e.number, e.trail, e.tables = outer, number, e.trail[:trail], e.tables[:tables]
}

func (e *evaluator) evaluate(n *ir.Node) value {
	if n.Lo == n.Hi {
		return value{lo: n.Lo, hi: n.Lo}
	}
	if n.ID >= len(e.values) {
		e.values = append(e.values, make([]value, n.ID+1)...)
	}
	v := e.values[n.ID]
	switch {
	case !v.known || v.isOpen() && v.box != e.number:
		v = e.compute(n)
	case v.table != nil && v.over != e.box[v.variable]:
		v = e.function(v.variable, v.table)
	default:
		return v
	}
	e.work.Spend(nodeSteps)
	v.known, v.box = true, e.number
	e.trail, e.values[n.ID] = append(e.trail, change{n.ID, e.values[n.ID]}), v
	return v
}

const nodeSteps = 24

// function returns the value with a table, which may prove constant.
func (e *evaluator) function(variable int, table []int64) value {
	v := value{lo: math.MaxInt64, hi: math.MinInt64, table: table, variable: variable, over: e.box[variable]}
	for x := range v.over.All() {
		v.lo, v.hi = min(v.lo, table[x]), max(v.hi, table[x])
	}
	if v.isConstant() {
		v.table = nil
	}
	return v
}

func (e *evaluator) tabulate(variable int, f func(x int) int64) value {
	size := e.radixes[variable]
	e.work.Spend(3 * e.box[variable].Len())
	e.tables = slices.Grow(e.tables, size)[:len(e.tables)+size]
	table := e.tables[len(e.tables)-size:]
	for x := range e.box[variable].All() {
		table[x] = f(x)
	}
	return e.function(variable, table)
}

func (e *evaluator) compute(n *ir.Node) value {
	if n.Op == ir.Input {
		return e.tabulate(int(n.Value), func(x int) int64 { return int64(x) })
	}
	var args [3]value
	switch args[0] = e.evaluate(n.Args[0]); {
	case !args[0].isConstant():
	case n.Op == ir.Select:
		return e.evaluate(n.Args[2-ir.Bit[int32](args[0].lo != 0)])
	case n.Op == ir.And && args[0].lo == 0, n.Op == ir.Or && n.IsBool() && args[0].lo == 1:
		return args[0]
	}
	variable, settled := 0, true
	for i, operand := range n.Operands() {
		args[i] = e.evaluate(operand)
	}
	for i, functions := 0, 0; i < len(args); i++ {
		if arg := &args[i]; !arg.isConstant() {
			settled = settled && !arg.isOpen() && (functions == 0 || arg.variable == variable)
			variable, functions = arg.variable, functions+1
		}
	}
	apply := func(x int) int64 {
		if n.Op == ir.Lookup {
			return n.Table[args[0].at(x)]
		}
		return ir.Apply(n.Op, args[0].at(x), args[1].at(x), args[2].at(x))
	}
	switch {
	case !settled:
		return e.open(n, &args)
	case args[0].isConstant() && args[1].isConstant() && args[2].isConstant():
		return value{lo: apply(0), hi: apply(0)}
	}
	return e.tabulate(variable, apply)
}

func (v value) bounds() prog.Range { return prog.Range{Lo: v.lo, Hi: v.hi} }

// open bounds a node that depends on several variables, and picks its cause.
func (e *evaluator) open(n *ir.Node, args *[3]value) value {
	v := value{lo: n.Lo, hi: n.Hi}
	if n.Op != ir.Lookup {
		r := ir.RangeOf(n.Op, args[0].bounds(), args[1].bounds(), args[2].bounds())
		v.lo, v.hi = max(v.lo, r.Lo), min(v.hi, r.Hi)
	}
	// Of open operands only the first is a candidate, so that a chain of tests is followed in its order.
	best, metOpen := math.Inf(1), false
	for i, cause := range n.Operands() {
		switch arg := &args[i]; {
		case arg.isConstant(), arg.isOpen() && (metOpen || n.Op == ir.Select && i > 0), n.Op == ir.Select && i > 0 && args[0].isOpen():
			continue
		case arg.isOpen():
			cause, metOpen = arg.cause, true
		}
		// A variable that many others meet is worth more cases.
		f := e.evaluate(cause)
		cases := min(float64(f.hi)-float64(f.lo)+1, float64(f.over.Len()))
		if price := cases / float64(1+e.uses[f.variable]); price < best {
			best, v.cause = price, cause
		}
	}
	return v
}

// countUses finds how often each variable meets another in the code of some nodes.
func (e *evaluator) countUses(roots ...*ir.Node) {
	const none, several = -1, -2
	clear(e.uses)
	reads := map[*ir.Node]int{}
	var visit func(n *ir.Node) int
	visit = func(n *ir.Node) int {
		variable, met := reads[n]
		switch {
		case met:
			return variable
		case n.Op == ir.Input:
			return int(n.Value)
		}
		e.work.Spend(nodeSteps)
		variable = none
		for _, operand := range n.Operands() {
			if read := visit(operand); variable == none {
				variable = read
			} else if read != none && read != variable {
				variable = several
			}
		}
		for _, operand := range n.Operands() {
			if read := visit(operand); variable == several && read >= 0 {
				e.uses[read]++
			}
		}
		reads[n] = variable
		return variable
	}
	for _, root := range roots {
		visit(root)
	}
}
