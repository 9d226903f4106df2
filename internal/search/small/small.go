// Package small is a plain forward search of a caller's own states: BFS, Dijkstra's or A*.
//
// Most problems are over before the engines have made their keys and tables. This search
// has one table, which it keeps for the next call, and it gives up once that is full.
package small

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"sync"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	// MostStates is how many the table holds.
	MostStates = 1 << 10
	mostBytes  = 1 << 20
)

// The ways in which the search leaves a problem to the engines.
var (
	ErrFull   = errors.New("the problem is not small")
	ErrUnsure = errors.New("the engines must word a limit or a mistake")
)

// A Problem has states of type S, and moves with costs of type M.
type Problem[S, M any] struct {
	Starts, Targets []S
	Goal            func(S) bool  // may be nil
	Estimate        func(S) int64 // may be nil
	Key             func(dst []byte, s S) []byte

	Next  func(dst []S, s S) []S
	Moves func(dst []M, s S) []M // if Next is nil
	Caller[S, M]
}

// A Caller knows its own moves and errors.
type Caller[S, M any] interface {
	// Step returns where a move leads, and its cost.
	Step(*M) (to S, cost int64)
	// Blame is given what recover caught, at a state. It halts, unless that is nil.
	Blame(at S, caught any)
}

// A Result is an optimal path, or how far the search came.
type Result[S any] struct {
	Path  []S
	Stats control.Stats
}

type search[S, M any] struct {
	Problem[S, M]
	control.Meter
	table[S]
	budget memory.Budget

	at             *S // the state that the caller's function has
	seen, expanded uint64
	queue          []int32
	heap           heap
	next, before   []S
	moves          []M
	prices         []int64
}

var pools sync.Map // of searches, by their type

// Solve returns an optimal path, or control.ErrImpossible, or the reason why it stopped. Of the limits, only those on cost and states are in opt.
func Solve[S, M any](ctx context.Context, p Problem[S, M], opt control.Options, maxMemory int64) (result Result[S], err error) {
	pool, ok := pools.Load(reflect.TypeFor[*search[S, M]]())
	if !ok {
		pool, _ = pools.LoadOrStore(reflect.TypeFor[*search[S, M]](), &sync.Pool{New: func() any { return new(search[S, M]) }})
	}
	s := pool.(*sync.Pool).Get().(*search[S, M])
	s.Problem, opt.Memory = p, &s.budget
	s.Start(ctx, opt)
	result.Stats, err = s.Do(func() {
		defer s.blame()
		s.begin(maxMemory)
		if s.Next != nil && s.Estimate == nil {
			result.Path = s.pathTo(s.breadthFirst())
		} else {
			result.Path = s.pathTo(s.bestFirst())
		}
	})
	result.Stats.Seen, result.Stats.Expanded, result.Stats.Memory = s.seen, s.expanded, s.bytes
	if cap(s.next)+cap(s.heap)+cap(s.asked) <= 4*MostStates {
		s.reset()
		pool.(*sync.Pool).Put(s)
	}
	return result, err
}

func (s *search[S, M]) blame() {
	if s.at != nil {
		s.Blame(*s.at, recover())
	}
}

// reset lets go of the caller's states and functions.
func (s *search[S, M]) reset() {
	s.empty()
	clear(s.next[:cap(s.next)])
	clear(s.before[:cap(s.before)])
	clear(s.moves[:cap(s.moves)])
	s.Problem, s.Meter, s.at, s.seen, s.expanded = Problem[S, M]{}, control.Meter{}, nil, 0, 0
	s.queue, s.heap = s.queue[:0], s.heap[:0]
}

func (s *search[S, M]) begin(maxMemory int64) {
	s.open(s.Key, min(maxMemory, mostBytes))
	for i := range s.Targets {
		s.nodes[s.given(&s.Targets[i])].isTarget = true
	}
}

func (s *search[S, M]) numberOf(state *S) int32 {
	s.at = state
	return s.number(state)
}

// given returns the number of a start or a target.
func (s *search[S, M]) given(state *S) int32 {
	n := s.numberOf(state)
	if s.Key == nil && any(*state) != any(s.states[n]) { // it holds a NaN
		halt.With(ErrUnsure)
	}
	return n
}

// breadthFirst returns the first goal that is met.
func (s *search[S, M]) breadthFirst() int32 {
	s.Engine = "bfs"
	for i := range s.Starts {
		if n := s.given(&s.Starts[i]); s.meet(n, noParent, kernel.PathCost{}) && s.isGoal(n) {
			s.states[n] = s.Starts[i]
			return n
		}
	}
	for i := 0; i < len(s.queue); i++ {
		from := s.queue[i]
		cost := kernel.PathCost{Cost: s.nodes[from].cost.Cost + 1}
		s.reach(cost)
		next := s.expand(from)
		for j := range next {
			if n := s.numberOf(&next[j]); s.meet(n, from, cost) && s.isGoal(n) {
				s.states[n] = next[j] // a target may differ in what its key leaves out
				return n
			}
		}
	}
	halt.With(control.ErrImpossible)
	return 0
}

// meet queues a state, and reports true, if it is new.
func (s *search[S, M]) meet(n, parent int32, cost kernel.PathCost) bool {
	node := &s.nodes[n]
	if node.isMet {
		return false
	}
	if s.seen++; s.MaxStates > 0 && s.seen > s.MaxStates {
		halt.With(ErrUnsure)
	}
	node.isMet, node.parent, node.cost, s.queue = true, parent, cost, append(s.queue, n)
	return true
}

// bestFirst returns the first goal that is taken. A state is expanded again if a cheaper way to it is found.
func (s *search[S, M]) bestFirst() int32 {
	if s.Engine = "astar"; s.Estimate == nil {
		s.Engine = "dijkstra"
	}
	for i := range s.Starts {
		s.relax(s.given(&s.Starts[i]), noParent, kernel.PathCost{})
	}
	for len(s.heap) > 0 {
		top := s.heap.pop()
		from, cost := top.state, s.nodes[top.state].cost
		if cost.Plus(kernel.PathCost{Cost: top.estimate}) != top.total {
			continue
		}
		if s.reach(top.total); s.isGoal(from) {
			s.Bound = cost.Bound()
			return from
		}
		next := s.expand(from)
		for j := range next {
			price := int64(1)
			if s.Next == nil {
				price = s.prices[j]
			}
			s.relax(s.numberOf(&next[j]), from, cost.Then(price))
		}
	}
	halt.With(control.ErrImpossible)
	return 0
}

func (s *search[S, M]) relax(n, parent int32, cost kernel.PathCost) {
	node := &s.nodes[n]
	switch {
	case s.meet(n, parent, cost):
		if s.Estimate != nil {
			node.estimate = uint64(max(s.Estimate(s.states[n]), 0))
		}
	case cost.Less(node.cost):
		node.parent, node.cost = parent, cost
	default:
		return
	}
	s.heap.push(waiting{cost.Plus(kernel.PathCost{Cost: node.estimate}), node.estimate, n})
}

// reach records that no solution is below a cost.
func (s *search[S, M]) reach(cost kernel.PathCost) {
	if cost.Cost >= kernel.TooMuch || s.PastMaxCost(cost.Bound()) {
		halt.With(ErrUnsure)
	}
	if s.at = nil; s.Progress != nil {
		s.Seen.Store(s.seen)
		s.Expanded.Store(s.expanded)
	}
	if cost.Bound() > s.Bound {
		s.Prove(cost.Bound())
	} else {
		s.Poll()
	}
}

func (s *search[S, M]) isGoal(n int32) bool {
	s.at = &s.states[n]
	return s.nodes[n].isTarget || s.Goal != nil && s.Goal(*s.at)
}

// expand returns the states one move after one. At first it lists those that may hold pointers twice, to see whether the moves make new ones.
func (s *search[S, M]) expand(from int32) []S {
	s.at, s.expanded = &s.states[from], s.expanded+1
	if s.byAddress && s.Key == nil && s.expanded <= codec.DoubtedStates {
		s.before = append(s.before[:0], s.list(*s.at)...)
		if !s.areSame(s.before, s.list(*s.at)) {
			halt.With(ErrUnsure)
		}
		return s.next
	}
	return s.list(*s.at)
}

func (s *search[S, M]) list(from S) []S {
	if s.Next != nil {
		s.next = codec.AppendTo(s.next[:0], s.Next, from)
		return s.next
	}
	s.moves, s.next, s.prices = codec.AppendTo(s.moves[:0], s.Moves, from), s.next[:0], s.prices[:0]
	for i := range s.moves {
		to, price := s.Step(&s.moves[i])
		if s.next, s.prices = append(s.next, to), append(s.prices, price); price < 0 {
			halt.With(ErrUnsure)
		}
	}
	return s.next
}

func (s *search[S, M]) depth(n int32) (moves int) {
	for ; s.nodes[n].parent != noParent; n = s.nodes[n].parent {
		moves++
	}
	return moves
}

func (s *search[S, M]) pathTo(n int32) []S {
	path := make([]S, s.depth(n)+1)
	for i := range slices.Backward(path) {
		path[i], n = s.states[n], s.nodes[n].parent
	}
	return path
}
