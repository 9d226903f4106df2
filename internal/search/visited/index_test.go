package visited

import (
	"hash/maphash"
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

func TestIndexAgreesWithAMap(t *testing.T) {
	for _, c := range []struct {
		name   string
		space  kernel.Space
		limit  int64
		direct bool // in the end
	}{
		{"one word", kernel.Space{Width: 1}, 0, false},
		{"wide", kernel.Space{Width: 3}, 0, false},
		{"few ranks", kernel.Space{Width: 1, Size: 50}, 0, true},
		{"many ranks", kernel.Space{Width: 1, Size: 1 << 19}, 0, true},
		{"no room for an array", kernel.Space{Width: 1, Size: 1 << 19}, 1 << 21, false},
		{"sparse ranks", kernel.Space{Width: 1, Size: 1 << 22}, 0, false},
	} {
		t.Run(c.name, func(t *testing.T) {
			random, index, plain := seeded(), NewIndex(lend(t, c.limit), &c.space), newPlainSet(c.space.Width)
			defer index.Free()
			var all []uint64
			for n := 1; n <= cachedWords; n *= 2 {
				keys := append(randomKeys(random, c.space, n), extremes(c.space)...)
				wantSame(t, "Find", index.Find(nil, keys), plain.find(keys))
				all = append(all, plain.add(keys)...)
				wantSame(t, "Add", index.Add([]int32{7}, keys), append([]int32{7}, plain.find(keys)...))
				index.Shed()
			}
			wantSame(t, "Keys", index.Keys(0, index.Len()), all)
			wantSame(t, "Find", index.Find(nil, all), plain.find(all))
			if (index.direct != nil) != c.direct {
				t.Errorf("has an array over all ranks: %v", !c.direct)
			}
		})
	}
}

// collidingKeys returns two keys of two words that have one hash.
func collidingKeys(t *testing.T) []uint64 {
	t.Helper()
	keys := []uint64{0, 0, 1, hashWord(1)<<29 | hashWord(1)>>35}
	if hashKey(keys[:2]) != hashKey(keys[2:]) {
		t.Fatal("the hash has changed, so find two keys that collide")
	}
	return keys
}

// A slot holds only half of a hash, which must never stand in for the key.
func TestIndexPartsKeysThatShareAHash(t *testing.T) {
	keys := collidingKeys(t)
	index := NewIndex(memory.Limited(0), &kernel.Space{Width: 2})
	wantSame(t, "Add", index.Add(nil, slices.Repeat(keys, 2)), []int32{0, 1, 0, 1})
}

func TestSortFromRenumbersOnlyTheTail(t *testing.T) {
	space := kernel.Space{Width: 1, Size: 10_000}
	index, plain := NewIndex(lend(t, 0), &space), newPlainSet(1)
	defer index.Free()
	keys := newPlainSet(1).add(randomKeys(seeded(), space, 1000))
	index.Add(nil, keys)
	index.SortFrom(100)
	slices.Sort(keys[100:])
	plain.add(keys)
	wantSame(t, "Keys", index.Keys(0, index.Len()), keys)
	wantSame(t, "Find", index.Find(nil, keys), plain.find(keys))
}

func hashOf[S comparable](value *S) uint64 { return maphash.Comparable(Seed, *value) }

func TestInternerAgreesWithAMap(t *testing.T) {
	random, interner, plain := seeded(), NewInterner(memory.Limited(0), hashOf[string], nil), newPlainSet(1)
	for n := 1; n <= max(cachedWords, 2*pageValues); n *= 2 {
		keys := randomKeys(random, kernel.Space{Width: 1, Size: 50_000}, n)
		var values []string
		for key := range slices.Chunk(keys, 1) {
			values = append(values, textOf(key))
			want := plain.number(key)
			if got, ok := interner.Find(textOf(key)); ok != (want >= 0) || ok && got != uint64(want) {
				t.Fatalf("Find(%d) = %d, %v; want %d", key, got, ok, want)
			}
		}
		plain.add(keys)
		numbers := interner.Add(nil, values)
		for i, want := range plain.find(keys) {
			if numbers[i] != uint64(want) || interner.Value(numbers[i]) != values[i] {
				t.Fatalf("%q has the number %d, want %d", values[i], numbers[i], want)
			}
		}
	}
}

// Of so many values, some twenty pairs share the half of a hash that a slot holds.
func TestInternerPartsValuesThatShareAHash(t *testing.T) {
	values := make([]uint64, 400_000)
	for i := range values {
		values[i] = uint64(i)
	}
	wantSame(t, "Add", NewInterner(memory.Limited(0), hashOf[uint64], nil).Add(nil, values), values)
}

func TestStringsAgreeWithAMap(t *testing.T) {
	random, set, plain := seeded(), &Strings{Budget: memory.Limited(0)}, map[string]uint64{}
	for n := 0; n <= 4*cachedWords; n = 2*n + 1 {
		text, ends, want := []byte(nil), []int{0}, []uint64(nil)
		for range n {
			s := make([]byte, 2)
			if n > pageValues { // the first page has one length
				s = make([]byte, random.IntN(20))
			}
			for range min(len(s), 2) {
				s[random.IntN(len(s))] = byte(random.IntN(40))
			}
			if _, known := plain[string(s)]; !known {
				plain[string(s)] = uint64(len(plain))
			}
			text, ends, want = append(text, s...), append(ends, len(text)+len(s)), append(want, plain[string(s)])
		}
		wantSame(t, "Add", set.Add(nil, text, ends), want)
	}
	for s, want := range plain {
		_, strange := set.Find([]byte(s + "four"))
		if got, ok := set.Find([]byte(s)); !ok || strange || got != want || string(set.At(got)) != s {
			t.Fatalf("Find(%q) = %d, %v; want %d", s, got, ok, want)
		}
	}
}
