package engine

// The fewest states that part the starts from the goals are as many as the most routes that share
// no inner state (Menger, 1927). Those are a maximum flow, found an augmenting path at a time.
// No move is stored, and none is followed backwards but those of the routes.

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	// Any augmenting path will do, so a step towards a goal counts for more than a step from the start.
	greed         = 4
	farthestGuess = 1 << 40
)

// A Blockade is the smallest set of states that every solution passes through, and of those the nearest to the starts.
type Blockade struct {
	Keys   []uint64
	Routes [][]uint64 // one through each of Keys, and no two through one inner state
}

// Block returns ErrImpossible if a goal is at or next to a start. It ignores costs, and rests
// on no promise. Stats.Bound is the number of routes found: no smaller set would do.
func Block(ctx context.Context, p *kernel.Problem, opt control.Options) (found Blockade, stats control.Stats, err error) {
	f := &flow{search: newSearch(ctx, p, opt)}
	f.Engine, f.index, f.open.queue.budget = "flow", visited.NewIndex(f.budget, &p.Space), f.budget
	stats, err = f.Do(func() {
		f.begin()
		if p.Heuristic != nil {
			f.estimate = p.Heuristic.Estimator(ctx)
		} else if !f.survey() {
			return
		}
		for more := true; more; {
			more = f.augment()
		}
		found = f.blockade()
	})
	return found, stats, err
}

// A flow is a set of routes. Each state is an entrance and an exit, with room for one route between them.
// What is left of that graph leads from an entrance to just one exit, so only entrances are marked and queued.
type flow struct {
	*search
	index  *visited.Index
	starts int32 // they have the first numbers
	stops  []stop
	ends   [][2]int32 // each route's last inner state, and its goal

	estimate kernel.Estimator // nil where the stops have what is left
	entered  visited.Bitmap
	open     openList

	batch     []entry
	fresh     []entrance
	keys      []uint64
	numbers   []int32
	estimates []int64
	spare     kernel.Edges
}

// A stop is what is known of a state. Each field is one too high, so that 0 is none.
type stop struct {
	before int32 // the state before it on its route
	parent int32 // the entrance that the last search came by
	first  int32 // and the first after the start on that path
	left   int32 // the moves to a goal, if it is one or is on a shortest solution
}

// An entrance is a state to be queued, with the one that the search came by.
type entrance struct {
	entry
	by int32
}

// begin numbers the starts, and halts if no state lies between one and a goal.
func (f *flow) begin() {
	f.number(f.allowed(f.Starts))
	f.starts = int32(f.index.Len())
	f.eachBatch(0, f.index.Len(), func(_ int, e *kernel.Edges) {
		if len(f.goals().pass(f.lead(), f.keys)) > 0 || len(f.goals().pass(f.lead(), e.To)) > 0 {
			halt.With(control.ErrImpossible)
		}
	})
}

func (f *flow) number(keys []uint64) []int32 {
	f.numbers = f.index.Add(f.numbers[:0], keys)
	f.See(uint64(f.index.Len()) - f.Seen.Load())
	return f.numbers
}

// makeRoom gives every numbered state a stop and a mark.
func (f *flow) makeRoom() {
	f.stops = memory.Grow(f.budget, f.stops, f.index.Len()-len(f.stops))[:f.index.Len()]
	f.entered = memory.Grow(f.budget, f.entered, len(f.stops)/64+1-len(f.entered))[:len(f.stops)/64+1]
}

// follow returns the moves from f.keys.
func (f *flow) follow() *kernel.Edges {
	f.lead().poll()
	f.lead().expanding(kernel.FromStart, f.keys)
	return f.lead().allowedMoves(kernel.FromStart, f.keys)
}

// eachBatch gives use the moves from the states lo up to hi, with the number of each batch's first.
func (f *flow) eachBatch(lo, hi int, use func(first int, e *kernel.Edges)) {
	for size := f.capBatch(widestBatch); lo < hi; lo += size {
		f.keys = append(f.keys[:0], f.index.Keys(lo, min(lo+size, hi))...)
		use(lo, f.follow())
	}
}

// survey stands in for an estimate. It goes out a layer at a time to the nearest goals, and
// back over the layers to mark the ways there. It reports whether there is a goal.
func (f *flow) survey() bool {
	var goals []int32
	layers := []int{0}
	for lo := 0; len(goals) == 0; lo = layers[len(layers)-1] {
		hi := f.index.Len()
		if lo == hi {
			return false
		}
		f.eachBatch(lo, hi, func(_ int, e *kernel.Edges) {
			e.SortBySource(len(f.keys)/f.Width, f.Width, &f.spare) // the numbers break ties
			f.number(e.To)
		})
		layers = memory.Append(f.budget, layers, hi)
		f.lead().inBatches(f.index.Keys(hi, f.index.Len()), func(w *worker, batch []uint64) bool {
			goals = f.index.Find(goals, f.goals().pass(w, batch))
			return true
		})
	}
	f.makeRoom()
	for _, goal := range goals {
		f.stops[goal].left = 1
	}
	for left, i := int32(1), len(layers)-1; i > 0; left, i = left+1, i-1 {
		f.eachBatch(layers[i-1], layers[i], func(first int, e *kernel.Edges) {
			f.numbers = f.index.Find(f.numbers[:0], e.To)
			for move, to := range f.numbers {
				if source := &f.stops[first+int(e.From[move])]; source.left == 0 && int(to) >= layers[i] && f.stops[to].left == left {
					source.left = left + 1
				}
			}
		})
	}
	return true
}

// exit returns where a search goes on from after entering a state: back along the route, if one is there already.
func (f *flow) exit(state int32) int32 {
	if before := f.stops[state].before; before > 0 {
		return before - 1
	}
	return state
}

// augment searches once, and reports whether it added a route. Paths that begin with different moves
// share no entrance, so after one it goes on with the others, until it has been in vain for half its time.
func (f *flow) augment() bool {
	f.makeRoom()
	f.open.free()
	clear(f.entered)
	for start := range f.starts {
		f.entered[start/64] |= 1 << (start % 64)
		f.open.push(entry{state: start})
	}
	routes, most := len(f.ends), math.MaxInt
	for taken := 0; f.open.len() > 0 && taken < most; taken += len(f.batch) {
		f.batch = f.open.popUpTo(f.batch[:0], f.capBatch(min(1+taken/widenEvery, widestBatch)), unreached)
		f.batch = slices.DeleteFunc(f.batch, func(e entry) bool { return f.isSpent(e.state) })
		f.enterFromBatch()
		f.numbers = f.index.Find(f.numbers[:0], f.goals().pass(f.lead(), f.keys))
		for _, goal := range f.numbers {
			f.stops[goal].left = 1
			f.entered[goal/64] &^= 1 << (goal % 64) // it has room for any number of routes
		}
		if f.estimate != nil {
			f.estimates = f.estimate(f.estimates[:0], f.keys)
		}
		for i, e := range f.fresh {
			switch left := f.stops[e.state].left; {
			case f.isSpent(e.by):
				continue
			case left == 1:
				f.reroute(e.by, e.state)
				most = 2 * (taken + len(f.batch))
				continue
			case left > 0:
				e.total = e.cost + greed*uint64(left)
			case f.estimate != nil:
				e.total = e.cost + greed*uint64(min(max(f.estimates[i], 0), farthestGuess))
			}
			f.open.push(e.entry)
		}
	}
	return len(f.ends) > routes
}

// isSpent reports whether the search came to an entrance by a first move that has since given a route.
func (f *flow) isSpent(state int32) bool {
	return state >= f.starts && f.stops[f.stops[state].first-1].parent == 0
}

// enterFromBatch sets fresh and keys to the states that the batch is the first to lead to.
// Each is guessed to be one move farther from a goal than its parent.
func (f *flow) enterFromBatch() {
	f.keys = f.keys[:0]
	for _, e := range f.batch {
		f.keys = appendKey(f.keys, f.index.Key(f.exit(e.state)))
	}
	moves := f.follow()
	moves.SortBySource(len(f.batch), f.Width, &f.spare)
	numbers := f.number(moves.To)
	f.makeRoom()
	f.keys, f.fresh = f.keys[:0], f.fresh[:0]
	enter := func(state int32, from *entry) {
		if s := &f.stops[state]; s.left != 1 {
			f.entered[state/64] |= 1 << (state % 64)
			s.parent, s.first = from.state+1, cmp.Or(f.stops[from.state].first, state+1)
		}
		f.keys = appendKey(f.keys, f.index.Key(state))
		f.fresh = append(f.fresh, entrance{entry{total: from.total + 1 + greed, cost: from.cost + 1, state: state}, from.state})
	}
	for i, to := range numbers {
		if !f.entered.Has(uint64(to)) {
			enter(to, &f.batch[moves.From[i]])
		}
	}
	for i, e := range f.batch {
		if exit := f.exit(e.state); !f.entered.Has(uint64(exit)) { // a route may give up that state altogether
			enter(exit, &f.batch[i])
		}
	}
}

// reroute sends a route along the search's path to an entrance, and on to a goal.
func (f *flow) reroute(state, goal int32) {
	f.ends = append(f.ends, [2]int32{f.exit(state), goal})
	for state >= f.starts {
		s := &f.stops[state]
		if s.before = f.exit(s.parent-1) + 1; s.before == state+1 {
			s.before = 0
		}
		state, s.parent = s.parent-1, 0
	}
	f.Prove(int64(len(f.ends)))
}

// blockade lists the routes. The search that failed entered each of them up to its state in the blockade.
func (f *flow) blockade() (b Blockade) {
	for _, end := range f.ends {
		route, passed := slices.Clone(f.index.Key(end[1])), false
		for state := end[0]; state >= 0; state = f.stops[state].before - 1 {
			if route = append(route, f.index.Key(state)...); !passed && f.entered.Has(uint64(state)) {
				b.Keys, passed = append(b.Keys, f.index.Key(state)...), true
			}
		}
		b.Routes = append(b.Routes, f.reversed(route))
	}
	return b
}
