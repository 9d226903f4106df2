package puzzles_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/fewest/fewest"
	"github.com/fewest/fewest/puzzles"
)

func TestManyGoroutinesGetTheSameAnswers(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for name, settings := range map[string]puzzles.Settings{
		"../internal/catalog/gallery/jugs.star": nil,
		"lock":                                  {"wheels": {"2"}, "to": {"25"}, "avoid": {"01"}},
		"counter":                               {"mod": {"50"}, "to": {"37"}},
		"slide":                                 {"from": {"4,1,2/5,0,3"}},
		"ladder":                                {"words": {"hot,dot,dog,lot,log,cog"}, "from": {"hit"}, "to": {"cog"}},
		"graph":                                 {"edges": {"a,b b,c a,d d,c c,e"}, "from": {"a"}, "to": {"e"}},
	} {
		p, err := puzzles.Open(ctx, name, settings)
		if err != nil {
			t.Fatal(err)
		}
		answers := make([]string, 5)
		var all sync.WaitGroup
		for i := range answers {
			all.Go(func() {
				solution, solving := p.Solve(ctx, nil)
				if solving != nil {
					t.Errorf("%s: %v", name, solving)
					return
				}
				later, changing := p.With(puzzles.Settings{"from": {solution.States[1]}})
				hint, hinting := later.Hint(ctx, "", nil)
				position, looking := p.Position(ctx, solution.States[1])
				verdict, checking := p.Check(ctx, solution.States, nil)
				audit, auditing := p.Audit(ctx, nil)
				distances, measuring := p.Distances(ctx, nil, nil)
				if err := errors.Join(changing, hinting, looking, checking, auditing, measuring); err != nil ||
					!verdict.Optimal || !slices.Contains(position.Moves, hint) || audit.Best.Cost != solution.Cost {
					t.Errorf("%s: %+v, %v in %v, %v", name, verdict, hint, position, err)
				}
				answers[i] = fmt.Sprint(solution.Moves, hint, position, audit.Count, audit.Hardest, distances)
			})
		}
		if all.Wait(); len(slices.Compact(answers)) != 1 {
			t.Errorf("%s: the answers differ: %q", name, answers)
		}
	}
}

func TestAQuestionDoesNotWaitForAnother(t *testing.T) {
	p, asked := stairs(), false
	_, err := p.Solve(ctx, &fewest.Options{Progress: func(fewest.Stats) {
		_, err := p.Position(ctx, "")
		asked = err == nil
	}})
	if err != nil || !asked {
		t.Errorf("got %v, and asked: %t", err, asked)
	}
}

func TestLimitsAreTheLibrarys(t *testing.T) {
	p, _ := puzzles.Open(ctx, "counter", puzzles.Settings{"mod": {"1000000000000"}, "to": {"999999999999"}})
	for field, opt := range map[string]*fewest.Options{"MaxCost": {MaxCost: 3, MaxMoves: 4}, "MaxMoves": {MaxMoves: 3}, "MaxStates": {MaxStates: 50}, "MaxMemory": {MaxMemory: 1 << 16}} {
		opt.Strategy = fewest.BFS
		_, solving := p.Solve(ctx, opt)
		_, auditing := p.Audit(ctx, opt)
		_, measuring := p.Distances(ctx, nil, opt)
		for _, err := range []error{solving, auditing, measuring} {
			if limit, ok := errors.AsType[*fewest.LimitError](err); !ok || limit.Limit != field || limit.Bound < 3 {
				t.Errorf("%s: got %v", field, err)
			}
		}
	}
	brief, stop := context.WithTimeout(ctx, time.Millisecond)
	defer stop()
	if _, err := p.Solve(brief, &fewest.Options{Strategy: fewest.BFS}); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v", err)
	}
	if solution, err := stairs().Solve(ctx, &fewest.Options{Dir: t.TempDir()}); err != nil || solution.Cost != 2 {
		t.Errorf("on disk: %v, %v", solution, err)
	}
}

func TestAGraphKeepsItsNames(t *testing.T) {
	names := []string{"#a", "b,c", `"d"`, " e ", "from", "1", "1.0", "% f", "g;h", "(1, 2)", "i\nj", "k -> l"}
	var edges []puzzles.Edge
	for i := range names[1:] {
		edges = append(edges, puzzles.Edge{From: names[i], To: names[i+1], Cost: 1.2, Name: names[i]})
	}
	p, err := puzzles.Graph(ctx, edges, puzzles.Settings{"from": {names[0]}, "to": {names[len(names)-1]}})
	if err != nil {
		t.Fatal(err)
	}
	if solution, err := p.Solve(ctx, nil); err != nil || !slices.Equal(solution.States, names) || solution.Cost != 13.2 || len(p.Notices()) > 0 {
		t.Errorf("got %q at %v, %v, %q", solution.States, solution.Cost, err, p.Notices())
	}
}

func TestAGraphWithNoCostsCountsMoves(t *testing.T) {
	p, _ := puzzles.Graph(ctx, []puzzles.Edge{{From: "a", To: "b"}, {From: "b", To: "c"}}, puzzles.Settings{"to": {"c"}})
	if solution, err := p.Solve(ctx, nil); err != nil || solution.Cost != 2 || slices.ContainsFunc(p.Notices(), func(n string) bool { return strings.Contains(n, "weight") }) {
		t.Errorf("got %v, %v, %q", solution, err, p.Notices())
	}
}

func TestDistancesSayHowFarTheyAreComplete(t *testing.T) {
	p, _ := puzzles.Open(ctx, "lock", nil)
	all, err := p.Distances(ctx, nil, &fewest.Options{MaxMoves: 1})
	if limit, ok := errors.AsType[*fewest.LimitError](err); !ok || limit.Bound != 2 || len(all) != 9 {
		t.Errorf("got %v, %v", all, err)
	}
}

func TestMistakesNameNoFlag(t *testing.T) {
	solve := func(name string, settings puzzles.Settings, opt *fewest.Options) error {
		p, err := puzzles.Open(ctx, name, settings)
		if err == nil {
			_, err = p.Solve(ctx, opt)
		}
		return err
	}
	_, changing := stairs().With(puzzles.Settings{"set": {"top=3"}})
	_, mixing := stairs().Check(ctx, []string{"hop", "step=7"}, nil)
	_, negative := puzzles.Graph(ctx, []puzzles.Edge{{From: "a", To: "b"}, {From: "b", To: "c", Cost: -1}}, nil)
	_, empty := puzzles.Graph(ctx, nil, nil)
	for want, err := range map[string]error{
		`steps:2: "step=7" is a state`:    mixing,
		"the edges:2: ":                   negative,
		"at least one edge":               empty,
		"the name of a puzzle":            solve("", nil, nil),
		`give one with the setting "to"`:  solve("lock", nil, nil),
		`the nearest is "lock"`:           solve("lokc", nil, nil),
		`"wheel"; it has from, to, avoid`: solve("lock", puzzles.Settings{"wheel": {"3"}}, nil),
		`"reverse" takes "true"`:          solve("graph", puzzles.Settings{"reverse": nil}, nil),
		`the setting "undirected" would`:  solve("graph", puzzles.Settings{"edges": {"a,b"}, "from": {"b"}, "to": {"a"}}, nil),
		`Options.MaxCost, not Options.Ma`: solve("../internal/catalog/gallery/bridge.star", nil, &fewest.Options{MaxMoves: 3}),
		"open the puzzle again":           changing,
	} {
		if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "--") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALimitLeavesASolutionLegal(t *testing.T) {
	p, _ := puzzles.OpenFS(ctx, levels, "./stairs.star", nil)
	verdict, err := p.Check(ctx, []string{"hop", "leap"}, &fewest.Options{MaxMoves: 1})
	if !errors.As(err, new(*fewest.LimitError)) || !verdict.Legal || !verdict.Solved || verdict.Optimal || verdict.Cost != 2 {
		t.Errorf("got %+v, %v", verdict, err)
	}
}

func TestAGraphOfNumbersIsReadAsGiven(t *testing.T) {
	edges := []puzzles.Edge{{From: "3", To: "2", Name: "1"}, {From: "2", To: "1", Name: "2"}, {From: "1", To: "0", Name: "3"}}
	p, _ := puzzles.Graph(ctx, edges, puzzles.Settings{"from": {"3"}, "to": {"0"}})
	if solution, err := p.Solve(ctx, nil); err != nil || !slices.Equal(solution.Moves, []string{"1", "2", "3"}) || len(p.Notices()) > 0 {
		t.Errorf("got %v, %v, %q", solution, err, p.Notices())
	}
}
