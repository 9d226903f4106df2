package graphfile

// Graphviz's DOT: its statements and subgraphs.
// It is parsed here because gonum's parser keeps no lines, and refuses files that Graphviz draws.

import (
	"cmp"
	"html"
	"maps"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fewest/fewest/internal/base/lazy"
)

const deepestSubgraph = 1000

type attributes map[string]string

// A scope is a graph or a subgraph. One with a name can be opened again.
type scope struct {
	parent    *scope
	depth     int
	defaults  attributes // of its edges, over those of its parent
	nodeLabel *string    // the default, if it sets one
	nodes     []string
	has       map[string]bool
	named     map[string]*scope
}

// A group is one end of an edge statement. A subgraph's nodes are those that it has when the statement ends.
type group struct {
	listed   []string
	subgraph *scope
}

func (g group) nodes() []string {
	if g.subgraph != nil {
		return g.subgraph.nodes
	}
	return g.listed
}

// A dotGraph is a graph being parsed.
type dotGraph struct {
	*dotScanner
	arrow  string
	strict bool

	nodeLabels map[string]string // of every node, if only ""
	nodeOrder  []string

	// A later statement can amend an edge, so edges are held until the end.
	held     []*dotEdge
	byKey    map[edgeKey]int
	labelled bool
}

func (r *reader) readDOT() {
	d := &dotGraph{
		dotScanner: &dotScanner{reader: r, rest: r.whole(), line: 1, token: dotToken{line: 1}},
		arrow:      "--", nodeLabels: map[string]string{}, byKey: map[edgeKey]int{},
	}
	d.scan()
	if d.strict = d.accept("strict"); !d.accept("graph") {
		d.expect("digraph")
		d.arrow = "->"
	}
	d.accept(dotName)
	d.body(&scope{defaults: attributes{}})
	d.accept(";")
	if line := d.token.line; d.accept("strict", "graph", "digraph") {
		d.failSecondGraph(line)
	}
	d.expect(dotEnd)
	d.addHeld()
	for _, node := range d.nodeOrder {
		if label := d.nodeLabels[node]; label != "" && label != `\N` {
			d.addAlias(node, label)
			d.addAlias(node, shownLabel(label, node))
		}
	}
}

func (r *reader) failSecondGraph(line int) {
	r.fail(line, "a second graph begins here; give one graph a file")
}

const htmlTag = `(?i)(<br\b[^>]*>|</td>)|<[^>]*>`

// shownLabel returns a label as Graphviz draws it, on one line.
func shownLabel(label, node string) string {
	if strings.Contains(label, "</") || strings.Contains(label, "/>") {
		label = lazy.Regexp(htmlTag).ReplaceAllStringFunc(label, func(tag string) string {
			if lazy.Regexp(htmlTag).FindStringSubmatch(tag)[1] != "" {
				return " "
			}
			return ""
		})
	}
	if strings.Contains(label, `\`) {
		label = strings.NewReplacer(`\\`, `\`, `\N`, node, `\n`, " ", `\l`, " ", `\r`, " ").Replace(label)
	}
	return strings.Join(strings.Fields(html.UnescapeString(label)), " ")
}

func (d *dotGraph) body(in *scope) {
	for d.expect("{"); !d.accept("}"); d.accept(";") {
		switch {
		case d.token.kind == dotEnd:
			d.expect("}")
		case d.accept("edge"):
			maps.Copy(in.defaults, d.attributes())
		case d.accept("node"):
			if label, ok := d.attributes()["label"]; ok {
				in.nodeLabel = &label
			}
		case d.accept("graph"):
			d.attributes()
		default:
			d.chain(in)
		}
	}
}

// chain reads nodes or a subgraph, and any edges that lead on from them.
func (d *dotGraph) chain(in *scope) {
	groups, line := []group{d.group(in)}, d.token.line
	for d.token.kind == "->" || d.token.kind == "--" {
		d.expect(d.arrow)
		groups = append(groups, d.group(in))
	}
	own := d.attributes()
	if label, ok := own["label"]; ok && len(groups) == 1 {
		for _, node := range groups[0].listed {
			d.nodeLabels[node] = label
		}
	}
	for i := 1; i < len(groups); i++ {
		for _, from := range groups[i-1].nodes() {
			for _, to := range groups[i].nodes() {
				d.join(edge{from: from, to: to, line: line}, in, own)
			}
		}
	}
}

// group reads what can be the end of an edge: a subgraph, or nodes with commas between them.
func (d *dotGraph) group(in *scope) (g group) {
	if d.token.kind == "subgraph" || d.token.kind == "{" {
		return group{subgraph: d.subgraph(in)}
	}
	for more := true; more; more = d.accept(",") {
		name := d.expect(dotName)
		if d.accept("=") { // an attribute of the graph
			d.expect(dotName)
			return group{}
		}
		for d.accept(":") { // a port
			d.expect(dotName)
		}
		g.listed = append(g.listed, d.mention(name, in))
	}
	return g
}

// mention makes a node if it is new, and returns its name in NFC, by which it is known until the end.
func (d *dotGraph) mention(spelt string, in *scope) string {
	name := norm.NFC.String(spelt)
	if _, known := d.nodeLabels[name]; !known {
		d.addNode(spelt)
		d.nodeLabels[name], d.nodeOrder = in.defaultLabel(), append(d.nodeOrder, name)
	}
	in.include(name)
	return name
}

func (d *dotGraph) subgraph(in *scope) *scope {
	if in.depth == deepestSubgraph {
		d.fail(d.token.line, "subgraphs are nested more than %d deep", deepestSubgraph)
	}
	sub := &scope{parent: in, depth: in.depth + 1, defaults: attributes{}, has: map[string]bool{}}
	if d.accept("subgraph") && d.token.kind == dotName {
		if in.named == nil {
			in.named = map[string]*scope{}
		}
		name := d.expect(dotName)
		sub = cmp.Or(in.named[name], sub)
		in.named[name] = sub
	}
	d.body(sub)
	return sub
}

func (d *dotGraph) attributes() attributes {
	list := attributes{}
	for d.accept("[") {
		for ; !d.accept("]"); d.accept(",", ";") {
			key := d.expect(dotName)
			if list[key] = "true"; d.accept("=") {
				list[key] = d.expect(dotName)
			}
		}
	}
	return list
}

// include puts a node in a subgraph and in those around it.
func (s *scope) include(node string) {
	for ; s.parent != nil && !s.has[node]; s = s.parent {
		s.nodes, s.has[node] = append(s.nodes, node), true
	}
}

func (s *scope) defaultLabel() string {
	for ; s != nil; s = s.parent {
		if s.nodeLabel != nil {
			return *s.nodeLabel
		}
	}
	return ""
}
