package pdb

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/search/memory"
)

// Places has one for each item. An order is the same with only their ranks among themselves.
type places [mostItems]uint8

// An atlas is the outlines from which a goal can be reached, and their moves backwards.
// A placing is the set of places that the items take, so it has an outline for each region of the pivot's.
type atlas struct {
	*projection
	budget        *memory.Budget
	items, pivots int                 // pivots is how many places the pivot has, or else 1
	choose        [mostItems][]uint32 // the binomials that number the placings
	movesAt       [][][]uint64        // those that each place of the pivot allows

	orders []places
	shifts [][]uint16 // by the order that a move makes of the first: what it makes of each

	placings []places // in rising order
	numbers  []int32  // by placing and then the pivot's place: that of its outline, plus 1
	outlines []outline
	steps    []step
	dearest  int
}

type outline struct {
	placing    uint32
	first, end int32 // of its steps
}

// A step is a move of an outline, whatever the order.
type step struct {
	to          uint32 // a rank at first, and then an outline
	cost, shift uint16
}

// chart lists the outlines of a projection onto items that are treated alike, and perhaps then a pivot.
func (a *atlas) chart(ctx context.Context) {
	a.listOrders()
	a.listPlacings()
	a.eachGoal(ctx, func(int, uint16) {})
	for i := 0; i < len(a.outlines); i++ {
		check(ctx)
		o := a.outlines[i]
		for at := o.first; at < o.end; at++ {
			to, shift := a.locate(a.steps[at].to)
			if a.steps[at].to, a.steps[at].shift = uint32(to), shift; a.shifts[shift] == nil {
				a.listShift(shift)
			}
		}
		slices.SortFunc(a.steps[o.first:o.end], func(s, t step) int { return int(s.shift) - int(t.shift) })
	}
}

func (a *atlas) free() {
	memory.Free(a.budget, a.placings)
	memory.Free(a.budget, a.numbers)
	memory.Free(a.budget, a.outlines)
	memory.Free(a.budget, a.steps)
	for _, shift := range a.shifts {
		memory.Free(a.budget, shift)
	}
}

// listOrders lists them by their Lehmer codes.
func (a *atlas) listOrders() {
	a.orders = []places{{}}
	for last := 1; last < a.items; last++ {
		shorter := a.orders
		a.orders = nil
		for rank := last; rank >= 0; rank-- {
			for _, order := range shorter {
				for item, other := range order[:last] {
					if int(other) >= rank {
						order[item]++
					}
				}
				order[last] = uint8(rank)
				a.orders = append(a.orders, order)
			}
		}
	}
	a.shifts = make([][]uint16, len(a.orders))
}

// orderOf returns the number of the order that some places are in.
func (a *atlas) orderOf(p *places) uint16 {
	number := uint32(0)
	for item := a.items - 1; item > 0; item-- {
		number *= uint32(item + 1)
		for _, earlier := range p[:item] {
			number += (uint32(p[item]) - uint32(earlier)) >> 31
		}
	}
	return uint16(number)
}

func (a *atlas) listShift(shift uint16) {
	a.shifts[shift] = memory.Make[uint16](a.budget, len(a.orders))
	for number, order := range a.orders {
		for item, rank := range order[:a.items] {
			order[item] = a.orders[shift][rank]
		}
		a.shifts[shift][number] = a.orderOf(&order)
	}
}

func (a *atlas) listPlacings() {
	n := a.values[0].Len()
	fewer := slices.Repeat([]uint32{1}, n+1)
	for i := range a.items {
		a.choose[i] = make([]uint32, n+1)
		for place := range n {
			a.choose[i][place+1] = a.choose[i][place] + fewer[place]
		}
		fewer = a.choose[i]
	}
	a.placings = memory.Make[places](a.budget, int(fewer[n]))
	a.numbers = memory.Make[int32](a.budget, int(fewer[n])*a.pivots)
	a.movesAt = [][][]uint64{a.moves}
	if len(a.values) > a.items {
		a.movesAt = nil
		for pivot := range a.pivots {
			a.movesAt = append(a.movesAt, slices.DeleteFunc(slices.Clone(a.moves), func(terms []uint64) bool { return terms[a.items*n+pivot] == barred }))
		}
	}
}

func (a *atlas) eachGoal(ctx context.Context, use func(outline int, order uint16)) {
	a.projection.eachGoal(func(rank uint32) {
		if check(ctx); a.isApart(rank) {
			use(a.locate(rank))
		}
	})
}

// digitsOf returns the place of each item in a rank, and that of the pivot.
func (a *atlas) digitsOf(rank uint32) (p places, pivot int) {
	n := uint32(a.firsts[1])
	for item := range a.items {
		p[item], rank = uint8(rank%n), rank/n
	}
	return p, int(rank)
}

// isApart reports whether no two items have one place, as in every real state.
func (a *atlas) isApart(rank uint32) bool {
	p, _ := a.digitsOf(rank)
	for item, place := range p[:a.items] {
		if slices.Contains(p[:item], place) {
			return false
		}
	}
	return true
}

// locate returns a state's outline, which may be new, and the number of its order.
func (a *atlas) locate(rank uint32) (outline int, order uint16) {
	p, pivot := a.digitsOf(rank)
	rising, placing := places{}, uint32(0)
	for _, place := range p[:a.items] {
		below := uint32(0)
		for _, other := range p[:a.items] {
			below += (uint32(other) - uint32(place)) >> 31
		}
		rising[below], placing = place, placing+a.choose[below][place]
	}
	number := &a.numbers[int(placing)*a.pivots+pivot]
	if *number == 0 {
		a.placings[placing] = rising
		a.add(placing, pivot)
	}
	return int(*number - 1), a.orderOf(&p)
}

// add makes one outline of the places that the pivot can reach for nothing. To join states never raises a cost.
func (a *atlas) add(placing uint32, pivot int) {
	number, numbers, first := int32(len(a.outlines)+1), a.numbers[int(placing)*a.pivots:], len(a.steps)
	facts, home, stored := make([]int, 0, mostItems+1), uint32(0), uint32(a.size/a.pivots)
	for item, place := range a.placings[placing][:a.items] {
		facts, home = append(facts, a.firsts[item]+int(place)), home+uint32(place)*a.weights[item]
	}
	numbers[pivot] = number
	for region, at := append(make([]int, 0, 32), pivot), 0; at < len(region); at++ {
		if len(a.values) > a.items {
			facts = append(facts[:a.items], a.firsts[a.items]+region[at])
		}
		for _, terms := range a.movesAt[region[at]] {
			move := sumOf(terms, facts)
			to, cost := uint32(move), uint16(move>>costShift)
			switch roamed := int(to / stored); {
			case move == barred || to%stored == home && numbers[roamed] == number:
			case to%stored == home && numbers[roamed] == 0 && cost == 0:
				numbers[roamed], region = number, append(region, roamed)
			case a.isApart(to):
				a.steps, a.dearest = append(memory.Grow(a.budget, a.steps, 1), step{to: to, cost: cost}), max(a.dearest, int(cost))
			}
		}
	}
	a.outlines = memory.Append(a.budget, a.outlines, outline{placing, int32(first), int32(len(a.steps))})
}

// sumOf returns the sum of a move's terms for some facts, or barred.
func sumOf(terms []uint64, facts []int) (sum uint64) {
	some := uint64(0)
	for _, fact := range facts {
		sum, some = sum+terms[fact], some|terms[fact]
	}
	return sum | -(some >> 63)
}
