package column

import "unsafe"

// Vector code works on this many lanes at a time.
const stride = 8

// A Column holds a node's value in each lane, in one of two widths.
type Column struct {
	Narrow *[Lanes]int32
	Wide   *[Lanes]int64
}

// At returns the value in a lane.
func (c Column) At(lane int) int64 {
	if c.Narrow != nil {
		return int64(c.Narrow[lane])
	}
	return c.Wide[lane]
}

// Spread sets n words, a width apart, to the first lanes.
func (c Column) Spread(dst []uint64, width, n int) {
	if c.Narrow != nil {
		spread(dst, width, c.Narrow[:n])
	} else {
		spread(dst, width, c.Wide[:n])
	}
}

func spread[T int32 | int64](dst []uint64, width int, lanes []T) {
	for i, value := range lanes {
		dst[i*width] = uint64(value)
	}
}

// Scratch is one worker's columns. Machines that never run within each other may share it.
type Scratch struct{ memory []int64 }

// A Machine is a program bound to a worker's columns.
type Machine struct {
	*Program
	memory []int64
	groups [][]Column
}

// Bind returns a machine that runs p in scratch.
func (p *Program) Bind(scratch *Scratch) *Machine {
	if len(scratch.memory) < p.size/8 {
		scratch.memory = make([]int64, max(p.size/8, 2*len(scratch.memory)))
	}
	m := &Machine{Program: p, memory: scratch.memory}
	for _, registers := range p.groups {
		group := make([]Column, len(registers))
		for i, r := range registers {
			if p.registers[r].wide {
				group[i].Wide = lanesOf[int64](m, r)
			} else {
				group[i].Narrow = lanesOf[int32](m, r)
			}
		}
		m.groups = append(m.groups, group)
	}
	return m
}

func lanesOf[T int32 | int64](m *Machine, r int) *[Lanes]T {
	return (*[Lanes]T)(unsafe.Pointer(&m.memory[m.registers[r].offset/8]))
}

// Run computes each group for up to Lanes keys, and hands its columns to deliver.
func (m *Machine) Run(keys []uint64, width int, deliver func(group int, columns []Column)) {
	if len(keys) == 0 {
		return
	}
	n := len(keys) / width
	lanes := (n + stride - 1) / stride * stride
	for _, r := range m.inputs {
		words, column := keys[m.registers[r].node.Value:], lanesOf[int64](m, r)[:lanes]
		for i := range column[:n] {
			column[i] = int64(words[i*width])
		}
		// Spare lanes repeat the first key, so every lane stays within its node's range.
		for i := n; i < lanes; i++ {
			column[i] = column[0]
		}
	}
	for i := range m.steps {
		switch st := &m.steps[i]; {
		case st.op == opLoop:
			m.loops.Run(st.at, m.memory, lanes)
		case st.op == opDeliver:
			deliver(st.at, m.groups[st.at])
		case st.wide:
			runPlain[int64, int32](m, st, lanes)
		default:
			runPlain[int32, int64](m, st, lanes)
		}
	}
}
