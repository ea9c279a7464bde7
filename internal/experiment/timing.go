package experiment

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"

	"ehlab/internal/measure/cost"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// plantedSlowdown is the size of the positive control.
const plantedSlowdown = 0.02

// timeWorkloads takes the samples in rounds. A round visits the workloads in seeded order, and each
// workload's contestants in seeded order, one at a time. The check before it was the warm-up.
func (e *Experiment) timeWorkloads(ctx context.Context) error {
	if len(e.subjects) == 0 {
		return nil
	}
	e.display.Stage("timing the workloads", (1+e.Samples)*len(e.subjects))
	if err := e.plantSlowdowns(); err != nil {
		return err
	}
	order, quiet := e.random(workloadStream), cost.BeginQuiet()
	defer quiet.End()
	for _, s := range e.subjects {
		if err := compileField(s.trials).Profile(ctx, order, quiet); err != nil {
			return err
		}
		e.display.Step()
	}
	for range e.Samples {
		for _, i := range order.Perm(len(e.subjects)) {
			s := e.subjects[i]
			if err := compileField(append(slices.Clone(s.trials), s.twin)).SampleBriefly(ctx, order, quiet); err != nil {
				return err
			}
			if err := e.sampleRuns(ctx, s, order, quiet); err != nil {
				return err
			}
			e.display.Step()
		}
	}
	for _, s := range e.subjects {
		s.release()
	}
	runtime.GC() // the next stage sets its limit by what is live
	return nil
}

// plantSlowdowns gives the positive control to the workloads that can decide the run time.
func (e *Experiment) plantSlowdowns() error {
	artificial := func(s *subject) bool { return s.Kind == spec.Stress || s.Kind == spec.Control }
	deciding := slices.DeleteFunc(slices.Clone(e.subjects), artificial)
	if len(deciding) == 0 {
		deciding = e.subjects
	}
	for _, s := range deciding {
		first := s.trials[0]
		if first.Status != results.OK {
			continue
		}
		compile := func(f *ir.Func) (*pipeline.Func, error) { return s.Program.CompileFunc(f, first.options) }
		build, err := s.Program.AssembleSlowed(first.options, plantedSlowdown, first.mixed(func(*code) bool { return false }, compile))
		if err != nil {
			return err
		}
		s.planted = &trial{Cell: results.Cell{Status: results.OK}, build: build}
	}
	return nil
}

func compileField(trials []*trial) (field cost.Field) {
	for _, t := range trials {
		if t != nil && t.sound() {
			field = append(field, &t.compile)
		}
	}
	return field
}

// runners lists the controls, and the first trial with each distinct code.
func (s *subject) runners() []*trial {
	var runners []*trial
	for _, t := range s.trials {
		if t.Status == results.OK && sameCode(t, runners) == nil {
			runners = append(runners, t)
		}
	}
	for _, control := range []*trial{s.twin, s.planted} {
		if control != nil && control.Status == results.OK {
			runners = append(runners, control)
		}
	}
	return runners
}

// sampleRuns times each contestant once, in a fresh layout, and checks its output again.
func (e *Experiment) sampleRuns(ctx context.Context, s *subject, order *rand.Rand, quiet *cost.Quiet) error {
	runners := s.runners()
	for _, i := range order.Perm(len(runners) + len(s.peers)) {
		quiet.Settle()
		var err error
		if i < len(runners) {
			err = s.sampleRun(ctx, runners[i], order.Uint64()|1)
		} else {
			err = e.peer.sample(ctx, s, s.peers[i-len(runners)])
		}
		if err != nil {
			return err
		}
	}
	for _, p := range s.peers {
		p.rounds++
	}
	if e.SideBySide {
		if err := s.sampleSideBySide(ctx, order); err != nil {
			return err
		}
	}
	if !slices.ContainsFunc(runners, func(t *trial) bool { return !t.sound() }) {
		return nil
	}
	return s.excuse(ctx)
}

func (s *subject) sampleRun(ctx context.Context, t *trial, layout uint64) error {
	run, err := s.runner.Run(ctx, t.build, layout)
	if err == nil {
		s.record(t, run, &t.RunNs)
	}
	return err
}

// sampleSideBySide times all the contestants at once, each in a fresh layout, and starts them in seeded order.
func (s *subject) sampleSideBySide(ctx context.Context, order *rand.Rand) error {
	runners := s.runners()
	order.Shuffle(len(runners), func(i, j int) { runners[i], runners[j] = runners[j], runners[i] })
	var entries []native.Entry
	for _, t := range runners {
		entries = append(entries, native.Entry{Build: t.build, Shuffle: order.Uint64() | 1})
	}
	runs, err := s.runner.RunSideBySide(ctx, entries)
	if err != nil {
		return err
	}
	for i, t := range runners {
		s.record(t, runs[i], &t.SideBySideNs)
	}
	return nil
}

// record adds a run to one of its trial's series, or fails the trial. It lends the sample, or the
// failure, to the trials with the same code. The twin lends only a failure.
func (s *subject) record(t *trial, run native.Run, series *[]float64) {
	s.judge(t, run)
	if t == s.planted && t.sound() && run.Instructions != 1 {
		t.Status = results.Skipped // main did not return, so nothing was planted
	}
	if t.Status == results.OK {
		*series = append(*series, float64(run.Elapsed))
	}
	if t == s.twin && t.sound() {
		return
	}
	for _, other := range s.trials {
		if other == t || other.Status != results.OK || other.CodeHash != t.CodeHash {
			continue
		}
		if t.sound() {
			other.RunNs, other.SideBySideNs = t.RunNs, t.SideBySideNs
			other.TimedAs = t.Arm
		} else {
			other.fail(t.Status, t.Detail)
		}
	}
}
