package rules

import (
	"context"
	"math"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/script"
)

// Fields implements puzzle.Script.
func (n *notation) Fields() (fields []puzzle.Field) {
	layout := n.viewer.Layout
	for _, f := range layout.Fields {
		fields = append(fields, puzzle.Field{Name: f.Name, Differs: layout.Differs(f)})
	}
	return fields
}

// Goal functions are gauged by the interpreter, and so only in a level of up to this many states.
const mostInterpreted = 1 << 17

// gauge measures against the goals that have parts to count.
func (q *question) gauge(ctx context.Context, states int) puzzle.Gauge {
	var functions [][]script.Condition
	for i := 0; q.ownGoals && states <= mostInterpreted && i < len(q.Goals); i++ {
		if conditions := q.Conditions(q.Goals[i]); conditions != nil {
			functions = append(functions, conditions)
		}
	}
	if len(q.goals)+len(functions) == 0 {
		return nil
	}
	in := q.NewInterpreter(ctx)
	return func(key []uint64) int {
		least, slots := math.MaxInt, q.Layout.Unpack(key)
		for _, goal := range q.goals {
			least = min(least, q.Layout.Differences(goal, slots))
		}
		for _, conditions := range functions {
			unmet := 0
			for i := range conditions {
				unmet += in.Unmet(&conditions[i], key)
			}
			least = min(least, max(unmet, 1))
		}
		return least
	}
}
