package puzzle

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/text"
)

// An Item is one typed state, and where it was typed.
type Item struct {
	Text string
	*Place
}

// String returns the item's text, or "" for nil.
func (it *Item) String() string {
	if it == nil {
		return ""
	}
	return it.Text
}

// Texts returns each item's text.
func Texts(items []Item) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.Text
	}
	return texts
}

// A Place is a flag, or a line of a file. Nil is nowhere in particular.
type Place struct {
	Source string
	Line   int    // from 1; 0 outside a file
	Option string // in place of both
}

// Blame puts the place before err.
func (p *Place) Blame(err error) error {
	switch {
	case p == nil:
		return err
	case p.Option != "":
		return option.Errorf("%v: %w", option.Name(p.Option), err)
	case p.Line > 0:
		return fmt.Errorf("%s:%d: %w", p.Source, p.Line, err)
	}
	return fmt.Errorf("%s: %w", p.Source, err)
}

// Below returns the place so many lines further down.
func (p *Place) Below(lines int) *Place {
	if !p.inFile() || lines == 0 {
		return p
	}
	return &Place{Source: p.Source, Line: p.Line + lines}
}

func (p *Place) inFile() bool { return p != nil && p.Line > 0 }

// Syntax says how to tell a puzzle's states apart in a list.
type Syntax struct {
	// Spaced states may hold spaces: only commas part them, and a file has one a line.
	Spaced bool
	// Nested states may hold commas within brackets and quotes.
	Nested bool
	// IsState reports whether a value is one valid state, to be neither split nor read as a file.
	IsState func(value string) bool
	// Has, if not nil, replaces IsState in telling a state from the name of a file.
	Has func(value string) bool
	// Needed lists may be empty only when written as [].
	Needed bool
}

// List returns the items of every value given for a flag. A value is a JSON
// array, @FILE, or items parted by commas or white space.
func (s *Spec) List(flag string, syntax Syntax) (items []Item, err error) {
	for _, value := range s.Settings[flag] {
		if items, err = s.items(items, flag, value, syntax); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func (s *Spec) items(dst []Item, flag, value string, syntax Syntax) ([]Item, error) {
	place := &Place{Option: flag}
	switch {
	case s.lacksItsAt(value, syntax):
		return nil, place.Blame(fmt.Errorf("%s names a file; to read the list in it, write @%s", text.Quote(value), value))
	case syntax.IsState(value):
		return append(dst, Item{value, place}), nil
	case strings.HasPrefix(value, "@@"):
		value = value[1:]
	case strings.HasPrefix(value, "@"):
		content, err := s.Text(value[1:])
		if err != nil {
			return nil, place.Blame(err)
		}
		// A failed export leaves an empty file, and an empty --avoid changes the answer.
		if flag == "avoid" && strings.TrimSpace(content) == "" {
			s.Notice("{avoid}: %s is empty", FileLabel(value[1:]))
		}
		value, place = content, &Place{Source: FileLabel(value[1:]), Line: 1}
	}
	return syntax.Split(dst, value, place)
}

// lacksItsAt reports whether a value is no state, but the name of a file.
func (s *Spec) lacksItsAt(value string, syntax Syntax) bool {
	has := syntax.Has
	if has == nil {
		has = syntax.IsState
	}
	return !strings.HasPrefix(value, "@") && s.IsFile(value) && !has(value)
}

// Split appends the items of a list that begins at place.
func (y Syntax) Split(dst []Item, list string, place *Place) ([]Item, error) {
	if trimmed := strings.TrimSpace(list); y.IsState(trimmed) {
		return append(dst, Item{trimmed, place}), nil
	}
	if !y.Nested { // there, "name = [" begins a state
		list = y.unwrap(list)
	}
	switch trimmed := strings.TrimSpace(list); {
	case !strings.HasPrefix(trimmed, "["):
	case json.Valid([]byte(trimmed)):
		return SplitJSON(dst, list, place)
	case !y.Spaced && strings.HasSuffix(trimmed, "]"):
		// A list as Python prints it.
		last := strings.LastIndex(list, "]")
		return y.splitPlain(dst, strings.Replace(list[:last], "[", " ", 1), place), nil
	case y.isCutOff(trimmed):
		return nil, place.Blame(errors.New("the list begins with [ and has no ]; is it cut off?"))
	}
	items := y.splitPlain(dst, list, place)
	if y.Needed && len(items) == len(dst) {
		return nil, place.Blame(errors.New("the list is empty; if that is meant, write []"))
	}
	return items, nil
}

// isCutOff tells an array that never closes from states that begin with a bracket.
func (y Syntax) isCutOff(list string) bool {
	if strings.Contains(list, "]") {
		return false
	}
	if y.Spaced {
		return strings.HasPrefix(strings.TrimSpace(list[1:]), `"`)
	}
	end, _ := endOfWord(list)
	return !y.IsState(list[:end])
}

// SplitJSON appends the items of a valid JSON array that begins at place.
func SplitJSON(dst []Item, list string, place *Place) ([]Item, error) {
	decoder := json.NewDecoder(strings.NewReader(list))
	if _, err := decoder.Token(); err != nil {
		return nil, place.Blame(err)
	}
	for counted := 0; decoder.More(); {
		var raw json.RawMessage
		if err := decoder.Decode(&raw); err != nil {
			return nil, place.Blame(err)
		}
		start := int(decoder.InputOffset()) - len(raw)
		place, counted = place.Below(strings.Count(list[counted:start], "\n")), start
		state, err := JSONState(raw)
		if err != nil {
			return nil, place.Blame(err)
		}
		dst = append(dst, Item{state, place})
	}
	return dst, nil
}

// JSONState returns the state that a JSON value stands for: a string's text,
// or a number or an array as it was written.
func JSONState(raw json.RawMessage) (state string, err error) {
	switch raw[0] {
	case '"':
		err = json.Unmarshal(raw, &state)
		return state, err
	case '{', 'n', 't', 'f':
		return "", errors.New(text.Quote(string(raw)) + " is not a state")
	}
	return string(raw), nil
}

func (y Syntax) splitPlain(dst []Item, list string, place *Place) []Item {
	if dst == nil {
		dst = make([]Item, 0, 1+strings.Count(list, ",")+strings.Count(list, "\n"))
	}
	for line := range strings.Lines(list) {
		for line != "" {
			end, gap := len(line), 0
			if !y.Spaced {
				end, gap = endOfWord(line)
			} else if !place.inFile() {
				end, gap = y.endOfField(line)
			}
			item := line[:end]
			if y.Spaced {
				item = strings.TrimSpace(item)
			}
			if item != "" && (item[0] == '"' || item[0] == '\'') {
				item = y.bare(item)
			}
			if item != "" {
				dst = append(dst, Item{item, place})
			}
			line = line[end+gap:]
		}
		place = place.Below(1)
	}
	return dst
}

// endOfWord finds the first comma or white space, and returns its place and size.
func endOfWord(s string) (end, gap int) {
	for i := range len(s) {
		if c := s[i]; c > ',' && c < utf8.RuneSelf {
			continue
		} else if c == ',' {
			return i, 1
		}
		if r, size := utf8.DecodeRuneInString(s[i:]); unicode.IsSpace(r) {
			return i, size
		}
	}
	return len(s), 0
}

// endOfField finds the first comma that parts two states.
func (y Syntax) endOfField(s string) (end, gap int) {
	depth, quoted, first := 0, false, len(s)-len(strings.TrimLeftFunc(s, unicode.IsSpace))
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' && (y.Nested || quoted || i == first):
			quoted = !quoted
		case quoted:
		case y.Nested && (c == '[' || c == '(' || c == '{'):
			depth++
		case y.Nested && (c == ']' || c == ')' || c == '}'):
			depth--
		case c == ',' && depth <= 0:
			return i, 1
		}
	}
	return len(s), 0
}

// bare takes off the quotes that a spreadsheet or a program put around an item.
func (y Syntax) bare(item string) string {
	last := len(item) - 1
	if last > 0 && (item[0] == '"' || item[0] == '\'') && item[last] == item[0] && !y.IsState(item) {
		return strings.TrimSpace(item[1:last])
	}
	return item
}
