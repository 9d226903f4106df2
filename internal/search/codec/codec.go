// Package codec turns a caller's states into the keys that engines store, and back.
package codec

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// A Codec gives equal states equal keys, and others different ones.
type Codec[S any] interface {
	// Describe fills in what space says of keys. It clears Concurrent if the
	// codec is for one goroutine only.
	Describe(space *kernel.Space)
	Encode(dst []uint64, states []S) []uint64
	Decode(dst []S, keys []uint64) []S
	// Lookup is Encode for one state. It stores nothing and never halts, and
	// fails for a state that no search can have met.
	Lookup(state S) ([]uint64, bool)
}

// For returns the fastest codec that needs no help from the caller. An S must be comparable.
func For[S any](budget *memory.Budget) Codec[S] {
	if mask, ok := MaskOf(reflect.TypeFor[S]()); ok {
		return newPlain[S](mask)
	}
	return interned[S]{visited.NewInterner(budget, Hasher[S](), Weigher[S]())}
}

// Packed uses the caller's own functions. Size, if not 0, bounds what Pack returns.
type Packed[S any] struct {
	Pack   func(S) uint64
	Unpack func(uint64) S
	Size   uint64
	Key    func(dst []byte, s S) []byte // nil if == compares states
}

// Describe implements Codec.
func (c Packed[S]) Describe(space *kernel.Space) { space.Width, space.Size = 1, c.Size }

// Encode implements Codec.
func (c Packed[S]) Encode(dst []uint64, states []S) []uint64 {
	n := len(dst)
	dst = slices.Grow(dst, len(states))[:n+len(states)]
	keys, pack, last := dst[n:][:len(states)], c.Pack, c.Size-1
	for i, state := range states {
		key := pack(state)
		if key > last {
			halt.With(fmt.Errorf("fewest: Pack(%v) is %d, which is not below Size (%d)", states[i], key, c.Size))
		}
		keys[i] = key
	}
	return dst
}

// Decode implements Codec.
func (c Packed[S]) Decode(dst []S, keys []uint64) []S {
	for _, key := range keys {
		dst = append(dst, c.Unpack(key))
	}
	return dst
}

// Lookup implements Codec.
func (c Packed[S]) Lookup(state S) ([]uint64, bool) {
	key := c.Pack(state)
	return []uint64{key}, key <= c.Size-1 && Equality(c.Key)(c.Unpack(key), state)
}

// Equality returns a function, for one goroutine, that compares states by their keys, or with no key by ==.
func Equality[S any](key func(dst []byte, s S) []byte) func(a, b S) bool {
	if key == nil {
		return func(a, b S) bool { return any(a) == any(b) }
	}
	text := make([]byte, 0, 64)
	return func(a, b S) bool {
		text = AppendTo(text[:0], key, a)
		n := len(text)
		text = AppendTo(text, key, b)
		return string(text[:n]) == string(text[n:])
	}
}

// interned numbers the states that cannot be copied as bytes.
type interned[S any] struct{ numbers *visited.Interner[S] }

func (interned[S]) Describe(space *kernel.Space) {
	// Numbers break ties, so they must be given out in one fixed order.
	space.Width, space.Numbered, space.Concurrent = 1, true, false
}

func (c interned[S]) Encode(dst []uint64, states []S) []uint64 { return c.numbers.Add(dst, states) }

func (c interned[S]) Decode(dst []S, keys []uint64) []S {
	for _, key := range keys {
		dst = append(dst, c.numbers.Value(key))
	}
	return dst
}

func (c interned[S]) Lookup(state S) ([]uint64, bool) {
	number, ok := uint64(0), false
	_ = halt.Catch(func() { number, ok = c.numbers.Find(state) }) // at one that == cannot compare
	return []uint64{number}, ok
}
