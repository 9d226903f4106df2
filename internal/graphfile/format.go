package graphfile

import (
	"bytes"
	"strings"

	"github.com/fewest/fewest/internal/base/lazy"
)

// format tells a file's format from how it begins; "" is a table of some kind.
func (r *reader) format() string {
	head := afterComments(r.head)
	if len(bytes.TrimLeft(r.head, " \t\n")) == 0 {
		r.fail(0, "the file is empty")
	}
	switch {
	case r.Format != "":
		return r.Format
	case r.bannerAt() >= 0:
		return "mtx"
	case r.isDIMACS(head):
		return "dimacs"
	}
	const (
		gap  = `(?:\s+|//[^\n]*\n|#[^\n]*\n|/\*.*?\*/)*`
		part = `(?:"(?:[^"\\]|\\.)*"|<.*?>)`
		name = `(?:` + part + `(?:` + gap + `\+` + gap + part + `)*|[^\s{,;]*)`
	)
	for _, sign := range [][2]string{
		{"mtx", `(?i)\A[^\n]*%%MatrixMarket`}, // a damaged banner
		{"graphml", `\A(?:<\?xml|<!--|<!DOCTYPE|<(?:[\w.-]+:)?graphml|<graph\s+[\w:]+=|<gexf)`},
		{"json", `\A(?:\{\s*(?:["'}]|//|/\*|\w+\s*:|\z)|\[\s*(?:[\[\]{("']|//|/\*|\d+\s*,|\z))`},
		{"dot", `(?is)\A(?:strict\b` + gap + `)?(?:di)?graph\b` + gap + name + gap + `\{`},
		// A name that needed quotes, or comments after the keyword that outrun the head.
		{"dot", `(?i)\A(?:strict\s+)?(?:di)?graph[ \t]+[^\n{,;]*\{\s|\A(?:strict\s+)?(?:di)?graph\b[^\n,;]*\s*(?://|/\*)\s`},
	} {
		if lazy.Regexp(sign[1]).Match(head) {
			return sign[0]
		}
	}
	if lazy.Regexp(`(?i)\A\*(?:vertices|network)\s|\A(?:(?:#|creator|version)[^\n]*\n|\s)*graph\s*\[\s`).Match(head) {
		r.fail(0, "it looks like GML or Pajek; export it as GraphML or CSV")
	}
	return ""
}

// afterComments passes over space and the comments of any format. It returns nothing from within an open comment.
func afterComments(head []byte) []byte {
	for {
		switch head = bytes.TrimLeft(head, " \t\n"); {
		case bytes.HasPrefix(head, []byte("/*")):
			_, head, _ = bytes.Cut(head[2:], []byte("*/"))
		case len(head) > 0 && (head[0] == '#' || head[0] == '%') || bytes.HasPrefix(head, []byte("//")):
			_, head, _ = bytes.Cut(head, []byte("\n"))
		default:
			return head
		}
	}
}

// firstRow returns the first line of the head's rest, parted at spaces.
func (r *reader) firstRow(rest []byte) row {
	first, _, _ := bytes.Cut(rest, []byte("\n"))
	line := lineAt(r.head, int64(len(r.head)-len(rest)))
	return row{fields: strings.Fields(string(first)), line: line, end: line}
}
