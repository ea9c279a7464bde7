// Package native runs compiled programs as child processes and collects what they measured of
// themselves. It knows nothing of what they should print.
package native

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"syscall"

	"ehlab/internal/base/child"
	"ehlab/pipeline"
)

// A Runner runs builds, several at a time if need be.
type Runner struct {
	Scratch string // a folder for the executables
	Limits  child.Limits
}

// A Run is what a program did. Its Measurement is valid if it exited.
type Run struct {
	child.Result
	pipeline.Measurement
}

// Run links a build in the layout that shuffle seeds, and runs it. An error is the lab's failure or an
// interrupt, never the program's.
func (r Runner) Run(ctx context.Context, build *pipeline.Build, shuffle uint64) (Run, error) {
	image, err := build.Link(pipeline.LinkOptions{Shuffle: shuffle, Measure: true})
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

	// The arguments and the environment lie on the stack, so they are the same for every run.
	cmd := &exec.Cmd{Path: path, Args: []string{"program"}, Env: []string{}, ExtraFiles: []*os.File{writer}}
	result, err := child.Run(ctx, cmd, r.Limits)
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
	return run, nil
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
