package rules

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/puzzle"
)

// choices steers a generator by the fuzzer's bytes, so that a small change to them is often a small change to the program.
type choices struct {
	bytes []byte
	rest  rand.Source
}

func (c *choices) Uint64() uint64 {
	n := c.rest.Uint64()
	if len(c.bytes) > 0 {
		// IntN reads the low bits for a power of two, and else the high ones.
		n, c.bytes = n<<16>>8&^0xff|uint64(c.bytes[0])<<56|uint64(c.bytes[0]), c.bytes[1:]
	}
	return n
}

func FuzzGenerated(f *testing.F) {
	f.Add([]byte("a few choices, to be changed one at a time"), false)
	f.Add([]byte{200, 3, 90, 17, 255, 64, 128, 9}, true)
	f.Fuzz(func(t *testing.T, bytes []byte, wild bool) {
		g := &generator{Rand: rand.New(&choices{bytes, rand.NewPCG(1, 0)}), grammar: grammar, wild: wild, rich: len(bytes)%2 == 1}
		newTrial(t, g.program()).compare(12, false)
	})
}

// Its while loops are sure to end.
func FuzzGuards(f *testing.F) {
	f.Add([]byte("a few choices, to be changed one at a time"), true)
	f.Fuzz(func(t *testing.T, bytes []byte, rich bool) {
		g := &generator{Rand: rand.New(&choices{bytes, rand.NewPCG(1, 0)}), grammar: narrowGrammar, rich: rich}
		newTrial(t, g.narrowProgram()).compare(12, false)
	})
}

const fuzzedHead = `state(a = range(-2, 5), l = [range(3)] * 3, w = one_of("x", (1, 2), None), p = permutation(3))
start(a = 0, l = [0, 1, 2], w = "x", p = range(3))
`

// tryFile returns nil for a file that is refused, which must be at some place.
func tryFile(t *testing.T, source string, set ...string) *trial {
	tr := &trial{T: t, source: source}
	p, err := load(&puzzle.Spec{
		Name: "t.star", Files: map[string][]byte{"t.star": []byte(source)}, Settings: map[string][]string{"set": set},
		Notify: func(told error) {
			notice := told.Error()

			if strings.Contains(notice, "compiler has a fault") {
				tr.fail("%s", notice)
			}
		},
	})
	if err != nil {
		if !strings.Contains(err.Error(), "t.star") && !strings.HasPrefix(err.Error(), "set") {
			tr.fail("the error %q names no place", err)
		}
		return nil
	}
	tr.rules = p.(*rules)
	tr.in = tr.NewInterpreter(context.Background())
	return tr
}

var whileLine = regexp.MustCompile(`(?m)^( *)while ([^:#\n]+):`)

// bounded has each while loop fail after a few turns, if it can. One that never ends is stopped anyway, but too late for a fuzzer.
func bounded(source string) (string, bool) {
	loops := 0
	source = whileLine.ReplaceAllStringFunc(source, func(line string) string {
		loops++
		return whileLine.ReplaceAllString(line, fmt.Sprintf("${1}turns%d = [0]\n${1}while turn(turns%[1]d) and ($2):", loops))
	})
	return "def turn(turns):\n  turns[0] += 1\n  return turns[0] < 12 or fail()\n" + source, strings.Count(source, "while") == loops
}

func FuzzSource(f *testing.F) {
	for _, rest := range []string{
		"def f(s, i):\n  require(s.l[i] < 2)\n  s.l[i] += 1\n  s.a = s.a // -2 % 3\nmove('m', f, 1, cost = 0.5)\ngoal(a = 1)",
		"def f(s):\n  for i, x in enumerate(s.p):\n    if x > s.a: break\n    s.l[i] = x\n  s.p = s.p[::-1]\nmove('m', f)\nreversible()",
		"D = {'x': 1, None: 2}\ngoal(lambda s: D.get(s.w, 0) in s.l[s.a:])\nestimate(lambda s: max([x << 1 for x in s.l if x]))",
		"def f(s, *r, **k):\n  s.l = sorted(s.l, key = lambda x: -x)\ncanonical(f)\nforbid(lambda s: '%d' % s.a == str(s.w) or ~s.a & 1)",
		"def outer():\n  def inner(s): return inner\n  return inner\ngoal(outer())",
		"def f(s, by):\n  while s.a in range(4) and s.l[s.a % 3]:\n    s.a += by\n    if s.w: continue\n    s.l[0] = 0\n[move(str(by), f, by) for by in range(-4, 5)]",
		"def f(s):\n  seen, todo = set(), [s.a % 3]\n  while todo:\n    at = todo.pop()\n    if at not in seen:\n      seen.add(at)\n      todo += [s.p[at], s.l[at]]\n" +
			"  s.a = choose(sorted(seen))\nmove('m', f)",
	} {
		f.Add(fuzzedHead + rest)
	}
	f.Fuzz(func(t *testing.T, source string) {
		source, ok := bounded(source)
		if !ok {
			return
		}
		if tr := tryFile(t, source); tr != nil {
			tr.compare(6, false)
		}
	})
}

func FuzzLiteral(f *testing.F) {
	for _, typed := range []string{"4", "-0x1f", "1.5e3", "true", `"a\n"`, "[3, (5,), {'a': None}]", "[1, 2][::-1]", "@@x", "a=1 w=x, l=[0,1,2]", "w=(1,2)"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		const source = fuzzedHead + "v = param('v', None)\n"
		if tr := tryFile(t, source, "v="+typed); tr != nil {
			// A saved search is known by this spelling.
			spelt := tr.Globals["v"].String()
			if again := tryFile(t, source, "v="+spelt); again != nil && again.Globals["v"].String() != spelt {
				t.Errorf("%s reads back as %s", spelt, again.Globals["v"])
			}
		}
		tr := tryFile(t, source)
		if p, err := tr.Pose(puzzle.Query{From: &puzzle.Item{Text: typed}, NoGoal: true}); err == nil {
			printed := p.Format(p.Starts)
			if again, err := tr.ParsePattern(printed); err != nil || !slices.Equal(tr.Layout.Pack(again), p.Starts) {
				t.Errorf("%s reads back as %v, %v", printed, again, err)
			}
		}
	})
}
