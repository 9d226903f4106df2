package cli

import (
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/search/control"
)

const (
	// A terminal gets one line that is rewritten; a log gets a new one now and then.
	firstProgress  = time.Second
	screenInterval = 200 * time.Millisecond
	logInterval    = 10 * time.Second
	eraseLine      = "\r\x1b[K"
)

// progress shows on standard error how a long search is going.
type progress struct {
	began   time.Time
	due     time.Duration
	rewrite bool
	shown   atomic.Bool // the watchdog erases too
}

func (p *progress) begin() {
	p.began, p.due = time.Now(), firstProgress
	p.rewrite = term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb"
}

func (p *progress) show(s control.Stats) {
	if p.isDue() {
		p.write(fmt.Sprintf("searching at %d: %s seen, %s", s.Bound, phrase.Count(s.Seen, "state"), phrase.Bytes(s.Memory)))
	}
}

// showBar shows how many of some things are done.
func (p *progress) showBar(done, all int, things string) {
	const width = 20
	if filled := int(width * int64(done) / int64(all)); p.isDue() {
		p.write(fmt.Sprintf("[%-*s] %s of %s %s", width, strings.Repeat("#", filled), phrase.Grouped(done), phrase.Grouped(all), things))
	}
}

func (p *progress) isDue() bool { return time.Since(p.began) >= p.due }

func (p *progress) write(line string) {
	elapsed := time.Since(p.began)
	line += ", " + elapsed.Round(time.Second).String()
	if p.rewrite {
		fmt.Fprint(os.Stderr, eraseLine, line[:min(len(line), styleOf(os.Stderr).Columns-1)])
		p.due = elapsed + screenInterval
		p.shown.Store(true)
	} else {
		notice(line)
		p.due = elapsed + logInterval
	}
}

func (p *progress) erase() {
	if p.shown.Swap(false) {
		fmt.Fprint(os.Stderr, eraseLine)
	}
}

// notice writes a message that may come while the line is shown.
func (p *progress) notice(message string) {
	p.erase()
	notice(message)
}
