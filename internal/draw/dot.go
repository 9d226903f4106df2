package draw

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/phrase"
)

// A dotFile gathers statements. Nodes are named by number, so users' text is only ever in quoted values.
type dotFile struct{ strings.Builder }

func (d *dotFile) put(format string, args ...any) { fmt.Fprintf(d, "\t"+format+"\n", args...) }

// Graphviz reads backslashes and HTML entities in a label, and copies what XML forbids into its SVG.
var dotEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;", "\ufffe", "\ufffd", "\uffff", "\ufffd")

// quoted returns harmless lines as one value. Several are set flush left, as a picture needs.
func quoted(lines ...string) string {
	if len(lines) == 1 {
		return `"` + dotEscapes.Replace(lines[0]) + `"`
	}
	value := `"`
	for _, line := range lines {
		value += dotEscapes.Replace(line) + `\l`
	}
	return value + `"`
}

const dotPathStyle = `color="` + pathInk + `", fontcolor="` + pathInk + `", penwidth=3`

func newDOT() *dotFile {
	d := new(dotFile)
	d.put(`graph [fontname="monospace", labelloc=t, labeljust=l];`)
	d.put(`node [fontname="monospace", fontsize=12, shape=box, style="rounded,filled", fillcolor=white, color="%s"];`, faintInk)
	d.put(`edge [fontname="monospace", fontsize=11, color="%s", fontcolor="%s"];`, moveInk, faintInk)
	return d
}

// DOT describes every state for Graphviz if the map lists them, and otherwise a summary by layer.
func DOT(m *answer.Map) (string, Form) {
	d := newDOT()
	form, heading := ByState, captionLines(m)
	if len(m.Nodes) > 0 {
		d.states(m)
	} else {
		bands := bandsOf(m)
		d.bands(m, bands)
		form, heading = ByLayer, append(heading, summaryNotes(m, bands)...)
	}
	return d.end(heading), form
}

// end returns the whole file.
func (d *dotFile) end(heading []string) string {
	for i, line := range heading {
		heading[i] = clip(line, widestTooltip)
	}
	d.put("label=%s;", quoted(heading...))
	return "digraph fewest {\n" + d.String() + "}\n"
}

func (d *dotFile) states(m *answer.Map) {
	marked, ranks := marksOf(m), make([]string, len(m.Layers)+1)
	for i, n := range m.Nodes {
		d.put("s%d [label=%s, tooltip=%s%s];", i, quoted(labelOf(n.State, n.Picture)...), quoted(clip(n.State, widestTooltip)), marked[i].dot())
		ranks[n.Layer] += fmt.Sprintf(" s%d;", i)
	}
	for _, rank := range ranks {
		if rank != "" {
			d.put("{rank=same;%s}", rank)
		}
	}
	for _, link := range linksOf(m) {
		style := "tooltip=" + quoted(link.names())
		switch {
		case link.Step > 0:
			style += ", label=" + quoted(" "+moveName(link.Edge)) + ", " + dotPathStyle
		case link.Cost != "":
			style += ", label=" + quoted(" "+link.costs())
		}
		if link.back != nil && link.Step == 0 {
			style += ", dir=none"
		}
		if m.Nodes[link.To].Layer < m.Nodes[link.From].Layer {
			style += ", constraint=false"
		}
		d.put("s%d -> s%d [%s];", link.From, link.To, style)
	}
	d.put(`subgraph cluster_legend {`)
	d.put(`	label="legend"; color="%s";`, backInk)
	legend := legendOf(marked)
	if len(pathOf(m).Moves) > 0 {
		legend = append(legend, markName{marks{onPath: true}, "optimal path"})
	}
	for i, entry := range legend {
		if d.put("\tkey%d [label=%s%s];", i, quoted(entry.name), entry.dot()); i > 0 {
			d.put("\tkey%d -> key%d [style=invis];", i-1, i)
		}
	}
	d.put("}")
}

// bands writes a chain of counts, with the path level with it.
func (d *dotFile) bands(m *answer.Map, bands []band) {
	path, shown := pathOf(m), map[int]bool{}
	for i, b := range bands {
		counts := "not counted"
		if b.counted {
			counts = phrase.Count(b.States, "state")
		}
		if b.Goals > 0 {
			counts += ", " + phrase.Count(b.Goals, "goal")
		}
		if b.Unwinnable > 0 {
			counts += ", " + phrase.Grouped(b.Unwinnable) + " unwinnable"
		}
		if d.put(`layer%d [label=%s, style=filled, fillcolor="%s"];`, i, quoted("distance "+b.distance()+": "+counts), barFill); i > 0 {
			d.put("layer%d -> layer%d;", i-1, i)
		}
		for j, step := range b.steps {
			picture := ""
			if shown[step] = true; path.Pictures != nil {
				picture = path.Pictures[step]
			}
			marked := marks{start: step == 0, onPath: true, goal: step == len(path.Moves)}
			d.put("s%d [label=%s%s];", step, quoted(labelOf(path.States[step], picture)...), marked.dot())
			if j == 0 || b.first >= 0 {
				d.put("{rank=same; layer%d; s%d;}", i, step)
			}
		}
	}
	steps := slices.Sorted(maps.Keys(shown))
	for i := 1; i < len(steps); i++ {
		name := stepCaption(path, steps[i])
		if moves := steps[i] - steps[i-1]; moves > 1 {
			name = phrase.Count(moves, "move")
		}
		d.put("s%d -> s%d [label=%s, %s];", steps[i-1], steps[i], quoted(" "+name), dotPathStyle)
	}
}

// dot returns a node's further attributes.
func (m marks) dot() (style string) {
	colours := func(fill, line string) string { return `, fillcolor="` + fill + `", color="` + line + `"` }
	switch {
	case m.avoided:
		style = `, shape=octagon, style="dashed,filled"` + colours(avoidedFill, avoidedInk)
	case m.goal:
		style = ", peripheries=2" + colours(goalFill, goalInk)
	case m.unwinnable:
		style = `, style="diagonals,filled"` + colours(lostFill, lostInk)
	case m.onPath:
		style = ", penwidth=2.5" + colours(pathFill, pathInk)
	}
	if m.start {
		style += ", shape=invhouse"
	}
	return style
}
