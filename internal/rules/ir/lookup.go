package ir

import (
	"encoding/binary"
	"math/bits"
	"slices"

	"github.com/fewest/fewest/internal/rules/prog"
)

// Lookup returns table[index]. Where index is outside it, it returns any entry.
func (b *Builder) Lookup(table []int64, index *Node) *Node {
	index = b.Clamp(index, 0, int64(len(table))-1)
	if index.Lo == index.Hi {
		return b.Const(table[index.Lo])
	}
	b.entries += len(table)
	table = table[:index.Hi+1]
	if n := b.line(index, table[index.Lo:]); n != nil {
		return n
	}
	if inner, ok := traced(index); ok {
		for i, at := range inner.table {
			inner.table[i] = table[min(max(at, index.Lo), index.Hi)]
		}
		return b.Lookup(inner.table, inner.index)
	}
	if n := b.bitField(index, table[index.Lo:]); n != nil {
		return n
	}
	return b.stored(index, table)
}

func (b *Builder) stored(index *Node, table []int64) *Node {
	var name []byte
	for _, value := range table {
		name = binary.AppendVarint(name, value)
	}
	if _, known := b.tables[string(name)]; !known {
		b.tables[string(name)] = int64(len(b.tables))
	}
	return b.intern(Node{
		Op: Lookup, Args: [3]*Node{index}, Value: b.tables[string(name)], Table: table, Range: prog.Range{Lo: slices.Min(table), Hi: slices.Max(table)},
	})
}

func isSmall(values []int64) bool { return slices.Min(values) >= -1<<30 && slices.Max(values) <= 1<<30 }

// line avoids reading memory where the values that index reaches are evenly spaced. Otherwise it returns nil.
func (b *Builder) line(index *Node, reached []int64) *Node {
	if len(reached) <= 2 {
		return b.Select(b.With(Sub, index, index.Lo), b.Const(reached[len(reached)-1]), b.Const(reached[0]))
	}
	step := reached[1] - reached[0]
	for i, value := range reached {
		if value != reached[0]+int64(i)*step {
			return nil
		}
	}
	if !isSmall(reached) {
		return nil
	}
	return b.MulAdd(index, step, b.Const(reached[0]-index.Lo*step))
}

// bitField does so where their bits fit in a constant.
func (b *Builder) bitField(index *Node, reached []int64) *Node {
	lo, hi := slices.Min(reached), slices.Max(reached)
	size := bits.Len64(uint64(hi - lo))
	if !isSmall(reached) || size*len(reached) > 31 {
		return nil
	}
	packed := int64(0)
	for i, value := range reached {
		packed |= (value - lo) << (size * i)
	}
	shift := b.MulAdd(index, int64(size), b.Const(-index.Lo*int64(size)))
	return b.With(Add, b.With(Min, b.With(And, b.Do(Shr, b.Const(packed), shift), 1<<size-1), hi-lo), lo)
}
