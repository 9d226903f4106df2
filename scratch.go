package fewest

import (
	"sync"

	"github.com/fewest/fewest/internal/search/codec"
)

// scratch is the room for states that one Solve leaves for the next: for a small one,
// fresh memory would cost more than the search. It serves one attempt on one goroutine.
type scratch[S any] struct {
	numbers codec.Numbered[S]
	kernel  *closures[S]
	tested  []S
}

var spareScratch sync.Pool // of any type of state

// A slice with room for more states than this is not worth keeping.
const mostSpare = 1 << 8

func takeScratch[S any]() *scratch[S] {
	if spare, ok := spareScratch.Get().(*scratch[S]); ok {
		return spare
	}
	return new(scratch[S])
}

// release lets go of the caller's states and functions.
func (s *scratch[S]) release() {
	if k := s.kernel; k != nil {
		e := &k.expanders[0]
		*e = expander[S]{found: emptied(e.found), ends: emptied(e.ends)}
		clear(k.expanders[1:])
		*k = closures[S]{expanders: k.expanders[:1], states: emptied(k.states)}
	}
	s.tested = emptied(s.tested)
	s.numbers.Reset(mostSpare)
	spareScratch.Put(s)
}

func emptied[T any](items []T) []T {
	if cap(items) > mostSpare {
		return nil
	}
	clear(items[:cap(items)])
	return items[:0]
}
