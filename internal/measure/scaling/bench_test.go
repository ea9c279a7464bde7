package scaling

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/input/irtest"
	"ehlab/internal/measure/cost"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// BenchmarkGrowth compiles each shape at two sizes in turn, without cloning, and reports how many
// times as long the larger takes. "checked" is the nest of trys with every checker on.
func BenchmarkGrowth(b *testing.B) {
	for _, c := range []struct {
		name, dimension string
		small, large    int
		checked         bool
	}{
		{"regions", "regions", 1000, 10000, false},
		{"depth", "depth", 20, 200, false},
		{"exits", "exits", 100, 1000, false},
		{"locals", "live locals", 1000, 4000, false},
		{"edges", "edges into one block", 4000, 40000, false},
		{"throws", "throws in one try", 1000, 10000, false},
		{"caught", "locals into one catch", 1000, 4000, false},
		{"checked", "depth", 150, 600, true},
	} {
		s := shapes[slices.IndexFunc(shapes, func(s shape) bool { return s.dimension == c.dimension })]
		for _, e := range reprs.All() {
			b.Run(fmt.Sprintf("%s/%d-%d/%s", c.name, c.small, c.large, e.Name()), func(b *testing.B) {
				o := pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}, Check: c.checked}
				benchmarkGrowth(b, mainOf(b, s, c.small), mainOf(b, s, c.large), o)
			})
		}
	}
}

func mainOf(t testing.TB, s shape, size int) *ir.Func {
	return irtest.Parse(t, string(s.source(size))).Func(ir.MainFunc)
}

// benchmarkGrowth compares the quickest of the interleaved samples, in processor time.
func benchmarkGrowth(b *testing.B, small, large *ir.Func, o pipeline.Options) {
	field := cost.Field{
		{Funcs: []*ir.Func{small}, Options: o, Compile: pipeline.CompileFunc},
		{Funcs: []*ir.Func{large}, Options: o, Compile: pipeline.CompileFunc},
	}
	order := rand.New(rand.NewPCG(1, 1))
	quiet := cost.BeginQuiet()
	defer quiet.End()
	for b.Loop() {
		require.NoError(b, field.Sample(b.Context(), order, quiet))
	}
	b.ReportMetric(slices.Min(field[1].Ns)/slices.Min(field[0].Ns), "times")
	b.ReportMetric(slices.Min(field[1].Ns)/1e6, "large-ms")
}
