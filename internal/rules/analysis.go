package rules

import (
	"context"
	"sync"

	"github.com/fewest/fewest/internal/derive"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/model"
	"github.com/fewest/fewest/internal/rules/vector"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
	"github.com/fewest/fewest/internal/task"
)

// An analysis is a question as derive.Rules.
type analysis struct{ *question }

// analyses is what those of one file share.
type analyses struct {
	record           derive.Record
	repacking        sync.Once
	packer, unpacker *vector.Repacker
}

// analyst returns one for a problem of the question's, or nil if nothing is to be compiled.
func (q *question) analyst(p *kernel.Problem) solve.Analyst {
	if q.program == nil {
		return nil
	}
	explain := q.spec.Derived
	if q.spec.Switch("explain") {
		explain = func(found string) { q.spec.Notice("%s", found) }
	}
	return derive.New(p, &analysis{q}, &q.analyses.record, explain)
}

func (a *analysis) Model(work *task.Work, starts, samples []uint64) (*task.Task, error) {
	return model.Build(work, a.Script, model.Query{Starts: starts, Samples: samples, Goals: a.goals, Avoid: a.avoid, OwnGoals: a.ownGoals})
}

func (a *analysis) Packer() derive.Converter   { return a.repackers().packer.Bind() }
func (a *analysis) Unpacker() derive.Converter { return a.repackers().unpacker.Bind() }

func (r *rules) repackers() *analyses {
	r.analyses.repacking.Do(func() {
		sparse := r.Layout.Sparse()
		r.analyses.packer, r.analyses.unpacker = vector.NewRepacker(r.Layout, sparse), vector.NewRepacker(sparse, r.Layout)
	})
	return &r.analyses
}

func (a *analysis) Allowed(ctx context.Context) kernel.Filter {
	m := a.lenient().newMover(ctx) // a forbid can fail only on a state that is out of reach
	return func(dst, keys []uint64) []uint64 {
		for i, verdict := range m.barred(keys) {
			if verdict == eval.No {
				dst = append(dst, m.key(keys, i)...)
			}
		}
		return dst
	}
}
