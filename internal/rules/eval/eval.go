// Package eval is the seam between a rule file's meaning and the back ends that run it.
package eval

import (
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/search/kernel"
)

// An Evaluator runs a file's functions on batches of keys, for one worker.
//
// Every back end gives what the Interpreter would, and hands it the states that it
// cannot be sure of. So only the interpreter ever reports an error.
type Evaluator interface {
	// Moves appends the steps from keys. Those of any one key are in move order.
	Moves(dst Steps, keys []uint64)
	// Test sets a verdict, which must be No, for each of keys: whether any function of a role holds of it.
	Test(dst []Verdict, role Role, keys []uint64)
	// Represent replaces each key with what canonical makes of it.
	Represent(keys []uint64)
	// Estimate appends the estimate for each of keys.
	Estimate(dst []int64, keys []uint64) []int64
}

// Steps are the states that some moves lead to. Only To is written unless they are Tracked.
type Steps struct {
	*kernel.Edges
	Tracked bool
}

// A Role is a group of a file's functions.
type Role int

// The roles.
const (
	Moves Role = iota
	Goals
	Forbids
	Estimate
	Canonical
	Roles // how many there are
)

func (r Role) String() string {
	return [...]string{"the moves", "the goals", "the forbids", "the estimate", "canonical"}[r]
}

// CallsOf returns a file's functions in a role.
func CallsOf(s *script.Script, role Role) []*script.Call {
	if role == Moves {
		return s.Calls()[:len(s.Moves)]
	}
	calls := [...][]*script.Call{Goals: s.Goals, Forbids: s.Forbids, Estimate: {s.Estimate}, Canonical: {s.Canonical}}[role]
	if len(calls) == 1 && calls[0] == nil {
		return nil
	}
	return calls
}

// A Verdict is the result of a test.
type Verdict uint8

// The verdicts.
const (
	No Verdict = iota
	Yes
	Unsure // a function failed, and that is tolerated
)
