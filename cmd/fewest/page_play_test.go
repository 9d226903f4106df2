package main

import (
	"net/url"
	"strings"
)

const places = `[...document.querySelectorAll(".moves button")].map((b) => b.offsetLeft + "," + b.offsetTop).join()`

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

	// A flag that is given twice.
	p.open("#play/counter?ops=+1&ops=*3&to=3")
	p.sees("#par", "2")
	p.press("12")
	p.sees("#status", "Solved: 2 moves")
}

func warnsOfLostPosition(p *visit) {
	p.open("#play/graph?edges=a,b%20a,c%20c,d&from=a&to=d")
	p.sees("#par", "2")
	p.focus(`.node[aria-label="c"]`)
	p.press(tab)
	p.until(`document.activeElement.matches('[aria-label="d"]')`)
	p.click(`.node[aria-label="b"]`)
	p.sees("#status", "This position cannot be won")
	p.until(`document.activeElement.matches('[aria-label="b"]')`)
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

func advisesOnMoves(p *visit) {
	p.open("#play/jugs.star")
	p.focus("#grades")
	p.press(" ")
	p.sees(`.moves [data-grade="best"]`, "fill B")
	p.sees(`.moves [data-grade="worse"]`, "fill A")
	p.run("window.before = " + places)
	p.enter(".moves button")
	p.sees("#spent", "1")
	p.until("before === " + places)
	p.press(enter)
	p.sees("#status", "changes nothing")

	p.open("#play/lock?to=55&avoid=10,11,12,13,14,15,16,17,18,19,20,21,22")
	p.enter(".many summary")
	p.until(`document.querySelector(".dead-ends code:last-child").checkVisibility()`)
}

func playsRuleFiles(p *visit) {
	p.open("#play/lightsout.star?set=n=2")
	p.sees("#par", "4")
	p.focus(".cells button")
	p.press(enter + right + enter + down + enter + left + enter)
	p.sees("#status", "Solved: 4 moves")

	// Its moves use choose, so their buttons come as they are first legal.
	p.open("#play/ballsort.star?set=" + url.PathEscape(`tubes=["RG", "GR", ".."]`))
	p.sees("#par", "3")
	p.run("window.before = " + places)
	p.enter(".moves button")
	p.sees("#spent", "1")
	p.until(places + ".startsWith(before + ',')")
	p.focus("#speed")
	p.press(end + "s")
	p.sees("#status", "That is an optimal solution: 3 moves")
}
