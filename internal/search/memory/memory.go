// Package memory hands out a search's tables and holds them to a budget.
package memory

import (
	"errors"
	"math"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/fewest/fewest/internal/search/halt"
)

// ErrFull is what a search halts with when it would pass its budget.
var ErrFull = errors.New("the memory budget is used up")

const (
	// A lazy budget grants this much before it asks for its limit.
	grantedUnasked = 1 << 20
	// Tables of this size go back to the system when freed.
	largeTable = 1 << 19
	hugePage   = 2 << 20
)

// A Budget counts the bytes that one search holds. It is safe for concurrent use.
type Budget struct {
	limit      func() int64 // nil if unasked is the limit
	unasked    int64
	used, peak atomic.Int64
}

// Limited returns a budget of limit bytes; 0 is no limit.
func Limited(limit int64) *Budget {
	if limit <= 0 {
		limit = math.MaxInt64
	}
	return &Budget{unasked: limit}
}

// Lazy returns a budget whose limit is costly to learn, so small searches never ask.
func Lazy(limit func() int64) *Budget {
	return &Budget{limit: sync.OnceValue(limit), unasked: grantedUnasked}
}

// Fits reports whether n more bytes are within the budget.
func (b *Budget) Fits(n int64) bool {
	used := b.used.Load()
	return n <= b.unasked-used || n <= b.Limit()-used
}

// Take counts n more bytes, or halts with ErrFull.
func (b *Budget) Take(n int64) {
	used := b.used.Add(n)
	if used > b.unasked && used > b.Limit() {
		b.used.Add(-n)
		halt.With(ErrFull)
	}
	for peak := b.peak.Load(); used > peak && !b.peak.CompareAndSwap(peak, used); {
		peak = b.peak.Load()
	}
}

// Assume counts what another budget holds, without checking that it fits.
func (b *Budget) Assume(other *Budget) { b.used.Add(other.used.Load()) }

// AtLeast raises the count to n bytes if it is below that, and reports whether it fits.
func (b *Budget) AtLeast(n int64) bool {
	b.used.Store(max(b.used.Load(), n))
	return b.Fits(0)
}

// Release stops counting n bytes.
func (b *Budget) Release(n int64) { b.used.Add(-n) }

// Limit returns the most that may be held.
func (b *Budget) Limit() int64 {
	if b.limit == nil {
		return b.unasked
	}
	return b.limit()
}

// Room returns how many more bytes may be held.
func (b *Budget) Room() int64 { return b.Limit() - b.used.Load() }

// Peak returns the most that was held at once.
func (b *Budget) Peak() int64 { return b.peak.Load() }

// Make returns n zeroed elements, counted against b. They must hold no
// pointers, because Free drops their pages behind the collector's back.
func Make[T any](b *Budget, n int) []T {
	b.Take(bytesOf[T](n))
	if bytesOf[T](n) < hugePage || hugePage%bytesOf[T](1) != 0 {
		return make([]T, n)
	}
	// The slack is never touched, and only serves to start on a huge page. But the collector counts it, so a tight budget has none.
	slack := hugePage / bytesOf[T](1)
	if !b.Fits(Own) {
		slack = 0
	}
	table := make([]T, n+int(slack))
	skip := int(min(slack, int64(-uintptr(unsafe.Pointer(&table[0]))%hugePage)/bytesOf[T](1)))
	dropPages(rawBytes(table))
	table = table[skip : skip+n : skip+n]
	useHugePages(rawBytes(table))
	return table
}

// Free ends the use of a table from Make or Grow. A large one leaves resident
// memory at once instead of at the next collection.
func Free[T any](b *Budget, table []T) {
	b.Release(bytesOf[T](cap(table)))
	if bytesOf[T](cap(table)) >= largeTable {
		dropPages(rawBytes(table))
	}
}

// Shed takes the whole huge pages at the start of a table out of resident memory, and returns
// the rest. Nothing may look at them again, but they count until the table is freed.
func Shed(words []uint64) []uint64 {
	n := len(words) &^ (hugePage/8 - 1)
	if n > 0 {
		dropPages(rawBytes(words[:n:n]))
	}
	return words[n:]
}

// Grow returns table with room for n more elements. It may free the original.
func Grow[T any](b *Budget, table []T, n int) []T {
	if len(table)+n <= cap(table) {
		return table
	}
	return regrow(b, table, len(table)+n)
}

func regrow[T any](b *Budget, table []T, need int) []T {
	room := max(need, 2*cap(table), 16)
	if !b.Fits(bytesOf[T](room)) {
		room = max(need, cap(table)+cap(table)/4)
	}
	grown := Make[T](b, room)[:len(table)]
	copy(grown, table)
	Free(b, table)
	return grown
}

// Append is the built-in append, within the budget.
func Append[T any](b *Budget, table []T, values ...T) []T {
	return append(Grow(b, table, len(values)), values...)
}

func bytesOf[T any](n int) int64 {
	var element T
	return int64(n) * int64(unsafe.Sizeof(element))
}

func rawBytes[T any](table []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(table))), bytesOf[T](cap(table)))
}
