package cases

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/cases/internal/random"
	"ehlab/cases/internal/suite"
	"ehlab/internal/base/child"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// .NET judges what the threads compute. The order in which they ran must be the interpreter's, whatever the
// encoding, the layout and the collector do.
func TestGeneratedThreadsKeepOneOrder(t *testing.T) {
	const methodsPerThreaded = 10 // each has four bodies, and is compiled under every encoding
	generated := random.Threads.Generate(*firstSeed, max(*methods/methodsPerThreaded, 1))
	c := recordOnDotNet(t, generated, random.Threads.Extension)
	want, _, err := c.Expected()
	require.NoError(t, err)
	program, err := load(c, os.DirFS(dotnettest.SDK(t).ClassLibrary))
	require.NoError(t, err)

	var stdout, order strings.Builder
	_, err = program.Interpret(limited(t), pipeline.InterpretOptions{Stdout: &stdout, Stderr: &order})
	require.NoError(t, err)
	compareMethods(t, generated, want, stdout.String())
	require.Equal(t, len(generated.Methods), len(linesByMethod(order.String())), &order)

	for _, encoding := range reprs.All() {
		t.Run(encoding.Name(), func(t *testing.T) {
			t.Parallel()
			build := irtest.Compile(t, program, pipeline.Options{Encoding: encoding, Count: true})
			var counts []int64
			for layout, stress := range []bool{false, true, true} {
				run := nativetest.Run(t, native.Runner{Stress: stress}, build, uint64(layout))
				compare(t, c, run.Stdout, run.Stderr, run.Status)
				assert.Equal(t, order.String(), run.Stderr)
				counts = append(counts, run.Instructions)
			}
			assert.NotZero(t, counts[0])
			assert.Equal(t, counts[0], counts[1])
			assert.Equal(t, counts[0], counts[2])
		})
	}
}

func TestADeadlockEndsWithEachThreadsTrace(t *testing.T) {
	for _, run := range runBothWays(t, "deadlock", 0) {
		assert.Equal(t, 134, run.Status)
		assert.Equal(t, "before\n", run.Stdout)
		rest := run.Stderr
		for _, want := range []string{"Deadlock", "Thread 1:", "at Program.Left(", "Program.Main(", ", second:", "at Program.Right("} {
			var found bool
			if _, rest, found = strings.Cut(rest, want); !found {
				t.Fatalf("%q is missing or out of order in:\n%s", want, run.Stderr)
			}
		}
	}
}

// The program sleeps for longer than any test may run.
func TestClocksJumpWhenAllThreadsWait(t *testing.T) {
	for _, run := range runBothWays(t, "long_sleep", 0) {
		assert.Equal(t, "timer at 1\nstopwatch 2, ticks 2, calendar 2\n", run.Stdout, run.Stderr)
	}
}

func TestFinalizableGarbageFitsInASmallHeap(t *testing.T) {
	for _, run := range runBothWays(t, "finalizable_garbage", 16<<20) {
		assert.Equal(t, "True\n", run.Stdout, run.Stderr)
	}
}

func TestOneThreadPaysNothingForOthers(t *testing.T) {
	for name, wanted := range map[string]bool{"one_thread": false, "deadlock": true} {
		program := loadTestdata(t, name)
		build := irtest.Compile(t, program, pipeline.Options{Encoding: reprs.All()[0], Skip: []string{"inline"}})
		var paid []string
		for _, f := range build.Funcs {
			for _, class := range []string{"Scheduler.Spin", "Gate.", "Initializers.", "Finalizers.", "Collector."} {
				if strings.HasPrefix(f.Name, "Internal."+class) {
					paid = append(paid, f.Name)
				}
			}
		}
		assert.Equal(t, wanted, len(paid) > 0, name)
		assert.Equal(t, wanted, callsInto(program.Module(), "Program.", "Internal.Runtime.Spin"), name)
	}
}

// callsInto reports whether a function whose name starts with caller calls one whose name starts with callee.
func callsInto(m *ir.Module, caller, callee string) bool {
	callsIt := func(call *ir.Value) bool { return strings.HasPrefix(call.Sym.SymbolName(), callee) }
	return slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool {
		return strings.HasPrefix(f.Name, caller) && slices.ContainsFunc(irtest.Find(f, ir.OpCall), callsIt)
	})
}

// loadTestdata compiles one of the programs whose output cannot be recorded from .NET.
func loadTestdata(t *testing.T, name string) *pipeline.Program {
	sdk, c := dotnettest.SDK(t), suite.Case{Name: filepath.Join(t.TempDir(), name)}
	source := fmt.Sprintf("testdata/threads/%s.cs", name)
	require.NoError(t, sdk.Compile(t.Context(), dotnet.Build{Sources: []string{source}, Output: c.Assembly()}))
	program, err := load(c, os.DirFS(sdk.ClassLibrary))
	require.NoError(t, err)
	return program
}

// runBothWays gives the interpreter's run and a native one.
func runBothWays(t *testing.T, name string, heapLimit int64) []child.Result {
	program := loadTestdata(t, name)
	var stdout, stderr strings.Builder
	status, err := program.Interpret(limited(t), pipeline.InterpretOptions{Stdout: &stdout, Stderr: &stderr, HeapLimit: heapLimit})
	require.NoError(t, err)

	build := irtest.Compile(t, program, pipeline.Options{Encoding: reprs.All()[0]})
	run := nativetest.Run(t, native.Runner{HeapLimit: heapLimit}, build, 0)
	return []child.Result{{Status: status, Stdout: stdout.String(), Stderr: stderr.String()}, run.Result}
}
