// Package cli is the fewest command: one file a verb.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/report"
	"github.com/fewest/fewest/internal/search/memory"
)

// The exit codes.
const (
	exitYes         = 0
	exitNo          = 1
	exitBadInput    = 2
	exitGaveUp      = 3
	exitInterrupted = 130
)

// An app is one run of the command.
type app struct {
	out      *report.Printer
	outlet   outlet
	overran  chan overrun
	progress progress
	asJSON   bool
	exit     int
	cluster  Cluster // nil in fewest itself
}

var verbs = map[string]func(*app) *cobra.Command{
	"solve": (*app).solve, "sweep": (*app).sweep, "audit": (*app).audit, "check": (*app).check, "draw": (*app).draw,
	"judge": (*app).judge, "examples": (*app).examples, "serve": (*app).serve, "version": (*app).version,
	"block": (*app).block, "distances": (*app).distances,
	"generate": (*app).generate,
}

// Main runs the command on the process's arguments and returns its exit code.
func Main() int {
	a := newApp()
	// Setting up every verb's flags would take longer than most searches.
	if len(os.Args) > 1 && verbs[os.Args[1]] != nil {
		return a.run(newRoot("fewest", "", verbs[os.Args[1]](a)))
	}
	return a.run(a.root())
}

// Command returns the verbs and their flags, for the man page and the record of what is public.
func Command() *cobra.Command { return newApp().root() }

func (a *app) root() *cobra.Command {
	root := newRoot("fewest", "Find the fewest moves from a start to a goal")
	for _, verb := range verbs {
		root.AddCommand(verb(a))
	}
	root.Example = examples(
		"solve lock --to 0202 --avoid 0201,0101,0102,1212,2002",
		"solve counter --to 1234",
		"sweep lock --wheels 6",
	)
	return root
}

func newApp() *app {
	a := &app{overran: make(chan overrun, 1)}
	a.printTo(os.Stdout)
	return a
}

func (a *app) printTo(f *os.File) {
	a.outlet.Writer, a.out = f, report.NewPrinter(&a.outlet, styleOf(f))
}

func newRoot(name, summary string, verbs ...*cobra.Command) *cobra.Command {
	root := &cobra.Command{Use: name, Short: summary, Version: version(), SilenceErrors: true, SilenceUsage: true}
	root.SetVersionTemplate(name + " {{.Version}}\n")
	root.Flags().Bool("version", false, "print the version")
	root.AddCommand(verbs...)
	explainMistakes(root)
	return root
}

func (a *app) run(root *cobra.Command) int {
	done := make(chan error, 1)
	go func() {
		err := root.Execute()
		if err == nil {
			err = a.flush()
		}
		done <- err
	}()
	var err error
	select {
	case err = <-done:
	case err = <-a.overran:
	}
	if errors.Is(err, puzzle.ErrListing) {
		err = overrun{reason: Spell.Error(err)}
	} else if errors.Is(err, memory.ErrFull) { // --queries poses its puzzle after loading it
		err = overrun{reason: Spell.Error(answer.ErrTooLargeToLoad)}
	}
	if why, ok := errors.AsType[overrun](err); ok {
		cmd, _, _ := root.Find(os.Args[1:])
		return a.giveUp(cmd, why)
	}
	if err != nil {
		a.progress.notice(Spell.Error(err))
		return exitBadInput
	}
	return a.exit
}

func (a *app) flush() error {
	a.progress.erase()
	if err := a.out.Flush(); err != nil {
		return fmt.Errorf("cannot write the answer: %w", err)
	}
	return nil
}

// Spell is what the command calls an option.
var Spell option.Speller = func(name string) string { return "--" + name }

// notice writes a line for the user on standard error.
func notice(message string) { fmt.Fprintln(os.Stderr, "fewest: "+text.HarmlessLines(message)) }

// tell is notice for a message that may name options.
func tell(message error) { notice(Spell.Error(message)) }

const usualColumns = 80

func styleOf(f *os.File) report.Style {
	style := report.Style{Columns: usualColumns, Spell: Spell}
	if columns, _, err := term.GetSize(int(f.Fd())); err == nil {
		style.Colour = os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
		if columns > 0 {
			style.Columns = columns
		}
	}
	return style
}

// interruptible returns a context that ends at the first Ctrl-C. A second one kills the process.
func interruptible() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		<-signals
		signal.Stop(signals)
		cancel()
	}()
	return ctx
}

// finish sets the exit code for a status.
func (a *app) finish(ctx context.Context, status answer.Status) {
	switch {
	case status == answer.GaveUp && interrupted(ctx):
		a.exit = exitInterrupted
	case status == answer.GaveUp:
		a.exit = exitGaveUp
	case status == answer.Solved || status == answer.Complete || status == answer.Optimal:
		a.exit = exitYes
	default:
		a.exit = exitNo
	}
}

// show prints an answer as JSON if that was asked for, and otherwise in words.
func show[Answer any](a *app, found Answer, inWords func(Answer)) error {
	if a.asJSON {
		return a.out.JSON(found)
	}
	inWords(found)
	return nil
}

// finishMany is finish for one of many answers, where "impossible" is as good as any.
func (a *app) finishMany(ctx context.Context, status answer.Status) {
	if status == answer.GaveUp {
		a.finish(ctx, status)
	}
}

func interrupted(ctx context.Context) bool { return errors.Is(context.Cause(ctx), context.Canceled) }
