package front

import (
	"go.starlark.net/resolve"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A turn is where break and continue lead.
type turn struct{ end, next *label }

func (c *compiler) run(body []syntax.Stmt) {
	for _, stmt := range body {
		c.sharable(func() { c.execute(stmt) })
	}
}

func (c *compiler) execute(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		c.evalFor(forNothing, s.X)
	case *syntax.AssignStmt:
		c.assignment(s)
	case *syntax.DefStmt:
		c.assign(s.Name, c.closure(s.Function.(*resolve.Function)))
	case *syntax.ReturnStmt:
		if s.Result == nil {
			c.jump(c.frame.end, c.none)
		}
		c.jump(c.frame.end, c.evalFor(c.frame.use, s.Result))
	case *syntax.BranchStmt:
		switch s.Token {
		case syntax.BREAK:
			c.jump(c.turn.end, nil)
		case syntax.CONTINUE:
			c.jump(c.turn.next, nil)
		}
	case *syntax.IfStmt:
		if len(s.False) == 0 {
			c.provided(s.Cond, func() { c.run(s.True) })
			return
		}
		c.block(func(end *label) value {
			c.provided(s.Cond, func() {
				c.run(s.True)
				c.jump(end, nil)
			})
			c.run(s.False)
			return nil
		})
	case *syntax.ForStmt:
		c.iterables[s.X] = true
		items := c.eval(s.X)
		c.at(s, s.For)
		c.breakable(func(end *label) {
			c.each(items, !c.frame.inPrelude || !c.isUnordered(s.X), func(item value) {
				c.assign(s.Vars, item)
				c.takeTurn(end, s.Body)
			})
		})
	case *syntax.WhileStmt:
		c.at(s, s.While)
		c.breakable(func(end *label) {
			c.loop(endless, func(*label) {
				c.test(s.Cond, true, func(unmet prog.Reg) { c.jumpIf(unmet, end, nil) })
				c.takeTurn(end, s.Body)
			})
		})
	default:
		panic(gap("this statement"))
	}
}

// isUnordered reports whether the prelude has said that a loop's order does not matter, as in "for x in _any_order(xs)".
func (*compiler) isUnordered(items syntax.Expr) bool {
	call, _ := items.(*syntax.CallExpr)
	if call == nil {
		return false
	}
	name, _ := call.Fn.(*syntax.Ident)
	return name != nil && name.Name == "_any_order"
}

func (c *compiler) breakable(loop func(end *label)) {
	c.block(func(end *label) value {
		loop(end)
		return nil
	})
}

func (c *compiler) takeTurn(end *label, body []syntax.Stmt) {
	outer := c.turn
	c.nodes++
	c.block(func(next *label) value {
		c.turn = turn{end, next}
		c.run(body)
		return nil
	})
	c.turn = outer
}

func (c *compiler) assignment(s *syntax.AssignStmt) {
	if s.Op == syntax.EQ {
		v := c.evalOrNone(s.RHS)
		c.isLast = s == c.last && c.frame.depth == 1
		c.assign(s.LHS, v)
		c.isLast = false
		return
	}
	apply := func(old value) value {
		y, op := c.eval(s.RHS), s.Op-syntax.PLUS_EQ+syntax.PLUS
		switch c.at(s, s.OpPos); {
		case op == syntax.PLUS && c.typeOf(old) == "list":
			c.prelude("list_extend", c.mutable(old), y)
		case op == syntax.PIPE && c.typeOf(old) == "dict":
			c.prelude("unite_into", c.mutable(old), y)
		default:
			return c.binary(op, old, y)
		}
		return old
	}
	target := s.LHS
	for paren, ok := target.(*syntax.ParenExpr); ok; paren, ok = target.(*syntax.ParenExpr) {
		target = paren.X
	}
	switch target := target.(type) {
	case *syntax.IndexExpr:
		x, i := c.eval(target.X), c.eval(target.Y)
		c.at(target, target.Lbrack)
		v := apply(c.index(x, i))
		c.at(target, target.Lbrack)
		c.setIndex(x, i, v)
	case *syntax.DotExpr:
		x := c.eval(target.X)
		v := apply(c.solid(c.attribute(x, target.Name.Name)))
		c.at(target, target.Dot)
		c.setField(x, target.Name.Name, v)
	default:
		c.assign(target, apply(c.eval(target)))
	}
}

func (c *compiler) assign(target syntax.Expr, v value) {
	if _, isName := target.(*syntax.Ident); !isName {
		v = c.solid(v)
	}
	switch target := target.(type) {
	case *syntax.ParenExpr:
		c.assign(target.X, v)
	case *syntax.Ident:
		c.set(c.cellOf(target), v)
	case *syntax.IndexExpr:
		x, i := c.eval(target.X), c.eval(target.Y)
		c.at(target, target.Lbrack)
		c.setIndex(x, i, v)
	case *syntax.DotExpr:
		x := c.eval(target.X)
		c.at(target, target.Dot)
		c.setField(x, target.Name.Name, v)
	case *syntax.TupleExpr:
		c.assignAllOf(target, target.List, v)
	case *syntax.ListExpr:
		c.assignAllOf(target, target.List, v)
	}
}

func (c *compiler) assignAllOf(node syntax.Expr, targets []syntax.Expr, v value) {
	c.isLast = false
	c.at(node, syntax.Start(node))
	for i, item := range c.exactly(len(targets), c.indexable(v)) {
		c.assign(targets[i], item)
	}
}

// indexable returns an iterable as something that item can read.
func (c *compiler) indexable(v value) value {
	switch it := v.(type) {
	case constant:
		return c.sequenceOf(it)
	case dict:
		return it.keys
	case bitSet:
		return c.copyOf(c.here().child("indexable"), asList, v, unchanged)
	case list:
		if it.flavour == asText {
			c.fail()
		}
	}
	return v
}

// exactly returns the items of a sequence that must have so many.
func (c *compiler) exactly(n int, sequence value) []value {
	c.failIf(c.With(prog.Unequal, c.length(sequence), int64(n)))
	if l, ok := sequence.(list); ok && l.virtual != nil {
		// Where there are that many, every one that may be missing is there.
		if items := c.itemsOn(l.virtual, nil); len(items) == n {
			all := make([]value, n)
			for i := range all {
				all[i] = c.bound(items[i])
			}
			return all
		}
	}
	items := make([]value, n)
	for i := range items {
		items[i] = c.item(sequence, c.Const(int64(i)))
	}
	return items
}
