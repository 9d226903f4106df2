package cli

import (
	"context"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/safefile"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/report"
)

func (a *app) audit() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "audit PUZZLE",
		Short: "Judge a level: its par, its traps, and what it does not use",
		Example: examples(
			"audit crates.star --set level=@level.txt",
			"audit crates.star --expect length=11 --expect unique=true",
			"audit crates.star --each level=@pack.txt --expect 'length>=10'",
			"audit counter --to 1234",
		),
	}
	q := a.takePuzzle(cmd)
	expected := takeExpectations(cmd, "exit 1 unless the JSON has this `KEY=VALUE`, such as unique=true; also != < <= > >=")
	table := cmd.Flags().String("table", "", "write every state's cost to a goal and a best move to a CSV `FILE`, or with - to standard output")
	quiet := a.takeQuiet(cmd, "print only par: -1 with no solution, ? at a limit")
	each := a.takeEach(cmd, q)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		inWords := func(result *answer.AuditResult) { a.out.Audit(result) }
		switch {
		case each.given():
			return each.run(args, *quiet, *expected)
		case *table == safefile.Stdout && a.asJSON:
			return errors.New("--table - and --json both write to standard output; give --table a file's name")
		case *table == safefile.Stdout:
			a.printTo(os.Stderr) // so that a pipe gets only CSV
		}
		if *quiet {
			inWords = a.out.QuietAudit
		}
		instance, err := q.prepare(args, func(spec *puzzle.Spec) (*puzzle.Instance, error) { return catalog.Pose(spec, false) })
		if err != nil {
			return err
		}
		result, err := auditInto(q.ctx, *table, instance, q.settings)
		if err != nil {
			return err
		}
		if a.finish(q.ctx, result.Status); result.Status == answer.Complete && !a.passes(result, *expected, "") {
			a.exit = exitNo
		}
		return show(a, result, inWords)
	}
	return cmd
}

// auditInto audits, and writes the table if one is named. Unless the audit is complete, the old file stays.
func auditInto(ctx context.Context, name string, p *puzzle.Instance, s answer.Settings) (*answer.AuditResult, error) {
	if name == "" {
		return answer.Audit(ctx, p, s)
	}
	file, err := safefile.Create(name)
	if err != nil {
		return nil, err
	}
	defer file.Discard()
	s.Hint = report.HintTable(file.Writer, file.Explain)
	result, err := answer.Audit(ctx, p, s)
	if err != nil || result.Status != answer.Complete {
		return result, err
	}
	return result, file.Commit()
}

func takeExpectations(cmd *cobra.Command, usage string) *answer.Expectations {
	expected := new(answer.Expectations)
	cmd.Flags().Func("expect", usage, func(typed string) error {
		e, err := answer.ParseExpectation(typed)
		*expected = append(*expected, e)
		return err
	})
	return expected
}

// passes reports whether a level's audit is as expected, and says where it is not.
func (a *app) passes(result *answer.AuditResult, expected answer.Expectations, level string) bool {
	passes, faults := expected.Judge(result)
	for _, fault := range faults {
		a.progress.notice(level + fault)
	}
	return passes
}
