package experiment

import (
	"context"
	"maps"
	"slices"
	"sync/atomic"

	"ehlab/internal/base/parallel"
	"ehlab/internal/input/dotnet"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/pipeline"
)

// A weighing is a race for the size of the same methods' machine code, hot and cold, without tables.
type weighing struct {
	name, how          string
	jit                dotnet.JIT
	inlining, inMemory bool
}

// With inlining the two compilers no longer translate the same IL, so that is a race of its own.
var weighings = []weighing{
	{name: "code-size", how: "without inlining", jit: dotnet.NoInlining},
	{name: "code-size-inlined", how: "with each side's own inlining", jit: dotnet.OptimizingAll, inlining: true},
	{name: "code-size-in-memory", how: "without inlining, and with handlers' locals in memory", jit: dotnet.InMemory, inMemory: true},
}

// addressBytes is what the JIT pays more for loading an address than we do, who link below 2 GiB.
const addressBytes = 5

func (e *Experiment) raceSize(ctx context.Context, library source.Library, w weighing) ([]results.Race, error) {
	theirs, err := e.peer.host.CodeSizes(ctx, library.Path, w.jit)
	if err != nil {
		return nil, err
	}
	assembly, methods, err := openMethods(library.Path, slices.Collect(maps.Keys(theirs)))
	if err != nil {
		return nil, err
	}
	race := newRace(w.name, "machine code for methods with handlers, "+w.how, library)
	race.Methods = len(methods)
	for _, m := range methods {
		race.PeerBytes += theirs[m.Token()].Bytes
		race.PeerAddressBytes += addressBytes * theirs[m.Token()].Addresses
		race.Work += float64(m.ILBytes)
	}

	arms := e.firstArms()
	ours := make([]atomic.Int64, len(arms))
	err = parallel.For(ctx, len(methods), func(i int) error {
		f, err := assembly.Import(methods[i], w.inlining)
		if err != nil {
			return err
		}
		for a, arm := range arms {
			compiled, err := pipeline.CompileFunc(f, w.adjust(arm.Options))
			if err != nil {
				return err
			}
			ours[a].Add(int64(cost.Static(compiled).CodeBytes()))
		}
		return nil
	})
	var races []results.Race
	for a, arm := range arms {
		race.Arm, race.OursBytes = arm.Arm, int(ours[a].Load())
		races = append(races, race)
	}
	return races, err
}

func (w weighing) adjust(options pipeline.Options) pipeline.Options {
	if !w.inlining {
		options.Skip = append(slices.Clone(options.Skip), "inline")
	}
	options.HandlerLocalsInMemory = options.HandlerLocalsInMemory || w.inMemory
	return options
}
