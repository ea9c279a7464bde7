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
	"syscall"

	"ehlab/internal/base/child"
	"ehlab/pipeline"
)

// A Runner runs builds, several at a time if need be.
type Runner struct {
	Scratch string // a folder for the executables
	Limits  child.Limits
	Input   Input
	// HeapLimit and Stress are pipeline.LinkOptions' HeapLimit and StressCollector.
	HeapLimit int64
	Stress    bool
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

// Run links a build in the layout that shuffle seeds, and runs it. An error is the lab's failure or an
// interrupt, never the program's.
func (r Runner) Run(ctx context.Context, build *pipeline.Build, shuffle uint64) (Run, error) {
	return r.run(ctx, Entry{build, shuffle}, nil, func(int) {})
}

// An Entry is a build, and the seed of its layout.
type Entry struct {
	Build   *pipeline.Build
	Shuffle uint64
}

// run is Run for a program that, if it has a gate, shares its core and waits for that file's end.
func (r Runner) run(ctx context.Context, entry Entry, gate *os.File, started func(pid int)) (Run, error) {
	image, err := entry.Build.Link(pipeline.LinkOptions{
		Shuffle: entry.Shuffle, Measure: true, SharesCore: gate != nil, HeapLimit: r.HeapLimit, StressCollector: r.Stress,
	})
	if err != nil {
		return Run{}, err
	}
	path, err := WriteTemp(r.Scratch, image)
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
	if err = errors.Join(err, writer.Close()); err != nil || run.Ending != child.Exited {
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
		limit := cmp.Or(r.HeapLimit, pipeline.DefaultHeapLimit)
		run.Ending, run.Detail = child.OutOfMemory, fmt.Sprintf("ran out of memory, with a heap of %d MiB", limit>>20)
	case pipeline.DiedOfStack:
		run.Ending, run.Detail = child.StackOverflow, fmt.Sprintf("overflowed its stack of %d MiB", pipeline.StackBytes>>20)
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
