package amd64

import "encoding/binary"

type register int8

const (
	none register = iota - 1
	rax
	rcx
	rdx
	rbx
	rsp
	rbp
	rsi
	rdi
)

// A condition is a state of the flags. Its lowest bit negates it.
type condition uint8

const (
	overflow                       condition = 0
	below, notBelow                condition = 2, 3
	equal, unequal                 condition = 4, 5
	upTo, above                    condition = 6, 7
	less, atLeast, atMost, greater condition = 12, 13, 14, 15
)

// A place is a register, or the memory at base + index<<scale + offset.
type place struct {
	inMemory    bool
	base, index register
	scale       uint8
	offset      int32
}

func direct(r register) place { return place{base: r, index: none} }

// An opcode has any escape in its second byte, and any prefix in its third.
// Some take no register, and have a digit that extends them in its stead.
type opcode uint32

const (
	xStore, xLoad, xLea, xStoreSmall          opcode = 0x89, 0x8b, 0x8d, 0xc7
	xArithmetic32, xArithmetic8, xTest        opcode = 0x81, 0x83, 0x85
	xMulSmall, xMul, xShiftSmall, xUnary      opcode = 0x69, 0x0faf, 0xc1, 0xf7
	xMoveIf, xSetIf, xBit, xBitSmall          opcode = 0x0f40, 0x0f90, 0x0fa3, 0x0fba
	xOnes, xLowest                            opcode = 0xf30fb8, 0xf30fbc
	xJump, xJumpIf, xReturn, xExtend, xEscape        = 0xe9, 0x80, 0xc3, 0x99, 0x0f
	rexWide                                          = 0x48

	digitAdd, digitOr, digitAnd, digitSub, digitXor, digitCompare register = 0, 1, 4, 5, 6, 7
	digitTest, digitBit, digitMul, digitDiv, digitSignedDiv       register = 0, 4, 4, 6, 7
	digitShl, digitShr, digitSignedShr                            register = 4, 5, 7
)

// An assembler writes instructions on 64-bit words.
type assembler struct{ out []byte }

func (a *assembler) bytes(b ...byte) { a.out = append(a.out, b...) }

func (a *assembler) int32(n int32) { a.out = binary.LittleEndian.AppendUint32(a.out, uint32(n)) }

func (a *assembler) op(code opcode, r register, p place) {
	if code > 0xffff {
		a.bytes(byte(code >> 16))
	}
	if a.bytes(rexWide | highBits(r, p)); code > 0xff {
		a.bytes(xEscape)
	}
	a.bytes(byte(code))
	a.operands(r, p)
}

// shiftBy writes SHLX, SHRX or SARX, which differ in the prefix that their VEX form stands for.
func (a *assembler) shiftBy(digit, r register, p place, count register) {
	prefix := [...]byte{digitShl: 1, digitSignedShr: 2, digitShr: 3}[digit]
	a.bytes(0xc4, ^highBits(r, p)<<5|2, 0x80|^byte(count)&15<<3|prefix, 0xf7)
	a.operands(r, p)
}

// rotate writes RORX.
func (a *assembler) rotate(r register, p place, by byte) {
	a.bytes(0xc4, ^highBits(r, p)<<5|3, 0xfb, 0xf0)
	a.operands(r, p)
	a.bytes(by)
}

// arithmetic writes one of the eight operations that share their forms, with a constant.
func (a *assembler) arithmetic(digit register, p place, n int32) {
	if n == int32(int8(n)) {
		a.op(xArithmetic8, digit, p)
		a.bytes(byte(n))
	} else {
		a.op(xArithmetic32, digit, p)
		a.int32(n)
	}
}

// from returns the form of such an operation that changes a register by a place.
func from(digit register) opcode { return opcode(digit)<<3 | 3 }

func highBits(r register, p place) byte { return byte(r>>3<<2 | max(p.index, 0)>>3<<1 | p.base>>3) }

// operands writes the ModRM byte and what follows it.
func (a *assembler) operands(r register, p place) {
	const noOffset, shortOffset, longOffset, noMemory = 0x00, 0x40, 0x80, 0xc0
	mode := byte(longOffset)
	switch {
	case !p.inMemory:
		mode = noMemory
	case p.offset == 0 && p.base&7 != rbp:
		mode = noOffset
	case p.offset == int32(int8(p.offset)):
		mode = shortOffset
	}
	// In place of a base, RSP says that a SIB byte follows. In place of an index, it says that there is none.
	switch first := mode | byte(r&7)<<3; {
	case p.index != none:
		a.bytes(first|byte(rsp), p.scale<<6|byte(p.index&7<<3|p.base&7))
	case p.inMemory && p.base&7 == rsp:
		a.bytes(first|byte(rsp), byte(rsp<<3|rsp))
	default:
		a.bytes(first | byte(p.base&7))
	}
	switch mode {
	case shortOffset:
		a.bytes(byte(p.offset))
	case longOffset:
		a.int32(p.offset)
	}
}
