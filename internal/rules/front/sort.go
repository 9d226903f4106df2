package front

// A few values that can each be numbered, in order, are sorted as numbers, with no jumps.

import (
	"math/bits"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

const mostRanked = 32

// A ranking numbers some values in their order.
type ranking struct {
	ranks []prog.Reg
	bits  int
	back  func(rank prog.Reg) value
}

// sortRanks is sorted, or reports false.
func (c *compiler) sortRanks(v value) (value, bool) {
	if l, isList := v.(list); !isList || l.flavour == asText || l.virtual == nil && (!l.class.root().isFixed() || l.class.root().item.kind > ofTuple) {
		return nil, false
	}
	items, ok := c.items(v)
	if !ok || len(items) < 2 || len(items) > mostRanked {
		return nil, false
	}
	r := c.rankAll(items)
	if r == nil {
		return nil, false
	}
	for i, rank := range c.sortedValues(r.ranks) {
		r.ranks[i] = c.Const(rank)
	}
	// Merge exchange (Batcher, 1964).
	for p := 1; p < len(items); p *= 2 {
		for k := p; k > 0; k /= 2 {
			for j := k % p; j+k < len(items); j += 2 * k {
				for i := j; i < min(j+k, len(items)-k); i++ {
					if a, b := r.ranks[i], r.ranks[i+k]; i/(2*p) == (i+k)/(2*p) {
						r.ranks[i], r.ranks[i+k] = c.Do(prog.Min, a, b), c.Do(prog.Max, a, b)
					}
				}
			}
		}
	}
	sorted := make([]value, len(items))
	for i, rank := range r.ranks {
		sorted[i] = r.back(rank)
	}
	return c.newList(c.here(), asList, sorted), true
}

// rankAll returns nil unless the values are all integers, all strings, or all tuples or lists of those.
func (c *compiler) rankAll(values []value) *ranking {
	kind := c.typeOf(values[0])
	if slices.ContainsFunc(values, func(v value) bool { return c.typeOf(v) != kind }) {
		return nil
	}
	switch kind {
	case "int":
		return c.rankIntegers(values)
	case "string":
		return c.rankStrings(values)
	case "list", "tuple":
		return c.rankRows(values)
	}
	return nil
}

func (c *compiler) rankIntegers(values []value) *ranking {
	r, all := new(ranking), prog.Range{Lo: prog.Any.Hi, Hi: prog.Any.Lo}
	for _, v := range values {
		n, ok := v.(integer)
		if !ok || !n.Within(-1<<60, 1<<60) {
			return nil
		}
		all = all.Union(n.Range)
	}
	for _, v := range values {
		r.ranks = append(r.ranks, c.With(prog.Sub, c.use(v.(integer)), all.Lo))
	}
	r.bits, r.back = bits.Len64(uint64(all.Hi-all.Lo)), func(rank prog.Reg) value {
		c.Narrow(rank, prog.Range{Hi: all.Hi - all.Lo})
		return c.integer(c.With(prog.Add, rank, all.Lo))
	}
	return r
}

func (c *compiler) rankStrings(values []value) *ranking {
	var all []starlark.Value
	for _, v := range values {
		k, ok := v.(constant)
		if !ok || k.among.kind != "string" {
			return nil
		}
		all = append(all, k.among.values...)
	}
	c.spend(len(all) / casesToANode)
	slices.SortFunc(all, func(a, b starlark.Value) int {
		return strings.Compare(string(a.(starlark.String)), string(b.(starlark.String)))
	})
	among, _ := c.pools.of(all)
	r := &ranking{bits: bits.Len(uint(len(among.values) - 1)), back: func(rank prog.Reg) value {
		c.Narrow(rank, prog.Range{Hi: int64(len(among.values) - 1)})
		return constant{among: among, index: rank}
	}}
	for _, v := range values {
		r.ranks = append(r.ranks, c.placeIn(among, v))
	}
	return r
}

// rankRows reads each row as digits. Where some are short, they are padded with the least digit, and the length comes last.
func (c *compiler) rankRows(values []value) *ranking {
	var (
		rows    [][]value
		lengths []value
		sources []*virtual
	)
	first, isList := values[0].(list)
	for _, v := range values {
		row, ok := v.(tuple)
		if l, is := v.(list); is && isList && l.virtual != nil && l.flavour == first.flavour {
			if row, ok = c.plainItems(l.virtual); !ok {
				row, ok = c.packedItems(l)
			}
			sources = append(sources, l.virtual)
		} else if isList {
			return nil
		}
		if rows = append(rows, row); !ok || len(row) != len(rows[0]) || len(row) > mostRanked {
			return nil
		}
		lengths = append(lengths, c.integer(c.length(v)))
	}
	var columns []*ranking
	for at := range rows[0] {
		columns = append(columns, c.rankColumn(rows, at))
	}
	r := c.joinColumns(append(columns, c.rankIntegers(lengths)))
	if r == nil {
		return nil
	}
	digits := r.back
	r.back = func(rank prog.Reg) value {
		items := digits(rank).(tuple)
		items, n := items[:len(columns)], c.whole(items[len(columns)])
		if !isList {
			return items
		}
		sorted, low := c.snapshot(sources, items), r.bits
		for at, item := range c.shorten(sorted, n) {
			low -= columns[at].bits
			c.padded(item, c.digit(rank, low, columns[at].bits))
		}
		return list{flavour: first.flavour, virtual: sorted}
	}
	return r
}

func (c *compiler) digit(rank prog.Reg, low, bits int) prog.Reg {
	return c.With(prog.And, c.With(prog.Shr, rank, int64(low)), 1<<bits-1)
}

// joinColumns ranks the tuples that have an item from each column.
func (c *compiler) joinColumns(columns []*ranking) *ranking {
	if slices.Contains(columns, nil) {
		return nil
	}
	r, terms := new(ranking), make([][]prog.Term, len(columns[0].ranks))
	for _, column := range slices.Backward(columns) {
		for i, digit := range column.ranks {
			terms[i] = append(terms[i], prog.Term{Reg: digit, Weight: 1 << r.bits})
		}
		if r.bits += column.bits; r.bits > 62 {
			return nil
		}
	}
	for _, row := range terms {
		r.ranks = append(r.ranks, c.Sum(row))
	}
	r.back = func(rank prog.Reg) value {
		items, low := make(tuple, len(columns)), r.bits
		for at, column := range columns {
			low -= column.bits
			items[at] = column.back(c.digit(rank, low, column.bits))
		}
		return items
	}
	return r
}

// rankColumn ranks the items at one place in some rows. One that is missing has rank 0.
func (c *compiler) rankColumn(rows [][]value, at int) *ranking {
	column, present := make([]value, len(rows)), make([]prog.Reg, len(rows))
	for i, row := range rows {
		column[i], present[i] = row[at], c.Const(1)
		if m, ok := row[at].(maybe); ok {
			column[i], present[i] = m.value, m.present
		}
	}
	if c.depth++; c.depth > 4 {
		c.depth--
		return nil
	}
	r := c.rankAll(column)
	c.depth--
	for i := 0; r != nil && i < len(rows); i++ {
		r.ranks[i] = c.Select(present[i], r.ranks[i], 0)
	}
	return r
}
