package remote

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/fewest/fewest/internal/answer"
	"github.com/fewest/fewest/internal/base/option"
	"github.com/fewest/fewest/internal/base/phrase"
	"github.com/fewest/fewest/internal/catalog"
	"github.com/fewest/fewest/internal/cli"
	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/external"
	"github.com/fewest/fewest/internal/search/memory"
	"github.com/fewest/fewest/internal/solve"
)

// The kinds of failure that no retry would mend.
const (
	diskFull   = "disk-full"
	badRules   = "bad-rules"
	badSetUp   = "bad-set-up"
	handedBack = "handed-back" // for another worker to do
)

const (
	// A worker's identity ends with this and how many parts it does at once.
	slotsMark = " slots="
	// A failure's text is cut to this many bytes. The sweep does a rule's failing part again, to have it whole.
	longestFailure = 1000

	shareTheFolder = "every machine must have that folder at that path"
)

// A station is one worker process.
type station struct {
	*Cluster
	gate     *gate
	name     string
	settings answer.Settings
	notify   func(string)
	slots    chan *slot

	loading  sync.Mutex
	sweep    string // whose puzzle is loaded
	instance *puzzle.Instance
}

// A slot does one part at a time, and keeps its memory for the next.
type slot struct {
	sweep string
	*external.Worker
}

// Work implements cli.Cluster.
func (c *Cluster) Work(ctx context.Context, settings answer.Settings, notify func(string)) error {
	if err := c.connect(ctx, notify); err != nil {
		return err
	}
	defer c.client.Close()
	host, _ := os.Hostname() // it only labels messages
	slots := control.Cores(settings.Workers)
	gate, tuner := newGate(slots)
	s := &station{
		Cluster: c, gate: gate, name: fmt.Sprintf("%d@%s", os.Getpid(), host),
		settings: settings, notify: notify, slots: make(chan *slot, slots),
	}
	for range slots {
		s.slots <- new(slot)
	}
	w := worker.New(c.client, c.queue, worker.Options{
		Identity: fmt.Sprint(s.name, slotsMark, slots), Tuner: tuner,
		MaxHeartbeatThrottleInterval: 2 * heartbeatEvery, // a heartbeat is also how a part hears that it is cancelled
		// A step's state is small, and a cached one would wait for a worker that has died.
		StickyScheduleToStartTimeout: time.Second,
		DeadlockDetectionTimeout:     patience, // on busy cores, a thousand parts take over the usual second to offer
	})
	w.RegisterWorkflowWithOptions(runStep, workflow.RegisterOptions{Name: stepWorkflow})
	w.RegisterActivityWithOptions(s.runPart, activity.RegisterOptions{Name: partActivity})
	stop := make(chan any)
	context.AfterFunc(ctx, func() { close(stop) })
	notify(fmt.Sprintf("worker %s takes %s at a time from the task queue %s at %s", s.name, phrase.Count(slots, "part"), c.queue, c.address))
	if err := w.Run(stop); err != nil {
		return fmt.Errorf("the Temporal server at %s turned this worker away: %w", c.address, err)
	}
	return nil
}

func (s *station) runPart(ctx context.Context, p part) error {
	defer keepBeating(ctx)()
	free := <-s.slots
	defer func() { s.slots <- free }()
	if err := s.equip(free, p); err != nil {
		return s.failure(ctx, err, badSetUp, p)
	}
	began := time.Now()
	if err := free.Do(ctx, p.Step, p.Number); ctx.Err() != nil {
		return ctx.Err()
	} else if err != nil {
		return s.failure(ctx, err, badRules, p)
	}
	s.notify(fmt.Sprintf("did part %d of step %s in %s", p.Number, p.Step, time.Since(began).Round(time.Millisecond)))
	return nil
}

// keepBeating sends heartbeats until stop is called.
func keepBeating(ctx context.Context) (stop func()) {
	ctx, stop = context.WithCancel(ctx)
	go func() {
		for beats := time.Tick(heartbeatEvery); ; {
			select {
			case <-ctx.Done():
				return
			case <-beats:
				activity.RecordHeartbeat(ctx)
			}
		}
	}()
	return stop
}

// failure marks an error as not worth a retry, unless it is the file system's.
func (s *station) failure(ctx context.Context, err error, kind string, p part) error {
	_, passing := errors.AsType[*external.Fault](err)
	_, refused := errors.AsType[*external.Refusal](err)
	switch {
	case errors.Is(err, control.ErrDiskFull):
		kind = diskFull
	case errors.Is(err, memory.ErrFull):
		kind, err = badSetUp, option.Errorf("it has too little memory; raise its {memory}, or lower its {workers}")
	case refused || passing:
		kind = badSetUp
	}
	if passing {
		if why := external.Reach(ctx, p.Dir, p.Step); why != nil && s.standAside(ctx, p, why) {
			return s.send(why, handedBack, false, p)
		}
		if _, absent := os.Stat(p.Dir); absent != nil {
			passing, err = false, fmt.Errorf("cannot see %s; %s", p.Dir, shareTheFolder)
		}
	}
	s.notify(fmt.Sprintf("part %d of step %s failed: %s", p.Number, p.Step, sendable(err)))
	return s.send(err, kind, passing, p)
}

func (s *station) send(err error, kind string, retry bool, p part) error {
	return temporal.NewApplicationErrorWithOptions(fmt.Sprintf("worker %s: %s", s.name, sendable(err)), kind, temporal.ApplicationErrorOptions{
		NonRetryable: !retry, Details: []any{p.Number},
		Category: temporal.ApplicationErrorCategoryBenign, // or the SDK would report it a second time
	})
}

// sendable returns an error's text as Temporal can carry it: short, and in UTF-8.
func sendable(err error) string {
	message := cli.Spell.Error(err)
	if len(message) > longestFailure {
		message = message[:longestFailure] + "…"
	}
	return strings.ToValidUTF8(message, "\uFFFD")
}

// equip readies a slot for the sweep that a part belongs to.
func (s *station) equip(free *slot, p part) (err error) {
	id, _, _ := strings.Cut(p.Step, "-")
	sweep := filepath.Join(p.Dir, id)
	if free.sweep == sweep {
		return nil
	}
	if free.Worker != nil {
		free.Close()
	}
	*free = slot{}
	s.loading.Lock()
	defer s.loading.Unlock()
	if s.sweep != sweep {
		s.sweep, s.instance = "", nil
		if s.instance, err = load(p.Dir); err != nil {
			return err
		}
		s.sweep = sweep
	}
	options := solve.Options{Dir: p.Dir}
	options.Memory = memory.Limited(s.settings.MemoryLimit() / int64(cap(s.slots)))
	w, err := solve.NewWorker(context.Background(), s.instance, options)
	if err == nil {
		*free = slot{sweep, w}
	}
	return err
}

func load(dir string) (*puzzle.Instance, error) {
	data, err := external.Left(dir)
	if err != nil {
		return nil, err
	}
	var spec puzzle.Spec
	if err := json.Unmarshal(data, &spec); err != nil {
		return nil, fmt.Errorf("the puzzle in %s is damaged: %w", dir, err)
	}
	return catalog.Pose(&spec, true)
}
