package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"time"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	// A child that has not given up by itself this long after its time is killed.
	grace       = 500 * time.Millisecond
	watchEvery  = 2 * time.Millisecond
	largestBody = 8 << 20 // of an answer
)

// An errand is a child's input. Its standard input then stays open for as long as the answer is wanted.
type errand struct {
	Verb    string
	Request json.RawMessage
	Limits  Limits
}

// inChild answers in a process of its own, which can be killed whatever it is doing. Any events go to tell.
func (s *server) inChild(ctx context.Context, verb string, body []byte, tell func(reply)) reply {
	ctx, cancel := context.WithTimeout(ctx, s.limits.Time+grace)
	defer cancel()
	var out io.Reader
	cmd := exec.CommandContext(ctx, s.child[0], s.child[1:]...)
	cmd.Stderr = os.Stderr
	in, err := cmd.StdinPipe()
	if err == nil {
		out, err = cmd.StdoutPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return refusal(http.StatusInternalServerError, fmt.Errorf("cannot start a search: %w", err))
	}
	_ = json.NewEncoder(in).Encode(errand{verb, body, s.limits}) // if the child has gone, Wait says why
	made, answered := relay(out, tell)
	switch err = cmd.Wait(); {
	case answered:
		return made
	case ctx.Err() != nil:
		return gaveUp(spell.Error(answer.Timeout(s.limits.Time)) + " before any search could finish; does a loop never end?")
	}
	return refusal(http.StatusInternalServerError, fmt.Errorf("the search ended without an answer: %w", err))
}

// relay passes on a child's events, and returns its answer if it gives one.
func relay(out io.Reader, tell func(reply)) (reply, bool) {
	for replies := json.NewDecoder(out); ; {
		var made reply
		if err := replies.Decode(&made); err != nil || made.Code != eventCode {
			_, _ = io.Copy(io.Discard, out) // a child that cannot write would never end
			return made, err == nil
		}
		tell(made)
	}
}

// Child does the errand on in, and writes the reply to out. The process must then end, since work may be left running.
func Child(in io.Reader, out io.Writer) error {
	var e errand
	if err := json.NewDecoder(in).Decode(&e); err != nil {
		return err
	}
	r, err := parseRequest(e.Request)
	if err != nil || verbs[e.Verb] == nil {
		return errors.New("this is for the use of fewest serve")
	}
	memory.Pace(e.Limits.Memory)
	ctx, cancel := context.WithTimeoutCause(context.Background(), e.Limits.Time, answer.Timeout(e.Limits.Time))
	defer cancel()
	done, orphaned := make(chan reply, 2), make(chan error, 1)
	tell := func(news reply) { _ = json.NewEncoder(out).Encode(news) } // a server that has gone closes in
	go func() { done <- respond(ctx, verbs[e.Verb], r, e.Limits.Memory, tell) }()
	go func() {
		_, err := io.Copy(io.Discard, in)
		orphaned <- err
	}()
	for watch := time.Tick(watchEvery); ; {
		select {
		case err := <-orphaned:
			return err
		case made := <-done:
			if len(made.Body) > largestBody {
				made = gaveUp("the answer is longer than " + phrase.Bytes(largestBody) + "; the command can print it")
			}
			return json.NewEncoder(out).Encode(made)
		case <-watch:
			// The budget counts a search's tables. This catches what the rules themselves make.
			if memory.Resident() > memory.Ceiling(e.Limits.Memory) {
				return json.NewEncoder(out).Encode(gaveUp(spell.Sprintf("the puzzle passed the memory limit of %s; raise {memory} to go further", phrase.Bytes(e.Limits.Memory))))
			}
		}
	}
}
