package model

// A set, or a large number that is used as one, has a variable for each bit. Bitwise operations keep those apart.

import (
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
)

// A word is a value in traced code: a node, or else one for each of its bits.
type word struct {
	node *ir.Node
	bits []*ir.Node // the lowest first; the rest are 0
}

// nodeOf returns a word as one node, which is a constant if it is so throughout the box.
func (b *builder) nodeOf(w *word) *ir.Node {
	if w.node == nil {
		b.work.Spend(instructionSteps * len(w.bits))
		w.node = b.code.False
		for i, bit := range w.bits {
			w.node = b.code.MulAdd(bit, 1<<i, w.node)
		}
	}
	if v := b.evaluate(w.node); v.isConstant() {
		return b.code.Const(v.lo)
	}
	return w.node
}

func (b *builder) bit(w *word, i int) *ir.Node {
	switch {
	case w.bits == nil:
		return b.code.With(ir.And, b.code.With(ir.Shr, w.node, int64(i)), 1)
	case i < len(w.bits):
		return w.bits[i]
	}
	return b.code.False
}

// width returns how many of a word's bits may be set.
func (w *word) width() int {
	if w.bits != nil {
		return len(w.bits)
	}
	return bits.Len64(uint64(w.node.Lo | w.node.Hi))
}

// fold combines a word's bits, the highest first.
func (b *builder) fold(w *word, all *ir.Node, with func(all, bit *ir.Node, place int) *ir.Node) *ir.Node {
	b.work.Spend(instructionSteps * w.width())
	for i := w.width() - 1; i >= 0; i-- {
		all = with(all, b.bit(w, i), i)
	}
	return all
}

func (b *builder) truth(w *word) *ir.Node {
	if w.bits == nil {
		return b.code.Truth(w.node)
	}
	return b.fold(w, b.code.False, func(some, bit *ir.Node, _ int) *ir.Node { return b.code.Do(ir.Or, some, bit) })
}

// bitwise returns the result of an operation that is best done bit by bit, or nil.
func (b *builder) bitwise(op prog.Op, x, y, z *word) *word {
	code, width := b.code, max(x.width(), y.width(), z.width(), 1)
	each := func(bit func(i int) *ir.Node) *word {
		b.work.Spend(instructionSteps * width)
		bits := make([]*ir.Node, width)
		for i := range bits {
			bits[i] = bit(i)
		}
		for len(bits) > 1 && bits[len(bits)-1] == code.False {
			bits = bits[:len(bits)-1]
		}
		if len(bits) == 1 || !slices.ContainsFunc(bits, func(bit *ir.Node) bool { return bit.Op != ir.Const }) {
			return &word{node: b.nodeOf(&word{bits: bits})}
		}
		return &word{bits: bits}
	}
	switch {
	case op == prog.Ones:
		return &word{node: b.fold(x, code.False, func(sum, bit *ir.Node, _ int) *ir.Node { return code.Do(ir.Add, sum, bit) })}
	case op == prog.Lowest:
		return &word{node: b.fold(x, code.Const(64), func(higher, bit *ir.Node, i int) *ir.Node { return code.Select(bit, code.Const(int64(i)), higher) })}
	case x.bits == nil && y.bits == nil && z.bits == nil:
		return nil
	case op == prog.And || op == prog.Or || op == prog.Xor:
		return each(func(i int) *ir.Node { return code.Compute(&prog.Instr{Op: op}, b.bit(x, i), b.bit(y, i), nil) })
	case op == prog.Select:
		test := b.truth(x)
		return each(func(i int) *ir.Node { return code.Select(test, b.bit(y, i), b.bit(z, i)) })
	case op == prog.Shr && x.bits != nil:
		by := int(b.nodeOf(y).Value & 63)
		return each(func(i int) *ir.Node { return b.bit(x, min(i+by, 63)) })
	case op == prog.Shl && x.bits != nil:
		shifted := &word{bits: slices.Concat(slices.Repeat([]*ir.Node{code.False}, int(b.nodeOf(y).Value&63)), x.bits)}
		width = min(len(shifted.bits), 64)
		return each(func(i int) *ir.Node { return b.bit(shifted, i) })
	case op == prog.Equal || op == prog.Unequal:
		differ := b.truth(each(func(i int) *ir.Node { return code.Do(ir.Xor, b.bit(x, i), b.bit(y, i)) }))
		return &word{node: code.With(ir.Xor, differ, prog.Bit(op == prog.Equal))}
	}
	return nil
}
