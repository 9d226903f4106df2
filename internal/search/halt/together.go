package halt

import (
	"errors"
	"runtime"
	"sync/atomic"
	"time"
)

// ErrGoexit reports a worker that ended its own goroutine, as t.Fatal does.
var ErrGoexit = errors.New("a function called runtime.Goexit during the search")

const (
	// Waking a core can take this long in a virtual machine, so a crew's worker waits as long before it sleeps.
	wakeTime = 500 * time.Microsecond
	// It looks so many times between readings of the clock.
	looks = 1 << 11
)

// Share calls do once for each part below parts, on up to workers goroutines.
// Worker 0 is the caller's. The work ends early once do returns false, and
// Share then returns false too. A halt or panic in any worker is raised again
// on the caller's goroutine, after all have stopped.
func Share(workers, parts int, do func(worker, part int) bool) bool {
	if workers <= 1 || parts <= 1 {
		return alone(parts, do)
	}
	j := newJob(workers, parts, do)
	for range j.workers - 1 {
		go j.help()
	}
	j.work(0)
	return j.result()
}

// A Crew shares one job after another, though each may be shorter than the time that it takes
// to wake a core. Its goroutines stay for a moment after each, and then end by themselves.
type Crew struct {
	job     atomic.Pointer[job]
	helpers atomic.Int32
}

// Share is the function of that name. Calls must not overlap.
func (c *Crew) Share(workers, parts int, do func(worker, part int) bool) bool {
	if workers <= 1 || parts <= 1 {
		return alone(parts, do)
	}
	j := newJob(workers, parts, do)
	c.job.Store(j)
	for range j.workers - 1 - int(c.helpers.Load()) {
		c.helpers.Add(1)
		go c.serve()
	}
	j.work(0)
	Soon(func() bool { return j.finished.Load() == j.parts })
	return j.result()
}

func (c *Crew) serve() {
	var last *job
	hasNews := func() bool { return c.job.Load() != last }
	defer func() {
		if c.helpers.Add(-1); hasNews() { // that job's caller may have counted on this helper
			c.helpers.Add(1)
			go c.serve()
		}
	}()
	for Soon(hasNews) {
		last = c.job.Load()
		last.help()
	}
}

// Soon waits a moment, without sleeping, for something to be true, and reports whether it is.
func Soon(isTrue func() bool) bool {
	if isTrue() {
		return true
	}
	for began := time.Now(); time.Since(began) < wakeTime; runtime.Gosched() {
		for range looks {
			if isTrue() {
				return true
			}
		}
	}
	return false
}

func alone(parts int, do func(worker, part int) bool) bool {
	for part := range parts {
		if !do(0, part) {
			return false
		}
	}
	return true
}

// A job is over when its parts are, so nobody waits for a helper that comes too late to take one.
type job struct {
	do      func(worker, part int) bool
	workers int
	parts   int64

	joined, taken, finished atomic.Int64
	stopped                 atomic.Bool
	failure                 atomic.Pointer[any]
	over                    chan struct{}
}

func newJob(workers, parts int, do func(worker, part int) bool) *job {
	return &job{do: do, workers: min(workers, parts), parts: int64(parts), over: make(chan struct{})}
}

func (j *job) help() {
	if worker := int(j.joined.Add(1)); worker < j.workers {
		j.work(worker)
	}
}

func (j *job) work(worker int) {
	taken, returned := int64(0), false
	defer func() {
		if !returned {
			caught := recover()
			if caught == nil {
				caught = signal{ErrGoexit}
			}
			j.failure.CompareAndSwap(nil, &caught)
			taken += j.stop()
		}
		if taken > 0 && j.finished.Add(taken) == j.parts {
			close(j.over)
		}
	}()
	for part := j.taken.Add(1) - 1; part < j.parts; part = j.taken.Add(1) - 1 {
		if taken++; !j.do(worker, int(part)) {
			taken += j.stop()
		}
	}
	returned = true
}

// stop takes all the parts that are left, and returns their number.
func (j *job) stop() int64 {
	j.stopped.Store(true)
	return max(0, j.parts-j.taken.Swap(j.parts))
}

func (j *job) result() bool {
	if j.finished.Load() != j.parts { // or the channel may be a moment from closing, and a wait on it would give up the core
		<-j.over
	}
	if caught := j.failure.Load(); caught != nil {
		panic(*caught)
	}
	return !j.stopped.Load()
}
