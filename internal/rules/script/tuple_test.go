package script_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/rules/script"
)

const tuplesHead = `state(at = (range(5), range(5)), row = [range(5)] * 2, way = one_of((1, 2), (0, 0)), ways = [one_of((1, 2), (0, 0))],
    seen = set_of((range(5), range(5))), d = {"k": list_of(range(5), 3)})
start(at = (1, 2), row = [1, 2], way = (0, 0), ways = [(0, 0)], seen = set([(3, 0), (0, 4)]), d = {"k": []})
def it(s):
    `

// Each line is a move's body, and then part of the state after it or of its error.
func TestWhatFieldsPassFor(t *testing.T) {
	for _, c := range [][2]string{
		{"require(s.at == (1, 2) and s.at == [1, 2] and (1, 2) == s.at and s.at != (2, 1) and [s.at] == [(1, 2)])", ""},
		{"require(s.at < (1, 3) and (1,) < s.at and s.at >= [1, 2] and (0, s.at) > (0, (1, 1)))", ""},
		{"require(s.at in [(1, 2)] and s.at in set([(1, 2)]) and (s.at, 0) in {((1, 2), 0): 0} and (1, 2) in [s.at])", ""},
		{"require({(1, 2): 7}[s.at] == 7 and {s.at: 7}.get((1, 2)) == 7 and dict([(s.at, 7)]).pop(s.at) == 7)", ""},
		{"require(min(s.at, (0, 9)) == (0, 9) and sorted([(2, 0), s.at])[0] == (1, 2) and max([0], key = lambda _: s.at) == 0)", ""},
		{"l = [(0, 0), (1, 2), (3, 3)]; require(l.index(s.at) == 1); l.remove(s.at); require(l == [(0, 0), (3, 3)])", ""},
		{"require(list(s.seen) == [(0, 4), (3, 0)] and set([s.at]).issubset([s.at]))", ""},
		{"s.at[0] = 4; s.seen.add(s.at); s.at[1] = 0", "at=[4,0] row=[1,2] way=(0,0) ways=[(0,0)] seen={[0,4],[3,0],[4,2]}"},
		{"s.at = [3, 0]; s.seen.remove(s.at)", "seen={[0,4]}"},
		{"s.way = s.at; s.ways[0] = s.at", "way=(1,2) ways=[(1,2)]"},
		{"t = set(); s.seen = t; t.add((0, 0))", "seen={}"},
		{`d = {"k": [1]}; s.d = d; d["k"].append(2)`, `d={"k":[1]}`},
		{"require(s.row == (1, 2))", "a list is not a tuple"},
		{"s.seen.add(s.row)", "unhashable type: list"},
		{"s.at[0] = s.at; s.seen.add(s.at)", "unhashable type: list"},
		{"s.seen.add((5, 0))", "seen holds (5,0), which is outside its domain, a tuple of 2"},
		{"s.seen = []", "set() an empty one"},
		{`s.d["k"] += [1, 9]`, `d["k"][1] = 9 is outside its domain, range(5)`},
		{`s.d["j"] = []`, `is outside its domain, a dict with the keys ["k"]`},
	} {
		source := tuplesHead + c[0] + "\nmove('it', it)"
		s, err := script.Load("t.star", nil, &puzzle.Spec{Files: map[string][]byte{"t.star": []byte(source)}}, nil)
		if err != nil {
			t.Fatal(err)
		}
		for try := range s.NewInterpreter(t.Context()).Explain(&s.Moves[0], s.Layout.Pack(s.Starts[0].Fields)) {
			got := try.Why
			if try.Err != nil {
				got = try.Err.Message
			} else if try.To != nil {
				got = s.Layout.Format(try.To)
			}
			if want := cmp.Or(c[1], "it changes nothing"); !strings.Contains(got, want) {
				t.Errorf("%s\ngives %s\nwant %s", c[0], got, want)
			}
		}
	}
}
