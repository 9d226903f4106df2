package fewest

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/solve"
)

// A PanicError reports a panic in a function that a search gave a state to.
type PanicError[S any] struct {
	_ struct{}

	State S
	// Path leads from a start to State, or with Canon to one like it. A second search
	// finds it, and it is nil if that proves far longer than the first, or if Key panics.
	Path  []S
	Value any    // given to panic
	Stack []byte // where that was
}

func (e *PanicError[S]) Error() string {
	const shown = 12
	text := fmt.Sprintf("fewest: panic at the state %v: %v", e.State, e.Value)
	switch {
	case len(e.Path) > shown:
		return fmt.Sprintf("%s; the way there has %d moves, and ends %v", text, len(e.Path)-1, e.Path[len(e.Path)-shown:])
	case len(e.Path) > 1:
		return fmt.Sprintf("%s; the way there is %v", text, e.Path)
	}
	return text
}

// Unwrap returns Value if that is an error.
func (e *PanicError[S]) Unwrap() error {
	err, _ := e.Value.(error)
	return err
}

// panicked is what a search halts with, while the way there is still to be found.
type panicked[S any] struct{ report *PanicError[S] }

func (p panicked[S]) Error() string { return p.report.Error() }

// blame is deferred round a loop that calls the caller's functions on states[*at].
func blame[S any](states []S, at *int) {
	if *at < len(states) {
		haltAt(states[*at], recover())
	}
}

func haltAt[S any](state S, caught any) {
	if halt.Resume(caught); caught != nil {
		halt.With(panicked[S]{&PanicError[S]{State: state, Value: caught, Stack: debug.Stack()}})
	}
}

// blameCodec is deferred round the encoding of states. Its loops keep no place, so it tries them again.
func (s *keyed[S]) blameCodec(states []S) {
	if caught := recover(); caught != nil {
		halt.Resume(caught)
		fails := func(state S) bool { return !survives(func() { s.identify(state) }) }
		haltAt(states[max(0, slices.IndexFunc(states, fails))], caught)
	}
}

func (s *keyed[S]) identify(state S) {
	if s.Pack != nil {
		s.Pack(state)
	} else if s.Key != nil {
		s.Key(nil, state)
	}
}

func survives(f func()) (ended bool) {
	defer func() { _ = recover() }()
	f()
	return true
}

// wayTo searches forwards for a state, past any other at which a function panics.
func (q *query[S]) wayTo(state S, spent control.Stats) []S {
	const leastStates, longer = 1 << 16, 8
	sp := Space[S]{Next: tolerant(q.Next), Moves: tolerant(q.Moves), Key: q.Key}
	same := sp.equality()
	goal := Where(func(s S) (found bool) {
		survives(func() { found = same(s, state) || same(q.canon(s), state) })
		return found
	})
	if q.goal.estimate != nil {
		estimate := func(s S) (cost int64) {
			survives(func() { cost = q.goal.estimate(s) })
			return cost
		}
		there := estimate(state)
		goal = goal.Guided(func(s S) int64 { return max(0, estimate(s)-there) })
	}
	opt := &Options{MaxMemory: q.opt.MaxMemory, MaxStates: leastStates + longer*max(spent.Seen, spent.Expanded)}
	way, options, _ := sp.ask(q.ctx, q.starts, goal, opt)
	if found, err := solve.One(q.ctx, way, options); err == nil && found.Verdict == solve.Answered {
		return way.states.codec.Decode(nil, found.Path)
	}
	return nil
}

func tolerant[S, T any](list func([]T, S) []T) func([]T, S) []T {
	if list == nil {
		return nil
	}
	return func(dst []T, s S) []T {
		survives(func() { dst = list(dst, s) })
		return dst
	}
}
