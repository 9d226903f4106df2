package report

import (
	"slices"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/base/text"
)

// Audit prints the answer to audit.
func (p *Printer) Audit(r *answer.AuditResult) {
	defer p.assumes(r.Assumes)
	if r.Status == answer.GaveUp {
		p.verdict("gave up", r.Reason)
		p.Line("proved so far: %s", provedOf(r))
		return
	}
	switch {
	case r.Solution == nil:
		p.verdict("no solution", r.Reason)
		if p.states("blocked by", r.BlockedBy, uint64(len(r.BlockedBy))); r.States == 0 {
			return
		}
	case r.Unique:
		p.Line("%s, with %s", p.paint(bold, "par "+answer.Measure(*r.Length, r.Cost, r.Weighted)), r.Rivals.Word("a unique solution"))
	default:
		p.Line("%s, with %s optimal solutions", p.paint(bold, "par "+answer.Measure(*r.Length, r.Cost, r.Weighted)), phrase.Grouped(r.Count))
	}
	if reach := "play can reach " + phrase.Count(r.States, "state"); r.Unwinnable == 0 {
		p.Line("%s, and can be won from every one", reach)
	} else {
		p.Line("%s: %s unwinnable, and %s of those stuck with no move", reach, phrase.Grouped(r.Unwinnable), phrase.Grouped(r.Stuck))
	}
	p.unused(r.AuditDetails)
	if r.Solution == nil {
		p.nearestMiss(r.NearestMiss)
		return
	}
	p.Line("\n%s", p.paint(bold, "an optimal solution"))
	p.path(*r.Solution)
	if r.FirstTrap != nil {
		p.Line("\n%s, in %s", p.paint(bold, "the shortest way to lose"), phrase.Count(len(r.FirstTrap.Moves), "move"))
		p.path(*r.FirstTrap)
	}
	p.hardest(r.Hardest, r.Weighted)
}

// QuietAudit prints only par: -1 with no solution, and ? for an audit that gave up.
func (p *Printer) QuietAudit(r *answer.AuditResult) {
	status := answer.Solved
	if r.Status == answer.GaveUp {
		status = answer.GaveUp
	} else if r.Solution == nil {
		status = answer.Impossible
	}
	p.Quiet(&answer.Solution{Status: status, Cost: r.Cost})
}

func (p *Printer) unused(d *answer.AuditDetails) {
	list := func(label string, names []string) { p.states(label, names, uint64(len(names))) }
	list("never legal", slices.DeleteFunc(slices.Clone(d.UnusedMoves), func(name string) bool { return slices.Contains(d.UnreachedMoves, name) }))
	list("never reached, as play stops at a goal first", d.UnreachedMoves)
	list("never changed", d.ConstantFields)
	list("changed in no optimal solution", d.NeedlessFields)
}

func (p *Printer) nearestMiss(miss *answer.Miss) {
	if miss == nil {
		return
	}
	way := "in " + phrase.Count(len(miss.Moves), "move")
	if len(miss.Moves) == 0 {
		way = "at the start"
	}
	p.Line("\n%s, %s, differs from a goal in %s", p.paint(bold, "the nearest miss"), way, phrase.Count(miss.Differences, "place"))
	p.path(miss.Path)
}

func (p *Printer) hardest(h answer.Hardest, weighted bool) {
	const shown = 8
	p.Line("\n%s: %s at par %s", p.paint(bold, "the hardest starts"), phrase.Count(h.Count, "state"), answer.Measure(h.Length, h.Cost, weighted))
	p.picture(h.Picture)
	if h.Picture != "" {
		h.States = h.States[:1]
	}
	p.states("such as", h.States[:min(len(h.States), shown)], uint64(h.Count))
}

func provedOf(r *answer.AuditResult) string {
	proved := "par is at least " + string(r.AtLeast)
	switch {
	case r.Solution != nil:
		proved = "par is " + answer.Measure(*r.Length, r.Cost, r.Weighted)
	case r.Length != nil:
		proved = "there is no solution"
	}
	if r.StatesAtLeast > 0 {
		proved += ", and play can reach at least " + phrase.Count(r.StatesAtLeast, "state")
	}
	return proved
}

// Verdict prints the answer to check, and the steps up to any that went wrong.
func (p *Printer) Verdict(v *answer.Verdict) {
	defer p.assumes(v.Assumes)
	mine := answer.Measure(v.Length, v.Cost, v.Weighted)
	switch v.Status {
	case answer.Optimal:
		p.verdict("optimal", mine)
		return
	case answer.Illegal:
		p.verdict("illegal at step "+phrase.Grouped(v.Step), v.Reason)
	case answer.Longer:
		excess := string(v.Extra) + " more than the best"
		if v.Extra == "0" {
			excess = "with more free moves than the best"
		}
		if p.verdict("longer", mine+", "+excess); v.Step > 0 {
			p.Line("%s", text.Harmless(v.Reason))
		}
	case answer.Unfinished:
		p.verdict("unfinished", v.Reason)
	default:
		p.verdict("gave up", v.Reason)
	}
	switch v.Best {
	case "-1":
		p.Line("there is no solution")
	case "":
		p.Line("proved so far: the best is at least %s", v.AtLeast)
	default:
		p.Line("the best is %s", v.Best)
	}
	p.path(v.Played)
}
