package dotnet

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"time"
)

//go:embed host.cs jit.cs
var hostSources embed.FS

// A Host is a small C# program that measures .NET from inside, leaving out start-up.
// It takes one measurement at a time.
type Host struct {
	sdk *SDK
	dir string
}

// NewHost compiles the host into the folder scratch, which must outlive it.
func (s *SDK) NewHost(ctx context.Context, scratch string) (*Host, error) {
	h := &Host{s, scratch}
	folder, err := os.MkdirTemp(scratch, "")
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(folder, hostSources); err != nil {
		return nil, err
	}
	sources := []string{filepath.Join(folder, "host.cs"), filepath.Join(folder, "jit.cs")}
	return h, s.Compile(ctx, Build{Sources: sources, Output: h.assembly()})
}

func (h *Host) assembly() string { return filepath.Join(h.dir, "eh-lab-host.dll") }
func (h *Host) result() string   { return filepath.Join(h.dir, "eh-lab-host.txt") }

func (h *Host) command(ctx context.Context, jit JIT, verb, assembly string, args ...string) (*exec.Cmd, error) {
	if err := os.Remove(h.result()); err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	assembly, err := filepath.Abs(assembly)
	if err != nil {
		return nil, err
	}
	return h.sdk.commandFor(ctx, h.dir, jit, assembly, h.assembly(), append([]string{verb, h.result(), assembly}, args...))
}

// A WarmUp is what the host does before it times a program. host.cs describes each.
type WarmUp string

// The ways to warm up.
const (
	NoWarmUp      WarmUp = "cold"
	WarmFramework WarmUp = "framework"
	WarmLibraries WarmUp = "libraries"
	WarmTiers     WarmUp = "tiers"
)

// A Timing is one timed process.
type Timing struct {
	Assembly string
	Args     []string
	Stdin    []byte
	Dir      string
	WarmUp   WarmUp
}

// TimeCommand prepares a timed run of a program. The command has the output and the status of the
// last call of Main; once it has ended, Elapsed gives its time.
func (h *Host) TimeCommand(ctx context.Context, t Timing) (*exec.Cmd, error) {
	jit := Optimizing
	switch t.WarmUp {
	case WarmLibraries:
		jit = OptimizingAll
	case WarmTiers:
		jit = Tiered
	}
	input := filepath.Join(h.dir, "eh-lab-host.in")
	if err := os.WriteFile(input, t.Stdin, 0o666); err != nil {
		return nil, err
	}
	cmd, err := h.command(ctx, jit, string(t.WarmUp), t.Assembly, append([]string{input}, t.Args...)...)
	if err != nil {
		return nil, err
	}
	cmd.Dir = t.Dir
	return cmd, nil
}

// ErrExitsEarly is the error of Elapsed for a program that ends its process while it is warmed up.
// It can be timed with NoWarmUp.
var ErrExitsEarly = errors.New("it calls Environment.Exit, so it cannot be warmed up")

// Elapsed returns the time that the last timed program spent in Main, less the JIT's share of it.
func (h *Host) Elapsed() (time.Duration, error) {
	text, err := os.ReadFile(h.result())
	if err != nil {
		return 0, errors.New("on .NET the program ended without returning from Main")
	}
	if len(text) == 0 {
		return 0, ErrExitsEarly
	}
	ns, err := strconv.ParseInt(string(text), 10, 64)
	if err != nil {
		return 0, fmt.Errorf("reading the .NET host's result: %w", err)
	}
	return time.Duration(max(ns, 1)), nil // the two clocks may disagree on a program that is all JIT
}
