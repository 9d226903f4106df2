package script

import (
	"context"
	"errors"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Folder works out operations on constants for the compiler, just as the interpreter
// would. Its errors say only that the interpreter must be asked.
type Folder struct{ thread *thread }

// NewFolder returns a folder for one goroutine.
func (s *Script) NewFolder() Folder { return Folder{s.newThread(context.Background())} }

var errUnfolded = errors.New("this is for the interpreter to say")

// Call calls a built-in.
func (f Folder) Call(fn starlark.Value, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	f.thread.begin(callAllowance)
	return starlark.Call(f.thread.Thread, fn, args, kwargs)
}

// Method returns a method of a value.
func (Folder) Method(x starlark.Value, name string) (starlark.Value, error) {
	x, _ = guardMethods(x)
	if receiver, ok := x.(starlark.HasAttrs); ok {
		if method, err := receiver.Attr(name); method != nil {
			return method, err
		}
	}
	return nil, errUnfolded
}

// Binary applies an operator or a comparison.
func (f Folder) Binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	f.thread.Steps = 0
	if as, compares := comparisons[op]; compares {
		holds, err := f.thread.comparand(as, y).Has(x)
		return starlark.Bool(holds == (as == op)), err
	}
	if op == syntax.STAR {
		y = factor{y, f.thread}
	} else if err := f.thread.charge(max(sizeOf(x), printedSize(y, 0))); err != nil {
		return nil, err
	}
	return starlark.Binary(op, x, y)
}

// Index is x[i].
func (Folder) Index(x, i starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case *starlark.Dict:
		if checkKey(i) == nil {
			if v, found, _ := x.Get(i); found {
				return v, nil
			}
		}
	case starlark.Indexable:
		if at, err := starlark.AsInt32(i); err == nil && at >= -x.Len() && at < x.Len() {
			return x.Index((at + x.Len()) % x.Len()), nil
		}
	}
	return nil, errUnfolded
}

// Letters has the string of each byte, so that reading a grid allocates nothing.
var Letters = sync.OnceValue(func() (all *[256]starlark.Value) {
	all = new([256]starlark.Value)
	for i := range all {
		all[i] = starlark.String([]byte{byte(i)})
	}
	return all
})

// Slice is x[start:stop:step].
func (f Folder) Slice(x, start, stop, step starlark.Value) (starlark.Value, error) {
	return f.Call(slicer(), starlark.Tuple{x, start, stop, step}, nil)
}

// slicer is a function, since Starlark exports no slicing of its own.
var slicer = sync.OnceValue(func() starlark.Value {
	fn, _ := starlark.EvalOptions(dialect, new(starlark.Thread), "", "lambda x, start, stop, step: x[start:stop:step]", nil) // it is valid
	return fn
})
