package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
)

// WebDriver's names for the keys that have no character.
const (
	backspace, tab, enter, escape, end = "\uE003", "\uE004", "\uE006", "\uE00C", "\uE010"
	shift, control, alt                = "\uE008", "\uE009", "\uE00A"
	left, up, right, down              = "\uE012", "\uE013", "\uE014", "\uE015"
)

// A visit is a use of a browser. It has a server of its own, and so an origin and a storage too.
type visit struct {
	browser
	t          *testing.T
	address    string
	isLoaded   bool
	stopServer func()
}

func (b browser) visit(t *testing.T) *visit {
	p := &visit{browser: b, t: t}
	server := exec.Command("fewest", "serve", "--no-open", "--port", "0", "--timeout", patience.String())
	server.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	p.address, p.stopServer = startProgram(t, server, `^(http://127\.0\.0\.1:\d+/)$`)
	p.resize(960, 640)
	return p
}

func (p *visit) try(method string, params object, result any) error {
	// A command that is given up on closes the session, so this outlasts the waits within the page.
	ctx, cancel := context.WithTimeout(context.Background(), 2*patience)
	defer cancel()
	return p.call(ctx, method, params, result)
}

func (p *visit) do(method string, params object) {
	p.t.Helper()
	params["context"] = p.tab
	p.must(p.try(method, params, nil))
}

func (p *visit) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// A value is what a script gave: a primitive, or a reference to an element.
type value struct {
	Value    any
	SharedID string
}

func (p *visit) evaluate(script string) value {
	p.t.Helper()
	var got struct {
		Result           value
		ExceptionDetails *struct{ Text string }
	}
	p.must(p.try("script.evaluate", object{"expression": script, "target": object{"context": p.tab}, "awaitPromise": true}, &got))
	if got.ExceptionDetails != nil {
		p.t.Fatalf("%s in %s", got.ExceptionDetails.Text, script)
	}
	return got.Result
}

func (p *visit) run(script string) any {
	p.t.Helper()
	return p.evaluate(script).Value
}

// until waits for an expression to be truthy, and returns it. One that throws is not so yet.
func (p *visit) until(condition string) value {
	p.t.Helper()
	const poll = `(async () => {
		for (const end = Date.now() + 1000; Date.now() < end; await new Promise((wake) => setTimeout(wake, 5))) {
			try { const held = (%s); if (held) return held; } catch {}
		}
	})()`
	for began := time.Now(); time.Since(began) < patience; {
		if got := p.evaluate(fmt.Sprintf(poll, condition)); got.Value != nil {
			return got
		}
	}
	p.t.Fatalf("never true: %s\nthe page shows:\n%s", condition, p.run("document.body.innerText"))
	return value{}
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// sees waits for an element to hold some text, which is not part of a longer number.
func (p *visit) sees(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf(`new RegExp(%q).test(%s.textContent)`, `(?<!\d)`+regexp.QuoteMeta(text)+`(?!\d)`, element(selector)))
}

// counts waits for so many elements.
func (p *visit) counts(selector string, n int) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelectorAll(%q).length === %d", selector, n))
}

// open loads the page, or follows a link within it to another address.
func (p *visit) open(hash string) {
	p.t.Helper()
	if p.isLoaded {
		p.run(fmt.Sprintf(`new Promise((done) => { addEventListener("hashchange", () => done()); location.hash = %q })`, hash))
		return
	}
	p.do("browsingContext.navigate", object{"url": p.address + hash, "wait": "complete"})
	p.isLoaded = true
}

func (p *visit) reload() {
	p.t.Helper()
	p.do("browsingContext.reload", object{"wait": "complete"})
}

func (p *visit) resize(width, height int) {
	p.t.Helper()
	p.do("browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

// inNewTab uses the same server from a second tab, and comes back.
func (p *visit) inNewTab(use func(*visit)) {
	p.t.Helper()
	var made struct{ Context string }
	p.must(p.try("browsingContext.create", object{"type": "tab"}, &made))
	other := &visit{browser: browser{p.session, made.Context}, t: p.t, address: p.address}
	defer p.do("browsingContext.activate", object{})
	defer other.do("browsingContext.close", object{})
	use(other)
}

// point moves the mouse to the middle of an element, and then acts with it.
func (p *visit) point(selector string, then ...object) {
	p.t.Helper()
	target := p.until(fmt.Sprintf(`%s.checkVisibility() && (%[1]s.scrollIntoView({block: "nearest"}), %[1]s)`, element(selector)))
	move := object{"type": "pointerMove", "x": 0, "y": 0, "origin": object{"type": "element", "element": object{"sharedId": target.SharedID}}}
	p.do("input.performActions", object{"actions": []object{{"id": "mouse", "type": "pointer", "actions": append([]object{move}, then...)}}})
}

var mouseDown, mouseUp = object{"type": "pointerDown", "button": 0}, object{"type": "pointerUp", "button": 0}

func (p *visit) click(selector string) {
	p.t.Helper()
	p.point(selector, mouseDown, mouseUp)
}

func (p *visit) dragLeft(selector string) {
	p.t.Helper()
	move := object{"type": "pointerMove", "x": -20, "y": 0, "origin": "pointer"}
	p.point(selector, mouseDown, move, move, mouseUp)
}

func (p *visit) upload(selector, file string) {
	p.t.Helper()
	p.do("input.setFiles", object{"element": object{"sharedId": p.until(element(selector)).SharedID}, "files": []string{file}})
}

// press types some keys. Shift, Control and Alt are held for the key that follows them.
func (p *visit) press(keys string) {
	p.t.Helper()
	var actions, releases []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)})
		if releases = append([]object{{"type": "keyUp", "value": string(key)}}, releases...); !strings.ContainsRune(shift+control+alt, key) {
			actions, releases = append(actions, releases...), nil
		}
	}
	p.do("input.performActions", object{"actions": []object{{"id": "keyboard", "type": "key", "actions": actions}}})
}

// paste puts in a long text all at once.
func (p *visit) paste(text string) {
	p.t.Helper()
	p.run(fmt.Sprintf(`document.execCommand("insertText", false, %q)`, text))
}

func (p *visit) focus(selector string) {
	p.t.Helper()
	p.until(fmt.Sprintf("%s.focus(), document.activeElement.matches(%q)", element(selector), selector))
}

// enter works a button or a link by keyboard.
func (p *visit) enter(selector string) {
	p.t.Helper()
	p.focus(selector)
	p.press(enter)
}

// switchTo opens a view by its link, and waits for the one before to go.
func (p *visit) switchTo(view string) {
	p.t.Helper()
	p.enter("#to-" + view)
	p.until(element("#to-" + view + `[aria-current="page"]`))
}

// fill replaces a field's text.
func (p *visit) fill(selector, text string) {
	p.t.Helper()
	p.focus(selector)
	p.run("document.activeElement.select()")
	p.press(text)
}

const editor = `document.querySelector(".CodeMirror").CodeMirror`

// write replaces the editor's text.
func (p *visit) write(text string) {
	p.t.Helper()
	p.focus("#source")
	p.run(editor + `.execCommand("selectAll")`)
	p.paste(text)
	p.until(fmt.Sprintf("%s.getValue() === %q", editor, text))
}
