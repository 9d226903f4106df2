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
