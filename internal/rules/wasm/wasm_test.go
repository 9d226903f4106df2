package wasm

import (
	"errors"
	"testing"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/testing/testprog"
)

func TestRandomCodeRunsAsOnTheVM(t *testing.T) {
	testprog.Compare(t, 150, false, func(image *prog.Image) (prog.Machine, error) {
		p, err := Compile(image)
		if errors.Is(err, errors.ErrUnsupported) {
			t.Skip("wazero has no compiler for this system")
		} else if err != nil {
			return nil, err
		}
		return p.NewMachine()
	})
}
