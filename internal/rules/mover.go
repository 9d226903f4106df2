package rules

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A mover is one worker's kernel, tests and estimator for a question.
type mover struct {
	*question
	evaluator eval.Evaluator
	width     int

	fitsGoal, fitsAvoided func([]eval.Verdict, []uint64)
	steps                 kernel.Edges
	verdicts              []eval.Verdict
}

func (q *question) newMover(ctx context.Context) *mover {
	m := &mover{question: q, width: q.Layout.Width, fitsGoal: q.goalMatcher.Bind(), fitsAvoided: q.avoidMatcher.Bind()}
	interpreter := &eval.Interpreter{Script: q.Script, Ctx: ctx, Tolerant: q.tolerant, Used: q.noteUse}
	if m.evaluator = interpreter; q.program != nil {
		m.evaluator = q.newEvaluator(interpreter)
	}
	return m
}

func (m *mover) key(keys []uint64, i int) []uint64 { return keys[i*m.width : (i+1)*m.width] }

func (m *mover) Next(dst, keys []uint64) []uint64 {
	m.steps.To = dst
	m.expand(eval.Steps{Edges: &m.steps}, keys)
	return m.steps.To
}

func (m *mover) Edges(dst *kernel.Edges, keys []uint64) {
	m.expand(eval.Steps{Edges: dst, Tracked: true}, keys)
}

// successors returns the keys one move from keys; steps then describes them.
func (m *mover) successors(keys []uint64) []uint64 {
	m.steps.Reset()
	m.steps.To, m.steps.WantMoves = nil, true
	m.Edges(&m.steps, keys)
	return m.steps.To
}

// expand makes the moves, and drops what is barred.
func (m *mover) expand(dst eval.Steps, keys []uint64) {
	before := len(dst.To)
	if m.evaluator.Moves(dst, keys); len(m.Forbids) == 0 && m.avoidMatcher == nil {
		return
	}
	verdicts := m.barred(dst.To[before:])
	if dst.To = dropBarred(dst.To, verdicts, m.width); dst.Tracked {
		dst.From, dst.Move, dst.Cost = dropBarred(dst.From, verdicts, 1), dropBarred(dst.Move, verdicts, 1), dropBarred(dst.Cost, verdicts, 1)
	}
}

// dropBarred filters the last items of a list, if it is in use. It does not branch on a verdict, which is hard to predict.
func dropBarred[T any](list []T, verdicts []eval.Verdict, width int) []T {
	if len(list) == 0 {
		return list
	}
	from := len(list) - len(verdicts)*width
	to := from
	for _, v := range verdicts {
		list[to] = list[from]
		for word := 1; word < width; word++ {
			list[to+word] = list[from+word]
		}
		from, to = from+width, to+width*int(prog.Bit(v == eval.No))
	}
	return list[:to]
}

func (m *mover) noVerdicts(keys []uint64) []eval.Verdict {
	n := len(keys)
	if m.width > 1 { // a division shows in a search of thin layers
		n /= m.width
	}
	m.verdicts = slices.Grow(m.verdicts[:0], n)[:n]
	clear(m.verdicts)
	return m.verdicts
}

// goalsAmong is the question's kernel.Filter.
func (m *mover) goalsAmong(dst, keys []uint64) []uint64 {
	verdicts := m.noVerdicts(keys)
	if m.ownGoals {
		m.evaluator.Test(verdicts, eval.Goals, keys)
	}
	if len(m.goals) > 0 {
		m.fitsGoal(verdicts, keys)
	}
	for i, v := range verdicts {
		if v == eval.Yes {
			dst = append(dst, m.key(keys, i)...)
		}
	}
	return dst
}

// barred returns, for each key, whether it is forbidden or fits an avoided pattern. It is valid until the next test.
func (m *mover) barred(keys []uint64) []eval.Verdict {
	verdicts := m.noVerdicts(keys)
	m.evaluator.Test(verdicts, eval.Forbids, keys)
	m.fitsAvoided(verdicts, keys)
	return verdicts
}

func (m *mover) represent(keys []uint64) { m.evaluator.Represent(keys) }
