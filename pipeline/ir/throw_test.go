package ir_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/base/filetest"
	"ehlab/pipeline/ir"
)

// throwEdgesOf describes each throw edge by what it starts at, its kind and the end of its landing.
func throwEdgesOf(f *ir.Func) (edges []string) {
	kinds := map[ir.EdgeKind]string{ir.EdgeUnwind: "unwinds", ir.EdgeVirtual: "leads"}
	for _, b := range f.Blocks {
		if landing := b.Landing(); landing != nil {
			edges = append(edges, fmt.Sprint(b.Values[b.FirstThrow()].Op, " ", kinds[b.ThrowEdge().Kind()], " to ", landing.Term().Op))
		}
	}
	slices.Sort(edges)
	return edges
}

func TestGuardlessTextSurvivesPrintingAndCloning(t *testing.T) {
	m := parse(t, filetest.Read(t, "testdata/guardless.ehir"))
	reread := parse(t, m.String())
	assert.Equal(t, m.String(), reread.String())
	for name, want := range map[string][]string{
		"unwindEdges":       {"call unwinds to jump", "div unwinds to jump", "unwind unwinds to pick"},
		"virtualEdges":      {"call leads to pick", "throw leads to pick"},
		"finallyWithoutPad": nil,
	} {
		original := m.Func(name)
		for how, f := range map[string]*ir.Func{"parsed": original, "reread": reread.Func(name), "cloned": original.Clone()} {
			if err := ir.Verify(f); err != nil || !f.HasThrowEdges() || f.String() != original.String() {
				t.Errorf("%s, %s: %v\n%s", name, how, err, f)
			}
			assert.Equal(t, want, throwEdgesOf(f), "%s, %s", name, how)
		}
	}
}

// The block in the try has a throw edge although it cannot throw. Merged with a call outside the try,
// it would send that call's exception to the handler.
func TestALeftOverThrowEdgeIsNotMergedOntoAnotherScopesCall(t *testing.T) {
	m := parse(t, `
func @work() {
b0:
  return
}

func @edgeAfter() encoded {
  region r0, fault pad
b0:
  call @work()
  jump try
try: in r0
  jump done unwind ~pad
done:
  return
pad: in r0.1
  jump body
body: in r0.1
  resume out
out:
  unwind r0
}

func @edgeBefore() encoded {
  region r0, fault pad
b0:
  jump try
try: in r0
  jump done unwind ~pad
done:
  call @work()
  return
pad: in r0.1
  jump body
body: in r0.1
  resume out
out:
  unwind r0
}
`)
	after, before := m.Func("edgeAfter").Entry(), m.Func("edgeBefore").Entry()
	if after.CanAbsorb() {
		t.Error("a call outside the try may take the edge of the block after it")
	}
	if before.Succs[0].CanAbsorb() {
		t.Error("a call outside the try may take the edge of the block before it")
	}
	if !before.CanAbsorb() || !after.Succs[0].CanAbsorb() {
		t.Error("two blocks that cannot throw may not be merged")
	}
}
