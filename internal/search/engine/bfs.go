package engine

import (
	"errors"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// States with more moves than this, on average, are hubs.
const hubMoves = 16

// layeredBFS applies wherever every move costs 1. It stores the states nearer
// than the goal, and may expand them again to find the path.
func layeredBFS(s *search) ([]uint64, int64) {
	s.Engine = "bfs"
	// A replay would prove nothing of moves that have each been made.
	wantsPath := !s.CostOnly || s.mayInfer()
	b, goals := s.newBFS(kernel.FromStart, wantsPath), s.goals()
	if b.walksBack = !s.CostOnly && s.Predecessors() == nil; s.Numbered {
		s.lead().batch = s.capBatch(firstChunk) // so that the first layers are thin
	}
	if start := b.leastInFrontier(goals); start != nil {
		return start, 0
	}
	if b.reached == 0 || s.Goal == nil && len(s.Targets) == 0 {
		halt.With(control.ErrImpossible)
	}
	for {
		b.scoutAhead(goals)
		s.Prove(b.depth + 1)
		if s.PastMaxCost(s.Bound) {
			b.stopAtLimit()
			halt.With(control.ErrImpossible)
		}
		switch move := b.seek(goals); {
		case move == nil:
		case s.CostOnly && !b.inferred:
			return nil, s.Bound
		default:
			parent, goal := move()
			path := append(b.pathTo(parent), goal...)
			if !s.Numbered { // a numbered state has been reached by a move
				path = s.replay(path)
			}
			return path, s.Bound
		}
	}
}

// mayInfer reports whether the kernel can find a layer without making its moves one by one.
func (s *search) mayInfer() bool {
	switch s.lead().kernel(kernel.FromStart).(type) {
	case kernel.BitParallel, kernel.BottomUp:
		return true
	}
	return false
}

// twoSidedBFS applies where moves can be followed backwards from listed goals.
// It grows the side with the smaller frontier, so it stores about the square
// root of what layeredBFS would.
//
// The stopping rule: while the sides share no state, every solution is longer
// than the sum of their depths. So the first layer that touches the other side
// does so in that side's frontier, and every such meeting is optimal.
func twoSidedBFS(s *search) ([]uint64, int64) {
	s.Engine = "bidirectional"
	s.assume(kernel.Reversible)
	sides := [2]*bfs{s.newBFS(kernel.FromStart, true), s.newBFS(kernel.FromGoal, true)}
	s.remaining = sides[kernel.FromGoal].estimator
	path := meet(sides)
	return path, s.Bound
}

func meet(sides [2]*bfs) []uint64 {
	s := sides[kernel.FromStart].search
	if start := sides[kernel.FromStart].leastInFrontier(memberOf{sides[kernel.FromGoal].visited}); start != nil {
		return start
	}
	for {
		near := smaller(sides)
		far := sides[near.side.Other()]
		if near.reached == 0 || far.reached == 0 {
			halt.With(control.ErrImpossible)
		}
		s.Prove(near.depth + far.depth + 1)
		if s.PastMaxCost(s.Bound) {
			near.stopAtLimit()
			halt.With(control.ErrImpossible)
		}
		if move := near.seek(memberOf{far.visited}); move != nil {
			parent, meeting := move()
			if s.Assumes&kernel.Reversible != 0 && len(far.frontier().members(slices.Clone(meeting))) == 0 {
				halt.With(oneWay(parent, meeting)) // or the far side would have come this way already
			}
			var halves [2][]uint64
			halves[near.side], halves[far.side] = near.pathTo(parent), far.pathTo(meeting)
			return s.replay(append(halves[kernel.FromStart], s.reversed(halves[kernel.FromGoal])...))
		}
	}
}

func smaller(sides [2]*bfs) *bfs {
	if sides[kernel.FromGoal].work < sides[kernel.FromStart].work {
		return sides[kernel.FromGoal]
	}
	return sides[kernel.FromStart]
}

// seek adds a layer and returns nil, unless that layer holds a wanted state.
// Then it returns a way to find the move into it that comes first by key.
func (b *bfs) seek(wanted test) (move func() (from, to []uint64)) {
	// With a hub in the frontier, looking costs far less than storing.
	if b.explicit != nil && b.work > hubMoves*b.frontier().size {
		if move = b.peek(wanted); move != nil {
			b.expandedWhole()
			return move
		}
	}
	var result outcome
	expanded := b.Expanded.Load() + b.frontier().size
	limit := halt.Catch(func() { result = b.advance(wanted) })
	switch {
	case limit == nil && result == grew:
		return nil
	case limit == nil && result == ranDry:
		halt.With(control.ErrImpossible)
	case limit == nil:
		return func() (from, to []uint64) {
			if last := []uint64{0, b.hit}; b.trace(last) {
				return last[:1], last[1:]
			}
			if from, to = b.firstMove(b.frontier(), wanted); to == nil {
				halt.With(control.ErrUnsteady)
			}
			return from, to
		}
	case !errors.Is(limit, control.ErrMaxStates) && !errors.Is(limit, memory.ErrFull) && !errors.Is(limit, control.ErrOvertaken):
		halt.With(limit)
	}
	// Whether a limit or a wanted state came first is a matter of timing.
	// This pass stores nothing, and settles it in favour of the answer.
	if b.Expanded.Store(expanded); b.Fallible {
		allowed := b.unavoided(wanted)
		b.frontier().scan(b.workersFor(b.frontier()), func(w *worker, batch []uint64) bool {
			allowed.pass(w, w.successors(b.side, batch))
			return true
		})
	}
	if move = b.peek(wanted); move == nil {
		b.Prove(b.Bound + 1)
		halt.With(limit)
	}
	return move
}

// peek is seek without adding a layer.
func (b *bfs) peek(wanted test) (move func() (from, to []uint64)) {
	from, to := b.firstMove(b.frontier(), wanted)
	if to == nil {
		return nil
	}
	return func() ([]uint64, []uint64) { return from, to }
}

// stopAtLimit halts with ErrMaxCost, unless no state lies beyond the frontier.
func (b *bfs) stopAtLimit() {
	b.MaxStates = 0
	seen := b.Seen.Load()
	defer b.Seen.Store(seen)
	// A kernel that fails here does so beyond the limit.
	var beyond *Layer
	if err := halt.Catch(func() { beyond = b.listedLayer(1, anything{}, false) }); err != nil || beyond == nil {
		halt.With(control.ErrMaxCost)
	}
}

func (b *bfs) leastInFrontier(wanted test) []uint64 {
	var found []uint64
	b.frontier().Each(func(keys []uint64) { found = append(found, wanted.pass(b.lead(), keys)...) })
	return b.least(found)
}

func (s *search) reversed(path []uint64) []uint64 {
	slices.Reverse(path)
	for key := range slices.Chunk(path, s.Width) {
		slices.Reverse(key)
	}
	return path
}
