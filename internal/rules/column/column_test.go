package column

import (
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/rules/ir"
)

const testWidth = 4

var seeds = flag.Uint64("seeds", 500, "how many random programs to try")

// A term is a node, with the value that it must have for each key.
type term struct {
	node *ir.Node
	want []int64
}

func someNumber(random *rand.Rand) int64 {
	edges := []int64{math.MinInt64, math.MaxInt64, math.MinInt32, math.MaxInt32, 1 << 32, 31, 32, 63, 64}
	switch random.IntN(8) {
	case 0:
		return edges[random.IntN(len(edges))]
	case 1:
		return int64(random.Uint64()) >> random.IntN(64)
	}
	return random.Int64N(14) - 3
}

// randomTerms builds operations on earlier terms, and works out each with no simplifying.
func randomTerms(random *rand.Rand, lanes int) (keys []uint64, terms []term) {
	b := ir.NewBuilder()
	add := func(n *ir.Node, value func(lane int) int64) {
		t := term{n, make([]int64, lanes)}
		for lane := range lanes {
			t.want[lane] = value(lane)
		}
		terms = append(terms, t)
	}
	keys = make([]uint64, lanes*testWidth)
	for word := range testWidth {
		x, y := someNumber(random), someNumber(random)
		add(b.Input(word, min(x, y), max(x, y)), func(lane int) int64 {
			value := []int64{x, y, min(max(someNumber(random), min(x, y)), max(x, y))}[random.IntN(3)]
			keys[lane*testWidth+word] = uint64(value)
			return value
		})
	}
	some := func() term {
		if value := someNumber(random); random.IntN(3) == 0 {
			return term{b.Const(value), slices.Repeat([]int64{value}, lanes)}
		}
		return terms[max(random.IntN(len(terms)), random.IntN(len(terms)))]
	}
	for range 20 + random.IntN(100) {
		x, y, z := some(), some(), some()
		switch op := ops[random.IntN(len(ops))]; op {
		case ir.Select:
			add(b.Select(b.Do(ir.Less, x.node, y.node), y.node, z.node), func(i int) int64 {
				return ir.Apply(op, ir.Bit[int64](x.want[i] < y.want[i]), y.want[i], z.want[i])
			})
		case ir.MulAdd:
			factor := someNumber(random)
			add(b.MulAdd(x.node, factor, z.node), func(i int) int64 { return x.want[i]*factor + z.want[i] })
		case ir.Shl, ir.Shr:
			add(b.Do(op, x.node, y.node), func(i int) int64 { return ir.Apply(op, x.want[i], min(max(y.want[i], 0), 63), 0) })
		case ir.Lookup:
			table := make([]int64, 1+random.IntN(48))
			shift := random.IntN(2) * 40
			for i := range table {
				table[i] = someNumber(random) << shift >> shift
			}
			add(b.Lookup(table, x.node), func(i int) int64 { return table[min(max(x.want[i], 0), int64(len(table)-1))] })
		default:
			add(b.Do(op, x.node, y.node), func(i int) int64 { return ir.Apply(op, x.want[i], y.want[i], 0) })
		}
	}
	return keys, terms
}

func withAndWithoutVectors(check func()) {
	defer func(was bool) { useVectors = was }(useVectors)
	check()
	useVectors = false
	check()
}

func TestColumnsMatchTheDefinitions(t *testing.T) {
	withAndWithoutVectors(func() {
		for seed := range *seeds {
			random := rand.New(rand.NewPCG(seed, 0))
			keys, terms := randomTerms(random, 1+random.IntN(70))
			// In one large group most values stay in registers, and some are spilt.
			var groups [][]*ir.Node
			shown := slices.DeleteFunc(terms, func(term) bool { return seed%2 == 1 && random.IntN(2) == 0 })
			parts := slices.Collect(slices.Chunk(shown, 1<<random.IntN(8)))
			for _, part := range parts {
				var nodes []*ir.Node
				for _, term := range part {
					nodes = append(nodes, term.node)
				}
				groups = append(groups, nodes)
			}
			Compile(groups...).Fused().Bind(new(Scratch)).Run(keys, testWidth, func(group int, columns []Column) {
				for i, term := range parts[group] {
					for lane, want := range term.want {
						if got := columns[i].At(lane); got != want || want < term.node.Lo || want > term.node.Hi {
							var listing ir.Listing
							listing.Add("result", term.node)
							t.Fatalf("seed %d, vectors %v: got %d, want %d for %d\n%s",
								seed, useVectors, got, want, keys[lane*testWidth:][:testWidth], listing.String())
						}
					}
				}
			})
		}
	})
}

func TestKeep(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	withAndWithoutVectors(func() {
		for n := range Lanes + 1 {
			var values, flags [Lanes]int32
			var wide [Lanes]int64
			want, wantUnion := []uint64{7}, int32(0)
			for lane := range Lanes {
				values[lane], flags[lane] = random.Int32(), random.Int32N(2)+2*(random.Int32N(200)/199)
				if wide[lane] = int64(values[lane]); lane < n {
					wantUnion |= flags[lane]
					want = append(want, uint64(values[lane]))[:len(want)+int(flags[lane]&1)]
				}
			}
			for _, column := range []Column{{Narrow: &values}, {Wide: &wide}} {
				if got, union := Keep([]uint64{7}, column, &flags, n); !slices.Equal(got, want) || union != wantUnion {
					t.Fatalf("%d lanes: got %v and %d, want %v and %d", n, got, union, want, wantUnion)
				}
			}
		}
	})
}

var ops = []ir.Op{ir.Add, ir.Sub, ir.Mul, ir.MulAdd, ir.Div, ir.Mod, ir.And, ir.Or, ir.Xor, ir.Shl, ir.Shr, ir.Min, ir.Max, ir.Equal, ir.Less, ir.Select, ir.Lookup, ir.Overflows}
