// Package column runs the IR, each operation over a column of states, so that
// the cost of interpreting it is shared among them. With AVX2, runs of operations become machine code.
package column

import (
	"math"

	"github.com/fewest/fewest/internal/rules/amd64"
	"github.com/fewest/fewest/internal/rules/ir"
)

// Lanes is the most states in a column. A few dozen such columns fit in the nearest cache.
const Lanes = 256

// The steps that are no operation of the IR.
const (
	opCopy = ir.MulAdd + 1 + iota
	opConvert
	opDeliver // hand the caller group "at"
	opLoop    // run the machine code whose entry is "at"
)

// A Program computes groups of nodes, in order. It is safe to share.
type Program struct {
	steps     []step
	registers []register
	groups    [][]int // registers
	inputs    []int   // registers, which are set before the first step
	size      int     // of the columns, in bytes
	loops     *amd64.Loops
}

type step struct {
	op    ir.Op
	wide  bool // it works on 64-bit lanes
	dst   int
	args  []int
	at    int
	table []int64
}

// A register is a value with a column of its own for as long as it is needed.
type register struct {
	node           *ir.Node
	wide, constant bool
	dies           int // a step
	offset         int // of its column
}

// Len returns the number of steps, as a measure of cost.
func (p *Program) Len() int { return len(p.steps) }

type scheduler struct {
	*Program
	held map[form]int
}

// A form is a node in lanes of one width.
type form struct {
	node *ir.Node
	wide bool
}

// Compile orders the work for groups of nodes. It recurses as deep as they are high.
func Compile(groups ...[]*ir.Node) *Program {
	s := scheduler{new(Program), map[form]int{}}
	for at, nodes := range groups {
		var registers []int
		for _, n := range nodes {
			r := s.value(n, isWide(n))
			if n.Op == ir.Const {
				r = s.emit(step{op: opCopy, wide: isWide(n), args: []int{r}}, n)
			}
			registers = append(registers, r)
		}
		s.groups = append(s.groups, registers)
		s.add(step{op: opDeliver, dst: -1, args: registers, at: at})
	}
	s.allocate()
	return s.Program
}

// The least 32-bit number is left out, so that no narrow division overflows.
func isWide(n *ir.Node) bool { return !n.Within(-math.MaxInt32, math.MaxInt32) }

// value returns the register that holds n, after scheduling whatever it needs.
func (s *scheduler) value(n *ir.Node, wide bool) int {
	r, done := s.held[form{n, wide}]
	switch {
	case done:
		return r
	case n.Op == ir.Const:
		r = s.newRegister(register{node: n, wide: wide, constant: true})
	case n.Op == ir.Input && wide:
		r = s.newRegister(register{node: n, wide: true})
		s.inputs = append(s.inputs, r)
	case wide != worksWide(n):
		r = s.emit(step{op: opConvert, wide: wide, args: []int{s.value(n, !wide)}}, n)
	default:
		var args []int
		for _, arg := range n.Operands() {
			args = append(args, s.value(arg, wide))
		}
		r = s.emit(step{op: n.Op, wide: wide, args: args, table: n.Table}, n)
	}
	s.held[form{n, wide}] = r
	return r
}

// worksWide reports whether computing n takes 64-bit lanes.
func worksWide(n *ir.Node) bool {
	if n.Op == ir.And && n.Within(0, math.MaxInt32) && (n.Args[0].Within(0, math.MaxInt32) || n.Args[1].Within(0, math.MaxInt32)) {
		return false // the high bits of the other operand do not count
	}
	wide := isWide(n) || n.Op == ir.Input || (n.Op == ir.Shl || n.Op == ir.Shr) && n.Args[1].Hi > 31
	for _, arg := range n.Operands() {
		wide = wide || isWide(arg)
	}
	return wide
}

func (s *scheduler) newRegister(r register) int {
	s.registers = append(s.registers, r)
	return len(s.registers) - 1
}

// emit adds a step that fills a new register.
func (s *scheduler) emit(st step, n *ir.Node) int {
	st.dst = s.newRegister(register{node: n, wide: st.wide})
	s.add(st)
	return st.dst
}

func (s *scheduler) add(st step) {
	for _, r := range st.args {
		s.registers[r].dies = len(s.steps)
	}
	if st.dst >= 0 {
		s.registers[st.dst].dies = len(s.steps)
	}
	s.steps = append(s.steps, st)
}

// allocate gives each register a column, reusing the one freed last, which is still in the cache.
func (p *Program) allocate() {
	// Columns are a cache line more than their size apart, or the same lane of each would share a set.
	const line = 64
	var free [2][]int
	give := func(r *register) {
		if pool := &free[ir.Bit[int32](r.wide)]; len(*pool) > 0 {
			r.offset, *pool = (*pool)[len(*pool)-1], (*pool)[:len(*pool)-1]
		} else {
			r.offset, p.size = p.size, p.size+4*Lanes<<ir.Bit[int32](r.wide)+line
		}
	}
	p.size = line // for the constants of a plain step
	for _, r := range p.inputs {
		give(&p.registers[r])
	}
	dying := make([][]int, len(p.steps))
	for i, r := range p.registers {
		if !r.constant {
			dying[r.dies] = append(dying[r.dies], i)
		}
	}
	for at, st := range p.steps {
		if st.dst >= 0 {
			give(&p.registers[st.dst])
		}
		for _, i := range dying[at] {
			class := ir.Bit[int32](p.registers[i].wide)
			free[class] = append(free[class], p.registers[i].offset)
		}
	}
}
