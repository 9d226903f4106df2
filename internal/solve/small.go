package solve

import (
	"cmp"
	"context"
	"errors"
	"math"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/small"
)

// Small comes before One for a caller's own states, and answers most problems that are small.
// If it is not done, it has left in opt what One should know.
func Small[S, M any](ctx context.Context, p small.Problem[S, M], opt *Options, maxMemory int64) (path []S, ending Ending, done bool, err error) {
	if opt.Dir != "" || !opt.Strategy.IsAuto() {
		return nil, ending, false, nil
	}
	found, err := small.Solve(ctx, p, opt.Options, cmp.Or(maxMemory, math.MaxInt64))
	if ctx.Err() != nil || !errors.Is(err, small.ErrFull) && !errors.Is(err, small.ErrUnsure) {
		ending, err = end(ctx, found.Stats, err)
		return found.Path, ending, true, err
	}
	opt.Progress = beyond(found.Stats, opt.Progress)
	return nil, ending, false, nil
}

// beyond returns progress without the reports of ground that an earlier search has covered.
func beyond(earlier control.Stats, progress func(control.Stats)) func(control.Stats) {
	if progress == nil {
		return nil
	}
	return func(stats control.Stats) {
		if stats.Bound > earlier.Bound || stats.Bound == earlier.Bound && stats.Seen > earlier.Seen {
			progress(stats)
		}
	}
}
