// Package judge reads cases as online judges state them, and counts as they do.
package judge

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/builtin/graph"
	"github.com/fewest/fewest/internal/builtin/ladder"
	"github.com/fewest/fewest/internal/builtin/lock"
	"github.com/fewest/fewest/internal/builtin/slide"
	"github.com/fewest/fewest/internal/graphfile"
	"github.com/fewest/fewest/internal/puzzle"
)

// A Judge is one problem, with its own way to state a case and an answer.
type Judge struct {
	Name, Title, Example string

	Plus     int  // added to the moves: 1 where the answer counts states
	None     int  // the answer where there is no solution
	ListsAll bool // the answer is every optimal solution

	args [][]string // each argument's names, the usual one first
	pose func(args []argument) (Case, error)
	line func(line string, place *puzzle.Place) (Case, error) // for cases that are not JSON

	function string // what a solution is called
	sampler
}

var ladderArgs = [][]string{{"beginWord", "begin_word"}, {"endWord", "end_word"}, {"wordList", "word_list"}}

const ladderExample = `beginWord = "hit", endWord = "cog", wordList = ["hot","dot","dog","cog"]`

// Judges lists them all.
var Judges = []*Judge{
	{
		Name: "752", Title: "Open the Lock", Example: `deadends = ["8888"], target = "0009"`, None: -1,
		args: [][]string{{"deadends"}, {"target"}}, pose: poseLock, function: "openLock", sampler: locks,
	},
	{
		Name: "127", Title: "Word Ladder", Example: ladderExample, Plus: 1,
		args: ladderArgs, pose: poseLadder(&ladder.Kind, ladder.OfWords), function: "ladderLength", sampler: ladders(10),
	},
	{
		Name: "126", Title: "Word Ladder II", Example: ladderExample, ListsAll: true,
		args: ladderArgs, pose: poseLadder(&ladder.Kind, ladder.OfWords), function: "findLadders", sampler: ladders(5),
	},
	{
		Name: "433", Title: "Minimum Genetic Mutation", None: -1,
		Example: `startGene = "AACCGGTT", endGene = "AACCGGTA", bank = ["AACCGGTA"]`,
		args:    [][]string{{"startGene", "start_gene", "start"}, {"endGene", "end_gene", "end"}, {"bank"}},
		pose:    poseLadder(&ladder.GeneKind, ladder.OfGenes), function: "minMutation", sampler: genes,
	},
	{
		Name: "773", Title: "Sliding Puzzle", Example: "board = [[4,1,2],[5,0,3]]", None: -1,
		args: [][]string{{"board"}}, pose: poseSlide, function: "slidingPuzzle", sampler: boards,
	},
	{
		Name: "safe", Title: "the safe's one-way moves", Example: "a,b b,c | a | c", None: -1,
		args: [][]string{{"graph"}, {"start"}, {"target"}}, pose: poseSafe, line: poseSafeLine, function: "safeCracking", sampler: safes,
	},
}

// Names returns the judges' names.
func Names() (names []string) {
	for _, j := range Judges {
		names = append(names, j.Name)
	}
	return names
}

// Find returns the judge with a name.
func Find(name string) (*Judge, error) {
	if i := slices.Index(Names(), name); i >= 0 {
		return Judges[i], nil
	}
	return nil, fmt.Errorf("there is no judge %s (choose %s)", text.Quote(name), phrase.Series(Names(), "or"))
}

func poseLock(args []argument) (Case, error) {
	deadEnds, badList := args[0].list()
	target, badTarget := args[1].state()
	loaded, err := lock.Kind.Load(&puzzle.Spec{Settings: map[string][]string{"wheels": {"4"}}})
	if err := cmp.Or(badList, badTarget, err); err != nil {
		return Case{}, err
	}
	return Case{kind: "lock", query: puzzle.Query{To: []puzzle.Item{target}, Avoid: deadEnds}}.pose(loaded)
}

func poseLadder(kind *puzzle.Kind, of func([]puzzle.Item) (puzzle.Puzzle, error)) func([]argument) (Case, error) {
	return func(args []argument) (Case, error) {
		q, badEnds := between(args[0], args[1])
		listed, badList := args[2].list()
		loaded, err := of(listed)
		if err := cmp.Or(badEnds, badList, err); err != nil {
			return Case{}, err
		}
		return Case{kind: kind.Name, query: q, flag: kind.Flags[0].Name, list: listed}.pose(loaded)
	}
}

func poseSlide(args []argument) (Case, error) {
	board, badBoard := args[0].state()
	loaded, err := slide.Kind.Load(&puzzle.Spec{})
	if err := cmp.Or(badBoard, err); err != nil {
		return Case{}, err
	}
	return Case{kind: "slide", query: puzzle.Query{From: &board}}.pose(loaded)
}

func poseSafe(args []argument) (Case, error) {
	var lists map[string]json.RawMessage
	if json.Unmarshal(args[0].raw, &lists) != nil {
		return Case{}, args[0].Blame(errors.New(`the graph must be an object of neighbour lists, such as {"a": ["b"]}`))
	}
	var edges [][2]string
	for _, from := range slices.Sorted(maps.Keys(lists)) {
		neighbours, err := argument{lists[from], args[0].Place}.list()
		if err != nil {
			return Case{}, err
		}
		for _, to := range neighbours {
			edges = append(edges, [2]string{from, to.Text})
		}
	}
	q, err := between(args[1], args[2])
	if err != nil {
		return Case{}, err
	}
	return Case{kind: "graph", query: q, edges: edges}.pose(graph.Of(edges))
}

func poseSafeLine(line string, place *puzzle.Place) (Case, error) {
	safe, err := graphfile.ParseSafe(line)
	if err != nil {
		return Case{}, place.Blame(err)
	}
	edges, err := graphfile.ParseEdges(safe.Edges)
	if err != nil {
		return Case{}, place.Blame(err)
	}
	q := puzzle.Query{From: &puzzle.Item{Text: safe.Start}, To: []puzzle.Item{{Text: safe.Target}}}
	return Case{kind: "graph", query: q, edges: edges}.pose(graph.Of(edges))
}

func between(start, target argument) (puzzle.Query, error) {
	from, badStart := start.state()
	to, badTarget := target.state()
	return puzzle.Query{From: &from, To: []puzzle.Item{to}}, cmp.Or(badStart, badTarget)
}
