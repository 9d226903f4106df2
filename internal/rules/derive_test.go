package rules

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// A random puzzle is made of a few of these. Forms are parted by ¦.
var puzzleParts = []struct{ fields, start, goal, ints, steps string }{
	{`a = range(4), b = range(-1, 2)`, `a = <0..3>, b = 0`, `a = <0..3>¦a = <0..3>, b = 1`, `s.a¦s.b`,
		`s.a = (s.a + <int>) % 4¦s.a = <int> % 4¦s.b = -s.b¦s.b = <int> % 3 - 1¦s.a = min(s.a + 1, 3)¦s.a = choose([0, s.b + 1, 3])¦s.a += s.b * <bool>`},
	{`lit = [bool] * 5`, `lit = [False] * 5`, `lit = [True] * 5¦lit = [True, False, False, False, True]`, `int(s.lit[i])¦int(s.lit[4])¦sum([int(x) for x in s.lit])`,
		`s.lit[i], s.lit[i + 1] = not s.lit[i], not s.lit[i + 1]¦s.lit[i] = True¦s.lit[<int> % 5] = <bool>¦s.lit = s.lit[1:] + s.lit[:1]`},
	{`l = [range(3)] * 4`, `l = [0] * 4`, `l = [2] * 4¦l = [1, 0, 2, 2]¦l = [1, 1, 1, 0]`, `s.l[i]¦s.l[i]¦s.l[0]¦max(s.l)¦int(1 in s.l)`,
		`s.l[i] = (s.l[i] + 1) % 3¦s.l[i] = <int> % 3¦s.l = [2 if x == 1 else x for x in s.l]¦s.l[i], s.l[i - 1] = (s.l[i] + 1) % 3, (s.l[i - 1] + 2) % 3¦s.l[0] = s.l[1]`},
	{`u = [range(3)] * 4, r = bool`, `u = [0] * 4, r = False`, `u = [2] * 4¦u = [2, 2, 2, 1]`, `s.u[i]¦int(s.r)¦int(1 in s.u)`,
		`s.u[i] = (s.u[i] + 1) % 3¦s.u[i], s.r = (s.u[i] + 1 + int(s.r)) % 3, not s.r¦s.u[i] = (<int> + 1) % 3`},
	{`w = [range(3)] * 4`, `w = [0] * 4`, `w = [2] * 4¦w = [2, 2, 2, 1]`, `s.w[i]¦int(1 in s.w)`, `s.w[i] = 2 - s.w[i]¦s.w[i] = choose(range(3))¦s.w[i] = [1, 0, 2][s.w[i]]`},
	{`p = permutation(5)`, `p = <5 shuffled>`, `p = [0, 1, 2, 3, 4]`, `s.p[i]¦s.p.index(0)¦s.p[4]¦int(s.p == sorted(s.p))¦2 * int(s.p[0] < s.p[1] and s.p[1] <= s.p[2])`,
		`swap(s.p, i, i + 1)¦swap(s.p, s.p.index(0), (s.p.index(0) + i) % 5)¦s.p = reversed(s.p[:i + 2]) + s.p[i + 2:]¦s.p = s.p[1:] + s.p[:1]¦
		s.p[i], s.p[i - 1], s.p[i - 2] = s.p[i - 1], s.p[i - 2], s.p[i]¦s.p = [(x + 1) % 5 for x in s.p]¦swap(s.p, 0, <int> % 5)¦s.p[i] = s.p[<int> % 5]`},
	{`q = [[range(6)] * 2] * 2`, `q = [[5, 1], [3, 2]]`, `q = [[1, 2], [3, 5]]¦q = [[1, 1], [3, 5]]`, `s.q[0][i % 2]¦s.q[1][1]`,
		`swap(s.q[i % 2], 0, 1)¦s.q[0][0], s.q[1][i % 2] = s.q[1][i % 2], s.q[0][0]¦s.q = [s.q[1], s.q[0]]¦s.q[0][1] = 1 if s.q[1] == [5, 3] and <bool> else s.q[0][1]`},
	{`v = [range(1, 9)] * 4`, `v = [7, 2, 8, 4]`, `v = [2, 4, 7, 8]`, `2 * int(s.v == sorted(s.v))¦sorted(s.v)[i] - s.v[0]¦s.v[i]`,
		`swap(s.v, i, i - 1)¦s.v = s.v[1:] + s.v[:1]¦s.v = sorted(s.v)[::-1]¦s.v[0] = 1 if s.v == [8, 7, 4, 2] and <bool> else s.v[0]`},
	{`bag = [range(1, 7)] * 3`, `bag = [1, 2, 4]`, `bag = [3, 5, 6]¦bag = [2, 2, 6]¦bag = [6, 5, 3]`, `int(i + 1 in s.bag)¦int(3 in s.bag)¦int(3 in s.bag)¦s.bag[0]`,
		`s.bag = sorted([x + 2 if x == i + 1 else x for x in s.bag])¦s.bag = sorted([i + 1 if x == i + 2 else x for x in s.bag])¦s.bag = sorted([7 - x for x in s.bag])`},
	{`keys = set_of(range(5)), m = range(512)`, `keys = set([0]), m = 5`, `keys = set([1, 2, 4])¦keys = set(), m = 6¦m = 264`,
		`int(i in s.keys)¦len(s.keys)¦(s.m >> i & 1)¦int(s.m & 6 == 2)¦min(s.keys | set([3]))`,
		`s.keys ^= set([i, i + 1])¦s.keys.add(<int> % 5)¦s.keys.discard(i)¦s.m ^= 3 << i¦s.m = s.m & 15 | s.m << 5 & 256¦s.keys.discard(choose(s.keys))¦s.m |= 1 << <int> % 4`},
	{`on = set_of((range(3), range(1, 3))), up = set_of(range(60, 66))`, `on = set([(0, 1), (1, 2)]), up = set([61])`, `on = set([(2, 1), (2, 2)])¦up = set([63, 65])`,
		`int((i, 1) in s.on)¦int(62 + i in s.up)¦int((1, 2) in s.on)`,
		`s.on = s.on - set([(i - 1, 2)]) | set([(<int> % 3, 1 + i % 2)])¦s.up = (s.up - set([<int> - 9, 61 + i])) | set([62 + <int> % 4])¦
		s.on = s.on & set([(i, 1), (<int> - 1, 2)]) | set([(2, 2)])¦s.up = s.up | set([63 + i + <int> % 2])`},
	{`word = text_of("abcd", 4), n = range(3)`, `word = "cadb", n = 0`, `word = "abcd"¦word = "dcba", n = 2`, `s.word.find("a")¦s.n¦int(s.word[i] < "c")¦run(s.word, "b")`,
		`s.word = s.word[1:] + s.word[0]¦s.word = s.word[:i + 1][::-1] + s.word[i + 1:]¦s.n = run(s.word, "d") % 3¦s.n = (s.n + 1) % 3`},
	{`pile = list_of(range(2), 3), at = one_of("x", "y")`, `pile = [], at = "x"`, `pile = [1, 0]¦pile = [1, 1, 1], at = "y"`, `len(s.pile)¦int(s.at == "y")`,
		`s.pile = (s.pile + [<int> % 2])[:3]¦s.pile = s.pile[:-1]¦s.at = choose(["x", "y"])¦s.at = "y" if <bool> else "x"`},
}

func randomPuzzle(seed uint64) string {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 1))}
	var fields, start, goal, ints, steps []string
	for _, at := range g.Perm(len(puzzleParts))[:1+g.IntN(3)/2] {
		part := puzzleParts[at]
		fields, start, goal = append(fields, part.fields), append(start, part.start), append(goal, g.oneOf(separator.Split(part.goal, -1)...))
		ints, steps = append(ints, part.ints), append(steps, part.steps)
	}
	g.grammar = map[string]string{
		"atom": "§" + strings.Join(ints, "¦"), "step": "§" + strings.Join(steps, "¦"),
		"int":  `<atom>¦<atom>¦1¦<atom>¦<atom>¦i§(<int> + <int>)¦(<int> if <bool> else <int>)¦abs(<int> - <int>)¦<atom>`,
		"bool": `(<atom> != 1)¦(<atom> < 2)¦(<atom> != i)§(<int> <= <int>)¦(<int> != <int>)¦(<bool> or <bool>)¦(<bool> and <bool>)`,
	}
	source := fmt.Sprintf("i = 2\nstate(%s)\nstart(%s)\ndef swap(l, x, y):\n    l[x], l[y] = l[y], l[x]\n", strings.Join(fields, ", "), strings.Join(start, ", "))
	source += "def run(word, c):\n    n = 0\n    while word[n] != c:\n        n += 1\n    return n\n"
	weighted := g.IntN(3) == 0
	for n := range 1 + g.IntN(3) {
		source += fmt.Sprintf("def f%d(s, i):\n", n) + g.oneOf("", "", "    require(<bool>)\n") + "    <step>\n" + g.oneOf("", "", "", "    <step>\n", "    if <bool>: <step>\n")
		cost := ""
		if weighted {
			source += g.oneOf("", "", "    pay(<int> % 3)\n")
			cost = g.oneOf("", ", cost = i", ", cost = 7", ", cost = 1000 + i")
		}
		source += fmt.Sprintf("[move(\"m%d %%d\" %% i, f%d, i%s) for i in %s]\n", n, n, cost, g.oneOf("range(4)", "range(4)", "range(4)", "range(4)", "[0, 2]", "[1]"))
	}
	source += g.oneOf("goal("+strings.Join(goal, ", ")+")\n", "goal("+strings.Join(goal, ", ")+")\n", "goal("+goal[0]+")\n", "goal(lambda s: <atom> == 2 and not <bool>)\n")
	source += g.oneOf("", "", "", "forbid(lambda s: <atom> == 3 and not <bool>)\n")
	for source = g.expand(source, 2); strings.Contains(source, "<0..3>"); {
		source = strings.Replace(source, "<0..3>", fmt.Sprint(g.IntN(4)), 1)
	}
	return strings.ReplaceAll(source, "<5 shuffled>", strings.ReplaceAll(fmt.Sprint(g.Perm(5)), " ", ", "))
}

// A census is every state that the interpreter can reach, past goals too.
type census struct {
	keys      []uint64
	number    map[uint64]int
	before    []map[uint64]int64 // the least cost of a move to each state, by its source
	goals     []uint64
	remaining []int64
}

func takeCensus(t *trial, p *kernel.Problem) *census {
	t.backEnd = interpreted
	m, c := t.mover(false), &census{keys: slices.Clone(p.Starts), number: map[uint64]int{p.Starts[0]: 0}, before: []map[uint64]int64{{}}}
	for at := 0; at < len(c.keys); at++ {
		var e kernel.Edges
		m.Edges(&e, c.keys[at:][:1])
		for step, to := range e.To {
			if _, met := c.number[to]; !met {
				c.number[to], c.keys, c.before = len(c.keys), append(c.keys, to), append(c.before, map[uint64]int64{})
			}
			keepLeast(c.before[c.number[to]], c.keys[at], e.CostOf(step))
		}
	}
	if c.goals = slices.DeleteFunc(slices.Clone(c.keys), func(key uint64) bool { return !slices.Contains(p.Targets, key) }); p.Goal != nil {
		c.goals = p.Goal(t.Context())(nil, c.keys)
	}
	c.remaining = slices.Repeat([]int64{math.MaxInt64}, len(c.keys))
	queue := slices.Clone(c.goals)
	for _, goal := range queue {
		c.remaining[c.number[goal]] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for from, cost := range c.before[c.number[queue[0]]] {
			if via := c.remaining[c.number[queue[0]]] + cost; via < c.remaining[c.number[from]] {
				c.remaining[c.number[from]], queue = via, append(queue, from)
			}
		}
	}
	return c
}

func keepLeast(costs map[uint64]int64, key uint64, cost int64) {
	if least, met := costs[key]; !met || cost < least {
		costs[key] = cost
	}
}

// check holds a derived form of a problem against the census, and tallies what it has.
func (c *census) check(t *trial, p *kernel.Problem, tally map[string]int) {
	if p.Predecessors() != nil {
		tally[fmt.Sprint("reversible: ", p.Reversible)]++
		backward := p.Predecessors()(t.Context())
		for at, key := range c.keys {
			var e kernel.Edges
			kernel.ListEdges(&e, backward, []uint64{key}, 1)
			before := map[uint64]int64{}
			for i, from := range e.To {
				if _, reached := c.number[from]; reached {
					keepLeast(before, from, e.CostOf(i))
				}
			}
			if !maps.Equal(before, c.before[at]) || slices.Contains(p.Targets, key) != (slices.Contains(c.goals, key)) {
				t.fail("%s has the predecessors %v, not %v; the goals are %v, not %v", t.Layout.Format([]uint64{key}), before, c.before[at], p.Targets, c.goals)
			}
		}
	}
	if p.Commute != nil && !p.Weighted && c.remaining[0] != math.MaxInt64 {
		tally["pruning"]++
		pruned, plain := p.Without(kernel.Symmetric).Blind(), p.Without(kernel.Symmetric).Blind()
		plain.Commute = nil
		opt := solve.Options{Options: control.Options{Strategy: control.IDAStar}}
		got, _ := solve.One(t.Context(), solve.Fixed(pruned), opt)
		if want, _ := solve.One(t.Context(), solve.Fixed(plain), opt); !slices.Equal(got.Path, want.Path) || got.Cost != c.remaining[0] {
			t.fail("with moves pruned the path is %v, not %v", got.Path, want.Path)
		}
	}
	if p.Symmetry != nil {
		tally["symmetry"]++
		remaining := map[uint64]int64{}
		for at, class := range p.Symmetry.Classifier(t.Context())(nil, c.keys) {
			if other, met := remaining[class]; met && other != c.remaining[at] {
				t.fail("%s is %d from a goal, and another of its class %d", t.Layout.Format(c.keys[at:][:1]), c.remaining[at], other)
			}
			remaining[class] = c.remaining[at]
		}
	}
	for _, expanded := range []uint64{0, 1 << 14} {
		if p.Heuristic == nil {
			break
		}
		p.Heuristic.(kernel.Refiner).Refine(t.Context(), kernel.Effort{Expanded: expanded, Memory: memory.Limited(0), Workers: 2})
		for at, h := range p.Heuristic.Estimator(t.Context())(nil, c.keys) {
			if h > c.remaining[at] {
				t.fail("the estimate of %s is %d, but only %d remains", t.Layout.Format(c.keys[at:][:1]), h, c.remaining[at])
			}
			tally[map[bool]string{true: "dead ends", false: "estimates"}[h == kernel.DeadEnd]] += int(min(h, 1))
		}
	}
}

func TestWhatIsDerivedHoldsOfEveryState(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	tally := map[string]int{}
	for seed := *firstSeed; seed < *firstSeed+2*seedCount(); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			tr := newTrial(t, randomPuzzle(seed))
			p, err := tr.Pose(puzzle.Query{})
			if err != nil || p.BadStart != "" || p.Impossible != "" {
				return
			}
			var (
				c      *census
				rivals []*kernel.Problem
			)
			tr.spec.Settings = map[string][]string{"explain": {"true"}}
			failure := halt.Catch(func() { c = takeCensus(tr, &p.Problem) })
			proof := halt.Catch(func() { rivals = slices.Collect(p.Analyst(&p.Problem).Rivals(t.Context(), 1<<26)) })
			switch notices := strings.Join(tr.notices, "\n"); {
			case strings.Contains(notices, "fault"):
				tr.fail("%s", notices)
			case failure != nil && (proof != nil || rivals != nil):
				tr.fail("something is derived, though a rule fails: %v", failure)
			case failure != nil:
				tally["failures"]++
				return
			case proof != nil && (!errors.Is(proof, control.ErrImpossible) || c.remaining[0] != math.MaxInt64):
				tr.fail("%v, but a goal is %d away", proof, c.remaining[0])
			case proof != nil:
				tally["impossible"]++
			}
			tr.spec.Settings = nil
			for _, rival := range rivals {
				c.check(tr, rival, tally)
			}
			compareRaces(tr, p, []control.Strategy{control.Auto, control.AStar}[seed%2])
		})
	}
	if t.Log(tally); !testing.Short() && len(tally) < 8 {
		t.Errorf("the puzzles have tried too little: %v", tally)
	}
}

// compareRaces holds searches that are analysed at once against those that never are.
func compareRaces(t *trial, p *puzzle.Instance, strategy control.Strategy) {
	want, err := solve.All(t.Context(), solve.Fixed(&p.Problem), solve.Options{})
	if err != nil {
		t.fail("%v", err)
	}
	opt := solve.Options{Options: control.Options{Milestone: 8, Strategy: strategy}}
	one, err := solve.One(t.Context(), p, opt)
	if err != nil || one.Verdict != want.Verdict || one.Cost != want.Cost || one.Stats.Assumes != 0 {
		t.fail("%s: %+v, %v; want %+v", strategy, one, err, want)
	}
	all, err := solve.All(t.Context(), p, opt)
	if err != nil || all.Verdict != want.Verdict || want.Verdict == solve.Answered && all.All.Count.Cmp(want.All.Count) != 0 {
		t.fail("%s, counting: %+v, %v; want %+v", strategy, all.All, err, want.All)
	}
}

// IDA* would come to a state by each of its many paths, where A* comes once.
func TestOnlyShufflesWhosePathsSeldomMergeAreTreelike(t *testing.T) {
	for step, want := range map[string]bool{"s.p[i], s.p[i + 1] = s.p[i + 1], s.p[i]": false, "s.p = reversed(s.p[:i + 2]) + s.p[i + 2:]": true} {
		tr := newTrial(t, "state(p = permutation(9))\nstart(p = range(8, -1, -1))\ngoal(p = range(9))\ndef f(s, i):\n    "+step+"\n[move(str(i), f, i) for i in range(8)]\n")
		p, err := tr.Pose(puzzle.Query{})
		if err != nil {
			tr.fail("%v", err)
		}
		rivals := slices.Collect(p.Analyst(&p.Problem).Rivals(t.Context(), 1<<26))
		if guided := rivals[len(rivals)-1]; guided.Heuristic == nil || guided.Treelike != want {
			tr.fail("it has the heuristic %v, and treelike is %t", guided.Heuristic, guided.Treelike)
		}
	}
}

func TestEachQueryHasItsGoalsListedThoughThePromiseIsOnRecord(t *testing.T) {
	tr := newTrial(t, `
state(x = range(9))
start(x = 0)
goal(lambda s: s.x == 4)
def step(s, by):
    s.x = (s.x + by) % 9
[move(str(by), step, by) for by in [1, -1]]
reversible()
`)
	for range 2 {
		p, err := tr.Pose(puzzle.Query{})
		if err != nil {
			tr.fail("%v", err)
		}
		if got, err := solve.One(t.Context(), p, solve.Options{Options: control.Options{Strategy: control.Bidirectional}}); err != nil || got.Cost != 4 {
			tr.fail("%+v, %v", got, err)
		}
	}
}

func TestTheseWaysOfWritingHaveExactModels(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for name, source := range map[string]string{
		"a sorted goal": `
state(v = [range(1, 40)] * 6)
start(v = [7, 2, 39, 4, 20, 11])
goal(lambda s: s.v == sorted(s.v))
def f(s, i):
    s.v = s.v[:i + 3][::-1] + s.v[i + 3:]`,
		"sets of numbers": `
state(at = range(60, 68), on = set_of(range(20, 68)))
start(at = 60, on = set([20, 61, 64]))
goal(on = set([20, 63, 66]))
def f(s, i):
    by = [1, -1, 2, -2][i]
    require(s.at + by in range(60, 68))
    s.at += by
    if s.at in s.on:
        require(s.at + by in range(60, 68) and s.at + by not in s.on)
        s.on = s.on - set([s.at]) | set([s.at + by])`,
		"sets of pairs": `
CELLS = [(x, y) for y in range(3) for x in range(4) if x + y]
state(at = one_of(*CELLS), on = set_of(one_of(*CELLS)))
start(at = (1, 0), on = set([(1, 1), (2, 1)]))
goal(on = set([(1, 2), (3, 1)]))
def f(s, i):
    dx, dy = [(0, 1), (1, 0), (0, -1), (-1, 0)][i]
    ahead, beyond = [(s.at[0] + n * dx, s.at[1] + n * dy) for n in [1, 2]]
    require(ahead in CELLS)
    if ahead in s.on:
        require(beyond in CELLS and beyond not in s.on)
        s.on = s.on - set([ahead]) | set([beyond])
    s.at = ahead`,
	} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t, source+"\n[move(str(i), f, i) for i in range(4)]\n")
			p, err := tr.Pose(puzzle.Query{})
			if err != nil {
				tr.fail("%v", err)
			}
			c := takeCensus(tr, &p.Problem)
			derived, _ := p.Analyst(&p.Problem).Reverse(t.Context(), 1<<26)
			if derived.Predecessors() == nil || len(c.goals) == 0 {
				tr.fail("it has no reverse moves, or no goal among %d states", len(c.keys))
			}
			c.check(tr, derived, map[string]int{})
		})
	}
}
