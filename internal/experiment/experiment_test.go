package experiment

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/filetest"
	"ehlab/internal/base/progress"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/cost"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
	"ehlab/reprs/implicit"
)

// hasty has the implicit graph, but forgets that a finally may write locals.
type hasty struct{ implicit.Encoding }

func (hasty) Name() string { return "hasty" }

func (h hasty) Safeguards() []eh.Safeguard {
	return slices.DeleteFunc(h.Encoding.Safeguards(), func(s eh.Safeguard) bool { return s == eh.FinallyWrites })
}

const quick = "fuzz: {count: 0}\nhazards: false\nprobes: false\n"

// prepare makes an experiment among the given files, which shows its stages to watch.
func prepare(ctx context.Context, t *testing.T, settings string, files map[string]string, watch io.Writer) *Experiment {
	t.Helper()
	nativetest.Need(t)
	if !strings.Contains(settings, "variants:") {
		settings += "variants: [{name: plain, skip: [clone-finally]}]\n"
	}
	dir := t.TempDir()
	filetest.Write(t, filepath.Join(dir, config.FileName), quick+settings)
	for name, text := range files {
		filetest.Write(t, filepath.Join(dir, name), text)
	}
	var added []eh.Encoding
	if strings.Contains(settings, "hasty") {
		added = append(added, hasty{})
	}
	known, err := catalog.New(added, nil)
	require.NoError(t, err)
	c, err := config.Load(filepath.Join(dir, config.FileName), known.Known())
	require.NoError(t, err)
	loader, err := source.NewLoader()
	require.NoError(t, err)
	t.Cleanup(loader.Close)
	e, err := Prepare(ctx, Plan{Config: c}, known, loader, progress.New(watch))
	require.NoError(t, err)
	return e
}

func run(t *testing.T, settings string, files map[string]string) *results.Results {
	t.Helper()
	r, err := prepare(t.Context(), t, settings, files, io.Discard).Run(t.Context())
	require.NoError(t, err)
	return r
}

func TestOneSeedGivesEqualExactMetrics(t *testing.T) {
	const settings = "workloads: [deep_unwind, filters]\nsamples: 2\n"
	first, second := run(t, settings, nil), run(t, settings, nil)
	if diff := cmp.Diff(first.Workloads, second.Workloads,
		cmpopts.IgnoreTypes(results.Samples{}, &results.Samples{}, &results.Planted{}),
		cmpopts.IgnoreFields(results.Pass{}, "Ns", "Allocs", "AllocBytes"), cmpopts.IgnoreFields(results.Safeguard{}, "Ns")); diff != "" {
		t.Error(diff)
	}
	for _, w := range first.Workloads {
		if w.Twin == nil || len(w.Twin.RunNs) != 2 || len(w.Twin.CompileNs) != 2 {
			t.Errorf("%s has the A/A control %+v, want two samples of each time", w.Name, w.Twin)
		}
		for _, c := range w.Cells {
			if c.Status != results.OK || len(c.RunNs) != 2 || len(c.CompileNs) != 2 || c.Dynamic.Instructions == 0 ||
				c.Static.HotBytes == 0 || len(c.Passes) != len(pipeline.Passes()) || len(c.Safeguards) == 0 {
				t.Errorf("%s under %s is not fully measured: %+v", w.Name, c.Encoding, c)
			}
		}
	}
}

func TestControlHasOneHashUnderEveryEncoding(t *testing.T) {
	cells := run(t, "workloads: [control]\nsamples: 1\n", nil).Workloads[0].Cells
	for _, c := range cells {
		assert.Equal(t, cells[0].CodeHash, c.CodeHash, c.Encoding)
		assert.Empty(t, c.Functions, c.Encoding)
	}
}

// looping leaves a try through its finally so many times, and then prints what the finally counted.
func looping(times int) string {
	return fmt.Sprintf(`
func @plain(%%n i64) noinline {
  call @print(%%n)
  return
}
func @main() {
  local $i i64
  jump loop
loop:
  guard try, finally cleanup
try:
  call @effect()
  leave next
cleanup:
  %%i = get $i
  %%j = add i64 %%i, 1
  set $i, %%j
  resume
next:
  %%k = get $i
  %%more = cmp lt %%k, %d
  branch %%more, loop, done
done:
  call @plain(%%k)
  return
}
data @seen size 8
func @effect() noinline {
  %%seen = load i64 @seen
  %%small = cmp lt %%seen, 100000000
  boundscheck 0, %%small
  %%more = add i64 %%seen, 1
  store i64 @seen, %%more
  return
}
`, times)
}

func TestExposureCountsWhatCouldDiffer(t *testing.T) {
	files := map[string]string{"a.ehir": looping(1000)}
	alone := run(t, "workloads: [a.ehir]\nencodings: [implicit]\nsamples: 1\n", files).Workloads[0].Cells[0]
	if want := (results.Exposure{UnclonedFinallys: 1000}); *alone.Exposure != want {
		t.Errorf("with one encoding: got %+v, want %+v", *alone.Exposure, want)
	}
	// The loop of many_exits has the finallys, and the functions that print have none.
	c := run(t, "workloads: [many_exits]\nencodings: [implicit, explicitexit]\nsamples: 1\n", nil).Workloads[0].Cells[0]
	if got := c.Exposure.DifferingInstructions; len(c.Functions) == 0 || got < c.Dynamic.Instructions/2 || got >= c.Dynamic.Instructions {
		t.Errorf("%d functions differ, and execute %d of %d instructions", len(c.Functions), got, c.Dynamic.Instructions)
	}
}

func TestIdenticalCodeIsRunOnceAndTheControlsAreNot(t *testing.T) {
	w := run(t, "workloads: [control]\nsamples: 3\n", nil).Workloads[0]
	first := w.Cells[0]
	for _, c := range w.Cells[1:] {
		if c.TimedAs != first.Arm || !slices.Equal(c.RunNs, first.RunNs) || slices.Equal(c.CompileNs, first.CompileNs) {
			t.Errorf("%s is timed as %v: %+v beside %+v", c.Encoding, c.TimedAs, c.Samples, first.Samples)
		}
	}
	if len(w.Twin.RunNs) != 3 || slices.Equal(w.Twin.RunNs, first.RunNs) || len(w.Planted.RunNs) != 3 {
		t.Errorf("the baseline has %v, its twin %v and the planted slowdown %v", first.RunNs, w.Twin.RunNs, w.Planted.RunNs)
	}
}

func TestTheDecidingWorkloadsGetTheRounds(t *testing.T) {
	const program = "func @main() {\n call @print(7)\n return\n}\n"
	r := run(t, "workloads: [a.ehir, control]\nencodings: [implicit]\nsamples: 6\n", map[string]string{"a.ehir": program})
	for i, want := range []int{6, leastShownRounds} {
		w := r.Workloads[i]
		for _, s := range []results.Samples{w.Cells[0].Samples, *w.Twin} {
			require.Len(t, s.RunNs, want, w.Name)
			require.Len(t, s.CompileNs, want, w.Name)
			assert.Empty(t, s.SideBySideNs, w.Name)
		}
	}
}

func TestBuildsRunOneAfterAnotherWhereMemoryIsShort(t *testing.T) {
	e := prepare(t.Context(), t, "workloads: [a.ehir]\nsamples: 2\n", map[string]string{"a.ehir": looping(10)}, io.Discard)
	e.freeMemory = func() int64 { return processBytes }
	r, err := e.Run(t.Context())
	if err != nil || len(r.Workloads[0].Cells[0].RunNs) != 2 || len(r.Notes) != 1 || !strings.Contains(r.Notes[0], "Memory was short") {
		t.Errorf("got %v, the notes %q and %+v", err, r.Notes, r.Workloads[0].Cells[0].Samples)
	}
}

func TestSharedCodeIsWhatEachArmWouldHaveMade(t *testing.T) {
	loader, err := source.NewLoader()
	require.NoError(t, err)
	defer loader.Close()
	src, err := loader.Load(t.Context(), "pool")
	require.NoError(t, err)
	variants := []spec.Variant{
		{Name: "default"}, {Name: "no-cloning", Skip: []string{"clone-finally"}}, {Name: "no-gvn", Skip: []string{"gvn"}},
		{Name: "others", HandlerLocals: spec.InMemory, CloneLimit: spec.CloneAll, Regions: spec.Recomputed},
		{Name: "blind", Blind: true}, {Name: "clobber", Unwinder: spec.Clobbers},
	}
	arms := new(catalog.Catalog).Arms(reprs.All(), variants...)
	e := &Experiment{arms: arms, results: &results.Results{Config: results.Config{Variants: variants}}}
	s := e.newSubject(src)
	s.workshop = s.newWorkshop(true)
	for _, trial := range s.trials {
		own, err := src.Program.Compile(trial.options)
		require.NoError(t, errors.Join(err, s.build(trial)))
		assert.Equal(t, cost.Hash(trial.build.Funcs...), cost.Hash(own.Funcs...), trial.Arm)
	}
	assert.NotEmpty(t, s.workshop.common(s.trials[0]).Funcs, "nothing was shared")
}

func TestCloningEverythingStopsAtItsLimitAndSaysSo(t *testing.T) {
	// Each finally holds the next try, so cloning doubles the code at each level.
	const depth = 24
	var program strings.Builder
	program.WriteString("func @main() {\n")
	for i := range depth {
		fmt.Fprintf(&program, " guard try%d, finally cleanup%[1]d\ntry%[1]d:\n call @print(%[1]d)\n leave after%[1]d\ncleanup%[1]d:\n", i)
	}
	for i := depth - 1; i >= 0; i-- {
		fmt.Fprintf(&program, " resume\nafter%d:\n", i)
	}
	program.WriteString(" return\n}\n")
	loaded := irtest.Load(t, program.String())
	arm := new(catalog.Catalog).Arms(reprs.All()[:1], spec.Variant{Name: "javac", CloneLimit: spec.CloneAll})[0]
	compiled := irtest.CompileFunc(t, loaded, "main", arm.Options)
	s := &subject{Source: &source.Source{Name: "a"}}
	s.noteCloneLimit(&trial{Cell: results.Cell{Arm: arm.Arm}, code: []*code{{Func: compiled}}})
	notes := strings.Join(s.notes, " ")
	assert.Contains(t, notes, "Under javac, cloning stopped at its limit")
	assert.Contains(t, notes, "in main of a.")
}

func TestNothingIsPlantedInAProgramThatExitsByItself(t *testing.T) {
	w := run(t, "workloads: [a.ehir]\nsamples: 1\n",
		map[string]string{"a.ehir": "func @main() {\n call @rt.exit(0)\n return\n}\n"}).Workloads[0]
	if w.Planted != nil || w.Cells[0].Status != results.OK {
		t.Errorf("planted %+v in a workload that is %s", w.Planted, w.Cells[0].Status)
	}
}

// An interrupter cancels a run when a stage begins.
type interrupter struct {
	stage  string
	cancel func()
}

func (i interrupter) Write(title []byte) (int, error) {
	if strings.HasPrefix(string(title), i.stage) {
		i.cancel()
	}
	return len(title), nil
}

func TestInterruptKeepsWhatWasMeasured(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r, err := prepare(ctx, t, "workloads: [deep_unwind]\n", nil, interrupter{"timing", cancel}).Run(ctx)
	if !errors.Is(err, context.Canceled) || !r.Partial {
		t.Fatalf("got %v, partial %t", err, r.Partial)
	}
	if c := r.Workloads[0].Cells[0]; c.Status != results.OK || c.Dynamic == nil || len(c.RunNs) > 0 {
		t.Errorf("want the exact metrics and no sample, got %+v", c)
	}
}

func TestBothCompilersAreGivenTheSameMethods(t *testing.T) {
	sdk := dotnettest.SDK(t)
	host, err := sdk.NewHost(t.Context(), t.TempDir())
	require.NoError(t, err)
	library := filepath.Join(sdk.ClassLibrary, "System.Net.WebSockets.dll") // the JIT escapes the names of its state machines
	jit, err := host.JITLibrary(t.Context(), library)
	if err != nil || len(jit.Tokens) < 10 || jit.Time <= 0 {
		t.Fatalf("got %+v, %v", jit, err)
	}
	options := pipeline.Options{Encoding: reprs.All()[0]}
	_, err = compileLibrary(t.Context(), library, jit.Tokens, options)
	assert.NoError(t, err)
	_, err = compileLibrary(t.Context(), library, append(jit.Tokens, 1), options)
	assert.Error(t, err, "a method that only .NET compiled went unnoticed")
	alone, errAlone := host.CodeSizes(t.Context(), library, dotnet.NoInlining)
	inlined, errInlined := host.CodeSizes(t.Context(), library, dotnet.OptimizingAll)
	if errAlone != nil || errInlined != nil || len(alone) != len(jit.Tokens) || maps.Equal(alone, inlined) {
		t.Errorf("the sizes of %d methods are %v (%v), and with inlining %v (%v)", len(jit.Tokens), alone, errAlone, inlined, errInlined)
	}
	var whole dotnet.CodeSize
	for _, size := range alone {
		whole.Bytes += size.Bytes
		whole.Addresses += size.Addresses
	}
	if whole.Addresses == 0 || 10*whole.Addresses > whole.Bytes/2 {
		t.Errorf("%d bytes hold %d addresses", whole.Bytes, whole.Addresses)
	}
}
