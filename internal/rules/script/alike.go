package script

// The levels of a pack are one file with other params. Where only their data differs, they can share compiled code.

import (
	"math"
	"reflect"
	"slices"

	"go.starlark.net/starlark"
)

// Values that are nested deeper, as one that holds itself is, count as unlike.
const deepestAlike = 16

// IsLike reports whether two loads of one source declare the same states, and call the same functions with the same arguments.
func (s *Script) IsLike(other *Script) bool {
	sameCall := func(a, b *Call) bool {
		return a.Role == b.Role && a.NoChoices == b.NoChoices && a.Drops == nil && b.Drops == nil && Alike(a.Fn, b.Fn) && Alike(a.Args, b.Args)
	}
	sameCost := func(a, b Move) bool { return a.Cost == b.Cost && a.HasCost == b.HasCost }
	return s.Tree == other.Tree && s.Mixed == other.Mixed && s.Places == other.Places && s.Weighted == other.Weighted &&
		slices.EqualFunc(s.Moves, other.Moves, sameCost) && slices.EqualFunc(s.Calls(), other.Calls(), sameCall) && reflect.DeepEqual(s.Layout, other.Layout)
}

// Alike reports whether values from two loads of one source can differ only through the globals that their functions read.
func Alike(a, b starlark.Value) bool { return alike(a, b, deepestAlike, true) }

// IsData reports whether a value is made only of numbers, text and collections.
func IsData(v starlark.Value) bool { return alike(v, v, deepestAlike, false) }

func alike(a, b starlark.Value, depth int, functions bool) bool {
	if reflect.TypeOf(a) != reflect.TypeOf(b) || depth == 0 {
		return false
	}
	switch a := a.(type) {
	case nil:
		return functions // a parameter with no default
	case starlark.NoneType, starlark.Bool, starlark.String, starlark.Bytes:
		return a == b
	case starlark.Float:
		return math.Float64bits(float64(a)) == math.Float64bits(float64(b.(starlark.Float)))
	case starlark.Int:
		order, _ := a.Cmp(b, 1)
		return order == 0
	case *starlark.Builtin:
		return functions && a.Receiver() == nil && b.(*starlark.Builtin).Receiver() == nil && a.Name() == b.(*starlark.Builtin).Name()
	case *starlark.Function:
		if !functions || a.Position() != b.(*starlark.Function).Position() {
			return false
		}
	case starlark.Tuple, *starlark.List, *starlark.Set, *starlark.Dict:
	default:
		return a.Type() == "range" && a.String() == b.String()
	}
	return slices.EqualFunc(partsOf(a), partsOf(b), func(x, y starlark.Value) bool { return alike(x, y, depth-1, functions) })
}

// partsOf returns what a collection or a function holds, in order.
func partsOf(v starlark.Value) (parts []starlark.Value) {
	switch v := v.(type) {
	case *starlark.Function:
		for i := range v.NumParams() {
			parts = append(parts, v.ParamDefault(i))
		}
		for i := range v.NumFreeVars() {
			_, free := v.FreeVar(i)
			parts = append(parts, free)
		}
	case *starlark.Dict:
		for key, value := range v.Entries() {
			parts = append(parts, key, value)
		}
	case starlark.Iterable:
		parts = slices.AppendSeq(make([]starlark.Value, 0, starlark.Len(v)), starlark.Elements(v))
	}
	return parts
}
