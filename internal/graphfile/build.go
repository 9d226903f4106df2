package graphfile

import (
	"errors"
	"math"
	"math/bits"

	"github.com/fewest/fewest/internal/base/decimal"
	"github.com/fewest/fewest/internal/base/text"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/halt"
	"github.com/fewest/fewest/internal/search/memory"
)

const (
	mostEdges = math.MaxInt32
	// Edges that are added one by one go into chunks of this many.
	chunkEdges = 1 << 16
)

// A builder gathers edges in the order of the file.
type builder struct {
	budget     *memory.Budget
	names      Names
	labels     dictionary
	chunks     []*chunk
	edges      int
	used       []uint32 // a bitmap of the small numbers that name nodes
	declared   int
	undirected bool

	extremes
}

// extremes are the weights that decide whether all can be put in one unit.
type extremes struct{ finest, heaviest weighing }

// A weighing is a weight and its line, for saying why weights cannot be added exactly.
type weighing struct {
	decimal.Number
	line int
}

// A chunk is a run of edges. Its slices are each in the budget.
type chunk struct {
	ends    []uint32 // from and to, for each edge
	weights []int64
	places  []uint8
	labels  []uint32
}

// An edge is one edge of a format that is read whole.
type edge struct {
	from, to, weight, label string
	line                    int
}

func (b *builder) addNode(name string) uint32 {
	token, ok := plainNumber([]byte(name))
	if !ok {
		return textToken | b.names.texts.add([]byte(name), hashOf([]byte(name)))
	}
	b.cover(token)
	b.used[token/32] |= 1 << (token % 32)
	return token
}

func (b *builder) cover(number uint32) {
	if words := int(number/32) + 1; words > len(b.used) {
		b.used = memory.Grow(b.budget, b.used, words-len(b.used))[:words]
	}
}

func (r *reader) addEdge(e edge) {
	if len(r.chunks) == 0 || len(r.chunks[len(r.chunks)-1].ends) >= 2*chunkEdges {
		r.chunks = append(r.chunks, new(chunk))
	}
	c := r.chunks[len(r.chunks)-1]
	from, to := r.addNode(e.from), r.addNode(e.to)
	if r.edges, r.hasWeights = r.edges+1, r.hasWeights || e.weight != ""; isInfinite(e.weight) {
		r.infinite++
		return
	}
	c.ends = memory.Append(r.budget, c.ends, from, to)
	if r.Label != "" {
		c.labels = memory.Append(r.budget, c.labels, r.labels.add([]byte(e.label), hashOf([]byte(e.label))))
	}
	if !r.Weighted {
		return
	}
	if e.weight == "" {
		if r.weightless == nil {
			r.weightless = new(e)
		}
		return
	}
	weight, err := r.parseWeight([]byte(e.weight), pointOnly)
	if err != nil {
		r.fail(e.line, "%w, on the edge from %s to %s", err, text.Quote(e.from), text.Quote(e.to))
	}
	c.weights, c.places = memory.Append(r.budget, c.weights, weight.Digits), memory.Append(r.budget, c.places, uint8(weight.Places))
	r.note(weighing{weight, e.line})
}

// A link is an edge that says for itself whether it goes both ways.
type link struct {
	edge
	twoWay bool
}

// addLinks adds all of a file's edges. The graph is undirected if they all go both ways.
func (r *reader) addLinks(links []link) {
	if len(links) > 0 {
		r.undirected = all(links, func(l link) bool { return r.twoWay(l.twoWay) })
	}
	for _, l := range links {
		if r.addEdge(l.edge); r.twoWay(l.twoWay) && !r.undirected {
			l.from, l.to = l.to, l.from
			r.addEdge(l.edge)
		}
	}
}

func (b *extremes) note(w weighing) {
	if w.Places > b.finest.Places {
		b.finest = w
	}
	if sizeOf(w.Number) > sizeOf(b.heaviest.Number) {
		b.heaviest = w
	}
}

func sizeOf(n decimal.Number) float64 {
	if n.Places == 0 {
		return float64(n.Digits)
	}
	return float64(n.Digits) / math.Pow10(n.Places)
}

// finish numbers the nodes, puts the weights in one unit, and sorts the edges by node.
func (r *reader) finish() *Graph {
	r.settleWeights()
	if r.edges > mostEdges {
		halt.With(errors.New("it has more than two billion edges"))
	}
	r.noteCaseTwins()
	g := &Graph{
		Declared: r.declared, Undirected: r.undirected, Weighted: r.Weighted, Places: r.finest.Places,
		budget: r.budget, labels: r.labels, workers: 1, doubts: r.doubts,
	}
	if r.edges > chunkEdges {
		g.workers = control.Cores(r.Workers)
	}
	numbers := r.numberNodes()
	r.names.places = *numbers
	g.Names = r.names
	halt.Share(g.workers, len(r.chunks), func(_, i int) bool {
		c := r.chunks[i]
		for at := 0; at < len(c.ends); at += 2 {
			from, to := numbers.node(c.ends[at]), numbers.node(c.ends[at+1])
			if r.Reverse {
				from, to = to, from
			}
			c.ends[at], c.ends[at+1] = from, to
		}
		r.rescale(c, g.Places)
		return true
	})
	g.Out = g.gather(r.chunks, r.edges, r.Label != "")
	for _, c := range r.chunks {
		memory.Free(r.budget, c.ends)
		memory.Free(r.budget, c.weights)
		memory.Free(r.budget, c.places)
		memory.Free(r.budget, c.labels)
	}
	r.chunks = nil
	return g
}

func (r *reader) numberNodes() *numbering {
	n := &numbering{words: memory.Make[numberWord](r.budget, len(r.used))}
	for i, used := range r.used {
		n.words[i] = numberWord{used, n.count}
		n.count += uint32(bits.OnesCount32(used))
		for ; used != 0; used &= used - 1 {
			r.names.numbers = memory.Append(r.budget, r.names.numbers, uint32(32*i+bits.TrailingZeros32(used)))
		}
	}
	return n
}

func (r *reader) rescale(c *chunk, places int) {
	for i := 0; places > 0 && i < len(c.weights); i++ {
		var fits bool
		if c.weights[i], fits = (decimal.Number{Digits: c.weights[i], Places: int(c.places[i])}).Units(places); !fits {
			r.fail(r.heaviest.line, "the weight %v cannot be added exactly to %v in 63 bits; {decimals} N rounds every weight to N places",
				r.heaviest.Number, r.finest.Number)
		}
	}
}
