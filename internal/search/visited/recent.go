package visited

import "slices"

// Its keys stay in the nearer caches.
const recentBits = 12

// Recent is a cache of whole keys. Each hash has a pair of places, for the two keys that were last met there.
type Recent struct {
	words []uint64
	width int
}

// NewRecent returns a cache that holds one key.
func NewRecent(key []uint64) *Recent { return &Recent{slices.Repeat(key, 2<<recentBits), len(key)} }

// Add adds keys, and appends those that it did not hold.
func (r *Recent) Add(dst, keys []uint64) []uint64 {
	if r.width == 1 {
		pairs := (*[2 << recentBits]uint64)(r.words)
		for _, key := range keys {
			at := hashWord(key) >> (64 - recentBits) * 2
			if newer := pairs[at]; newer != key {
				if pairs[at+1] != key {
					dst = append(dst, key)
				}
				pairs[at], pairs[at+1] = key, newer
			}
		}
		return dst
	}
	for key := range slices.Chunk(keys, r.width) {
		pair := r.words[int(hashKey(key)>>(64-recentBits))*2*r.width:]
		if newer, older := pair[:r.width], pair[r.width:][:r.width]; !slices.Equal(newer, key) {
			if !slices.Equal(older, key) {
				dst = append(dst, key...)
			}
			copy(older, newer)
			copy(newer, key)
		}
	}
	return dst
}
