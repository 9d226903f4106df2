// Package web is the local page and its JSON API.
//
// The server itself only tries built-in puzzles, for a moment and in little
// memory. Whatever needs more, and every rule file, goes to a child process.
package web

import (
	"bytes"
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"strings"
	"time"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/catalog/gallery"
	"github.com/fewest/fewest/internal/rules"
)

//go:embed page
var page embed.FS

const (
	apiPrefix      = "/api/v1/"
	largestRequest = 1 << 20

	// A request up to this size gets a first try in the server, within these bounds.
	quickRequest = 16 << 10
	quickMemory  = 2 << 20
	quickTime    = 100 * time.Millisecond
	quickAtOnce  = 4
	// The moves of one state are made outside any budget, and cannot be interrupted.
	quickFanout = 1000

	childrenAtOnce = 3
	// A request waits this long for a child, and no more than so many are held at once.
	longestWait = 3 * time.Second
	mostHeld    = 64
	slowClient  = 10 * time.Second
)

// Limits bound each search.
type Limits struct {
	Memory int64
	Time   time.Duration
}

type server struct {
	limits                Limits
	child                 []string
	files                 http.Handler
	held, quick, children gate
	patience              time.Duration // of a request that waits for a child
}

// NewHandler returns the page and the API. Child is a command that calls Child.
func NewHandler(limits Limits, child ...string) http.Handler {
	files, _ := fs.Sub(page, "page") // the name is valid
	return &server{limits, child, http.FileServerFS(files), make(gate, mostHeld), make(gate, quickAtOnce), make(gate, childrenAtOnce), longestWait}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	protect(w.Header())
	name, isAPI := strings.CutPrefix(r.URL.Path, apiPrefix)
	method := http.MethodGet
	if isAPI {
		method = methodOf(name)
	}
	switch err := checkCaller(r, isAPI); {
	case err != nil:
		send(w, refusal(http.StatusForbidden, err))
	case isAPI && name != "examples" && verbs[name] == nil:
		send(w, refusal(http.StatusNotFound, fmt.Errorf("there is no route %s (choose %s)", text.Quote(name), phrase.Series(routes(), "or"))))
	case r.Method != method && (method != http.MethodGet || r.Method != http.MethodHead):
		w.Header().Set("Allow", method)
		send(w, refusal(http.StatusMethodNotAllowed, fmt.Errorf("this takes %s", method)))
	case !isAPI:
		s.files.ServeHTTP(w, r)
	case name == "examples":
		send(w, examples())
	case s.held.enter(r.Context(), 0):
		defer s.held.leave()
		send(w, s.answer(w, r, name))
	default:
		send(w, busy())
	}
}

func (s *server) answer(w http.ResponseWriter, r *http.Request, verb string) reply {
	deadlines := http.NewResponseController(w)
	_ = deadlines.SetReadDeadline(time.Now().Add(slowClient)) // only a test's recorder has none
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, largestRequest))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return refusal(http.StatusRequestEntityTooLarge, fmt.Errorf("a request can have at most %s; the command takes larger files", phrase.Bytes(largestRequest)))
	} else if err != nil {
		return refusal(http.StatusBadRequest, fmt.Errorf("cannot read the request: %w", err))
	}
	_ = deadlines.SetReadDeadline(time.Time{})
	asked, err := parseRequest(body)
	if err != nil {
		return refusal(http.StatusBadRequest, err)
	}
	if len(body) <= quickRequest {
		if made, settled := s.try(r.Context(), verb, asked); settled {
			return made
		}
	}
	if !s.children.enter(r.Context(), s.patience) {
		return busy()
	}
	defer s.children.leave()
	return s.inChild(r.Context(), verb, body, func(news reply) { send(w, news) })
}

// try answers what is quick, and reports whether that settles the request.
func (s *server) try(ctx context.Context, verb string, r *request) (made reply, settled bool) {
	// A short graph file can stand for a huge graph, and a short range for many puzzles.
	if verb == "pack" || verb == "generate" || verb != "case" && (rules.IsFile(r.Puzzle) || r.Source != "") || !s.quick.enter(ctx, longestWait) {
		return made, false
	}
	defer s.quick.leave()
	ctx, cancel := context.WithTimeout(ctx, min(quickTime, s.limits.Time))
	defer cancel()
	made = respond(ctx, verbs[verb], r, min(quickMemory, s.limits.Memory), nil)
	return made, ctx.Err() == nil && !bytes.HasPrefix(made.Body, []byte(`{"status":"gave_up"`))
}

func examples() reply {
	var all []example
	for _, name := range gallery.Names() {
		source, _ := gallery.Source(name)
		all = append(all, example{name, source, gallery.Summary(name)})
	}
	return replyOf(http.StatusOK, examplesReply{all})
}

func busy() reply {
	return refusal(http.StatusTooManyRequests, errors.New("too many searches are running; try again in a moment"))
}

// send writes an event or the answer, as a line. After an event it is too late for another status.
func send(w http.ResponseWriter, made reply) {
	const lines = "application/x-ndjson"
	response := http.NewResponseController(w)
	_ = response.SetWriteDeadline(time.Now().Add(slowClient))
	if made.Code == eventCode {
		w.Header().Set("Content-Type", lines)
		defer func() { _ = response.Flush() }()
	} else if w.Header().Get("Content-Type") != lines {
		if w.Header().Set("Content-Type", "application/json"); made.Code == http.StatusTooManyRequests {
			w.Header().Set("Retry-After", "1")
		}
		w.WriteHeader(made.Code)
	}
	_, _ = w.Write(append(made.Body, '\n')) // a client that has left needs no answer
}

// A gate lets so many through at once.
type gate chan struct{}

// enter reports whether there was room within a time.
func (g gate) enter(ctx context.Context, patience time.Duration) bool {
	select {
	case g <- struct{}{}:
		return true
	default:
	}
	select {
	case g <- struct{}{}:
		return true
	case <-ctx.Done():
	case <-time.After(patience):
	}
	return false
}

func (g gate) leave() { <-g }
