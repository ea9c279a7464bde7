package dotnet

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"

	"ehlab/internal/base/child"
	"ehlab/internal/base/scratch"
)

// A JIT chooses how .NET compiles what it runs. Except in Tiered, each method is compiled once.
type JIT []string

const untiered = "DOTNET_TieredCompilation=0"

var (
	// MinOpts gives expected output, because the optimizing JIT has miscompiled handlers.
	MinOpts = JIT{untiered, "DOTNET_JITMinOpts=1"}
	// Optimizing is what the lab races. The class library's precompiled code is used as it is.
	Optimizing = JIT{untiered}
	// OptimizingAll also compiles what was precompiled, which the JIT does better.
	OptimizingAll = JIT{untiered, "DOTNET_ReadyToRun=0"}
	// NoInlining makes the JIT compile just the methods that it is asked to.
	NoInlining = JIT{untiered, "DOTNET_ReadyToRun=0", "DOTNET_JitNoInline=1"}
	// InMemory is NoInlining, but keeps wholly in memory each local that a handler touches.
	InMemory = JIT{untiered, "DOTNET_ReadyToRun=0", "DOTNET_JitNoInline=1", "DOTNET_EnableEHWriteThru=0"}
	// Tiered is .NET as it comes: hot methods are profiled, and then compiled again.
	Tiered = JIT{}
)

// Command prepares a run of an assembly on .NET. It writes the runtime's configuration into the
// folder scratch, which must outlive the run.
func (s *SDK) Command(ctx context.Context, scratch string, jit JIT, assembly string, args ...string) (*exec.Cmd, error) {
	return s.commandFor(ctx, scratch, jit, assembly, assembly, args)
}

// commandFor runs an assembly with the switches of a program, which the assembly may be the host of.
func (s *SDK) commandFor(ctx context.Context, scratch string, jit JIT, program, assembly string, args []string) (*exec.Cmd, error) {
	config := filepath.Join(scratch, "eh-lab.runtimeconfig.json")
	if err := s.writeRuntimeConfig(config, program); err != nil {
		return nil, err
	}
	assembly, err := filepath.Abs(assembly)
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, s.host, append([]string{"exec", "--runtimeconfig", config, assembly}, args...)...)
	cmd.Env = environment(jit...)
	return cmd, nil
}

// An Outcome is what a program did on .NET.
type Outcome struct {
	Stdout, Stderr string
	Status         int // as a shell reports it: an unhandled exception aborts, which is 134
}

// Expected runs an assembly with the JIT's optimizations off. The program's own failure is part of
// its Outcome, not an error.
func (s *SDK) Expected(ctx context.Context, assembly string, args ...string) (Outcome, error) {
	folder, err := scratch.Temporary()
	if err != nil {
		return Outcome{}, err
	}
	defer folder.Remove()

	cmd, err := s.Command(ctx, folder.Path, MinOpts, assembly, args...)
	if err != nil {
		return Outcome{}, err
	}
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err = cmd.Run()
	if ctx.Err() != nil {
		return Outcome{}, fmt.Errorf("running %s on .NET: %w", assembly, ctx.Err())
	}
	if _, ended := errors.AsType[*exec.ExitError](err); err != nil && !ended {
		return Outcome{}, fmt.Errorf("running %s on .NET: %w", assembly, err)
	}
	return Outcome{stdout.String(), stderr.String(), child.Status(cmd.ProcessState)}, nil
}
