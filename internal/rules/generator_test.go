package rules

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
)

// A generator writes a rule file by expanding the <names> of a grammar.
type generator struct {
	*rand.Rand
	grammar        map[string]string
	wild           bool // it may also use huge numbers, wrong types, and what is not compiled
	rich           bool // it may also choose, pay, and use fields that are sets, lists of any length, text and so on
	shared         bool // the function is that of many moves, and takes i and j
	inMove         bool
	inLoop         bool
	isLong         bool // a loop may have too many turns to unroll
	names, choices int
}

func newGenerator(seed uint64) *generator {
	return &generator{Rand: rand.New(rand.NewPCG(seed, 0)), grammar: grammar, wild: seed%3 == 2, rich: seed%2 == 1}
}

// Forms are parted by ¦, and those before the § do not lead back to their own kind.
var grammar = map[string]string{
	"small": `§0¦1¦2¦-1¦3¦-2`,
	"var":   `§x¦y`,
	"op":    `§+¦-¦+¦-¦&¦|¦^`,
	"cmp":   `§==¦!=¦<¦<=¦>¦>=`,
	"int": `<small>¦7¦s.a¦s.b¦s.c¦s.n¦x¦y¦s.l[1]¦s.p[0]¦s.t[1]¦s.g[1][0]§(<int> <op> <int>)¦(<int> <op> <small>)¦(<int> % 9 * <small>)¦
		(<int> % 9 * s.b)¦(<int> // <int>)¦(<int> % <int>)¦(<int> // 3)¦(<int> % 4)¦(<int> % -3)¦(<int> >> s.a)¦(<int> % 5 << s.a)¦(-<int>)¦(~<int>)¦
		abs(<int>)¦int(<bool>)¦len(<list>)¦sum(<list>)¦min(<int>, <int>)¦max(<list>)¦min(<list> + [4])¦max(<list>, key = <key>)¦min(<list>, key = <key>)¦
		<list>[<int>]¦<list>[<int> % 3]¦<list>[-1]¦<pair>[<int> % 2]¦s.p.index(<int> % 4)¦<list>.index(<int>)¦(<int> if <bool> else <int>)¦
		(<int> or <int>)¦(<int> and <int>)¦T[<int> % 3][<int> % 4]¦D[<str>]¦D.get(<str>, <int>)¦P.get(<pair>, 5)¦helper(<int>)¦helper(<int>, k = <int>)¦
		(first(<list>, <int>) or 0)¦(lambda q: q + <int>)(<int>)¦adder(<int>)(<int>)¦len(<set>)¦len(<str>)¦<dict>.get(<int>, 1)¦len(<dict>)¦
		sum([<bool> for <var> in <list>])¦range(<int> % 3, 9, 2)[<int>]¦steps(<int> % 50)`,
	"bool": `s.f¦True¦False¦(s.a < 2)¦(x > y)¦(s.w == "b")§(<int> <cmp> <int>)¦(<int> <cmp> <small>)¦(<int> <cmp> <small>)¦(not <bool>)¦(<bool> and <bool>)¦
		(<bool> or <bool>)¦(<int> in <list>)¦(<int> not in <set>)¦(<pair> in P)¦(<pair> in W)¦(<str> in D)¦(<str> <cmp> <str>)¦(<list> <cmp> <list>)¦
		(<pair> <cmp> <pair>)¦any([<bool> for <var> in <list>])¦all(<list>)¦bool(<list>)¦(<int> in range(<int> % 4, 7, 2))¦(<str> in "ab#")¦
		(first(<list>, <int>) == None)¦(spot(<int>) != None)¦(spot(<int>) == <pair>)¦(<set> <cmp> <set>)¦(<dict> == <dict>)¦(<int> in <dict>)¦(<rows> == <rows>)¦(s.m == <int>)`,
	"str":  `s.w¦"a"¦"b"§"abc"[<int> % 3]¦G[<int> % 3][<int> % 4]¦(<str> if <bool> else <str>)¦max(<str>, <str>)¦["c", "a"][<int>]`,
	"pair": `s.t¦(s.a, s.b)¦(1, 2)§(<int>, <int>)¦(<pair> if <bool> else <pair>)¦W[<int> % 4]¦(spot(<int>) or <pair>)¦<pair>[::-1]¦max(<pair>, <pair>)¦sorted([<pair>, <pair>, <pair>])[1]`,
	"list": `s.l¦s.p¦u¦v¦s.g[0]¦[1, 0, 2]§[<int>, <int>, <int>]¦T[<int> % 3]¦<own>¦(<list> + <list>)¦<list>[<small>:]¦<list>[:<int>]¦<list>[::-1]¦<list>[<int>:<int>:2]¦
		<list>[<int>:<small>:-1]¦[<int> for <var> in <list>]¦[<var> for <var> in <list> if <bool>]¦sorted(<list>)¦sorted(<list>, reverse = <bool>)¦
		sorted(<list>, key = <key>, reverse = <bool>)¦reversed(<list>)¦list(<pair>)¦list(range(<int> % 4))¦[x * y for x, y in enumerate(<list>)]¦
		[x - y for x, y in zip(<list>, <list>)]¦(<list> if <bool> else <list>)¦([<int>] * (<int> % 3))¦list(<set>)¦<dict>.values()¦<dict>.keys()¦<rows>[<int> % 2]`,
	"own":  `s.l¦u¦v¦u¦v§s.g[<int> % 2]¦(u if <bool> else v)¦sorted(s.g)[0]`,
	"rows": `s.g§sorted(s.g)¦sorted(<rows>, reverse = <bool>)¦[<list>, <list>]¦sorted([<list>, <list>, <list>])¦sorted(<rows>, key = sum)¦<rows>[::-1]`,
	"set":  `S¦set(s.l)¦z§set(<list>)¦(<set> | <set>)¦(<set> & <set>)¦(<set> - <set>)¦(<set> ^ <set>)¦<set>.union(<list>)¦<set>.intersection(<list>)`,
	"dict": `d¦{1: 2, 0: s.a}§{x: <int> for x in <list>}¦{y: x for x, y in enumerate(<list>) if <bool>}¦dict(zip(<list>, <list>))`,
	"key":  `abs¦(lambda q: -q)¦(lambda q: q % 2)§(lambda q: (q % 2, <int>))¦(lambda q: q * s.b + <int>)`,
	"step": `§<var> = <int>¦<var> <op>= <int>¦x, y = <pair>¦s.a = <int> % 5¦s.a = <int> % 5¦s.a += 1¦s.b = <int> % 7 - 3¦s.b -= 1¦s.c = <int> % 4 * -3 + 8¦s.f = <bool>¦s.w = <str>¦
		s.t = W[<int> % 4]¦s.n = [5, -1, 2][<int> % 3]¦s.m = first(s.l, <int>)¦s.l[<int> % 3] = <int> % 4¦<own>[<small>] = <int> % 4¦
		s.g[<int> % 2][<int> % 3] = <int> % 4¦swap(s.p, <int> % 4, <int> % 4)¦
		s.wide[<int> % 2] = <int> % 1000¦maybe = <int>¦x = maybe if <bool> else 1`,
	"relist": `§s.l = [q % 4 for q in <list> + s.l][:3]¦s.g = sorted(s.g)¦s.g[0], s.g[1] = s.g[1], s.g[0]¦s.g[<int> % 2] = s.l¦
		s.p = s.p[s.a:] + s.p[:s.a]¦u = list(<list>)¦v = <own>`,
	// In a long loop, lists must stay short, and a new one must have just one name.
	"renew": `§s.l = [q % 4 for q in <list> + s.l][:3]¦s.l = s.l[1:] + s.l[:1]¦s.g = sorted(s.g)¦s.g[<int> % 2] = list(s.l)¦s.p = s.p[s.a:] + s.p[:s.a]¦
		u = list(<list>)[:4]¦v = [<int>, x, 1]`,
	"regrowth": `§if len(u) < 6: u.append(<int>)¦u = u[-3:] + [<int>]¦if u: y = u.pop()¦if len(u) > 1: x = u.pop(0)¦if x % 5 not in u: u += [x % 5]¦
		z.add(<int> % 7)¦z.discard(<int>)¦d[<int> % 5] = <int> % 9`,
	"growth": `§u.append(<int>)¦u.extend(<list>)¦u += [<int>]¦y = u.pop()¦x = u.pop(<int>)¦u.insert(<int>, <int>)¦u.remove(<int>)¦s.l.append(s.l.pop(<small>))¦
		z.add(<int>)¦z.discard(<int>)¦z.update(<list>)¦d[<int>] = <int>¦x = d.pop(<int>, 0)¦y = d.setdefault(<int>, 2)¦d[0] += 1`,
}

var wildGrammar = map[string]string{
	"int": `§s.wide[0]¦s.huge¦(s.huge * <int>)¦(s.huge + s.huge)¦(<int> << 61)¦(1 << <int> % 70)¦9223372036854775807¦(-9223372036854775807 - 1)¦(s.wide[1] * s.wide[0])¦
		(s.huge // <int>)¦(<int> - s.huge)¦(<int> * 1000000007)¦2147483647¦(s.huge >> <int>)¦<bool>¦<str>¦<list>¦None¦s.m¦(s.a / 2)¦len(str(<int>))¦s.nothing`,
	"bool": `§<int>¦<list>¦(<pair> == <list>)¦(<str> < <int>)¦(<list> in <set>)`,
	"str":  `§("%d" % s.a)¦(<str> + <str>)¦(<str>).upper()¦"abcd"[s.a:]¦<int>`,
	"list": `§<pair>¦<set>¦<dict>¦range(s.a)¦<rows>`,
	"step": `§s.a = <int>¦s.l = <list>¦s.p = <list>¦s.p[<int>] = <int>¦s.t = <pair>¦s.huge = <int>¦s.c = <int>¦s.g = <rows>¦u = <list>¦<list>[0] = 1¦<growth>`,
}

var richGrammar = map[string]string{
	"int": `§len(s.stack)¦s.at[0]¦s.at[<int> % 2]¦s.bag["gold"]¦s.bag.get(<str>, 2)¦(s.any % 11)¦len(s.word)¦s.word.find(<str>)¦s.word.count(<str>)¦
		min(s.keys)¦max(s.far | S)¦sum(s.keys)¦len(s.spots)¦len(s.piles[<int> % 2])¦<text>.rfind("a")`,
	"bool": `§(<pair> in s.spots)¦(s.at in s.spots)¦(s.at == <pair>)¦(s.at in P)¦(<str> in s.word)¦(<text> <cmp> <text>)¦s.word.startswith(<text>)¦
		<text>.endswith(<str>)¦bool(s.keys)¦(not s.stack)¦s.keys.issubset(<list>)¦(<str> in s.names)¦(s.bag == {"gold": 1, "a": 0})`,
	"str":  `§s.short[-1]¦(s.short + "a")[0]`,
	"text": `s.word¦s.short¦"ab"§<text>[1:]¦<text>[:<int>]¦(<text> + <text>)[:6]¦(<text> + <str>)[-5:]¦<text>[::-1]¦<text>.replace("ab", "c")¦<text>.strip("a")`,
	"pair": `§tuple(s.at)¦(s.at[1], s.at[0])`,
	"list": `§s.stack¦s.piles[<int> % 2]¦sorted(s.keys)¦list(s.keys)¦list(s.far)¦[p[0] for p in s.spots]¦s.bag.values()¦[D[q] for q in s.word.elems()]¦[D[q] for q in s.names]`,
	"own":  `§s.stack¦s.piles[<int> % 2]`,
	"rows": `§s.piles¦sorted(s.piles)`,
	"set":  `§s.keys¦s.keys¦s.far`,
	"step": `§s.keys.add(<int> % 6)¦s.keys.discard(<int>)¦s.keys = <set> & s.keys¦s.keys |= set([<int> % 6])¦s.keys -= <set>¦s.far.discard(<int>)¦
		if len(s.far) < 3: s.far.add(<int> % 100000)¦s.spots.discard(<pair>)¦s.spots.add((<int> % 3, <int> % 3))¦s.names.add(<str>)¦s.names ^= set(["a"])¦
		if len(s.stack) < 4: s.stack.append(<int> % 4)¦if s.stack: x = s.stack.pop()¦s.stack = [q % 4 for q in <list>][:4]¦s.piles = sorted(s.piles)¦
		s.piles[0].append(s.piles[1].pop())¦s.piles[<int> % 2] = s.stack[:3]¦s.at = (<int> % 3, <int> % 3)¦s.at[<int> % 2] = <int> % 3¦x, y = s.at¦
		s.bag["gold"] = <int> % 3¦s.bag[<str>] = 1¦s.any = <int>¦s.any //= 2¦s.word = <text>¦s.short = <text>[:2]`,
}

const (
	richFields = `keys = set_of(range(6)), far = set_of(range(100000), most = 3), spots = set_of((range(3), range(3))), names = set_of(one_of("c", "a", "b")),
      stack = list_of(range(4), 4), piles = [list_of(range(4), 3)] * 2, at = (range(3), range(3)), bag = {"gold": range(3), "a": range(2)}, any = int,
      word = text_of("abc", 8), short = text_of("abc", 2), `
	richStart = `keys = set(), far = set(), spots = set(), names = set(), stack = [], piles = [[], [1]], at = (0, 0), bag = {"gold": 0, "a": 0}, any = 0,
      word = "cab", short = "", `
)

const preamble = `T = [[3, 1, 4, 1], [0, 0, 0, 0], [2, -7, 1, 800]]
G = ["ab#a", "bbbb", "c#ab"]
D = {"a": 1, "b": -2, "c": 0}
W = [(0, 1), (1, 2), (2, -1), (3, 3)]
P = {(0, 0): 1, (1, 2): 2, (4, -3): 3}
S = set([0, 2, 3, 9])
def helper(n, k = 2):
    if n < k:
        return k - n
    return n %% 5
def first(items, least):
    for item in items:
        if item >= least:
            return item %% 4
def spot(n):
    if n %% 3:
        return n, n %% 2
def adder(n):
    return lambda m: m + n
def swap(items, i, j):
    items[i], items[j] = items[j], items[i]
def either(items, free):
    if free:
        items[0] = choose([0, 3])
    return items[0]
def steps(n):
    count = 0
    while n > 1:
        n, count = n - 1 - n %% 2, count + 1
    return count
state(%sa = range(5), b = range(-3, 4), c = range(8, -2, -3), f = bool, w = one_of("b", "c", "a"), n = one_of(5, -1, 2),
      t = one_of(*W), m = one_of(None, 0, 1, 2, 3), l = [range(4)] * 3, g = [[range(4)] * 3] * 2, p = permutation(4),
      wide = [range(%s)] * 2, huge = range(%s))
start(%sa = 0, b = 0, c = 8, f = False, w = "a", n = 2, t = W[0], m = None, l = [0] * 3, g = [[0] * 3] * 2, p = range(4), wide = [0, 0], huge = 0)
`

var (
	placeholder = regexp.MustCompile(`<[a-z]+>`)
	separator   = regexp.MustCompile(`[¦§]\s*`)
)

func (g *generator) oneOf(options ...string) string { return options[g.IntN(len(options))] }

func (g *generator) expand(text string, depth int) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		name = name[1 : len(name)-1]
		simple, compound, _ := strings.Cut(g.grammar[name], "§")
		if name == "text" {
			simple, compound, _ = strings.Cut(richGrammar[name], "§")
		}
		forms := compound
		if wild, ok := wildGrammar[name]; ok && g.wild && depth >= 0 && g.IntN(12) == 0 {
			forms = strings.TrimPrefix(wild, "§")
		} else if rich, ok := strings.CutPrefix(richGrammar[name], "§"); ok && g.rich && g.grammar["place"] == "" && depth >= 0 && g.IntN(3) == 0 {
			forms = rich
		} else if simple != "" && (depth <= 0 || g.IntN(4) == 0) {
			forms = simple
		}
		return g.expand(g.oneOf(separator.Split(forms, -1)...), depth-1)
	})
}

func (g *generator) program() string {
	var fields, start string
	if g.rich {
		fields, start = richFields, richStart
	}
	source := fmt.Sprintf(preamble, fields, g.oneOf("1000", "1024", "1 << 40", "3000000000"), g.oneOf("1", "-(1 << 61), 1 << 62", "(1 << 63) - 1"), start)
	for i := range 3 {
		g.inMove = true
		// Many moves are compiled as a loop, which skips those that are sure to fail.
		if g.shared = i == 0 && g.IntN(2) == 0; g.shared {
			source += g.function("None") + fmt.Sprintf("[move(str((i, j)), f%d, i, j, cost = j) for i in range(4) for j in range(4)]\n", g.names)
		} else {
			source += g.function("None") + fmt.Sprintf("move(\"m%d\", f%d)\n", i, g.names)
		}
	}
	g.inMove = false
	declare := g.oneOf("goal", "forbid", "estimate", "canonical")
	result := map[string]string{"goal": "<bool>", "forbid": "<bool> and s.f", "estimate": "<int>", "canonical": "None"}[declare]
	return source + g.function(result) + fmt.Sprintf("%s(f%d)\n", declare, g.names)
}

func (g *generator) function(result string) string {
	g.names, g.choices = g.names+1, 0
	body := "    x, y, u, v, z, d = s.b, 1, [s.a, 2], s.l, set([1]), {0: 1}\n    if s.f:\n        maybe = 2\n" + g.block(1, result)
	if g.shared {
		guard := func() string {
			return g.expand("    "+g.oneOf("require(s.l[i % 3] != 1)", "require(j <cmp> <int>)", "y = T[s.a % 3][i + s.b]", "x = <int> + j", "require(<bool> or i > 1)",
				"if s.g[0][j % 3] > 1: require(s.f)", "for q in range(i): y += s.l[q]", "u[j % 2] = i", "require(u[1] != s.a)", "require(x != y)")+"\n", 1)
		}
		body = strings.Replace(body, "    if s.f:\n", guard()+guard()+guard()+guard()+"    if s.f:\n", 1)
	}
	// The locals would otherwise rarely show in the result.
	return fmt.Sprintf("def f%d(s, i = 0, j = 0):\n%s    s.wide[0] = (i + 5 * j + x + 3 * y + sum(u) + len(z) + sum(d.values())) %% 1000\n    return %s\n", g.names, body, g.expand(result, 3))
}

func (g *generator) block(level int, result string) (block string) {
	line := func(text string) { block += strings.Repeat("    ", level) + g.expand(text, 1+g.IntN(3)) + "\n" }
	loop := func(opening ...string) {
		outer := g.inLoop
		for _, text := range opening {
			line(text)
		}
		g.inLoop = true
		block += g.block(level+1, result)
		g.inLoop = outer
	}
	for range 1 + g.IntN(5-min(level, 3)) {
		switch n, counter := g.IntN(20), fmt.Sprint("i", level); {
		case n < 3 && level < 4:
			line("if <bool>:")
			if block += g.block(level+1, result); n == 0 {
				line(g.oneOf("else:", "elif <bool>:"))
				block += g.block(level+1, result)
			}
		case n == 3 && level < 3:
			loop(g.oneOf("for <var> in <list>[:3]:", "for x, y in enumerate(s.l):", "for <var> in range(s.a):", "for x in range(s.a, s.b, -2):"))
		case n == 4 && level < 3:
			outer, turns := g.isLong, g.oneOf("4", "6", "70")
			g.isLong = outer || turns == "70"
			loop(counter+" = <int> % "+turns, "while "+counter+" > 0"+g.oneOf(":", " and <bool>:"), "    "+counter+" -= 1 + s.a")
			g.isLong = outer
		case n == 5 && g.inMove:
			line("require(<bool>)")
		case n > 16 && g.inMove && g.rich && g.choices < 2 && g.inLoop && !g.isLong && level < 3:
			g.choices = 2 // each turn doubles the tries
			line(g.oneOf("<var> = choose([<int>, 1])", "<var> = either(<own>, <bool>)", "if choose([False, True]): break"))
		case n > 17 && g.inMove && g.rich && g.choices < 2 && !g.inLoop:
			g.choices++
			line(g.oneOf("<var> = choose(<list>[:3])", "<var> = choose(s.keys)", "x, y = choose(W)", "<var> = choose(range(s.a))", "for x in [0, 1]: y += choose([x, 2])",
				"<var> = either(<own>, <bool>)", "for q in range(s.a % 3): u[0] = choose([q, u[0]])", "while len(u) < 4 and choose([0, 1]): u = u + [<int>]"))
		case n == 17 && g.inMove && g.rich:
			line("pay(<int> % 4)")
		case n == 6 || n == 7 && g.inLoop:
			line("if <bool>:")
			line("    " + map[bool]string{true: "return " + result, false: g.oneOf("break", "continue")}[n == 6])
		case n < 11 && !g.inLoop:
			line("<growth>")
		case n < 11 && g.isLong:
			line("<regrowth>")
		case n < 17:
			line("<step>")
		case g.isLong && !g.wild:
			line("<renew>")
		default:
			line("<relist>")
		}
	}
	return block
}
