package front

// While a file loads, nothing is frozen. So the compiler notes what it has relied on, to check before that is used again.

import (
	"slices"

	"go.starlark.net/starlark"
)

// watch notes what is in a constant, since the file may yet change it, and what was tabulated is then out of date.
func (c *compiler) watch(v starlark.Value) {
	if method, ok := v.(*starlark.Builtin); ok {
		v = method.Receiver()
	}
	c.spend(1)
	if items, isTuple := v.(starlark.Tuple); isTuple {
		for _, item := range items {
			c.watch(item)
		}
	} else if isMutable(v) && c.watched[v] == nil {
		c.watched[v] = contentsOf(v)
		c.watch(starlark.Tuple(c.watched[v]))
	}
}

// contentsOf returns a list, a set or a dict's items and values, and never nil.
func contentsOf(v starlark.Value) []starlark.Value {
	contents := append([]starlark.Value{}, elementsOf(v)...)
	if d, ok := v.(*starlark.Dict); ok {
		for _, value := range d.Entries() {
			contents = append(contents, value)
		}
	}
	return contents
}

// relyOn returns the value of a global or a captured variable, and notes it.
func (c *compiler) relyOn(variable func() starlark.Value) starlark.Value {
	v := variable()
	if c.watched != nil {
		c.bindings = append(c.bindings, func() bool { return c.isStill(v, variable()) })
	}
	return v
}

// isStill is pools.same, but takes no longer than the old value took to watch.
func (c *Compiler) isStill(old, now starlark.Value) bool {
	a, wasTuple := old.(starlark.Tuple)
	if b, isTuple := now.(starlark.Tuple); wasTuple || isTuple {
		return wasTuple == isTuple && slices.EqualFunc(a, b, c.isStill)
	}
	return c.pools.same(old, now)
}

func (c *Compiler) isUnchanged() bool {
	for v, contents := range c.watched {
		if !slices.EqualFunc(contents, contentsOf(v.(starlark.Value)), c.isStill) {
			return false
		}
	}
	return true
}
