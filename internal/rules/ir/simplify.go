package ir

import (
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

// simplify returns a cheaper node with the same value, or nil. Where an
// operation commutes, a constant comes second.
func (b *Builder) simplify(op Op, x, y, z *Node) *Node {
	switch op {
	case Add, Sub:
		return b.simplifySum(op, x, y)
	case Mul, MulAdd:
		return b.simplifyProduct(x, y, z)
	case Div, Mod:
		return b.simplifyDivision(op, x, y)
	case And, Or, Xor:
		return b.simplifyBits(op, x, y)
	case Shl, Shr:
		if y.Is(0) {
			return x
		}
	case Min, Max:
		if x == y || op == Min && x.Hi <= y.Lo || op == Max && x.Lo >= y.Hi {
			return x
		}
		if op == Min && y.Hi <= x.Lo || op == Max && y.Lo >= x.Hi {
			return y
		}
	case Equal, Less:
		return b.simplifyComparison(op, x, y)
	case Select:
		return b.simplifySelect(x, y, z)
	}
	return nil
}

// offset splits a node into another plus a constant.
func offset(n *Node) (*Node, int64) {
	if n.Op == Add && n.Args[1].Op == Const {
		return n.Args[0], n.Args[1].Value
	}
	return n, 0
}

func (b *Builder) simplifySum(op Op, x, y *Node) *Node {
	baseX, plusX := offset(x)
	switch {
	case y.Is(0):
		return x
	case y.Op == Const && (op == Sub || plusX != 0):
		return b.With(Add, baseX, Apply(op, plusX, y.Value, 0))
	case op == Sub:
		effort := 64
		return b.change(x, y, 0, &effort)
	}
	return nil
}

// change returns x - y + plus, if x is y with something added, in each arm of any selects. Otherwise it returns nil.
func (b *Builder) change(x, y *Node, plus int64, effort *int) *Node {
	baseX, plusX := offset(x)
	baseY, plusY := offset(y)
	if *effort--; *effort < 0 {
		return nil
	}
	switch plus += plusX; {
	case baseX == baseY:
		return b.Const(plus - plusY)
	case baseX.Op == Add:
		for i, term := range baseX.Operands() {
			if base, more := offset(term); base == baseY {
				return b.With(Add, baseX.Args[1-i], plus+more-plusY)
			}
		}
	case baseX.Op == Select:
		if yes := b.change(baseX.Args[1], y, plus, effort); yes != nil {
			if no := b.change(baseX.Args[2], y, plus, effort); no != nil {
				return b.Select(baseX.Args[0], yes, no)
			}
		}
	}
	return nil
}

func (b *Builder) simplifyProduct(x, y, sum *Node) *Node {
	switch {
	case sum == nil && y.Is(1):
		return x
	case x.Op == Select && y.Op == Const && x.Args[1].Op == Const && x.Args[2].Op == Const && sum == nil:
		return b.Select(x.Args[0], b.Do(Mul, x.Args[1], y), b.Do(Mul, x.Args[2], y))
	case sum != nil && (x.Op == Const || y.IsBool() || sum.Is(0)):
		return b.Do(Add, b.Do(Mul, x, y), sum)
	}
	return nil
}

func (b *Builder) simplifyDivision(op Op, x, y *Node) *Node {
	d := y.Value
	switch {
	case y.Op != Const || d <= 0:
		return nil
	case d&(d-1) == 0 && op == Div:
		return b.With(Shr, x, int64(bits.TrailingZeros64(uint64(d))))
	case d&(d-1) == 0:
		return b.With(And, x, d-1)
	case op == Div || d > 1<<61:
		return nil
	case x.Within(0, d-1):
		return x
	case x.Within(0, 2*d-1):
		return b.Clamp(b.Select(b.With(Less, x, d), x, b.With(Sub, x, d)), 0, d-1)
	case x.Within(-d, d-1):
		return b.Clamp(b.Select(b.With(Less, x, 0), b.With(Add, x, d), x), 0, d-1)
	}
	return nil
}

// negated returns the boolean that n is the opposite of, or nil.
func negated(n *Node) *Node {
	if n.Op == Xor && n.Args[1].Is(1) && n.Args[0].IsBool() {
		return n.Args[0]
	}
	return nil
}

// opposite reports whether y is the boolean that x is not, in one of the forms that Not gives.
func opposite(x, y *Node) bool {
	return negated(y) == x || x.Op == Less && y.Op == Less && x.Args[0] == y.Args[1] && x.Args[1].Op == Const && y.Args[0].Is(x.Args[1].Value-1)
}

func (b *Builder) simplifyBits(op Op, x, y *Node) *Node {
	covers := y.Op == Const && y.Value&(y.Value+1) == 0 && (y.Value < 0 || x.Within(0, y.Value))
	switch {
	case op == Xor && x == y:
		return b.False
	case x == y, op != And && y.Is(0), op == And && covers:
		return x
	case op == Or && covers:
		return y
	case opposite(x, y) || opposite(y, x):
		return b.Const(Bit[int64](op != And))
	case op == Xor && y.Is(1) && x.Op == Less && x.Args[1].Op == Const:
		return b.Do(Less, b.Const(x.Args[1].Value-1), x.Args[0])
	case op == Xor && y.Is(1) && x.Op == Less && x.Args[0].Op == Const:
		return b.With(Less, x.Args[1], x.Args[0].Value+1)
	case x.Op == op && y.Op == Const && x.Args[1].Op == Const:
		return b.With(op, x.Args[0], Apply(op, x.Args[1].Value, y.Value, 0))
	case op != Xor && y.Op == op && slices.Contains(y.Operands(), x):
		return y
	case op != Xor && x.Op == op && slices.Contains(x.Operands(), y):
		return x
	}
	return nil
}

func (b *Builder) simplifyComparison(op Op, x, y *Node) *Node {
	base, plus := offset(x)
	other, otherPlus := offset(y)
	switch {
	case x == y, base == other && !mightHaveWrapped(x) && !mightHaveWrapped(y):
		return b.Const(Apply(op, plus, otherPlus, 0))
	case op == Equal && y.Op == Add && y.Args[0] == x:
		return b.With(Equal, y.Args[1], 0)
	case op == Equal && y.Op == MulAdd && y.Args[2] == x && y.Args[1].Op == Const && RangeOf(Mul, y.Args[0].Range, y.Args[1].Range, prog.Any) != prog.Any:
		return b.With(Equal, y.Args[0], 0)
	case op == Less && x.Is(0) && y.IsBool():
		return y
	case x.Op == Const && otherPlus != 0 && !mightHaveWrapped(y) && !differenceWraps(x.Value, otherPlus):
		return b.Do(op, b.Const(x.Value-otherPlus), other)
	case y.Op != Const:
		return nil
	case x.IsBool() && op == Equal && y.Is(1):
		return x
	case x.IsBool():
		return b.Not(x) // the ranges have settled every case but x == 0 and x < 1
	case plus != 0 && !mightHaveWrapped(x) && !differenceWraps(y.Value, plus):
		return b.With(op, base, y.Value-plus)
	case x.Op == Select && x.Args[1].Op == Const && x.Args[2].Op == Const:
		return b.Select(x.Args[0], b.Do(op, x.Args[1], y), b.Do(op, x.Args[2], y))
	}
	return nil
}

func (b *Builder) simplifySelect(condition, yes, no *Node) *Node {
	switch {
	case condition.Is(0):
		return no
	case condition.Op == Const, yes == no:
		return yes
	case negated(condition) != nil:
		return b.Select(negated(condition), no, yes)
	case yes.Op == Select && yes.Args[0] == condition:
		return b.Select(condition, yes.Args[1], no)
	case no.Op == Select && no.Args[0] == condition:
		return b.Select(condition, yes, no.Args[2])
	case !yes.IsBool() || !no.IsBool():
		return nil
	case yes.Is(1) || yes == condition:
		return b.Do(Or, condition, no)
	case no.Is(0) || no == condition:
		return b.Do(And, condition, yes)
	case yes.Is(0) && no.Is(1):
		return b.Not(condition)
	}
	return nil
}
