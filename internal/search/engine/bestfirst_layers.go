package engine

// Where many states share each cost, as on a grid, Dijkstra's search goes on a layer of equal cost at a time, as
// Dial's algorithm (1969) does. Moves wait unread in the bucket of their cost, and the first to reach a rank settles
// it. So a state needs only a bit, and no cost is ever compared. Of equal moves, the path takes the one from the smallest key.

import (
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	// A search of up to so many ranks earns layers once it has met so many states, if it has expanded so many at each cost.
	layeredRanks, layeredSeen, layeredWidth = 1 << 25, 1 << 12, 3
	// A worker sorts moves into this many piles, of one cost each, before they go to their buckets.
	pileCount = 61
	// Until then they are outside the budget, so a wide layer is expanded so many batches at a time.
	slabBatches = 16
)

// A step is a move between ranks in one word: where it leads, and then where it comes from.
func step(from, to uint64) uint64 { return to<<32 | from }

// costLayers take over from a bestFirst, which keeps the paths to the states that it has taken.
type costLayers struct {
	*search
	pacer
	early   *bestFirst
	settled visited.Bitmap
	layer   []uint64   // the ranks that were settled last
	ways    [][]uint64 // for each layer, all the steps that settled it

	order   queue // of the buckets, by their numbers
	numbers map[kernel.PathCost]int32
	buckets [][]uint64
	spare   []int32
	sorted  []*sortedSteps // each worker's
}

// sortedSteps are those from one layer, by their own costs.
type sortedSteps struct {
	piles  [pileCount]pile
	used   uint64   // a bit for each pile
	strays []uint64 // a cost and then a step, whose pile had another cost
}

type pile struct {
	cost  int64
	steps []uint64
}

// suitsLayers reports whether the search should go on in costLayers.
func (o *oneSided) suitsLayers() bool {
	b := o.shards[0]
	return len(o.shards) == 1 && b.nodes.Len() >= layeredSeen && b.estimate == nil && !b.counting && len(o.found) == 0 &&
		0 < o.Size && o.Size <= layeredRanks && !o.Numbered && o.Expanded.Load() >= layeredWidth*o.priorities
}

func (s *search) newCostLayers(b *bestFirst) *costLayers {
	l := &costLayers{search: s, early: b, settled: visited.NewBitmap(s.budget, s.Size), order: queue{budget: s.budget}, numbers: map[kernel.PathCost]int32{}}
	s.cleanUps = append(s.cleanUps, l.free)
	l.settled.Mark(s.Avoid)
	var taken uint64
	for state := range int32(b.nodes.Len()) {
		switch key, parent := b.nodes.Key(state), b.nodes.parent(state); {
		case b.nodes.Value(state).from&wasTaken != 0:
			l.settled.Mark(key)
			taken++
		case parent < 0:
			l.post(kernel.PathCost{}, step(key[0], key[0]))
		default:
			l.post(b.nodes.pathCost(state), step(b.nodes.Key(parent)[0], key[0]))
		}
	}
	s.Seen.Store(taken)
	return l
}

func (l *costLayers) free() {
	for _, steps := range slices.Concat(l.ways, l.buckets) {
		memory.Free(l.budget, steps)
	}
	memory.Free(l.budget, l.layer)
	memory.Return(l.budget, l.settled)
	l.order.free()
}

// seek returns an optimal path and its cost, or halts.
func (l *costLayers) seek(goals test) ([]uint64, int64) {
	for l.order.len() > 0 {
		next := *l.order.top()
		l.order.pop()
		delete(l.numbers, next.pathCost())
		l.settle(l.buckets[next.state])
		layer := l.layer
		l.buckets[next.state], l.spare = l.buckets[next.state][:0], append(l.spare, next.state)
		if len(layer) == 0 {
			continue
		}
		l.reach(next.pathCost())
		if goal := l.least(goals.pass(l.lead(), layer)); goal != nil {
			return l.pathTo(goal[0]), l.optimum(next.pathCost())
		}
		l.See(uint64(len(layer)))
		for slab := range slices.Chunk(layer, slabBatches*l.capBatch(mostBatch)) {
			l.expand(slab, next.pathCost())
		}
	}
	halt.With(control.ErrImpossible)
	return nil, 0
}

// settle makes a layer of the new ranks that a bucket's steps lead to.
func (l *costLayers) settle(steps []uint64) {
	w, settled, n := l.lead(), l.settled, 0
	for _, s := range steps {
		steps[n] = s
		n += oneIf(!settled.Has(s >> 32))
	}
	if l.layer = l.layer[:0]; n > 0 && !l.CostOnly {
		l.ways = append(l.ways, append(memory.Make[uint64](l.budget, n)[:0], steps[:n]...))
	}
	for batch := range slices.Chunk(steps[:n], batchWords) {
		w.keys = w.keys[:0]
		for _, s := range batch {
			w.keys = append(w.keys, s>>32)
		}
		l.layer = settled.Add(memory.Grow(l.budget, l.layer, len(batch)), w.keys)
	}
}

// expand posts every move from some of a layer.
func (l *costLayers) expand(layer []uint64, at kernel.PathCost) {
	workers, pieces, began := 1, 1, time.Now()
	if len(layer) >= mostBatch || l.shares(uint64(len(layer))) {
		workers, pieces = l.cores, l.cores*(1+len(layer)/mostBatch)
	}
	for len(l.sorted) < workers {
		l.sorted = append(l.sorted, new(sortedSteps))
	}
	l.share(workers, pieces, func(w *worker, piece int) bool {
		return w.inBatches(layer[piece*len(layer)/pieces:(piece+1)*len(layer)/pieces], func(w *worker, batch []uint64) bool {
			w.expanding(kernel.FromStart, batch)
			l.sorted[w.id].add(batch, w.moves(kernel.FromStart, batch))
			return true
		})
	})
	for _, sorted := range l.sorted[:workers] {
		for ; sorted.used != 0; sorted.used &= sorted.used - 1 {
			p := &sorted.piles[bits.TrailingZeros64(sorted.used)]
			l.post(at.Then(p.cost), p.steps...)
			p.steps = p.steps[:0]
		}
		for stray := range slices.Chunk(sorted.strays, 2) {
			l.post(at.Then(int64(stray[0])), stray[1])
		}
		sorted.strays = sorted.strays[:0]
	}
	l.timed(uint64(len(layer)), workers, time.Since(began))
}

func (s *sortedSteps) add(batch []uint64, e *kernel.Edges) {
	for i, to := range e.To {
		cost, step := e.CostOf(i), step(batch[e.From[i]], to)
		at := uint32(cost) % pileCount
		if p := &s.piles[at]; p.cost == cost || len(p.steps) == 0 {
			p.cost, p.steps, s.used = cost, append(p.steps, step), s.used|1<<at
		} else {
			s.strays = append(s.strays, uint64(cost), step)
		}
	}
}

func (l *costLayers) post(at kernel.PathCost, steps ...uint64) {
	number, known := l.numbers[at]
	if !known {
		if len(l.spare) == 0 {
			l.budget.Take(layerOverhead)
			l.spare, l.buckets = append(l.spare, int32(len(l.buckets))), append(l.buckets, nil)
		}
		number, l.spare = l.spare[len(l.spare)-1], l.spare[:len(l.spare)-1]
		l.numbers[at] = number
		l.order.push(entry{at.Cost, at.Cost, uint32(at.Free), number})
	}
	l.buckets[number] = memory.Append(l.budget, l.buckets[number], steps...)
}

// pathTo returns the keys from a start to a rank in the last layer, or nil if only the cost is wanted.
func (l *costLayers) pathTo(rank uint64) []uint64 {
	if l.CostOnly {
		return nil
	}
	var back []uint64
	for _, steps := range slices.Backward(l.ways) {
		least := uint64(math.MaxUint64)
		for _, s := range steps {
			if s>>32 == rank {
				least = min(least, s)
			}
		}
		if least != math.MaxUint64 && least != step(rank, rank) {
			back, rank = append(back, rank), least&math.MaxUint32
		}
	}
	return l.reversed(append(back, l.early.pathBack(l.early.find([]uint64{rank})[0])...))
}
