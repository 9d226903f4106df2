package answer

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A path is named so many steps at a time.
const namedSteps = 256

func pathOf(ctx context.Context, p *puzzle.Instance, keys []uint64) (Path, error) {
	steps := len(keys)/p.Width - 1
	path := Path{States: append(make([]string, 0, steps+1), p.Format(keys[:p.Width])), Moves: make([]string, steps)}
	var moves kernel.Kernel
	if p.Script != nil && steps > namedSteps {
		moves = p.Script.Tolerant().Forward(context.Background())
	}
	edges := kernel.Edges{WantMoves: true}
	for first := 0; first < steps; first += namedSteps {
		// A short path is worth having even if the time has just run out.
		if first >= 4*namedSteps && ctx.Err() != nil {
			return path, context.Cause(ctx)
		}
		names := path.Moves[first:min(first+namedSteps, steps)]
		stretch := keys[first*p.Width : (first+len(names)+1)*p.Width]
		path.States = append(path.States, statesOf(p, stretch[p.Width:])...)
		if edges.Reset(); moves != nil {
			kernel.ListEdges(&edges, moves, stretch[:len(stretch)-p.Width], p.Width)
		}
		nameSteps(names, p, stretch, &edges)
	}
	illustrator, draws := p.Notation.(puzzle.Illustrator)
	for at := 0; draws && at < len(keys); at += p.Width {
		picture, err := illustrator.Picture(ctx, keys[at:at+p.Width])
		if err != nil {
			return path, err
		}
		path.Pictures = append(path.Pictures, picture)
	}
	return path, nil
}

// nameSteps names each step of a path as puzzle.Step does, but from e where that has its move.
func nameSteps(names []string, p *puzzle.Instance, path []uint64, e *kernel.Edges) {
	key := func(keys []uint64, i int) []uint64 { return keys[i*p.Width : (i+1)*p.Width] }
	best := slices.Repeat([]int{-1}, len(names))
	for i := range e.Move {
		step := int(e.From[i])
		if slices.Equal(key(e.To, i), key(path, step+1)) && (best[step] < 0 || e.CostOf(i) < e.CostOf(best[step])) {
			best[step] = i
		}
	}
	for step, i := range best {
		if i >= 0 {
			names[step] = p.MoveNames()[e.Move[i]]
		} else {
			names[step] = puzzle.Step(p, key(path, step), key(path, step+1)).Name
		}
	}
}

func statesOf(p *puzzle.Instance, keys []uint64) []string {
	states := make([]string, 0, len(keys)/p.Width)
	for key := range slices.Chunk(keys, p.Width) {
		states = append(states, p.Format(key))
	}
	return states
}

// A listed state takes about this much memory besides its text, which is held three times over by the time it is printed.
const bytesPerListed = 64

// list words up to Limit of the optimal paths.
func (s Settings) list(ctx context.Context, p *puzzle.Instance, all *solve.Solutions) (paths []Path, err error) {
	paths, budget := []Path{}, s.ForSolve().Budget()
	err = halt.Catch(func() {
		budget.Take(all.Bytes())
		for keys := range all.All() {
			if len(paths) == s.Limit {
				return
			}
			path, err := pathOf(ctx, p, keys)
			if err = cmp.Or(err, context.Cause(ctx)); err != nil {
				halt.With(err)
			}
			for _, line := range slices.Concat(path.States, path.Moves, path.Pictures) {
				budget.Take(bytesPerListed + 3*int64(len(line)))
			}
			paths = append(paths, path)
		}
	})
	return paths, err
}

// Each lists the states of every optimal solution, where they were counted. It stops short if ctx ends.
func (a *Solution) Each(ctx context.Context) iter.Seq[[]string] {
	return func(yield func([]string) bool) {
		if a.Status != Solved || a.found.All == nil {
			return
		}
		for keys := range a.found.All.All() {
			if ctx.Err() != nil || !yield(statesOf(a.instance, keys)) {
				return
			}
		}
	}
}
