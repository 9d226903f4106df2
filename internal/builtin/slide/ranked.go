package slide

import (
	"math"
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
)

// Ranks of boards this large are still small enough to divide by multiplying.
const mostRanked = 16

// ranked keys number the boards of one parity with no gaps, for bitmaps.
//
// A key is the blank's cell, then the Lehmer code of the tiles in reading
// order: for each, how many later ones are smaller. The last such digit is
// always 0 and the one before follows from the parity, so both are left out.
// A move along a row changes only the blank.
type ranked struct {
	shape
	tiles   int
	orders  uint64              // how many orders of the tiles there are for each place of the blank
	weights [mostRanked]uint64  // of each digit in a key
	radixes [mostRanked]divisor // of each digit
	exits   [mostRanked]struct {
		up, down, left, right bool
		parity                uint64 // of the digits' sum
	}
}

// A divisor divides by multiplying with its reciprocal, which is exact while
// the dividend times the divisor fits in a word.
type divisor struct{ n, reciprocal uint64 }

func newDivisor(n int) divisor { return divisor{uint64(n), math.MaxUint64/uint64(n) + 1} }

func (d divisor) split(x uint64) (quotient, remainder uint64) {
	quotient, _ = bits.Mul64(x, d.reciprocal)
	return quotient, x - quotient*d.n
}

func newRanked(s shape, parity int) *ranked {
	l := &ranked{shape: s, tiles: s.cells() - 1, orders: 1}
	for i := l.tiles - 3; i >= 0; i-- {
		l.weights[i], l.radixes[i] = l.orders, newDivisor(l.tiles-i)
		l.orders *= uint64(l.tiles - i)
	}
	for cell := range s.cells() {
		e, column := &l.exits[cell], cell%s.columns
		e.up, e.down, e.left, e.right = cell >= s.columns, cell+s.columns < s.cells(), column > 0, column < s.columns-1
		e.parity = uint64(parity+s.rowParity(cell)) % 2
	}
	return l
}

func (l *ranked) space() kernel.Space {
	return kernel.Space{
		Width: 1, Size: l.orders * uint64(l.cells()), Reversible: true, Concurrent: true, Forward: kernel.Shared(l),
	}
}

func (l *ranked) appendKey(dst []uint64, b board) []uint64 {
	key, tiles := uint64(b.blank())*l.orders, b.tiles()
	for i, tile := range tiles {
		for _, later := range tiles[i:] {
			if later < tile {
				key += l.weights[i]
			}
		}
	}
	return append(dst, key)
}

// unpack sets a key's digits and returns its blank.
func (l *ranked) unpack(digits *[mostRanked]uint64, key uint64) int {
	sum := uint64(0)
	for i := l.tiles - 3; i >= 0; i-- {
		key, digits[i] = l.radixes[i].split(key)
		sum += digits[i]
	}
	digits[l.tiles-2] = (sum + l.exits[key].parity) % 2
	return int(key)
}

func (l *ranked) board(key []uint64) board {
	var digits [mostRanked]uint64
	blank, unused, b := l.unpack(&digits, key[0]), l.inOrder(), make(board, 0, l.cells())
	for _, digit := range digits[:l.tiles] {
		b, unused = append(b, unused[digit]), slices.Delete(unused, int(digit), int(digit)+1)
	}
	return slices.Insert(b, blank, 0)
}

// Next moves a tile up or down by passing it over its neighbours in reading
// order, one at a time. Of two neighbours, the first is the larger just when
// its digit is, so the tiles themselves are never needed.
func (l *ranked) Next(dst, keys []uint64) []uint64 {
	var digits [mostRanked]uint64
	row := uint64(l.columns) * l.orders
	for _, key := range keys {
		blank := l.unpack(&digits, key)
		exits := &l.exits[blank]
		if exits.up {
			at := blank - l.columns
			next, moving := key-row, digits[at]
			for ; at < blank-1; at++ {
				passed := digits[at+1]
				larger := (passed - moving) >> 63
				next += (passed + 1 - larger - digits[at]) * l.weights[at]
				moving -= larger
			}
			dst = append(dst, next+(moving-digits[at])*l.weights[at])
		}
		if exits.down {
			at := blank + l.columns - 1
			next, moving := key+row, digits[at]
			for ; at > blank; at-- {
				passed := digits[at-1]
				smaller := (moving - passed) >> 63
				next += (passed - smaller - digits[at]) * l.weights[at]
				moving += 1 - smaller
			}
			dst = append(dst, next+(moving-digits[at])*l.weights[at])
		}
		if exits.left {
			dst = append(dst, key-l.orders)
		}
		if exits.right {
			dst = append(dst, key+l.orders)
		}
	}
	return dst
}
