package visited

import (
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	// StoreShardBits is the size of what ShardOf returns.
	StoreShardBits = 4
	// Ranks that differ only in these low bits share a shard, and a cache line of its slots.
	neighbourBits = 4
	neighbours    = 1<<neighbourBits - 1
)

// ShardOf deals keys out evenly among several stores. The shard stands in for
// some bits of a rank, so each needs only its share of the slots for all ranks.
func ShardOf(key []uint64) int {
	hash := key[0] >> (neighbourBits + StoreShardBits)
	for _, word := range key[1:] {
		hash = hashWord(hash) ^ word
	}
	return int((hashWord(hash)>>(64-StoreShardBits) + key[0]>>neighbourBits) % (1 << StoreShardBits))
}

// NewStoreShard returns an empty store for keys that are all of one shard.
// Its numbers leave room for the shard's beside them.
func NewStoreShard[V any](budget *memory.Budget, space *kernel.Space, blank V) *Store[V] {
	s := NewStore(budget, space, blank)
	if s.shardBits = StoreShardBits; s.ranks > 0 {
		s.ranks = (placeInShard(s.ranks-1, s.shardBits) | neighbours) + 1
	}
	return s
}

func placeInShard(rank uint64, shardBits uint8) uint64 {
	return rank>>(shardBits%64)&^neighbours | rank&neighbours
}
