package front

import (
	"math/big"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// at notes the node that is being compiled, which is the site of what it makes.
func (c *compiler) at(node any, position syntax.Position) {
	if c.node = node; !c.frame.inPrelude {
		c.line = int(position.Line)
	}
}

func (c *compiler) eval(e syntax.Expr) value { return c.solid(c.evalOrNone(e)) }

// evalFor gives only as much of a value as is wanted.
func (c *compiler) evalFor(wanted use, e syntax.Expr) value {
	for paren, ok := e.(*syntax.ParenExpr); ok; paren, ok = e.(*syntax.ParenExpr) {
		e = paren.X
	}
	if logic, ok := e.(*syntax.BinaryExpr); ok && wanted != forValue && (logic.Op == syntax.AND || logic.Op == syntax.OR) {
		return c.shortCircuit(logic, wanted)
	}
	c.uses[e] = wanted
	switch v := c.evalOrNone(e); wanted {
	case forTruth:
		return boolean{c.truth(v)}
	case forNothing:
		return c.none
	default:
		return v
	}
}

// evalOrNone is eval where the value may be nullable.
func (c *compiler) evalOrNone(e syntax.Expr) value {
	c.spend(1)
	if !c.frame.inPrelude {
		c.nodes++
	}
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return c.evalOrNone(e.X)
	case *syntax.Ident:
		return c.read(e)
	case *syntax.Literal:
		return c.literal(e)
	case *syntax.TupleExpr:
		return c.weighed(c.evalAll(e.List))
	case *syntax.ListExpr:
		items := c.evalAll(e.List)
		c.at(e, e.Lbrack)
		return c.newList(c.here(), asList, items)
	case *syntax.DictExpr:
		return c.dictionary(e)
	case *syntax.Comprehension:
		return c.comprehension(e)
	case *syntax.LambdaExpr:
		return c.closure(e.Function.(*resolve.Function))
	case *syntax.CallExpr:
		var result value
		c.sharable(func() { result = c.callExpr(e) })
		return result
	case *syntax.CondExpr:
		return c.block(func(end *label) value {
			c.provided(e.Cond, func() { c.jump(end, c.evalOrNone(e.True)) })
			return c.evalOrNone(e.False)
		})
	case *syntax.UnaryExpr:
		if e.Op == syntax.NOT {
			return boolean{c.Not(c.truth(c.evalFor(forTruth, e.X)))}
		}
		x := c.eval(e.X)
		c.at(e, e.OpPos)
		return c.unary(e.Op, x)
	case *syntax.BinaryExpr:
		if e.Op == syntax.AND || e.Op == syntax.OR {
			return c.shortCircuit(e, forValue)
		}
		x, y := c.evalOrNone(e.X), c.evalOrNone(e.Y)
		c.at(e, e.OpPos)
		return c.binary(e.Op, x, y)
	case *syntax.DotExpr:
		x := c.eval(e.X)
		c.at(e, e.Dot)
		return c.attribute(x, e.Name.Name)
	case *syntax.IndexExpr:
		x, i := c.eval(e.X), c.eval(e.Y)
		c.at(e, e.Lbrack)
		return c.index(x, i)
	case *syntax.SliceExpr:
		parts := c.evalAll([]syntax.Expr{e.X, e.Lo, e.Hi, e.Step})
		c.at(e, e.Lbrack)
		c.tellsPairs(parts[0])
		if v, ok := c.fold("slice", func(x []starlark.Value) (starlark.Value, error) { return c.folder.Slice(x[0], x[1], x[2], x[3]) }, parts...); ok {
			return v
		}
		return c.prelude("slice", parts...)
	}
	panic(gap("this expression"))
}

func (c *compiler) evalAll(exprs []syntax.Expr) []value {
	values := make([]value, len(exprs))
	for i, e := range exprs {
		if values[i] = c.none; e != nil {
			values[i] = c.eval(e)
		}
	}
	return values
}

// weighed keeps out a tuple that is nested so deep, or holds another so often, that hashing it is an error.
func (c *compiler) weighed(t tuple) tuple {
	const heaviest = 900
	weight := 0
	for pending := []tuple{t}; len(pending) > 0; pending = pending[1:] {
		for _, item := range pending[0] {
			if inner, ok := item.(tuple); ok {
				pending, weight = append(pending, inner), weight+1
			}
		}
		if weight > heaviest {
			panic(gap("a tuple that holds so many others"))
		}
	}
	c.spend(weight / changesToANode)
	return t
}

func (c *compiler) literal(e *syntax.Literal) value {
	switch v := e.Value.(type) {
	case int64:
		return c.integer(c.Const(v))
	case *big.Int:
		return c.lift(starlark.MakeBigInt(v))
	case float64:
		return c.lift(starlark.Float(v))
	}
	if e.Token == syntax.BYTES {
		return c.lift(starlark.Bytes(e.Value.(string)))
	}
	return c.lift(starlark.String(e.Value.(string)))
}

func (c *compiler) cellOf(name *syntax.Ident) *cell {
	binding := name.Binding.(*resolve.Binding)
	if binding.Scope == resolve.Free {
		return c.frame.free[binding.Index]
	}
	return c.frame.locals[binding.Index]
}

func (c *compiler) read(name *syntax.Ident) value {
	var v starlark.Value
	switch scope := name.Binding.(*resolve.Binding).Scope; {
	case (scope == resolve.Global || scope == resolve.Predeclared) && c.frame.inPrelude:
		if fn := preludeFunction(name.Name); fn != nil {
			return fn
		}
		return intrinsic(name.Name)
	case scope == resolve.Global:
		if picked := c.varied(name.Name); picked != nil {
			return picked
		}
		v = c.relyOn(func() starlark.Value { return c.Globals[name.Name] })
	case scope == resolve.Predeclared || scope == resolve.Universal:
		if v = c.Predeclared[name.Name]; v == nil {
			v = starlark.Universe[name.Name]
		}
	default:
		c.at(c.node, name.NamePos)
		return c.bound(c.cellOf(name).value)
	}
	if v == nil {
		c.fail()
	}
	return c.lift(v)
}

// bound returns what a variable holds, once that is sure to be something.
func (c *compiler) bound(v value) value {
	switch v := v.(type) {
	case nil:
		c.fail()
	case maybe:
		c.failIf(c.Not(v.present))
		return c.bound(v.value)
	case poison:
		panic(v.cause)
	}
	return v
}

func (c *compiler) newDict() dict {
	d := dict{c.newList(c.here().child("keys"), asList, nil), c.newList(c.here().child("values"), asList, nil), c.none}
	if at := c.here().child("index"); c.watched != nil {
		at.inMemory = true
		d.index = c.newList(at, asList, []value{c.number(0)})
	}
	return d
}

func (c *compiler) dictionary(e *syntax.DictExpr) value {
	c.at(e, e.Lbrace)
	d := c.newDict()
	for _, entry := range e.List {
		entry := entry.(*syntax.DictEntry)
		key, v := c.eval(entry.Key), c.eval(entry.Value)
		c.at(entry, entry.Colon)
		c.failIf(c.contains(d, key)) // a literal may not repeat a key
		c.push(d.keys, c.key(key))
		c.push(d.values, v)
		c.prelude("rehash", d)
	}
	return d
}

func (c *compiler) comprehension(e *syntax.Comprehension) (result value) {
	if c.at(e, e.Lbrack); e.Curly {
		result = c.newDict()
	} else {
		result = c.newList(c.here(), asList, nil)
	}
	c.clauses(e.Clauses, func() {
		if entry, ok := e.Body.(*syntax.DictEntry); ok {
			key, v := c.eval(entry.Key), c.eval(entry.Value)
			c.at(entry, entry.Colon)
			c.setIndex(result, key, v)
		} else {
			c.push(result.(list), c.eval(e.Body))
		}
	})
	return result
}

func (c *compiler) clauses(clauses []syntax.Node, body func()) {
	if len(clauses) == 0 {
		body()
		return
	}
	rest := func() { c.clauses(clauses[1:], body) }
	switch clause := clauses[0].(type) {
	case *syntax.IfClause:
		c.provided(clause.Cond, rest)
	case *syntax.ForClause:
		c.iterables[clause.X] = true
		items := c.eval(clause.X)
		c.at(clause, clause.For)
		c.each(items, true, func(item value) {
			c.assign(clause.Vars, item)
			rest()
		})
	}
}
