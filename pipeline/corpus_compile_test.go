package pipeline_test

import (
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ehlab/internal/input/dotnet/dotnettest"
	"ehlab/internal/measure/corpus"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

func openFrameworkAssembly(t testing.TB, c *pipeline.Corpus, name string) *pipeline.Assembly {
	a, err := c.Open(filepath.Join(dotnettest.SDK(t).ClassLibrary, name))
	require.NoError(t, err)
	return a
}

func importThenCompile(a *pipeline.Assembly, m pipeline.Method, o pipeline.Options) (*pipeline.Func, error) {
	f, err := a.Import(m, false)
	if err != nil {
		return nil, err
	}
	return pipeline.CompileFunc(f, o)
}

// The listings are made last, when the storage of each method's IR has been used again.
func TestCompileGivesWhatImportAndCompileFuncDo(t *testing.T) {
	t.Parallel()
	a := openFrameworkAssembly(t, new(pipeline.Corpus), "System.Linq.dll")
	o := pipeline.Options{Encoding: reprs.All()[0]}
	var pairs [][2]*pipeline.Func
	for _, m := range a.Methods() {
		direct, err := a.Compile(m, o)
		require.NoError(t, err)
		stepwise, err := importThenCompile(a, m, o)
		require.NoError(t, err)
		pairs = append(pairs, [2]*pipeline.Func{direct, stepwise})
	}
	require.NotEmpty(t, pairs, "no methods")
	for _, pair := range pairs {
		require.Equal(t, pair[1].Listing(), pair[0].Listing())
	}
}

// Compile changes the function that it imports, unless the passes may study that as a callee. It
// also shares the callees' symbols, which an Import with callees must not give bodies.
func TestCompileAgreesOnRecursiveMethodsAndAmongImportsWithCallees(t *testing.T) {
	t.Parallel()
	a := openFrameworkAssembly(t, new(pipeline.Corpus), "System.Private.Xml.dll")
	untouched := openFrameworkAssembly(t, new(pipeline.Corpus), "System.Private.Xml.dll")
	o := pipeline.Options{Encoding: reprs.All()[0]}
	recursive := 0
	for _, m := range a.Methods() {
		_, err := a.Import(m, true)
		require.NoError(t, err)
		direct, err := a.Compile(m, o)
		require.NoError(t, err)
		f, err := untouched.Import(m, false)
		require.NoError(t, err)
		stepwise, err := pipeline.CompileFunc(f, o)
		require.NoError(t, err)
		if direct.Hash() != stepwise.Hash() {
			t.Fatalf("got\n%s\nwant\n%s", direct.Listing(), stepwise.Listing())
		}
		if namesItself(f) {
			recursive++
		}
	}
	assert.NotZero(t, recursive, "no method names itself")
}

func namesItself(f *ir.Func) bool {
	return slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
		return slices.ContainsFunc(b.Values, func(v *ir.Value) bool { return v.Sym == f })
	})
}

// BenchmarkILToMachineCode is our side of the race against RyuJIT. It includes loading the types.
func BenchmarkILToMachineCode(b *testing.B) {
	b.Run("Compile", func(b *testing.B) { benchmarkXML(b, (*pipeline.Assembly).Compile) })
	b.Run("ImportThenCompileFunc", func(b *testing.B) { benchmarkXML(b, importThenCompile) })
}

func benchmarkXML(b *testing.B, compile func(*pipeline.Assembly, pipeline.Method, pipeline.Options) (*pipeline.Func, error)) {
	defer corpus.RelaxCollector()()
	o := pipeline.Options{Encoding: reprs.All()[0], Skip: []string{"inline"}}
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		a := openFrameworkAssembly(b, new(pipeline.Corpus), "System.Private.Xml.dll")
		methods := a.Methods()
		b.StartTimer()
		for _, m := range methods {
			_, err := compile(a, m, o)
			require.NoError(b, err)
		}
	}
}
