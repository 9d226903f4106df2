package rules

import (
	"fmt"
	"strings"
	"testing"
)

// Guards on two numbers i and j, many of which are safe only after others. Some fail.
var siftingGrammar = map[string]string{
	"place": `§s.l[<k>]¦s.l[<k>]¦s.a¦x¦len(s.piles[<k>])¦s.piles[<k>][-1]¦s.l[s.l[<k>] + <k>]¦T[s.l[<k>] + <k>]`,
	"k":     `§i¦j`,
	"int":   `<place>¦<place>¦<k>§(<int> + <int>)¦(<int> - 1)¦(6 // <int>)¦len([q for q in s.l[:3] if q > <int>])¦(<int> if <bool> else <int>)¦s.l[<int>]`,
	"bool": `(s.l[i] <cmp> s.l[j])¦(s.l[i] == s.l[j])¦(x != s.l[j])¦(<place> <cmp> <place>)¦(i != j)¦s.piles[<k>]¦(not s.piles[j] or s.piles[j][-1] == x)§(<int> <cmp> <int>)¦
		(<bool> or <bool>)¦(<bool> and <bool>)¦all([s.l[q] <cmp> <int> for q in range(min(i, j), max(i, j))])¦any([q == <int> for q in range(s.a)])`,
	"cmp": `§==¦!=¦!=¦<¦>=`,
	"guard": `§require(<bool>)¦require(<bool>)¦require(<bool>)¦if <bool>: require(<bool>)¦if <bool>: return¦x = <int>¦if s.piles[i]: x = s.piles[i].pop()¦
		s.l[<k>] = <int> % 4¦for q in range(<k>): require(s.l[q] != <int>)¦if len(s.piles[i]) < 2: s.piles[i].append(s.a)`,
}

func (g *generator) siftingProgram() string {
	guards := func(most int) (lines string) {
		for range g.IntN(most + 1) {
			lines += "    " + g.expand("<guard>", 1+g.IntN(3)) + "\n"
		}
		return lines
	}
	first, second, moves := "", "", `[move(str((i, j)), f, i, j) for i in range(9) for j in range(9)]`
	if g.rich {
		first, second, moves = g.oneOf("i = choose(range(9))", "i = choose(range(6 + s.a))"), g.oneOf("j = choose(range(9))", "j = choose([8, 0, 3, 1])"), `move("f", f, 0, 0)`
	}
	return fmt.Sprintf(`T = [3, 1, 4, 1, 0, 2, 2, 0, 1, 3, 3]
state(a = range(4), l = [range(4)] * 9, piles = [list_of(range(4), 2)] * 9, sum = range(90))
start(a = 0, l = [0] * 9, piles = [[]] * 9, sum = 0)
def f(s, i, j):
    %s
    x = s.l[i]
%s    %s
%s    s.sum = (9 * i + j + x) %% 90
%s
`, first, strings.ReplaceAll(guards(2), "j", "i"), second, guards(3), moves)
}

func TestRandomGuardsOfManyTriesMeanTheSameCompiled(t *testing.T) {
	skipIfShort(t)
	for seed := *firstSeed; seed < *firstSeed+seedCount()/2; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := newGenerator(seed)
			g.grammar, g.wild = siftingGrammar, false
			newTrial(t, g.siftingProgram()).compare(6, false)
		})
	}
}
