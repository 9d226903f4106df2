// Package ir is the small language that rules are compiled to: a graph of pure
// operations on 64-bit integers, with 0 and 1 for false and true.
//
// No operation can fail, so each can run on every state of a column whether or
// not that state needs it. Equal nodes are one node, which shares work between moves.
package ir

import "github.com/fewest/fewest/internal/rules/prog"

// An Op is what a node does with its arguments a, b and c.
type Op = prog.Op

// Most operations are those of the code that is flattened, except that here a divisor of 0 counts as 1.
const (
	Add       = prog.Add
	Sub       = prog.Sub
	Mul       = prog.Mul
	Div       = prog.Div
	Mod       = prog.Mod
	And       = prog.And
	Or        = prog.Or
	Xor       = prog.Xor
	Shl       = prog.Shl
	Shr       = prog.Shr
	Min       = prog.Min
	Max       = prog.Max
	Equal     = prog.Equal
	Less      = prog.Less
	Select    = prog.Select
	Lookup    = prog.Lookup
	Overflows = prog.Overflows
)

// The operations that only a graph has.
const (
	Const  Op = 128 + iota
	Input     // word Value of the key
	MulAdd    // a*b + c
)

// A Node is one value. It lies from Lo to Hi for every state.
type Node struct {
	Op    Op
	Args  [3]*Node
	Value int64
	Table []int64
	prog.Range
	ID int
}

// Is reports whether n is a given constant.
func (n *Node) Is(value int64) bool { return n.Op == Const && n.Value == value }

// IsBool reports whether n is always 0 or 1.
func (n *Node) IsBool() bool { return n.Within(0, 1) }

// Operands returns the nodes that n is computed from.
func (n *Node) Operands() []*Node {
	count := 0
	for count < len(n.Args) && n.Args[count] != nil {
		count++
	}
	return n.Args[:count]
}

// Apply defines the operations on arguments, but for Lookup.
func Apply(op Op, a, b, c int64) int64 {
	switch {
	case op == MulAdd:
		return a*b + c
	case b == 0 && (op == Div || op == Mod):
		b = 1
	}
	return prog.Apply(op, a, b, c)
}

// RangeOf bounds such an operation's result. Ranges decide how narrow a column can be, and which checks are needless.
func RangeOf(op Op, a, b, c prog.Range) prog.Range {
	switch op {
	case MulAdd:
		return RangeOf(Add, RangeOf(Mul, a, b, c), c, c)
	case Select:
		return b.Union(c)
	}
	r, _ := prog.Bounds(op, a, b)
	return r
}

// DivMod divides as Starlark does, rounding down.
func DivMod[T int32 | int64](a, b T) (quotient, remainder T) {
	if b == 0 {
		return a, 0
	}
	quotient, remainder = a/b, a%b
	if remainder != 0 && remainder^b < 0 {
		return quotient - 1, remainder + b
	}
	return quotient, remainder
}

// Bit returns 1 for true and 0 for false.
func Bit[T int32 | int64](condition bool) T {
	if condition {
		return 1
	}
	return 0
}
