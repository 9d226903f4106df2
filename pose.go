package fewest

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// A query is one call's problem. It is the solve.Model that restates it in keys.
type query[S any] struct {
	Space[S]
	ctx    context.Context
	starts []S
	goal   Goal[S]
	opt    Options // MaxMoves is 0 if a limit on cost does its work

	costLimit string // the field that set that limit
	layered   bool   // the search is breadth-first from one side, in memory
	isWitness bool   // which has little time
	notes     atomic.Uint32

	// The keys of the last attempt. Those of classes are the states' own unless Canon is in use.
	states, classes *keyed[S]
}

// What the kernels have met.
const (
	metName = 1 << iota
	metCost
	metMaxMoves
)

func (q *query[S]) noted() uint32 { return q.notes.Load() }

func (q *query[S]) note(met uint32) {
	if met&^q.noted() != 0 {
		q.notes.Or(met)
	}
}

// allFree reports whether MaxCost seems meant for named moves that were given no Cost.
func (q *query[S]) allFree() bool {
	return q.opt.MaxCost > 0 && q.opt.MaxMoves == 0 && q.noted()&(metName|metCost) == metName
}

// A keyed is a space under one codec.
type keyed[S any] struct {
	Space[S]
	q       *query[S]
	codec   codec.Codec[S]
	numbers *codec.Numbered[S] // the codec, if it is that one
	problem kernel.Problem
}

func (sp Space[S]) ask(ctx context.Context, starts []S, goal Goal[S], opt *Options) (*query[S], solve.Options, error) {
	q := &query[S]{Space: sp, ctx: ctx, starts: starts, goal: goal, opt: *cmp.Or(opt, &Options{}), costLimit: "MaxCost"}
	options, err := q.opt.forSolve()
	options.TrustAfter = math.MaxUint64 // a search from one side gains too little
	// Most often a false backward move means a goal that Next refuses to enter. Forward moves decide.
	if options.Forgiven = kernel.Reversible; goal.test == nil {
		options.Forgiven |= kernel.Symmetric
	}
	if q.opt.Dir != "" {
		options.Without = kernel.OwnRanks // a folder cannot change its keys halfway
	}
	if sp.Next != nil {
		q.countMoves(&options)
	} else if q.opt.MaxMoves > 0 {
		options.Without |= kernel.Symmetric
	}
	return q, options, cmp.Or(sp.check(), err)
}

// countMoves makes MaxMoves a limit on cost, for a search in which every move costs 1.
func (q *query[S]) countMoves(options *solve.Options) {
	if most := int64(q.opt.MaxMoves); most > 0 && (!options.CostLimit || most <= options.MaxCost) {
		options.MaxCost, options.CostLimit, q.costLimit = most, true, "MaxMoves"
	}
	q.opt.MaxMoves = 0
}

// inMemory refuses a Dir.
func (q *query[S]) inMemory() error {
	if q.opt.Dir != "" {
		return errNoDir
	}
	return nil
}

// Pose implements solve.Model.
func (q *query[S]) Pose(dropped kernel.Assumptions, budget *memory.Budget) (*kernel.Problem, error) {
	err := halt.Catch(func() {
		q.states = q.key(q.withoutCanon(), dropped&kernel.OwnRanks == 0, budget)
		if q.classes = q.states; q.Canon != nil && dropped&kernel.Symmetric == 0 {
			q.classes = q.key(q.Space, q.Pack == nil && dropped&kernel.OwnRanks == 0, budget)
			q.states.problem.Symmetry = q
		}
	})
	switch {
	case err != nil:
		return nil, err
	case q.opt.Dir != "" && q.classes.problem.Numbered:
		return nil, fmt.Errorf("fewest: a %v cannot be stored in Dir; use only integers, booleans, and arrays and structs of them, or give Pack and Unpack, or Key and FromKey",
			reflect.TypeFor[S]())
	case q.opt.MaxMoves > 0:
		err = halt.Catch(func() { q.states = q.states.within(budget) })
		q.classes = q.states
	}
	return &q.states.problem, err
}

// Witness implements solve.Doubted.
func (q *query[S]) Witness(ctx context.Context) solve.Model {
	return &query[S]{Space: q.Space, ctx: ctx, starts: q.starts, goal: q.goal, opt: q.opt, isWitness: true}
}

// Identify implements solve.Model.
func (q *query[S]) Identify(kernel.Assumptions) external.Identity {
	identity := external.Identity{
		Title: fmt.Sprintf("a Space[%v] labelled %q", reflect.TypeFor[S](), q.opt.DirLabel),
		Rules: fmt.Sprintf("packed %t, canon %t, label %q", q.classes.Pack != nil, q.classes.Canon != nil, q.opt.DirLabel),
	}
	if q.classes.Pack == nil && q.Key != nil {
		identity.Rules += ", keyed"
	}
	if q.opt.MaxMoves > 0 {
		identity.Rules += fmt.Sprintf(", within %d moves", q.opt.MaxMoves)
	}
	return identity
}

// Quotient implements kernel.Symmetry. Classes have keys of their own, since Pack may cover only them.
func (q *query[S]) Quotient(_ context.Context, p *kernel.Problem) *kernel.Problem {
	return q.classes.problem.Without(q.classes.problem.Unproved &^ p.Unproved)
}

// Classifier implements kernel.Symmetry.
func (q *query[S]) Classifier(context.Context) func(dst, keys []uint64) []uint64 {
	return func(dst, keys []uint64) []uint64 {
		return append(dst, q.classes.keysOf(q.states.decode(nil, keys))...)
	}
}

func (q *query[S]) key(sp Space[S], mayGuess bool, budget *memory.Budget) *keyed[S] {
	s := &keyed[S]{Space: sp, q: q}
	s.chooseCodec(mayGuess, budget)
	if s.describeMoves(); q.goal.test != nil {
		s.problem.Goal = func(context.Context) kernel.Filter { return s.filter(q.goal.test) }
	}
	if q.goal.estimate != nil {
		s.problem.Heuristic = kernel.HeuristicFunc(func(context.Context) kernel.Estimator { return s.estimator(q.goal.estimate).Promised() })
	}
	s.problem.Starts, s.problem.Targets = s.keysOf(q.starts), s.keysOf(q.goal.states)
	return s
}

// In a folder, a key may be this many bytes longer than the starts'. Saved searches depend on it.
const keyGrowth = 16

// chooseCodec may go by the starts. Where they mislead, the search begins again with no guess.
func (s *keyed[S]) chooseCodec(mayGuess bool, budget *memory.Budget) {
	defer s.blameCodec(s.q.starts)
	switch {
	case s.Pack != nil:
		packed := codec.Packed[S]{Pack: s.Pack, Unpack: s.Unpack, Size: s.Size, Key: s.Key}
		if s.codec = packed; mayGuess && s.Key == nil {
			if quick, ok := packed.OwnRank(s.q.starts); ok {
				s.codec = quick
			}
		}
	case s.Key == nil:
		s.codec = codec.For[S](budget)
	case s.FromKey != nil && (s.q.opt.Dir != "" || s.Concurrent && mayGuess):
		longest := 0
		for _, start := range s.q.starts {
			longest = max(longest, len(s.Key(nil, start)))
		}
		if s.q.opt.Dir != "" {
			longest += keyGrowth
		}
		s.codec = codec.Words[S]{Key: s.Key, FromKey: s.FromKey, Width: longest/8 + 1}
	default:
		c := &codec.Numbered[S]{Key: s.Key, FromKey: s.FromKey, Budget: budget}
		if s.q.layered {
			c.FromKey, c.Successors = nil, s.successors
		}
		s.codec, s.numbers = c, c
	}
}

func (s *keyed[S]) successors(state S) []S {
	forward, _ := s.listers()
	e := expander[S]{lister: forward}
	e.add(state)
	return s.canonical(e.found)
}

func (s *keyed[S]) describeMoves() {
	p := &s.problem
	p.Weighted, p.Reversible, p.Concurrent = s.Next == nil, s.Reversible, s.Concurrent
	p.Unproved = kernel.Reversible | kernel.Admissible
	s.codec.Describe(&p.Space)
	forward, backward := s.listers()
	if !s.Reversible && backward.given() {
		p.Backward = func(context.Context) kernel.Kernel { return s.newKernel(backward) }
	}
	p.Forward = func(context.Context) kernel.Kernel { return s.newKernel(forward) }
}

// keysOf encodes states that the caller gave, and checks that they come back whole.
func (s *keyed[S]) keysOf(states []S) []uint64 {
	if len(states) == 0 {
		return nil
	}
	classes := s.canonical(slices.Clone(states))
	keys := s.encode(nil, classes)
	if s.numbers != nil && s.numbers.FromKey == nil {
		return keys
	}
	same := s.equality()
	for i, back := range s.decode(nil, keys) {
		switch {
		case same(back, classes[i]):
		case s.Pack != nil:
			halt.With(fmt.Errorf("fewest: Unpack(Pack(%v)) is %v", classes[i], back))
		case s.FromKey != nil:
			halt.With(fmt.Errorf("fewest: FromKey(Key(%v)) is %v", classes[i], back))
		default:
			halt.With(fmt.Errorf("fewest: the state %v is not equal to itself", back))
		}
	}
	return keys
}

func (s *keyed[S]) filter(test func(S) bool) kernel.Filter {
	width, states := s.problem.Width, []S(nil)
	return func(dst, keys []uint64) []uint64 {
		if s.numbers != nil && len(keys) > 0 && slices.Min(keys) < s.numbers.Forgotten() { // those failed the test when they were new
			keys = slices.DeleteFunc(slices.Clone(keys), func(key uint64) bool { return key < s.numbers.Forgotten() })
		}
		states = s.decode(states[:0], keys)
		i := 0
		defer blame(states, &i)
		for ; i < len(states); i++ {
			if test(states[i]) {
				dst = append(dst, keys[i*width:(i+1)*width]...)
			}
		}
		return dst
	}
}

func (s *keyed[S]) estimator(estimate func(S) int64) kernel.Estimator {
	var states []S
	return func(dst []int64, keys []uint64) []int64 {
		states = s.decode(states[:0], keys)
		i := 0
		defer blame(states, &i)
		for ; i < len(states); i++ {
			dst = append(dst, estimate(states[i]))
		}
		return dst
	}
}

func (s *keyed[S]) encode(dst []uint64, states []S) []uint64 {
	defer s.blameCodec(states)
	return s.codec.Encode(dst, states)
}

func (s *keyed[S]) decode(dst []S, keys []uint64) []S {
	defer s.blameDecoding(keys)
	return s.codec.Decode(dst, keys)
}

func (s *keyed[S]) canonical(states []S) []S {
	if s.Canon != nil {
		i := 0
		defer blame(states, &i)
		for ; i < len(states); i++ {
			states[i] = s.Canon(states[i])
		}
	}
	return states
}

// checkEvery returns a power of two: after how many states the context is checked, in case the caller's functions are slow.
func (q *query[S]) checkEvery() int {
	if q.isWitness {
		return 1
	}
	return 64
}

func (q *query[S]) checkContext() {
	if q.ctx.Err() != nil {
		halt.With(context.Cause(q.ctx))
	}
}
