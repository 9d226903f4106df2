package visited

import (
	"hash/maphash"
	"runtime"
	"unsafe"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	firstValues, firstSlots = 128, 256
	// The cache misses of so many strings overlap.
	stringGroup = 32
)

// Strings numbers strings of bytes, which it keeps end to end, out of the collector's way.
type Strings struct {
	Budget *memory.Budget

	owed  int64 // to the budget, which is paid between batches so that a halt never cuts one short
	pages []stringPage
	count int

	// A slot's bits under mask are a number plus 1, or 0 if it is empty, and the rest are from the hash.
	slots []uint32
	mask  uint32   // the slots, less 1
	words []uint64 // their storage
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
	var group [stringGroup]uint64
	for ; len(ends) > 1; ends = ends[min(stringGroup, len(ends)-1):] {
		hashes := group[:min(stringGroup, len(ends)-1)]
		for i := range hashes {
			hashes[i] = maphash.Bytes(Seed, text[ends[i]:ends[i+1]])
		}
		if len(x.words) > cachedWords {
			x.fetchSlots(hashes)
			x.fetchStrings(hashes)
		}
		for i, hash := range hashes {
			s := text[ends[i]:ends[i+1]]
			slot := x.probe(s, hash)
			if *slot == 0 {
				x.keep(s)
				*slot = x.tag(hash) | uint32(x.count)
			}
			dst = append(dst, uint64(*slot&x.mask-1))
		}
	}
	return dst
}

// Find returns the number of s, if it has one.
func (x *Strings) Find(s []byte) (uint64, bool) {
	if x.count == 0 {
		return 0, false
	}
	slot := *x.probe(s, maphash.Bytes(Seed, s))
	return uint64(slot&x.mask - 1), slot != 0
}

func (x *Strings) tag(hash uint64) uint32 { return uint32(hash>>32) &^ x.mask }

// probe returns the slot of s, or else the empty one where it belongs.
func (x *Strings) probe(s []byte, hash uint64) *uint32 {
	for at, tag := uint32(hash), x.tag(hash); ; at++ {
		if slot := &x.slots[at&x.mask]; *slot == 0 || *slot&^x.mask == tag && string(x.At(uint64(*slot&x.mask-1))) == string(s) {
			return slot
		}
	}
}

func (x *Strings) fetchSlots(hashes []uint64) {
	var homes [stringGroup]int
	for i, hash := range hashes {
		homes[i] = int(uint32(hash) & x.mask / 2)
	}
	prefetch(x.words, homes[:len(hashes)])
}

// fetchStrings reads a byte of each string that is likely to be compared.
func (x *Strings) fetchStrings(hashes []uint64) {
	var likely [stringGroup]uint32
	n, sum := 0, byte(0)
	for _, hash := range hashes {
		at, tag := uint32(hash), x.tag(hash)
		for x.slots[at&x.mask] != 0 && x.slots[at&x.mask]&^x.mask != tag {
			at++
		}
		if likely[n] = x.slots[at&x.mask] & x.mask; likely[n] != 0 {
			n++
		}
	}
	for _, number := range likely[:n] {
		if s := x.At(uint64(number - 1)); len(s) > 0 {
			sum += s[0]
		}
	}
	runtime.KeepAlive(sum)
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

// reserve makes room for n more. A slot has too little of the hash to be moved, so the strings are hashed again.
func (x *Strings) reserve(n int) {
	if n > MostNumbered-x.count {
		halt.With(ErrTooMany)
	}
	if x.owed > 0 {
		x.Budget.Take(x.owed)
		x.owed = 0
	}
	size := max(len(x.slots), firstSlots)
	for x.count+n > size/8*5 {
		size *= 2
	}
	if size == len(x.slots) {
		return
	}
	words := memory.Borrow(x.Budget, size/2)
	x.Free()
	x.words, x.slots, x.mask = words, unsafe.Slice((*uint32)(unsafe.Pointer(&words[0])), size), uint32(size-1)
	var group [stringGroup]uint64
	for first := 0; first < x.count; first += stringGroup {
		hashes := group[:min(stringGroup, x.count-first)]
		for i := range hashes {
			hashes[i] = maphash.Bytes(Seed, x.At(uint64(first+i)))
		}
		x.fetchSlots(hashes)
		for i, hash := range hashes {
			at := uint32(hash)
			for x.slots[at&x.mask] != 0 {
				at++
			}
			x.slots[at&x.mask] = x.tag(hash) | uint32(first+i+1)
		}
	}
}
