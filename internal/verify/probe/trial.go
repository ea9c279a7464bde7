package probe

import (
	"context"
	"fmt"
	"slices"

	"ehlab/internal/results"
	"ehlab/internal/verify/fuzz"
	"ehlab/pipeline"
)

// A finding is what one cell did with one subject: the worse of its runs with and without cloning.
type finding struct {
	subject *subject
	// changed tells that the pass changed a function that holds a region.
	changed bool
	// untried tells that the subject is wrong even without the pass, with cloning or without.
	untried bool
	outcome results.ProbeOutcome
	setup   fuzz.Setup
	verdict fuzz.Verdict
}

func outcomeOf(v fuzz.Verdict) results.ProbeOutcome {
	switch {
	case v.WrongOutput():
		return results.ProbeSilent
	case v.Complaint != nil && !v.Untried():
		return results.ProbeLoud
	}
	return results.ProbeRight
}

// A bench tries one subject. Most builds of it repeat others, so it compiles and runs only what is new.
type bench struct {
	program   *pipeline.Program
	expected  fuzz.Behaviour
	baselines map[way]*pipeline.Build
	// behaviours is by the code of the functions that a pass can change.
	behaviours map[string]*fuzz.Behaviour
}

// A way is a compilation before a pass is added to it.
type way struct {
	encoding string
	cloning  bool
}

// tryAll gives a finding for each cell.
func tryAll(ctx context.Context, s *subject, cells []*cell) ([]finding, error) {
	b := &bench{baselines: map[way]*pipeline.Build{}, behaviours: map[string]*fuzz.Behaviour{}}
	var err error
	b.program, err = s.load()
	if err != nil {
		return nil, err
	}
	b.expected, err = fuzz.Interpret(ctx, b.program)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.name, err)
	}
	findings := make([]finding, len(cells))
	for i, c := range cells {
		findings[i] = finding{subject: s, outcome: results.ProbeRight}
		if err := b.try(ctx, c.Setup, &findings[i]); err != nil {
			return nil, fmt.Errorf("%s: %w", s.name, err)
		}
	}
	return findings, nil
}

func (b *bench) try(ctx context.Context, setup fuzz.Setup, f *finding) error {
	for _, cloning := range []bool{true, false} {
		if !cloning {
			setup.Skip = []string{fuzz.CloningPass}
		}
		baseline, err := b.baseline(ctx, setup, cloning)
		if err != nil {
			return err
		}
		if baseline == nil {
			f.untried = true
			continue
		}
		options := setup.Options()
		options.Baseline = baseline
		build, complaint := b.program.Compile(options)
		verdict := fuzz.Verdict{Expected: b.expected, Complaint: complaint}
		if complaint == nil {
			f.changed = f.changed || slices.ContainsFunc(build.Funcs, changedWithRegions)
			verdict.Actual, err = b.run(ctx, build)
		}
		if outcome := outcomeOf(verdict); worse(outcome, f.outcome) {
			f.outcome, f.setup, f.verdict = outcome, setup, verdict
		}
		if err != nil || f.outcome == results.ProbeSilent || !slices.ContainsFunc(baseline.Funcs, hadFinallyCloned) {
			return err
		}
	}
	return nil
}

// baseline is the build without the pass. It is nil if that is already wrong, so that no pass is blamed.
func (b *bench) baseline(ctx context.Context, setup fuzz.Setup, cloning bool) (*pipeline.Build, error) {
	key := way{setup.Encoding.Name(), cloning}
	if build, known := b.baselines[key]; known {
		return build, nil
	}
	b.baselines[key] = nil
	build, complaint := b.program.Compile(pipeline.Options{Encoding: setup.Encoding, Skip: setup.Skip})
	if complaint != nil {
		return nil, nil
	}
	actual, err := b.run(ctx, build)
	if err == nil && (actual == nil || *actual == b.expected) {
		b.baselines[key] = build
	}
	return b.baselines[key], err
}

// run gives nil where native code cannot run.
func (b *bench) run(ctx context.Context, build *pipeline.Build) (*fuzz.Behaviour, error) {
	var code []byte
	for _, f := range build.Funcs {
		if !f.Runtime {
			hash := f.Hash()
			code = append(code, hash[:]...)
		}
	}
	if known := b.behaviours[string(code)]; known != nil || !pipeline.CanRunNative {
		return known, nil
	}
	executable, err := build.Link(pipeline.LinkOptions{})
	if err != nil {
		return nil, err
	}
	actual, err := fuzz.Execute(ctx, executable, fuzz.ShortPatience)
	b.behaviours[string(code)] = &actual
	return &actual, err
}

func changedWithRegions(f *pipeline.Func) bool {
	last := f.Passes[len(f.Passes)-1]
	return slices.ContainsFunc(last.Achieved, func(a pipeline.Achievement) bool { return a.What == pipeline.FunctionsWithRegionsChanged })
}

func hadFinallyCloned(f *pipeline.Func) bool { return !f.Runtime && f.FinallysAfter < f.FinallysBefore }
