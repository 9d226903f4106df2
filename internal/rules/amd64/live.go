package amd64

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A span is the instructions after each of which a value is still needed. It begins at a label, or where the value is set.
type span struct{ from, to int32 }

// A flow says where values are set and used, and how the code may reach each place.
type flow struct {
	code       []instr
	sets, uses [][]int32 // by value
	jumps      [][]int32 // by label
	label      []int32   // the last one at or before each instruction
	reach      []int32   // of the span that begins at each instruction, for the value in hand
	waiting    []int32
}

func (f *function) flow() *flow {
	n := len(f.code)
	w := &flow{code: f.code, label: make([]int32, n), reach: make([]int32, n)}
	w.sets, w.uses, w.jumps = lists(len(f.values)), lists(len(f.values)), lists(f.labels)
	for i := range int32(n) {
		in := &f.code[i]
		switch w.label[i] = w.label[max(i-1, 0)]; in.op {
		case prog.Mark:
			w.label[i] = i
		case prog.Jump, prog.JumpIf:
			w.jumps[in.imm] = append(w.jumps[in.imm], i)
		default:
		}
		if in.dst != 0 {
			w.sets[in.dst] = append(w.sets[in.dst], i)
		}
		for _, v := range in.operands() {
			if !f.values[*v].constant {
				w.uses[*v] = append(w.uses[*v], i)
			}
		}
	}
	return w
}

// lists returns empty lists that need no more memory while they are short, as most stay.
func lists(n int) [][]int32 {
	all, room := make([][]int32, n), make([]int32, 2*n)
	for i := range all {
		all[i] = room[2*i : 2*i : 2*i+2]
	}
	return all
}

// life appends the spans of a value, in no order, by walking back from each use.
func (w *flow) life(spans []span, v value) []span {
	first, sets := len(spans), w.sets[v]
	for _, at := range sets {
		spans, w.reach[at] = append(spans, span{from: at}), at+1
	}
	for w.waiting = append(w.waiting, w.uses[v]...); len(w.waiting) > 0; {
		to := w.waiting[len(w.waiting)-1]
		w.waiting = w.waiting[:len(w.waiting)-1]
		from := w.label[to-1]
		if before, _ := slices.BinarySearch(sets, to); before > 0 {
			from = max(from, sets[before-1])
		}
		if w.reach[from] == 0 {
			spans, w.waiting = append(spans, span{from: from}), append(w.waiting, w.jumps[w.code[from].imm]...)
			if from > 0 && w.code[from-1].goesOn() {
				w.waiting = append(w.waiting, from)
			}
		}
		w.reach[from] = max(w.reach[from], to)
	}
	for i := first; i < len(spans); i++ {
		spans[i].to, w.reach[spans[i].from] = w.reach[spans[i].from], 0
	}
	return spans
}

func (in *instr) goesOn() bool { return in.op != prog.Jump && in.op != opReturn }

// isUnset reports whether a value may be read before it is set. It is then 0.
func isUnset(life []span) bool {
	return slices.ContainsFunc(life, func(s span) bool { return s.from == 0 })
}

// isSetDuring reports whether a value may change while another is needed.
func (w *flow) isSetDuring(v value, life []span) bool {
	return slices.ContainsFunc(life, func(s span) bool {
		next, _ := slices.BinarySearch(w.sets[v], s.from+1)
		return next < len(w.sets[v]) && w.sets[v][next] < s.to
	})
}
