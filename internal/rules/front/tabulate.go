package front

// Most of what rules do with strings, grids and dicts, they do with constants that the state
// picks among. The interpreter works out each case, and the code only looks up the answer.

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

// An operation is tabulated for up to this many cases, or an index for mostIndexed.
const mostCases, mostIndexed = 1 << 16, 1 << 21

// The new values of all the cases may have this many items between them.
const mostFolded = 1 << 21

var errNo = errors.New("the interpreter would fail")

// A tabulation is an operation's results, by case.
type tabulation struct {
	fails   *prog.Table // nil if no case does
	results *prog.Table // nil if all do
	among   *pool       // nil if the results are the integers or booleans themselves
	truths  bool
}

func (ps *pools) tabulation(results []starlark.Value) *tabulation {
	t, fails, entries := &tabulation{truths: true}, make([]int64, len(results)), make([]int64, len(results))
	first, whole := slices.IndexFunc(results, func(v starlark.Value) bool { return v != nil }), true
	if first < 0 {
		return t
	}
	for i, v := range results {
		if v == nil {
			fails[i], v = 1, results[first]
		}
		switch v := v.(type) {
		case starlark.Int:
			n, fits := v.Int64()
			entries[i], whole, t.truths = n, whole && fits, false
		case starlark.Bool:
			entries[i], whole = prog.Bit(bool(v)), false
		default:
			whole, t.truths = false, false
		}
	}
	if !whole && !t.truths {
		t.among, entries = ps.of(results)
	}
	if t.results = ps.Of(entries); slices.Contains(fails, 1) {
		t.fails = ps.Of(fails)
	}
	return t
}

func (c *compiler) lookUp(t *tabulation, index prog.Reg) value {
	if t.results == nil {
		c.fail()
	}
	if t.fails != nil {
		c.failIf(c.Lookup(t.fails, index))
	}
	switch entry := c.Lookup(t.results, index); {
	case t.among != nil:
		return c.settle(constant{among: t.among, index: entry})
	case t.truths:
		return boolean{entry}
	default:
		return c.integer(entry)
	}
}

// An axis is one thing that an operation's result depends on.
type axis struct {
	reg   prog.Reg // from 0
	size  int64
	value func(i int64) starlark.Value
}

// axesOf takes a value apart. It returns how to put it together for one case, or nil if it is more than constants.
func (c *compiler) axesOf(v value, axes *[]axis, key *[]byte) func(at []int64) starlark.Value {
	var a axis
	switch v := c.settle(v).(type) {
	case integer:
		*key = fmt.Append(*key, " ", v.Range)
		a = axis{c.With(prog.Sub, v.reg, v.Lo), v.Size(), func(i int64) starlark.Value { return starlark.MakeInt64(v.Lo + i) }}
	case axis:
		*key, a = fmt.Append(*key, " ", prog.Range{Hi: v.size - 1}), v
	case boolean:
		*key = append(*key, " bool"...)
		a = axis{v.reg, 2, func(i int64) starlark.Value { return starlark.Bool(i != 0) }}
	case constant:
		*key = fmt.Append(*key, " #", v.among.id)
		a = axis{v.index, int64(len(v.among.values)), func(i int64) starlark.Value { return v.among.values[i] }}
	case tuple:
		*key = fmt.Append(*key, " tuple", len(v))
		parts := make([]func([]int64) starlark.Value, len(v))
		for i := range v {
			if parts[i] = c.axesOf(v[i], axes, key); parts[i] == nil {
				return nil
			}
		}
		return func(at []int64) starlark.Value {
			items := make(starlark.Tuple, len(parts))
			for i, part := range parts {
				items[i] = part(at)
			}
			return items
		}
	default:
		return nil
	}
	n := len(*axes)
	*axes = append(*axes, a)
	return func(at []int64) starlark.Value { return a.value(at[n]) }
}

// countUpTo returns the axis of a register that is from 0 up to n.
func countUpTo(reg prog.Reg, n int64) axis {
	return axis{reg, n, func(i int64) starlark.Value { return starlark.MakeInt64(i) }}
}

// An operation must not keep the slice that it is given.
type operation func(operands []starlark.Value) (starlark.Value, error)

// tabulate applies an operation, which its name identifies, unless its operands have too many cases.
func (c *compiler) tabulate(name string, op operation, operands ...value) (value, bool) {
	return c.tabulateUpTo(mostCases, name, op, operands)
}

func (c *compiler) tabulateUpTo(most int64, name string, op operation, operands tuple) (value, bool) {
	if fixed, ok := c.known(operands); ok {
		result, err := op(fixed.(starlark.Tuple))
		if err != nil {
			c.fail()
		}
		return c.lift(result), true
	}
	var axes []axis
	key, parts := []byte(name), make([]func([]int64) starlark.Value, len(operands))
	for i, v := range operands {
		if parts[i] = c.axesOf(v, &axes, &key); parts[i] == nil {
			return nil, false
		}
	}
	cases, varied := int64(1), 0
	for _, a := range axes {
		// A pool is there already, so one operation on each of its values is never too much.
		if varied += int(prog.Bit(a.size > 1)); a.size > max(most/cases, 1) && (varied > 1 || !isPooled(operands, a)) {
			return nil, false
		}
		cases *= a.size
	}
	t := c.pools.done[string(key)]
	if t == nil {
		c.spend(int(cases / casesToANode))
		results, at, args := make([]starlark.Value, cases), make([]int64, len(axes)), make([]starlark.Value, len(parts))
		for n := range results {
			for i, part := range parts {
				args[i] = part(at)
			}
			if result, err := op(args); err == nil {
				results[n] = result
			}
			for i := len(at) - 1; i >= 0; i-- {
				if at[i]++; at[i] < axes[i].size {
					break
				}
				at[i] = 0
			}
		}
		t = c.pools.tabulation(results)
		c.pools.done[string(key)] = t
	}
	index := c.Const(0)
	for _, a := range axes {
		index = c.Do(prog.Add, c.With(prog.Mul, index, a.size), a.reg)
	}
	return c.lookUp(t, index), true
}

func isPooled(operands tuple, a axis) bool {
	return slices.ContainsFunc(operands, func(v value) bool {
		k, ok := v.(constant)
		return ok && k.index == a.reg
	})
}

// fold is tabulate for an operation that may make a new list, set or dict.
// That stays a constant, until the code is seen to change it.
func (c *compiler) fold(name string, op operation, operands ...value) (value, bool) {
	here := c.here().child(name)
	if here.thawed {
		return nil, false
	}
	made := 0
	v, ok := c.tabulate(name, func(x []starlark.Value) (starlark.Value, error) {
		result, err := op(x)
		if err == nil && result.Type() != "range" {
			if made += starlark.Len(result); made > mostFolded {
				panic(restart(func() { here.thawed = true }))
			}
		}
		return result, err
	}, operands...)
	if k, isConstant := v.(constant); isConstant && k.among.mutable {
		if one, _ := k.among.values[0].(*starlark.List); one != nil && len(k.among.values) == 1 && one.Len() <= mostUnrolled {
			items, _ := c.items(k)
			return c.newList(here, asList, items), true
		}
		k.fresh = here
		return k, true
	}
	return v, ok
}
