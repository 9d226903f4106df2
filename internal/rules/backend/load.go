package backend

import (
	"time"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/front"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/rules/vm"
)

// The VM takes about this long for a unit of fuel.
const toBurn = 5 * time.Nanosecond

// NewShortcut returns what compiles the long calls that one file makes as it loads.
func NewShortcut() script.Shortcut {
	var (
		applier front.Applier
		fuel    int64 = script.LongCall // that the last call burnt
	)
	run := func(image *prog.Image) []int64 {
		machine := newMachine(image, time.Duration(fuel)*toBurn)
		machine.Run()
		return machine.Memory()
	}
	return func(call script.HotCall) (result starlark.Value, again bool) {
		defer func() {
			// The interpreter can still do the job, so a fault in the compiler costs only speed.
			if recover() != nil {
				applier = front.Applier{}
			}
		}()
		result, fuel = applier.Apply(call, run)
		return result, result != nil && fuel >= script.LongCall/2
	}
}

// newMachine returns the quicker for a job that would take the VM so long.
func newMachine(image *prog.Image, job time.Duration) prog.Machine {
	if job > toBeginNative+time.Duration(len(image.Code))*toAssemble {
		if native, err := compileNative(image); err == nil {
			if machine, err := native.NewMachine(); err == nil {
				return machine
			}
		}
	}
	return vm.New(image).NewMachine()
}
