package front

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/prog"
)

// A set is bits if its items could be at most this many. As a file loads, sets are few and large.
const mostBits, mostLoadBits = 1 << 15, 1 << 20

// count returns how many values a shape has, or more than mostLoadBits if they cannot be numbered.
func (s *shape) count() int64 {
	switch s.kind {
	case nothing:
		return 0
	case ofInteger:
		return min(s.Size(), mostLoadBits+1)
	case ofBoolean:
		return 2
	case ofConstant:
		return int64(len(s.among.values))
	case ofTuple:
		n := int64(1)
		for _, part := range s.parts {
			n = min(n*part.count(), mostLoadBits+1)
		}
		return n
	}
	return mostLoadBits + 1
}

// hasFloats reports whether two of a shape's values may be equal, as 1 and 1.0 are.
func (s *shape) hasFloats() bool {
	var has func(v starlark.Value) bool
	has = func(v starlark.Value) bool {
		items, _ := v.(starlark.Tuple)
		return v.Type() == "float" || slices.ContainsFunc(items, has)
	}
	return s.kind == ofConstant && s.among.kind != "string" && slices.ContainsFunc(s.among.values, has) || slices.ContainsFunc(s.parts, (*shape).hasFloats)
}

func (s *shape) setWords() int64 {
	if s.count() > mostLoadBits {
		return mostSetWords + 1 // only in a pass that is probing, whose code is not used
	}
	return max(1, (s.count()+63)/64)
}

// Up to this many words of a set are dealt with one by one, and any more in a loop.
const mostSetWords = 16

func (c *compiler) newSet(at *site) value {
	if at.sets == nil {
		at.sets = newClass()
	}
	k := at.sets.root()
	if k.ordered {
		return c.newList(at, asSet, nil)
	}
	c.made(k)
	s := bitSet{c.allocate(c.Const(8 * k.item.setWords())), k}
	if n := k.item.setWords(); n > mostSetWords {
		c.unsettle(k)
		c.count(c.Const(0), c.Const(8*n), 8, func(i prog.Reg) { c.Store(c.Do(prog.Add, s.address, i), 0, c.Const(0)) })
		return s
	}
	for i := range k.item.setWords() {
		c.initialise(c.wordAt(k, s.address, 8*i), c.Const(0))
	}
	return s
}

func (c *compiler) wordsOf(s bitSet) (words []prog.Reg) {
	for i := range s.class.root().item.setWords() {
		words = append(words, c.load(c.wordAt(s.class, s.address, 8*i), prog.Any))
	}
	return words
}

// admitToSet is admit for a set, which becomes a list if its items outgrow bits.
func (c *compiler) admitToSet(k *class, s *shape) {
	k = k.root()
	asList := restart(func() { k.root().ordered = true })
	if k.domain != nil {
		return
	}
	most := int64(mostBits)
	if c.watched != nil {
		most = mostLoadBits
	}
	if s.hasFloats() || s.count() > most && (len(c.probing) == 0 || s.kind > ofTuple) {
		panic(asList)
	}
	if c.admit(k, s); k.root().item.count() > most && k.root().seen == nil {
		panic(asList)
	}
}

func (c *compiler) wordOfSet(s bitSet, i prog.Reg) word {
	return word{class: s.class, address: c.Do(prog.Add, s.address, c.With(prog.Shl, i, 3))}
}

func (c *compiler) bitAt(s bitSet, rank prog.Reg) (_ word, bit prog.Reg) {
	c.Narrow(rank, prog.Range{Hi: s.class.root().item.count() - 1})
	return c.wordOfSet(s, c.With(prog.Shr, rank, 6)), c.With(prog.And, rank, 63)
}

func (c *compiler) has(s bitSet, key value) prog.Reg {
	rank, among := c.rank(s.class.root().item, key)
	at, bit := c.bitAt(s, c.Select(among, rank, 0))
	return c.Do(prog.And, c.Do(prog.Shr, c.load(at, prog.Any), bit), among)
}

// include adds a key to a set, or takes it out.
func (c *compiler) include(s bitSet, key value, in bool) {
	c.changing(s.class, s.address)
	if in {
		c.admitToSet(s.class, c.shapeOf(c.settle(key), nil))
		c.inCall(s.class).disturbed = true
	}
	rank, among := c.rank(s.class.root().item, key)
	if in {
		c.failIf(c.Not(among))
	}
	c.when(among, func() {
		at, bit := c.bitAt(s, rank)
		word, mask := c.load(at, prog.Any), c.Do(prog.Shl, c.Const(1), bit)
		if word = c.Do(prog.Or, word, mask); !in {
			word = c.Do(prog.Xor, word, mask)
		}
		c.overwrite(at, word)
	})
}

// checkOrders has the next pass keep in order the sets that were gone through, if that may not be the order of their bits.
func (c *compiler) checkOrders(iterated []*class) {
	for _, k := range iterated {
		if k = c.inCall(k); k.disturbed || k.domain == nil {
			panic(restart(func() { k.ordered = true }))
		}
	}
}

func (c *compiler) eachInSet(s bitSet, inOrder bool, body func(item value)) {
	k := s.class.root()
	if inOrder {
		c.iterated = append(c.iterated, k)
		c.checkOrders([]*class{k})
	}
	if k.item.kind == nothing {
		return
	}
	eachInWord := func(i prog.Reg) {
		left := c.Var(prog.Any)
		c.Set(left, c.load(c.wordOfSet(s, i), prog.Any))
		c.block(func(end *label) value {
			c.loop(min(k.item.count(), 64), func(*label) {
				bits := c.Copy(left)
				c.jumpIf(c.With(prog.Equal, bits, 0), end, nil)
				c.Set(left, c.Do(prog.And, bits, c.With(prog.Sub, bits, 1)))
				body(c.unrank(k.item, c.Do(prog.Add, c.With(prog.Shl, i, 6), c.Do(prog.Lowest, bits, 0))))
			})
			return nil
		})
	}
	if n := k.item.setWords(); n > 1 {
		c.count(c.Const(0), c.Const(n), 1, eachInWord)
	} else {
		eachInWord(c.Const(0))
	}
}

// least returns the least item of a set of integers.
func (c *compiler) least(s bitSet) value {
	return c.block(func(end *label) value {
		c.eachInSet(s, false, func(item value) { c.jump(end, item) })
		c.fail()
		return nil
	})
}

// bitsOfConstant returns a constant set's words, and how many of its items a shape lacks, or -1 if that is unsure.
func (c *compiler) bitsOfConstant(s *shape, set starlark.Value) (words []int64, outside int64) {
	words = make([]int64, s.setWords())
	for _, item := range elementsOf(set) {
		switch rank, sure := c.rankOfConstant(s, item); {
		case !sure:
			return words, -1
		case rank < 0 || rank/64 >= int64(len(words)):
			outside++
		default:
			words[rank/64] |= 1 << (rank % 64)
		}
	}
	return words, outside
}

// alongside returns the words of another set as a bit set numbers its items, and whether it has any items beyond those.
// With grow, the bit set makes room for them. It reports false where they must be taken one by one.
func (c *compiler) alongside(s bitSet, other value, grow bool) (words []prog.Reg, beyond prog.Reg, ok bool) {
	k := s.class.root()
	switch other := other.(type) {
	case bitSet:
		// Sets grow to be numbered alike, but for analysis they are renumbered instead.
		o := other.class.root()
		if k.domain == nil && (grow || !c.isSymbolic()) {
			c.admitToSet(k, o.item)
		}
		if o.domain == nil && !c.isSymbolic() {
			c.admitToSet(o, k.item)
		}
		if k.item.setWords() > mostSetWords {
			break
		} else if other.class.root().item.name() != k.item.name() {
			return c.renumbered(other, k.item)
		}
		return c.wordsOf(other), 0, true
	case constant:
		if other.among.kind != "set" {
			break
		}
		if grow {
			var items []starlark.Value
			for _, set := range other.among.values {
				items = append(items, elementsOf(set)...)
			}
			c.admitToSet(k, c.shapeOfAll(items))
		}
		n := k.item.setWords()
		for i := int64(0); i <= n && n <= mostSetWords; i++ {
			word, _ := c.tabulate(fmt.Sprint("word ", i, k.item.name()), func(x []starlark.Value) (starlark.Value, error) {
				words, outside := c.bitsOfConstant(k.item, x[0])
				if outside < 0 {
					return nil, errNo
				}
				return starlark.MakeInt64(append(words, min(outside, 1))[i]), nil
			}, other)
			words = append(words, word.(integer).reg)
		}
		if len(words) > 0 {
			return words[:n], words[n], true
		}
	}
	return nil, 0, false
}

// combine applies |, & or - to a set in place, a word at a time, or reports that it cannot.
func (c *compiler) combine(op string, s bitSet, other value) bool {
	words, beyond, ok := c.alongside(s, other, op == "|")
	if !ok {
		return false
	}
	if o, isBits := other.(bitSet); isBits && o.class.root() == s.class.root() {
		c.failIf(c.Do(prog.Equal, o.address, s.address)) // it would change while it is gone through
	}
	if c.changing(s.class, s.address); op == "|" {
		c.failIf(beyond)
		c.inCall(s.class).disturbed = true
	}
	for i, word := range c.wordsOf(s) {
		switch op {
		case "|":
			word = c.Do(prog.Or, word, words[i])
		case "&":
			word = c.Do(prog.And, word, words[i])
		default:
			word = c.Do(prog.And, word, c.With(prog.Xor, words[i], -1))
		}
		c.overwrite(c.wordAt(s.class, s.address, 8*int64(i)), word)
	}
	return true
}

// isSubset compares two sets a word at a time, or reports that it cannot.
func (c *compiler) isSubset(small, large value) (prog.Reg, bool) {
	var inner, outer []prog.Reg
	extra, ok := c.Const(0), false
	if s, isBits := large.(bitSet); isBits {
		inner, extra, ok = c.alongside(s, small, false)
		outer = c.wordsOf(s)
	} else if s, isBits := small.(bitSet); isBits {
		outer, _, ok = c.alongside(s, large, false)
		inner = c.wordsOf(s)
	}
	for i := 0; ok && i < len(inner); i++ {
		extra = c.Do(prog.Or, extra, c.Do(prog.And, inner[i], c.With(prog.Xor, outer[i], -1)))
	}
	return c.With(prog.Equal, extra, 0), ok
}
