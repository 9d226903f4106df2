package script

// What a move returns is ignored. One who writes "return False" or "return 5" expects otherwise,
// but a function that is also a helper may have its reasons, so these are notices.

import (
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/syntax"
)

// returnCheck follows the moves, and the helpers whose results they drop or pass on.
type returnCheck struct {
	*linter
	followed map[visit]bool
	changers map[*resolve.Function]bool
	told     map[*syntax.ReturnStmt]bool
}

// A visit is one way in which a function is called.
type visit struct {
	fn       *resolve.Function
	changed  bool // the step will be made, even if the function returns at once
	returned bool // its result is the move's
}

func (l *linter) checkReturns() {
	r := returnCheck{l, map[visit]bool{}, map[*resolve.Function]bool{}, map[*syntax.ReturnStmt]bool{}}
	for i := range l.Moves {
		r.follow(visit{l.source(&l.Moves[i].Call), false, true})
	}
	for _, start := range l.Starts {
		r.follow(visit{l.source(start.Call), false, false})
	}
}

func (r returnCheck) follow(v visit) {
	if v.fn != nil && !r.followed[v] {
		r.followed[v] = true
		r.block(v, v.fn.Body)
	}
}

// block returns whether the state may have changed on a way that runs off the end of some statements.
func (r returnCheck) block(v visit, body []syntax.Stmt) bool {
	for _, statement := range body {
		inner := v
		switch statement := statement.(type) {
		case *syntax.ReturnStmt:
			r.result(v, statement)
			return false
		case *syntax.IfStmt:
			inner.changed = v.changed || r.changes(statement.Cond)
			then, otherwise := r.block(inner, statement.True), r.block(inner, statement.False)
			v.changed = then || otherwise
		case *syntax.ForStmt:
			v.changed = r.loop(v, statement.Body)
		case *syntax.WhileStmt:
			inner.changed = v.changed || r.changes(statement.Cond)
			v.changed = r.loop(inner, statement.Body)
		case *syntax.ExprStmt:
			// A helper that changes nothing can only have been meant as a test.
			r.follow(visit{r.callee(statement.X), v.changed || !r.changes(statement), false})
			v.changed = v.changed || r.changes(statement)
		case *syntax.AssignStmt:
			v.changed = v.changed || r.changes(statement)
		}
	}
	return v.changed
}

// loop goes round a second time if the first may have changed the state.
func (r returnCheck) loop(v visit, body []syntax.Stmt) bool {
	if r.block(v, body) && !v.changed {
		v.changed = true
		r.block(v, body)
	}
	return v.changed
}

func (r returnCheck) result(v visit, statement *syntax.ReturnStmt) {
	switch e := statement.Result; {
	case r.told[statement]:
	case r.callee(e) != nil:
		r.follow(visit{r.callee(e), v.changed, v.returned})
	case v.changed && mayBeFalse(e):
		r.told[statement] = true
		r.tell(false, statement.Return, "returning False rules nothing out, and changes to the state still count; to stop here, write require(condition)")
	case v.returned && mayBeNumber(e, v.fn):
		r.told[statement] = true
		r.tell(false, syntax.Start(e), "what a move returns is ignored; if this is its cost, write pay(n)")
	}
}

// callee returns the def that an expression calls, or nil.
func (r returnCheck) callee(e syntax.Node) *resolve.Function {
	if call, ok := e.(*syntax.CallExpr); ok {
		return r.defs[firstBinding(call.Fn)]
	}
	return nil
}

// changes reports whether some code assigns to a field or an item, or calls something that does.
func (r returnCheck) changes(code syntax.Node) bool {
	for node := range within[syntax.Node](code) {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			for target := range within[syntax.Node](node.LHS) {
				switch target.(type) {
				case *syntax.DotExpr, *syntax.IndexExpr:
					return true
				}
			}
		case *syntax.CallExpr:
			method, ok := node.Fn.(*syntax.DotExpr)
			if r.isChanger(r.callee(node)) || ok && isNamed(method.Name, "add", "append", "clear", "discard", "extend", "insert", "pop", "remove", "update") {
				return true
			}
		}
	}
	return false
}

func (r returnCheck) isChanger(fn *resolve.Function) bool {
	if _, known := r.changers[fn]; !known && fn != nil {
		r.changers[fn] = false // in case it calls itself
		r.changers[fn] = slices.ContainsFunc(fn.Body, func(statement syntax.Stmt) bool { return r.changes(statement) })
	}
	return r.changers[fn]
}

func mayBeFalse(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.ParenExpr:
		return mayBeFalse(e.X)
	case *syntax.CondExpr:
		return mayBeFalse(e.True) || mayBeFalse(e.False)
	case *syntax.UnaryExpr:
		return e.Op == syntax.NOT
	case *syntax.BinaryExpr:
		return comparisons[e.Op] != 0 || (e.Op == syntax.AND || e.Op == syntax.OR) && mayBeFalse(e.Y)
	case *syntax.CallExpr:
		return isNamed(e.Fn, "all", "any")
	}
	return isNamed(e, "False")
}

func mayBeNumber(e syntax.Expr, in *resolve.Function) bool {
	switch e := e.(type) {
	case *syntax.Literal:
		return e.Token == syntax.INT || e.Token == syntax.FLOAT
	case *syntax.Ident:
		return firstBinding(e) != nil && (len(in.Params) == 0 || firstBinding(e) != in.Locals[0].First)
	case *syntax.ParenExpr:
		return mayBeNumber(e.X, in)
	case *syntax.CondExpr:
		return mayBeNumber(e.True, in) || mayBeNumber(e.False, in)
	case *syntax.UnaryExpr:
		return e.Op != syntax.NOT
	case *syntax.BinaryExpr:
		return comparisons[e.Op] == 0 && e.Op != syntax.AND && e.Op != syntax.OR
	case *syntax.IndexExpr:
		return mayBeNumber(e.X, in)
	case *syntax.DotExpr:
		return true
	case *syntax.CallExpr:
		return isNamed(e.Fn, "abs", "int", "len", "max", "min", "sum")
	}
	return false
}
