package main

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestPage(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	tests := map[string]func(*visit){
		"lock": playsLockToTheEnd, "fast input": keepsFastInputInOrder, "lost position": warnsOfLostPosition,
		"tiles": slidesTiles, "ladder": climbsLadder, "repeated flag": hasEveryButton,
		"solution": showsSolution, "search": stepsThroughSearch, "broken rules": mendsRuleFile, "drafts": keepsText,
		"address": keepsPuzzleInAddress, "hostile text": keepsHostileTextAsText, "server trouble": explainsServerTrouble,
		"one puzzle": keepsOnePuzzle, "game": keepsGame, "letters": givesLettersToLadder, "menu": leavesMenuForGame,
		"true search": showsTrueSearch, "diagrams": drawsSmallSpaces, "advice": advisesOnMoves, "files": namesFiles, "levels": opensLevels,
	}
	for name := range launchers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := startBrowser(t, name)
			for name, test := range tests {
				t.Run(name, func(t *testing.T) { test(b.visit(t)) })
			}
		})
	}
}

func playsLockToTheEnd(p *visit) {
	p.open("")
	p.sees("#par", "6")
	p.click(`[aria-label="wheel 2 up"]`)
	p.click(`[aria-label="wheel 4 up"]`)
	p.sees("#status", "Jammed: 0101 is a dead end")
	p.click("#undo")
	p.sees("#spent", "0")
	p.click("#hint")
	p.sees("#status", "6 moves to go")
	p.focus(`[aria-label="wheel 1"]`)
	p.press(up + right + up + up + right + right + up + up)
	p.click(`[aria-label="wheel 1 down"]`)
	p.sees("#status", "Solved: 6 moves. That is optimal!")
}

func keepsFastInputInOrder(p *visit) {
	p.open("#play/counter?to=12")
	p.sees("#par", "5")
	// All of these come before the server has answered the first.
	p.run(`for (const key of "1211u122") document.dispatchEvent(new KeyboardEvent("keydown", {key}))`)
	p.sees(".display", "16")
	p.press("r1111112")
	p.sees("#status", "Solved: 7 moves. Not optimal: par is 5 moves.")
}

func slidesTiles(p *visit) {
	p.open("#play/slide?from=1%202%203/0%204%205")
	p.sees("#par", "2")
	p.click(`[aria-label="tile 3"]`)
	p.sees("#status", "Tile 3 is not beside the gap")
	p.click(`[aria-label="tile 4"]`)
	p.until(`document.querySelector('.tray[aria-label="Board 1 2 3/4 0 5"]')`)
	p.press(up)
	p.sees("#status", "No tile can slide up")
	p.press(left)
	p.sees("#status", "Solved: 2 moves. That is optimal!")
	p.open("#play/slide?from=2%201/3%200")
	p.sees("#status", "parity")
	p.until(`document.querySelector('figure .tray[aria-label="Board 1 2/3 0"]')`)
}

func climbsLadder(p *visit) {
	p.open("#play/ladder?from=hit&to=dog&words=hot,dot,dog")
	p.sees("#par", "3")
	p.click(".moves button")
	p.sees(".rungs li:last-child", "hot")
	p.focus("#next-rung")
	p.press("dog" + enter)
	p.sees("#status", "changes 2 letters of hot")
	p.press("DOT" + enter + "dog" + enter)
	p.sees("#status", "Solved: 3 moves. That is optimal!")
	p.open("#play/ladder?from=hit&to=cog&words=hot")
	p.sees("#status", "is not in the word list")
	p.sees("h1", "Reach cog")
}

func hasEveryButton(p *visit) {
	p.open("#play/counter?ops=+1&ops=*3&to=3")
	p.sees("#par", "2")
	p.press("12")
	p.sees("#status", "Solved: 2 moves")
}

func warnsOfLostPosition(p *visit) {
	p.open("#play/graph?edges=a,b%20a,c%20c,d&from=a&to=d")
	p.click(`.node[aria-label="b"]`)
	p.sees("#status", "This position cannot be won")
	p.until(`document.activeElement.matches('[aria-label="b"]')`)
}

func showsSolution(p *visit) {
	p.open("#play/jugs.star?set=want%3D3")
	p.sees("#par", "1")
	p.click("#solution")
	p.sees("#status", "That is an optimal solution: 1 move.")
	p.sees(".picture", "A [~~~]")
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
	for _, strategy := range []string{"bfs", "bidirectional", "astar"} {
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

func mendsRuleFile(p *visit) {
	p.open("#write/lock.star")
	p.write("state(n = range(9))\nstart(n = 0)\ngoal(n = 3)\ndef add(s):")
	p.press(enter)
	p.paste("s.n += one")
	p.press(enter)
	p.press(shift + tab)
	p.paste(`move("add", add)`)
	p.press(control + enter)
	p.sees("#headline", "lock.star:5")
	p.sees("#problem", "Line 5 undefined: one")
	p.sees(".editor .cause", "undefined: one")
	p.click("#problem button")
	p.press(strings.Repeat(backspace, len("one")) + "1")
	p.press(control + enter)
	p.sees("#headline", "Solved: 3 moves")
	p.until(`document.querySelector("#problem").textContent === ""`)
	p.press(escape + tab)
	p.until(`document.activeElement.name === "set"`)
	p.click("#draw")
	p.until(`document.querySelector(".drawing").naturalWidth > 0`)
}

func keepsText(p *visit) {
	const isKept = editor + `.getValue() === "# mine"`
	p.open("#write/river.star")
	p.write("# mine")
	p.reload()
	p.until(isKept)

	// Neither another example nor a file of the same name takes its place.
	p.open("#write/hanoi.star")
	p.until(editor + `.getValue().includes("Hanoi")`)
	file := filepath.Join(p.t.TempDir(), "river.star")
	write(p.t, file, "# from a file")
	p.upload("#open-file", file)
	p.until(editor + `.getValue() === "# from a file"`)
	p.open("#write/river.star")
	p.until(isKept)
	p.open("#play/river.star")
	p.sees("#summary", "as in the gallery")
	p.open("#write")
	p.until(isKept)

	// All that the first release stored.
	p.run(`localStorage.setItem("fewest.draft.old.star", "# old")`)
	p.run(`localStorage.setItem("fewest.open", "old.star"); localStorage.removeItem("fewest.puzzle")`)
	p.open("#write")
	p.until(editor + `.getValue() === "# old"`)
}

func keepsPuzzleInAddress(p *visit) {
	p.open("#play/lock?to=0003")
	p.sees("#par", "3")
	p.click("#edit-settings")
	p.focus(`[name="case"]`)
	p.paste(`beginWord = "hit", endWord = "cog", wordList = ["hot","dot","dog","cog"]`)
	p.click("#case-form button")
	p.sees("h1", "Reach cog")
	p.click("#edit-settings")
	p.focus(`[name="avoid"]`)
	p.press("dot" + enter)
	p.sees("#status", "This puzzle cannot be won")
	p.reload()
	p.sees(".dead-ends", "dot")
	p.run("history.go(-2)")
	p.sees("h1", "Reach 0003")
	p.run("history.forward()")
	p.sees("#par", "4")
	p.open("#play/lock?to=%E0%A4")
	p.sees("#trouble", "malformed")
	p.open("#play/lock?to=12x")
	p.sees("#trouble", "12x")
}

func keepsHostileTextAsText(p *visit) {
	const markup = `<img id=planted src=x onerror=alert(1)>`
	showsAsText := func(selector string) {
		p.t.Helper()
		p.sees(selector, markup)
		p.until(`!document.querySelector("#planted")`)
	}
	p.open("#play/" + url.PathEscape(markup))
	showsAsText("#trouble")
	p.open("#watch/graph?from=a&to=" + url.PathEscape(markup) + "&source=" + url.PathEscape(fmt.Sprintf(`{"a": [%q]}`, markup)))
	showsAsText("#summary")
	showsAsText(".network")
	p.open("#write/pegs.star")
	p.write(fmt.Sprintf("# %s\nM = %[1]q\nprint(M)\nstate(on = bool)\nstart(on = False)\ngoal(on = True)\n"+
		"def flip(s):\n    s.on = True\nmove(M, flip)\nshow(lambda s: M)\n", markup))
	p.click("#audit")
	showsAsText(".steps")
	showsAsText(".notices")
	p.click("#play-this")
	showsAsText(".picture")
	showsAsText(".moves")
	p.click(".moves button")
	p.sees("#status", "optimal")
}

func explainsServerTrouble(p *visit) {
	p.open("#write/cube.star")
	p.until("(" + editor + `.replaceRange("#".repeat(1024).concat("\n").repeat(1100), {line: 0, ch: 0}), true)`)
	p.click("#solve")
	p.sees("#headline", "too large")
	p.open("#play/lock")
	p.sees("#par", "6")
	p.stopServer()
	p.click(`[aria-label="wheel 1 up"]`)
	p.sees("#status", "The server does not answer")
}

func keepsOnePuzzle(p *visit) {
	p.open("#play/pancake.star?set=n=7")
	p.sees("#summary", "n=7")
	p.switchTo("write")
	p.fill(`#view [name="set"]`, "n=4")
	p.switchTo("write")
	p.switchTo("play")
	p.counts(".moves button", 3)
	p.sees("#summary", "n=4")

	// A mistake leaves the game as it is, and a target is seen wherever it applies.
	p.open("#play/jugs.star")
	p.sees("#par", "6")
	p.enter("#edit-settings")
	p.sees("#settings .params", "want=4")
	p.fill(`[name="to"]`, "jug=[9,9]"+enter)
	p.sees(`#settings-form [role="alert"]`, "“Target”")
	p.sees("#par", "6")
	p.fill(`[name="to"]`, "jug=[3,0]"+enter)
	p.sees("#par", "1")
	p.switchTo("write")
	p.enter("#audit")
	p.sees("#headline", "Par is 1 move")
	p.sees("#summary", "Target jug=[3,0]")
	p.enter(`[aria-label="Clear Target"]`)
	p.sees("#stale", "has changed")
	p.enter("#solve")
	p.sees("#headline", "Solved: 6 moves")
	p.sees(".bounds", "Par ≥ 6")
	p.sees(".derived", "reverse moves")

	// A frame is another document of the same origin, as a second tab is, and far quicker to make.
	p.run(`document.body.appendChild(document.createElement("iframe")).contentWindow.localStorage
		.setItem("fewest.draft.jugs.star", ` + editor + `.getValue().replace('"want", 4', '"want", 3'))`)
	p.sees("#stale", "has changed")
	p.press(control + enter)
	p.sees("#headline", "Solved: 1 move")
	p.until(`document.querySelector("#stale").textContent === ""`)
}

func keepsGame(p *visit) {
	p.open("#play/counter?to=12")
	p.sees("#par", "5")
	p.press("112")
	p.sees(".display", "4")
	p.switchTo("watch")
	p.sees("#lane-bfs", "frontier")
	p.switchTo("play")
	p.sees(".display", "4")
	p.reload()
	p.sees("#spent", "3")
	p.press("r")
	p.sees("#spent", "0")
	p.press("u")
	p.sees(".display", "4")

	for range 2 {
		p.enter("#edit-settings")
		p.focus(`[name="case"]`)
		p.paste(`deadends = ["8888"], target = "0009"`)
		p.enter("#case-form button")
		p.sees("#status", "Your move")
		p.press(up)
		p.sees("#spent", "1")
	}
}

func givesLettersToLadder(p *visit) {
	p.open("#play/ladder?from=cold&to=ward&words=cord,card,ward,sold")
	p.sees("#par", "3")
	p.click(".moves button")
	p.sees("#spent", "1")
	p.click("#hint")
	p.press("ward" + enter)
	p.sees("#status", "“ward” changes")
	p.press(alt + "u")
	p.sees("#spent", "0")
	p.enter("#hint")
	p.press("sold" + enter)
	p.sees("#status", "cannot be won")
	p.sees(".rungs li:last-child", "sold")
	for typed, why := range map[string]string{"so": "has 2 letters", "sold": "already", "solx": "not a listed word"} {
		p.press(typed + enter)
		p.sees("#status", why)
	}
}

func leavesMenuForGame(p *visit) {
	p.open("#play/lock")
	p.until(`document.querySelector("#rule-files optgroup")`)
	p.focus("#rule-files")
	p.press("c")
	p.sees("h1", "crates")
	p.until(`/^\d/.test(document.querySelector("#par").textContent)`)
	p.press("h")
	p.sees("#status", "Hint")
	p.press(strings.Repeat(up, 4))
	p.sees("#status", "“up” is not a move from here: ")
	p.sees("h1", "crates")
}

func showsTrueSearch(p *visit) {
	for _, c := range []struct{ address, command string }{
		{"lock", "lock --to 0202 --avoid 0201,0101,0102,1212,2002"},
		{"lock?to=55&avoid=45,65,54,56", "lock --to 55 --avoid 45,65,54,56"},
	} {
		p.open("#watch/" + c.address)
		p.sees("#summary", strings.Fields(c.command)[2])
		p.counts(".lane .port", 3)
		p.focus("#scrub")
		p.press(end)
		for _, strategy := range []string{"bfs", "bidirectional", "astar"} {
			var solution struct{ Stats struct{ Expanded int } }
			out, _ := exec.Command("fewest", strings.Fields("solve --json --strategy "+strategy+" "+c.command)...).Output() // "impossible" exits with 1
			if err := json.Unmarshal(out, &solution); err != nil {
				p.t.Fatal(err)
			}
			p.sees("#lane-"+strategy+" .expanded", strconv.Itoa(solution.Stats.Expanded))
		}
	}

	p.open("#watch/klotski.star")
	p.sees("#lane-bfs .idea", "Symmetric states count as one")
	p.focus("#scrub")
	p.press(end)
	p.sees("#lane-bfs .message", "Solved")

	p.open("#watch/graph")
	p.counts(".network", 3)
	p.focus("#scrub")
	p.press(end)
	p.sees("#lane-bidirectional .route", "A → ")
	p.until(`Number(document.querySelector("#lane-bidirectional .expanded").textContent) <= 13`)

	// The short way to z is through the dead end.
	p.open("#watch/graph?edges=a,x%20x,z%20a,b%20b,c%20c,z&from=a&to=z&avoid=x")
	p.until(`[...document.querySelectorAll("#lane-bfs .node")].map((n) => n.querySelector("text").textContent + n.transform.baseVal[0].matrix.f)
		.filter((n) => /^[cz]/.test(n)).map((n) => Number(n.slice(1))).reduce((c, z) => c < z)`)
}

func drawsSmallSpaces(p *visit) {
	p.open("#play/graph?source=a%20b%202%0Ab%20a_very_long_name_indeed%203&from=a&to=a_very_long_name_indeed&weighted=true")
	p.sees(".network", "…")
	p.enter(`.node[aria-label="b"]`)
	p.sees(".note", "b → a_very_long_name_indeed (3)")
	p.sees("#spent", "2")
	p.press(tab + enter)
	p.sees("#status", "Solved: cost 5")

	const width = `document.querySelector(".grid").getBoundingClientRect().width`
	p.open("#watch/lock?to=123")
	p.focus("#lane-bfs .grid")
	p.run("window.fitted = " + width)
	p.press(right + "+")
	p.sees(".note", "001")
	p.until(width + " > fitted * 1.4")
	p.press("0")
	p.until(width + " === fitted")
}

func advisesOnMoves(p *visit) {
	const places = `[...document.querySelectorAll(".moves button")].map((b) => b.offsetLeft + "," + b.offsetTop).join()`
	p.open("#play/jugs.star")
	p.focus("#grades")
	p.press(" ")
	p.sees(`.moves [data-grade="best"]`, "fill B")
	p.sees(`.moves [data-grade="worse"]`, "fill A")
	p.press(" ")
	p.run("window.places = " + places)
	p.enter(".moves button")
	p.sees("#spent", "1")
	p.until("places === " + places)
	p.press(enter)
	p.sees("#status", "changes nothing")

	p.open("#play/lock?to=55&avoid=10,11,12,13,14,15,16,17,18,19,20,21,22")
	p.enter(".many summary")
	p.until(`document.querySelector(".dead-ends code:last-child").checkVisibility()`)

	p.open("#play/lightsout.star?set=n=2")
	p.sees("#par", "4")
	p.focus(".cells button")
	p.press(enter + right + enter + down + enter + left + enter)
	p.sees("#status", "Solved: 4 moves")

	p.open("#play/ballsort.star?set=" + url.PathEscape(`tubes=["RG", "GR", ".."]`))
	p.sees("#par", "3")
	p.focus("#speed")
	p.press(end + "s")
	p.sees("#status", "That is an optimal solution: 3 moves")
}

func namesFiles(p *visit) {
	p.open("#write/lock")
	p.enter("#to-editor")
	p.enter("#new")
	p.sees("#summary", "untitled.star")
	p.enter("#rename")
	p.press("jugs" + enter)
	p.sees("#view", "There is already a jugs.star")
	p.fill("#new-name", "mine"+enter)
	p.sees("#summary", "mine.star")
	p.until(`!document.querySelector("#file").textContent.includes("untitled")`)
	p.sees(".editor .cm-builtin", "param")
	p.write("")
	p.press("revers")
	p.sees(".CodeMirror-hints", "reversible")
	p.press(tab)
	p.until(editor + `.getValue() === "reversible"`)
}

func opensLevels(p *visit) {
	p.open("#write/crates.star")
	p.enter("#pack summary")
	p.fill("#pack-name", "level")
	p.focus("#pack-values")
	p.paste("; Short\n#####\n#@$.#\n#####\n\n; Long\n######\n#@$ .#\n######\n")
	p.press(tab + enter)
	p.sees("#headline", "2 levels")
	p.enter(".pack th:nth-child(2) button")
	p.press(enter)
	p.sees(".pack tbody a", "Long")
	p.enter(".pack tbody a")
	p.sees("#par", "2")
	p.press(right + right)
	p.sees(".picture", "#  @*#")

	p.open("#write/lock")
	p.enter("#generate summary")
	p.fill("#expect", "length=3")
	p.enter("#generate button")
	p.enter(".crop a")
	p.sees("#par", "3")
}
