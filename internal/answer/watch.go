package answer

import (
	"context"
	"errors"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/play"
)

const (
	// A search that meets more states than this is shown by its counts alone.
	mostWatched = 20_000
	mostSteps   = 200
)

// A Replay is one search, step by step.
type Replay struct {
	Status Status `json:"status"`
	// Steps are layers, or for a cheapest-first search the states that it took together.
	Steps    []Step    `json:"steps"`
	Listed   bool      `json:"listed"`
	Solution *Solution `json:"solution"`
	// Classes says that each state stands for all those that are symmetric to it.
	Classes bool `json:"classes,omitempty"`
}

// A Step is some states being expanded. The lists are empty unless the replay is Listed.
type Step struct {
	Side     string   `json:"side"`
	Expanded uint64   `json:"expanded"` // in this step and all before
	States   []string `json:"states,omitempty"`
	Found    []string `json:"found,omitempty"` // what that side meets for the first time
}

var sideNames = [...]string{kernel.FromStart: "start", kernel.FromGoal: "goal"}

// A recorder turns what an engine expands into steps.
type recorder struct {
	*Replay
	instance  *puzzle.Instance
	simulator *play.Simulator
	met       [2]map[string]bool
	expanded  uint64
	layered   bool
	bound     int64
	sealed    bool // the last step is over
}

// Watch solves p as Solve does, and records what the engine expands.
func Watch(ctx context.Context, p *puzzle.Instance, s Settings) (*Replay, error) {
	searched := &p.Problem
	if p.Symmetry != nil {
		searched = p.Symmetry.Quotient(ctx, searched)
	}
	r := &recorder{
		Replay:   &Replay{Steps: []Step{}, Listed: true, Classes: p.Symmetry != nil},
		instance: p, simulator: play.New(ctx, searched), layered: !p.Weighted && s.Strategy != control.AStar,
	}
	for side, ends := range [...][]uint64{searched.Starts, searched.Targets} {
		r.met[side] = map[string]bool{}
		for _, state := range statesOf(p, ends) {
			r.met[side][state] = true
		}
	}
	watched := s
	watched.Observe, watched.Progress = r.note, func(now control.Stats) {
		r.catchUp(now.Expanded)
		r.sealed, r.bound = r.sealed || now.Bound != r.bound, now.Bound
	}
	solution, err := Solve(ctx, p, watched)
	if err != nil {
		return nil, err
	}
	r.catchUp(solution.Stats.Expanded)
	solution.Explain(ctx, p, s)
	for len(r.Steps) > mostSteps {
		r.halve()
	}
	r.Status, r.Solution = solution.Status, solution
	return r.Replay, nil
}

// count adds so many states to the step in hand, or to a new one, and returns it.
func (r *recorder) count(side kernel.Side, states uint64) *Step {
	if n := len(r.Steps); n == 0 || r.sealed || r.Steps[n-1].Side != sideNames[side] {
		if n > 2*mostWatched {
			r.halve()
		}
		r.Steps = append(r.Steps, Step{Side: sideNames[side]})
	}
	step := &r.Steps[len(r.Steps)-1]
	r.expanded += states
	step.Expanded, r.sealed = r.expanded, !r.layered
	return step
}

// catchUp accounts for work that no observer is shown, such as that on another form of the problem.
func (r *recorder) catchUp(expanded uint64) {
	if expanded == r.expanded {
		return
	}
	if r.unlist(); expanded < r.expanded { // a promise proved false, and the search has begun again
		r.Steps, r.expanded = r.Steps[:0], 0
	}
	if expanded > r.expanded {
		r.count(kernel.FromStart, expanded-r.expanded)
	}
}

func (r *recorder) unlist() {
	for i := 0; r.Listed && i < len(r.Steps); i++ {
		r.Steps[i].States, r.Steps[i].Found = nil, nil
	}
	r.Listed, r.met = false, [2]map[string]bool{}
}

func (r *recorder) note(side kernel.Side, keys []uint64) {
	step := r.count(side, uint64(len(keys)/r.instance.Width))
	if !r.Listed {
		return
	}
	states := statesOf(r.instance, keys)
	step.States = append(step.States, states...)
	r.backdate(side, states)
	// The engine is about to make the same moves, and reports any failure itself.
	_ = halt.Catch(func() {
		for key := range slices.Chunk(keys, r.instance.Width) {
			step.Found = r.discover(step.Found, side, key)
		}
	})
	if len(r.met[0])+len(r.met[1]) > mostWatched {
		r.unlist()
	}
}

// backdate credits a side's last step with the states that it found by derived moves, which the simulator lacks.
func (r *recorder) backdate(side kernel.Side, states []string) {
	finder := len(r.Steps) - 1
	for i := finder - 1; i >= 0; i-- {
		if r.Steps[i].Side == sideNames[side] {
			finder = i
			break
		}
	}
	for _, state := range states {
		if !r.met[side][state] {
			r.met[side][state], r.Steps[finder].Found = true, append(r.Steps[finder].Found, state)
		}
	}
}

var errTooManyToList = errors.New("too many states to list")

func (r *recorder) discover(found []string, side kernel.Side, key []uint64) []string {
	for _, next := range r.simulator.Neighbours(side, key) {
		if state := r.instance.Format(next); !r.met[side][state] && !r.simulator.IsAvoided(next) {
			r.met[side][state], found = true, append(found, state)
		}
		if len(r.met[0])+len(r.met[1]) > mostWatched {
			halt.With(errTooManyToList)
		}
	}
	return found
}

// halve joins each step to the next one of its side.
func (r *Replay) halve() {
	var joined []Step
	open := map[string]int{} // by side, a step that has not been joined yet
	for _, step := range r.Steps {
		at, ok := open[step.Side]
		if !ok {
			open[step.Side], joined = len(joined), append(joined, step)
			continue
		}
		delete(open, step.Side)
		joined[at].States, joined[at].Found = append(joined[at].States, step.States...), append(joined[at].Found, step.Found...)
		before := joined[len(joined)-1].Expanded
		for i := at; i < len(joined); i++ {
			joined[i].Expanded += step.Expanded - before
		}
	}
	r.Steps = joined
}
