package external

import (
	"slices"
	"sort"

	"github.com/fewest/fewest/internal/search/kernel"
)

// A span is some blocks of a run that have one path cost.
type span struct {
	*run
	pathCost kernel.PathCost
	from, to int
}

// spanFrom returns all the blocks of the least path cost that is not below p.
func (r *run) spanFrom(p kernel.PathCost) (span, bool) {
	if r.Blocks == 0 || r.Last.Compare(p) < 0 {
		return span{}, false
	}
	if r.hasOnePathCost() {
		return span{r, r.First.PathCost, 0, r.Blocks}, true
	}
	rd := r.open()
	defer rd.close()
	from := sort.Search(r.Blocks, func(i int) bool { return rd.pathCostAt(i).Compare(p) >= 0 })
	rd.expect(from < r.Blocks)
	return rd.spanAt(from), true
}

// spanBelow returns all the blocks of the greatest path cost below p, of which there must be some.
func (r *run) spanBelow(p kernel.PathCost) span {
	rd := r.open()
	defer rd.close()
	below := r.Last.PathCost
	if below.Compare(p) >= 0 {
		below = rd.pathCostAt(max(0, sort.Search(r.Blocks, func(i int) bool { return rd.pathCostAt(i).Compare(p) >= 0 })-1))
	}
	found, _ := r.spanFrom(below)
	return found
}

// spanAt returns the blocks from one on that have its path cost.
func (rd *reader) spanAt(from int) span {
	p := rd.pathCostAt(from)
	return span{rd.run, p, from, gallop(from+1, rd.Blocks, func(i int) bool { return rd.pathCostAt(i) != p })}
}

// gallop is a binary search that is quick where the answer is near lo.
func gallop(lo, hi int, past func(int) bool) int {
	for step := 1; lo+step <= hi; step *= 2 {
		if past(lo + step - 1) {
			hi = lo + step - 1
			break
		}
		lo += step
	}
	return lo + sort.Search(hi-lo, func(i int) bool { return past(lo + i) })
}

// seek returns the block among some that would hold a key.
func (rd *reader) seek(from, to int, key []uint64) int {
	first := make([]uint64, 0, len(key))
	return gallop(from+1, to, func(i int) bool { return slices.Compare(rd.block(i).appendFirst(first, len(key)), key) > 0 }) - 1
}

// A stretch is the keys from lo up to, but not including, hi. Nil is no bound.
type stretch struct{ lo, hi []uint64 }

// misses reports whether it is plain without reading that the span has no key from lo to hi.
func (s span) misses(lo, hi []uint64) bool {
	return s.pathCost == s.Last.PathCost && slices.Compare(s.Last.Key, lo) < 0 ||
		s.pathCost == s.First.PathCost && hi != nil && slices.Compare(s.First.Key, hi) > 0
}

// within returns the blocks of spans that may have keys in a stretch.
func within(spans []span, keys stretch) (kept []span) {
	if keys.lo == nil && keys.hi == nil {
		return spans
	}
	for _, s := range spans {
		if !s.misses(keys.lo, keys.hi) {
			kept = append(kept, s.within(keys))
		}
	}
	return kept
}

func (s span) within(keys stretch) span {
	rd := s.open()
	defer rd.close()
	if keys.lo != nil {
		s.from = rd.seek(s.from, s.to, keys.lo)
	}
	if keys.hi != nil {
		s.to = rd.seek(s.from, s.to, keys.hi) + 1
	}
	return s
}

// each passes on the keys a block at a time, until use returns false. It reports whether it reached the end.
func (s span) each(scratch *[]uint64, use func(keys []uint64) bool) bool {
	rd := s.open()
	defer rd.close()
	for i := s.from; i < s.to; i++ {
		if *scratch = rd.appendKeys((*scratch)[:0], i); !use(*scratch) {
			return false
		}
	}
	return true
}

// statesIn counts the keys of spans. Every block of a path cost is full but its last.
func statesIn(spans []span) (states uint64) {
	for _, s := range spans {
		if s.to-s.from == s.Blocks {
			states += s.States
			continue
		}
		rd := s.open()
		_, last, _ := rd.block(s.to - 1).head()
		states += last + uint64(s.to-s.from-1)*uint64(blockKeys(s.width()))
		rd.close()
	}
	return states
}

func blocksIn(spans []span) (blocks int) {
	for _, s := range spans {
		blocks += s.to - s.from
	}
	return blocks
}

// shareOf returns one of some nearly equal parts of spans.
func shareOf(spans []span, part, parts int) (some []span) {
	total := blocksIn(spans)
	from, to := total*part/parts, total*(part+1)/parts
	for _, s := range spans {
		length := s.to - s.from
		if from < min(to, length) && to > 0 {
			some = append(some, span{s.run, s.pathCost, s.from + max(from, 0), s.from + min(to, length)})
		}
		from, to = from-length, to-length
	}
	return some
}

// sample passes on up to n blocks from all over spans.
func sample(spans []span, n int, use func(rd *reader, block int)) {
	total, taken, passed := blocksIn(spans), 0, 0
	n = min(n, total)
	for _, s := range spans {
		rd := s.open()
		for ; taken < n; taken++ {
			// An even stride could fall on the same stretch of each run.
			from, to := total*taken/n, total*(taken+1)/n
			at := s.from + from + int(uint64(taken)*0x9e3779b97f4a7c15>>33)%(to-from) - passed
			if at >= s.to {
				break
			}
			use(rd, at)
		}
		rd.close()
		passed += s.to - s.from
	}
}

const samplesPerCut = 64

// cuts returns rising keys inside a stretch, which cut spans into about so many equal parts.
func cuts(spans []span, inside stretch, parts int) (keys [][]uint64) {
	if parts < 2 {
		return nil
	}
	var firsts [][]uint64
	sample(spans, samplesPerCut*parts, func(rd *reader, i int) {
		key := rd.block(i).appendFirst(nil, rd.width())
		if slices.Compare(key, inside.lo) > 0 && (inside.hi == nil || slices.Compare(key, inside.hi) < 0) {
			firsts = append(firsts, key)
		}
	})
	slices.SortFunc(firsts, slices.Compare)
	for part := 1; part < parts && len(firsts) > 0; part++ {
		keys = append(keys, firsts[len(firsts)*part/parts])
	}
	return slices.CompactFunc(keys, slices.Equal)
}

// piece returns one of the stretches that some cuts make of s.
func (s stretch) piece(cuts [][]uint64, i int) stretch {
	if i > 0 {
		s.lo = cuts[i-1]
	}
	if i < len(cuts) {
		s.hi = cuts[i]
	}
	return s
}

// trim returns those of some rising keys that are in the stretch.
func (s stretch) trim(keys []uint64, width int) []uint64 {
	if len(keys) > 0 && s.hi != nil && slices.Compare(keys[len(keys)-width:], s.hi) >= 0 {
		keys = keys[:wordsBelow(keys, s.hi)]
	}
	if len(keys) > 0 && slices.Compare(keys[:width], s.lo) < 0 {
		keys = keys[wordsBelow(keys, s.lo):]
	}
	return keys
}

// wordsBelow returns where a key belongs among rising ones.
func wordsBelow(keys, key []uint64) int {
	width := len(key)
	return width * sort.Search(len(keys)/width, func(i int) bool { return slices.Compare(keys[i*width:][:width], key) >= 0 })
}
