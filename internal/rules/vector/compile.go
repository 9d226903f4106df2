// Package vector is the back end that runs each function on many states at once, as columns.
package vector

import (
	"fmt"

	"github.com/fewest/fewest/internal/rules/column"
	"github.com/fewest/fewest/internal/rules/eval"
	"github.com/fewest/fewest/internal/rules/flatten"
	"github.com/fewest/fewest/internal/rules/ir"
	"github.com/fewest/fewest/internal/rules/prog"
	"github.com/fewest/fewest/internal/rules/script"
)

// Each group of a program begins with a column of flags.
const (
	flagYes  = 1 // the move is legal, or the test holds
	flagBail = 2 // ask the interpreter
)

// A move's own work is done only for the states that pass its requires, once it
// is this many steps more than it takes to unpack those states again.
const narrowingGain = 64

// A Program is the functions of a role, compiled.
type Program struct {
	role eval.Role
	// A group for each function: flags, and then the estimate or the key. A move that is in narrowed has just flags.
	groups   *column.Program
	narrowed map[int]*column.Program
}

// Compile compiles flat code, and adds it to a listing unless that is nil.
func Compile(s *script.Script, role eval.Role, flat *prog.Func, listing *ir.Listing) (*Program, error) {
	w := flatten.Wire(s.Layout)
	calls, err := w.Calls(flat)
	if err != nil {
		return nil, err
	}
	p, groups, gates := &Program{role: role}, make([][]*ir.Node, len(calls)), make([]*ir.Node, len(calls))
	for i, call := range calls {
		groups[i], gates[i] = group(w, role, call), w.Do(ir.Or, call.Legal, call.EarlyBail)
		if listing != nil {
			name := eval.CallsOf(s, role)[i].Role
			listing.Add(name+" (0 no, 1 yes, 2 interpret)", groups[i][0])
			for word, n := range groups[i][1:] {
				listing.Add(fmt.Sprintf("%s, word %d", name, word+1), n)
			}
		}
	}
	if role == eval.Moves {
		p.narrow(groups, gates)
	}
	p.groups = column.Compile(groups...).Fused()
	return p, nil
}

// group returns the columns for a call: its flags, and then the estimate or the key.
func group(w *flatten.Wiring, role eval.Role, call flatten.Call) []*ir.Node {
	yes, results := call.Legal, call.Results
	switch {
	case results == nil && (role == eval.Moves || role == eval.Canonical): // it never ends, or has no slots
		results = w.Words
	case results == nil:
		results = []*ir.Node{w.False}
	case role == eval.Moves || role == eval.Canonical:
		results = w.Pack(results)
	}
	switch role {
	case eval.Goals, eval.Forbids:
		yes, results = w.Truth(results[0]), nil
	case eval.Moves:
		unchanged := w.True
		for word, n := range results {
			unchanged = w.Do(ir.And, unchanged, w.Do(ir.Equal, n, w.Words[word]))
		}
		yes = w.Do(ir.And, yes, w.Not(unchanged))
	default:
	}
	return append([]*ir.Node{w.Select(call.Bail, w.Const(flagBail), yes)}, results...)
}

// narrow gives a program of its own to each move that does much after its gate, and leaves it just the gate.
func (p *Program) narrow(groups [][]*ir.Node, gates []*ir.Node) {
	users := map[*ir.Node]int{} // the one move whose result needs a node, or -1
	for i, gate := range gates {
		claim(users, gate, -1)
		for _, n := range groups[i] {
			claim(users, n, i)
		}
	}
	p.narrowed = map[int]*column.Program{}
	own := make([]int, len(groups))
	for _, move := range users {
		if move >= 0 {
			own[move]++
		}
	}
	for i, gate := range gates {
		if gate.Is(1) || own[i] < narrowingGain {
			continue
		}
		// On its own the move must also redo what it shared, but for a fraction of the states.
		if alone := column.Compile(groups[i]); alone.Len() < 3*(own[i]-narrowingGain) {
			p.narrowed[i], groups[i] = alone.Fused(), []*ir.Node{gate}
		}
	}
}

// claim records that a move needs n and all that it is computed from.
func claim(users map[*ir.Node]int, n *ir.Node, move int) {
	user, claimed := users[n]
	if n.Op == ir.Const || claimed && (user == move || user < 0) {
		return
	}
	if claimed {
		move = -1
	}
	users[n] = move
	for _, operand := range n.Operands() {
		claim(users, operand, move)
	}
}
