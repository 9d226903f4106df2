// Package backend decides how each role of a rule file is run, and runs it.
//
// A role starts on the VM, which is ready at once. When it has spent there about what something faster
// takes to make, that is made while the search goes on: machine code, and columns if they prove quicker.
package backend

import (
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/front"
	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/vector"
	"github.com/fewest/fewest/internal/rules/vm"
)

// A Choice is a back end to use from the start wherever it can be, for tests.
type Choice string

// The choices.
const (
	ByCost  Choice = ""
	VM      Choice = "vm"
	Native  Choice = "native"
	Columns Choice = "columns"
)

const (
	// Columns are quicker only for batches of this many states or more.
	fewestLanes = 16
	// They are kept if they have been the quicker, at their best, after this many batches.
	trialBatches = 12
	// How many times as long the VM takes as machine code, roughly.
	vmSlowness = 5
	// What it takes to make columns, roughly.
	toBegin, toFlatten = 500 * time.Microsecond, 300 * time.Nanosecond // for each instruction
	// Columns are unlikely to beat a call that takes less than this.
	quickCall = 12 * time.Nanosecond
)

// A Program is a file's functions, compiled. It is safe to share.
type Program struct {
	// Gaps are the functions known to need the interpreter.
	Gaps map[*script.Call]front.Gap
	// Fallible says that some function might fail.
	Fallible bool

	script *script.Script
	choice Choice
	roles  [eval.Roles]*role // nil for one with no functions

	compiling sync.Mutex
	compiler  *front.Compiler
}

type role struct {
	front.Code
	calls   int
	vm      *vm.Program // nil if all is interpreted
	native  later[nativeProgram]
	columns later[vector.Program]

	// The least time that a state has taken in a wide batch, in picoseconds, or 0.
	bestScalar, bestColumns atomic.Int64
	trials                  atomic.Int64
	decided                 atomic.Bool // whether to use columns
}

// A later is code that is made at most once.
type later[T any] struct {
	make   func() (*T, error)
	made   atomic.Pointer[T]
	missed atomic.Int64 // nanoseconds of work that it could have done
	begun  atomic.Bool
}

func (l *later[T]) init(compile func() (*T, error)) {
	l.make = sync.OnceValues(func() (made *T, err error) {
		defer func() {
			// The VM can still do the job, so a fault here costs only speed.
			if fault := recover(); fault != nil {
				made, err = nil, fmt.Errorf("the compiler has a fault with it (%v)", fault)
			}
		}()
		return compile()
	})
}

func (l *later[T]) use() {
	l.begun.Store(true)
	if made, err := l.make(); err == nil {
		l.made.Store(made)
	}
}

// earn begins to make the code, once it has been missed for long enough.
func (l *later[T]) earn(missed, price time.Duration) {
	if l.missed.Add(int64(missed)) > int64(price) && !l.begun.Swap(true) {
		go l.use()
	}
}

// Compile compiles a file for the VM.
func Compile(s *script.Script) *Program {
	p := &Program{Gaps: map[*script.Call]front.Gap{}, script: s, compiler: front.New(s)}
	for which := range eval.Roles {
		if len(eval.CallsOf(s, which)) == 0 {
			continue
		}
		r := &role{Code: p.compiler.Compile(which), calls: len(eval.CallsOf(s, which))}
		p.roles[which], p.Fallible = r, p.Fallible || r.Fallible
		for call, gap := range r.Gaps {
			p.Gaps[call] = gap
		}
		if r.Image == nil {
			continue
		}
		r.vm = vm.New(r.Image)
		r.native.init(func() (*nativeProgram, error) { return compileNative(r.Image) })
		r.columns.init(func() (*vector.Program, error) {
			columns, err := p.flatten(which, nil)
			r.decided.Store(err != nil)
			return columns, err
		})
	}
	return p
}

// Use makes a back end ready at once. Call it before there are evaluators, and with the choices in their order.
func (p *Program) Use(choice Choice) {
	p.choice = choice
	for _, r := range p.roles {
		switch {
		case r == nil || r.Image == nil:
		case choice == Native:
			r.native.use()
		case choice == Columns:
			r.columns.use()
		}
	}
}

func (p *Program) flatten(which eval.Role, listing *ir.Listing) (*vector.Program, error) {
	p.compiling.Lock()
	defer p.compiling.Unlock()
	flat, err := p.compiler.Flat(which)
	if err != nil {
		return nil, err
	}
	return vector.Compile(p.script, which, flat, listing)
}

func keepLeast(best *atomic.Int64, states int, took time.Duration) {
	if pace := 1 + 1000*int64(took)/int64(states); best.Load() == 0 || pace < best.Load() {
		best.Store(pace)
	}
}

// timedScalar notes how long a batch has taken, one state at a time.
func (r *role) timedScalar(states int, took time.Duration, native bool) {
	r.native.earn(took, toBeginNative+time.Duration(len(r.Image.Code))*toAssemble)
	if states < fewestLanes {
		return
	}
	if !native {
		took /= vmSlowness
	}
	keepLeast(&r.bestScalar, states, took)
	price := toBegin + time.Duration(r.Unrolled)*toFlatten
	if time.Duration(r.bestScalar.Load()/1000) < time.Duration(r.calls)*quickCall {
		price *= 4
	}
	r.columns.earn(took, price)
}

func (r *role) timedColumns(states int, took time.Duration) {
	keepLeast(&r.bestColumns, states, took)
	if r.trials.Add(1) == trialBatches {
		if r.decided.Store(true); r.bestColumns.Load() > r.bestScalar.Load() {
			r.columns.made.Store(nil)
		}
	}
}

// isUnsettled reports whether the time of a batch of so many states could change what is used.
func (r *role) isUnsettled(states int) bool {
	return !r.native.begun.Load() || states >= fewestLanes && !r.decided.Load()
}
