// Package task is a model of a puzzle that can be reasoned about: variables, operators and goals.
//
// It is SAS+ (Bäckström and Nebel, 1995) with two additions, which keep a puzzle's moves few:
// a condition allows a set of values, and an effect may map the value of any one variable.
package task

import (
	"context"
	"errors"
	"strings"

	"github.com/fewest/fewest/internal/search/halt"
)

// A Task has every move that its puzzle can make from its starts. Unless it is Exact, it may have more.
type Task struct {
	Variables []Variable
	Values    Condition // that each variable can have
	Width     int       // of a packed state, in words
	Starts    [][]uint8
	Moves     int // how many the puzzle declares
	Operators []Operator
	Goals     []Condition
	Wanted    []Condition // the goals that were given as states, whether or not they can be reached
	Barred    []Condition // forbidden or avoided, which the operators do not heed

	// Exact says that the operators are the moves and no more. ExactTests says the same of Goals and Barred.
	Exact, ExactTests bool
	Rough             string // why one of those is false, for people
	// The rest holds only while the variables of each of Groups are a permutation of their first values.
	Groups [][]int
	// The variables of each of Bags may swap values after any move, as when a list is sorted.
	Bags [][]int

	pairs [][]Condition          // for each fact, those that can hold beside it
	deeds map[string][]Condition // where the operators do each thing
}

// A Variable is a part of the state. Packed, it has so many bits of a word.
type Variable struct {
	Field, Name       string
	Spell             func(value int) string
	Word, Shift, Bits int
}

// Get returns the variable's value in a packed state.
func (v *Variable) Get(packed []uint64) uint8 {
	return uint8(packed[v.Word] >> v.Shift & (1<<v.Bits - 1))
}

// Put sets the variable's value in a packed state.
func (v *Variable) Put(packed []uint64, value uint8) {
	packed[v.Word] = packed[v.Word]&^((1<<v.Bits-1)<<v.Shift) | uint64(value)<<v.Shift
}

// Names lists some variables for people, with the middle of a long run left out.
func (t *Task) Names(variables []int) string {
	var names []string
	for i, v := range variables {
		inRun := func(j int) bool {
			return j >= 0 && j < len(variables) && variables[j] == v+j-i && t.Variables[variables[j]].Field == t.Variables[v].Field
		}
		switch {
		case !inRun(i-1) || !inRun(i+1) || !inRun(i-2) && !inRun(i+2):
			names = append(names, t.Variables[v].Name)
		case !inRun(i - 2):
			names = append(names, "…")
		}
	}
	return strings.Join(names, ", ")
}

// Unpack appends the value of each variable in a packed state.
func (t *Task) Unpack(dst []uint8, packed []uint64) []uint8 {
	for v := range t.Variables {
		dst = append(dst, t.Variables[v].Get(packed))
	}
	return dst
}

// Pack appends a state, packed.
func (t *Task) Pack(dst []uint64, state []uint8) []uint64 {
	dst = append(dst, make([]uint64, t.Width)...)
	for v, value := range state {
		t.Variables[v].Put(dst[len(dst)-t.Width:], value)
	}
	return dst
}

// ErrTooHard is what an analysis halts with when its Work is spent.
var ErrTooHard = errors.New("it takes more work than the search has earned")

// Work is how much an analysis may yet do, in steps of a few nanoseconds.
// Steps are counted, not timed, so that what is derived is the same on every run.
type Work struct {
	Ctx  context.Context
	Left int64
}

// Spend halts if there are not so many steps left, or the context has ended.
func (w *Work) Spend(steps int) {
	const pollBits = 16
	before := w.Left
	if w.Left -= int64(steps); w.Left < 0 {
		halt.With(ErrTooHard)
	}
	if before>>pollBits != w.Left>>pollBits && w.Ctx.Err() != nil {
		halt.With(context.Cause(w.Ctx))
	}
}

// Within runs an analysis that may take so many steps, and reports whether it ended.
func Within(ctx context.Context, steps int64, analyse func(*Work)) bool {
	err := halt.Catch(func() { analyse(&Work{ctx, steps}) })
	if err != nil && !errors.Is(err, ErrTooHard) {
		halt.With(err)
	}
	return err == nil
}
