package script

import (
	"slices"

	"go.starlark.net/syntax"
)

// latentHabits returns the habits that parse, but are sure to fail if they are ever run.
// They may not be, so on their own they are no reason to refuse a file.
func (s *Script) latentHabits(tree *syntax.File) (habits []*Error) {
	add := func(at syntax.Position, message string) {
		if len(habits) < mostFaults {
			habits = append(habits, s.Errorf(int(at.Line), "%s", withAdvice(message)))
		}
	}
	texts := stringVariables(tree)
	loopsOver := func(e syntax.Expr) {
		if isString(e) || texts[firstBinding(e)] {
			add(syntax.Start(e), "string is not iterable")
		}
	}
	for node := range within[syntax.Node](tree) {
		switch node := node.(type) {
		case *syntax.ForStmt:
			loopsOver(node.X)
		case *syntax.ForClause:
			loopsOver(node.X)
		case *syntax.CallExpr:
			if method, ok := node.Fn.(*syntax.DotExpr); ok && isNamed(method.Name, "sort", "reverse", "copy", "ljust", "rjust", "center", "zfill") {
				add(method.Dot, "Starlark has no ."+method.Name.Name+" method")
			} else if callsBuiltin(node, "list", "set", "tuple", "sorted", "reversed", "enumerate", "zip", "choose") {
				loopsOver(node.Args[0])
			}
		case *syntax.DefStmt:
			if call := find(node.Body, func(c *syntax.CallExpr) bool { return firstBinding(c.Fn) == node.Name }); call != nil {
				add(call.Lparen, "function "+node.Name.Name+" called recursively")
			}
		}
	}
	slices.SortStableFunc(habits, byLine)
	return habits
}

// stringVariables returns the first bindings of the names that are only ever given a string.
func stringVariables(tree *syntax.File) map[*syntax.Ident]bool {
	given, rebound := map[*syntax.Ident]bool{}, []syntax.Expr{}
	for node := range within[syntax.Node](tree) {
		switch node := node.(type) {
		case *syntax.AssignStmt:
			if name := firstBinding(node.LHS); name == node.LHS && isString(node.RHS) {
				given[name] = true
			} else {
				rebound = append(rebound, node.LHS)
			}
		case *syntax.ForStmt:
			rebound = append(rebound, node.Vars)
		}
	}
	for name := range within[*syntax.Ident](rebound...) {
		delete(given, firstBinding(name))
	}
	return given
}

// isString reports whether an expression is a string, or a param whose default is one.
func isString(e syntax.Expr) bool {
	if call, ok := e.(*syntax.CallExpr); ok && callsBuiltin(call, "param") {
		e = call.Args[len(call.Args)-1]
	}
	literal, ok := e.(*syntax.Literal)
	return ok && literal.Token == syntax.STRING
}

func callsBuiltin(call *syntax.CallExpr, names ...string) bool {
	return isNamed(call.Fn, names...) && firstBinding(call.Fn) == nil && len(call.Args) > 0
}
