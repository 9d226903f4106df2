package vector

import (
	"sync"

	"github.com/fewest/fewest/internal/rules/column"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/flatten"
	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/state"
)

// A Matcher tests keys against patterns. Nil matches none.
type Matcher struct {
	program func() *column.Program // most goals are listed, and never need it
	width   int
}

// NewMatcher compiles some patterns.
func NewMatcher(l *state.Layout, patterns []state.Pattern) *Matcher {
	if len(patterns) == 0 {
		return nil
	}
	return &Matcher{sync.OnceValue(func() *column.Program { return compilePatterns(l, patterns) }), l.Width}
}

func compilePatterns(l *state.Layout, patterns []state.Pattern) *column.Program {
	w := flatten.Wire(l)
	fits := w.False
	for _, pattern := range patterns {
		fits = w.Do(ir.Or, fits, w.Matches(pattern))
	}
	return column.Compile([]*ir.Node{fits}).Fused()
}

// Bind returns one worker's function that sets the verdict of each key which fits a pattern.
func (m *Matcher) Bind() func(dst []eval.Verdict, keys []uint64) {
	var e *Machine
	return func(dst []eval.Verdict, keys []uint64) {
		if m == nil {
			return
		}
		if e == nil {
			e = &Machine{width: m.width, machines: map[*column.Program]*column.Machine{}}
		}
		e.run(m.program(), keys, func(_, first, n int, columns []column.Column) {
			for lane, fits := range columns[0].Narrow[:n] {
				if fits != 0 {
					dst[first+lane] = eval.Yes
				}
			}
		})
	}
}
