package derive

import (
	"context"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/phrase"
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

// findCommuting looks for moves that can be made in either order, so that IDA* need try only one.
func (a *Analyst) findCommuting(work *task.Work) string {
	if t := a.task; !t.Exact || len(t.Barred) > 0 {
		return "none, as the model is not exact or some states are barred"
	}
	commute, pairs := a.task.Commuting(work), 0
	for move, others := range commute {
		for _, commutes := range others[:move] {
			if commutes {
				a.commute, pairs = commute, pairs+1
			}
		}
	}
	return phrase.Count(pairs, "pair") + " of moves can be made in either order"
}
