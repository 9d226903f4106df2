package visited

import (
	"errors"
	"slices"
	"strconv"
	"sync"
	"testing"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

func formOf(s *Set) string {
	switch {
	case s.bits != nil:
		return "bitmap"
	case s.strips != nil:
		return "strips"
	case s.shards != nil:
		return "shards"
	case s.bloom != nil:
		return "bloom"
	}
	return "table"
}

// addLayer shares keys among writers, and returns those that they call new.
func addLayer(s *Set, keys []uint64, writers int) []uint64 {
	s.Tune(0, writers > 1 && len(keys) > 100*s.width)
	if !s.IsShareable() {
		writers = 1
	}
	fresh := make([][]uint64, writers)
	var group sync.WaitGroup
	for i := range fresh {
		group.Go(func() {
			writer := s.Writer()
			// Every writer is given every key, so that they race for each.
			for batch := range slices.Chunk(keys, (300+i)*s.width) {
				fresh[i] = writer.Add(fresh[i], batch, writers > 1)
			}
			fresh[i] = writer.Flush(fresh[i])
		})
	}
	group.Wait()
	return slices.Concat(fresh...)
}

func TestSetAgreesWithAMap(t *testing.T) {
	for _, c := range []struct {
		name          string
		space         kernel.Space
		keys, writers int
		forms         []string // that it goes through
	}{
		{"one word", kernel.Space{Width: 1}, 100_000, 1, []string{"bloom", "table"}},
		{"wide", kernel.Space{Width: 3}, 20_000, 1, []string{"bloom", "table"}},
		{"few ranks", kernel.Space{Width: 1, Size: smallSize}, 5000, 1, []string{"bitmap"}},
		{"more ranks", kernel.Space{Width: 1, Size: smallSize + 1}, 5000, 1, []string{"bloom", "bitmap"}},
		{"numbered", kernel.Space{Width: 1, Size: 1 << 20, Numbered: true}, 5000, 1, []string{"bitmap"}},
		{"one word, shared", kernel.Space{Width: 1}, 30_000, 4, []string{"bloom", "shards"}},
		{"wide, shared", kernel.Space{Width: 3}, 20_000, 4, []string{"bloom", "shards"}},
		{"too wide to hold back", kernel.Space{Width: heldWords + 1}, 600, 2, []string{"bloom", "shards"}},
		{"ranks, shared", kernel.Space{Width: 1, Size: 1 << 22}, 30_000, 4, []string{"bloom", "shards", "bitmap"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			random, width := seeded(), c.space.Width
			layer := randomKeys(random, c.space, 3)
			set, plain := NewSet(lend(t, 0), &c.space, layer), newPlainSet(width)
			defer set.Free()
			plain.add(layer)
			all, forms := layer, []string{formOf(set)}
			agree := func(keys []uint64) {
				t.Helper()
				keys = slices.Concat(keys, randomKeys(random, c.space, 100), extremes(c.space))
				wantSame(t, "members of a "+formOf(set), set.Members(nil, keys), plain.members(keys))
			}
			for n := 1; len(all) < c.keys*width; n += 1 + n/3 {
				agree(layer)
				layer = slices.Concat(randomKeys(random, c.space, n), layer[:len(layer)/width/8*width])
				if n > 20 {
					layer = append(layer, extremes(c.space)...)
				}
				wantSame(t, "new keys", sorted(addLayer(set, layer, c.writers), width), sorted(plain.add(layer), width))
				all, forms = append(all, layer...), append(forms, formOf(set))
			}
			set.Tune(0, false)
			agree(all)
			wantSame(t, "forms", slices.Compact(append(forms, formOf(set))), c.forms)
			if set.bits == nil && set.Hashed() != uint64(len(plain.numbers)) {
				t.Errorf("counts %d keys of %d", set.Hashed(), len(plain.numbers))
			}

			set.Empty()
			clear(plain.numbers)
			agree(layer)
			set.Insert(layer)
			plain.add(layer)
			agree(layer)
		})
	}
}

func TestStripsAgreeWithAMapWhileKeysCrowdInAWindow(t *testing.T) {
	for _, c := range []struct{ width, word, shift, writers int }{{2, 0, 0, 1}, {3, 1, 17, 3}, {2, 1, 64 - windowBits, 1}} {
		random, space := seeded(), kernel.Space{Width: c.width}
		set, plain := NewSet(lend(t, 0), &space, nil), newPlainSet(c.width)
		var all []uint64
		grow := func(rests, each int) {
			var layer []uint64
			for key := range slices.Chunk(append(randomKeys(random, space, rests), extremes(space)...), c.width) {
				for range each {
					key[c.word] ^= random.Uint64N(windowMask+1) << c.shift
					layer = append(layer, key...)
				}
			}
			wantSame(t, "members", set.Members(nil, layer), plain.members(layer))
			wantSame(t, "new keys", sorted(addLayer(set, layer, c.writers), c.width), sorted(plain.add(layer), c.width))
			all = append(all, layer...)
			set.Tune(0, false)
			wantSame(t, "members", set.Members(nil, all), all)
		}
		grow(700, 20)
		if grow(200, 20); formOf(set) != "strips" || !set.Has(all[:c.width]) || set.Hashed() != uint64(len(plain.numbers)) {
			t.Errorf("%+v: a %s of %d keys, want strips of %d", c, formOf(set), set.Hashed(), len(plain.numbers))
		}
		if grow(9000, 1); formOf(set) == "strips" {
			t.Errorf("%+v: sparse strips are kept", c)
		}
		set.Free()
	}
}

func TestSetPartsKeysThatShareAHash(t *testing.T) {
	keys := collidingKeys(t)
	set := NewSet(lend(t, 0), &kernel.Space{Width: 2}, keys[:2])
	defer set.Free()
	wantSame(t, "members", set.Members(nil, keys), keys[:2])
	wantSame(t, "new keys", set.AddInOrder(nil, slices.Repeat(keys, 2)), keys[2:])
}

func TestWhenASetEarnsABitmap(t *testing.T) {
	const size, bytes = 1 << 24, 1 << 21
	for _, c := range []struct {
		frontier uint64
		limit    int64
		want     bool
	}{
		{size/earlyShare - 1, 0, false},
		{size / earlyShare, 3 * bytes, true},
		{size / earlyShare, 3*bytes - 1, false},
		{size/lateShare - 1, bytes, false},
		{size / lateShare, bytes, true},
		{size / lateShare, bytes - 1, false},
	} {
		set := NewSet(lend(t, c.limit), &kernel.Space{Width: 1, Size: size}, nil)
		if set.Tune(c.frontier, false); (set.Bitmap() != nil) != c.want {
			t.Errorf("%+v: the set is a %s", c, formOf(set))
		}
		set.Free()
	}
}

func TestAFullSetHaltsAndCanBeFreed(t *testing.T) {
	for _, shared := range []bool{false, true} {
		space := kernel.Space{Width: 2}
		set := NewSet(lend(t, 1<<19), &space, nil)
		set.Tune(0, shared)
		if err := halt.Catch(func() { set.Insert(randomKeys(seeded(), space, 50_000)) }); !errors.Is(err, memory.ErrFull) {
			t.Errorf("a full %s gives %v", formOf(set), err)
		}
		set.Free()
	}
}

func TestSetIsSplitWhenGrowingWholeWouldTakeTooMuch(t *testing.T) {
	keys, set := make([]uint64, tightWords+8), NewSet(lend(t, 8<<20), &kernel.Space{Width: 2}, nil)
	defer set.Free()
	for i := range keys {
		keys[i] = uint64(i)
	}
	set.Insert(keys[8:])
	set.Tune(1, false)
	wantSame(t, "new keys", set.AddInOrder(nil, keys[:200]), keys[:8])
	if form := formOf(set); form != "shards" || len(set.Members(nil, keys)) != len(keys) {
		t.Errorf("the set is a %s of %d keys", form, set.Hashed())
	}
}

func TestSparseRanksEarnNoLargeBitmap(t *testing.T) {
	space := kernel.Space{Width: 1, Size: mediumSize}
	set := NewSet(lend(t, 0), &space, nil)
	defer set.Free()
	if set.Tune(mediumSize/earlyShare, false); set.Bitmap() != nil {
		t.Errorf("took %d bytes for each key", earlyShare/8)
	}
}

func TestAssemblyProbeAgreesWithThePlainOne(t *testing.T) {
	if !searchesLines {
		t.Skip("this processor has only the plain probe")
	}
	random := seeded()
	// Small tables are filled almost to the brim, so that probes cross lines and wrap round.
	for range 200 {
		slots := leastSlots << random.IntN(3)
		set := table{words: make([]uint64, slots)}
		keys := []uint64{1, 1 << 63, 0, 1<<64 - 1}
		for len(keys) < slots {
			keys = append(keys, 1+random.Uint64N(uint64(4*slots))<<(32*random.IntN(2)))
		}
		for batch := range slices.Chunk(slices.Repeat(keys, 2), 1+random.IntN(addGroup)) {
			homes := make([]int, addGroup+lookAhead)
			for _, mask := range []uint64{tagMask, allBits} {
				var wanted []uint64
				var one, want []int
				for i, key := range batch {
					homes[i], wanted = set.homeOfWord(key), append(wanted, key&mask)
					one, want = append(one, find(set.words, key&mask, mask, homes[i])), append(want, findPlainly(set.words, key&mask, mask, homes[i]))
				}
				findAll(set.words, wanted, mask, homes)
				wantSame(t, "slots of a batch", homes[:len(batch)], want)
				wantSame(t, "slots of lone keys", one, want)
			}
			settle(set.words, batch, homes, make([]uint64, len(batch)))
		}
	}
}

// Each layer of a search meets as many new keys as recent ones.
func BenchmarkAdd(b *testing.B) {
	const layer, states = 600, 1 << 20
	for _, width := range []int{1, 2, 4} {
		b.Run(strconv.Itoa(width), func(b *testing.B) {
			random, keys, fresh := seeded(), []uint64(nil), []uint64(nil)
			for i := range 2 * states {
				keys = append(append(keys, make([]uint64, width-1)...), uint64(i/2-i%2*random.IntN(2*layer)))
			}
			for b.Loop() {
				set := NewSet(memory.Limited(0), &kernel.Space{Width: width}, nil)
				for batch := range slices.Chunk(keys, 2*layer*width) {
					fresh = set.Writer().Add(fresh[:0], batch, false)
				}
				set.Free()
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/(2*states), "ns/key")
		})
	}
}
