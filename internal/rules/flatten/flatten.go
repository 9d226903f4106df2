// Package flatten turns code that only jumps forwards into the IR, which has no jumps.
// Every path is taken for every state, and where paths meet a select picks the value.
package flatten

import (
	"errors"
	"math"
	"slices"

	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
)

// The later stages recurse as deep as a node is high, so there may be only this many.
const mostNodes = 100_000

// ErrTooLong is the only way in which flattening fails.
var ErrTooLong = errors.New("it is too long without its jumps")

// A Call is the code for one function.
type Call struct {
	Legal     *ir.Node // no require has failed
	Bail      *ir.Node // the other results are not to be trusted
	EarlyBail *ir.Node // Bail as of the last require: with Legal, it covers every state that gets past that
	Results   []*ir.Node
}

type flattener struct {
	*Wiring
	call    Call
	values  []*ir.Node // by register
	path    *path      // nil where nothing is reached
	pending map[int64][]arrival
}

// An arrival is a jump to a label that is yet to come.
type arrival struct {
	*path
	sets []prog.Instr
	to   []*ir.Node // what each of those sets
}

// Calls flattens what front.Flat has made.
func (w *Wiring) Calls(f *prog.Func) (calls []Call, err error) {
	l := &flattener{Wiring: w, values: make([]*ir.Node, f.Regs), pending: map[int64][]arrival{}}
	for reg, n := range f.Constants {
		l.values[reg] = w.Const(n)
	}
	l.begin()
	for _, in := range f.Code {
		switch {
		case w.Len() > mostNodes:
			return nil, ErrTooLong
		case in.Op == prog.Mark && f.Labels[in.Imm] == prog.Bail:
			calls = append(calls, l.call)
			l.begin()
		case in.Op == prog.Mark:
			l.meet(in.Imm)
		case l.path == nil:
		case in.Op == prog.Jump || in.Op == prog.JumpIf:
			l.jump(in, f.Labels[in.Imm])
		case in.Op == prog.Emit:
			for _, reg := range in.Args {
				l.call.Results = append(l.call.Results, l.value(reg))
			}
		default:
			l.values[in.Dst] = l.compute(in)
		}
	}
	return calls, nil
}

func (l *flattener) begin() {
	l.call, l.path = Call{Legal: l.True, Bail: l.False, EarlyBail: l.False}, (&path{}).enter()
}

// value returns 0 for a register that no path has set.
func (l *flattener) value(r prog.Reg) *ir.Node {
	if l.values[r] == nil {
		return l.False
	}
	return l.values[r]
}

// Truth makes a boolean of what may be one only on the path that it was computed for.
func (w *Wiring) Truth(n *ir.Node) *ir.Node {
	if n.IsBool() {
		return n
	}
	return w.Not(w.With(ir.Equal, n, 0))
}

// Compute returns the node for an instruction that only works out a value from its operands.
func (w *Wiring) Compute(in *prog.Instr, a, b, c *ir.Node) *ir.Node {
	switch in.Op {
	case prog.Move:
		return a
	case prog.Unequal:
		return w.Not(w.Do(ir.Equal, a, b))
	case prog.AtMost:
		return w.Not(w.Do(ir.Less, b, a))
	case prog.Below: // only a is ever negative
		return w.Do(ir.And, w.Not(w.With(ir.Less, a, 0)), w.Do(ir.Less, a, b))
	case prog.UpTo:
		return w.Do(ir.Or, w.With(ir.Less, b, 0), w.Not(w.Do(ir.Less, b, a)))
	case prog.Select:
		return w.Select(w.Truth(a), b, c)
	case prog.Lookup:
		return w.Lookup(in.Table.Values, a)
	case prog.Quo, prog.Ones, prog.Lowest, prog.Load:
		panic("code for columns has " + in.Op.String())
	}
	return w.Do(in.Op, a, b)
}

func (l *flattener) compute(in prog.Instr) *ir.Node {
	switch in.Op {
	case prog.Move:
		return l.value(in.A)
	case prog.Slot:
		return l.Slots[in.Imm]
	default:
	}
	n := l.Compute(&in, l.value(in.A), l.value(in.B), l.value(in.C))
	// Off its path a value does not matter, so it need not take wide lanes for that.
	if !n.Within(-math.MaxInt32, math.MaxInt32) && in.Range.Within(-math.MaxInt32, math.MaxInt32) {
		return l.Clamp(n, in.Range.Lo, in.Range.Hi)
	}
	return n
}

func (l *flattener) jump(in prog.Instr, to prog.Kind) {
	condition, here := l.True, l.path
	if in.Op == prog.JumpIf {
		condition = l.Truth(l.value(in.A))
	}
	if to != prog.Plain {
		// States that end the call go on along the path too, since what they then compute is not used.
		ending := l.Do(ir.And, l.condition(here, nil), condition)
		if to == prog.Reject {
			l.call.Legal, l.call.EarlyBail = l.Do(ir.And, l.call.Legal, l.Not(ending)), l.call.Bail
		} else {
			l.call.Bail = l.Do(ir.Or, l.call.Bail, l.Do(ir.And, l.call.Legal, ending))
		}
		if condition == l.True {
			here.leave()
			l.path = nil
		}
		return
	}
	if condition == l.False {
		return
	}
	a := arrival{path: here}
	if l.path = nil; condition != l.True {
		a.path, l.path = here.then(condition).enter(), here.then(l.Not(condition)).enter()
		here.leave()
	}
	for _, step := range *in.Edge {
		if l.values[step.Dst] = l.compute(step); step.Op == prog.Move {
			a.sets, a.to = append(a.sets, step), append(a.to, l.values[step.Dst])
		}
	}
	l.pending[in.Imm] = append(l.pending[in.Imm], a)
}

// meet joins the paths that jump to a label.
func (l *flattener) meet(label int64) {
	arrivals := l.pending[label]
	if delete(l.pending, label); len(arrivals) == 0 {
		return
	}
	fork := arrivals[0].path
	for _, a := range arrivals {
		fork = common(fork, a.path)
	}
	// An earlier arrival takes precedence, so a later one's condition need not rule it out.
	whole, some, conditions := fork.live == len(arrivals), l.False, make([]*ir.Node, len(arrivals))
	for i, a := range arrivals {
		conditions[i] = l.condition(a.path, fork)
		a.leave()
	}
	merged := map[prog.Reg]*ir.Node{}
	for i, a := range slices.Backward(arrivals) {
		for k, set := range a.sets {
			if later, ok := merged[set.Dst]; ok {
				merged[set.Dst] = l.Select(conditions[i], a.to[k], later)
			} else {
				merged[set.Dst] = a.to[k]
			}
		}
		if !whole {
			some = l.Do(ir.Or, some, conditions[i])
		}
		for on := a.path; on != fork; on = on.parent {
			on.leaked = true
		}
	}
	for reg, n := range merged {
		l.values[reg] = n
	}
	if !whole {
		fork = fork.then(some)
	}
	l.path = fork.enter()
}
