package engine

import (
	"context"
	"fmt"

	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
)

// In a ranked space this small, two breadth-first searches beat any estimate.
const tinySize = 1 << 20

// Solve returns an optimal path, or ErrImpossible, or the reason why it stopped.
func Solve(ctx context.Context, p *kernel.Problem, opt control.Options) (Result, error) {
	solve, err := choose(p, opt.Strategy)
	if err != nil {
		return Result{}, err
	}
	var result Result
	s := newSearch(ctx, p, opt)
	result.Stats, err = s.Do(func() { result.Path, result.Cost = solve(s) })
	result.Free = s.freeMoves
	s.cleanUp()
	s.releaseWorkers()
	if err != nil {
		return Result{Stats: result.Stats}, err
	}
	return result, nil
}

// CheckStrategy returns a *StrategyError if a strategy cannot solve p.
func CheckStrategy(p *kernel.Problem, strategy control.Strategy) error {
	_, err := choose(p, strategy)
	return err
}

// A solver returns an optimal path and its cost, or halts.
type solver func(*search) (path []uint64, cost int64)

// choose picks the engine. It looks at the problem alone, never at the machine.
func choose(p *kernel.Problem, strategy control.Strategy) (solver, error) {
	strategy = settled(p, strategy)
	switch oneSided := whyOneSided(p); {
	case strategy == control.BFS && p.Weighted:
		return nil, &control.StrategyError{Strategy: strategy, Why: "it counts moves, and these have costs; astar finds the least cost"}
	case strategy == control.BFS:
		return layeredBFS, nil
	case strategy == control.Bidirectional && oneSided != "":
		return nil, &control.StrategyError{Strategy: strategy, Why: oneSided}
	case strategy == control.Bidirectional && p.Weighted:
		return twoSidedDijkstra, nil
	case strategy == control.Bidirectional:
		return twoSidedBFS, nil
	case strategy == control.AStar:
		return aStar, nil
	case strategy == control.IDAStar:
		return idaStar, nil
	}
	return nil, &control.StrategyError{Strategy: strategy, Why: fmt.Sprint("there is no such strategy, only ", control.Strategies)}
}

// settled returns the strategy that was asked for, or else the best.
func settled(p *kernel.Problem, asked control.Strategy) control.Strategy {
	twoSided, guided := whyOneSided(p) == "", p.Heuristic != nil
	switch {
	case !asked.IsAuto():
		return asked
	case twoSided && (!guided || !p.Weighted && isTiny(p)):
		return control.Bidirectional
	case guided && p.Treelike:
		return control.IDAStar
	case guided || p.Weighted:
		return control.AStar
	}
	return control.BFS
}

func isTiny(p *kernel.Problem) bool { return p.Size > 0 && p.Size <= tinySize }

func whyOneSided(p *kernel.Problem) string {
	switch {
	case p.Predecessors() == nil:
		return "these moves cannot be followed backwards"
	case p.Goal != nil:
		return "the goal is a test, so there is no list of states to work back from"
	}
	return ""
}
