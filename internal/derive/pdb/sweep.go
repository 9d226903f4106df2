package pdb

import (
	"context"
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/search/memory"
)

// A sweep is Dijkstra's search of an atlas, an outline at a time, with a ring of buckets. A cost that is too great for T is cut down.
type sweep[T uint8 | uint16] struct {
	*atlas
	words  int      // of a set of orders
	ring   int      // how many buckets there are
	sets   []uint64 // by bucket and then by outline, the orders that wait; and after those, the orders that have been expanded
	isDue  []bool   // whether each set that waits may have any
	costs  []T      // by placing and then by order
	taken  []uint16
	bits   []uint64 // the same as a set
	turned []uint64 // and as a step leaves them
}

// fillByOutline fills the table of a projection's items, with the least cost for any place of its pivot.
func fillByOutline[T uint8 | uint16](ctx context.Context, budget *memory.Budget, j *projection, table []T) {
	a := &atlas{projection: j, budget: budget, items: len(j.owned), pivots: j.size / len(table)}
	defer a.free()
	a.chart(ctx)
	s := &sweep[T]{atlas: a, words: (len(a.orders) + 63) / 64, ring: a.dearest + 1}
	defer s.free()
	n := len(a.outlines)
	s.taken, s.bits, s.turned = make([]uint16, len(a.orders)), make([]uint64, s.words), make([]uint64, s.words)
	s.sets = memory.Make[uint64](budget, (s.ring+1)*n*s.words)
	s.isDue = memory.Make[bool](budget, s.ring*n)
	s.costs = memory.Make[T](budget, len(a.placings)*len(a.orders))
	unreach(s.costs)
	a.eachGoal(ctx, func(outline int, order uint16) {
		s.set(outline)[order/64] |= 1 << (order % 64)
		s.isDue[outline] = true
	})
	for cost := 0; slices.Contains(s.isDue, true); cost++ {
		for due := s.isDue[cost%s.ring*n:][:n]; slices.Contains(due, true); { // free moves may lead back
			check(ctx)
			for outline := range due {
				if due[outline] {
					due[outline] = false
					s.expand(outline, cost)
				}
			}
		}
	}
	s.store(table)
}

func (s *sweep[T]) free() {
	memory.Free(s.budget, s.sets)
	memory.Free(s.budget, s.isDue)
	memory.Free(s.budget, s.costs)
}

func (s *sweep[T]) set(i int) []uint64 { return s.sets[i*s.words:][:s.words] }

func (s *sweep[T]) row(placing int) []T { return s.costs[placing*len(s.orders):][:len(s.orders)] }

// take returns the orders of an outline that are new in a bucket, and notes their cost.
func (s *sweep[T]) take(outline, bucket int, cost T) []uint16 {
	waiting, closed := s.set(bucket*len(s.outlines)+outline), s.set(s.ring*len(s.outlines)+outline)
	row, taken, n := s.row(int(s.outlines[outline].placing)), s.taken, 0
	for at, word := range waiting {
		word &^= closed[at]
		waiting[at], closed[at], s.bits[at] = 0, closed[at]|word, word
		for ; word != 0; word &= word - 1 {
			order := 64*at + bits.TrailingZeros64(word)
			taken[n], row[order], n = uint16(order), T(min(int(row[order]), int(cost))), n+1
		}
	}
	return taken[:n]
}

func (s *sweep[T]) expand(outline, cost int) {
	o, now := s.outlines[outline], cost%s.ring
	taken := s.take(outline, now, T(min(cost, int(^T(0)-1))))
	if len(taken) == 0 {
		return
	}
	orders, shift := s.bits, uint16(0)
	for _, step := range s.steps[o.first:o.end] {
		if step.shift != shift {
			orders, shift = s.turned, step.shift
			turn(orders, taken, s.shifts[shift])
		}
		bucket := now + int(step.cost)
		if bucket >= s.ring {
			bucket -= s.ring
		}
		to := bucket*len(s.outlines) + int(step.to)
		waiting := s.set(to)[:len(orders)]
		for at, word := range orders {
			waiting[at] |= word
		}
		s.isDue[to] = true
	}
}

// turn makes the set of what a shift makes of some orders.
func turn(set []uint64, orders, shift []uint16) {
	clear(set)
	for _, order := range orders {
		to := shift[order]
		set[to/64] |= 1 << (to % 64)
	}
}

func (s *sweep[T]) store(table []T) {
	weights := make([][mostItems]uint32, len(s.orders))
	for number, order := range s.orders {
		for item, rank := range order[:s.items] {
			weights[number][rank] = s.weights[item]
		}
	}
	unreach(table)
	for placing, p := range s.placings { // those that are close write to the same cache lines
		for order, cost := range s.row(placing) {
			if w := &weights[order]; cost != ^T(0) {
				table[uint32(p[0])*w[0]+uint32(p[1])*w[1]+uint32(p[2])*w[2]+uint32(p[3])*w[3]+
					uint32(p[4])*w[4]+uint32(p[5])*w[5]+uint32(p[6])*w[6]+uint32(p[7])*w[7]] = cost
			}
		}
	}
}
