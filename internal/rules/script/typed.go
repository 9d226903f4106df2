package script

import (
	"fmt"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/rules/state"
)

// ParsePattern reads a typed state, such as jug=[0,4] torch="far". Fields may be left out.
func (s *Script) ParsePattern(typed string) (state.Pattern, error) {
	var (
		fields []starlark.Tuple
		given  = map[string]bool{}
	)
	for _, field := range splitFields(typed) {
		name, written, assigned := strings.Cut(field, "=")
		name = strings.TrimSpace(name)
		var domain *state.Domain
		if at, err := s.Layout.Find(name); err == nil {
			domain = s.Layout.Fields[at].Domain
		}
		if !isName(name) || !assigned || written == "" && !isKind(domain, state.Text) {
			return nil, fmt.Errorf("%s is not a state; write its fields, as in %s", text.Quote(typed), text.Quote(s.Layout.Format(s.example())))
		}
		value, err := parseField(domain, strings.TrimRight(written, ", \t\n"))
		if err != nil {
			return nil, err
		}
		if given[name] {
			return nil, fmt.Errorf("%s gives the field %s twice", text.Quote(typed), name)
		}
		fields, given[name] = append(fields, starlark.Tuple{starlark.String(name), value}), true
	}
	return s.Layout.NewPattern(fields)
}

// example returns the key of some state.
func (s *Script) example() []uint64 {
	if fields := s.Starts[0].Fields; fields != nil {
		return s.Layout.Pack(fields)
	}
	return make([]uint64, s.Layout.Width)
}

func isKind(d *state.Domain, kind state.Kind) bool { return d != nil && d.Kind == kind }

// parseField reads the value of a field, whose domain is nil if there is no such field.
func parseField(d *state.Domain, written string) (starlark.Value, error) {
	if bare := strings.TrimSpace(written); isKind(d, state.Text) && !strings.ContainsAny(bare, `"'`) {
		return starlark.String(bare), nil // a shell has taken its quotes off
	}
	if d == nil || !d.Has(state.Set, state.BitSet) {
		return parseLiteral(written, true)
	}
	value, err := parseLiteral(setsAsLists(written), true)
	if err != nil {
		_, err = parseLiteral(written, true) // so as to quote what was typed
		return nil, err
	}
	return asTyped(d, value), nil
}

// setsAsLists puts square brackets for each pair of braces that holds no colon, since Starlark has no {1, 2}.
func setsAsLists(written string) string {
	const dict = -1
	respelt := []byte(written)
	var open []int
	for at := 0; at < len(written); at++ {
		switch c, last := written[at], len(open)-1; {
		case c == '"' || c == '\'':
			at += stringLength(written[at:]) - 1
		case c == '{':
			open = append(open, at)
		case c == ':' && last >= 0:
			open[last] = dict
		case c == '}' && last >= 0:
			if open[last] != dict {
				respelt[open[last]], respelt[at] = '[', ']'
			}
			open = open[:last]
		}
	}
	return string(respelt)
}

// asTyped makes sets, and the tuples in them, of the lists that stand for those. What does not fit is left for Encode to refuse.
func asTyped(d *state.Domain, v starlark.Value) starlark.Value {
	if dict, ok := v.(*starlark.Dict); ok && isKind(d, state.Dict) {
		for _, pair := range dict.Items() {
			_ = dict.SetKey(pair[0], asTyped(d.Entry(pair[0]), pair[1])) // it has that key
		}
	}
	list, ok := sequenceOf(v)
	if !ok || d == nil || d.IsScalar() {
		return v
	}
	items := make([]starlark.Value, list.Len())
	for i := range items {
		items[i] = asTyped(d.Item(i), list.Index(i))
	}
	switch d.Kind {
	case state.Tuple:
		return starlark.Tuple(items)
	case state.Set, state.BitSet:
		set := starlark.NewSet(len(items))
		for _, item := range items {
			if set.Insert(item) != nil {
				return v
			}
		}
		return set
	case state.Dict:
		if len(items) == 0 {
			return new(starlark.Dict)
		}
	}
	return starlark.NewList(items)
}

// splitFields cuts before each "name =" but the first, outside quotes.
func splitFields(typed string) (fields []string) {
	begin, assigned := 0, false
	for i := 0; i < len(typed); i++ {
		switch c := typed[i]; {
		case c == '"' || c == '\'':
			i += stringLength(typed[i:]) - 1
		case c == '=' && !assigned:
			assigned = true
		case c == '=':
			name := max(begin, len(strings.TrimRightFunc(strings.TrimRight(typed[:i], " "), isNamePart)))
			fields, begin = append(fields, typed[begin:name]), name
		}
	}
	return append(fields, typed[begin:])
}

func isNamePart(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

func isName(s string) bool { return s != "" && strings.TrimFunc(s, isNamePart) == "" }
