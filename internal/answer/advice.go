package answer

import (
	"cmp"
	"context"
	"errors"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/play"
)

// Each move that is graded takes a search.
const mostGraded = 200

// An Objection is why a move cannot be made. It has no reason if the move can.
type Objection struct {
	Status Status `json:"status"`
	Reason string `json:"reason,omitempty"`
}

// WhyNot says what the rules have against a move from p's first start.
func WhyNot(ctx context.Context, p *puzzle.Instance, name string) (*Objection, error) {
	if len(p.Starts) == 0 {
		return nil, errors.New(p.BadStart)
	}
	p, objection := p.From(p.Starts[:p.Width]), &Objection{Status: Complete}
	return objection, played(p, func() {
		for _, choice := range choices(p, play.New(ctx, &p.Problem)) {
			if sameName(choice.Name, name) {
				if choice.Avoided {
					objection.Reason = "it leads to " + choice.To + ", which is avoided"
				}
				return
			}
		}
		if p.Script != nil {
			objection.Reason = p.Script.WhyNot(ctx, p.Starts, name)
		}
		objection.Reason = cmp.Or(objection.Reason, "there is no such move from here")
	})
}

// Grades say what each move does to the par. If it gave up, they are those so far.
type Grades struct {
	Status Status   `json:"status"`
	Reason string   `json:"reason,omitempty"`
	Moves  []Graded `json:"moves"`
}

// A Graded move is "best" if it keeps the par, "lost" if no goal can be reached after it, and otherwise "worse".
type Graded struct {
	Choice
	Grade string `json:"grade"`
}

// Grade solves p from its first start, and from each state that one move leads to.
func Grade(ctx context.Context, p *puzzle.Instance, s Settings) (*Grades, error) {
	if len(p.Starts) == 0 {
		return nil, errors.New(p.BadStart)
	}
	p, s.CostOnly, s.Count = p.From(p.Starts[:p.Width]), true, false
	grades, simulator := &Grades{Status: Complete, Moves: []Graded{}}, play.New(ctx, &p.Problem)
	var successors [][]uint64
	par, err := Solve(ctx, p, s)
	if err == nil && whyNoStart(p) == "" {
		err = played(p, func() {
			if !simulator.IsGoal(p.Starts) {
				successors = simulator.Successors(p.Starts)
			}
		})
	}
	if err != nil {
		return nil, err
	}
	for i, next := range successors {
		if i == mostGraded {
			grades.Status, grades.Reason = GaveUp, "there are too many moves to search from each"
			break
		}
		rest := par
		if par.Status == Solved {
			if rest, err = Solve(ctx, p.From(next), s); err != nil {
				return nil, err
			}
		}
		if rest.Status == GaveUp {
			grades.Status, grades.Reason = GaveUp, rest.Reason
			break
		}
		for _, move := range p.Moves(p.Starts, next) {
			graded := Graded{Choice{move.Name, p.Format(next), costOf(p, move.Cost), simulator.IsAvoided(next)}, "worse"}
			if rest.Status == Impossible {
				graded.Grade = "lost"
			} else if rest.found.Cost == par.found.Cost-move.Cost {
				graded.Grade = "best"
			}
			grades.Moves = append(grades.Moves, graded)
		}
	}
	return grades, nil
}
