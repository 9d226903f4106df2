package prog

import (
	"math"
	"math/bits"
)

// A Range is the least and the most that a value can be.
type Range struct{ Lo, Hi int64 }

// Some ranges.
var (
	Any     = Range{math.MinInt64, math.MaxInt64}
	Boolean = Range{0, 1}
)

// Within reports whether r lies from lo to hi.
func (r Range) Within(lo, hi int64) bool { return r.Lo >= lo && r.Hi <= hi }

// Has reports whether a value can be n.
func (r Range) Has(n int64) bool { return r.Lo <= n && n <= r.Hi }

// Size returns how many values r has, or the largest number if that is more.
func (r Range) Size() int64 { return int64(min(uint64(r.Hi-r.Lo), math.MaxInt64-1)) + 1 }

// Union returns the least range that holds both.
func (r Range) Union(s Range) Range { return Range{min(r.Lo, s.Lo), max(r.Hi, s.Hi)} }

// Meet returns what both hold. Lo is above Hi if that is nothing.
func (r Range) Meet(s Range) Range { return Range{max(r.Lo, s.Lo), min(r.Hi, s.Hi)} }

// Bounds returns the range of an operation's result, and false if it may wrap.
func Bounds(op Op, a, b Range) (_ Range, exact bool) {
	switch op {
	case Add, Sub, Mul, Shl, Shr, Min, Max:
		return corners(op, a, b)
	case Div, Quo:
		switch {
		case b.Lo > 0 && (op == Div || a.Lo >= 0):
			return corners(Div, a, b)
		case op == Quo && b.Lo > 1:
			return Range{0, int64(math.MaxUint64 / uint64(b.Lo))}, true
		case op == Quo || a.Lo == math.MinInt64:
			return Any, false
		}
		most := max(-a.Lo, a.Hi)
		return Range{-most, most}, true
	case Mod:
		r := Range{min(b.Lo, -1) + 1, max(b.Hi, 1) - 1}
		if a.Lo >= 0 {
			r.Hi = min(r.Hi, a.Hi)
		}
		return r, true
	case And, Or, Xor:
		return bitwise(op, a, b), true
	case Ones, Lowest:
		return Range{0, 64}, true
	}
	return comparison(op, a, b), true
}

// corners suits an operation that only rises or falls with each operand.
func corners(op Op, a, b Range) (Range, bool) {
	if op == Shl || op == Shr {
		b = Range{min(max(b.Lo, 0), 63), min(max(b.Hi, 0), 63)}
	}
	r := Range{math.MaxInt64, math.MinInt64}
	for _, x := range [...]int64{a.Lo, a.Hi} {
		for _, y := range [...]int64{b.Lo, b.Hi} {
			z := Apply(op, x, y, 0)
			if op == Add && (x^z)&(y^z) < 0 || op == Sub && (x^y)&(x^z) < 0 || op == Mul && Apply(Overflows, x, y, 0) != 0 || op == Shl && z>>y != x {
				return Any, false
			}
			r = r.Union(Range{z, z})
		}
	}
	return r, true
}

func bitwise(op Op, a, b Range) Range {
	mask := int64(1)<<bits.Len64(uint64(max(a.Hi, ^a.Lo, b.Hi, ^b.Lo))) - 1
	switch {
	case op == And && a.Lo >= 0 && b.Lo >= 0:
		return Range{0, min(a.Hi, b.Hi)}
	case op == And && a.Lo >= 0:
		return Range{0, a.Hi}
	case op == And && b.Lo >= 0:
		return Range{0, b.Hi}
	case a.Lo >= 0 && b.Lo >= 0:
		return Range{max(a.Lo, b.Lo) * Bit(op == Or), mask}
	}
	return Range{^mask, mask}
}

func comparison(op Op, a, b Range) Range {
	var always, never bool
	switch apart := a.Hi < b.Lo || b.Hi < a.Lo; {
	case op == Equal:
		never = apart
	case op == Unequal:
		always = apart
	case op == Less || op == Below && a.Lo >= 0 && b.Lo >= 0:
		always, never = a.Hi < b.Lo, a.Lo >= b.Hi
	case op == AtMost || op == UpTo && a.Lo >= 0 && b.Lo >= 0:
		always, never = a.Hi <= b.Lo, a.Lo > b.Hi
	case op == Overflows:
		_, never = corners(Mul, a, b)
	}
	return Range{Bit(always), Bit(!never)}
}
