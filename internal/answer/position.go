package answer

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/play"
)

// A Position lists up to this many moves, targets and avoided states.
const mostInPosition = 10_000

// A Position is the start of a query, as a player sees it.
type Position struct {
	Status   Status   `json:"status"`
	State    string   `json:"state"`
	Picture  string   `json:"picture,omitempty"`
	Goal     bool     `json:"goal"`
	Reason   string   `json:"reason,omitempty"` // why play cannot go on from here
	Moves    []Choice `json:"moves"`
	Targets  []string `json:"targets"`
	Avoid    []string `json:"avoid"`
	Weighted bool     `json:"weighted"`
	// Names are all of a rule file's moves, legal or not, unless they make choices.
	Names []string `json:"names,omitempty"`
}

// A Choice is a move that a player can try.
type Choice struct {
	Name    string      `json:"name"`
	To      string      `json:"to"`
	Cost    json.Number `json:"cost"`
	Avoided bool        `json:"avoided,omitempty"`
}

// Look describes p's first start. Play stops at a goal, so one has no moves.
func Look(ctx context.Context, p *puzzle.Instance) (*Position, error) {
	if len(p.Starts) == 0 {
		return nil, errors.New(p.BadStart)
	}
	p = p.From(p.Starts[:p.Width])
	some := func(keys []uint64) []string { return statesOf(p, keys[:min(len(keys), mostInPosition*p.Width)]) }
	here := &Position{
		Status: Complete, State: p.Format(p.Starts), Reason: whyNoStart(p), Moves: []Choice{},
		Targets: some(p.Targets), Avoid: some(p.Avoid), Weighted: p.Weighted,
	}
	if p.Script != nil && !p.Script.Chooses() && len(p.MoveNames()) <= mostInPosition {
		here.Names = p.MoveNames()
	}
	var err error
	// The rules need not be able to show a state that play never enters.
	if here.Picture, err = pictureOf(ctx, p, p.Starts); err != nil && here.Reason == "" {
		return nil, err
	}
	return here, played(p, func() {
		simulator := play.New(ctx, &p.Problem)
		if here.Goal = here.Reason == "" && simulator.IsGoal(p.Starts); !here.Goal && here.Reason == "" {
			here.Moves = choices(p, simulator)
		}
	})
}

func choices(p *puzzle.Instance, simulator *play.Simulator) []Choice {
	all := []Choice{}
	for _, next := range simulator.Successors(p.Starts) {
		for _, move := range p.Moves(p.Starts, next) {
			if all = append(all, Choice{move.Name, p.Format(next), costOf(p, move.Cost), simulator.IsAvoided(next)}); len(all) == mostInPosition {
				return all
			}
		}
	}
	return all
}
