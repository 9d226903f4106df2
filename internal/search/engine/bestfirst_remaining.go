package engine

// What a search from the goal has learnt is an estimate for the counting pass. Workers may share these.

import (
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/visited"
)

// estimator returns the distances that a BFS from the goal has found, and a
// bound for every other state. It outlives the BFS.
func (b *bfs) estimator() kernel.Estimator {
	index := visited.NewIndex(b.budget, &b.Space)
	var numbers []int32
	var ends []int32
	for _, l := range b.layers {
		end := int32(index.Len())
		l.Each(func(keys []uint64) {
			b.CheckContext()
			numbers = index.Add(numbers[:0], keys)
		})
		for _, size := range l.sizes {
			end += int32(size)
			ends = append(ends, end)
		}
		if l.sizes == nil {
			ends = append(ends, int32(index.Len()))
		}
	}
	return byNumber(index.Find, b.Width, func(number int32) int64 {
		depth := len(ends)
		if number >= 0 {
			depth, _ = slices.BinarySearch(ends, number+1)
		}
		return int64(depth)
	})
}

// estimator is the same for a best-first search from the goal, whose tables it takes over.
func (b *bestFirst) estimator() kernel.Estimator {
	radius, nodes := b.next(), b.nodes
	b.nodes = b.newNodeTable(visited.NewStore, b.budget)
	return byNumber(nodes.Find, b.Width, func(state int32) int64 {
		if state >= 0 && nodes.pathCost(state).Less(radius) {
			return nodes.pathCost(state).Bound()
		}
		return radius.Bound()
	})
}

// byNumber returns an estimator that goes by a state's number, or -1 if it has none.
func byNumber(find func(dst []int32, keys []uint64) []int32, width int, estimate func(number int32) int64) kernel.Estimator {
	return func(dst []int64, keys []uint64) []int64 {
		var numbers [128]int32
		for some := range slices.Chunk(keys, len(numbers)*width) {
			for _, number := range find(numbers[:0], some) {
				dst = append(dst, estimate(number))
			}
		}
		return dst
	}
}
