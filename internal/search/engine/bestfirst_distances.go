package engine

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const reachedStates = 4096

// Reached is a batch of states, each with its least cost and the state before it. A start is its own parent.
type Reached struct {
	Keys, Parents []uint64
	Costs         []int64
}

// Distances gives visit every state that costs no more than within, cheapest first.
// Visit may go on reading a batch until its next call returns. If it halts, it must do so at every later call.
func Distances(ctx context.Context, p *kernel.Problem, opt control.Options, within int64, visit func(*Reached)) (control.Stats, error) {
	d := &distances{search: newSearch(ctx, p, opt), within: within, visit: visit, found: new(Reached), spare: new(Reached)}
	d.Engine = "dijkstra"
	defer d.cleanUp()
	return d.Do(func() {
		search := d.byStore
		if _, stored := d.lead().kernel(kernel.FromStart).(kernel.Stored); stored {
			search = d.byRank
		}
		stopped := halt.Catch(search)
		if d.flush(); stopped != nil {
			halt.With(stopped)
		}
	})
}

type distances struct {
	*search
	within       int64
	visit        func(*Reached)
	found, spare *Reached
}

func (d *distances) flush() {
	d.found, d.spare = d.spare, d.found
	d.visit(d.spare)
	*d.found = Reached{d.found.Keys[:0], d.found.Parents[:0], d.found.Costs[:0]}
}

// goesOn reports whether the states of a cost are wanted.
func (d *distances) goesOn(next kernel.PathCost) bool {
	if next == unreached || next.Bound() > d.within {
		return false
	}
	if len(d.found.Costs) >= reachedStates {
		d.flush()
		d.Poll()
	}
	d.reach(next)
	return true
}

func (d *distances) byStore() {
	for b := d.newBestFirst(kernel.FromStart, nil); d.goesOn(b.next()); b.expand() {
		b.take()
		for i, e := range b.batch {
			parent, r := b.nodes.parent(e.state), d.found
			if parent < 0 {
				parent = e.state
			}
			r.Costs = append(r.Costs, exact(e.pathCost()))
			r.Keys, r.Parents = appendKey(r.Keys, b.key(b.batchKeys, i)), appendKey(r.Parents, b.nodes.Key(parent))
		}
	}
}

// byRank is for a graph in memory, beside which an array over all its nodes is small.
func (d *distances) byRank() {
	ways, open := memory.Make[way](d.budget, int(d.Size)), openList{queue: queue{budget: d.budget}}
	for i := range ways {
		ways[i].cost = unreached.Cost
	}
	for _, node := range d.Avoid {
		ways[node].cost = 0 // no way there is better
	}
	for _, node := range d.Starts {
		if ways[node].cost > 0 {
			ways[node] = way{parent: int32(node)}
			open.push(entry{state: int32(node)})
			d.See(1)
		}
	}
	var batch []entry
	for open.len() > 0 {
		top := open.top()
		next := top.pathCost()
		if next != ways[top.state].pathCost() {
			batch = open.popUpTo(batch[:0], 1, next)
			continue
		}
		if !d.goesOn(next) {
			return
		}
		r, first, cost := d.found, len(d.found.Keys), exact(next)
		batch = open.popUpTo(batch[:0], widestBatch, next)
		for _, e := range batch {
			if w := &ways[e.state]; w.pathCost() == next {
				r.Keys, r.Parents, r.Costs = append(r.Keys, uint64(e.state)), append(r.Parents, uint64(w.parent)), append(r.Costs, cost)
			}
		}
		d.See(d.relaxFrom(r.Keys[first:], next, ways, &open))
	}
}

// relaxFrom follows the moves from nodes of one cost, and returns how many nodes are new.
func (d *distances) relaxFrom(nodes []uint64, cost kernel.PathCost, ways []way, open *openList) (fresh uint64) {
	w := d.lead()
	w.expanding(kernel.FromStart, nodes)
	e, n := w.moves(kernel.FromStart, nodes), 0
	hopeful := slices.Grow(w.hits[:0], len(e.To))[:len(e.To)]
	for i, to := range e.To { // with no branch, so that the misses overlap
		hopeful[n] = uint64(i)
		n += oneIf(min(cost.Cost+uint64(e.CostOf(i)), kernel.TooMuch) <= ways[to].cost)
	}
	w.hits = hopeful[:n]
	for _, i := range w.hits {
		if known, p := &ways[e.To[i]], after(cost, e, int(i)); p.Less(known.pathCost()) {
			fresh += uint64(oneIf(known.cost == unreached.Cost))
			*known = way{p.Cost, uint32(p.Free), int32(nodes[e.From[i]])}
			open.push(entry{p.Cost, p.Cost, uint32(p.Free), int32(e.To[i])})
		}
	}
	return fresh
}
