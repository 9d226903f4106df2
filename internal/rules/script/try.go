package script

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/rules/state"
)

// A Try is one way of choosing, in a move or a start function, and what came of it.
type Try struct {
	To   []uint64 // nil if it gives no state
	Cost int64
	Err  *Error

	// Only Explain and Starts give these.
	Name string // the move's, and the values chosen so far
	Why  string // that it gives no state
}

// Tries runs a move from a state in each way of choosing, the first choice slowest.
// A try that changes nothing gives no state, and one that fails is the last.
func (in *Interpreter) Tries(m *Move, key []uint64) iter.Seq[Try] { return in.move(m, key, false) }

// Explain is Tries with their names, and their reasons for giving no state.
func (in *Interpreter) Explain(m *Move, key []uint64) iter.Seq[Try] { return in.move(m, key, true) }

func (in *Interpreter) move(m *Move, key []uint64, named bool) iter.Seq[Try] {
	return func(yield func(Try) bool) {
		t, named := in.thread, named || m.Drops != nil
		in.each(&m.Call, key, attempt{task: moving, most: math.MaxInt64 - m.base(), named: named, noChoices: m.NoChoices}, func(try Try) bool {
			if try.Cost = m.Cost; t.hasPaid {
				try.Cost = m.base() + t.paid
			}
			if named {
				try.Name = strings.Join(append([]string{m.Name}, t.chosen...), " ")
			}
			if slices.Equal(try.To, key) {
				try.To, try.Why = nil, "it changes nothing"
			} else if m.Drops != nil && m.Drops(try.Name) {
				try.To, try.Why = nil, whyRemoved
			}
			return yield(try)
		})
	}
}

// Starts lists the starts in the order of the file, with repeats, and with the tries that give none.
func (in *Interpreter) Starts() iter.Seq[Try] {
	return func(yield func(Try) bool) {
		more, first := true, true
		for _, start := range in.Script.Starts {
			if start.Call == nil {
				more = yield(Try{To: in.Layout.Pack(start.Fields)})
			} else {
				in.each(start.Call, nil, attempt{task: starting}, func(try Try) bool {
					if first && try.To == nil && try.Err == nil { // one reason is enough
						try.Why, first = in.why(in.refusal), false
					}
					more = yield(try)
					return more
				})
			}
			if !more {
				return
			}
		}
	}
}

// Draft makes one start. Pick chooses among the calls of start(...), and then the item of each choose.
func (in *Interpreter) Draft(pick func(of int) int) (try Try) {
	start := in.Script.Starts[0]
	if len(in.Script.Starts) > 1 {
		start = in.Script.Starts[pick(len(in.Script.Starts))]
	}
	if start.Call == nil {
		return Try{To: in.Layout.Pack(start.Fields)}
	}
	try.To, try.Err = in.change(start.Call, attempt{task: starting, state: in.Layout.NewBlank(), trail: &trail{pick: pick}})
	return try
}

// each runs a function on a state, or on a blank one for a nil key, until it has chosen in every way or has failed.
func (in *Interpreter) each(c *Call, key []uint64, a attempt, yield func(Try) bool) {
	a.trail = new(trail)
	for more := true; more; more = a.trail.advance() {
		if key == nil {
			a.state = in.Layout.NewBlank()
		} else {
			a.state = in.Layout.NewValue(key)
		}
		var try Try
		if try.To, try.Err = in.change(c, a); a.named && try.To == nil && try.Err == nil {
			try.Why = in.why(in.refusal)
		}
		if !yield(try) || try.Err != nil || in.thread.ctx.Err() != nil {
			return
		}
	}
}

// why words what has just stopped a try.
func (in *Interpreter) why(refusal error) string {
	line := in.explain(refusal, 0).Line
	switch {
	case errors.Is(refusal, errNoItems):
		return fmt.Sprintf("the choose at %s:%d has no items", in.Name, line)
	case in.thread.reason != "":
		return in.thread.reason
	}
	return fmt.Sprintf("the require at %s:%d does not hold", in.Name, line)
}

// change returns the key of what a function makes of a state, or nil if it gives up.
func (in *Interpreter) change(c *Call, a attempt) ([]uint64, *Error) {
	s, lines := a.state, make([]int, len(in.Layout.Fields))
	s.OnSet = func(field int) { lines[field] = callerLine(in.thread.Thread, 0) }
	if _, in.refusal = in.call(c, a); errors.Is(in.refusal, errIllegal) || errors.Is(in.refusal, errNoItems) {
		return nil, nil
	} else if in.refusal != nil {
		return nil, in.explain(in.refusal, c.Line)
	}
	for field, f := range in.Layout.Fields {
		if s.Field(field) == nil {
			return nil, in.Errorf(c.DefinedAt(), "start gives no value for the field %s", f.Name)
		}
		if err := checkChoices(f.Domain, s.Field(field)); err != nil {
			return nil, in.Errorf(cmp.Or(lines[field], c.DefinedAt()), "%v", err)
		}
	}
	next, outside := s.Key()
	if outside != nil {
		field, _ := in.Layout.Find(outside.Field)
		return nil, in.Errorf(cmp.Or(lines[field], c.DefinedAt()), "%v", outside)
	}
	return next, nil
}

// A Start is one call of start(...), which gives either the fields or a function.
type Start struct {
	Fields state.Pattern
	Call   *Call
}

func (d *declarations) start(c declaration) error {
	at := len(d.Starts)
	d.Starts = append(d.Starts, Start{})
	if len(c.args) > 0 {
		if _, ok := c.args[0].(starlark.Callable); !ok || len(c.args)+len(c.kwargs) > 1 {
			return errors.New("start takes its fields by name, as in start(x = 0), or one function that sets them")
		}
		return d.setCall(&d.Starts[at].Call, c)
	}
	return d.withPattern(c, func(p state.Pattern) error {
		for _, f := range d.Layout.Fields {
			if f.Slots > 0 && p[f.Slot] == state.Any {
				return fmt.Errorf("start gives no value for the field %s", f.Name)
			}
		}
		d.Starts[at].Fields = p
		return nil
	})
}
