// Package graphfile reads graph files into compact adjacency arrays: one file a format.
package graphfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync/atomic"

	"golang.org/x/text/encoding"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

// A Direction says whether edges go one way or both.
type Direction int

// The directions.
const (
	AsFileSays Direction = iota
	Directed
	Undirected
)

// Options settle what a file leaves open. The zero value guesses.
type Options struct {
	Format       string
	Encoding     encoding.Encoding // nil for UTF-8
	Direction    Direction
	Reverse      bool
	Weighted     bool
	Decimals     *int // if not nil, weights are rounded to this many places
	DecimalComma *bool
	Header       *bool
	Columns      []string // FROM, TO and perhaps WEIGHT, by name or by number from 1
	Label        string

	Workers int
	Memory  *memory.Budget
	Notify  func(notice error)
}

// Formats lists the names that Options.Format takes.
var Formats = []string{"edges", "csv", "neighbours", "matrix", "mtx", "dimacs", "dot", "graphml", "json"}

// An Error is a fault in a file.
type Error struct {
	File string
	Line int // 0 for the file as a whole
	Err  error
}

func (e *Error) Unwrap() error { return e.Err }

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err)
}

// A reader is one file being read. Its methods halt at the first fault.
type reader struct {
	Options
	builder
	file      string
	in        *bufio.Reader
	head      []byte // the first lines, as UTF-8 with "\n" between them
	headIsCut bool   // the file goes on after those
	borrowed  int64

	hasWeights   bool
	wasShortened atomic.Bool   // a weight had more digits than can be held
	weightless   *edge         // the first that lacks a weight
	infinite     int           // of the edges counted so far, those that their weight rules out
	onComment    func(comment) // if not nil, is given each comment among the rows, in order
	doubts       doubts
	question     *Safe
}

func newReader(file string, opt Options) *reader {
	budget := cmp.Or(opt.Memory, memory.Limited(0))
	return &reader{Options: opt, file: file, builder: builder{budget: budget, names: Names{texts: dictionary{budget: budget}}, labels: dictionary{budget: budget}}}
}

// borrow takes memory that is needed only until the file is parsed.
func (r *reader) borrow(bytes int64) {
	r.budget.Take(bytes)
	r.borrowed += bytes
}

// Read reads a whole file, or fails: it never returns part of one.
// Where the file is the safe's puzzle on one line, it returns that too.
func Read(source io.Reader, file string, opt Options) (g *Graph, safe *Safe, err error) {
	r := newReader(file, opt)
	err = halt.Catch(func() {
		defer r.unpack(source)()
		r.decode()
		r.readAs(r.format())
		r.budget.Release(r.borrowed)
		g = r.finish()
	})
	if err != nil && !errors.As(err, new(*Error)) {
		err = &Error{File: file, Err: err}
	}
	return g, r.question, err
}

func (r *reader) readAs(format string) {
	isTable := slices.Contains([]string{"", "edges", "csv", "neighbours", "matrix"}, format)
	if !isTable && r.Header != nil || (format == "mtx" || format == "dimacs") && (r.Columns != nil || r.Label != "") {
		r.fail(0, "it is %s, whose columns are fixed, so {header}, {columns} and {label} do not apply", format)
	}
	if !isTable && r.DecimalComma != nil {
		r.fail(0, "it is %s, whose decimal mark is a point, so {decimal-comma} does not apply", format)
	}
	if format == "dot" || format == "graphml" {
		r.checkFixedEnds()
	}
	switch format {
	case "mtx":
		r.readMatrixMarket()
	case "dimacs":
		r.readDIMACS()
	case "dot":
		r.readDOT()
	case "graphml":
		r.readGraphML()
	case "json":
		r.readJSON()
	default:
		r.readTable()
	}
}

// checkFixedEnds refuses --columns that seem to choose the nodes, where they can choose only the weight.
func (r *reader) checkFixedEnds() {
	if r.Columns == nil || r.Columns[0] == "1" && r.Columns[1] == "2" {
		return
	}
	if from, to, usual := (row{fields: r.Columns}).usualEnds(); !usual || from != 0 || to != 1 {
		r.fail(0, "its edges have fixed ends; write {columns} source,target,WEIGHT, and {reverse} to turn them round")
	}
}

func (r *reader) settleWeights() {
	switch {
	case r.Weighted && !r.hasWeights && r.edges > 0:
		r.fail(0, "{weighted} was given, but the edges have no weights; {columns} FROM,TO,WEIGHT can name them")
	case r.weightless != nil:
		r.fail(r.weightless.line, "{weighted} was given, but the edge from %s to %s has no weight", text.Quote(r.weightless.from), text.Quote(r.weightless.to))
	case r.hasWeights && !r.Weighted:
		r.notice("every move costs 1; add {weighted} to use the file's weights")
	}
	if !r.Weighted && (r.Decimals != nil || r.DecimalComma != nil) {
		r.notice("{decimals} and {decimal-comma} do nothing without {weighted}")
	}
	if r.edges -= r.infinite; r.infinite > 0 {
		r.notice("passing over %s: an infinite weight means no edge", phrase.Count(r.infinite, "edge"))
	}
	r.roundFloats()
}

func (r *reader) fail(line int, format string, args ...any) {
	halt.With(&Error{r.file, line, option.Errorf(format, args...)})
}

func (r *reader) notice(format string, args ...any) {
	if r.Notify != nil {
		r.Notify(&Error{File: r.file, Err: option.Errorf(format, args...)})
	}
}

// twoWay returns whether edges go both ways, given what the file says of them.
func (r *reader) twoWay(fileSays bool) bool {
	return r.Direction == Undirected || r.Direction == AsFileSays && fileSays
}

// Of returns the graph with the given edges.
func Of(edges [][2]string, opt Options) (g *Graph, err error) {
	r := newReader("the graph", opt)
	err = halt.Catch(func() {
		r.addPairs(edges)
		g = r.finish()
	})
	return g, err
}

func (r *reader) addPairs(edges [][2]string) {
	r.undirected = r.twoWay(false)
	for _, e := range edges {
		r.addEdge(edge{from: e[0], to: e[1]})
	}
}
