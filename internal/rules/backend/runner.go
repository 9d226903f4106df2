package backend

import (
	"context"
	"time"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/vector"
	"github.com/fewest/fewest/internal/search/halt"
)

// A runner is a worker's machines for one role. It chooses among them for each batch, between begin and end.
type runner struct {
	*role
	fallback *eval.Interpreter
	width    int
	member   int64
	byCost   bool
	wide     int // the words in the least batch for columns

	scalar   prog.Machine
	memory   []int64
	isNative bool
	borrowed int // how many times it has taken up machine code
	vector   *vector.Machine

	timed, inColumns bool // of this batch
	began            time.Time
	scalarPace       float64 // of the last batch, if columns are to race it
}

// begin returns the machine for a batch, or nil if it is for run.
func (r *runner) begin(keys []uint64) *vector.Machine {
	if len(keys) < r.wide || r.vm == nil {
		return nil
	}
	return r.choose()
}

func (r *runner) choose() *vector.Machine {
	if r.timed = r.byCost && !r.decided.Load(); r.timed {
		r.began = time.Now()
	}
	columns := r.columns.made.Load()
	if r.inColumns = columns != nil && (!r.timed || r.scalarPace > 0); !r.inColumns {
		return nil
	}
	if r.vector == nil {
		r.vector = columns.NewMachine(r.fallback)
	}
	return r.vector
}

func (r *runner) end(keys []uint64) {
	if r.timed {
		r.stopClock(len(keys))
	}
	// A machine's memory takes longer to clear than a small search to run, so those share it.
	const mostBorrowed = 256
	if r.isNative && r.borrowed < mostBorrowed {
		r.machines.Put(r.scalar)
		r.scalar, r.isNative = nil, false
	}
}

// stopClock has columns race each batch against the one before, so that both meet like states and a like load.
func (r *runner) stopClock(words int) {
	took := time.Since(r.began)
	pace := float64(took+1) / float64(words)
	switch r.timed = false; {
	case r.inColumns:
		r.score(pace < r.scalarPace)
		r.scalarPace = 0
	case r.columns.made.Load() != nil:
		r.scalarPace = pace
	default:
		r.columns.earn(took, r.priceOfColumns(), false)
	}
}

// renew takes up machine code as soon as there is some.
func (r *runner) renew() {
	if native := r.native.made.Load(); native != nil {
		r.isNative, r.borrowed = true, r.borrowed+1
		if machine, kept := r.machines.Get().(prog.Machine); kept {
			r.scalar = machine
		} else if machine, err := native.NewMachine(); err == nil {
			r.scalar = machine
		}
	}
	if r.scalar == nil {
		r.scalar = r.vm.NewMachine()
	}
	r.memory = r.scalar.Memory()
}

func (r *runner) key(keys []uint64, i int) []uint64 { return keys[i*r.width : (i+1)*r.width] }

// run takes one state at a time, from a position in keys for as far as it can. It returns the records and where it stopped.
func (r *runner) run(keys []uint64, first int) (records []int64, next int) {
	if r.vm == nil {
		return r.bailed, first + 1
	}
	if first > 0 && r.fallback.Ctx.Err() != nil {
		halt.With(context.Cause(r.fallback.Ctx))
	}
	most := prog.MostKeys
	if !r.isNative {
		r.renew()
		most = mostOnTheVM
	}
	memory, some := r.memory, keys[first*r.width:]
	some = some[:min(len(some), most*r.width)]
	to, states := memory[r.Image.Keys>>3:][:len(some)], len(some)
	for i, word := range some {
		to[i] = int64(word)
	}
	if r.width > 1 {
		states /= r.width
	}
	memory[prog.Next/8], memory[prog.Count/8], memory[prog.Member/8] = 0, int64(states), r.member
	if r.isNative || !r.byCost {
		r.scalar.Run()
	} else {
		began := time.Now()
		r.scalar.Run()
		r.native.earn(time.Since(began), toBeginNative+time.Duration(len(r.Image.Code))*toAssemble, assemblesQuickly)
	}
	if memory[prog.Next/8] == 0 {
		return r.bailed, first + 1
	}
	return memory[r.Image.Records>>3 : memory[prog.End/8]>>3], first + int(memory[prog.Next/8])
}
