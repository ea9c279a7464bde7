package native_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/base/child"
	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/reprs"
)

func compileCSharp(t testing.TB, source string) (assembly string, program *pipeline.Program) {
	assembly = dotnettest.Compile(t, source)
	libraries := pipeline.Libraries{ClassLibrary: func() fs.FS { return os.DirFS(dotnettest.SDK(t).ClassLibrary) }}
	return assembly, must(pipeline.LoadAssemblyWith(assembly, must(os.ReadFile(assembly))(t), libraries))(t)
}

func compile(t testing.TB, program *pipeline.Program) *pipeline.Build {
	t.Helper()
	nativetest.Need(t)
	return irtest.Compile(t, program, pipeline.Options{Encoding: reprs.All()[0]})
}

// repeat is a program that prints 1, runs the instructions of body so many times, and prints 2.
// The body can use the trip's number %i, and the functions and classes declared here.
func repeat(times int, body string) string {
	return fmt.Sprintf(`class @Link size 16
class @Bytes size 16 elem 1
class @Huge size 100000
data @kept size 8
func @keep(%%object ref) noinline {
  store ref @kept, %%object
  return
}
func @descend(%%depth i32) i32 noinline {
  branch %%depth, deeper, bottom
deeper:
  %%less = sub i32 %%depth, 1
  %%below = call @descend(%%less)
  %%result = rotl i32 %%below, 1
  return %%result
bottom:
  return 1
}
func @large_frame() noinline {
  local $bytes struct 100000000
  call @rt.write(1, &bytes, 0)
  return
}
func @main() {
  local $i i32
  call @print(1)
  jump loop
loop:
  %%i = get $i
  %s
  %%next = add i32 %%i, 1
  set $i, %%next
  %%more = cmp lt %%next, %d
  branch %%more, loop, done
done:
  call @print(2)
  return
}`, strings.ReplaceAll(body, "; ", "\n"), times)
}

const smallHeap = pipeline.MinHeapLimit

func TestLimitsOfStackAndHeap(t *testing.T) {
	const link = "%old = load ref @kept; %l = new @Link; store ref %l+8, %old; call @keep(%l)"
	deaths := map[child.Ending]error{child.StackOverflow: pipeline.ErrStackOverflow, child.OutOfMemory: pipeline.ErrOutOfMemory}
	for _, c := range []struct {
		name      string
		times     int
		body      string
		ending    child.Ending
		complaint string
	}{
		{"deep recursion", 1, "call @descend(200000)", child.Exited, ""},
		{"endless recursion", 1, "call @descend(-1)", child.StackOverflow, "Stack overflow"},
		{"frame larger than the stack", 1, "call @large_frame()", child.StackOverflow, "Stack overflow"},
		{"many small allocas", 1 << 20, "%p = alloca 1000; call @keep(%p)", child.StackOverflow, "Stack overflow"},
		{"large alloca that fits", 1, "%p = alloca 8000000; call @keep(%p)", child.Exited, ""},
		{"alloca past the guard", 1, "%p = alloca 0x7fffffff; call @keep(%p)", child.StackOverflow, "Stack overflow"},
		{"alloca that wraps around", 1, "%p = alloca -64:i64; call @keep(%p)", child.StackOverflow, "Stack overflow"},
		{"garbage objects", 2 << 20, "%l = new @Link; call @keep(%l)", child.Exited, ""},
		{"garbage arrays that grow", 1000, "%n = mul i32 %i, 500; %a = newarray @Bytes, %n; call @keep(%a)", child.Exited, ""},
		{"garbage of a large class", 1000, "%h = new @Huge; call @keep(%h)", child.Exited, ""},
		{"live objects", 2 << 20, link, child.OutOfMemory, "Out of memory"},
		{"array larger than the heap", 1, "%zero = call @rt.argc(); %n = add i32 %zero, 100000000; %a = newarray @Bytes, %n",
			child.OutOfMemory, "Unhandled exception"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			program := irtest.Load(t, repeat(c.times, c.body))
			want, status := "1\n2\n", 0
			if c.ending != child.Exited {
				want, status = "1\n", 134
			}
			var interpreted strings.Builder
			_, err := program.Interpret(t.Context(), pipeline.InterpretOptions{Stdout: &interpreted, HeapLimit: smallHeap})
			assert.ErrorIs(t, err, deaths[c.ending])
			assert.Equal(t, want, interpreted.String())
			got := nativetest.Run(t, native.Runner{HeapLimit: smallHeap}, compile(t, program), 0)
			if got.Ending != c.ending || got.Status != status || got.Stdout != want || !strings.Contains(got.Stderr, c.complaint) {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestProgramThatExpectsAFullHeapGoesOn(t *testing.T) {
	_, program := compileCSharp(t, "testdata/fill_heap.cs")
	const want = "finally, too many arrays\nfinally, too many strings\nfinally, too many objects\n"
	got := nativetest.Run(t, native.Runner{HeapLimit: smallHeap}, compile(t, program), 0)
	assert.Equal(t, want, got.Stdout)
	assert.Equal(t, child.Exited, got.Ending)
}

func TestCrashKeepsItsOutputAndItsSignal(t *testing.T) {
	got := nativetest.Run(t, native.Runner{}, compile(t, irtest.Load(t, repeat(1, "store i32 null, 1"))), 0)
	assert.Equal(t, child.Crashed, got.Ending)
	assert.Equal(t, 139, got.Status)
	assert.Equal(t, "1\n", got.Stdout)
}

// The program hides its only references, so stress must lose the objects, and nothing else may.
func TestStressPoisonsWhatIsUnreachable(t *testing.T) {
	build := compile(t, irtest.Load(t, `class @Box size 24
class @Other size 40
func @hidden() i64 noinline {
  %box = new @Box
  store i64 %box+8, 7
  %hidden = not i64 %box
  return %hidden
}
func @allocate() ref noinline {
  %other = new @Other
  return %other
}
func @main() {
  %hidden = call @hidden()
  call @allocate()
  call @allocate()
  %box = not i64 %hidden
  %field = load i64 %box+8
  call @print(%field)
  return
}`))
	plain, stressed := nativetest.Run(t, native.Runner{}, build, 0), nativetest.Run(t, native.Runner{Stress: true}, build, 0)
	assert.Equal(t, "7\n", plain.Stdout)
	assert.Zero(t, plain.Collections)
	assert.Equal(t, fmt.Sprintln(0x5eadbeef5eadbeef), stressed.Stdout)
	assert.Equal(t, int64(3), stressed.Collections)
}

func TestCountsLeaveTheCollectorOut(t *testing.T) {
	program := irtest.Load(t, repeat(500, "%l = new @Link; call @keep(%l); %a = newarray @Bytes, %i; call @keep(%a)"))
	build := irtest.Compile(t, program, pipeline.Options{Encoding: reprs.All()[0], Count: true})
	plain, stressed := nativetest.Run(t, native.Runner{}, build, 0), nativetest.Run(t, native.Runner{Stress: true}, build, 0)
	if plain.Instructions == 0 || plain.Instructions != stressed.Instructions || plain.FrameStores != stressed.FrameStores {
		t.Errorf("the counts are %+v, and under stress %+v", plain.Measurement, stressed.Measurement)
	}
	if stressed.CollectorInstructions < 10*plain.CollectorInstructions || plain.CollectorInstructions == 0 {
		t.Errorf("the collector took %d instructions, and under stress %d", plain.CollectorInstructions, stressed.CollectorInstructions)
	}
}

func TestProgramCanAskForTheDateAndItsStack(t *testing.T) {
	program := irtest.Load(t, `func @rt.calendar() i64
func @rt.stack_left() i64
func @main() {
  %date = call @rt.calendar()
  call @print(%date)
  %bytes = alloca 1000000
  call @rt.write(1, %bytes, 0)
  %left = call @rt.stack_left()
  call @print(%left)
  return
}`)
	before := time.Now().UnixNano()
	var interpreted strings.Builder
	must(program.Interpret(t.Context(), pipeline.InterpretOptions{Stdout: &interpreted}))(t)
	for _, output := range []string{interpreted.String(), nativetest.Run(t, native.Runner{}, compile(t, program), 0).Stdout} {
		var date, left int64
		must(fmt.Sscan(output, &date, &left))(t)
		if used := pipeline.StackBytes - left; date < before || date > time.Now().UnixNano() || used < 1_000_000 || used > 1_001_000 {
			t.Errorf("the date is %d, soon after %d, and %d bytes are in use", date, before, used)
		}
	}
}
