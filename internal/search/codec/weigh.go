package codec

import (
	"reflect"
	"unsafe"
)

// Weigher returns a function that totals what a state's strings and interfaces
// keep alive, or nil if it has neither.
func Weigher[S any]() func(*S) int64 {
	type part struct {
		reflect.Type
		offset uintptr
	}
	var texts []uintptr
	var boxes []part
	eachScalar(reflect.TypeFor[S](), 0, func(t reflect.Type, offset uintptr) {
		switch t.Kind() {
		case reflect.String:
			texts = append(texts, offset)
		case reflect.Interface:
			boxes = append(boxes, part{t, offset})
		}
	})
	if texts == nil && boxes == nil {
		return nil
	}
	return func(state *S) (bytes int64) {
		for _, offset := range texts {
			bytes += allocated(len(*(*string)(unsafe.Add(unsafe.Pointer(state), offset))))
		}
		for _, box := range boxes {
			bytes += weigh(reflect.NewAt(box.Type, unsafe.Add(unsafe.Pointer(state), box.offset)).Elem())
		}
		return bytes
	}
}

// weigh returns the bytes that v keeps alive beyond its own. What a pointer leads to is the caller's.
func weigh(v reflect.Value) (bytes int64) {
	switch v.Kind() {
	case reflect.String:
		return allocated(v.Len())
	case reflect.Interface:
		if held := v.Elem(); held.IsValid() && held.Kind() != reflect.Pointer {
			return allocated(int(held.Type().Size())) + weigh(held)
		}
	case reflect.Array:
		for i := range v.Len() {
			bytes += weigh(v.Index(i))
		}
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += weigh(v.Field(i))
		}
	}
	return bytes
}

// allocated rounds a size up, roughly as the allocator does.
func allocated(size int) int64 { return int64(size+15) &^ 15 }

// What a state keeps alive is followed through so many slices and pointers.
const deepest = 3

// weighBeyond reckons the bytes that v keeps alive, leaving out what it shares with other, which may be no value.
func weighBeyond(v, other reflect.Value, depth int) (bytes int64) {
	if !other.IsValid() || other.Type() != v.Type() {
		other = reflect.Zero(v.Type())
	}
	switch v.Kind() {
	case reflect.String, reflect.Slice, reflect.Map, reflect.Pointer:
		if depth--; depth < 0 || v.UnsafePointer() == nil || v.UnsafePointer() == other.UnsafePointer() {
			return 0
		}
	}
	switch t := v.Type(); v.Kind() {
	case reflect.String:
		return allocated(v.Len())
	case reflect.Map:
		return allocated(48 + 2*max(v.Len(), 4)*int(1+t.Key().Size()+t.Elem().Size()))
	case reflect.Pointer, reflect.Interface:
		if held := v.Elem(); held.IsValid() {
			return allocated(int(held.Type().Size())) + weighBeyond(held, other.Elem(), depth)
		}
	case reflect.Struct:
		for i := range v.NumField() {
			bytes += weighBeyond(v.Field(i), other.Field(i), depth)
		}
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice {
			bytes = allocated(v.Cap() * int(t.Elem().Size()))
		}
		for i := 0; i < v.Len() && t.Elem().Kind() > reflect.Complex128; i++ {
			var twin reflect.Value
			if i < other.Len() {
				twin = other.Index(i)
			}
			bytes += weighBeyond(v.Index(i), twin, depth)
		}
	}
	return bytes
}
