package fewest

import (
	"errors"
	"slices"
)

// A Goal says which states end a search. Make one with [To] or [Where].
type Goal[S any] struct {
	states []S
	listed bool // made by To, perhaps of no states
	test   func(S) bool

	estimate func(S) int64
	starts   []S
}

// To is the goal of reaching any one of states.
// Where moves can be followed backwards, the search starts from both ends.
// Without a Key, pointers are compared by address: a target that proves to be only a copy of a state is an error.
func To[S any](states ...S) Goal[S] {
	return Goal[S]{states: slices.Clone(states), listed: true}
}

// Where is the goal of reaching any state that passes test.
func Where[S any](test func(S) bool) Goal[S] { return Goal[S]{test: test} }

// Guided returns the goal with an estimate of the cost from a state to it, which
// lets the search head that way. The estimate must never be too high; it need
// not be consistent. One that proves too high on the path found is an error.
func (g Goal[S]) Guided(estimate func(S) int64) Goal[S] {
	g.estimate = estimate
	return g
}

// AlsoFrom returns the goal of a search that may begin at any of starts, as well as at
// its own. An optimal path is then one from whichever is nearest.
func (g Goal[S]) AlsoFrom(starts ...S) Goal[S] {
	g.starts = slices.Concat(g.starts, starts)
	return g
}

func (g Goal[S]) startsWith(start S) []S { return append([]S{start}, g.starts...) }

func (g Goal[S]) check() error {
	if !g.listed && g.test == nil {
		return errors.New("fewest: the Goal needs To, or Where with a test")
	}
	return nil
}
