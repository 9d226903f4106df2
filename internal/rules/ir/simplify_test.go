package ir

import (
	"math"
	"math/rand/v2"
	"testing"
)

// A sample is a node, with what it must be for each of some inputs.
type sample struct {
	*Node
	want [32]int64
}

func evaluate(n *Node, inputs []int64, done map[*Node]int64) int64 {
	if value, ok := done[n]; ok {
		return value
	}
	var args [3]int64
	for i, arg := range n.Operands() {
		args[i] = evaluate(arg, inputs, done)
	}
	switch n.Op {
	case Const:
		done[n] = n.Value
	case Input:
		done[n] = inputs[n.Value]
	case Lookup:
		done[n] = n.Table[args[0]]
	default:
		done[n] = Apply(n.Op, args[0], args[1], args[2])
	}
	return done[n]
}

var ops = []Op{Add, Sub, Mul, MulAdd, Div, Mod, And, Or, Xor, Shl, Shr, Min, Max, Equal, Less, Select, Lookup, Overflows}

type sampler struct {
	*rand.Rand
	*Builder
	samples []sample
}

func (s *sampler) constant() (c sample) {
	value := s.Int64N(9) - 2
	if s.IntN(8) == 0 {
		value += []int64{math.MaxInt64, 1 << 31, 1 << 62}[s.IntN(3)]
	}
	for i := range c.want {
		c.want[i] = value
	}
	c.Node = s.Const(value)
	return c
}

func (s *sampler) earlier() sample {
	if s.IntN(4) == 0 {
		return s.constant()
	}
	return s.samples[max(s.IntN(len(s.samples)), (len(s.samples)-1-s.IntN(3))*s.IntN(2))]
}

func (s *sampler) next() (made sample) {
	op, x, y, z := ops[s.IntN(len(ops))], s.earlier(), s.earlier(), s.earlier()
	want := func(i int) int64 { return Apply(op, x.want[i], y.want[i], z.want[i]) }
	switch op {
	case MulAdd:
		y = s.constant()
		made.Node = s.MulAdd(x.Node, y.Value, z.Node)
	case Select:
		made.Node = s.Select(s.Not(s.With(Equal, x.Node, 0)), y.Node, z.Node)
	case Shl, Shr:
		made.Node = s.Do(op, x.Node, y.Node)
		want = func(i int) int64 { return Apply(op, x.want[i], min(max(y.want[i], 0), 63), 0) }
	case Lookup:
		options := []sample{s.constant(), s.constant(), s.constant(), s.constant()}
		made.Node = s.Lookup([]int64{options[0].Value, options[1].Value, options[2].Value, options[3].Value}, x.Node)
		want = func(i int) int64 { return options[min(max(x.want[i], 0), 3)].want[i] }
	default:
		made.Node = s.Do(op, x.Node, y.Node)
	}
	for i := range made.want {
		made.want[i] = want(i)
	}
	return made
}

func TestSimplifyingKeepsValuesAndRanges(t *testing.T) {
	for seed := range uint64(500) {
		s := sampler{Rand: rand.New(rand.NewPCG(seed, 0)), Builder: NewBuilder()}
		for word, r := range []struct{ lo, hi int64 }{{0, 1}, {0, 5}, {-3, 4}, {math.MaxInt64 - 4, math.MaxInt64}, {math.MinInt64, math.MinInt64 + 4}} {
			input := sample{Node: s.Input(word, r.lo, r.hi)}
			for i := range input.want {
				input.want[i] = r.lo + s.Int64N(r.hi-r.lo+1)
			}
			s.samples = append(s.samples, input)
		}
		for range 50 {
			made := s.next()
			for i, want := range made.want {
				var inputs []int64
				for _, input := range s.samples[:5] {
					inputs = append(inputs, input.want[i])
				}
				if got := evaluate(made.Node, inputs, map[*Node]int64{}); got != want || got < made.Lo || got > made.Hi {
					var listing Listing
					listing.Add("result", made.Node)
					t.Fatalf("seed %d: for %v got %d, want %d\n%s", seed, inputs, got, want, listing.String())
				}
			}
			s.samples = append(s.samples, made)
		}
	}
}
