package amd64

import (
	"math/bits"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A value is a register of prog's, so that "register" can mean one of the processor's.
type value = prog.Reg

// The operations that prog lacks.
const (
	opNone     prog.Op = 128 + iota
	opSet              // 1 if the test holds, else 0
	opHigh             // the high word of the unsigned product
	opShift            // Shr, of an unsigned number
	opRotate           // right, by a constant
	opTruncate         // Div, but towards 0
	opReturn
)

// An instr is one instruction, or very few, of the processor's.
//
// Add is a + b<<scale. Load and Store have the address a<<scale + imm. Select is a if the test holds, else b.
type instr struct {
	op        prog.Op
	scale     uint8
	cold      bool
	isBrief   bool  // nothing else sets its result, and one later operand reads it
	dst, a, b value // 0 for none
	test
	imm    int32
	weight float32 // a guess at how often it runs
}

func (in *instr) operands() [4]*value { return [...]*value{&in.a, &in.b, &in.x, &in.y} }

// A test sets the flags from x and y, and then holds on a condition.
type test struct {
	by   probe
	when condition
	x, y value
}

type probe uint8

const (
	byComparing probe = iota
	byMasking
	byBit
	byMultiplying
)

func (t test) not() test { return test{t.by, t.when ^ 1, t.x, t.y} }

// A function is code on its way to the processor. It begins with a label that nothing jumps to.
type function struct {
	code   []instr
	values []facts
	labels int
}

type facts struct {
	constant bool
	n        int64
}

// small returns a constant that fits in an instruction.
func (f *function) small(v value) (int32, bool) {
	n := f.values[v].n
	return int32(n), f.values[v].constant && n == int64(int32(n))
}

type lowering struct {
	function
	setAt  []int // where each value was last set
	label  int   // where the last label is
	cold   bool
	weight float32
}

func lower(from *prog.Func) *function {
	const turns = 4 // of a loop, at a guess
	l := &lowering{function: function{make([]instr, 0, len(from.Code)*5/4), make([]facts, from.Regs), len(from.Labels) + 2}, setAt: make([]int, from.Regs), weight: 1}
	for v, n := range from.Constants {
		l.values[v] = facts{true, n}
	}
	l.mark(len(from.Labels), false)
	for i := range from.Code {
		switch in := &from.Code[i]; in.Op {
		case prog.Loop:
			l.weight *= turns
			l.mark(int(in.Imm), false)
		case prog.EndLoop:
			l.weight /= turns
		case prog.Mark:
			l.mark(int(in.Imm), from.Labels[in.Imm] == prog.Bail)
		case prog.Jump:
			l.add(instr{op: prog.Jump, imm: int32(in.Imm)})
		case prog.JumpIf, prog.JumpUnless:
			l.jump(in.A, in.Op == prog.JumpIf, int32(in.Imm))
		case prog.Load, prog.Store:
			l.add(l.addressed(instr{op: in.Op, dst: in.Dst, a: in.A, b: in.B, imm: int32(in.Imm)}))
		case prog.Lookup:
			l.add(l.addressed(instr{op: prog.Load, dst: in.Dst, a: in.A, scale: 3, imm: int32(in.Imm)}))
		default:
			last := l.compute(in.Op, in.A, in.B, in.C)
			last.dst = in.Dst
			l.add(last)
		}
	}
	l.mark(len(from.Labels)+1, false)
	l.add(instr{op: opReturn})
	return &l.function
}

func (l *lowering) mark(label int, cold bool) {
	l.label, l.cold = len(l.code), cold
	l.add(instr{op: prog.Mark, imm: int32(label)})
}

func (l *lowering) add(in instr) {
	if in.cold = l.cold; !in.cold {
		in.weight = l.weight
	}
	if in.dst != 0 {
		l.setAt[in.dst] = len(l.code)
	}
	l.code = append(l.code, in)
}

func (l *lowering) fresh(f facts) value {
	l.values, l.setAt = append(l.values, f), append(l.setAt, 0)
	return value(len(l.values) - 1)
}

func (l *lowering) constant(n int64) value { return l.fresh(facts{true, n}) }

func (l *lowering) define(in instr) value {
	in.dst = l.fresh(facts{})
	l.add(in)
	return in.dst
}

func (l *lowering) do(op prog.Op, a, b value) value { return l.define(l.compute(op, a, b, 0)) }

// source returns the instruction that set v, if it is sure to have run and would give the same again here.
func (l *lowering) source(v value) instr {
	at := l.setAt[v]
	if in := l.code[at]; at > l.label && max(l.setAt[in.a], l.setAt[in.b], l.setAt[in.x], l.setAt[in.y]) < at {
		return in
	}
	return instr{op: opNone}
}

// scaled returns what v is a small shift of.
func (l *lowering) scaled(v value) (of value, shift uint8) {
	in := l.source(v)
	if n, ok := l.small(in.b); in.op == prog.Shl && ok && n > 0 && n <= 3 {
		return in.a, uint8(n)
	}
	return v, 0
}

// addressed folds into a load or a store as much as it can of the sum that makes its address.
func (l *lowering) addressed(in instr) instr {
	displace := func(by value) bool {
		n, ok := l.small(by)
		sum := int64(in.imm) + int64(n)<<in.scale
		if ok = ok && sum == int64(int32(sum)); ok {
			in.imm = int32(sum)
		}
		return ok
	}
	for in.a != 0 {
		switch of, shift := l.scaled(in.a); {
		case displace(in.a):
			in.a = 0
		case shift > 0 && in.scale+shift <= 3:
			in.a, in.scale = of, in.scale+shift
		default:
			sum := l.source(in.a)
			if sum.op != prog.Add || sum.scale > 0 || !displace(sum.b) {
				return in
			}
			in.a = sum.a
		}
	}
	return in
}

// truth returns the test of whether v is not 0.
func (l *lowering) truth(v value) test {
	in := l.source(v)
	switch inner, withOne := l.source(in.a), l.values[in.b] == (facts{true, 1}); {
	case in.op == opSet:
		return in.test
	case in.op == prog.Xor && withOne && inner.op == opSet:
		return inner.not()
	case in.op == prog.Xor:
		return test{byComparing, unequal, in.a, in.b}
	case in.op == prog.And && withOne && inner.op == prog.Shr:
		return test{byBit, below, inner.a, inner.b}
	case in.op == prog.And:
		return test{byMasking, unequal, in.a, in.b}
	}
	return test{byComparing, unequal, v, 0}
}

// jump goes to a label if a value's truth is as wanted. Where either of two comparisons decides that, each has a jump of its own.
func (l *lowering) jump(v value, wanted bool, label int32) {
	switch in := l.source(v); {
	case in.op == prog.Xor && l.values[in.b] == (facts{true, 1}) && l.isComparisons(in.a):
		l.jump(in.a, !wanted, label)
	case in.op == prog.Or && wanted && l.isComparisons(v), in.op == prog.And && !wanted && l.isComparisons(v):
		l.jump(in.a, wanted, label)
		l.jump(in.b, wanted, label)
	case wanted:
		l.add(instr{op: prog.JumpIf, imm: label, test: l.truth(v)})
	default:
		l.add(instr{op: prog.JumpIf, imm: label, test: l.truth(v).not()})
	}
}

// isComparisons reports whether a value is one, or is a chain of them joined by And and Or.
func (l *lowering) isComparisons(v value) bool {
	in := l.source(v)
	for (in.op == prog.And || in.op == prog.Or) && l.source(in.b).op == opSet {
		in = l.source(in.a)
	}
	return in.op == opSet
}

// comparisons has the condition for each, and that for its operands the other way about.
var comparisons = [...][2]condition{
	prog.Equal: {equal, equal}, prog.Unequal: {unequal, unequal}, prog.Less: {less, greater},
	prog.AtMost: {atMost, atLeast}, prog.Below: {below, above}, prog.UpTo: {upTo, notBelow},
}

func (l *lowering) compare(op prog.Op, a, b value) test {
	switch {
	case op == prog.Equal && b == 0:
		return l.truth(a).not()
	case op == prog.Unequal && b == 0:
		return l.truth(a)
	case l.values[a].constant:
		return test{byComparing, comparisons[op][1], b, a}
	}
	return test{byComparing, comparisons[op][0], a, b}
}

// compute writes all of an operation but its last instruction, which it returns.
func (l *lowering) compute(op prog.Op, a, b, c value) instr {
	switch n := l.values[b].n; op {
	case prog.Equal, prog.Unequal, prog.Less, prog.AtMost, prog.Below, prog.UpTo:
		return instr{op: opSet, test: l.compare(op, a, b)}
	case prog.Overflows:
		return instr{op: opSet, test: test{byMultiplying, overflow, a, b}}
	case prog.Select:
		return instr{op: prog.Select, a: b, b: c, test: l.truth(a)}
	case prog.Min:
		return instr{op: prog.Select, a: a, b: b, test: l.compare(prog.Less, a, b)}
	case prog.Max:
		return instr{op: prog.Select, a: b, b: a, test: l.compare(prog.Less, a, b)}
	case prog.Div, prog.Mod, prog.Quo:
		return l.divide(op, a, b)
	case prog.Mul:
		if n > 0 && n&(n-1) == 0 {
			return instr{op: prog.Shl, a: a, b: l.constant(int64(bits.TrailingZeros64(uint64(n))))}
		} else if n == 3 || n == 5 || n == 9 {
			return instr{op: prog.Add, a: a, b: a, scale: uint8(bits.TrailingZeros64(uint64(n - 1)))}
		}
	case prog.Shl, prog.Shr:
		if count := l.source(b); count.op == prog.And && l.values[count.b] == (facts{true, 63}) {
			b = count.a // the processor takes no more of it
		}
	case prog.And:
		// A rotation, unlike a shift, leaves its operand as it was.
		if field, by := l.source(a), l.values[l.source(a).b]; field.op == prog.Shr && by.constant && by.n > 0 && by.n < 64 && n > 1 && n>>(64-by.n) == 0 {
			a = l.define(instr{op: opRotate, a: field.a, b: field.b})
		}
	case prog.Add:
		if of, shift := l.scaled(b); shift > 0 {
			return instr{op: op, a: a, b: of, scale: shift}
		} else if of, shift := l.scaled(a); shift > 0 && !l.values[b].constant {
			return instr{op: op, a: b, b: of, scale: shift}
		}
	default:
	}
	return instr{op: op, a: a, b: b}
}
