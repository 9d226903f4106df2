package model

// Code with loops or memory is run along each of its paths, with nodes for its values.
// The box is split wherever a jump or an address depends on the state.

import (
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
)

const instructionSteps = 32

// A tracer runs one function.
type tracer struct {
	*builder
	*prog.Image
	places map[int64]int // of the labels
	regs   []*word
	memory map[int64]*word
	undo   []func()
	arrive func(outcome prog.Kind, results []*word)
}

// trace calls arrive at the end of each path.
func (b *builder) trace(image *prog.Image, arrive func(prog.Kind, []*word)) {
	b.work.Spend(4 * (len(image.Code) + image.Regs))
	clear(b.uses)
	t := &tracer{builder: b, Image: image, places: map[int64]int{}, regs: make([]*word, image.Regs), memory: map[int64]*word{}, arrive: arrive}
	for at, in := range image.Code {
		if in.Op == prog.Mark || in.Op == prog.Loop {
			t.places[in.Imm] = at
		}
	}
	for reg, n := range image.Constants {
		t.regs[reg] = &word{node: b.code.Const(n)}
	}
	t.run(0)
}

// run goes on from an instruction, and leaves the registers and the memory as they were.
func (t *tracer) run(at int) {
	defer func(mark int) {
		for _, undo := range slices.Backward(t.undo[mark:]) {
			undo()
		}
		t.undo = t.undo[:mark]
	}(len(t.undo))
	for ; t.splits >= 0; at++ {
		t.work.Spend(instructionSteps)
		in := &t.Code[at]
		if n := t.mustKnow(in); n != nil && !t.isSettled(n) {
			if in.Op == prog.JumpIf || in.Op == prog.JumpUnless {
				t.splits--
				t.where(n, 1, false, func() { t.jump(at, in.Op == prog.JumpIf) })
				t.where(n, 0, false, func() { t.jump(at, in.Op != prog.JumpIf) })
			} else {
				t.split(n, func() { t.run(at) })
			}
			return
		} else if t.isFork(in) {
			for item := range t.constant(in.A) {
				t.splits--
				t.set(in.Dst, &word{node: t.code.Const(item)})
				t.run(at + 1)
			}
			return
		}
		switch in.Op {
		case prog.Emit:
			results := make([]*word, len(in.Args))
			for i, reg := range in.Args {
				results[i] = t.get(reg)
			}
			t.arrive(prog.Kind(in.Imm), results)
			return
		case prog.Jump, prog.JumpIf, prog.JumpUnless:
			if in.Op == prog.Jump || (t.evaluate(t.mustKnow(in)).lo != 0) == (in.Op == prog.JumpIf) {
				at = t.places[in.Imm]
			}
		case prog.Mark, prog.Loop, prog.EndLoop:
		case prog.Store:
			address := t.constant(in.A) + in.Imm
			old := t.memory[address]
			t.memory[address], t.undo = t.get(in.B), append(t.undo, func() { t.memory[address] = old })
		default:
			t.set(in.Dst, t.result(in))
		}
	}
}

func (t *tracer) isFork(in *prog.Instr) bool { return in.Op == prog.Slot && in.Imm < 0 }

func (t *tracer) jump(at int, taken bool) {
	if taken {
		at = t.places[t.Code[at].Imm]
	}
	t.run(at + 1)
}

// mustKnow returns any value that has to be constant for an instruction to run.
func (t *tracer) mustKnow(in *prog.Instr) *ir.Node {
	switch {
	case in.Op == prog.JumpIf || in.Op == prog.JumpUnless:
		return t.truth(t.get(in.A))
	case in.Op == prog.Load || in.Op == prog.Store || t.isFork(in):
		return t.nodeOf(t.get(in.A))
	case (in.Op == prog.Shl || in.Op == prog.Shr) && t.get(in.A).bits != nil:
		return t.nodeOf(t.get(in.B))
	}
	return nil
}

func (t *tracer) constant(reg prog.Reg) int64 { return t.evaluate(t.nodeOf(t.get(reg))).lo }

func (t *tracer) get(reg prog.Reg) *word {
	if t.regs[reg] == nil {
		return &word{node: t.code.False}
	}
	return t.regs[reg]
}

func (t *tracer) set(reg prog.Reg, to *word) {
	old := t.regs[reg]
	t.regs[reg], t.undo = to, append(t.undo, func() { t.regs[reg] = old })
}

func (t *tracer) result(in *prog.Instr) *word {
	a, b, c := t.get(in.A), t.get(in.B), t.get(in.C)
	switch in.Op {
	case prog.Move:
		return a
	case prog.Slot:
		return t.slots[in.Imm]
	case prog.Load:
		address, n := t.constant(in.A)+in.Imm, int64(0)
		if stored := t.memory[address]; stored != nil {
			return stored
		}
		if at := len(t.Data) - int(t.Size-address)/8; at >= 0 && at < len(t.Data) {
			n = t.Data[at]
		}
		return &word{node: t.code.Const(n)}
	default:
	}
	if result := t.bitwise(in.Op, a, b, c); result != nil {
		return result
	}
	t.work.Spend(instructionSteps + bits.Len(uint(t.code.Len())))
	if in.Op == prog.Lookup && t.isSettled(t.nodeOf(a)) {
		values := in.Table.Values
		return &word{node: t.code.Const(values[min(max(t.constant(in.A), 0), int64(len(values)-1))])}
	} else if in.Op == prog.Lookup {
		t.work.Spend(4 * len(in.Table.Values))
	}
	return &word{node: t.code.Compute(in, t.nodeOf(a), t.nodeOf(b), t.nodeOf(c))}
}
