package task

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"
)

// MostValues is how many values a variable can have.
const MostValues = 256

// A Set is some values of a variable.
type Set [MostValues / 64]uint64

// Only returns the set of one value.
func Only(value int) (s Set) {
	s.Add(value)
	return s
}

// Below returns the set of the values below n.
func Below(n int) (s Set) {
	for value := range n {
		s.Add(value)
	}
	return s
}

// Add puts a value in s.
func (s *Set) Add(value int) { s[value/64] |= 1 << (uint(value) % 64) }

// Has reports whether a value is in s.
func (s Set) Has(value int) bool { return s[value/64]>>(uint(value)%64)&1 != 0 }

// And returns the values that are in both.
func (s Set) And(t Set) Set { return Set{s[0] & t[0], s[1] & t[1], s[2] & t[2], s[3] & t[3]} }

// Or returns the values that are in either.
func (s Set) Or(t Set) Set { return Set{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]} }

// Minus returns the values of s that are not in t.
func (s Set) Minus(t Set) Set { return Set{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]} }

// IsEmpty reports whether s has no value.
func (s Set) IsEmpty() bool { return s[0]|s[1]|s[2]|s[3] == 0 }

// Len returns how many values s has.
func (s Set) Len() int {
	return bits.OnesCount64(s[0]) + bits.OnesCount64(s[1]) + bits.OnesCount64(s[2]) + bits.OnesCount64(s[3])
}

// Least returns the least value of a set that is not empty.
func (s Set) Least() int {
	word := slices.IndexFunc(s[:], func(word uint64) bool { return word != 0 })
	return 64*word + bits.TrailingZeros64(s[word])
}

// Rank returns how many values of s are below a value.
func (s Set) Rank(value int) (rank int) {
	for _, word := range s[:value/64] {
		rank += bits.OnesCount64(word)
	}
	return rank + bits.OnesCount64(s[value/64]&(1<<(uint(value)%64)-1))
}

// All lists the values, in order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for at, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*at + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// A Condition is the states in which each variable has one of a set of values.
type Condition []Set

// IsEmpty reports whether no state meets c.
func (c Condition) IsEmpty() bool { return slices.ContainsFunc(c, Set.IsEmpty) }

// Holds reports whether a state meets c.
func (c Condition) Holds(state []uint8) bool {
	for v, value := range state {
		if !c[v].Has(int(value)) {
			return false
		}
	}
	return true
}

// Meets reports whether some state meets both.
func (c Condition) Meets(d Condition) bool {
	for v := range c {
		if c[v].And(d[v]).IsEmpty() {
			return false
		}
	}
	return true
}

// And returns the states that meet both.
func (c Condition) And(d Condition) Condition {
	both := make(Condition, len(c))
	for v := range c {
		both[v] = c[v].And(d[v])
	}
	return both
}

// Least returns the first state that meets c.
func (c Condition) Least() (state []uint8) {
	for _, values := range c {
		state = append(state, uint8(values.Least()))
	}
	return state
}

// AppendName appends the same for equal conditions, and for no others of their length.
func (c Condition) AppendName(dst []byte) []byte {
	for _, values := range c {
		for _, word := range values {
			dst = binary.AppendUvarint(dst, word)
		}
	}
	return dst
}

// With returns c with other values for one variable.
func (c Condition) With(v int, values Set) Condition {
	c = slices.Clone(c)
	c[v] = values
	return c
}

// Of returns the condition on some of the variables, in their order.
func (c Condition) Of(variables []int) Condition {
	part := make(Condition, len(variables))
	for i, v := range variables {
		part[i] = c[v]
	}
	return part
}

// Exactly returns the condition that only one state meets.
func Exactly(state []uint8) Condition {
	c := make(Condition, len(state))
	for v, value := range state {
		c[v].Add(int(value))
	}
	return c
}
