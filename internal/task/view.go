package task

// A permutation can be seen by what is in each place, or by where each item is. A move that
// shuffles places changes few items' places, so the second way is the one that can be taken apart.

import (
	"fmt"
	"slices"
)

// A View is a task with other variables. It has only operators and goals.
type View struct {
	*Task
	groups [][]int // that are seen by item: the nth variable of each is where its nth value is
	items  []Set
}

// Plain returns t as it is.
func (t *Task) Plain() *View { return &View{Task: t} }

// ByItem returns a reduced task with its groups seen by where each item is, or nil if no group can be.
func (t *Task) ByItem(work *Work) *View {
	view := t.Plain()
	for _, group := range t.Groups {
		var items Set
		for _, v := range group {
			items = items.Or(t.Values[v])
		}
		if turned := view.turned(work, group, items); turned != nil {
			view = &View{turned, append(view.groups, group), append(view.items, items)}
		}
	}
	if view.groups == nil {
		return nil
	}
	return view
}

// Fact returns the view's form of a fact of the task.
func (view *View) Fact(v, value int) (int, int) {
	for i, group := range view.groups {
		if place := slices.Index(group, v); place >= 0 {
			return group[view.items[i].Rank(value)], place
		}
	}
	return v, value
}

// State returns the view's form of a state of the task.
func (view *View) State(state []uint8) []uint8 {
	seen := make([]uint8, len(state))
	for v, value := range state {
		v, value := view.Fact(v, int(value))
		seen[v] = uint8(value)
	}
	return seen
}

func (t *Task) turned(work *Work, group []int, items Set) *Task {
	turn := func(c Condition) Condition {
		turned := slices.Clone(c)
		for _, v := range group {
			turned[v] = Set{}
		}
		for place, v := range group {
			for item := range c[v].All() {
				turned[group[items.Rank(item)]].Add(place)
			}
		}
		return turned
	}
	turned := &Task{Variables: slices.Clone(t.Variables), Values: turn(t.Values), Groups: t.Groups}
	for item := range items.All() {
		first := t.Variables[group[0]]
		turned.Variables[group[items.Rank(item)]] = Variable{Field: first.Field, Name: fmt.Sprintf("%s's %s", first.Field, first.Spell(item))}
	}
	for _, goal := range t.Goals {
		turned.Goals = append(turned.Goals, turn(goal))
	}
	for i := range t.Operators {
		work.Spend(4 * len(group) * len(group))
		o := Operator{Pre: turn(t.Operators[i].Pre), Cost: t.Operators[i].Cost}
		if o.Effects = t.Operators[i].byItem(group); o.Effects == nil {
			return nil
		}
		if !o.Pre.IsEmpty() {
			turned.Operators = append(turned.Operators, o.Under(o.Pre))
		}
	}
	return turned
}

// Shuffle returns the place in a group that o sends the item in each place to, or nil unless it only moves them about.
func (o *Operator) Shuffle(group []int) (goesTo []uint8) {
	for place := range group {
		goesTo = append(goesTo, uint8(place))
	}
	for _, e := range o.Effects {
		to, from := slices.Index(group, e.Var), slices.Index(group, e.From)
		switch relabel := (Effect{Var: e.From, From: e.From, Map: e.Map}); {
		case to < 0:
			continue
		case e.From == Nowhere && e.Among.Len() == 1:
			from = slices.IndexFunc(group, func(v int) bool { return o.Pre[v] == e.Among })
		case from >= 0 && !relabel.Changed(o.Pre).IsEmpty():
			return nil
		}
		if from < 0 {
			return nil
		}
		goesTo[from] = uint8(to)
	}
	var filled Set
	for _, place := range goesTo {
		filled.Add(int(place))
	}
	if filled.Len() < len(group) {
		return nil
	}
	return goesTo
}

// OnlyShuffles reports whether each operator only moves the items of each group about.
func (t *Task) OnlyShuffles() bool {
	return !slices.ContainsFunc(t.Operators, func(o Operator) bool {
		return slices.ContainsFunc(t.Groups, func(group []int) bool { return o.Shuffle(group) == nil })
	})
}

// byItem returns o's effects with those on a group turned round, or nil unless it only moves the items about.
func (o *Operator) byItem(group []int) (effects []Effect) {
	goesTo := o.Shuffle(group)
	if goesTo == nil {
		return nil
	}
	for _, e := range o.Effects {
		if slices.Contains(group, e.From) {
			e = Effect{Var: e.Var, From: Nowhere, Among: e.Image(o.Pre)}
		}
		if !slices.Contains(group, e.Var) {
			effects = append(effects, e)
		}
	}
	for _, v := range group {
		effects = append(effects, Effect{Var: v, From: v, Map: goesTo})
	}
	slices.SortFunc(effects, func(a, b Effect) int { return a.Var - b.Var })
	return effects
}
