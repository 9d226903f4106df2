package visited

import (
	"slices"

	"github.com/fewest/fewest/internal/search/memory"
)

const (
	// A slot's memory is fetched this many probes before it is needed.
	lookAhead = 24
	// Below this many words a table sits in the cache and needs no prefetching.
	cachedWords = 1 << 13
	leastSlots  = 64
	// Probes begin at the start of a cache line, which can be searched in one step.
	lineWords = 8
	// Keys are added this many at a time.
	addGroup = 256
	fewKeys  = 16
)

// A table is an open-addressed set of whole keys with linear probing. A slot is one word, and 0 if it is empty.
// A key of one word is its own slot, so the zero key is held apart. For longer keys, see wide.go.
type table struct {
	budget  *memory.Budget
	words   []uint64
	width   int
	count   int
	used    uint // high bits of each hash that were spent on picking this table
	hasZero bool
	pages   [][]uint64 // of longer keys
}

// homeOf returns where the probes for a hash begin.
func (t *table) homeOf(hash uint64) int { return scale(hash, len(t.words)) &^ (lineWords - 1) }

func (t *table) homeOfWord(key uint64) int { return t.homeOf(hashWord(key) << (t.used % 64)) }

func (t *table) after(at int) int { return (at + 1) & (len(t.words) - 1) }

// reserve makes room for n more keys, at a load of at most three quarters.
func (t *table) reserve(n int) {
	if (t.count+n)*4 > len(t.words)*3 {
		t.grow(t.count + n)
	}
}

func (t *table) grow(count int) {
	old, slots := t.words, max(leastSlots, 2*len(t.words))
	for count*4 > slots*3 {
		slots *= 2
	}
	t.words = memory.Borrow(t.budget, slots)
	words, filled := t.words, make([]uint8, slots/lineWords)
	drainSlots(old, func(full []uint64) {
		for _, slot := range full {
			hash := slot & tagMask
			if t.width == 1 {
				hash = hashWord(slot) << (t.used % 64)
			}
			line := scale(hash, len(filled))
			for filled[line] == lineWords {
				line = (line + 1) & (len(filled) - 1)
			}
			words[line*lineWords+int(filled[line])] = slot
			filled[line]++
		}
	})
	memory.Return(t.budget, old)
}

// add adds keys, and appends to dst those that were new.
func (t *table) add(dst, keys []uint64) []uint64 {
	if len(keys) <= fewKeys*t.width { // clearing room for a whole group would cost more than these do
		var homes [fewKeys + lookAhead]int
		var tags [fewKeys]uint64
		return t.addGroup(dst, keys, homes[:], tags[:])
	}
	var homes [addGroup + lookAhead]int
	var tags [addGroup]uint64
	for group := range slices.Chunk(keys, addGroup*t.width) {
		dst = t.addGroup(dst, group, homes[:], tags[:])
	}
	return dst
}

// addGroup is the innermost loop of most searches.
func (t *table) addGroup(dst, keys []uint64, homes []int, tags []uint64) []uint64 {
	if len(keys) == 0 {
		return dst
	}
	if t.width > 1 {
		return t.addWide(dst, keys, homes, tags[:len(keys)/t.width])
	}
	t.reserve(len(keys))
	least := keys[0]
	for i, key := range keys {
		homes[i], least = t.homeOfWord(key), min(least, key)
	}
	findAll(t.words, keys, allBits, homes)
	n := len(dst)
	dst = slices.Grow(dst, len(keys))[:n+len(keys)]
	fresh := dst[n : n+settle(t.words, keys, homes, dst[n:])]
	if least == 0 { // which leaves its slot empty, and so passes for new each time
		fresh = slices.DeleteFunc(fresh, func(key uint64) (held bool) {
			held, t.hasZero = key == 0 && t.hasZero, key == 0 || t.hasZero
			return held
		})
	}
	t.count += len(fresh)
	return dst[:n+len(fresh)]
}

// settle puts each key in the slot that was found for it, or the next, if another has taken that since.
// It writes the new ones to fresh and returns their number.
func settle(table, keys []uint64, found []int, fresh []uint64) (n int) {
	for i, at := range found[:len(keys)] {
		key, slot := keys[i], table[at]
		if min(slot, slot^key) != 0 {
			at = findPlainly(table, key, allBits, at)
			slot = table[at]
		}
		to, out := &table[at], &fresh[n]
		if slot != 0 { // a line that has the key stays clean
			to = out
		}
		*to, *out = key, key
		n += int(^(slot | -slot) >> 63)
	}
	return n
}

// firstLine returns where the probes for a hash begin, or nil while the table has no slots.
func (t *table) firstLine(hash uint64) *uint64 {
	if len(t.words) == 0 {
		return nil
	}
	return &t.words[t.homeOf(hash<<(t.used%64))]
}

// has reports whether the table holds a key, given its hash.
func (t *table) has(key []uint64, hash uint64) bool {
	if t.count == 0 {
		return false
	}
	hash <<= t.used % 64
	at := t.homeOf(hash)
	if t.width > 1 {
		tag := hash & tagMask
		return t.words[t.probeWide(key, tag, find(t.words, tag, tagMask, at))] != 0
	}
	if key[0] == 0 {
		return t.hasZero
	}
	return t.words[find(t.words, key[0], allBits, at)] != 0
}

// sample returns a copy of n keys, which their hashes have picked at random.
func (t *table) sample(n int) (keys []uint64) {
	for _, slot := range t.words {
		switch {
		case len(keys) == n*t.width:
			return keys
		case slot == 0:
		case t.width == 1:
			keys = append(keys, slot)
		default:
			keys = append(keys, t.keyOf(slot)...)
		}
	}
	return keys
}

// drain passes on every key, in batches, and leaves the table fit only to be freed.
func (t *table) drain(use func(keys []uint64)) {
	if t.width > 1 {
		t.drainWide(use)
		return
	}
	if t.hasZero {
		use([]uint64{0})
	}
	drainSlots(t.words, use)
}

// drainSlots passes on the full slots, in batches. They lie in the order of their hashes, so a table
// that takes them fills from one end as these pages go, and the two are never resident at once.
func drainSlots(words []uint64, use func(full []uint64)) {
	batch := memory.Borrow(unbudgeted, addGroup)
	defer memory.Return(unbudgeted, batch)
	spent := words[:0]
	for slots := range slices.Chunk(words, addGroup) {
		n := 0
		for _, slot := range slots {
			batch[n] = slot
			n += int((slot | -slot) >> 63)
		}
		if n > 0 {
			use(batch[:n])
		}
		spent = memory.Shed(spent[:len(spent)+len(slots)])
	}
}

func (t *table) empty() {
	clear(t.words)
	t.freePages()
	t.count, t.hasZero = 0, false
}

func (t *table) free() {
	memory.Return(t.budget, t.words)
	t.freePages()
	t.words, t.count, t.hasZero = nil, 0, false
}
