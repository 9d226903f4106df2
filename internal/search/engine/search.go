package engine

import (
	"context"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// A search is what every engine shares: the problem, its meter and the workers.
type search struct {
	*kernel.Problem
	control.Meter
	budget *memory.Budget

	workers []*worker // made as they are first needed
	cores   int
	crew    halt.Crew
	chunks  chunkPool

	avoided *visited.Set
	targets *visited.Set

	freeMoves uint64 // of the answer

	// What a solver leaves for a second pass: how to free its tables, and what
	// it has learnt of the cost from each state to a goal.
	cleanUps  []func()
	remaining func() kernel.Estimator
}

func newSearch(ctx context.Context, p *kernel.Problem, opt control.Options) *search {
	s := &search{Problem: p, cores: 1}
	s.Start(ctx, opt)
	if s.budget = s.Memory; p.Concurrent && opt.Observe == nil {
		s.cores = control.Cores(opt.Workers)
	}
	s.addWorkers(1)
	return s
}

// cleanUp frees the tables of the searches so far.
func (s *search) cleanUp() {
	for _, free := range s.cleanUps {
		free()
	}
	s.cleanUps = nil
}

// addWorkers makes sure that there are n workers.
func (s *search) addWorkers(n int) {
	for len(s.workers) < n {
		s.workers = append(s.workers, &worker{
			search: s, id: len(s.workers), batch: s.capBatch(firstBatch), buffers: spareBuffers.Get().(*buffers),
		})
	}
}

// share deals the parts of a job to so many workers, until do returns false.
func (s *search) share(workers, parts int, do func(w *worker, part int) bool) bool {
	if workers == 1 {
		for part := range parts {
			if s.lead().poll(); !do(s.lead(), part) {
				return false
			}
		}
		return true
	}
	s.addWorkers(workers)
	return s.crew.Share(workers, parts, func(id, part int) bool {
		w := s.workers[id]
		w.poll()
		return do(w, part)
	})
}

// lead returns the worker that runs on the caller's goroutine.
func (s *search) lead() *worker { return s.workers[0] }

// setOf returns a set that holds keys.
func (s *search) setOf(keys []uint64) *visited.Set { return visited.NewSet(s.budget, &s.Space, keys) }

// avoid returns the set of states never to enter. Its first call must not race.
func (s *search) avoid() *visited.Set {
	if s.avoided == nil {
		s.avoided = s.setOf(s.Avoid)
	}
	return s.avoided
}

// goals returns the test for goals, in the form that workers apply.
func (s *search) goals() test {
	if s.Goal != nil {
		return isGoal{}
	}
	if s.targets == nil {
		s.targets = s.setOf(s.Targets)
	}
	return memberOf{s.targets}
}

// ends returns the states that a side grows from.
func (s *search) ends(side kernel.Side) []uint64 {
	if side == kernel.FromGoal {
		return s.Targets
	}
	return s.Starts
}
