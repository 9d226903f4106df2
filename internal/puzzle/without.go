package puzzle

// A built-in's kernel makes all of its moves, so those to do without are sifted out afterwards, by name.
// A rule file leaves them out before it is compiled.

import (
	"context"
	"iter"
	"slices"

	"github.com/fewest/fewest/internal/search/kernel"
)

// A MoveLister is a Notation with moves that MoveNames leaves out.
type MoveLister interface {
	// AllMoves lists the name of every move, perhaps more than once.
	AllMoves() iter.Seq[string]
}

// Sifted returns a puzzle less the moves that the spec does without.
func Sifted(whole Puzzle, spec *Spec) Puzzle { return &sifted{whole, spec, map[string]bool{}} }

type sifted struct {
	Puzzle
	spec    *Spec
	matched map[string]bool // the patterns that are known to fit a move
}

// Matches implements Matcher.
func (s *sifted) Matches(typed string) []string {
	if matcher, ok := s.Puzzle.(Matcher); ok {
		return matcher.Matches(typed)
	}
	return nil
}

func (s *sifted) Pose(q Query) (*Instance, error) {
	p, err := s.Puzzle.Pose(q)
	if err != nil {
		return nil, err
	}
	p.Removed = s.spec.Without(p.MoveNames())
	moves := slices.Values(p.MoveNames())
	if lister, ok := p.Notation.(MoveLister); ok {
		moves = lister.AllMoves()
	}
	for _, glob := range p.Removed {
		for name := range moves {
			if s.matched[glob.Text] = s.matched[glob.Text] || glob.Match(name); s.matched[glob.Text] {
				break
			}
		}
		if !s.matched[glob.Text] {
			return nil, glob.Unmatched(slices.Values(p.MoveNames()))
		}
	}
	n := &siftedNotation{p.Notation, p.Removed, map[string]bool{}}
	if illustrator, ok := p.Notation.(Illustrator); ok {
		p.Notation = struct {
			Notation
			Illustrator
		}{n, illustrator}
	} else {
		p.Notation = n
	}
	sift := func(side kernel.Side, all kernel.Maker[kernel.Kernel]) kernel.Maker[kernel.Kernel] {
		if all == nil {
			return nil
		}
		return func(ctx context.Context) kernel.Kernel {
			return &sieve{all: all(ctx), side: side, width: p.Width, notation: n}
		}
	}
	p.Forward, p.Backward = sift(kernel.FromStart, p.Forward), sift(kernel.FromGoal, p.Predecessors())
	p.Reversible, p.Connected, p.Treelike, p.Symmetry = false, false, false, nil
	p.Concurrent = false // a notation is for one goroutine
	return p, nil
}

// So many names are remembered. A graph has one for each edge.
const mostRemembered = 1 << 12

type siftedNotation struct {
	Notation
	without Globs
	removed map[string]bool
}

func (n *siftedNotation) isRemoved(move Move) bool {
	removed, known := n.removed[move.Name]
	if !known {
		if removed = n.without.Match(move.Name); len(n.removed) < mostRemembered {
			n.removed[move.Name] = removed
		}
	}
	return removed
}

func (n *siftedNotation) Moves(from, to []uint64) []Move {
	return slices.DeleteFunc(slices.Clone(n.Notation.Moves(from, to)), n.isRemoved)
}

// A sieve is a kernel less the steps that only removed moves make.
type sieve struct {
	all      kernel.Kernel
	side     kernel.Side
	width    int
	notation *siftedNotation
}

func (s *sieve) Edges(dst *kernel.Edges, keys []uint64) {
	first := len(dst.From)
	kernel.ListEdges(dst, s.all, keys, s.width)
	dst.Keep(s.width, func(i int) bool {
		if i < first {
			return true
		}
		ends := [2][]uint64{keys[int(dst.From[i])*s.width:][:s.width], dst.To[i*s.width:][:s.width]}
		return !slices.Equal(ends[0], ends[1]) && slices.ContainsFunc(s.notation.Notation.Moves(ends[s.side], ends[s.side.Other()]), func(move Move) bool {
			return (len(dst.Cost) == 0 || move.Cost == dst.Cost[i]) && !s.notation.isRemoved(move)
		})
	})
}

func (s *sieve) Next(dst, keys []uint64) []uint64 {
	var e kernel.Edges
	s.Edges(&e, keys)
	return append(dst, e.To...)
}
