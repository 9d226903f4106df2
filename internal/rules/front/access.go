package front

// Fields, methods and items.

import (
	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

func (c *compiler) attribute(x value, name string) value {
	if _, isState := x.(theState); isState {
		return c.bound(c.fields[c.field(name)].value)
	}
	c.tellsPairs(x)
	if k, isConstant := x.(constant); isConstant {
		c.tabulate("has "+name, func(x []starlark.Value) (starlark.Value, error) {
			_, err := c.folder.Method(x[0], name)
			return starlark.None, err
		}, k)
	} else if kind := c.typeOf(x); preludeFunction(kind+"_"+name) == nil {
		if _, err := c.folder.Method(samples[kind], name); err != nil {
			c.fail()
		}
		panic(gap("the method " + name + " of a " + kind + " that depends on the state"))
	}
	return &method{x, name}
}

var samples = map[string]starlark.Value{"string": starlark.String(""), "list": starlark.NewList(nil), "set": noKeys, "dict": starlark.NewDict(0)}

func (c *compiler) field(name string) int {
	i, err := c.Layout.Find(name)
	if err != nil {
		c.fail()
	}
	return i
}

// place checks an index into a sequence, and counts one that is negative from the end.
func (c *compiler) place(sequence, index value) prog.Reg {
	given, n := c.whole(index), c.length(sequence)
	i := given
	if k, isConstant := sequence.(constant); isConstant && c.Range(i).Lo < 0 && int64(len(k.among.values))*c.Range(n).Hi <= mostMixed {
		// Its table can have the negative places too.
		c.failIf(c.Not(c.Do(prog.And, c.Do(prog.AtMost, c.Do(prog.Sub, 0, n), i), c.Do(prog.Less, i, n))))
		return i
	} else if c.Range(i).Lo < 0 {
		i = c.Do(prog.Add, i, c.Select(c.With(prog.Less, i, 0), n, c.Const(0)))
	}
	c.failIf(c.Not(c.Do(prog.Below, i, n)))
	c.Narrow(given, prog.Range{Lo: -c.Range(n).Hi, Hi: c.Range(n).Hi - 1})
	return i
}

func (c *compiler) index(x, i value) value {
	switch c.typeOf(x) {
	case "":
		return c.byCase(x, func(one value) value { return c.index(one, i) })
	case "dict":
		i = c.key(i)
		if v, ok := c.tabulate("entry", func(x []starlark.Value) (starlark.Value, error) { return c.folder.Index(x[0], x[1]) }, x, i); ok {
			return v
		}
		return c.prelude("entry", x, i)
	case "set":
		c.fail()
	}
	return c.item(x, c.place(x, i))
}

func (c *compiler) setIndex(x, i, to value) {
	c.tellsPairs(x)
	switch x := c.mutable(x).(type) {
	case dict:
		c.prelude("set_entry", x, c.key(i), to)
		return
	case list:
		if x.flavour == asList || x.flavour == asPair {
			c.setItem(x, c.place(x, i), to)
			return
		}
	}
	c.fail()
}

// mutable returns a value that is about to be changed. A constant that was folded must be made in earnest.
func (c *compiler) mutable(v value) value {
	if k, isConstant := v.(constant); isConstant {
		if k.fresh != nil {
			panic(restart(func() { k.fresh.thawed = true }))
		}
		c.fail()
	}
	return v
}
