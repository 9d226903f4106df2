package main

import (
	"path/filepath"
	"strings"
)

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
	p.focus(`.drawing [tabindex="0"]`)
	p.press(right)
	p.sees(".note", "n=1")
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
