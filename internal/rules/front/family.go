package front

// One code can serve a family of like scripts. The word at prog.Member says which is in hand,
// and a global that differs among them is a constant which that word picks.

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

// NewForFamily returns a compiler for scripts that are each like the first. It cannot make flat code.
func NewForFamily(family []*script.Script) *Compiler {
	c := New(family[0])
	c.family, c.varying = family, map[string]*tabulation{}
	return c
}

func (c *compiler) loadMember() {
	if c.family != nil {
		c.member = c.Load(0, prog.Member, prog.Range{Hi: int64(len(c.family) - 1)})
	}
}

// varied returns a global's value if that differs within the family, and otherwise nil.
func (c *compiler) varied(name string) value {
	t, known := c.varying[name]
	if !known && c.family != nil {
		var column []starlark.Value
		for _, s := range c.family {
			column = append(column, s.Globals[name])
		}
		if slices.ContainsFunc(column[1:], func(v starlark.Value) bool { return !script.Alike(column[0], v) }) {
			if slices.ContainsFunc(column, func(v starlark.Value) bool { return !script.IsData(v) }) {
				panic(abandon("a global that differs in more than data"))
			}
			t = c.pools.tabulation(column)
		}
		c.varying[name] = t
	}
	if t == nil {
		return nil
	}
	return c.lookUp(t, c.member)
}
