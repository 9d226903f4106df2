package visited

import "math/bits"

const (
	bucketWords, bucketSlots = 4, 6

	tagBits  = 10
	usedBits = tagBits * bucketSlots
	lowBits  = (1<<usedBits - 1) / (1<<tagBits - 1) // of each tag
	highBits = lowBits << (tagBits - 1)
)

// A bucket is half a cache line of numbers. A few bits of each one's hash are in one word, so that all are compared at once.
type bucket struct {
	tags    uint64 // 0 where there is no number; above them, how many there are
	numbers [bucketSlots]uint32
}

func tagOf(hash uint64) uint64 { return hash>>(64-tagBits) | 1 }

// matches has a bit for each number with the tag of hash, and now and then for a later one.
func (b *bucket) matches(hash uint64) uint64 {
	differences := b.tags ^ tagOf(hash)*lowBits
	return (differences - lowBits) &^ differences & highBits
}

// first returns the number for the lowest of some matches, or any if there is none.
func (b *bucket) first(matches uint64) uint64 {
	return uint64(b.numbers[uint(bits.TrailingZeros64(matches|1<<(usedBits-1)))/tagBits])
}

func (b *bucket) isFull() bool { return b.tags>>usedBits == bucketSlots }

func (b *bucket) add(hash uint64, number int) {
	slot := b.tags >> usedBits
	b.numbers[slot] = uint32(number)
	b.tags += 1<<usedBits | tagOf(hash)<<(slot*tagBits%64)
}
