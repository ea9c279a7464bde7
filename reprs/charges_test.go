package reprs_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs/backedge"
)

// Several passes need the loops, but the rule against false ones is written once.
func TestASharedAnalysisIsOneSpecialCase(t *testing.T) {
	program := irtest.Load(t, `func @main() {
  jump again
again:
  guard try, finally cleanup
try:
  call @print(1)
  leave again
cleanup:
  call @print(2)
  resume
}`)
	f, err := pipeline.CompileFunc(program.Module().Func("main"),
		pipeline.Options{Encoding: backedge.Encoding{}, Skip: []string{"clone-finally"}})
	require.NoError(t, err)
	asked := slices.DeleteFunc(f.Charges, func(c eh.Charge) bool { return c.Safeguard != eh.FalseLoops })
	require.Len(t, asked, 1)
	assert.Equal(t, "find-loops", asked[0].Pass)
}
