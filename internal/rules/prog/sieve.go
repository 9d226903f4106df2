package prog

// Most tries of a move fail a require, and each costs a jump that the processor cannot predict. A sieve strikes them
// out beforehand, with no jumps. It is made by following the code of each try with its number known, down both arms
// of each branch, for as long as that only reads. What the tries have in common is then computed once.
//
// So values are computed on paths that are not taken, and may be anything. They decide nothing, and are never trusted as addresses.

import "slices"

// A sieve is given up after following this many instructions, or making this many values.
const mostFollowed, mostSifted = 1 << 17, 1 << 13

// A Sieve gathers the conditions on which some numbered tries are rejected.
type Sieve struct {
	*Builder // of its own values
	outer    *Builder
	leaves   map[Reg]leaf
	leafRegs map[leaf]Reg
	rejects  [][]rejected // each try is in a group at most once
	groups   map[*Instr][]int
	followed int

	// These hold for the try in hand.
	Moves
	number  int64
	values  []known // by the outer register
	setIn   []int   // and the try that last set each
	try     int
	path    *path // nil where no path comes
	pending []arrival
	loops   map[int64]arrival
}

// A leaf is a register of the outer code, or else a word of memory.
type leaf struct {
	outer, address Reg
	Range
	steady bool
}

type rejected struct {
	number      int64
	path, holds Reg
}

// A known is a register of the sieve's, or else a constant.
type known struct {
	reg Reg
	n   int64
}

// bookkeeping is a value that comes from the books.
var bookkeeping = known{reg: -1}

// A path is taken where a boolean holds. The two arms of a branch have one parent.
type path struct {
	taken  Reg
	parent *path
}

// An arrival is a path at a label, which for a loop is at a position.
type arrival struct {
	*path
	at int64
}

// NewSieve returns one that strikes out nothing.
func (b *Builder) NewSieve() *Sieve {
	return &Sieve{Builder: NewBuilder(b.tables), outer: b, leaves: map[Reg]leaf{}, leafRegs: map[leaf]Reg{}, loops: map[int64]arrival{}, groups: map[*Instr][]int{}}
}

// Follow adds the tries of some code, which ends at a position.
func (s *Sieve) Follow(m Moves, to int) {
	code, always := (*s.outer.code)[m.From:to], &path{taken: s.Const(1)}
	for len(code) > 0 && (code[len(code)-1].Edge == nil || Label(code[len(code)-1].Imm) != m.Reject) {
		code = code[:len(code)-1]
	}
	if len(code) == 0 {
		return
	}
	s.Moves, s.values, s.setIn = m, make([]known, len(s.outer.regs)), make([]int, len(s.outer.regs))
	clear(s.groups)
	for _, s.number = range m.Numbers {
		s.try, s.path, s.pending = s.try+1, always, s.pending[:0]
		s.set(m.Number, known{n: s.number})
		s.follow(code)
	}
}

func (s *Sieve) follow(code []Instr) {
	for at := 0; at < len(code) && (s.path != nil || len(s.pending) > 0); at++ {
		switch in := &code[at]; {
		case s.followed > mostFollowed || len(s.regs) > mostSifted:
			s.path, s.pending = nil, nil
		case in.Op == Mark:
			s.arrive(in.Imm)
		case s.path == nil:
		case in.Op == Loop:
			s.loops[in.Imm] = arrival{s.path, int64(at)}
		case in.Edge != nil:
			if s.jump(in) {
				at = int(s.loops[in.Imm].at)
			}
		case !in.Op.IsPure() || !s.evaluate(in):
			s.path = nil
		}
		s.followed++
	}
}

// jump reports whether it is back to the start of a loop. That is followed only while the turns do not depend on the state.
func (s *Sieve) jump(in *Instr) (back bool) {
	condition, before, onward := known{n: 1}, s.path, (*path)(nil)
	if in.Op == JumpIf {
		condition = s.read(in.A)
	}
	switch {
	case condition == known{}, condition == bookkeeping && Label(in.Imm) == s.Bail:
		return false
	case condition == bookkeeping:
		s.path = nil
		return false
	case Label(in.Imm) == s.Reject:
		// The path goes on unchanged, since it does not matter what is made of a try that is struck out.
		if s.reject(in, s.truth(condition)); condition.reg == 0 {
			s.path = nil
		}
		return false
	case condition.reg != 0:
		holds := s.truth(condition)
		s.path, onward = &path{s.Do(And, before.taken, holds), before}, &path{s.Do(And, before.taken, s.Not(holds)), before}
	}
	s.follow(*in.Edge)
	loop, isLoop := s.loops[in.Imm]
	if isLoop && s.path == loop.path {
		return true
	} else if !isLoop && s.path != nil && Label(in.Imm) != s.Bail {
		s.pending = append(s.pending, arrival{s.path, in.Imm})
	}
	s.path = onward
	return false
}

// reject adds to the group of a jump, or to another in a later turn of a loop.
func (s *Sieve) reject(jump *Instr, holds Reg) {
	at := slices.IndexFunc(s.groups[jump], func(g int) bool { return s.rejects[g][len(s.rejects[g])-1].number != s.number })
	if at < 0 {
		at, s.groups[jump], s.rejects = len(s.groups[jump]), append(s.groups[jump], len(s.rejects)), append(s.rejects, nil)
	}
	group := &s.rejects[s.groups[jump][at]]
	*group = append(*group, rejected{s.number, s.path.taken, holds})
}

func (s *Sieve) arrive(label int64) {
	for i, other := range slices.Backward(s.pending) {
		switch {
		case other.at != label:
			continue
		case s.path == nil:
			s.path = other.path
		case s.path.parent == other.parent && other.parent != nil:
			s.path = other.parent
		default:
			s.path = &path{taken: s.Do(Or, s.path.taken, other.taken)}
		}
		s.pending = slices.Delete(s.pending, i, i+1)
	}
}

// evaluate reports whether an instruction is safe on any path.
func (s *Sieve) evaluate(in *Instr) bool {
	a, b, c := s.read(in.A), s.read(in.B), s.read(in.C)
	var result known
	switch {
	case in.Op == Slot, in.Op >= Div && in.Op <= Quo && b.n == 0:
		return false
	case a == bookkeeping || b == bookkeeping || c == bookkeeping:
		result = bookkeeping
	case in.Op == Move:
		if old := s.values[in.Dst]; s.setIn[in.Dst] == s.try && old != bookkeeping && !s.regs[s.path.taken].constant {
			a = s.know(s.Select(s.path.taken, s.regOf(a), s.regOf(old)))
		}
		result = a
	case in.Op == Load:
		result = s.know(s.leaf(leaf{address: s.With(Add, s.regOf(a), in.Imm), Range: in.Range, steady: s.outer.regs[in.Dst].c == 0}))
	case in.Op == Lookup && a.reg == 0:
		result.n = in.Table.near(a.n)
	case in.Op == Lookup:
		result = s.know(s.compute(expression{op: Lookup, a: a.reg, table: in.Table}, in.Table.Range))
	case a.reg|b.reg|c.reg == 0:
		result.n = Apply(in.Op, a.n, b.n, c.n)
	case in.Op == Select:
		result = s.know(s.Select(s.regOf(a), s.regOf(b), s.regOf(c)))
	default:
		result = s.know(s.Do(in.Op, s.regOf(a), s.regOf(b)))
	}
	s.set(in.Dst, result)
	return true
}

func (s *Sieve) set(r Reg, to known) { s.values[r], s.setIn[r] = to, s.try }

func (s *Sieve) read(r Reg) known {
	if outer := &s.outer.regs[r]; outer.constant {
		return known{n: outer.Lo}
	} else if s.setIn[r] == s.try {
		return s.values[r]
	} else if r == s.Top || slices.Contains(s.Ignored, r) {
		return bookkeeping
	}
	return s.know(s.leaf(leaf{outer: r, Range: s.outer.Range(r)}))
}

func (s *Sieve) leaf(l leaf) Reg {
	r, met := s.leafRegs[l]
	if !met {
		r = s.Var(l.Range)
		s.leafRegs[l], s.leaves[r] = r, l
	}
	return r
}

func (s *Sieve) know(r Reg) known {
	if n, fixed := s.Value(r); fixed {
		return known{n: n}
	}
	return known{reg: r}
}

func (s *Sieve) regOf(v known) Reg {
	if v.reg == 0 {
		return s.Const(v.n)
	}
	return v.reg
}

func (s *Sieve) truth(v known) Reg { return s.With(Unequal, s.regOf(v), 0) }
