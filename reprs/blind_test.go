package reprs_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/input/workloads"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
	"ehlab/reprs/implicit"
)

// asked lists the safeguards that a build of p asks, in any function.
func asked(t *testing.T, p *pipeline.Program, o pipeline.Options) (safeguards []eh.Safeguard) {
	for _, f := range irtest.Compile(t, p, o).Funcs {
		for _, c := range f.Charges {
			if !slices.Contains(eh.Rules(), c.Safeguard) || c.Safeguard == eh.ExactPaths {
				safeguards = append(safeguards, c.Safeguard)
			}
		}
	}
	return safeguards
}

func TestABlindBuildAsksNoSafeguard(t *testing.T) {
	for seed := range uint64(3) {
		p := irtest.Load(t, new(gen.Profile).Generate(seed).Text)
		for _, e := range reprs.All() {
			o := pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}}
			assert.NotEmpty(t, asked(t, p, o), e.Name())
			o.Blind = true
			assert.Empty(t, asked(t, p, o), e.Name())
		}
	}
}

// timid lets every local escape.
type timid struct{ implicit.Encoding }

func (timid) EscapingLocals(f *ir.Func) []*ir.Local { return f.Locals }

func codeBytes(t *testing.T, o pipeline.Options) (total int) {
	w, _ := workloads.Lookup("transactions")
	p := must(pipeline.LoadAssembly(w.File, w.Program, nil))(t)
	for _, f := range irtest.Compile(t, p, o).Funcs {
		total += f.HotBytes + f.ColdBytes
	}
	return total
}

func TestADefenceCostsOnlyInABlindBuild(t *testing.T) {
	for _, blind := range []bool{false, true} {
		plain := codeBytes(t, pipeline.Options{Encoding: implicit.Encoding{}, Blind: blind})
		escaping := codeBytes(t, pipeline.Options{Encoding: timid{}, Blind: blind})
		if blind && escaping <= plain || !blind && escaping != plain {
			t.Errorf("blind is %t: %d bytes, and %d with every local escaping", blind, plain, escaping)
		}
	}
}

func TestAnEncodingWithoutDefencesIsToldSo(t *testing.T) {
	type bare struct{ eh.Encoding }
	o := pipeline.Options{Encoding: bare{implicit.Encoding{}}}
	require.NoError(t, o.Validate())
	o.Blind = true
	assert.ErrorContains(t, o.Validate(), "implicit has no defences")
}
