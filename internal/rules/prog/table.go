package prog

import (
	"hash/maphash"
	"slices"
	"unsafe"
)

// Tables keeps one table for each content, for any number of builders.
type Tables struct {
	seed     maphash.Seed
	byHash   map[uint64][]*Table
	composed map[[2]*Table]*Table
}

// NewTables returns an empty store.
func NewTables() *Tables {
	return &Tables{maphash.MakeSeed(), map[uint64][]*Table{}, map[[2]*Table]*Table{}}
}

// Of returns the table of some values, of which there must be one at least.
func (ts *Tables) Of(values []int64) *Table {
	hash := maphash.Bytes(ts.seed, unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 8*len(values)))
	for _, t := range ts.byHash[hash] {
		if slices.Equal(t.Values, values) {
			return t
		}
	}
	t := &Table{values, Range{slices.Min(values), slices.Max(values)}}
	ts.byHash[hash] = append(ts.byHash[hash], t)
	return t
}

// near returns the entry that is nearest to an index.
func (t *Table) near(i int64) int64 { return t.Values[min(max(i, 0), int64(len(t.Values)-1))] }

// after returns the table that looks in first and then in t.
func (ts *Tables) after(t, first *Table) *Table {
	both := ts.composed[[2]*Table{t, first}]
	if both == nil {
		values := make([]int64, len(first.Values))
		for i, at := range first.Values {
			values[i] = t.near(at)
		}
		both = ts.Of(values)
		ts.composed[[2]*Table{t, first}] = both
	}
	return both
}

// Tables up to this long are looked through for a pattern at each use.
const shortTable = 64

// Two lookups become one, unless that makes a longer table than this of a short one.
const longestComposed = 1 << 10

// Lookup returns an entry of a table. The index must be within it.
func (b *Builder) Lookup(t *Table, index Reg) Reg {
	within := b.Range(index).Meet(Range{0, int64(len(t.Values) - 1)})
	if within.Lo >= within.Hi {
		return b.Const(t.Values[min(within.Lo, int64(len(t.Values)-1))])
	}
	r := t.Range
	if some := t.Values[within.Lo : within.Hi+1]; len(some) <= shortTable {
		step, even := some[1]-some[0], true
		for i := range some[1:] {
			even = even && some[i+1]-some[i] == step
		}
		if r = (Range{slices.Min(some), slices.Max(some)}); even && r.Within(-1<<31, 1<<31) {
			entry := b.With(Add, b.With(Mul, index, step), some[0]-step*within.Lo)
			b.Narrow(entry, r)
			return entry
		}
	}
	if def := b.regs[index].expression; def.op == Lookup && len(def.table.Values) <= max(longestComposed, len(t.Values)) {
		t, index = b.tables.after(t, def.table), def.a
	}
	return b.compute(expression{op: Lookup, a: index, table: t}, r)
}
