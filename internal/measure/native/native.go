// Package native runs compiled programs as child processes and collects what they measured of
// themselves. It knows nothing of what they should print.
package native

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"ehlab/internal/base/child"
	"ehlab/pipeline"
)

// A Runner runs builds, several at a time if need be.
type Runner struct {
	Scratch string // a folder for the executables
	Limits  child.Limits
	Input   Input
	// These are as in pipeline.LinkOptions.
	HeapLimit      int64
	Stress, Steady bool
}

// Input is what every run is given.
type Input struct {
	Args  []string
	Stdin []byte
	Dir   string // the working folder; empty is the lab's
}

// A Run is what a program did. Its Measurement is valid if it exited.
type Run struct {
	child.Result
	pipeline.Measurement
}

// Run links a build in the layout that shuffle seeds, and runs it. An error is the lab's failure, a limit of
// the machine or an interrupt, never the program's.
func (r Runner) Run(ctx context.Context, build *pipeline.Build, shuffle uint64) (Run, error) {
	return child.Insist(func() (Run, error) { return r.run(ctx, Entry{build, shuffle}, nil, func(int) {}) })
}

// Execute runs an executable that measures nothing, with no input. Its errors are as Run's.
func Execute(ctx context.Context, path string, limits child.Limits) (child.Result, error) {
	result, err := child.Insist(func() (child.Result, error) { return child.Run(ctx, exec.Command(path), limits) })
	return result, cmp.Or(err, refusal(result, pipeline.DefaultHeapLimit))
}

// ErrRefused is the error for a machine that gives a program too little address space.
var ErrRefused = errors.New("the system refused a program the address space for its heap or a stack")

func refusal(result child.Result, heapLimit int64) error {
	if result.Status == 0 || !strings.HasSuffix(result.Stderr, pipeline.UnmappedMessage) {
		return nil
	}
	return fmt.Errorf("%w; the heap alone takes %d MiB (limits.heap_bytes). Raise ulimit -v, or see vm.overcommit_memory",
		ErrRefused, heapLimit>>20)
}

// An Entry is a build, and the seed of its layout.
type Entry struct {
	Build   *pipeline.Build
	Shuffle uint64
}

// linking bounds the executables that are in memory at once. Each of a large program takes a hundred megabytes to make.
var linking = make(chan struct{}, runtime.NumCPU())

// write links an entry into a temporary file.
func (r Runner) write(entry Entry, sharesCore bool) (path string, err error) {
	linking <- struct{}{}
	defer func() { <-linking }()
	image, err := entry.Build.Link(pipeline.LinkOptions{
		Shuffle: entry.Shuffle, Measure: true, SharesCore: sharesCore, HeapLimit: r.HeapLimit,
		StressCollector: r.Stress, Steady: r.Steady,
	})
	if err != nil {
		return "", err
	}
	return WriteTemp(r.Scratch, image)
}

// run is Run for a program that, if it has a gate, shares its core and waits for that file's end.
func (r Runner) run(ctx context.Context, entry Entry, gate *os.File, started func(pid int)) (Run, error) {
	path, err := r.write(entry, gate != nil)
	if err != nil {
		return Run{}, err
	}
	defer os.Remove(path)
	reader, writer, err := os.Pipe()
	if err != nil {
		return Run{}, err
	}
	defer reader.Close()

	cmd, err := r.Input.command(path)
	if err != nil {
		return Run{}, errors.Join(err, writer.Close())
	}
	cmd.ExtraFiles = []*os.File{writer, gate}
	result, err := child.RunAndTell(ctx, cmd, r.Limits, started)
	run := Run{Result: result}
	limit := cmp.Or(r.HeapLimit, pipeline.DefaultHeapLimit)
	if err = errors.Join(err, writer.Close(), refusal(result, limit)); err != nil || run.Ending != child.Exited {
		return run, err
	}
	report, err := io.ReadAll(reader)
	if err != nil {
		return run, err
	}
	if run.Measurement, err = pipeline.ParseMeasurement(report); err != nil {
		run.Ending, run.Detail = child.Crashed, err.Error()
	}
	switch run.Death {
	case pipeline.DiedOfMemory:
		run.Ending, run.Detail = child.OutOfMemory, fmt.Sprintf("ran out of memory, with a heap of %d MiB", limit>>20)
	case pipeline.DiedOfStack:
		run.Ending, run.Detail = child.StackOverflow, "overflowed its stack"
	}
	return run, nil
}

// command runs an executable under a fixed name and with no environment, so that all runs are alike.
func (in Input) command(path string) (*exec.Cmd, error) {
	path, err := filepath.Abs(path)
	cmd := &exec.Cmd{Path: path, Args: append([]string{"program"}, in.Args...), Env: []string{}, Dir: in.Dir}
	if len(in.Stdin) > 0 {
		cmd.Stdin = bytes.NewReader(in.Stdin)
	}
	return cmd, err
}

// WriteTemp writes an executable into dir under a new name.
func WriteTemp(dir string, image []byte) (string, error) {
	// A child forked meanwhile would hold the file open for writing, and running it would fail with ETXTBSY.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	f, err := os.CreateTemp(dir, "program-")
	if err != nil {
		return "", err
	}
	_, err = f.Write(image)
	return f.Name(), errors.Join(err, f.Chmod(0o700), f.Close())
}
