package engine

import (
	"math"
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// An entry is a state waiting to be expanded. It is stale once the state has a lower path cost.
type entry struct {
	total uint64 // cost and estimate
	cost  uint64
	free  uint32
	state int32
}

func (e *entry) pathCost() kernel.PathCost {
	return kernel.PathCost{Cost: e.cost, Free: uint64(e.free)}
}
func (e *entry) priority() kernel.PathCost {
	return kernel.PathCost{Cost: e.total, Free: uint64(e.free)}
}

// before prefers, among equals, the state nearer to a goal, and then the one met first.
// Bundles come last and count as equal, so they leave the buckets as they came: neighbours stay together, and in the cache.
func (e *entry) before(other *entry) bool {
	switch {
	case e.total != other.total:
		return e.total < other.total
	case e.free != other.free:
		return e.free < other.free
	case e.cost != other.cost:
		return e.cost > other.cost
	}
	return min(uint32(e.state), 1<<31) < min(uint32(other.state), 1<<31)
}

const (
	heapFanout = 4
	// A heap of this many entries earns buckets.
	fewEntries = 128
)

// A queue gives entries back in order. Those of the least total wait in a sorted line or, if
// they came after it was made, in a heap. The rest need no order yet, and wait in buckets.
type queue struct {
	budget  *memory.Budget
	inOrder bool // entries arrive in order, so all join the line
	count   int
	line    []entry
	head    int // of the line
	heap    []entry
	later   *buckets // nil while the heap holds all
}

func (q *queue) len() int { return q.count }

func (q *queue) free() {
	memory.Free(q.budget, q.line)
	memory.Free(q.budget, q.heap)
	if q.later != nil {
		memory.Free(q.budget, q.later.pages)
	}
	*q = queue{budget: q.budget}
}

func (q *queue) top() *entry {
	if q.head == len(q.line) && len(q.heap) == 0 {
		q.line, q.head = q.later.takeLeast(q.line), 0
	}
	if q.heapLeads() {
		return &q.heap[0]
	}
	return &q.line[q.head]
}

func (q *queue) heapLeads() bool {
	return len(q.heap) > 0 && (q.head == len(q.line) || q.heap[0].before(&q.line[q.head]))
}

func (q *queue) push(e entry) {
	switch q.count++; {
	case q.inOrder:
		if len(q.line) == cap(q.line) && q.head > len(q.line)/2 {
			q.line, q.head = q.line[:copy(q.line, q.line[q.head:])], 0
		}
		q.line = memory.Append(q.budget, q.line, e)
	case q.later != nil && e.total > q.later.floor:
		q.later.push(e)
	default:
		if q.pushHeap(e); q.later == nil && len(q.heap) >= fewEntries {
			q.later = &buckets{budget: q.budget, floor: q.heap[0].total, pages: memory.Make[page](q.budget, 1)}
			all := slices.Clone(q.heap)
			q.heap, q.count = q.heap[:0], 0
			for _, e := range all {
				q.push(e)
			}
		}
	}
}

func (q *queue) pushHeap(e entry) {
	q.heap = memory.Append(q.budget, q.heap, e)
	heap, at := q.heap, len(q.heap)-1
	for at > 0 && e.before(&heap[(at-1)/heapFanout]) {
		heap[at], at = heap[(at-1)/heapFanout], (at-1)/heapFanout
	}
	heap[at] = e
}

// pop removes the entry that top has just returned.
func (q *queue) pop() {
	if q.count--; !q.heapLeads() {
		q.head++
		return
	}
	last := q.heap[len(q.heap)-1]
	q.heap = q.heap[:len(q.heap)-1]
	heap, at := q.heap, 0
	for first := 1; first < len(heap); first = heapFanout*at + 1 {
		least := first
		for child := first + 1; child < min(first+heapFanout, len(heap)); child++ {
			if heap[child].before(&heap[least]) {
				least = child
			}
		}
		if !heap[least].before(&last) {
			break
		}
		heap[at], at = heap[least], least
	}
	if len(heap) > 0 {
		heap[at] = last
	}
}

const (
	digitBits   = 6
	digits      = 1 << digitBits
	places      = 64/digitBits + 1
	pageEntries = 21 // so that a page is 512 bytes
)

// buckets are a radix heap (Ahuja and others, 1990) of entries whose totals are not below floor.
// An entry is filed under the highest digit in which its total differs from that.
type buckets struct {
	budget *memory.Budget
	floor  uint64
	last   [places][digits]int32 // each bucket's newest page
	used   [places]uint64        // a bit for each bucket that has one
	pages  []page                // page 0 stands for none
	spare  int32                 // the first of a chain of free pages
}

type page struct {
	count, earlier int32
	entries        [pageEntries]entry
}

func (b *buckets) push(e entry) {
	place := (bits.Len64(e.total^b.floor|1) - 1) / digitBits
	digit := e.total >> (place * digitBits) % digits
	last := &b.last[place][digit]
	if *last == 0 || b.pages[*last].count == pageEntries {
		if b.spare == 0 {
			b.spare = int32(len(b.pages))
			b.pages = memory.Append(b.budget, b.pages, page{})
		}
		p := &b.pages[b.spare]
		*last, b.spare, p.earlier, p.count = b.spare, p.earlier, *last, 0
		b.used[place] |= 1 << digit
	}
	p := &b.pages[*last]
	p.entries[p.count] = e
	p.count++
}

// takeLeast raises floor to the least total, and overwrites line with its entries, sorted.
func (b *buckets) takeLeast(line []entry) []entry {
	place := slices.IndexFunc(b.used[:], func(used uint64) bool { return used != 0 })
	digit := bits.TrailingZeros64(b.used[place])
	last := &b.last[place][digit]
	for line, b.floor = line[:0], math.MaxUint64; *last != 0; {
		p := &b.pages[*last]
		line = memory.Grow(b.budget, line, pageEntries)
		for _, e := range slices.Backward(p.entries[:p.count]) {
			line, b.floor = append(line, e), min(b.floor, e.total)
		}
		*last, b.spare, p.earlier = p.earlier, *last, b.spare
	}
	b.used[place] &^= 1 << digit
	slices.Reverse(line) // the order of arrival is often the one wanted
	if place == 0 || len(line) == 1 {
		slices.SortFunc(line, func(x, y entry) int { return 1 - 2*oneIf(x.before(&y)) })
		return line
	}
	for _, e := range line {
		b.push(e)
	}
	return b.takeLeast(line)
}
