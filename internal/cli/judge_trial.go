package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/judge"
	"github.com/fewest/fewest/internal/puzzle"
)

const usualCases = 300

// A trial is the flags with which judge tests a program.
type trial struct {
	file  string
	cases int
	seed  uint64
}

func takeTrial(cmd *cobra.Command) *trial {
	t := &trial{cases: usualCases}
	cmd.Flags().StringVar(&t.file, "test", "", "find the smallest case that breaks the Python solution in a `FILE`")
	cmd.Flags().Func("cases", "test `N` cases (default 300)", wholeNumber(1, func(n int64) { t.cases = int(n) }))
	cmd.Flags().Func("seed", "draw the random cases from this `NUMBER` (default 0)", wholeNumber(0, func(n int64) { t.seed = uint64(n) }))
	return t
}

// program returns the judge, and what the arguments say to test.
func (t *trial) program(args []string, dash int, encoding string) (*judge.Judge, *judge.Program, error) {
	var command []string
	if dash >= 0 {
		args, command = args[:dash], args[dash:]
	}
	if len(args) != 1 || (t.file == "") == (len(command) == 0) {
		return nil, nil, errors.New("name one problem (" + phrase.Series(judge.Names(), "or") + "), and then either --test FILE or -- COMMAND")
	}
	j, err := judge.Find(args[0])
	if err != nil || t.file == "" {
		return j, judge.Command(command), err
	}
	source, err := readText(t.file, encoding)
	return j, j.Python(puzzle.FileLabel(t.file), source), err
}

func (a *app) runTrial(t *trial, bounds *limits, read func() (*judge.Judge, *judge.Program, error)) error {
	var (
		j       *judge.Judge
		program *judge.Program
	)
	if err := bounds.load(func() (err error) { j, program, err = read(); return err }); err != nil {
		return err
	}
	ctx, settings, stopped := bounds.ctx, bounds.settings, ""
	// The program is in a group of its own, which a closing terminal or Ctrl-\ would leave running.
	if ends := slices.DeleteFunc([]os.Signal{syscall.SIGHUP, syscall.SIGQUIT}, signal.Ignored); len(ends) > 0 {
		var release context.CancelFunc
		ctx, release = signal.NotifyContext(ctx, ends...)
		defer release()
	}
	settings.Count, settings.InWords, settings.Progress = j.ListsAll, true, nil
	result, err := j.Test(ctx, program, func(p *puzzle.Instance) ([][]string, error) {
		switch solution, err := answer.Solve(ctx, p, settings); {
		case err != nil || solution.Status == answer.Impossible:
			return nil, err
		case solution.Status == answer.GaveUp:
			stopped = solution.Reason
			return nil, errors.New(stopped)
		case j.ListsAll:
			return slices.Collect(solution.Each(ctx)), context.Cause(ctx)
		default:
			return [][]string{solution.States}, nil
		}
	}, t.cases, t.seed)
	switch stopped = cmp.Or(stopped, settings.WhyStopped(err)); {
	case err != nil && stopped == "":
		return err
	case err != nil:
		result.Status, result.Reason = string(answer.GaveUp), stopped
		a.finish(ctx, answer.GaveUp)
	case result.Failure != nil:
		a.exit = exitNo
	}
	return show(a, result, a.trialInWords)
}

func (a *app) trialInWords(r judge.Result) {
	if r.Failure == nil {
		if r.Reason != "" {
			a.out.Line("gave up: %s", r.Reason)
		}
		a.out.Line("passed %s", phrase.Count(r.Cases, "case"))
		return
	}
	expected, _ := json.Marshal(r.Expected) // a number, or lists of words
	got, _ := r.Got.(json.RawMessage)
	a.out.Line("failed: %s", text.Harmless(r.Reason))
	a.out.Line("case:     %s", r.Named)
	a.out.Line("expected: %s", expected)
	a.out.Line("got:      %s", text.Harmless(text.Brief(cmp.Or(string(got), "no answer"))))
	a.out.Line("optimal:  %s", cmp.Or(strings.Join(r.States, " -> "), "there is no path"))
	a.out.Line("\nto paste as a test case:\n%s", strings.Join(r.Pasted, "\n"))
}
