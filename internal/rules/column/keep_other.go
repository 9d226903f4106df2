//go:build !amd64

package column

var useVectors = false

func keepNarrow(*uint64, *[Lanes]int32, *[Lanes]int32, int, *[256]uint64) (int, int32) {
	panic("needs useVectors")
}

func keepWide(*uint64, *[Lanes]int64, *[Lanes]int32, int, *[256]uint64) (int, int32) {
	panic("needs useVectors")
}
