package engine

import (
	"math/bits"
	"slices"
	"sort"
	"sync"

	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	// A list's chunks double from firstChunk keys until they fill chunkWords.
	firstChunk = 16
	chunkWords = 2048
	// A bitmap is shared out in blocks of this many words.
	blockWords = 512
	// A short list is cut so that each worker gets about this many pieces.
	piecesEach = 4
	// Comparing this many pairs of keys is quicker than making a set.
	fewPairs = 2048
	// What a Layer costs besides its keys.
	layerOverhead = 160
)

// A Layer is the states at one distance: a list while narrow, a bitmap of ranks when wide.
type Layer struct {
	search *search
	size   uint64
	chunks [][]uint64
	likely uint64 // how many keys a growing list may expect
	bits   visited.Bitmap
	sizes  []uint8 // if not nil, this is a bundle of thin layers, end to end in one chunk

	sketches []sketched // if not nil, covers the whole list
}

func (s *search) newLayer() *Layer {
	s.budget.Take(layerOverhead)
	return &Layer{search: s}
}

// Each passes on the layer's keys in batches, in no fixed order.
func (l *Layer) Each(use func(keys []uint64)) {
	var scratch []uint64
	for part := range l.parts() {
		if keys := l.part(part, &scratch); len(keys) > 0 {
			use(keys)
		}
	}
}

// InOrder is Each in the order of the keys. It may halt for want of memory.
func (l *Layer) InOrder(use func(keys []uint64)) {
	if l.bits != nil {
		l.Each(use)
		return
	}
	width := l.search.Width
	all := memory.Make[uint64](l.search.budget, int(l.size)*width)[:0]
	l.Each(func(keys []uint64) { all = append(all, keys...) })
	sortKeys(all, width)
	for keys := range slices.Chunk(all, mostBatch*width) {
		use(keys)
	}
	memory.Free(l.search.budget, all)
}

func (l *Layer) parts() int {
	if l.bits != nil {
		return blocks(l.bits)
	}
	return len(l.chunks)
}

// part returns some of the layer's keys, in scratch if they must be listed.
func (l *Layer) part(i int, scratch *[]uint64) []uint64 {
	if l.bits == nil {
		return l.chunks[i]
	}
	lo, hi := block(l.bits, i)
	if *scratch == nil {
		*scratch = make([]uint64, 0, l.size/uint64(l.parts()))
	}
	*scratch = l.bits.Ranks((*scratch)[:0], lo, hi)
	return *scratch
}

// scan deals the layer's keys to so many workers in batches, until use returns false.
func (l *Layer) scan(workers int, use func(w *worker, batch []uint64) bool) {
	if workers > 1 && l.bits == nil {
		l = l.inPieces(piecesEach * workers)
	}
	l.search.share(workers, l.parts(), func(w *worker, part int) bool {
		return w.inBatches(l.part(part, &w.keys), use)
	})
}

// inPieces returns a view of a list in which no chunk has more than one key in n. The longest come first, to even out the end.
func (l *Layer) inPieces(n int) *Layer {
	words := (int(l.size)/n + 1) * l.search.Width
	if words >= l.search.fullChunk() {
		return l
	}
	view := &Layer{search: l.search, size: l.size, chunks: make([][]uint64, 0, n+len(l.chunks))}
	for _, chunk := range l.chunks {
		view.chunks = slices.AppendSeq(view.chunks, slices.Chunk(chunk, words))
	}
	slices.SortFunc(view.chunks, func(a, b []uint64) int { return len(b) - len(a) })
	return view
}

// members returns those of keys that are in the layer. It may overwrite keys.
func (l *Layer) members(keys []uint64) (found []uint64) {
	if l.bits != nil {
		return l.bits.Members(keys[:0], keys)
	}
	if l.search.Width == 1 && l.size*uint64(len(keys)) <= fewPairs {
		return slices.DeleteFunc(keys, func(key uint64) bool {
			return !slices.ContainsFunc(l.chunks, func(chunk []uint64) bool { return slices.Contains(chunk, key) })
		})
	}
	wanted := l.search.fewOf(keys)
	defer wanted.Free()
	for _, chunk := range l.chunks {
		found = wanted.Members(found, chunk)
	}
	return found
}

// add appends keys to a list.
func (l *Layer) add(keys []uint64) {
	width := l.search.Width
	l.size += uint64(len(keys) / width)
	for len(keys) > 0 {
		last := len(l.chunks) - 1
		if last < 0 || len(l.chunks[last]) == cap(l.chunks[last]) {
			l.chunks = append(l.chunks, l.search.newChunk(max(len(l.chunks), bits.Len64(l.likely/(2*firstChunk)))))
			last++
		}
		n := min(len(keys), cap(l.chunks[last])-len(l.chunks[last]))
		l.chunks[last] = append(l.chunks[last], keys[:n]...)
		keys = keys[n:]
	}
}

// free ends the use of a list.
func (l *Layer) free() {
	for _, chunk := range l.chunks {
		l.search.freeChunk(chunk)
	}
	l.search.budget.Release(layerOverhead)
	l.chunks = nil
}

func blocks(b visited.Bitmap) int { return (len(b) + blockWords - 1) / blockWords }

func block(b visited.Bitmap, i int) (lo, hi int) {
	return i * blockWords, min((i+1)*blockWords, len(b))
}

// A chunkPool recycles full-sized chunks, so that dropped layers make no garbage.
type chunkPool struct {
	sync.Mutex
	spare [][]uint64
}

func (s *search) fullChunk() int { return max(firstChunk, chunkWords/s.Width) * s.Width }

// newChunk returns storage for firstChunk keys, doubled so many times.
func (s *search) newChunk(doublings int) []uint64 {
	words := min(firstChunk*s.Width<<min(doublings, 16), s.fullChunk())
	if words == s.fullChunk() {
		s.chunks.Lock()
		defer s.chunks.Unlock()
		if n := len(s.chunks.spare); n > 0 {
			chunk := s.chunks.spare[n-1]
			s.chunks.spare = s.chunks.spare[:n-1]
			return chunk[:0]
		}
	}
	return memory.Borrow(s.budget, words)[:0]
}

// freeChunk is never called while workers run.
func (s *search) freeChunk(chunk []uint64) {
	if cap(chunk) == s.fullChunk() {
		s.chunks.spare = append(s.chunks.spare, chunk)
	} else {
		memory.Return(s.budget, chunk)
	}
}

func sortKeys(keys []uint64, width int) {
	if width == 1 {
		slices.Sort(keys)
	} else {
		sort.Sort(wideKeys{keys, width})
	}
}

type wideKeys struct {
	words []uint64
	width int
}

func (k wideKeys) at(i int) []uint64  { return k.words[i*k.width : (i+1)*k.width] }
func (k wideKeys) Len() int           { return len(k.words) / k.width }
func (k wideKeys) Less(i, j int) bool { return slices.Compare(k.at(i), k.at(j)) < 0 }
func (k wideKeys) Swap(i, j int) {
	a, b := k.at(i), k.at(j)
	for word := range a {
		a[word], b[word] = b[word], a[word]
	}
}
