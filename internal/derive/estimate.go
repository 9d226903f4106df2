package derive

import (
	"context"
	"time"

	"github.com/fewest/fewest/internal/derive/pdb"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/task"
)

func (a *Analyst) findPatterns(work *task.Work) string {
	if a.tables = pdb.New(work, a.task, a.statesOf(a.task, a.samples)); a.tables == nil {
		return "none, as no few variables say much of the cost that remains"
	}
	// Permutations are too many to store, so IDA* suits them unless it would come to each by many ways.
	a.treelike = len(a.task.Groups) > 0 && !a.given.Weighted && !pathsMerge(work.Ctx, a.given, a.samples)
	return a.tables.Scheme()
}

// guided returns the problem with the pattern databases for its heuristic.
func (a *Analyst) guided() *kernel.Problem {
	p := *a.problem
	p.Heuristic, p.Treelike, p.Commute = estimate{a}, a.treelike, a.commute
	if a.given.Heuristic == nil {
		p.Unproved, p.Fallible = p.Unproved&^kernel.Admissible, false
	}
	return &p
}

// An estimate is the greater of the tables' and the author's own.
type estimate struct{ *Analyst }

// Estimator implements kernel.Heuristic.
func (e estimate) Estimator(ctx context.Context) kernel.Estimator {
	pack, tables := e.rules.Packer(), e.tables.Estimator()
	derived := func(dst []int64, keys []uint64) []int64 { return tables(dst, pack(keys)) }
	if e.given.Heuristic == nil {
		return derived
	}
	own, given := e.given.Heuristic.Estimator(ctx), []int64(nil)
	return func(dst []int64, keys []uint64) []int64 {
		first := len(dst)
		dst, given = derived(dst, keys), own(given[:0], keys)
		for i, h := range given {
			dst[first+i] = max(dst[first+i], h)
		}
		return dst
	}
}

// Refine implements kernel.Refiner.
func (e estimate) Refine(ctx context.Context, effort kernel.Effort) {
	if e.tables.IsDue(effort) {
		if began := time.Now(); e.tables.Grow(ctx, effort) {
			e.note(databases, began, e.tables.String())
		}
	}
}

// whyStuck returns a reason if the tables show that every start is a dead end.
func (a *Analyst) whyStuck() (why string) {
	for _, start := range a.task.Starts {
		stuck := a.tables.Stuck(start)
		if stuck == "" {
			return ""
		}
		why = "whatever the rest does, no moves bring " + stuck + " to a goal"
	}
	return why
}
