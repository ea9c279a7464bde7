package scaling

import (
	"fmt"
	"testing"

	"ehlab/pipeline"
	"ehlab/pipeline/ir"
	"ehlab/reprs"
)

// BenchmarkShapes compiles each shape at its largest size and at a tenth of that, without cloning,
// and reports the time of each pass that takes a noticeable share.
func BenchmarkShapes(b *testing.B) {
	for _, s := range shapes {
		largest := s.sizes[len(s.sizes)-1]
		for _, e := range reprs.All() {
			for _, size := range []int{largest / 10, largest} {
				b.Run(fmt.Sprintf("%s/%s/%d", s.dimension, e.Name(), size), func(b *testing.B) {
					benchmarkCompile(b, s.source(size), pipeline.Options{Encoding: e, Skip: []string{"clone-finally"}, Timed: true})
				})
			}
		}
	}
}

func benchmarkCompile(b *testing.B, source []byte, o pipeline.Options) {
	program, err := pipeline.LoadText("shape.ehir", source)
	if err != nil {
		b.Fatal(err)
	}
	spent := map[string]float64{}
	for b.Loop() {
		f, err := pipeline.CompileFunc(program.Module().Func(ir.MainFunc), o)
		if err != nil {
			b.Fatal(err)
		}
		for _, pass := range f.Passes {
			spent[pass.Name] += float64(pass.Time)
		}
	}
	for name, ns := range spent {
		if ns > float64(b.Elapsed())/25 {
			b.ReportMetric(ns/float64(b.N)/1e3, name+"-µs")
		}
	}
}
