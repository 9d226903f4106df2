package judge

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
)

// Shrinking ends after so many calls, or so many more that take too long.
const mostShrinkCalls, mostSlowCalls = 2000, 2

// A Result is how a program did. All but Status and Cases are about the smallest case that it was found to fail.
type Result struct {
	Status string `json:"status"` // passed, failed or gave_up
	Cases  int    `json:"cases"`  // that were tried before any shrinking
	*Failure
	Reason string `json:"reason,omitempty"`
}

// A Failure is a case with its right answer and the program's.
type Failure struct {
	Case     map[string]any `json:"case"`
	Expected any            `json:"expected"`
	Got      any            `json:"got"`    // nil if there was none
	States   []string       `json:"states"` // an optimal path; empty if there is none

	// Pasted is the case as the judge's own page takes it, an argument a line, and Named as its statement would put it.
	Pasted []string `json:"-"`
	Named  string   `json:"-"`

	sample sample
	fault  fault
}

// An Oracle returns the states of an optimal solution, or of every one where the judge lists all.
type Oracle func(*puzzle.Instance) ([][]string, error)

type trial struct {
	*Judge
	ctx     context.Context
	program *Program
	oracle  Oracle
}

// Test tries a program on the known traps and then on random cases, and shrinks the first that it fails.
// After an error, which is bad input or the end of ctx, the result has only the cases that were passed.
func (j *Judge) Test(ctx context.Context, program *Program, oracle Oracle, cases int, seed uint64) (Result, error) {
	defer program.stop()
	t, traps, random := trial{j, ctx, program, oracle}, j.traps(), rand.New(rand.NewPCG(seed, 0))
	for i := range cases {
		var s sample
		if i < len(traps) {
			s = traps[i]
		}
		for s.start == "" || !j.valid(s) {
			s = j.random(random)
		}
		if failure, err := t.try(s); err != nil {
			return Result{Cases: i}, err
		} else if failure != nil {
			failure = t.shrink(failure)
			return Result{"failed", i + 1, failure, failure.fault.reason + t.doubt(failure)}, nil
		}
	}
	return Result{Status: "passed", Cases: cases}, nil
}

// try returns nil if the program is right.
func (t trial) try(s sample) (*Failure, error) {
	f, args, named := &Failure{Case: map[string]any{}, States: []string{}, sample: s}, t.encode(s), []string{}
	var arguments []argument
	for i, arg := range args {
		f.Case[t.args[i][0]], f.Pasted = arg, append(f.Pasted, asJSON(arg))
		arguments, named = append(arguments, argument{raw: []byte(f.Pasted[i])}), append(named, t.args[i][0]+" = "+f.Pasted[i])
	}
	f.Named = strings.Join(named, ", ")
	c, err := t.pose(arguments)
	if err != nil {
		return nil, err
	}
	paths, err := t.oracle(c.Instance)
	if err != nil {
		return nil, err
	}
	if f.Expected = t.None; len(paths) > 0 {
		f.States, f.Expected = paths[0], len(paths[0])-1+t.Plus
	}
	if t.ListsAll {
		f.Expected = append([][]string{}, paths...)
	}
	got, err := t.program.call(t.ctx, args)
	if failed, ok := errors.AsType[*fault](err); ok {
		f.fault = *failed
		return f, nil
	} else if err != nil {
		return nil, err
	}
	if f.Got, f.fault.reason = got, whyWrong(got, f.Expected); f.fault.reason == "" {
		return nil, nil
	}
	return f, nil
}

// whyWrong returns "" for a right answer. Ladders may come in any order.
func whyWrong(answer json.RawMessage, expected any) string {
	var number *float64
	var ladders [][]string
	switch want := expected.(type) {
	case int:
		if json.Unmarshal(answer, &number) != nil || number == nil {
			return "the answer is not a number"
		} else if *number != float64(want) {
			return "the answer is wrong"
		}
	case [][]string:
		if json.Unmarshal(answer, &ladders) != nil || ladders == nil {
			return "the answer is not a list of ladders"
		}
		for _, ladder := range ladders {
			if !slices.ContainsFunc(want, func(right []string) bool { return slices.Equal(right, ladder) }) {
				return "the answer has " + text.Brief(asJSON(ladder)) + ", which is not a shortest ladder"
			}
		}
		for _, right := range want {
			if !slices.ContainsFunc(ladders, func(ladder []string) bool { return slices.Equal(right, ladder) }) {
				return "the answer lacks " + asJSON(right)
			}
		}
		if len(ladders) > len(want) {
			return "the answer has a ladder twice"
		}
	}
	return ""
}

// shrink takes a smaller case that also fails for as long as there is one. An error leaves the case as small as it has got.
func (t trial) shrink(f *Failure) *Failure {
	tried, slow := map[string]bool{}, 0
	for queue := t.smaller(f); len(queue) > 0 && len(tried) < mostShrinkCalls && slow < mostSlowCalls; {
		s := queue[0]
		name := asJSON(t.encode(s))
		if queue = queue[1:]; tried[name] || !t.valid(s) {
			continue
		}
		tried[name] = true
		next, err := t.try(s)
		if err != nil {
			break
		} else if next == nil {
			continue
		}
		if f, queue = next, t.smaller(next); next.fault.slow {
			slow++
		}
	}
	return f
}

// smaller lists cases with less in the list, the boldest first, then with ends that are nearer, then plainer ones.
func (t trial) smaller(f *Failure) (all []sample) {
	s := f.sample
	for size := len(s.list); size > 0; size /= 2 {
		for at := 0; at < len(s.list); at += size {
			all = append(all, sample{s.start, s.target, slices.Concat(s.list[:at], s.list[min(at+size, len(s.list)):])})
		}
	}
	for last, moves := len(f.States)-1, 1; moves < last; moves++ {
		all = append(all, sample{s.start, f.States[moves], s.list}, sample{f.States[last-moves], s.target, s.list})
	}
	if t.plainer != nil {
		all = append(all, t.plainer(s)...)
	}
	return all
}

// doubt says so if a failure does not show in a new process, as it would not for someone who pasted the case.
func (t trial) doubt(f *Failure) string {
	if t.program.stop(); !f.fault.slow {
		if again, err := t.try(f.sample); again == nil && err == nil {
			return "; it is right on this case alone, so does it keep something from one call to the next?"
		}
	}
	return ""
}
