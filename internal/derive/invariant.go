package derive

// Give each fact a weight, and each permutation's parity one. If no move changes a state's total weight,
// modulo a prime, and the start's differs from every goal's, there is no solution. Such weights exist just
// when the way from the start to the goal is outside the span of the changes that moves can make.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/task"
)

// Invariants are sought for up to this many pairs of a start and a goal.
const mostEnds = 64

func (a *Analyst) findInvariant(work *task.Work) string {
	t := a.task
	if len(t.Goals) == 0 {
		a.why = whyNoGoal(t)
		return a.why
	}
	if len(t.Starts)*len(t.Goals) > mostEnds {
		return "none, as there are too many starts and goals"
	}
	for _, prime := range []uint8{2, 3, 5, 7} {
		s := newSpan(work, t, prime)
		for i := range t.Operators {
			s.addOperator(&t.Operators[i])
		}
		if weighted := s.separate(); weighted != nil {
			a.why = s.describe(weighted)
			return a.why
		}
	}
	return "none that rules out the goal"
}

// whyNoGoal names a fact of the goal, or two, that no state in reach has.
func whyNoGoal(t *task.Task) string {
	if len(t.Wanted) == 1 {
		goal := t.Wanted[0]
		fact := func(v int) string { return t.Variables[v].Name + " = " + t.Variables[v].Spell(goal[v].Least()) }
		for v := range goal {
			if goal[v].And(t.Values[v]).IsEmpty() {
				return "no moves can make " + fact(v)
			}
		}
		for v := range goal {
			for w := range v {
				if goal[v].Len() == 1 && goal[w].Len() == 1 && !t.Narrow(t.Values.With(v, goal[v]).With(w, goal[w])) {
					return "no moves can make " + fact(w) + " and " + fact(v) + " at once"
				}
			}
		}
	}
	return "of the values that moves can bring together, none make a goal"
}

// A span is some vectors modulo a prime, in reduced echelon form. They have a place for each fact, and then for each parity.
type span struct {
	*task.Task
	work   *task.Work
	prime  uint8
	firsts []int        // the place of each variable's first fact, and then of the first parity
	rows   [][]uint8    // by the place of their pivot, which is 1
	vector []uint8      // the one being made
	less   [8][64]uint8 // less[k][8*x+y] is x - k*y
}

func newSpan(work *task.Work, t *task.Task, prime uint8) *span {
	s := &span{Task: t, work: work, prime: prime, firsts: []int{0}}
	for v, values := range t.Values {
		s.firsts = append(s.firsts, s.firsts[v]+values.Len())
	}
	for k := range prime {
		for xy := range uint8(64) {
			s.less[k][xy] = (xy/8 + (prime-k)*(xy%8)) % prime
		}
	}
	places := s.parity(len(t.Groups))
	s.rows, s.vector = make([][]uint8, places), make([]uint8, places)
	for group := 0; prime > 2 && group < len(t.Groups); group++ {
		s.addEitherParity(group)
	}
	return s
}

func (s *span) parity(group int) int { return s.firsts[len(s.Values)] + group }

// count adds a fact to the vector, or takes it away.
func (s *span) count(v, value, sign int) {
	place := &s.vector[s.firsts[v]+s.Values[v].Rank(value)]
	*place = uint8(int(*place+s.prime)+sign) % s.prime
}

// subtract clears a place of one vector with the row whose pivot is there.
func (s *span) subtract(from, row []uint8, place int) {
	s.work.Spend((len(row) - place) / 2)
	less := &s.less[from[place]]
	for i := place; i < len(row); i++ {
		from[i] = less[(8*from[i]+row[i])%64]
	}
}

// reduce takes from the vector all that is in the span, and returns the first place that is left, or -1.
func (s *span) reduce() int {
	s.work.Spend(len(s.vector) / 2)
	for place, x := range s.vector {
		if x != 0 && s.rows[place] != nil {
			s.subtract(s.vector, s.rows[place], place)
		}
	}
	return slices.IndexFunc(s.vector, func(x uint8) bool { return x != 0 })
}

// add puts the vector in the span, and clears it.
func (s *span) add() {
	pivot := s.reduce()
	if pivot < 0 {
		return
	}
	scale := uint8(1)
	for s.vector[pivot]*scale%s.prime != 1 {
		scale++
	}
	for i := range s.vector {
		s.vector[i] = s.vector[i] * scale % s.prime
	}
	for _, row := range s.rows {
		if row != nil && row[pivot] != 0 {
			s.subtract(row, s.vector, pivot)
		}
	}
	s.rows[pivot], s.vector = s.vector, make([]uint8, len(s.vector))
}

// addAny adds the changes between some values of a variable.
func (s *span) addAny(v int, values task.Set) {
	for value := range values.Minus(task.Only(values.Least())).All() {
		s.count(v, value, 1)
		s.count(v, values.Least(), -1)
		s.add()
	}
}

func (s *span) addEitherParity(group int) {
	s.vector[s.parity(group)] = 1
	s.add()
}

// addOperator adds how the change that an operator makes varies, and then that change in one state.
func (s *span) addOperator(o *task.Operator) {
	// countFor counts what a variable's value loses and gives.
	countFor := func(v, value, sign int) (matters bool) {
		for _, e := range o.Effects {
			if e.Var == v {
				s.count(v, value, -sign)
			}
			if e.From == v {
				s.count(e.Var, int(e.Map[value]), sign)
			}
			matters = matters || e.Var == v || e.From == v
		}
		return matters
	}
	for v, values := range o.Pre {
		for value := range values.Minus(task.Only(values.Least())).All() {
			if !countFor(v, value, 1) {
				break
			}
			countFor(v, values.Least(), -1)
			s.add()
		}
	}
	for _, e := range o.Effects {
		if e.From == task.Nowhere {
			s.addAny(e.Var, e.Among)
		}
	}
	for group, variables := range s.Groups {
		if o.Shuffle(variables) == nil {
			s.addEitherParity(group)
		}
	}
	for v, values := range o.Pre {
		countFor(v, values.Least(), 1)
	}
	for _, e := range o.Effects {
		if e.From == task.Nowhere {
			s.count(e.Var, e.Among.Least(), 1)
		}
	}
	for group, variables := range s.Groups {
		s.vector[s.parity(group)] = parityOf(o.Shuffle(variables))
	}
	s.add()
}

func parityOf(items []uint8) (parity uint8) {
	for i, item := range items {
		for _, earlier := range items[:i] {
			if earlier > item {
				parity ^= 1
			}
		}
	}
	return parity
}

// separate returns nil unless each goal differs from each start in some invariant. Then it says which places have a weight in any.
func (s *span) separate() (weighted []bool) {
	weighted, moves := make([]bool, len(s.vector)), slices.Clone(s.rows)
	for _, goal := range s.Goals {
		for place, row := range moves {
			s.work.Spend(len(row) / 8)
			s.rows[place] = slices.Clone(row)
		}
		for v, values := range goal {
			s.addAny(v, values)
		}
		for group, variables := range s.Groups {
			if slices.ContainsFunc(variables, func(v int) bool { return goal[v].Len() > 1 }) {
				s.addEitherParity(group)
			}
		}
		for _, start := range s.Starts {
			s.countState(goal.Least(), 1)
			s.countState(start, -1)
			free := s.reduce()
			if clear(s.vector); free < 0 {
				return nil
			}
			// The weights are 1 at that place, and at each pivot what cancels it in the row.
			for place, row := range s.rows {
				weighted[place] = weighted[place] || place == free || row != nil && row[free] != 0
			}
		}
	}
	return weighted
}

func (s *span) countState(state []uint8, sign int) {
	for v, value := range state {
		s.count(v, int(value), sign)
	}
	for group, variables := range s.Groups {
		var items []uint8
		for _, v := range variables {
			items = append(items, state[v])
		}
		s.vector[s.parity(group)] ^= parityOf(items)
	}
}

func (s *span) describe(weighted []bool) string {
	var terms, fields []string
	for group, variables := range s.Groups {
		if weighted[s.parity(group)] {
			terms = append(terms, "the parity of the order of "+s.Variables[variables[0]].Field)
		}
	}
	for v, variable := range s.Variables {
		if slices.Contains(weighted[s.firsts[v]:s.firsts[v+1]], true) {
			fields = append(fields, variable.Field)
		}
	}
	if fields != nil {
		terms = append(terms, "a weighted sum over "+phrase.Series(slices.Compact(fields), "and"))
	}
	return fmt.Sprintf("no move changes %s, modulo %d, and the goal's is not the start's", strings.Join(terms, " plus "), s.prime)
}
