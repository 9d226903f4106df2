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

// narrowed returns the box with fewer values for a variable, and reports whether any state is left.
func (s *splitter) narrowed(variable int, values task.Set) (task.Condition, bool) {
	s.work.Spend(s.box[variable].Len() + 16*len(s.box))
	box := s.box.With(variable, values)
	return box, s.narrow(box)
}

// split calls f in each case of a node that is not constant, or of its cause, until the splits run out.
func (s *splitter) split(n *ir.Node, f func()) {
	v := s.evaluate(n)
	if v.isOpen() {
		v = s.evaluate(v.cause)
	}
	for left := v.over; !left.IsEmpty() && s.splits >= 0; {
		var same task.Set
		first := v.table[left.Least()]
		for x := range left.All() {
			if v.table[x] == first {
				same.Add(x)
			}
		}
		if box, ok := s.narrowed(v.variable, same); ok {
			s.within(box, f)
		}
		left, s.splits = left.Minus(same), s.splits-1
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
		var values task.Set
		for value := range v.over.All() {
			if v.table[value] == want {
				values.Add(value)
			}
		}
		if box, ok := s.narrowed(v.variable, values); ok {
			s.within(box, f)
		}
	case test.Op == ir.Xor && y.Is(1) && x.IsBool():
		s.where(x, 1-want, rough, f)
	case isLogic && (test.Op == ir.And) == (want == 1):
		s.where(x, want, rough, func() { s.where(y, want, rough, f) })
	case isLogic && s.isSettled(x):
		s.where(y, want, rough, f)
	case isLogic && s.isSettled(y):
		s.where(x, want, rough, f)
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

// tries reports whether f ends before the splits run out.
func (s *splitter) tries(f func()) bool {
	s.splits = mostSplits
	f()
	return s.splits >= 0
}

// conditions returns those for a boolean, on so many variables. Unless they are exact, they have more states.
func (s *splitter) conditions(test *ir.Node, variables int) (all []task.Condition, exact bool) {
	keep := func() { all = append(all, slices.Clone(s.box[:variables])) }
	s.countUses(test)
	if exact = s.tries(func() { s.where(test, 1, false, keep) }); !exact {
		all = nil
		s.where(test, 1, true, keep)
	}
	return all, exact
}

// keepingGroups returns a function that narrows a box to where each group has each of its items once.
func keepingGroups(groups [][]int, start []uint8) func(task.Condition) bool {
	return func(box task.Condition) bool {
		for _, group := range groups {
			var items task.Set
			for _, v := range group {
				items.Add(int(start[v]))
			}
			for again := true; again; {
				// The items that may be in one place at least, or two; and those that surely have one.
				var once, twice, placed task.Set
				for _, v := range group {
					if twice, once = twice.Or(once.And(box[v])), once.Or(box[v]); box[v].Len() == 1 {
						if !placed.And(box[v]).IsEmpty() {
							return false
						}
						placed = placed.Or(box[v])
					}
				}
				if again = false; once.And(items) != items {
					return false
				}
				for _, v := range group {
					values := box[v].And(items)
					if onlyHere := values.Minus(twice); onlyHere.Len() == 1 {
						values = onlyHere
					} else if values.Len() > 1 {
						values = values.Minus(placed)
					}
					box[v], again = values, again || values != box[v]
				}
			}
		}
		return !box.IsEmpty()
	}
}
