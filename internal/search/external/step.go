package external

import (
	"fmt"
	"slices"
	"time"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

const (
	// A step that sorts up to this many keys is done at once, on one core, and saved later.
	narrowStep = 1 << 18
	// A part should sort about this many words: enough to pack well, and little to lose.
	partWords = 12 << 20
	mostParts = 4096
	// Reading a known key costs about this fraction of sorting a new one.
	readsPerSort = 4
	// An executor is sent only steps this many times wider, which are worth the round trips.
	executorFactor = 16
)

// A step is the plan for a wide expand or merge; which one follows from manifest.Expanded.
// The parts of an expand share the last layer's blocks, and those of a merge the keys between Cuts.
type step struct {
	Name  string     `json:"name"`
	Parts int        `json:"parts"`
	Cuts  [][]uint64 `json:"cuts,omitempty"`
}

func (st *step) partName(part int) string { return fmt.Sprintf("%s-%04d%s", st.Name, part, runSuffix) }

func (st *step) sound(m *manifest) bool {
	for i, cut := range st.Cuts {
		if len(cut) != m.Puzzle.Width || i > 0 && slices.Compare(st.Cuts[i-1], cut) >= 0 {
			return false
		}
	}
	return isRun(st.partName(0), m.ID) && st.Parts >= 1 && st.Parts <= mostParts &&
		(!m.Expanded || len(m.Pending) > 0 && st.Parts == len(st.Cuts)+1)
}

// A task is what a step reads.
type task struct {
	merging  bool
	pathCost kernel.PathCost
	spans    []span
	excluded []span
}

// nextTask returns the step that is due.
func (s *search) nextTask() task {
	if !s.Expanded {
		last := s.below(s.Next)
		return task{pathCost: last.pathCost, spans: last.spans}
	}
	t := task{merging: true, excluded: s.excluded()}
	for _, r := range s.Pending {
		if r.head.run == nil || r.head.pathCost.Less(s.Next) {
			r.head, _ = r.spanFrom(s.Next)
		}
		switch head := r.head; {
		case t.spans == nil || head.pathCost.Compare(t.pathCost) < 0:
			t.pathCost, t.spans = head.pathCost, []span{head}
		case head.pathCost == t.pathCost:
			t.spans = append(t.spans, head)
		}
	}
	return t
}

// advance does one step, and reports false if none is left.
// It changes the manifest only when nothing can fail, so that a halt leaves it fit to save.
func (s *search) advance() bool {
	wide := false
	if !s.advanceInMirror() {
		if s.Expanded && len(s.Pending) == 0 {
			return false
		}
		wide = s.advanceOnRuns()
	}
	if s.folder != nil && (wide || time.Since(s.saved) > saveEvery) {
		s.save()
	}
	return true
}

func (s *search) advanceOnRuns() (wide bool) {
	t, far := s.nextTask(), s.opt.Executor != nil
	if s.Step == nil {
		far = s.plan(t)
	}
	if s.Step != nil {
		s.conclude(t, s.doParts(t, far))
		return true
	}
	s.thinSteps += uint64(oneIf(statesIn(t.spans) <= thinStep))
	s.conclude(t, nonEmpty(s.lead().do(t, &step{Parts: 1}, 0)))
	return false
}

// plan cuts a wide task into parts and saves that. It reports whether they are for the executor.
func (s *search) plan(t task) (far bool) {
	keys := float64(statesIn(t.spans))
	work, part := keys, partWords/s.Width
	if t.merging {
		work += float64(min(blocksIn(t.excluded), int(keys))*blockKeys(s.Width)) / readsPerSort
	} else if int(keys) > s.opt.narrow/blockWords {
		work *= max(1, s.lead().fanout(t.spans))
		part = min(partWords, s.lead().sorter.most*3/4) / s.recordWidth()
	}
	if work <= float64(s.opt.narrow) {
		return false
	}
	workers := len(s.workers)
	if far = s.opt.Executor != nil && work > executorFactor*float64(s.opt.narrow); far {
		workers = max(1, s.opt.Executor.Size())
	}
	// Whole rounds keep every worker busy to the end.
	rounds := int(min(work/float64(part*workers), mostParts)) + 1
	planned := &step{Parts: min(rounds*workers, mostParts, blocksIn(t.spans))}
	if t.merging {
		planned.Cuts = cuts(t.spans, stretch{}, planned.Parts)
		planned.Parts = len(planned.Cuts) + 1
	}
	planned.Name = s.newName()
	s.Step, s.unsaved = planned, true
	s.save()
	return far
}

// do returns the run that one part of a task makes.
func (w *worker) do(t task, planned *step, part int) *run {
	return w.folder.write(w.Width, func(out *writer) {
		if planned.Name != "" {
			out.draft = w.folder.create()
		}
		if t.merging {
			w.merge(t.spans, t.excluded, stretch{}.piece(planned.Cuts, part), t.pathCost, out)
		} else {
			w.expand(shareOf(t.spans, part, planned.Parts), out)
		}
	})
}

// doPart gives a part of the planned step its file, unless it has one.
func (w *worker) doPart(t task, part int) {
	// If this machine does not see the file yet, the part is only done twice.
	if name := w.Step.partName(part); w.folder.stat(name) != nil {
		w.folder.publishOnce(w.do(t, w.Step, part).path, name)
	}
}

func (s *search) doParts(t task, far bool) (made []*run) {
	if far {
		defer beginSaving()()
		job := Job{Dir: s.opt.Dir, Step: s.Step.Name, Parts: s.Step.Parts, Poll: s.meter.Report, folder: s.folder}
		job.Here = func(part int) error { return halt.Catch(func() { s.lead().doPart(t, part) }) }
		halt.If(s.opt.Executor.Do(s.meter.Ctx, job))
	} else {
		s.share(s.Step.Parts, func(w *worker, part int) { w.doPart(t, part) })
	}
	for part := range s.Step.Parts {
		r := s.describePart(part)
		if r.Blocks > 0 && !t.couldMake(r) {
			halt.With(damaged(r.path, "it is no part of this step"))
		}
		made = append(made, r)
	}
	return nonEmpty(made...)
}

// couldMake reports whether a run has path costs that the task leads to.
func (t task) couldMake(r *run) bool {
	if t.merging {
		return r.hasOnePathCost() && r.First.PathCost == t.pathCost
	}
	return r.First.Compare(t.pathCost) > 0
}

// conclude takes a step's runs into the manifest.
func (s *search) conclude(t task, made []*run) {
	w := s.lead()
	s.meter.CheckContext() // a function that failed and cancelled it may have left out moves
	if !t.merging {
		s.Pending, s.Expanded, s.Step, s.unsaved = w.withPending(made...), true, nil, true
		s.meter.Expanded.Add(statesIn(t.spans))
		return
	}
	if len(made) > 0 {
		known := s.Known
		if s.comparesAll() {
			known = w.withKnown(made...)
		}
		s.appendLayer(made)
		s.Known, s.Expanded = known, false
	}
	s.spend(t.pathCost)
}

// spend records that the pending states up to a path cost have been merged.
func (s *search) spend(p kernel.PathCost) {
	s.Next, s.Step, s.unsaved = above(p), nil, true
	s.Pending = slices.DeleteFunc(s.Pending, func(r *run) bool { return r.Last.Compare(s.Next) < 0 })
}

func (w *worker) withPending(made ...*run) []*run {
	pending := slices.Concat(w.Pending, made)
	if w.Weighted {
		pending = w.tidy(pending, func(pair []*run, out *writer) { w.combine(pair, w.Next, out) })
	}
	return nonEmpty(pending...)
}

func (w *worker) withKnown(made ...*run) []*run {
	return w.tidy(append(w.Known, made...), func(pair []*run, out *writer) { w.merge(spansOf(pair), nil, stretch{}, kernel.PathCost{}, out) })
}
