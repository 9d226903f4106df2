package rules

import (
	"fmt"
	"strings"
	"testing"
)

// Small programs on small numbers, where nearly every step tells the compiler something of a range.
var narrowGrammar = map[string]string{
	"place": `§s.a¦s.a¦s.b¦x¦x¦s.l[i]¦s.l[s.a % 3]¦s.long[s.a + i]¦s.long[x]`,
	"k":     `§i¦j¦1¦2¦-1¦0¦5¦(j - 2)`,
	"cmp":   `§==¦!=¦<¦<=¦>¦>=`,
	"int": `<place>¦<place>¦<k>§(<int> + <k>)¦(<int> + <k>)¦(<int> - <k>)¦(<int> - <int>)¦(<int> * <k>)¦(<int> % 3)¦(<int> // 2)¦T[<int>]¦min(<int>, <k>)¦abs(<int>)¦
		(<int> if <bool> else <int>)¦(<int> & 3)¦len([q for q in s.l if q <cmp> <int>])¦sorted([<int>, <int>, <int>])[1]¦len(s.heap)¦G[<int> % 2][<int>]`,
	"bool": `(<place> <cmp> <k>)¦(<place> in range(6))§(<int> <cmp> <int>)¦(<int> in range(<k>, 5))¦(<bool> and <bool>)¦(<bool> or <bool>)¦(not <bool>)¦(<int> in seen)`,
	"step": `§<place> += <k>¦<place> -= <k>¦<place> = <int>¦x = <int>¦s.a = <int> % 6¦s.b = <int> % 5 - 2¦require(<bool>)¦require(<bool>)¦require(<bool>)¦s.l = sorted(s.l)`,
	"rare": `§seen.add(<int>)¦x = choose(range(<int>))¦x = choose([<int>, <int>])¦s.heap.append(<int> % 3)¦x = s.heap.pop()¦pay(abs(<int>))`,
}

func (g *generator) narrowProgram() string {
	var body strings.Builder
	for level, lines := 1, 3+g.IntN(7); lines > 0; lines-- {
		text := "<step>"
		switch n := g.IntN(14); {
		case n < 4 && level < 3 && lines > 1:
			text = g.oneOf("if <bool>:", "if <bool>:", "for _ in range(j):", "for x in range(<int>):", "for x in s.l:", "while x < <k> and <bool>:")
		case n == 4 && g.rich:
			text = "<rare>"
		case n == 5 && level > 1:
			text = "return"
		}
		if fmt.Fprintln(&body, strings.Repeat("    ", level)+g.expand(text, g.IntN(3))); strings.HasPrefix(text, "while") {
			fmt.Fprintln(&body, strings.Repeat("    ", level+1)+"x += 1")
			body.WriteString(strings.Repeat("    ", level+1) + "turns += 1\n" + strings.Repeat("    ", level+1) + "require(turns < 9)\n")
		}
		if strings.HasSuffix(text, ":") {
			level++
		} else {
			level -= g.IntN(level)
		}
	}
	return fmt.Sprintf(`T = [3, 1, 4, 1, 5, -2]
G = [[0, 1, 2], [2, 1, 1, 0]]
state(a = range(6), b = range(-2, 3), l = [range(4)] * 3, long = [range(3), range(4)] * 6, heap = list_of(range(3), 2))
start(a = 0, b = 0, l = [0] * 3, long = [0] * 12, heap = [])
def f(s, i, j):
    x, turns, seen = s.b, 0, %s
%s[move(str((i, j)), f, i, j) for i in range(3) for j in range(%d)]
`, map[bool]string{true: "set([1])", false: "[1, 4]"}[g.rich], body.String(), 2+2*g.IntN(2))
}

func TestRandomGuardsMeanTheSameCompiled(t *testing.T) {
	skipIfShort(t)
	for seed := *firstSeed; seed < *firstSeed+3*seedCount(); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := newGenerator(seed)
			g.grammar, g.wild, g.rich = narrowGrammar, false, seed%3 == 0
			newTrial(t, g.narrowProgram()).compare(24, false)
		})
	}
}
