package rules

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/backend"
	"github.com/fewest/fewest/internal/rules/script"
)

// loadHot returns a file's OUT, or its error, and how many calls were compiled.
func loadHot(source string, shortcut script.Shortcut) (out string, compiled int) {
	counted := func(call script.HotCall) (starlark.Value, bool) {
		result, _ := shortcut(call)
		if result != nil {
			compiled++
		}
		return result, true
	}
	if shortcut == nil {
		counted = nil
	}
	source = "def wait(): return len(\"x\" * 400000)\nstate(a = bool)\nstart(a = True)\n" + source
	s, err := script.Load("t.star", nil, &puzzle.Spec{Files: map[string][]byte{"t.star": []byte(source)}}, counted)
	if err != nil {
		return err.Error(), compiled
	}
	return s.Globals["OUT"].String(), compiled
}

func TestLongCallsMeanTheSameCompiledAsAFileLoads(t *testing.T) {
	const frame = `GRID, T = ["#######", "#a.b..#", "#.##.c#", "#######"], [[3, 1], [4, 1], [5, 9]]
ALL = [0, 1, 2, 3]
def f(n, extra = 2):
    while extra: extra -= 1
    %s
def g(n): return f(n - 9) if n > 8 else n
OUT = []
for n in range(4):
    wait()
    x = g(n + 9)
    %s
    OUT.append(x)
`
	for name, c := range map[string]struct {
		body, after string
		compiled    int
	}{
		"a search with sets in its queue": {`found, seen, queue = {}, set([(1, n + 1)]), [((1, n + 1), 0, set())]
    while queue:
        (r, c), steps, needs = queue.pop(0)
        if GRID[r][c].islower():
            found[GRID[r][c]] = (steps, needs)
            needs = needs | set([GRID[r][c]])
        for near in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if GRID[near[0]][near[1]] != "#" and near not in seen:
                seen.add(near)
                queue.append((near, steps + 1, needs))
    return found`, `[needs.add(len(needs)) for _, needs in x.values()]`, 3},
		"a search with a dict": {`dist, queue = {(1, n + 1): 0}, [(1, n + 1)]
    while queue:
        r, c = queue.pop(0)
        for near in [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]:
            if GRID[near[0]][near[1]] != "#" and near not in dist:
                dist[near] = dist[r, c] + 1
                queue.append(near)
    return dist`, `x[0, 0] = n`, 3},
		"dicts that grow and shrink": {`d, names, seed = {}, {"#": []}, n
    for i in range(3000):
        seed = (seed * 75 + 74) % 65537
        key = (seed % 19 - 9, (seed // 19 % 7, GRID[1][seed % 4]))
        d[key] = d.get(key, 0) + i
        names.setdefault(GRID[2][seed % 7], []).append(len(d))
        if seed % 23 == 0: d.pop((0, key[1]), 0)
        if seed % 1201 == 0: d.clear()
    return d, names, dict(d) == d`, `pass`, 4},
		"one list held twice":      {`row = [n]; return [row, row], {"k": row}`, `x[0][0].append(7)`, 3},
		"text and None":            {`return "".join([GRID[1][i + extra] for i in range(n)]), None, n > 1, tuple(range(extra + 2))`, `pass`, 3},
		"a global that is changed": {`i = 0` + "\n    while T[i][0] < 5: i += 1\n    return T[i][1]", `T[2][1] += 1`, 3},
		"a global that is rebound": {`return T[0][0] + n`, `T = [[n]]`, 3},
		"changing a global":        {`T[0].append(n); return len(T[0])`, `pass`, 0},
		"returning a global":       {`return T[n % 3]`, `x.append(T[0][-1])`, 0},
		"a declaration":            {`move(str(n), lambda s: None); return n`, `pass`, 0},
		"an error":                 {`return 6 // (2 - n)`, `pass`, 1},
		"recursion":                {`return g(n) if n == 2 else 0`, `pass`, 1},
		"a number past 64 bits":    {`x = n` + "\n    while x < 1 << 70: x = 3 * x + 1\n    return x", `pass`, 0},
	} {
		t.Run(name, func(t *testing.T) {
			source := fmt.Sprintf(frame, c.body, c.after)
			want, _ := loadHot(source, nil)
			if got, compiled := loadHot(source, backend.NewShortcut()); got != want || compiled != c.compiled {
				t.Errorf("got  %s, with %d calls compiled\nwant %s, with %d", got, compiled, want, c.compiled)
			}
		})
	}
}

func TestALongCallSeesACapturedVariableChange(t *testing.T) {
	got, compiled := loadHot(`def outer():
    def inner():
        n = 0
        while n < limit: n += 1
        return n
    found = []
    for limit in range(4): found.append(inner() + wait() % 2)
    return found
OUT = outer()`, backend.NewShortcut())
	if got != "[0, 1, 2, 3]" || compiled != 3 {
		t.Errorf("got %s, with %d calls compiled", got, compiled)
	}
}

// The generator's functions have variables where they expect the fields of the state.
func TestRandomLongCallsMeanTheSameCompiled(t *testing.T) {
	calls := 0
	for seed := *firstSeed; seed < *firstSeed+seedCount()/2; seed++ {
		g := newGenerator(seed)
		g.rich = false
		helpers, _, _ := strings.Cut(preamble, "state(")
		source := strings.ReplaceAll(helpers, "%%", "%") + g.function("(x, y, u, v, z, d, s.l, s.g, <list>, <set>, <str>)")
		source = strings.Replace(source, "(s, i = 0, j = 0):\n", `(n, i = 0, j = 0):
    while n > 9: n -= 7
    s.a, s.b, s.c, s.f, s.w, s.n, s.t, s.m, s.huge = n % 5, n % 7 - 3, 2, n > 4, "abc"[n % 3], 5, W[n % 4], n % 4, n
    s.l, s.g, s.p, s.wide = [n % 4, 1, 2], [[0, 3, n % 3], [1, 1, 0]], [2, 0, 3, 1], [n, 7]
`, 1)
		source = field.ReplaceAllString(source, "s_") + g.oneOf("", "ALL = [25, 3, 13, 10]\n") + "OUT = [f1(n + wait() % 2) for n in [3, 10, 25, 13]]\n"
		want, _ := loadHot(source, nil)
		got, compiled := loadHot(source, backend.NewShortcut())
		if calls += compiled; got != want {
			t.Errorf("seed %d: got  %s\nwant %s\n%s", seed, got, want, source)
		}
	}
	if calls < int(seedCount()/6) {
		t.Errorf("only %d calls were compiled", calls)
	}
}

var field = regexp.MustCompile(`\bs\.`)

func TestAFileIsBegunAgainForALongFirstCall(t *testing.T) {
	for body, want := range map[string]int{
		`return sum(rows[-1]), len(rows)`:   1,
		`LOG.append(1); return len(LOG), 0`: 0,
	} {
		source := `LOG = []
print("once")
def table():
    rows = []
    for y in range(200):
        row = []
        for x in range(400): row.append(x * y % 7)
        rows.append(row)
    ` + body + "\nOUT = table()\nstate(a = bool)\nstart(a = True)"
		var outs, notices []string
		compiled, shortcut := 0, backend.NewShortcut()
		for _, shortcut := range []script.Shortcut{nil, func(call script.HotCall) (result starlark.Value, again bool) {
			if result, again = shortcut(call); result != nil {
				compiled++
			}
			return result, again
		}} {
			spec := &puzzle.Spec{Files: map[string][]byte{"t.star": []byte(source)}, Notify: func(notice error) { notices = append(notices, notice.Error()) }}
			s, err := script.Load("t.star", nil, spec, shortcut)
			if err != nil {
				t.Fatal(err)
			}
			outs = append(outs, s.Globals["OUT"].String())
		}
		if outs[0] != outs[1] || len(notices) != 2 || compiled != want {
			t.Errorf("%s: results %q and notices %q, with %d calls compiled", body, outs, notices, compiled)
		}
	}
}
