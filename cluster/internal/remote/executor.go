package remote

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/api/workflowservice/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/fewest/fewest/internal/puzzle"
	"github.com/fewest/fewest/internal/search/control"
	"github.com/fewest/fewest/internal/search/external"
)

const (
	pollEvery = 200 * time.Millisecond
	// A live worker asks for work at least this often. The server lists dead ones for some minutes more.
	pollersLast = 70 * time.Second
)

// An executor is the sweep's end of a cluster.
type executor struct {
	*Cluster
	notify func(string)
	spec   *puzzle.Spec // nil once the workers have it
}

// Executor implements cli.Cluster.
func (c *Cluster) Executor(ctx context.Context, spec *puzzle.Spec, notify func(string)) (external.Executor, error) {
	calls, cancel := withoutDeadline(ctx)
	defer cancel()
	// After Ctrl-C or --timeout the server is not at fault, and the sweep itself says why it stopped.
	if err := c.findWorker(calls, notify); err != nil && ctx.Err() == nil {
		return nil, err
	}
	return &executor{c, notify, spec}, nil
}

// withoutDeadline returns a context that ends only after ctx has. A server
// that is told of a deadline fails the call just before, as if of its own accord.
func withoutDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, cancel)
	return later, func() {
		stop()
		cancel()
	}
}

func (c *Cluster) findWorker(ctx context.Context, notify func(string)) error {
	if err := c.connect(ctx, notify); err != nil {
		return err
	}
	// Only a live worker can finish a step, even one with no parts.
	run, err := c.client.ExecuteWorkflow(ctx, client.StartWorkflowOptions{TaskQueue: c.queue, WorkflowExecutionTimeout: patience}, stepWorkflow, step{})
	if err == nil {
		err = run.Get(ctx, nil)
	}
	if temporal.IsTimeoutError(err) {
		return errors.New(c.noWorker())
	} else if err != nil {
		return fmt.Errorf("the Temporal server at %s cannot run the sweep: %w", c.address, err)
	}
	return nil
}

func (c *Cluster) noWorker() string {
	return fmt.Sprintf("no worker is taking work from the task queue %s at %s; start one with: fewest-cluster worker", c.queue, c.address)
}

// Size only shapes the parts, so a guess will do.
func (e *executor) Size() (slots int) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	queue, _ := e.client.DescribeTaskQueue(ctx, e.queue, enums.TASK_QUEUE_TYPE_WORKFLOW)
	for _, poller := range queue.GetPollers() {
		_, mark, _ := strings.Cut(poller.GetIdentity(), slotsMark)
		if n, err := strconv.Atoi(mark); err == nil && time.Since(poller.GetLastAccessTime().AsTime()) < pollersLast {
			slots += n
		}
	}
	return slots
}

func (e *executor) Do(ctx context.Context, job external.Job) error {
	dir, err := filepath.Abs(job.Dir)
	if err = cmp.Or(err, e.leavePuzzle(job)); err != nil {
		return err
	}
	// A step that a killed command left running has the same ID, and is joined.
	id := fmt.Sprintf("fewest-%s-%.4x", job.Step, sha256.Sum256(fmt.Appendln(nil, dir, e.queue, job.Parts)))
	calls, cancel := withoutDeadline(ctx)
	defer cancel()
	run, err := e.client.ExecuteWorkflow(calls, client.StartWorkflowOptions{ID: id, TaskQueue: e.queue}, stepWorkflow,
		step{Dir: dir, Name: job.Step, Parts: job.Parts})
	if err == nil {
		err = e.await(calls, run, job)
	}
	if ctx.Err() != nil {
		ending, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		_ = e.client.TerminateWorkflow(ending, id, "", "the sweep was stopped") // if it goes on, it only does useful work
		return context.Cause(ctx)
	}
	return e.explain(err, job)
}

func (e *executor) leavePuzzle(job external.Job) error {
	if e.spec == nil {
		return nil
	}
	data, err := json.Marshal(e.spec)
	if e.spec = nil; err != nil {
		return err
	}
	return job.Leave(data)
}

// await reports progress until a step ends, and says so if it is held up.
func (e *executor) await(ctx context.Context, run client.WorkflowRun, job external.Job) error {
	done := make(chan error, 1)
	go func() { done <- run.Get(ctx, nil) }()
	polls, checks := time.Tick(pollEvery), time.Tick(heartbeatTimeout)
	for events, told := int64(0), ""; ; {
		select {
		case err := <-done:
			return err
		case <-polls:
			job.Poll()
		case <-checks:
			why := e.obstacle(ctx, run.GetID(), &events)
			if why != "" && why != told {
				e.notify("waiting, since " + why)
			}
			told = why
		}
	}
}

// obstacle says what a step is waiting for, or "" if it is getting on.
func (e *executor) obstacle(ctx context.Context, id string, events *int64) string {
	asking, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	described, err := e.client.DescribeWorkflow(asking, id, "")
	if ctx.Err() != nil {
		return ""
	} else if err != nil {
		return "the Temporal server at " + e.address + " does not answer"
	}
	return e.obstacleIn(described.RawResponse, events)
}

// obstacleIn finds none while a part is under way, or the history is longer than it was.
func (c *Cluster) obstacleIn(state *workflowservice.DescribeWorkflowExecutionResponse, events *int64) string {
	before, why := *events, c.noWorker()
	*events = state.GetWorkflowExecutionInfo().GetHistoryLength()
	for _, pending := range state.GetPendingActivities() {
		if pending.GetState() == enums.PENDING_ACTIVITY_STATE_STARTED {
			return ""
		}
		if failure := pending.GetLastFailure(); failure.GetApplicationFailureInfo().GetType() == badSetUp {
			why = "a part failed, and is to be tried again: " + failure.GetMessage()
		}
	}
	if *events != before {
		return ""
	}
	return why
}

// explain turns a step's failure into the error that one machine would have given.
func (e *executor) explain(err error, job external.Job) error {
	failed, ok := errors.AsType[*temporal.ApplicationError](err)
	var number int
	switch {
	case err == nil:
		return nil
	case temporal.IsTimeoutError(err):
		return fmt.Errorf("%d workers in turn died on one part; do they run out of memory? The same command goes on from here", mostAttempts)
	case !ok:
		return fmt.Errorf("the Temporal server at %s did not finish a step; the same command goes on from here\n  %w", e.address, err)
	case failed.Type() == diskFull:
		return control.ErrDiskFull
	case failed.Type() == badRules && failed.Details(&number) == nil:
		return cmp.Or(job.Here(number), errors.New(failed.Message()))
	}
	return errors.New(failed.Message())
}
