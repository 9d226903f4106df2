package visited

import "github.com/fewest/fewest/internal/search/memory"

// A table has a sieve until it holds sieveKeys.
const (
	sieveBits = 1 << 14
	sieveKeys = 1 << 12
)

// A sieve is a Bloom filter with one bit for each key of a small table, which most keys miss.
type sieve [sieveBits / 64]uint64

func sieveBit(key []uint64) (hash uint64) {
	for _, word := range key {
		hash = (hash ^ word) * golden
	}
	return hash / (1 << 64 / sieveBits)
}

func (s *sieve) add(keys []uint64, width int) {
	for ; len(keys) > 0; keys = keys[width:] {
		bit := sieveBit(keys[:width])
		s[bit/64] |= 1 << (bit % 64)
	}
}

// skip returns keys from the first that passes.
func (s *sieve) skip(keys []uint64, width int) []uint64 {
	if width == 1 {
		for i, key := range keys {
			if bit := key * golden / (1 << 64 / sieveBits); s[bit/64]&(1<<(bit%64)) != 0 {
				return keys[i:]
			}
		}
		return nil
	}
	for ; len(keys) > 0; keys = keys[width:] {
		if bit := sieveBit(keys[:width]); s[bit/64]&(1<<(bit%64)) != 0 {
			break
		}
	}
	return keys
}

// siftedMembers is Members for a table that has a sieve.
func (s *Set) siftedMembers(dst, keys []uint64) []uint64 {
	for keys = s.sieve.skip(keys, s.width); len(keys) > 0; keys = s.sieve.skip(keys[s.width:], s.width) {
		if key := keys[:s.width]; s.whole.has(key, hashKey(key)) {
			dst = append(dst, key...)
		}
	}
	return dst
}

func (s *Set) dropSieve() {
	if s.sieve != nil {
		memory.Return(unbudgeted, s.sieve[:])
		s.sieve = nil
	}
}
