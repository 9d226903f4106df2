package engine

import (
	"context"
	"math/big"
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/play"
	"github.com/fewest/fewest/internal/search/visited"
)

// Hints say how to win from each state of an audit. They are for one goroutine, and may halt.
type Hints struct {
	*Audit
	ctx       context.Context
	simulator *play.Simulator
	best      []int32
	counts    map[int32]*big.Int
}

// Hints returns those of an audit that was asked for them.
func (a *Audit) Hints(ctx context.Context) *Hints {
	return &Hints{Audit: a, ctx: ctx, simulator: play.New(ctx, a.problem), counts: map[int32]*big.Int{}}
}

// Left returns the cost of an optimal path from a winnable state.
func (h *Hints) Left(state int32) kernel.PathCost {
	if h.costsLeft == nil {
		return kernel.PathCost{Cost: uint64(h.movesLeft[state])}
	}
	return h.costsLeft[state]
}

// MovesLeft returns the number of moves on one such path.
func (h *Hints) MovesLeft(state int32) int { return int(h.movesLeft[state]) }

// Best returns the states that optimal paths go to next, in move order. It is valid until the next call.
func (h *Hints) Best(state int32) []int32 {
	halt.IfDone(h.ctx)
	if !h.Winnable(state) || h.movesLeft[state] == 0 {
		return nil
	}
	moves := h.simulator.Moves(kernel.FromStart, h.Index.Key(state))
	h.best = h.Index.Find(h.best[:0], moves.To)
	best := h.best[:0]
	for i, next := range h.best {
		if next >= 0 && h.Winnable(next) && h.Left(next).Then(moves.CostOf(i)) == h.Left(state) && !slices.Contains(best, next) {
			best = append(best, next)
		}
	}
	return best
}

// A count that is kept takes about this much memory.
const bytesPerCount = 96

// CountFrom returns the number of optimal paths from a state.
func (h *Hints) CountFrom(state int32) *big.Int {
	for open := []int32{state}; h.counts[state] == nil; {
		last, sum := len(open)-1, new(big.Int)
		if h.counts[open[last]] != nil {
			open = open[:last]
			continue
		}
		if h.Winnable(open[last]) && h.movesLeft[open[last]] == 0 {
			sum.SetInt64(1)
		}
		for _, next := range h.Best(open[last]) {
			if count := h.counts[next]; count != nil {
				sum.Add(sum, count)
			} else {
				open = append(open, next)
			}
		}
		if len(open) == last+1 {
			h.tables.Take(bytesPerCount)
			h.counts[open[last]], open = sum, open[:last]
		}
	}
	return h.counts[state]
}

// OptimalSteps lists each step that is on some optimal path from the starts, once.
func (h *Hints) OptimalSteps(yield func(from, to []uint64) bool) {
	var open []int32
	for start := range h.Layers[1] {
		switch {
		case !h.Winnable(start):
		case len(open) == 0 || h.Left(start).Less(h.Left(open[0])):
			open = append(open[:0], start)
		case h.Left(start) == h.Left(open[0]):
			open = append(open, start)
		}
	}
	met, fresh := visited.NewBitmap(h.tables, uint64(h.Index.Len())+1), make([]uint64, 0, 1)
	defer memory.Free(h.tables, met)
	for len(open) > 0 {
		from := open[len(open)-1]
		open = open[:len(open)-1]
		for _, to := range h.Best(from) {
			if !yield(h.Index.Key(from), h.Index.Key(to)) {
				return
			}
			if len(met.Add(fresh, []uint64{uint64(to)})) > 0 {
				open = append(open, to)
			}
		}
	}
}
