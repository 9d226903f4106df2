package solve

import (
	"context"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/engine"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/kernel"
)

// A Census counts the states, or the classes, at each distance. After a limit it has the layers that were finished.
type Census struct {
	Ending
	Layers []uint64
}

// A Visitor is shown a sweep's keys, on the caller's goroutine. Its functions may be nil, and may halt.
type Visitor struct {
	// Layer is given each layer once, in batches, and with InOrder in the order of the keys.
	Layer   func(depth int, keys []uint64)
	InOrder bool
	// Farthest is given the last layer of a complete sweep.
	Farthest func(keys []uint64)
}

// Sweep visits all that the starts can reach, nearest first, ignoring goals and costs.
func Sweep(ctx context.Context, model Model, opt Options, v Visitor) (census Census, err error) {
	q := &query{ctx: ctx, model: model, opt: opt, scope: everywhere}
	q.doubtSweep()
	census.Ending, err = q.try(func(a *attempt) (control.Stats, error) {
		found, err := q.findLayers(a, v.from(len(census.Layers)))
		census.Layers = found.Layers
		return found.Stats, err
	})
	return census, err
}

// from skips the layers that an earlier attempt has shown.
func (v Visitor) from(first int) Visitor {
	if visit := v.Layer; visit != nil && first > 0 {
		v.Layer = func(depth int, keys []uint64) {
			if depth >= first {
				visit(depth, keys)
			}
		}
	}
	return v
}

func (q *query) findLayers(a *attempt, v Visitor) (engine.Census, error) {
	if q.opt.Dir != "" {
		return external.Sweep(q.ctx, a.searched, q.inFolder(a), v.Layer, v.Farthest)
	}
	var visit func(int, *engine.Layer)
	if v.Layer != nil {
		visit = func(depth int, l *engine.Layer) {
			each := l.Each
			if v.InOrder {
				each = l.InOrder
			}
			each(func(keys []uint64) { v.Layer(depth, keys) })
		}
	}
	found, err := engine.Sweep(q.ctx, a.searched, a.opt, visit)
	if err == nil && v.Farthest != nil && found.Last != nil {
		found.Last.Each(v.Farthest)
	}
	return found, err
}

// Components counts the strongly connected components among the states that the starts can reach, in memory.
func Components(ctx context.Context, model Model, opt Options) (count uint64, ending Ending, err error) {
	opt.Dir, opt.Progress = "", nil
	ending, err = (&query{ctx: ctx, model: model, opt: opt, scope: everywhere}).try(func(a *attempt) (stats control.Stats, err error) {
		count, stats, err = engine.Components(ctx, a.searched, a.opt)
		return stats, err
	})
	return count, ending, err
}

// NewWorker returns a worker on the sweep that another process is running in opt.Dir.
func NewWorker(ctx context.Context, model Model, opt Options) (*external.Worker, error) {
	q := &query{ctx: ctx, model: model, opt: opt}
	a, err := q.pose(0)
	if err != nil {
		return nil, err
	}
	return external.NewWorker(a.searched, q.inFolder(a))
}

// A Table holds the least cost between one side of a problem and other states, so that many queries share one search.
type Table = engine.Table

// Distances returns the table of all that the starts can reach. After a limit it has every state below the bound.
func Distances(ctx context.Context, model Model, opt Options) (table *Table, ending Ending, err error) {
	opt.Without |= kernel.Symmetric
	ending, err = (&query{ctx: ctx, model: model, opt: opt, scope: everywhere}).try(func(a *attempt) (control.Stats, error) {
		table = engine.NewTable(ctx, a.searched, kernel.FromStart, a.opt)
		return table.Fill()
	})
	return table, ending, err
}

// Reached is a batch of states with their least costs and parents.
type Reached = engine.Reached

// EachDistance gives visit every real state that costs no more than within, cheapest first. Visit may halt.
func EachDistance(ctx context.Context, model Model, opt Options, within int64, visit func(*Reached)) (Ending, error) {
	opt.Without |= kernel.Symmetric
	return (&query{ctx: ctx, model: model, opt: opt, scope: everywhere}).try(func(a *attempt) (control.Stats, error) {
		return engine.Distances(ctx, a.searched, a.opt, within, visit)
	})
}

// SuitsTable reports whether one table is likely to beat a search for each of some queries, out of all that are asked.
func SuitsTable(p *kernel.Problem, side kernel.Side, queries, all int) bool {
	return p.Symmetry == nil && engine.SuitsTable(p, side, queries, all)
}

// NewTable returns a table that grows as it is asked to.
func NewTable(ctx context.Context, p *kernel.Problem, side kernel.Side, opt Options) *Table {
	return engine.NewTable(ctx, p, side, opt.Options)
}

// LookUp is One by way of a table, for the nearest of keys. It reports false if the table
// has met a limit or a failure, which that query's own search might not.
func LookUp(ctx context.Context, table *Table, keys []uint64) (Outcome, bool) {
	found, err := table.Solve(keys)
	ending, err := end(ctx, found.Stats, err)
	return Outcome{Ending: ending, Path: found.Path, Cost: found.Cost}, err == nil && ending.Verdict != Stopped
}
