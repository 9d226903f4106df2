package judge

import (
	"encoding/json"
	"strings"

	"github.com/fewest/fewest/internal/puzzle"
)

// A Case is a judge's case, ready to solve.
type Case struct {
	*puzzle.Instance

	kind  string
	query puzzle.Query
	flag  string // the kind's setting for list
	list  []puzzle.Item
	edges [][2]string
}

func (c Case) pose(loaded puzzle.Puzzle) (ready Case, err error) {
	c.Instance, err = loaded.Pose(c.query)
	return c, err
}

// Settings returns the case as a kind of puzzle and its flags. A graph that --edges cannot spell is the text of a file.
func (c Case) Settings() (kind string, settings map[string]string, file string) {
	settings = map[string]string{}
	if c.query.From != nil {
		settings["from"] = c.query.From.Text
	}
	for flag, items := range map[string][]puzzle.Item{"to": c.query.To, "avoid": c.query.Avoid, c.flag: c.list} {
		if len(items) > 0 || flag == c.flag && flag != "" {
			settings[flag] = spellList(items)
		}
	}
	var pairs []string
	for _, edge := range c.edges {
		if !isPlain(edge[0]) || !isPlain(edge[1]) {
			return c.kind, settings, asJSON(c.edges)
		}
		pairs = append(pairs, edge[0]+","+edge[1])
	}
	if c.kind == "graph" {
		settings["edges"] = strings.Join(pairs, " ")
	}
	return c.kind, settings, ""
}

func isPlain(state string) bool {
	return state != "" && !strings.ContainsAny(state, " \t\r\n,;|@#[]{}()\"'`>")
}

func spellList(items []puzzle.Item) string {
	states, plain := []string{}, len(items) > 0
	for _, item := range items {
		states, plain = append(states, item.Text), plain && isPlain(item.Text)
	}
	if plain {
		return strings.Join(states, ",")
	}
	return asJSON(states)
}

func asJSON(value any) string {
	encoded, _ := json.Marshal(value) // text and numbers always encode
	return string(encoded)
}
