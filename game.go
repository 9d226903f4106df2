package fewest

import (
	"errors"
	"fmt"
	"sync"
)

// A Game is a Space whose moves are actions of the caller's own type. Make one with [NewGame].
// It has the Space's methods, and its Key and promises may be set.
type Game[S, A any] struct {
	Space[S]

	legal func(dst []A, s S) []A
	apply func(S, A) S
	cost  func(S, A) int64
}

// NewGame returns the game in which legal appends to dst the actions that s allows, and
// apply returns the state after one, leaving s as it is. If cost is nil, every action costs 1.
func NewGame[S, A any](legal func(dst []A, s S) []A, apply func(s S, a A) S, cost func(s S, a A) int64) Game[S, A] {
	g := Game[S, A]{legal: legal, apply: apply, cost: cost}
	switch {
	case legal == nil || apply == nil: // each question then says that there are no moves
	case cost == nil:
		g.Next = converted(legal, apply)
	default:
		g.Moves = converted(legal, func(s S, a A) Move[S] { return Move[S]{To: apply(s, a), Cost: cost(s, a)} })
	}
	return g
}

// Actions returns the actions along any path: that of a Result, of [Solutions.All] or of a [Table].
// Where several make one step, it takes the cheapest, and of those the first.
func (g Game[S, A]) Actions(path []S) ([]A, error) {
	if g.legal == nil || g.apply == nil {
		return nil, errors.New("fewest: make the Game with NewGame, which needs legal and apply")
	} else if err := g.check(); err != nil {
		return nil, err
	}
	var actions []A
	same := g.equality()
	for i := 1; i < len(path); i++ {
		from, least := path[i-1], int64(0)
		for _, action := range g.legal(nil, from) {
			if !same(g.apply(from, action), path[i]) {
				continue
			}
			cost := int64(1)
			if g.cost != nil {
				cost = g.cost(from, action)
			}
			if len(actions) < i || cost < least {
				actions, least = append(actions[:i-1], action), cost
			}
		}
		if len(actions) < i {
			return nil, fmt.Errorf("fewest: no action leads from %v to %v", from, path[i])
		}
	}
	return actions, nil
}

// converted returns a function that lists a U for each T that list does.
func converted[S, T, U any](list func([]T, S) []T, convert func(S, T) U) func([]U, S) []U {
	spare := sync.Pool{New: func() any { return new([]T) }}
	return func(dst []U, s S) []U {
		room := spare.Get().(*[]T)
		listed := list(*room, s)
		for _, item := range listed {
			dst = append(dst, convert(s, item))
		}
		if len(listed) > cap(*room) {
			*room = make([]T, 0, 2*len(listed)) // not listed itself, which may be the caller's own
		}
		spare.Put(room)
		return dst
	}
}
