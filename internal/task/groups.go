package task

import "slices"

// KeepGroups narrows c to where each group has each of its items once, and reports whether any state is left.
func (t *Task) KeepGroups(c Condition) bool {
	for _, group := range t.Groups {
		var items Set
		for _, v := range group {
			items.Add(int(t.Starts[0][v]))
		}
		for again := true; again; {
			// The items that may be in one place at least, or two; and those that surely have one.
			var once, twice, placed Set
			for _, v := range group {
				if twice, once = twice.Or(once.And(c[v])), once.Or(c[v]); c[v].Len() == 1 {
					if !placed.And(c[v]).IsEmpty() {
						return false
					}
					placed = placed.Or(c[v])
				}
			}
			if again = false; once.And(items) != items {
				return false
			}
			for _, v := range group {
				values := c[v].And(items)
				if onlyHere := values.Minus(twice); onlyHere.Len() == 1 {
					values = onlyHere
				} else if values.Len() > 1 {
					values = values.Minus(placed)
				}
				c[v], again = values, again || values != c[v]
			}
		}
	}
	return !c.IsEmpty()
}

// keepsGroups reports whether the pairs show that each group stays a permutation.
func (t *Task) keepsGroups() bool {
	for _, group := range t.Groups {
		var all Set
		for _, v := range group {
			all = all.Or(t.Values[v])
			for value := range t.Values[v].All() {
				if slices.ContainsFunc(group, func(w int) bool { return w != v && t.pairs[v][value][w].Has(value) }) {
					return false
				}
			}
		}
		if all.Len() != len(group) {
			return false
		}
	}
	return true
}
