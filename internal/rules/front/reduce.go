package front

// A list that is written only to be counted or added up, as in all([... for ...]), is never made.

import (
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/rules/prog"
)

// reduce compiles such a call of a built-in, or reports that this is none.
func (c *compiler) reduce(name string, call *syntax.CallExpr) (value, bool) {
	if c.flat || len(call.Args) != 1 || name != "len" && name != "sum" && name != "all" && name != "any" {
		return nil, false
	}
	e, _ := call.Args[0].(*syntax.Comprehension)
	here := c.frame.site.child(call).child("reduce")
	if e == nil || e.Curly || here.thawed {
		return nil, false
	}
	total := c.newCell()
	if total.value = c.number(0); name == "all" || name == "any" {
		total.value = c.truthOf(name == "all")
	}
	c.clauses(e.Clauses, func() {
		item := c.eval(e.Body)
		c.at(call, call.Lparen)
		if _, isNumber := c.numberOf(item); !isNumber && name != "len" { // it might yet be changed
			panic(restart(func() { here.thawed = true }))
		}
		c.set(total, c.accumulate(name, total.value, item))
	})
	if total.retired = true; name == "len" {
		return c.integer(c.counted(total.value)), true
	}
	return total.value, true
}

func (c *compiler) accumulate(name string, total, item value) value {
	switch name {
	case "len":
		return c.integer(c.With(prog.Add, c.counted(total), 1))
	case "all":
		return boolean{c.Do(prog.And, c.truth(total), c.truth(item))}
	case "any":
		return boolean{c.Do(prog.Or, c.truth(total), c.truth(item))}
	}
	n, _ := c.numberOf(item)
	return c.integer(c.arithmetic(prog.Add, c.whole(total), n))
}

// counted returns a count of turns, which the fuel keeps from growing far.
func (c *compiler) counted(turns value) prog.Reg {
	n := c.whole(turns)
	c.Narrow(n, prog.Range{Hi: 1 << 40})
	return n
}
