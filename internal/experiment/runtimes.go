package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"ehlab/internal/base/child"
	"ehlab/internal/base/parallel"
	"ehlab/internal/measure/cost"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/pipeline"
	"ehlab/pipeline/ir"
)

// plantedSlowdown is the size of the positive control.
const plantedSlowdown = 0.02

// timeRuns takes the samples in rounds. Each run has a fresh layout, and its output is checked again.
func (e *Experiment) timeRuns(ctx context.Context) error {
	if len(e.subjects) == 0 || !pipeline.CanRunNative {
		return nil
	}
	e.display.Stage("timing the workloads", e.countTurns(runStanding))
	if err := e.plantSlowdowns(); err != nil {
		return err
	}
	for _, s := range e.takingPart(e.shownRounds(), runStanding) {
		s.decidesRunTime = true
	}
	order := e.random(workloadStream)
	for round := range e.Samples {
		subjects := e.takingPart(round, runStanding)
		if err := e.sampleAlone(ctx, subjects, order); err != nil {
			return err
		}
		if err := e.sampleSideBySide(ctx, subjects, order); err != nil {
			return err
		}
	}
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

// entries puts the runners in seeded order, and gives them a fresh layout. The encodings share its seed, so that the
// layout's effect cancels as far as their code is alike. Each control has its own, and so shows the noise at its worst.
func (s *subject) entries(runners []*trial, order *rand.Rand) []native.Entry {
	order.Shuffle(len(runners), func(i, j int) { runners[i], runners[j] = runners[j], runners[i] })
	shared := order.Uint64() | 1
	var entries []native.Entry
	for _, t := range runners {
		entry := native.Entry{Build: t.build, Shuffle: shared}
		if t == s.twin || t == s.planted {
			entry.Shuffle = order.Uint64() | 1
		}
		entries = append(entries, entry)
	}
	return entries
}

// runsAlone reports whether a workload's builds run one at a time, while nothing else does. .NET runs so, and a race must be even.
func (e *Experiment) runsAlone(s *subject) bool { return !e.SideBySide || len(s.peers) > 0 }

func (e *Experiment) sampleAlone(ctx context.Context, subjects []*subject, order *rand.Rand) error {
	if !slices.ContainsFunc(subjects, e.runsAlone) {
		return nil
	}
	quiet := cost.BeginQuiet()
	defer quiet.End()
	for _, at := range order.Perm(len(subjects)) {
		s := subjects[at]
		if !e.runsAlone(s) {
			continue
		}
		runners := s.runners()
		entries := s.entries(runners, order)
		runs := make([]native.Run, len(entries))
		for _, i := range order.Perm(len(entries) + len(s.peers)) {
			quiet.Settle()
			var err error
			if i < len(entries) {
				runs[i], err = s.runner.Run(ctx, entries[i].Build, entries[i].Shuffle)
			} else {
				err = e.peer.sample(ctx, s, s.peers[i-len(entries)])
			}
			if err != nil {
				return err
			}
		}
		times := roundTimes{}
		if err := s.judgeRuns(ctx, runners, entries, runs, times); err != nil {
			return err
		}
		s.record(times, func(t *trial) *[]float64 { return &t.RunNs })
		if !e.SideBySide {
			e.display.Step()
		}
	}
	return nil
}

// sampleSideBySide gives each workload a core, on which all its builds run at once. The longest go first, so that the cores end together.
func (e *Experiment) sampleSideBySide(ctx context.Context, subjects []*subject, order *rand.Rand) error {
	if !e.SideBySide {
		return nil
	}
	subjects = slices.SortedStableFunc(slices.Values(subjects), func(a, b *subject) int { return cmp.Compare(b.work(), a.work()) })
	seed := order.Uint64()
	cores := native.Cores()
	idle := make(chan int, len(cores))
	for _, core := range cores {
		idle <- core
	}
	// Half of the memory is left to the lab and to the rest of the machine.
	memoryPerCore := e.freeMemory() / 2 / int64(min(len(cores), max(len(subjects), 1)))
	return parallel.For(ctx, len(subjects), func(i int) error {
		core, s := <-idle, subjects[i]
		defer func() { idle <- core }()
		defer e.display.Step()
		order := rand.New(rand.NewPCG(seed, uint64(slices.Index(e.subjects, s))))
		times := roundTimes{}
		for layout := range s.layoutsPerRound() {
			runners := s.runners()
			if layout > 0 {
				runners = slices.DeleteFunc(runners, s.isOfLaterVariant)
			}
			entries := s.entries(runners, order)
			runs, err := s.runOnCore(ctx, core, entries, memoryPerCore)
			if err == nil {
				err = s.judgeRuns(ctx, runners, entries, runs, times)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", s.Name, err)
			}
			s.noteScatter(runs)
		}
		s.record(times, func(t *trial) *[]float64 {
			if e.runsAlone(s) {
				return &t.SideBySideNs
			}
			return &t.RunNs
		})
		return nil
	})
}

// work is about the number of instructions that a round executes.
func (s *subject) work() (instructions int64) {
	for _, t := range s.runners() {
		if t.Dynamic != nil {
			instructions += t.Dynamic.Instructions
		}
	}
	return instructions * int64(1+s.layoutsPerRound()) / 2
}

// processBytes is ample for what a program takes besides its heap.
const processBytes = 16 << 20

// runOnCore runs the entries all at once, or one after another if memory is short for that. The clock is the same.
func (s *subject) runOnCore(ctx context.Context, core int, entries []native.Entry, memory int64) ([]native.Run, error) {
	if !s.isCrowded && int64(len(entries))*(s.heapBytes+processBytes) <= memory {
		runs, err := s.runner.RunSideBySide(ctx, core, entries)
		if errors.Is(err, child.ErrKilled) {
			runs, err = s.runner.RunSideBySide(ctx, core, entries)
		}
		if !errors.Is(err, child.ErrKilled) && !errors.Is(err, native.ErrRefused) {
			return runs, err
		}
	}
	if !s.isCrowded {
		s.isCrowded = true
		s.note("Memory was short for all the builds of %s at once, so they were timed one after another, which is noisier.", s.Name)
	}
	var runs []native.Run
	for i := range entries {
		run, err := child.Insist(func() ([]native.Run, error) { return s.runner.RunSideBySide(ctx, core, entries[i:i+1]) })
		if err != nil {
			return nil, err
		}
		runs = append(runs, run...)
	}
	return runs, nil
}
