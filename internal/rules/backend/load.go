package backend

import (
	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/front"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/vm"
)

// Compiled code looks through some sets and dicts item by item, so with a large one it is no quicker than the interpreter.
const mostFuelToAStep = 10

// NewShortcut returns what compiles the long calls that one file makes as it loads.
func NewShortcut() script.Shortcut {
	applier := front.Applier{NewMachine: newMachine}
	return func(call script.HotCall) (result starlark.Value, again bool) {
		defer func() {
			// The interpreter can still do the job, so a fault in the compiler costs only speed.
			if recover() != nil {
				applier = front.Applier{NewMachine: newMachine}
			}
		}()
		result, fuel := applier.Apply(call)
		return result, result != nil && fuel >= script.LongCall/2 && uint64(fuel) <= mostFuelToAStep*call.Steps
	}
}

func newMachine(image *prog.Image) prog.Machine {
	if native, err := compileNative(image); err == nil {
		if machine, err := native.NewMachine(); err == nil {
			return machine
		}
	}
	return vm.New(image).NewMachine()
}
