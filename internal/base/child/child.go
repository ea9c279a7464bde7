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
	"sync"
	"syscall"
	"time"
)

// Limits bound one run.
type Limits struct {
	Time        time.Duration
	OutputBytes int // for each of standard output and standard error
}

// An Ending is how a run ended.
type Ending int

// The endings.
const (
	Exited   Ending = iota // by itself, with any status
	Crashed                // by a signal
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

// Run runs cmd to its end or to a limit. It returns an error only if the program could not be
// started or ctx was cancelled.
func Run(ctx context.Context, cmd *exec.Cmd, limits Limits) (Result, error) {
	return RunAndTell(ctx, cmd, limits, func(int) {})
}

// RunAndTell is Run, and gives started the process's ID as soon as there is one.
func RunAndTell(ctx context.Context, cmd *exec.Cmd, limits Limits, started func(pid int)) (Result, error) {
	run, stop := context.WithTimeout(ctx, limits.Time)
	defer stop()
	stdout, stderr := NewOutput(limits.OutputBytes, stop), NewOutput(limits.OutputBytes, stop)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = stdout, stderr, time.Second
	isolate(cmd)
	if err := cmd.Start(); err != nil {
		return Result{}, err
	}
	started(cmd.Process.Pid)
	spare := context.AfterFunc(run, func() { _ = cmd.Process.Kill() }) // fails only if it has ended
	err := cmd.Wait()
	spare()
	if cmd.ProcessState == nil || ctx.Err() != nil {
		return Result{}, errors.Join(ctx.Err(), err)
	}

	r := Result{Status: Status(cmd.ProcessState), Stdout: stdout.String(), Stderr: stderr.String()}
	switch {
	case stdout.Flooded() || stderr.Flooded():
		r.Ending, r.Detail = Flooded, limits.FloodDetail()
	case cmd.ProcessState.Exited():
	case run.Err() != nil:
		r.Ending, r.Detail = TimedOut, limits.TimeDetail()
	default:
		r.Ending, r.Detail = Crashed, "ended by "+cmd.ProcessState.String()
	}
	return r, nil
}

// TimeDetail describes a run that was stopped at the time limit.
func (l Limits) TimeDetail() string { return fmt.Sprintf("stopped after %v (limits.time)", l.Time) }

// FloodDetail describes a run that was stopped at the output limit.
func (l Limits) FloodDetail() string {
	return fmt.Sprintf("stopped after printing %d bytes (limits.output_bytes)", l.OutputBytes)
}

// Status gives an ended process's status as a shell would: 128 plus the signal, if one ended it.
func Status(state *os.ProcessState) int {
	if wait, ok := state.Sys().(syscall.WaitStatus); ok && wait.Signaled() {
		return 128 + int(wait.Signal())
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
