package model

// A box is split on what the code reads, until each part is simple enough to write down.

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/task"
)

// One function may have its box split this many times. Past that it gets a coarser model.
const mostSplits = 1 << 12

// A splitter lists the cases of one function after another.
type splitter struct {
	evaluator
	// narrow takes out of a box what it is known that no state has, and reports whether any is left.
	narrow func(task.Condition) bool
	splits int // that are left
}

// split calls f in each case of a node that is not constant, or of its cause, until the splits run out.
func (s *splitter) split(n *ir.Node, f func()) {
	v := s.evaluate(n)
	if v.isOpen() {
		v = s.evaluate(v.cause)
	}
	var met []int64
	for x := range v.over.All() {
		if first := v.table[x]; !slices.Contains(met, first) && s.splits >= 0 {
			met, s.splits = append(met, first), s.splits-1
			s.keep(v, func(n int64) bool { return n == first }, f)
		}
	}
}

// where calls f in each of some boxes that make up those states in which a boolean is as wanted.
// If it is rough, it calls f at most once, in a box that has them all.
func (s *splitter) where(test *ir.Node, want int64, rough bool, f func()) {
	v := s.evaluate(test)
	x, y := test.Args[0], test.Args[1]
	switch isLogic := (test.Op == ir.And || test.Op == ir.Or) && x.IsBool() && y.IsBool(); {
	case v.isConstant():
		if v.lo == want {
			f()
		}
	case !v.isOpen():
		s.keep(v, func(n int64) bool { return n == want }, f)
	case test.Op == ir.Xor && y.Is(1) && x.IsBool():
		s.where(x, 1-want, rough, f)
	case isLogic && (test.Op == ir.And) == (want == 1):
		s.where(x, want, rough, func() { s.where(y, want, rough, f) })
	case isLogic && s.isSettled(x):
		s.where(y, want, rough, f)
	case isLogic && s.isSettled(y):
		s.where(x, want, rough, f)
	case rough && test.Op == ir.Less && s.evaluate(x).table != nil && s.evaluate(y).table != nil:
		if want == 0 {
			x, y = y, x
		}
		s.tighten(s.evaluate(x), s.evaluate(y), want == 0, f)
	case rough:
		f()
	default:
		s.split(test, func() { s.where(test, want, rough, f) })
	}
}

func (s *splitter) isSettled(n *ir.Node) bool {
	v := s.evaluate(n)
	return v.isConstant()
}

// keep calls f with the box narrowed to where a function of one variable passes a test, if it can.
func (s *splitter) keep(v value, test func(int64) bool, f func()) {
	var values task.Set
	for x := range s.box[v.variable].All() {
		if test(v.table[x]) {
			values.Add(x)
		}
	}
	s.work.Spend(s.box[v.variable].Len() + 32*len(s.box))
	if box := s.box.With(v.variable, values); s.narrow(box) {
		s.within(box, f)
	}
}

// tighten calls f with the box narrowed to where one function of a variable can be below another, or perhaps equal.
func (s *splitter) tighten(low, high value, orEqual bool, f func()) {
	s.keep(low, func(n int64) bool { return n < high.hi || orEqual && n == high.hi }, func() {
		s.keep(high, func(n int64) bool { return n > low.lo || orEqual && n == low.lo }, f)
	})
}
