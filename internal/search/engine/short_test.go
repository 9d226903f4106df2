package engine

import "testing"

// The race detector runs the short tests, at several times the cost. What one core does alone is left to the full run.

func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it is long, and shares no work between cores that other tests do not")
	}
}

// unlessShort returns how many cases to try.
func unlessShort(full, short uint64) uint64 {
	if testing.Short() {
		return short
	}
	return full
}
