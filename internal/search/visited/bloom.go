package visited

import "github.com/fewest/fewest/internal/search/memory"

// A table has a Bloom filter until it holds bloomKeys.
const (
	bloomBits = 1 << 14
	bloomKeys = 1 << 12
)

// A bloom is a Bloom filter with one bit for each key of a small table, which most keys miss.
type bloom [bloomBits / 64]uint64

func bloomBit(key []uint64) (hash uint64) {
	for _, word := range key {
		hash = (hash ^ word) * golden
	}
	return hash / (1 << 64 / bloomBits)
}

func (s *bloom) add(keys []uint64, width int) {
	for ; len(keys) > 0; keys = keys[width:] {
		bit := bloomBit(keys[:width])
		s[bit/64] |= 1 << (bit % 64)
	}
}

// skip returns keys from the first that passes.
func (s *bloom) skip(keys []uint64, width int) []uint64 {
	if width == 1 {
		for i, key := range keys {
			if bit := key * golden / (1 << 64 / bloomBits); s[bit/64]&(1<<(bit%64)) != 0 {
				return keys[i:]
			}
		}
		return nil
	}
	for ; len(keys) > 0; keys = keys[width:] {
		if bit := bloomBit(keys[:width]); s[bit/64]&(1<<(bit%64)) != 0 {
			break
		}
	}
	return keys
}

// filteredMembers is Members for a table that has a Bloom filter.
func (s *Set) filteredMembers(dst, keys []uint64) []uint64 {
	for keys = s.bloom.skip(keys, s.width); len(keys) > 0; keys = s.bloom.skip(keys[s.width:], s.width) {
		if key := keys[:s.width]; s.whole.has(key, hashKey(key)) {
			dst = append(dst, key...)
		}
	}
	return dst
}

func (s *Set) dropBloom() {
	if s.bloom != nil {
		memory.Return(unbudgeted, s.bloom[:])
		s.bloom = nil
	}
}
