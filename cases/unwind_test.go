package cases

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/cases/internal/suite"
	"ehlab/internal/base/lists"
	"ehlab/internal/input/irtest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/unwindedge"
)

// The local is 1 at the first call and 2 at the second. Unwind edges alone must bring the catch the right one.
func TestUnwindEdgesNeedNoSafeguardForALocal(t *testing.T) {
	c := suite.Case{Name: "unwind/local_differs_at_each_throw"}
	program, err := load(c, nil)
	require.NoError(t, err)
	o := pipeline.Options{Encoding: unwindedge.Encoding{},
		Without: []eh.Safeguard{eh.HandlerLocals, eh.HandlerLiveness, eh.HandlerLoops}, Check: true}
	build := irtest.Compile(t, program, o)

	var merged []int64
	o.Observe = func(s pipeline.Snapshot) {
		if s.IR != nil {
			merged = constantsOfPadPhis(s.IR)
		}
	}
	f := irtest.CompileFunc(t, program, "P.F", o)
	if !slices.Equal(merged, []int64{1, 2}) || f.MemoryLocals > 0 {
		t.Errorf("the catch has a phi of %v, want one of 1 and 2, and no local in memory:\n%s", merged, f.Listing())
	}
	runBuild(t, c, build, pipeline.LinkOptions{})
}

func constantsOfPadPhis(f *ir.Func) (constants []int64) {
	for _, phi := range irtest.Find(f, ir.OpPhi) {
		if phi.Block.IsPad() {
			constants = append(constants, lists.Map(phi.Args, func(arg *ir.Value) int64 { return arg.Imm })...)
		}
	}
	slices.Sort(constants)
	return constants
}
