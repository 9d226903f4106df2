package engine

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/fewest/fewest/internal/search/halt"
)

const (
	// A worker looks this many times for what it awaits before it sleeps: some tenths of a millisecond.
	spins = 1 << 15
	// It lets other goroutines run this often.
	yieldEvery = 1 << 10
)

// A crew does one job for each shard, again and again. Its workers stay awake between jobs,
// which can be shorter than the time that it takes to wake one.
type crew struct {
	workers []*worker
	job     atomic.Pointer[job]
	helpers sync.WaitGroup
}

type job struct {
	do         func(w *worker, shard int) // nil sends the crew home
	claimed    [shardCount]atomic.Bool
	failures   [shardCount]func()
	left       atomic.Int32
	done, next chan struct{} // closed when it is over, and when there is another
}

func newCrew(workers []*worker) *crew {
	c, first := &crew{workers: workers}, &job{next: make(chan struct{})}
	c.job.Store(first)
	for _, w := range workers[1:] {
		c.helpers.Go(func() {
			for j := first; ; c.work(j, w) {
				await(j.next)
				if j = c.job.Load(); j.do == nil {
					return
				}
			}
		})
	}
	return c
}

func (c *crew) post(do func(w *worker, shard int)) *job {
	j := &job{do: do, done: make(chan struct{}), next: make(chan struct{})}
	j.left.Store(shardCount)
	close(c.job.Swap(j).next)
	return j
}

// run calls do for every shard. It raises again the halt or panic of the first shard that had one.
func (c *crew) run(do func(w *worker, shard int)) {
	j := c.post(do)
	c.work(j, c.workers[0])
	await(j.done)
	for _, raise := range j.failures {
		if raise != nil {
			raise()
		}
	}
}

func (c *crew) dismiss() {
	if c != nil {
		c.post(nil)
		c.helpers.Wait()
	}
}

// work begins with the same shards each time, since those are in the worker's cache.
func (c *crew) work(j *job, w *worker) {
	for i := range shardCount {
		if shard := (w.id*shardCount/len(c.workers) + i) % shardCount; !j.claimed[shard].Swap(true) {
			j.attempt(w, shard)
		}
	}
}

func (j *job) attempt(w *worker, shard int) {
	j.failures[shard] = func() { halt.With(halt.ErrGoexit) }
	defer func() {
		if caught := recover(); caught != nil {
			j.failures[shard] = func() { panic(caught) }
		}
		if j.left.Add(-1) == 0 {
			close(j.done)
		}
	}()
	j.do(w, shard)
	j.failures[shard] = nil
}

func await(closed <-chan struct{}) {
	for i := 1; i < spins; i++ {
		select {
		case <-closed:
			return
		default:
		}
		if i%yieldEvery == 0 {
			runtime.Gosched()
		}
	}
	<-closed
}
