package experiment

import (
	"context"
	"slices"

	"ehlab/internal/results"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// countingSlowdown is how much longer than limits.time an instrumented build may run.
const countingSlowdown = 10

// supplier gives the code of each function of a build.
type supplier = func(*ir.Func) (*pipeline.Func, error)

// counting supplies the trial's functions with their instructions counted.
func (s *subject) counting(t *trial) supplier {
	return func(f *ir.Func) (*pipeline.Func, error) {
		made := s.workshop.compile(f)[t.index]
		if made.err != nil {
			return nil, made.err
		}
		return made.counted, nil
	}
}

// runInstrumented gives nil if the run did not end as it should. Wrong code fails the trial; a limit
// that only the instruments pass does not.
func (s *subject) runInstrumented(ctx context.Context, t *trial, options pipeline.Options, code supplier) (*pipeline.Measurement, error) {
	build, err := s.Program.Assemble(options, code)
	if err != nil {
		t.fail(compileFailure(err))
		return nil, ctx.Err()
	}
	runner := s.runner
	runner.Limits.Time *= countingSlowdown
	run, err := s.runConfirmed(ctx, t, runner, build)
	if err != nil {
		return nil, err
	}
	status, detail := s.oracle.judge(run.Result)
	switch status {
	case results.OK:
		return &run.Measurement, nil
	case results.Wrong, results.Crash:
		t.fail(status, "with instructions counted: "+detail)
	default:
		s.note("The instructions of %s under %s were not counted: %s.", s.Name, t.Encoding, detail)
		s.isUnsettled = true
	}
	return nil, nil
}

// count takes the dynamic metrics from the instrumented build.
func (s *subject) count(ctx context.Context, t *trial) error {
	options := t.options
	options.Count = true
	counts, err := s.runInstrumented(ctx, t, options, s.counting(t))
	if counts != nil {
		t.Dynamic = &results.Dynamic{Instructions: counts.Instructions, FrameLoads: counts.FrameLoads, FrameStores: counts.FrameStores}
	}
	return err
}

// expose finds how much of the baseline's run the variant's encodings could affect. It runs a build
// in which only the functions that differ count their instructions, and one that counts only finallys.
func (s *subject) expose(ctx context.Context, baseline *trial, differing map[*ir.Func]bool) error {
	if baseline.Status != results.OK || baseline.Dynamic == nil {
		return nil
	}
	withCounter := baseline.options
	withCounter.With = append(slices.Clone(withCounter.With), pipeline.FinallyCounter())
	exposure := &results.Exposure{}
	for _, census := range []struct {
		total        *int64
		pick         func(*code) bool
		instrumented supplier
	}{
		{&exposure.DifferingInstructions, func(c *code) bool { return differing[c.source] }, s.counting(baseline)},
		{&exposure.UnclonedFinallys, func(c *code) bool { return c.FinallysAfter > 0 && !c.Runtime },
			func(f *ir.Func) (*pipeline.Func, error) { return s.Program.CompileFunc(f, withCounter) }},
	} {
		if !slices.ContainsFunc(baseline.code, census.pick) {
			continue
		}
		counts, err := s.runInstrumented(ctx, baseline, baseline.options, baseline.mixed(census.pick, census.instrumented))
		if counts == nil {
			return err
		}
		*census.total = counts.Instructions
	}
	baseline.Exposure = exposure
	return nil
}
