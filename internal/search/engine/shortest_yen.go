package engine

// Yen's algorithm (1971), on stored moves. The paths so far form a trie, and each other path leaves it at
// one fork. A fork waits under a bound, from the exact costs to a goal, and is searched only if that comes first.

import (
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// arcs are stored moves. Those of state i are from first[i] up to first[i+1].
type arcs struct {
	first []int
	to    []int32
	costs []int64 // nil if each is 1
	moves int     // the arcs past these lead to the starts, and count for nothing
}

func (g *arcs) cost(arc int) kernel.PathCost {
	switch {
	case arc >= g.moves:
		return kernel.PathCost{}
	case g.costs == nil:
		return kernel.PathCost{Cost: 1}
	}
	return kernel.PathCost{}.Then(g.costs[arc])
}

// turned returns the moves backwards.
func (s *search) turned(g *arcs) *arcs {
	back := &arcs{first: memory.Make[int](s.budget, len(g.first)), to: memory.Make[int32](s.budget, g.moves), moves: g.moves}
	if g.costs != nil {
		back.costs = memory.Make[int64](s.budget, g.moves)
	}
	for _, to := range g.to[:g.moves] {
		back.first[to]++
	}
	for i := 1; i < len(back.first); i++ {
		back.first[i] += back.first[i-1]
	}
	for from := range int32(len(g.first) - 2) {
		if from%mostBatch == 0 {
			s.Poll()
		}
		for arc := g.first[from]; arc < g.first[from+1]; arc++ {
			at := &back.first[g.to[arc]]
			*at--
			if back.to[*at] = from; g.costs != nil {
				back.costs[*at] = g.costs[arc]
			}
		}
	}
	return back
}

func (g *arcs) free(budget *memory.Budget) {
	memory.Free(budget, g.first)
	memory.Free(budget, g.to)
	memory.Free(budget, g.costs)
}

// A fork is a beginning of paths that have been listed. Fork 0 comes before the starts, and stands for none too.
type fork struct {
	state, parent, child, sibling int32
	cost                          kernel.PathCost
}

// A mark is what the search with some serial number knows of a state.
type mark struct {
	cost           kernel.PathCost
	parent, serial int32
}

type yen struct {
	*search
	*arcs
	left       []kernel.PathCost // from each state to a goal
	marks      []mark
	twins      []int32 // if not nil, rings of the numbers that stand for one state
	serial     int32
	forks      []fork
	listedFrom []int32 // for each state, a fork that a listed path comes to it from, plus 1
	waiting    queue   // of forks
	open       queue
	taken      int
}

func (s *search) newYen(g *arcs, goals []int32) *yen {
	n := len(g.first) - 1
	y := &yen{search: s, arcs: g, left: memory.Make[kernel.PathCost](s.budget, n), waiting: queue{budget: s.budget}, open: queue{budget: s.budget}}
	y.measure(goals)
	y.marks, y.forks = memory.Make[mark](s.budget, n), memory.Append(s.budget, y.forks, fork{state: int32(n - 1)})
	y.listedFrom = memory.Make[int32](s.budget, n)
	y.wait(0)
	return y
}

func (y *yen) free() {
	y.arcs.free(y.budget)
	memory.Free(y.budget, y.left)
	memory.Free(y.budget, y.marks)
	memory.Free(y.budget, y.twins)
	memory.Free(y.budget, y.forks)
	memory.Free(y.budget, y.listedFrom)
	y.waiting.free()
	y.open.free()
}

func (y *yen) take(q *queue) entry {
	if y.taken++; y.taken%mostBatch == 0 {
		y.Poll()
	}
	e := *q.top()
	q.pop()
	return e
}

func entryOf(state int32, priority kernel.PathCost, cost uint64) entry {
	return entry{priority.Cost, cost, uint32(priority.Free), state}
}

// measure fills in left, by Dijkstra's search back from the goals.
func (y *yen) measure(goals []int32) {
	back := y.turned(y.arcs)
	defer back.free(y.budget)
	for i := range y.left {
		y.left[i] = unreached
	}
	for _, goal := range goals {
		y.left[goal] = kernel.PathCost{}
		y.open.push(entry{state: goal})
	}
	for y.open.len() > 0 {
		e := y.take(&y.open)
		for arc := back.first[e.state]; arc < back.first[e.state+1] && e.priority() == y.left[e.state]; arc++ {
			if from, cost := back.to[arc], e.priority().Plus(back.cost(arc)); cost.Less(y.left[from]) {
				y.left[from] = cost
				y.open.push(entryOf(from, cost, 0))
			}
		}
	}
}

// eachWayOut gives use the moves from a fork that no listed path makes, and that may lead to a goal.
func (y *yen) eachWayOut(at int32, use func(to int32, cost kernel.PathCost)) {
	f := y.forks[at]
	for child := f.child; child != 0; child = y.forks[child].sibling {
		y.listedFrom[y.forks[child].state] = at + 1
	}
	for arc := y.first[f.state]; arc < y.first[f.state+1]; arc++ {
		if to := y.to[arc]; y.listedFrom[to] != at+1 && y.left[to] != unreached && to != y.forks[f.parent].state {
			use(to, f.cost.Plus(y.cost(arc)))
		}
	}
}

// wait queues a fork under the least that a new path from it could cost.
func (y *yen) wait(at int32) {
	least := unreached
	y.eachWayOut(at, func(to int32, cost kernel.PathCost) {
		if cost = cost.Plus(y.left[to]); cost.Less(least) {
			least = cost
		}
	})
	if least != unreached {
		y.waiting.push(entryOf(at, least, 0))
	}
}

// spur returns the goal of the cheapest new path from a fork, or -1 if there is none within a cost. The marks lead back from there.
func (y *yen) spur(at int32, most kernel.PathCost) int32 {
	y.serial++
	y.open.free()
	for f := at; f != 0; f = y.forks[f].parent {
		for state := y.forks[f].state; y.marks[state].serial != y.serial; state = y.twins[state] {
			if y.marks[state] = (mark{serial: y.serial}); y.twins == nil { // no way there is cheaper than nothing
				break
			}
		}
	}
	reach := func(to, from int32, cost kernel.PathCost) {
		if m := &y.marks[to]; y.left[to] != unreached && !most.Less(cost.Plus(y.left[to])) && (m.serial != y.serial || cost.Less(m.cost)) {
			*m = mark{cost, from, y.serial}
			y.open.push(entryOf(to, cost.Plus(y.left[to]), cost.Cost))
		}
	}
	y.eachWayOut(at, func(to int32, cost kernel.PathCost) { reach(to, -1, cost) })
	for y.open.len() > 0 {
		e := y.take(&y.open)
		if y.left[e.state] == (kernel.PathCost{}) {
			return e.state
		}
		for arc, cost := y.first[e.state], y.marks[e.state].cost; arc < y.first[e.state+1] && cost.Cost == e.cost; arc++ {
			reach(y.to[arc], e.state, cost.Plus(y.cost(arc)))
		}
	}
	return -1
}

// next returns the cheapest path that has not been listed, or nil if there is none within a cost.
func (y *yen) next(most kernel.PathCost) ([]int32, kernel.PathCost) {
	for y.waiting.len() > 0 && !most.Less(y.waiting.top().priority()) {
		e := y.take(&y.waiting)
		goal := y.spur(e.state, e.priority()) // most often the bound is exact, and rules out nearly every move
		if goal < 0 {
			goal = y.spur(e.state, unreached)
		}
		switch {
		case goal < 0:
		case e.priority().Less(y.marks[goal].cost):
			y.waiting.push(entryOf(e.state, y.marks[goal].cost, 0))
		default:
			return y.graft(e.state, goal), y.marks[goal].cost
		}
	}
	return nil, unreached
}

// graft adds the last spur to the trie, and returns the whole path.
func (y *yen) graft(at, goal int32) (path []int32) {
	for state := goal; state >= 0; state = y.marks[state].parent {
		path = append(path, state)
	}
	for _, state := range slices.Backward(path) {
		y.forks = memory.Append(y.budget, y.forks, fork{state, at, 0, y.forks[at].child, y.marks[state].cost})
		y.forks[at].child = int32(len(y.forks) - 1)
		y.wait(at)
		at = y.forks[at].child
	}
	for path = path[:0]; at != 0; at = y.forks[at].parent {
		path = append(path, y.forks[at].state)
	}
	slices.Reverse(path)
	return path
}
