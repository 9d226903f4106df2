package cli

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/fewest/fewest/internal/base/machine"
	"github.com/fewest/fewest/internal/search/memory"
)

// memoryLimit returns a function for the bytes that a search may hold: asked,
// or if that is 0, most of what there is. Small searches never call it.
func memoryLimit(asked int64) func() int64 {
	return sync.OnceValue(func() int64 {
		limit := asked
		if limit == 0 {
			limit = max(leastMemory, machine.SpareMemory()-memory.Own)
		}
		memory.Pace(limit)
		return limit
	})
}

// Below this, what a puzzle holds is part of the program's own memory.
const worthCounting = memory.Own / 4

const (
	// Under a limit of at least this, a few megabytes can be spent on speed.
	ampleMemory = 16 * memory.Own
	// At this setting the collector first runs at memory.Own.
	relaxedGC = 400
)

// relaxer returns a function to call now and then. While little is live, it lets garbage pile up.
// Otherwise the collector would seldom stop while a rule file works out its tables.
func (l *limits) relaxer() func() {
	relaxed, other := false, relaxedGC
	return func() {
		if relaxed != (l.settings.MemoryLimit() >= ampleMemory && heap(liveBytes) < 2*memory.Own) {
			relaxed, other = !relaxed, debug.SetGCPercent(other)
		}
	}
}

// excess returns how far the process is past its memory, or less than 0. A search
// counts its own tables; this catches what nothing can count, such as a rule's own lists.
func (l *limits) excess() int64 {
	held := heap("/memory/classes/heap/objects:bytes")
	if held < worthCounting {
		return -1
	}
	limit, live := l.settings.MemoryLimit(), heap(liveBytes)
	// Garbage alone is resident but not live, a table's slack is live but not resident,
	// and what is live is known only after a collection.
	switch past := memory.Resident() - memory.Ceiling(limit); {
	case past > 0 && held > limit+memory.Own:
		return past
	case past > -memory.Own && live > limit+memory.Own/2, l.loading.Load() && live > limit+worthCounting:
		return 0
	}
	return -1
}

// countHeap leaves the search only the memory that the puzzle does not hold. It reports whether any is left.
func (l *limits) countHeap() bool {
	if live := heap(liveBytes); live < worthCounting || live < l.settings.MemoryLimit()/16 {
		return true
	}
	runtime.GC()
	return l.settings.Loaded.AtLeast(heap(liveBytes) - worthCounting)
}

// liveBytes are those that the last collection kept.
const liveBytes = "/gc/heap/live:bytes"

func heap(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
