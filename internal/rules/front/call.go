package front

// Every call is inlined, so each helper is specialised to its arguments. Starlark has no recursion.

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/rules/prog"
)

const deepestCall = 200

type frame struct {
	*closure
	locals []*cell
	end    *label
	site   *site
	caller *frame
	depth  int
	use    use
}

// A use is what a call's result is wanted for. Results of several types can be merged only if that is little.
type use uint8

const (
	forValue use = iota
	forTruth
	forNothing
)

// arguments are those of one call.
type arguments struct {
	positional []value
	names      []string
	named      []value
}

func (c *compiler) callExpr(e *syntax.CallExpr) value {
	fn := c.eval(e.Fn)
	if c.builtinName(fn) == "require" && c.inMove && isPlainRequire(e) {
		c.test(e.Args[0], true, func(unmet prog.Reg) { c.escapeIf(unmet, c.reject) })
		return c.none
	} else if total, ok := c.reduce(c.builtinName(fn), e); ok {
		return total
	}
	var (
		args   arguments
		spread value
	)
	for _, arg := range e.Args {
		named, _ := arg.(*syntax.BinaryExpr)
		switch star, _ := arg.(*syntax.UnaryExpr); {
		case named != nil && named.Op == syntax.EQ:
			args.names, args.named = append(args.names, named.X.(*syntax.Ident).Name), append(args.named, c.eval(named.Y))
		case star != nil && star.Op == syntax.STAR:
			spread = c.eval(star.X)
		case star != nil && star.Op == syntax.STARSTAR:
			c.spreadNamed(&args, c.eval(star.X))
		default:
			if name := c.builtinName(fn); slices.Contains(iterating, name) && (len(e.Args) == 1 || name != "min" && name != "max") {
				c.iterables[arg] = true
			}
			if c.builtinName(fn) == "require" && len(args.positional) == 1 {
				args.positional = append(args.positional, c.reason(arg))
			} else {
				args.positional = append(args.positional, c.evalOrNone(arg))
			}
		}
	}
	if c.at(e, e.Lparen); spread != nil { // it is read only at the call
		items, ok := c.items(c.indexable(spread))
		if name := c.builtinName(fn); !ok && (name == "min" || name == "max") && len(args.positional) > 1 {
			args.positional = []value{c.prelude("joined", tuple(c.solidAll(args.positional)), spread)}
		} else if !ok {
			panic(gap("spreading a list whose length depends on the state"))
		}
		args.positional = append(args.positional, items...)
	}
	return c.call(fn, args)
}

func (c *compiler) spreadNamed(args *arguments, d value) {
	if c.typeOf(d) != "dict" {
		c.fail()
	}
	keys, ok := c.items(c.indexable(d))
	names, fixed := c.known(tuple(keys))
	if !ok || !fixed {
		panic(gap("spreading a dict whose keys depend on the state"))
	}
	for i, name := range names.(starlark.Tuple) {
		text, ok := name.(starlark.String)
		if !ok || slices.Contains(args.names, string(text)) {
			c.fail()
		}
		args.names, args.named = append(args.names, string(text)), append(args.named, c.index(d, keys[i]))
	}
}

// builtinName returns the name of a built-in function that is no method, or "".
func (c *compiler) builtinName(fn value) string {
	if k, ok := fn.(constant); ok && k.among.kind == "builtin_function_or_method" && len(k.among.values) == 1 {
		if builtin, ok := k.among.values[0].(*starlark.Builtin); ok && builtin.Receiver() == nil {
			return builtin.Name()
		}
	}
	return ""
}

func (c *compiler) solidAll(values []value) (all []value) {
	for _, v := range values {
		all = append(all, c.solid(v))
	}
	return all
}

func (c *compiler) call(fn value, args arguments) value {
	if c.typeOf(fn) != "function" && c.builtinName(fn) != "require" {
		args.positional = c.solidAll(args.positional)
	}
	switch fn := fn.(type) {
	case *closure:
		return c.inline(fn, args)
	case intrinsic:
		return c.intrinsic(string(fn), args.positional)
	case *method:
		return c.callMethod(fn, args)
	case constant:
		switch one, fixed := c.known(fn); one := one.(type) {
		case *starlark.Function:
			return c.inline(c.closureOf(one), args)
		case *starlark.Builtin:
			if one.Receiver() != nil {
				return c.callMethod(&method{c.lift(one.Receiver()), one.Name()}, args)
			}
			return c.callBuiltin(one, args)
		default:
			if !fixed {
				return c.byCase(fn, func(one value) value { return c.call(one, args) })
			}
		}
	}
	c.fail()
	return nil
}

// closure makes a function that is defined in another.
func (c *compiler) closure(def *resolve.Function) *closure {
	fn := &closure{Function: def, defaults: map[string]value{}, inPrelude: c.frame.inPrelude}
	for _, param := range def.Params {
		if optional, ok := param.(*syntax.BinaryExpr); ok {
			fn.defaults[optional.X.(*syntax.Ident).Name] = c.eval(optional.Y)
		}
	}
	for _, outer := range def.FreeVars {
		fn.free = append(fn.free, c.cellOf(&syntax.Ident{Binding: outer}))
	}
	return fn
}

// closureOf is closure for a function that the file made as it loaded.
func (c *compiler) closureOf(made *starlark.Function) *closure {
	at := made.Position()
	fn := &closure{Function: c.definitions[[2]int32{at.Line, at.Col}], defaults: map[string]value{}}
	for i := range made.NumParams() {
		if name, _ := made.Param(i); made.ParamDefault(i) != nil {
			fn.defaults[name] = c.lift(made.ParamDefault(i))
		}
	}
	for i := range made.NumFreeVars() {
		captured := c.newCell()
		if v := c.relyOn(func() starlark.Value { _, v := made.FreeVar(i); return v }); v != nil {
			captured.value = c.lift(v)
		}
		fn.free = append(fn.free, captured)
	}
	return fn
}

func (c *compiler) inline(fn *closure, args arguments) value {
	outer := c.scope
	for f := c.frame; f != nil && !fn.inPrelude; f = f.caller {
		if f.Function == fn.Function {
			c.fail() // recursion
		}
	}
	f := &frame{closure: fn, site: c.here().child(fn.Function), caller: c.frame, depth: c.frame.depth + 1}
	if !fn.inPrelude {
		f.use = c.uses[c.node]
	}
	if f.depth > deepestCall {
		panic(gap("calls nested so deep"))
	}
	for range fn.Locals {
		f.locals = append(f.locals, c.newCell())
	}
	c.frame = f
	c.bind(args)
	result := c.block(func(end *label) value {
		f.end = end
		defer f.retire()
		c.run(fn.Body)
		return c.none
	})
	c.scope = outer
	return result
}

// retire spares the variables of a function that has returned from being merged, unless an inner one can see them.
func (f *frame) retire() {
	for i, local := range f.Locals {
		f.locals[i].retired = local.Scope != resolve.Cell
	}
}

// bind gives the new frame's parameters their values.
func (c *compiler) bind(args arguments) {
	rest, starred, used := args.positional, false, make([]bool, len(args.names))
	for _, param := range c.frame.Params {
		var (
			name *syntax.Ident
			v    value
		)
		switch param := param.(type) {
		case *syntax.Ident:
			name = param
		case *syntax.BinaryExpr:
			name = param.X.(*syntax.Ident)
		case *syntax.UnaryExpr:
			if starred = true; param.Op == syntax.STARSTAR {
				panic(gap("a function that takes **kwargs"))
			} else if param.X != nil {
				c.cellOf(param.X.(*syntax.Ident)).value, rest = c.weighed(c.solidAll(rest)), nil
			}
			continue
		}
		switch at := slices.Index(args.names, name.Name); {
		case len(rest) > 0 && !starred:
			v, rest = rest[0], rest[1:]
		case at >= 0:
			v, used[at] = args.named[at], true
		case c.frame.defaults[name.Name] != nil:
			v = c.frame.defaults[name.Name]
		case c.frame.inPrelude && param != syntax.Expr(name):
			v = c.eval(param.(*syntax.BinaryExpr).Y)
		default:
			c.fail()
		}
		c.cellOf(name).value = v
	}
	if len(rest) > 0 || slices.Contains(used, false) {
		c.fail()
	}
}
