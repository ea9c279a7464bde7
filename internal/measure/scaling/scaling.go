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
	longNs, patienceNs = 1.5e9, 3e9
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
		if err := s.measure(ctx, arms, series, order, quiet); err != nil {
			return all, err
		}
		all = append(all, series...)
		display.Step()
	}
	return all, nil
}

// A step is one size of a shape, under the arms that are quick enough there to be sampled.
type step struct {
	field cost.Field
	arms  []int // beside field
}

// measure fills in the series. Each round visits every size, because growth is a ratio of two sizes' times.
func (s shape) measure(ctx context.Context, arms []catalog.Arm, series []results.Scaling, order *rand.Rand, quiet *cost.Quiet) error {
	steps := make([]step, len(s.sizes))
	for i, size := range s.sizes {
		var err error
		if steps[i], err = s.addPoints(ctx, size, arms, series); err != nil {
			return fmt.Errorf("scaling to %d %s: %w", size, s.dimension, err)
		}
	}
	for range samples {
		for _, step := range steps {
			if err := step.field.Sample(ctx, order, quiet); err != nil {
				return fmt.Errorf("scaling %s: %w", s.dimension, err)
			}
		}
	}
	for point, step := range steps {
		for i, arm := range step.arms {
			series[arm].Points[point].CompileNs = step.field[i].Ns
		}
	}
	return nil
}

// addPoints adds a point, with one time, to each series that has not run out of patience.
func (s shape) addPoints(ctx context.Context, size int, arms []catalog.Arm, series []results.Scaling) (step, error) {
	program, err := pipeline.LoadText(s.dimension+".ehir", s.source(size))
	if err != nil {
		return step{}, err
	}
	f := program.Module().Func(ir.MainFunc)
	var sampled step
	for i, arm := range arms {
		if n := len(series[i].Points); n > 0 && series[i].Points[n-1].CompileNs[0] > patienceNs {
			continue
		}
		point, err := fromScratch(f, arm.Options)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return step{}, err
		}
		point.Size = size
		series[i].Points = append(series[i].Points, point)
		if point.CompileNs[0] <= longNs {
			sampled.arms = append(sampled.arms, i)
			series := &cost.Series{Funcs: []*ir.Func{f}, Options: arm.Options, Compile: pipeline.CompileFunc, Compiler: i}
			sampled.field = append(sampled.field, series)
		}
	}
	return sampled, nil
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
