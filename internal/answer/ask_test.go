package answer_test

// The tests reach each of the package's functions through this file alone.

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

// A question is a puzzle, and the limits and choices with which it is asked.
type question struct {
	puzzle string // its kind and settings, as in "lock to=12 avoid=01,10"
	file   string // the text of its graph or rules

	count, list, components bool
	limit                   int // on lists; 10 if it is 0

	maxDepth, maxCost, memory int64
	maxStates                 uint64
	timedOut, interrupted     bool

	loaded puzzle.Puzzle // if not nil, it serves in place of a fresh one
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// load returns the puzzle and its query. The spec holds input in a file of that name.
func (q question) load(input string) (*puzzle.Spec, puzzle.Puzzle, puzzle.Query) {
	words := strings.Fields(q.puzzle)
	spec := &puzzle.Spec{Name: words[0], Settings: map[string][]string{}, Files: map[string][]byte{"input": []byte(input)}}
	for _, word := range words[1:] {
		name, value, _ := strings.Cut(word, "=")
		spec.Settings[name] = []string{value}
	}
	if strings.HasSuffix(spec.Name, ".star") {
		spec.Files[spec.Name] = []byte(q.file)
	} else if q.file != "" {
		spec.File, spec.Files["puzzle"] = "puzzle", []byte(q.file)
	}
	if q.loaded != nil {
		return spec, q.loaded, must(spec.Query(q.loaded.Syntax()))
	}
	loaded, query, err := catalog.Load(spec)
	return spec, must(loaded, err), query
}

func (q question) pose(noGoal bool) *puzzle.Instance {
	_, loaded, query := q.load("")
	query.NoGoal = noGoal
	return must(loaded.Pose(query))
}

func (q question) settings() answer.Settings {
	s := answer.Settings{Count: q.count || q.list, List: q.list, Limit: cmp.Or(q.limit, 10)}
	s.MaxStates, s.Workers = q.maxStates, 1
	if q.maxDepth > 0 {
		s.CostFlag, s.MostCost = "max-depth", decimal.Number{Digits: q.maxDepth}
	}
	if q.maxCost > 0 {
		s.CostFlag, s.MostCost = "max-cost", decimal.Number{Digits: q.maxCost}
	}
	if q.memory > 0 {
		s.MemoryLimit = func() int64 { return q.memory }
	}
	return s
}

func (q question) context() context.Context {
	if !q.timedOut && !q.interrupted {
		return context.Background()
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	if q.timedOut {
		cancel(answer.Timeout(time.Second))
	}
	cancel(nil)
	return ctx
}

func (q question) solve() result {
	instance := q.pose(false)
	solution, err := answer.Solve(q.context(), instance, q.settings())
	if err != nil {
		return resultOf(nil, err)
	}
	solution.Explain(q.context(), instance, q.settings())
	return resultOf(solution, nil).with(solution.Rivals)
}

func (q question) solveEach(lines string) (results []result) {
	spec, loaded, base := q.load(lines)
	err := answer.SolveEach(q.context(), loaded, must(spec.Queries("input", base, loaded.Syntax())), q.settings(), func(_ *puzzle.Instance, solution *answer.Solution) error {
		results = append(results, resultOf(solution, nil))
		return nil
	})
	return must(results, err)
}

// sweep also gives the rows of the table, under "rows".
func (q question) sweep() result {
	rows := map[string]any{}
	r := resultOf(answer.Sweep(q.context(), q.pose(true), q.settings(), answer.Extras{
		Components: q.components,
		Row:        func(state string, distance int) error { rows[state] = float64(distance); return nil },
	}))
	r["rows"] = rows
	return r
}

func (q question) audit() result {
	audit, err := answer.Audit(q.context(), q.pose(false), q.settings())
	if err != nil {
		return resultOf(nil, err)
	}
	return resultOf(audit, nil).with(audit.Rivals)
}

func (q question) check(steps string) result {
	spec, loaded, query := q.load(steps)
	instance := must(loaded.Pose(query))
	return resultOf(answer.Check(q.context(), instance, must(spec.Attempt("input", loaded, query, instance)), q.settings()))
}

// A result is an answer's JSON, or {"error": …}.
type result map[string]any

func resultOf(value any, err error) (r result) {
	if err != nil {
		return result{"error": err.Error()}
	}
	err = json.Unmarshal(must(json.Marshal(value)), &r)
	return must(r, err)
}

// with adds the rivals, which only the text shows.
func (r result) with(rivals answer.Rivals) result {
	r["rivals"], r["detour"] = rivals.Word("unique"), rivals.Free
	return r
}

// want checks some members of the JSON. A null must be absent, and a reason or an error need only contain what is given.
func (r result) want(t *testing.T, members string) {
	t.Helper()
	var wanted result
	if err := json.Unmarshal([]byte("{"+members+"}"), &wanted); err != nil {
		t.Fatal(err)
	}
	for key, want := range wanted {
		same := reflect.DeepEqual(r[key], want)
		if part, ok := want.(string); ok && (key == "reason" || key == "error") {
			same = strings.Contains(fmt.Sprint(r[key]), part)
		}
		if !same {
			t.Errorf("%q should be %v in %s", key, want, must(json.Marshal(r)))
		}
	}
}

// roads returns a question on a graph from a to z, whose rows are "from,to,weight,name".
func roads(rows ...string) question {
	return question{
		puzzle: "graph format=csv weighted=true label=name from=a to=z",
		file:   "from,to,weight,name\n" + strings.Join(rows, "\n"),
	}
}

// arrows returns a question on a graph without weights, whose edges are written "a,b b,c".
func arrows(settings, edges string) question {
	return question{puzzle: "graph format=csv " + settings, file: "from,to\n" + strings.ReplaceAll(edges, " ", "\n")}
}
