package codec

import (
	"bytes"
	"math"
	"reflect"
	"slices"
	"unsafe"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	pageStates = 1 << 10
	sparePages = 8
	noParent   = math.MaxUint32
)

// Numbered numbers states by a caller's keys, which may have any length.
// To decode a number it has FromKey, or else keeps the state.
//
// A search by layers needs few of its old states again. Given Successors, it keeps each
// state's parent, forgets the old states, and finds one again by the moves from its parent.
type Numbered[S any] struct {
	Key        func(dst []byte, s S) []byte
	FromKey    func(key []byte) S
	Successors func(S) []S
	Budget     *memory.Budget

	numbers visited.Strings
	text    []byte // the keys of a batch
	ends    []int

	count     uint64
	pages     []statePage[S]
	paid      int          // pages
	forgotten int          // pages
	spare     [][]S        // their storage
	recalled  map[uint64]S // of their states, those with no parent and those that were found again
	first     S            // what a state shares with this one takes no more memory
}

type statePage[S any] struct {
	states  []S
	parents []uint32
	bytes   int64 // that the states are reckoned to take
}

// Describe implements Codec.
func (c *Numbered[S]) Describe(space *kernel.Space) { interned[S]{}.Describe(space) }

// Encode implements Codec.
func (c *Numbered[S]) Encode(dst []uint64, states []S) []uint64 {
	return c.EncodeMoves(dst, states, []uint64{noParent}, []int{len(states)})
}

// EncodeMoves is Encode for the successors of sources. Those of sources[i] end at ends[i].
func (c *Numbered[S]) EncodeMoves(dst []uint64, states []S, sources []uint64, ends []int) []uint64 {
	text, n := c.text[:0], len(dst)
	c.numbers.Budget, c.ends = c.Budget, slices.Grow(c.ends[:0], len(states)+1)[:len(states)+1]
	for i, state := range states {
		text = AppendTo(text, c.Key, state)
		c.ends[i+1] = len(text)
	}
	if c.text, dst = text, c.numbers.Add(dst, text, c.ends); c.FromKey != nil {
		return dst
	}
	source := 0
	for i, number := range dst[n:] {
		if number == c.count {
			for ends[source] <= i {
				source++
			}
			c.keep(states[i], uint32(sources[source]))
		}
	}
	if c.pay(); c.Successors != nil && len(sources) > 0 && sources[0] != noParent {
		c.forgetBefore(sources[0])
	}
	return dst
}

// AppendTo is list(dst, s), but hands list an empty slice, so that one which ignores or filters dst loses nothing.
func AppendTo[S, T any](dst []T, list func([]T, S) []T, s S) []T {
	room := dst[len(dst):]
	added := list(room, s)
	if unsafe.SliceData(added) == unsafe.SliceData(room) && len(added) <= cap(room) {
		return dst[:len(dst)+len(added)]
	}
	return append(dst, added...)
}

func (c *Numbered[S]) keep(state S, parent uint32) {
	if c.count%pageStates == 0 {
		c.turnPage(state)
	}
	page := &c.pages[len(c.pages)-1]
	if page.states = append(page.states, state); c.Successors != nil {
		page.parents = append(page.parents, parent)
	}
	c.count++
}

func (c *Numbered[S]) turnPage(state S) {
	if c.count == 0 { // its page grows as it needs to
		c.first, c.pages = state, make([]statePage[S], 1)
		return
	}
	var page statePage[S]
	if last := len(c.spare) - 1; last >= 0 {
		page.states, c.spare = c.spare[last], c.spare[:last]
	} else {
		page.states = make([]S, 0, pageStates)
	}
	if c.Successors != nil {
		page.parents = make([]uint32, 0, pageStates)
	}
	c.pages = append(c.pages, page)
}

// pay counts each full page against the budget, going by a sample of its states.
func (c *Numbered[S]) pay() {
	const samples = 8
	for ; c.paid < int(c.count/pageStates); c.paid++ {
		page, sum := &c.pages[c.paid], int64(0)
		for i := range samples {
			state := &page.states[i*(pageStates/samples-1)]
			sum += int64(unsafe.Sizeof(*state)) + weighBeyond(reflect.ValueOf(state).Elem(), reflect.ValueOf(&c.first).Elem(), deepest)
		}
		page.bytes = sum * (pageStates / samples)
		c.Budget.Take(page.bytes + 4*int64(len(page.parents)))
	}
}

// forgetBefore drops the states before the parent of one that is being expanded. They are in earlier layers.
func (c *Numbered[S]) forgetBefore(number uint64) {
	parent, _ := c.Parent(number)
	for ; c.forgotten < int(parent/pageStates); c.forgotten++ {
		page := &c.pages[c.forgotten]
		if c.recalled == nil {
			c.recalled = map[uint64]S{}
		}
		for i, parent := range page.parents {
			if parent == noParent {
				c.recalled[uint64(c.forgotten*pageStates+i)] = page.states[i]
			}
		}
		if len(c.spare) < sparePages {
			clear(page.states)
			c.spare = append(c.spare, page.states[:0])
		}
		page.states = nil
		c.Budget.Release(page.bytes)
	}
}

// Forgotten returns the number below which states are costly to decode.
func (c *Numbered[S]) Forgotten() uint64 { return uint64(c.forgotten) * pageStates }

// Parent returns the first state that had a move to the one with a number, if that is known.
func (c *Numbered[S]) Parent(number uint64) (uint64, bool) {
	if c.Successors == nil || c.pages[number/pageStates].parents[number%pageStates] == noParent {
		return 0, false
	}
	return uint64(c.pages[number/pageStates].parents[number%pageStates]), true
}

// Decode implements Codec.
func (c *Numbered[S]) Decode(dst []S, keys []uint64) []S {
	for _, number := range keys {
		if c.FromKey != nil {
			dst = append(dst, c.FromKey(bytes.Clone(c.numbers.At(number))))
		} else if states := c.pages[number/pageStates].states; states != nil {
			dst = append(dst, states[number%pageStates])
		} else {
			dst = append(dst, c.recall(number))
		}
	}
	return dst
}

// recall finds a forgotten state again, from its nearest ancestor that is known.
func (c *Numbered[S]) recall(number uint64) S {
	var line []uint64
	state, known := c.recalled[number]
	for ; !known; state, known = c.recalled[number] {
		line = append(line, number)
		number, _ = c.Parent(number)
	}
	for _, child := range slices.Backward(line) {
		successors := c.Successors(state)
		i := slices.IndexFunc(successors, func(s S) bool { return bytes.Equal(c.Key(c.text[:0], s), c.numbers.At(child)) })
		if i < 0 {
			halt.With(control.ErrUnsteady)
		}
		state = successors[i]
		c.recalled[child] = state
	}
	return state
}

// Lookup implements Codec.
func (c *Numbered[S]) Lookup(state S) ([]uint64, bool) {
	number, ok := c.numbers.Find(c.Key(c.text[:0], state))
	return []uint64{number}, ok
}
