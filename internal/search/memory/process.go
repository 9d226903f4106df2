package memory

import (
	"bytes"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
)

// Own is what a program needs besides its tables.
const Own = 16 << 20

// Pace tells the collector of a process's budget. Otherwise it lets garbage grow to the size of the tables.
func Pace(limit int64) { debug.SetMemoryLimit(min(debug.SetMemoryLimit(-1), limit+limit/8+Own)) }

// Ceiling returns the most that a process with a budget should ever have resident.
func Ceiling(limit int64) int64 { return limit + limit/4 + 2*Own }

// Resident returns the bytes that the process has in memory, or where the system will not say, that Go holds.
func Resident() int64 {
	statm, _ := os.ReadFile("/proc/self/statm")
	if fields := bytes.Fields(statm); len(fields) > 1 {
		if pages, err := strconv.ParseInt(string(fields[1]), 10, 64); err == nil {
			return pages * int64(os.Getpagesize())
		}
	}
	sample := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64() - sample[1].Value.Uint64())
}
