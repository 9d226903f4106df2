package kernel

import (
	"context"
	"slices"

	"github.com/fewest/fewest/internal/search/halt"
)

// A Symmetry sorts a problem's states into classes that behave alike.
type Symmetry interface {
	// Quotient returns p with one key for each class.
	Quotient(ctx context.Context, p *Problem) *Problem
	// Classifier returns a function that appends the quotient's key for each of keys.
	Classifier(context.Context) func(dst, keys []uint64) []uint64
}

// Canonical is a Symmetry that names each class by one of its own states.
// It makes a function that replaces keys with those representatives.
type Canonical Maker[func(keys []uint64)]

// Classifier implements Symmetry.
func (c Canonical) Classifier(ctx context.Context) func(dst, keys []uint64) []uint64 {
	represent := c(ctx)
	return func(dst, keys []uint64) []uint64 {
		dst = append(dst, keys...)
		represent(dst[len(dst)-len(keys):])
		return dst
	}
}

// Quotient implements Symmetry.
func (c Canonical) Quotient(ctx context.Context, p *Problem) *Problem {
	quotient, represent := *p, c(ctx)
	quotient.Commute = nil
	for _, keys := range []*[]uint64{&quotient.Starts, &quotient.Targets, &quotient.Avoid} {
		*keys = slices.Clone(*keys)
		for key := range slices.Chunk(*keys, p.Width) {
			_ = halt.Catch(func() { represent(key) }) // a failure counts only where a search meets it
		}
	}
	for _, moves := range []*Maker[Kernel]{&quotient.Forward, &quotient.Backward} {
		if concrete := *moves; concrete != nil {
			*moves = func(ctx context.Context) Kernel { return represented{concrete(ctx), c(ctx), p.Width} }
		}
	}
	return &quotient
}

type represented struct {
	moves     Kernel
	represent func(keys []uint64)
	width     int
}

func (r represented) Next(dst, keys []uint64) []uint64 {
	n := len(dst)
	dst = r.moves.Next(dst, keys)
	r.represent(dst[n:])
	return dst
}

func (r represented) Edges(dst *Edges, keys []uint64) {
	n := len(dst.To)
	ListEdges(dst, r.moves, keys, r.width)
	r.represent(dst.To[n:])
}

// Lift turns a path in p's quotient, whose keys have a width, into p's own moves from one of its starts. It may halt.
func (p *Problem) Lift(ctx context.Context, classes []uint64, width int) []uint64 {
	var e Edges
	moves, classify, start := p.Forward(ctx), p.Symmetry.Classifier(ctx), p.Starts
	for len(start) > p.Width && !slices.Equal(classify(nil, start[:p.Width]), classes[:width]) {
		start = start[p.Width:]
	}
	path := slices.Clone(start[:p.Width])
	for class := range slices.Chunk(classes[width:], width) {
		here, best := path[len(path)-p.Width:], -1
		e.Reset()
		ListEdges(&e, moves, here, p.Width)
		reached := classify(nil, e.To)
		for i := range e.From {
			if slices.Equal(reached[i*width:][:width], class) && (best < 0 || e.CostOf(i) < e.CostOf(best)) {
				best = i
			}
		}
		if best < 0 {
			halt.With(&AsymmetryError{here})
		}
		path = append(path, e.To[best*p.Width:][:p.Width]...)
	}
	return path
}
