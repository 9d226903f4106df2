package web

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/draw"
	"github.com/fewest/fewest/internal/judge"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/script"
	"github.com/fewest/fewest/internal/search/memory"
)

// A verb answers a request. An error means bad input.
type verb func(ctx context.Context, r *request, with *means) (any, error)

var verbs = map[string]verb{
	"solve": onPuzzle(needsGoal, func(ctx context.Context, p instance, s answer.Settings) (any, error) {
		s.Shortest = int(p.asked.Shortest)
		solution, err := answer.Solve(ctx, p.Instance, s)
		if err == nil {
			solution.Explain(ctx, p.Instance, s)
		}
		return solution, err
	}),
	"sweep": onPuzzle(noGoal, func(ctx context.Context, p instance, s answer.Settings) (any, error) {
		return answer.Sweep(ctx, p.Instance, s, answer.Extras{})
	}),
	"audit": onPuzzle(needsGoal, func(ctx context.Context, p instance, s answer.Settings) (any, error) {
		return answer.Audit(ctx, p.Instance, s)
	}),
	"block": onPuzzle(needsGoal, func(ctx context.Context, p instance, s answer.Settings) (any, error) {
		return answer.Block(ctx, p.Instance, s)
	}),
	"watch": onPuzzle(needsGoal, func(ctx context.Context, p instance, s answer.Settings) (any, error) {
		return answer.Watch(ctx, p.Instance, s)
	}),
	"position": onPuzzle(anyGoal, func(ctx context.Context, p instance, _ answer.Settings) (any, error) {
		return answer.Look(ctx, p.Instance)
	}),
	"graph": onPuzzle(anyGoal, func(ctx context.Context, p instance, _ answer.Settings) (any, error) {
		return answer.Outline(ctx, p.Instance), nil
	}),
	"why": onPuzzle(anyGoal, func(ctx context.Context, p instance, _ answer.Settings) (any, error) {
		return answer.WhyNot(ctx, p.Instance, p.asked.Move)
	}),
	"grades": onPuzzle(needsGoal, func(ctx context.Context, p instance, s answer.Settings) (any, error) {
		return answer.Grade(ctx, p.Instance, s)
	}),
	"draw":     onPuzzle(anyGoal, drawing),
	"pack":     auditPack,
	"generate": generate,
	"case":     judgesCase,
}

type goalNeed int

const (
	needsGoal goalNeed = iota
	anyGoal
	noGoal
)

type instance struct {
	*puzzle.Instance
	hasGoal bool
	asked   *request
}

const listLimit = 100

func onPuzzle(need goalNeed, ask func(context.Context, instance, answer.Settings) (any, error)) verb {
	return func(ctx context.Context, r *request, with *means) (any, error) {
		loaded, q, err := r.load(with, need == noGoal)
		if err != nil {
			return nil, err
		}
		p := instance{asked: r}
		if q.NoGoal = need == noGoal; need == anyGoal {
			p.Instance, p.hasGoal, err = catalog.PoseAnyGoal(loaded, q)
		} else {
			p.Instance, err = loaded.Pose(q)
		}
		if err != nil {
			return nil, err
		}
		if with.inServer && p.Fanout > quickFanout {
			return nil, memory.ErrFull
		}
		s := with.Settings
		s.Strategy, s.Count, s.List, s.Limit = r.Strategy, r.Count || r.All, r.All, listLimit
		s.Progress = with.bounds(p.Places)
		result, err := ask(ctx, p, s)
		if audit, ok := result.(*answer.AuditResult); ok && err == nil && audit.Rivals.Word("") != "" {
			with.notify(errors.New("it has " + audit.Rivals.Word("")))
		}
		return result, err
	}
}

func drawing(ctx context.Context, p instance, s answer.Settings) (any, error) {
	format, _ := draw.FormatOf(".svg")
	m, err := answer.MapOf(ctx, p.Instance, s, p.hasGoal, format.Scope)
	if err != nil {
		return nil, err
	}
	drawn := drawReply{Receipt: draw.ReceiptOf(m), Caption: draw.Caption(m)}
	drawn.SVG, drawn.Form = format.Draw(m)
	return drawn, nil
}

// The judge whose complaint suits each puzzle, where no judge can read a case.
var judgeOf = map[string]string{"lock": "752", "ladder": "127", "gene": "433", "slide": "773", "graph": "safe"}

// judgesCase turns the first case in a text into a request, trying the puzzle's own judge first.
func judgesCase(_ context.Context, r *request, _ *means) (any, error) {
	if strings.TrimSpace(r.Source) == "" {
		return nil, errors.New(`the case is empty; one looks like: deadends = ["8888"], target = "0009"`)
	}
	var first error
	for _, name := range slices.Concat([]string{judgeOf[r.Puzzle], "752", "433"}, judge.Names()) {
		j, err := judge.Find(name)
		if err != nil {
			continue
		}
		cases, err := j.Read(r.Source, "the case")
		if err == nil {
			kind, settings, source := cases[0].Settings()
			return caseReply{kind, settings, source}, nil
		}
		first = cmp.Or(first, err)
	}
	return nil, first
}

// means are what one answer may use, and the notices that it gives.
type means struct {
	answer.Settings
	inServer bool
	turn     sync.Mutex
	notices  []string
	events   events
}

// spell is what a reply calls an option: a key of the request, or else a limit that a request cannot set.
var spell option.Speller = func(name string) string {
	switch name {
	case "memory", "timeout":
		return "the server's " + name
	case "max-states", "limit", "tries":
		return "the command's " + name
	}
	return strconv.Quote(name)
}

// speller is spell, with the request's own labels.
func (r *request) speller() option.Speller {
	return func(name string) string { return cmp.Or(r.Labels[name], spell(name)) }
}

const mostNotices, longestNotice = 50, 2000

func (m *means) notify(message error) {
	notice := m.Spell.Error(message)
	m.turn.Lock()
	defer m.turn.Unlock()
	if len(m.notices) < mostNotices {
		m.notices = append(m.notices, notice[:min(len(notice), longestNotice)])
	}
}

// A reply is a response's status and JSON.
type reply struct {
	Code int
	Body json.RawMessage
}

// respond answers a request within so many bytes, and the time that ctx has. Only a child has a way to tell of events.
func respond(ctx context.Context, ask verb, r *request, bytes int64, tell func(reply)) reply {
	with := &means{inServer: tell == nil, Settings: answer.Settings{MemoryLimit: func() int64 { return bytes }, Loaded: memory.Limited(bytes), Spell: r.speller()}}
	if with.inServer {
		with.Workers = 1
	} else if r.Live {
		with.events.tell = tell
	}
	result, err := ask(ctx, r, with)
	if errors.Is(err, memory.ErrFull) {
		return gaveUp(with.Spell.Error(answer.ErrTooLargeToLoad))
	}
	made := replyOf(http.StatusOK, result)
	if err != nil {
		made = speltRefusal(http.StatusBadRequest, err, with.Spell)
	}
	if len(with.notices) > 0 {
		made.Body = slices.Concat(made.Body[:len(made.Body)-1], []byte(","), replyOf(0, anyReply{with.notices}).Body[1:])
	}
	return made
}

func replyOf(code int, value any) reply {
	body, err := json.Marshal(value)
	if err != nil {
		return refusal(http.StatusInternalServerError, err)
	}
	return reply{code, body}
}

func refusal(code int, cause error) reply { return speltRefusal(code, cause, spell) }

func speltRefusal(code int, cause error, speller option.Speller) reply {
	refused := errorReply{Error: speller.Error(cause)}
	if inRules, ok := errors.AsType[*script.Error](cause); ok {
		refused.Line = inRules.Line
	}
	return replyOf(code, refused)
}

func gaveUp(reason string) reply {
	return replyOf(http.StatusOK, answer.Refusal{Status: answer.GaveUp, Reason: reason})
}
