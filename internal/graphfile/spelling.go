package graphfile

// One node may be spelt in several ways: with combining accents, or by its label.

import (
	"bytes"
	"hash/maphash"
	"iter"
	"maps"
	"math/bits"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/search/memory"
)

// A label takes about this much memory besides its text.
const aliasBytes = 128

// mayChange reports whether a byte of UTF-8 can begin a letter that NFC alters or joins to the one before.
// It is false for all below U+0300, for common Cyrillic and for most of Chinese, which loads them faster.
func mayChange(c byte) bool { return c >= 0xcc && c&^1 != 0xd0 && (c < 0xe4 || c > 0xe9) }

// composed returns a name in NFC.
func composed(name []byte) []byte {
	if slices.ContainsFunc(name, mayChange) {
		return norm.NFC.Bytes(name)
	}
	return name
}

func sameText(a, b []byte) bool { return bytes.Equal(a, b) || bytes.Equal(composed(a), composed(b)) }

// addAlias lets a node be asked for by a label.
func (b *builder) addAlias(node, label string) {
	label = norm.NFC.String(label)
	nodes := b.names.aliases[label]
	if label == "" || label == node || len(nodes) > 0 && (nodes[0] == node || nodes[len(nodes)-1] == node) {
		return
	}
	if b.names.aliases == nil {
		b.names.aliases = map[string][]string{}
	}
	b.budget.Take(int64(aliasBytes + len(label) + len(node)))
	b.names.aliases[label] = append(nodes, node)
}

// spelt returns a name as the file first spelt it, or else in NFC.
func (n *Names) spelt(name string) string {
	if node, ok := n.Find(name); ok {
		return n.Name(node)
	}
	return norm.NFC.String(name)
}

func (n *Names) allSpelt(names []string) (spelt []string) {
	for _, name := range names {
		spelt = append(spelt, n.spelt(name))
	}
	return spelt
}

// WithAlias returns the names of the nodes that have a label.
func (n *Names) WithAlias(label string) []string { return n.aliases[norm.NFC.String(label)] }

// Spellings lists the names, and then the nodes' labels.
func (n *Names) Spellings() iter.Seq[string] {
	return func(yield func(string) bool) {
		for node := range n.Len() {
			if !yield(n.Name(node)) {
				return
			}
		}
		slices.Values(slices.Sorted(maps.Keys(n.aliases)))(yield)
	}
}

// noteCaseTwins tells of names that differ only in letter case, which are often one name mistyped.
func (r *reader) noteCaseTwins() {
	d := &r.names.texts
	if r.Notify == nil || !slices.ContainsFunc(d.bytes, func(c byte) bool { return c-'A' < 26 || c >= utf8.RuneSelf }) {
		return
	}
	if a, b, ok := d.caseTwins(); ok {
		r.notice("%s and %s differ only in letter case, and are two nodes", text.Quote(string(a)), text.Quote(string(b)))
	}
}

// caseTwins returns the first two texts that are the same in lower case. A bitmap of hashes,
// which is small enough for the cache, picks out the few that are worth comparing.
func (d *dictionary) caseTwins() (a, b []byte, ok bool) {
	hashes := memory.Make[uint32](d.budget, len(d.ends))
	seen := memory.Make[uint32](d.budget, 1<<bits.Len(uint(len(d.ends)/2)))
	defer memory.Free(d.budget, hashes)
	defer memory.Free(d.budget, seen)
	var lower []byte
	for i := range hashes {
		lower = appendLower(lower[:0], d.at(uint32(i)))
		hashes[i] = uint32(maphash.Bytes(seed, lower))
	}
	place := func(hash uint32) (word *uint32, bit uint32) {
		return &seen[int(hash/32)&(len(seen)-1)], 1 << (hash % 32)
	}
	var repeated []uint32
	for _, hash := range hashes {
		word, bit := place(hash)
		if *word&bit != 0 {
			repeated = append(repeated, hash)
		}
		*word |= bit
	}
	clear(seen)
	for _, hash := range repeated {
		word, bit := place(hash)
		*word |= bit
	}
	first := make(map[string]uint32, 2*len(repeated))
	for i, hash := range hashes {
		if word, bit := place(hash); *word&bit != 0 {
			lower = appendLower(lower[:0], d.at(uint32(i)))
			if twin, ok := first[string(lower)]; ok {
				return d.at(twin), d.at(uint32(i)), true
			}
			first[string(lower)] = uint32(i)
		}
	}
	return nil, nil, false
}

func appendLower(dst, name []byte) []byte {
	start := len(dst)
	for _, c := range name {
		if c >= utf8.RuneSelf {
			dst = dst[:start]
			for _, letter := range string(composed(name)) {
				dst = utf8.AppendRune(dst, unicode.ToLower(letter))
			}
			return dst
		}
		if c-'A' < 26 {
			c += 'a' - 'A'
		}
		dst = append(dst, c)
	}
	return dst
}
