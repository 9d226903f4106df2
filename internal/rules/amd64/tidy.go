package amd64

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

func (f *function) tidy() {
	f.propagateCopies()
	f.prune()
	f.moveColdCode()
	f.threadJumps()
	f.sink()
}

// propagateCopies reads the original in place of each copy that is always the same as it.
func (f *function) propagateCopies() {
	var life []span
	w := f.flow()
	for i := range f.code {
		in := &f.code[i]
		if in.op != prog.Move || len(w.sets[in.dst]) > 1 {
			continue
		}
		// A copy comes before its own copies, so their lives are looked at with the original in place.
		if life = w.life(life[:0], in.dst); isUnset(life) || w.isSetDuring(in.a, life) {
			continue
		}
		for _, at := range w.uses[in.dst] {
			for _, v := range f.code[at].operands() {
				if *v == in.dst {
					*v = in.a
				}
			}
		}
	}
}

// prune drops what sets a value that is never read. A result that is only moved is put straight in its place.
func (f *function) prune() {
	uses := make([]int, len(f.values))
	count := func(in *instr, by int) {
		for _, v := range in.operands() {
			uses[*v] += by
		}
	}
	for i := range f.code {
		count(&f.code[i], 1)
	}
	next := &f.code[len(f.code)-1]
	for i := len(f.code) - 2; i >= 0; i-- {
		in := &f.code[i]
		switch {
		case in.dst != 0 && uses[in.dst] == 0:
			count(in, -1)
			in.op = opNone
			continue
		case in.dst != 0 && uses[in.dst] == 1 && next.op == prog.Move && next.a == in.dst:
			in.dst, next.op = next.dst, opNone
		}
		next = in
	}
	f.code = slices.DeleteFunc(f.code, func(in instr) bool { return in.op == opNone })
}

// sink moves what has one operand and one use down to that use. It then needs a register only briefly, and a jump may pass it by.
func (f *function) sink() {
	type census struct{ sets, setAt, uses, usedAt int32 }
	all := make([]census, len(f.values))
	marks, stores := make([]int32, len(f.code)+1), make([]int32, len(f.code)+1) // how many come before
	for i := range f.code {
		in := &f.code[i]
		marks[i+1], stores[i+1] = marks[i]+int32(prog.Bit(in.op == prog.Mark)), stores[i]+int32(prog.Bit(in.op == prog.Store))
		all[in.dst].sets, all[in.dst].setAt = all[in.dst].sets+1, int32(i)
		for _, v := range in.operands() {
			all[*v].uses, all[*v].usedAt = all[*v].uses+1, int32(i)
		}
	}
	lands := make([]int32, len(f.code))
	for i := int32(len(f.code)) - 1; i >= 0; i-- {
		in, result, operands := &f.code[i], all[f.code[i].dst], 0
		for _, v := range in.operands() {
			if !f.values[*v].constant {
				operands += 1 + int(prog.Bit(all[*v].sets > 1 || all[*v].setAt >= i))
			}
		}
		in.isBrief = in.dst != 0 && result.sets == 1 && result.uses == 1 && result.usedAt > i
		if lands[i] = i; in.isBrief && operands <= 1 {
			if to := lands[result.usedAt]; marks[to] == marks[i] && (in.op != prog.Load || stores[to] == stores[i]) {
				lands[i] = to
			}
		}
	}
	code := make([]instr, 0, len(f.code))
	var add func(at int32)
	add = func(at int32) {
		for _, v := range f.code[at].operands() {
			if set := all[*v].setAt; !f.values[*v].constant && lands[set] != set {
				add(set)
			}
		}
		code = append(code, f.code[at])
	}
	for i, to := range lands {
		if to == int32(i) {
			add(to)
		}
	}
	f.code = code
}

// threadJumps sends a jump that lands on another straight on, and turns a test that only skips a jump about.
func (f *function) threadJumps() {
	onward, to := make([]int32, f.labels), int32(-1)
	for _, in := range slices.Backward(f.code) {
		switch in.op {
		case prog.Jump:
			to = in.imm
		case prog.Mark:
			if onward[in.imm] = to; to < 0 {
				onward[in.imm] = in.imm
			}
		default:
			to = -1
		}
	}
	jumps := make([]int, f.labels)
	for i := range f.code {
		if in := &f.code[i]; in.op == prog.Jump || in.op == prog.JumpIf {
			in.imm = onward[onward[onward[in.imm]]]
			jumps[in.imm]++
		}
	}
	code := f.code[:1]
	for _, in := range f.code[1:] {
		switch n := len(code); {
		case in.op == prog.Mark && jumps[in.imm] == 0, in.op != prog.Mark && !code[n-1].goesOn():
		case in.op == prog.Mark && n > 2 && code[n-1].op == prog.Jump && code[n-2].op == prog.JumpIf && code[n-2].imm == in.imm:
			code[n-2].imm, code[n-2].test, code[n-1] = code[n-1].imm, code[n-2].not(), in
		default:
			code = append(code, in)
		}
	}
	f.code = code
}

// moveColdCode puts the paths that bail after all the rest.
func (f *function) moveColdCode() {
	parts, last := [2][]instr{make([]instr, 0, len(f.code)+f.labels)}, f.code[0]
	for _, in := range f.code {
		if part := &parts[prog.Bit(last.cold)]; in.cold != last.cold && last.goesOn() {
			*part = append(*part, instr{op: prog.Jump, imm: in.imm})
		}
		parts[prog.Bit(in.cold)], last = append(parts[prog.Bit(in.cold)], in), in
	}
	f.code = slices.Concat(parts[:]...)
}
