package small

import (
	"hash/maphash"
	"reflect"
	"unsafe"

	"github.com/fewest/fewest/internal/search/codec"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/visited"
)

const (
	slotBits = 13
	slots    = 1 << slotBits
	noParent = -1
)

// A table numbers states in the order that they are met, by their keys or else by ==.
type table[S any] struct {
	states []S
	nodes  []node
	text   []byte        // their keys
	slots  [slots]uint16 // a number plus 1, or 0

	asked            []byte // the last key
	key              func(dst []byte, s S) []byte
	bytes, mostBytes int64

	// What reflection has found of an S, if == compares it.
	hash        func(*S) uint64
	weigh       func(*S) int64
	byAddress   bool
	mask, words []uint64 // the bits that matter, if its bytes are all of it, and room for those
}

type node struct {
	cost            kernel.PathCost
	estimate, hash  uint64
	parent          int32
	from, to        int32 // in text
	slot            uint16
	isMet, isTarget bool
}

func (t *table[S]) open(key func([]byte, S) []byte, mostBytes int64) {
	if t.key, t.bytes, t.mostBytes = key, 0, mostBytes; key == nil && t.hash == nil {
		t.hash, t.weigh, t.byAddress = codec.Hasher[S](), codec.Weigher[S](), codec.ByAddress[S]()
		if mask, ok := codec.MaskOf(reflect.TypeFor[S]()); ok {
			t.mask, t.words = mask, make([]uint64, len(mask))
		}
	}
}

func (t *table[S]) empty() {
	for i := range t.nodes {
		t.slots[t.nodes[i].slot] = 0
	}
	clear(t.states)
	t.states, t.nodes, t.text, t.asked, t.key = t.states[:0], t.nodes[:0], t.text[:0], t.asked[:0], nil
}

// number returns that of a state, or gives it the next.
func (t *table[S]) number(state *S) int32 {
	var hash uint64
	switch {
	case t.key != nil:
		t.asked = codec.AppendTo(t.asked[:0], t.key, *state)
		hash = maphash.Bytes(visited.Seed, t.asked)
	case t.mask != nil:
		*(*S)(unsafe.Pointer(&t.words[0])) = *state
		for i, mask := range t.mask {
			hash = (hash ^ hash>>32 ^ t.words[i]&mask) * 0x9e3779b97f4a7c15 // no two lone words have one hash
		}
	default:
		hash = t.hash(state)
	}
	for at := hash >> (64 - slotBits); ; at = (at + 1) % slots {
		n := int32(t.slots[at]) - 1
		if n < 0 {
			return t.add(state, hash, at)
		}
		switch node := &t.nodes[n]; {
		case node.hash != hash:
		case t.key != nil:
			if string(t.text[node.from:node.to]) == string(t.asked) {
				return n
			}
		case len(t.mask) == 1 || any(t.states[n]) == any(*state):
			return n
		}
	}
}

func (t *table[S]) add(state *S, hash, at uint64) int32 {
	n, bytes := len(t.nodes), t.bytes+int64(unsafe.Sizeof(*state)+unsafe.Sizeof(node{}))+int64(len(t.asked))
	if t.key == nil && t.weigh != nil {
		bytes += t.weigh(state)
	}
	if n == MostStates || bytes > t.mostBytes {
		halt.With(ErrFull)
	}
	t.states, t.nodes, t.slots[at], t.bytes = append(t.states, *state), append(t.nodes, node{}), uint16(n+1), bytes
	added := &t.nodes[n]
	if added.hash, added.slot = hash, uint16(at); t.key != nil {
		added.from, added.to, t.text = int32(len(t.text)), int32(len(t.text)+len(t.asked)), append(t.text, t.asked...)
	}
	return int32(n)
}

// areSame compares two lists by ==. The hashes come first, since they halt where == would panic.
func (t *table[S]) areSame(a, b []S) bool {
	same := len(a) == len(b)
	for i := 0; same && i < len(a); i++ {
		same = t.hash(&a[i]) == t.hash(&b[i]) && any(a[i]) == any(b[i])
	}
	return same
}
