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
	longestTrip = 256
	staleShare  = 4
	// A scout's cache is outside the budget, so its keys must be short.
	scoutWidth = 16
)

type scout struct {
	due    int64           // the depth from which it may go
	recent *visited.Recent // holds only states that are visited, or in the next layer, or guessed
	trip   int
	keys   []uint64
	ends   []int // of each guess in keys
}

// scoutAhead may add some thin layers that hold no wanted state.
func (b *bfs) scoutAhead(wanted test) {
	s := &b.scout
	if b.depth < max(s.due, scoutDepth) || !b.frontier().isThin() || !b.Pure || b.Width > scoutWidth {
		return
	}
	if s.recent == nil {
		s.recent, s.trip = visited.NewRecent(b.key(b.frontier().chunks[0], 0)), 1
	}
	var found bool
	failure := halt.Catch(func() {
		b.guess()
		found = len(s.keys) > 0 && len(wanted.pass(b.lead(), s.keys)) > 0
	})
	if failure != nil || found || b.PastMaxCost(b.depth+int64(len(s.ends))) ||
		b.MaxStates > 0 && b.Seen.Load()+uint64(len(s.keys)/b.Width) > b.MaxStates {
		s.due, s.recent = b.depth+scoutDepth, nil
		return
	}
	if stale := len(s.keys) - b.confirm(); stale*staleShare > len(s.keys) {
		s.trip = max(s.trip/2, 1)
	} else {
		s.trip = min(2*s.trip, longestTrip)
	}
	if len(s.ends) == 0 { // the next layer is not thin
		s.due = b.depth + upkeepEvery
	}
}

// guess goes on from the frontier for as long as the layers are thin.
func (b *bfs) guess() {
	s, w, layer := &b.scout, b.lead(), b.frontier().chunks[0]
	moves, most := w.kernel(b.side), b.capBatch(firstChunk)*b.Width
	keys, ends := s.recent.Add(s.keys[:0], layer)[:0], s.ends[:0]
	for len(ends) < s.trip && len(layer) <= most {
		first := len(keys)
		w.next = moves.Next(w.next[:0], layer)
		if keys = s.recent.Add(keys, w.next); len(b.Avoid) > 0 {
			keys = except{avoided: b.avoid()}.sift(keys[:first], keys[first:], b.Width)
		}
		if layer = keys[first:]; len(layer) == 0 || len(layer) > most {
			keys = keys[:first]
			break
		}
		ends = append(ends, len(keys))
		w.CheckContext()
	}
	s.keys, s.ends = keys, ends
}

// confirm adds the true layers among the guesses, and returns the words in them.
func (b *bfs) confirm() int {
	s, w, l := &b.scout, b.lead(), b.frontier()
	b.visited.Tune(b.work, false)
	w.fresh = b.visited.AddInOrder(w.fresh[:0], s.keys)
	layer, guessed, taken := l.chunks[0], 0, 0
	for _, end := range s.ends {
		first := taken
		if len(w.fresh) == len(s.keys) {
			taken, guessed = end, end
		}
		for ; guessed < end && taken < len(w.fresh); guessed += b.Width {
			if slices.Equal(s.keys[guessed:][:b.Width], w.fresh[taken:][:b.Width]) {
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
	b.Poll()
	return taken
}
