package memory

import (
	"errors"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/fewest/fewest/internal/search/halt"
)

func held(b *Budget) int64 { return b.Limit() - b.Room() }

func wantHeld(t *testing.T, b *Budget, bytes, peak int64) {
	t.Helper()
	if held(b) != bytes || b.Peak() != peak {
		t.Fatalf("holds %d bytes after a peak of %d, want %d and %d", held(b), b.Peak(), bytes, peak)
	}
}

func wantFull(t *testing.T, f func()) {
	t.Helper()
	if err := halt.Catch(f); !errors.Is(err, ErrFull) {
		t.Fatalf("got %v, want ErrFull", err)
	}
}

func TestTakeAndRelease(t *testing.T) {
	b := Limited(100)
	b.Take(60)
	b.Release(20)
	wantHeld(t, b, 40, 60)
	if !b.Fits(60) || b.Fits(61) || b.Fits(math.MaxInt64) {
		t.Error("just 60 more bytes should fit")
	}
	wantFull(t, func() { b.Take(61) })
	wantHeld(t, b, 40, 60)
	b.Take(60)
	b.Release(100)
	wantHeld(t, b, 0, 100)
}

func TestZeroIsNoLimit(t *testing.T) {
	b := Limited(0)
	b.Take(1 << 60)
	wantHeld(t, b, 1<<60, 1<<60)
}

func TestLazyLimitIsAskedLateAndOnce(t *testing.T) {
	asked := 0
	b := Lazy(func() int64 { asked++; return 2 * grantedUnasked })
	if !b.Fits(grantedUnasked) {
		t.Error("the first grant does not fit")
	}
	if b.Take(grantedUnasked); asked != 0 {
		t.Error("a small search asked for the limit")
	}
	b.Take(grantedUnasked)
	wantFull(t, func() { b.Take(1) })
	if asked != 1 {
		t.Errorf("asked %d times", asked)
	}
}

func TestCountingWhatIsHeldElsewhere(t *testing.T) {
	loaded, b := Limited(0), Limited(100)
	loaded.Take(30)
	if b.Assume(loaded); b.Room() != 70 {
		t.Errorf("room for %d after assuming 30", b.Room())
	}
	for _, c := range []struct{ least, room int64 }{{10, 70}, {100, 0}, {101, -1}} {
		if fits := b.AtLeast(c.least); b.Room() != c.room || fits != (c.room >= 0) {
			t.Errorf("AtLeast(%d) = %v with room for %d, want room for %d", c.least, fits, b.Room(), c.room)
		}
	}
}

func TestWorkersShareABudget(t *testing.T) {
	const workers, takes = 4, 10_000
	b := Limited(workers * takes)
	for _, change := range []func(int64){b.Take, b.Release} {
		var group sync.WaitGroup
		for range workers {
			group.Go(func() {
				for range takes {
					change(1)
				}
			})
		}
		group.Wait()
	}
	wantHeld(t, b, 0, workers*takes)
}

func TestTablesAreZeroedAndCounted(t *testing.T) {
	for _, bytes := range []int{0, 24, largeTable - 8, largeTable, hugePage - 8, hugePage, hugePage + 24} {
		checkTable[uint64](t, bytes/8, 8)
		checkTable[[3]int32](t, bytes/12, 12) // which does not divide a page
	}
	wantFull(t, func() { Make[uint64](Limited(79), 10) })
}

func checkTable[T comparable](t *testing.T, n, each int) {
	t.Helper()
	var zero T
	b := Limited(0)
	table := Make[T](b, n)
	if len(table) != n || slices.ContainsFunc(table, func(v T) bool { return v != zero }) {
		t.Fatalf("a table of %d × %T has the wrong length, or is not zeroed", n, zero)
	}
	wantHeld(t, b, int64(n*each), int64(n*each))
	Free(b, table[:0])
	wantHeld(t, b, 0, int64(n*each))
}

func TestFreeLeavesItsNeighboursAlone(t *testing.T) {
	all := slices.Repeat([]byte{1}, largeTable+2)
	Free(Limited(0), all[1:][:largeTable:largeTable])
	if all[0] != 1 || all[len(all)-1] != 1 {
		t.Error("pages outside the table were dropped")
	}
}

func TestShedLeavesTheRestAlone(t *testing.T) {
	const page = hugePage / 8
	all := slices.Repeat([]uint64{1}, 2*page)
	for _, n := range []int{0, page - 1, page + 3} {
		if rest := Shed(all[1:][:n]); len(rest) != n%page || all[0] != 1 || slices.Contains(all[1+n-len(rest):], 0) {
			t.Errorf("of %d words, %d are left, or others were dropped", n, len(rest))
		}
	}
}

func TestAppendAgreesWithTheBuiltIn(t *testing.T) {
	b := Limited(0)
	var got, want []int64
	for i := int64(0); len(want)*8 < 2*hugePage; i++ {
		values := slices.Repeat([]int64{i}, int(i))
		got, want = Append(b, got, values...), append(want, values...)
	}
	if !slices.Equal(got, want) || held(b) != int64(8*cap(got)) {
		t.Errorf("the tables differ, or %d bytes are counted for %d words", held(b), cap(got))
	}
	Free(b, got)
	wantHeld(t, b, 0, b.Peak())
}

// The old table and the new one are held together while it is copied.
func TestGrowthSlowsNearTheLimit(t *testing.T) {
	for _, c := range []struct{ limit, more, want int }{
		{limit: 300, more: 0, want: 100},
		{limit: 300, more: 1, want: 200},
		{limit: 299, more: 1, want: 125},
		{limit: 225, more: 1, want: 125},
		{limit: 250, more: 50, want: 150},
		{limit: 999, more: 500, want: 600},
	} {
		b := Limited(int64(c.limit))
		if got := cap(Grow(b, Make[byte](b, 100), c.more)); got != c.want || held(b) != int64(got) {
			t.Errorf("%+v: grew to %d, holding %d", c, got, held(b))
		}
	}
	b := Limited(200)
	wantFull(t, func() { Grow(b, Make[byte](b, 100), 1) })
	wantHeld(t, b, 100, 100)
}

func TestBorrowedWordsComeBackClean(t *testing.T) {
	b := Limited(0)
	for _, n := range []int{0, 1, 5, 8, 7, 9, 1<<mostSpare - 1, 1 << mostSpare, 1<<mostSpare + 1} {
		for range 5 {
			words := Borrow(b, n)
			if !slices.Equal(words, make([]uint64, n)) || held(b) != int64(8*n) {
				t.Fatalf("%d borrowed words are not zeroed, or count as %d bytes", n, held(b))
			}
			for i := range words {
				words[i] = math.MaxUint64
			}
			Return(b, words)
		}
	}
	wantHeld(t, b, 0, 8*(1<<mostSpare+1))
	wantFull(t, func() { Borrow(Limited(79), 10) })
}
