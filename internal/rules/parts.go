package rules

import (
	"math"

	"github.com/fewest/fewest/internal/puzzle"
)

// Fields implements puzzle.Script.
func (n *notation) Fields() (fields []puzzle.Field) {
	layout := n.viewer.Layout
	for _, f := range layout.Fields {
		fields = append(fields, puzzle.Field{Name: f.Name, Differs: layout.Differs(f)})
	}
	return fields
}

// gauge measures against the goals that are given as fields. A function has no parts to count.
func (q *question) gauge() puzzle.Gauge {
	if len(q.goals) == 0 {
		return nil
	}
	return func(key []uint64) int {
		least, slots := math.MaxInt, q.Layout.Unpack(key)
		for _, goal := range q.goals {
			least = min(least, q.Layout.Differences(goal, slots))
		}
		return least
	}
}
