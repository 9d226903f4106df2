package derive

import (
	"context"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
)

// About so many paths are enough to tell, and so many first moves from one sample.
const sampledPaths, mostFirstMoves = 1 << 10, 1 << 7

// pathsMerge reports whether the states two moves from a sample have over one and a half shortest paths each.
// That is so where two pairs of moves in three can be made in either order.
func pathsMerge(ctx context.Context, p *kernel.Problem, samples []uint64) bool {
	moves, paths, ends := p.Forward(ctx), 0, 0
	for sample := range slices.Chunk(samples, p.Width) {
		depths, near := map[string]int{fmt.Sprint(sample): 0}, []uint64(nil)
		for key := range slices.Chunk(moves.Next(nil, sample), p.Width) {
			if _, met := depths[fmt.Sprint(key)]; !met && len(depths) <= mostFirstMoves {
				depths[fmt.Sprint(key)], near = 1, append(near, key...)
			}
		}
		for key := range slices.Chunk(moves.Next(nil, near), p.Width) {
			name := fmt.Sprint(key)
			if _, met := depths[name]; !met {
				depths[name], ends = 2, ends+1
			}
			if depths[name] == 2 {
				paths++
			}
		}
		if paths > sampledPaths {
			break
		}
	}
	return 2*paths > 3*ends
}
