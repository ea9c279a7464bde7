package pipeline_test

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/base/child"
	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/native/nativetest"
	"ehlab/pipeline"
	"ehlab/reprs"
)

// link gives the path of an executable that has passed the checkers.
func link(t testing.TB, p *pipeline.Program, o pipeline.Options, l pipeline.LinkOptions) string {
	t.Helper()
	if o.Check = true; o.Encoding == nil {
		o.Encoding = reprs.All()[0]
	}
	return nativetest.Link(t, irtest.Compile(t, p, o), l)
}

// execute gives what a program prints, which must end with status 0.
func execute(t testing.TB, path string) string {
	t.Helper()
	got := nativetest.Execute(t, path)
	assert.Zero(t, got.Status, got.Stderr)
	return got.Stdout
}

// Each program in testdata states what it prints in lines that start with "; prints".
func TestProgramsPrintWhatTheyState(t *testing.T) {
	for _, path := range filetest.Glob(t, "testdata/*.ehir") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			p, prints := loadStated(t, path)
			want := strings.Fields(prints)
			var interpreted strings.Builder
			_, err := p.Interpret(t.Context(), pipeline.InterpretOptions{Stdout: &interpreted})
			require.NoError(t, err)
			assert.Equal(t, want, strings.Fields(interpreted.String()))
			for _, e := range reprs.All() {
				for _, o := range []pipeline.Options{{}, {Registers: pipeline.MinRegisters, Skip: []string{"clone-finally", "inline"}},
					{Skip: optionalPasses()}} {
					o.Encoding = e
					out := execute(t, link(t, p, o, pipeline.LinkOptions{Shuffle: uint64(o.Registers)}))
					assert.Equal(t, want, strings.Fields(out), "%s, skipping %v", e.Name(), o.Skip)
				}
			}
		})
	}
}

func optionalPasses() (names []string) {
	for _, pass := range pipeline.Passes() {
		if pass.Optional {
			names = append(names, pass.Name)
		}
	}
	return names
}

func TestDivisionByConstantsAgreesWithGo(t *testing.T) {
	numbers := []int64{
		1, 2, 3, 5, 7, 10, 16, 641, 1000000007, math.MaxInt32, 1 << 31, 1<<31 + 1, math.MaxUint32, 1 << 40, 6700417 * 641,
		math.MaxInt64, math.MinInt64, math.MinInt64 + 1, -2, -3, -7, -8, -1000,
	}
	var text, calls, want strings.Builder
	for i, d := range numbers {
		fmt.Fprintf(&text, "func @by%d(%%x i64) noinline {\n  %%y = trunc i32 %%x\n", i)
		for _, op := range []string{"div", "rem", "udiv", "urem"} {
			fmt.Fprintf(&text, "  %%%[1]s = %[1]s i64 %%x, %[2]d\n  call @print(%%%[1]s)\n", op, d)
			if narrow := int32(d); narrow != 0 && narrow != -1 {
				fmt.Fprintf(&text, "  %%%[1]s.32 = %[1]s i32 %%y, %[2]d\n  %%%[1]s.64 = zext i64 %%%[1]s.32\n"+
					"  call @print(%%%[1]s.64)\n", op, narrow)
			}
		}
		text.WriteString("  return\n}\n")
		for _, x := range append([]int64{0, -1, d - 1, d + 1, -d}, numbers...) {
			fmt.Fprintf(&calls, "  call @by%d(%d)\n", i, x)
			for op, wide := range []int64{x / d, x % d, int64(uint64(x) / uint64(d)), int64(uint64(x) % uint64(d))} {
				fmt.Fprintln(&want, wide)
				if y, e := int32(x), int32(d); e != 0 && e != -1 {
					fmt.Fprintln(&want, []uint32{uint32(y / e), uint32(y % e), uint32(y) / uint32(e), uint32(y) % uint32(e)}[op])
				}
			}
		}
	}
	p := irtest.Load(t, text.String()+"func @main() {\n"+calls.String()+"  return\n}\n")
	got := execute(t, link(t, p, pipeline.Options{}, pipeline.LinkOptions{}))
	assert.Equal(t, want.String(), got)
}

func TestWaysToEnd(t *testing.T) {
	for _, c := range []struct {
		name, body, stdout, stderr string
		status                     int
	}{
		{"result", "return 7", "", "", 7},
		{"exit flushes", "call @print(1)\ncall @rt.exit(3)\nunreachable", "1\n", "", 3},
		{
			"unhandled runs finallys", "guard a, finally f\na:\n%e = new @Exception\nthrow %e\nf:\ncall @print(2)\nresume",
			"2\n", "Unhandled exception", 134,
		},
		{"heap limit", "call @rt.alloc(0x80000001)\nreturn 0", "", "Unhandled exception", 134},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := irtest.Load(t, "func @main() i32 {\n"+c.body+"\n}")
			got := nativetest.Execute(t, link(t, p, pipeline.Options{}, pipeline.LinkOptions{}))
			assert.Equal(t, child.Result{Ending: child.Exited, Status: c.status, Stdout: c.stdout, Stderr: got.Stderr}, got)
			assert.Contains(t, got.Stderr, c.stderr)
		})
	}
}

func TestLayoutDependsOnTheSeedAlone(t *testing.T) {
	p := irtest.Load(t, "func @main() {\ncall @print(1)\nreturn\n}")
	image := func(seed uint64) string {
		return filetest.Read(t, link(t, p, pipeline.Options{}, pipeline.LinkOptions{Shuffle: seed}))
	}
	first, again, other := image(1), image(1), image(2)
	if first != again || first == other {
		t.Error("one seed must give one executable, and another seed another")
	}
}

func TestMissingBodyIsNamed(t *testing.T) {
	p := irtest.Load(t, "func @absent()\nfunc @main() {\ncall @absent()\nreturn\n}")
	_, err := p.Compile(pipeline.Options{Encoding: reprs.All()[0]})
	assert.ErrorContains(t, err, "absent")
}
