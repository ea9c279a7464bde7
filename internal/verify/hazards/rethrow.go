package hazards

import (
	"context"
	"math/rand/v2"
	"slices"

	"ehlab/internal/base/child"
	"ehlab/internal/base/lists"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
	"ehlab/pipeline/ir"
)

// Rethrow measures, under the baseline, what lowering filters to catch-and-rethrow costs or saves in
// the programs that have any. Their output is not checked, because changing it is the hazard.
func (s Study) Rethrow(ctx context.Context, programs []*source.Source, samples int, order *rand.Rand) ([]results.Rethrow, error) {
	programs = lists.Filter(programs, func(p *source.Source) bool { return hasFilter(p.Program.Module()) })
	if len(programs) > 0 {
		s.Display.Stage("timing filters against catch-and-rethrow", len(programs))
	}
	var rows []results.Rethrow
	for _, p := range programs {
		sides, err := s.bothWays(ctx, p.Program, samples, order)
		if err != nil {
			return rows, err
		}
		rows = append(rows, results.Rethrow{Workload: p.Name, Encoding: s.Encodings[0].Name(), Filters: sides[0], Lowered: sides[1]})
		s.Display.Step()
	}
	return rows, nil
}

func hasFilter(m *ir.Module) bool {
	return slices.ContainsFunc(m.Funcs, func(f *ir.Func) bool {
		return !f.Runtime && slices.ContainsFunc(f.Blocks, func(b *ir.Block) bool {
			return b.Scope != nil && b.Scope.Kind == ir.ScopeFilter
		})
	})
}

func (s Study) bothWays(ctx context.Context, program *pipeline.Program, samples int, order *rand.Rand) (sides [2]results.RethrowSide,
	err error) {
	var builds [2]*pipeline.Build
	for i, without := range [][]eh.Safeguard{nil, {eh.FirstPassFilters}} {
		o := pipeline.Options{Encoding: s.Encodings[0], Without: without}
		if sides[i], err = s.weigh(ctx, program, o); err != nil {
			return sides, err
		}
		if builds[i], err = program.Compile(o); err != nil {
			return sides, err
		}
	}
	if sides[0].Instructions == 0 || sides[1].Instructions == 0 {
		return sides, nil // one of them cannot run to its end
	}
	quiet := cost.BeginQuiet()
	defer quiet.End()
	for range samples {
		for _, i := range order.Perm(len(builds)) {
			quiet.Settle()
			run, err := s.Runner.Run(ctx, builds[i], order.Uint64()|1)
			if err != nil || run.Ending != child.Exited {
				return sides, err
			}
			sides[i].RunNs = append(sides[i].RunNs, float64(run.Elapsed))
		}
	}
	return sides, nil
}
