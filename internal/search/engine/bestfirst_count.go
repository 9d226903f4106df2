package engine

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// Solutions are all the optimal paths, as sequences of states. Result has the first.
type Solutions struct {
	Result
	Count *big.Int
	// Solved says, after an error, that Stats.Bound is the optimum and only the counting stopped.
	Solved bool

	// The states on optimal paths, numbered from the goals back.
	width  int
	keys   []uint64
	first  []int64 // the states after state i are after[first[i]:first[i+1]]
	after  []int32
	starts []int32
}

// SolveAll solves, and then finds every optimal path without
// listing them. It stores each state that the search could not rule out.
func SolveAll(ctx context.Context, p *kernel.Problem, opt control.Options) (*Solutions, error) {
	all := &Solutions{width: p.Width}
	solve, err := choose(p, opt.Strategy)
	if err != nil {
		return all, err
	}
	s := newSearch(ctx, p, opt)
	if p.Heuristic != nil {
		s.assume(kernel.Admissible)
	}
	stats, err := s.Do(func() {
		all.Path, all.Cost = solve(s)
		all.Solved, s.Bound = true, all.Cost
		all.link(s.regrow(all.Result))
	})
	if s.cleanUp(); err != nil {
		return &Solutions{Result: Result{Stats: stats}, Solved: all.Solved}, err
	}
	for path := range all.All() {
		all.Path = slices.Clone(path)
		break
	}
	all.Stats = stats
	return all, nil
}

// regrow searches best first over the states that might lie on a path of the optimal cost, and finds all the optimal goals.
func (s *search) regrow(optimal Result) *oneSided {
	prune := s.Heuristic
	if s.remaining != nil {
		shared := s.remaining()
		prune = kernel.HeuristicFunc(func(context.Context) kernel.Estimator { return shared })
	}
	s.cleanUp()
	s.Seen.Store(0)
	b := s.newBestFirst(kernel.FromStart, nil)
	if b.counting, b.fBound = true, uint64(optimal.Cost); prune != nil {
		b.estimate = prune.Estimator(s.Ctx)
	}
	o := s.newOneSided(b, prune)
	if o.seek(func() {}); o.best.Cost != uint64(optimal.Cost) {
		if s.refute(optimal.Path); len(o.found) > 0 {
			s.refute(s.reversed(o.pathBack(o.found[0])))
		}
		halt.With(control.ErrUnsteady)
	}
	return o
}

// gather goes back from the goals by every parent. It returns the states that it meets, how many of
// them come after each, and a table from their numbers in the search to their places here, plus 1.
func (s *Solutions) gather(o *oneSided) (states, waiting, places []int32) {
	places = memory.Make[int32](o.budget, o.numbered())
	meet := func(state int32) {
		s.keys = memory.Append(o.budget, s.keys, o.shards.key(state)...)
		states, waiting = memory.Append(o.budget, states, state), memory.Append(o.budget, waiting, 0)
		places[state] = int32(len(states))
	}
	for _, goal := range o.found {
		meet(goal)
	}
	for i := 0; i < len(states); i++ {
		if i%widestBatch == 0 {
			o.Poll()
		}
		for parent := range o.parents(states[i]) {
			if places[parent] == 0 {
				meet(parent)
			}
			waiting[places[parent]-1]++
		}
	}
	return states, waiting, places
}

// link turns the parents round, and counts each state's paths once all after it are counted.
func (s *Solutions) link(o *oneSided) {
	states, waiting, places := s.gather(o)
	s.first = memory.Make[int64](o.budget, len(states)+1)
	for i, n := range waiting {
		s.first[i+1] = s.first[i] + int64(n)
	}
	s.after = memory.Make[int32](o.budget, int(s.first[len(states)]))
	ready, paths := memory.Make[int32](o.budget, len(states))[:0], tally{budget: o.budget}
	for goal := range o.found {
		ready = append(ready, int32(goal))
	}
	var parts []int32
	counts := waiting // once a state waits for none, its place has its number in the tally
	count := func(next []int32) int32 {
		slices.SortFunc(next, s.compare)
		parts = parts[:0]
		for _, at := range next {
			parts = append(parts, counts[at])
		}
		return paths.add(parts)
	}
	for i := 0; i < len(ready); i++ {
		if i%widestBatch == 0 {
			o.Poll()
		}
		at := ready[i]
		if counts[at] = count(s.after[s.first[at]:s.first[at+1]]); o.node(states[at]).parent == -1 {
			s.starts = memory.Append(o.budget, s.starts, at)
		}
		for parent := range o.parents(states[at]) {
			before := places[parent] - 1
			waiting[before]--
			if s.after[s.first[before]+int64(waiting[before])] = at; waiting[before] == 0 {
				ready = append(ready, before)
			}
		}
	}
	s.Count = new(big.Int).Set(paths.of(count(s.starts)))
}

func (s *Solutions) compare(a, b int32) int { return slices.Compare(s.key(a), s.key(b)) }

func startOf(ends []int32, i int) int32 {
	if i == 0 {
		return 0
	}
	return ends[i-1]
}

func (s *Solutions) key(state int32) []uint64 { return s.keys[int(state)*s.width:][:s.width] }

// Bytes returns the memory that the solutions hold.
func (s *Solutions) Bytes() int64 { return int64(8*cap(s.keys) + 8*cap(s.first) + 4*cap(s.after)) }

// All lists the paths in the order of their keys. Each is valid until the next.
func (s *Solutions) All() iter.Seq[[]uint64] {
	return func(yield func([]uint64) bool) {
		var path []uint64
		untried := [][]int32{s.starts}
		for len(untried) > 0 {
			depth := len(untried) - 1
			if len(untried[depth]) == 0 {
				untried = untried[:depth]
				continue
			}
			state := untried[depth][0]
			untried[depth] = untried[depth][1:]
			path = append(path[:depth*s.width], s.key(state)...)
			if next := s.after[s.first[state]:s.first[state+1]]; len(next) > 0 {
				untried = append(untried, next)
			} else if !yield(path) {
				return
			}
		}
	}
}

// A tally holds counts of any size, end to end.
type tally struct {
	budget    *memory.Budget
	words     []big.Word
	ends      []int64
	sum, view big.Int
}

// add appends the sum of some earlier counts, or 1 if there are none, and returns its number.
func (t *tally) add(parts []int32) int32 {
	t.sum.SetInt64(int64(1 - min(len(parts), 1)))
	for _, part := range parts {
		t.sum.Add(&t.sum, t.of(part))
	}
	t.words = memory.Append(t.budget, t.words, t.sum.Bits()...)
	t.ends = memory.Append(t.budget, t.ends, int64(len(t.words)))
	return int32(len(t.ends) - 1)
}

// of returns a count, valid until the tally is next used.
func (t *tally) of(number int32) *big.Int {
	start := int64(0)
	if number > 0 {
		start = t.ends[number-1]
	}
	return t.view.SetBits(t.words[start:t.ends[number]])
}
