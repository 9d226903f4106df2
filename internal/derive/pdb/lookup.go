package pdb

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/task"
)

const (
	// The variables that are looked up together have up to this many bits.
	chunkBits = 10
	// A total counts its dead ends from this bit up.
	deadShift = 32
)

// A Lookup finds the greatest of some sums of tables, for packed states. An entry with all its bits set is a dead end.
//
// A table's index has a term for each variable. So the indexes of several
// tables are added up side by side in one word, a few variables at a time.
type Lookup[T uint8 | uint16] struct {
	variables []task.Variable
	width     int
	chunks    []chunk
	bytewise  bool // the chunks are the eight bytes of one word
	planes    []plane[T]
	sums      int
}

type chunk struct {
	word, shift, bits int
	variables         []int
}

// A plane is the tables whose indexes share a word.
type plane[T any] struct {
	terms  []uint64 // by chunk, and then by its value
	tables []placed[T]
	used   int // bits
}

type placed[T any] struct {
	entries    []T
	shift, sum int
}

// NewLookup returns one with no tables, for states of so many words.
func NewLookup[T uint8 | uint16](variables []task.Variable, width int) *Lookup[T] {
	l, order := &Lookup[T]{variables: variables, width: width}, make([]int, len(variables))
	for v := range order {
		order[v] = v
	}
	slices.SortFunc(order, func(v, w int) int {
		return 64*(variables[v].Word-variables[w].Word) + variables[v].Shift - variables[w].Shift
	})
	for _, v := range slices.DeleteFunc(order, func(v int) bool { return variables[v].Bits == 0 }) {
		at := variables[v]
		if n := len(l.chunks); n == 0 || l.chunks[n-1].word != at.Word || at.Shift+at.Bits-l.chunks[n-1].shift > chunkBits {
			l.chunks = append(l.chunks, chunk{word: at.Word, shift: at.Shift})
		}
		c := &l.chunks[len(l.chunks)-1]
		c.bits, c.variables = at.Shift+at.Bits-c.shift, append(c.variables, v)
	}
	l.bytewise = width == 1 && len(l.chunks) == 8 && !slices.ContainsFunc(l.chunks, func(c chunk) bool { return c.shift%8 != 0 || c.bits > 8 })
	for len(l.chunks)%4 != 0 {
		l.chunks = append(l.chunks, chunk{})
	}
	return l
}

// Add adds a table to a sum. Terms returns those of a variable in its index, by value, or nil.
func (l *Lookup[T]) Add(sum int, entries []T, terms func(variable int) []int) {
	size := bits.Len(uint(len(entries) - 1))
	if n := len(l.planes); n == 0 || l.planes[n-1].used+size > 64 {
		l.planes = append(l.planes, plane[T]{terms: make([]uint64, len(l.chunks)<<chunkBits)})
	}
	p := &l.planes[len(l.planes)-1]
	for i, c := range l.chunks {
		for _, v := range c.variables {
			at, own := l.variables[v], terms(v)
			for joint := 0; own != nil && joint < 1<<c.bits; joint++ {
				if value := joint >> (at.Shift - c.shift) % (1 << at.Bits); value < len(own) {
					p.terms[i<<chunkBits+joint] += uint64(own[value]) << p.used
				}
			}
		}
	}
	p.tables, p.used, l.sums = append(p.tables, placed[T]{entries, p.used, sum}), p.used+size, max(l.sums, sum+1)
}

// Scratch is one worker's room for look-ups.
type Scratch struct{ indexes, totals []uint64 }

// Estimate appends the greatest sum for each packed state, or kernel.DeadEnd.
func (l *Lookup[T]) Estimate(dst []int64, packed []uint64, s *Scratch) []int64 {
	n, first := len(packed)/l.width, len(dst)
	s.indexes, s.totals = slices.Grow(s.indexes[:0], n)[:n], slices.Grow(s.totals[:0], n*(l.sums+1))[:n*max(l.sums, 1)]
	indexes, best := s.indexes, s.totals[:n]
	clear(s.totals)
	for _, p := range l.planes {
		l.index(indexes, p.terms, packed)
		// The tables are read in a loop of their own, so that their cache misses overlap.
		for _, t := range p.tables {
			entries, totals, shift, mask := t.entries, s.totals[t.sum*n:][:len(indexes)], uint(t.shift)%64, uint64(1)<<bits.Len(uint(len(t.entries)-1))-1
			for i, index := range indexes {
				entry := uint64(entries[index>>shift&mask])
				totals[i] += entry + (entry+1)>>(8*unsafe.Sizeof(T(0)))<<deadShift
			}
		}
	}
	for sum := 1; sum < l.sums; sum++ {
		for i, total := range s.totals[sum*n:][:len(best)] {
			best[i] = max(best[i], total)
		}
	}
	dst = slices.Grow(dst, n)[:first+n]
	for i, total := range best {
		if dst[first+i] = int64(total); total>>deadShift != 0 {
			dst[first+i] = kernel.DeadEnd
		}
	}
	return dst
}

func (l *Lookup[T]) index(indexes, terms, packed []uint64) {
	const next = 1 << chunkBits
	if l.bytewise {
		t := (*[8 * next]uint64)(terms)
		for i, key := range packed[:len(indexes)] {
			indexes[i] = t[key&255] + t[next+key>>8&255] + t[2*next+key>>16&255] + t[3*next+key>>24&255] +
				t[4*next+key>>32&255] + t[5*next+key>>40&255] + t[6*next+key>>48&255] + t[7*next+key>>56]
		}
		return
	}
	clear(indexes)
	for at := 0; at < len(l.chunks); at += 4 {
		t, c := (*[4 * next]uint64)(terms[at*next:]), [4]chunk(l.chunks[at:])
		for i := range indexes {
			key := packed[i*l.width:]
			indexes[i] += t[c[0].of(key)] + t[next+c[1].of(key)] + t[2*next+c[2].of(key)] + t[3*next+c[3].of(key)]
		}
	}
}

func (c *chunk) of(key []uint64) uint64 {
	return key[c.word] >> (uint(c.shift) % 64) & (1<<(uint(c.bits)%64) - 1) % (1 << chunkBits)
}
