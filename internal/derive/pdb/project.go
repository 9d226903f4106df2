package pdb

import (
	"slices"

	"github.com/fewest/fewest/internal/task"
)

// A pattern is the variables that a table looks at. It pays only for those that it owns.
type pattern struct{ variables, owned []int }

// A projection is a task's moves on a pattern, backwards. Conditions on the other variables are
// dropped, so it has every path that the task has. A state's rank has a digit for each variable.
type projection struct {
	pattern
	values  task.Condition
	weights []uint32 // of each digit
	size    int
	goals   []task.Condition

	// A move is the sum of one term for each digit: the rank that it leads to, and above that its cost.
	moves   [][]uint64 // by move, then by fact
	firsts  []int      // the first fact of each variable
	dearest int
}

const (
	costShift = 32
	barred    = ^uint64(0) // the term for a fact that rules a move out
)

// entries returns the size of a pattern's table, or a number past any limit.
func entries(values task.Condition, variables []int) int {
	size := 1
	for _, v := range variables {
		size = min(size*values[v].Len(), 1<<40)
	}
	return size
}

func (p *pricing) project(work *task.Work, onto pattern) *projection {
	j := &projection{pattern: onto, values: p.Values.Of(onto.variables), size: 1, firsts: []int{0}}
	for i, values := range j.values {
		j.weights, j.firsts = append(j.weights, uint32(j.size)), append(j.firsts, j.firsts[i]+values.Len())
		j.size *= values.Len()
	}
	for _, goal := range p.Goals {
		if goal = goal.Of(onto.variables); !slices.ContainsFunc(j.goals, func(c task.Condition) bool { return slices.Equal(c, goal) }) {
			j.goals = append(j.goals, goal)
		}
		work.Spend(len(j.goals))
	}
	met := map[string]bool{}
	isNew := func(name []byte) bool {
		before := len(met)
		met[string(name)] = true
		return len(met) > before
	}
	for i := range p.Operators {
		o := &p.Operators[i]
		if work.Spend(2); !slices.ContainsFunc(o.Effects, func(e task.Effect) bool { return slices.Contains(onto.variables, e.Var) }) {
			continue
		}
		work.Spend(64 * len(onto.variables))
		part := o.Onto(onto.variables)
		if !isNew(p.prices[i].appendName(part.AppendName([]byte("whole")), onto.owned)) {
			continue
		}
		part.Split(work, func(task.Condition) bool { return true }, func(one task.Operator) {
			if isNew(p.prices[i].appendName(one.AppendName([]byte("part")), onto.owned)) {
				work.Spend(4 * j.firsts[len(j.values)])
				j.moves = append(j.moves, j.termsOf(one.Inverse(), p.prices[i]))
			}
		})
	}
	return j
}

func (j *projection) termsOf(back task.Operator, cost price) []uint64 {
	terms := slices.Repeat([]uint64{barred}, j.firsts[len(j.values)])
	fact := func(i, value int) *uint64 { return &terms[j.firsts[i]+j.values[i].Rank(value)] }
	worth := func(i, value int) uint64 {
		term := uint64(j.values[i].Rank(value)) * uint64(j.weights[i])
		if v := j.variables[i]; cost.paying[v].Has(value) && slices.Contains(j.owned, v) {
			term += uint64(cost.share) << costShift
		}
		return term
	}
	fixed := uint64(cost.whole) << costShift
	for i := range j.values {
		kept := !slices.ContainsFunc(back.Effects, func(e task.Effect) bool { return e.Var == i })
		back.Pre[i] = back.Pre[i].And(j.values[i])
		for value := range back.Pre[i].All() {
			if *fact(i, value) = 0; kept {
				*fact(i, value) = worth(i, value)
			}
		}
	}
	for _, e := range back.Effects {
		if e.From == task.Nowhere {
			fixed += worth(e.Var, e.Among.Least())
			continue
		}
		for value := range back.Pre[e.From].All() {
			*fact(e.From, value) += worth(e.Var, int(e.Map[value]))
		}
	}
	for value := range back.Pre[0].All() {
		*fact(0, value) += fixed
	}
	j.dearest = max(j.dearest, int(cost.whole+cost.share*int64(len(j.owned))))
	return terms
}

// branching returns about how many moves lead from a state. One that is only ruled out counts a little.
func (j *projection) branching() (moves float64) {
	for _, terms := range j.moves {
		share := 1.0
		for i := range j.values {
			own := terms[j.firsts[i]:j.firsts[i+1]]
			share *= float64(len(slices.DeleteFunc(slices.Clone(own), func(term uint64) bool { return term == barred }))) / float64(len(own))
		}
		moves += share + 1.0/32
	}
	return moves
}

// rank returns that of a state of the view.
func (j *projection) rank(state []uint8) (rank uint32) {
	for i, v := range j.variables {
		rank += uint32(j.values[i].Rank(int(state[v]))) * j.weights[i]
	}
	return rank
}

// eachGoal calls use with the rank of each state that meets a goal, perhaps more than once.
func (j *projection) eachGoal(use func(rank uint32)) {
	var list func(goal task.Condition, digit int, rank uint32)
	list = func(goal task.Condition, digit int, rank uint32) {
		if digit == len(goal) {
			use(rank)
			return
		}
		for value := range goal[digit].And(j.values[digit]).All() {
			list(goal, digit+1, rank+uint32(j.values[digit].Rank(value))*j.weights[digit])
		}
	}
	for _, goal := range j.goals {
		list(goal, 0, 0)
	}
}
