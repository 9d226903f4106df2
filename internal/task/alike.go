package task

// Each of these is proved by showing that the operators cover some others.

import "slices"

// OneWay returns a step of a reduced and exact task that no operator of the same cost undoes, or nil if there is none.
func (t *Task) OneWay(work *Work) (from, to []uint8) {
	for i := range t.Operators {
		if back := t.Operators[i].Inverse(); !t.does(work, back) {
			if to = t.unmatched(work, back); to != nil {
				return back.Apply(to), to
			}
		}
	}
	return nil, nil
}

// unmatched returns a state in which no operator does as o does, or nil. It is slower than does, but never in doubt.
func (t *Task) unmatched(work *Work, o Operator) (state []uint8) {
	if !t.Narrow(o.Pre) {
		return nil
	}
	o = o.Under(o.Pre)
	var same []Condition
	for i := 0; i < len(t.Operators) && len(o.Effects) > 0; i++ {
		other := &t.Operators[i]
		if work.Spend(8); other.Cost != o.Cost || !other.Pre.Meets(o.Pre) {
			continue
		}
		work.Spend(64 * len(o.Pre))
		if both := other.Pre.And(o.Pre); t.Narrow(both) && new(other.Under(both)).deed() == new(o.Under(both)).deed() {
			same = append(same, both)
		}
	}
	if len(o.Effects) == 0 || t.covers(work, same, slices.Clone(o.Pre)) {
		return nil
	}
	open := slices.IndexFunc(o.Pre, func(values Set) bool { return values.Len() > 1 })
	if open < 0 {
		return o.Pre.Least()
	}
	for _, e := range o.Effects {
		if e.From != Nowhere {
			open = e.From
		}
	}
	for value := range o.Pre[open].All() {
		if state = t.unmatched(work, o.Under(o.Pre.With(open, Only(value)))); state != nil {
			break
		}
	}
	return state
}

// Commuting says of each two moves whether neither changes a variable that the other reads or changes.
func (t *Task) Commuting(work *Work) (commute [][]bool) {
	work.Spend(len(t.Operators)*len(t.Variables) + t.Moves*t.Moves)
	// There are no more variables than a set has values.
	uses, changes := make([]Set, t.Moves), make([]Set, t.Moves)
	for _, o := range t.Operators {
		for v, values := range o.Pre {
			if values != t.Values[v] {
				uses[o.Move].Add(v)
			}
		}
		for _, e := range o.Effects {
			changes[o.Move].Add(e.Var)
			if uses[o.Move].Add(e.Var); e.From != Nowhere {
				uses[o.Move].Add(e.From)
			}
		}
	}
	for a := range t.Moves {
		commute = append(commute, make([]bool, t.Moves))
		for b := range t.Moves {
			commute[a][b] = uses[a].And(changes[b]).IsEmpty() && uses[b].And(changes[a]).IsEmpty()
		}
	}
	return commute
}

// Interchangeable returns the classes of variables that can swap values, with no change to moves, costs, goals or what is barred.
func (t *Task) Interchangeable(work *Work) (classes [][]int) {
	keeps := func(all []Condition, v, w int) bool {
		return !slices.ContainsFunc(all, func(c Condition) bool { return c[v] != c[w] && !t.covers(work, all, c.swapped(v, w)) })
	}
	for v := range t.Variables {
		at := slices.IndexFunc(classes, func(class []int) bool {
			w := class[0]
			return t.Values[v].Len() > 1 && t.Values[v] == t.Values[w] && keeps(t.Goals, v, w) && keeps(t.Barred, v, w) &&
				t.pairAlike(v, w) && t.movesAlike(work, v, w)
		})
		if at < 0 {
			at, classes = len(classes), append(classes, nil)
		}
		classes[at] = append(classes[at], v)
	}
	return slices.DeleteFunc(classes, func(class []int) bool { return len(class) == 1 })
}

func (t *Task) pairAlike(v, w int) bool {
	for value := range t.Values[v].All() {
		if !slices.Equal(t.pairs[v][value].swapped(v, w), t.pairs[w][value]) {
			return false
		}
	}
	return true
}

func (t *Task) movesAlike(work *Work, v, w int) bool {
	order := make([]int, len(t.Variables))
	for i := range order {
		order[i] = i
	}
	order[v], order[w] = w, v
	touches := func(e Effect) bool { return e.Var == v || e.Var == w || e.From == v || e.From == w }
	return !slices.ContainsFunc(t.Operators, func(o Operator) bool {
		work.Spend(4)
		return (o.Pre[v] != o.Pre[w] || slices.ContainsFunc(o.Effects, touches)) && !t.does(work, o.Onto(order))
	})
}

// does reports whether the operators that are written as o is make all of its moves.
func (t *Task) does(work *Work, o Operator) bool {
	if t.deeds == nil {
		t.deeds = map[string][]Condition{}
		for i := range t.Operators {
			deed := t.Operators[i].deed()
			t.deeds[deed] = append(t.deeds[deed], t.Operators[i].Pre)
		}
	}
	work.Spend(64*len(o.Effects) + 8*len(o.Pre))
	pre := slices.Clone(o.Pre)
	if !t.Narrow(pre) {
		return true
	}
	o = o.Under(pre)
	return len(o.Effects) == 0 || t.covers(work, t.deeds[o.deed()], pre)
}

// covers reports whether each state that meets c meets one of some conditions. It may change c.
func (t *Task) covers(work *Work, all []Condition, c Condition) bool {
	if work.Spend(8*len(c) + 4*len(all)); !t.Narrow(c) {
		return true
	}
	at := slices.IndexFunc(all, c.Meets)
	if at < 0 {
		return false
	}
	for v, values := range all[at] {
		if outside := c[v].Minus(values); !outside.IsEmpty() && !t.covers(work, all[at+1:], c.With(v, outside)) {
			return false
		}
		c[v] = c[v].And(values)
	}
	return true
}

func (c Condition) swapped(v, w int) Condition {
	swapped := c.With(v, c[w])
	swapped[w] = c[v]
	return swapped
}
