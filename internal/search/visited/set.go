// Package visited remembers which keys a search has met.
// Keys are stored whole, never as fingerprints.
package visited

import (
	"slices"
	"sync"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	// A space of up to this many ranks has its bitmap from the start.
	smallSize = 1 << 16
	// A bitmap of up to this many ranks pays for its page faults once the set
	// holds one rank in earlyShare, and earlyKeys. A larger one waits until it saves memory.
	mediumSize = 1 << 32
	earlyShare = 4096
	earlyKeys  = 256
	lateShare  = 128
	// Most ranks may never be met, so an early bitmap takes no more than this, and so much for each key.
	earlyBytes  = 8 << 20
	bytesPerKey = 64

	// A table is split, so that it grows a part at a time, once it has
	// splitWords, or tightWords where the budget is short.
	splitWords = 1 << 24
	tightWords = 1 << 17
	shardBits  = 5
	shardCount = 1 << shardBits
)

// unbudgeted lends small scratch space, which is not worth halting for.
var unbudgeted = memory.Limited(0)

// A Set is a set of keys. It begins as one small table, and Tune turns it into
// a bitmap, strips or a table of locked shards when it has earned one.
type Set struct {
	budget   *memory.Budget
	width    int
	size     uint64
	numbered bool
	emptied  uint64 // keys that Empty took out of tables
	sampled  uint64 // how many it held when it last looked for strips

	whole  table
	bloom  *bloom             // if not nil, has the bit of each key in whole
	shards *[shardCount]shard // if not nil, replaces whole
	strips *strips            // likewise
	bits   Bitmap             // if not nil, replaces them all
}

type shard struct {
	sync.Mutex
	table
	_ [56]byte // keeps neighbours out of one cache line
}

// NewSet returns a set of the space's keys that holds the given ones.
func NewSet(budget *memory.Budget, space *kernel.Space, keys []uint64) *Set {
	s := &Set{budget: budget, width: space.Width, size: space.Size, numbered: space.Numbered}
	s.whole = table{budget: budget, width: s.width}
	switch {
	case s.numbered:
		s.bits = NewBitmap(budget, 1)
	case s.size > 0 && s.size <= smallSize:
		s.bits = NewBitmap(budget, s.size)
	default:
		s.bloom = (*bloom)(memory.Borrow(unbudgeted, bloomBits/64))
	}
	s.Insert(keys)
	return s
}

// Bitmap returns the set as a bitmap of all the ranks, or nil while it is not one.
func (s *Set) Bitmap() Bitmap {
	if s.numbered {
		return nil
	}
	return s.bits
}

// IsSharded reports whether a Writer may hold keys back.
func (s *Set) IsSharded() bool { return s.shards != nil }

// IsShareable reports whether several Writers may add at once.
func (s *Set) IsShareable() bool { return s.shards != nil || s.Bitmap() != nil }

// Hashed returns how many keys the set holds in tables.
func (s *Set) Hashed() (count uint64) {
	if s.strips != nil {
		return uint64(s.strips.count)
	}
	s.eachTable(func(t *table) { count += uint64(t.count) })
	return count
}

// Tune picks the set's form before a layer grows from a frontier of so many keys.
// If crowded, several Writers are about to add much, and would do so at once.
func (s *Set) Tune(frontier uint64, crowded bool) {
	if s.bits != nil {
		return
	}
	count := s.Hashed()
	switch {
	case s.earnsBitmap(count + frontier):
		bits := NewBitmap(s.budget, s.size)
		s.pour(bits.Mark)
		s.bits = bits
	case s.strips != nil:
		if strips := s.strips; count >= stripKeys && strips.isSparse() && s.hasRoomToChange(count) {
			s.strips = nil
			defer memory.Return(s.budget, strips.words)
			s.whole.reserve(int(count))
			strips.drain(s.Insert)
		}
	case s.tryStrips(count):
	case s.shards == nil && (crowded || s.whole.isUnwieldy()):
		s.shards = new([shardCount]shard)
		for i := range s.shards {
			s.shards[i].table = table{budget: s.budget, width: s.width, used: shardBits}
		}
		for i := range s.shards { // only now, as each must be fit to be freed if the budget halts this
			// The keys arrive in the order of their hashes, and would pile up in a growing table.
			s.shards[i].reserve(int(count/shardCount) + addGroup)
		}
		writer := s.Writer()
		var ignored []uint64
		s.whole.drain(func(keys []uint64) { ignored = writer.Add(ignored[:0], keys, false) })
		writer.Flush(ignored[:0])
		s.whole.free()
	}
}

// tryStrips turns the set into strips, if it is time to look and they suit it.
func (s *Set) tryStrips(count uint64) bool {
	if count < max(stripKeys, 4*s.sampled) || s.width == 1 || s.width > stripWidth || !s.hasRoomToChange(count) {
		return false
	}
	strips := stripsFor(s)
	if s.sampled = count; strips == nil {
		return false
	}
	var ignored []uint64
	s.pour(func(keys []uint64) { ignored = strips.pick(ignored[:0], keys, true) })
	s.strips = strips
	return true
}

func (s *Set) hasRoomToChange(count uint64) bool {
	return s.budget.Fits(16 * int64(count) * int64(s.width+1))
}

// pour passes on every key of a set that is not a bitmap, and frees its tables.
func (s *Set) pour(use func(keys []uint64)) {
	if s.strips != nil {
		s.strips.drain(use)
	} else {
		s.eachTable(func(t *table) { t.drain(use) })
	}
	s.Free()
}

func (s *Set) earnsBitmap(count uint64) bool {
	if s.size == 0 {
		return false
	}
	bytes := BitmapBytes(s.size)
	if count >= s.size/lateShare {
		return s.budget.Fits(bytes)
	}
	// An early bitmap must leave room for the layers.
	return s.size <= mediumSize && count >= max(s.size/earlyShare, earlyKeys) &&
		bytes <= earlyBytes+bytesPerKey*int64(count+s.emptied) && s.budget.Fits(3*bytes)
}

func (t *table) isUnwieldy() bool {
	words := len(t.words)
	return words >= splitWords || words >= tightWords && !t.budget.Fits(8*8*int64(words))
}

// Insert adds keys. Nothing else may use the set meanwhile.
func (s *Set) Insert(keys []uint64) {
	if s.bits != nil {
		s.cover(keys)
		s.bits.Mark(keys)
		return
	}
	writer := s.Writer()
	writer.Flush(writer.Add(nil, keys, false)[:0])
}

// cover extends a numbered set's bitmap to keys.
func (s *Set) cover(keys []uint64) {
	if !s.numbered || len(keys) == 0 {
		return
	}
	if words := int(slices.Max(keys)/64) + 1; words > len(s.bits) {
		s.bits = memory.Grow(s.budget, s.bits, words-len(s.bits))[:words]
	}
}

// Has reports whether key is in the set.
func (s *Set) Has(key []uint64) bool {
	if s.bits != nil {
		return key[0]/64 < uint64(len(s.bits)) && s.bits.Has(key[0])
	}
	if s.strips != nil {
		var held [stripWidth]uint64
		return len(s.strips.pick(held[:0], key, false)) > 0
	}
	hash := hashKey(key)
	return s.tableOf(hash).has(key, hash)
}

func (s *Set) tableOf(hash uint64) *table {
	if s.shards == nil {
		return &s.whole
	}
	return &s.shards[hash>>(64-shardBits)].table
}

// Members appends those of keys that are in the set. It is a kernel.Filter.
func (s *Set) Members(dst, keys []uint64) []uint64 {
	if bits := s.Bitmap(); bits != nil {
		return bits.Members(dst, keys)
	}
	if s.strips != nil {
		return s.strips.pick(dst, keys, false)
	}
	if s.bloom != nil && s.bits == nil && s.shards == nil {
		return s.filteredMembers(dst, keys)
	}
	if s.shards != nil || len(s.whole.words) > cachedWords {
		s.fetching(keys, func(t *table, key []uint64, hash uint64) {
			if t.has(key, hash) {
				dst = append(dst, key...)
			}
		})
		return dst
	}
	for ; len(keys) > 0; keys = keys[s.width:] {
		if key := keys[:s.width]; s.Has(key) {
			dst = append(dst, key...)
		}
	}
	return dst
}

// fetching passes on each key with its table and hash. It waits for the lines of many keys at once.
func (s *Set) fetching(keys []uint64, use func(t *table, key []uint64, hash uint64)) {
	const group = 32
	var hashes [group]uint64
	var lines [group]*uint64
	for width := s.width; len(keys) > 0; {
		n := min(group, len(keys)/width)
		for i := range n {
			hashes[i] = hashKey(keys[i*width:][:width])
			lines[i] = s.tableOf(hashes[i]).firstLine(hashes[i])
		}
		fetch(lines[:n])
		for _, hash := range hashes[:n] {
			use(s.tableOf(hash), keys[:width], hash)
			keys = keys[width:]
		}
	}
}

// Empty takes every key out and keeps the storage.
func (s *Set) Empty() {
	s.emptied += s.Hashed()
	if clear(s.bits); s.strips != nil {
		clear(s.strips.words)
		s.strips.full, s.strips.count = 0, 0
	}
	s.eachTable((*table).empty)
}

// Free ends the use of the set.
func (s *Set) Free() {
	if s.numbered {
		memory.Free(s.budget, s.bits)
	} else {
		memory.Return(s.budget, s.bits)
	}
	if s.strips != nil {
		memory.Return(s.budget, s.strips.words)
	}
	s.eachTable((*table).free)
	s.dropBloom()
	s.shards, s.strips, s.bits = nil, nil, nil
}

func (s *Set) eachTable(use func(*table)) {
	if s.shards == nil {
		use(&s.whole)
		return
	}
	for i := range s.shards {
		use(&s.shards[i].table)
	}
}
