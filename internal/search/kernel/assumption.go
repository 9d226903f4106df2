package kernel

import "fmt"

// Assumptions is a set of things that make a search faster, and that it can do without.
type Assumptions uint8

// The first three are promises, which a problem's author makes.
const (
	Reversible Assumptions = 1 << iota // the backward moves are the forward ones, turned round
	Admissible                         // the heuristic is never too high
	Symmetric                          // the states of a class behave alike
	Infallible                         // no rule fails on a state that the search meets
	OwnRanks                           // integer states are their own ranks, or the caller's keys are as short as the starts'
)

// A OneWayError reports a step that can be made from one side of a problem, and not at that cost from the other.
// In a Reversible space, no move undoes the one from From to To.
type OneWayError struct{ From, To []uint64 }

func (*OneWayError) Error() string { return "a backward move has no matching forward move" }

// An OverestimateError reports a heuristic that is too high at a state.
type OverestimateError struct {
	Key                 []uint64
	Estimate, Remaining int64
}

func (e *OverestimateError) Error() string {
	return fmt.Sprintf("the estimate is %d, but the cost that remains is only %d", e.Estimate, e.Remaining)
}

// An AsymmetryError reports a state that lacks a move which its class has.
type AsymmetryError struct{ Key []uint64 }

func (*AsymmetryError) Error() string { return "a state lacks a move that its representative has" }

// A Failure is what a Fallible kernel, test or estimator halts with.
type Failure struct {
	Key         []uint64
	Cause       error
	InHeuristic bool
}

func (f *Failure) Error() string { return f.Cause.Error() }
func (f *Failure) Unwrap() error { return f.Cause }
