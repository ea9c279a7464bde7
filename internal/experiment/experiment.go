// Package experiment carries out a configuration: it checks every workload under every encoding and
// variant, measures them, and fills in the results. It treats all encodings alike, and neither
// summarizes nor writes what it measured.
package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"ehlab/internal/base/cache"
	"ehlab/internal/base/progress"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/measure/native"
	"ehlab/internal/measure/scaling"
	"ehlab/internal/results"
	"ehlab/internal/spec"
	"ehlab/internal/spec/catalog"
	"ehlab/internal/verify/fuzz"
	"ehlab/internal/verify/hazards"
	"ehlab/internal/verify/probe"
	"ehlab/pipeline"
	"ehlab/pipeline/eh"
)

// An Experiment is a Plan whose inputs have all been read, so that no bad input can stop it halfway.
type Experiment struct {
	Plan
	// WitnessDir, unless it is empty, receives the programs on which probes fail.
	WitnessDir string
	// Cache, unless it is nil, spares the exact work that an earlier run has done.
	Cache *cache.Cache

	known      *catalog.Catalog
	encodings  []eh.Encoding
	arms       []catalog.Arm
	sources    []*source.Source
	omitted    []source.Omission
	corpus     *corpus.Corpus // nil without one
	libraries  []source.Library
	loader     *source.Loader
	runner     native.Runner
	display    *progress.Display
	freeMemory func() int64

	results  *results.Results
	subjects []*subject
	peer     *peer // nil unless .NET is raced
}

// Prepare reads everything that a plan names. Its errors are the user's to mend.
func Prepare(ctx context.Context, plan Plan, known *catalog.Catalog, loader *source.Loader,
	display *progress.Display) (e *Experiment, err error) {
	e = &Experiment{Plan: plan, known: known, loader: loader, display: display, freeMemory: native.FreeMemory}
	e.runner = native.Runner{Scratch: loader.Scratch, Limits: plan.Limits.Child(), HeapLimit: int64(plan.Limits.HeapBytes)}
	if e.encodings, err = known.Encodings(plan.Encodings); err != nil {
		return nil, err
	}
	if e.arms, err = buildable(known.Arms(e.encodings, plan.Variants...)); err != nil {
		return nil, err
	}
	found, err := plan.findWorkloads()
	if err != nil {
		return nil, err
	}
	if e.libraries, err = plan.findLibraries(ctx, loader); err != nil {
		return nil, err
	}
	display.Stage("loading", len(found))
	defer display.Done()
	if e.sources, e.omitted, err = loader.LoadAll(ctx, found, display.Step); err != nil {
		return nil, err
	}
	if err := e.requireInput(); err != nil {
		return nil, err
	}
	if len(e.libraries) > 0 {
		if e.corpus = corpus.Open(e.libraries); len(e.corpus.Assemblies) == 0 {
			return nil, plan.At("corpus", fmt.Errorf("none of its %d files is a .NET assembly that can be read", len(e.libraries)))
		}
	}
	return e, nil
}

// requireInput refuses an experiment that has nothing left but programs of the user's that cannot be imported.
func (e *Experiment) requireInput() error {
	if len(e.sources) > 0 || len(e.libraries) > 0 {
		return nil
	}
	var reasons []error
	for _, omission := range e.omitted {
		if !omission.Embedded {
			reasons = append(reasons, omission.Err)
		}
	}
	return errors.Join(reasons...)
}

// Run measures. After an interrupt or an error the results hold what was measured, marked as partial.
func (e *Experiment) Run(ctx context.Context) (*results.Results, error) {
	defer e.display.Done()
	e.results = e.describe()
	e.noteOmissions()
	if !pipeline.CanRunNative {
		e.note("Native runs need linux/amd64, and were skipped: nothing here shows run time or checks output.")
	}
	err := e.checkWorkloads(ctx)
	for _, stage := range []func(context.Context) error{
		e.fuzz,
		e.preparePeer,
		e.timeRuns,
		e.timeCompiles,
		e.measureCorpus,
		e.findHazards,
		e.measureScaling,
		e.raceCompilers,
		e.probe, // after every timing, because a plug-in's pass that never ends keeps a core busy
	} {
		if err != nil {
			break
		}
		restore := corpus.RelaxCollector()
		err = stage(ctx)
		restore()
	}
	e.collect()
	if failure := e.Cache.Err(); failure != nil {
		e.note("The cache could not keep all that this run found: %v.", failure)
	}
	e.results.Partial, e.results.ElapsedNs = err != nil, float64(time.Since(e.results.Started))
	return e.results, err
}

// Streams of random numbers. Each stage has its own, so that leaving one out does not change the others.
const (
	workloadStream = iota
	corpusStream
	scalingStream
	raceStream
	rethrowStream
	functionStream
	compileStream
)

func (e *Experiment) random(stream uint64) *rand.Rand { return rand.New(rand.NewPCG(e.Seed, stream)) }

func (e *Experiment) note(format string, args ...any) {
	e.results.Notes = append(e.results.Notes, fmt.Sprintf(format, args...))
}

// collect moves the workloads' measurements into the results.
func (e *Experiment) collect() {
	for _, s := range e.subjects {
		e.results.Workloads = append(e.results.Workloads, s.result())
		e.results.Notes = append(e.results.Notes, s.notes...)
		e.results.Warnings = append(e.results.Warnings, s.warnings...)
		if i := slices.IndexFunc(s.trials, func(t *trial) bool { return t.Unchecked != "" }); i >= 0 {
			e.note("Part of %s was not checked, except by running it: %s.", s.Name, s.trials[i].Unchecked)
		}
	}
	e.results.Races = slices.Concat(e.throwRaces(), e.results.Races)
}

// noteOmissions names in one note the workloads that are left out for one reason.
func (e *Experiment) noteOmissions() {
	var reasons []string
	names := map[string][]string{}
	for _, omission := range e.omitted {
		reason := omission.Err.Error()
		e.results.LeftOut = append(e.results.LeftOut, results.LeftOut{Name: omission.Name, Reason: reason})
		if names[reason] == nil {
			reasons = append(reasons, reason)
		}
		names[reason] = append(names[reason], omission.Name)
	}
	for _, reason := range reasons {
		e.note("Left out %s: %s.", strings.Join(names[reason], ", "), strings.TrimSuffix(reason, "."))
	}
}

// probedFunctions is how many generated functions each probe is offered under each encoding.
const probedFunctions = 150

func (e *Experiment) probe(ctx context.Context) error {
	if !e.Probes {
		return nil
	}
	o := probe.Options{Passes: e.known.Passes(), Encodings: e.encodings, Count: probedFunctions, Dir: e.WitnessDir, Display: e.display}
	o.Cache = e.Cache
	matrix, err := probe.Run(ctx, o)
	if err != nil {
		return err
	}
	e.results.Probes = matrix
	if e.results.Hazards != nil {
		e.results.Hazards.Cells = append(e.results.Hazards.Cells, probe.Hazards(matrix, o.Passes)...)
	}
	o.Blind, o.Encodings = true, probe.Defended(e.encodings)
	if len(o.Encodings) > 0 && slices.ContainsFunc(e.Variants, func(v spec.Variant) bool { return v.Blind }) {
		e.results.BlindProbes, err = probe.Run(ctx, o)
	}
	return err
}

func (e *Experiment) fuzz(ctx context.Context) error {
	if e.Fuzz.Count == 0 {
		return nil
	}
	key := cache.KeyOf("fuzz", fmt.Sprint(e.Seed, e.Fuzz.Count), cache.KeyOf(catalog.Names(e.encodings)...))
	if passed, found := cache.Load[results.Correctness](e.Cache, key); found {
		e.results.Correctness = &passed
		return nil
	}
	e.display.Stage("fuzzing", e.Fuzz.Count)
	found, err := fuzz.Run(ctx, fuzz.Options{
		Seed: e.Seed, Count: e.Fuzz.Count, Time: e.Fuzz.Time, Encodings: e.encodings, MaxFailures: len(e.encodings), Quick: true,
		Progress: func(p fuzz.Progress) { e.display.Reach(p.Functions) },
	})
	e.results.Correctness = &found.Correctness
	if passed := found.Correctness; err == nil && passed.Functions >= e.Fuzz.Count && len(passed.Failures) == 0 {
		passed.ElapsedNs = 0
		cache.Store(e.Cache, key, passed)
	}
	return err
}

// cloneLimitNote names the first of the functions in which cloning was cut short.
func cloneLimitNote(variant, where string, functions []string) string {
	if len(functions) > 1 {
		where += fmt.Sprintf(" and in %d more", len(functions)-1)
	}
	return fmt.Sprintf("Under %s, cloning stopped at its limit of %d added instructions in %s of %s.", variant,
		pipeline.MaxClonedValues, functions[0], where)
}

func (e *Experiment) measureCorpus(ctx context.Context) error {
	if e.corpus == nil {
		return nil
	}
	if len(e.corpus.Methods) == 0 {
		e.note("The corpus has no method with a handler.")
	}
	e.results.Corpus = &e.corpus.Corpus
	e.corpus.Cache = e.Cache
	if err := e.corpus.Compile(ctx, e.arms, e.display); err != nil {
		return err
	}
	for _, v := range e.Variants {
		if names := e.corpus.CloneLimited[v.Name]; len(names) > 0 {
			e.note("%s", cloneLimitNote(v.Name, "the corpus", names))
		}
	}
	if err := e.corpus.ListMovers(ctx, &e.results.Listings); err != nil {
		return err
	}
	return e.corpus.Time(ctx, e.Samples, e.random(corpusStream), e.display)
}

func (e *Experiment) findHazards(ctx context.Context) error {
	if !e.Hazards {
		return nil
	}
	study := hazards.Study{Encodings: e.encodings, Seed: e.Seed, Corpus: e.corpus, Runner: e.runner, Display: e.display, Cache: e.Cache}
	found, err := study.Run(ctx)
	if found == nil {
		return err
	}
	e.results.Hazards = &found.Hazards
	if len(found.Miscompiles) > 0 {
		e.results.Correctness = cmp.Or(e.results.Correctness, &results.Correctness{Seed: e.Seed})
		e.results.Correctness.Failures = append(e.results.Correctness.Failures, found.Miscompiles...)
	}
	if err != nil {
		return err
	}
	found.Rethrow, err = e.measureRethrow(ctx, study)
	return err
}

// measureRethrow takes the embedded workloads together, and each of the user's with its own input.
// Those on real libraries would take minutes, and say no more.
func (e *Experiment) measureRethrow(ctx context.Context, study hazards.Study) ([]results.Rethrow, error) {
	var embedded []*source.Source
	var own []*subject
	for _, s := range e.subjects {
		switch {
		case !s.trials[0].sound() || s.Kind == spec.Libraries:
		case s.File == "":
			embedded = append(embedded, s.Source)
		default:
			own = append(own, s)
		}
	}
	order := e.random(rethrowStream)
	rows, err := study.Rethrow(ctx, embedded, e.shownRounds(), order)
	for i := 0; i < len(own) && err == nil; i++ {
		var more []results.Rethrow
		study.Runner = own[i].runner
		more, err = study.Rethrow(ctx, []*source.Source{own[i].Source}, e.shownRounds(), order)
		rows = append(rows, more...)
	}
	return rows, err
}

// measureScaling leaves out variants with safeguards off or passes added, whose compile time is of no use to anyone.
func (e *Experiment) measureScaling(ctx context.Context) (err error) {
	if e.Scaling {
		sound := slices.DeleteFunc(slices.Clone(e.arms), func(a catalog.Arm) bool { return len(a.Options.Without)+len(a.Options.With) > 0 })
		e.results.Scaling, err = scaling.Measure(ctx, sound, e.random(scalingStream), e.display)
	}
	return err
}
