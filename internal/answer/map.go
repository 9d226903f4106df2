package answer

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/play"
	"github.com/fewest/fewest/internal/search/visited"
	"github.com/fewest/fewest/internal/solve"
)

// A Map is the answer to draw: the states that play can reach, by their distance in moves from the start.
type Map struct {
	// Status is GaveUp if either the search or the audit met a limit, and Reason says why it is not Complete.
	Status Status
	Reason string
	// Solution has the optimal path, or says that there is none. It is nil where no goal was given.
	Solution *Solution
	// PathLayers has the layer of each state on that path. It is nil where moves have costs and the audit was cut short.
	PathLayers []int

	// Layers cover all of play, unless CutShort says which limit stopped them. Then they have only States.
	Layers   []Layer
	CutShort string

	// Nodes and Edges are there only if the space is small enough to draw state by state.
	Nodes []Node
	Edges []Edge
}

// A Layer counts the states at one distance.
type Layer struct {
	States, Goals, Unwinnable uint64
}

// A Node is one state. An avoided one is not in play, and stands one layer past the nearest state with a move to it.
type Node struct {
	State, Picture            string
	Layer                     int
	Goal, Avoided, Unwinnable bool
}

// An Edge is the move that names the step between two nodes.
type Edge struct {
	From, To int
	Name     string
	Cost     json.Number // empty unless moves have costs
	Step     int         // on the optimal path, from 1; otherwise 0
}

// A Scope says how much of a space to map.
type Scope struct {
	// Nodes and Edges are the most that are listed one by one.
	Nodes, Edges int
	// States is the most that are counted, unless the settings have a limit on states.
	// It does not bind the search for a path, which can go much deeper than an audit.
	States uint64
}

// MapOf maps a puzzle. An error means bad input; a limit is a Map.
func MapOf(ctx context.Context, p *puzzle.Instance, s Settings, hasGoal bool, scope Scope) (*Map, error) {
	m := &Map{Status: Complete}
	if hasGoal {
		solution, err := Solve(ctx, p, s)
		if err != nil {
			return nil, err
		}
		m.take(ctx, p, s, solution)
	} else if err := s.check(p); err != nil {
		return nil, err
	}
	if reason := whyNoStart(p); reason != "" {
		m.Status, m.Reason = Impossible, reason
		return m, nil
	}
	byDefault := s.MaxStates == 0
	if byDefault {
		s.MaxStates = scope.States
	}
	audit, par, err := s.audit(ctx, p, m.Solution, solve.AuditRequest{})
	if err != nil {
		return nil, err
	}
	if par != m.Solution {
		m.take(ctx, p, s, par)
	}
	if m.CutShort = s.WhyStopped(audit.Limit); m.CutShort != "" {
		if byDefault && errors.Is(audit.Limit, control.ErrMaxStates) {
			m.CutShort = s.Spell.Sprintf("passed %s; set {max-states} to go further", phrase.Count(scope.States, "state"))
		}
		m.Status, m.Reason = GaveUp, m.CutShort
		for i := 1; i < len(audit.Layers); i++ {
			m.Layers = append(m.Layers, Layer{States: uint64(audit.Layers[i] - audit.Layers[i-1])})
		}
		return m, nil
	}
	m.tally(audit, scope.Nodes)
	err = played(p, func() {
		if p.Weighted && hasGoal && m.Solution.Status == Solved {
			m.locatePath(audit)
		}
		m.connect(ctx, p, audit.Index, scope.Edges)
	})
	if reason := s.WhyStopped(err); reason != "" {
		m.Status, m.Reason, m.CutShort, m.Nodes, m.Edges = GaveUp, reason, reason, nil, nil
		return m, nil
	}
	return m, err
}

// SolutionMap is the map that has only an optimal path.
func SolutionMap(ctx context.Context, p *puzzle.Instance, s Settings) (*Map, error) {
	m := new(Map)
	solution, err := Solve(ctx, p, s)
	if err == nil {
		m.take(ctx, p, s, solution)
	}
	return m, err
}

func (m *Map) take(ctx context.Context, p *puzzle.Instance, s Settings, solution *Solution) {
	*m = Map{Status: Complete, Solution: solution}
	if solution.Explain(ctx, p, s); solution.Status != Solved {
		m.Status, m.Reason = solution.Status, solution.Reason
	}
	for step := 0; !p.Weighted && step < len(solution.States); step++ {
		m.PathLayers = append(m.PathLayers, step)
	}
}

// Total adds up the layers.
func (m *Map) Total() (total Layer) {
	for _, layer := range m.Layers {
		total.Add(layer)
	}
	return total
}

// Add counts another layer's states in l.
func (l *Layer) Add(other Layer) {
	l.States, l.Goals, l.Unwinnable = l.States+other.States, l.Goals+other.Goals, l.Unwinnable+other.Unwinnable
}

// tally counts each layer, and makes a node of each state if there are few.
func (m *Map) tally(audit *solve.AuditOutcome, mostNodes int) {
	for i, end := range audit.Layers[1:] {
		layer := Layer{States: uint64(end - audit.Layers[i])}
		for state := audit.Layers[i]; state < end; state++ {
			node := Node{Layer: i, Unwinnable: m.Solution != nil && !audit.Winnable(state)}
			if _, node.Goal = slices.BinarySearch(audit.Goals, state); node.Goal {
				layer.Goals++
			} else if node.Unwinnable {
				layer.Unwinnable++
			}
			if audit.Index.Len() <= mostNodes {
				m.Nodes = append(m.Nodes, node)
			}
		}
		m.Layers = append(m.Layers, layer)
	}
}

// locatePath finds the path's layers, since the cheapest way to a state need not be the shortest.
func (m *Map) locatePath(audit *solve.AuditOutcome) {
	for _, state := range audit.Index.Find(nil, m.Solution.found.Path) {
		past, _ := slices.BinarySearch(audit.Layers, state+1)
		m.PathLayers = append(m.PathLayers, past-1)
	}
}

// connect names the nodes and adds the edges, and the avoided states that they lead to.
func (m *Map) connect(ctx context.Context, p *puzzle.Instance, index *visited.Index, mostEdges int) {
	simulator, inPlay := play.New(ctx, &p.Problem), len(m.Nodes)
	for from := range inPlay {
		key := slices.Clone(index.Key(int32(from)))
		if m.Nodes[from].Goal {
			continue
		}
		for _, next := range simulator.Successors(key) {
			move := puzzle.Step(p, key, next)
			edge := Edge{From: from, To: int(index.Add(nil, next)[0]), Name: move.Name}
			if edge.To == len(m.Nodes) {
				m.Nodes = append(m.Nodes, Node{Layer: m.Nodes[from].Layer + 1, Avoided: true})
			}
			if p.Weighted {
				edge.Cost = costOf(p, move.Cost)
			}
			if m.Edges = append(m.Edges, edge); len(m.Edges) > mostEdges {
				m.Nodes, m.Edges = nil, nil
				return
			}
		}
	}
	steps := map[string]int{}
	for i := 0; m.Solution != nil && i < len(m.Solution.States); i++ {
		steps[m.Solution.States[i]] = i + 1
	}
	for i := range m.Nodes {
		node, key := &m.Nodes[i], index.Key(int32(i))
		picture, err := pictureOf(ctx, p, key)
		// The rules need not be able to show a state that play never enters.
		if node.State, node.Picture = p.Format(key), picture; err != nil && (!node.Avoided || ctx.Err() != nil) {
			halt.With(err)
		}
	}
	for i, edge := range m.Edges {
		if step := steps[m.Nodes[edge.From].State]; step > 0 && steps[m.Nodes[edge.To].State] == step+1 {
			m.Edges[i].Step = step
		}
	}
}
