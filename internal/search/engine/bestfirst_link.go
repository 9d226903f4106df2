package engine

// Linking goes back from the goals, and keeps each state with an optimal move to one that is kept.
// The workers find the optimal moves of some batches while one of them adds up the batches before.

import (
	"math/big"
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// Each worker has this many batches to link before they wait for each other.
const linksEach = 16

// A linkBatch is a batch of states, and the moves from them that lie on a cheapest path from the starts.
type linkBatch struct {
	states   []entry
	to, ends []int32 // the moves of each state end at a position in to
}

// A linker is one worker's scratch space.
type linker struct {
	keys    []uint64
	byShard [shardCount]struct {
		keys  []uint64
		moves []int32
	}
	numbers, reached []int32
}

func (s *Solutions) link(o *oneSided) {
	var (
		kept  = memory.Make[int32](o.budget, o.numbered()) // each state's number here, plus 1
		paths = countList{budget: o.budget, ends: memory.Make[int64](o.budget, 1)}
		next  []int32
	)
	s.first = memory.Append(o.budget, s.first, 0)
	keep := func(state int32, cost kernel.PathCost, next []int32) {
		s.keys = memory.Append(o.budget, s.keys, o.shards.key(state)...)
		s.after = memory.Append(o.budget, s.after, next...)
		s.first = memory.Append(o.budget, s.first, int64(len(s.after)))
		if kept[state] = paths.add(next) + 1; cost == (kernel.PathCost{}) {
			s.starts = memory.Append(o.budget, s.starts, kept[state]-1)
		}
	}
	for _, goal := range o.found {
		keep(goal, o.best, nil)
	}
	o.goBack(func(l *linkBatch) {
		for i, e := range l.states {
			next = next[:0]
			for _, to := range l.to[startOf(l.ends, i):l.ends[i]] {
				if kept[to] > 0 {
					next = append(next, kept[to]-1)
				}
			}
			if len(next) > 0 {
				keep(e.state, e.pathCost(), next)
			}
		}
	})
	if len(s.starts) == 0 {
		halt.With(control.ErrUnsteady)
	}
	s.Count = new(big.Int).SetBits(slices.Clone(paths.of(paths.add(s.starts))))
}

// goBack passes on the links of every state that is nearer than the goals, the dearest first.
func (o *oneSided) goBack(use func(*linkBatch)) {
	order, workers := o.dearestFirst(), min(o.cores, len(o.shards))
	defer order.free()
	linkers := make([]linker, workers)
	var ready, coming []linkBatch
	for order.len() > 0 || len(ready) > 0 {
		for coming = coming[:0]; order.len() > 0 && len(coming) < linksEach*workers; {
			coming = slices.Grow(coming, 1)[:len(coming)+1]
			l := &coming[len(coming)-1]
			l.states = order.popUpTo(l.states[:0], o.capBatch(widestBatch), unreached)
		}
		o.share(workers, 1+len(coming), func(w *worker, part int) bool {
			if part > 0 {
				linkers[w.id].fill(w, o.shards, &coming[part-1])
				return true
			}
			for i := range ready {
				use(&ready[i])
			}
			return true
		})
		ready, coming = coming, ready
	}
}

// dearestFirst queues those states, with their path costs turned upside down.
func (o *oneSided) dearestFirst() *openList {
	order := &openList{queue: queue{budget: o.budget}}
	for _, b := range o.shards {
		b.open.free()
	}
	for state := int32(o.numbered() - 1); state >= 0; state-- {
		if state%(1<<16) == 0 {
			o.Poll()
		}
		if b, number := o.locate(state); int(number) < b.nodes.Len() {
			if p := b.nodes.pathCost(number); p.Less(o.best) {
				order.push(entry{o.best.Cost - p.Cost, p.Cost, ^uint32(p.Free), state})
			}
		}
	}
	return order
}

// fill finds the moves of a batch.
func (k *linker) fill(w *worker, s shards, l *linkBatch) {
	k.keys = k.keys[:0]
	for i := range l.states {
		l.states[i].free = ^l.states[i].free
		k.keys = appendKey(k.keys, s.key(l.states[i].state))
	}
	e := w.allowedMoves(kernel.FromStart, k.keys)
	for i := range e.From {
		key := w.key(e.To, i)
		share := &k.byShard[visited.ShardOf(key)&(len(s)-1)]
		share.keys, share.moves = appendKey(share.keys, key), append(share.moves, int32(i))
	}
	k.reached = slices.Grow(k.reached[:0], len(e.From))[:len(e.From)]
	for shard, b := range s {
		share := &k.byShard[shard]
		k.numbers = b.nodes.Find(k.numbers[:0], share.keys)
		for j, i := range share.moves {
			number := k.numbers[j]
			isOptimal := number >= 0 && after(l.states[e.From[i]].pathCost(), e, int(i)) == b.nodes.pathCost(number)
			k.reached[i] = b.name(number) | int32(oneIf(isOptimal)-1)
		}
		share.keys, share.moves = share.keys[:0], share.moves[:0]
	}
	moves, ends := e.BySource(len(l.states))
	l.to, l.ends = l.to[:0], l.ends[:0]
	for source, end := range ends {
		first := len(l.to)
		for _, i := range moves[startOf(ends, source):end] {
			if k.reached[i] >= 0 {
				l.to = append(l.to, k.reached[i])
			}
		}
		slices.Sort(l.to[first:])
		l.to = l.to[:first+len(slices.Compact(l.to[first:]))]
		l.ends = append(l.ends, int32(len(l.to)))
	}
}

// A countList holds counts of any size, end to end.
type countList struct {
	budget *memory.Budget
	words  []big.Word
	ends   []int64 // count i is words[ends[i]:ends[i+1]]
	sum    []big.Word
}

// add appends the sum of some earlier counts, or 1 if there are none, and returns its number.
func (t *countList) add(parts []int32) int32 {
	sum := t.sum[:0]
	sum = append(sum, big.Word(oneIf(len(parts) == 0)))
	for _, part := range parts {
		words, carry := t.of(part), uint(0)
		for i := 0; i < len(words) || carry > 0; i++ {
			var word uint
			if i < len(words) {
				word = uint(words[i])
			}
			if i == len(sum) {
				sum = append(sum, 0)
			}
			word, carry = bits.Add(uint(sum[i]), word, carry)
			sum[i] = big.Word(word)
		}
	}
	t.sum, t.words = sum, memory.Append(t.budget, t.words, sum...)
	t.ends = memory.Append(t.budget, t.ends, int64(len(t.words)))
	return int32(len(t.ends) - 2)
}

func (t *countList) of(number int32) []big.Word { return t.words[t.ends[number]:t.ends[number+1]] }
