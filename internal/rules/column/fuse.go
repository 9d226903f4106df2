package column

import (
	"math"
	"math/bits"

	"github.com/fewest/fewest/internal/rules/amd64"
	"github.com/fewest/fewest/internal/rules/ir"
)

// A fuser makes one loop of AVX2 code from each run of steps, so that most values never reach their columns.
type fuser struct {
	*Program
	*amd64.Loops
	forms map[int]*forms // by register, in this loop
	wide  bool           // of the step in hand
	half  int            // eight wide lanes take two vectors
}

// forms are a register's vectors. A boolean may be a mask, with all bits set for true. Each form is made when it is first needed.
type forms struct{ number, mask [2]amd64.Vector }

// Fused replaces all the steps that it can with loops, where the system can run them, and returns p.
func (p *Program) Fused() *Program {
	if !useVectors {
		return p
	}
	f := &fuser{Program: p, Loops: amd64.NewLoops(p.size), forms: map[int]*forms{}}
	var fused []step
	for at := 0; at < len(p.steps); at++ {
		end := at
		for end < len(p.steps) && f.canFuse(&p.steps[end]) {
			end++
		}
		if end > at {
			fused = append(fused, step{op: opLoop, dst: -1, at: f.loop(at, end)})
		}
		if at = end; at < len(p.steps) {
			fused = append(fused, p.steps[at])
		}
	}
	if f.Finish() == nil {
		p.steps, p.loops, p.size = fused, f.Loops, f.Size
	}
	return p
}

func (f *fuser) canFuse(st *step) bool {
	if st.op == ir.Div || st.op == ir.Mod {
		return f.node(st.args[0]).Within(-mostExact, mostExact) && f.node(st.args[1]).Within(-mostExact, mostExact)
	}
	return st.op != ir.Overflows && st.op != opDeliver
}

func (f *fuser) node(r int) *ir.Node { return f.registers[r].node }

func (f *fuser) loop(first, end int) (entry int) {
	clear(f.forms)
	for _, st := range f.steps[first:end] {
		result, r := f.formsOf(st.dst), &f.registers[st.dst]
		f.wide = st.wide
		for f.half = range 1 + int(ir.Bit[int32](st.wide)) {
			if result.mask[f.half] = f.asMask(&st); result.mask[f.half] == 0 {
				result.number[f.half] = f.asNumber(&st)
			}
			if r.dies >= end {
				f.Store(r.offset+32*f.half, f.wide, f.number(st.dst))
			}
		}
	}
	return f.End()
}

func (f *fuser) formsOf(r int) *forms {
	if f.forms[r] == nil {
		f.forms[r] = new(forms)
	}
	return f.forms[r]
}

func (f *fuser) number(r int) amd64.Vector {
	v := &f.formsOf(r).number[f.half]
	switch {
	case *v != 0:
	case f.registers[r].constant:
		*v = f.constant(f.node(r).Value)
	case f.isMask(r):
		*v = f.Do(amd64.PAND, f.mask(r), f.constant(1))
	default:
		*v = f.Load(f.registers[r].offset+32*f.half, f.wide)
	}
	return *v
}

func (f *fuser) isMask(r int) bool { return f.formsOf(r).mask[f.half] != 0 }

func (f *fuser) mask(r int) amd64.Vector {
	switch {
	case f.isMask(r):
		return f.forms[r].mask[f.half]
	case f.registers[r].constant:
		return f.constant(-f.node(r).Value)
	}
	return f.do(ir.Less, f.constant(0), f.number(r))
}

func (f *fuser) constant(n int64) amd64.Vector {
	if !f.wide {
		n = n<<32 | n&math.MaxUint32
	}
	return f.words(n)
}

func (f *fuser) words(n int64) amd64.Vector { return f.Const([4]int64{n, n, n, n}) }

// instructions has one for narrow lanes and one for wide. Shr is of unsigned numbers, and a comparison gives a mask.
var instructions = [...][2]amd64.VectorOp{
	ir.Add: {amd64.PADDD, amd64.PADDQ}, ir.Sub: {amd64.PSUBD, amd64.PSUBQ},
	ir.And: {amd64.PAND, amd64.PAND}, ir.Or: {amd64.POR, amd64.POR}, ir.Xor: {amd64.PXOR, amd64.PXOR},
	ir.Shl: {amd64.PSLLVD, amd64.PSLLVQ}, ir.Shr: {amd64.PSRLVD, amd64.PSRLVQ},
	ir.Min: {amd64.PMINSD}, ir.Max: {amd64.PMAXSD},
	ir.Equal: {amd64.PCMPEQD, amd64.PCMPEQQ}, ir.Less: {amd64.PCMPGTD, amd64.PCMPGTQ},
}

func (f *fuser) do(op ir.Op, a, b amd64.Vector) amd64.Vector {
	if op == ir.Less {
		a, b = b, a
	}
	return f.Do(instructions[op][ir.Bit[int32](f.wide)], a, b)
}

// asMask returns a step's result as a mask, if that is its natural form.
func (f *fuser) asMask(st *step) amd64.Vector {
	switch a := st.args[0]; st.op {
	case ir.Equal, ir.Less:
		return f.do(st.op, f.number(a), f.number(st.args[1]))
	case ir.And, ir.Or, ir.Xor:
		if b := st.args[1]; f.node(a).IsBool() && f.node(b).IsBool() && (f.isMask(a) || f.isMask(b)) {
			return f.do(st.op, f.mask(a), f.mask(b))
		}
	case opConvert:
		if f.formsOf(a).mask[0] != 0 {
			return f.convert(a, f.mask)
		}
	default:
	}
	return 0
}

func (f *fuser) asNumber(st *step) amd64.Vector {
	a := st.args[0]
	switch st.op {
	case opCopy:
		return f.number(a)
	case opConvert:
		return f.convert(a, f.number)
	case ir.Lookup:
		return f.lookup(st.table, f.number(a))
	case ir.Select:
		return f.choose(f.mask(a), st.args[1], st.args[2])
	case ir.Mul:
		return f.multiply(a, st.args[1])
	case ir.MulAdd:
		return f.do(ir.Add, f.multiply(a, st.args[1]), f.number(st.args[2]))
	case ir.Div, ir.Mod:
		return f.divide(st.op, a, st.args[1])
	default:
		return f.binary(st.op, a, st.args[1])
	}
}

func (f *fuser) binary(op ir.Op, a, b int) amd64.Vector {
	switch {
	case op == ir.Add && f.isMask(a):
		return f.do(ir.Sub, f.number(b), f.mask(a))
	case op == ir.Add && f.isMask(b):
		return f.do(ir.Sub, f.number(a), f.mask(b))
	case op == ir.Sub && f.isMask(b):
		return f.do(ir.Add, f.number(a), f.mask(b))
	case op == ir.Shr && !f.wide:
		return f.Do(amd64.PSRAVD, f.number(a), f.number(b))
	case op == ir.Shr:
		return f.roundingDown(a, func(x amd64.Vector) amd64.Vector { return f.do(ir.Shr, x, f.number(b)) })
	case op == ir.Min && f.wide:
		return f.choose(f.do(ir.Less, f.number(a), f.number(b)), a, b)
	case op == ir.Max && f.wide:
		return f.choose(f.do(ir.Less, f.number(a), f.number(b)), b, a)
	}
	return f.do(op, f.number(a), f.number(b))
}

func (f *fuser) choose(mask amd64.Vector, yes, no int) amd64.Vector {
	switch {
	case f.node(no).Is(0):
		return f.Do(amd64.PAND, mask, f.number(yes))
	case f.node(yes).Is(0):
		return f.Do(amd64.PANDN, mask, f.number(no))
	}
	return f.Blend(mask, f.number(yes), f.number(no))
}

// convert returns a form of a register of the other width.
func (f *fuser) convert(r int, form func(int) amd64.Vector) amd64.Vector {
	wide, half := f.wide, f.half
	defer func() { f.wide, f.half = wide, half }()
	f.wide, f.half = !wide, 0
	low := form(r)
	if wide {
		return f.widen(low, half)
	}
	f.half = 1
	return f.narrow(low, form(r))
}

func (f *fuser) widen(v amd64.Vector, half int) amd64.Vector {
	if half == 1 {
		v = f.With(amd64.PERMQ, 0, v, 0b11_10_11_10)
	}
	return f.Do(amd64.PMOVSXDQ, 0, v)
}

func (f *fuser) narrow(low, high amd64.Vector) amd64.Vector {
	return f.With(amd64.PERMQ, 0, f.With(amd64.SHUFPS, low, high, 0b10_00_10_00), 0b11_01_10_00)
}

func (f *fuser) lookup(table []int64, index amd64.Vector) amd64.Vector {
	if f.wide {
		return f.Gather(amd64.PGATHERQQ, table, index)
	}
	pairs := make([]int64, (len(table)+7)/8*4)
	for i, n := range table {
		pairs[i/2] |= n & math.MaxUint32 << (i % 2 * 32)
	}
	// A gather takes as long as several shuffles, each of which covers eight entries.
	const mostShuffled = 32
	if len(table) > mostShuffled {
		return f.Gather(amd64.PGATHERDD, pairs, index)
	}
	found := f.Do(amd64.PERMD, index, f.Const([4]int64(pairs)))
	for first := 8; first < len(table); first += 8 {
		later := f.do(ir.Less, f.constant(int64(first-1)), index)
		found = f.Blend(later, f.Do(amd64.PERMD, index, f.Const([4]int64(pairs[first/2:]))), found)
	}
	return found
}

func (f *fuser) multiply(a, b int) amd64.Vector {
	switch x, y := f.node(a), f.node(b); {
	case f.isMask(a):
		return f.do(ir.And, f.mask(a), f.number(b))
	case y.Op == ir.Const && bits.OnesCount64(uint64(y.Value)) == 1:
		return f.do(ir.Shl, f.number(a), f.constant(int64(bits.TrailingZeros64(uint64(y.Value)))))
	case f.wide && !isWide(x) && !isWide(y):
		return f.Do(amd64.PMULDQ, f.number(a), f.number(b))
	}
	return f.product(f.number(a), f.number(b))
}

func (f *fuser) product(a, b amd64.Vector) amd64.Vector {
	if !f.wide {
		return f.Do(amd64.PMULLD, a, b)
	}
	half := f.constant(32)
	crossed := f.do(ir.Add, f.Do(amd64.PMULUDQ, f.do(ir.Shr, a, half), b), f.Do(amd64.PMULUDQ, a, f.do(ir.Shr, b, half)))
	return f.do(ir.Add, f.do(ir.Shl, crossed, half), f.Do(amd64.PMULUDQ, a, b))
}
