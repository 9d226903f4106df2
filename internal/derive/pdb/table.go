package pdb

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/fewest/fewest/internal/base/cache"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

// A table has the least cost from each state of a projection to a goal.
type table struct {
	*projection
	outlined *projection // if not nil, it is filled by outline from this
	costs    []uint16
}

const (
	deadEnd = math.MaxUint16
	// States are expanded this many at a time, so that their cache misses overlap.
	batchStates = 256
	// A table with fewer entries is made sooner than it is found on the disk.
	leastCached = 1 << 20
)

// obtain reads the table from the disk, or else fills it.
func (t *table) obtain(ctx context.Context, budget *memory.Budget) {
	t.costs = memory.Make[uint16](budget, t.size)
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&t.costs[0])), 2*t.size)
	if t.size < leastCached {
		t.build(ctx, budget)
	} else if name := t.name(); !cache.Read(name, bytes) {
		t.build(ctx, budget)
		cache.Write(name, bytes)
	}
}

func (t *table) build(ctx context.Context, budget *memory.Budget) {
	if t.outlined != nil {
		fillByOutline(ctx, budget, t.outlined, t.costs)
	} else {
		t.fill(ctx, budget, t.costs)
	}
}

// name has a digest of all that the table depends on. Its version must change whenever the layout of a table does.
func (t *table) name() string {
	j, hash := cmp.Or(t.outlined, t.projection), sha256.New()
	fmt.Fprintln(hash, t.size, t.outlined != nil, j.values, j.goals, j.dearest, binary.NativeEndian.Uint16([]byte{0, 1}))
	for _, terms := range j.moves {
		_ = binary.Write(hash, binary.LittleEndian, terms) // a hash takes anything
	}
	return fmt.Sprintf("pattern-%x.v1", hash.Sum(nil)[:16])
}

// A filler is Dijkstra's search back from the goals, with a ring of buckets for its queue (Dial, 1969).
type filler struct {
	table
	budget  *memory.Budget
	buckets [][]uint32

	chunks []digits
	found  []uint64
}

// Digits are some of a rank's, which are looked up together.
type digits struct {
	radix uint32
	// By their value: the sum of their terms for each move, and as bits the moves that they allow and those that might change them.
	terms, allows, changes []uint64
}

// fill returns how many moves it has tried.
func (j *projection) fill(ctx context.Context, budget *memory.Budget, costs []uint16) (tried int) {
	f := &filler{table: table{projection: j, costs: costs}, budget: budget, buckets: make([][]uint32, j.dearest+1)}
	defer func() {
		for _, bucket := range f.buckets {
			memory.Free(budget, bucket)
		}
	}()
	unreach(costs)
	f.index()
	j.eachGoal(func(rank uint32) {
		if costs[rank] != 0 {
			costs[rank], f.buckets[0] = 0, memory.Append(budget, f.buckets[0], rank)
		}
	})
	for cost, idle := 0, 0; idle < len(f.buckets); cost++ {
		if cost+len(f.buckets) >= deadEnd { // what is left costs no less
			for i := range costs {
				costs[i] = min(costs[i], uint16(cost))
			}
			return tried
		}
		bucket := &f.buckets[cost%len(f.buckets)]
		if idle++; len(*bucket) > 0 {
			idle = 0
		}
		for at := 0; at < len(*bucket); {
			check(ctx)
			batch := (*bucket)[at:min(at+batchStates, len(*bucket))]
			at += len(batch)
			f.expand(batch, cost)
			f.relax(cost)
			tried += len(f.found)
		}
		*bucket = (*bucket)[:0]
	}
	return tried
}

// index joins digits for as long as their terms stay few beside the table, and fit a cache.
func (f *filler) index() {
	const mostTerms = 1 << 14
	moves, words := len(f.moves), (len(f.moves)+63)/64
	for first, end := 0, 0; first < len(f.values); first = end {
		radix := f.values[first].Len()
		for end = first + 1; end < len(f.values) && radix*f.values[end].Len()*moves <= min(mostTerms, f.size/4); end++ {
			radix *= f.values[end].Len()
		}
		c := digits{uint32(radix), make([]uint64, radix*moves), make([]uint64, radix*words), make([]uint64, radix*words)}
		for value := range radix {
			for move, terms := range f.moves {
				sum, allowed := uint64(0), uint64(1)
				for i, left := first, value; i < end; i++ {
					n := f.firsts[i+1] - f.firsts[i]
					if sum += terms[f.firsts[i]+left%n]; terms[f.firsts[i]+left%n] == barred {
						allowed = 0
					}
					left /= n
				}
				c.terms[value*moves+move] = sum
				if c.allows[value*words+move/64] |= allowed << (move % 64); uint32(sum) != uint32(value)*f.weights[first] {
					c.changes[value*words+move/64] |= 1 << (move % 64)
				}
			}
		}
		f.chunks = append(f.chunks, c)
	}
}

// expand finds the moves from those of some states that still have a cost.
func (f *filler) expand(ranks []uint32, cost int) {
	var (
		values [mostVariables]int
		rows   [mostVariables][]uint64
	)
	n := 0
	for _, rank := range ranks {
		ranks[n] = rank
		n += int(uint64((int(f.costs[rank])^cost)-1) >> 63)
	}
	found, moves, words := slices.Grow(f.found[:0], n*len(f.moves)), len(f.moves), (len(f.moves)+63)/64
	for _, rank := range ranks[:n] {
		for i := range f.chunks {
			c := &f.chunks[i]
			values[i], rank = int(rank%c.radix), rank/c.radix
			rows[i] = c.terms[values[i]*moves:][:moves]
		}
		for word := range words {
			allowed, changing := ^uint64(0), uint64(0)
			for i := range f.chunks {
				allowed, changing = allowed&f.chunks[i].allows[values[i]*words+word], changing|f.chunks[i].changes[values[i]*words+word]
			}
			for left := allowed & changing; left != 0; left &= left - 1 {
				move, sum := 64*word+bits.TrailingZeros64(left), uint64(0)
				for _, row := range rows[:len(f.chunks)] {
					sum += row[move]
				}
				found = append(found, sum)
			}
		}
	}
	f.found = found
}

func (f *filler) relax(cost int) {
	costs, n := f.costs, 0
	for _, move := range f.found { // most lead to nothing cheaper, and are sifted out with no branch
		f.found[n] = move
		n += int(uint64(cost+int(move>>costShift)-int(costs[uint32(move)])) >> 63)
	}
	for _, move := range f.found[:n] {
		if rank, via := uint32(move), cost+int(move>>costShift); via < int(costs[rank]) {
			bucket := &f.buckets[uint32(via)%uint32(len(f.buckets))]
			costs[rank], *bucket = uint16(via), append(memory.Grow(f.budget, *bucket, 1), rank)
		}
	}
}

// unreach makes each entry a dead end.
func unreach[T uint8 | uint16](costs []T) {
	for n := copy(costs, []T{^T(0)}); n < len(costs); n *= 2 {
		copy(costs[n:], costs[:n])
	}
}

func check(ctx context.Context) {
	if ctx.Err() != nil {
		halt.With(context.Cause(ctx))
	}
}
