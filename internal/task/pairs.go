package task

// Two facts are mutually exclusive if no state that can be reached has both. Such pairs are
// found as in h² (Haslum and Geffner, 2000): begin with the starts' pairs, and add what each
// operator could make of those, until none is new.

import (
	"errors"
	"slices"
)

// The ways in which Reduce can find that a task's groups or bags are not so.
var (
	ErrNoPermutation = errors.New("a move might leave a permutation with an item twice")
	ErrNoBag         = errors.New("a list is sorted, but its order matters")
)

// Reduce narrows t to the states whose facts can be reached in pairs. No move leads out of those,
// so what holds of them all holds wherever play can go. Each operator then has an Inverse.
func (t *Task) Reduce(work *Work) error {
	if t.findPairs(work); !t.keepsGroups() {
		return ErrNoPermutation
	}
	var cases []Operator
	for i := range t.Operators {
		t.Operators[i].Split(work, t.Narrow, func(o Operator) { cases = append(cases, o) })
	}
	t.Operators = cases
	for _, bag := range t.Bags {
		if slices.ContainsFunc(bag[1:], func(v int) bool { return !t.movesAlike(work, bag[0], v) }) {
			return ErrNoBag
		}
	}
	return nil
}

// Narrow takes out of c the values that the pairs rule out, and reports whether any state is left.
func (t *Task) Narrow(c Condition) bool {
	for v := range c {
		if c[v] = c[v].And(t.Values[v]); c[v].IsEmpty() {
			return false
		}
	}
	done := make([]bool, len(c))
	for again := true; again; {
		if again = false; !t.KeepGroups(c) {
			return false
		}
		for v := range c {
			if done[v] || c[v].Len() > 1 {
				continue
			}
			done[v], again = true, true
			for w, allowed := range t.pairs[v][c[v].Least()] {
				if c[w] = c[w].And(allowed); c[w].IsEmpty() {
					return false
				}
			}
		}
	}
	return true
}

func (t *Task) findPairs(work *Work) {
	n := len(t.Variables)
	t.Values, t.pairs = make(Condition, n), make([][]Condition, n)
	for v := range n {
		t.pairs[v] = make([]Condition, 1<<t.Variables[v].Bits)
	}
	for _, start := range t.Starts {
		work.Spend(n * n)
		t.admit(Exactly(start))
	}
	var pre, given, after Condition
	for grown := true; grown; {
		grown = false
		for i := range t.Operators {
			work.Spend(4 * n)
			if pre = append(pre[:0], t.Operators[i].Pre...); !t.Narrow(pre) {
				continue
			}
			o := t.Operators[i].Under(pre)
			for _, e := range o.Effects {
				work.Spend(e.Image(pre).Len() * (2*n + 8*len(o.Effects)))
				if e.From == Nowhere {
					after = o.After(after[:0], pre)
					for value := range e.Among.All() {
						grown = t.pair(e.Var, value, after) || grown
					}
					continue
				}
				for old := range pre[e.From].All() {
					given = given[:0]
					for v, allowed := range t.pairs[e.From][old] {
						given = append(given, pre[v].And(allowed))
					}
					if !given.IsEmpty() {
						after = o.After(after[:0], given)
						grown = t.pair(e.Var, int(e.Map[old]), after) || grown
					}
				}
			}
		}
		grown = t.shuffleBags(work) || grown
	}
}

func (t *Task) admit(state Condition) {
	for v := range state {
		t.pair(v, state[v].Least(), state)
	}
}

// pair records that a fact can hold beside each of some others, and reports whether any of that is new.
func (t *Task) pair(v, value int, others Condition) (grown bool) {
	row := t.row(v, value)
	for w := range others {
		if fresh := others[w].Minus(row[w]); w != v && !fresh.IsEmpty() {
			row[w], grown = row[w].Or(fresh), true
			for other := range fresh.All() {
				t.row(w, other)[v].Add(value)
			}
		}
	}
	if !t.Values[v].Has(value) {
		t.Values[v].Add(value)
		return true
	}
	return grown
}

// row returns the facts that can hold beside one.
func (t *Task) row(v, value int) Condition {
	if t.pairs[v][value] == nil {
		t.pairs[v][value] = make(Condition, len(t.Variables))
		t.pairs[v][value][v] = Only(value)
	}
	return t.pairs[v][value]
}

// shuffleBags gives each variable of a bag the pairs of the others.
func (t *Task) shuffleBags(work *Work) (grown bool) {
	for _, bag := range t.Bags {
		for i, v := range bag {
			// Swaps of neighbours make every order, as the caller goes on until nothing is new.
			w := bag[(i+1)%len(bag)]
			for value := range t.Values[v].All() {
				work.Spend(2 * len(t.Variables))
				grown = t.pair(w, value, t.pairs[v][value].swapped(v, w)) || grown
				for _, other := range bag {
					if other != v && other != w {
						grown = t.pair(v, value, t.pairs[v][value].swapped(other, w)) || grown
					}
				}
			}
		}
	}
	return grown
}

// isVast reports whether a condition looks to have very many states, by the choices on one way through it.
func (t *Task) isVast(c Condition) bool {
	const vast = 1 << 20
	c, states := slices.Clone(c), 1
	for v := 0; v < len(c) && states < vast && t.Narrow(c); v++ {
		states, c[v] = states*c[v].Len(), Only(c[v].Least())
	}
	return states >= vast
}

// List returns the states that meet any of some conditions, unless there are too many. Some may come twice.
func (t *Task) List(work *Work, conditions []Condition, most int) (states [][]uint8, ok bool) {
	// Conditions that leave much open are not worth going through.
	tries := 16 * most
	if slices.ContainsFunc(conditions, t.isVast) {
		return nil, false
	}
	var list func(c Condition) bool
	list = func(c Condition) bool {
		work.Spend(len(c) * (16 + len(c)))
		if tries--; !t.Narrow(c) {
			return tries > 0
		}
		open := slices.IndexFunc(c, func(values Set) bool { return values.Len() > 1 })
		if open < 0 {
			states = append(states, c.Least())
			return len(states) <= most
		}
		for value := range c[open].All() {
			if !list(c.With(open, Only(value))) {
				return false
			}
		}
		return true
	}
	tooMany := slices.ContainsFunc(conditions, func(c Condition) bool { return !list(slices.Clone(c)) })
	return states, !tooMany
}
