package amd64

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

func (f *function) tidy() {
	f.propagateCopies()
	f.prune()
	f.moveColdCode()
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

// moveColdCode puts the paths that bail after all the rest.
func (f *function) moveColdCode() {
	parts, last := [2][]instr{make([]instr, 0, len(f.code)+f.labels)}, f.code[0]
	for _, in := range f.code {
		if part := &parts[prog.Bit(last.cold)]; in.cold != last.cold && last.goesOn() {
			*part = append(*part, instr{op: prog.Jump, imm: in.imm})
		}
		parts[prog.Bit(in.cold)], last = append(parts[prog.Bit(in.cold)], in), in
	}
	f.code = append(parts[0], parts[1]...)
}
