// Package backend decides how each role of a rule file is run, and runs it.
//
// A role starts on the VM, which is ready at once. When it has spent there about what machine code takes
// to make, that is made. Columns cost more and seldom gain as much, so they wait longer, and must then win a race.
package backend

import (
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/front"
	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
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
	// The VM looks up after this many states, to see whether there is machine code.
	mostOnTheVM = 32
	// Columns are quicker only for batches of this many states or more.
	fewestLanes = 48
	// What it takes to make them, roughly.
	toBegin, toFlatten = 500 * time.Microsecond, 2 * time.Microsecond // for each instruction
	// They are made once a role has taken twice that, and once more for each so many instructions:
	// columns run all of long code, and one state at a time skips most of it.
	longCode = 8192
	// The race ends when one side has won this many more heats than the other.
	winningLead = 4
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
	bailed  []int64     // the records for a state that the code cannot take
	vm      *vm.Program // nil if all is interpreted
	native  later[nativeProgram]
	columns later[vector.Program]

	machines sync.Pool // of machine code, that young runners have given back

	lead    atomic.Int64 // of columns, in the race
	decided atomic.Bool  // whether to use columns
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

// earn makes the code, once it has been missed for long enough. The search waits only if that is quick.
func (l *later[T]) earn(missed, price time.Duration, quick bool) {
	switch {
	case l.missed.Add(int64(missed)) <= int64(price) || l.begun.Swap(true):
	case quick:
		l.use()
	default:
		go l.use()
		runtime.Gosched() // or it would wait for a core while the workers have them all
	}
}

// Compile compiles a file for the VM.
func Compile(s *script.Script) *Program { return compile(s, front.New(s)) }

func compile(s *script.Script, compiler *front.Compiler) *Program {
	p := &Program{Gaps: map[*script.Call]front.Gap{}, script: s, compiler: compiler}
	for which := range eval.Roles {
		if len(eval.CallsOf(s, which)) == 0 {
			continue
		}
		r := &role{Code: p.compiler.Compile(which)}
		p.roles[which], p.Fallible = r, p.Fallible || r.Fallible
		for call, gap := range r.Gaps {
			p.Gaps[call] = gap
		}
		for call := range eval.CallsOf(s, which) {
			record := make([]int64, prog.RecordKey+s.Layout.Width)
			record[prog.RecordCall], record[prog.RecordValue] = int64(call), prog.Bailed
			r.bailed = append(r.bailed, record...)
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

func (r *role) priceOfColumns() time.Duration {
	return (toBegin + time.Duration(r.Unrolled)*toFlatten) * time.Duration(2+r.Unrolled/longCode)
}

// score counts a heat of the race.
func (r *role) score(columnsWon bool) {
	lead := r.lead.Add(2*prog.Bit(columnsWon) - 1)
	if max(lead, -lead) == winningLead && !r.decided.Swap(true) && lead < 0 {
		r.columns.made.Store(nil)
	}
}
