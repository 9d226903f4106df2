package graphfile

// DOT's tokens, as Graphviz reads them.

import (
	"bytes"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/text"
)

var dotKeywords = []string{"strict", "graph", "digraph", "subgraph", "node", "edge"}

// A token's kind is one of these, or else the keyword or the punctuation itself.
const (
	dotName = "a name"
	dotEnd  = "the end of the file"
)

type dotToken struct {
	kind, text string
	line       int
}

type dotScanner struct {
	*reader
	rest  []byte
	line  int
	token dotToken // the next one to be taken
}

// accept takes the next token if it is of one of some kinds.
func (s *dotScanner) accept(kinds ...string) bool {
	if !slices.Contains(kinds, s.token.kind) {
		return false
	}
	s.scan()
	return true
}

// expect takes the next token, which must be of a kind, and returns its text.
func (s *dotScanner) expect(kind string) string {
	token := s.token
	if !s.accept(kind) {
		found := text.Quote(token.text)
		if token.kind == dotEnd {
			found = dotEnd
		}
		if kind != dotName && kind != dotEnd {
			kind = text.Quote(kind)
		}
		s.invalid(token.line, "expected "+kind+", not "+found)
	}
	return token.text
}

func (s *dotScanner) invalid(line int, why string) { s.fail(line, "this is not valid DOT: %s", why) }

func (s *dotScanner) at(prefix string) bool { return bytes.HasPrefix(s.rest, []byte(prefix)) }

func (s *dotScanner) advance(n int) (passed []byte) {
	passed, s.rest = s.rest[:n], s.rest[n:]
	s.line += bytes.Count(passed, []byte("\n"))
	return passed
}

func (s *dotScanner) scan() {
	s.skipSpace()
	t := dotToken{kind: dotName, line: s.line}
	switch {
	case len(s.rest) == 0:
		t.kind, t.line = dotEnd, s.token.line
	case s.at(`"`) || s.at("<"):
		t.text = s.joined()
	case s.at("->") || s.at("--"):
		t.text = string(s.advance(2))
		t.kind = t.text
	case isDOTLetter(s.rest[0]) || isDigit(s.rest[0]) || s.at("-") || s.at("."):
		t.text = s.word()
		if lower := strings.ToLower(t.text); slices.Contains(dotKeywords, lower) {
			t.kind = lower
		}
	default:
		t.text = string(s.advance(1))
		t.kind = t.text
	}
	s.token = t
}

func (s *dotScanner) skipSpace() {
	for {
		s.advance(len(s.rest) - len(bytes.TrimLeft(s.rest, " \t\n\f\v")))
		switch {
		case s.at("//") || s.at("#"):
			comment, _, _ := bytes.Cut(s.rest, []byte("\n"))
			s.advance(len(comment))
		case s.at("/*"):
			comment, _, closed := bytes.Cut(s.rest[2:], []byte("*/"))
			if !closed {
				s.invalid(s.line, "a comment is never closed")
			}
			s.advance(len(comment) + len("/**/"))
		default:
			return
		}
	}
}

func isDigit(c byte) bool     { return c-'0' <= 9 }
func isDOTLetter(c byte) bool { return (c|0x20)-'a' < 26 || c == '_' || c >= 0x80 }

// word reads an unquoted name or a numeral. Graphviz cuts one such as 2b or a.1
// in two, which is never what was meant.
func (s *dotScanner) word() string {
	n := 1
	for n < len(s.rest) && (isDOTLetter(s.rest[n]) || isDigit(s.rest[n]) || s.rest[n] == '.') {
		n++
	}
	word := string(s.advance(n))
	digits := strings.Replace(strings.TrimPrefix(word, "-"), ".", "", 1)
	isNumeral := isWhole(digits)
	isName := isDOTLetter(word[0]) && !strings.Contains(word, ".")
	if !isNumeral && !isName || s.at("-") && !s.at("->") && !s.at("--") {
		s.invalid(s.line, "the name that begins "+text.Quote(word)+" needs quotes")
	}
	return word
}

// joined reads "a", <a>, or several with + between them.
func (s *dotScanner) joined() string {
	var whole []byte
	for {
		switch {
		case s.at(`"`):
			whole = s.appendQuoted(whole)
		case s.at("<"):
			whole = s.appendHTML(whole)
		default:
			s.invalid(s.line, "+ joins only quoted names")
		}
		if s.skipSpace(); !s.at("+") {
			return string(whole)
		}
		s.advance(1)
		s.skipSpace()
	}
}

// appendQuoted undoes \" and a backslash that continues a line. DOT leaves the others alone.
func (s *dotScanner) appendQuoted(dst []byte) []byte {
	for i := 1; i < len(s.rest); i++ {
		switch c := s.rest[i]; {
		case c == '"':
			s.advance(i + 1)
			return dst
		case c != '\\' || i+1 == len(s.rest):
			dst = append(dst, c)
		default:
			if i++; s.rest[i] == '"' {
				dst = append(dst, '"')
			} else if s.rest[i] != '\n' {
				dst = append(dst, c, s.rest[i])
			}
		}
	}
	s.invalid(s.line, errQuote.Error())
	return nil
}

func (s *dotScanner) appendHTML(dst []byte) []byte {
	depth := 0
	for i, c := range s.rest {
		switch c {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return append(dst, s.advance(i + 1)[1:i]...)
			}
		}
	}
	s.invalid(s.line, "a < is never closed")
	return nil
}
