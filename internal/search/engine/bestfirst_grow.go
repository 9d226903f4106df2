package engine

import (
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	// A guided search takes one state at a time at first, so that it can run
	// straight to a goal, and one more for every so many that it has expanded.
	widenEvery  = 64
	widestBatch = 256
	// A best-first search polls once it has taken this many states.
	pollEvery = 64
	// So many of a batch are tried, to see if the heuristic has been refined since they were queued.
	refineSample = 8
)

// A bestFirst grows cheapest first from one side: Dijkstra's search, and with an
// estimate, A*. It keeps each state's best known path cost and the state before it.
//
// Invariant: for each state whose path cost is not yet the least, some state on an
// optimal path to it waits in the queue at its least path cost. A state that gets
// cheaper is queued again, so an estimate need not be consistent.
type bestFirst struct {
	*search
	side     kernel.Side
	nodes    nodeTable
	open     openList
	estimate kernel.Estimator // may be nil

	shard, stride int32 // which of how many shards it is

	// In a counting pass, the estimate only prunes what is past the f-bound.
	counting bool
	fBound   uint64

	batch     []entry // the states last taken
	batchKeys []uint64
	met       [1]arrivals // their successors, and then only those that got cheaper
	improved  []int32     // the numbers of those
	reopened  int         // how many of them had been taken
	numbers   []int32
	estimates []int64
	unpolled  int
}

// arrivals are states, each with a way to it.
type arrivals struct {
	keys []uint64
	ways []way
}

func (a *arrivals) reset() { a.keys, a.ways = a.keys[:0], a.ways[:0] }

func (s *search) newBestFirst(side kernel.Side, estimate kernel.Estimator) *bestFirst {
	b := &bestFirst{search: s, side: side, estimate: estimate, stride: 1}
	b.nodes = s.newNodeTable(visited.NewStore, s.budget)
	b.open.queue = queue{budget: s.budget, inOrder: !s.Weighted && estimate == nil}
	s.cleanUps = append(s.cleanUps, b.free)
	roots := slices.Clone(s.allowed(s.ends(side)))
	b.met[0] = arrivals{roots, slices.Repeat([]way{{parent: -1}}, len(roots)/s.Width)}
	s.Seen.Add(b.relax())
	return b
}

func (b *bestFirst) free() {
	b.nodes.free()
	b.open.free()
}

// name returns what a state is known by among all the shards.
func (b *bestFirst) name(number int32) int32 { return number*b.stride + b.shard }

// isGuided reports whether the estimate orders the queue.
func (b *bestFirst) isGuided() bool { return b.estimate != nil && !b.counting }

// next returns the least priority in the queue, or unreached if it is empty.
func (b *bestFirst) next() kernel.PathCost {
	var stale [1]entry
	for ; b.open.len() > 0; b.open.popUpTo(stale[:0], 1, unreached) {
		if top := b.open.top(); top.pathCost() == b.nodes.pathCost(top.state) {
			return top.priority()
		}
	}
	return unreached
}

// take makes a batch of states that share the least priority.
func (b *bestFirst) take() { b.takeUpTo(b.lead(), b.widening(), b.next()) }

// expand follows every move from the batch.
func (b *bestFirst) expand() {
	b.follow(b.lead(), b.met[:])
	b.See(b.relax())
}

func (s *search) widening() int {
	return s.capBatch(int(min(1+s.Expanded.Load()/widenEvery, widestBatch)))
}

// takeUpTo makes a batch of the first states in the queue, up to a priority.
func (b *bestFirst) takeUpTo(w *worker, most int, horizon kernel.PathCost) {
	batch, kept := b.open.popUpTo(b.batch[:0], most, horizon), 0
	b.numbers, b.batchKeys = b.numbers[:0], b.batchKeys[:0]
	for i := range batch {
		b.numbers = append(b.numbers, batch[i].state)
	}
	b.nodes.Prefetch(b.numbers)
	for _, e := range batch {
		if node := b.nodes.Value(e.state); b.nodes.read(node) == e.pathCost() {
			node.from |= wasTaken
			batch[kept], b.batchKeys = e, appendKey(b.batchKeys, b.nodes.Key(e.state))
			kept++
		}
	}
	b.batch = batch[:kept]
	if b.unpolled += len(batch); b.unpolled >= pollEvery {
		b.unpolled = 0
		w.poll()
	}
}

// narrow keeps the states of the batch that pass a test.
func (b *bestFirst) narrow(keep func(i int, e entry, key []uint64) bool) {
	all, keys := b.batch, b.batchKeys
	b.batch, b.batchKeys = all[:0], keys[:0]
	for i, e := range all {
		if key := b.key(keys, i); keep(i, e, key) {
			b.batch, b.batchKeys = append(b.batch, e), appendKey(b.batchKeys, key)
		}
	}
}

// putOff queues again the states of the batch whose estimates have risen.
func (b *bestFirst) putOff() {
	hasRisen := func(i int, e entry) bool { return withEstimate(e.pathCost(), b.estimates[i]).Cost > e.total }
	sample := min(len(b.batch), refineSample)
	b.estimates = b.estimate(b.estimates[:0], b.batchKeys[:sample*b.Width])
	risen := false
	for i, e := range b.batch[:sample] {
		risen = risen || hasRisen(i, e)
	}
	if !risen {
		return
	}
	b.estimates = b.estimate(b.estimates, b.batchKeys[sample*b.Width:])
	b.narrow(func(i int, e entry, _ []uint64) bool {
		if !hasRisen(i, e) {
			return true
		}
		b.nodes.Value(e.state).from &^= wasTaken
		b.enqueue(e.state, e.pathCost(), b.estimates[i])
		return false
	})
}

// follow makes every move from the batch, and sets out where they lead: in one list, or one for each shard.
func (b *bestFirst) follow(w *worker, out []arrivals) {
	for i := range out {
		out[i].reset()
	}
	w.expanding(b.side, b.batchKeys)
	e, width, prunes := w.allowedMoves(b.side, b.batchKeys), b.Width, b.counting && b.estimate != nil
	if prunes {
		b.estimates = b.estimate(b.estimates[:0], e.To)
	}
	order, _ := e.BySource(len(b.batch)) // the order of arrival breaks ties, so it must be the same for every kernel
	for _, i := range order {
		source, key, to := &b.batch[e.From[i]], e.To[int(i)*width:][:width], &out[0]
		p := after(source.pathCost(), e, int(i))
		if b.counting && (p.Cost > b.fBound || prunes && withEstimate(p, b.estimates[i]).Cost > b.fBound) {
			continue
		}
		if len(out) > 1 {
			to = &out[visited.ShardOf(key)]
		}
		to.keys = appendKey(to.keys, key)
		to.ways = append(to.ways, way{p.Cost, uint32(p.Free), b.name(source.state)})
	}
}

// relax queues the states that were met and are cheaper for it. It returns how many are new.
func (b *bestFirst) relax() uint64 {
	met, width, known := &b.met[0], b.Width, b.nodes.Len()
	b.numbers = b.nodes.Add(b.numbers[:0], met.keys)
	keys, ways, numbers, n := met.keys, met.ways[:len(b.numbers)], b.numbers, 0
	hopeful := slices.Grow(b.improved[:0], len(numbers))[:len(numbers)]
	for i, state := range numbers {
		hopeful[n] = int32(i)
		n += b.nodes.mayImprove(b.nodes.Value(state), &ways[i])
	}
	b.improved, b.reopened, met.keys = hopeful[:0], 0, keys[:0]
	for _, i := range hopeful[:n] {
		if way, node := &ways[i], b.nodes.Value(numbers[i]); way.pathCost().Less(b.nodes.read(node)) {
			b.reopened += int(node.from / wasTaken)
			b.nodes.write(node, way)
			ways[len(b.improved)] = *way
			b.improved, met.keys = append(b.improved, numbers[i]), appendKey(met.keys, keys[int(i)*width:][:width])
		}
	}
	if b.isGuided() && len(b.improved) > 0 {
		b.estimates = b.estimate(b.estimates[:0], met.keys)
		for i, state := range b.improved {
			b.enqueue(state, ways[i].pathCost(), b.estimates[i])
		}
	} else {
		for i, state := range b.improved {
			b.open.push(entry{ways[i].cost, ways[i].cost, ways[i].free, state})
		}
	}
	return uint64(b.nodes.Len() - known)
}

func (b *bestFirst) enqueue(state int32, p kernel.PathCost, h int64) {
	if h != kernel.DeadEnd {
		b.open.push(entry{withEstimate(p, h).Cost, p.Cost, uint32(p.Free), state})
	}
}

// find returns the numbers of keys, or -1 for those not met, valid until the search is next used.
func (b *bestFirst) find(keys []uint64) []int32 {
	b.numbers = b.nodes.Find(b.numbers[:0], keys)
	return b.numbers
}

// pathBack returns the keys from a state back to the root.
func (b *bestFirst) pathBack(state int32) []uint64 { return shards{b}.pathBack(state) }
