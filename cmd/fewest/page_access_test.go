package main

import (
	"fmt"
)

const mostTabs = 40

// tabTo presses a key, Tab or Shift+Tab, until it has brought the focus to an element. That must show.
func (p *visit) tabTo(key, selector string) {
	p.t.Helper()
	p.until(element(selector))
	for range mostTabs {
		if p.press(key); p.run(fmt.Sprintf("document.activeElement.matches(%q)", selector)) == true {
			p.until(`getComputedStyle(document.activeElement.closest(".editor") ?? document.activeElement).outlineStyle !== "none"`)
			return
		}
	}
	p.t.Fatalf("the focus never comes to %s", selector)
}

// No script moves the focus here.
func worksByKeyboardAlone(p *visit) {
	p.open("#play/lock?to=02")
	p.sees("#par", "2")
	p.tabTo(tab, "#edit-settings")
	p.press(enter)
	p.tabTo(tab, `[name="to"]`)
	p.press("11" + enter)
	p.sees("h1", "Reach 11")
	p.tabTo(tab, `[aria-label="wheel 1"]`)
	p.press(up + tab + up)
	p.sees("#status", "Solved: 2 moves")

	p.tabTo(shift+tab, "#to-watch")
	p.press(enter)
	p.counts(".lane .port", 3)
	p.press(right + right)
	p.sees("#lane-bfs .message", "Solved: 2 moves")
	p.tabTo(tab, "#lane-bfs .node")
	p.sees("#lane-bfs .note", "00 →")

	p.tabTo(shift+tab, "#to-write")
	p.press(enter)
	p.tabTo(tab, "#to-editor")
	p.press(enter)
	p.tabTo(tab, "#source")
	p.press("#")
	p.sees("#summary", "your text")
	p.press(escape)
	p.tabTo(tab, "#solve")
	p.press(" ")
	p.sees("#headline", "Solved: 6 moves")
	p.tabTo(tab, "#play-this")
	p.press(enter)
	p.tabTo(tab, ".moves button")
	p.press(enter)
	p.sees("#status", "Move 1: fill A")
}

// fits checks that the page does not scroll sideways, and that a finger can get at each control.
func (p *visit) fits() {
	p.t.Helper()
	const faults = `(() => {
		const { scrollWidth, clientWidth } = document.documentElement;
		const controls = document.querySelectorAll("a, button, input, select, textarea:not(#source), summary, .editor, .port");
		const hidden = [...controls].filter((control) => control.checkVisibility()).filter((control) => {
			control.scrollIntoView({ block: "center", inline: "center" });
			const { x, y, width, height } = control.getClientRects()[0];
			return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
		});
		return (scrollWidth > clientWidth ? "it is " + scrollWidth + " pixels wide " : "") + hidden.map((control) => control.outerHTML.slice(0, 80));
	})()`
	if found := p.run(faults); found != "" {
		p.t.Errorf("at %s: %s", p.run("location.hash"), found)
	}
}

func fitsPhone(p *visit) {
	p.resize(340, 640)
	p.open("#play/lock?to=000001&avoid=111111,222222,333333,444444,555555")
	p.click(`[aria-label="wheel 6 up"]`)
	p.sees("#status", "Solved")
	p.click("#edit-settings")
	p.fits()
	p.click("#edit-settings")

	p.open("#play/jugs.star")
	p.sees("#par", "6")
	p.fits()
	p.click("#to-watch")
	p.counts(".lane .port", 3)
	p.click("#step")
	p.click(`#lane-astar [aria-label="Zoom in"]`)
	p.fits()

	p.click("#to-write")
	p.click("#draw")
	p.until(element(".drawing"))
	p.fits()
	p.click("#pack summary")
	p.fill("#pack-name", "want"+tab+"1..2"+tab+enter)
	p.counts(".pack tbody tr", 2)
	p.fits()
}
