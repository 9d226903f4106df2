// Package graph is the safe, and any other puzzle that is given as its list of moves.
package graph

import (
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/graphfile"
	"github.com/fewest/fewest/internal/puzzle"
)

// Kind is the graph.
var Kind = puzzle.Kind{
	Name:    "graph",
	Summary: "a safe, or a graph in a FILE (- for standard input); a move follows an edge",
	Flags: []puzzle.Flag{
		{Name: "edges", Usage: "the one-way moves, as `'a,b b,c'`, in place of a file"},
		{Name: "weighted", Usage: "use the file's weights as costs"},
		{Name: "undirected", Usage: "edges go both ways, whatever the file says"},
		{Name: "directed", Usage: "edges go one way, whatever the file says"},
		{Name: "reverse", Usage: "turn every edge round"},
		{Name: "format", Usage: "the file's `FORMAT`: edges, csv, neighbours, matrix, mtx, dimacs, dot, graphml or json"},
		{Name: "header", Usage: "the first row names the columns"},
		{Name: "no-header", Usage: "the first row is an edge"},
		{Name: "columns", Usage: "the columns `FROM,TO[,WEIGHT]`, by name or by number from 1"},
		{Name: "label", Usage: "the `COLUMN` that names the moves"},
		{Name: "decimal-comma", Usage: "a comma in a weight is its decimal mark; =false for a thousands mark"},
		{Name: "decimals", Usage: "round every weight to `N` decimal places"},
	},
	File: true,
	Load: load,
}

const mostDecimals = 18

func load(spec *puzzle.Spec) (puzzle.Puzzle, error) {
	opt, err := optionsOf(spec)
	_, inline := spec.Setting("edges")
	switch {
	case err != nil:
		return nil, err
	case inline && spec.File != "":
		return nil, option.Errorf("give the graph by {edges} or in a file, not both")
	case inline:
		for _, flag := range []string{"format", "header", "no-header", "columns", "label", "decimal-comma", "decimals"} {
			if _, given := spec.Setting(flag); given {
				return nil, option.Errorf("%v is for a graph in a file, not for {edges}", option.Name(flag))
			}
		}
		edges, err := graphfile.ParseEdges(strings.Join(spec.Settings["edges"], " "))
		if err != nil {
			return nil, option.Errorf("{edges}: %w", err)
		}
		read, err := graphfile.Of(edges, opt)
		return &graph{Graph: read, notify: spec.Notify}, err
	case spec.File == "":
		return nil, option.Errorf("no graph: give one with {edges} 'a,b b,c', a file's name, or - for standard input")
	}
	file, err := spec.Stream(spec.File)
	if err != nil {
		return nil, puzzle.CannotRead(spec.File, err)
	}
	defer file.Close()
	read, safe, err := graphfile.Read(file, puzzle.FileLabel(spec.File), opt)
	return &graph{Graph: read, question: safe, notify: spec.Notify}, err
}

// doubt returns an error if a query's answer depends on a guess about the file.
func (g *graph) doubt(start puzzle.Item, q puzzle.Query) error {
	if q.NoGoal {
		q.To = nil
	}
	return g.Doubt(start.Text, puzzle.Texts(q.To), puzzle.Texts(q.Avoid))
}

// Of returns the graph with the given one-way edges.
func Of(edges [][2]string) puzzle.Puzzle {
	read, _ := graphfile.Of(edges, graphfile.Options{}) // with no limits and no weights, nothing can fail
	return &graph{Graph: read}
}

func optionsOf(spec *puzzle.Spec) (graphfile.Options, error) {
	opt := graphfile.Options{
		Weighted: spec.Switch("weighted"), Reverse: spec.Switch("reverse"),
		Workers: spec.Workers, Memory: spec.Memory, Notify: spec.Notify,
	}
	for _, pair := range [][2]string{{"directed", "undirected"}, {"header", "no-header"}} {
		if spec.Switch(pair[0]) && spec.Switch(pair[1]) {
			return opt, option.Errorf("choose one of %v and %v", option.Name(pair[0]), option.Name(pair[1]))
		}
	}
	if spec.Switch("directed") {
		opt.Direction = graphfile.Directed
	} else if spec.Switch("undirected") {
		opt.Direction = graphfile.Undirected
	}
	if _, given := spec.Setting("header"); given || spec.Switch("no-header") {
		opt.Header = new(spec.Switch("header"))
	}
	if _, given := spec.Setting("decimal-comma"); given {
		opt.DecimalComma = new(spec.Switch("decimal-comma"))
	}
	if _, given := spec.Setting("decimals"); given {
		places, err := spec.Number("decimals", 0)
		if err != nil || places > mostDecimals {
			return opt, option.Errorf("{decimals}: want a whole number from 0 to %d", mostDecimals)
		}
		opt.Decimals = new(int(places))
	}
	var err error
	if opt.Encoding, err = spec.Encoding(); err != nil {
		return opt, err
	}
	opt.Label, _ = spec.Setting("label")
	if typed, given := spec.Setting("columns"); given {
		for name := range strings.SplitSeq(typed, ",") {
			opt.Columns = append(opt.Columns, strings.TrimSpace(name))
		}
		if len(opt.Columns) < 2 || len(opt.Columns) > 3 || slices.Contains(opt.Columns, "") || opt.Columns[0] == opt.Columns[1] {
			return opt, option.Errorf("{columns} %s: want FROM,TO or FROM,TO,WEIGHT", text.Quote(typed))
		}
	}
	format, given := spec.Setting("format")
	if opt.Format = strings.ToLower(format); given && !slices.Contains(graphfile.Formats, opt.Format) {
		return opt, option.Errorf("{format} %s: want %s", text.Quote(format), phrase.Series(graphfile.Formats, "or"))
	}
	return opt, nil
}
