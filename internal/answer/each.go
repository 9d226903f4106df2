package answer

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// A Place says which level of a pack an answer is for.
type Place struct {
	Each  int64  `json:"each"`
	Title string `json:"title,omitempty"`
}

// A LevelResult is the answer for one level. A level that failed or was never begun has a Solution that says why.
type LevelResult struct {
	Place
	Solution *Solution
	Audit    *AuditResult
}

// Ending returns the level's status, and the reason for any but the best.
func (r LevelResult) Ending() (Status, string) {
	if r.Audit != nil {
		return r.Audit.Status, r.Audit.Reason
	}
	return r.Solution.Status, r.Solution.Reason
}

// JSON returns the level's usual object, with its place.
func (r LevelResult) JSON() any {
	if r.Audit != nil {
		return struct {
			Place
			*AuditResult
		}{r.Place, r.Audit}
	}
	return struct {
		Place
		*Solution
	}{r.Place, r.Solution}
}

const progressEvery = 200 * time.Millisecond

// A PackJob is what to do with each level. Its Give and Progress are called one at a time.
type PackJob struct {
	Levels []puzzle.Level
	Ask    func(level int, s Settings) (LevelResult, error)
	// Give gets the answers in order.
	Give     func(puzzle.Level, LevelResult) error
	Progress func(done int)
}

// Each answers a pack's levels side by side, each with a share of the memory. One that fills
// its share is begun again alone, so that it has the whole limit whatever the number of workers.
func Each(ctx context.Context, job PackJob, s Settings) (err error) {
	var (
		giving      sync.Mutex
		running     sync.RWMutex
		waiting     = map[int]LevelResult{}
		given, done int
	)
	ticker, over := time.NewTicker(progressEvery), make(chan struct{})
	defer func() { over <- struct{}{} }()
	go func() {
		defer ticker.Stop()
		for {
			select {
			case <-over:
				return
			case <-ticker.C:
				giving.Lock()
				job.Progress(done)
				giving.Unlock()
			}
		}
	}()
	s.TakesDir, s.Progress = false, nil
	share, side := s, min(control.Cores(s.Workers), len(job.Levels))
	share.Workers, share.MemoryLimit = control.Cores(s.Workers)/side, func() int64 { return s.MemoryLimit() / int64(side) }
	tallies := make([]solve.Tally, side)
	halt.Share(side, len(job.Levels), func(worker, i int) bool {
		share := share
		share.Tally = &tallies[worker]
		running.RLock()
		result := share.level(ctx, job, i)
		running.RUnlock()
		if status, reason := result.Ending(); status == GaveUp && side > 1 && strings.Contains(reason, share.WhyStopped(memory.ErrFull)) {
			running.Lock()
			result = s.level(ctx, job, i)
			running.Unlock()
		}
		giving.Lock()
		defer giving.Unlock()
		for waiting[i], done = result, done+1; err == nil && waiting[given] != (LevelResult{}); given++ {
			err = job.Give(job.Levels[given], waiting[given])
			delete(waiting, given)
		}
		return err == nil
	})
	return err
}

func (s Settings) level(ctx context.Context, job PackJob, i int) (result LevelResult) {
	err := context.Cause(ctx)
	if s.Loaded = memory.Lazy(s.MemoryLimit); err == nil {
		result, err = job.Ask(i, s)
	}
	if err != nil {
		unanswered := &Solution{Status: Refused, Reason: s.Spell.Error(err), Stats: Stats{Engine: "none"}}
		if limit := s.WhyStopped(err); limit != "" {
			unanswered.Status, unanswered.AtLeast, unanswered.Reason = GaveUp, "0", limit
		}
		result = LevelResult{Solution: unanswered}
	}
	result.Place = Place{job.Levels[i].Number, job.Levels[i].Title}
	return result
}

// rated words the answer of a tally.
func (s Settings) rated(p *puzzle.Instance, rating solve.Rating) *Solution {
	a := &Solution{Status: Solved, Cost: costOf(p, rating.Cost), Count: rating.Count.String(), Stats: statsOf(p, rating.Stats)}
	if rating.Verdict == solve.Impossible {
		a.Status, a.Cost, a.Length = Impossible, "", new(-1)
	}
	return a
}
