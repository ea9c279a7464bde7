package native_test

import (
	"math"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/base/child"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/input/source"
	"ehlab/internal/input/workloads"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/reprs"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		require.NoError(t, err)
		return value
	}
}

func load(t *testing.T, workload string) *source.Source {
	nativetest.Need(t)
	t.Parallel()
	return must((&source.Loader{Scratch: t.TempDir()}).Load(t.Context(), workload))(t)
}

func run(t *testing.T, s *source.Source, options pipeline.Options, shuffle uint64) native.Run {
	got := nativetest.Run(t, native.Runner{}, irtest.Compile(t, s.Program, options), shuffle)
	if got.Ending != child.Exited || got.Status != 0 || got.Stdout != *s.Recorded || got.Elapsed <= 0 {
		t.Errorf("under %s: %+v\nwant the output %q", options.Encoding.Name(), got, *s.Recorded)
	}
	return got
}

func executable(t *testing.T, s *source.Source) string {
	return nativetest.Link(t, compile(t, s.Program), pipeline.LinkOptions{})
}

func TestWorkloadsGiveTheirRecordedOutput(t *testing.T) {
	for _, w := range workloads.All() {
		t.Run(w.Name, func(t *testing.T) {
			s := load(t, w.Name)
			run(t, s, pipeline.Options{Encoding: reprs.All()[0], CheckResult: true}, 0)
			for i, e := range reprs.All() {
				run(t, s, pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}, CheckResult: true}, uint64(1+i))
			}
		})
	}
}

func TestCountedInstructionsAgreeWithValgrind(t *testing.T) {
	valgrind := dotnettest.Tool(t, "valgrind")
	for _, workload := range []string{"parser", "no_handlers", "filters"} {
		t.Run(workload, func(t *testing.T) {
			s := load(t, workload)
			counted := run(t, s, pipeline.Options{Encoding: reprs.All()[0], Count: true}, 0)
			ours := counted.Instructions + counted.CollectorInstructions
			// When valgrind chases branches, lackey also counts instructions that a branch skips.
			out := must(exec.Command(valgrind, "--tool=lackey", "--vex-guest-chase=no", executable(t, s)).CombinedOutput())(t)
			match := regexp.MustCompile(`guest instrs: +([\d,]+)`).FindSubmatch(out)
			if match == nil {
				t.Fatalf("valgrind gave no count:\n%s", out)
			}
			theirs := must(strconv.ParseFloat(strings.ReplaceAll(string(match[1]), ",", ""), 64))(t)
			t.Logf("counted %d, valgrind %.0f", ours, theirs)
			if math.Abs(float64(ours)/theirs-1) > 0.001 {
				t.Error("the counts differ by more than 0.1%")
			}
		})
	}
}

func TestObjdumpShowsFunctionNames(t *testing.T) {
	objdump := dotnettest.Tool(t, "objdump")
	out := must(exec.Command(objdump, "-d", executable(t, load(t, "deep_unwind"))).Output())(t)
	if !regexp.MustCompile(`call +[0-9a-f]+ <Program\.Descend>`).Match(out) {
		t.Errorf("no call to Program.Descend in:\n%.2000s", out)
	}
}

func TestGDBStopsAtAFunctionByName(t *testing.T) {
	gdb := dotnettest.Tool(t, "gdb")
	out := must(exec.Command(gdb, "-nx", "-batch", "-ex", "break 'Program.Descend'", "-ex", "run",
		executable(t, load(t, "deep_unwind"))).CombinedOutput())(t)
	if !regexp.MustCompile(`Breakpoint 1, .* in Program\.Descend`).Match(out) {
		t.Errorf("gdb did not stop in Program.Descend:\n%s", out)
	}
}
