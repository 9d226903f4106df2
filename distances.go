package fewest

import (
	"cmp"
	"context"
	"iter"
	"sync"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/solve"
)

// A Table answers for many goals after one search. It is safe for concurrent use.
type Table[S any] struct {
	_ [0]func() // it may grow, so it is not comparable

	Stats Stats

	mutex sync.Mutex
	costs *solve.Table
	codec codec.Codec[S]
	cheap []int32 // the states, cheapest first, once they are asked for
}

// Distances finds the least cost from the nearest of starts to every state that
// they can reach. It ignores Canon. For costs to a goal, give a Space the moves backwards.
//
// The table is never nil. After a limit it holds every state that costs less than Stats.Bound.
// So for all within a radius, set MaxCost or MaxMoves: a [*LimitError] then only says that there may be more.
// Under MaxMoves its costs are those of the cheapest paths of so many moves or fewer.
func (sp Space[S]) Distances(ctx context.Context, starts []S, opt *Options) (*Table[S], error) {
	q, options, err := sp.strict().ask(ctx, starts, Goal[S]{}, opt)
	if err = cmp.Or(q.inMemory(), err); err != nil {
		return new(Table[S]), err
	}
	costs, end, err := solve.Distances(ctx, q, options)
	table := &Table[S]{Stats: statsOf(end.Stats), costs: costs}
	if costs != nil {
		table.codec = q.states.codec
	}
	if c, isCounted := table.codec.(counted[S]); isCounted {
		table.keepCheapest(c)
		err = cmp.Or(q.errorOf(end, err), q.beyondMaxMoves())
		table.Stats = table.Stats.after(err)
		return table, err
	}
	if err = q.errorOf(end, err); err == nil && q.allFree() {
		order := table.order()
		if _, farthest := costs.At(order[len(order)-1]); farthest.Free > uint64(q.opt.MaxCost) {
			return new(Table[S]), errAllFree
		}
	}
	return table, err
}

// Cost returns the least cost of reaching s, if the table has s.
func (t *Table[S]) Cost(s S) (cost int64, ok bool) {
	t.with(s, func(key []uint64) { cost, ok = t.costs.Cost(key) })
	return cost, ok
}

// Path returns an optimal path from a start to s, or nil if the table lacks s.
func (t *Table[S]) Path(s S) (path []S) {
	t.with(s, func(key []uint64) { path = t.codec.Decode(nil, t.costs.Path(key)) })
	return path
}

// Parent returns the state before s on its Path. A start has none.
func (t *Table[S]) Parent(s S) (parent S, ok bool) {
	t.with(s, func(key []uint64) {
		if key = t.costs.Parent(key); key != nil {
			parent, ok = t.codec.Decode(nil, key)[0], true
		}
	})
	return parent, ok
}

// All lists the states with their costs, cheapest first, and each after its Parent.
func (t *Table[S]) All() iter.Seq2[S, int64] {
	return func(yield func(S, int64) bool) {
		var one []S
		for _, number := range t.order() {
			key, cost := t.costs.At(number)
			if t.locked(func() { one = t.codec.Decode(one[:0], key) }); !yield(one[0], cost.Bound()) {
				return
			}
		}
	}
}

func (t *Table[S]) order() (order []int32) {
	t.locked(func() {
		if t.cheap == nil {
			t.cheap = t.costs.Numbers()
		}
		order = t.cheap
	})
	return order
}

func (t *Table[S]) with(s S, use func(key []uint64)) {
	t.locked(func() {
		if key, ok := t.codec.Lookup(s); ok {
			use(key)
		}
	})
}

// locked calls f, unless the table is empty.
func (t *Table[S]) locked(f func()) {
	if t.costs != nil {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		f()
	}
}
