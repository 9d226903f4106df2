package graph

// The nodes that a query means without naming them.

import (
	"strings"

	"github.com/fewest/fewest/internal/puzzle"
)

// Matches implements puzzle.Matcher.
func (g *graph) Matches(typed string) (names []string) {
	if !strings.ContainsAny(typed, "*?[") || g.has(typed) {
		return nil
	}
	for node := range g.Len() {
		if name := g.Name(node); (puzzle.Glob{Text: typed}).Match(name) {
			names = append(names, name)
		}
	}
	return names
}

// startsOf returns the nodes that a start stands for. Only a flag's may be a glob.
func (g *graph) startsOf(from *puzzle.Item) []puzzle.Item {
	if from.Place == nil || from.Option == "" {
		return []puzzle.Item{*from}
	}
	if g.glob != from {
		g.glob, g.starts = from, puzzle.Expand(g, []puzzle.Item{*from})
	}
	return g.starts
}

// onlyRoot returns the node that has edges out and none in from another, if there is just one.
func (g *graph) onlyRoot() (root *puzzle.Item) {
	if g.root != nil {
		return g.root
	}
	entered := make([]bool, g.Len())
	for node := range uint32(g.Len()) {
		for _, to := range g.Out.Of(uint64(node)) {
			entered[to] = entered[to] || to != node
		}
	}
	for node, isEntered := range entered {
		if isEntered || len(g.Out.Of(uint64(node))) == 0 {
			continue
		}
		if root != nil {
			return nil
		}
		root = &puzzle.Item{Text: g.Name(node)}
	}
	g.root = root
	return root
}
