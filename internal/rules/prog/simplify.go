package prog

import "math/bits"

// simplify returns a cheaper way to an operation's result, if it has one. Its operands are settled.
func (b *Builder) simplify(op Op, x, y Reg) (Reg, bool) {
	m, xFixed := b.Value(x)
	n, yFixed := b.Value(y)
	rx, def := b.Range(x), b.regs[x].expression
	inner, innerFixed := b.Value(def.b)
	innerFixed = innerFixed && b.regs[def.b].constant
	switch {
	case xFixed && yFixed && (n != 0 || op < Div || op > Quo):
		return b.Const(Apply(op, m, n, 0)), true
	case xFixed && (op == Add || op == Mul || op >= And && op <= Xor || op >= Min && op <= Unequal):
		return b.Do(op, y, x), true
	case x == y && (op == Sub || op == Xor || op == Unequal || op == Less || op == Below):
		return 0, true
	case x == y && (op == Equal || op == AtMost || op == UpTo):
		return b.Const(1), true
	case x == y && (op == And || op == Or), op == Min && rx.Hi <= b.Range(y).Lo, op == Max && rx.Lo >= b.Range(y).Hi:
		return x, true
	case op == Sub && def.op == Add && def.a == y:
		return def.b, true
	case (op == Below || op == Less) && def.op == Add && def.a == y && innerFixed && inner < 0 && rx.Lo >= 0 && b.Range(y).Lo >= 0:
		return b.Const(1), true // the last item is within its list
	case op == Equal && def.b != 0 && b.isShifted(x, y):
		return b.Do(Equal, def.a, b.regs[y].a), true
	case (op == Equal || op == Unequal) && !yFixed && b.isDenied(op, x, y):
		return 0, true
	case !yFixed:
	case op == Sub && n != Any.Lo:
		return b.With(Add, x, -n), true
	case n == 0 && (op == Add || op == Or || op == Xor || op == Shl || op == Shr), n == 1 && (op == Mul || op == Div || op == Quo):
		return x, true
	case op == Add && def.op == Add && innerFixed:
		sum := b.With(Add, def.a, inner+n)
		if r, exact := Bounds(Add, rx, b.Range(y)); exact {
			b.Narrow(sum, r)
		}
		return b.Settled(sum), true
	case op == And && n&(n+1) == 0 && (n == -1 || rx.Within(0, n)), op == Mod && n > 0 && rx.Within(0, n-1):
		return x, true
	case op == Shr && def.op == Mul && innerFixed && n < 32 && inner > 0 && inner < 1<<31 && inner%(1<<n) == 0 && b.Range(def.a).Within(0, 1<<31):
		return b.With(Mul, def.a, inner>>n), true
	case op == And && n == 0, op == Mul && n == 0:
		return 0, true
	case op == Or && n == 1 && rx == Boolean:
		return y, true
	case n > 1 && n&(n-1) == 0 && (op == Div || op == Quo && rx.Lo >= 0):
		return b.With(Shr, x, int64(bits.TrailingZeros64(uint64(n)))), true
	case n > 0 && n&(n-1) == 0 && op == Mod:
		return b.With(And, x, n-1), true
	case rx == Boolean && (op == Equal && n == 1 || op == Unequal && n == 0):
		return x, true
	case rx == Boolean && (op == Equal && n == 0 || op == Unequal && n == 1):
		return b.Not(x), true
	}
	return 0, false
}

// isShifted reports whether two registers are two others with one constant added, or multiplied exactly.
func (b *Builder) isShifted(x, y Reg) bool {
	p, q := b.regs[x].expression, b.regs[y].expression
	_, exact := Bounds(Mul, b.Range(p.a).Union(b.Range(q.a)), b.Range(p.b))
	return p.op == q.op && p.b == q.b && b.regs[p.b].constant && (p.op == Add || p.op == Mul && exact)
}

// isDenied reports whether a test of equality is known to fail, either way round.
func (b *Builder) isDenied(op Op, x, y Reg) bool {
	r, ok := b.known(expression{op: op, a: y, b: x})
	return ok && b.Range(r) == Range{}
}

// Not negates a boolean.
func (b *Builder) Not(x Reg) Reg {
	switch def := b.regs[b.Settled(x)].expression; {
	case def.op == Equal:
		return b.Do(Unequal, def.a, def.b)
	case def.op == Unequal:
		return b.Do(Equal, def.a, def.b)
	case def.op == Less:
		return b.Do(AtMost, def.b, def.a)
	case def.op == AtMost:
		return b.Do(Less, def.b, def.a)
	case def.op == Below:
		return b.Do(UpTo, def.b, def.a)
	case def.op == UpTo:
		return b.Do(Below, def.b, def.a)
	case def.op == Xor && def.b == b.Const(1):
		return def.a
	}
	return b.With(Xor, x, 1)
}

// Inside returns whether a register is from lo to hi.
func (b *Builder) Inside(x Reg, lo, hi int64) Reg {
	switch r := b.Range(x); {
	case lo > hi || r.Hi < lo || r.Lo > hi:
		return 0
	case r.Lo >= lo:
		return b.With(AtMost, x, hi)
	case r.Hi <= hi:
		return b.Do(AtMost, b.Const(lo), x)
	case hi-lo+1 > 0 && lo > Any.Lo:
		return b.With(Below, b.With(Sub, x, lo), hi-lo+1)
	}
	return b.Do(And, b.Do(AtMost, b.Const(lo), x), b.With(AtMost, x, hi))
}

// Narrow records that a register is in a range.
func (b *Builder) Narrow(x Reg, to Range) {
	was := b.Range(x)
	// An empty range means that this point is never reached, so anything will do.
	if to = was.Meet(to); to == was || to.Lo > to.Hi {
		return
	}
	b.regs[x].Range, b.learnt = to, append(b.learnt, lesson{reg: x, was: was})
	if def := b.regs[x].expression; def.op == Add && b.regs[def.b].constant {
		if before, exact := Bounds(Sub, to, b.Range(def.b)); exact {
			b.Narrow(def.a, before)
		}
		for _, other := range b.sums[def.a] {
			// One from a path that has been left has a range that held only there.
			now, _ := b.known(b.regs[other].expression)
			if r, exact := Bounds(Add, b.Range(def.a), b.Range(b.regs[other].b)); exact && now == other {
				b.Narrow(other, r)
			}
		}
	}
}

// Assume records that a boolean is true.
func (b *Builder) Assume(x Reg) { b.assume(x, true) }

// Deny records that a boolean is false.
func (b *Builder) Deny(x Reg) { b.assume(x, false) }

func (b *Builder) assume(x Reg, holds bool) {
	if b.Range(x) != Boolean {
		return
	}
	b.Narrow(x, Range{Bit(holds), Bit(holds)})
	def := b.regs[x].expression
	switch p, q := def.a, def.b; {
	case def.op == And && holds, def.op == Or && !holds:
		b.assume(p, holds)
		b.assume(q, holds)
	case def.op == Xor && q == b.Const(1):
		b.assume(p, !holds)
	case def.op == Equal && holds, def.op == Unequal && !holds:
		b.Narrow(p, b.Range(q))
		b.Narrow(q, b.Range(p))
	case def.op == Equal, def.op == Unequal:
		if n, fixed := b.Value(q); fixed && b.Range(p).Size() > 1 {
			r := b.Range(p)
			b.Narrow(p, Range{r.Lo + Bit(r.Lo == n), r.Hi - Bit(r.Hi == n)})
		}
	case def.op == Below && holds && b.Range(q).Lo >= 0:
		b.Narrow(p, Range{0, b.Range(q).Hi - 1})
	case def.op == UpTo && !holds && b.Range(p).Lo >= 0:
		b.Narrow(q, Range{0, b.Range(p).Hi - 1})
	case def.op == Less, def.op == AtMost:
		if !holds {
			p, q = q, p
		}
		if gap := Bit(holds == (def.op == Less)); b.Range(q).Hi > Any.Lo && b.Range(p).Lo < Any.Hi {
			b.Narrow(p, Range{Any.Lo, b.Range(q).Hi - gap})
			b.Narrow(q, Range{b.Range(p).Lo + gap, Any.Hi})
		}
	}
}
