package fewest

import (
	"errors"
	"fmt"
	"reflect"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
)

// A Space says which moves can be made from each state. It needs Next or Moves.
// Its functions must always give the same answer for the same state, and never change a state.
type Space[S any] struct {
	_ struct{}

	// Next appends to dst the states one move after s. Every move costs 1.
	Next func(dst []S, s S) []S

	// Moves is Next for moves with names or costs. If both are given, Next is
	// searched, every move costs 1, and Moves only names the path: a Cost above 1 is an error.
	Moves func(dst []Move[S], s S) []Move[S]

	// Key appends bytes that are the same just for states that are the same.
	// It stands in for ==, so a state may then hold slices, maps and pointers.
	// States may share those, so copy one before changing it, or appending to it.
	Key func(dst []byte, s S) []byte

	// FromKey undoes Key, so that only keys are stored. It may keep its argument.
	// States with a Key need it for Options.Dir, and to gain much from Concurrent.
	FromKey func(key []byte) S

	// Prev appends every state one move before s. It allows a search from both ends, and so
	// far larger problems. One that leaves a state out changes no answer unless [Stats.Unconfirmed]
	// is set, since a forward search of up to a million states or 3 seconds confirms it. To save
	// that time, set the Strategy [Bidirectional], and call [Space.Verify] in a test.
	Prev func(dst []S, s S) []S

	// PrevMoves is Prev with costs: each Move's To is the earlier state.
	PrevMoves func(dst []Move[S], s S) []Move[S]

	// Reversible promises that one move of the same cost undoes each move.
	// It stands in for Prev, is confirmed as that is, and lets a large sweep forget old layers.
	Reversible bool

	// Concurrent allows these functions, and the goal's, to be called from
	// several goroutines at once. Otherwise they run on the caller's.
	Concurrent bool

	// Canon returns the one representative of the states symmetric to s.
	// Sweeps then count classes; paths are still real moves from the real start.
	// The test of a [Where] goal, and its estimate, must treat symmetric states alike.
	Canon func(S) S

	// Pack gives each state its own number, and Unpack undoes it.
	// They make large states small, and come as a pair.
	Pack   func(S) uint64
	Unpack func(uint64) S

	// Size promises Pack(s) < Size, so that a state takes a few bits.
	// Where most of those numbers are reached, the others are tried too: Unpack
	// and the moves must then end, or panic, on a number that is no state.
	Size uint64
}

// A Move leads to a state.
//
// A move of cost 0 counts as a hair more than nothing: of the cheapest paths,
// those with the fewest free moves are the optimal ones. So a space with names
// and no costs gets the fewest moves, at a Cost of 0, which no estimate may pass. A negative cost is an error.
// For costs that are float64 see [Unit], and for moves of your own type [Game].
type Move[S any] struct {
	_    struct{}
	To   S
	Cost int64
	Name string
}

func (sp Space[S]) check() error {
	switch {
	case sp.Next == nil && sp.Moves == nil:
		return errors.New("fewest: the Space needs Next or Moves")
	case (sp.Pack == nil) != (sp.Unpack == nil):
		return errors.New("fewest: the Space needs both Pack and Unpack, or neither")
	case sp.Key == nil && sp.FromKey != nil:
		return errors.New("fewest: a Space with FromKey needs Key")
	case sp.Key == nil && !reflect.TypeFor[S]().Comparable():
		return codec.NeedsKey(reflect.TypeFor[S]())
	case sp.Size > 0 && sp.Pack == nil:
		return errors.New("fewest: a Space with a Size needs Pack and Unpack")
	}
	return nil
}

// equality returns a function, for one goroutine, that says whether two states are the same.
func (sp Space[S]) equality() func(a, b S) bool { return codec.Equality(sp.Key) }

func (sp Space[S]) listers() (forward, backward lister[S]) {
	forward, backward = lister[S]{sp.Next, sp.Moves, sp.Next != nil}, lister[S]{sp.Prev, sp.PrevMoves, sp.Next != nil}
	if sp.Next == nil {
		backward.next = nil // it knows no costs
	}
	if sp.Reversible {
		backward = forward
	}
	return forward, backward
}

// forStrategy lets BFS count the moves of a space that has Moves alone, so long as none has a Cost.
func (sp Space[S]) forStrategy(opt *Options) Space[S] {
	if opt != nil && opt.Strategy == BFS && sp.Next == nil && sp.Moves != nil {
		sp.Next = converted(sp.Moves, func(_ S, move Move[S]) S {
			if move.Cost != 0 {
				halt.With(&control.StrategyError{Strategy: control.BFS, Why: "it counts moves, and these have costs; astar finds the least cost"})
			}
			return move.To
		})
	}
	return sp
}

// withoutCanon also drops the packing, which may cover representatives only.
func (sp Space[S]) withoutCanon() Space[S] {
	if sp.Canon != nil {
		sp.Canon, sp.Pack, sp.Unpack, sp.Size = nil, nil, nil, 0
	}
	return sp
}

func (sp Space[S]) canon(s S) S {
	if sp.Canon == nil {
		return s
	}
	return sp.Canon(s)
}

// checkUnitCosts refuses a cost that Next would override.
func (sp Space[S]) checkUnitCosts(from S) error {
	if sp.Next == nil || sp.Moves == nil {
		return nil
	}
	for _, move := range sp.Moves(nil, from) {
		if move.Cost < 0 || move.Cost > 1 {
			return fmt.Errorf("fewest: the move from %v to %v has Cost %d, but beside Next every move costs 1; leave out Next, or the Cost",
				from, move.To, move.Cost)
		}
	}
	return nil
}

// strict checks the costs at every state, for an answer that speaks of more than one path.
func (sp Space[S]) strict() Space[S] {
	lax := sp
	if sp.Next != nil && sp.Moves != nil {
		sp.Next = func(dst []S, s S) []S {
			if err := lax.checkUnitCosts(s); err != nil {
				halt.With(err)
			}
			return lax.Next(dst, s)
		}
	}
	return sp
}
