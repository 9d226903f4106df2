package pdb

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/task"
)

// A random task has a permutation of four items, and then two dials of four values.
const places, variables, values = 4, 6, 4

func randomTask(random *rand.Rand) *task.Task {
	t := &task.Task{Width: 1, Groups: [][]int{{0, 1, 2, 3}}, Starts: [][]uint8{{2, 0, 3, 1, 0, 0}}}
	for v := range variables {
		t.Variables = append(t.Variables, task.Variable{Shift: 2 * v, Bits: 2, Spell: func(int) string { return "" }})
	}
	costs := [][]int64{{1}, {0, 1, 2}, {6, 9}, {1, 1000}}[random.IntN(4)]
	for range 4 + random.IntN(4) {
		o := task.Operator{Pre: slices.Repeat(task.Condition{task.Below(values)}, variables), Cost: costs[random.IntN(len(costs))]}
		if v := random.IntN(2 * variables); v < variables {
			o.Pre[v] = o.Pre[v].Minus(task.Only(random.IntN(values)))
		}
		for to, from := range random.Perm(places * random.IntN(2)) {
			o.Effects = append(o.Effects, task.Effect{Var: to, From: from, Map: []uint8{0, 1, 2, 3}})
		}
		for dial := places; dial < variables; dial++ {
			if from := random.IntN(2 * variables); from < variables {
				o.Effects = append(o.Effects, task.Effect{Var: dial, From: max(from, dial-from%2), Map: []uint8{1, 2, 3, uint8(random.IntN(values))}})
			}
		}
		t.Operators = append(t.Operators, o.Under(o.Pre))
	}
	return t
}

// explore lists the states in reach, makes the last the goal, and finds the cost that remains from each.
func explore(t *task.Task) (states [][]uint8, remaining []int64) {
	type move struct{ from, to int }
	states, number, costs := slices.Clone(t.Starts), map[string]int{string(t.Starts[0]): 0}, map[move]int64{}
	for from := 0; from < len(states); from++ {
		for _, o := range t.Operators {
			if !o.Pre.Holds(states[from]) {
				continue
			}
			after := o.Apply(states[from])
			if _, met := number[string(after)]; !met {
				number[string(after)], states = len(states), append(states, after)
			}
			m := move{from, number[string(after)]}
			if least, met := costs[m]; !met || o.Cost < least {
				costs[m] = o.Cost
			}
		}
	}
	t.Goals = []task.Condition{task.Exactly(states[len(states)-1])}
	remaining = append(slices.Repeat([]int64{kernel.DeadEnd}, len(states)-1), 0)
	for again := true; again; {
		again = false
		for m, cost := range costs {
			if remaining[m.to] < remaining[m.from]-cost {
				remaining[m.from], again = remaining[m.to]+cost, true
			}
		}
	}
	return states, remaining
}

// A puzzle that is small enough to check fits one table, so here the tables are made tiny.
func TestSumsOfTablesNeverOverestimate(t *testing.T) {
	work, added := &task.Work{Ctx: t.Context(), Left: math.MaxInt64}, 0
	for seed := range uint64(40) {
		model := randomTask(rand.New(rand.NewPCG(seed, 0)))
		states, remaining := explore(model)
		if err := model.Reduce(work); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		var packed []uint64
		for _, state := range states {
			packed = model.Pack(packed, state)
		}
		for s := range schemes {
			view := []*task.View{model.Plain(), model.ByItem(work)}[seed%2]
			h := &Heuristic{task: model, chooser: newChooser(newPricing(view, s), states[:1])}
			h.chooser.compared = len(h.chooser.wanted) // with no affinities, to save time
			h.plans = []plan{h.plan(values << (2 * (seed / 2 % 3)))}
			if !h.Grow(t.Context(), kernel.Effort{Memory: memory.Limited(0), Workers: 2}) {
				t.Fatalf("seed %d: no tables", seed)
			}
			for i, estimate := range h.Estimator()(nil, packed) {
				if estimate > remaining[i] {
					t.Fatalf("seed %d: %v is %d from the goal, but its estimate is %d, where %s\n%v", seed, states[i], remaining[i], estimate, h.Scheme(), h)
				}
				if estimate > 0 && len(h.sums[0]) > 1 {
					added++
				}
			}
		}
	}
	if added < 1000 {
		t.Errorf("only %d estimates were sums", added)
	}
}
