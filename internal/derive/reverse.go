package derive

import (
	"context"
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/task"
)

// A search may go back from up to this many goals.
const mostGoals = 1 << 12

// A Record is what the analysts of one set of rules have made of its promise of reversible moves, so that many small queries do not each pay.
type Record struct {
	proved atomic.Pointer[task.Task] // it holds of all the states of this
	futile atomic.Bool
}

// Reverse implements solve.Analyst.
func (a *Analyst) Reverse(ctx context.Context, steps int64) (*kernel.Problem, *kernel.OneWayError) {
	p, known := *a.given, a.record.proved.Load()
	if !p.Reversible || p.Goal != nil { // the record has neither backward moves nor goals
		a.reverse(ctx, steps)
		return a.problem, a.oneWay
	}
	isOutside := func(state []uint8) bool { return !known.Narrow(task.Exactly(state)) }
	if known != nil && !slices.ContainsFunc(a.statesOf(known, slices.Concat(p.Starts, p.Targets)), isOutside) {
		p.Unproved &^= kernel.Reversible
		return &p, nil
	}
	if a.record.futile.Load() {
		return a.given, nil
	}
	if a.reverse(ctx, steps); a.problem == a.given && ctx.Err() == nil {
		a.record.futile.Store(true)
	} else if a.problem != a.given && a.problem.Reversible {
		a.record.proved.Store(a.task)
	}
	return a.problem, a.oneWay
}

func (a *Analyst) reverse(ctx context.Context, steps int64) {
	a.steps = steps
	if a.run(ctx, modelling, 1, a.findModel); a.task != nil {
		a.steps = max(a.steps, steps/2)
		a.run(ctx, reversing, 1, a.findReverse)
	}
}

func (a *Analyst) findReverse(work *task.Work) string {
	t, p := a.task, *a.problem
	if !t.Exact {
		return "none, as the model is not exact"
	}
	goals, listed := t.List(work, t.Goals, mostGoals)
	if !listed {
		return "none, as there are too many goals to go back from"
	}
	found := "one move of the same cost undoes each move"
	from, to := t.OneWay(work)
	if p.Reversible, p.Unproved = from == nil, p.Unproved&^kernel.Reversible; !p.Reversible {
		if !t.OnlyShuffles() { // what came before such a move need not be a permutation, and then has no key
			return "none, as a move renames the items of a permutation"
		}
		inverse := newInverse(work, t)
		p.Backward = func(ctx context.Context) kernel.Kernel {
			return &backward{inverse: inverse, space: &a.given.Space, pack: a.rules.Packer(), unpack: a.rules.Unpacker(), allowed: a.rules.Allowed(ctx)}
		}
		found = "each case of a move is turned round"
		if step := a.rules.Allowed(work.Ctx)(nil, a.keysOf(from, to)); len(step) == 2*p.Width {
			a.oneWay = &kernel.OneWayError{From: step[:p.Width], To: step[p.Width:]}
		}
	}
	slices.SortFunc(goals, slices.Compare)
	// The conditions may have more states than the real tests do.
	if p.Targets = a.rules.Allowed(work.Ctx)(nil, a.keysOf(slices.CompactFunc(goals, slices.Equal)...)); p.Goal != nil {
		p.Targets, p.Goal = p.Goal(work.Ctx)(nil, p.Targets), nil
	}
	p.Fallible, a.problem = p.Fallible && p.Heuristic != nil, &p
	return found + "; " + phrase.Count(len(p.Targets)/p.Width, "goal") + " to go back from"
}

// An inverse is a task's operators turned round.
type inverse struct {
	*task.Task
	operators []task.Operator
	allows    [][][]uint64 // by variable and value, a bit for each operator; nil for a variable that none tests
}

func newInverse(work *task.Work, t *task.Task) *inverse {
	in := &inverse{Task: t, allows: make([][][]uint64, len(t.Variables))}
	for i := range t.Operators {
		in.operators = append(in.operators, t.Operators[i].Inverse())
	}
	for v, variable := range t.Variables {
		work.Spend(len(in.operators) * (4 + t.Values[v].Len()))
		if !slices.ContainsFunc(in.operators, func(o task.Operator) bool { return o.Pre[v] != t.Values[v] }) {
			continue
		}
		for range 1 << variable.Bits {
			in.allows[v] = append(in.allows[v], make([]uint64, (len(in.operators)+63)/64))
		}
		for i, o := range in.operators {
			for value := range o.Pre[v].All() {
				in.allows[v][value][i/64] |= 1 << (i % 64)
			}
		}
	}
	return in
}

// A backward is one worker's kernel of predecessors.
type backward struct {
	*inverse
	space        *kernel.Space
	pack, unpack Converter
	allowed      kernel.Filter

	state []uint8
	rows  [][]uint64
	found kernel.Edges
}

func (b *backward) Next(dst, keys []uint64) []uint64 { return b.allowed(dst, b.regress(keys)) }

func (b *backward) Edges(dst *kernel.Edges, keys []uint64) {
	before, width, first := b.regress(keys), b.space.Width, len(dst.To)
	dst.To = b.allowed(dst.To, before)
	for i, left := 0, dst.To[first:]; len(left) > 0; i++ {
		if slices.Equal(left[:width], before[i*width:][:width]) {
			if left, dst.From = left[width:], append(dst.From, b.found.From[i]); b.space.Weighted {
				dst.Cost = append(dst.Cost, b.found.Cost[i])
			}
		}
	}
}

// regress returns the states from which a move leads to each of keys, whether or not they are allowed. Found describes them.
func (b *backward) regress(keys []uint64) []uint64 {
	b.found.Reset()
	all := b.pack(keys)
	for source := range len(all) / b.Width {
		packed := all[source*b.Width:][:b.Width]
		b.state, b.rows = b.Unpack(b.state[:0], packed), b.rows[:0]
		for v, allows := range b.allows {
			if allows != nil {
				b.rows = append(b.rows, allows[b.state[v]])
			}
		}
		for first := 0; first < len(b.operators); first += 64 {
			fitting := ^uint64(0) >> max(first+64-len(b.operators), 0)
			for _, row := range b.rows {
				fitting &= row[first/64]
			}
			for ; fitting != 0; fitting &= fitting - 1 {
				b.apply(&b.operators[first+bits.TrailingZeros64(fitting)], packed, source)
			}
		}
	}
	return b.unpack(b.found.To)
}

func (b *backward) apply(o *task.Operator, packed []uint64, source int) {
	f := &b.found
	f.To = append(f.To, packed...)
	before := f.To[len(f.To)-len(packed):]
	for i := range o.Effects {
		b.Variables[o.Effects[i].Var].Put(before, o.Effects[i].Apply(b.state))
	}
	if slices.Equal(before, packed) { // a move that changes nothing is no move
		f.To = f.To[:len(f.To)-len(packed)]
		return
	}
	f.From, f.Cost = append(f.From, int32(source)), append(f.Cost, o.Cost)
}
