package prog

// The code of a sieve. All the conditions that read just one small number are one table of masks, by that number.

import (
	"math/bits"
	"slices"
)

const mostTabulated = 64

// A function of one number, from 0 up, has a value for each that its bits can be.
type function struct {
	of      Reg
	values  []int64 // nil if it is no such thing
	looksUp bool
}

type sifter struct {
	*Sieve
	words     int
	memory    int64
	early     *[]Instr
	functions map[Reg]function
	written   map[Reg]Reg
	indices   map[Reg]Reg
	isEarly   map[Reg]bool // by the outer register
}

// Sift writes the code that clears, in some words, the bits of tries that are sure to be rejected. It reads only so many bytes of memory.
// What is the same for as long as the state is in hand goes on an earlier edge.
func (s *Sieve) Sift(words []Reg, memory int64, early *[]Instr) []Reg {
	w := &sifter{s, len(words), memory, early, map[Reg]function{}, map[Reg]Reg{}, map[Reg]Reg{}, map[Reg]bool{}}
	var terms []term
	left := slices.Clone(words)
	strike := func(struck []Reg) {
		for i, word := range struck {
			left[i] = w.join(And, left[i], w.join(Xor, word, w.outer.Const(-1)))
		}
	}
	for _, group := range s.rejects {
		if w.isMatching(group) {
			strike(w.match(group))
			continue
		}
		for _, r := range group {
			terms = append(terms, term{r.number, w.Do(And, r.path, r.holds), 0})
		}
	}
	strike(w.gather(Or, terms))
	return left
}

// A term is a bit of a value, for a try.
type term struct {
	number int64
	value  Reg
	bit    int
}

// gather returns the words that have, for each try, its terms joined by Or or Xor.
func (w *sifter) gather(op Op, terms []term) []Reg {
	type place struct {
		of   Reg
		word int64
	}
	var places []place
	masks := map[place][]int64{}
	for _, t := range terms {
		f := w.function(t.value)
		at := place{f.of, t.number / 64}
		mask, met := masks[at]
		if !met {
			mask = make([]int64, len(f.values))
			places, masks[at] = append(places, at), mask
		}
		for x, n := range f.values {
			mask[x] = Apply(op, mask[x], n>>t.bit&1<<(t.number%64), 0)
		}
	}
	early, late := make([]Reg, w.words), make([]Reg, w.words)
	for _, at := range places {
		if mask := w.lookUp(masks[at], at.of); w.isEarly[mask] {
			early[at.word] = w.join(op, early[at.word], mask)
		} else {
			late[at.word] = w.join(op, late[at.word], mask)
		}
	}
	return w.each(op, late, early)
}

// isMatching reports whether some tries each compare two small numbers, and have few numbers between them.
func (w *sifter) isMatching(group []rejected) bool {
	pairs, numbers := map[Reg]bool{}, map[Reg]bool{}
	for _, r := range group {
		def := w.regs[r.holds]
		if def.op != Equal && def.op != Unequal || w.function(r.holds).of != r.holds || !w.Range(def.a).Union(w.Range(def.b)).Within(0, mostTabulated-1) {
			return false
		}
		pairs[r.holds], numbers[def.a], numbers[def.b] = true, true, true
	}
	return len(pairs) >= 2*len(numbers) || w.early != nil && len(pairs) >= 8
}

// match makes all such comparisons at once, a bit of the numbers at a time.
func (w *sifter) match(group []rejected) []Reg {
	var paths, equals []term
	most, differ := int64(0), make([]Reg, w.words)
	for _, r := range group {
		def := w.regs[r.holds]
		paths, equals = append(paths, term{r.number, r.path, 0}), append(equals, term{r.number, w.Const(Bit(def.op == Equal)), 0})
		most = max(most, w.Range(def.a).Hi, w.Range(def.b).Hi)
	}
	for bit := range bits.Len64(uint64(most)) {
		var sides []term
		for _, r := range group {
			sides = append(sides, term{r.number, w.regs[r.holds].a, bit}, term{r.number, w.regs[r.holds].b, bit})
		}
		differ = w.each(Or, differ, w.gather(Xor, sides))
	}
	return w.each(And, w.each(Xor, differ, w.gather(Or, equals)), w.gather(Or, paths))
}

func (w *sifter) each(op Op, words, others []Reg) []Reg {
	for i := range words {
		words[i] = w.join(op, words[i], others[i])
	}
	return words
}

// join applies And, Or or Xor to outer registers.
func (w *sifter) join(op Op, x, y Reg) Reg {
	if a, b := w.outer.regs[x], w.outer.regs[y]; a.constant && b.constant {
		return w.outer.Const(Apply(op, a.Lo, b.Lo, 0))
	} else if neutral := w.outer.Const(-Bit(op == And)); x == neutral || y == neutral {
		return x ^ y ^ neutral // the other
	}
	return w.put(Instr{Op: op, A: x, B: y})
}

func (w *sifter) function(r Reg) function {
	f, met := w.functions[r]
	def := w.regs[r]
	switch {
	case met:
		return f
	case def.constant:
		f.values = []int64{def.Lo}
	case def.op != Move:
		f = w.composed(def.expression)
	}
	if f.values == nil && def.Within(0, mostTabulated-1) {
		f = function{of: r}
		for x := range int64(1) << bits.Len64(uint64(def.Hi)) {
			f.values = append(f.values, x)
		}
	}
	w.functions[r] = f
	return f
}

func (w *sifter) composed(e expression) function {
	f := function{looksUp: e.op == Lookup}
	for _, operand := range [...]Reg{e.a, e.b, e.c} {
		if g := w.function(operand); g.values == nil || g.of != 0 && f.of != 0 && g.of != f.of {
			return function{}
		} else if g.of != 0 {
			f = function{g.of, g.values, f.looksUp || g.looksUp}
		}
	}
	f.values = e.apply(func(operand Reg) []int64 {
		values := w.function(operand).values
		return slices.Repeat(values, len(f.values)/len(values))
	})
	return f
}

func (w *sifter) lookUp(values []int64, of Reg) Reg {
	if slices.Min(values) == slices.Max(values) {
		return w.outer.Const(values[0])
	}
	if _, met := w.indices[of]; !met {
		if w.indices[of] = w.write(of); !w.isBit(of) {
			w.indices[of] = w.put(Instr{Op: And, A: w.write(of), B: w.outer.Const(int64(len(values) - 1))})
		}
	}
	return w.put(Instr{Op: Lookup, A: w.indices[of], Table: w.tables.Of(values)})
}

// isBit reports whether a value is 0 or 1 even on a path that is not taken.
func (w *sifter) isBit(r Reg) bool {
	def := w.regs[r]
	return def.op >= Equal && def.op <= UpTo || def.op == And && (w.isBit(def.a) || w.isBit(def.b))
}

// write returns the outer register for a value, and first writes what that needs.
func (w *sifter) write(r Reg) (outer Reg) {
	outer, met := w.written[r]
	def := w.regs[r]
	switch l, isLeaf := w.leaves[r]; {
	case met:
	case def.constant:
		outer = w.outer.Const(def.Lo)
	case l.outer != 0:
		outer = l.outer
	case isLeaf:
		outer = w.putAt(l.steady, Instr{Op: Load, A: w.below(w.write(l.address), w.memory)})
	case w.function(r).looksUp:
		outer = w.lookUp(w.function(r).values, w.function(r).of)
	case def.op == Lookup:
		outer = w.put(Instr{Op: Lookup, A: w.below(w.write(def.a), int64(len(def.table.Values))), Table: def.table})
	default:
		outer = w.put(Instr{Op: def.op, A: w.write(def.a), B: w.write(def.b), C: w.write(def.c)})
	}
	w.written[r] = outer
	return outer
}

// below returns an address or an index, or 0 if it is out of bounds.
func (w *sifter) below(outer Reg, limit int64) Reg {
	if def := w.outer.regs[outer]; def.constant && def.Within(0, limit-1) {
		return outer
	}
	return w.put(Instr{Op: Select, A: w.put(Instr{Op: Below, A: outer, B: w.outer.Const(limit)}), B: outer})
}

func (w *sifter) put(in Instr) Reg { return w.putAt(true, in) }

func (w *sifter) putAt(early bool, in Instr) (r Reg) {
	for _, operand := range [...]Reg{in.A, in.B, in.C} {
		early = early && (w.isEarly[operand] || w.outer.regs[operand].constant)
	}
	if in.Range = Any; !early || w.early == nil {
		return w.outer.define(in)
	}
	w.outer.On(w.early, func() { r = w.outer.define(in) })
	w.isEarly[r] = true
	return r
}
