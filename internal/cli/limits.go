package cli

import (
	"context"
	"errors"
	"math"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	limitsGroup = "Limits"
	usualLimit  = 100
)

// limits gathers the flags that bound a search.
type limits struct {
	settings answer.Settings
	memory   int64
	timeout  time.Duration
	progress *progress
	asJSON   *bool

	ctx     context.Context
	overran chan<- overrun // nil where no watchdog is wanted
	stop    context.CancelCauseFunc
	loading atomic.Bool
}

func (a *app) takeLimits(cmd *cobra.Command) *limits {
	l := &limits{progress: &a.progress, asJSON: &a.asJSON, overran: a.overran, settings: answer.Settings{Limit: usualLimit, Spell: Spell}}
	s := &l.settings
	s.Progress = a.progress.show
	inGroup(cmd, limitsGroup, func(set *pflag.FlagSet) {
		set.Func("max-depth", "give up past `N` moves", wholeNumber(0, func(n int64) { l.limitCost("max-depth", decimal.Number{Digits: n}) }))
		set.Func("max-cost", "give up past a cost of `N`, where moves have costs", cost(func(n decimal.Number) { l.limitCost("max-cost", n) }))
		set.Func("max-states", "give up after seeing more than `N` states", wholeNumber(1, func(n int64) { s.MaxStates = uint64(n) }))
		set.Func("memory", "give up past this `SIZE`, such as 512M or 2G (default: most of what is free)", l.setMemory)
		set.Func("timeout", "give up after this `TIME`, such as 30s or 5m", l.setTimeout)
		set.Func("workers", "use at most `N` cores (default: all)", l.setWorkers())
		set.Func("limit", "print at most `N` of any list (default 100)", wholeNumber(0, func(n int64) { s.Limit = int(n) }))
	})
	return l
}

// takeDir lets a verb search on disk.
func (l *limits) takeDir(cmd *cobra.Command) {
	l.settings.TakesDir = true
	inGroup(cmd, limitsGroup, func(set *pflag.FlagSet) {
		set.Func("dir", "keep the search in the folder `DIR`, past memory; the same command goes on from there", func(dir string) error {
			if dir == "" {
				return errors.New("want a folder's name")
			}
			l.settings.Dir = dir
			return nil
		})
	})
	_ = cmd.MarkFlagDirname("dir")
}

func (l *limits) setWorkers() func(string) error {
	return wholeNumber(0, func(n int64) { l.settings.Workers = int(n) })
}

// limitCost keeps the tighter of --max-depth and --max-cost.
func (l *limits) limitCost(flag string, most decimal.Number) {
	s := &l.settings
	whole, _ := most.Units(0)
	if earlier, _ := s.MostCost.Units(0); s.CostFlag == "" || s.CostFlag == flag || whole < earlier {
		s.MostCost, s.CostFlag = most, flag
	}
}

// cost reads a flag's value, which may have decimals.
func cost(use func(decimal.Number)) func(string) error {
	return func(value string) error {
		n, err := decimal.Parse(value)
		if err != nil {
			return errors.New("want a number, 0 or more")
		}
		use(n)
		return nil
	}
}

// begin starts the clock and the watchdog, and settles the memory limit.
func (l *limits) begin() {
	if l.ctx, l.stop = context.WithCancelCause(interruptible()); l.timeout > 0 {
		time.AfterFunc(l.timeout, func() { l.stop(answer.Timeout(l.timeout)) })
	}
	l.settings.MemoryLimit, l.settings.InWords = memoryLimit(l.memory), l.asJSON != nil && !*l.asJSON
	if l.settings.Loaded = memory.Lazy(l.settings.MemoryLimit); l.overran != nil {
		time.AfterFunc(watchAfter, l.watch)
	}
}

// load reads a puzzle, and counts what that holds against the memory limit. Then it starts the progress line.
func (l *limits) load(read func() error) error {
	l.loading.Store(true)
	defer l.loading.Store(false)
	l.begin()
	began := time.Now()
	err := read()
	if errors.Is(err, memory.ErrFull) || err == nil && time.Since(began) > watchEvery && !l.countHeap() {
		err = l.overrun(memory.ErrFull, true)
	}
	l.progress.begin()
	return err
}

// wholeNumber reads a flag's value, which may be written 1000000, 1,000,000 or 1e6.
func wholeNumber(least int64, use func(int64)) func(string) error {
	return func(value string) error {
		value = strings.NewReplacer(",", "", "_", "").Replace(value)
		n, err := strconv.ParseInt(value, 10, 64)
		if f, notFloat := strconv.ParseFloat(value, 64); err != nil && notFloat == nil && f == math.Trunc(f) && math.Abs(f) < 1<<63 {
			n, err = int64(f), nil
		}
		if err != nil || n < least {
			return errors.New("want a whole number, " + strconv.FormatInt(least, 10) + " or more")
		}
		use(n)
		return nil
	}
}

const leastMemory = 1 << 20

func (l *limits) setMemory(value string) error {
	number := strings.TrimSuffix(strings.TrimSuffix(strings.ToUpper(strings.TrimSpace(value)), "B"), "I")
	unit := 1.0
	if i := strings.IndexAny(number, "KMGT"); i >= 0 && i == len(number)-1 {
		unit = math.Pow(1024, float64(1+strings.IndexByte("KMGT", number[i])))
		number = number[:i]
	}
	size, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if size *= unit; err != nil || !(size >= leastMemory && size < 1<<62) {
		return errors.New("want a size of 1M or more, such as 512M or 2G")
	}
	l.memory = int64(size)
	return nil
}

func (l *limits) setTimeout(value string) (err error) {
	if l.timeout, err = time.ParseDuration(value); err != nil || l.timeout < 0 {
		return errors.New("want a time with its unit, such as 30s or 5m")
	}
	return nil
}
