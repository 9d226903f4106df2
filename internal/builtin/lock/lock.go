// Package lock is the combination lock: each move turns one wheel by one
// symbol, up or down, and wraps around.
package lock

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
)

const (
	usualWheels  = 4
	mostWheels   = 16
	usualSymbols = "0123456789"
)

// Kind is the lock.
var Kind = puzzle.Kind{
	Name:    "lock",
	Summary: "a combination lock; a move turns one wheel up or down",
	Flags: []puzzle.Flag{
		{Name: "wheels", Usage: "`N` wheels, at most 16 (default: the length of a given state, else 4)"},
		{Name: "symbols", Usage: "the `SYMBOLS` on each wheel, in order (default 0123456789)"},
	},
	Load: load,
}

type lock struct {
	symbols []rune
	ascii   [utf8.RuneSelf]int32 // each symbol's position plus 1
	others  map[rune]int32
	wheels  int // 0 if the states decide
	settled int // the wheels in the first of many queries
}

func load(spec *puzzle.Spec) (puzzle.Puzzle, error) {
	wheels, err := spec.Number("wheels", 0)
	if err != nil {
		return nil, err
	}
	if _, given := spec.Setting("wheels"); given && (wheels < 1 || wheels > mostWheels) {
		return nil, option.Errorf("{wheels}: a lock has 1 to %d wheels, not %d", mostWheels, wheels)
	}
	symbols, given := spec.Setting("symbols")
	if !given {
		symbols = usualSymbols
	}
	if symbols == "" || !utf8.ValidString(symbols) {
		return nil, option.Errorf("{symbols}: give at least one symbol, in UTF-8")
	}
	l := &lock{symbols: []rune(symbols), others: map[rune]int32{}, wheels: int(wheels)}
	for i, symbol := range l.symbols {
		switch {
		case l.position(symbol) >= 0:
			return nil, option.Errorf("{symbols}: the symbol %s is given twice", text.Quote(string(symbol)))
		case symbol < utf8.RuneSelf:
			l.ascii[symbol] = int32(i) + 1
		default:
			l.others[symbol] = int32(i) + 1
		}
	}
	return l, nil
}

// position returns where a symbol is on a wheel, or -1.
func (l *lock) position(symbol rune) int32 {
	if symbol < utf8.RuneSelf {
		return l.ascii[symbol] - 1
	}
	return l.others[symbol] - 1
}

func (l *lock) Syntax() puzzle.Syntax {
	return puzzle.Syntax{IsState: func(value string) bool {
		return value != "" && !strings.ContainsFunc(value, func(r rune) bool { return l.position(r) < 0 }) &&
			(l.wheels == 0 || utf8.RuneCountInString(value) == l.wheels)
	}}
}

func (l *lock) Pose(q puzzle.Query) (*puzzle.Instance, error) {
	wheels, err := l.wheelsFor(q)
	if err != nil {
		return nil, err
	}
	d := dialFor(wheels, uint64(len(l.symbols)))
	p := puzzle.NewInstance(d.space(), notation{l, d})
	p.SpaceID, p.Starts = puzzle.SpaceID{wheels}, make([]uint64, d.width)
	err = p.Read(q, func(dst []uint64, state string) ([]uint64, error) { return l.parse(d, dst, state) })
	if d.guide(&p.Problem); err == nil && q.Place != nil {
		l.settled = wheels
	}
	p.Gauge = p.GaugeByLetters()
	return p, err
}

// wheelsFor returns --wheels, or else the length of the first state given.
// The queries of one file must agree on it.
func (l *lock) wheelsFor(q puzzle.Query) (int, error) {
	var first puzzle.Item
	switch {
	case l.wheels > 0:
		return l.wheels, nil
	case q.From != nil:
		first = *q.From
	case len(q.To) > 0:
		first = q.To[0]
	case len(q.Avoid) > 0:
		first = q.Avoid[0]
	default:
		return usualWheels, nil
	}
	wheels := utf8.RuneCountInString(first.Text)
	if wheels < 1 || wheels > mostWheels {
		return 0, first.Blame(fmt.Errorf("%s has %s, and a lock has 1 to %d wheels",
			text.Quote(first.Text), phrase.Count(wheels, "symbol"), mostWheels))
	}
	if q.Place != nil && l.settled > 0 && wheels != l.settled {
		return 0, first.Blame(fmt.Errorf("%s has %s, and the first query has %d; were leading zeros lost?",
			text.Quote(first.Text), phrase.Count(wheels, "symbol"), l.settled))
	}
	return wheels, nil
}

func (l *lock) parse(d *dial, dst []uint64, state string) ([]uint64, error) {
	if key, ok := l.parseASCII(d, state); ok {
		return append(dst, key), nil
	}
	base, given := len(dst), 0
	for range d.width {
		dst = append(dst, 0)
	}
	for _, symbol := range state {
		position := l.position(symbol)
		if position < 0 {
			return nil, fmt.Errorf("%s has %s, which is not among the symbols %s",
				text.Quote(state), text.Quote(string(symbol)), text.Quote(string(l.symbols)))
		}
		if given < len(d.wheels) {
			w := d.wheels[given]
			dst[base+w.word] += uint64(position) * w.stride
		}
		given++
	}
	if given != len(d.wheels) {
		return nil, fmt.Errorf("%s has %s, and the lock has %s",
			text.Quote(state), phrase.Count(given, "symbol"), phrase.Count(len(d.wheels), "wheel"))
	}
	return dst, nil
}

// parseASCII is parse for the usual lock, where dead ends may come by the thousand.
func (l *lock) parseASCII(d *dial, state string) (key uint64, ok bool) {
	if len(state) != len(d.wheels) || d.width > 1 {
		return 0, false
	}
	for _, symbol := range []byte(state) {
		if symbol >= utf8.RuneSelf || l.ascii[symbol] == 0 {
			return 0, false
		}
		key = key*d.radix + uint64(l.ascii[symbol]-1)
	}
	return key, true
}

// A notation is that of a lock with so many wheels.
type notation struct {
	lock *lock
	*dial
}

func (n notation) Define(rules io.Writer, _ kernel.Assumptions) string {
	fmt.Fprintf(rules, "lock %d %s", len(n.wheels), string(n.lock.symbols))
	return "a lock of " + phrase.Count(len(n.wheels), "wheel")
}

func (n notation) MoveNames() (names []string) {
	for _, move := range moveNames[:2*len(n.wheels)] {
		names = append(names, move.Name)
	}
	return names
}

func (notation) SpellMove(typed string) (string, bool) { return typed, false }

func (n notation) Format(key []uint64) string {
	l, d := n.lock, n.dial
	shown := make([]byte, 0, mostWheels)
	for _, w := range d.wheels {
		shown = utf8.AppendRune(shown, l.symbols[d.digit(key, w)])
	}
	return string(shown)
}

// Moves names the turns from one state to the next: two on a wheel of two symbols.
func (d *dial) Moves(from, to []uint64) []puzzle.Move {
	for i, w := range d.wheels {
		if from[w.word] == to[w.word] {
			continue
		}
		up, down := d.turn(from[w.word], d.digit(from, w), w.stride)
		switch turns := moveNames[2*i : 2*i+2 : 2*i+2]; {
		case up == to[w.word] && down == up:
			return turns
		case up == to[w.word]:
			return turns[:1:1]
		case down == to[w.word]:
			return turns[1:]
		}
	}
	return nil
}

var moveNames = func() (names [2 * mostWheels]puzzle.Move) {
	for i := range mostWheels {
		wheel := "wheel " + strconv.Itoa(i+1)
		names[2*i], names[2*i+1] = puzzle.Move{Name: wheel + " up", Cost: 1}, puzzle.Move{Name: wheel + " down", Cost: 1}
	}
	return names
}()
