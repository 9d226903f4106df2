package amd64

import (
	"errors"
	"flag"
	"testing"

	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/testing/testprog"
)

var images = flag.Uint64("images", 1000, "how many random images to try")

func TestRandomCodeRunsAsOnTheVM(t *testing.T) {
	testprog.Compare(t, *images, true, func(image *prog.Image) (prog.Machine, error) {
		p, err := Compile(image)
		if errors.Is(err, errors.ErrUnsupported) {
			t.Skip("the processor is too old")
		} else if err != nil {
			return nil, err
		}
		return p.NewMachine()
	})
}
