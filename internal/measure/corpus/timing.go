package corpus

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"ehlab/internal/base/progress"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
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
	if err := field[:len(c.arms)].Profile(ctx, order, quiet); err != nil {
		return err
	}
	return cost.SampleRounds(ctx, slices.Repeat([]cost.Field{field}, samples), order, quiet, display.Step)
}

func (c *Corpus) recordTimes(field cost.Field, indexes []int) {
	for i := range c.Arms {
		arm := &c.Arms[i]
		arm.CompileNs, arm.Passes, arm.TimedMethods = field[i].Ns, field[i].Passes, len(indexes)
		scaleTimes(arm.Safeguards, field[i].Safeguards)
		for _, index := range indexes {
			arm.TimedILBytes += c.Methods[index].ILBytes
		}
	}
	c.TwinCompileNs = field[len(c.Arms)].Ns
}

// scaleTimes gives the queries of the whole corpus the time that as many took in the sample.
func scaleTimes(whole, sample []results.Safeguard) {
	for _, s := range sample {
		if i := slices.IndexFunc(whole, func(w results.Safeguard) bool { return w.Name == s.Name }); i >= 0 && s.Queries > 0 {
			whole[i].Ns = s.Ns * float64(whole[i].Queries) / float64(s.Queries)
		}
	}
}
