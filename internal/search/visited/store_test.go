package visited

import (
	"slices"
	"testing"

	"github.com/fewest/fewest/internal/search/kernel"
)

func TestStoreAgreesWithAMap(t *testing.T) {
	if testing.Short() {
		t.Skip("it shares no work between cores")
	}
	for _, space := range []kernel.Space{{Width: 1}, {Width: 3}, {Width: 1, Size: 50}, {Width: 1, Size: 1<<17 - 9}, {Width: 1, Size: 1 << 40}} {
		for _, sharded := range []bool{false, true} {
			random, plain, store := seeded(), newPlainSet(space.Width), NewStore(lend(t, 0), &space, int64(-1))
			if sharded {
				store = NewStoreShard(lend(t, 0), &space, int64(-1))
			}
			var all []uint64
			for n := 1; n <= 2*cachedWords; n *= 2 {
				var keys []uint64
				for key := range slices.Chunk(append(randomKeys(random, space, n), extremes(space)...), space.Width) {
					if !sharded || ShardOf(key) == ShardOf(extremes(space)[:space.Width]) {
						keys = append(keys, key...)
					}
				}
				wantSame(t, "Find", store.Find(nil, keys), plain.find(keys))
				known := store.Len()
				all = append(all, plain.add(keys)...)
				wantSame(t, "Add", store.Add([]int32{7}, keys), append([]int32{7}, plain.find(keys)...))
				for number := known; number < store.Len(); number++ {
					*store.Value(int32(number)) += int64(number)
				}
			}
			for number := range store.Len() {
				key, value := store.Key(int32(number)), *store.Value(int32(number))
				if !slices.Equal(key, all[number*space.Width:][:space.Width]) || value != int64(number-1) {
					t.Fatalf("%+v: number %d has %v and %d", space, number, key, value)
				}
			}
			wantSame(t, "Find", store.Find(nil, all), plain.find(all))
			store.Free()
		}
	}
}
