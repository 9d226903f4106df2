package graphfile

// GraphML's graphs, nodes and edges. Nodes are named by their ids, and nested graphs are flattened.

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/fewest/fewest/internal/base/charset"
	"github.com/fewest/fewest/internal/base/lazy"
	"github.com/fewest/fewest/internal/base/text"
)

const graphMLSpace = "http://graphml.graphdrawing.org/xmlns"

// encoding returns the encoding that the user names, or else the one that an XML declaration does.
func (r *reader) encoding() encoding.Encoding {
	if r.Encoding != nil && r.Encoding != encoding.Nop || string(r.peek(5)) != "<?xml" {
		return r.Encoding
	}
	declared := lazy.Regexp(`\A<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)`).FindSubmatch(r.peek(headBytes))
	// A declaration that reads as ASCII is not in UTF-16, whatever it says.
	if declared == nil || bytes.HasPrefix(bytes.ToLower(declared[1]), []byte("utf")) {
		return nil
	}
	named, _ := charset.Encoding(string(declared[1])) // under an unknown name, only valid UTF-8 gets through
	return named
}

// An xmlOpen is an element of GraphML that is not yet closed.
type xmlOpen struct {
	kind        string
	id          string // of a node
	edgeDefault string // of the graph that it is, or is in
}

type xmlEdge struct {
	link
	data []xmlDatum
}

type xmlReader struct {
	*reader
	decoder *xml.Decoder
	line    int
	space   *string // the namespace of the first <graphml> or <graph>
	open    []xmlOpen
	graphs  int
	keys    []xmlKey
	byID    map[string][]int // a key for nodes and one for edges may share an id
	links   []xmlEdge
}

func (r *reader) readGraphML() {
	x := &xmlReader{reader: r, decoder: xml.NewDecoder(bytes.NewReader(r.whole())), open: []xmlOpen{{}}, byID: map[string][]int{}}
	x.decoder.CharsetReader = func(_ string, in io.Reader) (io.Reader, error) { return in, nil } // it is UTF-8 by now
	for {
		token, err := x.decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		}
		x.checkXML(err)
		switch token := token.(type) {
		case xml.StartElement:
			x.line, _ = x.decoder.InputPos()
			x.start(token)
		case xml.EndElement:
			x.open = x.open[:len(x.open)-1]
		}
	}
	if x.graphs == 0 {
		r.fail(0, "it is XML, but has no GraphML <graph>")
	}
	r.undirected = r.twoWay(true)
	r.addLinks(x.withData())
}

func (x *xmlReader) checkXML(err error) {
	if bad, ok := errors.AsType[*xml.SyntaxError](err); ok {
		x.fail(bad.Line, "this is not valid XML: %s", bad.Msg)
	}
	x.check(err)
}

// isOwn reports whether a name is GraphML's, and not that of an extension.
func (x *xmlReader) isOwn(name xml.Name) bool {
	return name.Space == "" || name.Space == graphMLSpace || x.space == nil || name.Space == *x.space
}

func (x *xmlReader) attribute(element xml.StartElement, name string) string {
	for _, a := range element.Attr {
		if a.Name.Local == name && x.isOwn(a.Name) {
			return a.Value
		}
	}
	return ""
}

// start reads an element whole, or else leaves it open.
func (x *xmlReader) start(element xml.StartElement) {
	parent := x.open[len(x.open)-1]
	opened := xmlOpen{kind: element.Name.Local, edgeDefault: parent.edgeDefault}
	if x.space == nil && (opened.kind == "graphml" || opened.kind == "graph") {
		x.space = &element.Name.Space
	}
	if !x.isOwn(element.Name) {
		x.checkXML(x.decoder.Skip())
		return
	}
	switch opened.kind {
	case "gexf":
		x.fail(x.line, "it is GEXF; export it as GraphML or CSV")
	case "hyperedge":
		x.fail(x.line, "it has hyperedges, which join more than two nodes")
	case "locator":
		x.fail(x.line, "its <locator> keeps part of the graph in another file")
	case "key":
		x.readKey(element)
		return
	case "data":
		x.readData(element, parent)
		return
	case "graph":
		if x.graphs++; parent.kind == "edge" {
			x.fail(x.line, "it has a graph within an edge")
		} else if x.graphs > 1 && parent.edgeDefault == "" {
			x.failSecondGraph(x.line)
		}
		opened.edgeDefault = cmp.Or(strings.ToLower(strings.TrimSpace(x.attribute(element, "edgedefault"))), parent.edgeDefault, "unstated")
	case "node":
		if opened.id = x.attribute(element, "id"); opened.id == "" {
			x.fail(x.line, "a node needs an id")
		}
		x.addNode(opened.id)
	case "edge":
		e := edge{from: x.attribute(element, "source"), to: x.attribute(element, "target"), line: x.line}
		if e.from == "" || e.to == "" || parent.edgeDefault == "" {
			x.fail(x.line, "an edge needs a source and a target, within a <graph>")
		}
		x.links = append(x.links, xmlEdge{link: link{e, x.goesBothWays(x.attribute(element, "directed"), parent.edgeDefault)}})
	}
	x.open = append(x.open, opened)
}

func (x *xmlReader) goesBothWays(directed, edgeDefault string) bool {
	switch oneWay, ok := boolean(directed); {
	case ok || x.Direction != AsFileSays:
		return !oneWay
	case directed != "":
		x.fail(x.line, "directed is %s, not true or false; {directed} or {undirected} passes over it", text.Quote(directed))
	case edgeDefault != "directed" && edgeDefault != "undirected":
		// GraphML requires it, and other programs differ on what to assume.
		x.fail(x.line, `this edge has no direction, and its graph no edgedefault of "directed" or "undirected"; say {directed} or {undirected}`)
	}
	return edgeDefault == "undirected"
}
