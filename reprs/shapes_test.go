package reprs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ehlab/internal/input/irtest"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs/conformance"
	"ehlab/reprs/parts"
)

type combined[S parts.Start, E parts.Exit] struct{ parts.Of[S, E] }

func (combined[S, E]) Name() string { return "combined" }

// The other combinations that make sense are built in.
func TestCombinationsThatAreNotBuiltIn(t *testing.T) {
	t.Run("each block", func(t *testing.T) { conformance.Run(t, combined[parts.EachBlock, parts.ResumeTargets]{}) })
	t.Run("each call", func(t *testing.T) { conformance.Run(t, combined[parts.EachCall, parts.ResumeTargets]{}) })
}

// odd is an encoding with an Encode of its own.
type odd struct {
	parts.Of[parts.EachThrow, parts.ExitBlock]
	name   string
	encode func(f *ir.Func)
}

func (o odd) Name() string      { return o.name }
func (o odd) Encode(f *ir.Func) { o.encode(f) }

func connect(f *ir.Func, exit parts.Exit, unwinds bool) {
	for _, ends := range eh.FindEnds(f) {
		exit.Connect(f, ends, unwinds)
	}
}

const checkAndCall = `func @f(%p ref) {
  guard try, finally cleanup
try:
  nullcheck %p
  call @f(%p)
  leave done
cleanup:
  call @print(1)
  resume
done:
  return
}
func @main() {
  return
}`

func compileOdd(t *testing.T, name string, encode func(*ir.Func)) error {
	p := irtest.Load(t, checkAndCall)
	o := pipeline.Options{Encoding: odd{name: name, encode: encode}, Skip: []string{"clone-finally"}, Supervised: true}
	_, err := p.CompileFunc(p.Module().Func("f"), o)
	return err
}

func TestUnsupportedGraphsAreRefusedAfterEncode(t *testing.T) {
	for rule, encode := range map[string]func(*ir.Func){
		"must be all unwind edges or all virtual": func(f *ir.Func) {
			connect(f, parts.ExitBlock{}, true)
			parts.EachThrow{}.Draw(f)
			for _, b := range f.Blocks {
				if site, landing := b.Site(), b.Landing(); site != nil && site.IsCheck() {
					b.ThrowEdge().Remove()
					b.AddThrowEdge(landing, ir.EdgeVirtual)
				}
			}
		},
		"must lead to an unwind block": func(f *ir.Func) {
			connect(f, parts.ResumeTargets{}, false)
			parts.EachThrow{}.Draw(f)
		},
		"has no edge to its handler": func(f *ir.Func) {
			connect(f, parts.ExitBlock{}, true)
			eh.ReplaceGuards(f, ir.EdgeUnwind)
		},
		"a leave must have its edge to the finally's body": combined[parts.EachThrow, parts.NoEdge]{}.Encode,
		"a continuation needs an edge": func(f *ir.Func) {
			eh.FindEnds(f)[0].Leaves[0].Redirect(0, f.Regions[0].FinallyBody())
		},
	} {
		err := compileOdd(t, "odd", encode)
		assert.ErrorContains(t, err, "after pass encode: the graph of the encoding odd is not supported")
		assert.ErrorContains(t, err, rule)
	}
}

func TestAnEncodingThatPanicsOrNeverEndsIsNamed(t *testing.T) {
	t.Parallel()
	err := compileOdd(t, "rash", func(*ir.Func) { panic("out of ideas") })
	assert.ErrorContains(t, err, "the encoding rash panicked in Encode: out of ideas")
	release := make(chan struct{})
	defer close(release)
	for range 2 { // the second time it is not started
		err = compileOdd(t, "endless", func(*ir.Func) { <-release })
		assert.ErrorContains(t, err, "the encoding endless did not end Encode")
	}
}
