package visited

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
)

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

// hashString is quicker than maphash for a string that two overlapping words cover.
func hashString(s []byte) uint64 {
	var a, b uint64
	switch n := len(s); {
	case n > 16 || n < 4:
		return maphash.Bytes(Seed, s)
	case n >= 8:
		a, b = binary.LittleEndian.Uint64(s), binary.LittleEndian.Uint64(s[n-8:])
	default:
		a, b = uint64(binary.LittleEndian.Uint32(s)), uint64(binary.LittleEndian.Uint32(s[n-4:]))
	}
	hi, lo := bits.Mul64(a^salt[0], b^salt[1])
	hi, lo = bits.Mul64(hi^lo, golden+2*uint64(len(s)))
	return hi ^ lo
}

var salt = [2]uint64{maphash.String(Seed, "a"), maphash.String(Seed, "b")}
