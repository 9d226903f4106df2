// Package amd64 turns compiled rules into x86-64 machine code, in well under a microsecond an instruction.
//
//	lower     picks the processor's operations, and folds comparisons and addresses into their users
//	tidy      drops copies and dead code, moves the paths that bail out of line, threads jumps, and sinks values to their uses
//	allocate  gives each value one register, or one slot, for its whole life
//	emit      writes the bytes
//
// The slots lie just below the image's memory. Loops are apart from all that: they are AVX2 code, for columns.
package amd64

import (
	"errors"
	"math"

	"golang.org/x/sys/cpu"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A Program is an image in machine code.
type Program struct {
	image *prog.Image
	text  *text
	slots []int64 // as they begin, from the highest address down
}

// Compile fails on a processor from before 2013 or so, and on a system that will not run what it makes.
func Compile(image *prog.Image) (*Program, error) {
	if !cpu.X86.HasBMI1 || !cpu.X86.HasBMI2 || !cpu.X86.HasPOPCNT || image.Size > math.MaxInt32 {
		return nil, errors.ErrUnsupported
	}
	f := lower(image.Func)
	f.tidy()
	code, slots := f.emit(f.allocate())
	text, err := newText(code)
	return &Program{image, text, slots}, err
}

type machine struct {
	*Program
	memory []int64
}

// NewMachine returns a machine for one worker.
func (p *Program) NewMachine() (prog.Machine, error) {
	below := len(p.slots)
	all := make([]int64, below+int(p.image.Size/8))
	for i, n := range p.slots {
		all[below-1-i] = n
	}
	copy(all[len(all)-len(p.image.Data):], p.image.Data)
	return &machine{p, all[below:]}, nil
}

func (m *machine) Memory() []int64 { return m.memory }

func (m *machine) Run() { m.text.run(0, m.memory, nil, 0) }
