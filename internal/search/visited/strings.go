package visited

import (
	"math/bits"
	"slices"
	"unsafe"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	firstValues, firstBuckets = 128, 64
	// Up to so many buckets, growing costs more than memory does.
	quadrupled, roomToSpare = 1 << 17, 64 << 20
	// The cache misses of so many strings overlap. A word has a bit for each.
	stringGroup = 64
)

// Strings numbers strings of bytes, which it keeps end to end, out of the collector's way.
type Strings struct {
	Budget *memory.Budget

	owed  int64 // to the budget, which is paid between batches so that a halt never cuts one short
	pages []stringPage
	count int

	buckets []bucket // a power of two of them
	words   []uint64 // their storage
}

type stringPage struct {
	text []byte
	each int   // the length of every string, while ends is nil
	ends []int // otherwise
}

// Free ends the use of x.
func (x *Strings) Free() {
	if x.words != nil {
		memory.Return(x.Budget, x.words)
	}
}

// At returns the string with a number. It must not be changed.
func (x *Strings) At(number uint64) []byte {
	page, i := &x.pages[number>>pageBits], int(number%pageValues)
	if page.ends == nil {
		return page.text[i*page.each:][:page.each]
	}
	return page.text[page.ends[i]:page.ends[i+1]]
}

// Add appends the number of each string in a text, giving the next number to each new one.
// String i is text[ends[i]:ends[i+1]].
func (x *Strings) Add(dst []uint64, text []byte, ends []int) []uint64 {
	x.reserve(len(ends) - 1)
	for ; len(ends) > 1; ends = ends[min(stringGroup, len(ends)-1):] {
		n := min(stringGroup, len(ends)-1)
		dst = slices.Grow(dst, n)[:len(dst)+n]
		x.addGroup(dst[len(dst)-n:], text, ends)
	}
	return dst
}

// addGroup first sorts out the strings that seem known, with no branch, since which they are cannot be predicted.
func (x *Strings) addGroup(numbers []uint64, text []byte, ends []int) {
	var hashes [stringGroup]uint64
	for i := range numbers {
		hashes[i] = hashString(text[ends[i]:ends[i+1]])
	}
	x.fetch(hashes[:len(numbers)])
	var seemKnown uint64
	for i, hash := range hashes[:len(numbers)] {
		home := &x.buckets[x.home(hash)]
		matches := home.matches(hash)
		numbers[i] = home.first(matches)
		seemKnown |= (matches | -matches) >> 63 << (i % 64)
	}
	rest := ^uint64(0) >> (64 - len(numbers)) &^ seemKnown
	for ; seemKnown != 0; seemKnown &= seemKnown - 1 {
		if i := bits.TrailingZeros64(seemKnown); string(x.At(numbers[i])) != string(text[ends[i]:ends[i+1]]) {
			rest |= 1 << i
		}
	}
	for ; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros64(rest)
		s := text[ends[i]:ends[i+1]]
		var room *bucket
		if numbers[i], room = x.probe(s, hashes[i]); room != nil {
			numbers[i] = uint64(x.count)
			room.add(hashes[i], x.count)
			x.keep(s)
		}
	}
}

// Find returns the number of s, if it has one.
func (x *Strings) Find(s []byte) (uint64, bool) {
	if x.count == 0 {
		return 0, false
	}
	number, room := x.probe(s, hashString(s))
	return number, room == nil
}

func (x *Strings) home(hash uint64) int { return int(hash) & (len(x.buckets) - 1) }

// probe returns the number of s, or else the bucket where it belongs.
func (x *Strings) probe(s []byte, hash uint64) (number uint64, room *bucket) {
	for at := x.home(hash); ; at = x.home(uint64(at + 1)) {
		b := &x.buckets[at]
		for matches := b.matches(hash); matches != 0; matches &= matches - 1 {
			if number = b.first(matches); string(x.At(number)) == string(s) {
				return number, nil
			}
		}
		if !b.isFull() {
			return 0, b
		}
	}
}

func (x *Strings) fetch(hashes []uint64) {
	if len(x.words) > cachedWords {
		var homes [stringGroup]int
		for i, hash := range hashes {
			homes[i] = x.home(hash) * bucketWords
		}
		prefetch(x.words, homes[:len(hashes)])
	}
}

func (x *Strings) keep(s []byte) {
	i := x.count % pageValues
	if i == 0 {
		x.pages = append(x.pages, stringPage{text: make([]byte, 0, len(s)*min(pageValues, firstValues+x.count)), each: len(s)})
		x.owed += int64(cap(x.pages[len(x.pages)-1].text))
	}
	page := &x.pages[len(x.pages)-1]
	if page.ends == nil && len(s) != page.each {
		page.ends = make([]int, i+1, min(pageValues, firstValues+x.count)+1)
		for j := range page.ends {
			page.ends[j] = j * page.each
		}
		x.owed += 8 * pageValues
	}
	had := cap(page.text)
	if page.text = append(page.text, s...); page.ends != nil {
		page.ends = append(page.ends, len(page.text))
	}
	x.owed += int64(cap(page.text) - had)
	x.count++
}

// reserve makes room for n more. A tag is too little of the hash to move a number by, so the strings are hashed again.
func (x *Strings) reserve(n int) {
	if n > MostNumbered-x.count {
		halt.With(ErrTooMany)
	}
	if x.owed > 0 {
		x.Budget.Take(x.owed)
		x.owed = 0
	}
	size := max(len(x.buckets), firstBuckets)
	for x.count+n > size*bucketSlots/4*3 {
		if size *= 2; size <= quadrupled && x.Budget.Fits(roomToSpare) {
			size *= 2
		}
	}
	if size == len(x.buckets) {
		return
	}
	words := memory.Borrow(x.Budget, size*bucketWords)
	x.Free()
	x.words, x.buckets = words, unsafe.Slice((*bucket)(unsafe.Pointer(&words[0])), size)
	var group [stringGroup]uint64
	for first := 0; first < x.count; first += stringGroup {
		hashes := group[:min(stringGroup, x.count-first)]
		for i := range hashes {
			hashes[i] = hashString(x.At(uint64(first + i)))
		}
		x.fetch(hashes)
		for i, hash := range hashes {
			at := x.home(hash)
			for x.buckets[at].isFull() {
				at = x.home(uint64(at + 1))
			}
			x.buckets[at].add(hash, first+i)
		}
	}
}
