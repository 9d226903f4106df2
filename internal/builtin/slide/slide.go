// Package slide is the sliding-tile puzzle, on any board of up to 25 cells.
package slide

import (
	"context"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/kernel"
)

// Kind is the sliding-tile puzzle.
var Kind = puzzle.Kind{
	Name:    "slide",
	Summary: "sliding tiles; a move slides one into the blank",
	Flags:   []puzzle.Flag{{Name: "size", Usage: "the board's `ROWSxCOLUMNS`, where no state shows it"}},
	Load:    load,
}

// Up to this many cells, even one query is best answered on bitmaps of ranks.
const smallCells = 9

type slide struct {
	size   shape // zero if the states decide
	tables pdbCache
}

func load(spec *puzzle.Spec) (puzzle.Puzzle, error) {
	s := &slide{tables: pdbCache{}}
	if typed, given := spec.Setting("size"); given {
		var err error
		if s.size, err = parseShape(typed); err != nil {
			return nil, option.Errorf("{size}: %w", err)
		}
		return s, nil
	}
	// A flat list takes its shape from a state that shows one.
	for _, flag := range []string{"from", "to"} {
		typed, _ := spec.Setting(flag)
		if _, flat := splitRows(typed); !flat {
			if _, size, err := parseBoard(typed, shape{}); err == nil {
				s.size = size
				break
			}
		}
	}
	return s, nil
}

func (s *slide) Syntax() puzzle.Syntax {
	return puzzle.Syntax{Spaced: true, Nested: true, IsState: func(value string) bool {
		_, _, err := parseBoard(value, s.size)
		return err == nil
	}}
}

// A layout gives boards keys, and is their kernel.
type layout interface {
	kernel.Kernel
	space() kernel.Space
	appendKey(dst []uint64, b board) []uint64
	board(key []uint64) board
}

func (s *slide) Pose(q puzzle.Query) (*puzzle.Instance, error) {
	size, start, targets, avoid, err := s.boards(q)
	if err != nil {
		return nil, err
	}
	var l layout = newPlaced(size)
	if size.cells() <= mostRanked && !size.isLine() && (q.NoGoal || q.Saved || size.cells() <= smallCells) {
		l = newRanked(size, size.parity(start))
	}
	p := puzzle.NewInstance(l.space(), notation{size, size.parity(start), l})
	p.SpaceID, p.Starts = puzzle.SpaceID{size.rows, size.columns, size.parity(start)}, l.appendKey(nil, start)
	apart := func(b board) bool { return size.whyApart(start, b) != "" }
	if !slices.ContainsFunc(targets, func(b board) bool { return !apart(b) }) {
		p.Impossible = size.whyApart(start, targets[0])
	}
	wanted := slices.Clone(targets)
	p.Gauge = puzzle.GaugeBy(func() []board { return wanted }, l.board)
	targets, avoid = slices.DeleteFunc(targets, apart), slices.DeleteFunc(avoid, apart)
	for _, b := range targets {
		p.Targets = l.appendKey(p.Targets, b)
	}
	for _, b := range avoid {
		p.Avoid = l.appendKey(p.Avoid, b)
	}
	p.Asked, p.Treelike, p.Connected = q, true, true
	if !q.Saved && len(targets) > 0 && len(targets) <= mostTargets {
		p.Heuristic = &estimator{size: size, layout: l, cache: s.tables, targets: targets}
	}
	return p, nil
}

// boards reads a query's states. The first of them settles the shape.
func (s *slide) boards(q puzzle.Query) (size shape, start board, targets, avoid []board, err error) {
	size = s.size
	read := func(items ...puzzle.Item) (boards []board) {
		for i := 0; i < len(items) && err == nil; i++ {
			var b board
			if b, size, err = parseBoard(items[i].Text, size); err != nil {
				err = items[i].Blame(err)
			}
			boards = append(boards, b)
		}
		return boards
	}
	if q.From != nil {
		start = read(*q.From)[0]
	}
	targets, avoid = read(q.To...), read(q.Avoid...)
	if err == nil && size == (shape{}) {
		err = option.Errorf("no board: give one with {from} '4 1 2/5 0 3', or its size with {size} 3x3")
	}
	if err != nil {
		return size, nil, nil, nil, err
	}
	if start == nil {
		start = size.inOrder()
	}
	if len(targets) == 0 {
		targets = []board{size.inOrder()}
	}
	return size, start, targets, avoid, nil
}

// A notation is that of the boards of one shape and parity.
type notation struct {
	size   shape
	parity int
	layout layout
}

func (n notation) Format(key []uint64) string { return n.size.format(n.layout.board(key)) }
func (notation) MoveNames() []string          { return nil }

func (n notation) Picture(_ context.Context, key []uint64) (string, error) {
	return n.size.picture(n.layout.board(key)), nil
}

// Moves names the step between two boards by the tile that slides, and which way.
func (n notation) Moves(from, to []uint64) []puzzle.Move {
	before, after, way := n.layout.board(from), n.layout.board(to), "right"
	switch after.blank() - before.blank() {
	case n.size.columns:
		way = "up"
	case -n.size.columns:
		way = "down"
	case 1:
		way = "left"
	}
	return []puzzle.Move{{Name: fmt.Sprintf("tile %d %s", after[before.blank()], way), Cost: 1}}
}

var ways = []string{"up", "down", "left", "right"}

// AllMoves implements puzzle.MoveLister.
func (n notation) AllMoves() iter.Seq[string] {
	var names []string
	for tile := 1; tile < n.size.cells(); tile++ {
		for _, way := range ways {
			names = append(names, fmt.Sprintf("tile %d %s", tile, way))
		}
	}
	return slices.Values(names)
}

func (notation) SpellMove(typed string) (string, bool) {
	words := strings.Fields(strings.ToLower(typed))
	return typed, len(words) == 3 && words[0] == "tile" && slices.Contains(ways, words[2])
}

func (n notation) Define(rules io.Writer, _ kernel.Assumptions) string {
	fmt.Fprintf(rules, "slide %v %d", n.size, n.parity)
	return fmt.Sprintf("%v tiles", n.size)
}
