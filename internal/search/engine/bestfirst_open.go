package engine

import (
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	bundleStates = 15 // so that a bundle is one cache line
	recentBits   = 8
)

// An openList holds the states that wait to be expanded. Most share their cost and estimate with many
// others, and so go in bundles that take one place in the queue: there, the state ^i stands for bundle i.
type openList struct {
	queue   queue
	count   int
	bundles []bundle
	spare   int32                   // the first of a chain of free bundles, as ^i; or 0
	recent  *[1 << recentBits]entry // the last that was queued of each hash; nil while there are few
}

type bundle struct {
	first, end int16 // of the states that still wait
	states     [bundleStates]int32
}

func (o *openList) len() int { return o.count }

func (o *openList) free() {
	memory.Free(o.queue.budget, o.bundles)
	o.queue.free()
	*o = openList{queue: o.queue}
}

func (o *openList) recentLike(e *entry) *entry {
	return &o.recent[(e.total<<12+e.cost+uint64(e.free)<<24)*0x9e3779b97f4a7c15>>(64-recentBits)]
}

func (o *openList) push(e entry) {
	if o.count++; o.recent == nil {
		if o.queue.push(e); o.count >= fewEntries {
			o.recent = new([1 << recentBits]entry)
		}
		return
	}
	last := o.recentLike(&e)
	if last.total != e.total || last.cost != e.cost || last.free != e.free {
		*last = e
		o.queue.push(e)
		return
	}
	if last.state >= 0 || o.bundles[^last.state].end == bundleStates {
		if last.state = o.spare; o.spare == 0 {
			last.state, o.bundles = ^int32(len(o.bundles)), memory.Append(o.queue.budget, o.bundles, bundle{})
		}
		o.spare = o.bundles[^last.state].states[0]
		o.queue.push(*last)
	}
	b := &o.bundles[^last.state]
	b.states[b.end] = e.state
	b.end++
}

// top returns the first state's entry.
func (o *openList) top() entry {
	e := *o.queue.top()
	if e.state < 0 {
		b := &o.bundles[^e.state]
		e.state = b.states[b.first]
	}
	return e
}

// popUpTo moves the first states to dst until it has so many, or the next is past a priority.
func (o *openList) popUpTo(dst []entry, most int, horizon kernel.PathCost) []entry {
	for o.count > 0 && len(dst) < most {
		e := *o.queue.top()
		if horizon.Less(e.priority()) {
			break
		}
		if e.state >= 0 {
			dst, o.count = append(dst, e), o.count-1
			o.queue.pop()
			continue
		}
		b := &o.bundles[^e.state]
		for ; b.first < b.end && len(dst) < most; b.first++ {
			dst, o.count = append(dst, entry{e.total, e.cost, e.free, b.states[b.first]}), o.count-1
		}
		if b.first == b.end {
			o.queue.pop()
			if last := o.recentLike(&e); last.state == e.state {
				last.state = 0
			}
			b.first, b.end, b.states[0], o.spare = 0, 0, o.spare, e.state
		}
	}
	return dst
}
