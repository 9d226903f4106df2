package rules

import (
	"fmt"
	"strings"
	"testing"
)

const board = `MAP = ["#######", "#..#..#", "#.....#", "#.#..##", "#.....#", "#...#.#", "#######"]
WALLS = set([(x, y) for y, row in enumerate(MAP) for x, c in enumerate(row.elems()) if c == "#"])
HEIGHT = [[(x * y) % 5 for x in range(7)] for y in range(7)]
PORTALS = {(1, 1): (5, 5), (4, 2): (1, 4), (2, 2): (3, 3)}
DIRS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
NEXT = {0: [1, 2], 1: [0], 2: [0, 3, 4], 3: [2], 4: []}
PIECES = [{"w": 1, "h": 2}, {"w": 2, "h": 2}, {"w": 1, "h": 1}]
def ahead(x, y, dx = 1, dy = 0):
    if (x + dx, y + dy) in WALLS:
        return None
    return x + dx, y + dy
state(x = range(1, 6), y = range(1, 6), face = one_of("N", "E", "S", "W"), at = one_of(*PORTALS), n = range(200),
      a = permutation(6), tubes = [[range(4)] * 3] * 4, boxes = [[range(1, 6)] * 2] * 2, on = [bool] * 6, bits = range(1 << 36))
start(x = 1, y = 1, face = "N", at = (1, 1), n = 0, a = range(6), tubes = [[0] * 3] * 4, boxes = [[1, 2]] * 2, on = [False] * 6, bits = 0)
move("it", lambda s: it(s))
def it(s):
`

// Each phrasing is a move's body.
var phrasings = []struct {
	name string
	body string
}{
	{"a guarded step", `require(s.x < 5); s.x += 1`},
	{"a step within an if", `if s.x > 1: s.x -= 1`},
	{"a grid of strings", `require(MAP[s.y][s.x + 1] != "#"); s.x += 1`},
	{"a grid of lists", `s.n = HEIGHT[s.y][s.x]`},
	{"a set of walls", `dx, dy = DIRS[s.face]; require((s.x + dx, s.y + dy) not in WALLS); s.x += dx; s.y += dy`},
	{"a dict keyed by tuples", `s.x, s.y = PORTALS.get((s.x, s.y), (s.x, s.y))`},
	{"a tuple in a field", `require(s.at[0] != s.x); s.at = (2, 2) if s.at == (1, 1) else (1, 1)`},
	{"a graph", `require(s.y in NEXT[s.x - 1]); s.x = s.y`},
	{"a list of dicts", `s.n = PIECES[s.x % 3]["w"] * PIECES[s.y % 3]["h"]`},
	{"sliding by a set", `while (s.x + 1, s.y) not in WALLS: s.x += 1`},
	{"sliding by a grid", `while MAP[s.y - 1][s.x] == ".": s.y -= 1`},
	{"sliding the way it faces", `dx, dy = DIRS[s.face]
while True:
    to = ahead(s.x, s.y, dy = dy, dx = dx)
    if to == None or list(to) in s.boxes: break
    s.x, s.y = to`},
	{"sliding a list", `at = [s.x, s.y]
while (at[0], at[1] + 1) not in WALLS: at = [at[0], at[1] + 1]
s.x, s.y = at`},
	{"a helper that may return None", `to = ahead(s.x, s.y); require(to); s.x, s.y = to`},
	{"pushing a box", `require([s.x, s.y] in s.boxes); s.boxes[s.boxes.index([s.x, s.y])][0] = 1; s.boxes = sorted(s.boxes)`},
	{"stacks", `a, b = [[c for c in t if c] for t in s.tubes[:2]]
require(a and len(b) < 3 and (not b or b[-1] == a[-1]))
while a and len(b) < 3 and (not b or b[-1] == a[-1]): b.append(a.pop())
s.tubes[0], s.tubes[1] = a + [0] * (3 - len(a)), b + [0] * (3 - len(b))`},
	{"the blank", `i = s.a.index(0); require(i % 3 > 0); s.a[i], s.a[i - 1] = s.a[i - 1], s.a[i]`},
	{"a flip", `s.a = s.a[:s.x][::-1] + s.a[s.x:]`},
	{"sorted lists", `s.tubes = sorted(s.tubes)`},
	{"sorted lists that are then changed", `t = sorted(s.tubes); t[0][0] = 3; s.n = t[1][0] + t[0][0]`},
	{"a bit board", `bit = 1 << (s.y * 6 + s.x); require(s.bits & bit); s.bits = s.bits & ~bit | bit >> 1`},
	{"counting bits", `b = s.bits; s.n = 0
while b:
    b &= b - 1
    s.n += 1`},
	{"any, all and sum", `require(any([v for v in s.on]) and not all(s.on)); s.n = sum([1 for i, v in enumerate(s.a) if v != i])`},
	{"a range of the state's", `for i in range(min(s.x, s.y), max(s.x, s.y) + 1): s.on[i] = not s.on[i]`},
	{"a long range", `s.x = 1 + sum([i for i in range(s.n)]) % 5
for i in range(s.n):
    for j in range(i % 50): s.y = 1 + (s.y + j) % 5`},
	{"loops within loops", `i = s.n % 9
while i:
    j = i
    while j:
        k = j
        while k != 0:
            k -= 1
            if k == s.x and s.on[0]: return
            require(k != 7)
            s.y = s.y % 5 + 1
        j -= 1
    i -= 1`},
	{"zip", `s.n = len([1 for p, q in zip(s.a, s.a[1:]) if abs(p - q) > 1])`},
	{"the nearest", `s.x, s.y = min(s.boxes, key = lambda b: abs(b[0] - s.x) + abs(b[1] - s.y))`},
	{"turning", `s.face = "NESW"[("NESW".index(s.face) + 1) % 4]`},
	{"chained ifs", `if s.face == "N": s.face = "E"
elif s.face in ("E", "S"): s.face = "W"
else: s.n = 0`},
	{"a local set", `taken = set()
for x, y in s.boxes: taken.add((x, y))
require((s.x, s.y) not in taken and set(s.tubes[0]) != set([0]) and len(set(s.tubes[1])) > 1); s.n = 1`},
	{"a local dict", `counts = {}
for c in s.tubes[0] + s.tubes[1]: counts[c] = counts.get(c, 0) + 1
s.n = max(counts.values()) + {tuple(b): i for i, b in enumerate(s.boxes)}.get((s.x, s.y), 9)`},
	{"rotating a field", `while s.a[0] != s.x: s.a = s.a[1:] + s.a[:1]`},
	{"topswops", `while s.a[0]:
    k = s.a[0] + 1
    s.a = s.a[:k][::-1] + s.a[k:]`},
	{"padding a row", `row = [c for c in s.tubes[0] if c]
while len(row) < 3: row.append(0)
s.tubes[0] = row`},
	{"merging tiles", `for r in range(2):
    row, out = [c for c in s.tubes[r] if c], []
    while row:
        c = row.pop(0)
        if row and row[0] == c and c < 3:
            row = row[1:]
            c += 1
        out = out + [c]
    s.tubes[r] = out + [0] * (3 - len(out))`},
	{"a cascade", `changed = True
while changed:
    old = [list(t) for t in s.tubes]
    kept = [[c for c in t if c] if t[0] != t[1] else [t[2]] for t in s.tubes]
    s.tubes = [t + [0] * (3 - len(t)) for t in kept]
    changed = old != s.tubes`},
	{"until nothing changes", `last, now = None, s.tubes[0] + s.tubes[1]
while last != now:
    last = now
    now = [max(c, now[i - 1] - 1) for i, c in enumerate(now)]
s.tubes[0] = now[:3]`},
	{"flooding a colour", `old, todo = s.tubes[0][0], [(0, 0)]
require(old != 1)
while todo:
    r, c = todo.pop()
    if r in range(4) and c in range(3) and s.tubes[r][c] == old:
        s.tubes[r][c] = 1
        todo += [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]`},
	{"where the player can walk", `todo, seen = [(s.x, s.y)], set([(s.x, s.y)])
while todo:
    x, y = todo.pop(0)
    for dx, dy in DIRS.values():
        to = (x + dx, y + dy)
        if to not in WALLS and to not in seen and list(to) not in s.boxes:
            seen.add(to)
            todo.append(to)
s.x, s.y = min(seen)`},
	{"a queue read by an index", `seen, i = [s.x - 1], 0
while i < len(seen):
    for to in NEXT[seen[i]]:
        if s.on[to] and to not in seen: seen.append(to)
    i += 1
s.n = len(seen)`},
	{"distances by layers", `far, layer = {s.x - 1: 0}, [s.x - 1]
while layer:
    after = []
    for at in layer:
        if s.on[at] and s.a[at] not in far:
            far[s.a[at]] = far[at] + 1
            after.append(s.a[at])
    layer = after
s.n = max(far.values())`},
	{"a trail of lists", `trail = [[s.x, s.y]]
while MAP[trail[-1][1]][trail[-1][0] + 1] != "#": trail.append([trail[-1][0] + 1, trail[-1][1]])
trail[-1][1] = 1
s.boxes[0] = trail[len(trail) // 2]`},
	{"sowing in laps", `pits, at = list(s.a), s.x
while at and pits[at] > 1:
    hand = [1] * min(pits[at], 9)
    pits = pits[:at] + [0] + pits[at + 1:]
    while hand:
        at = (at + 1) % 6
        pits[at] += hand.pop()
s.n = pits[0]`},
	{"a set as the work list", `todo, s.n = set([s.x - 1]), 0
while todo:
    at = todo.pop()
    s.n += 1
    todo.update([to for to in NEXT[at] if to > at and s.on[to]])`},
	{"lists as long as a loop's count", `n, k = s.n, 0
while n > 1:
    n = n // 2 if n % 2 == 0 else n + 1
    k += 1
s.n = len([0] * k) + sum([i % 3 for i in range(k)])`},
	{"a list as long as a guard allows", `require(s.bits < 3); s.n = len([0] * s.bits) + len(list(range(s.bits)))`},
	{"clearing runs", `row = [c for c in s.tubes[0] + s.tubes[1] if c]
while True:
    kept, i = [], 0
    while i < len(row):
        j = i
        while j < len(row) and row[j] == row[i]: j += 1
        if j - i < 3: kept.extend([row[i]] * (j - i))
        i = j
    if kept == row: break
    row = kept
s.n = len(row)`},
	{"spreading a list of unknown length", `s.n = max(0, 1, *[c for c in s.tubes[0] if c != s.x])`},
	{"a list as a condition", `row = [c for c in s.tubes[0] if c]
def top(): return row and row[-1] == 1
def note():
    if s.x > 2: return row
    return s.bits
note()
s.on[0] = not (row and s.bits)
require(top())`},
	{"the best so far", `best = None
for i in range(s.n):
    if best == None or s.bits % (i + 2) < best[0]: best = (s.bits % (i + 2), i)
require(best)
s.n = best[1]`},
	{"a choice in a branch", `if s.x > 2: s.n = choose(range(s.y))
s.y = choose([1, s.x])`},
	{"a choice in each turn of a loop", `path, seen = [s.x % 5], set()
while NEXT[path[-1]] and path[-1] not in seen:
    seen.add(path[-1])
    path.append(choose(NEXT[path[-1]]))
    s.on[path[-1]] = not s.on[path[-1]]
s.n = sum(path)`},
	{"spread arguments", `require(ahead(*s.at, **{"dy": 1})); s.n = 0`},
}

func TestCommonPhrasingsCompile(t *testing.T) {
	skipIfShort(t)
	for _, p := range phrasings {
		t.Run(p.name, func(t *testing.T) {
			tr := newTrial(t, board+"    "+strings.ReplaceAll(p.body, "\n", "\n    "))
			tr.compare(100, true)
		})
	}
}

func TestOddPhrasingsMeanTheSameCompiled(t *testing.T) {
	skipIfShort(t)
	for _, body := range []string{
		`for v in s.a: s.on[0] = True; s.a[0] = v`,
		`s.n = max(s.tubes[0], key = lambda v: s.tubes[0].pop())`,
		`HEIGHT[s.x][0] = 1`, `WALLS.add(s.at)`, `WALLS.discard((s.x, 9))`, `DIRS.pop(s.face, 0)`, `s.n = PORTALS.setdefault((s.x, s.y), (1, 1))[0]`,
		`a = set([1]); b = a; a |= set([s.x]); s.n = len(b)`,
		`a = {1: 2}; b = a; a |= {s.x: 1}; s.n = len(b)`,
		`a = set([s.x]); a.update(a); s.n = len(a)`,
		`a = set([c for c in s.tubes[0] if c > 1]); s.n = a.pop() + len(a)`,
		"a = [0]\n    while len(a) < s.n % 20: a.append(1)\n    for v in a:\n        s.y = 1 + v\n        if s.on[v]: a.pop()",
		`a = {s.x: 1, s.y: 2}; s.n = len(a)`,
		`a = {1: 2}; [a.pop(k) for k in a]; s.n = 1`,
		`a = [1]; b = dict([(0, a)]); c = dict(k = (a,)); a.append(2); s.n = len(b[0]) + len(c["k"][0])`,
		`a = "a b".split(); a.append(1); s.n = len(a) + len("a b".split())`,
		`a = [[0]] * 2; a[s.x % 2][0] = 5; s.n = a[0][0] + a[1][0]`,
		`s.tubes = [s.tubes[0]] * 4; s.tubes[1][0] = 3`,
		`s.tubes[0] = s.tubes[1]; s.tubes[1][0] = 3`,
		`a = s.a; s.a = range(6); a[0] = 9`,
		"a = [0]; b = a\n    while a[0] < s.n: b[0] += 1; a = [a[0] + 1]; b = a\n    s.n = a[0] // 2",
		"a = [[0], [0]]\n    while a[1][0] < s.n: a[0][0] += 1; a = [[a[1][0] + 1]] * 2\n    s.n = a[0][0] // 2",
		"a = []\n    while len(a) < s.n: a.append(len(a))\n    s.n = sum(a) % 200",
		"a = []\n    while s.n: a = [a]; s.n -= 1\n    s.n = len(a)",
		`s.a[s.x], s.a[s.y] = s.a[s.y], s.a[s.x - 1]`,
		`s.a[s.x] = s.a[s.y]; s.a[s.y] = s.a[s.x]`,
		`a = []; a.append(a); s.n = len(a) + int(a == a)`,
		`a = []; a.append(a); s.tubes = a`,
		`a = []; a.append((a, s.x)); s.n = len(str(a)) + len(set([a]))`,
		`s.n = [f() for f in [lambda: i for i in range(s.x)]][0]`,
		`s.n = len(str(range(0, 10, 3))) + int(range(s.x) == range(1, 2)) + int(s.x * 1.0 in [1, 2, 3]) + int(s.n in [1.0, 7, 150.0])`,
		`s.n = int(s.on[0] in [0, 1, 2]) + int(s.x in (True, 2, 3))`,
		`s.n = int(s.at in range(3))`, `s.n = [1, 2][s.on[0]]`, `s.n = s.a[1 << 32]`, `s.n = range(1 << 40)[s.bits] % 9`,
		`s.n = len(s.a[s.bits:])`, `s.a.insert(s.bits, s.a.pop())`, `s.n = 1 >> s.bits`, `s.n = len([] * s.bits)`,
		`s.n = len([1] * (s.n * 2 - 9)) % 200`, `s.n = sum([i for i in range(s.n * 3, 5, -2)]) % 200`,
		`a = [1] * s.n if s.n < 4 else list(range(s.n % 7)); a.append(2); s.n = a[-1] + a[0] + len(a)`,
		"a = [[0]]\n    while len(a) < s.n % 9: a.append(a[-1])\n    a[-1][0] = 5; s.n = a[0][0]",
		"a = []; b = a\n    for i in range(s.n):\n        b = a if i % 3 else []\n        a = b if i % 2 else [i % 7]\n    a.append(1); s.n = len(b)",
		"d = {}\n    for i in range(s.n): d.setdefault(i % 3, []).append(i)\n    s.n = len(d.get(1, []))",
		"a = set()\n    for i in range(s.n): a.add(i * s.x % 11); a.discard(i % 5)\n    s.n = a.pop() + len(a)",
		"a = [1, 2]\n    for i in range(s.n): a.insert(i % 4 - 2, i); a.pop(i % 3)\n    s.n = a[0]",
		`s.n = sorted([(s.x, None), (s.y, 1)])[0][0]`, `s.n = max([(1, None), (s.x, 2), (s.y, "")])[0]`,
		`s.n = int((s.x, None) <= (s.y, None)) + int([set([s.x])] <= [set([s.y])])`,
		`s.n = [1, 2][int(None <= None)]`, `it(s)`, `s.n = s.x; s = None`, `s.n = len(zip(s.a, range(1 << 40)))`,
	} {
		t.Run(body, func(t *testing.T) { newTrial(t, board+"    "+body).compare(30, false) })
	}
}

func TestTheCornersOfBuiltInsMeanTheSameCompiled(t *testing.T) {
	skipIfShort(t)
	const head = `T = tuple(range(100))
state(n = range(100), w = one_of("x", "y"), text = text_of("ab ", 12), bag = {"a": range(3), "b": range(3)}, far = set_of(range(100000), most = 2))
start(n = 0, w = "x", text = " a ", bag = {"a": 0, "b": 0}, far = set([7]))
move("it", lambda s: it(s))
def it(s):
    `
	for _, body := range []string{
		`s.n = len(T[:s.n + 1]) % 100`, `for k in s.bag: s.bag[k] = 1`, `for k in s.far: s.far.discard(3)`, `for k in s.far: s.far.add(k)`,
		`s.n = enumerate([s.n, s.text], start = 1)[0][0]`, `s.n = sorted([s.n, len(s.far)], key = None)[0]`, `s.n = min([s.n, 3], key = None)`,
		`s.text = s.text.strip("")`, `s.text = s.text.rstrip()`, `s.n = int("a" in s.text.elems())`, `s.n = len(sorted(s.text.elems()))`,
		`a = None if s.n else "x"; require(a); s.w = sorted([a, s.w])[1]`, `s.n = len(set([s.n % 3, 1.0]))`, `s.n = len(dict(entries = [(s.n, 1)]))`,
		`s.n = len("ab" * (s.n * 600)) % 100`, `s.n = len(s.text[s.n % 2 * 20.0:])`, `require(s.n < 50, "%d is over %s" % (s.n * 9999, s.text)); s.n += 1`,
		"a = None\n    if s.n < 3: a = (T[::-1][s.n] > 98 or 'z', 1)\n    for i in range(s.n): a = ('y', i % 2) if s.w == 'y' else a\n    s.n = (s.n + int(a == None)) % 100",
		"if s.n < 3: a = ('abc'[s.n], 1)\n    for i in range(s.n): a = ('y', i % 2)\n    s.n = (s.n + a[1]) % 100",
	} {
		t.Run(body, func(t *testing.T) { newTrial(t, head+body).compare(30, false) })
	}
}

func TestTuplesInTheStateMixWithOthers(t *testing.T) {
	const head = `state(at = (range(4), range(4)), body = list_of((range(4), range(4)), 4), n = range(9))
start(at = (0, 0), body = [], n = 0)
move("it", lambda s: it(s))
def it(s):
    `
	for body, compiles := range map[string]bool{
		`require(s.at not in s.body); s.body.insert(0, (s.n % 4, s.at[1])); s.body = s.body[:4]`: true,
		`x, y = s.at if s.n else (0, 1); s.at = (y, x)`:                                          true, `s.body = sorted(s.body + [s.at])[:4]`: true,
		`a = [None, (1, 2), (3, 3)][s.n % 3] if s.n < 5 else s.at; require(a); s.at = a`: true,
		`a = s.at; a[0] = 1; s.n = s.at[0]`:                                              true, `s.n = int(s.at == [1, 2]) + int(s.at in [[0, 0]] * 9)`: true, `s.n = len(type(s.at))`: true,
		`s.n = len(s.at + (1,))`: false, `s.n = len(s.at[1:] + [1])`: true, `s.n = len("%s" % s.at)`: false, `s.n = int(str([s.at])[1] == "[")`: false,
	} {
		t.Run(body, func(t *testing.T) { newTrial(t, head+body).compare(40, compiles) })
	}
}

func TestWhatOneMoveLearnsDoesNotHoldInTheNext(t *testing.T) {
	newTrial(t, `state(at = range(6))
start(at = 0)
def drive(s, by, distance):
    for _ in range(distance):
        s.at += by
        require(s.at in range(6))
[move(str(by * distance), drive, by, distance) for by in [-1, 1] for distance in range(1, 6)]`).compare(30, true)
}

func TestGuardedMovesCannotFail(t *testing.T) {
	for _, body := range []string{
		`require(s.x < 5); s.x += 1`,
		`if s.x != 1: s.x -= 1`,
		`require(s.x + 2 <= 5 and s.y > 1); s.on[s.x + 2] = s.on[s.y - 2]`,
		`s.on[s.x], s.on[s.y] = s.on[s.y], s.on[s.x]`,
	} {
		if newTrial(t, board+"    "+body).program.Fallible {
			t.Errorf("%s is thought able to fail", body)
		}
	}
}

func TestTheLargestFilesCompile(t *testing.T) {
	skipIfShort(t)
	for name, source := range map[string]string{
		"many moves": `state(x = range(1 << 17))
start(x = 0)
def step(s, by):
    require(s.x + by < 1 << 17)
    s.x += by
[move(str(by), step, by) for by in range(1 << 13)]`,
		"many bits": `state(on = [bool] * 4096)
start(on = [False] * 4096)
def flip(s, i): s.on[i] = not s.on[i]
[move(str(i), flip, i) for i in range(0, 4096, 500)]
goal(lambda s: sum(s.on) == 2)`,
	} {
		t.Run(name, func(t *testing.T) { newTrial(t, source).compare(2, true) })
	}
}

func TestALongConstantLoopStaysALoop(t *testing.T) {
	skipIfShort(t)
	tr := newTrial(t, board+"    for i in range(40000): s.n = (s.n * 3 + s.x) % 199")
	if tr.compare(2, true); len(tr.program.Listing()) > 20000 {
		t.Errorf("its listing has %d bytes", len(tr.program.Listing()))
	}
}

func TestANoticeNamesTheLineOfALambda(t *testing.T) {
	tr := newTrial(t, "state(n = range(1 << 30))\nstart(n = 0)\nmove(\"it\", lambda s: None)\ngoal(lambda s: [1, 2][::s.n])")
	if !strings.Contains(fmt.Sprint(tr.notices), "t.star:4:") {
		t.Errorf("the notices are %q", tr.notices)
	}
}

func TestMovesThatAreTooLongLeaveWorkForTheGoal(t *testing.T) {
	skipIfShort(t)
	tr := newTrial(t, `state(n = range(9))
start(n = 0)
def long(s): s.n = len([0] * 4000000)
[move(str(i), long) for i in range(20)]
goal(lambda s: s.n in [1, 2])`)
	if tr.program.Gaps[tr.Goals[0]].What != "" {
		t.Errorf("the notices are %q", tr.notices)
	}
}
