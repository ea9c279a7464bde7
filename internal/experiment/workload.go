package experiment

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"ehlab/internal/base/parallel"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/cost"
	"ehlab/internal/results"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// A subject is one workload while it is measured.
type subject struct {
	*source.Source
	oracle oracle
	trials []*trial // one for each arm
	twin   *trial   // the first arm again, as the A/A control; nil if that failed
	peers  []results.Peer
	broken string
	notes  []string
}

// A trial is one workload under one arm.
type trial struct {
	results.Cell
	options pipeline.Options
	build   *pipeline.Build // nil if it could not be compiled
	compile cost.Series
}

func (s *subject) note(format string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(format, args...))
}

// breakDown fails every trial of a program that is itself at fault.
func (s *subject) breakDown(status results.Status, why string) {
	s.broken = why
	for _, t := range s.trials {
		t.fail(status, why)
	}
}

func (t *trial) fail(status results.Status, detail string) {
	t.Status, t.Detail, t.RunNs = status, detail, nil
}

// checkWorkloads compiles each workload under each arm with the checkers on, runs it, and takes its exact metrics.
func (e *Experiment) checkWorkloads(ctx context.Context) error {
	if len(e.sources) == 0 {
		return nil
	}
	e.display.Stage("checking the workloads", len(e.sources)*len(e.arms))
	checked := make([]*subject, len(e.sources))
	err := parallel.For(ctx, len(e.sources), func(i int) (err error) {
		checked[i], err = e.checkWorkload(ctx, e.sources[i])
		return err
	})
	e.subjects = slices.DeleteFunc(checked, func(s *subject) bool { return s == nil })
	for _, s := range e.subjects {
		for variant := range slices.Chunk(s.trials, len(e.encodings)) {
			listDifferences(variant, &e.results.Listings)
		}
	}
	return err
}

func (e *Experiment) checkWorkload(ctx context.Context, src *source.Source) (*subject, error) {
	s := &subject{Source: src}
	for _, arm := range e.arms {
		s.trials = append(s.trials, newTrial(arm))
	}
	if err := e.consult(ctx, s); err != nil {
		return nil, err
	}
	for _, t := range s.trials {
		if s.broken == "" {
			if err := e.check(ctx, s, t); err != nil {
				return nil, fmt.Errorf("%s under %s: %w", s.Name, t.Encoding, err)
			}
		}
		e.display.Step()
	}
	if first := s.trials[0]; first.sound() {
		s.twin = new(*first)
	}
	return s, nil
}

func newTrial(arm catalog.Arm) *trial {
	return &trial{Cell: results.Cell{Arm: arm.Arm, Status: results.OK}, options: arm.Options}
}

// sound reports whether nothing is known against the trial's code.
func (t *trial) sound() bool { return !t.Status.Failed() }

// check still runs code that a checker rejects, because wrong output says more than a complaint.
func (e *Experiment) check(ctx context.Context, s *subject, t *trial) error {
	checked := t.options
	checked.Check = true
	build, complaint := s.Program.Compile(checked)
	if complaint != nil {
		var err error
		if build, err = s.Program.Compile(t.options); err != nil {
			t.fail(compileFailure(complaint))
			return ctx.Err()
		}
	}
	t.adopt(build, s.Program)
	if !pipeline.CanRunNative {
		t.Status = results.Skipped
	} else if _, err := e.runTrial(ctx, s, t, 0); err != nil {
		return err
	}
	if complaint != nil && t.sound() {
		t.fail(compileFailure(complaint))
	}
	if t.Status != results.OK {
		return nil
	}
	return e.count(ctx, s, t)
}

func compileFailure(err error) (results.Status, string) {
	headline, _, _ := strings.Cut(err.Error(), "\n")
	if failure, ok := errors.AsType[*pipeline.PassError](err); ok && !failure.Crashed {
		return results.Wrong, "a checker objects: " + headline
	}
	return results.Crash, "the compiler fails: " + headline
}

func (t *trial) adopt(build *pipeline.Build, program *pipeline.Program) {
	own := cost.Own(build)
	t.build, t.CodeHash, t.Static = build, cost.Hash(build.Funcs...), cost.Static(own...)
	reached := map[string]bool{}
	for _, f := range own {
		reached[f.Name] = true
	}
	funcs := slices.DeleteFunc(slices.Clone(program.Module().Funcs), func(f *ir.Func) bool { return !reached[f.Name] })
	t.compile = cost.Series{Funcs: funcs, Options: t.options, Compile: program.CompileFunc}
}

// runTrial runs the trial in one layout, and fails the trial if it misbehaves.
func (e *Experiment) runTrial(ctx context.Context, s *subject, t *trial, shuffle uint64) (pipeline.Measurement, error) {
	run, err := e.runner.Run(ctx, t.build, shuffle)
	if err != nil {
		return run.Measurement, err
	}
	if status, detail := s.oracle.judge(run.Result); status != results.OK {
		t.fail(status, detail)
	}
	return run.Measurement, nil
}

// countingSlowdown is how much longer than limits.time the instrumented build may run.
const countingSlowdown = 10

// count takes the dynamic metrics from the instrumented build. They are exact, so the same code is counted once.
func (e *Experiment) count(ctx context.Context, s *subject, t *trial) error {
	if i := slices.IndexFunc(s.trials, func(u *trial) bool { return u.Dynamic != nil && u.CodeHash == t.CodeHash }); i >= 0 {
		t.Dynamic = s.trials[i].Dynamic
		return nil
	}
	options, runner := t.options, e.runner
	options.Count = true
	runner.Limits.Time *= countingSlowdown
	build, err := s.Program.Compile(options)
	if err != nil {
		return err
	}
	run, err := runner.Run(ctx, build, 0)
	if err != nil {
		return err
	}
	if status, detail := s.oracle.judge(run.Result); status != results.OK {
		t.fail(status, "with instructions counted: "+detail)
		return nil
	}
	t.Dynamic = &results.Dynamic{Instructions: run.Instructions, FrameLoads: run.FrameLoads, FrameStores: run.FrameStores}
	return nil
}

// listDifferences keeps the functions whose code is not the same in all the trials of one variant.
func listDifferences(trials []*trial, listings *results.Listings) {
	trials = slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return t.build == nil })
	type code struct{ name, hash string }
	alike := map[code]int{}
	for _, t := range trials {
		for _, f := range cost.Own(t.build) {
			alike[code{f.Name, cost.Hash(f)}]++
		}
	}
	for _, t := range trials {
		for _, f := range cost.Own(t.build) {
			if hash := cost.Hash(f); alike[code{f.Name, hash}] < len(trials) {
				t.Functions = append(t.Functions, results.Function{Name: f.Name, CodeHash: hash, Static: cost.Static(f), Listing: listings.Add(f.Listing())})
			}
		}
	}
}

func (s *subject) result() results.Workload {
	w := results.Workload{Name: s.Name, File: s.File, Summary: s.Summary, Kind: s.Kind, Throwing: s.Throwing, Broken: s.broken, Peers: s.peers}
	for _, t := range s.trials {
		t.CompileNs, t.Effort = t.compile.Ns, t.compile.Effort
		w.Cells = append(w.Cells, t.Cell)
	}
	if s.twin != nil {
		w.Twin = &results.Samples{RunNs: s.twin.RunNs, CompileNs: s.twin.compile.Ns}
		if first := &w.Cells[0]; first.Status == results.OK && !s.twin.sound() {
			first.Status, first.Detail = s.twin.Status, s.twin.Detail
		}
	}
	return w
}
