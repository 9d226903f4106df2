package answer_test

import (
	"testing"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/catalog/gallery"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
)

const safe = "A,B A,C B,D B,E C,E C,F D,G E,H F,I H,G H,J I,L J,K G,D I,H L,M M,K"

// Some of the gallery's searches take minutes, and so does IDA* on most puzzles.
const mostStates = 500

func TestWatchShowsTheSearchThatSolveRuns(t *testing.T) {
	if testing.Short() {
		t.Skip("it analyses the whole gallery")
	}
	specs := map[string]puzzle.Spec{
		"lock":      {Name: "lock", Settings: map[string][]string{"to": {"0202"}, "avoid": {"0201,0101,0102,1212,2002"}}},
		"walled in": {Name: "lock", Settings: map[string][]string{"to": {"8888"}, "avoid": {"8887,8889,8878,8898,8788,8988,7888,9888"}}},
		"safe":      {Name: "graph", Settings: map[string][]string{"from": {"A"}, "to": {"K"}, "edges": {safe}}},
		"deep":      {Name: "counter", Settings: map[string][]string{"ops": {"+1"}, "to": {"1200"}}},
	}
	for _, name := range gallery.Names() {
		specs[name+".star"] = fromGallery(name)
	}
	for name, spec := range specs {
		t.Run(name, func(t *testing.T) {
			// An instance keeps what it has derived, so the two searches cannot share one.
			p, twin := pose(t, spec), pose(t, spec)
			for _, strategy := range control.Strategies {
				var s answer.Settings
				s.Strategy, s.Workers = strategy, 1
				if spec.Files != nil || strategy == control.IDAStar {
					s.MaxStates = mostStates
				}
				if name == "pancake.star" {
					s.Milestone = 100 // so that a derived form takes over
				}
				watchAndSolve(t, p, twin, s)
			}
		})
	}
}

// The goal comes partway through a wide layer, whose order depends on when the rules were compiled.
func TestWatchCountsTheLastLayerAsSolveDoes(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a million states")
	}
	var s answer.Settings
	s.Strategy = control.Bidirectional
	watchAndSolve(t, pose(t, fromGallery("lightsout")), pose(t, fromGallery("lightsout")), s)
}

func fromGallery(name string) puzzle.Spec {
	source, _ := gallery.Source(name)
	return puzzle.Spec{Name: name + ".star", Files: map[string][]byte{name + ".star": []byte(source)}}
}

func pose(t *testing.T, spec puzzle.Spec) *puzzle.Instance {
	p, err := catalog.Pose(&spec, false)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func watchAndSolve(t *testing.T, p, twin *puzzle.Instance, s answer.Settings) {
	solved, refused := answer.Solve(t.Context(), p, s)
	replay, err := answer.Watch(t.Context(), twin, s)
	if refused != nil || err != nil {
		if refused == nil || err == nil {
			t.Errorf("%s: solve gave %v, and watch %v", s.Strategy, refused, err)
		}
		return
	}
	want, got, shown := solved.Stats, replay.Solution.Stats, uint64(0)
	for _, step := range replay.Steps {
		shown = step.Expanded
	}
	if shown != want.Expanded || replay.Status != solved.Status || got.Engine != want.Engine || replay.Solution.Cost != solved.Cost {
		t.Errorf("%s: solve took %+v, and watch %+v, of which it shows %d", s.Strategy, want, got, shown)
	}
	if p.Size > 0 && s.Strategy == control.Bidirectional && want.Expanded > 2*p.Size {
		t.Errorf("both sides together expand %d states of %d", want.Expanded, p.Size)
	}
}
