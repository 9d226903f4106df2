package model

import (
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/flatten"
	"github.com/fewest/fewest/internal/rules/front"
	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/task"
)

// What the compiler's unit of work, and flattening one instruction, come to in a task's steps.
const compileSteps, flattenSteps = 100, 100

// A source is a file's functions, compiled for analysis.
type source struct {
	*form
	code      *flatten.Wiring // its Slots are the variables, and then the choices
	slots     []*word
	functions [eval.Roles][]function
}

// A function is flat, with all its paths merged, or else an image to trace.
type function struct {
	*script.Call
	flat  flatten.Call
	image *prog.Image
}

func compile(work *task.Work, file *script.Script, f *form, shuffles []front.Shuffle, ownGoals bool) (*source, error) {
	src := &source{form: f, code: &flatten.Wiring{Builder: ir.NewBuilder()}}
	for v, size := range f.sizes {
		src.code.Slots = append(src.code.Slots, src.code.Input(v, 0, int64(size)-1))
	}
	for slot := range f.Slots {
		if inputs := slices.Clone(src.code.Slots[f.firsts[slot]:f.firsts[slot+1]]); len(inputs) == 1 {
			src.slots = append(src.slots, &word{node: inputs[0]})
		} else {
			src.slots = append(src.slots, &word{bits: inputs})
		}
	}
	compiler := front.NewSymbolic(file, shuffles, func(nodes int) { work.Spend(nodes * compileSteps) })
	for _, role := range []eval.Role{eval.Moves, eval.Forbids, eval.Goals} {
		if len(eval.CallsOf(file, role)) == 0 || role == eval.Goals && !ownGoals {
			continue
		}
		flat := src.flatten(work, compiler, role)
		for i, call := range eval.CallsOf(file, role) {
			fn := function{Call: call}
			if flat != nil {
				fn.flat = flat[i]
			} else if image, err := compiler.Traced(role, i); err == nil {
				work.Spend(len(image.Code)*flattenSteps + len(image.Data))
				fn.image = image
			} else {
				return nil, fmt.Errorf("%s is not compiled, as %w", call.Role, err)
			}
			src.functions[role] = append(src.functions[role], fn)
		}
	}
	return src, nil
}

// flatten returns nil for functions that need a loop, memory, or a slot's bits.
func (s *source) flatten(work *task.Work, compiler *front.Compiler, role eval.Role) []flatten.Call {
	if len(s.sizes) > s.Slots {
		return nil
	}
	flat, err := compiler.Flat(role)
	if err != nil {
		return nil
	}
	work.Spend(len(flat.Code) * flattenSteps)
	for _, in := range flat.Code {
		for in.Op == prog.Slot && len(s.code.Slots) <= int(in.Imm) {
			s.code.Slots = append(s.code.Slots, s.code.Input(len(s.code.Slots), 0, front.MostItems-1))
		}
	}
	calls, _ := s.code.Calls(flat)
	return calls
}

// each calls use in some boxes that make up the states where a function has an outcome: Plain, with its results, or Bail.
// It reports false if there are too many. If it is rough there is at most one box, which may have more states.
func (b *builder) each(fn function, outcome prog.Kind, rough bool, use func(results []*ir.Node)) bool {
	b.splits = mostSplits
	switch {
	case fn.image != nil && rough:
		return false
	case fn.image != nil:
		b.trace(fn.image, func(end prog.Kind, results []*word) {
			if end == outcome {
				use(b.byVariable(results))
			}
		})
	case outcome == prog.Bail:
		b.countUses(fn.flat.Bail)
		b.where(fn.flat.Bail, 1, rough, func() { use(nil) })
	case fn.flat.Results != nil:
		b.countUses(append([]*ir.Node{fn.flat.Legal}, fn.flat.Results...)...)
		b.where(fn.flat.Legal, 1, rough, func() { use(fn.flat.Results) })
	}
	return b.splits >= 0
}

// byVariable returns a move's slots as variables, and its cost; or a test's truth.
func (b *builder) byVariable(results []*word) (nodes []*ir.Node) {
	for slot, result := range results {
		if slot == len(results)-1 || b.slots[slot].bits == nil {
			nodes = append(nodes, b.nodeOf(result))
			continue
		}
		for i := range b.slots[slot].bits {
			nodes = append(nodes, b.bit(result, i))
		}
	}
	return nodes
}
