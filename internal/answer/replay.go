package answer

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/search/play"
)

// A replay follows an attempt from the start.
type replay struct {
	*puzzle.Instance
	puzzle.Attempt
	ctx       context.Context
	simulator *play.Simulator
	keys      []uint64
	names     []string
	costs     []kernel.PathCost // at each state
}

// Any text can name a graph's node. An unknown one is a wrong step if it is plain, and otherwise part of a form that is not read.
const plainName = `^[\pL\pN][\pL\pM\pN_' -]*$`

// replayBest plays an attempt. Where its steps could be states or moves, the first reading that is legal counts.
func replayBest(ctx context.Context, p *puzzle.Instance, attempt puzzle.Attempt) (first *replay, verdict *Verdict) {
	simulator := play.New(ctx, &p.Problem)
	for _, reading := range readings(p, simulator, attempt) {
		r, v := replayFromBest(ctx, p, simulator, reading)
		if v.Status != Illegal {
			return r, v
		}
		if first == nil {
			first, verdict = r, v
		}
	}
	for _, state := range first.States {
		first.spelled(state) // a malformed one is bad input, wherever it is
		if len(attempt.Steps) > 0 && !attempt.IsState(state.Text) && !lazy.Regexp(plainName).MatchString(state.Text) {
			halt.With(unknownStep(p, state))
		}
	}
	for _, move := range first.Moves {
		switch halt.IfDone(first.ctx); {
		case attempt.IsMove(move.Text):
		case attempt.IsState(move.Text):
			halt.With(move.Blame(fmt.Errorf("%s is a state among moves; give only moves, or only states", text.Quote(move.Text))))
		default:
			halt.With(unknownStep(p, move))
		}
	}
	return first, verdict
}

// replayFromBest plays one reading of an attempt from the start that it names, or else from the one that suits it best.
func replayFromBest(ctx context.Context, p *puzzle.Instance, simulator *play.Simulator, reading puzzle.Attempt) (best *replay, verdict *Verdict) {
	from := func(start []uint64) *replay {
		return &replay{Instance: p, Attempt: reading, ctx: ctx, simulator: simulator, keys: slices.Clone(start), costs: []kernel.PathCost{{}}}
	}
	starts := slices.Collect(slices.Chunk(p.Starts, p.Width))
	if len(starts) == 0 {
		starts = [][]uint64{nil} // play says why there is none
	} else if len(starts) > 1 && len(reading.States) > 0 {
		first := from(nil).spelled(reading.States[0])
		if at := slices.IndexFunc(starts, func(key []uint64) bool { return p.Format(key) == first }); at >= 0 {
			starts = starts[at:][:1]
		}
	}
	for _, start := range starts {
		r, v := from(start), &Verdict{Weighted: p.Weighted}
		if r.play(v); best == nil || r.outdoes(v, best, verdict) {
			best, verdict = r, v
		}
	}
	return best, verdict
}

// outdoes reports whether a replay gets further than another, or to a goal at less cost.
func (r *replay) outdoes(v *Verdict, other *replay, theirs *Verdict) bool {
	switch {
	case len(r.names) != len(other.names):
		return len(r.names) > len(other.names)
	case v.Status == "" && theirs.Status == "":
		return r.costs[v.Length].Less(other.costs[v.Length])
	}
	return v.Status == ""
}

// readings returns the ways to take an attempt's steps, the likelier first.
func readings(p *puzzle.Instance, simulator *play.Simulator, a puzzle.Attempt) []puzzle.Attempt {
	if len(a.Steps) == 0 {
		return []puzzle.Attempt{a}
	}
	asStates, asMoves, first := a, a, a.Steps[0].Text
	asStates.States, asMoves.Moves = a.Steps, a.Steps
	isState := func(step puzzle.Item) bool { return a.IsState(step.Text) }
	isMove := a.IsMove(first)
	isNear := func(key []uint64) bool { return p.Format(key) == first }
	isNearStart := func(start []uint64) bool {
		return isNear(start) || slices.ContainsFunc(simulator.Successors(start), isNear)
	}
	switch {
	case !isMove && slices.ContainsFunc(a.Steps, isState):
		return []puzzle.Attempt{asStates}
	case !isMove && !slices.ContainsFunc(a.Steps, func(step puzzle.Item) bool { return a.IsMove(step.Text) }):
		if _, malformed := a.Spell(a.Steps[0]); malformed != nil {
			halt.With(fmt.Errorf("%w, and it is no move either%s", malformed, hintAtMove(p, first)))
		}
		halt.With(unknownStep(p, a.Steps[0]))
		return nil
	case !isMove || slices.ContainsFunc(a.Steps, func(step puzzle.Item) bool { return !isState(step) }):
		return []puzzle.Attempt{asMoves}
	case slices.ContainsFunc(slices.Collect(slices.Chunk(p.Starts, p.Width)), isNearStart):
		return []puzzle.Attempt{asStates, asMoves}
	}
	return []puzzle.Attempt{asMoves, asStates}
}

func unknownStep(p *puzzle.Instance, step puzzle.Item) error {
	return step.Blame(fmt.Errorf("%s is no move or state of this puzzle%s", text.Quote(step.Text), hintAtMove(p, step.Text)))
}

func hintAtMove(p *puzzle.Instance, typed string) string {
	if nearest, ok := spelling.Nearest(typed, slices.Values(p.MoveNames())); ok {
		return "; the nearest move is " + text.Quote(nearest)
	}
	return "; write them as solve prints them"
}

// play makes the attempt's steps. It leaves the status empty if they are legal and end at a goal.
func (r *replay) play(v *Verdict) {
	reason, states := whyNoStart(r.Instance), len(r.States)
	switch moves := len(r.Moves); {
	case states == 0:
	case r.keys == nil || r.spelled(r.States[0]) == r.Format(r.keys):
		r.States = r.States[1:]
	case r.Moves != nil && states == moves+1 && len(r.Starts) > r.Width:
		r.States, reason = r.States[1:], "it begins at "+r.spelled(r.States[0])+", which is no start"
	case r.Moves != nil && states == moves+1:
		r.States, reason = r.States[1:], "it begins at "+r.spelled(r.States[0])+", and the start is "+r.Format(r.Starts)
	}
	if moves := len(r.Moves); states > 0 && r.Moves != nil && moves != len(r.States) {
		halt.With(fmt.Errorf("the solution's states make %s, but it has %s", phrase.Count(len(r.States), "step"), phrase.Count(moves, "move")))
	}
	if v.Length = max(len(r.States), len(r.Moves)); reason != "" {
		v.Status, v.Step, v.Reason = Illegal, 1, reason
		return
	}
	for i := range v.Length {
		halt.IfDone(r.ctx)
		if reason := r.step(i); reason != "" {
			v.Status, v.Step, v.Reason = Illegal, i+1, reason
			return
		}
	}
	if r.costs[v.Length].Cost == kernel.TooMuch {
		halt.With(errors.New("the solution's cost does not fit in 63 bits"))
	}
	if v.Cost = costOf(r.Instance, r.costs[v.Length].Bound()); !r.simulator.IsGoal(r.here()) {
		v.Status, v.Reason = Unfinished, "it ends at "+r.Format(r.here())+", which is no goal"
	}
}

func (r *replay) here() []uint64 { return r.keys[len(r.keys)-r.Width:] }

func (r *replay) spelled(item puzzle.Item) string {
	halt.IfDone(r.ctx)
	state, err := r.Spell(item)
	halt.If(err)
	return state
}

func sameName(a, b string) bool { return puzzle.FoldMove(a) == puzzle.FoldMove(b) }

// An exit is one move from where the replay is.
type exit struct {
	puzzle.Move
	to []uint64
}

// step makes one step, or says why it is illegal.
func (r *replay) step(i int) (reason string) {
	next, from := r.simulator.Successors(r.here()), r.Format(r.here())
	if len(r.States) > 0 {
		at := func(state string) int {
			return slices.IndexFunc(next, func(key []uint64) bool { return r.Format(key) == state })
		}
		state := r.States[i].Text
		if at(state) < 0 {
			state = r.spelled(r.States[i])
		}
		if at(state) < 0 {
			return "no move leads from " + from + " to " + text.Brief(state) + r.whyNotTo(i, state)
		}
		next = next[at(state):][:1]
	}
	var options []exit
	for _, to := range next {
		for _, move := range r.Instance.Moves(r.here(), to) {
			options = append(options, exit{move, to})
		}
	}
	if len(r.Moves) > 0 {
		if options, reason = r.named(options, r.Moves[i], from); reason != "" {
			return reason
		}
	}
	chosen := slices.MinFunc(options, func(a, b exit) int { return cmp.Compare(a.Cost, b.Cost) })
	if r.simulator.IsAvoided(chosen.to) {
		return text.Quote(chosen.Name) + " leads from " + from + " to " + r.Format(chosen.to) + ", which is avoided"
	}
	r.keys, r.names, r.costs = append(r.keys, chosen.to...), append(r.names, chosen.Name), append(r.costs, r.costs[i].Then(chosen.Cost))
	return ""
}

// named keeps the options with a name, or says why there are none.
func (r *replay) named(options []exit, name puzzle.Item, from string) (kept []exit, reason string) {
	name.Text, _ = r.SpellMove(name.Text)
	for _, matches := range []func(a, b string) bool{func(a, b string) bool { return a == b }, sameName} {
		if kept = slices.DeleteFunc(slices.Clone(options), func(o exit) bool { return !matches(o.Name, name.Text) }); len(kept) > 0 {
			break
		}
	}
	if slices.ContainsFunc(kept, func(o exit) bool { return !slices.Equal(o.to, kept[0].to) }) {
		halt.With(name.Blame(fmt.Errorf("several moves from %s are named %s; give the states instead", from, text.Quote(name.Text))))
	}
	if len(kept) > 0 {
		return kept, ""
	}
	known := slices.Clone(r.MoveNames())
	if r.Script != nil {
		reason = r.whyNot(name.Text)
	}
	switch {
	case r.Removed.Match(name.Text):
		return nil, text.Quote(name.Text) + " has been removed"
	case reason != "":
		return nil, reason
	case len(r.States) > 0:
		return nil, text.Quote(name.Text) + " does not lead from " + from + " to " + r.Format(options[0].to)
	case slices.ContainsFunc(known, func(declared string) bool { return sameName(declared, name.Text) }):
		return nil, text.Quote(name.Text) + " is not legal at " + from + ": it fails a requirement, enters a forbidden state, or changes nothing"
	}
	for _, o := range options {
		known = append(known, o.Name)
	}
	return nil, "there is no move " + text.Quote(name.Text) + " at " + from + spelling.Hint(name.Text, slices.Values(known))
}

// whyNotTo returns what the rules have to say against a step to a state, to end a sentence with.
func (r *replay) whyNotTo(i int, state string) string {
	if r.Script == nil {
		return ""
	}
	why := r.Script.WhyNotTo(r.ctx, r.here(), state)
	if why == "" && len(r.Moves) > 0 {
		why = r.whyNot(r.Moves[i].Text)
	}
	if halt.IfDone(r.ctx); why == "" {
		return ""
	}
	return "; " + why
}

// whyNot returns what the rules have to say against a step with a name, if no legal one has it.
func (r *replay) whyNot(name string) string {
	for _, to := range r.simulator.Successors(r.here()) {
		if slices.ContainsFunc(r.Instance.Moves(r.here(), to), func(move puzzle.Move) bool { return sameName(move.Name, name) }) {
			return ""
		}
	}
	why := r.Script.WhyNot(r.ctx, r.here(), name)
	if halt.IfDone(r.ctx); why == "" {
		return ""
	}
	return text.Quote(name) + " is not legal at " + r.Format(r.here()) + ": " + why
}
