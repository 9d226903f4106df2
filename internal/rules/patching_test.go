package rules

import (
	"fmt"
	"strings"
	"testing"
)

// A few writes to lists of every kind, in keys of every form.
var patchingGrammar = map[string]string{
	"at":    `§0¦1¦-1¦s.a % 2¦s.a % 2¦i % 2¦j % 2¦x % 2`,
	"wide":  `§0¦s.a¦s.a + i¦s.a * 3¦x % 13¦-1 - j`,
	"place": `§s.long[<wide>]¦s.long[<wide>]¦s.rows[<wide> % 7][<at>]¦s.pairs[<wide> % 7][<at>]¦<pile>[<at>]¦<pile>[<at>]¦p[<at>]¦s.odd[<wide>]`,
	"pile":  `§s.piles[<at>]¦s.piles[<at>]¦s.piles[2]¦s.heap¦p`,
	"int":   `§<place>¦<place>¦1¦2¦i¦x¦len(<pile>)¦(<place> + 1)¦(s.a - 1)`,
	"word":  `§"a"¦"c"¦s.words[<wide>]¦"abc"[<int> % 3]¦s.texts[<at>][<at>]`,
	"bool":  `§s.on[<wide>]¦s.a > 1¦<int> == <int>¦<pile>¦<word> == "b"¦<int> in s.bits¦not s.on[<wide>]¦<pile> == <pile>`,
	"step": `§<place> = <int>¦<place> = <int>¦<place> += 1¦<place> -= 1¦<place>, <place> = <int>, <int>¦x = <int>¦p = <pile>¦require(<bool>)¦s.a = <int> % 4¦
		s.on[<wide>] = bool(<bool>)¦s.words[<wide>] = <word>¦s.texts[<at>][<at>] = <word>¦s.bits.add(<int> * 20)¦s.bits.discard(<int>)¦s.rows[<at>] = s.rows[s.a]¦
		s.rows[0], s.rows[s.a] = s.rows[s.a], s.rows[0]¦s.piles = sorted(s.piles)¦s.texts = sorted(s.texts)¦s.piles[<at>] = <pile>¦s.long = s.long[::-1]`,
	"resize": `§<pile>.append(<int>)¦x = <pile>.pop()¦<pile>.append(<pile>.pop())¦s.texts[<at>].append(<word>)¦s.texts[<at>].pop()¦<pile>.clear()¦
		x = choose(range(2))¦for q in range(s.a + 5): <place> = q % 3`,
}

func (g *generator) patchingProgram() string {
	var body strings.Builder
	for range 1 + g.IntN(5) {
		text := g.oneOf("", "", "", "if <bool>: ", "if <bool>: ", "for _ in range(j): ") + "<step>"
		if g.rich && g.IntN(2) == 0 {
			text = "<resize>"
		}
		fmt.Fprintln(&body, "    "+g.expand(text, 1))
	}
	return fmt.Sprintf(`N, WORD = %s, one_of(*%s)
state(a = range(4), long = [N] * 13, odd = [range(3), range(1, 5), range(1)] * 5, rows = [[N] * 2] * 7, pairs = [(N, range(3))] * 7, on = [bool] * 13,
      words = [WORD] * 13, piles = [list_of(N, 3)] * 3, heap = list_of(N, %s), texts = [list_of(WORD, 2)] * 2, bits = set_of(range(70)))
start(a = 0, long = [1] * 13, odd = [0, 1, 0] * 5, rows = [[1, 1]] * 7, pairs = [(1, 0)] * 7, on = [False] * 13,
      words = ["a"] * 13, piles = [[1, 2]] * 3, heap = [1, 1], texts = [["a"], ["b", "c"]], bits = set())
def f(s, i, j):
    x, p = s.a, s.piles[0]
%s[move(str((i, j)), f, i, j) for i in range(%s) for j in range(3)]
`, g.oneOf("range(4)", "range(3)", "range(1, 6)", "range(-2, 6)"), g.oneOf(`["a", "b", "c"]`, `["c", "a", "d", "b"]`), g.oneOf("3", "20"), body.String(), g.oneOf("1", "3"))
}

func TestRandomWritesMeanTheSameCompiled(t *testing.T) {
	skipIfShort(t)
	for seed := *firstSeed; seed < *firstSeed+seedCount()*2/3; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := newGenerator(seed)
			g.grammar, g.wild, g.rich = patchingGrammar, false, seed%3 == 0
			newTrial(t, g.patchingProgram()).compare(12, false)
		})
	}
}

func TestAWriteToALaterListOfAnyLengthIsKept(t *testing.T) {
	newTrial(t, `state(piles = [list_of(range(4), 3)] * 2)
start(piles = [[], [0, 0]])
def f(s):
    s.piles[1][0] = 3
move("f", f)`).compare(12, true)
}
