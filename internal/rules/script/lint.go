package script

// Some slips are legal Starlark, and would only show as a wrong answer. Those that
// are certain are refused. What may be meant, or cannot change an answer, gets a notice.

import (
	"cmp"
	"iter"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A linter gathers what a loaded file is unlikely to have meant.
type linter struct {
	*Script
	functions map[place]*resolve.Function
	defs      map[*syntax.Ident]*resolve.Function // by the first binding of their names
	examined  map[*resolve.Function]bool
	refusal   *Error
}

// A place is a line and a column.
type place [2]int32

func placeOf(at syntax.Position) place { return place{at.Line, at.Col} }

// lint returns the first certain slip, and gives notice of others.
func (s *Script) lint() *Error {
	l := &linter{Script: s, functions: map[place]*resolve.Function{}, defs: map[*syntax.Ident]*resolve.Function{}, examined: map[*resolve.Function]bool{}}
	for node := range within[syntax.Node](s.Tree) {
		if fn := functionOf(node); fn != nil {
			l.functions[placeOf(fn.Pos)] = fn
		}
		switch node := node.(type) {
		case *syntax.DefStmt:
			l.defs[firstBinding(node.Name)] = functionOf(node)
		case *syntax.ExprStmt:
			l.checkUnused(node.X)
		}
	}
	for i := range s.Moves {
		l.checkChange(&s.Moves[i].Call)
	}
	l.checkChange(s.Canonical)
	for _, test := range slices.Concat(s.Goals, s.Forbids) {
		l.checkTest(test)
	}
	l.checkReturns()
	l.checkTwins()
	l.checkName("goal", len(s.Goals)+len(s.GoalPatterns) > 0)
	l.checkName("forbid", len(s.Forbids) > 0)
	l.checkName("estimate", s.Estimate != nil)
	l.checkName("canonical", s.Canonical != nil)
	l.checkName("show", s.Show != nil)
	return l.refusal
}

func (l *linter) tell(certain bool, at syntax.Position, format string, args ...any) {
	if slip := l.Errorf(int(at.Line), format, args...); certain {
		l.refusal = cmp.Or(l.refusal, slip)
	} else if l.refusal == nil {
		l.notify(slip.Error())
	}
}

// source returns the def or the lambda that made a call's function, or nil.
func (l *linter) source(c *Call) *resolve.Function {
	if c != nil {
		if value, ok := c.Fn.(*starlark.Function); ok {
			return l.functions[placeOf(value.Position())]
		}
	}
	return nil
}

// definition returns a call's source, but only once, since many moves share one.
func (l *linter) definition(c *Call) *resolve.Function {
	fn := l.source(c)
	if l.examined[fn] {
		return nil
	}
	l.examined[fn] = true
	return fn
}

func (l *linter) checkUnused(e syntax.Expr) {
	if compared, ok := e.(*syntax.BinaryExpr); ok && compared.Op == syntax.EQL {
		l.tell(true, compared.OpPos, "the result of this == is not used; did you mean =, return or require?")
	} else if ok && comparisons[compared.Op] != 0 {
		l.tell(true, compared.OpPos, "the result of this %s is not used; did you mean return or require?", compared.Op)
	}
}

// checkChange looks at a move or at canonical, which costs only speed by doing nothing.
func (l *linter) checkChange(c *Call) {
	fn := l.definition(c)
	if fn == nil || !returnsValue(fn) || mayChange(fn) {
		return
	}
	// A move that is meant to do nothing may give back None, its state, or what require does.
	computed := find(fn.Body, func(r *syntax.ReturnStmt) bool {
		if name, ok := r.Result.(*syntax.Ident); ok {
			return firstBinding(name) != nil && (len(fn.Locals) == 0 || firstBinding(name) != fn.Locals[0].First || assigns(fn))
		}
		call, ok := r.Result.(*syntax.CallExpr)
		return r.Result != nil && (!ok || !isNamed(call.Fn, "require", "pay", "choose", "print", "fail"))
	})
	l.tell(computed != nil && c != l.Canonical, fn.Pos,
		"%s returns a value, which is ignored, and changes nothing; assign to the state's fields, as in s.x = 1", c.Role)
}

// checkTest looks at a goal or a forbid, which without a return may still be a stub, or there to print or to fail.
func (l *linter) checkTest(c *Call) {
	fn := l.definition(c)
	if fn == nil || returnsValue(fn) {
		return
	}
	reach := fn.Body
	if mayChange(fn) {
		reach = l.Tree.Stmts
	}
	speaks := find(reach, func(name *syntax.Ident) bool { return isNamed(name, "print", "fail") }) != nil
	works := find(fn.Body, func(e *syntax.ExprStmt) bool { _, comment := e.X.(*syntax.Literal); return !comment }) != nil
	if certain := !speaks && (works || assigns(fn)); certain || !mayChange(fn) {
		l.tell(certain, fn.Pos, "this %s returns nothing, so it never holds; return True or False", c.Role)
	}
}

// checkName looks for "def forbid(s)". The other roles, if lost, leave no wrong answer.
func (l *linter) checkName(role string, declared bool) {
	fn, ok := l.Globals[role].(*starlark.Function)
	if !ok || declared {
		return
	}
	use := find(l.Tree.Stmts, func(name *syntax.Ident) bool { return name.Name == role && firstBinding(name) != name })
	l.tell(role == "forbid" && use == nil, fn.Position(), "a function named %s declares nothing; give it another name, and call %[1]s(that_name)", role)
}

// functionOf returns the function that a def or a lambda makes, or else nil.
func functionOf(node syntax.Node) *resolve.Function {
	switch node := node.(type) {
	case *syntax.DefStmt:
		return node.Function.(*resolve.Function)
	case *syntax.LambdaExpr:
		return node.Function.(*resolve.Function)
	}
	return nil
}

// within lists the nodes of a type in some trees, each before those inside it.
func within[N, Tree syntax.Node](trees ...Tree) iter.Seq[N] {
	return func(yield func(N) bool) {
		more := true
		for _, tree := range trees {
			syntax.Walk(tree, func(node syntax.Node) bool {
				if n, ok := node.(N); ok && more {
					more = yield(n)
				}
				return more
			})
		}
	}
}

// find returns the first node of a type, within some statements, that passes a test, or nil.
func find[N syntax.Node](body []syntax.Stmt, test func(N) bool) (none N) {
	for node := range within[N](body...) {
		if test(node) {
			return node
		}
	}
	return none
}

func returnsValue(fn *resolve.Function) bool {
	return find(fn.Body, func(r *syntax.ReturnStmt) bool { return r.Result != nil }) != nil
}

func assigns(fn *resolve.Function) bool {
	return find(fn.Body, func(*syntax.AssignStmt) bool { return true }) != nil
}

func isNamed(e syntax.Expr, names ...string) bool {
	name, ok := e.(*syntax.Ident)
	return ok && slices.Contains(names, name.Name)
}

// mayChange reports whether a function assigns to more than a name, or calls more than a built-in.
func mayChange(fn *resolve.Function) bool {
	return find(fn.Body, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			_, plain := node.LHS.(*syntax.Ident)
			return !plain
		case *syntax.CallExpr:
			name, ok := node.Fn.(*syntax.Ident)
			return !ok || name.Binding.(*resolve.Binding).First != nil
		}
		return false
	}) != nil
}

// firstBinding returns where a name was first bound, or nil if node is no name of the file's own.
func firstBinding(node syntax.Node) *syntax.Ident {
	if name, ok := node.(*syntax.Ident); ok {
		if binding, ok := name.Binding.(*resolve.Binding); ok {
			return binding.First
		}
	}
	return nil
}
