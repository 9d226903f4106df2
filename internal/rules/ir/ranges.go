package ir

import (
	"math"
	"math/bits"
	"slices"
)

// Ranges decide how narrow a column can be, and which checks are needless.

// RangeOf bounds an operation's result, given its arguments' bounds.
func RangeOf(op Op, a, b, c *Node) (lo, hi int64) {
	if MayWrap(op, a, b) {
		return math.MinInt64, math.MaxInt64
	}
	switch op {
	case Add, Sub, Mul, Shl, Shr, Min, Max:
		return corners(op, a, b)
	case MulAdd:
		var product Node
		product.Lo, product.Hi = RangeOf(Mul, a, b, nil)
		return RangeOf(Add, &product, c, nil)
	case Div:
		if b.Lo > 0 || b.Hi < 0 {
			return corners(op, a, b)
		}
		return min(a.Lo, -a.Hi), max(a.Hi, -a.Lo)
	case Mod:
		lo, hi = min(b.Lo, -1)+1, max(b.Hi, 1)-1
		if a.Lo >= 0 {
			hi = min(hi, a.Hi)
		}
		return lo, hi
	case And, Or, Xor:
		return bitwiseRange(op, a, b)
	case Equal:
		return Bit[int64](a == b), Bit[int64](a.Lo <= b.Hi && b.Lo <= a.Hi)
	case Less:
		return Bit[int64](a.Hi < b.Lo), Bit[int64](a.Lo < b.Hi && a != b)
	case Select:
		return min(b.Lo, c.Lo), max(b.Hi, c.Hi)
	}
	return 0, Bit[int64](MayWrap(Mul, a, b))
}

// MayWrap reports whether an operation's true result might not fit in 64 bits.
func MayWrap(op Op, a, b *Node) bool {
	switch op {
	case Add:
		return sumWraps(a.Lo, b.Lo) || sumWraps(a.Hi, b.Hi)
	case Sub:
		return differenceWraps(a.Lo, b.Hi) || differenceWraps(a.Hi, b.Lo)
	case Mul:
		wraps := func(x, y int64) bool { return Apply(Overflows, x, y, 0) != 0 }
		return wraps(a.Lo, b.Lo) || wraps(a.Lo, b.Hi) || wraps(a.Hi, b.Lo) || wraps(a.Hi, b.Hi)
	case Shl:
		return a.Lo<<b.Hi>>b.Hi != a.Lo || a.Hi<<b.Hi>>b.Hi != a.Hi
	case Div:
		return a.Lo == math.MinInt64 && b.Lo <= 0
	}
	return false
}

func sumWraps(x, y int64) bool        { return (x+y > x) != (y > 0) }
func differenceWraps(x, y int64) bool { return (x-y < x) != (y > 0) }

// corners bounds an operation that is monotonic in each argument.
func corners(op Op, a, b *Node) (lo, hi int64) {
	ends := [...]int64{Apply(op, a.Lo, b.Lo, 0), Apply(op, a.Lo, b.Hi, 0), Apply(op, a.Hi, b.Lo, 0), Apply(op, a.Hi, b.Hi, 0)}
	return slices.Min(ends[:]), slices.Max(ends[:])
}

func bitwiseRange(op Op, a, b *Node) (lo, hi int64) {
	ones := int64(1)<<bits.Len64(uint64(max(a.Hi, b.Hi, ^a.Lo, ^b.Lo))) - 1
	switch {
	case op == And && a.Lo >= 0 && b.Lo >= 0:
		return 0, min(a.Hi, b.Hi)
	case op == And && a.Lo >= 0:
		return 0, a.Hi
	case op == And && b.Lo >= 0:
		return 0, b.Hi
	case a.Lo < 0 || b.Lo < 0:
		return ^ones, ones
	case op == Or:
		return max(a.Lo, b.Lo), ones
	}
	return 0, ones
}
