package script

import (
	"context"
	"errors"
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"go.starlark.net/starlark"
)

// An allowance is how many steps some code may take. Making a list or a string
// costs a step an item, so it bounds memory as well as time.
type allowance struct {
	steps     uint64
	spent     string
	watchHeap bool // nothing else is running, so the heap's growth is this code's
}

var (
	loadAllowance = allowance{100_000_000, "the file was stopped after 100 million steps; does a loop never end?", true}
	callAllowance = allowance{20_000_000, "it was stopped after 20 million steps; does a loop never end?", false}
)

const (
	// One list or string can have this many items.
	mostItems = 1 << 22
	// A file can hold on to this many bytes while it loads.
	mostHeap   = 256 << 20
	checkSteps = 1 << 8
	// Where there may be a list of many items, one step can copy it, so checks come sooner.
	manyItems = 1 << 16
	warySteps = 1 << 4
	heapEvery = time.Millisecond
	// One step can scan a long list, so time is bounded too. A longer gap between
	// two checks counts as mostGap, in case the process was suspended.
	mostTime = 30 * time.Second
	mostGap  = time.Second
	// Each call looks through all those under way, to refuse recursion.
	deepestCall = 10_000
)

var (
	errTooLarge       = errors.New("this makes a list, string or number of more than 4 million items, the most that a rule file can")
	errTooDeepToPrint = errors.New("this makes text of a value that is nested more than 64 deep, the most that a rule file can")
	errTooSlow        = errors.New("it was stopped after 30 seconds; does a loop never end?")
)

// Times are taken from here, since that reads only one clock.
var epoch = time.Now()

// A thread is a Starlark thread within an allowance.
type thread struct {
	*starlark.Thread
	ctx       context.Context
	allowance allowance
	attempt
	shortcuts

	script *Script
	right  comparand // the one in use
	looked int       // the items that the comparison under way has looked at

	firstHeap               uint64
	checked, spent, heapDue time.Duration
	timer                   *time.Timer
	waiting                 atomic.Bool // for the timer
}

const threadKey = "thread"

func (s *Script) newThread(ctx context.Context) *thread {
	t := &thread{ctx: ctx, script: s}
	t.Thread = &starlark.Thread{
		Print:      func(_ *starlark.Thread, message string) { s.notify(message) },
		OnMaxSteps: func(*starlark.Thread) { t.check() },
		Load: func(*starlark.Thread, string) (starlark.StringDict, error) {
			return nil, errors.New("a rule file cannot read other files; declare a param, which can be set from one")
		},
	}
	t.SetLocal(threadKey, t)
	return t
}

func threadOf(t *starlark.Thread) *thread { return t.Local(threadKey).(*thread) }

func (t *thread) begin(a allowance) {
	t.Uncancel()
	t.Steps, t.allowance, t.firstHeap, t.heapDue, t.checked, t.spent = 0, a, 0, heapEvery, 0, 0
	t.scheduleCheck()
}

func (t *thread) scheduleCheck() {
	if t.script.large || t.Steps > manyItems {
		t.SetMaxExecutionSteps(t.Steps + warySteps)
	} else {
		t.SetMaxExecutionSteps(t.Steps + checkSteps)
	}
}

// overdue returns why there is no more time, or nil.
func (t *thread) overdue() error {
	now := time.Since(epoch)
	if t.checked > 0 {
		t.spent += min(now-t.checked, mostGap)
	}
	if t.checked = now; t.spent > mostTime {
		return errTooSlow
	}
	if t.ctx.Err() != nil {
		return context.Cause(t.ctx)
	}
	return nil
}

// isDue reports whether to read the clock. In a long call, checks come so often that a timer is cheaper.
func (t *thread) isDue() bool {
	switch {
	case t.Steps <= manyItems:
		return true
	case t.waiting.Load():
		return false
	}
	if t.waiting.Store(true); t.timer == nil {
		t.timer = time.AfterFunc(heapEvery, func() { t.waiting.Store(false) })
	} else {
		t.timer.Reset(heapEvery)
	}
	return true
}

func (t *thread) check() {
	var late error
	if t.isDue() {
		late = t.overdue()
	}
	switch {
	case late != nil:
		t.Cancel(late.Error())
	case t.Steps >= t.allowance.steps:
		t.Cancel(t.allowance.spent)
	case t.CallStackDepth() > deepestCall:
		t.Cancel("calls are nested more than 10,000 deep")
	case t.breaksOff():
		t.Cancel("to begin again")
	case t.allowance.watchHeap && t.spent >= t.heapDue && t.holdsTooMuch():
		t.Cancel("the file was stopped for holding more than 256M of data")
	}
	t.scheduleCheck()
}

func (t *thread) holdsTooMuch() bool {
	heap := func() uint64 {
		sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	if t.heapDue = t.spent + heapEvery; t.firstHeap == 0 {
		t.firstHeap = heap()
	}
	if heap() < t.firstHeap+mostHeap*5/4 {
		return false
	}
	runtime.GC()
	return heap() > t.firstHeap+mostHeap
}

// charge pays for making a value of some size, before it is made.
func (t *thread) charge(items uint64) error {
	if items >= tooDeepToPrint {
		return errTooDeepToPrint
	}
	if items > mostItems {
		return errTooLarge
	}
	t.Steps += items
	return nil
}
