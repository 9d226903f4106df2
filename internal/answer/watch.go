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

// Watch solves p, and records what the engine expands.
func Watch(ctx context.Context, p *puzzle.Instance, s Settings) (*Replay, error) {
	r := &recorder{
		Replay: &Replay{Steps: []Step{}, Listed: true}, instance: p, simulator: play.New(ctx, &p.Problem),
		layered: !p.Weighted && s.Strategy != control.AStar,
	}
	for side, ends := range [...][]uint64{p.Starts, p.Targets} {
		r.met[side] = map[string]bool{}
		for _, state := range statesOf(p, ends) {
			r.met[side][state] = true
		}
	}
	s.Observe, s.Progress = r.note, func(now control.Stats) {
		r.sealed, r.bound = r.sealed || now.Bound != r.bound, now.Bound
	}
	s.Without = kernel.Symmetric
	solution, err := Solve(ctx, p, s)
	if err != nil {
		return nil, err
	}
	for len(r.Steps) > mostSteps {
		r.halve()
	}
	r.Status, r.Solution = solution.Status, solution
	return r.Replay, nil
}

func (r *recorder) note(side kernel.Side, keys []uint64) {
	if n := len(r.Steps); n == 0 || r.sealed || r.Steps[n-1].Side != sideNames[side] {
		if n > 2*mostWatched {
			r.halve()
		}
		r.Steps = append(r.Steps, Step{Side: sideNames[side]})
	}
	step := &r.Steps[len(r.Steps)-1]
	r.expanded += uint64(len(keys) / r.instance.Width)
	if step.Expanded, r.sealed = r.expanded, !r.layered; !r.Listed {
		return
	}
	step.States = append(step.States, statesOf(r.instance, keys)...)
	// The engine is about to make the same moves, and reports any failure itself.
	_ = halt.Catch(func() {
		for key := range slices.Chunk(keys, r.instance.Width) {
			step.Found = r.discover(step.Found, side, key)
		}
	})
	if !r.Listed {
		for i := range r.Steps {
			r.Steps[i].States, r.Steps[i].Found = nil, nil
		}
	}
}

var errTooManyToList = errors.New("too many states to list")

func (r *recorder) discover(found []string, side kernel.Side, key []uint64) []string {
	for _, next := range r.simulator.Neighbours(side, key) {
		if state := r.instance.Format(next); !r.met[side][state] && !r.simulator.IsAvoided(next) {
			r.met[side][state], found = true, append(found, state)
		}
		if r.Listed = len(r.met[0])+len(r.met[1]) <= mostWatched; !r.Listed {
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
