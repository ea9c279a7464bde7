package cases

import (
	"os"
	"slices"
	"testing"

	"ehlab/cases/internal/suite"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/unwindedge"
)

// The local is 1 at the first call and 2 at the second. Unwind edges alone must bring the catch the right one.
func TestUnwindEdgesNeedNoSafeguardForALocal(t *testing.T) {
	all, err := suite.All()
	must(t, err)
	i := slices.IndexFunc(all, func(c suite.Case) bool { return c.Name == "unwind/local_differs_at_each_throw" })
	if i < 0 {
		t.Fatal("the case is missing")
	}
	image, err := os.ReadFile(all[i].Assembly())
	must(t, err)
	program, err := pipeline.LoadAssembly(all[i].Assembly(), image, nil)
	must(t, err)
	o := pipeline.Options{Encoding: unwindedge.Encoding{},
		Without: []eh.Safeguard{eh.HandlerLocals, eh.HandlerLiveness, eh.HandlerLoops}, Check: true}
	build, err := program.Compile(o)
	must(t, err)

	var merged []int64
	o.Observe = func(s pipeline.Snapshot) {
		if s.IR != nil {
			merged = constantsOfPadPhis(s.IR)
		}
	}
	f, err := program.CompileFunc(program.Module().Func("P.F"), o)
	must(t, err)
	if !slices.Equal(merged, []int64{1, 2}) || f.MemoryLocals > 0 {
		t.Errorf("the catch has a phi of %v, want one of 1 and 2, and no local in memory:\n%s", merged, f.Listing())
	}
	runBuild(t, all[i], build, pipeline.LinkOptions{})
}

func constantsOfPadPhis(f *ir.Func) (constants []int64) {
	for _, b := range f.Blocks {
		if !b.IsPad() {
			continue
		}
		for _, phi := range b.Phis() {
			for _, arg := range phi.Args {
				constants = append(constants, arg.Imm)
			}
		}
	}
	slices.Sort(constants)
	return constants
}
