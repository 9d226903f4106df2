package amd64

import (
	"encoding/binary"
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

type emitter struct {
	*function
	assembler
	registers []register
	slotOf    []int32 // counted from 1
	slots     []int64

	// A load that the next instruction makes itself.
	folded   value
	foldedAt place
}

var digits = [...]register{
	prog.Add: digitAdd, prog.Sub: digitSub, prog.And: digitAnd, prog.Or: digitOr, prog.Xor: digitXor,
	prog.Shl: digitShl, prog.Shr: digitSignedShr, opShift: digitShr,
}

// emit returns the code, and what its slots begin with.
func (f *function) emit(a allocation) (code []byte, slots []int64) {
	e := &emitter{function: f, assembler: assembler{make([]byte, 0, 12*len(f.code))}, registers: a.registers, slotOf: make([]int32, len(f.values))}
	for _, v := range a.unset {
		e.move(e.place(v), 0)
	}
	type jump struct{ end, label int }
	var jumps []jump
	marks := make([]int, f.labels)
	for i := range f.code {
		switch in := &f.code[i]; {
		case in.op == prog.Mark:
			marks[in.imm] = len(e.out)
		case in.op == prog.Load && e.canFold(in, &f.code[i+1]):
			e.folded, e.foldedAt, e.registers[in.dst] = in.dst, e.address(in), none
		case in.op == prog.Jump && i+1 < len(f.code) && f.code[i+1].op == prog.Mark && f.code[i+1].imm == in.imm:
		case in.op == prog.Jump:
			e.bytes(xJump, 0, 0, 0, 0)
			jumps = append(jumps, jump{len(e.out), int(in.imm)})
		case in.op == prog.JumpIf:
			e.probe(in.test)
			e.bytes(xEscape, xJumpIf|byte(in.when), 0, 0, 0, 0)
			jumps = append(jumps, jump{len(e.out), int(in.imm)})
		default:
			e.instruction(in)
		}
	}
	for _, j := range jumps {
		binary.LittleEndian.PutUint32(e.out[j.end-4:], uint32(marks[j.label]-j.end))
	}
	return e.out, e.slots
}

// canFold reports whether a load is only for the next instruction, which leaves its address alone.
func (e *emitter) canFold(load, next *instr) bool {
	return load.isBrief && next.op != prog.Load && slices.Contains([]value{next.a, next.b, next.x, next.y}, load.dst) &&
		(load.a == 0 || e.registers[load.a] != none && e.registers[load.a] != e.registers[next.dst])
}

// place returns where a value is. A constant has a slot too, once some instruction cannot hold it.
func (e *emitter) place(v value) place {
	if e.registers[v] != none {
		return direct(e.registers[v])
	} else if v == e.folded && v != 0 {
		return e.foldedAt
	}
	if e.slotOf[v] == 0 {
		e.slots = append(e.slots, e.values[v].n)
		e.slotOf[v] = int32(len(e.slots))
	}
	return place{inMemory: true, base: rbx, index: none, offset: -8 * e.slotOf[v]}
}

// move leaves the flags alone, and may change RAX.
func (e *emitter) move(to place, v value) {
	switch n, small := e.small(v); {
	case small:
		e.op(xStoreSmall, 0, to)
		e.int32(n)
	case to == e.place(v):
	case to.inMemory:
		e.op(xStore, e.held(v, rax), to)
	default:
		e.op(xLoad, to.base, e.place(v))
	}
}

// held returns a register that holds a value: its own, or else a scratch one.
func (e *emitter) held(v value, scratch register) register {
	if e.registers[v] != none {
		return e.registers[v]
	}
	e.move(direct(scratch), v)
	return scratch
}

// target returns where to work out a result, without changing some values that are yet to be read.
func (e *emitter) target(dst, spared, alsoSpared value) register {
	if r := e.registers[dst]; r != none && r != e.registers[spared] && r != e.registers[alsoSpared] {
		return r
	}
	return rdx
}

func (e *emitter) instruction(in *instr) {
	r := e.target(in.dst, 0, 0)
	switch in.op {
	case opReturn:
		e.bytes(xReturn)
		return
	case prog.Move:
		e.move(e.place(in.dst), in.a)
		return
	case prog.Store:
		e.move(e.address(in), in.b)
		return
	case prog.Load:
		e.op(xLoad, r, e.address(in))
	case prog.Add, prog.Sub, prog.Mul, prog.And, prog.Or, prog.Xor:
		if n, small := e.small(in.b); small && in.dst == in.a && in.op != prog.Mul && in.scale == 0 {
			e.arithmetic(digits[in.op], e.place(in.a), n)
			return
		}
		r = e.binary(in)
	case prog.Shl, prog.Shr, opShift:
		e.shift(in, r)
	case opRotate:
		e.rotate(r, e.place(in.a), byte(e.values[in.b].n))
	case prog.Ones:
		e.op(xOnes, r, e.place(in.a))
	case prog.Lowest:
		e.op(xLowest, r, e.place(in.a))
	case opHigh, opTruncate, prog.Quo:
		r = e.doubleWord(in)
	case opSet:
		r = e.target(in.dst, in.x, in.y)
		e.op(from(digitXor), r, direct(r))
		e.probe(in.test)
		e.op(xSetIf|opcode(in.when), 0, direct(r))
	case prog.Select:
		yes, no, t := in.a, in.b, in.test
		if e.registers[yes] == r {
			yes, no, t = no, yes, t.not()
		}
		e.probe(t)
		e.move(direct(r), no)
		e.op(xMoveIf|opcode(t.when), r, e.place(yes))
	default:
		panic("no machine code for " + in.op.String())
	}
	if to := e.place(in.dst); to != direct(r) {
		e.op(xStore, r, to)
	}
}

func (e *emitter) address(in *instr) place {
	p := place{inMemory: true, base: rbx, index: none, offset: in.imm}
	if in.a != 0 {
		p.index, p.scale = e.held(in.a, rdx), in.scale
	}
	return p
}

// binary returns the register in which it leaves the result.
func (e *emitter) binary(in *instr) register {
	a, b, r := in.a, in.b, e.target(in.dst, 0, 0)
	if e.registers[b] == r && in.op != prog.Sub && in.scale == 0 {
		a, b = b, a
	}
	n, small := e.small(b)
	switch apart := in.op == prog.Add && e.registers[a] != none && e.registers[a] != r; {
	case in.scale > 0 || apart && e.registers[b] != none:
		e.op(xLea, r, place{inMemory: true, base: e.held(a, rax), index: e.held(b, rdx), scale: in.scale})
	case apart && small:
		e.op(xLea, r, place{inMemory: true, base: e.registers[a], index: none, offset: n})
	case in.op == prog.Mul && small:
		e.op(xMulSmall, r, e.place(a))
		e.int32(n)
	case small:
		e.move(direct(r), a)
		e.arithmetic(digits[in.op], direct(r), n)
	default:
		code := from(digits[in.op])
		if in.op == prog.Mul {
			code = xMul
		}
		r = e.target(in.dst, b, 0)
		e.move(direct(r), a)
		e.op(code, r, e.place(b))
	}
	return r
}

func (e *emitter) shift(in *instr, r register) {
	if n, small := e.small(in.b); small {
		e.move(direct(r), in.a)
		e.op(xShiftSmall, digits[in.op], direct(r))
		e.bytes(byte(n))
	} else {
		e.shiftBy(digits[in.op], r, e.place(in.a), e.held(in.b, rax))
	}
}

// doubleWord writes an operation on RDX and RAX together, and returns the one with the result.
func (e *emitter) doubleWord(in *instr) register {
	switch e.move(direct(rax), in.a); in.op {
	case opHigh:
		e.op(xUnary, digitMul, e.place(in.b))
		return rdx
	case opTruncate:
		e.bytes(rexWide, xExtend)
		e.op(xUnary, digitSignedDiv, e.place(in.b))
	default:
		e.move(direct(rdx), 0)
		e.op(xUnary, digitDiv, e.place(in.b))
	}
	return rax
}

// probe sets the flags for a test. Of the registers, it changes only RAX.
func (e *emitter) probe(t test) {
	switch n, small := e.small(t.y); {
	case t.by == byComparing && small:
		e.arithmetic(digitCompare, e.place(t.x), n)
	case t.by == byComparing:
		e.op(from(digitCompare), e.held(t.x, rax), e.place(t.y))
	case t.by == byMasking && small:
		e.op(xUnary, digitTest, e.place(t.x))
		e.int32(n)
	case t.by == byMasking:
		e.op(xTest, e.held(t.x, rax), e.place(t.y))
	case t.by == byBit && small:
		e.op(xBitSmall, digitBit, e.place(t.x))
		e.bytes(byte(n))
	case t.by == byBit && e.registers[t.x] != none:
		e.op(xBit, e.held(t.y, rax), e.place(t.x))
	case t.by == byBit: // on memory, BT would reach past the word
		e.shiftBy(digitShr, rax, e.place(t.x), e.held(t.y, rax))
		e.op(xBitSmall, digitBit, direct(rax))
		e.bytes(0)
	default:
		e.move(direct(rax), t.x)
		e.op(xMul, rax, e.place(t.y))
	}
}
