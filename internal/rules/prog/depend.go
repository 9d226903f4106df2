package prog

// Moves that share a function are one piece of code, which looks up its arguments by the move's number.
// A require often reads only some of them. Then all the moves that agree on those fail together.

import "slices"

// A Sorting gives each move a class, numbered in the order that they first come.
type Sorting struct {
	Class []int64
	Count int
}

// A Rejection is a jump that each move of a class takes, or is rejected before, if any one of them takes it.
type Rejection struct {
	Edge *[]Instr
	*Sorting
	// If there is a Selector, the moves of a class agree only on its value, which is from Least on.
	// Taken says for each such value which moves take the jump.
	Selector Reg
	Least    int64
	Taken    [][]int64
}

// A Region is a stretch of code that is entered only at its start, and is in no loop of the rule's own.
type Region struct {
	From, To int
	// Sorting, which Depend sets, tells apart the moves for which it may do different things.
	*Sorting
}

// Moves describes the code from a position on.
type Moves struct {
	From         int
	Number       Reg // of the move
	Numbers      []int64
	Reject, Bail Label
	Ignored      []Reg // these only keep the books
	Top          Reg   // as does this, but later addresses follow from it
	Regions      []*Region
}

// A dependence finds how finely each value tells the moves apart. Nil is not at all.
type dependence struct {
	*Builder
	Moves
	values   map[Reg][]int64 // for each move, of a register that depends on nothing else
	of       map[Reg]*Sorting
	loops    map[int64]turn
	sortings map[*Table]*Sorting
	joins    map[[2]*Sorting]*Sorting
	changed  bool
	cases    int64 // that selectors have taken

	// These hold at the instruction in hand.
	pending          map[int64]*Sorting // by label: what decided the jumps to it
	open             []int64            // the loops
	memory, failures *Sorting
	agreed           *Sorting // the moves that get this far are all in one class of this
	found            []jump
}

// A turn is what the ends of a loop hand to its start.
type turn struct{ decided, memory, failures *Sorting }

// A jump to Reject is taken on a condition, by moves that have got there in the same way.
type jump struct {
	Instr
	way *Sorting
}

// Depend returns the jumps to Reject, and sorts the moves for each region.
func (b *Builder) Depend(m Moves) (rejections []Rejection) {
	d := &dependence{
		Builder: b, Moves: m, values: map[Reg][]int64{m.Number: m.Numbers}, of: map[Reg]*Sorting{}, loops: map[int64]turn{},
		sortings: map[*Table]*Sorting{}, joins: map[[2]*Sorting]*Sorting{}, changed: true,
	}
	alike, touched := d.sorted(make([]int64, len(m.Numbers))), make([]*Sorting, b.Len()-m.From)
	for d.changed {
		d.changed, d.pending, d.memory, d.failures, d.agreed, d.found = false, map[int64]*Sorting{}, nil, alike, nil, nil
		for i, in := range (*b.code)[m.From:] {
			touched[i] = d.join(d.scan(in, nil), d.memory)
		}
	}
	for _, r := range m.Regions {
		r.Sorting = alike
		for _, s := range touched[r.From-m.From : r.To-m.From] {
			r.Sorting = d.join(r.Sorting, s)
		}
	}
	for _, j := range d.found {
		rejections = append(rejections, d.rejection(j))
	}
	return rejections
}

// scan returns how finely an instruction tells the moves apart.
func (d *dependence) scan(in Instr, decided *Sorting) *Sorting {
	for _, s := range d.pending {
		decided = d.join(decided, s)
	}
	read := d.join(d.join(d.sortingOf(in.A), d.sortingOf(in.B)), d.sortingOf(in.C))
	switch in.Op {
	case Loop:
		last := d.loops[in.Imm]
		d.pending[in.Imm], d.open = last.decided, append(d.open, in.Imm)
		d.memory, d.failures = d.join(d.memory, last.memory), d.join(d.failures, last.failures)
	case EndLoop:
		delete(d.pending, d.open[len(d.open)-1])
		d.open = d.open[:len(d.open)-1]
	case Mark:
		delete(d.pending, in.Imm)
	case Jump, JumpIf:
		taken := d.join(decided, read)
		for _, onTheWay := range *in.Edge {
			read = d.join(read, d.scan(onTheWay, taken))
		}
		d.jump(in, decided, taken)
	case Store:
		d.memory = d.join(d.memory, d.join(decided, read))
	case Load:
		if d.regs[in.Dst].c != 0 {
			read = d.join(read, d.memory)
		}
	case Move:
		if read = d.join(read, decided); in.Dst == d.Top {
			d.memory = d.join(d.memory, read)
		}
	default:
	}
	if !in.Op.IsPure() {
		return read
	}
	d.learn(in.Dst, read)
	return d.sortingOf(in.Dst)
}

func (d *dependence) jump(in Instr, decided, taken *Sorting) {
	switch {
	case Label(in.Imm) == d.Reject:
		// A move that would have failed on the way must still be tried.
		d.found = append(d.found, jump{in, d.join(d.join(decided, d.failures), d.agreed)})
		if def := d.regs[in.A]; def.op == Unequal && decided == nil && (d.isKeyed(def.a, def.b) || d.isKeyed(def.b, def.a)) {
			d.agreed = d.join(d.agreed, d.sortingOf(in.A))
		}
	case Label(in.Imm) == d.Bail:
		d.failures = d.join(d.failures, taken)
	case slices.Contains(d.open, in.Imm):
		last := d.loops[in.Imm]
		if next := (turn{d.join(last.decided, taken), d.join(last.memory, d.memory), d.join(last.failures, d.failures)}); next != last {
			d.loops[in.Imm], d.changed = next, true
		}
	default:
		d.pending[in.Imm] = d.join(d.pending[in.Imm], taken)
	}
}

func (d *dependence) isKeyed(ofState, ofMove Reg) bool {
	return d.sortingOf(ofState) == nil && d.valuesOf(ofMove) != nil
}

// A selector has at most this many values, and all of them together have this many cases, with a move in each.
const mostSelected, mostCases = 1 << 8, 1 << 17

// rejection looks for one small number that, with the move's arguments, decides a jump: the x of require(x == argument).
func (d *dependence) rejection(j jump) Rejection {
	r := Rejection{Edge: j.Edge, Sorting: d.join(j.way, d.sortingOf(j.A))}
	var chain, steps []Reg // from the condition back to the selector
	for x := j.A; d.regs[x].op != Move && d.regs[x].op != Load; {
		def := d.regs[x]
		unknown := slices.DeleteFunc([]Reg{def.a, def.b, def.c}, func(operand Reg) bool { return d.valuesOf(operand) != nil })
		if len(unknown) != 1 {
			break
		}
		chain, x = append(chain, x), unknown[0]
		if s := d.join(j.way, d.sortingOf(x)); s.Count < r.Count && d.Range(x).Size() <= min(mostSelected, (mostCases-d.cases)/int64(len(d.Numbers))) {
			r.Sorting, r.Selector, r.Least, steps = s, x, d.Range(x).Lo, chain
		}
	}
	for i := int64(0); r.Selector != 0 && i < d.Range(r.Selector).Size(); i++ {
		last, values := r.Selector, slices.Repeat([]int64{r.Least + i}, len(d.Numbers))
		for _, step := range slices.Backward(steps) {
			last, values = step, d.regs[step].apply(func(operand Reg) []int64 {
				if operand == last {
					return values
				}
				return d.values[operand]
			})
		}
		r.Taken, d.cases = append(r.Taken, values), d.cases+int64(len(values))
	}
	return r
}

func (d *dependence) learn(r Reg, s *Sorting) {
	if d.valuesOf(r) != nil || r == d.Top || slices.Contains(d.Ignored, r) {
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
		values = def.apply(d.valuesOf)
	}
	d.values[r] = values
	return values
}

// apply works out an expression for each move. One for which it is out of bounds never gets there.
func (e expression) apply(valuesOf func(Reg) []int64) []int64 {
	values, bs, cs := slices.Clone(valuesOf(e.a)), valuesOf(e.b), valuesOf(e.c)
	for i, a := range values {
		switch {
		case e.op == Lookup:
			values[i] = e.table.near(a)
		case bs[i] != 0 || e.op < Div || e.op > Quo:
			values[i] = Apply(e.op, a, bs[i], cs[i])
		}
	}
	return values
}

func (d *dependence) sorted(values []int64) *Sorting {
	s, classes := &Sorting{Class: make([]int64, len(values))}, map[int64]int64{}
	for i, v := range values {
		if i > 0 && v == values[i-1] {
			s.Class[i] = s.Class[i-1]
		} else if class, met := classes[v]; met {
			s.Class[i] = class
		} else {
			s.Class[i], classes[v] = int64(len(classes)), int64(len(classes))
		}
	}
	s.Count = len(classes)
	content := d.tables.Of(s.Class)
	if d.sortings[content] == nil {
		d.sortings[content] = s
	}
	return d.sortings[content]
}

// join returns the sorting that tells apart whatever either of two does.
func (d *dependence) join(s, t *Sorting) *Sorting {
	switch both := [2]*Sorting{s, t}; {
	case s == nil || s == t:
		return t
	case t == nil || s.Count == len(s.Class):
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
