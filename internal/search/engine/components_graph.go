package engine

import (
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// A graph is a whole space with its states numbered nearest first and its moves stored.
type graph struct {
	index *visited.Index
	first []int64 // the moves of state i are to[first[i]:first[i+1]]
	to    []int32
}

func (g *graph) movesOf(state int32) []int32 { return g.to[g.first[state]:g.first[state+1]] }

// explore stores everything that the starts can reach.
func (s *search) explore() *graph {
	g := &graph{index: visited.NewIndex(s.budget, &s.Space)}
	w := s.lead()
	var numbers []int32
	g.index.Add(nil, s.allowed(s.Starts))
	g.first = memory.Append(s.budget, g.first, 0)
	for done := 0; done < g.index.Len(); {
		w.poll()
		n := min(w.batch, g.index.Len()-done)
		batch := g.index.Keys(done, done+n)
		w.expanding(kernel.FromStart, batch)
		e := w.allowedMoves(kernel.FromStart, batch)
		numbers = g.index.Add(numbers[:0], e.To)
		s.See(uint64(g.index.Len()) - s.Seen.Load())
		order, ends := e.BySource(n)
		for _, end := range ends {
			g.first = memory.Append(s.budget, g.first, int64(len(g.to))+int64(end))
		}
		g.to = memory.Grow(s.budget, g.to, len(order))
		for _, i := range order {
			g.to = append(g.to, numbers[i])
		}
		done += n
	}
	return g
}
