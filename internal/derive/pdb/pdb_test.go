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
const shuffled, variables, values = 4, 6, 4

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
		for to, from := range random.Perm(shuffled * random.IntN(2)) {
			o.Effects = append(o.Effects, task.Effect{Var: to, From: from, Map: []uint8{0, 1, 2, 3}})
		}
		for dial := shuffled; dial < variables; dial++ {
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

// randomShuffles returns a task whose moves shuffle six items. Each may need item 0 in one place, which it then moves.
func randomShuffles(random *rand.Rand, pivot bool) *task.Task {
	all := []int{0, 1, 2, 3, 4, 5}
	t := &task.Task{Width: 1, Groups: [][]int{all}, Starts: [][]uint8{{0, 1, 2, 3, 4, 5}}}
	for v := range all {
		t.Variables = append(t.Variables, task.Variable{Shift: 3 * v, Bits: 3, Spell: func(int) string { return "" }})
	}
	moves := 3 + random.IntN(4)
	if pivot {
		moves *= 4
	}
	for i := range moves {
		o := task.Operator{Pre: slices.Repeat(task.Condition{task.Below(len(all))}, len(all)), Cost: int64(random.IntN(3) + i%2)}
		cycle := random.Perm(len(all))[:2+random.IntN(2)]
		if pivot {
			o.Pre[cycle[0]] = task.Only(0)
		} else if random.IntN(16) == 0 { // the items are not all alike
			o.Pre[cycle[0]] = task.Below(3)
		}
		for at, v := range cycle {
			o.Effects = append(o.Effects, task.Effect{Var: v, From: cycle[(at+1)%len(cycle)], Map: t.Starts[0]})
		}
		slices.SortFunc(o.Effects, func(a, b task.Effect) int { return a.Var - b.Var })
		t.Operators = append(t.Operators, o.Under(o.Pre))
	}
	return t
}

func TestTablesFilledByOutlineMatchPlainOnes(t *testing.T) {
	work, budget, tally := &task.Work{Ctx: t.Context(), Left: math.MaxInt64}, memory.Limited(0), map[int]int{}
	for seed := range uint64(60) {
		model := randomShuffles(rand.New(rand.NewPCG(seed, 1)), seed%2 == 0)
		states, remaining := explore(model)
		if err := model.Reduce(work); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		p, items := newPricing(model.ByItem(work), scheme(seed/2)%schemes), []int{4, 2, 5, 1}[:2+seed%3]
		j := p.project(work, pattern{items, items})
		outlined := p.outlined(work, j)
		if outlined == nil {
			continue
		}
		tally[len(outlined.variables)-len(items)]++
		got, plain, finer := make([]uint16, j.size), make([]uint16, j.size), make([]uint16, outlined.size)
		fillByOutline(t.Context(), budget, outlined, got)
		j.fill(t.Context(), budget, plain)
		outlined.fill(t.Context(), budget, finer)
		for i, state := range states {
			rank := j.rank(p.State(state))
			tooGreat := remaining[i] != kernel.DeadEnd && (got[rank] == deadEnd || int64(got[rank])*p.num > remaining[i]*p.den)
			if tooGreat || got[rank] < plain[rank] || got[rank] > finer[outlined.rank(p.State(state))] {
				t.Fatalf("seed %d: %v has %d by outline and %d plainly, and is %d from the goal", seed, state, got[rank], plain[rank], remaining[i])
			}
		}
	}
	if tally[0] < 10 || tally[1] < 10 || budget.Room() != budget.Limit() {
		t.Errorf("the tables with no pivot and with one were %v, and %d bytes are still held", tally, budget.Limit()-budget.Room())
	}
}
