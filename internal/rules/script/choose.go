package script

// A function that chooses is run again for each way of choosing, from a fresh copy of
// the state. It has no other input, so the same choices lead it to the same place.

import (
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/rules/state"
)

const (
	// MostTries is how many ways of choosing one move can have from one state.
	MostTries = 1 << 18
	// MostChoices is how many times one try can call choose.
	MostChoices = 1 << 12
)

var (
	errTooManyTries = fmt.Errorf("this move has more than %s ways to choose from one state, the most that a move can; choose among fewer items, or require sooner",
		phrase.Grouped(MostTries))
	errTooManyChoices = fmt.Errorf("choose is called more than %s times in one go; does a loop never end?", phrase.Grouped(MostChoices))
	// These unwind a try that gives no state.
	errIllegal = errors.New("the move is not legal")
	errNoItems = errors.New("there is nothing to choose")
)

const whyRemoved = "it has been removed"

// A task is what a thread is running, as far as choose, pay and require care.
type task int

const (
	other task = iota
	moving
	starting
)

// A trail is the choices of the try under way.
type trail struct {
	choices []choice
	made    int              // those that this try has come to
	pick    func(of int) int // if not nil, it makes each new choice
	known   int              // the tries after the first that are done, or certain to come
}

type choice struct {
	at, of int
	kept   starlark.Tuple // the items of a set or a dict, if every try can share them
}

// advance moves to the next way of choosing, the last choice fastest, and reports whether there is one.
func (t *trail) advance() bool {
	for t.made = 0; len(t.choices) > 0; t.choices = t.choices[:len(t.choices)-1] {
		if last := &t.choices[len(t.choices)-1]; last.at+1 < last.of {
			last.at++
			return true
		}
	}
	return false
}

// An attempt is what one call of a function has done, apart from changing its state.
type attempt struct {
	task  task
	state *state.Value
	trail *trail

	paid    int64
	hasPaid bool
	most    int64 // that it can pay

	noChoices bool

	named  bool
	chosen []string // if named
	reason string   // of the require that failed
}

func choose(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	t := threadOf(thread)
	if t.task == other {
		return nil, errors.New("choose works only inside a move or a start function")
	}
	if len(args) != 1 || len(kwargs) > 0 {
		return nil, fmt.Errorf("%s takes one list of items, as in choose([1, 2, 3])", b.Name())
	}
	items, ok := args[0].(starlark.Iterable)
	if !ok {
		return nil, fmt.Errorf("choose takes a list, a range, a set or a dict, not %s; for numbers use range(n), and for letters text.elems()", state.Brief(args[0]))
	}
	if t.noChoices {
		t.reason = whyRemoved
		return nil, errIllegal
	}
	if t.trail.made == len(t.trail.choices) {
		if err := t.open(items); err != nil {
			return nil, err
		}
	}
	item := t.trail.choices[t.trail.made].pick(items)
	if t.trail.made++; t.named {
		t.chosen = append(t.chosen, wordFor(item))
	}
	return item, nil
}

// wordFor returns a chosen item as it stands in the name of a step.
func wordFor(item starlark.Value) string {
	if word, bare := starlark.AsString(item); bare {
		return word
	}
	if printedSize(item, 0) > mostItems {
		return state.Brief(item)
	}
	return item.String()
}

// open adds a choice that no try has come to yet.
func (t *thread) open(items starlark.Iterable) error {
	c := choice{of: starlark.Len(items)}
	if _, indexed := items.(starlark.Indexable); !indexed {
		all := slices.Collect(starlark.Elements(items))
		if c.of = len(all); isPlain(starlark.Tuple(all)) {
			c.kept = all
		}
	}
	switch {
	case c.of == 0:
		return errNoItems
	case len(t.trail.choices) == MostChoices:
		return errTooManyChoices
	case t.task == moving && c.of > MostTries-t.trail.known:
		return errTooManyTries
	}
	if t.trail.pick != nil {
		c.at = t.trail.pick(c.of)
	}
	t.trail.choices, t.trail.known = append(t.trail.choices, c), t.trail.known+c.of-1
	return nil
}

func (c choice) pick(items starlark.Iterable) (item starlark.Value) {
	if c.kept != nil {
		return c.kept[c.at]
	}
	if indexed, ok := items.(starlark.Indexable); ok {
		return indexed.Index(c.at)
	}
	return slices.Collect(starlark.Elements(items))[c.at]
}

// isPlain reports whether a key has no function in it, which could hold on to an earlier try's variables.
func isPlain(key starlark.Value) bool {
	if tuple, ok := key.(starlark.Tuple); ok {
		return !slices.ContainsFunc(tuple, func(item starlark.Value) bool { return !isPlain(item) })
	}
	_, callable := key.(starlark.Callable)
	return !callable
}

func pay(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var amount starlark.Value
	if err := starlark.UnpackPositionalArgs(b.Name(), args, kwargs, 1, &amount); err != nil {
		return nil, err
	}
	t := threadOf(thread)
	if t.task != moving {
		return nil, errors.New("pay works only inside a move")
	}
	whole, ok := amount.(starlark.Int)
	if !ok || whole.Sign() < 0 {
		return nil, fmt.Errorf("pay takes a whole number, zero or more, not %s", state.Brief(amount))
	}
	n, small := whole.Int64()
	units, fits := decimal.Number{Digits: n}.Units(t.script.Places)
	if !small || !fits || units > t.most-t.paid {
		return nil, fmt.Errorf("with pay(%s), the step's cost %w", state.Brief(amount), decimal.ErrRange)
	}
	t.paid, t.hasPaid = t.paid+units, true
	return starlark.None, nil
}

// base returns what a move costs before what it pays.
func (m *Move) base() int64 {
	if m.HasCost {
		return m.Cost
	}
	return 0
}

func require(thread *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var condition, reason starlark.Value
	if err := starlark.UnpackArgs(b.Name(), args, kwargs, "condition", &condition, "reason?", &reason); err != nil {
		return nil, err
	}
	t := threadOf(thread)
	words, ok := reason.(starlark.String)
	switch {
	case t.task == other:
		return nil, errors.New("require works only inside a move or a start function; elsewhere, return True or False")
	case reason != nil && !ok:
		return nil, fmt.Errorf("the reason of a require is text, not %s; join two conditions with and", state.Brief(reason))
	case !bool(condition.Truth()):
		t.reason = string(words)
		return nil, errIllegal
	}
	return starlark.None, nil
}
