package script

// A function that a loop declares runs after the loop has ended, and so sees only the
// last value of the loop's variables. It is refused if one has changed in between.

import (
	"context"
	"maps"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/rules/state"
)

// A capture is a loop's variable as it was when a function that uses it was declared.
type capture struct {
	fn    *starlark.Function
	use   *syntax.Ident
	value starlark.Value
}

// capture notes what the functions among a declaration's arguments see.
func (d *declarations) capture(args starlark.Tuple) {
	if d.loopUses == nil {
		d.loopUses = loopUses(d.Tree)
	}
	for _, arg := range args {
		if fn, ok := arg.(*starlark.Function); ok {
			for _, use := range d.loopUses[placeOf(fn.Position())] {
				// Two functions never compare equal, though they may do the same.
				if value := seenBy(fn, use.Name); value != nil && value.Type() != "function" {
					d.captures = append(d.captures, capture{fn, use, value})
				}
			}
		}
	}
}

// lateBinding returns the error for the first capture that no longer holds, or nil.
func (d *declarations) lateBinding() *Error {
	t := d.newThread(context.Background())
	for _, c := range d.captures {
		last := seenBy(c.fn, c.use.Name)
		if like, err := t.liken(c.value, last, starlark.CompareLimit); like == unequal && err == nil {
			return d.Errorf(int(c.use.NamePos.Line),
				"this function runs after the loop has ended, and sees only the last %s, which is %s and not %s; give it the parameter %[1]s = %[1]s",
				c.use.Name, state.Brief(last), state.Brief(c.value))
		}
	}
	return nil
}

// checkTwins finds the late binding that no capture shows, as in a while, or where the functions
// waited in a list. One line has then declared the same thing twice.
func (l *linter) checkTwins() {
	looped := map[*syntax.Ident]bool{}
	for loop := range within[syntax.Node](l.Tree) {
		maps.Copy(looped, loopVariables(loop))
		switch loop.(type) {
		case *syntax.ForStmt, *syntax.WhileStmt:
			for assignment := range within[*syntax.AssignStmt](loop) {
				looped[firstBinding(assignment.LHS)] = true
			}
		}
	}
	type twin struct {
		line int
		sum  uint64
	}
	uses, seen := map[*resolve.Function]*syntax.Ident{nil: nil}, map[twin]bool{}
	for _, c := range l.Calls() {
		fn := l.source(c)
		if _, known := uses[fn]; !known {
			own := boundIn(fn)
			uses[fn] = find(fn.Body, func(name *syntax.Ident) bool {
				first := firstBinding(name)
				return first != nil && looped[first] && !own[first]
			})
		}
		use := uses[fn]
		if use == nil {
			continue
		}
		sum, left := checksum(starlark.Tuple{c.Fn, c.Args}, fewItems, true)
		if left > 0 && seen[twin{c.Line, sum}] {
			l.tell(false, use.NamePos, "this function runs after the loop has ended, and sees only the last %s, so line %d declares the same thing twice; "+
				"give it the parameter %[1]s = %[1]s, or pass %[1]s to move", use.Name, c.Line)
			uses[fn] = nil
		}
		seen[twin{c.Line, sum}] = true
	}
}

// boundIn returns the first bindings of a function's own names, and of its inner functions'.
func boundIn(fn *resolve.Function) map[*syntax.Ident]bool {
	own := map[*syntax.Ident]bool{}
	for _, local := range fn.Locals {
		own[local.First] = true
	}
	for name := range within[*syntax.Ident](fn.Body...) {
		own[name] = true
	}
	return own
}

func seenBy(fn *starlark.Function, name string) starlark.Value {
	for i := range fn.NumFreeVars() {
		if binding, value := fn.FreeVar(i); binding.Name == name {
			return value
		}
	}
	return fn.Globals()[name]
}

// loopUses gives, for each function within a loop, its first use of each variable that a turn of the loop sets anew.
func loopUses(tree *syntax.File) map[place][]*syntax.Ident {
	uses := map[place][]*syntax.Ident{}
	for loop := range within[syntax.Node](tree) {
		variables := loopVariables(loop)
		if len(variables) == 0 {
			continue
		}
		syntax.Walk(loop, func(node syntax.Node) bool {
			fn := functionOf(node)
			if fn == nil {
				return true
			}
			known := map[*syntax.Ident]bool{}
			for name := range within[*syntax.Ident](fn.Body...) {
				if first := firstBinding(name); !known[first] && variables[first] {
					known[first], uses[placeOf(fn.Pos)] = true, append(uses[placeOf(fn.Pos)], name)
				}
			}
			return false
		})
	}
	return uses
}

// loopVariables returns the first bindings of a loop's own variables, and of those that its body brings in.
func loopVariables(loop syntax.Node) (variables map[*syntax.Ident]bool) {
	add := func(within syntax.Node, onlyNew bool) {
		syntax.Walk(within, func(node syntax.Node) bool {
			if first := firstBinding(node); first != nil && (!onlyNew || first == node) {
				variables[first] = true
			}
			return functionOf(node) == nil
		})
	}
	switch loop := loop.(type) {
	case *syntax.ForStmt:
		variables = map[*syntax.Ident]bool{}
		add(loop.Vars, false)
		add(loop, true)
	case *syntax.Comprehension:
		variables = map[*syntax.Ident]bool{}
		add(loop, true)
	}
	return variables
}
