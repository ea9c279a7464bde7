package experiment

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"ehlab/internal/base/shell"
	"ehlab/internal/input/source"
	"ehlab/internal/measure/corpus"
	"ehlab/internal/results"
	"ehlab/internal/spec/config"
	"ehlab/pipeline"
)

const (
	// throwWorkload does nothing but throw through ten finallys, and first prints how often it did.
	throwWorkload = "deep_unwind"
	// racedLibrary is compiled here and by .NET's JIT when it is in the corpus.
	racedLibrary = source.ClassLibraryPrefix + "System.Private.Xml"
	// compileRaceRounds bounds the samples of that race, which take seconds each.
	compileRaceRounds = 10
)

// throwRaces restates the samples of the throwing benchmark as the cost of a throw.
func (e *Experiment) throwRaces() (races []results.Race) {
	i := slices.IndexFunc(e.subjects, func(s *subject) bool { return s.Name == throwWorkload && s.File == "" })
	if i < 0 || len(e.subjects[i].peers) == 0 {
		return nil
	}
	s := e.subjects[i]
	throws, _ := strconv.ParseFloat(strings.Fields(*s.Recorded)[0], 64) // zero leaves the work unstated
	for _, t := range s.trials[:e.armsOfVariant(0)] {
		races = append(races, results.Race{
			Name: "throw", Summary: "a throw through 10 frames with finallys", Peer: config.DotNet, Arm: t.Arm,
			OursNs: t.RunNs, PeerNs: s.peers[0].RunNs, Work: throws, WorkUnit: "throws",
			Command: shell.Lab("run") + " --peer dotnet --workload " + throwWorkload,
		})
	}
	return races
}

// racedPath is where racedLibrary lies, or "" if it is not to be raced.
func (e *Experiment) racedPath() string {
	at := slices.IndexFunc(e.libraries, func(l source.Library) bool { return l.File == racedLibrary })
	if at < 0 || e.peer == nil {
		return ""
	}
	return e.libraries[at].Path
}

// raceCompilers times IL to machine code on both sides: the same methods, one thread, no inlining.
func (e *Experiment) raceCompilers(ctx context.Context) error {
	path := e.racedPath()
	if path == "" {
		return nil
	}
	arms, rounds := e.arms[:e.armsOfVariant(0)], min(e.Samples, compileRaceRounds)
	e.display.Stage("racing .NET's JIT", rounds)
	warmUp, err := e.peer.host.JITLibrary(ctx, path)
	if err != nil {
		e.note("The race against .NET's JIT was skipped: %v.", err)
		return ctx.Err()
	}
	ours, theirs, order := make([][]float64, len(arms)), []float64(nil), e.random(raceStream)
	for range rounds {
		for _, i := range order.Perm(len(arms) + 1) {
			if i == len(arms) {
				jit, err := e.peer.host.JITLibrary(ctx, path)
				if err != nil {
					return err
				}
				theirs = append(theirs, float64(jit.Time))
				continue
			}
			elapsed, err := compileLibrary(ctx, path, warmUp.Tokens, arms[i].Options)
			if err != nil {
				e.note("The race against .NET's JIT was given up: %v.", err)
				return ctx.Err()
			}
			ours[i] = append(ours[i], float64(elapsed))
		}
		e.display.Step()
	}
	for i, arm := range arms {
		e.results.Races = append(e.results.Races, results.Race{
			Name: "compile-throughput", Peer: config.DotNet, Arm: arm.Arm, OursNs: ours[i], PeerNs: theirs,
			Summary: fmt.Sprintf("IL to machine code for %d methods with handlers of System.Private.Xml, on one thread, without inlining", len(warmUp.Tokens)),
			Work:    float64(warmUp.ILBytes), WorkUnit: "IL bytes",
			Command: shell.Lab("run") + " --peer dotnet --corpus " + racedLibrary,
		})
	}
	return nil
}

// openMethods finds the methods that .NET has compiled.
func openMethods(path string, tokens []uint32) (*pipeline.Assembly, []pipeline.Method, error) {
	assembly, err := new(pipeline.Corpus).Open(path)
	if err != nil {
		return nil, nil, err
	}
	methods := slices.DeleteFunc(assembly.Methods(), func(m pipeline.Method) bool { return !slices.Contains(tokens, m.Token()) })
	if len(methods) != len(tokens) {
		return nil, nil, fmt.Errorf(".NET compiled %d methods, but only %d of them were found", len(tokens), len(methods))
	}
	return assembly, methods, nil
}

// compileLibrary starts from a freshly opened assembly, so that loading types is timed as it is on
// .NET. The collector stays on, set as for any corpus, and shares the one
// thread, because the JIT frees its memory too.
func compileLibrary(ctx context.Context, path string, tokens []uint32, options pipeline.Options) (time.Duration, error) {
	assembly, methods, err := openMethods(path, tokens)
	if err != nil {
		return 0, err
	}
	options.Skip = append(slices.Clone(options.Skip), "inline")
	runtime.GC()
	defer corpus.RelaxCollector()()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	start := time.Now()
	for _, m := range methods {
		if _, err := assembly.Compile(m, options); err != nil {
			return 0, err
		}
	}
	return time.Since(start), ctx.Err()
}
