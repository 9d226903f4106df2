package codec

import "reflect"

// Copies reports whether two states differ only in that some pointers of one lead to copies of the other's data.
// That data is what holds no further pointers, since a copy of a graph's node may lack its edges.
func Copies[S any](a, b *S) bool {
	var c comparison
	return c.alike(reflect.ValueOf(a).Elem(), reflect.ValueOf(b).Elem(), false) && c.copied
}

// HasPointer reports whether == compares a part of a state by its address.
func HasPointer[S any](state *S) bool { return hasPointer(reflect.ValueOf(state).Elem()) }

func hasPointer(v reflect.Value) (has bool) {
	switch v.Kind() {
	case reflect.Pointer:
		return !v.IsNil()
	case reflect.Interface:
		return hasPointer(v.Elem())
	case reflect.Struct:
		for i := range v.NumField() {
			has = has || hasPointer(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			has = has || hasPointer(v.Index(i))
		}
	}
	return has
}

type comparison struct {
	copied bool // some data behind two pointers was the same
}

func (c *comparison) alike(a, b reflect.Value, behind bool) bool {
	if !a.IsValid() || !b.IsValid() || a.Type() != b.Type() {
		return a.IsValid() == b.IsValid() && !a.IsValid()
	}
	switch a.Kind() {
	case reflect.Pointer:
		return behind || a.Pointer() == b.Pointer() || c.alike(a.Elem(), b.Elem(), true)
	case reflect.Interface:
		return c.alike(a.Elem(), b.Elem(), behind)
	case reflect.Struct:
		for i := range a.NumField() {
			if !c.alike(a.Field(i), b.Field(i), behind) {
				return false
			}
		}
		return true
	case reflect.Array, reflect.Slice:
		if kind := a.Type().Elem().Kind(); a.Kind() == reflect.Slice && kind > reflect.Complex128 && kind != reflect.String {
			return true
		}
		for i := range min(a.Len(), b.Len()) {
			if !c.alike(a.Index(i), b.Index(i), behind) {
				return false
			}
		}
		return a.Len() == b.Len()
	case reflect.Map, reflect.Func:
		return true
	}
	c.copied = c.copied || behind
	return a.Equal(b)
}
