package experiment

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"ehlab/internal/base/lists"
	"ehlab/internal/base/parallel"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/measure/cost"
	"ehlab/internal/measure/native"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/pipeline"
	"ehlab/pipeline/pass"
)

// A subject is one workload while it is measured.
type subject struct {
	*source.Source
	runner   native.Runner // with the program's input
	workshop *workshop
	sharing  *pipeline.Sharing // among its trials
	oracle   oracle
	trials   []*trial // one for each arm
	twin     *trial   // the first arm again, as the A/A control; nil if that failed
	planted  *trial   // the first arm made slower, as the positive control; nil if there is none
	peers    []*peerSeries
	broken   string
	notes    []string
	warnings []string
	called   routines        // by a user's program, as far as the references show
	plain    *pipeline.Build // with no optimization; nil until it is needed
	// changesFiles marks a program that must not run on .NET, where its changes would be real.
	changesFiles bool
	// isUnsettled says that something happened which another run may not see.
	isUnsettled bool
	// heapBytes is the most that a build took when it was checked.
	heapBytes int64
	// decidesRunTime says that it is sampled in every round. scatters holds the relative spread of its builds' times in each layout.
	decidesRunTime bool
	scatters       []float64
	// isCrowded says that memory is too short for all its builds at once.
	isCrowded bool
	// timedFunctions is the size of the sample whose compiles are timed; zero if all are.
	timedFunctions int
}

// A trial is one workload under one arm.
type trial struct {
	results.Cell
	index   int // in the subject's trials
	options pipeline.Options
	setting string          // under which it shares code with other trials
	build   *pipeline.Build // nil if it could not be compiled
	code    []*code         // beside build.Funcs
	// objected marks a failure that a checker or the compiler found, which no habit of the program explains.
	objected bool
	// hasFailed says that a run went wrong, even if the next did not.
	hasFailed bool
	compile   cost.Series
	texts     []results.Texts // beside the first of Functions; stored once all workloads are checked, in their order
}

func (s *subject) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

func (s *subject) warn(format string, args ...any) {
	s.warnings = append(s.warnings, fmt.Sprintf(format, args...))
}

// breakDown fails every trial of a program that is itself at fault.
func (s *subject) breakDown(status results.Status, why string) {
	s.broken = why
	s.twin, s.planted, s.peers = nil, nil, nil
	for _, t := range s.trials {
		t.fail(status, why)
	}
}

func (t *trial) fail(status results.Status, detail string) {
	t.Status, t.Detail = status, detail
	t.RunNs, t.SideBySideNs = nil, nil
}

// sound reports whether nothing is known against the trial's code.
func (t *trial) sound() bool { return !t.Status.Failed() }

func (s *subject) soundTrials() int { return len(lists.Filter(s.trials, (*trial).sound)) }

// checkWorkloads compiles each workload under each arm with the checkers on, runs it, and takes its exact metrics.
func (e *Experiment) checkWorkloads(ctx context.Context) error {
	if len(e.sources) == 0 {
		return nil
	}
	e.display.Stage("checking the workloads", len(e.sources)*len(e.arms))
	// Programs on .NET's library fill the heap with gigabytes that stay live, so their garbage must not double it.
	if slices.ContainsFunc(e.sources, func(s *source.Source) bool { return s.Kind == spec.Libraries || s.Kind == spec.User }) {
		const gcPercent = 70
		defer debug.SetGCPercent(debug.SetGCPercent(gcPercent))
	} else {
		defer corpus.RelaxCollector()()
	}
	checked := make([]*subject, len(e.sources))
	// The largest go first, so that the cores end together.
	size := func(src *source.Source) int { return len(src.Program.Module().Funcs) }
	order := slices.SortedStableFunc(slices.Values(e.sources), func(a, b *source.Source) int { return size(b) - size(a) })
	err := parallel.For(ctx, len(order), func(i int) (err error) {
		checked[slices.Index(e.sources, order[i])], err = e.readySubject(ctx, order[i])
		return err
	})
	e.subjects = slices.DeleteFunc(checked, func(s *subject) bool { return s == nil })
	for _, s := range e.subjects {
		s.storeListings(&e.results.Listings)
	}
	return err
}

func (e *Experiment) newSubject(src *source.Source) *subject {
	s := &subject{Source: src, runner: e.runner, sharing: catalog.Sharing(e.arms)}
	s.runner.Input = native.Input{Args: src.Args, Stdin: src.Stdin, Dir: src.Dir}
	for i, arm := range e.arms {
		s.trials = append(s.trials, &trial{
			Cell: results.Cell{Arm: arm.Arm, Status: results.OK}, index: i,
			options: arm.Options, setting: settingOf(e.results.Config.Variant(arm.Variant)),
		})
	}
	return s
}

// readySubject checks a workload, unless an earlier run has, and makes it ready to be timed.
func (e *Experiment) readySubject(ctx context.Context, src *source.Source) (*subject, error) {
	key := e.workloadKey(src)
	s := e.recall(key, src)
	if s == nil {
		s = e.newSubject(src)
		if err := e.checkWorkload(ctx, s); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Name, err)
		}
		e.remember(key, s)
	}
	if s.broken == "" {
		s.chooseTimedFunctions(e.random(functionStream))
	}
	if first := s.trials[0]; first.sound() {
		s.twin = new(*first)
		s.twin.compile.Compiler = len(s.trials)
	}
	s.workshop = nil // it holds the counted code
	return s, nil
}

func (e *Experiment) checkWorkload(ctx context.Context, s *subject) error {
	s.workshop = s.newWorkshop(true)
	if err := s.consult(ctx); err != nil {
		return err
	}
	if err := e.askDotNet(ctx, s); err != nil {
		return err
	}
	for i, t := range s.trials {
		if s.broken == "" {
			if err := s.check(ctx, t, s.trials[:i]); err != nil {
				return fmt.Errorf("under %s: %w", t.Encoding, err)
			}
		}
		e.display.Step()
	}
	if err := s.excuse(ctx); err != nil || s.broken != "" {
		return err
	}
	sound := s.soundTrials()
	for _, name := range lists.Distinct(lists.Map(s.trials, func(t *trial) string { return t.Variant })) {
		variant := lists.Filter(s.trials, func(t *trial) bool { return t.Variant == name })
		s.noteCloneLimit(variant[0])
		differing := findDifferences(variant)
		s.listDifferences(variant, differing)
		if err := s.expose(ctx, variant[0], differing); err != nil {
			return err
		}
	}
	if s.soundTrials() < sound {
		return s.excuse(ctx)
	}
	return nil
}

// release drops what only timing needs. A program on real libraries takes much memory, and no later
// stage uses it.
func (s *subject) release() {
	for _, t := range append(slices.Clone(s.trials), s.twin, s.planted) {
		if t != nil {
			t.build, t.code = nil, nil
			t.compile = cost.Series{Ns: t.compile.Ns, Effort: t.compile.Effort}
		}
	}
	s.plain = nil
	if s.Kind == spec.Libraries {
		s.Program = nil
	}
}

// check still runs code that a checker rejects, because wrong output says more than a complaint.
// Code that an earlier trial has run without fault is not run again.
func (s *subject) check(ctx context.Context, t *trial, earlier []*trial) error {
	complaint := s.build(t)
	same := sameCode(t, earlier)
	switch {
	case t.build == nil:
	case !pipeline.CanRunNative:
		t.Status = results.Skipped
	case same != nil:
		t.Dynamic = same.Dynamic
	default:
		run, err := s.runConfirmed(ctx, t, s.runner, t.build)
		if err != nil {
			return err
		}
		s.judge(t, run)
		s.heapBytes = max(s.heapBytes, run.HeapBytes)
	}
	if complaint != nil {
		t.objected = true
		if t.sound() {
			t.fail(compileFailure(complaint))
		}
	}
	if overrun, ok := errors.AsType[pass.Overrun](complaint); ok && !overrun.Earlier {
		s.note("A pass did not end on %s of %s, and kept a core busy while times were taken.", overrun.Func, s.Name)
	}
	if t.Status != results.OK || same != nil {
		return ctx.Err()
	}
	return s.count(ctx, t)
}

func (s *subject) noteCloneLimit(t *trial) {
	var limited []string
	for _, c := range t.code {
		if cost.ReachedCloneLimit(c.Func) {
			limited = append(limited, c.Name)
		}
	}
	if len(limited) > 0 {
		s.note("%s", cloneLimitNote(t.Variant, s.Name, limited))
	}
}

// sameCode finds the first of some trials that runs without fault and has the same code as t.
func sameCode(t *trial, among []*trial) *trial {
	for _, other := range among {
		if other.Status == results.OK && other.CodeHash == t.CodeHash {
			return other
		}
	}
	return nil
}

func compileFailure(err error) (results.Status, string) {
	if cost.Objected(err) {
		return results.Wrong, "a checker objects: " + cost.Headline(err)
	}
	return results.Crash, "the compiler fails: " + cost.Headline(err)
}

// judge fails a trial whose run misbehaved.
func (s *subject) judge(t *trial, run native.Run) {
	if status, detail := s.oracle.judge(run.Result); status != results.OK {
		t.fail(status, detail)
	}
}

func (s *subject) result() results.Workload {
	w := results.Workload{
		Name: s.Name, File: s.File, Summary: s.Summary, Kind: s.Kind, Throwing: s.Throwing, Broken: s.broken,
		Args: s.Args, Stdin: s.StdinFile, Folder: s.Dir, TimedFunctions: s.timedFunctions,
	}
	for _, t := range s.trials {
		t.CompileNs, t.Effort = t.compile.Ns, t.compile.Effort
		w.Cells = append(w.Cells, t.Cell)
	}
	for _, peer := range s.peers {
		w.Peers = append(w.Peers, peer.Peer)
	}
	if s.twin != nil {
		w.Twin = &results.Samples{RunNs: s.twin.RunNs, SideBySideNs: s.twin.SideBySideNs, CompileNs: s.twin.compile.Ns}
	}
	if s.planted != nil && s.planted.Status == results.OK {
		w.Planted = &results.Planted{Slowdown: plantedSlowdown, Samples: s.planted.Samples}
	}
	return w
}
