package rules

import (
	"fmt"
	"strings"
	"testing"
)

// Many moves or tries that do some of the same work, and fail the same guards.
var sharingGrammar = map[string]string{
	"place": `§s.a¦s.l[i % 3]¦s.l[1]¦x¦y¦s.rows[j % 2][i % 2]¦len(s.piles[i % 3])¦u[0]¦u[-1]`,
	"k":     `§i¦i¦j¦k¦1¦2¦(j % 3)`,
	"int": `<place>¦<place>¦<k>§(<int> + <k>)¦T[<int> % 6]¦T[<place> + 2]¦len(<list>)¦sum([<int> for q in <list> if q != <k>])¦min(reach(<int>))¦
		len([q for q in s.l if q > <int>])¦(<int> if <bool> else <int>)`,
	"bool": `(<place> == <k>)¦(<place> == <k>)¦(<place> != <k>)¦(<place> < <k>)§(<int> == <k>)¦(<int> in reach(<int>))¦(<bool> or <bool>)¦(<int> in <list>)¦
		all([<bool> for q in range(<k>)])¦any([q > <int> for q in <list>])`,
	"list": `s.l¦u¦v¦s.piles[<k> % 3]§trail(<int>, s.l)¦trail(<int>, <list>)¦sorted(s.piles)[<k> % 3]¦[q + <int> for q in <list>]¦(u if <bool> else v)`,
	"step": `§require(<bool>)¦require(<bool>)¦x = <int>¦y += <int>¦u = trail(<int>, <list>)¦v = <list>¦u[0] = <int>¦u.append(<int>)¦s.l[<k> % 3] = <int> % 4¦
		s.a = <int> % 4¦for q in range(<int> % 9): y += q * <int>¦for q in trail(s.a, s.l): u.append(q)¦while x > <k>: x, s.l[0] = x - 1, x % 4¦
		if <bool>: return¦if <bool>: u = trail(<int>, v)¦if <bool>: require(<bool>)¦if s.piles[0]: s.piles[<k> % 3].append(s.piles[0].pop())¦pay(abs(<int>))¦
		s.piles = sorted(s.piles)`,
	"choice": `§x = choose(range(3))¦y = choose(u[:2])¦k = choose([1, 2])¦if <bool>: y = choose(<list>[:2])¦for q in u[:2]: s.l[choose([q % 3, 1])] = <int> % 4¦
		while x > <k> and choose([True, False]): x, u[0] = x % 3 - 1, <int>¦u = detour(<int>, <list>)¦for q in range(s.a % 3): require(choose([q, 2]) != <k>)¦
		v = [choose([q, 1]) for q in s.piles[0] if q]`,
}

func (g *generator) sharingProgram() string {
	var body strings.Builder
	for range 2 + g.IntN(5) {
		text := "<step>"
		if g.rich && g.IntN(3) == 0 {
			text = "<choice>"
		}
		fmt.Fprintln(&body, "    "+g.expand(text, 1+g.IntN(2)))
	}
	return fmt.Sprintf(`T = [3, 1, 4, 1, 0, 2]
state(a = range(4), l = [range(4)] * 3, rows = [[range(3)] * 2] * 2, piles = [list_of(range(%s), 3)] * 3, sum = range(50))
start(a = 0, l = [0] * 3, rows = [[0, 1]] * 2, piles = [[]] * 3, sum = 0)
def trail(at, items):
    passed = [at %% 4]
    while passed[-1] > 0 and passed[-1] not in items:
        passed.append(passed[-1] - 1)
    return passed
def detour(at, items):
    passed = [at %% 3]
    while passed[-1] > 0:
        for item in items[:2]:
            if item in passed and choose([False, True]):
                return passed
        passed.append(choose(range(passed[-1])))
    return passed
def reach(at):
    seen = set()
    while at %% 6 not in seen:
        seen.add(at %% 6)
        at = T[at %% 6]
    return seen
def f(s, i, j, k):
    x, y, u, v = s.a, 0, [1, s.a], s.l
%s    s.sum = (x + 3 * y + sum(u) + 7 * len(v)) %% 50
[move(str((i, j, k)), f, i, j, k) for i in range(%s) for j in range(3) for k in range(%s)]
`, g.oneOf("3", "1, 4"), body.String(), g.oneOf("1", "3", "3", "6"), g.oneOf("2", "2", "8"))
}

func TestRandomSharingMeansTheSameCompiled(t *testing.T) {
	skipIfShort(t)
	for seed := *firstSeed; seed < *firstSeed+seedCount()*2/3; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := newGenerator(seed)
			g.grammar, g.wild, g.rich = sharingGrammar, false, seed%2 == 0
			newTrial(t, g.sharingProgram()).compare(6, false)
		})
	}
}
