package front

import (
	"go.starlark.net/resolve"
	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A value is what the compiler knows of a Starlark value: one of the types below. Nil is an unbound variable.
type value any

// An integer is in a range wherever this value goes, though its register may not be.
type integer struct {
	reg prog.Reg
	prog.Range
}

type boolean struct{ reg prog.Reg }

// A constant is one of some values that are known, and are not all integers or all booleans.
type constant struct {
	among *pool
	index prog.Reg
	// fresh is where it was folded, if it is a new list, set or dict that the code could yet change.
	fresh *site
}

type tuple []value

// A list is virtual, with its items in registers, or else in memory.
// It also serves for the other types that are a row of items.
type list struct {
	flavour flavour
	virtual *virtual
	address prog.Reg
	class   *class
}

type flavour uint8

const (
	asList  flavour = iota
	asPair          // a tuple in the state, which can be assigned into
	asTuple         // whose length is not known
	asText          // of single letters; always in memory
	asSet           // whose order matters, or whose items cannot be numbered
)

var flavourNames = [...]string{"list", "list", "tuple", "string", "set"}

// A bitSet is a set in memory, with a bit for each item that its class could hold.
type bitSet struct {
	address prog.Reg
	class   *class
}

// A dict's index is None, except in a call made as the file loads: only there are dicts large enough for a hash table.
type dict struct {
	keys, values list
	index        value
}

// A span is a range whose ends are not known.
type span struct {
	start, stop integer
	step        int64
}

type closure struct {
	*resolve.Function
	defaults  map[string]value
	free      []*cell
	inPrelude bool
}

type method struct {
	receiver value
	name     string
}

// An intrinsic is a primitive that only the prelude can name.
type intrinsic string

// theState is the s that a rule is given.
type theState struct{}

// A maybe is a variable that is bound, or an item that is in its list, only where a register says so.
type maybe struct {
	present prog.Reg
	value
}

// A poison stands where two paths left values that cannot be merged. That matters only if it is read.
type poison struct{ cause any }

func (c *compiler) integer(r prog.Reg) integer {
	r = c.Settled(r)
	return integer{r, c.Range(r)}
}

func (c *compiler) number(n int) integer   { return c.integer(c.Const(int64(n))) }
func (c *compiler) truthOf(b bool) boolean { return boolean{c.Const(prog.Bit(b))} }

// use returns an integer's register, and tells the builder its range.
func (c *compiler) use(n integer) prog.Reg {
	c.Narrow(n.reg, n.Range)
	return c.Settled(n.reg)
}

// whole returns the register of a value that must be an integer.
func (c *compiler) whole(v value) prog.Reg {
	if mixed, ok := v.(constant); ok {
		v, _ = c.tabulate("whole", func(x []starlark.Value) (starlark.Value, error) {
			if _, ok := x[0].(starlark.Int); !ok {
				return nil, errNo
			}
			return x[0], nil
		}, mixed)
		if _, big := v.(constant); big {
			panic(gap("a number past 64 bits"))
		}
	}
	n, ok := v.(integer)
	if !ok {
		c.fail()
	}
	return c.use(n)
}

// lift returns the value for a constant.
func (c *compiler) lift(v starlark.Value) value {
	switch v := v.(type) {
	case starlark.Int:
		if n, ok := v.Int64(); ok {
			return c.integer(c.Const(n))
		}
	case starlark.Bool:
		return c.truthOf(bool(v))
	}
	if c.watched != nil {
		c.watch(v)
	}
	return constant{among: c.pools.single(v)}
}

// known undoes lift.
func (c *compiler) known(v value) (starlark.Value, bool) {
	switch v := v.(type) {
	case integer:
		if n, ok := c.Value(c.use(v)); ok {
			return starlark.MakeInt64(n), true
		}
	case boolean:
		if n, ok := c.Value(v.reg); ok {
			return starlark.Bool(n != 0), true
		}
	case constant:
		if i, ok := c.Value(v.index); ok {
			return v.among.values[i], true
		}
	case tuple:
		items := make(starlark.Tuple, len(v))
		for i := range v {
			var ok bool
			if items[i], ok = c.known(v[i]); !ok {
				return nil, false
			}
		}
		return items, true
	}
	return nil, false
}

// settle writes into a value what is known of it here, before it goes where that is forgotten.
func (c *compiler) settle(v value) value {
	switch v := v.(type) {
	case integer:
		return c.integer(c.use(v))
	case boolean:
		return boolean{c.Settled(v.reg)}
	case constant:
		if one, ok := c.known(v); ok && len(v.among.values) > 1 && v.fresh == nil {
			return c.lift(one)
		}
	case nullable:
		if some, sure := c.Value(v.some); sure && some == 0 {
			return c.none
		} else if sure {
			return c.settle(v.value)
		}
	case tuple:
		settled := make(tuple, len(v))
		for i := range v {
			settled[i] = c.settle(v[i])
		}
		return settled
	}
	return v
}

// typeOf returns what Starlark calls a value's type, or "" if that depends on the state.
func (c *compiler) typeOf(v value) string {
	switch v := v.(type) {
	case integer:
		return "int"
	case boolean:
		return "bool"
	case constant:
		if one, ok := c.known(v); ok {
			return one.Type()
		}
		return v.among.kind
	case tuple:
		return "tuple"
	case list:
		return flavourNames[v.flavour]
	case bitSet:
		return "set"
	case dict:
		return "dict"
	case span:
		return "range"
	case theState:
		return "state"
	case *closure:
		return "function"
	}
	return "builtin_function_or_method"
}

// truth returns whether a value counts as true.
func (c *compiler) truth(v value) prog.Reg {
	switch v := v.(type) {
	case boolean:
		return v.reg
	case nullable:
		return c.holdsOf(v, c.truth)
	case integer:
		return c.With(prog.Unequal, c.use(v), 0)
	case constant:
		holds, _ := c.tabulate("truth", func(x []starlark.Value) (starlark.Value, error) { return x[0].Truth(), nil }, v)
		return holds.(boolean).reg
	case bitSet:
		some := c.Const(0)
		for _, word := range c.wordsOf(v) {
			some = c.Do(prog.Or, some, word)
		}
		return c.With(prog.Unequal, some, 0)
	case tuple, list, dict, span:
		return c.With(prog.Unequal, c.length(v), 0)
	}
	return c.Const(1)
}

// These panics are the ways for the compiler to leave off.
type (
	// unreachable ends a path that has jumped away.
	unreachable struct{}
	// A gap ends a path at something that is left to the interpreter.
	gap string
	// A restart ends a pass, and learns what the next one must do differently.
	restart func()
	// An abandon ends all passes.
	abandon string
)
