package cli

// A search stops at a limit by itself, and says what it has proved. Parsers, compilers,
// a rule's own built-ins and a blocked pipe know nothing of limits, so a watchdog ends
// the command for them, and leaves their work to end with the process.

import (
	"context"
	"errors"
	"io"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/safefile"
	"github.com/fewest/fewest/internal/draw"
	"github.com/fewest/fewest/internal/report"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	watchAfter, watchEvery = time.Millisecond, 4 * time.Millisecond
	// Work may outlast a limit by this much, to give its usual account, or on disk to save what it has done.
	grace, savingGrace = 600 * time.Millisecond, 10 * time.Second
)

// An overrun is why a command was given up on from outside its search.
type overrun struct {
	reason      string
	interrupted bool
}

func (o overrun) Error() string { return o.reason }

// watch ends the context if the process outgrows its memory, and reports work that goes on after that context.
func (l *limits) watch() {
	ended, saved := time.Now(), time.Time{}
	relax := l.relaxer()
	for {
		relax()
		time.Sleep(watchEvery)
		excess := l.excess()
		if excess >= 0 {
			l.stop(memory.ErrFull)
		}
		if l.ctx.Err() == nil {
			ended = time.Now()
			continue
		}
		if external.Saving() {
			saved = time.Now()
		}
		loading, patience := l.loading.Load(), grace
		if loading && (excess >= 0 || interrupted(l.ctx)) || excess > memory.Own {
			patience = 0
		} else if time.Since(saved) < grace {
			patience = savingGrace
		}
		if time.Since(ended) >= patience && safefile.Abandon() {
			l.overran <- l.overrun(context.Cause(l.ctx), loading)
			return
		}
	}
}

func (l *limits) overrun(cause error, loading bool) overrun {
	timeout, isTimeout := errors.AsType[answer.Timeout](cause)
	switch {
	case loading && errors.Is(cause, memory.ErrFull):
		return overrun{reason: Spell.Error(answer.ErrTooLargeToLoad)}
	case loading && isTimeout:
		return overrun{reason: Spell.Error(timeout) + " while loading the puzzle; allow more time to go further"}
	}
	return overrun{answer.Settings{MemoryLimit: l.settings.MemoryLimit, Spell: Spell}.WhyStopped(cause), errors.Is(cause, context.Canceled)}
}

// An outlet is where the answer goes. The watchdog can shut it without waiting for a write.
type outlet struct {
	io.Writer
	state atomic.Int32
}

const (
	unused = iota
	used
	shut
)

func (o *outlet) Write(p []byte) (int, error) {
	if o.state.CompareAndSwap(unused, used); o.state.Load() == shut {
		return len(p), nil
	}
	return o.Writer.Write(p)
}

// giveUp reports in the form that the answer would have had, and returns the exit code.
func (a *app) giveUp(cmd *cobra.Command, why overrun) int {
	a.progress.erase()
	out := report.NewPrinter(a.outlet.Writer, report.Style{})
	isSet := func(flag string) bool { return cmd.Flags().Changed(flag) && cmd.Flag(flag).Value.String() != "false" }
	none := answer.Stats{Engine: "none"}
	switch asJSON := isSet("json"); {
	case a.outlet.state.Swap(shut) == used || isSet("table") && cmd.Flag("table").Value.String() == safefile.Stdout || isSet("stream") || cmd.Name() == "distances":
		notice("gave up, and the output is cut short: " + why.reason)
	case asJSON && cmd.Name() == "sweep":
		_ = out.JSON(answer.Census{Status: answer.GaveUp, Depth: -1, Layers: []uint64{}, Reason: why.reason, Stats: none})
	case asJSON && cmd.Name() == "generate":
		_ = out.JSON(answer.Crop{Status: answer.GaveUp, Levels: []answer.NewLevel{}, Reason: why.reason, Stats: none})
	case asJSON && cmd.Name() == "draw":
		_ = out.JSON(draw.Receipt{Status: answer.GaveUp, Reason: why.reason})
	case asJSON:
		_ = out.JSON(answer.Solution{Status: answer.GaveUp, AtLeast: "0", Reason: why.reason, Stats: none})
	case isSet("quiet"):
		out.Line("?")
	default:
		out.Line("gave up: %s", why.reason)
	}
	if _ = out.Flush(); why.interrupted { // the exit code says as much
		return exitInterrupted
	}
	return exitGaveUp
}
