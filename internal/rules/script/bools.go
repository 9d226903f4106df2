package script

import (
	"slices"

	"go.starlark.net/starlark"
)

var zero, one starlark.Value = starlark.MakeInt(0), starlark.MakeInt(1)

func isBool(v starlark.Value) bool {
	_, ok := v.(starlark.Bool)
	return ok
}

// number makes a number of a bool, and leaves anything else.
func number(v starlark.Value) starlark.Value {
	if b, ok := v.(starlark.Bool); !ok {
		return v
	} else if b {
		return one
	}
	return zero
}

// truth makes a bool of 0 or 1, and leaves anything else.
func truth(v starlark.Value) starlark.Value {
	if n, ok := v.(starlark.Int); ok {
		if small, ok := n.Uint64(); ok && small <= 1 {
			return starlark.Bool(small == 1)
		}
	}
	return v
}

// respell applies number or truth throughout a key, and reports whether that changed it.
func respell(key starlark.Value, change func(starlark.Value) starlark.Value) (starlark.Value, bool) {
	tuple, ok := key.(starlark.Tuple)
	if !ok {
		other := change(key)
		return other, isBool(other) != isBool(key)
	}
	var copied starlark.Tuple
	for i, part := range tuple {
		if other, changed := respell(part, change); changed {
			if copied == nil {
				copied = slices.Clone(tuple)
			}
			copied[i] = other
		}
	}
	if copied == nil {
		return key, false
	}
	return copied, true
}

// mixesBoolsAndNumbers reports whether some values have both, or two that differ by nothing else.
func mixesBoolsAndNumbers(values starlark.Tuple) bool {
	isNumber := func(v starlark.Value) bool { return v.Type() == "int" || v.Type() == "float" }
	if slices.ContainsFunc(values, isBool) && slices.ContainsFunc(values, isNumber) {
		return true
	}
	distinct := starlark.NewSet(len(values))
	for _, v := range values {
		v, _ = respell(v, number)
		_ = distinct.Insert(v) // one_of itself refuses what cannot be hashed
	}
	return distinct.Len() < len(values)
}
