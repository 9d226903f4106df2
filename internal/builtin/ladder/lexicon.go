package ladder

import (
	"cmp"
	"context"
	"slices"
	"unicode/utf8"

	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/search/kernel"
)

// An estimate compares a word with at most this many targets.
const mostTargets = 256

// A lexicon is the listed words of one length. A word's key is its place in
// their sorted order. Words that differ in just one place form a family.
type lexicon struct {
	words    []string
	length   int
	letters  []rune // length for each word
	members  []uint64
	families [][]span  // for each word, its families among members
	orders   [][]int32 // for each place, the words sorted on all the others
	hints    spelling.Hints
}

type span struct{ lo, hi int32 }

func newLexicon(listed []string, length int) *lexicon {
	x := &lexicon{length: length}
	for _, word := range listed {
		if len(word) >= length && utf8.RuneCountInString(word) == length {
			x.words = append(x.words, word)
		}
	}
	slices.Sort(x.words)
	x.words = slices.Compact(x.words)
	order := make([]uint64, len(x.words))
	for i, word := range x.words {
		x.letters, order[i] = append(x.letters, []rune(word)...), uint64(i)
	}
	x.families = make([][]span, len(x.words))
	for place := range length {
		x.gather(order, place)
	}
	return x
}

// gather finds the families that differ at one place, by sorting on all the others.
func (x *lexicon) gather(order []uint64, place int) {
	elsewhere := func(a, b uint64) int { return compareElsewhere(x.lettersOf(a), x.lettersOf(b), place) }
	slices.SortFunc(order, func(a, b uint64) int { return cmp.Or(elsewhere(a, b), cmp.Compare(a, b)) })
	x.orders = append(x.orders, make([]int32, len(order)))
	for i, word := range order {
		x.orders[place][i] = int32(word)
	}
	for len(order) > 0 {
		n := 1
		for n < len(order) && elsewhere(order[0], order[n]) == 0 {
			n++
		}
		if n > 1 {
			family := span{int32(len(x.members)), int32(len(x.members) + n)}
			x.members = append(x.members, order[:n]...)
			for _, word := range order[:n] {
				x.families[word] = append(x.families[word], family)
			}
		}
		order = order[n:]
	}
}

func compareElsewhere(one, other []rune, place int) int {
	if before := slices.Compare(one[:place], other[:place]); before != 0 {
		return before
	}
	return slices.Compare(one[place+1:], other[place+1:])
}

// near returns, in order, the words that are one move from one which is not listed.
func (x *lexicon) near(letters []rune) (words []uint64) {
	for place, order := range x.orders {
		compare := func(word int32, letters []rune) int {
			return compareElsewhere(x.lettersOf(uint64(word)), letters, place)
		}
		for at, _ := slices.BinarySearchFunc(order, letters, compare); at < len(order) && compare(order[at], letters) == 0; at++ {
			words = append(words, uint64(order[at]))
		}
	}
	slices.Sort(words)
	return words
}

func (x *lexicon) lettersOf(word uint64) []rune { return x.letters[int(word)*x.length:][:x.length] }

// rungs is a lexicon with a start. One that is not listed gets the next key,
// and can be left but never entered.
type rungs struct {
	*lexicon
	outsider []rune
	first    []uint64 // the words one move from the outsider
}

func (x *lexicon) from(start string) *rungs {
	r := &rungs{lexicon: x}
	if _, listed := slices.BinarySearch(x.words, start); !listed {
		r.outsider = []rune(start)
		r.first = x.near(r.outsider)
	}
	return r
}

func (r *rungs) isOutsider(word uint64) bool { return word == uint64(len(r.words)) }

func (r *rungs) keyOf(word string) (uint64, bool) {
	if at, listed := slices.BinarySearch(r.words, word); listed {
		return uint64(at), true
	}
	return uint64(len(r.words)), r.outsider != nil && word == string(r.outsider)
}

func (r *rungs) lettersOf(word uint64) []rune {
	if r.isOutsider(word) {
		return r.outsider
	}
	return r.lexicon.lettersOf(word)
}

func (r *rungs) space() kernel.Space {
	space := kernel.Space{Width: 1, Size: uint64(len(r.words)) + 1, Concurrent: true, Reversible: r.outsider == nil}
	space.Forward = kernel.Shared(kernel.NextFunc(func(dst, keys []uint64) []uint64 {
		for _, word := range keys {
			if dst = r.neighbours(dst, word); r.isOutsider(word) {
				dst = append(dst, r.first...)
			}
		}
		return dst
	}))
	if !space.Reversible {
		space.Backward = kernel.Shared(kernel.NextFunc(func(dst, keys []uint64) []uint64 {
			for _, word := range keys {
				if dst = r.neighbours(dst, word); slices.Contains(r.first, word) {
					dst = append(dst, uint64(len(r.words)))
				}
			}
			return dst
		}))
	}
	return space
}

func (r *rungs) neighbours(dst []uint64, word uint64) []uint64 {
	if r.isOutsider(word) {
		return dst
	}
	for _, family := range r.families[word] {
		for _, member := range r.members[family.lo:family.hi] {
			if member != word {
				dst = append(dst, member)
			}
		}
	}
	return dst
}

// guide estimates that each letter which differs from the target's takes a move.
func (r *rungs) guide(p *kernel.Problem) {
	if len(p.Targets) > mostTargets {
		return
	}
	p.Heuristic = kernel.HeuristicFunc(func(context.Context) kernel.Estimator {
		return func(dst []int64, keys []uint64) []int64 {
			for _, word := range keys {
				fewest := r.length
				for _, target := range p.Targets {
					fewest = min(fewest, differences(r.lettersOf(word), r.lettersOf(target)))
				}
				dst = append(dst, int64(fewest))
			}
			return dst
		}
	})
}

func differences(a, b []rune) (n int) {
	for i := range a {
		if a[i] != b[i] {
			n++
		}
	}
	return n
}
