package dotnet

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed host.cs
var hostSource []byte

// A Host is a small C# program that measures .NET from inside, leaving out start-up.
// It takes one measurement at a time.
type Host struct {
	sdk *SDK
	dir string
}

// NewHost compiles the host into the folder scratch, which must outlive it.
func (s *SDK) NewHost(ctx context.Context, scratch string) (*Host, error) {
	h := &Host{s, scratch}
	source := filepath.Join(scratch, "eh-lab-host.cs")
	if err := os.WriteFile(source, hostSource, 0o666); err != nil {
		return nil, err
	}
	return h, s.Compile(ctx, Build{Sources: []string{source}, Output: h.assembly()})
}

func (h *Host) assembly() string { return filepath.Join(h.dir, "eh-lab-host.dll") }
func (h *Host) result() string   { return filepath.Join(h.dir, "eh-lab-host.txt") }

func (h *Host) command(ctx context.Context, jit JIT, verb, assembly string) (*exec.Cmd, error) {
	if err := os.Remove(h.result()); err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, err
	}
	assembly, err := filepath.Abs(assembly)
	if err != nil {
		return nil, err
	}
	return h.sdk.Command(ctx, h.dir, jit, h.assembly(), verb, h.result(), assembly)
}

// TimeCommand prepares a timed run of a program under the optimizing JIT. The command has the
// program's output and status; once it has ended, Elapsed gives the time.
func (h *Host) TimeCommand(ctx context.Context, program string) (*exec.Cmd, error) {
	return h.command(ctx, Optimizing, "run", program)
}

// Elapsed returns the time that the last timed program spent in Main, less the JIT's share of it.
func (h *Host) Elapsed() (time.Duration, error) {
	text, err := os.ReadFile(h.result())
	if err != nil {
		return 0, errors.New("on .NET the program ended without returning from Main")
	}
	ns, err := strconv.ParseInt(strings.TrimSpace(string(text)), 10, 64)
	return time.Duration(ns), err
}

// A Compilation is the JIT's work on one library.
type Compilation struct {
	Time    time.Duration
	Tokens  []uint32 // the metadata tokens of the methods compiled
	ILBytes int
}

// JITLibrary has the JIT compile, on one thread and without inlining, the methods with handlers of
// an assembly of the class library. Generic methods are left out: they cannot be compiled alone.
func (h *Host) JITLibrary(ctx context.Context, library string) (Compilation, error) {
	var c Compilation
	cmd, err := h.command(ctx, NoInlining, "jit", library)
	if err != nil {
		return c, err
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return c, fmt.Errorf("compiling %s on .NET: %w\n%s", library, err, out)
	}
	text, err := os.ReadFile(h.result())
	if err != nil {
		return c, err
	}
	numbers := strings.NewReader(string(text))
	_, err = fmt.Fscan(numbers, &c.Time)
	for err == nil {
		var token uint32
		var size int
		if _, err = fmt.Fscan(numbers, &token, &size); err == nil {
			c.Tokens = append(c.Tokens, token)
			c.ILBytes += size
		}
	}
	if !errors.Is(err, io.EOF) {
		return c, fmt.Errorf("reading the .NET host's result: %w", err)
	}
	return c, nil
}
