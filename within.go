package fewest

// Where moves have costs, a limit on their number changes which path is best. So the search is of
// a larger problem, whose key is a state's key and then one word: the moves made so far.

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// within returns s with only the paths of MaxMoves or fewer.
func (s *keyed[S]) within(budget *memory.Budget) *keyed[S] {
	inner, width := &s.problem, s.problem.Width
	p := kernel.Problem{Space: kernel.Space{Width: width + 1, Weighted: true, Concurrent: inner.Concurrent}, Counted: true, Unproved: kernel.Admissible}
	for start := range slices.Chunk(inner.Starts, width) {
		p.Starts = append(append(p.Starts, start...), 0)
	}
	p.Forward = func(ctx context.Context) kernel.Kernel {
		return &counting{moves: inner.Forward(ctx), width: width, most: uint64(s.q.opt.MaxMoves), cut: func() { s.q.note(metMaxMoves) }}
	}
	goal := inner.Goal
	if goal == nil {
		targets := visited.NewSet(budget, &inner.Space, inner.Targets)
		goal = func(context.Context) kernel.Filter { return targets.Members }
	}
	p.Goal = func(ctx context.Context) kernel.Filter {
		test, hit := goal(ctx), []uint64(nil)
		return func(dst, keys []uint64) []uint64 {
			for key := range slices.Chunk(keys, width+1) {
				if hit = test(hit[:0], key[:width]); len(hit) > 0 {
					dst = append(dst, key...)
				}
			}
			return dst
		}
	}
	if inner.Heuristic != nil {
		p.Heuristic = kernel.HeuristicFunc(func(ctx context.Context) kernel.Estimator {
			estimate, states := inner.Heuristic.Estimator(ctx), []uint64(nil)
			return func(dst []int64, keys []uint64) []int64 {
				states = uncounted(states[:0], keys, width)
				return estimate(dst, states)
			}
		})
	}
	return &keyed[S]{Space: s.Space, q: s.q, codec: counted[S]{Codec: s.codec, width: width}, problem: p}
}

// beyondMaxMoves returns a *LimitError if a search has left out a move for that limit.
func (q *query[S]) beyondMaxMoves() error {
	if q.noted()&metMaxMoves == 0 {
		return nil
	}
	return &LimitError{Limit: "MaxMoves"}
}

// uncounted appends keys without their counts.
func uncounted(dst, keys []uint64, width int) []uint64 {
	for key := range slices.Chunk(keys, width+1) {
		dst = append(dst, key[:width]...)
	}
	return dst
}

// counted decodes such keys.
type counted[S any] struct {
	codec.Codec[S]
	width   int
	deepest uint64
}

func (c counted[S]) Decode(dst []S, keys []uint64) []S {
	return c.Codec.Decode(dst, uncounted(nil, keys, c.width))
}

// Lookup returns the state's key with each count up to the most that was made.
func (c counted[S]) Lookup(state S) (keys []uint64, ok bool) {
	key, ok := c.Codec.Lookup(state)
	for made := range c.deepest + 1 {
		keys = append(append(keys, key...), made)
	}
	return keys, ok
}

// keepCheapest lists each state in a table once, with the count at which it is cheapest.
func (t *Table[S]) keepCheapest(c counted[S]) {
	listed := visited.NewIndex(memory.Limited(0), &kernel.Space{Width: c.width})
	t.cheap = slices.DeleteFunc(t.costs.Numbers(), func(number int32) bool {
		key, _ := t.costs.At(number)
		before := listed.Len()
		if listed.Add(nil, key[:c.width]); listed.Len() == before {
			return true
		}
		c.deepest = max(c.deepest, key[c.width])
		return false
	})
	t.codec = c
}

// counting is their kernel.
type counting struct {
	moves  kernel.Kernel
	width  int
	most   uint64
	cut    func()
	states []uint64
	edges  kernel.Edges
}

func (k *counting) Next(dst, keys []uint64) []uint64 { return kernel.NextByEdges(k, dst, keys) }

func (k *counting) Edges(dst *kernel.Edges, keys []uint64) {
	k.states = uncounted(k.states[:0], keys, k.width)
	k.edges.Reset()
	kernel.ListEdges(&k.edges, k.moves, k.states, k.width)
	for i, from := range k.edges.From {
		if made := keys[int(from)*(k.width+1)+k.width]; made == k.most {
			k.cut()
		} else {
			dst.To = append(append(dst.To, k.edges.To[i*k.width:][:k.width]...), made+1)
			dst.From, dst.Cost = append(dst.From, from), append(dst.Cost, k.edges.Cost[i])
		}
	}
}
