package column

import (
	"math"

	"github.com/fewest/fewest/internal/rules/amd64"
	"github.com/fewest/fewest/internal/rules/ir"
)

// A double holds the quotient of numbers up to this closely enough to round down exactly.
const mostExact = 1 << 50

func (f *fuser) divide(op ir.Op, a, b int) amd64.Vector {
	var quotient amd64.Vector
	x, y, divisor := f.node(a), f.node(b), f.number(b)
	if y.Lo <= 0 && y.Hi >= 0 {
		divisor = f.do(ir.Sub, divisor, f.do(ir.Equal, divisor, f.constant(0)))
	}
	switch {
	case f.wide:
		quotient = f.byDoubles(f.number(a), divisor)
	case y.Op == ir.Const && y.Value > 1:
		quotient = f.roundingDown(a, func(v amd64.Vector) amd64.Vector { return f.byConstant(v, max(x.Hi, ^x.Lo), y.Value) })
	default:
		half := func(i int) amd64.Vector { return f.byDoubles(f.widen(f.number(a), i), f.widen(divisor, i)) }
		quotient = f.narrow(half(0), half(1))
	}
	if op == ir.Div {
		return quotient
	}
	return f.do(ir.Sub, f.number(a), f.product(quotient, divisor))
}

// roundingDown extends a division to negative numbers, by way of their complements.
func (f *fuser) roundingDown(r int, divide func(amd64.Vector) amd64.Vector) amd64.Vector {
	if f.node(r).Lo >= 0 {
		return divide(f.number(r))
	}
	sign := f.do(ir.Less, f.number(r), f.constant(0))
	return f.do(ir.Xor, divide(f.do(ir.Xor, f.number(r), sign)), sign)
}

// byConstant divides narrow numbers from 0 to most, by multiplying and shifting.
func (f *fuser) byConstant(v amd64.Vector, most, divisor int64) amd64.Vector {
	shift, multiplier := reciprocal(0, most, divisor)
	if shift < 32 && multiplier*most <= math.MaxUint32 {
		return f.do(ir.Shr, f.product(v, f.constant(multiplier)), f.constant(shift))
	}
	shift, multiplier = reciprocal(32, most, divisor)
	even := f.Do(amd64.PMULUDQ, v, f.words(multiplier))
	odd := f.Do(amd64.PMULUDQ, f.Do(amd64.PSRLVQ, v, f.words(32)), f.words(multiplier))
	return f.With(amd64.PBLENDD, f.Do(amd64.PSRLVQ, even, f.words(shift)), f.Do(amd64.PSRLVQ, odd, f.words(shift-32)), 0b10101010)
}

// reciprocal returns the least shift, from some on, whose multiplier is exact for numbers up to most.
func reciprocal(shift, most, divisor int64) (_, multiplier int64) {
	for ; ; shift++ {
		if multiplier = (1<<shift + divisor - 1) / divisor; (multiplier*divisor-1<<shift)*most < 1<<shift {
			return shift, multiplier
		}
	}
}

// byDoubles divides wide numbers. AVX2 cannot convert them, but near 1.5 * 2^52 a double's bits count in ones.
func (f *fuser) byDoubles(a, b amd64.Vector) amd64.Vector {
	const downQuietly = 9
	offset := f.words(int64(math.Float64bits(3 << 51)))
	double := func(v amd64.Vector) amd64.Vector { return f.Do(amd64.SUBPD, f.Do(amd64.PADDQ, v, offset), offset) }
	quotient := f.With(amd64.ROUNDPD, 0, f.Do(amd64.DIVPD, double(a), double(b)), downQuietly)
	return f.Do(amd64.PSUBQ, f.Do(amd64.ADDPD, quotient, offset), offset)
}
