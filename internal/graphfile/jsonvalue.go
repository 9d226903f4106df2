package graphfile

// JSON's values, kept as they are written and with their places.

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/lazy"
)

// A member is a JSON value, with its key if it is in an object, and where it begins.
type member struct {
	key string
	raw json.RawMessage
	at  int64
}

func (m member) is(open byte) bool { return len(m.raw) > 0 && m.raw[0] == open }

// members returns what is in an array or an object, in order.
func (m member) members() []member { return slices.Collect(m.each) }

// first returns the first of the members, if there is one, without parsing the others.
func (m member) first() member {
	for inner := range m.each {
		return inner
	}
	return member{}
}

func (m member) each(yield func(member) bool) {
	if !m.is('[') && !m.is('{') {
		return
	}
	decoder := json.NewDecoder(bytes.NewReader(m.raw))
	for _, _ = decoder.Token(); decoder.More(); { // the whole file is valid
		var inner member
		if m.is('{') {
			key, _ := decoder.Token()
			inner.key, _ = key.(string)
		}
		_ = decoder.Decode(&inner.raw)
		if inner.at = m.at + decoder.InputOffset() - int64(len(inner.raw)); !yield(inner) {
			return
		}
	}
}

// find returns the first of some keys that is there.
func find(members []member, keys ...string) member {
	for _, key := range keys {
		if i := slices.IndexFunc(members, func(m member) bool { return m.key == key }); i >= 0 && key != "" {
			return members[i]
		}
	}
	return member{}
}

// text returns a string's text, or anything else as it is written.
func (m member) text() (s string) {
	if m.is('"') {
		_ = json.Unmarshal(m.raw, &s)
		return s
	}
	var compact bytes.Buffer
	if _ = json.Compact(&compact, m.raw); m.is('n') {
		return ""
	}
	return compact.String()
}

// unwrapped returns an element's fields, which Cytoscape keeps under "data" and graphology under "attributes".
func unwrapped(element member) []member {
	fields := element.members()
	if data := find(fields, "data", "attributes"); data.is('{') {
		return append(fields, data.members()...)
	}
	return fields
}

// parseJSON returns a file's value, and the text in which its places are counted.
func (r *reader) parseJSON(data []byte) (root member, parsed []byte) {
	err := json.Unmarshal(data, &root.raw)
	if err != nil && (bytes.Contains(data, []byte("NaN")) || bytes.Contains(data, []byte("Infinity"))) {
		data = withoutPythonsNumbers(data)
		err = json.Unmarshal(data, &root.raw)
	}
	if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
		r.fail(lineAt(data, bad.Offset-1), "this is not valid JSON: %w", err)
	}
	r.check(err)
	root.at = int64(bytes.Index(data, root.raw[:1]))
	return root, data
}

// withoutPythonsNumbers makes JSON of the NaN and Infinity that Python writes. NaN is its missing value.
func withoutPythonsNumbers(data []byte) []byte {
	return lazy.Regexp(`"(?:[^"\\]|\\.)*"|NaN|-?Infinity`).ReplaceAllFunc(data, func(token []byte) []byte {
		switch token[0] {
		case '"':
			return token
		case 'N':
			return []byte("null")
		}
		return []byte(`"` + string(token) + `"`)
	})
}

func (m member) isNumber() bool { return len(m.raw) > 0 && (m.raw[0] == '-' || isDigit(m.raw[0])) }

// numberValue spells a number in one way, so that 1.0 and 1e0 are 1. It fails on what JSON takes for no number.
func numberValue(written string) (value string, ok bool) {
	digits, negative := strings.CutPrefix(written, "-")
	if digits == "" || !isDigit(digits[0]) || len(digits) > 1 && digits[0] == '0' && isDigit(digits[1]) {
		return "", false
	}
	switch n, err := decimal.Parse(digits); {
	case errors.Is(err, decimal.ErrSyntax):
		return "", false
	case err != nil: // too long to be anything but an id
		return written, true
	case negative && n.Digits > 0:
		return "-" + n.String(), true
	default:
		return n.String(), true
	}
}
