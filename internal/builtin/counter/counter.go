// Package counter is the lockbox: a number, and buttons that do arithmetic on it.
package counter

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
)

const (
	usualButtons = "+1,*2"
	usualModulus = 10000
	// Working backwards is offered while no number has more predecessors than this.
	mostPredecessors = 1 << 20
)

// Kind is the counter.
var Kind = puzzle.Kind{
	Name:    "counter",
	Summary: "a lockbox; a move presses a button such as +1 or *2",
	Flags: []puzzle.Flag{
		{Name: "ops", Usage: "the `BUTTONS`: +n, -n, *n, and /n where it divides (default '+1,*2')"},
		{Name: "mod", Usage: "wrap around at `N`; 0 for no wrap (default 10000)"},
		{Name: "max", Usage: "with {mod} 0, a move must stay in 0..`N` (default 2^64-1)"},
	},
	Load: load,
}

// A counter holds the numbers 0 to top. If it wraps, its modulus is top+1.
type counter struct {
	buttons []button
	top     uint64
	wraps   bool
}

func load(spec *puzzle.Spec) (puzzle.Puzzle, error) {
	modulus, err := spec.Number("mod", usualModulus)
	if err != nil {
		return nil, err
	}
	c := &counter{top: modulus - 1, wraps: modulus > 0}
	if _, given := spec.Setting("max"); given && c.wraps {
		return nil, option.Errorf("{max} is for a counter that does not wrap: add {mod} 0")
	}
	if c.top, err = spec.Number("max", c.top); err != nil {
		return nil, err
	}
	buttonSyntax := puzzle.Syntax{IsState: func(string) bool { return false }, Has: func(value string) bool {
		_, err := c.parseButton(value)
		return err == nil
	}}
	items, err := spec.List("ops", buttonSyntax)
	if _, given := spec.Setting("ops"); !given {
		items, err = buttonSyntax.Split(nil, usualButtons, nil)
	}
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return nil, option.Errorf("{ops} names no button; try '+1,*2'")
	}
	for _, item := range items {
		b, err := c.parseButton(item.Text)
		if err != nil {
			return nil, item.Blame(err)
		}
		c.buttons = append(c.buttons, b)
	}
	noticeThousands(spec)
	return c, nil
}

// noticeThousands tells of a list that looks like one number, such as 1,234.
func noticeThousands(spec *puzzle.Spec) {
	for _, list := range []struct{ flag, noun string }{{"to", "target"}, {"avoid", "avoided number"}} {
		for _, value := range spec.Settings[list.flag] {
			n, err := strconv.ParseUint(strings.ReplaceAll(value, ",", ""), 10, 64)
			if commas := strings.Count(value, ","); err == nil && commas > 0 && phrase.Grouped(n) == value {
				spec.Notice("%v %s is read as %s; for one number, write %d", option.Name(list.flag), value, phrase.Count(commas+1, list.noun), n)
			}
		}
	}
}

func (c *counter) Syntax() puzzle.Syntax {
	return puzzle.Syntax{IsState: func(value string) bool {
		_, err := strconv.ParseUint(value, 10, 64)
		return err == nil
	}}
}

func (c *counter) Define(rules io.Writer, _ kernel.Assumptions) string {
	var buttons []string
	for _, b := range c.buttons {
		buttons = append(buttons, fmt.Sprintf("%c%d", b.op, b.n))
	}
	slices.Sort(buttons)
	fmt.Fprintf(rules, "counter %d %t %s", c.top, c.wraps, strings.Join(slices.Compact(buttons), ","))
	return fmt.Sprintf("a counter up to %d with %s", c.top, strings.Join(c.MoveNames(), ","))
}

func (c *counter) Pose(q puzzle.Query) (*puzzle.Instance, error) {
	p := puzzle.NewInstance(kernel.Space{Width: 1, Size: c.top + 1, Concurrent: true, Forward: kernel.Shared(kernel.NextFunc(c.next))}, c)
	if fanout := c.fanIn(); fanout <= mostPredecessors {
		p.Backward, p.Fanout = kernel.Shared(kernel.NextFunc(c.previous)), int(fanout)
	}
	p.Starts = []uint64{0}
	return p, p.Read(q, c.parse)
}

func (*counter) Format(key []uint64) string { return strconv.FormatUint(key[0], 10) }

func (c *counter) parse(dst []uint64, state string) ([]uint64, error) {
	n, err := strconv.ParseUint(state, 10, 64)
	switch digits := strings.TrimPrefix(state, "-"); {
	case err == nil && n <= c.top:
		return append(dst, n), nil
	case digits != "" && strings.Trim(digits, "0123456789") == "":
		return nil, fmt.Errorf("%s is outside the counter's range, 0 to %d", text.Quote(state), c.top)
	}
	return nil, fmt.Errorf("%s is not a whole number", text.Quote(state))
}

func (c *counter) next(dst, keys []uint64) []uint64 {
	for _, n := range keys {
		for i := range c.buttons {
			if after, ok := c.press(&c.buttons[i], n); ok {
				dst = append(dst, after)
			}
		}
	}
	return dst
}

func (c *counter) previous(dst, keys []uint64) []uint64 {
	for _, n := range keys {
		for i := range c.buttons {
			dst = c.unpress(dst, &c.buttons[i], n)
		}
	}
	return dst
}

// fanIn bounds how many predecessors a number can have.
func (c *counter) fanIn() (total uint64) {
	for _, b := range c.buttons {
		total += min(b.sources, math.MaxUint32)
	}
	return total
}

func (c *counter) SpellMove(typed string) (string, bool) {
	if b, err := c.parseButton(strings.ReplaceAll(typed, " ", "")); err == nil {
		return b.name, false
	}
	return typed, false
}

func (c *counter) MoveNames() (names []string) {
	for _, b := range c.buttons {
		if !slices.Contains(names, b.name) {
			names = append(names, b.name)
		}
	}
	return names
}

func (c *counter) Moves(from, to []uint64) (moves []puzzle.Move) {
	for i, b := range c.buttons {
		if after, ok := c.press(&c.buttons[i], from[0]); ok && after == to[0] {
			moves = append(moves, puzzle.Move{Name: b.name, Cost: 1})
		}
	}
	return moves
}
