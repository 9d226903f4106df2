package graphfile

// JSON: telling its shapes apart, and naming nodes. The shapes are node-link (networkx, D3),
// an array of edges, and an object of neighbour lists.

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/fewest/fewest/internal/base/text"
)

type jsonReader struct {
	*reader
	data []byte

	counted int64 // lines are counted up to here
	line    int

	bothWays  bool              // unless a link says otherwise
	spellings map[string]string // of each number that names a node, the first
	asNumber  map[string]bool   // for each name that looks like a number, whether it was written as one
	listed    map[string]bool   // the nodes that the file lists apart from its edges
	weightKey string            // the first usual name that held a weight
}

func (r *reader) readJSON() {
	root, data := r.parseJSON(r.whole())
	j := &jsonReader{reader: r, data: data, line: 1, spellings: map[string]string{}, asNumber: map[string]bool{}, listed: map[string]bool{}}
	r.undirected = r.twoWay(false)
	if root.is('[') {
		edges := root.members()
		j.refuseArrays(edges)
		j.links(edges, nodeList{})
	} else {
		j.object(root)
	}
	if r.edges == 0 && r.nodes() == 0 {
		r.fail(0, "the file has no nodes and no edges")
	}
}

func (j *jsonReader) lineOf(m member) int {
	if m.at < j.counted {
		j.line -= bytes.Count(j.data[m.at:j.counted], []byte("\n"))
	} else {
		j.line += bytes.Count(j.data[j.counted:m.at], []byte("\n"))
	}
	j.counted = m.at
	return j.line
}

func (j *jsonReader) object(root member) {
	written := root.members()
	fields := j.withoutDirection(slices.Clone(written))
	links, nodes, inner := j.linksAmong(fields), find(fields, "nodes"), j.innerGraph(fields)
	switch first := links.first(); {
	case (links.raw != nil || nodes.raw != nil || inner.raw != nil) && nameEachOther(fields):
		j.neighbourLists(fields)
	case (links.is('[') || links.is('{') && nodes.is('{')) && (first.is('{') || first.is('[') || first.raw == nil && nodes.raw != nil):
		for _, key := range []string{"graph", "attributes", "options"} {
			j.withoutDirection(find(fields, key).members())
		}
		j.withoutDirection(written) // which has the last word
		j.links(links.members(), j.nodes(nodes))
	case find(fields, "adjacency").is('[') && nodes.is('['):
		j.fail(0, "it is networkx's adjacency form; write it with node_link_data instead")
	case nodes.is('[') && slices.ContainsFunc(nodes.members(), func(m member) bool { return m.is('{') }):
		j.fail(j.lineOf(nodes), `it has "nodes", but no list of "links" or "edges"`)
	case isNPM(fields):
		j.fail(0, `it is npm's tree of packages, where one name may be several versions; give "nodes" and "links", or lists of neighbours`)
	case inner.is('{') && !all(inner.members(), member.isNumber):
		if start, target := find(fields, "start"), find(fields, "target"); start.raw != nil && target.raw != nil {
			j.question = &Safe{Start: start.text(), Target: target.text()}
		}
		j.object(inner)
	default:
		j.neighbourLists(fields)
	}
}

func (j *jsonReader) linksAmong(fields []member) member {
	links, edges := find(fields, "links"), find(fields, "edges")
	if edges.raw == nil || !edges.is('[') && links.is('[') {
		return links
	}
	if !links.is('[') || links.first().raw == nil {
		return edges
	}
	if first := edges.first(); (first.is('{') || first.is('[')) && !bytes.Equal(links.raw, edges.raw) && !nameEachOther(fields) {
		j.fail(j.lineOf(edges), `it has both "links" and "edges"; keep one of them`)
	}
	return links
}

// innerGraph returns the graph that an object wraps, as Cytoscape and the JSON Graph Format do.
func (j *jsonReader) innerGraph(fields []member) member {
	graphs := find(fields, "graphs").members()
	if len(graphs) == 0 || find(graphs[0].members(), "nodes", "edges", "links").raw == nil || nameEachOther(fields) {
		return find(fields, "graph", "elements")
	}
	if len(graphs) > 1 {
		j.failSecondGraph(j.lineOf(graphs[1]))
	}
	return graphs[0]
}

func isNPM(fields []member) bool {
	packages := find(fields, "dependencies", "packages")
	return packages.is('{') && (find(fields, "name", "version", "lockfileVersion").is('"') ||
		len(fields) == 1 && slices.ContainsFunc(packages.members(), func(m member) bool { return find(m.members(), "version").is('"') }))
}

// withoutDirection heeds what a graph's fields say of its direction, and returns the others.
func (j *jsonReader) withoutDirection(fields []member) []member {
	return slices.DeleteFunc(fields, func(m member) bool {
		bothWays, says := j.direction(m)
		if says {
			j.bothWays, j.undirected = bothWays, j.twoWay(bothWays)
		}
		return says
	})
}

// direction returns what a field of a graph or of a link says of which way it goes.
func (j *jsonReader) direction(m member) (bothWays, says bool) {
	switch key := strings.ToLower(m.key); key {
	case "directed", "undirected", "bidirectional":
		value, ok := boolean(m.text())
		if !ok && !m.is('[') && !m.is('{') && !m.is('n') && j.Direction == AsFileSays {
			j.fail(j.lineOf(m), "%s is %s, not true or false; {directed} or {undirected} passes over it", text.Quote(m.key), text.Quote(m.text()))
		}
		return value != (key == "directed"), ok
	case "type", "direction":
		word := strings.ToLower(m.text())
		bothWays = word == "undirected" || word == "mutual" || word == "bidirectional" || word == "both" && key == "direction"
		return bothWays, bothWays || word == "directed"
	}
	return false, false
}

// name returns the node that a value names. Equal numbers are one node, spelt as it first was.
func (j *jsonReader) name(m, within member) string {
	name := m.text()
	if name == "" || m.is('{') {
		j.fail(j.lineOf(within), "%s does not name the nodes of an edge", text.Quote(string(within.raw)))
	}
	value, isNumber := numberValue(name)
	if !isNumber || j.listed[name] && (!m.isNumber() || !j.asNumber[j.spellings[value]]) {
		return name
	}
	if m.isNumber() {
		name = j.spell(value, name)
	}
	if was, met := j.asNumber[name]; met && was != m.isNumber() && !j.listed[name] {
		j.fail(j.lineOf(within), `the number %s and the text "%[1]s" are two nodes with one name; write both in one way, or rename one`, name)
	}
	j.asNumber[name] = m.isNumber()
	return name
}

// spell returns the first spelling of a number, and lets it be asked for by this one and by the plainest.
func (j *jsonReader) spell(value, written string) string {
	first := cmp.Or(j.spellings[value], written)
	j.spellings[value] = first
	j.addAlias(first, written)
	j.addAlias(first, value)
	return first
}

// list notes a node that the file lists. A key can only be text, so from then on a number may stand for it.
func (j *jsonReader) list(name string) {
	j.listed[name] = true
	if value, ok := numberValue(name); ok && j.spellings[value] == "" {
		j.spellings[value] = name
	}
}

// weightIn returns a weight that is given bare, or among an edge's attributes.
func (j *jsonReader) weightIn(m member) string {
	if !m.is('{') {
		return m.text()
	}
	if len(j.Columns) > 2 {
		// The chosen key may itself hold attributes, as graphlib's "value" does.
		if chosen := find(m.members(), j.Columns[2]); chosen.raw != nil || j.Columns[2] != m.key {
			return chosen.text()
		}
	}
	if j.weightKey == "" {
		j.weightKey = find(m.members(), usualWeights...).key
	}
	if j.weightKey == "" {
		return ""
	}
	return find(m.members(), j.weightKey).text()
}
