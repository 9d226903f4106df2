package engine

import (
	"math"
	"math/big"
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// reverseMoves are an audit's moves by where they lead.
type reverseMoves struct {
	first []uint32 // those into state i are from first[i] up to first[i+1]
	from  []int32
	costs []int64
}

// storeMovesBackwards counts the moves and then files them, so that each is stored only once.
func (a *auditor) storeMovesBackwards() {
	m, total := &a.into, 0
	m.first = memory.Make[uint32](a.budget, a.Index.Len()+1)
	a.eachMoveInPlay(func(_ *listing, targets []int32) {
		for _, to := range targets {
			m.first[to]++
		}
		total += len(targets)
	})
	if uint64(total) > math.MaxUint32 {
		halt.With(visited.ErrTooMany)
	}
	for i := 1; i < len(m.first); i++ {
		m.first[i] += m.first[i-1]
	}
	if m.from = memory.Make[int32](a.budget, total); a.Weighted {
		m.costs = memory.Make[int64](a.budget, total)
	}
	a.eachMoveInPlay(func(b *listing, targets []int32) {
		for i, to := range targets {
			if m.first[to] == 0 {
				halt.With(control.ErrUnsteady)
			}
			m.first[to]--
			if m.from[m.first[to]] = b.sources[b.From[i]]; a.Weighted {
				m.costs[m.first[to]] = b.Cost[i]
			}
		}
	})
}

func (a *auditor) eachMoveInPlay(use func(b *listing, targets []int32)) {
	a.eachBatchInPlay(0, a.Index.Len(), a.Weighted, nil, func(b *listing) { // their order breaks ties of cost
		if a.numbers = a.Index.Find(a.numbers[:0], b.To); slices.Contains(a.numbers, -1) {
			halt.With(control.ErrUnsteady)
		}
		use(b, a.numbers)
	})
}

// Edges makes an audit the kernel of its moves backwards, with states' numbers as keys.
func (a *auditor) Edges(dst *kernel.Edges, states []uint64) {
	if m := &a.into; a.Predecessors() == nil {
		for i, state := range states {
			lo, hi := m.first[state], m.first[state+1]
			for _, from := range m.from[lo:hi] {
				dst.To, dst.From = append(dst.To, uint64(from)), append(dst.From, int32(i))
			}
			if a.Weighted {
				dst.Cost = append(dst.Cost, m.costs[lo:hi]...)
			}
		}
		return
	}
	a.scratch = a.scratch[:0]
	for _, state := range states {
		a.scratch = appendKey(a.scratch, a.Index.Key(int32(state)))
	}
	a.lead().expanding(kernel.FromGoal, a.scratch)
	e := a.lead().moves(kernel.FromGoal, a.scratch)
	a.numbers = a.Index.Find(a.numbers[:0], e.To)
	n := len(dst.To)
	to := slices.Grow(dst.To, len(a.numbers))[:n+len(a.numbers)]
	dst.From, dst.Cost = append(dst.From, e.From...), append(dst.Cost, e.Cost...)
	all := int32(0)
	for i, from := range a.numbers {
		to[n+i], all = uint64(from), all|from
	}
	if dst.To = to; all < 0 {
		dst.Keep(1, func(i int) bool { return int64(dst.To[i]) >= 0 }) // play never gets to the others
	}
}

// Next implements kernel.Kernel.
func (a *auditor) Next(dst, states []uint64) []uint64 { return kernel.NextByEdges(a, dst, states) }

// A counter counts optimal paths as a BFS comes back from the goals. A state
// is on one just when its distances from the start and from a goal add up to the
// optimum, so only two of the start's layers have counts at any time.
//
// In a reversible space the BFS follows forward moves. There a state pulls its count from
// its successors, a layer later, so that no move is taken on trust. Otherwise it pushes it back.
type counter struct {
	*auditor
	depth      int // from the start, of the states that the BFS is at; below 1 there is no more to count
	here, back []uint64
	words      int     // in each count
	last       []int32 // for each state that the BFS's moves lead to, the one it was last met from, plus 1
	waiting    bool    // for a layer to pull from
	tight      kernel.Edges
	total      *big.Int
}

func (a *auditor) newCounter() *counter {
	c := &counter{auditor: a, words: 1, total: new(big.Int), waiting: a.Reversible}
	if len(a.Goals) == 0 {
		return c
	}
	c.depth, _ = slices.BinarySearch(a.Layers, a.Goals[0]+1)
	c.back = memory.Make[uint64](a.budget, c.words*int(a.Layers[c.depth]-a.Layers[c.depth-1]))
	for _, goal := range a.Goals {
		if goal < a.Layers[c.depth] {
			c.back[c.words*int(goal-a.Layers[c.depth-1])] = 1
		}
	}
	c.stepBack()
	return c
}

// add passes counts along the moves that the BFS follows from some states.
func (c *counter) add(b *listing) {
	if c.depth < 1 || c.waiting {
		return
	}
	// Only the moves between the two layers count, and about half of all are such.
	near, far := c.Layers[c.depth:], c.Layers[c.depth-1:]
	if c.Reversible {
		near, far = far, near
	}
	c.keepTight(b, uint64(far[0]), uint64(far[1]-far[0]))
	order, ends := c.tight.BySource(len(b.keys))
	for i, state := range b.keys {
		if state -= uint64(near[0]); state < uint64(near[1]-near[0]) {
			c.pass(int(state), order[startOf(ends, i):ends[i]])
		}
	}
}

// keepTight keeps the moves into a layer, with their targets counted from its first state.
func (c *counter) keepTight(b *listing, first, size uint64) {
	n, from := 0, b.From[:len(b.To)]
	targets, sources := slices.Grow(c.tight.To[:0], len(from))[:len(from)], slices.Grow(c.tight.From[:0], len(from))[:len(from)]
	for i, to := range b.To {
		targets[n], sources[n] = to-first, from[i]
		n += oneIf(to-first < size)
	}
	c.tight.To, c.tight.From = targets[:n], sources[:n]
}

// pass adds counts along the tight moves of one state.
func (c *counter) pass(state int, moves []int32) {
	for _, i := range moves {
		before, after := int(c.tight.To[i]), state
		if c.last[before] == int32(state)+1 { // two moves between the same states count once
			continue
		}
		if c.last[before] = int32(state) + 1; c.Reversible {
			before, after = after, before
		}
		sum, carry := c.back[before*c.words:][:c.words], uint64(0)
		for word, part := range c.here[after*c.words:][:len(sum)] {
			sum[word], carry = bits.Add64(sum[word], part, carry)
		}
	}
}

func (c *counter) endLayer() {
	if !c.waiting {
		c.stepBack()
	}
	c.waiting = false
}

func (c *counter) stepBack() {
	if c.depth--; c.depth < 0 {
		return
	}
	memory.Free(c.budget, c.here)
	memory.Free(c.budget, c.last)
	c.here, c.last = c.back, nil
	if c.depth == 0 {
		var paths, part big.Int
		for ofStart := range slices.Chunk(c.here, c.words) {
			paths.SetInt64(0)
			for _, word := range slices.Backward(ofStart) {
				paths.Lsh(&paths, 64).Add(&paths, part.SetUint64(word))
			}
			c.total.Add(c.total, &paths)
		}
		return
	}
	c.makeRoom()
	states := int(c.Layers[c.depth] - c.Layers[c.depth-1])
	c.back, c.last = memory.Make[uint64](c.budget, states*c.words), memory.Make[int32](c.budget, max(states, len(c.here)/c.words))
}

// makeRoom adds a word to each count if one has reached its last 32 bits, which a layer's sums may need.
func (c *counter) makeRoom() {
	for at := c.words - 1; at < len(c.here); at += c.words {
		if c.here[at]>>32 == 0 {
			continue
		}
		wider := memory.Make[uint64](c.budget, len(c.here)/c.words*(c.words+1))
		for i := range len(c.here) / c.words {
			copy(wider[i*(c.words+1):], c.here[i*c.words:][:c.words])
		}
		memory.Free(c.budget, c.here)
		c.here, c.words = wider, c.words+1
		return
	}
}
