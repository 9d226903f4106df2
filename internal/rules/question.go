package rules

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
	"github.com/fewest/fewest/internal/rules/vector"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A pattern with up to this many states is listed, so that a search can start
// from a goal, and an answer can name the avoided states in its way.
const (
	mostListedGoals   = 1 << 8
	mostListedAvoided = 1 << 14
)

// A question is one query on a rule file, and the way in which it is to be searched.
type question struct {
	*rules
	starts       []uint64
	badStart     string // why there are none
	goals, avoid []state.Pattern
	ownGoals     bool // the file's goal functions and estimate apply
	symmetric    bool // canonical applies
	drafts       bool // the starts are left to a drafter
	tolerant     bool // a move that fails is dropped

	listed                    []uint64        // the avoided states
	unlisted                  []state.Pattern // and the patterns of the rest
	goalMatcher, avoidMatcher *vector.Matcher // for the patterns that are not listed
}

// lenient returns the question with failures tolerated.
func (q question) lenient() *question {
	q.tolerant = true
	return &q
}

func (q *question) pose(starts *startList) (*puzzle.Instance, error) {
	for _, pattern := range q.avoid {
		keys, ok := q.Layout.Keys(pattern, mostListedAvoided)
		if q.listed = append(q.listed, keys...); !ok {
			q.unlisted = append(q.unlisted, pattern)
		}
	}
	if err := q.admit(starts); err != nil {
		return nil, err
	}
	if err := q.tryPromises(); err != nil {
		return nil, err
	}
	return q.instance(), nil
}

func (q *question) instance() *puzzle.Instance {
	q.avoidMatcher, q.goalMatcher = vector.NewMatcher(q.Layout, q.unlisted), vector.NewMatcher(q.Layout, q.goals)
	n := &notation{viewer: q.lenient().newMover(context.Background())}
	p := &puzzle.Instance{Notation: n, Diagnosis: diagnosis{notation: n}, Places: q.Places, Removed: q.without, Gauge: q.gauge}
	if q.drafts {
		p.Drafter = q.drafter
	}
	if q.Show != nil {
		p.Notation = illustrated{n}
	}
	p.Starts, p.BadStart, p.Avoid, p.Unproved = q.starts, q.badStart, q.listed, q.unproved()
	if len(p.Starts) == q.Layout.Width && n.viewer.barred(p.Starts)[0] == eval.Yes {
		p.BadStart = "the start " + p.Format(p.Starts) + " is forbidden or avoided"
	}
	targets, listed := q.targets(n.viewer)
	if p.Targets = targets; listed && len(targets) == 0 {
		p.Impossible = "the goal is forbidden or avoided"
	}
	p.Problem, p.Script = *q.complete(p.Problem, listed), tolerance{q, n, func() *kernel.Problem { return q.lenient().complete(p.Problem, listed) }}
	return p
}

type tolerance struct {
	*question
	*notation
	problem func() *kernel.Problem
}

func (t tolerance) Chooses() bool { return t.Script.Chooses }

func (t tolerance) Analyst(p *kernel.Problem) solve.Analyst { return t.analyst(p) }
func (t tolerance) Values(key []uint64) map[string]any      { return t.Layout.Plain(key) }

func (t tolerance) Tolerant() *kernel.Problem { return t.problem() }

// complete gives a problem the question's moves, tests and promises.
func (q *question) complete(p kernel.Problem, listed bool) *kernel.Problem {
	p.Space = kernel.Space{
		Width: q.Layout.Width, Size: q.Layout.Size, Fanout: q.fanout() * q.Layout.Width, Weighted: q.Weighted,
		FreeMoves:  q.Pays || slices.ContainsFunc(q.Moves, func(move script.Move) bool { return move.Cost == 0 }),
		Reversible: q.Reversible > 0 && !q.tolerant, Fallible: (q.program == nil || q.program.Fallible) && !q.tolerant,
		Concurrent: true, Pure: q.program != nil && len(q.program.Gaps) == 0, // the interpreter may print
		Forward: func(ctx context.Context) kernel.Kernel { return q.newMover(ctx) },
	}
	if !listed {
		p.Goal = func(ctx context.Context) kernel.Filter { return q.newMover(ctx).goalsAmong }
	}
	if q.ownGoals && q.Estimate != nil {
		p.Heuristic = kernel.HeuristicFunc(func(ctx context.Context) kernel.Estimator {
			return kernel.Estimator(q.newMover(ctx).evaluator.Estimate).Promised()
		})
	}
	if q.symmetric {
		p.Symmetry = kernel.Canonical(func(ctx context.Context) func([]uint64) { return q.newMover(ctx).represent })
	}
	return &p
}

// targets returns the goals that are not barred, if they can be listed.
func (q *question) targets(viewer *mover) (open []uint64, listed bool) {
	var all []uint64
	listed = !q.ownGoals || len(q.Goals) == 0
	for _, pattern := range q.goals {
		keys, ok := q.Layout.Keys(pattern, mostListedGoals)
		all, listed = append(all, keys...), listed && ok
	}
	verdicts := viewer.barred(all)
	if !listed || slices.Contains(verdicts, eval.Unsure) {
		return nil, false
	}
	for i, v := range verdicts {
		if v == eval.No {
			open = append(open, viewer.key(all, i)...)
		}
	}
	return open, true
}
