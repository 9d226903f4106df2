package column

import (
	"unsafe"

	"github.com/fewest/fewest/internal/rules/ir"
)

// An operand is a column, or a constant that fills only its first lane.
type operand[T int32 | int64] struct {
	lanes *[Lanes]T
	mask  uint8
}

func operandOf[T int32 | int64](m *Machine, st *step, i int) operand[T] {
	r := st.args[min(i, len(st.args)-1)]
	if !m.registers[r].constant {
		return operand[T]{lanesOf[T](m, r), Lanes - 1}
	}
	lanes := (*[Lanes]T)(unsafe.Pointer(&m.memory[i]))
	lanes[0] = T(m.registers[r].node.Value)
	return operand[T]{lanes, 0}
}

func (o operand[T]) at(lane int) T { return o.lanes[uint8(lane)&o.mask] }

// runPlain runs one step on lanes of type T; Other is the other width.
func runPlain[T, Other int32 | int64](m *Machine, st *step, lanes int) {
	dst := lanesOf[T](m, st.dst)[:lanes]
	if st.op == opConvert {
		for i, value := range lanesOf[Other](m, st.args[0])[:lanes] {
			dst[i] = T(value)
		}
		return
	}
	a, b, c := operandOf[T](m, st, 0), operandOf[T](m, st, 1), operandOf[T](m, st, 2)
	switch st.op {
	case opCopy:
		for i := range dst {
			dst[i] = a.at(i)
		}
	case ir.Add:
		for i := range dst {
			dst[i] = a.at(i) + b.at(i)
		}
	case ir.Sub:
		for i := range dst {
			dst[i] = a.at(i) - b.at(i)
		}
	case ir.Mul:
		for i := range dst {
			dst[i] = a.at(i) * b.at(i)
		}
	case ir.MulAdd:
		for i := range dst {
			dst[i] = a.at(i)*b.at(i) + c.at(i)
		}
	case ir.Div:
		for i := range dst {
			dst[i], _ = ir.DivMod(a.at(i), b.at(i))
		}
	case ir.Mod:
		for i := range dst {
			_, dst[i] = ir.DivMod(a.at(i), b.at(i))
		}
	case ir.Lookup:
		for i := range dst {
			dst[i] = T(st.table[a.at(i)])
		}
	case ir.Overflows:
		for i := range dst {
			dst[i] = T(ir.Apply(ir.Overflows, int64(a.at(i)), int64(b.at(i)), 0))
		}
	default:
		runLogic(st.op, dst, a, b, c)
	}
}

func runLogic[T int32 | int64](op ir.Op, dst []T, a, b, c operand[T]) {
	switch op {
	case ir.And:
		for i := range dst {
			dst[i] = a.at(i) & b.at(i)
		}
	case ir.Or:
		for i := range dst {
			dst[i] = a.at(i) | b.at(i)
		}
	case ir.Xor:
		for i := range dst {
			dst[i] = a.at(i) ^ b.at(i)
		}
	case ir.Shl:
		for i := range dst {
			dst[i] = a.at(i) << (b.at(i) & 63)
		}
	case ir.Shr:
		for i := range dst {
			dst[i] = a.at(i) >> (b.at(i) & 63)
		}
	case ir.Min:
		for i := range dst {
			dst[i] = min(a.at(i), b.at(i))
		}
	case ir.Max:
		for i := range dst {
			dst[i] = max(a.at(i), b.at(i))
		}
	case ir.Equal:
		for i := range dst {
			dst[i] = ir.Bit[T](a.at(i) == b.at(i))
		}
	case ir.Less:
		for i := range dst {
			dst[i] = ir.Bit[T](a.at(i) < b.at(i))
		}
	case ir.Select:
		for i := range dst {
			dst[i] = c.at(i) ^ (b.at(i)^c.at(i))&-a.at(i)
		}
	}
}
