package script

import (
	"fmt"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/base/phrase"
)

const (
	deepestValue = 100_000
	mostFrozen   = 200_000_000
)

var (
	errTooDeep = fmt.Errorf("is nested more than %s deep, or holds an inner function that refers to itself (for recursion, use a while loop)",
		phrase.Grouped(deepestValue))
	errTooShared = fmt.Errorf("takes the file past %s items, counting a tuple each time that it is held", phrase.Grouped(mostFrozen))
)

// A freezer freezes values, having first gone the way that Starlark's Freeze will.
// That recurses, and marks only lists, dicts and sets as done, so it would never
// get out of a function that holds itself, or of tuples that double at each level.
type freezer struct {
	seen  map[starlark.Value]bool
	sizes map[tupleID]int // of large tuples, so that this walk need not repeat them
	items int
}

type tupleID struct {
	first  *starlark.Value
	length int
}

func newFreezer() *freezer {
	return &freezer{seen: map[starlark.Value]bool{}, sizes: map[tupleID]int{}}
}

func (f *freezer) freeze(v starlark.Value) error {
	err := f.walk(v, 0)
	if err == nil {
		v.Freeze()
	}
	return err
}

func (f *freezer) walk(v starlark.Value, depth int) error {
	const large = 256
	var id tupleID
	known := 0
	if tuple, ok := v.(starlark.Tuple); ok && len(tuple) > 0 {
		id = tupleID{&tuple[0], len(tuple)}
		known = f.sizes[id]
	}
	switch f.items += 1 + known; {
	case f.items > mostFrozen:
		return errTooShared
	case depth > deepestValue:
		return errTooDeep
	case known > 0:
		return nil
	}
	before, lists := f.items, len(f.seen)
	for _, part := range f.parts(v) {
		if err := f.walk(part, depth+1); err != nil {
			return err
		}
	}
	// A list's items are frozen only once, so a count that has them is no guide to a repeat.
	if size := f.items - before; id.first != nil && size > large && len(f.seen) == lists {
		f.sizes[id] = size
	}
	return nil
}

// parts returns what freezing v goes on to freeze. Some may be nil.
func (f *freezer) parts(v starlark.Value) []starlark.Value {
	switch v := v.(type) {
	case starlark.Tuple:
		return v
	case *starlark.Builtin:
		return []starlark.Value{v.Receiver()}
	case *starlark.Function:
		return partsOf(v)
	case *starlark.List, *starlark.Dict, *starlark.Set:
		if !f.seen[v] {
			f.seen[v] = true
			return partsOf(v)
		}
	}
	return nil
}
