package visited

import "math/bits"

// golden is 2⁶⁴ over the golden ratio.
const golden = 0x9e3779b97f4a7c15

// hashWord spreads a key over the high bits, which pick the shard and the slot.
func hashWord(word uint64) uint64 {
	word *= golden
	return (word ^ word>>32) * 0xd6e8feb86659fd93
}

// hashKey agrees with hashWord on keys of one word.
func hashKey(key []uint64) uint64 {
	var hash uint64
	for _, word := range key {
		hash = hashWord(bits.RotateLeft64(hash, 29) ^ word)
	}
	return hash
}

// scale maps a hash evenly onto 0..n-1, keeping its order.
func scale(hash uint64, n int) int {
	slot, _ := bits.Mul64(hash, uint64(n))
	return int(slot)
}

// Sketch returns a key's bits in a Bloom filter of one word.
func Sketch(key []uint64) uint64 {
	hash := hashKey(key)
	return 1<<(hash>>58) | 1<<(hash>>52%64)
}
