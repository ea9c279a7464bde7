package native_test

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
)

func writeProgram(t *testing.T, text string) string {
	return nativetest.Link(t, compile(t, irtest.Load(t, text)), pipeline.LinkOptions{})
}

func TestOutputWaitsForAPipeThatDoesNotBlock(t *testing.T) {
	const lines = 100_000
	var ends [2]int
	require.NoError(t, syscall.Pipe2(ends[:], syscall.O_NONBLOCK|syscall.O_CLOEXEC))
	reader, writer := os.NewFile(uintptr(ends[0]), "reader"), os.NewFile(uintptr(ends[1]), "writer")
	defer reader.Close()
	cmd := exec.CommandContext(t.Context(), writeProgram(t, repeat(lines-2, "call @print(123456789)")))
	cmd.Stdout = writer
	require.NoError(t, cmd.Start())
	_ = writer.Close()
	time.Sleep(100 * time.Millisecond) // for the pipe to fill
	got := strings.Count(string(must(io.ReadAll(reader))(t)), "\n")
	require.NoError(t, cmd.Wait())
	assert.Equal(t, lines, got)
}

func TestFullDiskIsAFailure(t *testing.T) {
	full := must(os.OpenFile("/dev/full", os.O_WRONLY, 0))(t)
	defer full.Close()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), writeProgram(t, repeat(1, "")))
	cmd.Stdout, cmd.Stderr = full, &stderr
	require.Error(t, cmd.Run())
	assert.Equal(t, 134, cmd.ProcessState.ExitCode())
	assert.Contains(t, stderr.String(), "no space left")
}

func TestStackIgnoresTheShellsLimit(t *testing.T) {
	path := writeProgram(t, repeat(1, "call @descend(200000)"))
	out, err := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -s 256 && exec "$0"`, path).Output()
	require.NoError(t, err)
	assert.Equal(t, "1\n2\n", string(out))
}

// gdb steps through prologues, epilogues, a frame with an alloca and the allocator's stubs, and
// must find main below each instruction.
func TestGDBWalksTheStackAtEveryInstruction(t *testing.T) {
	const steps = 400
	gdb := dotnettest.Tool(t, "gdb")
	path := writeProgram(t, repeat(1000, "call @mixed(%i)")+`
func @mixed(%n i32) noinline {
  %p = alloca %n
  call @descend(2)
  %l = new @Link
  call @keep(%l)
  call @keep(%p)
  return
}`)
	args := []string{"-nx", "-batch", "-ex", "break *mixed", "-ex", "run"}
	for range steps {
		args = append(args, "-ex", "stepi", "-ex", "bt")
	}
	out := must(exec.CommandContext(t.Context(), gdb, append(args, path)...).CombinedOutput())(t)
	walks := regexp.MustCompile(`(?m)^#\d+ +0x\w+ in main \(\)$`).FindAll(out, -1)
	require.Len(t, walks, steps)
	assert.NotContains(t, string(out), "??")
	assert.Contains(t, string(out), "refill_with_registers")
}
