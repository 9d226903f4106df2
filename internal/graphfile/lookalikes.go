package graphfile

// Formats that are not read, but whose lines would pass for edges.

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fewest/fewest/internal/base/lazy"
)

const exportIt = "export it as GraphML or CSV, or say {format} edges or csv if each row is an edge"

func (r *reader) refuseLookalikes() {
	lines := slices.DeleteFunc(r.firstLines(), func(line string) bool { return line == "" })
	rows := r.sample(spaces)
	begins := func(pattern string) bool {
		return slices.ContainsFunc(lines[:min(len(lines), mostTitleRows)], lazy.Regexp(pattern).MatchString)
	}
	switch {
	case hasBorders(lines):
		r.fail(0, "it is a table drawn with borders, as a database prints one; keep only its header and rows, or export it as CSV")
	case isMaze(lines):
		r.fail(0, "it looks like a maze, which is no list of edges; describe its moves in a rule file")
	case begins(`(?i)^(?:node|edge)def>`):
		r.fail(0, "it looks like GDF; export it as GraphML or CSV")
	case begins("^\\s*(?:```mermaid|flowchart$|(?:flowchart|graph) +(?:T[BD]|BT|LR|RL) *(?:;|$)|(?:state|class|sequence|er)Diagram)"):
		r.fail(0, "it looks like Mermaid; keep only its arrows, as a --> b, with no shapes or labels")
	case begins(`^@startuml`):
		r.fail(0, "it looks like PlantUML; keep only its arrows, as a --> b, with no labels")
	case r.Columns != nil:
	case r.isTGF(lines, rows):
		r.fail(0, "it looks like TGF; "+exportIt)
	case isLGL(lines, rows):
		r.fail(0, "it looks like LGL; "+exportIt)
	case isMultiline(rows):
		r.fail(0, "it looks like networkx's multiline adjacency list; "+exportIt)
	case r.Header == nil && r.isMETIS(rows):
		r.fail(rows[0].line, "it looks like METIS, where a row lists one node's neighbours; export it as CSV, or say {header} if a count is followed by edges")
	case r.hasTuples():
		r.fail(r.sample(wholeLines)[0].line, "it holds tuples, whose commas could part the columns; put quotes around each node that is a tuple, or a tab between the two")
	}
}

func (r *reader) hasTuples() bool {
	// The row's first comma is within brackets: (0,0) (0,1), edge(a,b) or a [b, c].
	tuple := lazy.Regexp(`^(?:\([^()]*|[^,:"\t;|]*[(\[{][^:"()\[\]{}]*),[^\t;|]*$`)
	return most(r.sample(wholeLines), func(w row) bool { return tuple.MatchString(w.at(0)) }) && !r.hasArrows()
}

// hasBorders reports whether names between bars have ---+--- under them.
func hasBorders(lines []string) bool {
	const name = `[^|\n]*[\pL\pN][^|\n]*`
	top := strings.Join(lines[:min(len(lines), mostTitleRows)], "\n")
	return strings.Contains(top, "-+-") && lazy.Regexp(`(?m)^\|?`+name+`(?:\|`+name+`)+\|?\n\+?-{3,}(?:\+-{3,})+\+?$`).MatchString(top)
}

// isMultiline reports whether a node and its degree are followed by a neighbour and its attributes.
func isMultiline(rows []row) bool {
	at := slices.IndexFunc(rows, func(w row) bool { return len(w.fields) != 2 || !isWhole(w.at(1)) })
	return at > 0 && (rows[at].at(1) == "{}" || strings.HasPrefix(rows[at].at(1), "{'"))
}

// isMaze reports whether some lines are mostly walls and floor.
func isMaze(lines []string) bool {
	var symbols, letters int
	for _, line := range lines {
		before := symbols
		for _, c := range line {
			if strings.ContainsRune("#.*+-|_█", c) {
				symbols++
			} else if c != ' ' && c != ',' {
				letters++
			}
		}
		if symbols == before {
			return false
		}
	}
	return len(lines) > 1 && symbols >= 2*letters && most(lines, func(line string) bool {
		return len([]rune(line)) == len([]rune(lines[0])) && !strings.Contains(line, ">")
	})
}

// isTGF reports whether a lone # parts a list of nodes from edges between them.
func (r *reader) isTGF(lines []string, rows []row) bool {
	at := slices.Index(lines, "#")
	if at < 1 || at >= len(rows) || slices.ContainsFunc(lines[:at], func(line string) bool { return isComment([]byte(line)) }) {
		return false
	}
	ids := valuesIn(rows[:at], 0)
	return distinct(ids) && all(rows[at:], func(w row) bool { return slices.Contains(ids, w.at(0)) && slices.Contains(ids, w.at(1)) })
}

// watchForTGF returns a test for the lone # of a file whose first rows could all be its list of nodes.
func (r *reader) watchForTGF() func(comment) bool {
	possible := r.Format == "" && r.Columns == nil
	return func(c comment) bool {
		first := possible
		possible = false
		return first && string(c.text) == "#" && c.line >= sampleRows && distinct(valuesIn(r.sample(spaces), 0)) && r.guessSeparator() == spaces
	}
}

// isLGL reports whether each comment names a node, above rows of one neighbour and perhaps a weight.
func isLGL(lines []string, rows []row) bool {
	var heads []string
	for _, line := range lines {
		if words := strings.Fields(line); isComment([]byte(line)) && (len(words) != 2 || words[0] != "#") {
			return false
		} else if line[0] == '#' {
			heads = append(heads, words[1])
		}
	}
	neighbours, weights := valuesIn(rows, 0), valuesIn(rows, 1)
	if len(heads) == 0 || lines[0][0] != '#' || len(rows) == 0 || valuesIn(rows, 2) != nil || !all(weights, isNumber) || strings.ContainsAny(strings.Join(neighbours, ""), ",;|") {
		return false
	}
	return len(weights) < len(rows) && len(heads) > 1 || len(heads) > 1 && overlap(heads, neighbours) || !all(weights, isWhole) && !overlap(neighbours, weights)
}

// isMETIS reports whether "NODES EDGES" is followed by a row for each node.
func (r *reader) isMETIS(rows []row) bool {
	if len(rows) < 3 || len(rows[0].fields) < 2 || len(rows[0].fields) > 4 || !all(rows, func(w row) bool { return all(w.fields, isWhole) }) {
		return false
	}
	sizes, lists := make([]int, 3), rows[1:]
	for i := range sizes {
		sizes[i], _ = strconv.Atoi(rows[0].at(i))
	}
	// A node with no neighbours has an empty line.
	if r.sampled(rows) && (len(lists) > sizes[0] || lists[len(lists)-1].line-rows[0].line < sizes[0]-1) || !r.sampled(rows) && sizes[0] < len(lists) {
		return false
	}
	entries, byNode := 0, map[string][]string{}
	for _, w := range lists {
		entries, byNode[strconv.Itoa(w.line-rows[0].line)] = entries+len(w.fields), w.fields
	}
	ragged := !all(lists, func(w row) bool { return len(w.fields) == len(lists[0].fields) })
	if format := rows[0].at(2); sizes[2] > 0 { // it says that the rows have weights too
		return len(format) <= 3 && strings.Trim(format, "01") == "" && sizes[0] > 2 && (ragged || len(lists[0].fields) > len(rows[0].fields))
	}
	return len(rows[0].fields) < 4 && (entries == 2*sizes[1] || !r.sampled(rows)) && (ragged || isMutual(byNode))
}

// isMutual reports whether some nodes list each other, and none lists one that does not list it.
func isMutual(neighbours map[string][]string) (found bool) {
	for node, listed := range neighbours {
		for _, other := range listed {
			back, known := neighbours[other]
			if other == node || known && !slices.Contains(back, node) {
				return false
			}
			found = found || known
		}
	}
	return found
}
