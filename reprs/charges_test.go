package reprs_test

import (
	"slices"
	"testing"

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
	if err != nil {
		t.Fatal(err)
	}
	asked := slices.DeleteFunc(f.Charges, func(c eh.Charge) bool { return c.Safeguard != eh.FalseLoops })
	if len(asked) != 1 || asked[0].Pass != "find-loops" {
		t.Errorf("got %+v, want one charge, to the analysis", asked)
	}
}
