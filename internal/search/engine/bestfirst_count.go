package engine

import (
	"context"
	"iter"
	"math/big"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
)

// Solutions are all the optimal paths, as sequences of states. Result has the first.
type Solutions struct {
	Result
	Count *big.Int
	// Solved says, after an error, that Stats.Bound is the optimum and only the counting stopped.
	Solved bool

	// The states on optimal paths, numbered from the goals back to the starts.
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
		var o *oneSided
		if p.Heuristic == nil && settled(p, opt.Strategy) == control.AStar {
			o, all.Path, all.Cost = s.seekBestFirst(true)
		} else {
			all.Path, all.Cost = solve(s)
		}
		if all.Solved, s.Bound = true, all.Cost; o == nil {
			o = s.regrow(all.Result)
		}
		all.link(o)
	})
	if s.cleanUp(); err != nil {
		return &Solutions{Result: Result{Stats: stats}, Solved: all.Solved}, err
	}
	for path := range all.All() {
		all.Path = slices.Clone(path)
		break
	}
	all.Free, all.Stats = s.freeMoves, stats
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
		type choice struct{ state, depth int32 }
		var untried []choice // a stack, with the least key on top
		offer := func(states []int32) {
			n := len(untried)
			for _, state := range states {
				untried = append(untried, choice{state, int32(len(path) / s.width)})
			}
			slices.SortFunc(untried[n:], func(a, b choice) int { return slices.Compare(s.key(b.state), s.key(a.state)) })
		}
		for offer(s.starts); len(untried) > 0; {
			c := untried[len(untried)-1]
			path, untried = append(path[:int(c.depth)*s.width], s.key(c.state)...), untried[:len(untried)-1]
			if next := s.after[s.first[c.state]:s.first[c.state+1]]; len(next) > 0 {
				offer(next)
			} else if !yield(path) {
				return
			}
		}
	}
}
