package prog

// Moves that share a function are one piece of code, which looks up its arguments by the move's number.
// A require often reads only some of them. Then all the moves that agree on those fail together.

import (
	"encoding/binary"
	"slices"
)

// A Sorting gives each move a class, numbered in the order that they first come.
type Sorting struct {
	Class []int64
	Count int
}

// A Rejection is a jump that each move of a class takes, or is rejected before, if any one of them takes it.
type Rejection struct {
	Edge *[]Instr
	*Sorting
}

// Moves describes the code from a position on.
type Moves struct {
	From         int
	Number       Reg // of the move
	Numbers      []int64
	Reject, Bail Label
	Ignored      []Reg // these only keep the books
}

// A dependence finds how finely each value tells the moves apart. Nil is not at all.
type dependence struct {
	*Builder
	Moves
	values   map[Reg][]int64 // for each move, of a register that depends on nothing else
	of       map[Reg]*Sorting
	loops    map[int64]*Sorting
	sortings map[string]*Sorting
	joins    map[[2]*Sorting]*Sorting
	changed  bool

	// These hold at the instruction in hand.
	pending          map[int64]*Sorting // by label: what decided the jumps to it
	memory, failures *Sorting
	found            []Rejection
}

// Rejections returns the jumps to Reject.
func (b *Builder) Rejections(m Moves) []Rejection {
	d := &dependence{
		Builder: b, Moves: m, values: map[Reg][]int64{m.Number: m.Numbers}, of: map[Reg]*Sorting{}, loops: map[int64]*Sorting{},
		sortings: map[string]*Sorting{}, joins: map[[2]*Sorting]*Sorting{}, changed: true,
	}
	for d.changed {
		d.changed, d.pending, d.memory, d.failures, d.found = false, map[int64]*Sorting{}, nil, nil, nil
		d.scan((*b.code)[m.From:], nil)
	}
	return d.found
}

func (d *dependence) scan(code []Instr, given *Sorting) {
	var open []int64
	for _, in := range code {
		decided := given
		for _, s := range d.pending {
			decided = d.join(decided, s)
		}
		read := d.join(d.join(d.sortingOf(in.A), d.sortingOf(in.B)), d.sortingOf(in.C))
		switch in.Op {
		case Loop:
			d.pending[in.Imm], open = d.loops[in.Imm], append(open, in.Imm)
		case EndLoop:
			delete(d.pending, open[len(open)-1])
			open = open[:len(open)-1]
		case Mark:
			delete(d.pending, in.Imm)
		case Jump, JumpIf:
			d.jump(in, d.join(decided, read), slices.Contains(open, in.Imm))
		case Store:
			d.memory = d.join(d.memory, d.join(decided, read))
		case Load:
			if d.regs[in.Dst].c != 0 {
				read = d.join(read, d.memory)
			}
			d.learn(in.Dst, read)
		case Move:
			d.learn(in.Dst, d.join(read, decided))
		default:
			d.learn(in.Dst, read)
		}
	}
}

func (d *dependence) jump(in Instr, taken *Sorting, back bool) {
	switch d.scan(*in.Edge, taken); {
	case Label(in.Imm) == d.Reject:
		// A move that would have failed on the way must still be tried.
		d.found = append(d.found, Rejection{in.Edge, d.join(d.join(taken, d.failures), d.sorted(make([]int64, len(d.Numbers))))})
	case Label(in.Imm) == d.Bail:
		d.failures = d.join(d.failures, taken)
	case back:
		if next := d.join(d.join(d.loops[in.Imm], taken), d.join(d.memory, d.failures)); next != d.loops[in.Imm] {
			d.loops[in.Imm], d.changed = next, true
		}
	default:
		d.pending[in.Imm] = d.join(d.pending[in.Imm], taken)
	}
}

func (d *dependence) learn(r Reg, s *Sorting) {
	if d.valuesOf(r) != nil || slices.Contains(d.Ignored, r) {
		return
	}
	if s = d.join(d.of[r], s); s != d.of[r] {
		d.of[r], d.changed = s, true
	}
}

func (d *dependence) sortingOf(r Reg) *Sorting {
	if d.of[r] == nil && !d.regs[r].constant && d.valuesOf(r) != nil {
		d.of[r] = d.sorted(d.valuesOf(r))
	}
	return d.of[r]
}

func (d *dependence) valuesOf(r Reg) []int64 {
	values, known := d.values[r]
	switch def := d.regs[r]; {
	case known:
		return values
	case def.constant:
		values = slices.Repeat([]int64{def.Lo}, len(d.Numbers))
	case def.op != Move && def.op != Load && d.valuesOf(def.a) != nil && d.valuesOf(def.b) != nil && d.valuesOf(def.c) != nil:
		for i, a := range d.values[def.a] {
			// A move for which this is out of bounds never gets here.
			switch b := d.values[def.b][i]; {
			case def.op == Lookup:
				a = def.table.Values[min(max(a, 0), int64(len(def.table.Values)-1))]
			case b != 0 || def.op < Div || def.op > Quo:
				a = Apply(def.op, a, b, d.values[def.c][i])
			}
			values = append(values, a)
		}
	}
	d.values[r] = values
	return values
}

func (d *dependence) sorted(values []int64) *Sorting {
	s, classes := &Sorting{}, map[int64]int64{}
	var name []byte
	for _, v := range values {
		if _, met := classes[v]; !met {
			classes[v] = int64(len(classes))
		}
		s.Class, name = append(s.Class, classes[v]), binary.AppendVarint(name, classes[v])
	}
	if s.Count = len(classes); d.sortings[string(name)] == nil {
		d.sortings[string(name)] = s
	}
	return d.sortings[string(name)]
}

// join returns the sorting that tells apart whatever either of two does.
func (d *dependence) join(s, t *Sorting) *Sorting {
	switch both := [2]*Sorting{s, t}; {
	case s == nil || s == t:
		return t
	case t == nil:
		return s
	case d.joins[both] == nil:
		pairs := make([]int64, len(s.Class))
		for i := range pairs {
			pairs[i] = s.Class[i]*int64(t.Count) + t.Class[i]
		}
		d.joins[both] = d.sorted(pairs)
	}
	return d.joins[[2]*Sorting{s, t}]
}
