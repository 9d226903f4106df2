package graphfile

// JSON that has the look of edges or of lists of neighbours, but holds something else.

import (
	"slices"
	"strconv"
	"strings"
)

// refuseArrays refuses an array of arrays that is as likely to have one for each node as for each edge.
func (j *jsonReader) refuseArrays(arrays []member) {
	if j.Columns != nil || len(arrays) > sampleRows || !all(arrays, func(m member) bool { return m.is('[') }) {
		return
	}
	rows := make([]row, len(arrays))
	for i, array := range arrays {
		for cell := range array.each {
			rows[i].fields = append(rows[i].fields, cell.text())
		}
	}
	const orEdges = "; if each array is an edge, say {columns} 1,2"
	switch {
	case isSquare(rows, 0):
		j.fail(0, "it looks like a matrix, which is read only as rows of text under {format} matrix"+orEdges)
	case listsByPosition(rows, 0) || listsByPosition(rows, 1):
		j.fail(0, `each array could list the neighbours of the node at its position; write those as {"0": [1, 2]}`+orEdges)
	}
}

// listsByPosition reports whether rows, numbered from first, name only each other, and always in both directions.
func listsByPosition(rows []row, first int) bool {
	byNode := map[string][]string{}
	for i, w := range rows {
		byNode[strconv.Itoa(first+i)] = w.fields
	}
	return isMutual(byNode) && all(rows, func(w row) bool {
		return distinct(w.fields) && all(w.fields, func(name string) bool { return byNode[name] != nil })
	})
}

func (j *jsonReader) refuseTables(lists []member) {
	const writeLinks = `give "nodes" and "links", an array of edges, or a list of neighbours for each node`
	switch {
	case j.isMatrix(lists):
		j.fail(0, "it looks like a matrix, where 0 may be no edge or a free one; leave out the diagonal, and all that is no edge")
	case len(lists) == 0 || slices.ContainsFunc(lists, j.leadsToListed):
	case namesEnds(lists) && len(lists[0].members()) > 1, len(lists) > 1 && namesEnds(lists[0].members()) && namesEnds(lists[1].members()):
		j.fail(0, "it looks like a table of edges by column or by row number; "+writeLinks)
	case slices.ContainsFunc(lists, holdsPairsOfNames), slices.ContainsFunc(lists, isListOfNodes) && slices.ContainsFunc(lists, holdsArrays):
		j.fail(0, "its keys look like the parts of a graph or a table, not like nodes; "+writeLinks)
	}
}

// isMatrix reports whether each node has a number for every node, and some are 0 off the diagonal.
func (j *jsonReader) isMatrix(lists []member) (hasZero bool) {
	for _, list := range lists {
		cells := list.members()
		if !list.is('{') || len(cells) != len(lists) || !all(cells, member.isNumber) {
			return false
		}
		for _, cell := range cells {
			if !j.listed[cell.key] {
				return false
			}
			value, _ := numberValue(cell.text())
			hasZero = hasZero || value == "0" && cell.key != list.key
		}
	}
	return hasZero
}

func (j *jsonReader) leadsToListed(list member) bool {
	for neighbour := range list.each {
		if name, _ := neighbourParts(neighbour); list.is('[') && j.listed[name.text()] || list.is('{') && j.listed[neighbour.key] {
			return true
		}
	}
	return false
}

func namesEnds(fields []member) bool {
	var keys row
	for _, field := range fields {
		keys.fields = append(keys.fields, field.key)
	}
	_, _, named := keys.usualEnds()
	return named
}

func holdsArrays(list member) bool { return list.is('[') && list.first().is('[') }

// holdsPairsOfNames reports whether a list has a name where [neighbour, weight] has its weight.
func holdsPairsOfNames(list member) bool {
	_, weight := neighbourParts(list.first())
	return holdsArrays(list) && weight.is('"') && !isNumber(weight.text())
}

func isListOfNodes(list member) bool {
	return list.is('[') && !holdsArrays(list) && slices.Contains(strings.Fields("nodes vertices v labels columns"), bare(list.key))
}
