package engine

// Packs and generated levels are many tiny searches, each over before a tuned engine is set up.
// A tally is a plain layered BFS that counts paths as it goes, in tables that it keeps and never clears.

import (
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/play"
)

const (
	// A tally holds this many words of keys, and so about 2M in all.
	tallyWords = 1 << 16
	tallySlots = 1 << 12 // at first
	tallyMoves = 1 << 12 // in a batch
)

// A Tally is for one goroutine. The zero value is ready.
type Tally struct {
	width int
	keys  []uint64
	ways  []tallied
	// A slot has a state's number plus base. One below base is from an earlier search, and so is free.
	slots []uint32
	base  uint32

	goals []uint64
	spare kernel.Edges
}

type tallied struct {
	paths uint64
	from  int32 // the last state to add to them, since two moves between the same states count once
}

// A Tallied is the fewest moves to a goal and the number of paths so short, or -1 and 0.
type Tallied struct {
	Moves          int
	Count          uint64
	Seen, Expanded uint64
}

// Solve searches p from other starts, by a simulator of it. It reports false for whatever needs an engine:
// costs, avoided states, a rule's failure, an ended context, too many states or too many paths.
func (t *Tally) Solve(p *kernel.Problem, simulator *play.Simulator, starts []uint64) (found Tallied, ok bool) {
	if p.Weighted || len(p.Avoid) > 0 || len(starts) > tallyWords {
		return found, false
	}
	if t.base += uint32(len(t.ways)) + 1; t.slots == nil || t.base > 1<<31 {
		t.slots, t.base = make([]uint32, tallySlots), 1
	}
	t.width, t.keys, t.ways = p.Width, t.keys[:0], t.ways[:0]
	for start := range slices.Chunk(starts, t.width) {
		state := t.number(start)
		t.ways[state].paths = 1
	}
	err := halt.Catch(func() { found, ok = t.search(simulator, max(1, tallyMoves/max(p.Fanout, 16))) })
	return found, ok && err == nil
}

func (t *Tally) search(simulator *play.Simulator, batch int) (found Tallied, ok bool) {
	var carries uint64
	for first := 0; first < len(t.ways) && carries == 0; found.Moves++ {
		end := len(t.ways)
		if t.goals = simulator.Goals(t.goals[:0], t.keys[first*t.width:]); len(t.goals) > 0 {
			for goal := range slices.Chunk(t.goals, t.width) {
				var carry uint64
				found.Count, carry = bits.Add64(found.Count, t.ways[t.number(goal)].paths, 0)
				carries |= carry
			}
			found.Seen, found.Expanded = uint64(end), uint64(first)
			return found, carries == 0
		}
		for ; first < end; first = min(first+batch, end) {
			sources := min(batch, end-first)
			e := simulator.Moves(kernel.FromStart, t.keys[first*t.width:][:sources*t.width])
			if len(t.keys)+len(e.To) > tallyWords {
				return found, false
			}
			e.SortBySource(sources, t.width, &t.spare)
			carries |= t.add(e, int32(first), end)
		}
	}
	return Tallied{-1, 0, uint64(len(t.ways)), uint64(len(t.ways))}, carries == 0
}

// add passes paths along moves from the states numbered from first, to those from next on. It returns 1 if a sum overflows.
func (t *Tally) add(e *kernel.Edges, first int32, next int) (carries uint64) {
	for i, from := range e.From {
		state := t.number(e.To[i*t.width:][:t.width])
		if to := &t.ways[state]; state >= next && to.from != first+from {
			sum, carry := bits.Add64(to.paths, t.ways[first+from].paths, 0)
			to.paths, to.from, carries = sum, first+from, carries|carry
		}
	}
	return carries
}

// number returns that of a key, which is the next if the key is new.
func (t *Tally) number(key []uint64) int {
	at := t.home(key)
	for ; t.slots[at] >= t.base; at = (at + 1) & (len(t.slots) - 1) {
		state := int(t.slots[at] - t.base)
		if held := t.keys[state*len(key):]; slices.Equal(held[:len(key)], key) {
			return state
		}
	}
	state := len(t.ways)
	t.slots[at], t.keys, t.ways = t.base+uint32(state), appendKey(t.keys, key), append(t.ways, tallied{from: -1})
	if 2*state > len(t.slots) {
		t.grow()
	}
	return state
}

func (t *Tally) home(key []uint64) int {
	var hash uint64
	for _, word := range key {
		hi, lo := bits.Mul64(hash^word, 0x9e3779b97f4a7c15)
		hash = hi ^ lo
	}
	return int(hash>>32) & (len(t.slots) - 1)
}

func (t *Tally) grow() {
	t.slots = make([]uint32, 4*len(t.slots))
	for state := range t.ways {
		at := t.home(t.keys[state*t.width:][:t.width])
		for t.slots[at] != 0 {
			at = (at + 1) & (len(t.slots) - 1)
		}
		t.slots[at] = t.base + uint32(state)
	}
}
