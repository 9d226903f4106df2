package prog

// Unpacking a key and packing another often takes apart bits only to put them side by side again.

import "math/bits"

// A Term is a register times a weight.
type Term struct {
	Reg
	Weight int64
}

// A field is source >> low, less all but width bits. A width of 64 keeps them all.
type field struct {
	source     Reg
	low, width int
}

func (b *Builder) fieldOf(r Reg) field {
	def := b.regs[r].expression
	if n := b.Range(def.b).Lo; (def.op == And || def.op == Shr) && b.regs[def.b].constant && n > 0 {
		switch f := b.fieldOf(def.a); {
		case def.op == And && n&(n+1) == 0:
			return field{f.source, f.low, min(f.width, bits.Len64(uint64(n)))}
		case def.op == Shr && f.low+int(n) < 64 && f.width == 64:
			return field{f.source, f.low + int(n), 64}
		case def.op == Shr && f.low+int(n) < 64 && f.width > int(n):
			return field{f.source, f.low + int(n), f.width - int(n)}
		}
	}
	return field{r, 0, 64}
}

// Sum adds up terms, which come lightest first. Those that are neighbouring bits of one register are taken as one.
func (b *Builder) Sum(terms []Term) (sum Reg) {
	for len(terms) > 0 {
		run, f, n := terms[0], b.fieldOf(terms[0].Reg), 1
		for ; n < len(terms) && f.width < 64; n++ {
			next := b.fieldOf(terms[n].Reg)
			if next.source != f.source || next.low != f.low+f.width || terms[n].Weight != run.Weight<<f.width {
				break
			}
			f.width = min(f.width+next.width, 64)
		}
		if n > 1 {
			run.Reg = b.With(And, b.With(Shr, f.source, int64(f.low)), 1<<f.width-1)
		}
		sum, terms = b.Do(Add, sum, b.With(Mul, run.Reg, run.Weight)), terms[n:]
	}
	return sum
}
