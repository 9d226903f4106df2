package codec

import (
	"bytes"
	"errors"
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// ErrKeyTooLong is what Words halts with at a state that does not fit.
var ErrKeyTooLong = errors.New("a state's key is too long")

// Words stores the bytes of a caller's key, then a 1, and then zeros to fill Width words.
type Words[S any] struct {
	Key     func(dst []byte, s S) []byte
	FromKey func(key []byte) S
	Width   int
}

// Describe implements Codec.
func (c Words[S]) Describe(space *kernel.Space) { space.Width = c.Width }

// Encode implements Codec.
func (c Words[S]) Encode(dst []uint64, states []S) []uint64 {
	n, size := len(dst), 8*c.Width
	dst = slices.Grow(dst, len(states)*c.Width)[:n+len(states)*c.Width]
	text := bytesOf(dst[n:])
	for i, state := range states {
		if !c.put(text[i*size:][:size:size], state) {
			halt.With(ErrKeyTooLong)
		}
	}
	return dst
}

func (c Words[S]) put(room []byte, state S) (fits bool) {
	key := c.Key(room[:0], state)
	if len(key) >= len(room) {
		return false
	}
	clear(room[copy(room, key):])
	room[len(key)] = 1
	return true
}

// Decode implements Codec.
func (c Words[S]) Decode(dst []S, keys []uint64) []S {
	for room := range slices.Chunk(bytes.Clone(bytesOf(keys)), 8*c.Width) { // a state may keep its key
		n := len(room) - 1
		for n > 0 && room[n] == 0 {
			n--
		}
		dst = append(dst, c.FromKey(room[:n:n]))
	}
	return dst
}

// Lookup implements Codec.
func (c Words[S]) Lookup(state S) ([]uint64, bool) {
	key := make([]uint64, c.Width)
	return key, c.put(bytesOf(key), state)
}
