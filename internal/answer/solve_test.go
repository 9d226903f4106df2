package answer_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/puzzle"
)

func TestSolve(t *testing.T) {
	question{puzzle: "lock to=09"}.solve().want(t,
		`"status": "solved", "length": 1, "cost": 1, "states": ["00", "09"], "moves": ["wheel 2 down"], "count": null, "reason": null`)
	question{puzzle: "lock to=00"}.solve().want(t, `"status": "solved", "length": 0, "states": ["00"], "moves": []`)
	question{puzzle: "lock to=55,08"}.solve().want(t, `"states": ["00", "09", "08"]`)
	question{puzzle: "lock to=02 avoid=01"}.solve().want(t, `"length": 4`)
	roads("a,z,1,direct", "a,b,0.1,up", "b,z,0.2,down").solve().want(t, `"length": 2, "cost": 0.3, "moves": ["up", "down"]`)
}

func TestALongPathNamesTheCheapestMoveDeclaredFirst(t *testing.T) {
	const steps = 700
	rules := fmt.Appendf(nil, `
state(n = range(%[1]d + 1))
start(n = 0)
goal(n = %[1]d)
def up(s, every):
    require(s.n %% every == 0)
    s.n += 1
move("dear", up, 1, cost = 3)
move("third", up, 3, cost = 2)
move("second", up, 2, cost = 2)
`, steps)
	p := must(catalog.Pose(&puzzle.Spec{Name: "up.star", Files: map[string][]byte{"up.star": rules}}, false))
	got := must(answer.Solve(t.Context(), p, answer.Settings{}))
	for n := range steps {
		want := []string{"third", "dear", "second", "third", "second", "dear"}[n%6]
		if got.Moves[n] != want || got.States[n+1] != fmt.Sprint("n=", n+1) {
			t.Fatalf("step %d is %s to %s, want %s", n, got.Moves[n], got.States[n+1], want)
		}
	}
}

func TestImpossible(t *testing.T) {
	const impossible = `"status": "impossible", "length": -1, "states": null, `
	question{puzzle: "lock to=55 avoid=00"}.solve().want(t, impossible+`"reason": "the start 00 is avoided"`)
	question{puzzle: "lock to=55 avoid=55"}.solve().want(t, impossible+`"reason": "the target 55 is avoided"`)
	question{puzzle: "lock to=55,66 avoid=66,55", list: true}.solve().want(t,
		impossible+`"reason": "every target is avoided", "count": "0", "solutions": []`)
	question{puzzle: "lock to=55 avoid=65,56,54,45,22"}.solve().want(t,
		impossible+`"reason": "the target is walled in by 4 avoided states", "blocked_by": ["45", "54", "56", "65"]`)
	question{puzzle: "lock to=55 avoid=90,91,10,11,09,02", limit: 2}.solve().want(t,
		impossible+`"reason": "the start is walled in by 6 avoided states, in a region of 2 states", "blocked_by": ["02", "09"]`)
	arrows("from=b to=a", "a,b").solve().want(t, impossible+`"reason": "against the arrows", "blocked_by": null`)
}

func TestALimitIsReportedAsOne(t *testing.T) {
	const far = "lock to=555555555555 avoid=555555555554" // 60 moves away
	for reason, q := range map[string]question{
		"max-depth 3":    {puzzle: far, maxDepth: 3},
		"max-states 100": {puzzle: far, maxStates: 100, count: true},
		"memory limit":   {puzzle: far, memory: 2 << 20, count: true},
		"timeout 1s":     {puzzle: far, timedOut: true},
		"interrupted":    {puzzle: far, interrupted: true},
	} {
		got := q.solve()
		got.want(t, fmt.Sprintf(`"status": "gave_up", "length": null, "count": null, "reason": %q`, reason))
		if bound, ok := got["at_least"].(float64); !ok || bound > 60 {
			t.Errorf("%s: the bound is %v", reason, got["at_least"])
		}
	}
}

func TestLimitsOnCostAreInclusive(t *testing.T) {
	question{puzzle: "lock to=22", maxDepth: 4}.solve().want(t, `"length": 4`)
	question{puzzle: "lock to=22", maxDepth: 3}.solve().want(t, `"status": "gave_up", "at_least": 4`)
	q := roads("a,b,1.5,up", "b,z,1.5,down")
	q.maxCost = 3
	q.solve().want(t, `"status": "solved", "cost": 3`)
	q.maxCost = 2
	q.solve().want(t, `"status": "gave_up", "reason": "max-cost 2"`)
	q.maxCost, q.maxDepth = 0, 2
	q.solve().want(t, `"error": "these moves have costs"`)
}

func TestCountAndList(t *testing.T) {
	// Two wheels each go five steps either way, in any order: 2 × 2 × C(10, 5).
	question{puzzle: "lock to=55", count: true}.solve().want(t, `"length": 10, "count": "1008", "solutions": null`)
	question{puzzle: "lock to=11", list: true}.solve().want(t, `"count": "2", "solutions": [
		{"cost": 2, "costs": [1, 1], "states": ["00", "01", "11"], "moves": ["wheel 2 up", "wheel 1 up"]},
		{"cost": 2, "costs": [1, 1], "states": ["00", "10", "11"], "moves": ["wheel 1 up", "wheel 2 up"]}]`)
	cut := question{puzzle: "lock to=55", list: true, limit: 3}.solve()
	if listed, _ := cut["solutions"].([]any); len(listed) != 3 || cut["count"] != "1008" {
		t.Errorf("listed %d of %v, want 3 of 1008", len(listed), cut["count"])
	}
	question{puzzle: "lock to=555", list: true, limit: 1 << 20, memory: 2 << 20}.solve().want(t,
		`"status": "gave_up", "at_least": 15, "count": "6054048", "solutions": null, "reason": "listing stopped"`)
}

func TestABatchAgreesWithSingleSolves(t *testing.T) {
	const nodes = 30
	random := rand.New(rand.NewPCG(1, 2))
	file := "from,to,weight\n"
	for i := range 2 * nodes {
		file += fmt.Sprintf("n%d,n%d,%d\n", i/2, random.IntN(nodes), random.IntN(4))
	}
	for name, ends := range map[string]func(i int) (from, to int){
		"one start":  func(i int) (int, int) { return 0, i },
		"one target": func(i int) (int, int) { return i, 3 },
		"neither":    func(i int) (int, int) { return i, i * 7 % nodes },
	} {
		for _, q := range []question{
			{puzzle: "graph format=csv", file: file},
			{puzzle: "graph format=csv avoid=n5,n6", file: file},
			{puzzle: "graph format=csv weighted=true", file: file},
			{puzzle: "graph format=csv weighted=true", file: file, count: true},
		} {
			var lines string
			var singles []result
			for i := range nodes {
				from, to := ends(i)
				lines += fmt.Sprintf("n%d\tn%d\n", from, to)
				single := q
				single.puzzle += fmt.Sprintf(" from=n%d to=n%d", from, to)
				singles = append(singles, single.solve())
			}
			batch := q.solveEach(lines)
			if len(batch) != nodes {
				t.Fatalf("%s, %s: %d answers to %d queries", name, q.puzzle, len(batch), nodes)
			}
			for i, got := range batch {
				for _, key := range []string{"status", "cost", "count"} {
					if got[key] != singles[i][key] {
						t.Errorf("%s, %s: query %d gives %v, but alone %v", name, q.puzzle, i, got, singles[i])
					}
				}
			}
		}
	}
}
