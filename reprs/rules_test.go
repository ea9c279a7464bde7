package reprs_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/base/filetest"
	"ehlab/internal/input/irtest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/reprs"
)

// rulesCharged lists the rules that some function of the programs brings into play.
func rulesCharged(t *testing.T, programs []*pipeline.Program, o pipeline.Options) (rules []eh.Safeguard) {
	charged := map[eh.Safeguard]bool{}
	for _, p := range programs {
		for _, f := range p.Module().Funcs {
			if f.Runtime || f.IsExternal() {
				continue
			}
			for _, c := range must(p.CompileFunc(f, o))(t).Charges {
				charged[c.Safeguard] = charged[c.Safeguard] || c.Queries > 0
			}
		}
	}
	return slices.DeleteFunc(eh.Rules(), func(rule eh.Safeguard) bool { return !charged[rule] })
}

func TestRulesAreChargedToTheGraphsThatNeedThem(t *testing.T) {
	var programs []*pipeline.Program
	for _, path := range filetest.Glob(t, "conformance/programs/*.ehir") {
		programs = append(programs, irtest.Load(t, filetest.Read(t, path)))
	}
	programs = append(programs, irtest.Load(t, filetest.Read(t, "testdata/rules.ehir")))
	want := map[string][]eh.Safeguard{
		"implicit":      {eh.PinnedGuards, eh.PinnedExits},
		"backedge":      {eh.PinnedGuards, eh.PinnedExits, eh.GuardPhis},
		"explicitexit":  {eh.PinnedGuards, eh.PinnedExits, eh.FinallyPhis, eh.ExactPaths},
		"resumetargets": {eh.PinnedGuards, eh.PinnedExits, eh.FinallyPhis, eh.ExactPaths},
		"dualedge":      {eh.PinnedGuards, eh.PinnedExits, eh.ContinuationPhis, eh.ExactPaths},
		"factored":      {eh.PinnedExits, eh.FinallyPhis, eh.ExactPaths, eh.ThrowEdges},
		"lateunwind":    {eh.PinnedGuards, eh.PinnedExits, eh.FinallyPhis, eh.ExactPaths},
		"calledge":      {eh.PinnedExits, eh.FinallyPhis, eh.ExactPaths, eh.ThrowEdges},
		"unwindedge":    {eh.PinnedExits, eh.FinallyPhis, eh.ExactPaths, eh.ThrowEdges},
	}
	for _, e := range reprs.All() {
		o := pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}}
		assert.Equal(t, want[e.Name()], rulesCharged(t, programs, o), e.Name())
		o.Skip = append(o.Skip, pipeline.ExactPaths)
		if slices.Contains(rulesCharged(t, programs, o), eh.ExactPaths) {
			t.Errorf("%s is charged for %s although it is skipped", e.Name(), eh.ExactPaths)
		}
	}
}

func TestNothingIsChargedWithoutARegion(t *testing.T) {
	p := irtest.Load(t, filetest.Read(t, "testdata/rules.ehir"))
	for _, e := range reprs.All() {
		f := irtest.CompileFunc(t, p, "plain", pipeline.Options{Encoding: e})
		assert.Empty(t, f.Charges, e.Name())
	}
}
