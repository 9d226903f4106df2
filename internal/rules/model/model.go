// Package model makes a task of a rule file, from what its compiled code does.
//
// Each slot of the state is a variable. A function is compiled with no jumps, and then split into
// cases on what it reads. One that has too many cases gets a coarser model, which allows more.
package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/flatten"
	"github.com/fewest/fewest/internal/rules/front"
	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
	"github.com/fewest/fewest/internal/task"
)

const (
	// The pairs of a task take room by the square of its variables.
	mostVariables = 256
	// What the compiler's unit of work, and flattening one instruction, come to in a task's steps.
	compileSteps, flattenSteps = 100, 100
)

// A Query is what a search asks of a rule file.
type Query struct {
	Starts []uint64
	// Samples are some states that can be reached. They suggest which lists are permutations.
	Samples      []uint64
	Goals, Avoid []state.Pattern
	OwnGoals     bool // the file's goal functions count too
}

// A builder makes one task.
type builder struct {
	*task.Task
	splitter
	*source
	lists [][]int // that might be bags
}

// A source is a file's functions with no jumps.
type source struct {
	file  *script.Script
	code  *flatten.Wiring
	calls [eval.Roles][]flatten.Call
}

// Build returns the reduced task for a query, or says what in the file stands in the way.
// It has proved that no move, goal or forbid can fail on a state that can be reached. It halts if the work runs out.
func Build(work *task.Work, file *script.Script, q Query) (*task.Task, error) {
	variables, err := variablesOf(file.Layout)
	if err != nil {
		return nil, err
	}
	src, err := compile(work, file, q.OwnGoals)
	if err != nil {
		return nil, err
	}
	declared, likely, lists := groupsOf(file.Layout, slices.Concat(q.Starts, q.Samples))
	for {
		b := &builder{Task: &task.Task{Variables: variables, Width: file.Layout.Sparse().Width, Groups: slices.Concat(declared, likely)}, source: src, lists: lists}
		b.addMoves(work, q.Starts)
		switch err := b.Reduce(work); {
		case errors.Is(err, task.ErrNoPermutation) && likely != nil:
			likely = nil
		case errors.Is(err, task.ErrNoBag):
			lists = nil
		case err != nil:
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		default:
			b.narrow = func(box task.Condition) bool { return b.Narrow(box[:len(variables)]) }
			b.within(slices.Concat(b.Values, b.box[len(variables):]), func() {
				if err = b.proveInfallible(); err == nil {
					b.addTests(q)
				}
			})
			return b.Task, err
		}
	}
}

func compile(work *task.Work, file *script.Script, ownGoals bool) (*source, error) {
	src := &source{file: file, code: &flatten.Wiring{Builder: ir.NewBuilder()}}
	for slot, size := range file.Layout.Sizes {
		src.code.Slots = append(src.code.Slots, src.code.Input(slot, 0, size-1))
	}
	compiler := front.NewSymbolic(file, func(nodes int) { work.Spend(nodes * compileSteps) })
	for _, role := range []eval.Role{eval.Moves, eval.Forbids, eval.Goals} {
		if len(eval.CallsOf(file, role)) == 0 || role == eval.Goals && !ownGoals {
			continue
		}
		flat, err := compiler.Flat(role)
		if err == nil {
			work.Spend(len(flat.Code) * flattenSteps)
			for _, in := range flat.Code {
				for in.Op == prog.Slot && len(src.code.Slots) <= int(in.Imm) {
					src.code.Slots = append(src.code.Slots, src.code.Input(len(src.code.Slots), 0, front.MostItems-1))
				}
			}
			src.calls[role], err = src.code.Calls(flat)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %v cannot be modelled, as %w", file.Name, role, err)
		}
	}
	return src, nil
}

func (b *builder) addMoves(work *task.Work, starts []uint64) {
	layout := b.file.Layout
	for key := range slices.Chunk(starts, layout.Width) {
		work.Spend(8 * layout.Slots)
		var start []uint8
		for _, value := range layout.Unpack(key) {
			start = append(start, uint8(value))
		}
		b.Starts = append(b.Starts, start)
	}
	b.work, b.narrow, b.uses = work, keepingGroups(b.Groups, b.Starts[0]), make([]int, len(b.code.Slots))
	for _, slot := range b.code.Slots {
		b.sizes, b.box = append(b.sizes, int(slot.Hi)+1), append(b.box, task.Below(int(slot.Hi)+1))
	}
	box := slices.Clone(b.box)
	b.narrow(box)
	b.within(box, func() {
		for i, call := range b.calls[eval.Moves] {
			if !b.addMove(call) {
				b.noteRough(eval.CallsOf(b.file, eval.Moves)[i])
			}
		}
	})
	if b.Exact = b.Rough == "" && b.Bags == nil; b.Rough == "" && !b.Exact {
		b.Rough = "a move sorts " + b.Variables[b.Bags[0][0]].Field
	}
}

func (b *builder) noteRough(call *script.Call) {
	if b.Rough == "" {
		b.Rough = fmt.Sprintf("%s has too many cases (line %d)", call.Role, call.DefinedAt())
	}
}

func (b *builder) proveInfallible() error {
	for role, calls := range b.calls {
		for i, call := range calls {
			if failing, _ := b.conditions(call.Bail, len(b.Variables)); failing != nil {
				one := eval.CallsOf(b.file, eval.Role(role))[i]
				return fmt.Errorf("%s:%d: it cannot be proved that %s never fails", b.file.Name, one.DefinedAt(), one.Role)
			}
		}
	}
	return nil
}

func (b *builder) addTests(q Query) {
	b.ExactTests = true
	b.Goals, b.Barred = b.test(eval.Goals, q.Goals), b.test(eval.Forbids, q.Avoid)
	// A state stands for itself in any order, so it may be a goal if any order of it is.
	for _, bag := range b.Bags {
		for _, goal := range b.Goals {
			var values task.Set
			for _, v := range bag {
				values = values.Or(goal[v])
			}
			for _, v := range bag {
				goal[v] = values
			}
		}
	}
}

// test returns the conditions for where a function of a role holds, or a pattern fits.
func (b *builder) test(role eval.Role, patterns []state.Pattern) (all []task.Condition) {
	for _, pattern := range patterns {
		b.work.Spend(8 * len(pattern) * len(pattern))
		c := slices.Clone(b.Values)
		for v, value := range pattern {
			if value != state.Any {
				c[v] = task.Only(int(value))
			}
		}
		if role == eval.Goals {
			b.Wanted = append(b.Wanted, slices.Clone(c))
		}
		if b.Narrow(c) {
			all = append(all, c)
		}
	}
	for i, call := range b.calls[role] {
		if call.Results == nil {
			continue
		}
		some, exact := b.conditions(b.code.Truth(call.Results[0]), len(b.Variables))
		if all = append(all, some...); !exact {
			b.ExactTests = false
			b.noteRough(eval.CallsOf(b.file, role)[i])
		}
	}
	return all
}
