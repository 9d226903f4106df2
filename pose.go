package fewest

import (
	"cmp"
	"context"
	"fmt"
	"reflect"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// A query is one call's problem. It is the solve.Model that restates it in keys.
type query[S comparable] struct {
	Space[S]
	ctx    context.Context
	starts []S
	goal   Goal[S]
	opt    Options

	// The keys of the last attempt. Those of classes are the states' own unless Canon is in use.
	states, classes *keyed[S]
}

// A keyed is a space under one codec.
type keyed[S comparable] struct {
	Space[S]
	ctx     context.Context
	workers int
	codec   codec.Codec[S]
	problem kernel.Problem
}

func (sp Space[S]) ask(ctx context.Context, starts []S, goal Goal[S], opt *Options) (*query[S], solve.Options, error) {
	q := &query[S]{Space: sp, ctx: ctx, starts: starts, goal: goal, opt: *cmp.Or(opt, new(Options))}
	options, err := q.opt.forSolve()
	// Most often a false backward move means a goal that Next refuses to enter. Forward moves decide.
	if options.Forgiven = kernel.Reversible; goal.test == nil {
		options.Forgiven |= kernel.Symmetric
	}
	return q, options, cmp.Or(sp.check(), err)
}

// Pose implements solve.Model.
func (q *query[S]) Pose(dropped kernel.Assumptions, budget *memory.Budget) (*kernel.Problem, error) {
	err := halt.Catch(func() {
		q.states = q.key(q.withoutCanon(), dropped&kernel.OwnRanks == 0, budget)
		if q.classes = q.states; q.Canon != nil && dropped&kernel.Symmetric == 0 {
			q.classes = q.key(q.Space, false, budget)
			q.states.problem.Symmetry = q
		}
	})
	switch {
	case err != nil:
		return nil, err
	case q.opt.Dir != "" && q.classes.problem.Numbered:
		return nil, fmt.Errorf("fewest: a %v cannot be stored in Dir; use only integers, booleans, and arrays and structs of them, or give Pack and Unpack",
			reflect.TypeFor[S]())
	}
	return &q.states.problem, nil
}

// Identify implements solve.Model.
func (q *query[S]) Identify(kernel.Assumptions) external.Identity {
	return external.Identity{
		Title: fmt.Sprintf("a Space[%v] labelled %q", reflect.TypeFor[S](), q.opt.DirLabel),
		Rules: fmt.Sprintf("packed %t, canon %t, label %q", q.classes.Pack != nil, q.classes.Canon != nil, q.opt.DirLabel),
	}
}

// Quotient implements kernel.Symmetry. Classes have keys of their own, since Pack may cover only them.
func (q *query[S]) Quotient(_ context.Context, p *kernel.Problem) *kernel.Problem {
	return q.classes.problem.Without(q.classes.problem.Unproved &^ p.Unproved)
}

// Classifier implements kernel.Symmetry.
func (q *query[S]) Classifier(context.Context) func(dst, keys []uint64) []uint64 {
	return func(dst, keys []uint64) []uint64 {
		return append(dst, q.classes.keysOf(q.states.codec.Decode(nil, keys))...)
	}
}

func (q *query[S]) key(sp Space[S], ownRanks bool, budget *memory.Budget) *keyed[S] {
	s := &keyed[S]{Space: sp, ctx: q.ctx, workers: q.opt.Workers}
	packed := codec.Packed[S]{Pack: sp.Pack, Unpack: sp.Unpack, Size: sp.Size}
	if s.codec = packed; sp.Pack == nil {
		s.codec = codec.For[S](budget)
	} else if ownRanks {
		if quick, ok := packed.OwnRank(q.starts); ok {
			s.codec = quick
		}
	}
	if s.describeMoves(); q.goal.test != nil {
		s.problem.Goal = func(context.Context) kernel.Filter { return s.filter(q.goal.test) }
	}
	if q.goal.estimate != nil {
		s.problem.Heuristic = kernel.HeuristicFunc(func(context.Context) kernel.Estimator { return s.estimator(q.goal.estimate).Promised() })
	}
	s.problem.Starts, s.problem.Targets = s.keysOf(q.starts), s.keysOf(q.goal.states)
	return s
}

func (s *keyed[S]) describeMoves() {
	p := &s.problem
	p.Weighted, p.Reversible, p.Concurrent = s.Next == nil, s.Reversible, s.Concurrent
	p.Unproved = kernel.Reversible | kernel.Admissible
	s.codec.Describe(&p.Space)
	forward, backward := lister[S]{s.Next, s.Moves}, lister[S]{s.Prev, s.PrevMoves}
	if p.Weighted {
		backward.next = nil // it knows no costs
	}
	if s.Reversible {
		backward = forward
	} else if backward.given() {
		p.Backward = func(context.Context) kernel.Kernel { return s.newKernel(backward, forward) }
	}
	p.Forward = func(context.Context) kernel.Kernel { return s.newKernel(forward, backward) }
}

// keysOf encodes states that the caller gave, and checks that they come back whole.
func (s *keyed[S]) keysOf(states []S) []uint64 {
	classes := make([]S, len(states))
	for i, state := range states {
		classes[i] = s.canon(state)
	}
	keys := s.codec.Encode(nil, classes)
	for i, back := range s.codec.Decode(nil, keys) {
		switch {
		case back == classes[i]:
		case s.Pack != nil:
			halt.With(fmt.Errorf("fewest: Unpack(Pack(%v)) is %v", classes[i], back))
		default:
			halt.With(fmt.Errorf("fewest: the state %v is not equal to itself", back))
		}
	}
	return keys
}

func (s *keyed[S]) filter(test func(S) bool) kernel.Filter {
	var states []S
	width := s.problem.Width
	return func(dst, keys []uint64) []uint64 {
		states = s.codec.Decode(states[:0], keys)
		for i, state := range states {
			if test(state) {
				dst = append(dst, keys[i*width:(i+1)*width]...)
			}
		}
		return dst
	}
}

func (s *keyed[S]) estimator(estimate func(S) int64) kernel.Estimator {
	var states []S
	return func(dst []int64, keys []uint64) []int64 {
		states = s.codec.Decode(states[:0], keys)
		for _, state := range states {
			dst = append(dst, estimate(state))
		}
		return dst
	}
}

func (s *keyed[S]) checkContext() {
	if s.ctx.Err() != nil {
		halt.With(context.Cause(s.ctx))
	}
}
