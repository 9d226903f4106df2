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

func TestRandomProgramsMeanTheSameCompiled(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+seedCount(); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			g := newGenerator(seed)
			newTrial(t, g.program()).compare(40, !g.wild)
		})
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

// compare tries random states. If strict, the interpreter may be needed only for those that fail.
func (t *trial) compare(states int, strict bool) {
	random := rand.New(rand.NewPCG(1, 2))
	keys := t.Layout.Pack(t.Starts[0].Fields)
	for range states - 1 {
		var slots []int64
		for _, f := range t.Layout.Fields {
			slots = appendRandomSlots(slots, f.Domain, random)
		}
		keys = append(keys, t.Layout.Pack(slots)...)
	}
	for _, choice := range backEnds {
		t.use(choice)
		t.compareMoves(keys)
		t.compareFunctions(keys)
	}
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

func failureOf(f func()) *kernel.Failure {
	failed, _ := errors.AsType[*kernel.Failure](halt.Catch(f))
	return failed
}
