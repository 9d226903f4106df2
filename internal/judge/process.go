package judge

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/fewest/fewest/internal/base/text"
)

const longestAnswer = 16 << 20

// A process is one run of a program, in a group of its own.
type process struct {
	cmd        *exec.Cmd
	in         io.WriteCloser
	out        *os.File
	lines      chan []byte   // closed at the end of its output
	exited     chan struct{} // closed once complaints are whole
	complaints tail
}

func startProcess(command []string) (*process, error) {
	p := &process{cmd: exec.Command(command[0], command[1:]...), lines: make(chan []byte), exited: make(chan struct{})}
	out, theirs, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close()
	p.out, p.cmd.Stdout, p.cmd.Stderr, p.cmd.WaitDelay = out, theirs, &p.complaints, 100*time.Millisecond
	if p.in, err = p.cmd.StdinPipe(); err == nil {
		isolate(p.cmd)
		err = p.cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, out.Close())
	}
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // ProcessState says as much
		killGroup(p.cmd.Process)
	}()
	go func() {
		defer close(p.lines)
		lines := bufio.NewScanner(out)
		for lines.Buffer(nil, longestAnswer); lines.Scan(); {
			if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
				p.lines <- bytes.Clone(line)
			}
		}
		if errors.Is(lines.Err(), bufio.ErrTooLong) {
			p.lines <- []byte("a line of over 16M")
		}
	}()
	return p, nil
}

const crashed = "it crashed: "

// ask sends a line, unless that is empty, and returns the next that is printed.
func (p *process) ask(ctx context.Context, question string, patience time.Duration) ([]byte, error) {
	if question != "" {
		go io.WriteString(p.in, question+"\n") //nolint:errcheck // it may never read, and if it has gone that shows below
	}
	var exited chan struct{}
	for lines, late := p.lines, time.After(patience); ; {
		select {
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		case <-late:
			return nil, &fault{fmt.Sprintf("it gave no answer within %v", patience), true}
		case line, more := <-lines:
			if more {
				return line, nil
			}
			lines, exited = nil, p.exited
		case <-exited:
			if complaint := p.complaints.gist(); complaint != "" && !p.cmd.ProcessState.Success() {
				return nil, &fault{reason: crashed + complaint}
			}
			return nil, &fault{reason: fmt.Sprintf("it ended with no answer (%v)", p.cmd.ProcessState)}
		}
	}
}

func (p *process) kill() {
	select {
	case <-p.exited:
	default:
		killGroup(p.cmd.Process)
		<-p.exited
	}
	_ = p.out.Close()
	for range p.lines { //nolint:revive // so that their reader can end
	}
}

// A tail keeps the end of what is written to it.
type tail struct{ kept []byte }

func (t *tail) Write(p []byte) (int, error) {
	t.kept = append(t.kept, p...)
	t.kept = t.kept[max(0, len(t.kept)-1<<14):]
	return len(p), nil
}

// gist returns the line that most likely names a crash: stack traces are indented, and come before or after it.
func (t *tail) gist() (gist string) {
	named := false
	for line := range strings.Lines(string(t.kept)) {
		if trimmed := strings.TrimSpace(line); trimmed != "" && strings.HasPrefix(line, trimmed) {
			lower := strings.ToLower(trimmed)
			if names := strings.Contains(lower, "error") || strings.Contains(lower, "exception") || strings.Contains(lower, "panic"); names || !named {
				gist, named = trimmed, names
			}
		}
	}
	return text.Brief(gist)
}
