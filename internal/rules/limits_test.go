package rules

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fewest/fewest/internal/puzzle"
)

func callChain(length int) string {
	var source strings.Builder
	for i := range length {
		fmt.Fprintf(&source, "def c%d(x): return c%d(x)\n", i, i+1)
	}
	return source.String() + fmt.Sprintf("def c%d(x): return x\n", length)
}

func TestRefusesWhatIsTooDeepOrLong(t *testing.T) {
	skipIfShort(t)
	const selfish = "def outer():\n  def inner(s): return inner\n  return inner\n"
	many := func(link string) string { return strings.Repeat(link, 11_000) }
	for _, c := range []struct{ name, source, set, want string }{
		{"brackets", "a = " + many("[") + many("]"), "", ":3: brackets"},
		{"nots", "a = (" + many("not # why\n") + "1)", "", "nested too deep"},
		{"sum", "a = 1" + many(" + 1"), "", ":3: a chain"},
		{"dots", "a = len" + many(".b"), "", ":3: a chain"},
		{"clauses", "a = [0 " + many("for b in [0] ") + "]", "", ":3: a chain"},
		{"elifs", "if 0: pass\n" + many("elif 0: pass\n"), "", "a chain"},
		{"number", "a = " + many("9"), "", ":3: a name or a number"},
		{"number from text", `a = int("9" * 1000000)`, "", ":3: this makes"},
		{"calls", callChain(11_000) + "c0(1)", "", "calls are nested"},
		{"deep value", "a = []\nfor i in range(110000): a = [a]", "", ":3: a is nested"},
		{"doubled tuple", "a = ([],)\nfor i in range(80): a = (a, a)", "", ":3: a takes the file past"},
		{"function in itself", selfish + "a = [outer()]", "", ":6: a is nested"},
		{"goal in itself", selfish + "goal(outer())", "", ":6: goal is nested"},
		{"choice in itself", selfish + "one_of(outer())", "", ":6: a value of one_of"},
		{"chain in a setting", "param('p', [])", "p=[1]" + many("[:]"), "is not a literal"},
	} {
		t.Run(c.name, func(t *testing.T) {
			spec := &puzzle.Spec{Name: "t.star", Files: map[string][]byte{"t.star": []byte(fuzzedHead + c.source)}}
			if c.set != "" {
				spec.Settings = map[string][]string{"set": {c.set}}
			}
			if _, err := load(spec); err == nil || !strings.Contains(err.Error(), c.want) {
				t.Errorf("got %v, want %q", err, c.want)
			}
		})
	}
}

func TestTakesWhatIsLargeButWithinTheLimits(t *testing.T) {
	long := strings.Repeat("7", 11_000)
	for name, source := range map[string]string{
		"long text":      fmt.Sprintf("# %s\na = 'it\\'s %[1]s'\nb = \"\"\"a \" %[1]s\"\"\"", long),
		"sum":            "goal(lambda s: s.a" + strings.Repeat(" + 1", 2000) + " == 2001)",
		"calls":          callChain(500) + "goal(lambda s: c0(s.a))",
		"list in itself": "a = []\na.append(a)\ngoal(lambda s: len(a[0]) == s.a)",
		"doubled list":   "a = []\nfor i in range(80): a = [a, a]\nparam('p', a)",
	} {
		t.Run(name, func(t *testing.T) {
			tr := tryFile(t, fuzzedHead+source+"\nparam('p', [])", "p=[1]")
			if tr == nil {
				t.Fatal("it is refused")
			}
			tr.compare(3, false)
		})
	}
}
