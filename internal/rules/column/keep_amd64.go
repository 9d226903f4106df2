package column

import "golang.org/x/sys/cpu"

var useVectors = cpu.X86.HasAVX2 && cpu.X86.HasPOPCNT

// keepNarrow is Keep for a multiple of eight lanes.
//
//go:noescape
func keepNarrow(dst *uint64, values, flags *[Lanes]int32, n int, squeezes *[256]uint64) (written int, union int32)

//go:noescape
func keepWide(dst *uint64, values *[Lanes]int64, flags *[Lanes]int32, n int, squeezes *[256]uint64) (written int, union int32)
