package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/report"
)

// A packRun is solve or audit, for each level of a pack.
type packRun struct {
	*app
	question
	cmd      *cobra.Command
	typed    string
	quiet    bool
	expected answer.Expectations

	pack  *catalog.Pack
	table *report.PackTable
	told  sync.Map // levels are alike, and so are their notices
}

// takeEach gives a verb --each, and returns a run that is for use if that is given.
func (a *app) takeEach(cmd *cobra.Command, q question) *packRun {
	r := &packRun{app: a, question: q, cmd: cmd}
	cmd.Flags().Func("each", "run once for each value of a param, given as `NAME=2..6` or NAME=@FILE", func(typed string) error {
		if r.typed != "" {
			return errors.New("only one param can vary")
		}
		r.typed = typed
		return nil
	})
	return r
}

func (r *packRun) given() bool { return r.cmd.Flags().Changed("each") }

func (r *packRun) run(args []string, quiet bool, expected answer.Expectations) error {
	for _, flag := range []string{"queries", "stream", "dir", "table", "shortest"} {
		if r.cmd.Flags().Changed(flag) {
			return fmt.Errorf("--%s is for one level, so it cannot go with --each", flag)
		}
	}
	r.quiet, r.expected = quiet, expected
	_, err := r.prepare(args, func(spec *puzzle.Spec) (_ *puzzle.Instance, err error) {
		spec.Notify = func(message error) { r.tellOnce(Spell.Error(message)) }
		r.pack, err = catalog.Each(spec, r.typed)
		return nil, err
	})
	if err != nil {
		return err
	}
	s, levels := r.settings, r.pack.Levels
	s.Count, s.CostOnly = (s.Count || s.List) && !quiet, !r.asJSON && !r.audits()
	if !r.asJSON && !quiet {
		var numbers, labels []string
		for _, level := range levels {
			numbers, labels = append(numbers, strconv.FormatInt(level.Number, 10)), append(labels, r.pack.Label(level))
		}
		r.table = r.out.PackTable(r.pack.Name, numbers, labels, r.audits(), s.Count)
	}
	return answer.Each(r.ctx, answer.PackJob{Levels: levels, Ask: r.ask, Give: r.give, Progress: r.showProgress}, s)
}

func (r *packRun) audits() bool { return r.cmd.Name() == "audit" }

func (r *packRun) tellOnce(message string) {
	if _, told := r.told.LoadOrStore(message, true); !told {
		r.progress.notice(message)
	}
}

func (r *packRun) ask(level int, s answer.Settings) (result answer.LevelResult, err error) {
	instance, err := r.pack.Pose(level, func(spec *puzzle.Spec) { spec.Workers, spec.Memory = s.Workers, s.Loaded })
	switch {
	case err != nil:
		if why, isOwn := strings.CutPrefix(Spell.Error(err), "--set "+r.pack.Name+": "); isOwn {
			err = errors.New(why)
		}
	case r.audits():
		result.Audit, err = answer.Audit(r.ctx, instance, s)
	default:
		if result.Solution, err = answer.Solve(r.ctx, instance, s); err == nil && r.asJSON {
			result.Solution.Explain(r.ctx, instance, s)
		}
	}
	return result, err
}

// The exit codes, from the best to the worst.
var severity = []int{exitYes, exitNo, exitGaveUp, exitBadInput, exitInterrupted}

func (r *packRun) give(level puzzle.Level, result answer.LevelResult) (err error) {
	name := fmt.Sprintf("%s %d: ", r.pack.Name, level.Number)
	if label := r.pack.Label(level); label != "" {
		name = strings.TrimSuffix(name, ": ") + ", " + text.Quote(label) + ": "
	}
	worst := r.exit
	status, reason := result.Ending()
	switch r.finish(r.ctx, status); {
	case status == answer.Refused:
		r.exit = exitBadInput
		r.progress.notice(name + reason)
	case status == answer.Complete && !r.passes(result.Audit, r.expected, name):
		r.exit = exitNo
	}
	if slices.Index(severity, worst) > slices.Index(severity, r.exit) {
		r.exit = worst
	}
	switch {
	case r.asJSON:
		err = r.out.JSON(result.JSON())
	case !r.quiet:
		r.table.Row(r.pack.Label(level), result)
	case result.Audit != nil:
		r.out.QuietAudit(result.Audit)
	default:
		if r.out.Quiet(result.Solution); len(result.Solution.Assumes) > 0 {
			r.tellOnce(result.Solution.Assumes.String())
		}
	}
	return err
}

// showProgress prints the rows so far, and under them the bar.
func (r *packRun) showProgress(done int) {
	if r.out.Holds() {
		_ = r.flush() // a failure shows at the last one
	}
	r.progress.showBar(done, len(r.pack.Levels), "levels")
}
