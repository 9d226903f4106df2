package puzzle

import (
	"context"
	"math"
	"slices"
)

// A Field is a named part of a rule file's state.
type Field struct {
	Name    string
	Differs func(a, b []uint64) bool
}

// A Gauge counts the parts in which a state differs from the goal that is most like it.
type Gauge func(key []uint64) int

// A GaugeMaker returns the gauge for a level of so many states, or nil if there can be none.
type GaugeMaker func(ctx context.Context, states int) Gauge

// With more targets than this, measuring every state against each would take longer than an audit.
const mostGauged = 256

// GaugeBy returns a maker of the gauge for states that are rows of parts, such as a lock's symbols.
func GaugeBy[Row ~[]Part, Part comparable](targets func() []Row, parts func(key []uint64) Row) GaugeMaker {
	return func(context.Context, int) Gauge {
		goals := targets()
		if len(goals) == 0 || len(goals) > mostGauged {
			return nil
		}
		return func(key []uint64) int {
			least, have := math.MaxInt, parts(key)
			for _, want := range goals {
				n := 0
				for i := range min(len(want), len(have)) {
					if want[i] != have[i] {
						n++
					}
				}
				least = min(least, n)
			}
			return least
		}
	}
}

// GaugeByLetters is GaugeBy for states that are words of one length.
func (p *Instance) GaugeByLetters() GaugeMaker {
	letters := func(key []uint64) []rune { return []rune(p.Format(key)) }
	return GaugeBy(func() (words [][]rune) {
		for target := range slices.Chunk(p.Targets, p.Width) {
			words = append(words, letters(target))
		}
		return words
	}, letters)
}
