package rules

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

const typesHead = `state(n = range(-3, 4), big = range(-(1 << 40), 1 << 40), flag = bool, on = [bool] * 2, w = one_of("a", (1, 2)))
start(n = 1, big = 1 << 35, flag = True, on = [True, True], w = "a")
def count(*rest, k = 0): return len(rest)
def it(s):
    `

// atStart returns what a goal with some body makes of the start, having held it against the compiled one.
func atStart(t *testing.T, head, body string) (string, *trial) {
	t.Helper()
	tr := newTrial(t, head+body+"\ngoal(it)")
	if !strings.Contains(body, "range(60)") { // those take long to fail
		tr.compare(30, false)
	}
	holds, err := tr.in.Test(tr.Goals[0], tr.Layout.Pack(tr.Starts[0].Fields))
	if err != nil {
		return err.Error(), tr
	}
	return fmt.Sprint(holds), tr
}

func TestTestsThatHoldAndCompile(t *testing.T) {
	for _, body := range []string{
		`return s.big in range(1 << 40)`, `return -s.big in range(0, -(1 << 40), -2)`, `return s.big + 1 not in range(0, 1 << 40, 2)`,
		`return s.n in range(-(1 << 61), 1 << 61)`, `return s.big not in range(s.big)`,
		`xs = [1, 2, 3]; return count(*xs, **{"k": xs.pop()}) == 2`,
		`return s.on == [True, True]`, `return s.flag != 2`, `return s.flag in (1, True) or True`, `return s.on != [1, 2]`,
		`return (s.n, s.flag) in [(1, True), (2, False), (3, True)]`, `return {(1, True): 5, (0, False): 6, (2, True): 7}.get((s.n, s.flag))`,
		`return s.on < [True, True, False] and not s.on > s.on`, `return s.w != [1, 3]`,
	} {
		t.Run(body, func(t *testing.T) {
			if got, tr := atStart(t, typesHead, body); got != "true" || len(tr.notices) > 0 {
				t.Errorf("got %s, and the notices %q", got, tr.notices)
			}
		})
	}
}

func TestTestsAtTheEdges(t *testing.T) {
	skipIfShort(t)
	const unlike, heavy, deep = ":5: True never equals 1;", "more than a million items", "nested more than 1,000 deep"
	const doubled, nested = "t = (s.n,)\n    for i in range(60): t = (t, t)\n    ", "t = (s.n,)\n    for i in range(600): t = ((t,),)\n    "
	cases := map[string]string{
		`return -0.5 in range(3)`: "false", `return s.n / 2 not in range(3)`: "true", `return s.n / 1 in range(3)`: "true",
		`return float("nan") in range(3) or float("inf") in range(3) or 1 << 70 in range(3)`: "false",
		`return (1 << 63) - 1 in range(-5, 5, 2)`:                                            "false",
		`return 0 in range(-(1 << 62), (1 << 62) + s.n)`:                                     "less than 2^63 apart",
		`return s.flag in range(2)`:                                                          "requires integer",

		`return s.flag == 1`: unlike, `return s.flag != 1`: unlike, `return s.flag in [1, 2, 3]`: unlike, `return s.flag not in (1,)`: unlike,
		`return s.flag in {1: 2, 3: 4, 5: 6}`: unlike, `return s.flag in set([1, 2, 3])`: unlike, `return {1: 2}.get(s.flag)`: unlike,
		`return [0, 1].index(s.flag)`: unlike, `return s.flag == 1.0`: "never equals 1.0", `return s.n in [True, None, "a"]`: "1 never equals True",
		`return s.on == [1, 1]`: "[True,True] never equals [1,1]", `return 1 in s.on`: "never equals", `return [(s.flag,)] == [(1,)]`: "never equals",
		`return {"a": s.flag} == {"a": 1}`: "never equals", `return tuple(s.on) in set([(1, 1), (2, 2), (3, 3)])`: "never equals",
		`return s.on == (True, True)`: "never equals (True,True)", `return [s.n, 2] in [(1, 2), (3, 4), (5, 6)]`: "never equals",
		`return s.on in {(True, True): 1}`: "write tuple(xs)",

		doubled + "return t == t": "nested 10 deep", doubled + "return sorted([t, t])": "nested 10 deep",
		doubled + "return str(t)": "4 million items", nested + "return str(t)": "more than 64 deep", nested + `return "%s" % t`: "more than 64 deep",
	}
	for _, use := range []string{
		"{t: 1}", "{}[t]", "t in {1: 2}", "t not in set([1])", "set([t])", "dict([(t, 1)])", "{k: 1 for k in [t]}", "{}.get(t)", "set().add(t)",
		"set().union([t])", "{}.update([[t, 1]])", `getattr({}, "setdefault")(t)`, "[f(t) for f in [{}.pop]]",
	} {
		cases[doubled+"return "+use], cases[nested+"return "+use] = heavy, deep
	}
	for body, want := range cases {
		t.Run(body, func(t *testing.T) {
			if got, _ := atStart(t, typesHead, body); !strings.Contains(got, want) {
				t.Errorf("got %s, want %s", got, want)
			}
		})
	}
}

func TestAChoiceMayTellBoolsFromNumbers(t *testing.T) {
	const head = "state(m = one_of(0, 1, True, False))\nstart(m = True)\ndef it(s):\n    "
	if got, tr := atStart(t, head, "return s.m != 1 and s.m not in [0, 1, 2] and s.m == True"); got != "true" || len(tr.notices) > 0 {
		t.Errorf("got %s, and the notices %q", got, tr.notices)
	}
}

func TestAHeavyTupleIsNoChoice(t *testing.T) {
	tr := newTrial(t, typesHead+"for i in range(60): s.w = (s.w, s.w)\nmove('it', it)")
	if err := slices.Collect(tr.in.Tries(&tr.Moves[0], tr.Layout.Pack(tr.Starts[0].Fields)))[0].Err; err == nil || !strings.Contains(err.Error(), ":5: this hashes") {
		t.Errorf("got %v", err)
	}
}

func TestAWideComparisonCanBeStopped(t *testing.T) {
	for _, use := range []string{"t == t", "t < t", "t in [t]", "[t].index(t)", "max(t, t)", "sorted([1, 2], key = lambda i: t)"} {
		tr := newTrial(t, typesHead+"t = [0]\n    for i in range(8): t = [t, t, t, t, t, t, t, t, t, t]\n    return "+use+"\nshow(it)")
		ctx, stop := context.WithCancelCause(t.Context())
		stop(errors.New("time is up"))
		if _, err := tr.NewInterpreter(ctx).Picture(tr.Layout.Pack(tr.Starts[0].Fields)); err == nil || !strings.Contains(err.Error(), ":7: time is up") {
			t.Errorf("%s: got %v", use, err)
		}
	}
}
