package experiment

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/analysis/summary"
	"ehlab/internal/base/child"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
)

func TestBrokenWorkloadsFailAloneAndBlameNoEncoding(t *testing.T) {
	const seven = "func @main() {\n call @print(7)\n return\n}\n"
	r := run(t, "workloads: ['*.ehir']\nsamples: 1\nlimits: {time: 1s, output_bytes: 100}\n", map[string]string{
		"hang.ehir":    "func @main() {\n jump again\nagain:\n jump again\n}\n",
		"flood.ehir":   "func @main() {\n jump again\nagain:\n call @print(1)\n jump again\n}\n",
		"crash.ehir":   "func @main() {\n call @main()\n call @print(1)\n return\n}\n",
		"clock.ehir":   "func @main() {\n %t = call @rt.now()\n call @print(%t)\n return\n}\n",
		"address.ehir": "func @main() {\n local $x i64\n call @print(&x)\n return\n}\n",
		"stale.ehir":   seven, "stale.out": "8\n",
		"good.ehir": seven, "good.out": "\ufeff7\r\n",
	})
	want := map[string]results.Status{
		"hang": results.Timeout, "flood": results.Flood, "crash": results.Memory, "address": results.Wrong,
		"stale": results.Wrong, "clock": results.OK, "good": results.OK,
	}
	for _, w := range r.Workloads {
		for _, c := range w.Cells {
			if ok := want[w.Name] == results.OK; c.Status != want[w.Name] || ok != (w.Broken == "") || ok != (len(c.RunNs) == 1) {
				t.Errorf("%s under %s is %s (%s) with %d samples, want %s", w.Name, c.Encoding, c.Status, c.Detail, len(c.RunNs), want[w.Name])
			}
		}
	}
	if len(r.Workloads) != len(want) || summary.Of(r).Miscompiled() || !strings.Contains(strings.Join(r.Notes, " "), "clock reads the clock") {
		t.Errorf("%d workloads, miscompiled %t, notes %q", len(r.Workloads), summary.Of(r).Miscompiled(), r.Notes)
	}
}

func TestAProgramThatDiesOfMemoryIsNotTimed(t *testing.T) {
	const hoard = "class @Node size 4096\nfunc @main() {\n local $all ref\n jump again\nagain:\n %n = new @Node\n %all = " +
		"get $all\n store ref %n+8, %all\n set $all, %n\n jump again\n}\n"
	w := run(t, "workloads: [a.ehir]\nlimits: {heap_bytes: 4194304}\n", map[string]string{"a.ehir": hoard}).Workloads[0]
	if c := w.Cells[0]; c.Status != results.Memory || len(c.RunNs) > 0 || !strings.Contains(w.Broken, "a heap of 4 MiB") {
		t.Errorf("it is %s with %d samples, and broken by %q", c.Status, len(c.RunNs), w.Broken)
	}
}

func TestAMiscompileIsNotExcused(t *testing.T) {
	const program = "func @main() {\n local $x i64\n guard try, finally cleanup\ntry:\n set $x, 1\n call @print(7)\n leave done\n" +
		"cleanup:\n set $x, 2\n resume\ndone:\n %x = get $x\n call @print(%x)\n return\n}\n"
	r := run(t, "workloads: [a.ehir]\nencodings: [hasty, implicit]\nsamples: 1\n", map[string]string{"a.ehir": program})
	if w := r.Workloads[0]; w.Broken != "" || w.Cells[0].Status != results.Wrong || w.Cells[1].Status != results.OK {
		t.Errorf("broken: %q; hasty is %s and implicit %s", w.Broken, w.Cells[0].Status, w.Cells[1].Status)
	}
}

// checked gives the one workload of an experiment, after the checks.
func checked(t *testing.T, settings, program string) (*Experiment, *subject) {
	t.Helper()
	e := prepare(t.Context(), t, "workloads: [a.ehir]\n"+settings, map[string]string{"a.ehir": program}, io.Discard)
	e.results = e.describe()
	require.NoError(t, e.checkWorkloads(t.Context()))
	return e, e.subjects[0]
}

func TestAFailureCountsOnlyIfItRepeats(t *testing.T) {
	_, s := checked(t, "encodings: [implicit, explicitexit]\n", looping(10))
	victim := s.trials[1]
	crash := []native.Run{{Result: child.Result{Ending: child.Crashed, Detail: "a cosmic ray"}}}
	for _, want := range []results.Status{results.OK, results.Crash} {
		require.NoError(t, s.judgeRuns(t.Context(), []*trial{victim}, []native.Entry{{Build: victim.build}}, crash, roundTimes{}))
		if victim.Status != want || s.broken != "" || len(s.notes) != 1 || !strings.Contains(s.notes[0], "a cosmic ray") {
			t.Errorf("it is %s, want %s; broken by %q, with the notes %q", victim.Status, want, s.broken, s.notes)
		}
	}
}

func TestTimeoutsThatPassWhenRunAgainNeverCount(t *testing.T) {
	_, s := checked(t, "encodings: [implicit, explicitexit]\n", looping(10))
	victim := s.trials[1]
	for range 3 {
		stopped := []native.Run{{Result: child.Result{Ending: child.TimedOut, Detail: "a busy machine"}}}
		require.NoError(t, s.judgeRuns(t.Context(), []*trial{victim}, []native.Entry{{Build: victim.build}}, stopped, roundTimes{}))
	}
	assert.Equal(t, results.OK, victim.Status)
	assert.Len(t, s.notes, 1)
}

func TestAFailureCountsOnlyIfAControlPasses(t *testing.T) {
	_, s := checked(t, "encodings: [implicit, explicitexit]\n", looping(10))
	s.runner.Limits.OutputBytes = 1
	s.trials[1].fail(results.Flood, "")
	require.NoError(t, s.excuse(t.Context()))
	assert.Contains(t, s.broken, "no optimization too")
}

func TestALimitNearTheControlsTimeBlamesNobody(t *testing.T) {
	_, s := checked(t, "encodings: [implicit, explicitexit]\n", looping(10))
	s.trials[1].fail(results.Timeout, "")
	limit := s.runner.Limits.Time
	require.NoError(t, s.excuseSlowness(t.Context(), s.trials[1:], limit/2))
	assert.Empty(t, s.broken)
	require.NoError(t, s.excuseSlowness(t.Context(), s.trials[1:], 2*limit))
	assert.Contains(t, s.broken, "limits.time")
}

func TestReadingTheClockHidesNoMiscompile(t *testing.T) {
	const program = "func @main() {\n local $x i32\n guard try, finally cleanup\ntry:\n set $x, 1\n call @rt.now()\n leave done\n" +
		"cleanup:\n set $x, 2\n resume\ndone:\n %x = get $x\n call @rt.exit(%x)\n return\n}\n"
	_, s := checked(t, "encodings: [hasty, implicit]\n", program)
	assert.Empty(t, s.broken)
	assert.Equal(t, results.Wrong, s.trials[0].Status)
}

func TestWhatAProgramMayRightlySeeDifferBlamesNobody(t *testing.T) {
	dotnettest.SDK(t)
	const throws = `class P {
		static void Check(int x) { if (x > 0) throw new Exception("bad"); }
		static void Main(string[] a) { try { Check(a.Length + 1); } catch (Exception e) { Console.WriteLine(%s); } } }`
	r := run(t, "workloads: ['*.cs']\nencodings: [implicit]\nsamples: 1\n", map[string]string{
		"labelled_trace.cs": fmt.Sprintf(throws, `"Trace: " + e.StackTrace.Trim()`),
		"counts_frames.cs":  fmt.Sprintf(throws, `e.StackTrace.Split('\n').Length`),
		"padded_time.cs": `var s = System.Diagnostics.Stopwatch.StartNew(); long t = 0;
			for (int i = 0; i < 100000; i++) t += i % 7;
			Console.WriteLine($"{t} {s.ElapsedTicks,14:N0} ticks");`,
	})
	for _, w := range r.Workloads {
		if mayBeLeftOut := w.Name == "counts_frames" && strings.Contains(w.Broken, "frames"); w.Cells[0].Status != results.OK && !mayBeLeftOut {
			t.Errorf("%s is %s (%s), and broken by %q", w.Name, w.Cells[0].Status, w.Cells[0].Detail, w.Broken)
		}
	}
	if len(r.Workloads) != 3 || summary.Of(r).Miscompiled() {
		t.Errorf("%d workloads, miscompiled %t", len(r.Workloads), summary.Of(r).Miscompiled())
	}
}

func TestDotNetIsAsked(t *testing.T) {
	dotnettest.SDK(t)
	r := run(t, "workloads: ['*.cs']\nencodings: [implicit]\nsamples: 1\n", map[string]string{
		"agrees.cs":  `Console.WriteLine("same"); throw new Exception();`,
		"differs.cs": `Console.WriteLine("same"); Console.WriteLine(Environment.GetEnvironmentVariable("DOTNET_JITMinOpts") ?? "unset");`,
		"varies.cs":  `Console.WriteLine(Guid.NewGuid());`,
	})
	const want = `differs differs from .NET, under every encoding: line 2 of its output is "unset" here, and "1" there.`
	require.Len(t, r.Warnings, 1)
	assert.Equal(t, want, r.Warnings[0])
	if notes := strings.Join(r.Notes, " "); !strings.Contains(notes, "varies prints something else on .NET") || summary.Of(r).Miscompiled() {
		t.Errorf("miscompiled %t, with the notes %q", summary.Of(r).Miscompiled(), notes)
	}
}

func TestEverySampleStartsFromTheUsersFilesAndLeavesThem(t *testing.T) {
	dotnettest.SDK(t)
	e := prepare(t.Context(), t, "workloads: [a.cs]\nencodings: [implicit]\nvariants: [{name: a}]\nsamples: 2\npeers: [dotnet]\n",
		map[string]string{
			"a.cs":    `File.AppendAllText("log.txt", "more"); Console.WriteLine(File.ReadAllText("log.txt"));`,
			"log.txt": "mine", "a.out": "minemore\n",
		}, io.Discard)
	r, err := e.Run(t.Context())
	require.NoError(t, err)
	left, _ := os.ReadFile(filepath.Join(e.Dir(), "log.txt"))
	if w := r.Workloads[0]; string(left) != "mine" || len(w.Cells[0].RunNs) != 2 || len(w.Peers) > 0 {
		t.Errorf("the file holds %q; the workload is broken by %q, with the notes %q", left, w.Broken, r.Notes)
	}
}
