package visited

// In many puzzles one part of the state, such as where the player is, takes most of its values while the rest stands
// still. Keys that differ only in a window of six bits then share a strip: the rest of the key, and a bit for each of them.
// That table is many times smaller, and a state's successors are mostly in its own strip, which is in the cache.
// Keys of one word gain too little on the plain table, which is searched a line at a time.

import (
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/search/memory"
)

const (
	windowBits = 6
	windowMask = 1<<windowBits - 1
	// A set looks for a window in a sample of its keys, if they are short, once it holds so many, and at every fourfold.
	stripSample, stripWidth, stripKeys = 32, 8, 1 << 13
	// It takes to strips, and leaves them, by how many keys each holds.
	goodFill, poorFill = 5, 3
)

// strips is an open-addressed table with linear probing. A slot is a strip's bits, or 0 if it is empty, and then its key with the window clear.
type strips struct {
	budget      *memory.Budget
	width       int
	word, shift uint // of the window
	words       []uint64
	slots, full int
	count       int // of keys
}

// stripsFor returns empty strips that suit a set's keys, or nil if none do.
func stripsFor(set *Set) *strips {
	sample, best, most := set.tableOf(0).sample(stripSample), &strips{budget: set.budget, width: set.width}, -1
	// holds counts the sample's keys that are in the set after a change to one word.
	holds := func(sample []uint64, word uint, flip uint64) (n int) {
		for key := range slices.Chunk(sample, set.width) {
			if key[word] ^= flip; set.Has(key) {
				n++
			}
			key[word] ^= flip
		}
		return n
	}
	for word := range uint(set.width) {
		var sums [65]int
		for bit := range uint(64) {
			sums[bit+1] = sums[bit] + holds(sample, word, 1<<bit)
			if low := bit + 1 - windowBits; bit+1 >= windowBits && sums[bit+1]-sums[low] > most {
				best.word, best.shift, most = word, low, sums[bit+1]-sums[low]
			}
		}
	}
	needed := 0.0 // strips, for the sample
	for key := range slices.Chunk(sample, set.width) {
		mates := 0
		for flip := range uint64(1 << windowBits) {
			mates += holds(key, best.word, flip<<best.shift)
		}
		needed += 1 / float64(mates)
	}
	if len(sample) == 0 || needed*goodFill > float64(len(sample)/set.width) {
		return nil
	}
	return best
}

func (s *strips) isSparse() bool { return s.count < poorFill*s.full }

// split clears the window of each of keys, and gives its bit and where its probes begin.
func (s *strips) split(keys, rests, marks []uint64, homes []int) {
	width, word, shift, slots := s.width, int(s.word), s.shift%64, s.slots
	copy(rests, keys)
	for i := range homes {
		at := &rests[i*width+word]
		marks[i], *at = 1<<(*at>>shift&windowMask), *at&^(windowMask<<shift)
		homes[i] = scale(hashKey(rests[i*width:][:width]), slots) * (width + 1)
	}
	if len(s.words) > cachedWords {
		prefetch(s.words, homes)
	}
}

// probeStrips returns the slot of a strip, or else the empty one where it belongs.
func probeStrips(words, rest []uint64, at int) int {
	for words[at] != 0 && !slices.Equal(words[at+1:][:len(rest)], rest) {
		if at += len(rest) + 1; at == len(words) {
			at = 0
		}
	}
	return at
}

// pick appends those of keys that it holds or, if it is adding them, those that are new.
func (s *strips) pick(dst, keys []uint64, adding bool) []uint64 {
	const group = 32
	var rests [group * stripWidth]uint64
	var marks [group]uint64
	var homes [group]int
	for some := range slices.Chunk(keys, group*s.width) {
		n, end := len(some)/s.width, len(dst)
		if adding && 2*(s.full+n) > s.slots {
			s.grow()
		}
		s.split(some, rests[:], marks[:], homes[:n])
		dst = slices.Grow(dst, len(some))
		dst = dst[:end+s.settle(dst[end:end+len(some)], some, rests[:], marks[:n], homes[:], adding)]
		if adding {
			s.count += (len(dst) - end) / s.width
		}
	}
	return dst
}

// settle is pick for keys that are split. It returns the words that it has written to out.
func (s *strips) settle(out, keys, rests, marks []uint64, homes []int, adding bool) (n int) {
	words, width := s.words, s.width
	for i, mark := range marks {
		rest := rests[i*width:][:width]
		at := probeStrips(words, rest, homes[i])
		had := words[at]
		if adding {
			if words[at] = had | mark; had == 0 {
				copy(words[at+1:], rest)
				s.full++
			}
			had = ^had
		}
		for word := range rest {
			out[n+word] = keys[i*width+word]
		}
		n += width * bits.OnesCount64(had&mark)
	}
	return n
}

func (s *strips) grow() {
	old, slots := s.words, max(2*s.slots, 4*leastSlots)
	s.words = memory.Borrow(s.budget, slots*(s.width+1))
	s.slots = slots
	for slot := range slices.Chunk(old, s.width+1) {
		if slot[0] != 0 {
			copy(s.words[probeStrips(s.words, slot[1:], scale(hashKey(slot[1:]), slots)*len(slot)):], slot)
		}
	}
	memory.Return(s.budget, old)
}

// drain passes on every key, a strip at a time.
func (s *strips) drain(use func(keys []uint64)) {
	var keys []uint64
	for slot := range slices.Chunk(s.words, s.width+1) {
		for marks := slot[0]; marks != 0; marks &= marks - 1 {
			keys = append(keys, slot[1:]...)
			keys[len(keys)-s.width+int(s.word)] |= uint64(bits.TrailingZeros64(marks)) << s.shift
		}
		if len(keys) > 0 {
			use(keys)
			keys = keys[:0]
		}
	}
}
