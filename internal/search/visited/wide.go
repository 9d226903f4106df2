package visited

// Keys of several words lie in pages, in the order that they came. A slot has a tag, which is the high half of
// the key's hash, and then where the key is. So a table grows without moving or hashing a key, a new key is
// seldom compared, and an old one is most often recent and still in the cache.

import (
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	tagMask = 1<<64 - 1<<32
	// The low half of a slot is a page's number plus 1, and then this many bits for a key's place in it.
	placeBits = 24
	mostPages = 1<<(32-placeBits) - 1
	// A new page has room for one key in so many of those before it.
	pageShare = 4
)

func (t *table) keyOf(slot uint64) []uint64 {
	return t.pages[uint32(slot)>>placeBits-1][int(slot%(1<<placeBits))*t.width:][:t.width]
}

func (t *table) addWide(dst, keys []uint64, homes []int, tags []uint64) []uint64 {
	t.reserve(len(tags))
	width := t.width
	for i := range tags {
		tags[i] = hashKey(keys[i*width:][:width]) << (t.used % 64) & tagMask
		homes[i] = t.homeOf(tags[i])
	}
	findAll(t.words, tags, tagMask, homes)
	if len(t.words) > cachedWords {
		var lines [addGroup]*uint64
		n := 0
		for _, at := range homes[:len(tags)] {
			if slot := t.words[at]; slot != 0 {
				lines[n] = &t.keyOf(slot)[0]
				n++
			}
		}
		fetch(lines[:n])
	}
	last := t.pageFor(len(tags))
	page := t.pages[last]
	first, next := len(page), uint64(last+1)<<placeBits|uint64(len(page)/width)
	end := first
	page = page[:cap(page)]
	t.pages[last] = page
	for i, tag := range tags {
		key, at := keys[i*width:][:width], homes[i]
		if t.words[at] != 0 {
			if at = t.probeWide(key, tag, at); t.words[at] != 0 {
				continue
			}
		}
		t.words[at] = tag | next
		for word, value := range key {
			page[end+word] = value
		}
		end, next = end+width, next+1
	}
	t.pages[last] = page[:end]
	t.count += (end - first) / width
	return append(dst, page[first:end]...)
}

// probeWide returns the slot of a key, or else the empty one where it belongs.
func (t *table) probeWide(key []uint64, tag uint64, at int) int {
	for ; ; at = t.after(at) {
		if slot := t.words[at]; slot == 0 || slot&tagMask == tag && slices.Equal(t.keyOf(slot), key) {
			return at
		}
	}
}

// pageFor returns the last page, after making sure that it has room for n more keys.
func (t *table) pageFor(n int) int {
	last := len(t.pages) - 1
	if last >= 0 && len(t.pages[last])+n*t.width <= cap(t.pages[last]) {
		return last
	}
	if len(t.pages) == mostPages {
		halt.With(ErrTooMany)
	}
	keys := min(max(2*n, t.count/pageShare, fewKeys), 1<<placeBits)
	t.pages = append(t.pages, memory.Borrow(t.budget, keys*t.width)[:0])
	return last + 1
}

func (t *table) drainWide(use func(keys []uint64)) {
	for _, page := range t.pages {
		for keys := range slices.Chunk(page, addGroup*t.width) {
			use(keys)
		}
		memory.Shed(page)
	}
}

func (t *table) freePages() {
	for _, page := range t.pages {
		memory.Return(t.budget, page)
	}
	t.pages = nil
}
