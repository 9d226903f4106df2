package pdb

// Samples only say which tables are worth making. Whatever they say, each table is a lower bound.

import (
	"cmp"
	"math"
	"slices"

	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/task"
)

const (
	// Pricings are compared by tables of this many entries.
	trialEntries = 1 << 9
	// A rank is 32 bits, and each variable of a pattern has two values at least.
	mostVariables = 32
	// The second view may take this many steps more than the first, which is most often the better.
	secondViewSteps = 1 << 20
)

// A chooser picks patterns under one pricing.
type chooser struct {
	*pricing
	samples [][]uint8 // as the view sees them
	// The variables that a goal has a say in are parted among the tables. The rest are context, which all may see.
	wanted, context []int
	affinity        [][]float64 // how much more two variables cost together than apart
	compared        int         // how many of the wanted variables have theirs
}

func newChooser(p *pricing, samples [][]uint8) *chooser {
	c := &chooser{pricing: p}
	for _, state := range samples {
		c.samples = append(c.samples, p.State(state))
	}
	for v, values := range p.Values {
		wanted := slices.ContainsFunc(p.Goals, func(goal task.Condition) bool { return goal[v] != values })
		switch c.affinity = append(c.affinity, make([]float64, len(p.Values))); {
		case values.Len() == 1:
		case wanted && !p.pivots[v]:
			c.wanted = append(c.wanted, v)
		case !slices.ContainsFunc(p.Groups, func(group []int) bool { return slices.Contains(group, v) }):
			c.context = append(c.context, v)
		}
	}
	return c
}

// bestChooser returns that for the view and the scheme which promise most, or nil.
func bestChooser(work *task.Work, t *task.Task, samples [][]uint8) (best *chooser) {
	most, began := 0.0, work.Left
	try := func(work *task.Work, view *task.View) {
		var last []price
		for s := range schemes {
			work.Spend(16 * len(view.Operators) * len(view.Variables))
			c := newChooser(newPricing(view, s), samples)
			if slices.EqualFunc(last, c.prices, price.equal) {
				continue
			}
			last = c.prices
			// A later one must be clearly better, as the earlier gain more from larger tables.
			if mean := c.mean(work, c.partition(trialEntries, nil)...); mean > 1.05*most {
				best, most = c, mean
			}
		}
	}
	if view := t.ByItem(work); view != nil {
		try(work, view)
	}
	if best == nil {
		try(work, t.Plain())
	} else {
		task.Within(work.Ctx, began-work.Left+secondViewSteps, func(work *task.Work) { try(work, t.Plain()) })
	}
	return best
}

func (p price) equal(q price) bool {
	return p.whole == q.whole && p.share == q.share && slices.Equal(p.paying, q.paying)
}

// mean returns what some small tables make of the samples together, on average.
func (c *chooser) mean(work *task.Work, patterns ...pattern) float64 {
	const deadEndWorth = 64 // as many moves
	totals := make([]float64, len(c.samples))
	for _, one := range patterns {
		j := c.project(work, one)
		work.Spend(j.size*(16+len(j.moves)/32) + len(c.samples)*len(one.variables))
		costs := make([]uint16, j.size)
		work.Spend(j.fill(work.Ctx, memory.Limited(0), costs) * (2 + len(one.variables)/2))
		for i, state := range c.samples {
			cost := float64(costs[j.rank(state)])
			if cost == deadEnd {
				cost = float64(deadEndWorth * c.den)
			}
			if c.scheme == unshared {
				totals[i] = max(totals[i], cost)
			} else {
				totals[i] += cost
			}
		}
	}
	sum := 0.0
	for _, total := range totals {
		sum += total
	}
	return sum * float64(c.num) / float64(c.den) / float64(len(totals))
}

// findAffinities goes on from where it last ran out of work.
func (c *chooser) findAffinities(work *task.Work) {
	const mostPairs = 1 << 12
	all, alone := slices.Concat(c.wanted, c.context), map[int]float64{}
	worth := func(variables ...int) float64 { return c.mean(work, pattern{variables, variables}) }
	for ; c.compared < len(c.wanted); c.compared++ {
		v := all[c.compared]
		for _, w := range all[c.compared:] {
			if _, known := alone[w]; !known {
				alone[w] = worth(w)
			}
			if v != w && entries(c.Values, []int{v, w}) <= mostPairs {
				c.affinity[v][w] = math.Round(1e6 * (worth(v, w) - alone[v] - alone[w]))
				c.affinity[w][v] = c.affinity[v][w]
			}
		}
	}
}

// partition parts the wanted variables into patterns of up to so many entries. It keeps apart those that were together before.
func (c *chooser) partition(most int, before []pattern) (patterns []pattern) {
	var context []int
	for _, v := range c.context {
		if n := entries(c.Values, append(context, v)); n*n <= 16*most {
			context = append(context, v)
		}
	}
	pull := func(v int, towards []int) (sum float64) {
		for _, w := range towards {
			affinity := c.affinity[v][w]
			if c.compared < len(c.wanted) {
				affinity = 0
			}
			if slices.ContainsFunc(before, func(p pattern) bool { return slices.Contains(p.owned, v) && slices.Contains(p.owned, w) }) {
				sum += affinity/4 - 1
			} else {
				sum += affinity
			}
		}
		return sum
	}
	// A pattern begins with the variable that gains most from company.
	left := slices.Clone(c.wanted)
	slices.SortStableFunc(left, func(v, w int) int { return cmp.Compare(pull(w, c.wanted), pull(v, c.wanted)) })
	if before != nil {
		slices.Reverse(left)
	}
	for len(left) > 0 {
		var owned []int
		for {
			best := -1
			for i, v := range left {
				fits := len(owned) == 0 || entries(c.Values, slices.Concat(context, owned, []int{v})) <= most
				if fits && (best < 0 || pull(v, owned) > pull(left[best], owned)) {
					best = i
				}
			}
			if best < 0 {
				break
			}
			owned = append(owned, left[best])
			left = slices.Delete(left, best, best+1)
		}
		slices.Sort(owned)
		patterns = append(patterns, pattern{slices.Concat(context, owned), owned})
	}
	for _, v := range context {
		best := 0
		for i, p := range patterns {
			if pull(v, p.owned) > pull(v, patterns[best].owned) {
				best = i
			}
		}
		if len(patterns) > 0 {
			patterns[best].owned = append(patterns[best].owned, v)
		}
	}
	return patterns
}
