package puzzle_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/search/play"
	"github.com/fewest/fewest/internal/solve"
)

const jugs = `state(jug = [range(4), range(6)], torch = one_of("near", "a b", "x=1,", (1, 2), None), lit = bool)
start(jug = [0, 0], torch = "near", lit = False)
goal(jug = [3, 5])
def fill(s, i):
    s.jug[i] = [3, 5][i]
move("fill 1", fill, 0)
move("fill 2", fill, 1)
`

// A sample is a small query of each kind. Its flags are NAME=VALUE, a line each.
var samples = []struct{ name, flags, state, move string }{
	{"lock", "symbols=01é\nwheels=2\nto=1é", "10", "wheel 1 up"},
	{"counter", "ops=+1,x2,/3,-7\nmod=0\nmax=50\nto=2", "1", "+1"},
	{"graph", "edges=a,b b,c c,d\nundirected=true\nfrom=a\nto=c", "b", "a -> b"},
	{"ladder", "words=cord,card,Écru\nfrom=cold\nto=card", "cord", "l -> r"},
	{"gene", "bank=AACCGGTA,AACCGGAA\nfrom=AACCGGTT\nto=AACCGGAA", "AACCGGTA", "T -> A"},
	{"slide", "size=2x2\nfrom=[[0,2],[1,3]]\nto=1 2/3 _", "1 2/0 3", "1 up"},
	{"jugs.star", "from=torch='a b' lit=true\navoid=jug=[0,5]", "jug=[3,0] torch=\"a b\" lit=True", "fill 1"},
}

// specOf has file as both @list and a file named list.
func specOf(kind uint8, flags, file string) *puzzle.Spec {
	spec := &puzzle.Spec{
		Name: samples[int(kind)%len(samples)].name, Settings: map[string][]string{}, Memory: memory.Limited(8 << 20),
		Files: map[string][]byte{"jugs.star": []byte(jugs), "list": []byte(file)},
	}
	for flag := range strings.SplitSeq(flags, "\n") {
		name, value, _ := strings.Cut(flag, "=")
		spec.Settings[name] = append(spec.Settings[name], value)
	}
	return spec
}

func loadSample(t *testing.T, kind uint8, file string) (*puzzle.Spec, puzzle.Puzzle, puzzle.Query) {
	spec := specOf(kind, samples[int(kind)%len(samples)].flags, file)
	loaded, q, err := catalog.Load(spec)
	if err != nil {
		t.Fatal(err)
	}
	return spec, loaded, q
}

// refused reports whether there is an error, and checks that it is fit to show.
func refused(t *testing.T, err error, place string) bool {
	t.Helper()
	if err != nil && (err.Error() == "" || !strings.Contains(err.Error(), place) || strings.Contains(err.Error(), "runtime error")) {
		t.Fatalf("the error %q should name a cause, and %q", err, place)
	}
	return err != nil
}

// checkSpelling poses the start and its first successors again, as they are printed.
func checkSpelling(t *testing.T, loaded puzzle.Puzzle, q puzzle.Query, p *puzzle.Instance) {
	if p.BadStart != "" || len(p.Missing) > 0 {
		return
	}
	var next [][]uint64
	_ = halt.Catch(func() { next = play.New(t.Context(), &p.Problem).Successors(p.Starts) })
	for _, key := range slices.Concat([][]uint64{p.Starts}, next[:min(len(next), 3)]) {
		printed := p.Format(key)
		q.From = &puzzle.Item{Text: printed}
		again, err := loaded.Pose(q)
		if err != nil {
			t.Fatalf("%q does not read back: %v", printed, err)
		}
		if got := again.Format(again.Starts); got != printed {
			t.Fatalf("%q reads back as %q", printed, got)
		}
	}
}

func FuzzPose(f *testing.F) {
	for kind, s := range samples {
		f.Add(uint8(kind), s.flags, "")
		f.Add(uint8(kind), s.flags+"\navoid=@list", s.state+"\r\n")
	}
	f.Fuzz(func(t *testing.T, kind uint8, flags, file string) {
		spec := specOf(kind, flags, file)
		if refused(t, catalog.Check(spec), "") {
			return
		}
		if p, err := catalog.Pose(spec, false); !refused(t, err, "") {
			loaded, q, _ := catalog.Load(spec)
			checkSpelling(t, loaded, q, p)
		}
	})
}

func FuzzList(f *testing.F) {
	for kind, s := range samples {
		for _, list := range []string{"S\nS, 'S'", `["S", 1, [2]]`, "# note\nends = ['S'];", "```json\n[\"S\"\n```"} {
			f.Add(uint8(kind), strings.ReplaceAll(list, "S", s.state))
		}
	}
	f.Fuzz(func(t *testing.T, kind uint8, list string) {
		spec, loaded, _ := loadSample(t, kind, list)
		spec.Settings["avoid"] = []string{"@list"}
		items, err := spec.List("avoid", loaded.Syntax())
		if refused(t, err, "list") {
			return
		}
		states := []string{}
		for _, item := range items {
			states = append(states, item.Text)
		}
		// Whatever the items are, a JSON array can spell them.
		array, _ := json.Marshal(states)
		again, err := puzzle.SplitJSON(nil, string(array), nil)
		if err != nil || !slices.EqualFunc(items, again, func(a, b puzzle.Item) bool { return a.Text == b.Text }) {
			t.Errorf("%s reads back as %v, %v", array, again, err)
		}
		spec.Settings["avoid"] = []string{list}
		_, err = catalog.Pose(spec, false)
		refused(t, err, "")
	})
}

func FuzzQueries(f *testing.F) {
	for kind, s := range samples {
		f.Add(uint8(kind), strings.ReplaceAll("S\n\nS\tS\r\n\t'S'\n", "S", s.state))
	}
	f.Fuzz(func(t *testing.T, kind uint8, file string) {
		spec, loaded, base := loadSample(t, kind, file)
		queries, err := spec.Queries("list", base, loaded.Syntax())
		if refused(t, err, "list") {
			return
		}
		for _, q := range queries {
			if p, err := loaded.Pose(q); !q.Blank && !refused(t, err, "") {
				checkSpelling(t, loaded, q, p)
			}
		}
	})
}

func FuzzSolution(f *testing.F) {
	for kind, s := range samples {
		state, _ := json.Marshal(s.state)
		for _, file := range []string{s.state, s.move + "\n" + s.move, "[" + string(state) + "]",
			`{"solution":{"states":[` + string(state) + `],"moves":["` + s.move + `"]}}`} {
			f.Add(uint8(kind), file)
		}
	}
	f.Fuzz(func(t *testing.T, kind uint8, file string) {
		spec, loaded, q := loadSample(t, kind, file)
		p, err := loaded.Pose(q)
		if err != nil {
			t.Fatal(err)
		}
		attempt, err := spec.Attempt("list", loaded, q, p)
		if refused(t, err, "list") {
			return
		}
		verdict, err := answer.Check(t.Context(), p, attempt, answer.Settings{Options: solve.Options{Options: control.Options{Workers: 1}}})
		if refused(t, err, "") {
			return
		}
		if verdict.Status == answer.Illegal && (verdict.Step < 1 || verdict.Reason == "") || verdict.Status == answer.Optimal && verdict.Cost != verdict.Best {
			t.Errorf("the verdict is %+v", verdict)
		}
	})
}
