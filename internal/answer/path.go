package answer

import (
	"context"
	"encoding/json"
	"iter"
	"slices"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A path is named so many steps at a time.
const namedSteps = 256

func (s Settings) pathOf(ctx context.Context, p *puzzle.Instance, keys []uint64) (Path, error) {
	steps := len(keys)/p.Width - 1
	path := Path{States: append(make([]string, 0, steps+1), p.Format(keys[:p.Width])), Moves: make([]string, steps)}
	if !s.InWords {
		path.Costs = make([]json.Number, 0, steps)
	}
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
		stretch := keys[first*p.Width : (min(first+namedSteps, steps)+1)*p.Width]
		path.States = append(path.States, statesOf(p, stretch[p.Width:])...)
		if edges.Reset(); moves != nil {
			kernel.ListEdges(&edges, moves, stretch[:len(stretch)-p.Width], p.Width)
		}
		for i, move := range stepsOf(p, stretch, &edges) {
			if path.Moves[first+i] = move.Name; !s.InWords {
				path.Costs = append(path.Costs, costOf(p, move.Cost))
			}
		}
	}
	for at := 0; p.Script != nil && !s.InWords && at < len(keys); at += p.Width {
		if path.Fields = append(path.Fields, p.Script.Values(keys[at:at+p.Width])); len(path.Fields) > 4*namedSteps && ctx.Err() != nil {
			return path, context.Cause(ctx)
		}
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

// stepsOf returns each step of a path as puzzle.Step does, but from e where that has its move.
func stepsOf(p *puzzle.Instance, path []uint64, e *kernel.Edges) []puzzle.Move {
	steps := make([]puzzle.Move, len(path)/p.Width-1)
	key := func(keys []uint64, i int) []uint64 { return keys[i*p.Width : (i+1)*p.Width] }
	best := slices.Repeat([]int{-1}, len(steps))
	for i := range e.Move {
		step := int(e.From[i])
		if slices.Equal(key(e.To, i), key(path, step+1)) && (best[step] < 0 || e.CostOf(i) < e.CostOf(best[step])) {
			best[step] = i
		}
	}
	for step, i := range best {
		if i >= 0 {
			steps[step] = puzzle.Move{Name: p.MoveNames()[e.Move[i]], Cost: e.CostOf(i)}
		} else {
			steps[step] = puzzle.Step(p, key(path, step), key(path, step+1))
		}
	}
	return steps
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

// So many paths are worth having even if the time has just run out.
const fewPaths = 16

// pathsOf words paths, beside so many bytes that are held already. After an error it returns those before it.
func (s Settings) pathsOf(ctx context.Context, p *puzzle.Instance, held int64, all iter.Seq[[]uint64]) (paths []Path, err error) {
	paths, budget := []Path{}, s.ForSolve().Budget()
	err = halt.Catch(func() {
		budget.Take(held)
		for keys := range all {
			path, err := s.pathOf(ctx, p, keys)
			if err == nil && len(paths) >= fewPaths {
				err = context.Cause(ctx)
			}
			halt.If(err)
			for _, line := range slices.Concat(path.States, path.Moves, path.Pictures) {
				budget.Take(bytesPerListed + 3*int64(len(line)))
			}
			for i := range path.Fields {
				budget.Take(bytesPerListed * int64(len(path.States[i])))
			}
			paths = append(paths, path)
		}
	})
	return paths, err
}

// list words up to Limit of the optimal paths.
func (s Settings) list(ctx context.Context, p *puzzle.Instance, found solve.Outcome) ([]Listed, error) {
	paths, err := s.pathsOf(ctx, p, found.All.Bytes(), func(yield func([]uint64) bool) {
		room := s.Limit
		for keys := range found.All.All() {
			if room--; room < 0 || !yield(keys) {
				return
			}
		}
	})
	listed := make([]Listed, len(paths))
	for i, path := range paths {
		listed[i] = Listed{costOf(p, found.Cost), path}
	}
	return listed, err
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
