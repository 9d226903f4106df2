package amd64

import (
	"math/bits"

	"github.com/fewest/fewest/internal/rules/prog"
)

// divide is compute for Div, Mod and Quo. It divides by a constant by multiplying, as in
// Granlund and Montgomery, "Division by invariant integers using multiplication" (1994).
func (l *lowering) divide(op prog.Op, a, b value) instr {
	n := l.values[b].n
	switch {
	case op == prog.Quo && n > 1:
		return l.quotient(a, uint64(n))
	case op == prog.Quo:
		return instr{op: op, a: a, b: b}
	}
	var floor instr
	if n > 1 {
		floor = l.floorByConstant(a, uint64(n))
	} else {
		floor = l.floor(a, b)
	}
	if op == prog.Div {
		return floor
	}
	return instr{op: prog.Sub, a: a, b: l.do(prog.Mul, l.define(floor), b)}
}

// quotient takes a multiplier of 65 bits, so the top one is added in afterwards.
func (l *lowering) quotient(a value, d uint64) instr {
	log := int64(bits.Len64(d - 1))
	if d == 1<<log {
		return instr{op: opShift, a: a, b: l.constant(log)}
	}
	multiplier, _ := bits.Div64(1<<log-d, 0, d)
	high := l.do(opHigh, a, l.constant(int64(multiplier+1)))
	half := l.do(opShift, l.do(prog.Sub, a, high), l.constant(1))
	return instr{op: opShift, a: l.do(prog.Add, half, high), b: l.constant(log - 1)}
}

// floorByConstant goes by the complement of a negative number, which leaves 63 bits, and so a multiplier of 64.
func (l *lowering) floorByConstant(a value, d uint64) instr {
	log := int64(bits.Len64(d - 1))
	multiplier, _ := bits.Div64(1<<(log-1), 0, d)
	sign := l.do(prog.Shr, a, l.constant(63))
	high := l.do(opHigh, l.do(prog.Xor, a, sign), l.constant(int64(multiplier+1)))
	return instr{op: prog.Xor, a: l.do(opShift, high, l.constant(log-1)), b: sign}
}

func (l *lowering) floor(a, b value) instr {
	// The processor traps on the least number over -1, so that is done as its negative over 1.
	byMinusOne := l.compare(prog.Equal, b, l.constant(-1))
	a = l.define(instr{op: prog.Select, a: l.do(prog.Sub, 0, a), b: a, test: byMinusOne})
	b = l.define(instr{op: prog.Select, a: l.constant(1), b: b, test: byMinusOne})
	truncated := l.do(opTruncate, a, b)
	inexact := l.do(prog.Unequal, l.do(prog.Mul, truncated, b), a)
	negative := l.do(opShift, l.do(prog.Xor, a, b), l.constant(63))
	return instr{op: prog.Sub, a: truncated, b: l.do(prog.And, inexact, negative)}
}
