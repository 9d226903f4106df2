package visited

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	// Records are kept in pages. The first doubles until it is whole, and then none moves: they are
	// cut from slabs, each with a page for every slabShare so far.
	recordBits = 11 // of a number, within its page
	slabShare  = 6
	// Where memory is ample, a slab is soon large enough for a huge page.
	hugeWords, ampleBytes = 1 << 18, 1 << 29
	// A slot for every rank replaces the hash table once one rank in this many is met.
	rankShare = 8
	// Keys are looked up so many at a time, while the slots of the next are loaded.
	lookUps = 32
)

// A Store numbers keys as an Index does, and keeps a value in the same cache line as each.
// It is for searches that fill the memory: a key takes 6 to 13 bytes of table, and to grow
// takes no more than to have grown. V must hold no pointers.
type Store[V any] struct {
	budget        *memory.Budget
	blank         V // a new key's value
	width, stride int
	count, room   int
	slabs         [][]uint64
	pages         []unsafe.Pointer // of records: a key and then its value

	// A slot has a key's number plus 1 and, in the bits that no number needs, some of its hash.
	slots     []uint32
	tagBits   uint32
	byRank    bool
	ranks     uint64 // how many slots that would take; 0 if keys are not ranks
	shardBits uint8  // of a rank, which its slot leaves out
}

// NewStore returns an empty store of the space's keys.
func NewStore[V any](budget *memory.Budget, space *kernel.Space, blank V) *Store[V] {
	stride := space.Width + int(unsafe.Sizeof(blank)+7)/8
	return &Store[V]{budget: budget, blank: blank, width: space.Width, stride: stride, ranks: space.Size}
}

// Len returns how many keys have numbers.
func (s *Store[V]) Len() int { return s.count }

// Key returns the key with a number. It is valid until the next Add, as a value is.
func (s *Store[V]) Key(number int32) []uint64 { return unsafe.Slice(s.word(number, 0), s.width) }

// Value returns the value of the key with a number.
func (s *Store[V]) Value(number int32) *V { return (*V)(unsafe.Pointer(s.word(number, s.width))) }

func (s *Store[V]) word(number int32, i int) *uint64 {
	return (*uint64)(unsafe.Add(s.pages[number>>recordBits], 8*(int(number&(1<<recordBits-1))*s.stride+i)))
}

// Prefetch starts to load the records with some numbers, so that the cache misses overlap. It takes -1 for 0.
func (s *Store[V]) Prefetch(numbers []int32) {
	var addresses [lookUps]*uint64
	for s.count > cachedWords/8 && len(numbers) > 0 {
		some := addresses[:min(len(numbers), lookUps)]
		for i := range some {
			some[i] = s.word(max(numbers[i], 0), s.width)
		}
		fetch(some)
		numbers = numbers[len(some):]
	}
}

// Add appends the number of each of keys, giving the next number to each new one.
func (s *Store[V]) Add(dst []int32, keys []uint64) []int32 {
	s.reserve(len(keys) / s.width)
	return s.lookUp(dst, keys, true)
}

// Find appends the number of each of keys, or -1 where it has none. Several goroutines may call it at once.
func (s *Store[V]) Find(dst []int32, keys []uint64) []int32 {
	if s.count == 0 {
		return append(dst, slices.Repeat([]int32{-1}, len(keys)/s.width)...)
	}
	return s.lookUp(dst, keys, false)
}

// A probe is where to look for a key, and the part of its hash that its slot would have.
type probe struct{ at, tag uint32 }

func (s *Store[V]) lookUp(dst []int32, keys []uint64, add bool) []int32 {
	var scratch [2][lookUps]probe
	width, slots, coming, spare := s.width, s.slots, s.locate(scratch[0][:0], keys), scratch[1][:0]
	for len(coming) > 0 {
		probes := coming
		coming, spare = s.locate(spare, keys[len(probes)*width:]), probes[:0]
		if len(slots) > cachedWords && !s.byRank {
			s.approach(probes)
		}
		for _, p := range probes {
			key := keys[:width]
			for keys = keys[width:]; !s.byRank && slots[p.at] != 0; p.at = s.next(p.at) {
				if slot := slots[p.at]; slot&s.tagBits == p.tag && slices.Equal(s.Key(int32(slot^p.tag)-1), key) {
					break
				}
			}
			if add && slots[p.at] == 0 {
				record := unsafe.Slice(s.word(int32(s.count), 0), s.stride)
				appendKey(record[:0], key)
				s.count++
				*(*V)(unsafe.Pointer(&record[width])), slots[p.at] = s.blank, p.tag|uint32(s.count)
			}
			dst = append(dst, int32(slots[p.at]&^s.tagBits)-1)
		}
		if s.byRank { // the caller will want the values
			s.Prefetch(dst[len(dst)-len(probes):])
		}
	}
	return dst
}

func (s *Store[V]) next(at uint32) uint32 { return (at + 1) &^ s.tagBits }

func (s *Store[V]) home(key []uint64) probe {
	if s.byRank {
		return probe{at: uint32(placeInShard(key[0], s.shardBits))}
	}
	hash := hashKey(key)
	return probe{uint32(hash>>32) &^ s.tagBits, uint32(hash>>32) & s.tagBits}
}

// locate fills probes for the first of keys, and starts to load their slots.
func (s *Store[V]) locate(probes []probe, keys []uint64) []probe {
	var addresses [lookUps]*uint64
	for ; len(keys) > 0 && len(probes) < cap(probes); keys = keys[s.width:] {
		p := s.home(keys[:s.width])
		addresses[len(probes)], probes = (*uint64)(unsafe.Pointer(&s.slots[p.at&^1])), append(probes, p)
	}
	fetch(addresses[:len(probes)])
	return probes
}

// approach moves probes past the slots of other hashes, and starts to load the records that they stop at.
func (s *Store[V]) approach(probes []probe) {
	var numbers [lookUps]int32
	slots, tagBits := s.slots, s.tagBits
	for i, p := range probes {
		for slots[p.at] != 0 && slots[p.at]&tagBits != p.tag {
			p.at = s.next(p.at)
		}
		probes[i].at, numbers[i] = p.at, int32(slots[p.at]&^tagBits)-1
	}
	s.Prefetch(numbers[:len(probes)])
}

func (s *Store[V]) reserve(n int) {
	if n > MostNumbered>>s.shardBits-s.count {
		halt.With(ErrTooMany)
	}
	need := s.count + n
	for s.room < need {
		s.addSlab(need)
	}
	if !s.byRank && 8*need > 5*len(s.slots) {
		s.rebuild(need)
	}
}

func (s *Store[V]) addSlab(need int) {
	records := (1 + len(s.pages)/slabShare) << recordBits
	switch {
	case s.room < 1<<recordBits:
		records = min(records, max(2*s.room, need, 16))
	case s.room*s.stride >= hugeWords/2 && s.budget.Limit() >= ampleBytes:
		records = max(records, (hugeWords/s.stride>>recordBits+1)<<recordBits)
	}
	slab := memory.Make[uint64](s.budget, records*s.stride)
	if 0 < s.room && s.room < 1<<recordBits {
		copy(slab, s.slabs[0])
		memory.Free(s.budget, s.slabs[0])
		s.slabs, s.pages, s.room = s.slabs[:0], s.pages[:0], 0
	}
	s.slabs, s.room = append(s.slabs, slab), s.room+records
	for page := range slices.Chunk(slab, s.stride<<recordBits) {
		s.pages = append(s.pages, unsafe.Pointer(&page[0]))
	}
}

// rebuild makes a larger table from the records, so the old one can go first.
func (s *Store[V]) rebuild(need int) {
	size := max(leastSlots, 1<<bits.Len(uint(need*8/5)))
	tagBits, byRank := ^uint32(size-1), s.ranks > 0 && s.ranks <= min(rankShare*uint64(need), 1<<32)
	if byRank {
		size, tagBits = int(s.ranks+s.ranks%2), 0
	}
	if !s.budget.Fits(4 * int64(size-len(s.slots))) {
		halt.With(memory.ErrFull) // while the store can still be read
	}
	memory.Free(s.budget, s.slots)
	s.slots = nil
	s.slots, s.tagBits, s.byRank = memory.Make[uint32](s.budget, size), tagBits, byRank
	var scratch [lookUps]probe
	var keys []uint64
	for first := 0; first < s.count; first += lookUps {
		keys = keys[:0]
		for number := first; number < min(first+lookUps, s.count); number++ {
			keys = appendKey(keys, s.Key(int32(number)))
		}
		for i, p := range s.locate(scratch[:0], keys) {
			for s.slots[p.at] != 0 {
				p.at = s.next(p.at)
			}
			s.slots[p.at] = p.tag | uint32(first+i+1)
		}
	}
}

// Free ends the use of the store.
func (s *Store[V]) Free() {
	for _, slab := range s.slabs {
		memory.Free(s.budget, slab)
	}
	memory.Free(s.budget, s.slots)
	s.slabs, s.pages, s.slots, s.count = nil, nil, nil, 0
}
