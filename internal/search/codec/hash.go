package codec

import (
	"fmt"
	"hash/maphash"
	"reflect"
	"unsafe"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/visited"
)

// Hasher is maphash.Comparable for an S that is known to be comparable only once the program runs.
func Hasher[S any]() func(*S) uint64 {
	type part struct {
		reflect.Type // nil for a run of bytes that == compares as they are
		kind         reflect.Kind
		offset, size uintptr
	}
	var parts []part
	eachScalar(reflect.TypeFor[S](), 0, func(t reflect.Type, offset uintptr) {
		kind, last := t.Kind(), len(parts)-1
		switch {
		case kind == reflect.String || kind == reflect.Interface || reflect.Float32 <= kind && kind <= reflect.Complex128:
			parts = append(parts, part{t, kind, offset, t.Size()})
		case last >= 0 && parts[last].Type == nil && parts[last].offset+parts[last].size == offset:
			parts[last].size += t.Size()
		default:
			parts = append(parts, part{offset: offset, size: t.Size()})
		}
	})
	return func(state *S) (sum uint64) {
		for i := range parts {
			var hash uint64
			switch at := unsafe.Add(unsafe.Pointer(state), parts[i].offset); parts[i].kind {
			case reflect.String:
				hash = maphash.String(visited.Seed, *(*string)(at))
			case reflect.Float32:
				hash = maphash.Comparable(visited.Seed, *(*float32)(at))
			case reflect.Float64:
				hash = maphash.Comparable(visited.Seed, *(*float64)(at))
			case reflect.Invalid:
				hash = maphash.Bytes(visited.Seed, unsafe.Slice((*byte)(at), parts[i].size))
			default:
				hash = hashAny(reflect.NewAt(parts[i].Type, at).Elem().Interface())
			}
			sum = sum*0x9e3779b97f4a7c15 + hash
		}
		return sum
	}
}

func hashAny(value any) uint64 {
	defer func() {
		if recover() != nil {
			halt.With(NeedsKey(reflect.TypeOf(value)))
		}
	}()
	return maphash.Comparable(visited.Seed, value)
}

// NeedsKey is the error for a state that is, or holds, a t which == cannot compare.
func NeedsKey(t reflect.Type) error {
	return fmt.Errorf("fewest: == cannot compare a %v; give the Space a Key", t)
}

// DoubtedStates is how many states that may hold pointers a search expands twice, to see whether their successors are ever the same.
const DoubtedStates = 16

// ByAddress reports whether == may compare a part of an S by its address.
func ByAddress[S any]() (may bool) {
	eachScalar(reflect.TypeFor[S](), 0, func(t reflect.Type, _ uintptr) {
		may = may || t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface
	})
	return may
}
