package corpus

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"ehlab/internal/base/progress"
	"ehlab/internal/measure/cost"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// Compile time is measured on a seeded sample of the methods: one in timedShare, and at least timedMethods.
const (
	timedMethods = 150
	timedShare   = 40
)

// Time samples the compile time of each arm, and of the first once more as the A/A control.
func (c *Corpus) Time(ctx context.Context, samples int, order *rand.Rand, display *progress.Display) error {
	indexes := c.where(complete)
	order.Shuffle(len(indexes), func(i, j int) { indexes[i], indexes[j] = indexes[j], indexes[i] })
	indexes = indexes[:min(len(indexes), max(timedMethods, len(indexes)/timedShare))]
	if slices.Sort(indexes); len(indexes) == 0 {
		return nil
	}
	display.Stage("timing the compiler on the corpus", samples)
	funcs, errs := make([]*ir.Func, len(indexes)), make([]error, len(indexes))
	err := c.each(ctx, indexes, func(index int, f *ir.Func, err error) {
		i, _ := slices.BinarySearch(indexes, index)
		funcs[i], errs[i] = f, err
	})
	if err = errors.Join(err, errors.Join(errs...)); err != nil {
		return err
	}

	var field cost.Field
	for i, arm := range append(slices.Clone(c.arms), c.arms[0]) {
		field = append(field, &cost.Series{Funcs: funcs, Options: arm.Options, Compile: pipeline.CompileFunc, Compiler: i})
	}
	defer c.recordTimes(field, indexes)
	quiet := cost.BeginQuiet()
	defer quiet.End()
	err = field[:len(c.arms)].Profile(ctx, order, quiet)
	for round := 0; round < samples && err == nil; round++ {
		err = field.Sample(ctx, order, quiet)
		display.Step()
	}
	return err
}

func (c *Corpus) recordTimes(field cost.Field, indexes []int) {
	for i := range c.Arms {
		arm := &c.Arms[i]
		arm.CompileNs, arm.Passes, arm.TimedMethods = field[i].Ns, field[i].Passes, len(indexes)
		for _, index := range indexes {
			arm.TimedILBytes += c.Methods[index].ILBytes
		}
	}
	c.TwinCompileNs = field[len(c.Arms)].Ns
}
