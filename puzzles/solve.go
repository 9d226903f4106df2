package puzzles

import (
	"cmp"
	"context"
	"errors"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

// A Solution is an optimal path. After an error it has only Assumes and Stats.
type Solution struct {
	_ struct{}

	States   []string // from the start to a goal, both included
	Moves    []string // Moves[i] leads from States[i] to States[i+1]
	Pictures []string // of the states, if the puzzle can draw them
	Cost     float64

	// Assumes names the rule file's promises that the answer rests on, and that were not proved.
	Assumes []string
	Stats   fewest.Stats
}

// Solve returns a path of least cost from the start to a goal. Options may be nil.
// Their MaxMoves is for puzzles whose moves have no costs, and DirLabel is not needed.
func (p *Puzzle) Solve(ctx context.Context, opt *fewest.Options) (solution Solution, err error) {
	err = p.ask(ctx, opt, true, func(q *question) error {
		q.InWords = true
		found, err := q.solve("")
		if found != nil {
			solution = Solution{
				States: found.States, Moves: found.Moves, Pictures: found.Pictures, Cost: number(found.Cost),
				Assumes: found.Assumes, Stats: statsOf(found.Stats, cmp.Or(found.Cost, found.AtLeast), found.Assumes),
			}
		}
		return err
	})
	return solution, err
}

func (q *question) solve(state string) (*answer.Solution, error) {
	p, err := q.pose(state)
	if err != nil {
		return nil, err
	}
	found, err := answer.Solve(q.ctx, p, q.Settings)
	if err != nil {
		return nil, err
	}
	found.Explain(q.ctx, p, q.Settings)
	return found, q.errorOf(found.Status, found.Reason, floor(found.AtLeast))
}

// A Move leads to a state.
type Move struct {
	_ struct{}

	Name, To string
	Cost     float64
}

// Hint returns the first move of an optimal path from a state, or if that is "" from the start.
// At a goal it is the zero Move.
func (p *Puzzle) Hint(ctx context.Context, state string, opt *fewest.Options) (move Move, err error) {
	err = p.ask(ctx, opt, false, func(q *question) error {
		found, err := q.solve(state)
		if err == nil && len(found.Moves) > 0 {
			move = Move{Name: found.Moves[0], To: found.States[1], Cost: number(found.Costs[0])}
		}
		return err
	})
	return move, err
}

// A Position is a state as a player sees it.
type Position struct {
	_ struct{}

	State   string
	Picture string // if the puzzle can draw it
	Goal    bool
	Moves   []Move // the legal ones, up to 10,000; play stops at a goal, so that has none
}

// Position returns a state, or if that is "" the start, with its legal moves.
// One at which play cannot begin is an error.
func (p *Puzzle) Position(ctx context.Context, state string) (position Position, err error) {
	err = p.ask(ctx, nil, false, func(q *question) error {
		if state != "" {
			q.query.From = &puzzle.Item{Text: state}
		}
		instance, _, err := catalog.PoseAnyGoal(q.loaded, q.query)
		if err != nil {
			return err
		}
		here, err := answer.Look(q.ctx, instance)
		if err != nil {
			return err
		} else if here.Reason != "" {
			return errors.New(here.Reason)
		}
		position = Position{State: here.State, Picture: here.Picture, Goal: here.Goal}
		for _, choice := range here.Moves {
			if !choice.Avoided {
				position.Moves = append(position.Moves, Move{Name: choice.Name, To: choice.To, Cost: number(choice.Cost)})
			}
		}
		return nil
	})
	return position, err
}
