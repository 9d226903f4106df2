package prog

import "slices"

// A Builder writes code. It folds what it can, computes nothing twice, and knows
// the range of each register at the point that it has reached.
//
// What it has learnt holds only while that point is sure to be passed, so whoever
// joins two paths must Forget back to where they parted.
type Builder struct {
	code    *[]Instr
	regs    []register
	consts  map[int64]Reg
	buckets []int32       // a hash table of the expressions that are known: the newest lesson of each hash, from 1
	sums    map[Reg][]Reg // the latest few of each register and a constant, which are narrowed together
	learnt  []lesson
	labels  []Kind
	tables  *Tables
	era     Era
	eras    Era // so far
}

// An Era is a stretch of a path along which memory does not change.
type Era = Reg

type register struct {
	Range
	expression // that set it; a Move if it is set in some other way
	constant   bool
}

// An expression that is a Load has its offset for b, and for c its era, or 0 if the word is steady.
type expression struct {
	op      Op
	a, b, c Reg
	table   *Table
}

// A lesson is a new expression, or a register whose range was narrowed.
type lesson struct {
	expression // a Move for a range
	reg        Reg
	older      int32 // in its bucket
	was        Range
}

// NewBuilder returns a builder with no code.
func NewBuilder(tables *Tables) *Builder {
	b := &Builder{code: new([]Instr), consts: map[int64]Reg{}, buckets: make([]int32, 1<<10), sums: map[Reg][]Reg{}, tables: tables, era: 1, eras: 1}
	b.Const(0)
	return b
}

// Renew returns a builder with no code. It takes over the room of b, which cannot be used again.
func (b *Builder) Renew() *Builder {
	clear(b.consts)
	clear(b.buckets)
	clear(b.sums)
	b.Truncate(0)
	fresh := &Builder{code: b.code, regs: b.regs[:0], consts: b.consts, buckets: b.buckets, sums: b.sums, learnt: b.learnt[:0], tables: b.tables, era: 1, eras: 1}
	fresh.Const(0)
	return fresh
}

// Const returns the register for a constant.
func (b *Builder) Const(n int64) Reg {
	r, ok := b.consts[n]
	if !ok {
		r = b.Var(Range{n, n})
		b.consts[n], b.regs[r].constant = r, true
	}
	return r
}

// Var returns a register that Set may change. While it still can, read it with Copy.
func (b *Builder) Var(r Range) Reg {
	b.regs = append(b.regs, register{Range: r})
	return Reg(len(b.regs) - 1)
}

// Range returns what a register can hold here.
func (b *Builder) Range(r Reg) Range { return b.regs[r].Range }

// Value returns what a register holds, if it can hold only one thing.
func (b *Builder) Value(r Reg) (int64, bool) { return b.regs[r].Lo, b.regs[r].Lo == b.regs[r].Hi }

// Settled returns the constant's register in place of one that can hold only that.
func (b *Builder) Settled(r Reg) Reg {
	if n, ok := b.Value(r); ok && !b.regs[r].constant {
		return b.Const(n)
	}
	return r
}

// Write adds an instruction as it is.
func (b *Builder) Write(in Instr) {
	*b.code = append(*b.code, in)
	if in.Op == Store || in.Op == Save || in.Op == Mark || in.Op == Loop {
		b.newEra()
	}
}

func (b *Builder) newEra() { b.eras++; b.era = b.eras }

// Era returns the one that has been reached.
func (b *Builder) Era() Era { return b.era }

// Continue goes on in an era, at a label that is only reached in it.
func (b *Builder) Continue(e Era) { b.era = e }

func (b *Builder) define(in Instr) Reg {
	in.Dst = b.Var(in.Range)
	b.Write(in)
	return in.Dst
}

// Set changes a register from Var.
func (b *Builder) Set(v, to Reg) { b.Write(Instr{Op: Move, Dst: v, A: b.Settled(to), Range: Any}) }

// Copy returns what a register from Var holds now.
func (b *Builder) Copy(v Reg) Reg { return b.define(Instr{Op: Move, A: v, Range: b.Range(v)}) }

// Slot returns a slot of the state.
func (b *Builder) Slot(slot int, r Range) Reg {
	return b.define(Instr{Op: Slot, Imm: int64(slot), Range: r})
}

// Load returns a word of memory, which is known to be in a range.
func (b *Builder) Load(address Reg, offset int64, r Range) Reg {
	return b.load(address, offset, r, b.era)
}

// LoadSteady is Load for a word that nothing changes while the state is in hand.
func (b *Builder) LoadSteady(address Reg, r Range) Reg { return b.load(address, 0, r, 0) }

func (b *Builder) load(address Reg, offset int64, r Range, era Reg) Reg {
	address, offset = b.split(address, offset)
	return b.compute(expression{op: Load, a: address, b: b.Const(offset), c: era}, r)
}

// Store sets a word of memory.
func (b *Builder) Store(address Reg, offset int64, to Reg) {
	address, offset = b.split(address, offset)
	b.Write(Instr{Op: Store, A: address, B: b.Settled(to), Imm: offset})
	b.equate(expression{op: Load, a: address, b: b.Const(offset), c: b.era}, to)
}

// split moves an address's constant part to its offset. Neither is ever negative.
func (b *Builder) split(address Reg, offset int64) (Reg, int64) {
	if n, fixed := b.Value(address); fixed && n >= 0 && n < 1<<30 {
		return 0, n + offset
	}
	if def := b.regs[address].expression; def.op == Add && b.regs[def.b].constant && b.Range(def.b).Within(0, 1<<30) && b.Range(def.a).Lo >= 0 {
		return def.a, b.Range(def.b).Lo + offset
	}
	return address, offset
}

// With is Do with a constant.
func (b *Builder) With(op Op, x Reg, n int64) Reg { return b.Do(op, x, b.Const(n)) }

// Do returns the result of an operation.
func (b *Builder) Do(op Op, x, y Reg) Reg {
	x, y = b.Settled(x), b.Settled(y)
	if simpler, ok := b.simplify(op, x, y); ok {
		return simpler
	}
	r, _ := Bounds(op, b.Range(x), b.Range(y))
	return b.compute(expression{op: op, a: x, b: y}, r)
}

// Select returns yes where a register is not 0, and otherwise no.
func (b *Builder) Select(condition, yes, no Reg) Reg {
	yes, no = b.Settled(yes), b.Settled(no)
	switch r := b.Range(condition); {
	case yes == no || !r.Has(0):
		return yes
	case r == Range{}:
		return no
	case r == Boolean && no == 0 && b.Range(yes).Within(0, 1):
		return b.Do(And, condition, yes)
	case r == Boolean && yes == 0 && b.Range(no) == Range{1, 1}:
		return b.Not(condition)
	}
	return b.compute(expression{op: Select, a: condition, b: yes, c: no}, b.Range(yes).Union(b.Range(no)))
}

// ZeroUnless records that x is 0 wherever a condition is.
func (b *Builder) ZeroUnless(condition, x Reg) {
	b.equate(expression{op: Select, a: condition, b: x}, x)
}

func (b *Builder) equate(e expression, r Reg) {
	if _, ok := b.known(e); !ok {
		b.learn(e, r)
	}
}

func (b *Builder) bucket(e expression) *int32 {
	const golden = 0x9e3779b1
	return &b.buckets[(((uint32(e.a)*golden+uint32(e.b))*golden+uint32(e.c))*golden+uint32(e.op))*golden>>8&uint32(len(b.buckets)-1)]
}

func (b *Builder) known(e expression) (Reg, bool) {
	for at := *b.bucket(e); at > 0; at = b.learnt[at-1].older {
		if l := &b.learnt[at-1]; l.expression == e {
			return l.reg, true
		}
	}
	return 0, false
}

func (b *Builder) learn(e expression, r Reg) {
	b.learnt = append(b.learnt, lesson{expression: e, reg: r})
	from := len(b.learnt) - 1
	if from > 2*len(b.buckets) {
		from, b.buckets = 0, make([]int32, 8*len(b.buckets))
	}
	for i := from; i < len(b.learnt); i++ {
		if l := &b.learnt[i]; l.op != Move {
			newest := b.bucket(l.expression)
			l.older, *newest = *newest, int32(i+1)
		}
	}
}

func (b *Builder) compute(e expression, r Range) Reg {
	if r.Lo == r.Hi {
		return b.Const(r.Lo)
	}
	if reg, ok := b.known(e); ok {
		b.Narrow(reg, r)
		return b.Settled(reg)
	}
	in := Instr{Op: e.op, A: e.a, B: e.b, C: e.c, Table: e.table, Range: r}
	if e.op == Load {
		in.B, in.C, in.Imm = 0, 0, b.Range(e.b).Lo
	}
	reg := b.define(in)
	b.regs[reg].expression = e
	b.learn(e, reg)
	if sums := b.sums[e.a]; e.op == Add && b.regs[e.b].constant {
		b.sums[e.a] = append(sums[max(0, len(sums)-3):], reg)
	}
	return reg
}

// Label returns a label that is yet to be marked.
func (b *Builder) Label(kind Kind) Label {
	b.labels = append(b.labels, kind)
	return Label(len(b.labels) - 1)
}

// Mark puts a label here.
func (b *Builder) Mark(l Label) { b.Write(Instr{Op: Mark, Imm: int64(l)}) }

// Loop begins a loop, and returns the label of its start.
func (b *Builder) Loop() Label {
	start := b.Label(Plain)
	b.Write(Instr{Op: Loop, Imm: int64(start)})
	return start
}

// EndLoop ends the innermost loop.
func (b *Builder) EndLoop() { b.Write(Instr{Op: EndLoop}) }

// JumpIf jumps where a register is not 0. It returns the edge, for On to add to.
func (b *Builder) JumpIf(condition Reg, to Label) *[]Instr {
	jump := Instr{Op: JumpIf, A: condition, Imm: int64(to), Edge: new([]Instr)}
	switch r := b.Range(condition); {
	case !r.Has(0):
		jump.Op, jump.A = Jump, 0
	case r == Range{}:
		return jump.Edge
	}
	b.Write(jump)
	return jump.Edge
}

// Jump jumps always.
func (b *Builder) Jump(to Label) *[]Instr { return b.JumpIf(b.Const(1), to) }

// Later returns an edge that is always taken and leads here, for code that is not yet known.
func (b *Builder) Later() *[]Instr {
	here := b.Label(Plain)
	defer b.Mark(here)
	return b.Jump(here)
}

// On has write add its code to an edge.
func (b *Builder) On(edge *[]Instr, write func()) {
	defer func(code *[]Instr, known int) { b.code = code; b.Forget(known); b.newEra() }(b.code, b.Known())
	b.code = edge
	b.newEra()
	write()
}

// Insert has write add its code at a position.
func (b *Builder) Insert(at int, write func()) {
	var code []Instr
	b.On(&code, write)
	*b.code = slices.Insert(*b.code, at, code...)
}

// Len returns how long the code is.
func (b *Builder) Len() int { return len(*b.code) }

// Truncate drops the code from a length on.
func (b *Builder) Truncate(n int) { *b.code = (*b.code)[:n] }

// Known returns how much has been learnt.
func (b *Builder) Known() int { return len(b.learnt) }

// Forget drops what has been learnt since so much was Known.
func (b *Builder) Forget(known int) {
	for ; len(b.learnt) > known; b.learnt = b.learnt[:len(b.learnt)-1] {
		if l := b.learnt[len(b.learnt)-1]; l.op != Move {
			*b.bucket(l.expression) = l.older
		} else {
			b.regs[l.reg].Range = l.was
		}
	}
}

// Finish returns the code, less what no result depends on.
func (b *Builder) Finish() *Func {
	f := &Func{Code: *b.code, Regs: len(b.regs), Labels: b.labels, Constants: map[Reg]int64{}}
	for n, reg := range b.consts {
		f.Constants[reg] = n
	}
	f.prune()
	return f
}

// HasLoop reports whether there is one from a position on.
func (b *Builder) HasLoop(from int) bool {
	return slices.ContainsFunc((*b.code)[from:], func(in Instr) bool { return in.Op == Loop })
}

// IsInvariant reports whether a region reads nothing that is set on the way to it from the start of a loop.
func (b *Builder) IsInvariant(r Region, loop int, ignored []Reg) bool {
	varies, stores := map[Reg]bool{}, false
	reads := func(in *Instr) bool { return varies[in.A] || varies[in.B] || varies[in.C] }
	walk((*b.code)[loop:r.From], func(in *Instr) {
		if stores = stores || in.Op == Store; in.Op.IsPure() && (in.Op == Move || reads(in)) {
			varies[in.Dst] = !slices.Contains(ignored, in.Dst)
		}
	})
	invariant := !stores
	walk((*b.code)[r.From:r.To], func(in *Instr) { invariant = invariant && !reads(in) })
	return invariant
}
