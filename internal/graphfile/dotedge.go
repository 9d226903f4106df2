package graphfile

// DOT's edges, and the attributes that say where they lead and what they cost.

import (
	"cmp"

	"github.com/fewest/fewest/internal/base/text"
)

// An edge takes about this much memory until the graph ends.
const dotEdgeBytes = 256

type dotEdge struct {
	edge
	length, dir string
}

// An edgeKey finds an edge that is written again: by its key, or in a strict graph by its ends alone.
type edgeKey struct{ from, to, key string }

// join makes an edge, or amends the one that it repeats.
func (d *dotGraph) join(e edge, in *scope, own attributes) {
	ends := edgeKey{from: e.from, to: e.to}
	if d.arrow == "--" && e.to < e.from {
		ends = edgeKey{from: e.to, to: e.from}
	}
	keyed := edgeKey{ends.from, ends.to, own["key"]}
	if at, repeated := d.byKey[keyed]; repeated {
		d.amend(d.held[at], own)
		return
	}
	if _, repeated := d.byKey[ends]; repeated {
		// Graphviz drops some such edges and keeps others, by their subgraph and the order of their ends.
		d.fail(e.line, "the graph is strict, but the edge from %s to %s comes again with another key", text.Quote(e.from), text.Quote(e.to))
	}
	if keyed.key != "" {
		d.byKey[keyed] = len(d.held)
	}
	if d.strict {
		d.byKey[ends] = len(d.held)
	}
	d.borrow(dotEdgeBytes)
	made := &dotEdge{edge: e}
	d.held = append(d.held, made)
	d.inherit(made, in)
	d.amend(made, own)
}

func (d *dotGraph) inherit(e *dotEdge, in *scope) {
	if in != nil {
		d.inherit(e, in.parent)
		d.amend(e, in.defaults)
	}
}

func (d *dotGraph) amend(e *dotEdge, with attributes) {
	if len(with) == 0 {
		return
	}
	set := func(field *string, name string) bool {
		value, ok := with[name]
		if ok {
			*field = value
		}
		return ok
	}
	if set(&e.dir, "dir"); len(d.Columns) > 2 {
		set(&e.weight, d.Columns[2])
	} else {
		set(&e.weight, "weight")
		set(&e.length, "len")
	}
	d.labelled = set(&e.label, d.Label) || d.labelled
}

func (d *dotGraph) addHeld() {
	if d.Label != "" && !d.labelled {
		d.fail(0, "{label}: the edges have no %s", text.Quote(d.Label))
	}
	d.checkLengths()
	links := make([]link, len(d.held))
	for i, e := range d.held {
		e.weight = cmp.Or(e.weight, e.length)
		twoWay := d.arrow == "--"
		switch e.dir {
		case "":
		case "both", "none":
			twoWay = true
		case "forward":
			twoWay = false
		case "back":
			e.from, e.to, twoWay = e.to, e.from, false
		default:
			if d.Direction == AsFileSays {
				d.fail(e.line, "dir is %s, not forward, back, both or none; {directed} or {undirected} passes over it", text.Quote(e.dir))
			}
		}
		links[i] = link{e.edge, twoWay}
	}
	d.undirected = d.twoWay(d.arrow == "--")
	d.addLinks(links)
}

// checkLengths refuses to choose between weight and len. To Graphviz, a heavier edge
// is a shorter one, but other programs write their costs as weight.
func (d *dotGraph) checkLengths() {
	var weights, lengths bool
	differs := 0
	for _, e := range d.held {
		if weights, lengths = weights || e.weight != "", lengths || e.length != ""; e.weight != e.length {
			differs = cmp.Or(differs, e.line)
		}
	}
	if d.Weighted && weights && lengths && differs > 0 {
		d.fail(differs, "the edges have both len and weight; say which is the cost with {columns} source,target,len or {columns} source,target,weight")
	}
}
