package prog

import (
	"fmt"
	"slices"
	"strings"
)

func walk(code []Instr, visit func(*Instr)) {
	for i := range code {
		if visit(&code[i]); code[i].Edge != nil {
			walk(*code[i].Edge, visit)
		}
	}
}

// prune drops each instruction whose result nothing needs.
func (f *Func) prune() {
	needed, setters := make([]bool, f.Regs), make([][]*Instr, f.Regs)
	var waiting []*Instr
	walk(f.Code, func(in *Instr) {
		if in.Op.IsPure() {
			setters[in.Dst] = append(setters[in.Dst], in)
		} else {
			waiting = append(waiting, in)
		}
	})
	need := func(regs ...Reg) {
		for _, r := range regs {
			if !needed[r] {
				needed[r], waiting = true, append(waiting, setters[r]...)
			}
		}
	}
	for len(waiting) > 0 {
		in := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		need(in.A, in.B, in.C)
		need(in.Args...)
	}
	unneeded := func(in Instr) bool { return in.Op.IsPure() && !needed[in.Dst] }
	f.Code = slices.DeleteFunc(f.Code, unneeded)
	walk(f.Code, func(in *Instr) {
		if in.Edge != nil {
			*in.Edge = slices.DeleteFunc(*in.Edge, unneeded)
		}
	})
}

// JumpUnless is the operation of a jump where A is 0. Only Linear makes it.
const JumpUnless = EndLoop + 1

// Linear returns f with its edges put in line, and with no code or label that is never reached.
func (f *Func) Linear() *Func {
	l := &liner{Func: Func{Code: make([]Instr, 0, len(f.Code)*5/4), Constants: f.Constants, Regs: f.Regs, Labels: slices.Clone(f.Labels)}, jumps: map[int64]int{}, reached: true}
	l.add(f.Code)
	return &l.Func
}

type liner struct {
	Func
	jumps   map[int64]int // to each label
	reached bool
}

func (l *liner) add(code []Instr) {
	for i := 0; i < len(code); i++ {
		switch in := code[i]; {
		case l.reached && in.Op == JumpIf && shortArm(code[i:]) > 0:
			n := shortArm(code[i:])
			l.selects(code[i : i+n+1])
			i += n
		case in.Op == Mark:
			l.mark(in.Imm)
		case in.Op == Loop || in.Op == EndLoop:
			l.Code = append(l.Code, in)
		case !l.reached:
		case in.Op == Store:
			l.store(in)
		case in.Edge == nil:
			l.Code = append(l.Code, in)
		case in.Op == Jump || len(*in.Edge) == 0:
			l.add(*in.Edge)
			l.jump(in.Op, in.A, in.Imm)
		default:
			past := l.label()
			l.jump(JumpUnless, in.A, past)
			l.add(*in.Edge)
			l.jump(Jump, 0, in.Imm)
			l.mark(past)
		}
	}
}

// store drops an earlier one to the same word, if nothing can have seen that.
func (l *liner) store(in Instr) {
	const farthest = 16
	for at := len(l.Code) - 1; at >= max(len(l.Code)-farthest, 0); at-- {
		if earlier := l.Code[at]; earlier.Op == Store && earlier.A == in.A && earlier.Imm == in.Imm {
			l.Code = slices.Delete(l.Code, at, at+1)
			break
		} else if earlier.Op == Load || earlier.Op > Store || earlier.Op != Store && earlier.Dst == in.A {
			break
		}
	}
	l.Code = append(l.Code, in)
}

// shortArm returns how far it is from a jump to a second one that ends at the same label, next. It
// returns 0 unless there is so little between them that it is quicker to do it always.
func shortArm(code []Instr) int {
	const longest = 20
	computes := func(in Instr) bool { return in.Op != Move }
	for n := 1; n <= longest && n+1 < len(code); n++ {
		switch in := code[n]; {
		case in.Op == Jump && in.Imm == code[0].Imm && code[n+1].Op == Mark && code[n+1].Imm == in.Imm:
			if slices.ContainsFunc(*in.Edge, computes) || slices.ContainsFunc(*code[0].Edge, computes) || len(*in.Edge) > longest {
				return 0
			}
			return n
		case in.Op == Move || in.Op > Select || in.Op >= Div && in.Op <= Quo:
			return 0
		}
	}
	return 0
}

// selects writes such a pair of jumps as none.
func (l *liner) selects(code []Instr) {
	first, last := code[0], code[len(code)-1]
	l.Code = append(l.Code, code[1:len(code)-1]...)
	for _, set := range *first.Edge {
		if at := slices.IndexFunc(*last.Edge, func(in Instr) bool { return in.Dst == set.Dst }); at >= 0 {
			set.Op, set.A, set.B, set.C = Select, first.A, set.A, (*last.Edge)[at].A
		}
		l.Code = append(l.Code, set)
	}
	for _, set := range *last.Edge {
		if !slices.ContainsFunc(*first.Edge, func(in Instr) bool { return in.Dst == set.Dst }) {
			l.Code = append(l.Code, set)
		}
	}
}

func (l *liner) jump(op Op, condition Reg, to int64) {
	if l.reached {
		l.Code, l.reached = append(l.Code, Instr{Op: op, A: condition, Imm: to}), op != Jump
		l.jumps[to]++
	}
}

func (l *liner) mark(label int64) {
	for n := len(l.Code) - 1; n >= 0 && l.Code[n].Imm == label && (l.Code[n].Op == Jump || l.Code[n].Op == JumpIf); n-- {
		l.Code, l.reached = l.Code[:n], true
		l.jumps[label]--
	}
	if l.jumps[label] > 0 {
		l.Code, l.reached = append(l.Code, Instr{Op: Mark, Imm: label}), true
	}
}

var opNames = strings.Fields(`move add sub mul div mod quo and or xor shl shr min max equal unequal less atmost below upto
	overflows ones lowest select lookup load slot store emit save jump jumpif mark loop endloop jumpunless`)

func (op Op) String() string { return opNames[op] }

// String lists linear code, for people.
func (f *Func) String() string {
	var listing strings.Builder
	name := func(r Reg) string {
		if n, ok := f.Constants[r]; ok {
			return fmt.Sprint(n)
		}
		return fmt.Sprint("r", r)
	}
	for _, in := range f.Code {
		a, line := name(in.A), opNames[in.Op]
		switch in.Op {
		case Mark, Loop:
			fmt.Fprintf(&listing, "%s L%d\n", []string{"at", "bail at", "loop"}[max(Bit(f.Labels[in.Imm] == Bail), 2*Bit(in.Op == Loop))], in.Imm)
			continue
		case EndLoop:
		case Jump:
			line += fmt.Sprintf(" L%d", in.Imm)
		case JumpIf, JumpUnless:
			line += fmt.Sprintf(" %s L%d", a, in.Imm)
		case Store:
			line += fmt.Sprintf(" [%s+%d] %s", a, in.Imm, name(in.B))
		case Load:
			line += fmt.Sprintf(" [%s+%d]", a, in.Imm)
		case Lookup:
			line += fmt.Sprintf(" %s in a table of %d", a, len(in.Table.Values))
		case Move, Ones, Lowest:
			line += " " + a
		case Select:
			line += fmt.Sprintf(" %s %s %s", a, name(in.B), name(in.C))
		default:
			line += fmt.Sprintf(" %s %s", a, name(in.B))
		}
		if in.Op.IsPure() {
			line = name(in.Dst) + " = " + line
		}
		if in.Op.IsPure() && in.Range != Any {
			line = fmt.Sprintf("%-38s %d..%d", line, in.Range.Lo, in.Range.Hi)
		}
		listing.WriteString("  " + line + "\n")
	}
	return listing.String()
}
