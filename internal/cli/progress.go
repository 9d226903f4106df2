package cli

import (
	"fmt"
	"os"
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
	elapsed := time.Since(p.began)
	if elapsed < p.due {
		return
	}
	line := fmt.Sprintf("searching at %d: %s seen, %s, %s",
		s.Bound, phrase.Count(s.Seen, "state"), phrase.Bytes(s.Memory), elapsed.Round(time.Second))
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
