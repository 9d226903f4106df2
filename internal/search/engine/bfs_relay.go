package engine

// Cores that share a small table spend their time passing its lines to and fro. So unless a layer is wide enough for
// shards or a large bitmap, the other workers only make successors, and the lead stores them all. The table stays in its cache.

import (
	"sync"

	"github.com/fewest/fewest/internal/search/halt"
)

// A worker stores its own successors while this many words wait for the lead.
const mostRelayed = 1 << 16

// A relay takes keys from all the workers to a use that only one may make at a time.
type relay struct {
	turn, post     sync.Mutex
	waiting, taken []uint64
}

// to returns a way for any worker to have keys used: at once, or when the lead next has some. It returns false once a use has.
func (r *relay) to(use func(w *worker, keys []uint64) bool) func(w *worker, keys []uint64) bool {
	r.waiting = r.waiting[:0]
	return func(w *worker, keys []uint64) bool {
		if w.id != 0 && r.leave(keys) {
			return true
		}
		lockSoon(&r.turn)
		defer r.turn.Unlock()
		for ; use(w, keys); keys = r.taken {
			lockSoon(&r.post)
			r.waiting, r.taken = r.taken[:0], r.waiting
			if r.post.Unlock(); len(r.taken) == 0 {
				return true
			}
		}
		return false
	}
}

func (r *relay) leave(keys []uint64) bool {
	lockSoon(&r.post)
	defer r.post.Unlock()
	fits := len(r.waiting)+len(keys) <= mostRelayed
	if fits {
		r.waiting = append(r.waiting, keys...)
	}
	return fits
}

// lockSoon does not sleep if it can help it, as waking takes longer than the lock is held.
func lockSoon(m *sync.Mutex) {
	if !halt.Soon(m.TryLock) {
		m.Lock()
	}
}
