// Package scaling measures how compile time and memory grow with one dimension of a function, such as
// its regions, their depth or the exits of one. Its functions are generated as text IR, and never run.
package scaling

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"runtime"

	"ehlab/internal/base/progress"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

const (
	samples = 7
	// A compile that takes longer than longNs is timed only once, and one that takes longer than
	// patienceNs ends its arm's series.
	longNs, patienceNs = 0.5e9, 3e9
)

// Measure returns a series for each dimension and arm. After an error it returns those that are complete.
func Measure(ctx context.Context, arms []catalog.Arm, order *rand.Rand, display *progress.Display) ([]results.Scaling, error) {
	display.Stage("measuring how compile time scales", len(shapes))
	quiet := cost.BeginQuiet()
	defer quiet.End()
	var all []results.Scaling
	for _, s := range shapes {
		series := make([]results.Scaling, len(arms))
		for i, arm := range arms {
			series[i] = results.Scaling{Dimension: s.dimension, Arm: arm.Arm}
		}
		for _, size := range s.sizes {
			if err := s.measure(ctx, size, arms, series, order, quiet); err != nil {
				return all, fmt.Errorf("scaling to %d %s: %w", size, s.dimension, err)
			}
		}
		all = append(all, series...)
		display.Step()
	}
	return all, nil
}

// measure adds a point to each series that has not run out of patience.
func (s shape) measure(ctx context.Context, size int, arms []catalog.Arm, series []results.Scaling, order *rand.Rand, quiet *cost.Quiet) error {
	program, err := pipeline.LoadText(s.dimension+".ehir", s.source(size))
	if err != nil {
		return err
	}
	f := program.Module().Func(ir.MainFunc)
	var field cost.Field
	var points []*results.ScalingPoint
	for i, arm := range arms {
		if n := len(series[i].Points); n > 0 && series[i].Points[n-1].CompileNs[0] > patienceNs {
			continue
		}
		point, err := fromScratch(f, arm.Options)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		point.Size = size
		if series[i].Points = append(series[i].Points, point); point.CompileNs[0] > longNs {
			continue
		}
		points = append(points, &series[i].Points[len(series[i].Points)-1])
		field = append(field, &cost.Series{Funcs: []*ir.Func{f}, Options: arm.Options, Compile: pipeline.CompileFunc})
	}
	for range samples {
		if err := field.Sample(ctx, order, quiet); err != nil {
			return err
		}
	}
	for i, point := range points {
		point.CompileNs = field[i].Ns
	}
	return nil
}

// fromScratch measures a compiler that has no storage from earlier functions.
func fromScratch(f *ir.Func, options pipeline.Options) (results.ScalingPoint, error) {
	// Compilers are pooled, and two collections empty a pool.
	runtime.GC()
	runtime.GC()
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	compiled, err := pipeline.CompileFunc(f, options)
	if err != nil {
		return results.ScalingPoint{}, err
	}
	runtime.ReadMemStats(&after)
	return results.ScalingPoint{CompileNs: []float64{float64(compiled.Time)}, AllocBytes: int64(after.TotalAlloc - before.TotalAlloc)}, nil
}
