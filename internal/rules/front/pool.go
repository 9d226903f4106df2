package front

import (
	"math"
	"strconv"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A pool is some distinct constants. There is one for any given list of them.
type pool struct {
	id      int
	values  []starlark.Value
	places  map[any]int
	kind    string // their type, if they share one
	mutable bool   // some are lists, sets or dicts
}

// pools keeps pools and tabulations from pass to pass.
type pools struct {
	*prog.Tables
	ids       map[any]int
	singles   map[any]*pool
	byContent map[string]*pool
	done      map[string]*tabulation
	made      int
}

func newPools() *pools {
	return &pools{prog.NewTables(), map[any]int{}, map[any]*pool{}, map[string]*pool{}, map[string]*tabulation{}, 0}
}

type tupleKey string

// A slice of a tuple shares its memory.
type longTuple struct {
	first  *starlark.Value
	length int
}

// keyOf tells apart any two constants that code could. Lists, sets and dicts go by their address.
func (ps *pools) keyOf(v starlark.Value) any {
	switch v := v.(type) {
	case starlark.Int:
		if n, ok := v.Int64(); ok {
			return n
		}
		return tupleKey("int " + v.String())
	case starlark.Float:
		return math.Float64bits(float64(v))
	case starlark.Tuple:
		if len(v) > mostUnrolled {
			return longTuple{&v[0], len(v)}
		}
		return tupleKey(ps.spell(v))
	}
	return v
}

func (ps *pools) same(a, b starlark.Value) bool { return ps.keyOf(a) == ps.keyOf(b) }

func (ps *pools) spell(values []starlark.Value) string {
	var spelt []byte
	for _, v := range values {
		key := ps.keyOf(v)
		if _, ok := ps.ids[key]; !ok {
			ps.ids[key] = len(ps.ids)
		}
		spelt = append(strconv.AppendInt(spelt, int64(ps.ids[key]), 36), ',')
	}
	return string(spelt)
}

func (ps *pools) single(v starlark.Value) *pool {
	key := ps.keyOf(v)
	if ps.singles[key] == nil {
		ps.singles[key], _ = ps.of([]starlark.Value{v})
	}
	return ps.singles[key]
}

// of returns the pool of some values, in the order that they first come, and the place of each. Nil has place 0.
func (ps *pools) of(values []starlark.Value) (*pool, []int64) {
	p, places := &pool{places: map[any]int{}}, make([]int64, len(values))
	var ofLetter [256]int64 // each one's place plus 1; a grid has few, many times over
	for i, v := range values {
		letter, _ := v.(starlark.String)
		if len(letter) == 1 && ofLetter[letter[0]] > 0 {
			places[i] = ofLetter[letter[0]] - 1
			continue
		}
		if v == nil {
			continue
		}
		if text, isText := v.(starlark.String); isText && i > 0 && values[i-1] == text { // as in a grid
			places[i] = places[i-1]
			continue
		}
		key := ps.keyOf(v)
		place, ok := p.places[key]
		if !ok {
			place = len(p.values)
			if p.places[key], p.values = place, append(p.values, v); place == 0 {
				p.kind = v.Type()
			} else if p.kind != v.Type() {
				p.kind = ""
			}
			p.mutable = p.mutable || isMutable(v)
		}
		if places[i] = int64(place); len(letter) == 1 {
			ofLetter[letter[0]] = int64(place) + 1
		}
	}
	content := ps.spell(p.values)
	if ps.byContent[content] == nil {
		ps.made++
		p.id, ps.byContent[content] = ps.made, p
	}
	return ps.byContent[content], places
}

func isMutable(v starlark.Value) bool {
	switch v.(type) {
	case *starlark.List, *starlark.Set, *starlark.Dict:
		return true
	}
	return false
}
