package visited

import "slices"

// A Writer holds this many words back for each shard, so that one lock and one
// stream of prefetches serve many keys.
const heldWords = 256

// A Writer is one worker's way of adding to a Set.
type Writer struct {
	set     *Set
	batches *shardBatches // made once the set has shards
}

type shardBatches struct {
	counts [shardCount]int
	held   [shardCount][heldWords]uint64
}

// Writer returns a new writer for s.
func (s *Set) Writer() *Writer { return &Writer{set: s} }

// Add adds keys, though it may hold some back until Flush. It appends to dst the
// keys that have just proved new. Shared says that other writers are adding too, as they may if the set IsShareable.
func (w *Writer) Add(dst, keys []uint64, shared bool) []uint64 {
	s := w.set
	switch {
	case s.bits != nil && shared:
		return s.bits.AddShared(dst, keys)
	case s.bits != nil:
		s.cover(keys)
		return s.bits.Add(dst, keys)
	case s.shards != nil && !shared && len(keys) <= shardCount*s.width: // too few to be worth sorting
		return s.AddInOrder(dst, keys)
	case s.shards != nil:
		return w.deal(dst, keys)
	case s.strips != nil:
		return s.strips.pick(dst, keys, true)
	}
	before := len(dst)
	dst = s.whole.add(dst, keys)
	if s.whole.count >= bloomKeys {
		s.dropBloom() // it would let many keys through
	}
	if s.bloom != nil {
		s.bloom.add(dst[before:], s.width)
	}
	return dst
}

// AddInOrder adds keys, and appends the new ones in the order that they first come. Nothing else may use the set meanwhile.
func (s *Set) AddInOrder(dst, keys []uint64) []uint64 {
	if s.shards == nil {
		return (&Writer{set: s}).Add(dst, keys, false)
	}
	s.fetching(keys, func(t *table, key []uint64, _ uint64) { dst = t.add(dst, key) })
	return dst
}

// Flush adds the keys held back, and appends those that proved new.
func (w *Writer) Flush(dst []uint64) []uint64 {
	if w.batches != nil {
		for i, words := range w.batches.counts {
			if words > 0 {
				dst = w.deliver(dst, uint64(i), w.batches.held[i][:words])
			}
		}
	}
	return dst
}

// deal sorts keys by shard.
func (w *Writer) deal(dst, keys []uint64) []uint64 {
	if w.batches == nil {
		w.batches = new(shardBatches)
	}
	b, width := w.batches, w.set.width
	if width == 1 {
		for _, key := range keys {
			i := hashWord(key) >> (64 - shardBits)
			b.held[i][b.counts[i]] = key
			if b.counts[i]++; b.counts[i] == heldWords {
				dst = w.deliver(dst, i, b.held[i][:])
			}
		}
		return dst
	}
	for key := range slices.Chunk(keys, width) {
		i := hashKey(key) >> (64 - shardBits)
		if b.counts[i]+width > heldWords {
			dst = w.deliver(dst, i, b.held[i][:b.counts[i]])
		}
		if width > heldWords {
			dst = w.deliver(dst, i, key)
		} else {
			b.counts[i] += copy(b.held[i][b.counts[i]:], key)
		}
	}
	return dst
}

func (w *Writer) deliver(dst []uint64, i uint64, keys []uint64) []uint64 {
	shard := &w.set.shards[i]
	shard.Lock()
	defer shard.Unlock()
	w.batches.counts[i] = 0
	return shard.add(dst, keys)
}
