package opt_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/reprs"
)

// Wherever a load's search through the writes gives up, it must not take that write for its own.
func TestLoadBeyondManyWritesStays(t *testing.T) {
	e := reprs.All()[0]
	for n := range 100 {
		var text strings.Builder
		text.WriteString("func @f(%o ref) i64 {\n")
		for i := range n {
			fmt.Fprintf(&text, "  %%new%d = new @Exception\n", i)
		}
		text.WriteString("  %x = load i64 %o+8\n  return %x\n}\n")
		f := optimize(t, newOptimizer(e, nil), irtest.Parse(t, text.String()).Func("f"), passesNamed(t, "prepare", "encode", "gvn"))
		require.Equal(t, 1, countOps(f, e, "load", false), n)
	}
}
