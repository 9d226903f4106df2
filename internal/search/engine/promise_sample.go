package engine

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
)

const (
	walkers = 16
	// Listing this many moves counts as much as trying one, so that hubs do not make a sample long.
	movesPerTry = 64
)

// LacksBackwardMove reports whether it finds a move that p's backward moves lack. It tries those from the states of a
// path, if there is one, and about so many more on seeded walks from there or from the starts. No walk goes on once
// it costs the bound, so a forward search would have made every such move.
func LacksBackwardMove(ctx context.Context, p *kernel.Problem, path []uint64, bound int64, tries int) (lacks bool) {
	if p.Predecessors() == nil {
		return false
	}
	s := &sampler{search: newSearch(ctx, p, control.Options{Workers: 1}), bound: uint64(bound)}
	defer s.releaseWorkers()
	// A halt says nothing of the promise.
	_, _ = s.Do(func() {
		roots, costs := s.Starts, make([]uint64, len(s.Starts)/s.Width)
		if len(path) > s.Width {
			roots, costs = path[:len(path)-s.Width], costs[:1]
			for i := 1; i < len(roots)/s.Width; i++ {
				step := uint64(1)
				if s.Weighted {
					step = s.stepCost(kernel.FromStart, s.key(path, i-1), s.key(path, i)).Cost
				}
				costs = append(costs, costs[i-1]+step)
			}
		}
		s.tries = tries + walkers*len(path)/s.Width
		for first := 0; first < len(costs) && !s.lacks && s.tries > 0; first++ {
			s.step(s.key(roots, first), costs[first:first+1], tries)
		}
		for s.tries = tries; s.tries > 0 && !s.lacks && len(costs) > 0; {
			s.walk(roots, costs)
		}
	})
	return s.lacks
}

type sampler struct {
	*search
	bound  uint64
	tries  int // that are left
	lacks  bool
	random rand.PCG

	out         kernel.Edges
	keys        []uint64 // where the walkers are
	spent, next []uint64 // the costs to there
}

// walk takes some random roots as far as they go.
func (s *sampler) walk(roots, costs []uint64) {
	s.keys, s.spent = s.keys[:0], s.spent[:0]
	for range walkers {
		i := int(s.random.Uint64() % uint64(len(costs)))
		s.keys, s.spent = append(s.keys, s.key(roots, i)...), append(s.spent, costs[i])
	}
	for len(s.keys) > 0 && s.tries > 0 && !s.lacks {
		s.step(s.keys, s.spent, walkers)
		s.keys, s.spent = s.keys[:0], s.spent[:0]
		for i, cost := range s.next {
			if cost < s.bound {
				s.keys, s.spent = append(s.keys, s.key(s.out.To, i)...), append(s.spent, cost)
			}
		}
	}
}

// step tries up to so many of the moves from keys, and leaves them in out, with the costs to their ends in next.
func (s *sampler) step(keys, spent []uint64, most int) {
	s.CheckContext()
	out := &s.out
	out.Reset()
	kernel.ListEdges(out, s.lead().kernel(kernel.FromStart), keys, s.Width)
	moves := len(out.From)
	s.tries -= 1 + moves/movesPerTry
	out.Keep(s.Width, func(i int) bool {
		kept := int(s.random.Uint64()%uint64(moves-i)) < most
		most -= oneIf(kept)
		return kept
	})
	s.next = s.next[:0]
	for first := 0; first < len(out.From) && s.tries > 0; first += walkers {
		n := min(walkers, len(out.From)-first)
		s.CheckContext()
		var undone [walkers]bool
		back := s.lead().moves(kernel.FromGoal, out.To[first*s.Width:][:n*s.Width])
		for j, i := range back.From {
			move := first + int(i)
			undone[i] = undone[i] || back.CostOf(j) <= out.CostOf(move) && slices.Equal(s.key(back.To, j), s.key(keys, int(out.From[move])))
		}
		for i := range n {
			move, from := first+i, int(out.From[first+i])
			s.lacks = s.lacks || !undone[i] && !slices.Equal(s.key(keys, from), s.key(out.To, move))
			s.next = append(s.next, spent[from]+uint64(out.CostOf(move)))
		}
		s.tries -= n + len(back.From)/movesPerTry
	}
}
