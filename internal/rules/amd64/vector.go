package amd64

import (
	"errors"

	"golang.org/x/sys/cpu"
)

// A Vector is 256 bits that are worked out in each turn of a loop. 0 is none.
type Vector int32

// A VectorOp is an AVX2 instruction, of A and B.
type VectorOp uint16

// A VectorOp has its opcode in the low byte, and then the fields of its prefix.
const (
	map0F, map38, map3A VectorOp = 1 << 8, 2 << 8, 3 << 8
	p66, pF3            VectorOp = 1 << 10, 2 << 10
	w1                  VectorOp = 1 << 12
	commutes, takesByte VectorOp = 1 << 13, 1 << 14
)

// The instructions, by Intel's names less the V.
const (
	PADDD     = p66 | map0F | 0xfe | commutes
	PADDQ     = p66 | map0F | 0xd4 | commutes
	PSUBD     = p66 | map0F | 0xfa
	PSUBQ     = p66 | map0F | 0xfb
	PMULLD    = p66 | map38 | 0x40 | commutes
	PMULDQ    = p66 | map38 | 0x28 | commutes
	PMULUDQ   = p66 | map0F | 0xf4 | commutes
	PAND      = p66 | map0F | 0xdb | commutes
	PANDN     = p66 | map0F | 0xdf
	POR       = p66 | map0F | 0xeb | commutes
	PXOR      = p66 | map0F | 0xef | commutes
	PMINSD    = p66 | map38 | 0x39 | commutes
	PMAXSD    = p66 | map38 | 0x3d | commutes
	PCMPEQD   = p66 | map0F | 0x76 | commutes
	PCMPEQQ   = p66 | map38 | 0x29 | commutes
	PCMPGTD   = p66 | map0F | 0x66
	PCMPGTQ   = p66 | map38 | 0x37
	PSLLVD    = p66 | map38 | 0x47
	PSLLVQ    = PSLLVD | w1
	PSRLVD    = p66 | map38 | 0x45
	PSRLVQ    = PSRLVD | w1
	PSRAVD    = p66 | map38 | 0x46
	PERMD     = p66 | map38 | 0x36
	ADDPD     = p66 | map0F | 0x58
	SUBPD     = p66 | map0F | 0x5c
	DIVPD     = p66 | map0F | 0x5e
	SHUFPS    = map0F | 0xc6 | takesByte
	PBLENDD   = p66 | map3A | 0x02 | takesByte
	PMOVSXDQ  = p66 | map38 | 0x25             // of B alone
	PERMQ     = p66 | map3A | w1 | takesByte   // likewise; its opcode is 0
	ROUNDPD   = p66 | map3A | 0x09 | takesByte // likewise
	PGATHERDD = p66 | map38 | 0x90
	PGATHERQQ = p66 | map38 | 0x91 | w1

	vBlend        = p66 | map3A | 0x4c | takesByte
	vLoad, vStore = pF3 | map0F | 0x6f, pF3 | map0F | 0x7f
)

// A vectorInstr sets the Vector whose number is its position, unless it is a store.
type vectorInstr struct {
	op      VectorOp // 0 for what is in memory from the start
	a, b, c Vector
	imm     int32 // a byte, or where a table is
	home    place
}

// Loops are straight runs of AVX2 code, each done for eight lanes at a time of some columns in memory.
type Loops struct {
	// Size is the bytes of memory that they need: the columns, and then slots.
	Size int

	assembler
	columns   int
	code      []vectorInstr // of the loop in hand
	known     map[vectorInstr]Vector
	constants []int64
	offsets   map[[4]int64]int32 // in constants
	text      *text
}

// NewLoops begins the first loop, over columns that take so many bytes.
func NewLoops(columns int) *Loops {
	return &Loops{Size: columns, columns: columns, code: make([]vectorInstr, 1), known: map[vectorInstr]Vector{}, offsets: map[[4]int64]int32{}}
}

func (l *Loops) add(in vectorInstr) Vector {
	v, ok := l.known[in]
	if !ok {
		v = Vector(len(l.code))
		l.code, l.known[in] = append(l.code, in), v
	}
	return v
}

// inColumn returns the place of this turn's lanes. RAX counts them.
func inColumn(offset int, wide bool) place {
	p := place{inMemory: true, base: rbx, index: rax, scale: 2, offset: int32(offset)}
	if wide {
		p.scale++
	}
	return p
}

// Load returns lanes of a column of 32 or 64 bits. They are read where they are used.
func (l *Loops) Load(offset int, wide bool) Vector {
	return l.add(vectorInstr{home: inColumn(offset, wide)})
}

// Store sets lanes of a column, which must keep them for the rest of the turn.
func (l *Loops) Store(offset int, wide bool, v Vector) {
	l.add(vectorInstr{op: vStore, a: v, home: inColumn(offset, wide)})
}

// Const returns a constant.
func (l *Loops) Const(words [4]int64) Vector {
	offset, ok := l.offsets[words]
	if !ok {
		offset = l.table(words[:])
		l.offsets[words] = offset
	}
	return l.add(vectorInstr{home: place{inMemory: true, base: rsi, index: none, offset: offset}})
}

func (l *Loops) table(words []int64) (offset int32) {
	offset = int32(8 * len(l.constants))
	l.constants = append(append(l.constants, words...), make([]int64, -len(words)&3)...)
	return offset
}

// Do returns an instruction's result.
func (l *Loops) Do(op VectorOp, a, b Vector) Vector { return l.With(op, a, b, 0) }

// With is Do for one that takes a byte.
func (l *Loops) With(op VectorOp, a, b Vector, imm byte) Vector {
	return l.add(vectorInstr{op: op, a: a, b: b, imm: int32(imm)})
}

// Blend returns yes in the bytes whose top bit is set in a mask, and no in the rest.
func (l *Loops) Blend(mask, yes, no Vector) Vector {
	return l.add(vectorInstr{op: vBlend, a: no, b: yes, c: mask})
}

// Gather returns what a table has at each index.
func (l *Loops) Gather(op VectorOp, table []int64, index Vector) Vector {
	return l.add(vectorInstr{op: op, a: index, imm: l.table(table)})
}

// End returns the entry of the loop in hand, and begins another.
func (l *Loops) End() (entry int) {
	entry = len(l.out)
	l.op(from(digitXor), rax, direct(rax))
	top := len(l.out)
	l.Size = max(l.Size, l.columns+emitVectors(&l.assembler, l.code, l.columns))
	l.arithmetic(digitAdd, direct(rax), 8)
	l.op(from(digitCompare), rax, direct(rcx))
	l.bytes(xEscape, xJumpIf|byte(less))
	l.int32(int32(top - len(l.out) - 4))
	l.bytes(0xc5, 0xf8, 0x77, xReturn) // VZEROUPPER
	l.code = l.code[:1]
	clear(l.known)
	return entry
}

// Finish makes the loops ready to run. It fails without AVX2, and on a system that will not run what it makes.
func (l *Loops) Finish() (err error) {
	if !cpu.X86.HasAVX2 {
		return errors.ErrUnsupported
	}
	l.text, err = newText(l.out)
	l.out, l.code, l.known, l.offsets = nil, nil, nil, nil
	return err
}

// Run runs a loop on some lanes, at least one, rounded up to a multiple of eight.
func (l *Loops) Run(entry int, memory []int64, lanes int) {
	l.text.run(entry, memory, l.constants, lanes)
}
