package solve

import (
	"errors"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

// turnToIDA returns the options for IDA* to take over, if A* was only our choice and has filled the memory.
func turnToIDA(opt control.Options, stats control.Stats, err error) (control.Options, bool) {
	turns := opt.Strategy.IsAuto() && stats.Engine == "astar" && (errors.Is(err, memory.ErrFull) || errors.Is(err, visited.ErrTooMany))
	opt.Strategy, opt.After, opt.Observe = control.IDAStar, &stats, nil
	return opt, turns
}
