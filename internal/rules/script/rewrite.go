package script

// Starlark has no hooks in its operators. So the tree is rewritten, just while it
// is compiled for the interpreter, to pass their operands through guards.

import (
	"errors"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// guardPrefix begins the name of each guard, which no file can spell.
const guardPrefix = "$"

// A rewriter remembers how to take its changes back.
type rewriter struct {
	undo   []func()
	guards []string // those in use
}

func addGuards(file *syntax.File) (remove func()) {
	var r rewriter
	// Guards are themselves calls and subscripts, so the file's own are listed first.
	for _, node := range slices.Collect(within[syntax.Node](file)) {
		r.guard(node)
	}
	r.bindGuards(file)
	return func() {
		for _, undo := range slices.Backward(r.undo) {
			undo()
		}
	}
}

// bindGuards begins the file with $guard = $guard, since a global is found by its index, and a built-in by its name.
func (r *rewriter) bindGuards(file *syntax.File) {
	own, bound := file.Stmts, []syntax.Stmt(nil)
	for _, guard := range r.guards {
		at := syntax.Start(own[0])
		bound = append(bound, &syntax.AssignStmt{LHS: r.name(guard, at), OpPos: at, Op: syntax.EQ, RHS: r.name(guard, at)})
	}
	file.Stmts, r.undo = slices.Concat(bound, own), append(r.undo, func() { file.Stmts = own })
}

func (r *rewriter) name(guard string, at syntax.Position) *syntax.Ident {
	if !slices.Contains(r.guards, guard) {
		r.guards = append(r.guards, guard)
	}
	return &syntax.Ident{NamePos: at, Name: guardPrefix + guard}
}

func (r *rewriter) guard(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.BinaryExpr:
		r.guardOperand(node.Op, &node.Y)
		r.guardComparison(node)
	case *syntax.AssignStmt:
		r.guardOperand(node.Op, &node.RHS)
	case *syntax.DefStmt:
		r.offer(node)
	case *syntax.WhileStmt:
		// Only some instructions have a line, and "while True: pass" has none to be stopped at.
		if name, ok := node.Cond.(*syntax.Ident); ok && name.Name == "True" {
			r.call("sized", &node.Cond)
		}
	case *syntax.UnaryExpr:
		if _, isCall := node.X.(*syntax.CallExpr); isCall && node.Op == syntax.STAR {
			r.call("sized", &node.X) // f(*range(n))
		}
	case *syntax.DotExpr:
		if isGuardedMethod(node.Name.Name) {
			r.subscript("receiver", &node.X, node.Dot)
		}
	case *syntax.IndexExpr:
		if !isFlat(node.Y) {
			r.callUnlessPlain("key", &node.Y)
		}
	case *syntax.DictEntry:
		if !isFlat(node.Key) {
			r.call("key", &node.Key)
		}
	}
}

func (r *rewriter) guardOperand(op syntax.Token, right *syntax.Expr) {
	_, literal := (*right).(*syntax.Literal)
	switch op {
	case syntax.STAR, syntax.STAR_EQ:
		r.call("factor", right)
	case syntax.PLUS, syntax.PLUS_EQ, syntax.PIPE, syntax.PIPE_EQ:
		if !literal {
			r.callUnlessPlain("sized", right)
		}
	case syntax.PERCENT, syntax.PERCENT_EQ:
		if !literal {
			r.call("printed", right)
		}
	}
}

// guardComparison turns x == y into x in $==(y), where the guard gets to see both.
func (r *rewriter) guardComparison(e *syntax.BinaryExpr) {
	op := e.Op
	as, ok := comparisons[op]
	if !ok || as == syntax.EQL && (isUnmistakable(e.X) || isUnmistakable(e.Y)) ||
		as != syntax.EQL && as != syntax.IN && (isFlat(e.X) || isFlat(e.Y)) {
		return
	}
	right := e.Y
	if r.call(op.String(), &e.Y); as == syntax.EQL && isAtom(right) {
		r.subscript("whole", &right, e.OpPos)
		r.replace(&e.Y, &syntax.BinaryExpr{X: right, OpPos: e.OpPos, Op: syntax.OR, Y: e.Y})
	}
	r.undo = append(r.undo, func() { e.Op = op })
	if e.Op = syntax.IN; as != op {
		e.Op = syntax.NOT_IN
	}
}

// isAtom reports whether an expression can be evaluated twice at no cost.
func isAtom(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Ident, *syntax.Literal:
		return true
	}
	return false
}

// isFlat reports whether an expression is sure to give no list or tuple.
func isFlat(e syntax.Expr) bool {
	switch e := e.(type) {
	case *syntax.Literal, *syntax.UnaryExpr:
		return true
	case *syntax.BinaryExpr:
		_, literal := e.Y.(*syntax.Literal)
		return e.Op == syntax.PLUS && literal || slices.Contains([]syntax.Token{syntax.MINUS, syntax.SLASHSLASH, syntax.PERCENT, syntax.AMP}, e.Op)
	}
	return false
}

// isUnmistakable reports whether an expression is a literal that no bool could be taken for.
func isUnmistakable(e syntax.Expr) bool {
	literal, ok := e.(*syntax.Literal)
	return ok && literal.Token != syntax.FLOAT && literal.Value != int64(0) && literal.Value != int64(1)
}

func (r *rewriter) call(guard string, operand *syntax.Expr) {
	at := syntax.Start(*operand)
	r.replace(operand, &syntax.CallExpr{
		Fn: r.name(guard, at), Lparen: at, Args: []syntax.Expr{*operand}, Rparen: syntax.End(*operand),
	})
}

// callUnlessPlain spares a small integer the call, where the operand can be evaluated twice.
func (r *rewriter) callUnlessPlain(guard string, operand *syntax.Expr) {
	plain, at := *operand, syntax.Start(*operand)
	item, isItem := plain.(*syntax.IndexExpr)
	if r.call(guard, operand); isAtom(plain) || isItem && isAtom(item.X) && isAtom(item.Y) && isFlat(item.Y) {
		r.subscript("small", &plain, at)
		r.replace(operand, &syntax.BinaryExpr{X: plain, OpPos: at, Op: syntax.OR, Y: *operand})
	}
}

func (r *rewriter) subscript(guard string, operand *syntax.Expr, at syntax.Position) {
	r.replace(operand, &syntax.IndexExpr{X: r.name(guard, at), Lbrack: at, Y: *operand, Rbrack: at})
}

func (r *rewriter) replace(operand *syntax.Expr, guarded syntax.Expr) {
	old := *operand
	*operand, r.undo = guarded, append(r.undo, func() { *operand = old })
}

// A subscript is a guard that is used as guard[x]. That costs far less than a call, but has no thread.
type subscript func(starlark.Value) (starlark.Value, error)

// Get implements starlark.Mapping.
func (s subscript) Get(x starlark.Value) (v starlark.Value, found bool, err error) {
	v, err = s(x)
	return v, true, err
}

func (subscript) String() string        { return "guard" }
func (subscript) Type() string          { return "guard" }
func (subscript) Freeze()               {}
func (subscript) Truth() starlark.Bool  { return true }
func (subscript) Hash() (uint32, error) { return 0, errors.New("unhashable type: guard") }
