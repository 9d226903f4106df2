package codec

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/fewest/fewest/internal/search/kernel"
)

// plain uses a state's own bytes as its key. That suits states made only of
// integers and booleans, which are equal just when their bytes are, padding aside.
type plain[S any] struct {
	mask  []uint64 // the bits that == looks at
	exact bool     // a batch of states already is a batch of keys
}

func newPlain[S any](mask []uint64) plain[S] {
	var state S
	exact := int(unsafe.Sizeof(state)) == 8*len(mask) &&
		!slices.ContainsFunc(mask, func(word uint64) bool { return word != ^uint64(0) })
	return plain[S]{mask, exact}
}

func (c plain[S]) Describe(space *kernel.Space) { space.Width = len(c.mask) }

func (c plain[S]) Encode(dst []uint64, states []S) []uint64 {
	n, width := len(dst), len(c.mask)
	dst = slices.Grow(dst, len(states)*width)[:n+len(states)*width]
	keys := dst[n:]
	if c.exact {
		copy(bytesOf(keys), bytesOf(states))
		return dst
	}
	for i, state := range states {
		*(*S)(unsafe.Pointer(&keys[i*width])) = state
	}
	for word, mask := range c.mask {
		for at := word; at < len(keys); at += width {
			keys[at] &= mask
		}
	}
	return dst
}

func (c plain[S]) Decode(dst []S, keys []uint64) []S {
	if n := len(dst); c.exact {
		dst = slices.Grow(dst, len(keys)/len(c.mask))[:n+len(keys)/len(c.mask)]
		copy(bytesOf(dst[n:]), bytesOf(keys))
		return dst
	}
	for at := 0; at < len(keys); at += len(c.mask) {
		dst = append(dst, *(*S)(unsafe.Pointer(&keys[at])))
	}
	return dst
}

func (c plain[S]) Lookup(state S) ([]uint64, bool) { return c.Encode(nil, []S{state}), true }

// MaskOf returns the bits of a t that matter, if t suits the plain codec.
func MaskOf(t reflect.Type) (mask []uint64, ok bool) {
	mask, ok = make([]uint64, max(1, (t.Size()+7)/8)), true
	bytes := bytesOf(mask)
	eachScalar(t, 0, func(scalar reflect.Type, offset uintptr) {
		ok = ok && reflect.Bool <= scalar.Kind() && scalar.Kind() <= reflect.Uintptr
		for i := range scalar.Size() {
			bytes[offset+i] = 0xff
		}
	})
	return mask, ok
}

// eachScalar visits the parts of a t that == compares.
func eachScalar(t reflect.Type, offset uintptr, visit func(scalar reflect.Type, offset uintptr)) {
	switch t.Kind() {
	case reflect.Array:
		for i := range t.Len() {
			eachScalar(t.Elem(), offset+uintptr(i)*t.Elem().Size(), visit)
		}
	case reflect.Struct:
		for field := range t.Fields() {
			if field.Name != "_" {
				eachScalar(field.Type, offset+field.Offset, visit)
			}
		}
	default:
		visit(t, offset)
	}
}

func bytesOf[T any](values []T) []byte {
	var value T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(value)))
}
