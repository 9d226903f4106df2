package visited

import (
	"hash/maphash"
	"unsafe"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	pageBits   = 10
	pageValues = 1 << pageBits
)

// Seed is for the hashes of values that are numbered. No number depends on it.
var Seed = maphash.MakeSeed()

// An Interner is an Index of any values that == can compare: their numbers serve as keys.
type Interner[S any] struct {
	budget *memory.Budget
	hash   func(*S) uint64
	weigh  func(*S) int64
	pages  [][]S // pages, so that growing copies nothing
	count  int
	slots  []uint64 // as in Index

	hashes []uint64
	homes  []int
}

// NewInterner returns an empty interner. Weigh, if not nil, says how many bytes
// a value keeps alive beyond its own.
func NewInterner[S any](budget *memory.Budget, hash func(*S) uint64, weigh func(*S) int64) *Interner[S] {
	return &Interner[S]{budget: budget, hash: hash, weigh: weigh}
}

// Value returns the value with a number.
func (x *Interner[S]) Value(number uint64) S { return x.pages[number>>pageBits][number%pageValues] }

// Add appends the number of each of values, giving the next number to each new one.
func (x *Interner[S]) Add(dst []uint64, values []S) []uint64 {
	x.reserve(len(values))
	x.hashes, x.homes = x.hashes[:0], x.homes[:0]
	for i := range values {
		hash := x.hash(&values[i]) & highHalf
		x.hashes = append(x.hashes, hash)
		x.homes = append(x.homes, scale(hash, len(x.slots)))
	}
	if len(x.slots) > cachedWords {
		prefetch(x.slots, x.homes)
	}
	for i, hash := range x.hashes {
		at := x.probe(values[i], hash, x.homes[i])
		if x.slots[at] == 0 {
			x.keep(values[i])
			x.slots[at] = hash | uint64(x.count)
		}
		dst = append(dst, x.slots[at]&^highHalf-1)
	}
	return dst
}

// Find returns the number of value, if it has one.
func (x *Interner[S]) Find(value S) (uint64, bool) {
	if x.count == 0 {
		return 0, false
	}
	hash := x.hash(&value) & highHalf
	slot := x.slots[x.probe(value, hash, scale(hash, len(x.slots)))]
	return slot&^highHalf - 1, slot != 0
}

func (x *Interner[S]) probe(value S, hash uint64, at int) int {
	for {
		slot := x.slots[at]
		if slot == 0 || slot&highHalf == hash && any(x.Value(slot&^highHalf-1)) == any(value) {
			return at
		}
		if at++; at == len(x.slots) {
			at = 0
		}
	}
}

func (x *Interner[S]) keep(value S) {
	if x.count%pageValues == 0 {
		x.budget.Take(pageValues * int64(unsafe.Sizeof(value)))
		x.pages = append(x.pages, make([]S, 0, min(pageValues, 16+x.count)))
	}
	page := &x.pages[len(x.pages)-1]
	*page = append(*page, value)
	x.count++
	if x.weigh != nil {
		x.budget.Take(x.weigh(&(*page)[len(*page)-1]))
	}
}

func (x *Interner[S]) reserve(n int) {
	if n > MostNumbered-x.count {
		halt.With(ErrTooMany)
	}
	if need := x.count + n; need*8 >= len(x.slots)*5 {
		old := x.slots
		x.slots = rehash(x.budget, old, max(leastSlots, 2*len(old), 2*need))
		memory.Free(x.budget, old)
	}
}
