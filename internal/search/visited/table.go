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
	// Keys of one word begin their probes at the start of a cache line, which can be searched in one step.
	lineWords = 8
	// Keys are added this many at a time.
	addGroup = 256
	fewKeys  = 16
)

// A table is an open-addressed set of whole keys with linear probing.
// A slot of zeros is empty, so the zero key is held apart.
type table struct {
	budget  *memory.Budget
	words   []uint64
	width   int
	slots   int
	count   int
	used    uint // high bits of each hash that were spent on picking this table
	hasZero bool
}

func (t *table) home(key []uint64) int {
	if t.width == 1 {
		return t.homeOfWord(key[0])
	}
	return scale(hashKey(key)<<t.used, t.slots) * t.width
}

func (t *table) homeOfWord(key uint64) int {
	return scale(hashWord(key)<<(t.used%64), t.slots) &^ (lineWords - 1)
}

// reserve makes room for n more keys, at a load of at most three quarters.
func (t *table) reserve(n int) {
	if (t.count+n)*4 <= t.slots*3 {
		return
	}
	old, slots := *t, max(leastSlots, 2*t.slots)
	for (t.count+n)*4 > slots*3 {
		slots *= 2
	}
	t.words = memory.Borrow(t.budget, slots*t.width)
	t.slots, t.count, t.hasZero = slots, 0, false
	if old.count > 0 {
		old.drain(func(keys []uint64) { t.add(keys[:0], keys) })
	}
	memory.Return(t.budget, old.words)
}

// find returns where key is, or else the empty slot where it belongs.
func (t *table) find(key []uint64, at int) (int, bool) {
	for {
		slot := t.words[at : at+len(key)]
		if isZero(slot) {
			return at, false
		}
		if slices.Equal(slot, key) {
			return at, true
		}
		if at += len(key); at == len(t.words) {
			at = 0
		}
	}
}

// add adds keys, and appends to dst those that were new.
func (t *table) add(dst, keys []uint64) []uint64 {
	if len(keys) <= fewKeys*t.width { // clearing room for a whole group would cost more than these do
		var homes [fewKeys + lookAhead]int
		return t.addGroup(dst, keys, homes[:])
	}
	var homes [addGroup + lookAhead]int
	for group := range slices.Chunk(keys, addGroup*t.width) {
		dst = t.addGroup(dst, group, homes[:])
	}
	return dst
}

func (t *table) addGroup(dst, keys []uint64, homes []int) []uint64 {
	if t.reserve(len(keys) / t.width); t.width == 1 && searchesLines && len(keys) > 0 {
		return t.addByLine(dst, keys, homes)
	}
	return t.addPlainly(dst, keys, homes)
}

// addByLine is addPlainly for keys of one word: the innermost loop of most searches.
func (t *table) addByLine(dst, keys []uint64, homes []int) []uint64 {
	least := keys[0]
	for i, key := range keys {
		homes[i], least = t.homeOfWord(key), min(least, key)
	}
	prefetch(t.words, homes[:min(len(keys), lookAhead)])
	n := len(dst)
	dst = slices.Grow(dst, len(keys))[:n+len(keys)]
	fresh := dst[n : n+insertByLine(t.words, keys, &homes[0], &dst[n])]
	if least == 0 { // which leaves its slot empty, and so passes for new each time
		fresh = slices.DeleteFunc(fresh, func(key uint64) (held bool) {
			held, t.hasZero = key == 0 && t.hasZero, key == 0 || t.hasZero
			return held
		})
	}
	t.count += len(fresh)
	return dst[:n+len(fresh)]
}

func (t *table) addPlainly(dst, keys []uint64, homes []int) []uint64 {
	n := len(keys) / t.width
	for i := range n {
		homes[i] = t.home(keys[i*t.width : (i+1)*t.width])
	}
	for i := range n {
		if i%lookAhead == 0 {
			prefetch(t.words, homes[i:min(i+lookAhead, n)])
		}
		key := keys[i*t.width : (i+1)*t.width]
		at, held := t.find(key, homes[i])
		if isZero(key) {
			held, t.hasZero = t.hasZero, true
		}
		if !held {
			copy(t.words[at:], key)
			dst = append(dst, key...)
			t.count++
		}
	}
	return dst
}

func (t *table) has(key []uint64) bool {
	if t.width == 1 {
		return t.hasWord(key[0])
	}
	if t.count == 0 || isZero(key) {
		return t.hasZero
	}
	_, held := t.find(key, t.home(key))
	return held
}

// hasWord is has for keys of one word.
func (t *table) hasWord(key uint64) bool {
	if t.count == 0 || key == 0 {
		return key == 0 && t.hasZero
	}
	at := t.homeOfWord(key)
	for t.words[at] != key && t.words[at] != 0 {
		at = (at + 1) & (t.slots - 1)
	}
	return t.words[at] == key
}

// drain passes on every key, in batches, and leaves the table fit only to be freed. Keys lie in the order of their
// hashes, so a table that takes them fills from one end as this one's pages go, and the two are never resident at once.
func (t *table) drain(use func(keys []uint64)) {
	batch := memory.Borrow(unbudgeted, min(addGroup, t.slots+1)*t.width)
	defer memory.Return(unbudgeted, batch)
	if t.hasZero {
		use(batch[:t.width])
	}
	spent := t.words[:0]
	for slots := range slices.Chunk(t.words, len(batch)) {
		n := 0
		if t.width == 1 {
			for _, key := range slots {
				batch[n] = key
				n += int(min(key, 1))
			}
		} else {
			for key := range slices.Chunk(slots, t.width) {
				if !isZero(key) {
					n += copy(batch[n:], key)
				}
			}
		}
		use(batch[:n])
		spent = memory.Shed(spent[:len(spent)+len(slots)])
	}
}

func (t *table) empty() {
	clear(t.words)
	t.count, t.hasZero = 0, false
}

func isZero(key []uint64) bool {
	for _, word := range key {
		if word != 0 {
			return false
		}
	}
	return true
}
