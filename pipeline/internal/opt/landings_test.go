package opt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// intoOneCatch sets n locals between 2n calls, and prints them in the catch. A call near the end throws.
func intoOneCatch(n int) string {
	var text strings.Builder
	text.WriteString("func @work(%x i64) i64 noinline {\n  call @print(%x)\n  %q = div i64 1000, %x\n  return %q\n}\nfunc @main() {\n")
	for i := range n {
		fmt.Fprintf(&text, "  local $l%d i64\n", i)
	}
	text.WriteString("  guard try, catch caught\ntry:\n")
	for i := range n {
		fmt.Fprintf(&text, "  call @work(1)\n  %%w%[1]d = call @work(%[2]d)\n  set $l%[1]d, %%w%[1]d\n", i, n-3-i)
	}
	text.WriteString("  leave done\ncaught:\n")
	for i := range n {
		fmt.Fprintf(&text, "  %%r%[1]d = get $l%[1]d\n  call @print(%%r%[1]d)\n", i)
	}
	text.WriteString("  leave done\ndone:\n  return\n}\n")
	return text.String()
}

func TestManyLocalsIntoOneCatchGrowLinearly(t *testing.T) {
	const small = 200
	for _, e := range reprs.All() {
		// size counts the operands that enter the backend, and the bytes that come out.
		size := func(n int) (operands, bytes int) {
			program := irtest.Load(t, intoOneCatch(n))
			f, err := program.CompileFunc(program.Module().Func(ir.MainFunc),
				pipeline.Options{Encoding: e, Observe: func(s pipeline.Snapshot) {
					if s.IR != nil {
						operands = countOperands(s.IR)
					}
				}})
			require.NoError(t, err)
			return operands, f.HotBytes + f.ColdBytes
		}
		operands, bytes := size(small)
		if moreOperands, moreBytes := size(4 * small); moreOperands > 5*operands || moreBytes > 5*bytes {
			t.Errorf("under %s %d operands grow to %d, and %d bytes to %d", e.Name(), operands, moreOperands, bytes, moreBytes)
		}
		verdict, err := fuzz.JudgeUnchecked(t.Context(), intoOneCatch(small), fuzz.Setup{Encoding: e})
		if err != nil || verdict.Failed() {
			t.Errorf("under %s: %v, %+v", e.Name(), err, verdict)
		}
	}
}

func countOperands(f *ir.Func) (n int) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			n += len(v.Args)
		}
	}
	return n
}
