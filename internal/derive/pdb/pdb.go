// Package pdb makes pattern databases for a task (Culberson and Schaeffer, 1998).
//
// A table has the exact cost to a goal for a few of the variables, with the rest ignored.
// Tables that share out the costs are added, and the greatest of a few such sums is the estimate.
package pdb

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/cache"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/task"
)

const (
	mostEntries = 1 << 27 // of one table
	mostCost    = 1 << 36 // of a move, so that no sum of entries overflows
	// The first tables have up to this many entries in all. A search earns more by the states that it expands.
	firstEntries, entriesPerState = 1 << 17, 8
	// An entry counts once more for each so many moves that lead from it, as a move that forgets much has many inverses.
	movesPerEntry = 64
	// Tables are replaced only by some that are this many times as large.
	growth = 4
	// With each, the search for variables that belong together may go on for this many steps, and some for each entry.
	affinitySteps = 1 << 21
	// Those on the disk are earned this many times sooner, where the answer cannot depend on it.
	cacheGain = 32
	// The tables, with the queues that fill them, take about this many bytes an entry, and up to one part in memoryShare of the room.
	entryBytes, memoryShare = 3, 2
)

// A Heuristic is some tables, which larger ones can replace.
type Heuristic struct {
	task    *task.Task
	chooser *chooser
	sums    [][]*table
	lookup  *Lookup[uint16]

	plans  []plan // that are yet to be earned, the smallest first
	dearer int    // how many more times an entry counts, by the last tables
	sought int    // the plans of up to this many entries have been looked for on the disk
}

// A plan is the patterns of each sum.
type plan struct {
	sums          [][]pattern
	most, entries int // of one table, and of all
}

// New returns a heuristic with no tables yet for a reduced task, or nil if the samples show that none would help.
func New(work *task.Work, t *task.Task, samples [][]uint8) *Heuristic {
	if slices.ContainsFunc(t.Operators, func(o task.Operator) bool { return o.Cost > mostCost }) {
		return nil
	}
	h := &Heuristic{task: t, chooser: bestChooser(work, t, samples), lookup: NewLookup[uint16](nil, t.Width)}
	if h.chooser == nil {
		return nil
	}
	for most, larger := mostEntries, math.MaxInt; most >= trialEntries && larger > firstEntries; most /= 2 {
		work.Spend(len(t.Variables) * len(t.Variables) * 16)
		if p := h.plan(most); p.entries <= larger/growth || most == trialEntries {
			h.plans, larger = slices.Insert(h.plans, 0, p), p.entries
		}
	}
	return h
}

// IsDue reports whether Grow has anything to do.
func (h *Heuristic) IsDue(effort kernel.Effort) bool {
	return h.earned(effort.Expanded) >= 0 || effort.Eager && h.earned(cacheGain*effort.Expanded) >= 0 && h.plans[h.earned(cacheGain*effort.Expanded)].entries > h.sought
}

// earned returns the last plan that so many states pay for, or -1.
func (h *Heuristic) earned(states uint64) (last int) {
	for last < len(h.plans) && (last == 0 && h.sums == nil || uint64(h.plans[last].entries*(1+h.dearer)) <= entriesPerState*states) {
		last++
	}
	return last - 1
}

// Grow makes the tables that an effort has earned, if they fit, and reports whether there are new ones. No estimator may be running.
func (h *Heuristic) Grow(ctx context.Context, effort kernel.Effort) bool {
	last := h.earned(effort.Expanded)
	mayBuild := last >= 0
	if !mayBuild {
		last = h.earned(cacheGain * effort.Expanded)
		h.sought = h.plans[last].entries
	}
	var made [][]*table
	// Where the memory or the work runs out, the search goes on as it was.
	err := halt.Catch(func() {
		if int64(h.plans[last].entries)*entryBytes*memoryShare > effort.Memory.Room() {
			halt.With(memory.ErrFull)
		}
		task.Within(ctx, affinitySteps+int64(h.plans[last].entries)*4, h.chooser.findAffinities)
		made = h.project(ctx, h.plan(h.plans[last].most))
		all := slices.Concat(made...)
		slices.SortStableFunc(all, func(a, b *table) int { return b.size - a.size })
		if len(all) > 0 {
			h.dearer = int(all[0].branching()) / movesPerEntry
		}
		if !mayBuild && slices.ContainsFunc(all, func(t *table) bool { return t.size >= leastCached && !cache.Has(t.name()) }) {
			halt.With(task.ErrTooHard)
		}
		halt.Share(effort.Workers, len(all), func(_, i int) bool {
			all[i].obtain(ctx, effort.Memory)
			return true
		})
	})
	if err == nil {
		made, h.sums, h.lookup = h.sums, made, h.lookUp(made)
	}
	if err == nil || mayBuild {
		h.plans = h.plans[last+1:]
	}
	for _, t := range slices.Concat(made...) {
		memory.Free(effort.Memory, t.costs)
	}
	return err == nil
}

func (h *Heuristic) project(ctx context.Context, p plan) (sums [][]*table) {
	work := &task.Work{Ctx: ctx, Left: 1<<26 + 8*int64(p.entries)}
	for i, patterns := range p.sums {
		sums = append(sums, nil)
		for _, one := range patterns {
			j := h.chooser.project(work, one)
			sums[i] = append(sums[i], &table{projection: j, outlined: h.chooser.outlined(work, j)})
		}
	}
	return sums
}

// plan returns two ways to part the variables into tables of up to so many entries, unless one table takes them all.
func (h *Heuristic) plan(most int) (p plan) {
	p.most = most
	switch first := h.chooser.partition(most, nil); {
	case h.chooser.scheme == unshared:
		p.sums = slices.Collect(slices.Chunk(first, 1))
	case len(first) == 1:
		p.sums = [][]pattern{first}
	default:
		p.sums = [][]pattern{first, h.chooser.partition(most, first)}
	}
	for _, one := range slices.Concat(p.sums...) {
		p.entries += entries(h.chooser.Values, one.variables)
	}
	return p
}

func (h *Heuristic) lookUp(sums [][]*table) *Lookup[uint16] {
	l := NewLookup[uint16](h.task.Variables, h.task.Width)
	for sum, tables := range sums {
		for _, t := range tables {
			l.Add(sum, t.costs, func(v int) []int {
				terms := make([]int, task.MostValues)
				for value := range h.task.Values[v].All() {
					seen, seenValue := h.chooser.Fact(v, value)
					if i := slices.Index(t.variables, seen); i >= 0 {
						terms[value] = t.values[i].Rank(seenValue) * int(t.weights[i])
					}
				}
				return terms
			})
		}
	}
	return l
}

// Estimator returns one worker's estimator for packed states of the task.
func (h *Heuristic) Estimator() kernel.Estimator {
	scratch, num, den := new(Scratch), h.chooser.num, h.chooser.den
	return func(dst []int64, packed []uint64) []int64 {
		first := len(dst)
		dst = h.lookup.Estimate(dst, packed, scratch)
		for i := first; num != den && i < len(dst); i++ {
			if dst[i] != kernel.DeadEnd { // costs are whole, so it is rounded up
				dst[i] = (dst[i]*num + den - 1) / den
			}
		}
		return dst
	}
}

// Stuck names the variables that a table shows can never reach a goal together from a state, or returns "".
func (h *Heuristic) Stuck(state []uint8) string {
	for _, t := range slices.Concat(h.sums...) {
		if t.costs[t.rank(h.chooser.State(state))] == deadEnd {
			return h.chooser.Names(t.variables)
		}
	}
	return ""
}

// Scheme says how the tables share a move's cost, for people.
func (h *Heuristic) Scheme() string { return fmt.Sprintf("a move's cost is %v", h.chooser.scheme) }

// String lists the tables, for people.
func (h *Heuristic) String() string {
	var sums []string
	size := 0
	for _, tables := range h.sums {
		var patterns []string
		for _, t := range tables {
			patterns, size = append(patterns, "{"+h.chooser.Names(t.variables)+"}"), size+t.size
		}
		sums = append(sums, strings.Join(patterns, " + "))
	}
	return fmt.Sprintf("%s entries, for the greatest of\n  %s", phrase.Grouped(size), strings.Join(sums, "\n  "))
}
