package engine

import (
	"math/bits"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

const shardCount = 1 << visited.StoreShardBits

// shards hold the states of one search: one has them all, or each of shardCount has its share.
type shards []*bestFirst

// locate returns the shard that has a state, and its number there.
func (s shards) locate(state int32) (*bestFirst, int32) {
	return s[int(state)&(len(s)-1)], state >> bits.TrailingZeros(uint(len(s)))
}

func (s shards) pathCost(state int32) kernel.PathCost {
	b, number := s.locate(state)
	return b.nodes.pathCost(number)
}

func (s shards) key(state int32) []uint64 {
	b, number := s.locate(state)
	return b.nodes.Key(number)
}

// numbered returns a number above that of every state.
func (s shards) numbered() (n int) {
	for _, b := range s {
		n = max(n, b.nodes.Len()*len(s))
	}
	return n
}

// pathBack returns the keys from a state back to the root.
func (s shards) pathBack(state int32) (path []uint64) {
	for state >= 0 {
		b, number := s.locate(state)
		path, state = append(path, b.nodes.Key(number)...), b.nodes.parent(number)
	}
	return path
}

// split deals out the states and the queue.
func (b *bestFirst) split() shards {
	parts := make(shards, shardCount)
	for i := range parts {
		own := memory.Limited(0) // see account
		parts[i] = &bestFirst{
			search: b.search, side: b.side, nodes: b.newNodeTable(visited.NewStoreShard, own),
			open:  openList{queue: queue{budget: own, inOrder: b.open.queue.inOrder}},
			shard: int32(i), stride: shardCount, estimate: b.estimate, counting: b.counting, fBound: b.fBound,
		}
		b.cleanUps = append(b.cleanUps, parts[i].free)
	}
	renamed := make([]int32, b.nodes.Len())
	for state := range renamed {
		key := b.nodes.Key(int32(state))
		part := parts[visited.ShardOf(key)]
		renamed[state] = part.name(part.nodes.Add(b.numbers[:0], key)[0])
	}
	for state, name := range renamed {
		part, number := parts.locate(name)
		p, parent := b.nodes.pathCost(int32(state)), b.nodes.parent(int32(state))
		if parent >= 0 {
			parent = renamed[parent]
		}
		part.nodes.write(part.nodes.Value(number), &way{p.Cost, uint32(p.Free), parent})
	}
	for b.open.len() > 0 {
		b.batch = b.open.popUpTo(b.batch[:0], widestBatch, unreached)
		for _, e := range b.batch {
			part, number := parts.locate(renamed[e.state])
			part.open.push(entry{e.total, e.cost, e.free, number})
		}
	}
	b.free()
	return parts
}
