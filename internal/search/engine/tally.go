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
	// A tally holds this many words of keys, and so about 4M in all.
	tallyWords = 1 << 16
	tallySlots = 1 << 13 // at first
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

	numbers []int32
	goals   []uint64
	spare   kernel.Edges
}

type tallied struct {
	paths uint64
	from  int32 // the last state to add to them, plus 1, since two moves between the same states count once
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
	t.width = p.Width
	t.empty(tallySlots)
	for _, state := range t.number(starts) {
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
			for _, goal := range t.number(t.goals) {
				var carry uint64
				found.Count, carry = bits.Add64(found.Count, t.ways[goal].paths, 0)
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
			carries |= t.add(e, int32(first), int32(end))
		}
	}
	return Tallied{-1, 0, uint64(len(t.ways)), uint64(len(t.ways))}, carries == 0
}

// add passes paths along moves from the states numbered from first, to those from next on. It returns 1 if a sum overflows.
func (t *Tally) add(e *kernel.Edges, first, next int32) (carries uint64) {
	states := t.number(e.To)
	for i, from := range e.From {
		from += first
		to := &t.ways[states[i]]
		counts := uint64(oneIf(states[i] >= next) & oneIf(to.from != from+1))
		sum, carry := bits.Add64(to.paths, t.ways[from].paths&-counts, 0)
		to.paths, to.from, carries = sum, from+1, carries|carry
	}
	return carries
}

// number returns that of each key, giving the next to each new one. It is valid until the next call.
func (t *Tally) number(batch []uint64) []int32 {
	width, size := t.width, len(batch)/t.width
	if need := 2 * (len(t.ways) + size); need > len(t.slots) {
		t.grow(need)
	}
	t.numbers, t.keys = slices.Grow(t.numbers[:0], size)[:size], slices.Grow(t.keys, len(batch))
	keys, slots, base, n := t.keys[:cap(t.keys)], t.slots, t.base, uint32(len(t.ways))
	for i := range t.numbers {
		key, hash := batch[i*width:][:width], uint64(0)
		for _, word := range key {
			hash = (hash ^ word) * 0x9e3779b97f4a7c15
			hash ^= hash >> 32
		}
		for at := int(hash >> 16); ; at++ {
			slot := &slots[at&(len(slots)-1)]
			state := *slot - base // a free slot wraps around
			if state >= n {
				for j, word := range key {
					keys[int(n)*width+j] = word
				}
				state, *slot, n = n, base+n, n+1
			} else if !slices.Equal(keys[int(state)*width:][:width], key) {
				continue
			}
			t.numbers[i] = int32(state)
			break
		}
	}
	t.keys, t.ways = keys[:int(n)*width], append(t.ways, make([]tallied, int(n)-len(t.ways))...)
	return t.numbers
}

// empty frees all slots, and uses only so many, since the fewer they are the better they are cached.
func (t *Tally) empty(slots int) {
	if t.base += uint32(len(t.ways)) + 1; slots > cap(t.slots) || t.base > 1<<31 {
		t.slots, t.base = make([]uint32, slots), 1
	}
	t.slots, t.keys, t.ways = t.slots[:slots], t.keys[:0], t.ways[:0]
}

func (t *Tally) grow(slots int) {
	keys, ways := slices.Clone(t.keys), slices.Clone(t.ways)
	t.empty(2 << bits.Len(uint(slots)))
	t.number(keys)
	copy(t.ways, ways)
}
