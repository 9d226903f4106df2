package control

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// ProgressEvery is how often a search reports while its bound stays the same.
const ProgressEvery = 100 * time.Millisecond

const (
	// The bound may rise at every state. After so many rises, only some are reported.
	firstRises = 1024
	risesEvery = 64
)

// A Meter keeps one search's counts, and halts it at its limits.
// Any worker may check the context and add to the counts; the rest is for the caller's goroutine.
type Meter struct {
	Options
	Ctx context.Context

	Engine         string
	Bound          int64
	Assumes        kernel.Assumptions
	Seen, Expanded atomic.Uint64

	began, reported time.Time
	rises           uint64

	lastSeen, lastExpanded uint64 // when the bound was proved
}

// Start starts the clock.
func (m *Meter) Start(ctx context.Context, opt Options) {
	if m.Ctx, m.Options, m.began = ctx, opt, time.Now(); m.Memory == nil {
		m.Memory = memory.Limited(0)
	}
	if m.reported = m.began; opt.After != nil {
		m.Bound, m.began = opt.After.Bound, m.began.Add(-opt.After.Elapsed)
		m.Seen.Store(opt.After.Seen)
		m.Expanded.Store(opt.After.Expanded)
	}
}

// Do runs a search. The context has the last word, so that a function that
// failed and cancelled it is never taken for a dead end.
func (m *Meter) Do(search func()) (Stats, error) {
	err := halt.Catch(func() {
		m.CheckContext()
		search()
	})
	if m.Ctx.Err() != nil {
		err = context.Cause(m.Ctx)
	} else if errors.Is(err, ErrImpossible) {
		m.Assumes &^= kernel.Admissible // a heuristic only puts states off
	}
	return m.Snapshot(), err
}

// Snapshot returns the counts so far.
func (m *Meter) Snapshot() Stats {
	return Stats{m.Bound, m.Seen.Load(), m.Expanded.Load(), m.Memory.Peak(), time.Since(m.began), m.Engine, m.Assumes, m.lastSeen}
}

// CheckContext halts if the context has ended.
func (m *Meter) CheckContext() {
	halt.IfDone(m.Ctx)
}

// Poll checks the context, and reports progress if it is time to.
func (m *Meter) Poll() {
	if m.CheckContext(); m.Progress != nil && time.Since(m.reported) >= ProgressEvery {
		m.Report()
	}
}

// Report reports progress.
func (m *Meter) Report() {
	if m.Progress != nil {
		m.Progress(m.Snapshot())
		m.reported = time.Now()
	}
}

// Prove records that no solution, and no state still unvisited, costs less than bound.
func (m *Meter) Prove(bound int64) {
	m.CheckContext()
	before := m.Bound
	m.Bound = bound
	m.passMilestones(before)
	m.lastSeen, m.lastExpanded = m.Seen.Load(), m.Expanded.Load()
	if m.rises++; m.rises <= firstRises || m.rises%risesEvery == 0 || m.Observe != nil {
		m.Report()
	}
}

// PassMilestones calls AtMilestone for each that is behind. Other workers may go on meanwhile.
func (m *Meter) PassMilestones() { m.passMilestones(m.Bound) }

// passMilestones gives counts that do not depend on how soon a milestone is noticed.
func (m *Meter) passMilestones(bound int64) {
	for at := m.AtMilestone; at != nil && m.Milestone <= min(m.Seen.Load(), m.MaxStates-1) && !m.PastMaxCost(m.Bound); m.AtMilestone = at {
		m.AtMilestone = nil // for good, if it halts
		share := float64(m.lastExpanded+1) / float64(m.lastSeen+1)
		m.Milestone = at(Stats{Bound: bound, Seen: m.Milestone, Expanded: uint64(share * float64(m.Milestone))})
	}
}

// PastMaxCost reports whether a solution of this cost is beyond the limit.
func (m *Meter) PastMaxCost(cost int64) bool { return m.CostLimit && cost > m.MaxCost }

// See counts n new states, and halts past the limit.
func (m *Meter) See(n uint64) {
	if seen := m.Seen.Add(n); m.MaxStates > 0 && seen > m.MaxStates {
		halt.With(ErrMaxStates)
	}
}
