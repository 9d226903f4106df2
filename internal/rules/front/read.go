package front

import "go.starlark.net/starlark"

// A result is given up on if it has this many parts.
const mostRead = 1 << 20

// A reader makes values of words in memory.
type reader struct {
	memory []int64
	data   int64
	made   map[int64]starlark.Value // by address, so that one list is never read as two
	left   int                      // not above 0 once it has given up
}

// items returns those of a list. One that is a constant is not known by its address.
func (r *reader) items(k *class, address int64) (items []starlark.Value) {
	if k = k.root(); address >= r.data {
		r.left = 0
	}
	n, words := k.length.Hi, r.memory[address/8:]
	if !k.isFixed() {
		n, words = words[headLength/8], r.memory[words[headItems/8]/8:]
	}
	for ; n > 0 && r.left > 0; n-- {
		items = append(items, r.value(k.item, &words))
	}
	return items
}

// value takes a value's words from the front of a list, as build does.
func (r *reader) value(s *shape, words *[]int64) starlark.Value {
	next := func() (word int64) {
		word, *words = (*words)[0], (*words)[1:]
		return word
	}
	switch r.left--; s.kind {
	case ofInteger:
		return starlark.MakeInt64(next())
	case ofBoolean:
		return starlark.Bool(next() != 0)
	case ofConstant:
		return r.constant(s.among.values[next()])
	case ofDict:
		keys, values, _ := next(), next(), next()
		return r.dict(s, keys, values)
	case ofList:
		return r.row(s, next())
	}
	items := make(starlark.Tuple, len(s.parts))
	for i, part := range s.parts {
		items[i] = r.value(part, words)
	}
	return items
}

// constant gives up on one that could be changed. Where it was folded, it stands for many.
func (r *reader) constant(v starlark.Value) starlark.Value {
	if _, isMethod := v.(*starlark.Builtin); isMethod || isMutable(v) {
		r.left = 0
	}
	items, _ := v.(starlark.Tuple)
	for i := 0; i < len(items) && r.left > 0; i++ {
		r.left--
		r.constant(items[i])
	}
	return v
}

func (r *reader) row(s *shape, address int64) starlark.Value {
	switch s.flavour {
	case asTuple:
		return starlark.Tuple(r.items(s.class, address))
	case asText:
		var text []byte
		for _, letter := range r.items(s.class, address) {
			text = append(text, letter.(starlark.String)...)
		}
		return starlark.String(text)
	default:
	}
	if r.made[address] != nil {
		return r.made[address]
	}
	list, set := starlark.NewList(nil), new(starlark.Set)
	add := list.Append
	if r.made[address] = list; s.flavour == asSet {
		r.made[address], add = set, set.Insert
	}
	for _, item := range r.items(s.class, address) {
		if add(item) != nil {
			r.left = 0
		}
	}
	return r.made[address]
}

func (r *reader) dict(s *shape, keys, values int64) starlark.Value {
	if r.made[keys] != nil {
		return r.made[keys]
	}
	d := new(starlark.Dict)
	r.made[keys] = d
	names, entries := r.items(s.parts[0].class, keys), r.items(s.parts[1].class, values)
	for i := 0; i < len(names) && r.left > 0; i++ {
		if d.SetKey(names[i], entries[i]) != nil {
			r.left = 0
		}
	}
	return d
}
