package main

import (
	"encoding/json"
	"os/exec"
	"strconv"
	"strings"
)

var strategies = []string{"bfs", "bidirectional", "astar"}

// watchToEnd waits for so many searches, and shows how they end.
func (p *visit) watchToEnd(searches int) {
	p.t.Helper()
	p.counts(".lane .port", searches)
	p.focus("#scrub")
	p.press(end)
}

func stepsThroughSearch(p *visit) {
	p.open("#watch")
	p.counts(".grid", 3)
	p.click("#step")
	p.sees("#lane-bfs", "8 states on the frontier")
	p.click("#step")
	p.sees("#lane-bfs .expanded", "9")
	p.sees("#lane-bidirectional .expanded", "2")
	p.focus("#scrub")
	p.press(end)
	for _, strategy := range strategies {
		p.sees("#lane-"+strategy+" .message", "Solved: 6 moves")
	}
	p.open("#watch/jugs.star")
	p.sees("#lane-bfs .network", "jug=[3,4]")

	p.run(`window.served = fetch; fetch = (url, init) => url.endsWith("watch") ? Promise.reject() : served(url, init)`)
	p.open("#watch/graph?source=a%20b%202&weighted=true&from=a&to=b")
	p.counts(".again", 3)
	p.run("fetch = served")
	p.enter("#lane-astar .again")
	p.sees("#lane-astar", "frontier")
	p.enter("#lane-bfs .again")
	p.sees("#lane-bfs", "cannot apply")
}

func countsAsSolveDoes(p *visit) {
	for address, command := range map[string]string{
		"lock":                         "lock --to 0202 --avoid 0201,0101,0102,1212,2002",
		"lock?to=55&avoid=45,65,54,56": "lock --to 55 --avoid 45,65,54,56",
	} {
		p.open("#watch/" + address)
		p.watchToEnd(3)
		for _, strategy := range strategies {
			var solution struct{ Stats struct{ Expanded int } }
			out, _ := exec.Command("fewest", strings.Fields("solve --json --strategy "+strategy+" "+command)...).Output() // "impossible" exits with 1
			p.must(json.Unmarshal(out, &solution))
			p.sees("#lane-"+strategy+" .expanded", strconv.Itoa(solution.Stats.Expanded))
		}
	}
}

func watchesWithSymmetry(p *visit) {
	p.open("#watch/klotski.star")
	p.watchToEnd(2)
	p.sees("#lane-bfs .idea", "Symmetric states count as one")
	p.sees("#lane-bfs .message", "Solved: 116 moves")
	p.focus("#lane-bfs .bar")
	p.press(right)
	p.sees("#lane-bfs .note", "Step 2:")
}

func watchesGraphs(p *visit) {
	p.open("#watch/graph")
	p.watchToEnd(3)
	p.sees("#lane-bidirectional .route", "A → B → E → H → J → K")
	p.until(element("#lane-bidirectional .expanded") + ".textContent <= 13")

	// The short way to z is through the dead end.
	p.open("#watch/graph?edges=a,x%20x,z%20a,b%20b,c%20c,z&from=a&to=z&avoid=x")
	p.watchToEnd(3)
	p.sees("#lane-bfs .route", "a → b → c → z")
	p.run(`window.rows = Object.fromEntries([...document.querySelectorAll("#lane-bfs .node")]
		.map((node) => [node.querySelector("text").textContent, node.getBoundingClientRect().bottom])); true`)
	p.until("rows.a < rows.b && rows.b < rows.c && rows.c < rows.z")
}

func drawsSmallSpaces(p *visit) {
	p.open("#play/graph?source=a%20b%202%0Ab%20a_very_long_name_indeed%203&from=a&to=a_very_long_name_indeed&weighted=true")
	p.sees(".network", "…")
	p.point(`.node[aria-label="a"]`)
	p.sees(".note", "a → b (2)")
	p.enter(`.node[aria-label="b"]`)
	p.sees(".note", "b → a_very_long_name_indeed (3)")
	p.sees("#spent", "2")
	p.press(tab + enter)
	p.sees("#status", "Solved: cost 5")

	const width = `document.querySelector(".grid").getBoundingClientRect().width`
	p.open("#watch/lock?to=123")
	p.counts(".grid", 3)
	p.focus("#lane-bfs .grid")
	p.run("window.fitted = " + width)
	p.press(right + "+")
	p.sees(".note", "001")
	p.until(width + " > fitted * 1.4")
	p.run("window.scrolled = " + element(".port") + ".scrollLeft")
	p.dragLeft(".port")
	p.until(element(".port") + ".scrollLeft > scrolled")
	p.press("0")
	p.until(width + " === fitted")
}
