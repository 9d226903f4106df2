package state_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
)

// A sampler is a domain as a file gives it, and a way to write random values of it.
type sampler struct {
	domain string
	value  func() string
}

func oneOf(random *rand.Rand, domain string, values ...string) sampler {
	return sampler{domain, func() string { return values[random.IntN(len(values))] }}
}

func randomSampler(random *rand.Rand, depth int, hashable bool) sampler {
	kinds := 12
	if depth == 0 {
		kinds = 6
	} else if hashable {
		kinds = 7
	}
	switch kind := random.IntN(kinds); kind {
	case 0:
		return oneOf(random, "bool", "True", "False")
	case 1:
		return oneOf(random, "range(7, -9, -5)", "7", "2", "-3", "-8")
	case 2:
		return sampler{"range(300)", func() string { return fmt.Sprint(random.IntN(300)) }}
	case 3:
		return oneOf(random, `one_of("}:{", (1, 2), None, "set")`, `"}:{"`, "(1, 2)", "None", `"set"`)
	case 4:
		return oneOf(random, "int", "0", "-1", "4294967296", fmt.Sprint(math.MinInt64), fmt.Sprint(math.MaxInt64), fmt.Sprint(int64(random.Uint64())))
	case 5:
		return oneOf(random, `text_of("b=é\"", 3)`, `""`, `"b"`, `"bb"`, `"é=b"`, `"\"\"é"`)
	case 6, 7, 8:
		a, b := randomSampler(random, depth-1, hashable), randomSampler(random, depth-1, hashable)
		format := []string{"(%s, %s)", "[%s, %s]", `{"x": %s, (1, 2): %s}`}[kind-6]
		return sampler{fmt.Sprintf(format, a.domain, b.domain), func() string { return fmt.Sprintf(format, a.value(), b.value()) }}
	case 9:
		return oneOf(random, "permutation(3)", "[0, 1, 2]", "[2, 0, 1]", "[1, 0, 2]")
	default:
		item, most := randomSampler(random, depth-1, kind == 11), random.IntN(4)
		return sampler{fmt.Sprintf([]string{"list_of(%s, %d)", "set_of(%s, %d)"}[kind-10], item.domain, most), func() string {
			items := make([]string, random.IntN(most+1))
			for i := range items {
				items[i] = item.value()
			}
			return fmt.Sprintf([]string{"[%s]", "set([%s])"}[kind-10], strings.Join(items, ", "))
		}}
	}
}

func load(t *testing.T, source string) *script.Script {
	t.Helper()
	s, err := script.Load("t.star", nil, &puzzle.Spec{Files: map[string][]byte{"t.star": []byte(source)}}, nil)
	if err != nil {
		t.Fatalf("%v in\n%s", err, source)
	}
	return s
}

func TestEqualValuesHaveOneKeyAndAreTypedBack(t *testing.T) {
	for seed := range uint64(400) {
		d := randomSampler(rand.New(rand.NewPCG(seed, 0)), 3, false)
		source := "state(v = " + d.domain + ")\nVALUES = [" + d.value() + ", " + d.value() + ", " + d.value() + "]\n" +
			"[start(v = v) for v in VALUES]\n[goal(lambda s, v = v: s.v == v) for v in VALUES]"
		s := load(t, source)
		l, in := s.Layout, s.NewInterpreter(t.Context())
		for i, start := range s.Starts {
			key := l.Pack(start.Fields)
			if again, err := l.NewValue(key).Key(); err != nil || !slices.Equal(again, key) {
				t.Fatalf("value %d has the key %v and then %v, %v in\n%s", i, key, again, err, source)
			}
			if typed, err := s.ParsePattern(l.Format(key)); err != nil || !slices.Equal(typed, start.Fields) {
				t.Fatalf("%s is read as %v, %v in\n%s", l.Format(key), typed, err, source)
			}
			for j, other := range s.Starts {
				if equal, err := in.Test(s.Goals[j], key); err != nil || equal != slices.Equal(key, l.Pack(other.Fields)) {
					t.Fatalf("values %d and %d are equal: %v, %v, unlike their keys, in\n%s", i, j, equal, err, source)
				}
			}
		}
	}
}

func TestPackingAndListing(t *testing.T) {
	for _, c := range []struct {
		domain, value string
		kind          state.Kind
		bits, states  int
	}{
		{"set_of(range(26))", "set()", state.BitSet, 26, 0},
		{"set_of(range(1000000), most = 3)", "set()", state.Set, 62, 0},
		{"set_of(range(300), most = 40)", "set()", state.BitSet, 300, 0},
		{"set_of(range(5), most = 2)", "set()", state.BitSet, 5, 16},
		{"set_of((bool, range(3)))", "set()", state.BitSet, 6, 64},
		{`set_of(text_of("a", 2), 2)`, "set()", state.Set, 5, 7},
		{"list_of(range(3), 2)", "[]", state.ListOf, 5, 13},
		{`text_of("abab", 3)`, `""`, state.Text, 5, 15},
		{"int", "0", state.Int, 64, 0},
	} {
		l, bits := load(t, "state(v = "+c.domain+")\nstart(v = "+c.value+")").Layout, 0.0
		for _, size := range l.Sizes {
			bits += math.Log2(float64(size))
		}
		keys, _ := l.Keys(slices.Repeat(state.Pattern{state.Any}, l.Slots), 256)
		if l.Fields[0].Kind != c.kind || int(math.Ceil(bits)) != c.bits || len(keys) != c.states {
			t.Errorf("%s is of kind %d, with %.1f bits and %d states listed", c.domain, l.Fields[0].Kind, bits, len(keys))
		}
	}
}

func TestRanksGoInTheDomainsOrder(t *testing.T) {
	d := load(t, "state(v = set_of((bool, range(5, 2, -1))))\nstart(v = set())").Layout.Fields[0]
	want := starlark.Tuple{starlark.True, starlark.MakeInt(4)}
	if same, _ := starlark.Compare(syntax.EQL, d.Of.ValueOfRank(4), want); !same {
		t.Errorf("got %v, want %v", d.Of.ValueOfRank(4), want)
	}
}
