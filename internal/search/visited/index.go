package visited

import (
	"errors"
	"math"
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// ErrTooMany is what a search halts with when an Index runs out of numbers.
var ErrTooMany = errors.New("too many states to number")

const (
	// MostNumbered is how many keys an Index can hold.
	MostNumbered = math.MaxInt32
	// An array over all ranks replaces the table once one rank in this many is met.
	directShare = 64
)

// An Index numbers keys 0, 1, 2, ... in the order that it meets them, so that
// facts about states can live in plain arrays.
type Index struct {
	budget *memory.Budget
	width  int
	size   uint64
	count  int
	keys   []uint64

	slots  []uint64 // the high half of a key's hash, then its number plus 1
	direct []int32  // if not nil, replaces slots: each rank's number plus 1

	shed bool // direct is to be made again when needed
}

// NewIndex returns an empty index of the space's keys.
func NewIndex(budget *memory.Budget, space *kernel.Space) *Index {
	return &Index{budget: budget, width: space.Width, size: space.Size}
}

// Len returns how many keys have numbers.
func (x *Index) Len() int { return x.count }

// Key returns the key with a number. It is valid until the next Add.
func (x *Index) Key(number int32) []uint64 { return x.Keys(int(number), int(number)+1) }

// Keys returns the keys numbered lo up to hi. They are valid until the next Add.
func (x *Index) Keys(lo, hi int) []uint64 { return x.keys[lo*x.width : hi*x.width : hi*x.width] }

// Add appends the number of each of keys, giving the next number to each new one.
func (x *Index) Add(dst []int32, keys []uint64) []int32 {
	x.restore()
	dst, numbers := x.extend(dst, keys)
	x.reserve(len(numbers))
	if direct := x.direct; direct != nil {
		for i, rank := range keys {
			number := &direct[rank]
			if *number == 0 {
				x.keys = append(x.keys, rank)
				x.count++
				*number = int32(x.count)
			}
			numbers[i] = *number - 1
		}
		return dst
	}
	x.locate(numbers, keys)
	for i, half := range numbers {
		key, hash := keys[i*x.width:(i+1)*x.width], uint64(half)<<32
		slot := x.probe(key, hash)
		if *slot == 0 {
			x.keys = appendKey(x.keys, key)
			x.count++
			*slot = hash | uint64(x.count)
		}
		numbers[i] = int32(*slot) - 1
	}
	return dst
}

// Find appends the number of each of keys, or -1 where it has none.
// Several goroutines may call it at once, unless the index has been shed.
func (x *Index) Find(dst []int32, keys []uint64) []int32 {
	x.restore()
	dst, numbers := x.extend(dst, keys)
	switch direct := x.direct; {
	case x.count == 0:
		for i := range numbers {
			numbers[i] = -1
		}
	case direct != nil:
		for i, rank := range keys {
			numbers[i] = direct[rank] - 1
		}
	default:
		x.locate(numbers, keys)
		for i, half := range numbers {
			numbers[i] = int32(*x.probe(keys[i*x.width:(i+1)*x.width], uint64(half)<<32)) - 1
		}
	}
	return dst
}

// extend lengthens dst by a number for each of keys.
func (x *Index) extend(dst []int32, keys []uint64) (all, added []int32) {
	n := len(keys)
	if x.width > 1 {
		n /= x.width
	}
	all = slices.Grow(dst, n)[:len(dst)+n]
	return all, all[len(dst):]
}

// CanSort reports whether SortFrom may be called. It waits until batches of any size would have earned the array over all ranks.
func (x *Index) CanSort() bool { return x.direct != nil && uint64(x.count) > 2*x.size/directShare }

// SortFrom renumbers the keys from a number on in their own order.
// Their neighbours' numbers are then read as streams instead of at random.
func (x *Index) SortFrom(first int) {
	if !SortRanks(x.budget, x.keys[first:], x.size) {
		slices.Sort(x.keys[first:])
	}
	for i, rank := range x.keys[first:] {
		x.direct[rank] = int32(first+i) + 1
	}
}

// Shed frees the array over all ranks, if there is one, until a key is next looked up.
func (x *Index) Shed() {
	if x.direct != nil {
		memory.Free(x.budget, x.direct)
		x.direct, x.shed = nil, true
	}
}

func (x *Index) restore() {
	if x.shed {
		x.goDirect()
	}
}

func (x *Index) goDirect() {
	x.direct, x.slots, x.shed = memory.Make[int32](x.budget, int(x.size)), nil, false
	for number, rank := range x.keys {
		x.direct[rank] = int32(number) + 1
	}
}

// Free ends the use of the index.
func (x *Index) Free() {
	memory.Free(x.budget, x.keys)
	memory.Free(x.budget, x.slots)
	memory.Free(x.budget, x.direct)
	x.keys, x.slots, x.direct, x.count = nil, nil, nil, 0
}

const highHalf = math.MaxUint32 << 32

// locate sets halves to the high halves of the keys' hashes, and starts to load what their probes will read.
func (x *Index) locate(halves []int32, keys []uint64) {
	for i := range halves {
		halves[i] = int32(hashKey(keys[i*x.width:(i+1)*x.width]) >> 32)
	}
	if len(x.slots) <= cachedWords {
		return
	}
	var places [64]int
	for some := range slices.Chunk(halves, len(places)) {
		for i, half := range some {
			places[i] = scale(uint64(half)<<32, len(x.slots))
		}
		prefetch(x.slots, places[:len(some)])
	}
	// A key that is known is mostly in its home slot, and must be compared too.
	for some := range slices.Chunk(halves, len(places)) {
		for i, half := range some {
			slot := x.slots[scale(uint64(half)<<32, len(x.slots))]
			if int32(slot>>32) != half {
				slot = 0
			}
			places[i] = max(int(int32(slot))-1, 0) * x.width
		}
		prefetch(x.keys[:cap(x.keys)], places[:len(some)])
	}
}

// probe returns the slot that holds key, or else the empty one where it belongs.
func (x *Index) probe(key []uint64, hash uint64) *uint64 {
	for at := scale(hash, len(x.slots)); ; {
		slot := &x.slots[at]
		if *slot == 0 || *slot&highHalf == hash && slices.Equal(x.Key(int32(*slot)-1), key) {
			return slot
		}
		if at++; at == len(x.slots) {
			at = 0
		}
	}
}

func (x *Index) reserve(n int) {
	if n > MostNumbered-x.count {
		halt.With(ErrTooMany)
	}
	x.keys = memory.Grow(x.budget, x.keys, n*x.width)
	need := x.count + n
	if x.direct != nil || need*8 < len(x.slots)*5 {
		return
	}
	old := x.slots
	if x.size > 0 && uint64(need) >= x.size/directShare && x.budget.Fits(4*int64(x.size)) {
		x.goDirect()
	} else {
		x.slots = rehash(x.budget, old, max(leastSlots, 2*len(old), 2*need))
	}
	memory.Free(x.budget, old)
}

// rehash copies slots that begin with the high half of a hash into a larger table.
func rehash(budget *memory.Budget, old []uint64, size int) []uint64 {
	slots := memory.Make[uint64](budget, size)
	for _, slot := range old {
		if slot == 0 {
			continue
		}
		at := scale(slot&highHalf, size)
		for slots[at] != 0 {
			if at++; at == size {
				at = 0
			}
		}
		slots[at] = slot
	}
	return slots
}

// appendKey is append without the cost of a call to copy one word.
func appendKey(keys, key []uint64) []uint64 {
	if len(key) == 1 {
		return append(keys, key[0])
	}
	return append(keys, key...)
}
