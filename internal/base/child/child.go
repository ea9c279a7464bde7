// Package child runs a program that may be miscompiled: in a process of its own, for a limited time
// and with limited output. It knows nothing of what the program should print.
package child

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"syscall"
	"time"
)

// Limits bound one run.
type Limits struct {
	// Time leaves out what the program spends waiting for a processor, or while it or the lab is suspended.
	Time        time.Duration
	OutputBytes int // for each of standard output and standard error
}

// An Ending is how a run ended.
type Ending int

// The endings.
const (
	Exited   Ending = iota // by itself, with any status
	Crashed                // by a signal that a program's own fault raises
	TimedOut               // stopped at the time limit
	Flooded                // stopped at the output limit
	// Run gives neither of these: only the program knows them, and tells whoever measures it.
	OutOfMemory
	StackOverflow
)

// A Result is what a run did.
type Result struct {
	Ending         Ending
	Detail         string // says why, unless the program exited
	Status         int
	Stdout, Stderr string
}

// ErrKilled is the error for a program that something else ended, which says nothing about the program.
var ErrKilled = errors.New("a program was killed from outside")

// faults are the signals that a program brings on itself.
var faults = []syscall.Signal{syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGILL, syscall.SIGFPE, syscall.SIGTRAP, syscall.SIGABRT}

// Run runs cmd to its end or to a limit. It returns an error only if the program could not be
// started, was killed from outside, or ctx was cancelled.
func Run(ctx context.Context, cmd *exec.Cmd, limits Limits) (Result, error) {
	return RunAndTell(ctx, cmd, limits, func(int) {})
}

// RunAndTell is Run, and gives started the process's ID as soon as there is one. The time limit runs from its return.
func RunAndTell(ctx context.Context, cmd *exec.Cmd, limits Limits, started func(pid int)) (Result, error) {
	run, stop := context.WithCancel(ctx)
	defer stop()
	stdout, stderr := NewOutput(limits.OutputBytes, stop), NewOutput(limits.OutputBytes, stop)
	cmd.Stdout, cmd.Stderr = stdout, stderr
	cmd.WaitDelay = pipeDelay
	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return Result{}, err
	}
	started(cmd.Process.Pid)
	timedOut := make(chan bool, 1)
	go func() {
		timedOut <- exhausts(run, limits.Time, ownTime(cmd.Process.Pid))
		_ = cmd.Process.Kill() // fails only if it has ended
	}()
	err := cmd.Wait()
	stop()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		return Result{}, errors.Join(ctx.Err(), err)
	}

	r := Result{Status: Status(cmd.ProcessState), Stdout: stdout.String(), Stderr: stderr.String()}
	switch signal := syscall.Signal(r.Status - signalled); {
	case stdout.Flooded() || stderr.Flooded():
		r.Ending, r.Detail = Flooded, limits.FloodDetail()
	case errors.Is(err, exec.ErrWaitDelay):
		return r, fmt.Errorf("%w: its output was cut off", ErrKilled)
	case cmd.ProcessState.Exited():
	case slices.Contains(faults, signal):
		r.Ending, r.Detail = Crashed, "ended by "+cmd.ProcessState.String()
	case <-timedOut:
		r.Ending, r.Detail = TimedOut, limits.TimeDetail()
	case signal == syscall.SIGKILL:
		return r, fmt.Errorf("%w (%v), as the kernel does when memory runs out or at ulimit -t", ErrKilled, cmd.ProcessState)
	default:
		return r, fmt.Errorf("%w (%v)", ErrKilled, cmd.ProcessState)
	}
	return r, nil
}

// pipeDelay is how long the output of a program that has ended is waited for, since a child of its own may hold the pipes.
const pipeDelay = 5 * time.Second

// Insist calls run again if its program is killed from outside, since that may not happen twice.
func Insist[T any](run func() (T, error)) (result T, err error) {
	const attempts = 3
	for range attempts {
		if result, err = run(); !errors.Is(err, ErrKilled) {
			return result, err
		}
	}
	return result, fmt.Errorf("%d times in a row, %w", attempts, err)
}

// TimeDetail describes a run that was stopped at the time limit.
func (l Limits) TimeDetail() string { return fmt.Sprintf("stopped after %v (limits.time)", l.Time) }

// FloodDetail describes a run that was stopped at the output limit.
func (l Limits) FloodDetail() string {
	return fmt.Sprintf("stopped after printing %d bytes (limits.output_bytes)", l.OutputBytes)
}

// signalled is what a shell adds to the number of a signal.
const signalled = 128

// Status gives an ended process's status as a shell would: 128 plus the signal, if one ended it.
func Status(state *os.ProcessState) int {
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		return signalled + int(wait.Signal())
	}
	return state.ExitCode()
}

// An Output keeps what is written to it, up to a limit.
type Output struct {
	kept    bytes.Buffer
	limit   int
	stop    func()
	flooded bool
}

// NewOutput returns an Output that calls stop, once, when the limit is passed.
func NewOutput(limit int, stop func()) *Output {
	return &Output{limit: limit, stop: sync.OnceFunc(stop)}
}

func (o *Output) Write(p []byte) (int, error) {
	room := o.limit - o.kept.Len()
	o.kept.Write(p[:min(room, len(p))])
	if len(p) > room {
		o.flooded = true
		o.stop()
	}
	return len(p), nil
}

func (o *Output) String() string { return o.kept.String() }

// Flooded reports whether the limit was passed.
func (o *Output) Flooded() bool { return o.flooded }
