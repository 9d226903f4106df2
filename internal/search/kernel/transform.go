package kernel

// Each transformation returns a new problem and leaves the old one as it is, so they compose.

import "context"

// From returns p with other starts.
func (p Problem) From(starts []uint64) *Problem {
	p.Starts = starts
	return &p
}

// Towards returns p with another goal, and so with no heuristic.
func (p Problem) Towards(goal Maker[Filter]) *Problem {
	p.Targets, p.Goal, p.Heuristic, p.Connected = nil, goal, nil, false
	return &p
}

// Reversed returns p from its targets to its starts. It must have predecessors.
func (p Problem) Reversed() *Problem {
	p.Starts, p.Targets, p.Heuristic = p.Targets, p.Starts, nil
	if !p.Reversible {
		p.Forward, p.Backward = p.Backward, p.Forward
	}
	return &p
}

// ForwardOnly returns p with no backward moves.
func (p Problem) ForwardOnly() *Problem {
	p.Reversible, p.Backward = false, nil
	return &p
}

// Blind returns p with no heuristic.
func (p Problem) Blind() *Problem {
	p.Heuristic = nil
	return &p
}

// Unweighted returns p with every move at a cost of 1.
func (p Problem) Unweighted() *Problem {
	p.Weighted, p.FreeMoves = false, false
	return p.Blind()
}

// Restricted returns p with only some of its moves: those that keep makes of its kernel.
func (p Problem) Restricted(keep func(context.Context, Kernel) Kernel) *Problem {
	all := p.Forward
	p.Forward, p.Connected = func(ctx context.Context) Kernel { return keep(ctx, all(ctx)) }, false
	p.Commute = nil
	return p.ForwardOnly()
}

// Without returns p with no use of some promises.
func (p Problem) Without(promises Assumptions) *Problem {
	if promises&Reversible != 0 {
		p = *p.ForwardOnly()
	}
	if promises&Admissible != 0 {
		p.Heuristic = nil
	}
	if promises&Symmetric != 0 {
		p.Symmetry = nil
	}
	p.Unproved &^= promises
	return &p
}
