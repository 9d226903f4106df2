// Package model makes a task of a rule file, from what its compiled code does.
//
// Each function is split into cases on what it reads. One that has too many gets a coarser model, which allows more.
package model

import (
	"errors"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/state"
	"github.com/fewest/fewest/internal/task"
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

// Build returns the reduced task for a query, or says what in the file stands in the way.
// It has proved that no move, goal or forbid can fail on a state that can be reached. It halts if the work runs out.
func Build(work *task.Work, file *script.Script, q Query) (*task.Task, error) {
	f, err := formOf(file.Layout)
	if err != nil {
		return nil, err
	}
	var states [][]uint8
	for key := range slices.Chunk(slices.Concat(q.Starts, q.Samples), f.Width) {
		work.Spend(32 * len(f.variables))
		states = append(states, f.stateOf(key))
	}
	declared, likely, lists := f.groups(states)
	for src := (*source)(nil); ; {
		if src == nil {
			if src, err = compile(work, file, f, f.shuffles(likely, states[0]), q.OwnGoals); err != nil {
				return nil, err
			}
		}
		b := &builder{source: src, lists: lists, Task: &task.Task{
			Variables: f.variables, Width: f.Sparse().Width, Starts: states[:len(q.Starts)/f.Width], Groups: slices.Concat(declared, likely),
		}}
		if err = b.addMoves(work); err == nil {
			err = b.Reduce(work)
		}
		switch {
		case errors.Is(err, task.ErrNoPermutation) && likely != nil:
			likely, src = nil, nil
		case errors.Is(err, task.ErrNoBag):
			lists = nil
		case err != nil:
			return nil, err
		default:
			b.narrow = func(box task.Condition) bool { return b.Narrow(box[:len(f.variables)]) }
			b.within(slices.Concat(b.Values, b.box[len(f.variables):]), func() {
				if err = b.proveInfallible(); err == nil {
					b.addTests(q)
				}
			})
			return b.Task, err
		}
	}
}

func (b *builder) addMoves(work *task.Work) (err error) {
	b.work, b.narrow, b.uses = work, b.KeepGroups, make([]int, len(b.code.Slots))
	for _, input := range b.code.Slots {
		b.radixes, b.box = append(b.radixes, int(input.Hi)+1), append(b.box, task.Below(int(input.Hi)+1))
	}
	box := slices.Clone(b.box)
	b.narrow(box)
	b.within(box, func() {
		for _, fn := range b.functions[eval.Moves] {
			if err = b.addMove(fn); err != nil {
				return
			}
			b.Moves++
		}
	})
	if b.Exact = b.Rough == "" && b.Bags == nil; b.Rough == "" && !b.Exact {
		b.Rough = "a move sorts " + b.Variables[b.Bags[0][0]].Field
	}
	return err
}

// tooMany notes that a function has no exact model, and returns that as an error.
func (b *builder) tooMany(fn function) error {
	err := fmt.Errorf("%s has too many cases (line %d)", fn.Role, fn.DefinedAt())
	if b.Rough == "" {
		b.Rough = err.Error()
	}
	return err
}

func (b *builder) proveInfallible() error {
	for _, fn := range slices.Concat(b.functions[:]...) {
		fails := false
		if !b.each(fn, prog.Bail, false, func([]*ir.Node) { fails, b.splits = true, 0 }) || fails {
			return fmt.Errorf("it cannot be proved that %s never fails (line %d)", fn.Role, fn.DefinedAt())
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
	n := len(b.Variables)
	for _, pattern := range patterns {
		b.work.Spend(8 * n * n)
		c := b.fitting(slices.Clone(b.Values), pattern)
		if role == eval.Goals && len(b.functions[role]) == 0 {
			b.Wanted = append(b.Wanted, slices.Clone(c))
		}
		if b.Narrow(c) {
			all = append(all, c)
		}
	}
	for _, fn := range b.functions[role] {
		before := len(all)
		holds := func(rough bool) bool {
			all = all[:before]
			return b.each(fn, prog.Plain, rough, func(results []*ir.Node) {
				// A rough pass first may leave little to split.
				test := b.code.Truth(results[0])
				b.where(test, 1, true, func() {
					b.where(test, 1, rough, func() { all = append(all, slices.Clone(b.box[:n])) })
				})
			})
		}
		if !holds(false) {
			if _, b.ExactTests = b.tooMany(fn), false; !holds(true) {
				all = append(all[:before], slices.Clone(b.Values))
			}
		}
	}
	return all
}
