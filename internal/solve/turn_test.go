package solve_test

import (
	"context"
	"errors"
	"math/bits"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// switches has so many, and a move flips one. The estimate is how many of the lowest four are wrong.
func switches(n int, goal uint64) solve.Model {
	p := &kernel.Problem{Starts: []uint64{0}, Targets: []uint64{goal}}
	p.Space = kernel.Space{Width: 1, Concurrent: true, Forward: kernel.Shared(kernel.NextFunc(func(dst, keys []uint64) []uint64 {
		for _, key := range keys {
			for i := range n {
				dst = append(dst, key^1<<i)
			}
		}
		return dst
	}))}
	p.Heuristic = kernel.HeuristicFunc(func(context.Context) kernel.Estimator {
		return func(dst []int64, keys []uint64) []int64 {
			for _, key := range keys {
				dst = append(dst, int64(bits.OnesCount64((key^goal)&15)))
			}
			return dst
		}
	})
	return solve.Fixed(p)
}

func TestAutoTurnsToIDAWhenMemoryRunsShort(t *testing.T) {
	for _, c := range []struct {
		goal     uint64
		strategy control.Strategy
		engine   string
		limit    error
	}{
		{0xff, control.Auto, "ida", nil},
		{0xff, control.AStar, "astar", memory.ErrFull},
		{1 << 30, control.Auto, "ida", memory.ErrFull}, // which cannot be reached, and IDA* could not prove it
	} {
		var opt solve.Options
		var bound int64
		opt.Strategy, opt.Memory = c.strategy, memory.Limited(128<<10)
		opt.Progress = func(stats control.Stats) {
			if stats.Bound < bound {
				t.Errorf("%+v: the bound fell from %d to %d", c, bound, stats.Bound)
			}
			bound = stats.Bound
		}
		got, err := solve.One(t.Context(), switches(16, c.goal), opt)
		if err != nil || got.Stats.Engine != c.engine || !errors.Is(got.Limit, c.limit) || c.limit == nil && (got.Cost != 8 || bound != 8) {
			t.Errorf("%+v: %+v, %v", c, got, err)
		}
	}
}
