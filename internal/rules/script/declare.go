package script

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/rules/state"
)

// declarations gathers what a file declares while it loads.
type declarations struct {
	*Script
	params    *params
	stateLine int
	waiting   []func() error // what names fields, and came before state(...)
	moveLines map[string]int
	costs     []decimal.Number
	done      bool

	loopUses map[place][]*syntax.Ident // see late.go
	captures []capture
	passed   passedValues // see changed.go
}

// A declaration is one call of a built-in.
type declaration struct {
	name   string
	line   int
	args   starlark.Tuple
	kwargs []starlark.Tuple
}

func (d *declarations) builtins() starlark.StringDict {
	all := guardedBuiltins()
	for name, declare := range map[string]func(declaration) error{
		"state": d.state, "start": d.start, "move": d.move, "goal": d.goal, "reversible": d.reversible,
		"forbid":    func(c declaration) error { return d.appendCall(&d.Forbids, c) },
		"estimate":  func(c declaration) error { return d.setCall(&d.Estimate, c) },
		"canonical": func(c declaration) error { return d.setCall(&d.Canonical, c) },
		"show":      func(c declaration) error { return d.setCall(&d.Show, c) },
	} {
		all[name] = starlark.NewBuiltin(name, func(t *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
			if d.done {
				return nil, fmt.Errorf("%s(...) declares the puzzle, so it cannot be called during the search", name)
			}
			d.capture(args)
			d.passed.note(args, callerLine(t, 1))
			return starlark.None, declare(declaration{name, callerLine(t, 1), args, kwargs})
		})
	}
	all[guardPrefix+"whole"] = subscript(d.wholeOrNone)
	all["param"] = starlark.NewBuiltin("param", d.param)
	all["one_of"] = starlark.NewBuiltin("one_of", d.oneOf)
	all["permutation"] = starlark.NewBuiltin("permutation", permutation)
	all["set_of"] = collection("set_of", "most??", state.NewSet)
	all["list_of"] = collection("list_of", "most", state.NewListOf)
	all["text_of"] = starlark.NewBuiltin("text_of", textOf)
	all["choose"] = starlark.NewBuiltin("choose", choose)
	all["pay"] = starlark.NewBuiltin("pay", pay)
	all["require"] = starlark.NewBuiltin("require", require)
	all["sum"] = guarded(starlark.NewBuiltin("sum", sum))
	return all
}

// Builtins returns the names that a rule file can use without defining them.
func Builtins() []string {
	all := slices.Concat(new(declarations).builtins().Keys(), starlark.Universe.Keys())
	return slices.DeleteFunc(all, func(name string) bool { return strings.HasPrefix(name, guardPrefix) })
}

func callerLine(t *starlark.Thread, depth int) int { return int(t.CallFrame(depth).Pos.Line) }

func (c declaration) once(earlier int) error {
	if earlier > 0 {
		return fmt.Errorf("%s(...) is called twice; the first was on line %d", c.name, earlier)
	}
	return nil
}

func (d *declarations) state(c declaration) error {
	if err := c.once(d.stateLine); err != nil {
		return err
	}
	if d.stateLine = c.line; len(c.args) > 0 || len(c.kwargs) == 0 {
		return errors.New("state takes its fields by name, as in state(x = range(10))")
	}
	var fields []state.Field
	for _, pair := range c.kwargs {
		name := string(pair[0].(starlark.String))
		domain, err := state.DomainOf(pair[1])
		if err != nil {
			return fmt.Errorf("the field %s: %w", name, err)
		}
		if !isName(name) {
			return fmt.Errorf("%s cannot be a field's name", text.Quote(name))
		}
		fields = append(fields, state.Field{Name: name, Domain: domain})
	}
	var err error
	d.Layout, err = state.NewLayout(fields)
	return err
}

// withPattern reads a declaration's fields, once the state is known.
func (d *declarations) withPattern(c declaration, use func(state.Pattern) error) error {
	read := func() error {
		for _, pair := range c.kwargs {
			if field, err := d.Layout.Find(string(pair[0].(starlark.String))); err != nil {
				return err
			} else if err := checkChoices(d.Layout.Fields[field].Domain, pair[1]); err != nil {
				return err
			}
		}
		p, err := d.Layout.NewPattern(c.kwargs)
		if err != nil {
			return err
		}
		return use(p)
	}
	if d.Layout != nil {
		return read()
	}
	d.waiting = append(d.waiting, func() error {
		if err := read(); err != nil {
			return d.Errorf(c.line, "%v", err)
		}
		return nil
	})
	return nil
}

func (d *declarations) goal(c declaration) error {
	if len(c.kwargs) == 0 || len(c.args) > 0 {
		return d.appendCall(&d.Goals, c)
	}
	return d.withPattern(c, func(p state.Pattern) error {
		d.GoalPatterns = append(d.GoalPatterns, p)
		return nil
	})
}

func (d *declarations) reversible(c declaration) error {
	d.Reversible = c.line
	return starlark.UnpackPositionalArgs(c.name, c.args, c.kwargs, 0)
}

func (d *declarations) appendCall(calls *[]*Call, c declaration) error {
	var call *Call
	err := d.setCall(&call, c)
	*calls = append(*calls, call)
	return err
}

func (d *declarations) setCall(call **Call, c declaration) error {
	if *call != nil {
		return c.once((*call).Line)
	}
	if len(c.args) == 1 && len(c.kwargs) == 0 {
		if fn, ok := c.args[0].(starlark.Callable); ok {
			*call = &Call{Fn: fn, Line: c.line, Role: c.name}
			return nil
		}
	}
	return fmt.Errorf("%s takes one function of the state, as in %[1]s(lambda s: ...)", c.name)
}

func (d *declarations) move(c declaration) error {
	var (
		name string
		fn   starlark.Callable
		cost starlark.Value = starlark.MakeInt(1)
	)
	if len(c.args) < 2 || starlark.UnpackPositionalArgs("", c.args[:2], nil, 2, &name, &fn) != nil || name == "" {
		return errors.New(`move takes a name, a function and that function's further arguments, as in move("left", step, -1)`)
	}
	if err := starlark.UnpackArgs("move", nil, c.kwargs, "cost?", &cost); err != nil {
		return err
	}
	if earlier, taken := d.moveLines[name]; taken {
		return fmt.Errorf("there is already a move named %s, from line %d", text.Quote(name), earlier)
	}
	if len(d.Moves) == MostMoves {
		return fmt.Errorf("there are more than %s moves, the most that a file can have", phrase.Grouped(MostMoves))
	}
	exact, err := numberOf(cost)
	if err != nil {
		return fmt.Errorf("the cost %s %w", state.Brief(cost), err)
	}
	call := Call{Fn: fn, Args: slices.Clone(c.args[2:]), Line: c.line, Role: "move " + text.Quote(name)}
	d.Moves, d.costs, d.moveLines[name] = append(d.Moves, Move{Call: call, Name: name, HasCost: len(c.kwargs) > 0}), append(d.costs, exact), c.line
	return nil
}

// numberOf reads a float to 15 digits, which is what was typed, or what 0.1 * 3 was meant to be.
func numberOf(v starlark.Value) (decimal.Number, error) {
	switch v := v.(type) {
	case starlark.Int:
		return decimal.Parse(v.String())
	case starlark.Float:
		return decimal.Parse(strconv.FormatFloat(float64(v), 'g', 15, 64))
	}
	return decimal.Number{}, decimal.ErrSyntax
}

// finish checks that the file has declared a whole puzzle, and freezes it.
func (d *declarations) finish() error {
	d.done = true
	for _, name := range d.params.order {
		if !d.params.declared[name] {
			return option.Errorf("{set}: %s has no param %s%s", d.Name, text.Quote(name),
				spelling.Hint(name, slices.Values(slices.Sorted(maps.Keys(d.params.declared)))))
		}
	}
	switch {
	case d.Layout == nil:
		return d.Errorf(len(d.lines), "the file never calls state(...), as in state(x = range(10))")
	case len(d.Starts) == 0:
		return d.Errorf(d.stateLine, "the file never calls start(...), to give each field of this state its first value")
	}
	for _, read := range d.waiting {
		if err := read(); err != nil {
			return err
		}
	}
	for _, cost := range d.costs {
		d.Places = max(d.Places, cost.Places)
	}
	d.Chooses, d.Pays = d.mentions("choose"), d.mentions("pay")
	d.Weighted = d.Pays
	if err := d.freeze(); err != nil {
		return err
	}
	return d.scaleCosts()
}

// mentions reports whether the file names a built-in, and not something of its own.
func (s *Script) mentions(builtin string) bool {
	return find(s.Tree.Stmts, func(name *syntax.Ident) bool {
		binding, ok := name.Binding.(*resolve.Binding)
		return ok && name.Name == builtin && binding.Scope == resolve.Predeclared
	}) != nil
}

func (d *declarations) freeze() error {
	f := newFreezer()
	for _, name := range d.Globals.Keys() {
		if err := f.freeze(d.Globals[name]); err != nil {
			return d.Errorf(d.boundAt(name), "%s %v", name, err)
		}
	}
	calls := d.Calls()
	for _, start := range d.Starts {
		if start.Call != nil {
			calls = append(calls, start.Call)
		}
	}
	for _, call := range calls {
		if err := f.freeze(starlark.Tuple{call.Fn, call.Args}); err != nil {
			return d.Errorf(call.Line, "%s %v", call.Role, err)
		}
	}
	d.large = f.items > manyItems
	return nil
}

// boundAt returns the line that first gives a global its value.
func (s *Script) boundAt(name string) int {
	for _, global := range s.Tree.Module.(*resolve.Module).Globals {
		if global.First.Name == name {
			return int(global.First.NamePos.Line)
		}
	}
	return 0
}

func (d *declarations) scaleCosts() error {
	for i, cost := range d.costs {
		var fits bool
		if d.Moves[i].Cost, fits = cost.Units(d.Places); !fits {
			return d.Errorf(d.Moves[i].Line, "the cost %v, to %d decimal places like another's, %v", cost, d.Places, decimal.ErrRange)
		}
		d.Weighted = d.Weighted || cost != decimal.Number{Digits: 1}
	}
	return nil
}
