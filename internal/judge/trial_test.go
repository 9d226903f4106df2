package judge_test

import (
	"context"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/judge"
	"github.com/fewest/fewest/internal/puzzle"
)

func trial(ctx context.Context, t *testing.T, name string, program func(*judge.Judge) *judge.Program) (judge.Result, error) {
	if _, err := exec.LookPath("python3"); err != nil && os.Getenv("CI") == "" {
		t.Skip("the programs need python3")
	}
	j, err := judge.Find(name)
	if err != nil {
		t.Fatal(err)
	}
	return j.Test(ctx, program(j), func(p *puzzle.Instance) ([][]string, error) {
		solution, err := answer.Solve(t.Context(), p, answer.Settings{Count: true})
		if err != nil {
			return nil, err
		}
		return slices.Collect(solution.Each(t.Context())), nil
	}, 60, 1)
}

// These check their cases against the problems' constraints.
const (
	ladders = `
def find_ladders(begin, end, words):
    assert begin != end and 0 < len(words) == len(set(words)) <= 500 and {len(w) for w in words + [end]} == {len(begin)}
    print("noise")
    paths, left = [[begin]], set(words) - {begin}
    while paths and not any(p[-1] == end for p in paths):
        paths = [p + [w] for p in paths for w in left if sum(a != b for a, b in zip(w, p[-1])) == 1]
        left -= {p[-1] for p in paths}
    words.clear()
    return [p for p in paths if p[-1] == end]
`
	genes = `
    def minMutation(self, start: str, end: str, bank: List[str]) -> int:
        assert len(bank) <= 10 and all(re.fullmatch("[ACGT]{8}", g) for g in bank + [start, end])
        layer = {start}
        for moves in range(11):
            if end in layer:
                return moves
            layer = {g for g in bank for f in layer if self.near(f, g)}
        return -1

    def near(self, f, g):
        return sum(a != b for a, b in zip(f, g)) == 1
`
	safe = `
def safe_cracking(graph, start, target):
    moves, line = {start: 0}, deque([start])
    while line:
        node = line.popleft()
        for other in graph.get(node, []):
            if moves.get(other, maxsize) == maxsize:
                moves[other] = moves[node] + 1
                line.append(other)
    return moves.get(target, -1)
`
)

func TestPython(t *testing.T) {
	for _, c := range []struct{ judge, source, reason, shrunk string }{
		{"126", "```python\n" + ladders + "```\n", "", ""},
		{"433", genes, "", ""},
		{"126", strings.Replace(ladders, "== end]", "== end][:1]", 1), "the answer lacks", `wordList = ["ab","ba","bb"]`},
		{"433", strings.Replace(genes, "range(11)", "range(4)", 1), "the answer is wrong", `endGene = "CCCCAAAA", bank = ["CAAAAAAA","CCAAAAAA","CCCAAAAA","CCCCAAAA"]`},
		{"126", strings.Replace(ladders, "while paths", "while paths and len(paths[0]) < 50", 1), "the answer lacks", `beginWord = "aa"`},
		{"safe", strings.Replace(safe, "[start]", "start", 1), "KeyError", `start = "ab"`},
		{"752", "def open_lock(d, t):\n    return [][0]", "it crashed: IndexError: list index out of range, at line 2", `deadends = ["0000"]`},
		{"773", "def slidingPuzzle(board): pass", "the answer is not a number", "[[1,2,3],[4,5,0]]"},
		{"773", "def slidingPuzzle(b, calls=[]):\n    calls.append(b)\n    return int(b[1][2] > 0) * len(calls)", "does it keep something", "[[1,2,3],[4,0,5]]"},
		{"773", "def slidingPuzzle(board):\n    while True: pass", "it gave no answer within", "[[1,2,3],[4,5,0]]"},
		{"773", "def slidingPuzzle(): pass", "cannot load mine.py: slidingPuzzle must take 1 argument", ""},
		{"773", "\nclass Solution\n", "cannot load mine.py: SyntaxError", ""},
	} {
		t.Run(c.judge, func(t *testing.T) {
			t.Parallel()
			result, err := trial(t.Context(), t, c.judge, func(j *judge.Judge) *judge.Program {
				program := j.Python("mine.py", c.source)
				if strings.Contains(c.source, "while True") {
					program.Patience = 2 * time.Second
				}
				return program
			})
			if err != nil {
				result.Reason = err.Error()
			}
			if !strings.Contains(result.Reason, c.reason) || (result.Status == "passed") != (c.reason == "") || (result.Failure != nil) != (c.shrunk != "") ||
				result.Failure != nil && !strings.Contains(result.Named, c.shrunk) {
				t.Errorf("got %+v, %+v; want %q on %s", result, result.Failure, c.reason, c.shrunk)
			}
		})
	}
}

func TestCommand(t *testing.T) {
	for script, want := range map[string]string{
		"import missing":       "before any case, it crashed: ModuleNotFoundError",
		"input(); 1 / 0":       "failed it crashed: ZeroDivisionError",
		"input(); print('hi')": `failed it printed "hi", which is not JSON`,
	} {
		t.Run("", func(t *testing.T) {
			t.Parallel()
			result, err := trial(t.Context(), t, "773", func(*judge.Judge) *judge.Program { return judge.Command([]string{"python3", "-c", script}) })
			if err != nil {
				result.Reason = err.Error()
			}
			if got := result.Status + " " + result.Reason; !strings.Contains(got, want) {
				t.Errorf("%s: got %s, want %s", script, got, want)
			}
		})
	}
}

// The program's own child holds a pipe, whose end is read only once that child has gone.
func TestNoChildOutlivesAnInterrupt(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	if exec.Command("mkfifo", pipe).Run() != nil {
		t.Skip("there are no named pipes")
	}
	ctx, interrupt := context.WithCancel(t.Context())
	left := make(chan []byte)
	go func() {
		file, _ := os.Open(pipe)
		defer file.Close()
		interrupt()
		said, _ := io.ReadAll(file)
		left <- said
	}()
	_, err := trial(ctx, t, "773", func(*judge.Judge) *judge.Program {
		return judge.Command([]string{"sh", "-c", `(sleep 20; echo outlived) > "$0" & wait`, pipe})
	})
	if said := <-left; len(said) > 0 || err == nil {
		t.Errorf("the child said %q, and the test ended with %v", said, err)
	}
}
