package engine

import (
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// A lossyTable remembers the states that one worker met last: each takes the slot of
// its hash from whatever was there. It forgets, so it proves nothing impossible,
// but it never fills and a state costs one probe.
type lossyTable struct {
	*search
	slots []uint64 // each is a merit and then a key
	size  int      // in slots
	round uint64
	homes []int
	read  uint64 // only keeps the reads from being compiled away
}

// The fields of a merit, below the cost.
const (
	depthBits, roundBits, freeBits = 12, 10, 10
	costBits                       = 64 - freeBits - roundBits - depthBits
)

// merit is higher for a lower path cost, then for a later round, and then for a greater depth.
// It is 0, as an empty slot's is, for a path that does not fit: such a state is never skipped.
func (t *lossyTable) merit(p kernel.PathCost, depth int) uint64 {
	if !t.Weighted {
		depth = 0 // the cost says as much
	}
	if p.Cost>>costBits|p.Free>>freeBits|uint64(depth)>>depthBits != 0 {
		return 0
	}
	return (^(p.Cost<<freeBits|p.Free)<<roundBits|t.round)<<depthBits | uint64(depth)
}

func (t *lossyTable) nextRound() {
	if t.round = (t.round + 1) % (1 << roundBits); t.round == 0 {
		clear(t.slots)
	}
}

// home returns where the slot for a key begins.
func (t *lossyTable) home(key []uint64) int {
	var hash uint64
	for _, word := range key {
		hash = (hash ^ word) * 0x9e3779b97f4a7c15
		hash = (hash ^ hash>>32) * 0xd6e8feb86659fd93
	}
	slot, _ := bits.Mul64(hash, uint64(t.size))
	return int(slot) * (1 + len(key))
}

func (t *lossyTable) covers(key []uint64, p kernel.PathCost) bool {
	slot := t.slots[t.home(key):][:1+len(key)]
	merit := t.merit(p, 0)
	return merit > 0 && slot[0] >= merit && slices.Equal(slot[1:], key)
}

func (t *lossyTable) sift(l *level) {
	if len(l.nodes) == 0 {
		return
	}
	t.locate(l.keys)
	slots, keys, nodes, width := t.slots, l.keys, l.nodes, t.Width
	merit, kept, fresh := t.merit(nodes[0].pathCost(), l.depth), 0, 0
	for i, at := range t.homes {
		if t.Weighted {
			merit = t.merit(nodes[i].pathCost(), l.depth)
		}
		// A branch on what the slot holds could not be predicted.
		word := keys[i*width]
		differs := slots[at+1] ^ word
		slots[at+1], keys[kept*width] = word, word
		for j := 1; j < width; j++ {
			word = keys[i*width+j]
			differs |= slots[at+1+j] ^ word
			slots[at+1+j], keys[kept*width+j] = word, word
		}
		stranger := oneIf(differs != 0)
		known := slots[at] & uint64(stranger-1)
		better := oneIf(known < merit)
		slots[at], nodes[kept] = known^(known^merit)&uint64(-better), nodes[i]
		kept, fresh = kept+(better|oneIf(merit == 0)), fresh+stranger
	}
	l.keys, l.nodes = keys[:kept*width], nodes[:kept]
	t.See(uint64(fresh))
}

// locate finds the homes of keys, and reads them in a loop of their own so that the cache misses overlap.
func (t *lossyTable) locate(keys []uint64) {
	slots, width := t.slots, t.Width
	homes := slices.Grow(t.homes[:0], len(keys))[:len(keys)/width]
	for i := range homes {
		homes[i] = t.home(keys[i*width:][:width])
	}
	var read uint64
	for _, at := range homes {
		read += slots[at]
	}
	t.homes, t.read = homes, read
}

// grow moves to a table of size slots, if that is much larger.
func (t *lossyTable) grow(size int) {
	if size < 2*t.size {
		return
	}
	old := t.slots
	t.slots, t.size = memory.Make[uint64](t.budget, size*(1+t.Width)), size
	for slot := range slices.Chunk(old, 1+t.Width) {
		if slot[0] != 0 {
			copy(t.slots[t.home(slot[1:]):], slot)
		}
	}
	memory.Free(t.budget, old)
}

func (t *lossyTable) free() { memory.Free(t.budget, t.slots) }
