package graph

// From typed names to nodes, and from steps to the names of their moves.

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/puzzle"
)

const (
	mostUnknownShown = 5
	// A node with more edges than this has them indexed, once its moves are asked for.
	hubDegree = 64
)

func (g *graph) has(name string) bool {
	if _, ok := g.Find(name); ok || len(g.WithAlias(name)) > 0 {
		return true
	}
	n, err := strconv.Atoi(name)
	return err == nil && n >= 1 && n <= g.Declared && strconv.Itoa(n) == name
}

const noNode = "the graph has no node "

func (g *graph) Lacks(name string) string {
	return noNode + text.Quote(name) + spelling.Hint(name, g.Spellings())
}

// lacksCheaply is for a reason that may never be shown, of which there may be thousands.
func (g *graph) lacksCheaply(name string) string {
	return noNode + text.Quote(name) + g.hints.For(name, g.Spellings())
}

// withoutUnknownTargets gives notice of the targets that are no nodes, where others are: the answer will not.
func (g *graph) withoutUnknownTargets(q puzzle.Query) puzzle.Query {
	isKnown := func(item puzzle.Item) bool { return g.has(item.Text) }
	if len(q.To) < 2 || g.notify == nil || !slices.ContainsFunc(q.To, isKnown) {
		return q
	}
	if g.told == nil {
		g.told = map[string]bool{}
	}
	var known []puzzle.Item
	unknown := 0
	for _, item := range q.To {
		if isKnown(item) {
			known = append(known, item)
		} else if !g.told[item.Text] {
			if g.told[item.Text], unknown = true, unknown+1; unknown <= mostUnknownShown {
				g.notify(item.Blame(errors.New(g.Lacks(item.Text))))
			}
		}
	}
	if unknown > mostUnknownShown {
		g.notify(errors.New("and " + phrase.Count(unknown-mostUnknownShown, "more unknown target")))
	}
	q.To = known
	return q
}

// find returns the node with a name, or else the one with that label.
func (g *graph) find(typed string) (node int, ok bool, err error) {
	if node, ok = g.Find(typed); ok {
		return node, true, nil
	}
	switch names := g.WithAlias(typed); len(names) {
	case 0:
		return 0, false, nil
	case 1:
		node, ok = g.Find(names[0])
		return node, ok, nil
	default:
		return 0, false, fmt.Errorf("%s is the label of %s, such as %s and %s; ask for one by its id",
			text.Quote(typed), phrase.Count(len(names), "node"), text.Quote(names[0]), text.Quote(names[1]))
	}
}

// A view is the graph for one query, in which a name with no edges gets a key past the others.
type view struct {
	*graph
	strangers []string
	places    map[string]int   // among the strangers, by NFC form
	hubs      map[uint64][]int // each one's edges, sorted by where they lead
}

func (v *view) parse(dst []uint64, state string) ([]uint64, error) {
	if node, ok, err := v.find(state); ok || err != nil {
		return append(dst, uint64(node)), err
	}
	if state == "" {
		return nil, errors.New("a node's name cannot be empty")
	}
	if v.places == nil {
		v.places = map[string]int{}
	}
	composed := norm.NFC.String(state)
	if _, met := v.places[composed]; !met {
		v.places[composed], v.strangers = len(v.strangers), append(v.strangers, state)
	}
	return append(dst, uint64(v.Len()+v.places[composed])), nil
}

func (v *view) Format(key []uint64) string {
	if node := int(key[0]); node < v.Len() {
		return v.Name(node)
	}
	return v.strangers[int(key[0])-v.Len()]
}

func (v *view) AppendState(dst []byte, key []uint64) []byte {
	if node := int(key[0]); node < v.Len() {
		return v.AppendName(dst, node)
	}
	return append(dst, v.Format(key)...)
}

func (v *view) MoveNames() []string { return v.Labels() }

const arrow = " -> "

// SpellMove rewrites a typed label, or FROM -> TO, with the file's own spellings and ids.
func (v *view) SpellMove(typed string) (string, bool) {
	if label, ok := v.FindLabel(typed); ok {
		return label, true
	}
	from, to, _ := strings.Cut(typed, arrow)
	tail, isTail, _ := v.find(from)
	if head, isHead, _ := v.find(to); isTail && isHead {
		return v.Name(tail) + arrow + v.Name(head), true
	}
	return typed, from != "" && to != "" && !strings.Contains(to, arrow)
}

// Moves lists a move for each edge from one node to another, parallel ones included.
func (v *view) Moves(from, to []uint64) (moves []puzzle.Move) {
	plain := puzzle.Move{Name: v.Format(from) + arrow + v.Format(to), Cost: 1}
	if !v.Weighted && !v.Labelled() {
		return []puzzle.Move{plain}
	}
	for _, edge := range v.edgesBetween(from[0], uint32(to[0])) {
		moves = append(moves, puzzle.Move{Name: cmp.Or(v.Label(edge), plain.Name), Cost: v.Out.Weight(edge)})
	}
	return moves
}

// AllMoves implements puzzle.MoveLister.
func (v *view) AllMoves() iter.Seq[string] {
	return func(yield func(string) bool) {
		for from := range uint64(v.Len()) {
			for _, to := range v.Out.Of(from) {
				if slices.ContainsFunc(v.Moves([]uint64{from}, []uint64{uint64(to)}), func(move puzzle.Move) bool { return !yield(move.Name) }) {
					return
				}
			}
		}
	}
}

func (v *view) edgesBetween(from uint64, to uint32) (edges []int) {
	if neighbours := v.Out.Of(from); len(neighbours) <= hubDegree {
		for i, neighbour := range neighbours {
			if neighbour == to {
				edges = append(edges, int(v.Out.First[from])+i)
			}
		}
		return edges
	}
	sorted := v.sortedEdges(from)
	leadsTo := func(edge int, node uint32) int { return cmp.Compare(v.Out.To[edge], node) }
	first, _ := slices.BinarySearchFunc(sorted, to, leadsTo)
	past, _ := slices.BinarySearchFunc(sorted, to+1, leadsTo)
	return sorted[first:past]
}

func (v *view) sortedEdges(hub uint64) []int {
	if sorted, ok := v.hubs[hub]; ok {
		return sorted
	}
	sorted := make([]int, len(v.Out.Of(hub)))
	for i := range sorted {
		sorted[i] = int(v.Out.First[hub]) + i
	}
	slices.SortFunc(sorted, func(a, b int) int { return cmp.Or(cmp.Compare(v.Out.To[a], v.Out.To[b]), a-b) })
	if v.hubs == nil {
		v.hubs = map[uint64][]int{}
	}
	v.hubs[hub] = sorted
	return sorted
}
