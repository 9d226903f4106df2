package graphfile

import (
	"errors"
	"hash/maphash"
	"math/bits"
	"runtime"
	"strconv"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

// While a file is read, a node is a token: a small number written plainly
// stands for itself, and any other name for its place in a dictionary.
const (
	smallNumber = 1 << 27
	textToken   = 1 << 31
	mostNodes   = 1 << 30
)

// Names are a graph's nodes: those named by small numbers first, in order, and
// then the others as they first appeared.
type Names struct {
	numbers []uint32
	places  numbering // of each number among those
	texts   dictionary
	aliases map[string][]string // the nodes that have each label, by its NFC form
}

// Len returns the number of nodes.
func (n *Names) Len() int { return len(n.numbers) + len(n.texts.ends) }

// Name returns a node's name.
func (n *Names) Name(node int) string {
	if node < len(n.numbers) {
		return strconv.Itoa(int(n.numbers[node]))
	}
	return string(n.texts.at(uint32(node - len(n.numbers))))
}

// AppendName is Name, added to dst.
func (n *Names) AppendName(dst []byte, node int) []byte {
	if node < len(n.numbers) {
		number := n.numbers[0] + uint32(node)
		if last := len(n.numbers) - 1; n.numbers[last]-n.numbers[0] != uint32(last) { // else there is no gap, and no need to wait for memory
			number = n.numbers[node]
		}
		return decimal.Number{Digits: int64(number)}.Append(dst)
	}
	return append(dst, n.texts.at(uint32(node-len(n.numbers)))...)
}

// Find returns the node with a name.
func (n *Names) Find(name string) (node int, ok bool) {
	if number, ok := plainNumber([]byte(name)); ok {
		if int(number/32) >= len(n.places.words) || n.places.words[number/32].used>>(number%32)&1 == 0 {
			return 0, false
		}
		return int(n.places.node(number)), true
	}
	place, ok := n.texts.find(name)
	return len(n.numbers) + int(place), ok
}

// plainNumber reads a small number with no sign and no leading zero: 007 is not 7.
func plainNumber(name []byte) (n uint32, ok bool) {
	if len(name) == 0 || len(name) > 9 || name[0] == '0' && len(name) > 1 {
		return 0, false
	}
	for _, c := range name {
		if c-'0' > 9 {
			return 0, false
		}
		n = n*10 + uint32(c-'0')
	}
	return n, n < smallNumber
}

// A dictionary numbers texts as it meets them, and keeps them end to end.
// Texts that are equal in NFC are one, spelt as it was first met.
type dictionary struct {
	budget *memory.Budget
	bytes  []byte
	ends   []int64
	slots  []uint64 // a hash, and then a text's number plus 1
}

var seed = maphash.MakeSeed()

func hashOf(name []byte) uint32 { return uint32(maphash.Bytes(seed, composed(name))) }

func (d *dictionary) at(i uint32) []byte {
	if i == 0 {
		return d.bytes[:d.ends[0]]
	}
	return d.bytes[d.ends[i-1]:d.ends[i]]
}

func (d *dictionary) home(hash uint32) int { return int(uint64(hash) * uint64(len(d.slots)) >> 32) }

// slot returns where a text is, or else where it belongs.
func (d *dictionary) slot(name []byte, hash uint32) *uint64 {
	for at := d.home(hash); ; at = (at + 1) & (len(d.slots) - 1) {
		if s := d.slots[at]; s == 0 || uint32(s>>32) == hash && sameText(d.at(uint32(s)-1), name) {
			return &d.slots[at]
		}
	}
}

func (d *dictionary) find(name string) (place uint32, ok bool) {
	if len(d.ends) == 0 {
		return 0, false
	}
	slot := *d.slot([]byte(name), hashOf([]byte(name)))
	return uint32(slot) - 1, slot != 0
}

func (d *dictionary) add(name []byte, hash uint32) uint32 {
	if 2*len(d.ends) >= len(d.slots) {
		d.grow()
	}
	slot := d.slot(name, hash)
	if *slot == 0 {
		d.bytes = memory.Append(d.budget, d.bytes, name...)
		d.ends = memory.Append(d.budget, d.ends, int64(len(d.bytes)))
		*slot = uint64(hash)<<32 | uint64(len(d.ends))
	}
	return uint32(*slot) - 1
}

// warm loads what adding some texts will read. Each pass's loads are independent, so their waits overlap.
func (d *dictionary) warm(texts []pendingName) {
	if len(d.ends) < 1<<12 {
		return
	}
	var found [warmGroup]int64
	for i, t := range texts {
		found[i] = int64(uint32(d.slots[d.home(t.hash)]))
	}
	for i := range texts {
		found[i] = d.ends[max(found[i], 1)-1]
	}
	sum := byte(0)
	for i := range texts {
		sum += d.bytes[max(found[i], 1)-1]
	}
	runtime.KeepAlive(sum)
}

const warmGroup = 64

func (d *dictionary) grow() {
	if len(d.ends) >= mostNodes {
		halt.With(errors.New("it has more than a billion nodes"))
	}
	old := d.slots
	d.slots = memory.Make[uint64](d.budget, max(16, 2*len(old)))
	for _, s := range old {
		at := d.home(uint32(s >> 32))
		for s != 0 && d.slots[at] != 0 {
			at = (at + 1) & (len(d.slots) - 1)
		}
		d.slots[at] |= s
	}
	memory.Free(d.budget, old)
}

// A numbering turns tokens into nodes, by counting the small numbers in use below each.
type numbering struct {
	words []numberWord
	count uint32
}

type numberWord struct{ used, below uint32 }

func (n *numbering) node(token uint32) uint32 {
	if token >= textToken {
		return token - textToken + n.count
	}
	word := n.words[token/32]
	return word.below + uint32(bits.OnesCount32(word.used&(1<<(token%32)-1)))
}
