package graph

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/spelling"
	"github.com/fewest/fewest/internal/graphfile"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/kernel"
	"github.com/fewest/fewest/internal/solve"
)

// A graph's keys are its nodes' numbers.
type graph struct {
	*graphfile.Graph
	question *graphfile.Safe // the start and target, where the input names them

	notify func(notice error) // may be nil
	told   map[string]bool    // the unknown targets that have had a notice
	hints  spelling.Hints
	free   *bool // whether any weight is 0, once that is known

	root   *puzzle.Item  // the start where none is given, once that is known
	glob   *puzzle.Item  // the last start that came from a flag
	starts []puzzle.Item // and what it stands for
}

func (g *graph) Syntax() puzzle.Syntax { return puzzle.Syntax{Spaced: true, IsState: g.has} }

func (g *graph) Pose(q puzzle.Query) (*puzzle.Instance, error) {
	if g.question != nil && q.From == nil {
		q.From = &puzzle.Item{Text: g.question.Start}
	}
	if g.question != nil && len(q.To) == 0 {
		q.To = []puzzle.Item{{Text: g.question.Target}}
	}
	if q.From == nil {
		q.From = g.onlyRoot()
	}
	if q.From == nil {
		return nil, puzzle.ErrNoStart
	}
	asked, starts := q, g.startsOf(q.From)
	q.From = &starts[0]
	for _, item := range q.Avoid {
		if !g.has(item.Text) {
			return nil, item.Blame(errors.New(g.Lacks(item.Text)))
		}
	}
	v := &view{graph: g}
	p := &puzzle.Instance{Notation: v, Places: g.Places}
	p.Diagnosis = diagnosis{g, &p.Problem}
	err := p.Read(q, v.parse)
	if p.Asked = asked; err == nil && len(starts) > 1 {
		p.Starts, err = puzzle.ParseAll(starts, v.parse)
	}
	for i := 0; err == nil && i < len(starts); i++ {
		err = g.doubt(starts[i], q)
	}
	if err == nil {
		err = halt.Catch(func() { p.Space = g.space(g.Len()+len(v.strangers), q.Forwards) })
	}
	if err != nil {
		return nil, err
	}
	p.FindMissing(g.withoutUnknownTargets(q), g.has)
	switch p.OwnStart = p.Starts[0] >= uint64(g.Len()); {
	case !q.NoGoal && slices.Contains(p.Targets, p.Starts[0]):
	case !g.has(q.From.Text):
		p.BadStart = g.lacksCheaply(q.From.Text)
	case !q.NoGoal && !slices.ContainsFunc(q.To, func(it puzzle.Item) bool { return g.has(it.Text) }):
		p.Impossible = g.lacksCheaply(q.To[0].Text)
	}
	return p, nil
}

// Define goes by the nodes and edges, however the file spelt them.
func (g *graph) Define(rules io.Writer, _ kernel.Assumptions) string {
	line := fmt.Appendf(nil, "graph %d\n", g.Places)
	for node := range g.Len() {
		line = append(binary.AppendUvarint(line, uint64(len(g.Name(node)))), g.Name(node)...)
		neighbours := g.Out.Of(uint64(node))
		line = binary.AppendUvarint(line, uint64(len(neighbours)))
		for i, to := range neighbours {
			line = binary.AppendUvarint(binary.AppendUvarint(line, uint64(to)), uint64(g.Out.Weight(int(g.Out.First[node])+i)))
		}
		_, _ = rules.Write(line) // a hash takes all
		line = line[:0]
	}
	return "a graph of " + phrase.Count(g.Len(), "node")
}

// space lists the edges into each node too, unless the search goes only forwards.
func (g *graph) space(nodes int, forwards bool) kernel.Space {
	space := kernel.Space{Width: 1, Size: uint64(nodes), Weighted: g.Weighted, FreeMoves: g.hasFreeMoves(), Reversible: g.Undirected, Concurrent: true}
	if forwards && !g.Undirected {
		space.Forward = kernel.Shared(moves{g.Out})
		return space
	}
	in := g.In()
	space.Forward, space.Backward = kernel.Shared(&twoWayMoves{moves{g.Out}, in}), kernel.Shared(&twoWayMoves{moves{in}, g.Out})
	return space
}

func (g *graph) hasFreeMoves() bool {
	if g.free == nil {
		g.free = new(slices.Contains(g.Out.Weights, 0))
	}
	return *g.free
}

type diagnosis struct {
	*graph
	problem *kernel.Problem
}

// Suggest looks for a route against the arrows.
func (d diagnosis) Suggest(ctx context.Context, opt solve.Options) error {
	var in *graphfile.Adjacency
	if d.Undirected || halt.Catch(func() { in = d.In() }) != nil {
		return nil
	}
	p := d.problem.Unweighted()
	p.Reversible, p.Forward = true, kernel.Shared(kernel.NextFunc(func(dst, keys []uint64) []uint64 {
		return moves{in}.Next(moves{d.Out}.Next(dst, keys), keys)
	}))
	opt = solve.Options{Budget: opt.Budget, Options: control.Options{Workers: opt.Workers}}
	if found, err := solve.One(ctx, solve.Fixed(p), opt); err != nil || found.Verdict != solve.Answered {
		return nil
	}
	return option.Errorf("there is a route against the arrows, which {undirected} would take")
}

func (d diagnosis) Explain(err error) error {
	if d.Places > 0 && errors.Is(err, control.ErrOverflow) {
		return option.Errorf("%w, with so many decimal places; {decimals} N rounds every weight to N", err)
	}
	return err
}
