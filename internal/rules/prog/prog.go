// Package prog is what rules are compiled to: code for a machine with any number of
// 64-bit registers and a flat memory, addressed in bytes and read in words.
//
// Jumps go forwards, out of any loops, or back to the start of a loop that they are in.
// No operation can fail. Where Starlark might, the code jumps to a Bail label, and the
// interpreter then takes that one call on that one state.
package prog

import "math/bits"

// A Reg is a register. Those for constants are set before the code runs.
type Reg int32

// A Label is a place in the code.
type Label int32

// An Op is what an instruction does with its operands A, B and C.
type Op uint8

// Arithmetic wraps, and 0 and 1 are false and true. A divisor is never 0, and a shift is from 0 to 63.
const (
	Move Op = iota
	Add
	Sub
	Mul
	Div // rounds down
	Mod // has the divisor's sign
	Quo // of unsigned numbers
	And
	Or
	Xor
	Shl
	Shr
	Min
	Max
	Equal
	Unequal
	Less
	AtMost
	Below     // Less, of unsigned numbers
	UpTo      // AtMost, of unsigned numbers
	Overflows // whether A*B leaves 64 bits
	Ones      // how many bits are set
	Lowest    // the place of the lowest bit that is set
	Select    // B if A is not 0, else C
	Lookup    // Table[A]
	Load      // the word at A+Imm
	Slot      // slot Imm of the state, in code for columns or for analysis

	Store   // sets the word at A+Imm to B
	Emit    // gives Args as the result, in the same
	Save    // a frame at A, of C bytes; loop Imm comes back here if B is its position. No back end sees it
	Jump    // to label Imm
	JumpIf  // A is not 0
	Mark    // is label Imm
	Loop    // is label Imm, and begins a loop
	EndLoop // is never reached
)

// IsPure reports whether an operation does nothing but set its register.
func (op Op) IsPure() bool { return op < Store }

// An Instr is one instruction. Register 0 is the constant 0, and stands for no operand.
type Instr struct {
	Op           Op
	Dst, A, B, C Reg
	Imm          int64
	Range        Range // of the result
	Table        *Table
	Args         []Reg
	// Edge is what a jump does on its way. Func.Linear puts it in line.
	Edge *[]Instr
}

// A Table is constants. There is one for any given content.
type Table struct {
	Values []int64
	Range  Range
}

// A Kind says what a label is for.
type Kind uint8

// The kinds. Each call ends with a label for Reject and then one for Bail.
const (
	Plain  Kind = iota
	Reject      // a require has failed
	Bail
)

// A Func is compiled code.
type Func struct {
	Code      []Instr
	Constants map[Reg]int64
	Regs      int
	Labels    []Kind
}

// Apply defines the operations from Move to Select.
func Apply(op Op, a, b, c int64) int64 {
	switch op {
	case Move:
		return a
	case Add:
		return a + b
	case Sub:
		return a - b
	case Mul:
		return a * b
	case Div:
		return a/b - Bit(a%b != 0 && a^b < 0)
	case Mod:
		return a%b + b*Bit(a%b != 0 && a^b < 0)
	case Quo:
		return int64(uint64(a) / uint64(b))
	case And:
		return a & b
	case Or:
		return a | b
	case Xor:
		return a ^ b
	case Shl:
		return a << (b & 63)
	case Shr:
		return a >> (b & 63)
	case Min:
		return min(a, b)
	case Max:
		return max(a, b)
	case Equal:
		return Bit(a == b)
	case Unequal:
		return Bit(a != b)
	case Less:
		return Bit(a < b)
	case AtMost:
		return Bit(a <= b)
	case Below:
		return Bit(uint64(a) < uint64(b))
	case UpTo:
		return Bit(uint64(a) <= uint64(b))
	case Ones:
		return int64(bits.OnesCount64(uint64(a)))
	case Lowest:
		return int64(bits.TrailingZeros64(uint64(a)))
	case Select:
		if a != 0 {
			return b
		}
		return c
	}
	high, low := bits.Mul64(uint64(a), uint64(b))
	return Bit(int64(high)-a>>63&b-b>>63&a != int64(low)>>63)
}

// Bit returns 1 for true and 0 for false.
func Bit(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}
