package experiment

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"ehlab/internal/base/parallel"
	"ehlab/internal/base/shell"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
)

// raceCodeSize weighs the machine code of the same methods on both sides, hot and cold, without tables.
// With inlining the two compilers no longer translate the same IL, so that is a race of its own.
func (e *Experiment) raceCodeSize(ctx context.Context) error {
	path := e.racedPath()
	if path == "" {
		return nil
	}
	e.display.Stage("weighing .NET's code", 2)
	for _, inlining := range []bool{false, true} {
		if err := e.weighCode(ctx, path, inlining); err != nil {
			e.note("The race for code size was skipped: %v.", err)
			return ctx.Err()
		}
		e.display.Step()
	}
	return nil
}

func (e *Experiment) weighCode(ctx context.Context, path string, inlining bool) error {
	theirs, err := e.peer.host.CodeSizes(ctx, path, inlining)
	if err != nil {
		return err
	}
	assembly, methods, err := openMethods(path, slices.Collect(maps.Keys(theirs)))
	if err != nil {
		return err
	}
	race := results.Race{Name: "code-size", Peer: config.DotNet, WorkUnit: "IL bytes", Command: shell.Lab("run") + " --peer dotnet --corpus " + racedLibrary}
	how := "without inlining"
	if inlining {
		race.Name, how = "code-size-inlined", "with each side's own inlining"
	}
	race.Summary = fmt.Sprintf("machine code for %d methods with handlers of System.Private.Xml, %s", len(methods), how)
	for _, m := range methods {
		race.PeerBytes += theirs[m.Token()]
		race.Work += float64(m.ILBytes)
	}

	arms := e.arms[:e.armsOfVariant(0)]
	ours := make([]atomic.Int64, len(arms))
	err = parallel.For(ctx, len(methods), func(i int) error {
		f, err := assembly.Import(methods[i], inlining)
		if err != nil {
			return err
		}
		for a, arm := range arms {
			options := arm.Options
			if !inlining {
				options.Skip = append(slices.Clone(options.Skip), "inline")
			}
			compiled, err := pipeline.CompileFunc(f, options)
			if err != nil {
				return err
			}
			ours[a].Add(int64(cost.Static(compiled).CodeBytes()))
		}
		return nil
	})
	if err != nil {
		return err
	}
	for a, arm := range arms {
		race.Arm, race.OursBytes = arm.Arm, int(ours[a].Load())
		e.results.Races = append(e.results.Races, race)
	}
	return nil
}
