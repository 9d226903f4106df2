package answer

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A Solution is the answer to solve.
type Solution struct {
	Status Status      `json:"status"`
	Length *int        `json:"length,omitempty"` // -1 if impossible
	Cost   json.Number `json:"cost,omitempty"`
	Path
	Count     string      `json:"count,omitempty"`
	Solutions []Listed    `json:"solutions,omitzero"`
	AtLeast   json.Number `json:"at_least,omitempty"`
	Reason    string      `json:"reason,omitempty"`
	BlockedBy []string    `json:"blocked_by,omitempty"`
	Assumes   Assumes     `json:"assumes,omitempty"`
	Ends
	Stats Stats `json:"stats"`

	// Weighted says that cost, not length, is what is least.
	Weighted bool   `json:"-"`
	Rivals   Rivals `json:"-"` // where Count is 1
	Ranked   bool   `json:"-"` // Solutions are the cheapest few, and need not be optimal

	instance *puzzle.Instance
	found    solve.Outcome
}

// A Path is a sequence of states and the moves between them.
type Path struct {
	States   []string `json:"states,omitzero"`
	Moves    []string `json:"moves,omitzero"`
	Pictures []string `json:"pictures,omitzero"`

	Costs  []json.Number    `json:"costs,omitzero"`  // of each move
	Fields []map[string]any `json:"fields,omitzero"` // of each of a rule file's states
}

// Listed is one of several solutions.
type Listed struct {
	Cost json.Number `json:"cost"`
	Path
}

// Ends say what was asked: as it was typed, or else the puzzle's own states.
type Ends struct {
	From *string  `json:"from"` // nil where the puzzle has several starts
	To   []string `json:"to"`   // empty where its goal is a test
}

func (s Settings) endsOf(p *puzzle.Instance) (e Ends) {
	if s.InWords {
		return e
	}
	if p.Asked.From != nil {
		e.From = &p.Asked.From.Text
	} else if len(p.Starts) == p.Width {
		e.From = new(p.Format(p.Starts))
	}
	if e.To = puzzle.Texts(p.Asked.To); len(e.To) == 0 {
		e.To = statesOf(p, p.Targets)
	}
	return e
}

// Solve finds an optimal solution. An error means bad input; a limit is a Solution.
func Solve(ctx context.Context, p *puzzle.Instance, s Settings) (*Solution, error) {
	if err := s.check(p); err != nil {
		return nil, err
	}
	if reason := whyHopeless(p); reason != "" {
		return s.impossible(p, reason, control.Stats{}), nil
	}
	if s.Tally != nil && s.CostOnly {
		if rating, ok := solve.Tallied(ctx, s.Tally, &p.Problem, s.withPlaces(p.Places).Options); ok {
			return s.rated(p, rating), nil
		}
	}
	find := solve.One
	if s = s.withPlaces(p.Places); s.Shortest > 0 {
		return s.shortest(ctx, p)
	} else if s.Count {
		find = solve.All
	}
	found, err := find(ctx, p, s.ForSolve())
	if err != nil {
		return nil, s.explain(p, err)
	}
	return s.solution(ctx, p, found)
}

// check refuses settings that do not suit the puzzle.
func (s Settings) check(p *puzzle.Instance) error {
	if p.Weighted && s.CostFlag == "max-depth" {
		return option.Errorf("these moves have costs, so limit the search with {max-cost}, not {max-depth}")
	}
	if s.Shortest > 0 && (s.Count || s.List || s.Dir != "" || !s.Strategy.IsAuto()) {
		return option.Errorf("{shortest} has a search of its own, so it cannot go with {count}, {all}, {strategy} or {dir}")
	}
	if p.Script != nil && s.Strategy == control.Bidirectional && s.Dir == "" {
		return nil // the backward moves may yet be derived
	}
	return solve.CheckStrategy(&p.Problem, s.Options)
}

// solution words an outcome.
func (s Settings) solution(ctx context.Context, p *puzzle.Instance, found solve.Outcome) (*Solution, error) {
	a := &Solution{Status: Solved, Ends: s.endsOf(p), Stats: statsOf(p, found.Stats), Assumes: assumesOf(found.Stats), Weighted: p.Weighted, found: found}
	stopped := func(doing string, limit error, advice string) (*Solution, error) {
		if s.WhyStopped(limit) == "" {
			return nil, limit
		}
		a.Status, a.AtLeast, a.Reason = GaveUp, costOf(p, max(found.Cost, found.Stats.Bound)), s.WhyStopped(limit)
		if a.Path, a.Solutions = (Path{}), nil; doing != "" {
			a.Reason = "the optimum is " + string(a.AtLeast) + ", but " + doing + " stopped: " + a.Reason + s.Spell.Names(advice)
		}
		return a, nil
	}
	switch {
	case found.Verdict == solve.Impossible && found.Why != "":
		a = s.impossible(p, found.Why, found.Stats)
		a.found.Why = found.Why
		return a, nil
	case found.Verdict == solve.Impossible:
		return s.impossible(p, "no sequence of moves leads from "+anyStart(p)+" to "+theTarget(p), found.Stats), nil
	case found.Verdict == solve.Stopped && found.All != nil && found.All.Solved:
		return stopped("counting", found.Limit, ", or leave out {count}")
	case found.Verdict == solve.Stopped:
		return stopped("", found.Limit, "")
	case s.CostOnly:
		if a.Cost = costOf(p, found.Cost); s.Count {
			a.Count = found.All.Count.String()
		}
		return a, nil
	}
	var err error
	if a.Path, err = s.pathOf(ctx, p, found.Path); err != nil {
		return stopped("showing it", err, "")
	}
	if a.instance = p; s.Count {
		if a.Count = found.All.Count.String(); a.Count == "1" {
			a.Rivals = s.rivalsOf(ctx, p, found)
		}
	}
	if s.Count && s.List {
		if a.Solutions, err = s.list(ctx, p, found); err != nil {
			return stopped("listing", err, ", or lower {limit}")
		}
	}
	a.Cost, a.Length = costOf(p, found.Cost), new(len(a.Moves))
	return a, nil
}

func (s Settings) impossible(p *puzzle.Instance, reason string, stats control.Stats) *Solution {
	solution := &Solution{Status: Impossible, Length: new(-1), Reason: reason, Ends: s.endsOf(p), Assumes: assumesOf(stats), Stats: statsOf(p, stats)}
	solution.found.Ending = solve.Ending{Verdict: solve.Impossible, Stats: stats}
	if s.Count {
		solution.Count = "0"
	}
	if s.List || s.Shortest > 0 {
		solution.Solutions = []Listed{}
	}
	return solution
}

// whyNoStart says why play cannot begin, or "" if it can.
func whyNoStart(p *puzzle.Instance) string {
	if len(p.Starts) == p.Width && isAvoided(p, p.Starts) {
		return "the start " + p.Format(p.Starts) + " is avoided"
	}
	return p.BadStart
}

// whyHopeless gives a reason for "impossible" that takes no search, or "".
func whyHopeless(p *puzzle.Instance) string {
	if reason := whyNoStart(p); reason != "" {
		return reason
	}
	if p.Impossible != "" || p.Goal != nil {
		return p.Impossible
	}
	for at := 0; at < len(p.Targets); at += p.Width {
		if !isAvoided(p, p.Targets[at:at+p.Width]) {
			return ""
		}
	}
	if len(p.Targets) == p.Width {
		return "the target " + p.Format(p.Targets) + " is avoided"
	}
	return "every target is avoided"
}

func anyStart(p *puzzle.Instance) string {
	if len(p.Starts) == p.Width {
		return p.Format(p.Starts)
	}
	return "any of the " + phrase.Count(len(p.Starts)/p.Width, "start")
}

func theTarget(p *puzzle.Instance) string {
	if len(p.Targets) == p.Width {
		return p.Format(p.Targets)
	}
	return "a goal"
}

// Explain adds to a search's "impossible" the avoided states that wall in the
// start or the target, and the puzzle's hint. Each takes a search of its own, and
// leaves the answer as it is if that meets a limit.
func (a *Solution) Explain(ctx context.Context, p *puzzle.Instance, s Settings) {
	if a.Status != Impossible || whyHopeless(p) != "" {
		return
	}
	if len(p.Avoid) > 0 && a.found.Why == "" { // what analysis proves holds with no state avoided
		a.findCut(ctx, p, s)
	}
	if hint := p.Suggest(ctx, s.ForSolve()); hint != nil {
		a.Reason += "; " + s.Spell.Error(hint)
	}
}

// The search for a rule file's cut may see this many states, or so many for each that the answer took.
const cutStates, cutShare = 1 << 22, 4

func (a *Solution) findCut(ctx context.Context, p *puzzle.Instance, s Settings) {
	s.Without |= p.Unproved &^ a.found.Stats.Assumes // the reason rests on no more than the answer does
	options := s.ForSolve()
	// Analysis may have spared the search a space that is far too large to go through.
	if most := max(cutStates, cutShare*a.found.Stats.Seen); p.Script != nil && (options.MaxStates == 0 || options.MaxStates > most) {
		options.MaxStates = most
	}
	cut := solve.FindCut(ctx, p, options)
	if len(cut.Keys) == 0 {
		return
	}
	blockers := shortlist{instance: p, limit: s.Limit}
	blockers.add(cut.Keys)
	a.BlockedBy = blockers.sorted()
	end := "the start"
	if cut.Side == kernel.FromGoal {
		end = "the target"
	} else if len(p.Starts) > p.Width {
		end = "every start"
	}
	a.Reason = fmt.Sprintf("%s is walled in by %s", end, phrase.Count(len(cut.Keys)/p.Width, "avoided state"))
	if cut.Inside > 1 {
		a.Reason += ", in a region of " + phrase.Count(cut.Inside, "state")
	}
}

func costOf(p *puzzle.Instance, units int64) json.Number {
	return json.Number(decimal.Number{Digits: units, Places: p.Places}.String())
}

// Measure words a length, with its cost where moves have costs.
func Measure(length int, cost json.Number, weighted bool) string {
	if weighted {
		return "cost " + string(cost) + ", in " + phrase.Count(length, "move")
	}
	return phrase.Count(length, "move")
}
