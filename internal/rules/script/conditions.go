package script

// To say how nearly a state meets a goal function, its one expression is split at each "and".

import (
	"maps"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Condition is a part of a goal function.
type Condition struct {
	Call
	form form
}

// A form is what a condition's function returns.
type form int

const (
	oneTest   form = iota
	allOf          // the argument of all(...)
	bothSides      // of ==
)

// Conditions splits a goal function. It returns nil unless that is one expression with something to count.
func (s *Script) Conditions(goal *Call) []Condition {
	fn, _ := goal.Fn.(*starlark.Function)
	if fn == nil || fn.NumParams() != 1 {
		return nil
	}
	param, at := fn.Param(0)
	var parts []Condition
	lambdas := &syntax.ListExpr{Lbrack: at, Rbrack: at}
	split(s.bodyOf(fn), func(part syntax.Expr, f form) {
		parts = append(parts, Condition{*goal, f})
		lambdas.List = append(lambdas.List, &syntax.LambdaExpr{Lambda: at, Params: []syntax.Expr{&syntax.Ident{NamePos: at, Name: param}}, Body: part})
	})
	if len(parts) == 0 || len(parts) == 1 && parts[0].form == oneTest {
		return nil
	}
	names := maps.Clone(s.Predeclared)
	maps.Copy(names, s.Globals)
	for i := range fn.NumFreeVars() {
		free, value := fn.FreeVar(i)
		names[free.Name] = value
	}
	const result = guardPrefix + "conditions"
	file := &syntax.File{Path: s.Name, Options: dialect, Stmts: []syntax.Stmt{
		&syntax.AssignStmt{LHS: &syntax.Ident{NamePos: at, Name: result}, OpPos: at, Op: syntax.EQ, RHS: lambdas},
	}}
	addGuards(file)
	program, err := starlark.FileProgram(file, names.Has)
	if err != nil {
		return nil
	}
	made, err := program.Init(new(starlark.Thread), names)
	if err != nil {
		return nil
	}
	for i := range parts {
		parts[i].Fn = made[result].(*starlark.List).Index(i).(starlark.Callable)
	}
	return parts
}

// bodyOf returns the expression that is all of a function, or nil. It is parsed afresh, since resolving marks a tree.
func (s *Script) bodyOf(fn *starlark.Function) syntax.Expr {
	tree, err := dialect.Parse(s.Name, strings.Join(s.lines, "\n"), 0)
	if err != nil {
		return nil
	}
	for lambda := range within[*syntax.LambdaExpr](tree) {
		if placeOf(lambda.Lambda) == placeOf(fn.Position()) {
			return lambda.Body
		}
	}
	for def := range within[*syntax.DefStmt](tree) {
		if only, ok := def.Body[0].(*syntax.ReturnStmt); ok && placeOf(def.Def) == placeOf(fn.Position()) {
			return only.Result
		}
	}
	return nil
}

func split(e syntax.Expr, add func(syntax.Expr, form)) {
	binary, _ := e.(*syntax.BinaryExpr)
	call, _ := e.(*syntax.CallExpr)
	switch paren, _ := e.(*syntax.ParenExpr); {
	case paren != nil:
		split(paren.X, add)
	case binary != nil && binary.Op == syntax.AND:
		split(binary.X, add)
		split(binary.Y, add)
	case binary != nil && binary.Op == syntax.EQL:
		add(&syntax.TupleExpr{List: []syntax.Expr{binary.X, binary.Y}}, bothSides)
	case call != nil && isAll(call):
		add(call.Args[0], allOf)
	case e != nil:
		add(e, oneTest)
	}
}

func isAll(call *syntax.CallExpr) bool {
	if name, ok := call.Fn.(*syntax.Ident); !ok || name.Name != "all" || len(call.Args) != 1 {
		return false
	}
	switch call.Args[0].(type) {
	case *syntax.Comprehension, *syntax.ListExpr, *syntax.DotExpr:
		return true
	}
	return false
}

// Unmet counts the ways in which a state fails a condition. One that cannot be worked out there, as it relies on an earlier one, counts once.
func (in *Interpreter) Unmet(c *Condition, key []uint64) (n int) {
	result, err := in.ask(&c.Call, key)
	items, isList := result.(starlark.Iterable)
	switch {
	case err != nil:
		return 1
	case c.form == bothSides:
		return differences(result.(starlark.Tuple)[0], result.(starlark.Tuple)[1], starlark.CompareLimit)
	case c.form == oneTest || !isList:
		items = starlark.Tuple{result}
	}
	for item := range starlark.Elements(items) {
		if !item.Truth() {
			n++
		}
	}
	return n
}

// differences counts the items or members in which two values differ.
func differences(a, b starlark.Value, depth int) (n int) {
	if apart, err := starlark.Binary(syntax.CIRCUMFLEX, a, b); err == nil && a.Type() == "set" {
		return starlark.Len(apart)
	}
	x, isRow := a.(starlark.Indexable)
	y, bothRows := b.(starlark.Indexable)
	if !isRow || !bothRows || depth == 0 || a.Type() == "string" && x.Len() == 1 {
		if same, _ := starlark.Equal(a, b); !same {
			n = 1
		}
		return n
	}
	for i := range min(x.Len(), y.Len()) {
		n += differences(x.Index(i), y.Index(i), depth-1)
	}
	return n + max(x.Len(), y.Len()) - min(x.Len(), y.Len())
}
