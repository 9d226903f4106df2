package engine

import (
	"context"
	"errors"
	"math/big"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/play"
	"github.com/fewest/fewest/internal/search/visited"
)

// An Audit is what there is to know about play from the starts, which stops at a goal.
// Its states are numbered from 0, nearest first.
type Audit struct {
	Index  *visited.Index
	Layers []int32 // where each distance from the start begins, and then the end
	Goals  []int32

	Stuck      uint64 // states that are no goal and have no move
	Unwinnable uint64
	Count      *big.Int // of optimal paths; nil where moves have costs, which SolveAll counts
	Trap       []uint64 // an optimal path to an unwinnable state, or nil

	Hardest     []int32 // the winnable states farthest from a goal
	HardestCost int64

	// OneWay, if not nil, is a move that breaks the promise of Reversible. The rest holds all the same.
	OneWay *kernel.OneWayError

	problem   *kernel.Problem
	tables    *memory.Budget
	winnable  visited.Bitmap
	movesLeft []int32           // on an optimal path from each state, where moves have costs or hints are wanted
	costsLeft []kernel.PathCost // where both
}

// AuditUses are what an audit can do besides.
type AuditUses struct {
	// Played, if not nil, is handed the states in play and their moves, a batch at a time.
	Played func(keys []uint64, moves *kernel.Edges)
	// Hints keeps what is left to pay from each state.
	Hints bool
	// MaxMoves, if not 0, is a limit on the layers, as MaxCost is where moves have no costs.
	MaxMoves int
}

// Winnable reports whether a goal can be reached from a state.
func (a *Audit) Winnable(state int32) bool { return a.winnable.Has(uint64(state)) }

// Par returns the fewest moves to a goal, whatever they cost, or -1.
func (a *Audit) Par() int {
	if len(a.Goals) == 0 {
		return -1
	}
	past, _ := slices.BinarySearch(a.Layers, a.Goals[0]+1)
	return past - 1
}

// MovesFromHardest returns the number of moves on an optimal path from one of the hardest states.
func (a *Audit) MovesFromHardest(state int32) int {
	if a.movesLeft == nil {
		return int(a.HardestCost)
	}
	return int(a.movesLeft[state])
}

// NewAudit audits p. It numbers the states on the way out from the start, and then
// searches back from the goals. It stores the moves only if p cannot list them backwards.
// Its results rest on no unproved promise.
// After an error only the finished Layers and Stats hold; Seen counts states that play can reach.
func NewAudit(ctx context.Context, p *kernel.Problem, opt control.Options, uses AuditUses) (Audit, control.Stats, error) {
	s := newSearch(ctx, p, opt)
	s.Engine = "audit"
	a := &auditor{search: s, Audit: &Audit{Index: visited.NewIndex(s.budget, &p.Space), problem: p, tables: s.budget}, hints: uses.Hints}
	stats, err := s.Do(func() {
		a.explore(uses.Played, uses.MaxMoves)
		a.searchBack()
		a.findTrap()
	})
	if err != nil {
		return Audit{Layers: a.Layers}, stats, err
	}
	return *a.Audit, stats, nil
}

type auditor struct {
	*search
	*Audit
	hints   bool
	into    reverseMoves
	listed  [2]listing
	numbers []int32
	scratch []uint64
}

// explore numbers the states a layer at a time.
func (a *auditor) explore(played func([]uint64, *kernel.Edges), maxMoves int) {
	isGoal := a.goals()
	var moved []bool
	a.Index.Add(nil, a.allowed(a.Starts))
	a.See(uint64(a.Index.Len()))
	a.Layers = memory.Append(a.budget, a.Layers, 0)
	for done := 0; done < a.Index.Len(); done = int(a.Layers[len(a.Layers)-1]) {
		end := a.Index.Len()
		if a.Prove(int64(len(a.Layers) - 1)); !a.Weighted && a.PastMaxCost(a.Bound) || 0 < maxMoves && maxMoves < int(a.Bound) {
			halt.With(control.ErrMaxCost)
		}
		a.lead().inBatches(a.Index.Keys(done, end), func(w *worker, batch []uint64) bool {
			a.Goals = memory.Append(a.budget, a.Goals, a.Index.Find(a.numbers[:0], isGoal.pass(w, batch))...)
			return true
		})
		// The next layer is numbered by rank, or else as its states are met.
		byRank := end-done >= widestBatch && a.Index.CanSort()
		a.eachBatchInPlay(done, end, !byRank, played, func(b *listing) {
			a.numbers = a.Index.Add(a.numbers[:0], b.To)
			a.See(uint64(a.Index.Len()) - a.Seen.Load())
			moved = append(moved[:0], make([]bool, len(b.sources))...)
			for i, from := range b.From {
				if !moved[from] && a.numbers[i] != b.sources[from] { // a move that changes nothing is no move
					moved[from] = true
				}
			}
			for _, has := range moved {
				a.Stuck += uint64(oneIf(!has))
			}
		})
		if a.Layers = memory.Append(a.budget, a.Layers, int32(end)); byRank {
			a.Index.SortFrom(end)
		}
	}
}

// searchBack finds what it costs to win from each state.
func (a *auditor) searchBack() {
	a.winnable = visited.NewBitmap(a.budget, uint64(a.Index.Len())+1)
	if a.hints || a.Weighted {
		a.movesLeft = memory.Make[int32](a.budget, a.Index.Len())
	}
	promised := a.Reversible && a.Unproved&kernel.Reversible != 0
	if promised && !a.Weighted {
		confirmer := a.newConfirmer()
		err := halt.Catch(func() { a.breadthFirstBack(confirmer) })
		if confirmer.free(); err == nil && (a.Unwinnable == 0 || len(a.Goals) == 0) {
			return
		} else if err != nil && !errors.Is(err, errUnconfirmed) {
			halt.With(err)
		}
		clear(a.winnable)
		a.Hardest = nil
	}
	if a.Problem = a.Without(a.Unproved & kernel.Reversible); a.Predecessors() == nil {
		if a.storeMovesBackwards(); promised {
			a.OneWay = a.findOneWay()
		}
		a.Index.Shed()
	}
	if a.Weighted {
		a.bestFirstBack()
	} else {
		a.breadthFirstBack(nil)
	}
}

// breadthFirstBack finds the winnable states a layer at a time, and counts the optimal paths on the way.
func (a *auditor) breadthFirstBack(confirmer *confirmer) {
	var queue, next []uint64
	counter := a.newCounter()
	for _, goal := range a.Goals {
		queue = memory.Append(a.budget, queue, uint64(goal))
	}
	a.winnable.Mark(queue)
	a.Unwinnable, a.HardestCost = uint64(a.Index.Len()), -1
	for ; len(queue) > 0; queue, next = next, queue[:0] {
		visited.SortRanks(a.budget, queue, uint64(a.Index.Len()))
		a.eachBatchBack(queue, counter.add, func(b *listing) {
			if confirmer != nil {
				confirmer.check(b)
			}
			next = a.winnable.Add(memory.Grow(a.budget, next, len(b.To)), b.To)
		})
		if counter.endLayer(); confirmer != nil {
			confirmer.pass(queue)
		}
		a.Unwinnable, a.HardestCost = a.Unwinnable-uint64(len(queue)), a.HardestCost+1
		for i := 0; a.hints && i < len(queue); i++ {
			a.movesLeft[queue[i]] = int32(a.HardestCost)
		}
		for i := 0; len(next) == 0 && i < len(queue); i++ {
			a.Hardest = memory.Append(a.budget, a.Hardest, int32(queue[i]))
		}
	}
	slices.Sort(a.Hardest)
	a.Count = counter.total
}

// bestFirstBack is breadthFirstBack for moves with costs: a best-first search over the states' numbers.
func (a *auditor) bestFirstBack() {
	p := kernel.Problem{Space: kernel.Space{Width: 1, Size: uint64(a.Index.Len()), Weighted: true, Fanout: a.Fanout, Forward: kernel.Shared(a)}}
	for _, goal := range a.Goals {
		p.Starts = append(p.Starts, uint64(goal))
	}
	b := newSearch(a.Ctx, &p, control.Options{Memory: a.budget}).newBestFirst(kernel.FromStart, nil)
	defer b.free()
	if a.HardestCost = -1; a.hints {
		a.costsLeft = memory.Make[kernel.PathCost](a.budget, a.Index.Len())
	}
	for b.next() != unreached {
		if cost := exact(b.next()); cost > a.HardestCost {
			a.HardestCost, a.Hardest = cost, a.Hardest[:0]
		}
		b.take()
		a.winnable.Mark(b.batchKeys)
		for i, state := range b.batchKeys {
			if after := b.nodes.parent(b.batch[i].state); after >= 0 {
				a.movesLeft[state] = a.movesLeft[b.nodes.Key(after)[0]] + 1
			}
			if a.hints {
				a.costsLeft[state] = b.nodes.pathCost(b.batch[i].state)
			}
			a.Hardest = memory.Append(a.budget, a.Hardest, int32(state))
		}
		b.expand()
	}
	a.Unwinnable = uint64(a.Index.Len() - b.nodes.Len())
	slices.Sort(a.Hardest)
}

func (a *auditor) findTrap() {
	if a.Unwinnable == 0 {
		return
	}
	p := play.StoppingAtGoals(a.Problem).Towards(func(context.Context) kernel.Filter {
		return func(dst, keys []uint64) []uint64 {
			a.numbers = a.Index.Find(a.numbers[:0], keys)
			for i, state := range a.numbers {
				if state >= 0 && !a.Winnable(state) {
					dst = append(dst, a.key(keys, i)...)
				}
			}
			return dst
		}
	})
	p.Concurrent = false // the index is for one goroutine
	found, err := Solve(a.Ctx, p, control.Options{Memory: a.budget})
	halt.If(err)
	a.Trap = found.Path
}
