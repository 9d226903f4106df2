package script

// A move holds the list that it was given, not a copy, so it sees what the file later does to it.
// That may be meant, as for a table that is filled in afterwards.

import (
	"context"
	"hash/maphash"
	"slices"

	"go.starlark.net/starlark"
)

const (
	// Many moves may share one large table, so each checksum has a share of what is left of these.
	mostSummed = 1 << 22
	fewItems   = 256
)

// passedValues are the arguments of the declarations, with their checksums at the time.
type passedValues struct {
	calls []passing
	spent int
}

type passing struct {
	args        starlark.Tuple
	line, items int
	sum         uint64
	whole       bool
}

func (p *passedValues) note(args starlark.Tuple, line int) {
	if len(args) < 2 {
		return
	}
	share := max(fewItems, (mostSummed-p.spent)/16)
	passed := slices.Clone(args[1:]) // after the move's name
	sum, left := checksum(passed, share, false)
	p.spent += share - left
	p.calls = append(p.calls, passing{passed, line, share, sum, left > 0})
}

// changedArguments gives notice of them. It returns an error if they have made one move of two.
func (d *declarations) changedArguments() *Error {
	const advice = "pass a copy, as in list(xs)"
	told := map[int]bool{}
	for i, p := range d.passed.calls {
		if now, _ := checksum(p.args, p.items, false); now == p.sum || told[p.line] {
			continue
		}
		told[p.line] = true
		if i+1 < len(d.passed.calls) {
			next := d.passed.calls[i+1]
			like, _ := d.newThread(context.Background()).liken(p.args, next.args, starlark.CompareLimit)
			if like == equal && next.line == p.line && p.whole && next.whole && next.sum != p.sum {
				return d.Errorf(p.line, "a list, dict or set is changed after it is passed to this move, so moves that were meant to differ are alike; %s", advice)
			}
		}
		d.notify(d.Errorf(p.line, "a list, dict or set is changed after it is passed to this move, which sees only how it ends up; unless that is meant, %s", advice).Error())
	}
	return nil
}

// checksum sums up to some number of the items in a value, and returns how many more it could have: none, unless that was all.
func checksum(v starlark.Value, items int, withFreeVars bool) (sum uint64, left int) {
	c := summer{left: items, withFreeVars: withFreeVars}
	c.add(v, 0)
	return c.sum, c.left
}

type summer struct {
	sum          uint64
	left         int
	withFreeVars bool
}

var sumSeed = maphash.MakeSeed()

func (c *summer) mix(n uint64) { c.sum = maphash.Comparable(sumSeed, [2]uint64{c.sum, n}) }

// add reports whether there is room for more.
func (c *summer) add(v starlark.Value, depth int) bool {
	const deepest = 32 // a list may hold itself
	if c.left--; c.left <= 0 || depth > deepest {
		c.left = 0
		return false
	}
	switch v := v.(type) {
	case nil:
	case starlark.String:
		c.mix(maphash.String(sumSeed, string(v[:min(len(v), fewItems)])) + uint64(len(v)))
	case *starlark.Function:
		c.mix(maphash.Comparable(sumSeed, placeOf(v.Position())))
		for i := range v.NumParams() {
			c.add(v.ParamDefault(i), depth+1)
		}
		for i := 0; c.withFreeVars && i < v.NumFreeVars(); i++ {
			_, captured := v.FreeVar(i)
			c.add(captured, depth+1)
		}
	case starlark.Sequence:
		c.mix(uint64(v.Len()))
		dict, _ := v.(*starlark.Dict)
		for item := range starlark.Elements(v) {
			if dict != nil {
				value, _, _ := dict.Get(item)
				c.add(value, depth+1)
			}
			if !c.add(item, depth+1) {
				break
			}
		}
	default:
		hash, _ := v.Hash()
		c.mix(uint64(hash))
	}
	return c.left > 0
}
