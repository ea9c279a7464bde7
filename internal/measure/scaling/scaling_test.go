package scaling

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/reprs"
)

// A shape that the optimizer could fold away would measure nothing.
func TestShapesKeepTheirSizeThroughTheOptimizer(t *testing.T) {
	const size = 12
	for _, s := range shapes {
		for _, e := range reprs.All() {
			f, err := pipeline.CompileFunc(mainOf(t, s, size), pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}, Check: true})
			require.NoError(t, err, "%s under %s", s.dimension, e.Name())
			if got := grown(s, f); got < size {
				t.Errorf("%s under %s keeps %d of its %d: %+v", s.dimension, e.Name(), got, size, f.Metrics)
			}
		}
	}
}

// grown is what must grow with a shape's size.
func grown(s shape, f *pipeline.Func) int {
	const calleeSaved, callBytes = 6, 5
	switch s.dimension {
	case "exits":
		return f.Regions * f.Blocks / 2
	case "live locals":
		return min(f.Regions, f.Spills+calleeSaved)
	case "edges into one block":
		return f.Edges
	case "throws in one try", "locals into one catch":
		return f.Regions * f.HotBytes / callBytes
	}
	return f.Regions
}

func TestASlowArmIsNotGivenLargerSizes(t *testing.T) {
	arms := new(catalog.Catalog).Arms(reprs.All()[:2], spec.Variant{Name: "default"})
	series := []results.Scaling{{}, {Points: []results.ScalingPoint{{Size: 1, CompileNs: []float64{2 * patienceNs}}}}}
	quiet := cost.BeginQuiet()
	defer quiet.End()
	small := shapes[0]
	small.sizes = []int{5, 10}
	require.NoError(t, small.measure(t.Context(), arms, series, rand.New(rand.NewPCG(1, 1)), quiet))
	if quick := series[0].Points; len(quick) != 2 || len(quick[0].CompileNs) != samples || len(quick[1].CompileNs) != samples ||
		quick[0].AllocBytes == 0 || len(series[1].Points) != 1 {
		t.Errorf("got %+v", series)
	}
}
