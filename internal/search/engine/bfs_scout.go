package engine

// In a thin layer, each state waits for its own cache miss. So a deep search sends a scout ahead, which guesses
// some layers with only a cache of recent states to spot repeats. Each guess holds its true layer, and else only
// nearer states. So adding the guesses to the visited set, in order and in one batch, leaves just the true layers.
// Where the scout meets a goal, a failure or a limit, its work is dropped, and the search goes there by itself.

import (
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	// A search earns a scout at this depth, and another as far after one is dropped.
	scoutDepth = 1024
	// A trip is of up to so many layers. It is halved if more than one guess in staleShare was wrong.
	longestTrip = 1024
	staleShare  = 4
	// One of this many is long enough for a second worker.
	sharedTrip = 128
	// It looks at the context once in so many layers.
	checkEvery = 8
	// A scout's cache is outside the budget, so its keys must be short.
	scoutWidth = 16
)

type scout struct {
	due    int64           // the depth from which it may go
	recent *visited.Recent // holds only states that are visited, or in the next layer, or guessed
	length int             // of a trip
	trips  [2]trip
}

// A trip is some guesses, end to end.
type trip struct {
	keys []uint64
	ends []int
	lost bool     // it met a wanted state or a failure
	cut  bool     // it dropped a layer, which the cache would hide from a trip that went on from here
	_    [64]byte // keeps trips out of one cache line
}

// scoutAhead may add some thin layers that hold no wanted state.
func (b *bfs) scoutAhead(wanted test) {
	s := &b.scout
	if b.depth < max(s.due, scoutDepth) || !b.frontier().isThin() || !b.Pure || b.Width > scoutWidth {
		return
	}
	if s.recent == nil {
		s.recent, s.length = visited.NewRecent(b.key(b.frontier().chunks[0], 0)), 1
	}
	now, next := &s.trips[0], &s.trips[1]
	if b.guess(b.lead(), now, b.frontier().chunks[0], wanted); len(now.ends) == 0 { // the next layer is not thin
		s.due = b.depth + upkeepEvery
	}
	for stale := 0; len(now.ends) > 0 || now.lost; now, next = next, now {
		if now.lost || b.PastMaxCost(b.depth+int64(len(now.ends))) || b.MaxStates > 0 && b.Seen.Load()+uint64(len(now.keys)/b.Width) > b.MaxStates {
			s.due, s.recent = b.depth+scoutDepth, nil
			return
		}
		// While it guesses right, another worker takes the next trip as this one is confirmed.
		next.ends, next.lost = next.ends[:0], false
		parts := 1 + oneIf(stale == 0 && !now.cut && len(now.ends) >= sharedTrip)
		b.share(min(b.cores, parts), parts, func(w *worker, part int) bool {
			if part == 0 {
				stale = len(now.keys) - b.confirm(w, now)
			} else {
				b.guess(w, next, now.keys[now.ends[len(now.ends)-2]:], wanted)
			}
			return true
		})
		if s.length = min(2*s.length, longestTrip); stale*staleShare > len(now.keys) {
			s.length = max(len(now.ends)/2, 1)
		}
		b.Prove(b.depth + 1)
		b.Poll()
	}
}

// guess goes on from a layer for as long as the layers are thin.
func (b *bfs) guess(w *worker, t *trip, layer []uint64, wanted test) {
	recent, length, most := b.scout.recent, b.scout.length, b.capBatch(firstChunk)*b.Width
	keys, ends := recent.Add(t.keys[:0], layer)[:0], t.ends[:0]
	failure := halt.Catch(func() {
		for moves := w.kernel(b.side); len(ends) < length && len(layer) <= most; {
			first := len(keys)
			w.next = moves.Next(w.next[:0], layer)
			if keys = recent.Add(keys, w.next); len(w.Avoid) > 0 { // not through b, which confirm is writing to
				keys = except{avoided: w.avoid()}.sift(keys[:first], keys[first:], w.Width)
			}
			if layer = keys[first:]; len(layer) == 0 || len(layer) > most {
				keys = keys[:first]
				break
			}
			if ends = append(ends, len(keys)); len(ends)%checkEvery == 0 {
				w.CheckContext()
			}
		}
		t.lost = len(keys) > 0 && len(wanted.pass(w, keys)) > 0
	})
	t.keys, t.ends, t.lost, t.cut = keys, ends, t.lost || failure != nil, len(ends) < length
}

// confirm adds the true layers among a trip's guesses, and returns the words in them.
func (b *bfs) confirm(w *worker, t *trip) int {
	l := b.frontier()
	b.visited.Tune(b.work, false)
	w.fresh = b.visited.AddInOrder(w.fresh[:0], t.keys)
	layer, guessed, taken := l.chunks[0], 0, 0
	for _, end := range t.ends {
		first := taken
		if len(w.fresh) == len(t.keys) {
			taken, guessed = end, end
		}
		for ; guessed < end && taken < len(w.fresh); guessed += b.Width {
			if slices.Equal(t.keys[guessed:][:b.Width], w.fresh[taken:][:b.Width]) {
				taken += b.Width
			}
		}
		if taken == first {
			break
		}
		if b.keep {
			b.bundle(layer)
		}
		layer = w.fresh[first:taken]
		b.depth++
	}
	states := uint64(taken / b.Width)
	b.Expanded.Add(l.size + states - uint64(len(layer)/b.Width))
	l.size, l.chunks[0] = 0, l.chunks[0][:0]
	l.add(layer)
	b.reached += states
	b.weigh()
	b.See(states)
	return taken
}
