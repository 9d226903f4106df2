// Package testprog holds a back end for machine code against the VM, on seeded random code.
package testprog

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/vm"
)

// The memory is so many words that the code works on, and then one for each variable at the end.
const words = 64

var edges = []int64{
	0, 1, -1, 2, 3, 5, 7, 8, 9, 63, 64, 127, 128, -128, -129, 707108, math.MaxInt32, 1 << 31, math.MinInt32, -1<<31 - 1,
	1<<32 - 1, 1 << 32, 1<<62 + 1, 1 << 62, math.MaxInt64 - 1, math.MaxInt64, math.MinInt64, math.MinInt64 + 1,
}

// Compare tries so many images. Unless exact, they keep clear of what the front end checks
// for, or allows to be approximate: the least number over -1, and products near 2^63.
func Compare(t *testing.T, images uint64, exact bool, compile func(*prog.Image) (prog.Machine, error)) {
	t.Helper()
	for seed := range images {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), exact: exact}
		image := g.image()
		got, err := compile(image)
		if err != nil {
			t.Fatal(err)
		}
		for range 8 {
			want := vm.New(image).NewMachine()
			for i := range want.Memory() {
				want.Memory()[i] = g.number()
			}
			copy(got.Memory(), want.Memory())
			want.Run()
			if got.Run(); !slices.Equal(got.Memory(), want.Memory()) {
				t.Fatalf("seed %d:\ngot  %d\nwant %d\n%v", seed, got.Memory(), want.Memory(), image.Func)
			}
		}
	}
}

type generator struct {
	*rand.Rand
	prog.Func
	exact     bool
	variables []prog.Reg // which are set again and again, and may be read before that
	results   []prog.Reg // which are set once
	exits     []int64    // the labels that a jump from here may go to
}

func (g *generator) image() *prog.Image {
	g.Constants, g.Regs = map[prog.Reg]int64{0: 0}, 1
	for range 1 + g.IntN(24) {
		g.variables = append(g.variables, g.fresh())
		if g.IntN(8) > 0 {
			g.write(prog.Instr{Op: prog.Load, Dst: prog.Reg(g.Regs - 1), Imm: 8 * g.Int64N(words)})
		}
	}
	g.block(3)
	for i, v := range g.variables {
		g.write(prog.Instr{Op: prog.Store, B: v, Imm: 8 * int64(words+i)})
	}
	return &prog.Image{Func: &g.Func, Size: 8 * int64(words+len(g.variables))}
}

func (g *generator) number() int64 {
	if g.IntN(2) == 0 {
		return edges[g.IntN(len(edges))]
	}
	return int64(g.Uint64()) >> g.IntN(64)
}

func (g *generator) write(in prog.Instr) { g.Code = append(g.Code, in) }

func (g *generator) fresh() prog.Reg {
	g.Regs++
	return prog.Reg(g.Regs - 1)
}

func (g *generator) constant(n int64) prog.Reg {
	if n == 0 {
		return 0
	}
	r := g.fresh()
	g.Constants[r] = n
	return r
}

func (g *generator) label(kind prog.Kind) int64 {
	g.Labels = append(g.Labels, kind)
	return int64(len(g.Labels) - 1)
}

func (g *generator) variable() prog.Reg { return g.variables[g.IntN(len(g.variables))] }

func (g *generator) operand() prog.Reg {
	switch n, pick := len(g.results), g.IntN(6); {
	case pick == 0:
		return g.constant(g.number())
	case pick <= 2 || n == 0:
		return g.variable()
	case pick == 3:
		return g.results[g.IntN(n)]
	default:
		return g.results[max(0, n-1-g.IntN(2))]
	}
}

func (g *generator) define(in prog.Instr) prog.Reg {
	in.Dst = g.fresh()
	g.write(in)
	g.results = append(g.results, in.Dst)
	return in.Dst
}

func (g *generator) with(op prog.Op, a prog.Reg, n int64) prog.Reg {
	return g.define(prog.Instr{Op: op, A: a, B: g.constant(n)})
}

func (g *generator) operation() prog.Instr {
	in := prog.Instr{Op: prog.Op(g.IntN(int(prog.Select) + 1)), A: g.operand(), B: g.operand()}
	switch in.Op {
	case prog.Move, prog.Ones, prog.Lowest:
		in.B = 0
	case prog.Select:
		in.A, in.C = g.condition(), g.operand()
	case prog.Div, prog.Mod, prog.Quo:
		if n := g.number(); n != 0 && g.IntN(2) == 0 {
			in.B = g.constant(n)
		} else {
			in.B = g.define(prog.Instr{Op: prog.Select, A: in.B, B: in.B, C: g.constant(-1)})
		}
		if !g.exact {
			in.A = g.with(prog.Max, in.A, -math.MaxInt64)
		}
	case prog.Overflows:
		if !g.exact {
			in.A, in.B = g.with(prog.Shr, in.A, 40), g.constant(3<<40+1<<20)
		}
	default:
	}
	return in
}

// condition favours the forms that a back end may fuse.
func (g *generator) condition() prog.Reg {
	switch g.IntN(6) {
	case 0:
		return g.with(prog.And, g.define(prog.Instr{Op: prog.Shr, A: g.operand(), B: g.operand()}), 1)
	case 1:
		return g.with([]prog.Op{prog.Xor, prog.Equal, prog.Unequal}[g.IntN(3)], g.condition(), g.Int64N(2))
	case 2:
		return g.operand()
	case 3:
		return g.define(g.operation())
	}
	return g.define(prog.Instr{Op: prog.Equal + prog.Op(g.IntN(6)), A: g.operand(), B: g.operand()})
}

// access returns a load or a lookup, within the memory.
func (g *generator) access() prog.Instr {
	shift := g.Int64N(5)
	index := g.with(prog.Add, g.with(prog.And, g.operand(), 15), -shift)
	switch offset := 8 * (4 + g.Int64N(8)); g.IntN(4) {
	case 0:
		return prog.Instr{Op: prog.Lookup, A: g.with(prog.Add, index, 4), Imm: offset, Table: &prog.Table{}}
	case 1:
		return prog.Instr{Op: prog.Load, A: g.constant(offset), Imm: 8 * shift}
	case 2:
		return prog.Instr{Op: prog.Load, A: g.define(prog.Instr{Op: prog.Add, A: g.with(prog.Shl, index, 3), B: g.with(prog.Or, g.with(prog.And, g.operand(), 24), 32)})}
	default:
		return prog.Instr{Op: prog.Load, A: g.with(prog.Add, g.with(prog.Mul, index, 8), offset), Imm: 16}
	}
}

func (g *generator) block(depth int) {
	end, known := g.label(prog.Kind(g.IntN(3))), len(g.results)
	g.exits = append(g.exits, end)
	g.write(prog.Instr{Op: prog.JumpIf, A: g.with(prog.Equal, g.operand(), 1), Imm: end})
	for range g.IntN(24) {
		g.statement(depth)
	}
	if g.IntN(4) == 0 {
		g.write(prog.Instr{Op: prog.Jump, Imm: g.exits[g.IntN(len(g.exits))]})
	}
	g.write(prog.Instr{Op: prog.Mark, Imm: end})
	if g.exits = g.exits[:len(g.exits)-1]; g.IntN(8) > 0 {
		g.results = g.results[:known]
	}
}

func (g *generator) statement(depth int) {
	switch pick := g.IntN(20); {
	case pick == 0 && depth > 0:
		g.block(depth - 1)
	case pick == 1 && depth > 0:
		g.loop(depth - 1)
	case pick == 2:
		g.write(prog.Instr{Op: []prog.Op{prog.JumpIf, prog.JumpUnless}[g.IntN(2)], A: g.condition(), Imm: g.exits[len(g.exits)-1]})
	case pick <= 4:
		g.define(g.access())
	case pick <= 7:
		if in := g.access(); in.Op == prog.Load {
			g.write(prog.Instr{Op: prog.Store, A: in.A, B: g.operand(), Imm: in.Imm})
		}
	case pick <= 9:
		g.define(prog.Instr{Op: prog.Move, A: g.operand()})
	case pick <= 11:
		g.write(prog.Instr{Op: prog.Move, A: g.operand(), Dst: g.variable()})
	case pick <= 14:
		in := g.operation()
		in.Dst = g.variable()
		g.write(in)
	default:
		g.define(g.operation())
	}
}

func (g *generator) loop(depth int) {
	turns, start, end := g.fresh(), g.label(prog.Plain), g.label(prog.Plain)
	g.write(prog.Instr{Op: prog.Move, Dst: turns, A: g.constant(1 + g.Int64N(4))})
	g.write(prog.Instr{Op: prog.Loop, Imm: start})
	left := g.define(prog.Instr{Op: prog.Move, A: turns})
	g.write(prog.Instr{Op: prog.JumpUnless, A: left, Imm: end})
	g.write(prog.Instr{Op: prog.Move, Dst: turns, A: g.with(prog.Add, left, -1)})
	g.exits = append(g.exits, start, end)
	g.block(depth)
	g.exits = g.exits[:len(g.exits)-2]
	g.write(prog.Instr{Op: prog.Jump, Imm: start})
	g.write(prog.Instr{Op: prog.EndLoop})
	g.write(prog.Instr{Op: prog.Mark, Imm: end})
}
