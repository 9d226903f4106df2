package codec

import (
	"errors"
	"reflect"
	"slices"
	"unsafe"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// ErrNotOwnRank is what the codec from OwnRank halts with at a state that is not below Size.
var ErrNotOwnRank = errors.New("a state is not its own rank")

// OwnRank returns a codec that never calls Pack or Unpack, if states are
// integers and Pack leaves the samples as they are.
// Such a Pack is usually a conversion, and calling it costs more than
// storing its result. The guess is safe: any integer below Size can be its own rank.
func (c Packed[S]) OwnRank(samples []S) (Codec[S], bool) {
	t := reflect.TypeFor[S]()
	if t.Kind() < reflect.Int || t.Kind() > reflect.Uintptr {
		return nil, false
	}
	for _, state := range samples {
		if c.Pack(state) != bitsOf(state) {
			return nil, false
		}
	}
	mask, _ := MaskOf(t)
	return ownRank[S]{newPlain[S](mask), c.Size}, true
}

type ownRank[S any] struct {
	plain[S]
	size uint64
}

func (c ownRank[S]) Describe(space *kernel.Space) { space.Width, space.Size = 1, c.size }

func (c ownRank[S]) Encode(dst []uint64, states []S) []uint64 {
	n, last := len(dst), c.size-1
	dst = c.plain.Encode(dst, states)
	keys := dst[n:]
	// Unrolled, since the loop would cost more than its work.
	for len(keys) >= 8 && keys[0] <= last && keys[1] <= last && keys[2] <= last && keys[3] <= last &&
		keys[4] <= last && keys[5] <= last && keys[6] <= last && keys[7] <= last {
		keys = keys[8:]
	}
	if len(keys) > 0 && slices.Max(keys) > last {
		halt.With(ErrNotOwnRank)
	}
	return dst
}

func (c ownRank[S]) Lookup(state S) ([]uint64, bool) {
	return []uint64{bitsOf(state)}, bitsOf(state) <= c.size-1
}

func bitsOf[S any](state S) (bits uint64) {
	*(*S)(unsafe.Pointer(&bits)) = state
	return bits
}
