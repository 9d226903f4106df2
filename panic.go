package fewest

import (
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/solve"
)

// A PanicError reports a panic in one of the functions of a Space or a Goal.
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
type panicked[S any] struct {
	report *PanicError[S]
	is     func(S) bool // if not nil, the state is still to be found too
}

func (p panicked[S]) Error() string { return p.report.Error() }

// blame is deferred round a loop that calls the caller's functions on states[*at].
func blame[S any](states []S, at *int) {
	if *at < len(states) {
		haltAt(states[*at], recover())
	}
}

func haltAt[S any](state S, caught any) {
	if halt.Resume(caught); caught != nil {
		halt.With(panicked[S]{report: &PanicError[S]{State: state, Value: caught, Stack: debug.Stack()}})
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

// blameDecoding is that for Unpack and FromKey, which are given no state. It is the one with the key that they fail on.
func (s *keyed[S]) blameDecoding(keys []uint64) {
	caught := recover()
	if halt.Resume(caught); caught == nil {
		return
	}
	var failing []uint64
	for failing = range slices.Chunk(keys, s.problem.Width) {
		if !survives(func() { s.codec.Decode(nil, failing) }) {
			break
		}
	}
	failing = slices.Clone(failing)
	halt.With(panicked[S]{&PanicError[S]{Value: caught, Stack: debug.Stack()}, func(state S) bool {
		if s.Pack != nil {
			return s.Pack(s.canon(state)) == failing[0]
		}
		key, ok := s.codec.Lookup(s.canon(state))
		return ok && slices.Equal(key, failing[:len(key)])
	}})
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

// traced returns the report of a panic, with the way to its state.
func (q *query[S]) traced(p panicked[S], spent control.Stats) error {
	if state, same := p.report.State, q.equality(); p.is == nil {
		p.report.Path = q.wayTo(func(s S) bool { return same(s, state) || same(q.canon(s), state) }, &state, spent)
	} else if p.report.Path = q.wayTo(p.is, nil, spent); p.report.Path == nil {
		return fmt.Errorf("fewest: panic in Unpack or FromKey: %v", p.report.Value)
	} else {
		p.report.State = p.report.Path[len(p.report.Path)-1]
	}
	return p.report
}

// wayTo searches forwards for a state, which may be unknown, past any other at which a function panics.
func (q *query[S]) wayTo(is func(S) bool, state *S, spent control.Stats) []S {
	const leastStates, longer = 1 << 16, 8
	sp := Space[S]{Next: tolerant(q.Next), Moves: tolerant(q.Moves), Key: q.Key}
	goal := Where(func(s S) (found bool) {
		survives(func() { found = is(s) })
		return found
	})
	if q.goal.estimate != nil && state != nil {
		estimate := func(s S) (cost int64) {
			survives(func() { cost = q.goal.estimate(s) })
			return cost
		}
		there := estimate(*state)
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
