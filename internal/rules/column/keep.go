package column

import "slices"

// Keep appends the values in the first n lanes whose flags are odd, and returns
// the union of those n flags. Values is not negative if it is narrow.
func Keep(dst []uint64, values Column, flags *[Lanes]int32, n int) (kept []uint64, union int32) {
	at, lane := len(dst), 0
	dst = slices.Grow(dst, n+1)[:at+n+1]
	if useVectors && n >= stride {
		var written int
		if lane = n &^ (stride - 1); values.Narrow != nil {
			written, union = keepNarrow(&dst[at], values.Narrow, flags, lane, &squeezes)
		} else {
			written, union = keepWide(&dst[at], values.Wide, flags, lane, &squeezes)
		}
		at += written
	}
	for ; lane < n; lane++ {
		dst[at] = uint64(values.At(lane))
		at += int(flags[lane] & 1)
		union |= flags[lane]
	}
	return dst[:at], union
}

// squeezes lists, for each set of eight lanes, its members, a byte each.
var squeezes = func() (table [256]uint64) {
	for set := 1; set < len(table); set++ {
		if table[set] = table[set/2] + 0x0101010101010101; set%2 == 1 {
			table[set] <<= 8
		}
	}
	return table
}()
