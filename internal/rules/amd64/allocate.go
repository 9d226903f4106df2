package amd64

import (
	"cmp"
	"math"
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

// RAX and RDX are scratch, and RBX points to the memory.
var allocatable = []register{rcx, rsi, rdi, rbp, 8, 9, 10, 11, 12, 13, 14, 15}

// An allocation has the register of each value. Those with none are in slots.
type allocation struct {
	registers []register
	unset     []value
}

// allocate gives out the registers in order of how often a value is used, for how long it is kept.
func (f *function) allocate() allocation {
	type claim struct {
		value
		worth    float32
		from, to int // in spans
	}
	w, a := f.flow(), allocation{registers: slices.Repeat([]register{none}, len(f.values))}
	claims, spans := make([]claim, 0, len(f.code)), make([]span, 0, 2*len(f.code))
	for v := range value(len(f.values)) {
		from := len(spans)
		if spans = w.life(spans, v); len(spans) == from {
			continue
		}
		if claims = append(claims, claim{v, w.worth(v, spans[from:]), from, len(spans)}); isUnset(spans[from:]) {
			a.unset = append(a.unset, v)
		}
	}
	slices.SortFunc(claims, func(a, b claim) int { return cmp.Or(cmp.Compare(b.worth, a.worth), int(a.value-b.value)) })
	var busy [16]timetable
	for r := range busy {
		busy[r] = make(timetable, len(f.code)/64+1)
	}
	var choices []register
	for _, c := range claims {
		choices = append(w.hints(choices[:0], c.value, a.registers), allocatable...)
		for _, r := range choices {
			if r != none && busy[r].book(spans[c.from:c.to]) {
				a.registers[c.value] = r
				break
			}
		}
	}
	return a
}

func (w *flow) worth(v value, life []span) (worth float32) {
	for _, places := range [...][]int32{w.sets[v], w.uses[v]} {
		for _, at := range places {
			worth += w.code[at].weight
		}
	}
	length := int32(0)
	for _, s := range life {
		length += s.to - s.from
	}
	// By length alone, brief values on a loop's rare paths would crowd out its counter.
	return worth / float32(math.Sqrt(float64(length)))
}

// hints appends the registers that would save a move, since most instructions overwrite their first operand.
func (w *flow) hints(dst []register, v value, registers []register) []register {
	for _, at := range w.sets[v] {
		if in := &w.code[at]; in.op == prog.Select {
			dst = append(dst, registers[in.b], registers[in.a])
		} else {
			dst = append(dst, registers[in.a])
		}
	}
	for _, at := range w.uses[v] {
		if in := &w.code[at]; in.op == prog.Move {
			dst = append(dst, registers[in.dst])
		}
	}
	return dst
}

// A timetable has a bit for each instruction after which a register is in use.
type timetable []uint64

// book takes the spans, if all are free.
func (t timetable) book(life []span) bool {
	for _, s := range life {
		for word := s.from / 64; word*64 < s.to; word++ {
			if t[word]&s.bits(word) != 0 {
				return false
			}
		}
	}
	for _, s := range life {
		for word := s.from / 64; word*64 < s.to; word++ {
			t[word] |= s.bits(word)
		}
	}
	return true
}

func (s span) bits(word int32) uint64 {
	return ^uint64(0) << max(s.from-word*64, 0) &^ (^uint64(0) << (s.to - word*64))
}
