package rules

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A mover is one worker's kernel, tests and estimator for a question.
type mover struct {
	*question
	evaluator eval.Evaluator
	width     int

	fitsGoal, fitsAvoided func([]eval.Verdict, []uint64)
	steps                 eval.Steps
	verdicts              []eval.Verdict
}

func (q *question) newMover(ctx context.Context) *mover {
	m := &mover{question: q, width: q.Layout.Width, fitsGoal: q.goalMatcher.Bind(), fitsAvoided: q.avoidMatcher.Bind()}
	interpreter := &eval.Interpreter{Script: q.Script, Ctx: ctx, Tolerant: q.tolerant, Used: q.noteUse}
	if m.evaluator = interpreter; q.program != nil {
		m.evaluator = q.program.NewEvaluator(interpreter)
	}
	return m
}

func (m *mover) key(keys []uint64, i int) []uint64 { return keys[i*m.width : (i+1)*m.width] }

func (m *mover) Next(dst, keys []uint64) []uint64 { return m.expand(dst, keys, false) }

func (m *mover) Edges(dst *kernel.Edges, keys []uint64) {
	dst.To = m.expand(dst.To, keys, true)
	dst.From, dst.Cost = appendNarrowed(dst.From, m.steps.From), append(dst.Cost, m.steps.Cost...)
	if dst.WantMoves {
		dst.Move = appendNarrowed(dst.Move, m.steps.Move)
	}
}

func appendNarrowed(dst []int32, words []uint64) []int32 {
	n := len(dst)
	dst = slices.Grow(dst, len(words))[:n+len(words)]
	for i, word := range words {
		dst[n+i] = int32(word)
	}
	return dst
}

// successors returns the keys one move from keys; steps then describes them.
func (m *mover) successors(keys []uint64) []uint64 { return m.expand(nil, keys, true) }

// cost returns that of one of the steps.
func (m *mover) cost(step int) int64 {
	if m.Weighted {
		return m.steps.Cost[step]
	}
	return 1
}

// expand makes the moves, and drops what is barred.
func (m *mover) expand(dst, keys []uint64, tracked bool) []uint64 {
	s := &m.steps
	s.To, s.From, s.Move, s.Cost, s.Tracked = dst, s.From[:0], s.Move[:0], s.Cost[:0], tracked
	if m.evaluator.Moves(s, keys); len(m.Forbids) == 0 && m.avoidMatcher == nil {
		return s.To
	}
	found, kept := s.To[len(dst):], 0
	for i, v := range m.barred(found) {
		if v != eval.No {
			continue
		}
		for word := range m.width {
			found[kept*m.width+word] = found[i*m.width+word]
		}
		if tracked {
			s.From[kept], s.Move[kept] = s.From[i], s.Move[i]
		}
		if len(s.Cost) > 0 {
			s.Cost[kept] = s.Cost[i]
		}
		kept++
	}
	if tracked {
		s.From, s.Move, s.Cost = s.From[:kept], s.Move[:kept], s.Cost[:min(kept, len(s.Cost))]
	}
	return s.To[:len(dst)+kept*m.width]
}

func (m *mover) noVerdicts(keys []uint64) []eval.Verdict {
	m.verdicts = slices.Grow(m.verdicts[:0], len(keys))[:len(keys)/m.width]
	clear(m.verdicts)
	return m.verdicts
}

// goalsAmong is the question's kernel.Filter.
func (m *mover) goalsAmong(dst, keys []uint64) []uint64 {
	verdicts := m.noVerdicts(keys)
	if m.ownGoals {
		m.evaluator.Test(verdicts, eval.Goals, keys)
	}
	m.fitsGoal(verdicts, keys)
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
