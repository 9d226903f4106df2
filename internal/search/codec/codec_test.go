package codec

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/memory"
)

// A form is what a codec says of its keys.
type form struct {
	width    int
	size     uint64
	numbered bool
}

// roundTrip checks that states come back as they were, and share a key just when they are equal.
func roundTrip[S comparable](t *testing.T, c Codec[S], want form, states ...S) {
	t.Helper()
	space := kernel.Space{Concurrent: true}
	c.Describe(&space)
	if got := (form{space.Width, space.Size, space.Numbered}); got != want || space.Concurrent == want.numbered {
		t.Fatalf("%T: got %+v, concurrent %v; want %+v", states, got, space.Concurrent, want)
	}
	// Callers use their buffers again, so this one has a word to keep and rubbish after it.
	keys := c.Encode(slices.Repeat([]uint64{math.MaxUint64}, 1+len(states)*want.width)[:1], states)
	if keys[0] != math.MaxUint64 {
		t.Fatalf("%T: Encode does not append", states)
	}
	keys = keys[1:]
	if got := c.Decode([]S{states[0]}, keys); got[0] != states[0] || !slices.Equal(got[1:], states) {
		t.Fatalf("%T: %v came back as %v", states, states, got[1:])
	}
	first := map[S][]uint64{}
	for i, state := range states {
		key := keys[i*want.width:][:want.width]
		if first[state] == nil {
			first[state] = key
		}
		if found, ok := c.Lookup(state); !ok || !slices.Equal(found, key) || !slices.Equal(first[state], key) {
			t.Fatalf("%#v has the keys %x and %x, and Lookup gives %x, %v", state, first[state], key, found, ok)
		}
	}
}

func codecFor[S comparable]() Codec[S] { return For[S](memory.Limited(0)) }

func asBytes[S comparable](t *testing.T, width int, states ...S) {
	t.Helper()
	roundTrip(t, codecFor[S](), form{width: width}, states...)
}

func asNumbers[S comparable](t *testing.T, states ...S) {
	t.Helper()
	roundTrip(t, codecFor[S](), form{width: 1, numbered: true}, states...)
}

// some returns states made from seeded random numbers, some of them twice.
func some[S any](state func(n int64) S) (states []S) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		states = append(states, state(int64(random.Uint64())>>random.IntN(64)))
	}
	return states
}

type padded struct {
	small int8
	large int64
	on    bool
}

func TestIntegersAndBooleansAreTheirOwnKeys(t *testing.T) {
	type nested struct {
		inner [2]padded
		last  uint16
	}
	asBytes(t, 1, struct{}{}, struct{}{})
	asBytes(t, 1, true, false, true)
	asBytes[int8](t, 1, 0, -1, math.MinInt8, math.MaxInt8)
	asBytes[int64](t, 1, 0, -1, math.MinInt64, math.MaxInt64)
	asBytes[uint64](t, 1, 0, 1, math.MaxUint64)
	asBytes(t, 2, some(func(n int64) [9]byte { return [9]byte{0: byte(n), 8: byte(n >> 8)} })...)
	asBytes(t, 2, some(func(n int64) [4]int32 { return [4]int32{int32(n), -1, 0, int32(n >> 32)} })...)
	asBytes(t, 3, some(func(n int64) padded { return padded{int8(n), n >> 8, n < 0} })...)
	asBytes(t, 7, some(func(n int64) nested { return nested{[2]padded{{on: n < 0}, {large: n}}, uint16(n)} })...)
}

func TestBytesThatEqualityIgnoresAreNoPartOfAKey(t *testing.T) {
	type blank struct{ kept, _ uint32 }
	blanks, pads := make([]blank, 2), make([]padded, 2)
	bytesOf(blanks)[4], bytesOf(pads)[1], bytesOf(pads)[23] = 0xff, 0xff, 0xff
	blanks[0].kept, blanks[1].kept = 7, 7
	asBytes(t, 1, blanks...)
	asBytes(t, 3, pads...)
}

func TestOtherStatesAreNumbered(t *testing.T) {
	type named struct {
		name [1]string
		n    int8
	}
	asNumbers(t, "", "ab", strings.ToLower("AB"))
	asNumbers(t, 0, math.Copysign(0, -1), 1.5, math.Inf(1))
	asNumbers(t, nil, new(1), new(1))
	asNumbers[any](t, nil, 1, int8(1), "1", padded{on: true}, 1)
	asNumbers(t, some(func(n int64) named { return named{[1]string{strconv.FormatInt(n, 10)}, int8(n)} })...)
}

func TestLookupStoresNothing(t *testing.T) {
	c := codecFor[string]()
	for i, state := range []string{"a", "b"} {
		if _, ok := c.Lookup(state); ok {
			t.Errorf("found %q before it was met", state)
		}
		c.Lookup("never met")
		if key := c.Encode(nil, []string{state}); key[0] != uint64(i) {
			t.Errorf("%q has the number %d, want %d", state, key[0], i)
		}
	}
}

func TestWhatAStateKeepsAliveIsCounted(t *testing.T) {
	type holder struct {
		text string
		box  any
	}
	long := strings.Repeat("x", 1600)
	for i, c := range []struct {
		state holder
		bytes int64
	}{
		{holder{text: long}, 1600},
		{holder{box: long}, 16 + 1600},
		{holder{box: [2]holder{{text: long}, {text: "x"}}}, 64 + 1600 + 16},
		{holder{box: &long}, 0},
	} {
		budget := memory.Limited(0)
		holders := For[holder](budget)
		holders.Encode(nil, []holder{{}})
		before := budget.Room()
		holders.Encode(nil, []holder{c.state, c.state})
		if got := before - budget.Room(); got != c.bytes {
			t.Errorf("state %d takes %d bytes, want %d", i, got, c.bytes)
		}
	}
}

func TestPacked(t *testing.T) {
	type cell struct{ row, column uint64 }
	c := Packed[cell]{
		Pack:   func(c cell) uint64 { return c.row*10 + c.column },
		Unpack: func(key uint64) cell { return cell{key / 10, key % 10} },
		Size:   100,
	}
	roundTrip(t, c, form{width: 1, size: 100}, cell{0, 0}, cell{4, 2}, cell{9, 9})
	for _, outside := range []cell{{10, 0}, {0, 42}} {
		if key, ok := c.Lookup(outside); ok {
			t.Errorf("found %v as %d", outside, key)
		}
	}
	err := halt.Catch(func() { c.Encode(nil, []cell{{10, 0}}) })
	if err == nil || !strings.Contains(err.Error(), "Pack({10 0}) is 100") {
		t.Errorf("a key of Size gives %v", err)
	}
	c.Size = 0
	roundTrip(t, c, form{width: 1}, cell{10, 0}, cell{math.MaxUint64 / 10, 5})
}

func TestOwnRank(t *testing.T) {
	c, ok := Packed[int16]{Pack: func(n int16) uint64 { return uint64(n) }, Size: 1000}.OwnRank([]int16{0, 7})
	if !ok {
		t.Fatal("a conversion is not recognised")
	}
	roundTrip(t, c, form{width: 1, size: 1000}, 0, 7, 256, 999)
	for at, outside := range slices.Repeat([]int16{1000, -1}, 10) {
		_, found := c.Lookup(outside)
		if err := halt.Catch(func() { c.Encode(nil, slices.Insert(make([]int16, 19), at, outside)) }); found || !errors.Is(err, ErrNotOwnRank) {
			t.Errorf("%d: Lookup gives %v, and Encode %v", outside, found, err)
		}
	}
	if _, ok := (Packed[int]{Pack: func(n int) uint64 { return uint64(n / 2) }}).OwnRank([]int{0, 2}); ok {
		t.Error("halving is taken for a conversion")
	}
	if _, ok := (Packed[string]{}).OwnRank(nil); ok {
		t.Error("a string is taken for a rank")
	}
}
