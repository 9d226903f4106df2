package pdb

// Tables can be added up if each move's cost is shared out among them. The shares here go to facts
// (Yang and others, 2008): a table pays for the facts of its own variables that a move changes.

import (
	"slices"

	"github.com/fewest/fewest/internal/task"
)

// A scheme says which of the changes that a move makes are to pay for it.
type scheme int

const (
	evenly scheme = iota
	theFirst
	theLast
	unshared // each table pays in full, so only the greatest counts
	schemes
)

func (s scheme) String() string {
	return [...]string{"shared among what it changes", "charged to the first thing that it changes", "charged to the last thing that it changes", "not shared"}[s]
}

// A price is what an operator costs a table: whole, and share for each of its own variables that has a value in paying.
type price struct {
	whole, share int64
	paying       task.Condition
}

// appendName appends the same for prices that are the same to a table which owns some variables.
func (p price) appendName(dst []byte, owned []int) []byte {
	paying := p.paying.Of(owned)
	if !slices.ContainsFunc(paying, func(values task.Set) bool { return !values.IsEmpty() }) {
		p.share = 0
	}
	return paying.AppendName(append(dst, byte(p.whole), byte(p.share)))
}

// A pricing is a view whose costs are shared out. Prices are in units of num/den.
type pricing struct {
	*task.View
	scheme   scheme
	prices   []price
	pivots   []bool // the variables that every move changes, such as where the blank is
	num, den int64
}

const (
	// A cost is cut into at most this many parts.
	finestShare = 60
	// No price is above this, so that a table's entries are small.
	dearest = 240
)

func newPricing(view *task.View, s scheme) *pricing {
	p := &pricing{View: view, scheme: s, pivots: pivotsOf(view), den: 1}
	sites, most := make([][]task.Condition, len(view.Operators)), int64(1)
	for i := range view.Operators {
		o := &view.Operators[i]
		switch sites[i] = p.sitesOf(o); {
		case len(sites[i]) == 0 || s == evenly:
		case s == theLast:
			sites[i] = sites[i][len(sites[i])-1:]
		default:
			sites[i] = sites[i][:1]
		}
		parts := int64(max(len(sites[i]), 1))
		p.den, p.num, most = min(p.den/gcd(p.den, parts)*parts, finestShare), gcd(p.num, o.Cost), max(most, o.Cost)
	}
	if p.num = max(p.num, 1); most*p.den > dearest*p.num {
		p.num, p.den = most, dearest
	}
	for i, o := range view.Operators {
		cost := price{paying: make(task.Condition, len(o.Pre))}
		if units := o.Cost * p.den / p.num; s == unshared {
			cost.whole = units
		} else if len(sites[i]) > 0 {
			cost.share = units / int64(len(sites[i]))
		}
		for _, site := range sites[i] {
			for v, values := range site {
				cost.paying[v] = cost.paying[v].Or(values)
			}
		}
		p.prices = append(p.prices, cost)
	}
	return p
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func pivotsOf(view *task.View) []bool {
	changes := make([]int, len(view.Variables))
	for _, o := range view.Operators {
		for _, e := range o.Effects {
			if (e.From == e.Var || e.From == task.Nowhere) && e.Changed(o.Pre) == o.Pre[e.Var] {
				changes[e.Var]++
			}
		}
	}
	pivots := make([]bool, len(changes))
	for v, n := range changes {
		pivots[v] = n == len(view.Operators)
	}
	if !slices.Contains(pivots, false) {
		clear(pivots)
	}
	return pivots
}

// sitesOf returns the facts that an operator changes, in sets of which at most one holds in any state:
// those of one variable, or those that put any item of a permutation in one place. Pivots count only if nothing else changes.
func (p *pricing) sitesOf(o *task.Operator) (sites []task.Condition) {
	changed := make(task.Condition, len(o.Pre))
	onlyPivots := !slices.ContainsFunc(o.Effects, func(e task.Effect) bool { return !p.pivots[e.Var] })
	for _, e := range o.Effects {
		if onlyPivots || !p.pivots[e.Var] {
			changed[e.Var] = e.Changed(o.Pre)
		}
	}
	for _, group := range p.Groups {
		var places task.Set
		items := 0
		for _, v := range group {
			places, items = places.Or(changed[v]), items+min(changed[v].Len(), 1)
		}
		if places.Len() > items {
			continue
		}
		for place := range places.All() {
			site := make(task.Condition, len(changed))
			for _, v := range group {
				site[v] = changed[v].And(task.Only(place))
			}
			sites = append(sites, site)
		}
		for _, v := range group {
			changed[v] = task.Set{}
		}
	}
	for v, values := range changed {
		if !values.IsEmpty() {
			sites = append(sites, make(task.Condition, len(changed)).With(v, values))
		}
	}
	return sites
}
