// Package machine says how much memory there is to use.
package machine

import "slices"

const (
	// A search takes this share of the memory that is free. The rest is for the collector's slack and for other programs.
	memoryShare = 0.75
	// If the system will not say, a machine is taken to have this much free.
	assumedMemory = 4 << 30
)

// SpareMemory returns a search's share of what is free under the tightest of the machine's, the container's and the process's bounds.
func SpareMemory() int64 {
	free, err := systemMemory()
	if err != nil {
		free = assumedMemory
	}
	return int64(float64(slices.Min(append(leftUnderLimits(), free))) * memoryShare)
}
