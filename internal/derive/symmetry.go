package derive

import (
	"context"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/task"
)

// findSymmetry looks for variables that can swap values. Sorting those gives one state for each class.
func (a *Analyst) findSymmetry(work *task.Work) string {
	t, p := a.task, *a.problem
	if !t.Exact || !t.ExactTests {
		return "none, as the model is not exact"
	}
	classes := t.Interchangeable(work)
	if len(slices.Concat(classes...)) <= 2 { // halving the states would not pay for the sorting
		return "none worth having"
	}
	p.Symmetry = kernel.Canonical(func(context.Context) func(keys []uint64) {
		pack, unpack := a.rules.Packer(), a.rules.Unpacker()
		var values []uint8
		return func(keys []uint64) {
			all := pack(keys)
			for packed := range slices.Chunk(all, t.Width) {
				for _, class := range classes {
					values = values[:0]
					for _, v := range class {
						values = append(values, t.Variables[v].Get(packed))
					}
					slices.Sort(values)
					for i, v := range class {
						t.Variables[v].Put(packed, values[i])
					}
				}
			}
			copy(keys, unpack(all))
		}
	})
	a.problem = &p
	var found []string
	for _, class := range classes {
		found = append(found, t.Names(class)+" are interchangeable")
	}
	return strings.Join(found, "; ")
}
