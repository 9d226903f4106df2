package ir

import (
	"fmt"
	"strings"
)

// String returns how other nodes refer to n.
func (n *Node) String() string {
	if n.Op == Const {
		return fmt.Sprint(n.Value)
	}
	return fmt.Sprint("v", n.ID)
}

// A Listing shows nodes as text, each once, with its range.
type Listing struct {
	strings.Builder
	shown map[*Node]bool
}

// Add lists whatever n needs that is not yet listed, and then gives n a name.
func (l *Listing) Add(name string, n *Node) {
	if l.shown == nil {
		l.shown = map[*Node]bool{}
	}
	l.node(n)
	fmt.Fprintf(l, "%s: %v\n", name, n)
}

func (l *Listing) node(n *Node) {
	if n.Op == Const || l.shown[n] {
		return
	}
	l.shown[n] = true
	name, details := any(n.Op), []any(nil)
	for _, arg := range n.Operands() {
		l.node(arg)
		details = append(details, arg)
	}
	switch n.Op {
	case Input:
		name, details = "input", append(details, n.Value)
	case MulAdd:
		name = "muladd"
	case Lookup:
		details = append(details, n.Table)
	}
	line := fmt.Sprintf("%v = %v %s", n, name, strings.TrimSpace(fmt.Sprintln(details...)))
	fmt.Fprintf(l, "  %-36s %d..%d\n", line, n.Lo, n.Hi)
}
