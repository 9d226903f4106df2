package main

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// Only a failing test waits this long.
const patience = time.Minute

func findBrowser(t *testing.T) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	if os.Getenv("CI") != "" {
		t.Fatal("CI needs chromium or chrome on PATH")
	}
	t.Skip("there is no chromium or chrome on PATH")
	return ""
}

// A browser has one tab, since opening another takes longer than a test does.
type browser struct {
	ctx context.Context
	// complaints are the errors in the console, which is also where a breach of the content security policy goes.
	complaints chan string
}

func startBrowser(t *testing.T) browser {
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(findBrowser(t)), chromedp.Headless, chromedp.DisableGPU, chromedp.NoFirstRun,
		chromedp.WindowSize(1200, 900), chromedp.WSURLReadTimeout(patience), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{"quic", "background-networking", "component-update", "sync", "dev-shm-usage"} {
		options = append(options, chromedp.Flag("disable-"+flag, true))
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	complaints := make(chan string, 100)
	ctx, quit := chromedp.NewContext(allocator, chromedp.WithListener(func(event any) {
		if complaint := complaintIn(event); complaint != "" && len(complaints) < cap(complaints) {
			complaints <- complaint
		}
	}))
	t.Cleanup(quit)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("cannot start the browser: %v", err)
	}
	return browser{ctx, complaints}
}

// A visit is one test's use of the browser. It has a server of its own, and so an origin and a storage too.
type visit struct {
	t          *testing.T
	ctx        context.Context
	address    string
	isLoaded   bool
	stopServer func()
}

func (b browser) visit(t *testing.T) *visit {
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	p := &visit{t: t, ctx: ctx}
	p.startServer()
	t.Cleanup(func() {
		cancel()
		for len(b.complaints) > 0 {
			t.Errorf("in the console: %s", <-b.complaints)
		}
	})
	return p
}

func complaintIn(event any) string {
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		return fmt.Sprintf("%s %+v", e.ExceptionDetails.Text, e.ExceptionDetails.Exception)
	case *runtime.EventConsoleAPICalled:
		return fmt.Sprintf("a call of console.%s", e.Type)
	case *log.EventEntryAdded:
		// The browser logs each refusal by the API, which the page explains itself.
		if isRefusal := e.Entry.Source == "network" && strings.Contains(e.Entry.URL, "/api/"); e.Entry.Level == "error" && !isRefusal {
			return e.Entry.Text + " " + e.Entry.URL
		}
	}
	return ""
}

func (p *visit) startServer() {
	server := exec.Command("fewest", "serve", "--no-open", "--port", "0", "--timeout", patience.String())
	server.Env = append(os.Environ(), "GORACE=atexit_sleep_ms=0")
	out, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		p.t.Fatal(err)
	}
	p.stopServer = sync.OnceFunc(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	p.t.Cleanup(p.stopServer)
	if _, err := fmt.Fscanln(bufio.NewReader(out), &p.address); err != nil {
		p.t.Fatalf("the server printed no address: %v", err)
	}
}

func (p *visit) do(action chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, action); err != nil {
		p.t.Fatal(err)
	}
}

func (p *visit) run(script string) {
	p.t.Helper()
	if _, err := chromedp.Run(p.ctx, chromedp.Evaluate[bool](script+"; true")); err != nil {
		p.t.Fatal(err)
	}
}

// until waits for an expression to be truthy. One that throws is not so yet.
func (p *visit) until(condition string) {
	p.t.Helper()
	var shown string
	for tick := time.Tick(10 * time.Millisecond); p.ctx.Err() == nil; <-tick {
		if holds, _ := chromedp.Run(p.ctx, chromedp.Evaluate[bool]("Boolean("+condition+")")); holds {
			return
		}
		if text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("document.body.innerText")); err == nil {
			shown = text
		}
	}
	p.t.Fatalf("never true: %s\nthe page shows:\n%s", condition, shown)
}

// sees waits for an element to hold some text, which is not part of a longer number.
func (p *visit) sees(selector, text string) {
	p.t.Helper()
	pattern := `(?<!\d)` + regexp.QuoteMeta(text) + `(?!\d)`
	p.until(fmt.Sprintf("new RegExp(%q).test(document.querySelector(%q).textContent)", pattern, selector))
}

// open loads the page, or follows a link within it.
func (p *visit) open(hash string) {
	p.t.Helper()
	if p.isLoaded {
		p.run(fmt.Sprintf("location.hash = %q", hash))
		return
	}
	p.do(chromedp.Navigate(p.address + hash))
	p.isLoaded = true
}

func (p *visit) click(selector string) {
	p.t.Helper()
	p.until(fmt.Sprintf("document.querySelector(%q).checkVisibility()", selector))
	p.do(chromedp.Click(chromedp.CSS(selector)))
}

func (p *visit) focus(selector string) {
	p.t.Helper()
	p.until(fmt.Sprintf("(document.querySelector(%q).focus(), document.activeElement.matches(%[1]q))", selector))
}

func (p *visit) press(keys string) {
	p.t.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// command presses a named key that the page takes for itself. With press, its character would be typed regardless.
func (p *visit) command(key string, held chromedp.Modifier) {
	p.t.Helper()
	down := input.DispatchKeyEventParams{Type: "keyDown", Key: key, Code: "Key" + strings.ToUpper(key), Modifiers: int64(held)}
	down.WindowsVirtualKeyCode = cmp.Or(map[string]int64{"Enter": 13, "Tab": 9}[key], int64(strings.ToUpper(key)[0]))
	if _, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, down); err != nil {
		p.t.Fatal(err)
	}
}

func (p *visit) paste(text string) {
	p.t.Helper()
	if _, err := chromedp.Call(p.ctx, input.InsertText, input.InsertTextParams{Text: text}); err != nil {
		p.t.Fatal(err)
	}
}

// enter works a button or a link by keyboard.
func (p *visit) enter(selector string) {
	p.t.Helper()
	p.focus(selector)
	p.press(kb.Enter)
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
}
