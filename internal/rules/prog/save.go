package prog

// A choice in a branch or a loop saves its position and the live registers in a frame, and later tries go on from
// there. No jump may enter a loop, so the way back in is by the start of each loop that the position is in.

import (
	"maps"
	"slices"
)

// A frame begins with its position, which is never 0. These words are its maker's, and the registers follow.
const (
	FramePosition = 8 * iota
	FrameOlder
	FrameItem
	FrameTrail
	frameRegisters
)

// ExpandSaves writes out each Save in linear code. The books are registers that no try takes back.
func (f *Func) ExpandSaves(books []Reg) {
	if !slices.ContainsFunc(f.Code, func(in Instr) bool { return in.Op == Save }) {
		return
	}
	var loops []int
	before, after := map[int][]Instr{}, map[int][]Instr{}
	for at, in := range f.Code {
		switch in.Op {
		case Loop:
			loops = append(loops, at)
		case EndLoop:
			loops = loops[:len(loops)-1]
		case Save:
			position, target := f.constant(int64(at+1)), f.label()
			within := loops[slices.IndexFunc(loops, func(loop int) bool { return f.Code[loop].Imm == in.Imm }):]
			saved := slices.DeleteFunc(f.atRisk(at, within), func(r Reg) bool { return r == in.A || r == in.B || slices.Contains(books, r) })
			after[at], f.Constants[in.C] = saveAndRestore(in, position, target, saved), frameRegisters+8*int64(len(saved))
			for i, loop := range slices.Backward(within) {
				wanted := f.register()
				after[loop] = append(after[loop], Instr{Op: Equal, Dst: wanted, A: in.B, B: position, Range: Boolean}, Instr{Op: JumpIf, A: wanted, Imm: target})
				if target = f.label(); i > 0 {
					before[loop] = append(before[loop], Instr{Op: Mark, Imm: target})
				}
			}
		default:
		}
	}
	var code []Instr
	for at, in := range f.Code {
		if code = append(code, before[at]...); in.Op != Save {
			code = append(code, in)
		}
		code = append(code, after[at]...)
	}
	f.Code = code
}

// atRisk returns the registers that a try may change after a Save, and that the next would read.
// The first of the loops that it is within is that of the tries.
func (f *Func) atRisk(save int, within []int) []Reg {
	from, to := append(slices.Clip(within), save)[1], save
	for open := len(within); open > 0; to++ {
		open += int(Bit(f.Code[to].Op == Loop) - Bit(f.Code[to].Op == EndLoop))
	}
	changed := map[Reg]bool{}
	for _, in := range f.Code[from:to] {
		changed[in.Dst] = in.Dst != 0
	}
	// Nothing that a try sets is read once the tries are over, so only their code is looked at.
	var found []Reg
	atLabel := map[int64]map[Reg]bool{}
	for again := true; again; {
		live := map[Reg]bool{}
		again = false
		for i, in := range slices.Backward(f.Code[from:to]) {
			switch in.Op {
			case Mark, Loop:
				again, atLabel[in.Imm] = again || in.Op == Loop && len(live) > len(atLabel[in.Imm]), maps.Clone(live)
			case Jump:
				clear(live)
				fallthrough
			case JumpIf, JumpUnless:
				maps.Copy(live, atLabel[in.Imm])
			default:
				delete(live, in.Dst)
			}
			if from+i == save {
				found = slices.Sorted(maps.Keys(live))
			}
			for _, r := range [...]Reg{in.A, in.B, in.C} {
				if changed[r] {
					live[r] = true
				}
			}
		}
	}
	return found
}

func saveAndRestore(save Instr, position Reg, label int64, saved []Reg) []Instr {
	stores, loads := []Instr{{Op: Store, A: save.A, B: position, Imm: FramePosition}}, []Instr{{Op: Move, Dst: save.B, Range: Any}}
	for i, r := range saved {
		offset := frameRegisters + 8*int64(i)
		stores, loads = append(stores, Instr{Op: Store, A: save.A, B: r, Imm: offset}), append(loads, Instr{Op: Load, Dst: r, A: save.A, Imm: offset, Range: Any})
	}
	return slices.Concat(stores, []Instr{{Op: Mark, Imm: label}}, loads)
}

func (f *Func) register() Reg {
	f.Regs++
	return Reg(f.Regs - 1)
}

func (f *Func) constant(n int64) Reg {
	r := f.register()
	f.Constants[r] = n
	return r
}

func (f *Func) label() int64 {
	f.Labels = append(f.Labels, Plain)
	return int64(len(f.Labels) - 1)
}
