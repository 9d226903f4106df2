package script

// The interpreter can bound steps but not memory: [0] * 50000000 is ten steps.
// So each operation that can grow a value is charged for before it runs, by
// the guards that rewrite.go puts in the tree.

import (
	"math/bits"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

var (
	growingMethods = strings.Fields("join replace format extend update union symmetric_difference split rsplit splitlines")
	lookingMethods = strings.Fields("get pop setdefault add remove discard index intersection difference issubset issuperset")
)

func isGuardedMethod(name string) bool {
	return slices.Contains(growingMethods, name) || slices.Contains(lookingMethods, name)
}

func guardedBuiltins() starlark.StringDict {
	all := starlark.StringDict{
		"range":                  starlark.NewBuiltin("range", newRange),
		"getattr":                starlark.NewBuiltin("getattr", getattr),
		guardPrefix + "receiver": subscript(guardMethods),
		guardPrefix + "small":    subscript(smallOrNone),
	}
	for _, name := range strings.Fields("all any bytes dict enumerate fail int list max min print repr reversed set sorted str tuple zip") {
		all[name] = guarded(starlark.Universe[name].(*starlark.Builtin))
	}
	for _, name := range []string{"sized", "printed", "key", "factor"} {
		all[guardPrefix+name] = starlark.NewBuiltin(name, runGuard)
	}
	all[guardPrefix+"offer"], all[guardPrefix+"result"] = starlark.NewBuiltin("offer", runShortcut), starlark.NewBuiltin("result", runShortcut)
	for op, as := range comparisons {
		all[guardPrefix+op.String()] = starlark.NewBuiltin(op.String(),
			func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
				return threadOf(t).comparand(as, args[0]), nil
			})
	}
	return all
}

func runGuard(t *starlark.Thread, guard *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	v := args[0]
	switch guard.Name() {
	case "sized":
		return v, threadOf(t).charge(sizeOf(v))
	case "key":
		v = threadOf(t).state.Hashable(v)
		return v, checkKey(v)
	case "printed":
		return v, threadOf(t).charge(printedSize(v, 0))
	}
	return factor{v, threadOf(t)}, nil
}

func smallOrNone(v starlark.Value) (starlark.Value, error) {
	if n, ok := v.(starlark.Int); ok {
		if _, small := n.Int64(); small {
			return v, nil
		}
	}
	return starlark.None, nil
}

// A receiver gives out its methods guarded.
type receiver struct{ starlark.HasAttrs }

func guardMethods(v starlark.Value) (starlark.Value, error) {
	switch v.(type) {
	case starlark.String, *starlark.List, *starlark.Dict, *starlark.Set:
		return receiver{v.(starlark.HasAttrs)}, nil
	}
	return v, nil
}

// Attr implements starlark.HasAttrs.
func (r receiver) Attr(name string) (starlark.Value, error) {
	v, err := r.HasAttrs.Attr(name)
	if method, ok := v.(*starlark.Builtin); ok {
		return guardedMethod(method), nil
	}
	return v, err
}

func getattr(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	v, err := starlark.Universe["getattr"].(*starlark.Builtin).CallInternal(t, args, kwargs)
	if method, ok := v.(*starlark.Builtin); ok && method.Receiver() != nil && isGuardedMethod(method.Name()) {
		return guardedMethod(method), nil
	}
	return v, err
}

// guardedMethod is guarded for a method that is bound to its receiver.
func guardedMethod(inner *starlark.Builtin) *starlark.Builtin {
	name := inner.Name()
	if _, ofList := inner.Receiver().(*starlark.List); ofList && name == "pop" { // by position, so it looks at no item
		return inner
	}
	if !slices.Contains(lookingMethods, name) {
		return guarded(inner).BindReceiver(inner.Receiver())
	}
	return starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return threadOf(t).callWeighed(inner, args, kwargs)
	}).BindReceiver(inner.Receiver())
}

// guarded returns a built-in that is first charged for what it may make, hash or compare.
func guarded(inner *starlark.Builtin) *starlark.Builtin {
	name := inner.Name()
	prints := slices.Contains([]string{"fail", "format", "join", "print", "repr", "str"}, name)
	return starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if text, ok := soleText(args, kwargs); ok && name == "int" && len(text) == 1 && '0' <= text[0] && text[0] <= '9' {
			return starlark.MakeInt(int(text[0] - '0')), nil // as in reading a grid; Starlark goes by way of a big number
		}
		var size uint64
		for _, arg := range append(slices.Concat(kwargs...), args...) {
			if prints {
				size += printedSize(arg, 0)
			} else {
				size = max(size, sizeOf(arg))
			}
		}
		if name == "int" && len(args) > 0 && args[0].Type() == "string" {
			size *= bitsPerDigit * itemsPerBit
		}
		if receiver, ok := inner.Receiver().(starlark.String); ok {
			size = stringMethodSize(string(receiver), name, args, size)
		}
		if err := threadOf(t).charge(size); err != nil {
			return nil, err
		}
		return threadOf(t).callWeighed(inner, args, kwargs)
	})
}

func soleText(args starlark.Tuple, kwargs []starlark.Tuple) (text starlark.String, ok bool) {
	if len(args) == 1 && len(kwargs) == 0 {
		text, ok = args[0].(starlark.String)
	}
	return text, ok
}

func stringMethodSize(receiver, method string, args starlark.Tuple, argSize uint64) uint64 {
	switch {
	case method == "join" && len(args) == 1:
		return argSize + product(uint64(len(receiver)), sizeOf(args[0]))
	case method == "format":
		argSize = product(argSize, uint64(strings.Count(receiver, "{")))
	case method == "replace" && len(args) >= 2:
		old, _ := starlark.AsString(args[0])
		argSize = product(sizeOf(args[1]), uint64(strings.Count(receiver, old)))
	}
	return argSize + uint64(len(receiver))
}

// Arithmetic on a long number is slow, so each of its bits past a word counts as this many items.
const itemsPerBit = 4

// A decimal digit is worth at least this many bits.
const bitsPerDigit = 3

// sizeOf returns how many items a value has, or more than mostItems.
func sizeOf(v starlark.Value) uint64 {
	if n, ok := v.(starlark.Int); ok {
		if _, small := n.Int64(); !small {
			return uint64(n.BigInt().BitLen()) * itemsPerBit
		}
	}
	return uint64(min(max(starlark.Len(v), 0), mostItems+1))
}

// A value can be printed if it is nested this deep. A deeper one has a size that no other comes near.
const (
	deepestPrinted = 64
	tooDeepToPrint = 1 << 48
)

// printedSize counts the items within items too, which may be one list many times over.
func printedSize(v starlark.Value, depth int) uint64 {
	size := sizeOf(v)
	items, ok := v.(starlark.Iterable)
	if !ok || size > mostItems {
		return size
	}
	if depth > deepestPrinted {
		return tooDeepToPrint
	}
	for item := range starlark.Elements(items) {
		if dict, ok := v.(*starlark.Dict); ok {
			value, _, _ := dict.Get(item)
			size += printedSize(value, depth+1)
		}
		if size += printedSize(item, depth+1); size > mostItems {
			break
		}
	}
	return size
}

func product(a, b uint64) uint64 {
	if high, low := bits.Mul64(a, b); high == 0 && low <= mostItems {
		return low
	}
	return mostItems + 1
}

// A factor is the right operand of a *, which gets to see the left one.
type factor struct {
	starlark.Value
	thread *thread
}

// Binary implements starlark.HasBinary.
func (f factor) Binary(_ syntax.Token, left starlark.Value, _ starlark.Side) (starlark.Value, error) {
	size := sizeOf(left) + sizeOf(f.Value)
	for _, pair := range [][2]starlark.Value{{left, f.Value}, {f.Value, left}} {
		if times, ok := pair[1].(starlark.Int); ok && starlark.Len(pair[0]) > 0 && times.Sign() > 0 {
			n, _ := times.Uint64()
			size = product(sizeOf(pair[0]), n)
		}
	}
	if err := f.thread.charge(size); err != nil {
		return nil, err
	}
	return starlark.Binary(syntax.STAR, left, f.Value)
}
