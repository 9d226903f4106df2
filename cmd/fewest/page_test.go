package main

import (
	"fmt"
	"net/url"
	"testing"
)

type scene struct {
	name string
	play func(*visit)
}

// The scenes of a visit share one load of the page, which takes longer than most of them do. Each can also run alone.
var visits = [][]scene{
	{{"address", keepsPuzzleInAddress}, {"target", showsTargetInEveryView}, {"parameters", sharesParameters}, {"game", keepsGame}, {"second tab", followsSecondTab}},
	{
		{"lock", playsLockToTheEnd}, {"lockbox", keepsFastInputInOrder}, {"safe", warnsOfLostPosition}, {"tiles", slidesTiles}, {"ladder", climbsLadder},
		{"letters", givesLettersToLadder}, {"menu", leavesMenuForGame}, {"rule files", playsRuleFiles}, {"advice", advisesOnMoves},
	},
	{{"search", stepsThroughSearch}, {"counts", countsAsSolveDoes}, {"symmetry", watchesWithSymmetry}, {"graphs", watchesGraphs}, {"diagrams", drawsSmallSpaces}},
	{
		{"broken rules", mendsRuleFile}, {"files", namesFiles}, {"levels", opensLevels}, {"drafts", keepsText},
		{"hostile text", keepsHostileTextAsText}, {"server trouble", explainsServerTrouble},
	},
	{{"keyboard", worksByKeyboardAlone}},
	{{"phone", fitsPhone}},
}

func TestPage(t *testing.T) {
	if testing.Short() {
		t.Skip("it needs a browser")
	}
	for name := range launchers {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := startBrowser(t, name)
			for _, scenes := range visits {
				p := b.visit(t)
				for _, s := range scenes {
					t.Run(s.name, func(t *testing.T) {
						p.t, b.logged = t, nil
						if s.play(p); b.logged != nil {
							t.Errorf("in the console: %q", b.logged)
						}
					})
				}
			}
		})
	}
}

func showsTargetInEveryView(p *visit) {
	p.open("#play/jugs.star")
	p.sees("#par", "6")
	p.enter("#edit-settings")
	p.sees("#settings .params", "want=4")
	// A mistake leaves the game as it is.
	p.fill(`[name="to"]`, "4"+enter)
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
	p.enter("#audit")
	p.sees("#headline", "Par is 6 moves")
	p.open("#write/jugs.star?to=true")
	p.sees("#summary", "Target true")
	p.sees("#problem", "is not a state")
}

func sharesParameters(p *visit) {
	p.open("#play/pancake.star?set=n=7")
	p.counts(".moves button", 6)
	p.switchTo("write")
	p.fill(`#view [name="set"]`, "n=4")
	p.switchTo("write")
	p.until(element(`#view [name="set"]`) + `.value === "n=4"`)
	p.switchTo("play")
	p.counts(".moves button", 3)
	p.sees("#summary", "n=4")
}

func followsSecondTab(p *visit) {
	p.open("#write/jugs.star")
	p.enter("#solve")
	p.sees("#headline", "Solved: 6 moves")
	p.sees(".bounds", "Par ≥ 6")
	p.sees(".derived", "reverse moves")
	p.inNewTab(func(other *visit) {
		other.open("#write/jugs.star")
		other.focus("#source")
		other.press(down + down + end + left + backspace + "3")
		other.until(editor + `.getLine(2) === 'WANT = param("want", 3)'`)
	})
	p.sees("#stale", "has changed")
	p.press(control + enter)
	p.sees("#headline", "Solved: 1 move")
	p.until(element("#stale") + `.textContent === ""`)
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
	const markup = `<img id=planted src onerror=f>`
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
	p.click("#draw")
	showsAsText(".drawing")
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
