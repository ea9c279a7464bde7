package pipeline_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/input/workloads"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/internal/verify/fuzz/gen"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
	"ehlab/pipeline/pass"
	"ehlab/probes"
	"ehlab/reprs"
)

// everyWay crosses the encodings with options that part from one another at each fork.
func everyWay(with ...pass.Pass) (all []pipeline.Options) {
	ways := []pipeline.Options{
		{}, {Skip: []string{"clone-finally"}}, {Blind: true}, {UnwinderClobbers: true}, {CloneLimit: pipeline.CloneAll},
		{HandlerLocalsInMemory: true}, {Without: []eh.Safeguard{eh.LateExposure}},
	}
	for _, p := range with {
		ways = append(ways, pipeline.Options{With: []pass.Pass{p}})
	}
	for _, o := range ways {
		for _, o.Encoding = range reprs.All() {
			all = append(all, o)
		}
	}
	return all
}

func compareShared(t *testing.T, f *ir.Func, ways []pipeline.Options, compile func(*ir.Func, pipeline.Options) (*pipeline.Func, error)) {
	t.Helper()
	shared := pipeline.NewSharing(ways...).Fresh()
	for i, o := range ways {
		alone, errAlone := compile(f, o)
		o.Shared = shared
		got, err := compile(f, o)
		if err != nil || errAlone != nil {
			if (err == nil) != (errAlone == nil) {
				t.Fatalf("%s, way %d: got %v, and alone %v", f.Name, i, err, errAlone)
			}
			continue
		}
		if got.Hash() != alone.Hash() || got.Metrics != alone.Metrics || got.HeldRegion != alone.HeldRegion {
			t.Fatalf("%s, way %d under %s: other code than alone", f.Name, i, o.Encoding.Name())
		}
		var chargedAlone, charged results.Safeguards
		cost.AddCharges(&chargedAlone, alone)
		cost.AddCharges(&charged, got)
		sameCounts := func(a, b pipeline.PassStats) bool { return a.Name == b.Name && slices.Equal(a.Achieved, b.Achieved) }
		if !slices.EqualFunc(got.Passes, alone.Passes, sameCounts) {
			t.Fatalf("%s, way %d under %s: %s", f.Name, i, o.Encoding.Name(), cmp.Diff(alone.Passes, got.Passes))
		}
		if diff := cmp.Diff(chargedAlone, charged); diff != "" && len(o.With) == 0 {
			t.Fatalf("%s, way %d under %s: %s", f.Name, i, o.Encoding.Name(), diff)
		}
	}
}

func TestSharingChangesNothingInGeneratedPrograms(t *testing.T) {
	t.Parallel()
	var added []pass.Pass
	for _, p := range probes.All() {
		added = append(added, p.Pass)
	}
	for seed := range uint64(4) {
		p := irtest.Load(t, gen.Profile{Small: true}.Generate(seed).Text)
		for _, f := range p.Module().Funcs {
			compareShared(t, f, everyWay(added...), p.CompileFunc)
		}
	}
}

func TestSharingChangesNothingInAWorkload(t *testing.T) {
	t.Parallel()
	w, _ := workloads.Lookup("pool")
	p, err := pipeline.LoadAssembly(w.File, w.Program, nil)
	require.NoError(t, err)
	for _, f := range p.Module().Funcs {
		if len(f.Regions) > 0 {
			compareShared(t, f, everyWay(), p.CompileFunc)
		}
	}
}

func TestSharingChangesNothingInALibrary(t *testing.T) {
	t.Parallel()
	a := openFrameworkAssembly(t, new(pipeline.Corpus), "System.Threading.Tasks.Parallel.dll")
	for _, m := range a.Methods() {
		f, err := a.Import(m, true)
		require.NoError(t, err)
		compareShared(t, f, everyWay()[:4*len(reprs.All())], pipeline.CompileFunc)
	}
}

func TestSharedPassesRunOnce(t *testing.T) {
	const text = "func @main() {\n guard try, finally cleanup\ntry:\n call @print(7)\n leave done\ncleanup:\n resume\ndone:\n return\n}"
	p := irtest.Load(t, text)
	encodes := 0
	ways := []pipeline.Options{{Encoding: counting{reprs.All()[0], &encodes}}, {UnwinderClobbers: true}}
	ways[1].Encoding = ways[0].Encoding
	shared := pipeline.NewSharing(ways...).Fresh()
	for _, o := range ways {
		o.Shared = shared
		_, err := p.CompileFunc(p.Module().Func("main"), o)
		require.NoError(t, err)
	}
	assert.Equal(t, 1, encodes)
}

type counting struct {
	eh.Encoding
	encodes *int
}

func (c counting) Encode(f *ir.Func) {
	*c.encodes++
	c.Encoding.Encode(f)
}

func TestAlsoCountGivesWhatCountDoes(t *testing.T) {
	for seed := range uint64(10) {
		p := irtest.Load(t, gen.Profile{}.Generate(seed).Text)
		for _, f := range p.Module().Funcs {
			both, errBoth := p.CompileFunc(f, pipeline.Options{Encoding: reprs.All()[0], AlsoCount: true})
			plain, errPlain := p.CompileFunc(f, pipeline.Options{Encoding: reprs.All()[0]})
			counted, err := p.CompileFunc(f, pipeline.Options{Encoding: reprs.All()[0], Count: true})
			require.NoError(t, err)
			require.NoError(t, errBoth)
			require.NoError(t, errPlain)
			if both.Hash() != plain.Hash() || both.Counted.Hash() != counted.Hash() {
				t.Errorf("seed %d, %s: the code differs", seed, f.Name)
			}
		}
	}
}
