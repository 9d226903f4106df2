package ir

import (
	"cmp"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A Builder makes nodes, each in its simplest form and each only once.
type Builder struct {
	False, True *Node

	nodes   map[identity]*Node
	small   [256]*Node // constants, which are asked for most often
	tables  map[string]int64
	count   int
	entries int // of all the tables
}

type identity struct {
	args  [3]int32
	op    int32
	value int64
}

// NewBuilder returns a builder with no nodes but the booleans.
func NewBuilder() *Builder {
	b := &Builder{nodes: map[identity]*Node{}, tables: map[string]int64{}}
	b.False, b.True = b.Const(0), b.Const(1)
	return b
}

// Len returns how many nodes have been made, counting tables by the memory that they take.
func (b *Builder) Len() int { return b.count + b.entries/16 }

func (b *Builder) intern(n Node) *Node {
	id := identity{op: int32(n.Op), value: n.Value}
	for i, arg := range n.Operands() {
		id.args[i] = int32(arg.ID)
	}
	made := b.nodes[id]
	if made == nil {
		b.count++
		n.ID = b.count
		made, b.nodes[id] = &n, &n
	}
	return made
}

// Const returns a constant.
func (b *Builder) Const(value int64) *Node {
	isSmall := uint64(value) < uint64(len(b.small))
	if isSmall && b.small[value] != nil {
		return b.small[value]
	}
	n := b.intern(Node{Op: Const, Value: value, Range: prog.Range{Lo: value, Hi: value}})
	if isSmall {
		b.small[value] = n
	}
	return n
}

// Input returns a word of the key, which lies from lo to hi.
func (b *Builder) Input(word int, lo, hi int64) *Node {
	if lo == hi {
		return b.Const(lo)
	}
	return b.intern(Node{Op: Input, Value: int64(word), Range: prog.Range{Lo: lo, Hi: hi}})
}

// Do returns an operation on two nodes.
func (b *Builder) Do(op Op, x, y *Node) *Node { return b.make(op, x, y, nil) }

// With returns an operation on a node and a constant.
func (b *Builder) With(op Op, x *Node, y int64) *Node { return b.make(op, x, b.Const(y), nil) }

// MulAdd returns x*factor + sum.
func (b *Builder) MulAdd(x *Node, factor int64, sum *Node) *Node {
	return b.make(MulAdd, x, b.Const(factor), sum)
}

// Select returns yes where a boolean holds, and otherwise no.
func (b *Builder) Select(condition, yes, no *Node) *Node { return b.make(Select, condition, yes, no) }

// Not negates a boolean.
func (b *Builder) Not(x *Node) *Node { return b.Do(Xor, x, b.True) }

// Clamp returns x, moved into lo..hi where it is outside.
func (b *Builder) Clamp(x *Node, lo, hi int64) *Node { return b.With(Min, b.With(Max, x, lo), hi) }

func (b *Builder) make(op Op, x, y, z *Node) *Node {
	if commutes(op) && (x.Op == Const || y.Op != Const && x.ID > y.ID) {
		x, y = y, x
	}
	if op == Shl || op == Shr {
		y = b.Clamp(y, 0, 63)
	}
	if x.Op == Const && y.Op == Const && z == nil {
		return b.Const(Apply(op, x.Value, y.Value, 0))
	}
	r := RangeOf(op, x.Range, y.Range, cmp.Or(z, y).Range)
	if r.Lo == r.Hi {
		return b.Const(r.Lo)
	}
	if simpler := b.simplify(op, x, y, z); simpler != nil {
		return simpler
	}
	return b.intern(Node{Op: op, Args: [3]*Node{x, y, z}, Range: r})
}

func commutes(op Op) bool {
	switch op {
	case Add, Mul, And, Or, Xor, Min, Max, Equal:
		return true
	}
	return false
}

func mightHaveWrapped(n *Node) bool { return n.Range == prog.Any }

func differenceWraps(x, y int64) bool { return (x-y < x) != (y > 0) }
