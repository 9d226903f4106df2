package vector

import (
	"slices"

	"github.com/fewest/fewest/internal/rules/column"
	"github.com/fewest/fewest/internal/rules/flatten"
	"github.com/fewest/fewest/internal/rules/state"
)

// A Repacker turns the keys of one layout into those of another with the same slots.
type Repacker struct {
	program  *column.Program // nil if they are the same
	from, to int             // widths
}

// NewRepacker compiles one.
func NewRepacker(from, to *state.Layout) *Repacker {
	r := &Repacker{from: from.Width, to: to.Width}
	if len(from.Orders)+len(to.Orders) > 0 || !slices.EqualFunc(from.Limbs, to.Limbs, func(a, b state.Limb) bool { return a.Word == b.Word && slices.Equal(a.Digits, b.Digits) }) {
		r.program = column.Compile(flatten.Wire(from).Repack(to)).Fused()
	}
	return r
}

// Bind returns one worker's function. What it returns is valid until its next call.
func (r *Repacker) Bind() func(keys []uint64) []uint64 {
	m, dst := &Machine{width: r.from, machines: map[*column.Program]*column.Machine{}}, []uint64(nil)
	return func(keys []uint64) []uint64 {
		if r.program == nil {
			return keys
		}
		dst = slices.Grow(dst[:0], len(keys)/r.from*r.to)[:len(keys)/r.from*r.to]
		m.run(r.program, keys, func(_, first, n int, columns []column.Column) {
			for word, c := range columns {
				c.Spread(dst[first*r.to+word:], r.to, n)
			}
		})
		return dst
	}
}
