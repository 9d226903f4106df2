package pdb

// Where the moves treat a permutation's items alike, a state is an outline, which is the places that the items
// take, and an order, which says who is in each. The moves of an outline are found once for all its orders,
// and are made on sets of those, a bit for each.
//
// Such a table can afford to follow a pivot too, such as the blank. The places that it roams
// for nothing are one outline, and only the least cost of all is stored (Korf and Felner, 2002).

import (
	"context"
	"maps"
	"math"
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/task"
)

// No table has room for more items that differ.
const mostItems = 8

// Fill makes tables that add up, end to end, for some sets of a task's variables. Those are the places
// of one permutation's items, which the moves must treat alike. The first of a set is the lowest digit of its index.
func Fill(ctx context.Context, effort kernel.Effort, t *task.Task, sets [][]int, costs []uint8) {
	p, tables := newPricing(t.Plain(), theFirst), make([][]uint8, len(sets))
	for i, items := range sets {
		n := entries(t.Values, items)
		tables[i], costs = costs[:n], costs[n:]
	}
	halt.Share(effort.Workers, len(sets), func(_, i int) bool {
		fillByOutline(ctx, effort.Memory, p.project(&task.Work{Ctx: ctx, Left: math.MaxInt64}, p.withPivot(sets[i])), tables[i])
		return true
	})
}

// withPivot returns the pattern that owns some items, and after them sees any pivot of their group.
func (p *pricing) withPivot(items []int) pattern {
	for _, group := range p.Groups {
		if at := slices.IndexFunc(group, func(v int) bool { return p.pivots[v] }); at >= 0 && slices.Contains(group, items[0]) {
			return pattern{append(slices.Clip(items), group[at]), items}
		}
	}
	return pattern{items, items}
}

// outlined returns the projection from which j's table can be filled by outline, or nil if there is none or it would not pay.
func (p *pricing) outlined(work *task.Work, j *projection) *projection {
	// Each outline's moves are listed, and each cost that a move can have takes a bit for each state.
	const fewMoves, mostCosts = 1 << 20, 32
	items, orders := j.variables, 1
	inGroup := func(group []int) bool {
		return !slices.ContainsFunc(items, func(v int) bool { return !slices.Contains(group, v) || p.Values[v] != j.values[0] })
	}
	if len(items) < 2 || len(items) > mostItems || j.dearest > mostCosts || !slices.ContainsFunc(p.Groups, inGroup) {
		return nil
	}
	for i := range items {
		orders *= i + 1
	}
	onto := p.withPivot(items)
	if size := entries(p.Values, onto.variables); size >= 1<<costShift || len(j.moves)*(j.size/orders) > max(size/4, fewMoves) || !p.treatsAlike(items) {
		return nil
	}
	return p.project(work, onto)
}

// treatsAlike reports whether the moves and their prices are the same in any order of some items. A swap and a turn make every order.
func (p *pricing) treatsAlike(items []int) bool {
	moves := func(items ...[]int) map[string]bool {
		onto, names := p.withPivot(slices.Concat(items...)), map[string]bool{}
		for i := range p.Operators {
			part := p.Operators[i].Onto(onto.variables)
			names[string(p.prices[i].appendName(part.AppendName(nil), onto.owned))] = true
		}
		return names
	}
	given := moves(items)
	return maps.Equal(given, moves(items[1:2], items[:1], items[2:])) && maps.Equal(given, moves(items[1:], items[:1]))
}
