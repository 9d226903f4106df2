package judge

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"strings"
	"time"

	"github.com/fewest/fewest/internal/base/markdown"
	"github.com/fewest/fewest/internal/base/text"
)

//go:embed driver.py
var driver string

const (
	usualPatience = 5 * time.Second
	// The first answer may take this many times as long, for a runtime or a compiler to start.
	slowStart = 4
)

// A Program is someone's solution. It reads a JSON array of arguments a line, and prints a JSON answer a line.
type Program struct {
	// Patience is how long one call may take.
	Patience time.Duration

	name    string
	command []string
	source  string // the line that the driver loads, if it is Python
	running *process
	proven  bool // it is known to load
}

// Command returns the program that a command starts, with no shell.
func Command(command []string) *Program {
	return &Program{Patience: usualPatience, name: strings.Join(command, " "), command: command}
}

// Python returns the program in a file, as it was pasted from the judge's editor or from a page.
func (j *Judge) Python(file, source string) *Program {
	python := "python3"
	if _, err := exec.LookPath(python); err != nil {
		python = "python"
	}
	// The folder may hold a learner's own queue.py or random.py.
	p := Command([]string{python, "-B", "-X", "utf8", "-c", "import sys; sys.path[:] = filter(None, sys.path)\n" + driver})
	source = markdown.BlankLines(strings.ReplaceAll(source, "\u00a0", " "), markdown.IsFence)
	p.name, p.source = file, asJSON([]any{file, j.function, len(j.args), source})
	return p
}

// A fault is why a call gave no answer.
type fault struct {
	reason string
	slow   bool
}

func (f *fault) Error() string { return f.reason }

// call returns a program's answer, or a *fault. Any other error is bad input, or the end of ctx.
func (p *Program) call(ctx context.Context, args []any) (json.RawMessage, error) {
	patience := p.Patience
	if p.running == nil {
		if err := p.start(ctx); err != nil {
			return nil, err
		}
		if p.source == "" {
			patience *= slowStart
		}
	}
	line, err := p.running.ask(ctx, asJSON(args), patience)
	if err == nil && !json.Valid(line) {
		err = &fault{reason: "it printed " + text.Quote(string(line)) + ", which is not JSON; anything but an answer belongs on standard error"}
	} else if f, failed := errors.AsType[*fault](err); failed && f.slow && !p.proven {
		f.reason += "; does it flush its output after each line?"
	} else if failed && !p.proven {
		err = p.blameLoading(ctx, f)
	}
	if p.proven = true; err != nil {
		p.stop()
		return nil, err
	}
	return line, nil
}

// blameLoading tells a crash on the first case from one before it, which comes with no case at all.
// Trying an empty input first spares most programs the wait.
func (p *Program) blameLoading(ctx context.Context, crash *fault) error {
	for _, empty := range []bool{true, false} {
		p.stop()
		if err := p.start(ctx); err != nil {
			return err
		}
		if empty {
			_ = p.running.in.Close() // it may have ended already
		}
		if _, err := p.running.ask(ctx, "", p.Patience); err == nil || err.Error() != crash.reason {
			return crash
		}
	}
	return fmt.Errorf("cannot run %s: before any case, %s", p.name, crash.reason)
}

func (p *Program) start(ctx context.Context) (err error) {
	if p.running, err = startProcess(p.command); err != nil {
		if inPath, ok := errors.AsType[*fs.PathError](err); ok {
			err = inPath.Err
		} else if errors.Is(err, exec.ErrNotFound) {
			err = errors.New("there is no such program on the PATH")
		}
		if p.source != "" {
			return fmt.Errorf("cannot start python3 to run %s: %w", p.name, err)
		}
		return fmt.Errorf("cannot start %s: %w", p.command[0], err)
	}
	if p.source == "" {
		return nil
	}
	_, err = p.running.ask(ctx, p.source, slowStart*p.Patience)
	if f, failed := errors.AsType[*fault](err); failed {
		return fmt.Errorf("cannot load %s: %s", p.name, strings.TrimPrefix(f.reason, crashed))
	}
	p.proven = true
	return err
}

func (p *Program) stop() {
	if p.running != nil {
		p.running.kill()
		p.running = nil
	}
}
