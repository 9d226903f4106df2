package puzzle

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fewest/fewest/internal/base/lazy"
)

// What may part the steps on one line, the least likely to be inside a step first.
var separators = []string{"-->", "->", "=>", "→", " > ", " - ", ";", ", ", ",", "\t", " "}

// A list or a tuple as Python prints it, perhaps with a name.
const pythonList = `(?s)\A(?:\w+\s*[=:]\s*)?(?:\[(.*)\]|\((.*)\)|deque\(\[(.*)\]\))\z`

// splitSteps returns the steps of a solution that is written as one list, or nil if it is not.
// It takes the separator that leaves the largest share of steps that the puzzle knows.
func splitSteps(content string, place *Place, known func(step string) bool) (steps []Item) {
	content, tried := strings.TrimSpace(content), separators
	firstLine, _, several := strings.Cut(content, "\n")
	if known(strings.TrimSpace(firstLine)) {
		return nil
	}
	if inside := lazy.Regexp(pythonList).FindStringSubmatch(content); inside != nil {
		content, tried = inside[1]+inside[2]+inside[3], []string{","}
	} else if several {
		return nil
	}
	best := 0.0
	for _, separator := range tried {
		parts, count := splitOutside(content, separator), 0
		sample := parts[:min(len(parts), sampledSteps)]
		for _, part := range sample {
			if known(part) {
				count++
			}
		}
		if share := float64(count) / float64(max(1, len(sample))); share > best || len(tried) == 1 {
			best, steps = share, make([]Item, len(parts))
			for i, part := range parts {
				steps[i] = Item{part, place}
			}
		}
	}
	return steps
}

// splitChosen returns the steps on a line that could also be one step with many choices, or nil.
func splitChosen(line string, place *Place, isMove func(step string) bool) (steps []Item) {
	for _, separator := range separators {
		if parts := splitOutside(line, separator); len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool { return !isMove(part) }) {
			for _, part := range parts {
				steps = append(steps, Item{part, place})
			}
			return steps
		}
	}
	return nil
}

const sampledSteps = 64

// splitOutside splits s at the separators that are in no brackets or quotes, and takes the quotes off each part.
func splitOutside(s, separator string) (parts []string) {
	var quote byte
	depth, start := 0, 0
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case quote != 0 && c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'' && strings.TrimSpace(s[start:i]) == "": // elsewhere it is a prime, as in R'
			quote = c
		case c == '[' || c == '(' || c == '{':
			depth++
		case c == ']' || c == ')' || c == '}':
			depth--
		case depth <= 0 && strings.HasPrefix(s[i:], separator):
			parts, start = append(parts, unquoted(s[start:i])), i+len(separator)
			i = start - 1
		}
	}
	return slices.DeleteFunc(append(parts, unquoted(s[start:])), func(part string) bool { return part == "" })
}

func unquoted(s string) string {
	s = strings.TrimSpace(s)
	if len(s) < 2 || s[0] != s[len(s)-1] || s[0] != '"' && s[0] != '\'' {
		return s
	}
	var plain strings.Builder
	for rest := s[1 : len(s)-1]; rest != ""; {
		r, _, tail, err := strconv.UnquoteChar(rest, s[0])
		if err != nil {
			return s
		}
		plain.WriteRune(r)
		rest = tail
	}
	return plain.String()
}
