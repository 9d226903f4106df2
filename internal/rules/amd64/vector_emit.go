package amd64

import "slices"

const (
	// The last register is for the mask of a gather.
	vectorRegisters = 15
	vectorBytes     = 32
)

// A vectorEmitter gives out registers as it goes, by Belady's rule: what is needed latest makes way.
type vectorEmitter struct {
	*assembler
	code        []vectorInstr
	uses        [][]int32 // of each vector, those yet to come, the latest first
	holds       [vectorRegisters]Vector
	first, next int32   // where slots begin and end
	free        []int32 // slots
}

// emitVectors writes what the stores need of some code, and returns the bytes of slots that it takes from an offset on.
func emitVectors(a *assembler, code []vectorInstr, slots int) int {
	e := &vectorEmitter{assembler: a, code: code, uses: lists(len(code)), first: int32(slots), next: int32(slots)}
	var needed []Vector
	for i, in := range slices.Backward(code) {
		if in.op != vStore && (in.op == 0 || len(e.uses[i]) == 0) {
			continue
		}
		needed = append(needed, Vector(i))
		for _, v := range in.operands() {
			if v != 0 {
				e.uses[v] = append(e.uses[v], int32(i))
			}
		}
	}
	for _, v := range slices.Backward(needed) {
		e.instruction(v)
		for _, used := range code[v].operands() {
			if used != 0 {
				e.release(used)
			}
		}
	}
	return int(e.next - e.first)
}

func (in vectorInstr) operands() [3]Vector { return [...]Vector{in.a, in.b, in.c} }

func (e *vectorEmitter) instruction(v Vector) {
	in := e.code[v]
	if in.op&commutes != 0 && e.find(in.a) == none {
		in.a, in.b = in.b, in.a
	}
	a := e.held(in.a)
	switch in.op {
	case vStore:
		if e.vex(vStore, a, 0, in.home); !e.code[in.a].home.inMemory {
			e.code[in.a].home = in.home
		}
		return
	case PGATHERDD, PGATHERQQ:
		const mask = vectorRegisters
		r, from := e.take(v), place{inMemory: true, base: rsi, index: a, scale: 2, offset: in.imm}
		if in.op == PGATHERQQ {
			from.scale++
		}
		e.vex(PCMPEQD, mask, mask, direct(mask))
		e.vex(PXOR, r, r, direct(r)) // or it would wait for what was there
		e.vex(in.op, r, mask, from)
		return
	case vBlend:
		in.imm = int32(e.held(in.c)) << 4
	default:
	}
	b := e.code[in.b].home
	if r := e.find(in.b); r != none {
		b = direct(r)
	}
	if e.vex(in.op, e.take(v), a, b); in.op&takesByte != 0 {
		e.bytes(byte(in.imm))
	}
}

func (e *vectorEmitter) find(v Vector) register { return register(slices.Index(e.holds[:], v)) }

// held returns a register that holds a vector, or 0 for none.
func (e *vectorEmitter) held(v Vector) register {
	if v == 0 {
		return 0
	}
	r := e.find(v)
	if r == none {
		r = e.take(v)
		e.vex(vLoad, r, 0, e.code[v].home)
	}
	return r
}

// take returns a register for a vector. The operands in hand are needed soonest, so they keep theirs.
func (e *vectorEmitter) take(v Vector) register {
	r := e.find(0)
	if r == none {
		nextUse := func(v Vector) int32 { return e.uses[v][len(e.uses[v])-1] }
		latest := slices.MaxFunc(e.holds[:], func(a, b Vector) int { return int(nextUse(a) - nextUse(b)) })
		if r = e.find(latest); !e.code[latest].home.inMemory {
			e.code[latest].home = e.slot()
			e.vex(vStore, r, 0, e.code[latest].home)
		}
	}
	e.holds[r] = v
	return r
}

func (e *vectorEmitter) slot() place {
	if len(e.free) == 0 {
		e.free, e.next = append(e.free, e.next), e.next+vectorBytes
	}
	offset := e.free[len(e.free)-1]
	e.free = e.free[:len(e.free)-1]
	return place{inMemory: true, base: rbx, index: none, offset: offset}
}

// release counts off a use. After the last, it frees the vector's register and slot.
func (e *vectorEmitter) release(v Vector) {
	if e.uses[v] = e.uses[v][:len(e.uses[v])-1]; len(e.uses[v]) > 0 {
		return
	}
	if r := e.find(v); r != none {
		e.holds[r] = 0
	}
	if home := e.code[v].home; home.base == rbx && home.index == none {
		e.free = append(e.free, home.offset)
	}
}

// vex writes an instruction on 256 bits.
func (a *assembler) vex(op VectorOp, r, first register, second place) {
	a.bytes(0xc4, ^highBits(r, second)<<5|byte(op>>8&3), byte(op>>12&1)<<7|^byte(first)&15<<3|4|byte(op>>10&3), byte(op))
	a.operands(r, second)
}
