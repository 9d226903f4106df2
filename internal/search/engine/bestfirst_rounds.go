package engine

// A large search is split into shards, each with its own states and queue, as in hash-distributed A*
// (Kishimoto and others, 2009). They go in rounds. Each takes its best states and posts their successors
// to the shards that own them; then each reads its post, in the order of the senders. What happens
// depends on the problem alone, so one worker that does every shard's turn gets the same result.
//
// Where few states share the least priority, a round takes dearer ones too, as in delta-stepping (Meyer and
// Sanders, 2003). One that later gets cheaper is expanded again, and a goal must wait until nothing is below it.

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	// A search is split once it has met and queued so many states.
	splitSeen   = 1 << 13
	splitQueued = 1 << 9
	// Beyond one batch, a round takes a state for every so many that have been expanded. With an
	// estimate it takes fewer, since most of a wide round is wasted on the last run to the goal.
	roundShare, guidedRoundShare = 16, 512
	// It aims for this many words of successors, which stay in the cache; or more, if each shard's batch would be too small.
	roundWords, mostRoundWords = 1 << 13, 1 << 17
	// It is shared among the workers if the last one took this many states, or made those words.
	sharedRound = 32
	// Rounds look less far ahead if more than one state in this many is expanded again.
	wasteShare = 16
)

// A oneSided search grows best first from the starts, until it has the cheapest goal or, in counting, all of those.
type oneSided struct {
	*search
	shards
	isGoal test
	best   kernel.PathCost // the least priority of a goal
	found  []int32         // the goals that have it

	heuristic  kernel.Heuristic   // of the shards' estimates; may be nil
	estimators []kernel.Estimator // each worker's, once the search is split
	refines    bool
	turns      []turn
	held       int64 // of the budget, for the shards' queues

	least, horizon kernel.PathCost // the range of priorities for this round
	quota          int             // the most states for a shard to take
	ahead          uint64          // how far past the least cost the next horizon is
	taken, words   int             // in the last round
	priorities     uint64          // how many have been the least
}

// A turn is what a shard did in the last round.
type turn struct {
	post         []arrivals // for each shard; empty if it expanded nothing
	goals        []entry
	taken, words int
	fresh        uint64
	next         kernel.PathCost
	_            [64]byte // keeps turns out of one cache line
}

func (s *search) newOneSided(b *bestFirst, h kernel.Heuristic) *oneSided {
	_, refines := h.(kernel.Refiner)
	return &oneSided{
		search: s, shards: shards{b}, isGoal: s.goals(), best: unreached, heuristic: h, refines: refines && b.isGuided(),
		turns: []turn{{post: b.met[:], next: b.next()}}, least: b.next(),
	}
}

// seek runs the rounds, and calls keepUp between them.
func (o *oneSided) seek(keepUp func()) {
	send, receive := o.send, o.receive
	for o.isOpen() && !o.suitsLayers() {
		o.reach(o.least)
		o.plan()
		o.eachShard(send)
		if o.noteGoals(); !o.isOpen() {
			return
		}
		o.eachShard(receive)
		o.review()
		keepUp()
	}
}

// isOpen reports whether a waiting state could still lead to a goal that is wanted.
func (o *oneSided) isOpen() bool {
	return o.least.Less(o.best) || o.least == o.best && o.best != unreached && o.shards[0].counting
}

// eachShard calls do for every shard. It raises again the halt or panic of the first shard that had one.
func (o *oneSided) eachShard(do func(w *worker, shard int)) {
	workers := min(o.cores, len(o.shards))
	if workers == 1 || o.taken < sharedRound && o.words < roundWords {
		for shard := range o.shards {
			do(o.lead(), shard)
		}
		return
	}
	var claimed [shardCount]atomic.Bool
	var failures [shardCount]any
	attempt := func(w *worker, shard int) {
		defer func() { failures[shard] = recover() }()
		do(w, shard)
	}
	o.crew.Share(workers, workers, func(id, _ int) bool {
		// A worker begins with the same shards each time, since those are in its cache.
		for i := range shardCount {
			if shard := (id*shardCount/workers + i) % shardCount; !claimed[shard].Swap(true) {
				attempt(o.workers[id], shard)
			}
		}
		return true
	})
	for _, caught := range failures {
		if caught != nil {
			panic(caught)
		}
	}
}

// plan settles which states the round may take.
func (o *oneSided) plan() {
	if o.horizon = o.least; len(o.shards) == 1 && !o.trySplit() {
		o.quota = o.widening()
		return
	}
	share := uint64(roundShare)
	if o.shards[0].isGuided() {
		share = guidedRoundShare
	}
	wordsEach := o.words/(o.taken+1) + 1
	fitting := max(roundWords/wordsEach, min(mostRoundWords/wordsEach, mostBatch))
	most := min(o.widening()+int(o.Expanded.Load()/share), fitting, mostSuccessors/max(o.Fanout, 1))
	o.quota = min(1+most/shardCount, 2*widestBatch)
	if o.ahead > 0 && o.least.Cost < kernel.TooMuch {
		o.horizon = kernel.PathCost{Cost: o.least.Cost + o.ahead - 1, Free: math.MaxUint64}
		if o.CostLimit {
			o.horizon.Cost = min(o.horizon.Cost, uint64(o.MaxCost))
		}
		if o.best.Less(o.horizon) {
			o.horizon = o.best
		}
	}
}

// trySplit splits the search if it has earned that, and reports whether it has.
func (o *oneSided) trySplit() bool {
	b := o.shards[0]
	if b.open.len() < splitQueued || b.nodes.Len() < splitSeen || o.widening() < o.capBatch(2*sharedRound) ||
		!o.Concurrent || o.Numbered || len(o.found) > 0 {
		return false
	}
	o.shards, o.turns = b.split(), make([]turn, shardCount)
	for i, part := range o.shards {
		o.turns[i] = turn{post: make([]arrivals, 0, shardCount), next: part.next()}
	}
	o.cleanUps = append(o.cleanUps, func() { o.budget.Release(o.held) })
	workers := min(o.cores, shardCount)
	for o.heuristic != nil && len(o.estimators) < workers {
		o.estimators = append(o.estimators, o.heuristic.Estimator(o.Ctx))
	}
	o.addWorkers(workers)
	return true
}

// turnOf hands a shard to a worker.
func (o *oneSided) turnOf(w *worker, shard int) (*bestFirst, *turn) {
	b := o.shards[shard]
	if o.estimators != nil {
		b.estimate = o.estimators[w.id]
	}
	return b, &o.turns[shard]
}

// send takes a shard's best states, sets its goals aside, and posts the successors of the others.
func (o *oneSided) send(w *worker, shard int) {
	b, t := o.turnOf(w, shard)
	if t.post, t.goals, t.taken, t.words = t.post[:0], t.goals[:0], 0, 0; o.horizon.Less(t.next) {
		return
	}
	b.takeUpTo(w, o.quota, o.horizon)
	if t.taken = len(b.batch); o.refines {
		b.putOff()
	}
	if goals := o.isGoal.pass(w, b.batchKeys); len(goals) > 0 {
		b.narrow(func(_ int, e entry, key []uint64) bool {
			if len(goals) == 0 || !slices.Equal(key, goals[:len(key)]) {
				return true
			}
			t.goals, goals = append(t.goals, e), goals[len(key):]
			return false
		})
	}
	if len(b.batch) > 0 && o.least != o.best && (len(t.goals) == 0 || t.goals[0].priority() != o.least) {
		t.post = t.post[:len(o.shards)]
		b.follow(w, t.post)
		t.words = len(w.edges.To)
	}
}

func (o *oneSided) noteGoals() {
	for shard, b := range o.shards {
		for _, goal := range o.turns[shard].goals {
			if goal.priority().Less(o.best) {
				o.best, o.found = goal.priority(), o.found[:0]
			}
			if goal.priority() == o.best {
				o.found = memory.Append(o.budget, o.found, b.name(goal.state))
			}
		}
	}
}

// receive takes in what was posted to a shard.
func (o *oneSided) receive(w *worker, shard int) {
	b, t := o.turnOf(w, shard)
	if met := &b.met[0]; len(o.shards) > 1 || len(t.post) == 0 { // a lone shard posts straight to itself
		met.reset()
		for from := range o.turns {
			if post := o.turns[from].post; len(post) > 0 {
				met.keys, met.ways = append(met.keys, post[shard].keys...), append(met.ways, post[shard].ways...)
			}
		}
	}
	t.fresh = b.relax()
	t.next = b.next()
}

// review adds up the round, and sets how far ahead the next one looks.
func (o *oneSided) review() {
	var fresh uint64
	var reopened, waiting int
	before := o.least
	o.least, o.taken, o.words = unreached, 0, 0
	for shard, b := range o.shards {
		t := &o.turns[shard]
		if t.next.Less(o.least) {
			o.least = t.next
		}
		o.taken, o.words, fresh = o.taken+t.taken, o.words+t.words, fresh+t.fresh
		reopened, waiting = reopened+b.reopened, waiting+b.open.len()
	}
	o.priorities += uint64(oneIf(before != o.least))
	if o.See(fresh); len(o.shards) == 1 {
		return
	}
	o.account()
	switch full := o.quota * shardCount; {
	case o.shards[0].open.queue.inOrder:
	case reopened*wasteShare > o.taken:
		o.ahead /= 2
	case 8*o.taken > 7*full || 2*o.taken > waiting:
		o.ahead -= (o.ahead + 3) / 4
	case 2*o.taken < full && before.Less(o.least):
		o.ahead = min(o.ahead+o.ahead/4+1, kernel.TooMuch/2)
	}
}

// account charges the budget for the shards' queues. They need more while they grow than
// after, so whether the memory runs out would otherwise depend on which grow together.
func (o *oneSided) account() {
	var held int64
	for _, b := range o.shards {
		held += b.open.queue.budget.Limit() - b.open.queue.budget.Room()
	}
	o.budget.Take(held - o.held)
	o.held = held
}
