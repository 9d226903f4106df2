// Package derive proves from a puzzle's rules what its author need not promise: the
// backward moves, a symmetry, a heuristic, and sometimes that there is no solution.
//
// It works on a task, which is a model of the rules. Samples of play say what is worth trying, and prove nothing.
package derive

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/derive/pdb"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/task"
)

// Rules are the code behind a problem.
type Rules interface {
	// Model returns the reduced task for some starts, or says what stands in the way. It halts if the work runs out.
	Model(work *task.Work, starts, samples []uint64) (*task.Task, error)
	// Packer returns one worker's function from keys to packed states of the task, and Unpacker the other way.
	Packer() Converter
	Unpacker() Converter
	// Allowed returns one worker's test for states that are not forbidden.
	Allowed(context.Context) kernel.Filter
}

// A Converter returns states in another form. They are valid until its next call, and may be those that it was given.
type Converter func(states []uint64) []uint64

// An Analyst works on one problem, in stages. A stage that runs out of work is tried again at the next call.
type Analyst struct {
	problem *kernel.Problem // with all that has been derived but the heuristic; it is replaced, never changed
	given   *kernel.Problem
	rules   Rules
	record  *Record
	explain func(string) // may be nil

	ended    map[stage]bool
	steps    int64 // that are left of this call's
	raced    bool  // the search has earned rivals
	gained   bool  // and has been offered one with no heuristic
	samples  []uint64
	task     *task.Task
	tables   *pdb.Heuristic
	commute  [][]bool
	treelike bool
	oneWay   *kernel.OneWayError
	why      string // there is no solution
}

type stage string

const (
	modelling  stage = "a model"
	reversing  stage = "reverse moves"
	invariants stage = "invariants"
	symmetry   stage = "symmetry"
	pruning    stage = "move pruning"
	patterns   stage = "patterns"
	databases  stage = "pattern databases"
)

// New returns an analyst that has done nothing yet. It tells explain, unless that is nil, what it finds.
func New(p *kernel.Problem, rules Rules, record *Record, explain func(string)) *Analyst {
	return &Analyst{problem: p, given: p, rules: rules, record: record, explain: explain, ended: map[stage]bool{}}
}

// run runs a stage unless it has ended before, with one part in so many of the steps that are left. The stage returns what it found, for people.
func (a *Analyst) run(ctx context.Context, s stage, parts int64, do func(*task.Work) string) {
	steps := a.steps / parts
	if a.ended[s] || steps <= 0 {
		return
	}
	began, found := time.Now(), ""
	defer func() {
		// The search can go on as it was, so a fault here costs only speed.
		if fault := recover(); fault != nil {
			a.ended[s] = true
			a.note(s, began, fmt.Sprintf("none, as the analysis has a fault with these rules (%v)", fault))
		}
	}()
	work := &task.Work{Ctx: ctx, Left: steps}
	err := halt.Catch(func() { found = do(work) })
	a.steps -= steps - max(work.Left, 0)
	if a.ended[s] = !errors.Is(err, task.ErrTooHard); err != nil {
		found = "none, as " + err.Error()
	}
	if ctx.Err() == nil {
		a.note(s, began, found)
	}
}

func (a *Analyst) note(s stage, began time.Time, found string) {
	if a.explain != nil {
		a.explain(fmt.Sprintf("deriving %s (%.1f ms): %s", s, time.Since(began).Seconds()*1000, found))
	}
}

const (
	// Reverse moves or a symmetry save most of a search, so then the analysis may take several times its steps.
	gainedSteps = 3
	// Until then, patterns are sought only once there are steps for their first tables too.
	firstTablesSteps = 1 << 22
)

// Rivals implements solve.Analyst.
func (a *Analyst) Rivals(ctx context.Context, steps int64) iter.Seq[*kernel.Problem] {
	return func(yield func(*kernel.Problem) bool) {
		before := a.problem
		a.raced = a.raced || steps > 0
		if a.reverse(ctx, steps); a.task == nil {
			return
		}
		a.run(ctx, symmetry, 2, a.findSymmetry)
		if a.gained = a.gained || a.problem != before; a.gained {
			a.steps = gainedSteps * steps
		}
		if a.run(ctx, invariants, 3, a.findInvariant); a.why != "" {
			halt.With(control.ErrImpossible)
		}
		if !yield(a.problem) {
			return
		}
		if !a.gained {
			a.steps -= firstTablesSteps
		}
		if a.run(ctx, patterns, 1, a.findPatterns); a.tables != nil {
			a.run(ctx, pruning, 1, a.findCommuting)
			yield(a.guided())
		}
	}
}

// So that it can explain, an analysis that the search did not earn is given this many steps, and where rules are slow, this long.
const explainSteps, explainTime = 1 << 27, 10 * time.Second

// Conclude implements solve.Analyst.
func (a *Analyst) Conclude(ctx context.Context) string {
	if a.why == "" && a.tables != nil {
		a.why = a.whyStuck()
	}
	why := a.why
	if a.explain != nil && ctx.Err() == nil && !a.raced && (!a.ended[modelling] || a.task != nil) {
		a.explain("the search ended before it had earned an analysis; a longer one would have had this")
		ctx, cancel := context.WithTimeout(ctx, explainTime)
		defer cancel()
		_ = halt.Catch(func() { _ = slices.Collect(a.Rivals(ctx, explainSteps)) }) // it halts only with a proof, which it has told of
		if ctx.Err() != nil {
			a.explain("there was no time for the rest of it")
		}
	}
	return why
}

func (a *Analyst) findModel(work *task.Work) string {
	// A rule that fails here would stand in the way anyhow.
	if a.samples == nil && halt.Catch(func() { a.samples = walk(work.Ctx, a.given) }) != nil {
		return "none, as a rule can fail"
	}
	t, err := a.rules.Model(work, a.given.Starts, a.samples)
	if err != nil {
		return "none, as " + err.Error()
	}
	a.task = t
	found := phrase.Count(len(t.Variables), "variable") + " and " + phrase.Count(len(t.Operators), "case") + " of moves"
	if t.Rough != "" {
		return found + "; not exact, as " + t.Rough
	}
	return found + ", exact"
}

// Samples are the ends of so many random walks, each of this many steps or one more.
const walks, walkSteps = 48, 64

func walk(ctx context.Context, p *kernel.Problem) (keys []uint64) {
	random, moves := rand.New(rand.NewPCG(0, 0)), p.Forward(ctx)
	for range walks {
		keys = append(keys, p.Starts[random.IntN(len(p.Starts)/p.Width)*p.Width:][:p.Width]...)
	}
	var e kernel.Edges
	for step := range walkSteps + 1 {
		e.Reset()
		kernel.ListEdges(&e, moves, keys, p.Width)
		order, ends := e.BySource(walks)
		for i, first := 0, int32(0); i < walks; i, first = i+1, ends[i] {
			if ends[i] > first && (step > 0 || i%2 == 0) {
				copy(keys[i*p.Width:], e.To[int(order[first+random.Int32N(ends[i]-first)])*p.Width:][:p.Width])
			}
		}
	}
	return keys
}

// statesOf returns keys as states of a task.
func (a *Analyst) statesOf(t *task.Task, keys []uint64) (states [][]uint8) {
	for packed := range slices.Chunk(a.rules.Packer()(keys), t.Width) {
		states = append(states, t.Unpack(nil, packed))
	}
	return states
}

// keysOf returns states of the task as keys.
func (a *Analyst) keysOf(states ...[]uint8) []uint64 {
	var packed []uint64
	for _, state := range states {
		packed = a.task.Pack(packed, state)
	}
	return a.rules.Unpacker()(packed)
}
