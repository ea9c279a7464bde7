package opt_test

import (
	"fmt"
	"strings"
	"testing"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline/internal/opt"
	"ehlab/reprs"
)

// openRegion starts try number i, which adds to a sum and may throw.
func openRegion(text *strings.Builder, i int) {
	fmt.Fprintf(text, `  guard try%[1]d, %[2]s handler%[1]d
try%[1]d:
  %%old%[1]d = get $sum
  %%q%[1]d = div i64 %%old%[1]d, %%n
  %%new%[1]d = add i64 %%q%[1]d, %[1]d
  set $sum, %%new%[1]d
  store i64 %%p, %%new%[1]d
`, i, []string{"finally", "catch"}[i%2])
}

// closeRegion ends try number i, with a handler that reads and writes the sum.
func closeRegion(text *strings.Builder, i int) {
	fmt.Fprintf(text, `  leave after%[1]d
handler%[1]d:
  %%seen%[1]d = get $sum
  %%stored%[1]d = load i64 %%p
  %%mixed%[1]d = xor i64 %%seen%[1]d, %%stored%[1]d
  set $sum, %%mixed%[1]d
  %[2]s
after%[1]d:
`, i, []string{"resume", fmt.Sprint("leave after", i)}[i%2])
}

func inSequence(text *strings.Builder, n int) {
	for i := range n {
		openRegion(text, i)
		closeRegion(text, i)
	}
}

func nested(text *strings.Builder, n int) {
	for i := range n {
		openRegion(text, i)
	}
	for i := n - 1; i >= 0; i-- {
		closeRegion(text, i)
	}
}

func nestedInLoops(text *strings.Builder, n int) {
	for i := range n {
		fmt.Fprintf(text, "  jump loop%[1]d\nloop%[1]d:\n", i)
		openRegion(text, i)
	}
	for i := n - 1; i >= 0; i-- {
		closeRegion(text, i)
		fmt.Fprintf(text, "  %%more%[1]d = get $sum\n  branch %%more%[1]d, loop%[1]d, done%[1]d\ndone%[1]d:\n", i)
	}
}

// loopsInSequence gives each loop a counter of its own, which is live from the function's entry.
func loopsInSequence(text *strings.Builder, n int) {
	for i := range n {
		fmt.Fprintf(text, "  local $i%d i64\n", i)
	}
	for i := range n {
		fmt.Fprintf(text, "  jump loop%[1]d\nloop%[1]d:\n", i)
		openRegion(text, i)
		fmt.Fprintf(text, "  %%i%[1]d = get $i%[1]d\n  %%next%[1]d = add i64 %%i%[1]d, %%n\n  set $i%[1]d, %%next%[1]d\n", i)
		closeRegion(text, i)
		fmt.Fprintf(text, "  %%more%[1]d = get $i%[1]d\n  branch %%more%[1]d, loop%[1]d, done%[1]d\ndone%[1]d:\n", i)
	}
}

func withExits(text *strings.Builder, n int) {
	openRegion(text, 0)
	for i := range n {
		fmt.Fprintf(text, "  %%c%[1]d = load i32 %%p+%[1]d\n  branch %%c%[1]d, exit%[1]d, on%[1]d\nexit%[1]d:\n  leave out%[1]d\n"+
			"out%[1]d:\n  return %[1]d\non%[1]d:\n", i)
	}
	closeRegion(text, 0)
}

// BenchmarkScaling optimizes one function at two sizes, ten times apart, without cloning.
func BenchmarkScaling(b *testing.B) {
	for _, shape := range []struct {
		name  string
		write func(*strings.Builder, int)
		small int
	}{
		{"sequence", inSequence, 1000}, {"sequence-of-loops", loopsInSequence, 1000}, {"exits", withExits, 1000},
		{"depth", nested, 20}, {"depth-of-loops", nestedInLoops, 20},
	} {
		for _, e := range reprs.All() {
			for _, n := range []int{shape.small, 10 * shape.small} {
				b.Run(fmt.Sprintf("shape=%s/encoding=%s/n=%d", shape.name, e.Name(), n), func(b *testing.B) {
					var text strings.Builder
					text.WriteString("func @f(%p ptr, %n i64) i64 {\n  local $sum i64\n")
					shape.write(&text, n)
					text.WriteString("  %r = get $sum\n  return %r\n}\n")
					source, c, passes := irtest.Parse(b, text.String()).Func("f"), newOptimizer(e, nil), opt.Passes()
					b.ReportAllocs()
					for b.Loop() {
						f := source.Clone()
						c.Begin(f, c.Settings)
						for _, pass := range passes {
							if pass.Name != "clone-finally" {
								c.Run(pass)
							}
						}
					}
				})
			}
		}
	}
}
