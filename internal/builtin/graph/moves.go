package graph

import (
	"runtime"
	"slices"

	"github.com/fewest/fewest/internal/graphfile"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/visited"
)

// moves is the kernel of a graph's edges.
type moves struct{ along *graphfile.Adjacency }

func (m moves) Next(dst, keys []uint64) []uint64 {
	for _, node := range keys {
		neighbours, n := m.along.Of(node), len(dst)
		dst = slices.Grow(dst, len(neighbours))[:n+len(neighbours)]
		for i, to := range neighbours {
			dst[n+i] = uint64(to)
		}
	}
	return dst
}

func (m moves) Edges(dst *kernel.Edges, keys []uint64) {
	along, at, end := m.along, len(dst.To), len(dst.To)+m.warm(keys)
	dst.To, dst.From = slices.Grow(dst.To, end-at)[:end], slices.Grow(dst.From, end-at)[:end]
	if along.Weights != nil {
		dst.Cost = slices.Grow(dst.Cost, end-at)[:end]
	}
	for i, node := range keys {
		for j, to := range along.Of(node) {
			if dst.To[at], dst.From[at] = uint64(to), int32(i); along.Weights != nil {
				dst.Cost[at] = along.Weights[int(along.First[node])+j]
			}
			at++
		}
	}
}

// warm counts the edges from keys, and loads the first of each. The loads are independent, so their waits overlap.
func (m moves) warm(keys []uint64) (edges int) {
	along, sum := m.along, int64(0)
	for _, node := range keys {
		if neighbours := along.Of(node); len(neighbours) > 0 {
			if edges, sum = edges+len(neighbours), sum+int64(neighbours[0]); along.Weights != nil {
				sum += along.Weights[along.First[node]]
			}
		}
	}
	runtime.KeepAlive(sum)
	return edges
}

func (m moves) AllMoves() uint64 { return uint64(len(m.along.To)) }

// twoWayMoves also knows the edges into each node, which makes it a kernel.ExplicitGraph and a kernel.BottomUp.
type twoWayMoves struct {
	moves
	against *graphfile.Adjacency
}

func (m *twoWayMoves) MovesFrom(keys []uint64) (count uint64) {
	for _, node := range keys {
		count += uint64(len(m.along.Of(node)))
	}
	return count
}

func (m *twoWayMoves) Links(from, to uint64) bool {
	out, in := m.along.Of(from), m.against.Of(to)
	if len(out) < len(in) {
		return slices.Contains(out, uint32(to))
	}
	return slices.Contains(in, uint32(from))
}

func (m *twoWayMoves) StepBottomUp(dst, ranks, frontier []uint64) ([]uint64, bool) {
	for _, node := range ranks {
		for _, parent := range m.against.Of(node) {
			if visited.Bitmap(frontier).Has(uint64(parent)) {
				dst = append(dst, node)
				break
			}
		}
	}
	return dst, true
}
