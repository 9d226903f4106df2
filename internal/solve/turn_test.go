package solve_test

import (
	"context"
	"errors"
	"testing"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// shifting has states of 15 bits, and a move shifts one in. Its estimate is no help.
func shifting(goal uint64) solve.Model {
	p := &kernel.Problem{Starts: []uint64{0}, Targets: []uint64{goal}}
	p.Space = kernel.Space{Width: 1, Concurrent: true, Forward: kernel.Shared(kernel.NextFunc(func(dst, keys []uint64) []uint64 {
		for _, key := range keys {
			dst = append(dst, 2*key%(1<<15), (2*key+1)%(1<<15))
		}
		return dst
	}))}
	p.Heuristic = kernel.HeuristicFunc(func(context.Context) kernel.Estimator {
		return func(dst []int64, keys []uint64) []int64 { return append(dst, make([]int64, len(keys))...) }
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
		{0x7abc, control.Auto, "ida", nil},
		{0x7abc, control.AStar, "astar", memory.ErrFull},
		{1 << 30, control.Auto, "ida", memory.ErrFull}, // which cannot be reached, and IDA* could not prove it
	} {
		var opt solve.Options
		var bound int64
		opt.Strategy, opt.Memory = c.strategy, memory.Limited(400<<10)
		opt.Progress = func(stats control.Stats) {
			if stats.Bound < bound {
				t.Errorf("%+v: the bound fell from %d to %d", c, bound, stats.Bound)
			}
			bound = stats.Bound
		}
		got, err := solve.One(t.Context(), shifting(c.goal), opt)
		if err != nil || got.Stats.Engine != c.engine || !errors.Is(got.Limit, c.limit) || c.limit == nil && (got.Cost != 15 || bound != 15) {
			t.Errorf("%+v: %+v, %v", c, got, err)
		}
		if c.engine == "ida" && c.limit != nil && got.Stats.Expanded < 1<<20 {
			t.Errorf("gave up after only %d states", got.Stats.Expanded)
		}
	}
}
