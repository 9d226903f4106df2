package rules

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/backend"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

var (
	firstSeed = flag.Uint64("first-seed", 0, "the first random rule program")
	seeds     = flag.Uint64("seeds", 30, "how many random rule programs to try")
)

func seedCount() uint64 {
	if testing.Short() {
		return *seeds / 6
	}
	return *seeds
}

// The race detector runs the short tests, at several times the cost.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long, and shares no work between cores that other tests do not")
	}
}

func TestRandomProgramsMeanTheSameCompiled(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+seedCount(); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := newGenerator(seed)
			newTrial(t, g.program()).compare(40, !g.wild)
		})
	}
}

// Compiled code hands a move to the interpreter if any try fails, which is no reason to call it slow.
func TestALaterTryThatFailsGetsNoNotice(t *testing.T) {
	newTrial(t, `
state(a = range(4))
start(a = 0)
def step(s):
    s.a += choose([0, 1, 2])
move("step", step)
`).compare(8, true)
}

// Random programs mostly have loops. Here each role has columns, in keys of one word and of two, and fails on some states.
func TestColumnsMeanTheSameInEachRole(t *testing.T) {
	for _, size := range []string{"9", "1 << 28"} {
		tr := newTrial(t, "N = "+size+`
state(a = range(N), b = range(N), c = range(N))
start(a = 1, b = 1, c = 1)
goal(lambda s: s.a // s.b == 0)
goal(lambda s: s.c % 3 == 1)
forbid(lambda s: s.b % s.c == 1)
estimate(lambda s: s.c // s.a)
def turn(s, by):
    s.a, s.b, s.c = s.b, s.c, (s.a // s.b + by) % N
move("up", turn, 1, cost = 2)
move("down", turn, -1)
def in_order(s):
    s.a, s.b, s.c = min(s.a, s.b), max(s.a, s.b), s.a % s.c
canonical(in_order)
`)
		if tr.compare(40, true); strings.Contains(tr.program.Explain(), "not columns") {
			tr.fail("%s", tr.program.Explain())
		}
	}
}

// A trial holds a file's compiled rules against its interpreter.
type trial struct {
	*testing.T
	*rules
	source  string
	backEnd backend.Choice // the one on trial
	notices []string
	in      *script.Interpreter
}

func newTrial(t *testing.T, source string) *trial {
	t.Helper()
	tr := &trial{T: t, source: source}
	p, err := load(&puzzle.Spec{
		Name: "t.star", Files: map[string][]byte{"t.star": []byte(source)},
		Notify: func(told error) {
			tr.notices = append(tr.notices, told.Error())
		},
	})
	if err != nil {
		tr.fail("%v", err)
	}
	tr.rules = p.(*rules)
	tr.in = tr.NewInterpreter(context.Background())
	return tr
}

func (t *trial) fail(format string, args ...any) {
	t.Helper()
	t.Fatalf("%s: %s\n%.6000s", t.backEnd, fmt.Sprintf(format, args...), t.source)
}

const interpreted backend.Choice = "interpreter"

var backEnds = []backend.Choice{interpreted, backend.VM, backend.Native, backend.Columns}

// use puts a back end on trial.
func (t *trial) use(choice backend.Choice) {
	if t.backEnd = choice; t.program == nil {
		t.fail("it is not compiled: %q", t.notices)
	}
	t.program.Use(choice)
	if choice == backend.Columns && strings.Contains(t.program.Explain(), "fault") {
		t.fail("%s", t.program.Explain())
	}
}

func (t *trial) mover(tolerant bool) *mover {
	m := (&question{rules: t.rules, ownGoals: true, tolerant: tolerant}).newMover(t.Context())
	if t.backEnd == interpreted {
		m.evaluator = &eval.Interpreter{Script: t.Script, Ctx: t.Context(), Tolerant: tolerant, Used: func(*script.Call) {}}
	}
	return m
}

// randomKeys returns the start and then random states.
func (t *trial) randomKeys(states int, random *rand.Rand) []uint64 {
	keys := t.Layout.Pack(t.Starts[0].Fields)
	for range states - 1 {
		var slots []int64
		for _, f := range t.Layout.Fields {
			slots = appendRandomSlots(slots, f.Domain, random)
		}
		keys = append(keys, t.Layout.Pack(slots)...)
	}
	return keys
}

// compare tries random states. If strict, the interpreter may be needed only for those that fail.
func (t *trial) compare(states int, strict bool) {
	keys := t.randomKeys(states, rand.New(rand.NewPCG(1, 2)))
	for _, choice := range backEnds {
		t.use(choice)
		t.compareMoves(keys)
		t.compareFunctions(keys)
	}
	t.compareBatches(keys)
	for _, notice := range t.notices {
		if strict || strings.Contains(notice, "fault") {
			t.fail("%s", notice)
		}
	}
}

func appendRandomSlots(slots []int64, d *state.Domain, random *rand.Rand) []int64 {
	switch {
	case d.Kind == state.Int:
		n := []int64{0, 1, -7, math.MaxInt64, math.MinInt64, random.Int64N(9), random.Int64N(9)}[random.IntN(7)]
		return append(slots, n>>32+1<<31, n&(1<<32-1))
	case d.Kind == state.ListOf || d.Kind == state.Text || d.Kind == state.Set || d.Kind == state.BitSet:
		return appendRandomCollection(slots, d, random)
	case d.Kind == state.Permutation:
		for _, n := range random.Perm(d.Slots) {
			slots = append(slots, int64(n))
		}
	case len(d.Items) > 0:
		for _, item := range d.Items {
			slots = appendRandomSlots(slots, item, random)
		}
	default:
		slots = append(slots, []int64{0, d.Size - 1, random.Int64N(d.Size), random.Int64N(d.Size)}[random.IntN(4)])
	}
	return slots
}

func appendRandomCollection(slots []int64, d *state.Domain, random *rand.Rand) []int64 {
	list, set, text := starlark.NewList(nil), new(starlark.Set), ""
	for range random.IntN(min(d.Most, 6) + 1) {
		item := d.Of.Value(appendRandomSlots(nil, d.Of, random))
		if pair, ok := item.(*starlark.List); ok && d.Kind != state.ListOf {
			item = starlark.Tuple(slices.Collect(pair.Elements()))
		}
		letter, _ := item.(starlark.String)
		_, _, text = list.Append(item), set.Insert(item), text+string(letter)
	}
	encoded := make([]int64, d.Slots)
	v := map[state.Kind]starlark.Value{state.ListOf: list, state.Text: starlark.String(text), state.Set: set, state.BitSet: set}[d.Kind]
	if err := d.Encode(encoded, v); err != nil {
		panic(err)
	}
	return append(slots, encoded...)
}

// firstTest returns the verdict of the first test that holds or fails.
func (t *trial) firstTest(calls []*script.Call, key []uint64) (eval.Verdict, *script.Error) {
	for _, call := range calls {
		if holds, err := t.in.Test(call, key); err != nil {
			return eval.Unsure, err
		} else if holds {
			return eval.Yes, nil
		}
	}
	return eval.No, nil
}

func (t *trial) compareMoves(keys []uint64) {
	m, wary := t.mover(true), t.mover(false)
	var want, got []string
	edge := func(from, move int, to []uint64, cost int64) string {
		return fmt.Sprintf("%04d %s: %s to %s %x for %d", from, t.Moves[move].Name, t.Layout.Format(m.key(keys, from)), t.Layout.Format(to), to, cost)
	}
	for from := range len(keys) / m.width {
		var errs []string
		for move := range t.Moves {
			for try := range t.in.Tries(&t.Moves[move], m.key(keys, from)) {
				barred, err := eval.Yes, try.Err
				if try.To != nil {
					barred, err = t.firstTest(t.Forbids, try.To)
				}
				if err != nil {
					errs = append(errs, err.Error())
				} else if barred == eval.No {
					want = append(want, edge(from, move, try.To, max(try.Cost*prog.Bit(t.Weighted), prog.Bit(!t.Weighted))))
				}
			}
		}
		failed := failureOf(func() { wary.Next(nil, m.key(keys, from)) })
		if failed == nil && errs != nil || failed != nil && !slices.Contains(errs, failed.Error()) {
			t.fail("at %s the moves fail with %v, want one of %q", t.Layout.Format(m.key(keys, from)), failed, errs)
		}
	}
	edges := kernel.Edges{WantMoves: true}
	m.Edges(&edges, keys)
	for i, from := range edges.From {
		got = append(got, edge(int(from), int(edges.Move[i]), m.key(edges.To, i), edges.CostOf(i)))
	}
	// The steps from any one state must keep their order.
	slices.SortStableFunc(got, func(a, b string) int { return strings.Compare(a[:4], b[:4]) })
	for i := range max(len(got), len(want)) {
		if g, w := append(got, "nothing")[i], append(want, "nothing")[i]; g != w {
			t.fail("got  %s\nwant %s", g, w)
		}
	}
	if !slices.Equal(m.Next(nil, keys), edges.To) {
		t.fail("Next and Edges differ")
	}
}

func (t *trial) compareFunctions(keys []uint64) {
	m := t.mover(false)
	for key := range slices.Chunk(keys, m.width) {
		check := func(role string, want any, err *script.Error, compiled func() any) {
			var got any
			if failed := failureOf(func() { got = compiled() }); failed != nil {
				got = failed
			}
			if err != nil {
				want = err
			}
			if fmt.Sprint(got) != fmt.Sprint(want) {
				t.fail("at %s, %s is %v, want %v", t.Layout.Format(key), role, got, want)
			}
		}
		isGoal, err := t.firstTest(t.Goals, key)
		check("goal", isGoal == eval.Yes, err, func() any { return len(m.goalsAmong(nil, key)) > 0 })
		if t.Estimate != nil {
			guess, err := t.in.Guess(key)
			check("estimate", guess, err, func() any { return m.evaluator.Estimate(nil, key)[0] })
		}
		if t.Canonical != nil {
			representative, err := t.in.Representative(key)
			check("canonical", representative, err, func() any {
				changed := slices.Clone(key)
				m.represent(changed)
				return changed
			})
		}
	}
}

// compareBatches tries the functions on many states at once, some of which may fail, and with columns racing machine code.
func (t *trial) compareBatches(keys []uint64) {
	const copies = 3
	results := func(m *mover, keys []uint64) (all [4][]uint64) {
		all[0] = m.goalsAmong(nil, keys)
		for _, v := range m.barred(keys) {
			all[1] = append(all[1], uint64(v))
		}
		if t.Estimate != nil {
			for _, guess := range m.evaluator.Estimate(nil, keys) {
				all[2] = append(all[2], uint64(guess))
			}
		}
		if t.Canonical != nil {
			all[3] = slices.Clone(keys)
			m.represent(all[3])
		}
		return all
	}
	t.use(interpreted)
	want := results(t.mover(true), keys)
	t.use(backend.ByCost)
	m := t.mover(true)
	for range 2 { // one heat
		for role, got := range results(m, slices.Repeat(keys, copies)) {
			if !slices.Equal(got, slices.Repeat(want[role], copies)) {
				t.fail("a batch gives %x, want %x, %d times over", got, want[role], copies)
			}
		}
	}
}

func failureOf(f func()) *kernel.Failure {
	failed, _ := errors.AsType[*kernel.Failure](halt.Catch(f))
	return failed
}
